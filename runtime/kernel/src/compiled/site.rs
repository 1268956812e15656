//! Reads the site that describes a frame during one call. See `aotc_layout::frame`.

use aotc_layout::frame::SITE_BELOW_FRAME;

use crate::heap;

/// A place in a record of numbers and bytes.
#[derive(Clone, Copy)]
pub struct Reader(pub u32);

impl Reader {
    #[inline(always)]
    pub fn number(&mut self) -> u32 {
        let first: u8 = heap::read(self.0);
        let both = if first < 0x80 { u64::from(self.0 + 1) << 32 | u64::from(first) } else { self.long_number() };
        self.0 = (both >> 32) as u32;
        both as u32
    }

    /// The number, with the address after it in the high half, so that a reader can stay in a register.
    #[inline(never)]
    fn long_number(mut self) -> u64 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte: u8 = heap::read(self.0);
            self.0 += 1;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return u64::from(self.0) << 32 | u64::from(number);
            }
            shift += 7;
        }
    }

    #[inline(always)]
    pub fn bytes(&mut self) -> &'static [u8] {
        let length = self.number();
        self.0 += length;
        heap::slice(self.0 - length, length)
    }
}

pub struct Site {
    pub frame_bytes: u32,
    pub bitmap: &'static [u8],
    pub calls: Reader,
}

impl Site {
    #[inline(always)]
    pub fn at(address: u32) -> Site {
        let mut reader = Reader(address);
        Site { frame_bytes: 8 * reader.number(), bitmap: reader.bytes(), calls: reader }
    }

    /// That of the frame which ends at `fp`, if there is one.
    #[inline(always)]
    pub fn below(fp: u32) -> Option<Site> {
        let address = heap::read_u32(fp - SITE_BELOW_FRAME);
        (address != 0).then(|| Site::at(address))
    }
}

/// Writes a site for a frame of that many live slots, and one more for the site's address.
#[inline(always)]
pub fn write_full_site(address: u32, slots: u32) {
    // Three bytes hold any count of arguments.
    let padded = |number: u32| number & 0x7F | (number >> 7 & 0x7F) << 8 | (number >> 14) << 16 | 0x8080;
    heap::write(address, padded(slots + 1));
    heap::write(address + 3, padded(slots / 8 + 1));
    for index in 0..=slots / 8 {
        heap::write(address + 6 + index, if index < slots / 8 { u8::MAX } else { (1 << (slots % 8)) - 1 });
    }
}
