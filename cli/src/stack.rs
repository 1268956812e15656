//! A stack size that was asked for: checking it, and noting it in Wasm, whose host must provide that much.

use crate::Error;
use std::ops::RangeInclusive;

/// The least leaves room to raise an error. The most keeps the shadow stack a small part of the 32-bit addresses.
const SIZES: RangeInclusive<u32> = 128 << 10..=1 << 30;
const CUSTOM_SECTION: u8 = 0;
/// With its length in front.
const SECTION_NAME: &[u8] = b"\x0faotc.stack-size";

pub(crate) fn check(bytes: Option<u32>) -> Result<(), Error> {
    match bytes {
        Some(bytes) if !SIZES.contains(&bytes) => Err(Error::Request("`--stack-size` must be from 128K to 1G".into())),
        _ => Ok(()),
    }
}

/// A section that can end a module or a component.
pub(crate) fn section(bytes: u32) -> Vec<u8> {
    let contents = [SECTION_NAME, &bytes.to_le_bytes()].concat();
    [&[CUSTOM_SECTION, contents.len() as u8], &contents[..]].concat()
}

/// The size in that section, if there is one.
#[cfg(feature = "run")]
pub(crate) fn noted_in(wasm: &[u8]) -> Option<u32> {
    const HEADER_BYTES: usize = 8;
    let mut reader = wasmparser::BinaryReader::new(wasm.get(HEADER_BYTES..)?, 0);
    loop {
        let (id, length) = (reader.read_u8().ok()?, reader.read_var_u32().ok()?);
        let contents = reader.read_bytes(length as usize).ok()?;
        if let Some(size) = contents.strip_prefix(SECTION_NAME).filter(|_| id == CUSTOM_SECTION) {
            return size.try_into().ok().map(u32::from_le_bytes).filter(|bytes| SIZES.contains(bytes));
        }
    }
}
