//! Keys that are chosen to collide must be found like any others, and must not make a table quadratic.

use std::collections::HashMap;

use aotc::{Options, RunOptions, Status, Stress, Target};
use aotc_layout::{string, value};

/// Each part fills a table, empties half of it and reads it back. It prints what it finds wrong.
const PROGRAM: &str = r#"
function exercise(name, keys, table, put, get, remove) {
  keys.forEach((key, i) => put(table, key, i));
  keys.forEach((key, i) => i % 2 && remove(table, key));
  keys.forEach((key, i) => i % 6 === 3 && put(table, key, -i));
  for (let step = 0; step < keys.length; step++) {
    const i = (step * 7919) % keys.length;
    if (get(table, keys[i]) !== (i % 6 === 3 ? -i : i % 2 ? undefined : i)) console.log(name, "is wrong at", i);
  }
  keys.forEach((key, i) => i > 40 && remove(table, key));
  if (get(table, keys[40]) !== 40 || get(table, keys[42]) !== undefined) console.log(name, "is wrong once shrunk");
}
const words = Array.from({ length: COUNT }, (_, i) => PAIRS.map((pair, bit) => pair[(i >> bit) & 1]).join(""));
for (const keys of [words, INTEGERS]) {
  exercise("Map", keys, new Map(), (map, k, v) => map.set(k, v), (map, k) => map.get(k), (map, k) => map.delete(k));
  exercise("object", keys, {}, (o, k, v) => (o[k] = v), (o, k) => o[k], (o, k) => delete o[k]);
  const parsed = JSON.parse(`{${keys.map((key, i) => `"${key}":${i}`)}}`);
  const singles = JSON.parse(`[${keys.map((key, i) => `{"${key}":${i}}`)}]`);
  if (!keys.every((key, i) => parsed[key] === i && singles[i][key] === i)) console.log("JSON.parse is wrong");
}
console.log("done");
"#;

const BITS: usize = 12;

/// Pairs of blocks. All words that take one block from each pair have the same hash.
fn colliding_pairs() -> Vec<[String; 2]> {
    let (mut pairs, mut prefix) = (Vec::new(), String::new());
    while pairs.len() < BITS {
        let mut seen = HashMap::new();
        let letters = |n: u64| (0..8).map(move |place| char::from(b'a' + (n >> (8 * place)) as u8 % 26));
        let mut blocks = (1_u64..).map(|n| letters(n.wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect::<String>());
        let find_twin = |block: String| {
            let hash = string::hash(prefix.bytes().chain(block.bytes()).map(u16::from));
            seen.insert(hash, block.clone()).filter(|twin| *twin != block).map(|twin| [twin, block])
        };
        let pair = blocks.find_map(find_twin).unwrap();
        prefix += &pair[0];
        pairs.push(pair);
    }
    pairs
}

/// Integers that share a bucket in any table that they need.
fn colliding_integers(count: usize) -> Vec<u32> {
    let nearest = |run: u32| run * 64 + value::hash_integer(run * 64).wrapping_neg() % 64;
    (1..).map(nearest).filter(|&n| value::hash_integer(n).is_multiple_of(4 << BITS)).take(count).collect()
}

fn run(pairs: &[[String; 2]], count: usize, options: &Options) -> Option<u64> {
    let folder = tempfile::tempdir().unwrap();
    let (entry, integers) = (folder.path().join("main.mjs"), colliding_integers(count));
    std::fs::write(&entry, format!("const COUNT = {count}, PAIRS = {pairs:?}, INTEGERS = {integers:?};{PROGRAM}"))
        .unwrap();
    let how = RunOptions { capture: true, stats: true, quick_start: true, ..RunOptions::default() };
    let outcome = aotc::run(&entry, options, &how).unwrap();
    assert_eq!((outcome.status, String::from_utf8_lossy(&outcome.stdout).as_ref()), (Status::Exited(0), "done\n"));
    outcome.stats.unwrap().fuel
}

#[test]
fn colliding_keys_take_time_in_step_with_their_number() {
    let (pairs, options) = (colliding_pairs(), Options { target: Target::Wasm, ..Options::default() });
    let [few, many] = [1 << (BITS - 3), 1 << BITS].map(|count| run(&pairs, count, &options).unwrap());
    assert!(many < 14 * few, "eight times the keys took {many} instructions, against {few}");
    run(&pairs, 200, &Options { stress: Some(Stress::Collector), ..options });
}
