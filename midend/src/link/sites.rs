//! Encodes sites, with the records of the functions and files that they name. See `aotc_layout::frame`.

use super::image::Image;
use super::lines::Lines;
use crate::context::Cx;
use crate::lower::{Call, Site};
use crate::passes::callees::instructions;
use aotc_ir::high::{FuncId, Op};
use aotc_layout::frame::call;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Sites<'a> {
    cx: &'a Cx,
    has_traces: bool,
    sites: FxHashMap<Site, u32>,
    /// Each record's address, and the function's first line.
    functions: FxHashMap<FuncId, (u32, u32)>,
    files: FxHashMap<u32, (u32, Lines)>,
}

/// Whether the program's own code can cause an error. The variants of built-ins that print primitives
/// do not count, so a program that only prints links no means of tracing.
pub fn needs_traces(cx: &Cx) -> bool {
    let variants = cx.program.funcs.values().flat_map(|func| &func.variants);
    let variants =
        variants.filter(|variant| cx.program.funcs[variant.routine].result == aotc_ir::high::Type::UNDEFINED);
    let harmless: FxHashSet<Op> = variants.map(|variant| Op::CallRoutine(variant.routine)).collect();
    cx.program.funcs.iter().filter(|(_, func)| func.is_traced()).any(|(id, _)| {
        let body = &cx.simplified(id).body;
        instructions(body).any(|(inst, node)| cx.program.effects(body, inst).throws && !harmless.contains(&node.op))
    })
}

pub fn append_number(image: &mut Image, mut number: u32) {
    while number >= 0x80 {
        image.append(&[number as u8 | 0x80]);
        number >>= 7;
    }
    image.append(&[number as u8]);
}

pub fn append_bytes(image: &mut Image, bytes: &[u8]) {
    append_number(image, bytes.len() as u32);
    image.append(bytes);
}

impl<'a> Sites<'a> {
    pub fn new(cx: &'a Cx, has_traces: bool) -> Sites<'a> {
        Sites {
            cx,
            has_traces,
            sites: FxHashMap::default(),
            functions: FxHashMap::default(),
            files: FxHashMap::default(),
        }
    }

    /// Gives the site's address.
    pub fn write(&mut self, image: &mut Image, site: Site) -> u32 {
        self.write_after(image, None, site)
    }

    /// With a word, the site is written anew right after that, and the address is the word's.
    pub fn write_after(&mut self, image: &mut Image, word: Option<u32>, mut site: Site) -> u32 {
        if !self.has_traces {
            site.calls.clear();
        }
        if let Some(&address) = self.sites.get(&site).filter(|_| word.is_none()) {
            return address;
        }
        site.calls.iter().filter_map(|call| call.place).for_each(|(id, _)| self.write_function(image, id));
        let start = image.end();
        word.into_iter().for_each(|word| image.append(&word.to_le_bytes()));
        let address = image.end();
        let mut bitmap = vec![0; site.live_slots.last().map_or(0, |&last| last as usize / 8 + 1)];
        site.live_slots.iter().for_each(|&slot| bitmap[slot as usize / 8] |= 1 << (slot % 8));
        append_number(image, site.frame_bytes / 8);
        append_bytes(image, &bitmap);
        for (index, &call) in site.calls.iter().enumerate() {
            self.write_call(image, call, index + 1 < site.calls.len());
        }
        self.sites.insert(site, address);
        start
    }

    fn write_call(&self, image: &mut Image, Call { place, constructs }: Call, is_inlined: bool) {
        let flags = (u32::from(constructs) * call::CONSTRUCTS) | (u32::from(is_inlined) * call::INLINED);
        let Some((id, offset)) = place else { return append_number(image, flags) };
        let (record, first_line) = self.functions[&id];
        let (line, column) = self.files[&self.cx.program.funcs[id].origin.file].1.position(offset);
        for number in [(image.end() - record) << call::FLAG_BITS | flags, line.wrapping_sub(first_line), column] {
            append_number(image, number);
        }
    }

    fn write_function(&mut self, image: &mut Image, id: FuncId) {
        if self.functions.contains_key(&id) {
            return;
        }
        let (program, func) = (&self.cx.program, &self.cx.program.funcs[id]);
        let (file, lines) = self.files.entry(func.origin.file).or_insert_with(|| {
            let (address, file) = (image.end(), &program.files[func.origin.file as usize]);
            append_bytes(image, file.name.as_bytes());
            (address, Lines::new(&file.text))
        });
        let (info, first_line) = (image.info_if_value(id), lines.position(func.origin.offset).0);
        self.functions.insert(id, (image.end(), first_line));
        [info.unwrap_or(0), *file, first_line].into_iter().for_each(|number| append_number(image, number));
        append_bytes(image, program.strings.text(func.label.unwrap_or(func.name)).as_bytes());
    }
}
