//! Encodes one unit of packed data. See `aotc_layout::packed`.

use aotc_layout::packed::{CHANCE_BITS, Coder, MAX_NUMBER, MIN_RANGE, Model, STRIDES, Token};

/// How much of a unit each stride is tried on.
const SAMPLE_BYTES: usize = 1536;
/// How many earlier places with the same three bytes are compared.
const CANDIDATES: usize = 24;
const HASH_BITS: u32 = 14;
const NONE: u32 = u32::MAX;

/// The bytes so far, read as one large number, are the low end of the range.
struct Encoder {
    bytes: Vec<u8>,
    range: u32,
}

impl Coder for Encoder {
    fn code(&mut self, chance: u32, bit: bool) -> bool {
        while self.range < MIN_RANGE {
            self.range <<= 8;
            self.bytes.push(0);
        }
        let bound = (self.range >> CHANCE_BITS) * chance;
        self.range = if bit { self.range - bound } else { bound };
        let (mut carry, mut index) = (if bit { u64::from(bound) } else { 0 }, self.bytes.len());
        while carry != 0 {
            index -= 1;
            carry += u64::from(self.bytes[index]);
            self.bytes[index] = carry as u8;
            carry >>= 8;
        }
        bit
    }
}

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let sample = &bytes[bytes.len().saturating_sub(SAMPLE_BYTES) / 2..][..bytes.len().min(SAMPLE_BYTES)];
    let stride = STRIDES.into_iter().min_by_key(|&stride| encode(sample, stride).len());
    encode(bytes, stride.expect("there are strides"))
}

fn encode(raw: &[u8], stride: u8) -> Vec<u8> {
    let before = |index: usize| index.checked_sub(stride.into()).filter(|_| stride > 0).map_or(0, |at| raw[at]);
    let bytes: Vec<u8> = (0..raw.len()).map(|index| raw[index].wrapping_sub(before(index))).collect();
    let finder = Finder::new(&bytes);
    let (mut encoder, mut model, mut at) = (Encoder { bytes: vec![stride], range: 1 }, Model::START, 0);
    while at < bytes.len() {
        let (gain, length, distance) = finder.best(at, model.distance);
        let copies = gain > 0 && finder.best(at + 1, model.distance).0 <= gain;
        let token = if copies { Token::Copy { length, distance } } else { Token::Literal(bytes[at]) };
        model.token(&mut encoder, stride, &bytes[..at], token);
        at += if copies { length } else { 1 };
    }
    encoder.bytes
}

struct Finder<'a> {
    bytes: &'a [u8],
    /// For each place, the last one before it whose three bytes have the same hash.
    earlier: Vec<u32>,
}

impl<'a> Finder<'a> {
    fn new(bytes: &'a [u8]) -> Finder<'a> {
        let mut latest = vec![NONE; 1 << HASH_BITS];
        let link = |(at, three): (usize, &[u8])| {
            let hash = u32::from_le_bytes([three[0], three[1], three[2], 0]).wrapping_mul(0x9E37_79B1);
            std::mem::replace(&mut latest[(hash >> (32 - HASH_BITS)) as usize], at as u32)
        };
        Finder { bytes, earlier: bytes.windows(3).enumerate().map(link).collect() }
    }

    /// The copy that seems to save the most bits: how many, its length and its distance.
    fn best(&self, at: usize, last_distance: usize) -> (isize, usize, usize) {
        const BITS_PER_LITERAL: usize = 5;
        let wanted = &self.bytes[at..self.bytes.len().min(at + MAX_NUMBER)];
        let link = |place: usize| self.earlier.get(place).filter(|&&to| to != NONE).map(|&to| to as usize);
        let far = std::iter::successors(link(at), |&place| link(place)).take(CANDIDATES).map(|place| at - place);
        let mut best = (0, 0, 0);
        for distance in [last_distance].into_iter().chain(far).filter(|distance| (1..=MAX_NUMBER).contains(distance)) {
            let found = &self.bytes[at - distance..];
            if wanted.get(best.1).is_none_or(|&next| next != found[best.1]) {
                continue;
            }
            let length = wanted.iter().zip(found).take_while(|(a, b)| a == b).count();
            let cost = if distance == last_distance { 6 } else { 8 + distance.ilog2() as isize };
            best = best.max(((BITS_PER_LITERAL * length) as isize - cost, length, distance));
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stride_comes_back() {
        let noise = std::iter::successors(Some(1u32), |x| Some(x.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
        let noise: Vec<u8> = noise.take(5000).map(|x| (x >> 24) as u8).collect();
        let rising: Vec<u8> = (0..3000u32).flat_map(|n| (n * 7).to_le_bytes()).collect();
        let far_apart = [&noise[..], &[0xFF; 70_000], &noise].concat();
        for bytes in [&[][..], &[7], &noise, &rising, &far_apart, include_bytes!("compress.rs")] {
            for stride in STRIDES {
                let (mut packed, mut model) = (encode(bytes, stride).into_iter(), Model::START);
                let mut out = vec![0; bytes.len()];
                aotc_layout::packed::unpack(|| packed.next().unwrap(), &mut model, &mut out);
                assert!(out == bytes, "{} bytes with the stride {stride}", bytes.len());
            }
        }
        assert!(compress(&rising).len() < rising.len() / 20);
    }
}
