//! Predicts the shapes of object literals, with the properties that are spread or assigned into them at once.
//!
//! It also gives such a literal room for them all, in the generic body too, so that both make the same header.

use super::Prediction;
use super::guess::Thing;
use super::heap::Things;
use crate::context::Cx;
use aotc_ir::high::{Body, Constant, FuncId, Key, Op, Shape};
use aotc_ir::{Block, Cfg, Exit, Value};
use aotc_layout::object::{MAX_CAPACITY, attributes};
use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;

/// Enough for a copy of a copy of a literal.
const ROUNDS: usize = 3;

#[derive(Clone, Copy)]
enum Addition {
    Defined(Key),
    Assigned(Key),
    /// The call of `copyDataProperties`, and its source.
    Spread(Value, Value),
}

/// Whether no branch after `start` decides that the block runs.
fn follows(body: &Body, cfg: &Cfg, start: Block, block: Block) -> bool {
    let mut above = std::iter::successors(Some(block), |&block| cfg.idom(block)).take_while(|&block| block != start);
    cfg.innermost_loop(block) == cfg.innermost_loop(start)
        && above.all(|block| match cfg.preds[block][..] {
            [from] => body[from].term.exit != Exit::Branch && body[from].term.edges[0].to == block,
            _ => true,
        })
}

/// What is added to each literal of a function before other code can see it.
fn additions(cx: &Cx, id: FuncId) -> IndexMap<Value, Vec<Addition>> {
    let body = &cx.generic(id).body;
    let cfg = Cfg::new(body);
    let copies = cx.program.routines.get("copyDataProperties").map(|&routine| Op::CallRoutine(routine));
    let (mut found, mut open) = (IndexMap::<Value, Vec<Addition>>::new(), SecondaryMap::<Value, Option<Block>>::new());
    for &block in &cfg.order {
        for &inst in &body[block].insts {
            let node = &body[inst];
            let addition = match node.op {
                Op::DefineNamed(key) => Some(Addition::Defined(key)),
                Op::SetNamed(key, _) => Some(Addition::Assigned(key)),
                op if Some(op) == copies && body[node.args[2]].op == Op::Const(Constant::Undefined) => {
                    Some(Addition::Spread(inst, node.args[1]))
                }
                _ => None,
            };
            for (index, &arg) in node.args.iter().enumerate() {
                match (open[arg], addition.filter(|_| index == 0)) {
                    (Some(start), Some(addition)) if follows(body, &cfg, start, block) => {
                        found.entry(arg).or_default().push(addition)
                    }
                    (Some(_), _) if !matches!(node.op, Op::GetNamed(_)) => open[arg] = None,
                    _ => {}
                }
            }
            open[inst] = matches!(node.op, Op::NewObject(_)).then_some(block);
        }
        body[block].term.uses().for_each(|used| open[used] = None);
    }
    found
}

struct Literal {
    func: FuncId,
    inst: Value,
    start: Shape,
    additions: Vec<Addition>,
}

impl Literal {
    fn sources(&self, prediction: &Prediction, source: Value) -> Option<Vec<Thing>> {
        prediction.guess(&prediction.funcs[&self.func], source).only_things().map(<[Thing]>::to_vec)
    }

    /// The final shape, and the one before each spread. It goes by any source that has a shape so far.
    fn shapes(&self, cx: &mut Cx, prediction: &Prediction) -> Option<(Shape, Vec<(Value, Shape)>)> {
        if self.additions.len() > u8::MAX.into() {
            return None;
        }
        let (layouts, mut shape, mut spreads) = (&mut cx.program.layouts, self.start, Vec::new());
        for &addition in &self.additions {
            let keys = match addition {
                Addition::Defined(key) | Addition::Assigned(key) => vec![key],
                Addition::Spread(call, source) => {
                    spreads.push((call, shape));
                    let from =
                        self.sources(prediction, source)?.into_iter().find_map(|it| prediction.shapes.get(&it))?;
                    layouts.keys(from.layout)
                }
            };
            if matches!(addition, Addition::Spread(..)) && keys.iter().any(|key| matches!(key, Key::Symbol(_))) {
                return None;
            }
            for key in keys {
                if layouts.find(shape.layout, key).is_none() {
                    shape.layout = layouts.extend(shape.layout, key, attributes::PLAIN);
                }
            }
        }
        // A copy must be able to have the very shape of its source, which has no spare room.
        let count = layouts.slot_count(shape.layout);
        let is_sized_by_profile = prediction.observed.literals.contains_key(&(self.func, self.inst));
        let capacity =
            if self.additions.is_empty() || is_sized_by_profile { shape.capacity } else { u8::try_from(count).ok()? };
        spreads.iter_mut().for_each(|spread| spread.1.capacity = capacity);
        (capacity <= MAX_CAPACITY).then_some((Shape { capacity, ..shape }, spreads))
    }

    /// Whether all of each spread's sources have one layout.
    fn has_steady_sources(&self, prediction: &Prediction) -> bool {
        self.additions.iter().all(|&addition| {
            let Addition::Spread(_, source) = addition else { return true };
            let layout = |thing: &Thing| prediction.shapes.get(thing).map(|shape| shape.layout);
            let sources = self.sources(prediction, source).unwrap_or_default();
            sources.iter().all(|thing| layout(thing).is_some() && layout(thing) == layout(&sources[0]))
        })
    }
}

pub fn assign(cx: &mut Cx, prediction: &mut Prediction, things: &Things) {
    let (mut by_func, mut literals) = (IndexMap::new(), IndexMap::new());
    for &thing in things.keys.keys().filter(|thing| !things.irregular.contains(thing)) {
        let Thing::Literal(func, inst) = thing else { continue };
        let Op::NewObject(start) = cx.generic(func).body[inst].op else { continue };
        prediction.first_fields.insert(thing, start.layout);
        let additions = by_func.entry(func).or_insert_with(|| additions(cx, func)).swap_remove(&inst);
        literals.insert(thing, Literal { func, inst, start, additions: additions.unwrap_or_default() });
    }
    let mut spreads = IndexMap::new();
    for _ in 0..ROUNDS {
        for (&thing, literal) in literals.iter().filter(|entry| !spreads.contains_key(entry.0)).collect::<Vec<_>>() {
            let Some((shape, before)) = literal.shapes(cx, prediction) else { continue };
            spreads.insert(thing, before);
            if things.has_only(cx, thing, shape) {
                prediction.shapes.insert(thing, shape);
            }
        }
    }
    for _ in 0..ROUNDS {
        for (thing, literal) in &literals {
            if !literal.has_steady_sources(prediction) {
                prediction.shapes.remove(thing);
            }
        }
    }
    for (thing, literal) in &literals {
        let Some(&Shape { capacity, layout, .. }) = prediction.shapes.get(thing) else { continue };
        prediction.first_fields.insert(*thing, layout);
        cx.generic_mut(literal.func).body[literal.inst].op = Op::NewObject(Shape { capacity, ..literal.start });
        prediction.spreads.extend(spreads[thing].iter().map(|&(call, before)| ((literal.func, call), before)));
        let is_new = |key| cx.program.layouts.find(literal.start.layout, key).is_none();
        if literal.additions.iter().any(|&addition| matches!(addition, Addition::Assigned(key) if is_new(key))) {
            prediction.builders.insert((*thing, literal.func));
        }
    }
}
