//! Packed data: tables, source text and exit plans that stay compressed until something reads them.
//!
//! Their addresses lie in memory that starts as zeros, which is cut into *units*. `vm::PACKED` points to the number
//! of units and an entry for each, in order of address.
//!
//! A unit is its stride in a byte, and then literals and copies under an adaptive range coder. With a stride, each
//! byte stands for its difference from the one that far before it. Decoding takes about 1 KB of code, which general
//! decoders exceed tenfold. [`Model`] serves both directions, so they cannot disagree.

/// In an entry: the addresses between which the unit's bytes belong.
pub const START: u32 = 0;
pub const END: u32 = 4;
/// Where its packed form lies, or zero once it has been unpacked.
pub const SOURCE: u32 = 8;
pub const ENTRY_BYTES: u32 = 12;

pub const STRIDES: [u8; 4] = [0, 2, 3, 4];
/// Of a copy's length and distance.
pub const MAX_NUMBER: usize = 0xFFFF;
pub const CHANCE_BITS: u32 = 12;
/// A range below this takes another byte.
pub const MIN_RANGE: u32 = 1 << 24;

/// One direction of the range coder.
pub trait Coder {
    /// Writes `bit` or reads one, given the chance that it is zero, and gives it.
    fn code(&mut self, chance: u32, bit: bool) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Literal(u8),
    Copy { length: usize, distance: usize },
}

/// What has been learnt about a unit so far. All zeros is the start: each chance is held less a half.
pub struct Model {
    is_copy: [i16; 16],
    is_repeat: [i16; 2],
    literals: [[i16; 256]; 8],
    /// For lengths, lengths at the last distance, and distances. The first tree gives the number of bits, and
    /// then that number's tree gives the highest of them.
    numbers: [[[i16; 16]; 17]; 3],
    follows_copy: bool,
    pub distance: usize,
}

#[inline(always)]
fn bit(coder: &mut impl Coder, learnt: &mut i16, bit: bool) -> bool {
    const HALF: i16 = 1 << (CHANCE_BITS - 1);
    let bit = coder.code((*learnt + HALF) as u32, bit);
    *learnt += (if bit { 32 - HALF } else { HALF - 32 } - *learnt) >> 4;
    bit
}

/// Codes the low `bits` of a value, highest first. Those that the tree has no room for share its unused root.
#[inline(never)]
fn tree(coder: &mut impl Coder, chances: &mut [i16], bits: u32, value: usize) -> usize {
    let mut node = 1;
    for shift in (0..bits).rev() {
        let index = if node < chances.len() { node } else { 0 };
        node = 2 * node + usize::from(bit(coder, &mut chances[index], value >> shift & 1 != 0));
    }
    node - (1 << bits)
}

fn number(coder: &mut impl Coder, trees: &mut [[i16; 16]; 17], value: usize) -> usize {
    let bits = tree(coder, &mut trees[16], 4, (value | 1).ilog2() as usize) & 15;
    1 << bits | tree(coder, &mut trees[bits], bits as u32, value)
}

impl Model {
    pub const START: Model = Model {
        is_copy: [0; _],
        is_repeat: [0; _],
        literals: [[0; _]; _],
        numbers: [[[0; _]; _]; _],
        follows_copy: false,
        distance: 0,
    };

    /// Codes the token that follows `before`. A decoder passes any token, and gets the real one.
    #[inline(always)]
    pub fn token(&mut self, coder: &mut impl Coder, stride: u8, before: &[u8], token: Token) -> Token {
        let phase = before.len().checked_rem(stride.into());
        let context = phase.unwrap_or(before.last().map_or(0, |&byte| usize::from(byte >> 5))) & 7;
        let (length, distance, byte) = match token {
            Token::Literal(byte) => (0, 0, byte),
            Token::Copy { length, distance } => (length, distance, 0),
        };
        let state = usize::from(self.follows_copy);
        self.follows_copy = tree(coder, &mut self.is_copy[2 * context + state..][..1], 1, (length > 0).into()) != 0;
        if !self.follows_copy {
            return Token::Literal(tree(coder, &mut self.literals[context], 8, byte.into()) as u8);
        }
        let repeats = tree(coder, &mut self.is_repeat[state..][..1], 1, (distance == self.distance).into()) & 1;
        if repeats == 0 {
            self.distance = number(coder, &mut self.numbers[2], distance);
        }
        Token::Copy { length: number(coder, &mut self.numbers[repeats], length), distance: self.distance }
    }
}

struct Decoder<F> {
    next_byte: F,
    range: u32,
    code: u32,
}

impl<F: FnMut() -> u8> Coder for Decoder<F> {
    #[inline(always)]
    fn code(&mut self, chance: u32, _: bool) -> bool {
        while self.range < MIN_RANGE {
            (self.range, self.code) = (self.range << 8, self.code << 8 | u32::from((self.next_byte)()));
        }
        let bound = (self.range >> CHANCE_BITS) * chance;
        let bit = self.code >= bound;
        (self.range, self.code) = if bit { (self.range - bound, self.code - bound) } else { (bound, self.code) };
        bit
    }
}

/// Fills `out` from one unit. `model` must be at its start.
pub fn unpack(mut next_byte: impl FnMut() -> u8, model: &mut Model, out: &mut [u8]) {
    let stride = next_byte();
    let (mut decoder, mut done) = (Decoder { next_byte, range: 1, code: 0 }, 0);
    while done < out.len() {
        let token = model.token(&mut decoder, stride, &out[..done], Token::Literal(0));
        let end = done + if let Token::Copy { length, .. } = token { length } else { 1 };
        for index in done..end {
            out[index] = match token {
                Token::Literal(byte) => byte,
                Token::Copy { distance, .. } => out[index - distance],
            };
        }
        done = end;
    }
    for index in if stride > 0 { stride.into()..out.len() } else { 0..0 } {
        out[index] = out[index].wrapping_add(out[index - usize::from(stride)]);
    }
}
