//! Encodes the plan of a side exit, in the format of `aotc_layout::exit`.

use super::image::Image;
use super::sites::Sites;
use crate::lower::{Body, ExitPlan, Lowered, Source};
use aotc_ir::low::Symbol;
use aotc_layout::exit::{self, Step};
use aotc_layout::value::Tag;
use indexmap::IndexMap;

fn step(image: &mut Image, step: Step, operands: impl IntoIterator<Item = usize>) {
    image.append(&[step as u8]);
    for operand in operands {
        image.append(&u16::try_from(operand).expect("fast bodies are small enough").to_le_bytes());
    }
}

/// Gives the plan's address. It ends the image, and may be moved from there.
pub fn write(
    image: &mut Image,
    sites: &mut Sites,
    plan: &ExitPlan,
    balance: Symbol,
    lowered: &IndexMap<Body, Lowered>,
) -> u32 {
    // Whatever else the plan refers to is written first, so that the plan lies in one piece.
    let constants: Vec<u64> = (plan.sources.iter())
        .map(|source| match *source {
            Source::Constant(constant) => image.boxed(constant),
            Source::Header(shape) => Tag::Int.with(image.header(shape)),
            Source::Code(id) => u64::from(image.info(id)) << 32,
            Source::Slot(..) | Source::New(..) => 0,
        })
        .collect();
    let mut words = vec![0, plan.frames.len() as u32];
    let (mut offset, mut outer_site, mut puts) = (0, 0, Vec::new());
    for (func, point, sources) in &plan.frames {
        let generic = &lowered[&Body::Fallback(*func)];
        let entry = &generic.entries[point];
        assert_eq!(entry.slots.len(), sources.len(), "a state has the values that are live at its point");
        words.extend([0, entry.number, offset, outer_site]);
        puts.extend(entry.slots.iter().zip(sources).map(|(&slot, &source)| [(offset / 8 + slot) as usize, source]));
        if let Some(site) = &entry.site {
            outer_site = sites.write(image, site.clone());
        }
        offset += generic.frame_bytes;
    }

    let address = image.append_words(&words);
    image.relocate(address + exit::BALANCE, balance);
    for (index, frame) in plan.frames.iter().enumerate() {
        let record = address + exit::FRAMES + exit::FRAME_BYTES * index as u32;
        image.relocate(record + exit::CODE, image.table_index(Body::Fallback(frame.0)));
    }
    for (source, constant) in plan.sources.iter().zip(constants) {
        match source {
            Source::Slot(read, slot) => step(image, *read, [*slot as usize]),
            Source::New(build, parts) => step(image, *build, [parts.len()].into_iter().chain(parts.iter().copied())),
            Source::Constant(_) | Source::Header(_) | Source::Code(_) => {
                step(image, Step::Constant, []);
                if let Source::Code(id) = *source {
                    image.relocate(image.end(), image.table_index(Body::Entry(id)));
                }
                image.append(&constant.to_le_bytes());
            }
        }
    }
    puts.into_iter().for_each(|operands| step(image, Step::Put, operands));
    step(image, Step::End, []);
    address
}
