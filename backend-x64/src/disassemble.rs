//! Lists the instructions of an image, by decoding the bytes that would run.

use crate::link::{IMAGE_ADDRESS, Image};
use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter, Mnemonic};
use std::fmt::Write;

pub fn listing(image: &Image) -> String {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_space_after_operand_separator(true);

    let mut text = String::new();
    for symbol in &image.symbols {
        let _ = writeln!(text, "{}:", symbol.name);
        let code = &image.bytes[symbol.offset..][..symbol.size];
        for inst in Decoder::with_ip(64, code, IMAGE_ADDRESS + symbol.offset as u64, DecoderOptions::NONE) {
            let _ = write!(text, "  {:x}  ", inst.ip());
            formatter.format(&inst, &mut text);
            let offset_of = |address: u64| address.wrapping_sub(IMAGE_ADDRESS) as usize;
            let target = offset_of(inst.near_branch_target());
            if let Ok(callee) = image.symbols.binary_search_by_key(&target, |symbol| symbol.offset) {
                let _ = write!(text, "  ; {}", image.symbols[callee].name);
            } else if inst.is_ip_rel_memory_operand()
                && inst.mnemonic() != Mnemonic::Lea
                && let Some(&bits) = image.bytes[offset_of(inst.ip_rel_memory_address())..].first_chunk()
            {
                let _ = write!(text, "  ; {:#x}", u64::from_le_bytes(bits));
            }
            text.push('\n');
        }
        text.push('\n');
    }
    text
}
