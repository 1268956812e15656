//! Decides whether the global object, or an object such as `Math` that only it holds, can get to unknown code.
//!
//! Until one does, it is *confined*: every use of it is a named access that is seen here, so computed keys
//! elsewhere cannot reach its properties. Values are followed through blocks and captured variables. Any other
//! use, such as passing or returning one, exposes it.
//!
//! One way is not followed: an accessor that the program puts on `Object.prototype` gets a confined object as
//! `this` when an absent name is read from that. If the program also passes that name to a call, the object
//! counts as exposed. If not, [`Exposure::may_leak`] makes the linker list what it drops, so that asking for it stops.

use crate::context::Cx;
use crate::passes::callees::{closure_in, instructions, slots_set_by};
use aotc_ir::Value;
use aotc_ir::high::{
    Body, CellId, CompareOp, Constant, Func, FuncId, Key, Node, Op, Origin, Property, ScopeId, Slot, StaticCell,
    UnaryOp,
};
use aotc_layout::cell::kind;
use rustc_hash::{FxHashMap, FxHashSet};

/// A bit for each of [`Exposure::cells`].
type Mask = u64;
const GLOBAL: Mask = 1;

/// The routines that carry out what is followed at their calls.
const FOLLOWED: [&str; 3] = ["getGlobal", "getGlobalSlowly", "sloppyThis"];
/// The routines that only test or define one property: the positions of the object and the key, and whether they store.
const KEYED: [(&str, usize, usize, bool); 5] = [
    ("hasProperty", 0, 1, false),
    ("hasOwnProperty", 0, 1, false),
    ("hasIn", 1, 0, false),
    ("defineData", 0, 1, true),
    ("createDataProperty", 0, 1, true),
];

pub struct Exposure<'a> {
    cx: &'a Cx,
    /// The global object first.
    cells: Vec<CellId>,
    exposed: Mask,
    /// The function that first exposed the global object, and where if that is in the program's own code.
    pub global_exposer: Option<(FuncId, Option<Origin>)>,
    /// What is asked of the global object, and by whom first.
    pub global_names: FxHashMap<Key, FuncId>,
    slots: FxHashMap<Slot, Mask>,
    readers: FxHashMap<Slot, Vec<FuncId>>,
    /// The scopes whose variables the built-ins or the kernel may read.
    shared: FxHashSet<ScopeId>,
    /// For each key: whose is stored to, whose is called as a method, and who is asked for it but lacks it.
    stored: FxHashMap<Key, Mask>,
    called: FxHashMap<Key, Mask>,
    absent: FxHashMap<Key, Mask>,
    /// The strings that the program passes to calls, as it would to define an accessor.
    strings: FxHashSet<Key>,
}

impl<'a> Exposure<'a> {
    pub fn new(cx: &'a Cx) -> Exposure<'a> {
        let (global, root) = (cx.builtin("globalObject"), cx.builtin("ObjectPrototype"));
        let mut cells = vec![global];
        for &(_, property) in cx.static_object(Constant::Cell(global)).map_or(&[][..], |object| &object.properties) {
            if let Property::Data { value: value @ Constant::Cell(cell), .. } = property
                && cx.static_object(value).is_some_and(|it| it.kind == kind::ORDINARY && it.prototype == Some(root))
                && !cells.contains(&cell)
            {
                cells.push(cell);
            }
        }
        cells.truncate(Mask::BITS as usize);
        Exposure {
            cx,
            cells,
            exposed: 0,
            global_exposer: None,
            global_names: FxHashMap::default(),
            slots: FxHashMap::default(),
            readers: FxHashMap::default(),
            shared: FxHashSet::default(),
            stored: FxHashMap::default(),
            called: FxHashMap::default(),
            absent: FxHashMap::default(),
            strings: FxHashSet::default(),
        }
    }

    pub fn is_confined(&self, cell: CellId) -> bool {
        self.exposed & GLOBAL == 0 && self.mask_of(Constant::Cell(cell)) & !self.exposed != 0
    }

    pub fn may_leak(&self) -> bool {
        self.exposed & GLOBAL == 0 && self.absent.values().any(|&mask| mask & !self.exposed != 0)
    }

    /// For a value that a live cell holds.
    pub fn hold(&mut self, holder: CellId, value: Constant) {
        if holder != self.cells[0] {
            self.exposed |= self.mask_of(value);
        }
    }

    /// Takes in functions that have become live.
    pub fn add(&mut self, funcs: &[FuncId]) {
        let is_followed = |id| FOLLOWED.iter().any(|&name| self.cx.is_routine(id, name));
        let mut pending: Vec<FuncId> = funcs.iter().copied().filter(|&id| !is_followed(id)).collect();
        pending.iter().for_each(|&id| self.index(id));
        while let Some(id) = pending.pop().filter(|_| self.exposed & GLOBAL == 0) {
            let body = &self.cx.simplified(id).body;
            let masks = self.masks(body);
            for (_, node) in instructions(body) {
                self.note_uses(id, body, node, &masks, &mut pending);
                self.blame(id, Some(node.origin));
            }
            let returned = body.blocks.values().filter_map(|block| masks.get(&block.term.operand?));
            self.exposed = returned.fold(self.exposed, |all, mask| all | mask);
            self.blame(id, None);
        }
        let shared = self.slots.iter().filter(|(slot, _)| self.shared.contains(&slot.scope)).map(|(_, &mask)| mask);
        let replaced = self.called.iter().map(|(key, mask)| mask & self.stored.get(key).unwrap_or(&0));
        let leaked = self.absent.iter().filter(|(key, _)| self.strings.contains(key)).map(|(_, &mask)| mask);
        self.exposed = shared.chain(replaced).chain(leaked).fold(self.exposed, |all, mask| all | mask);
    }

    fn blame(&mut self, id: FuncId, origin: Option<Origin>) {
        if self.exposed & GLOBAL != 0 {
            let is_shown = |origin: &Origin| !self.cx.program.funcs[id].is_builtin && *origin != Origin::default();
            self.global_exposer.get_or_insert((id, origin.filter(is_shown)));
        }
    }

    fn index(&mut self, id: FuncId) {
        let func = self.cx.simplified(id);
        for (_, node) in instructions(&func.body) {
            match node.op {
                Op::LoadSlot(slot) => {
                    let readers = self.readers.entry(slot).or_default();
                    readers.extend((readers.last() != Some(&id)).then_some(id));
                }
                Op::Call(_) | Op::CallKnown(_) if !func.is_builtin => {
                    self.strings.extend(node.args.iter().filter_map(|&arg| match func.body[arg].op {
                        Op::Const(Constant::String(text)) => Some(Key::String(text)),
                        _ => None,
                    }));
                }
                Op::CallRoutine(_) | Op::CallKernel(_) => {
                    self.shared.extend(node.args.iter().filter_map(|&arg| match func.body[arg].op {
                        Op::NewEnvironment(scope) => Some(scope),
                        Op::Const(Constant::Cell(cell)) => match self.cx.program.cells[cell] {
                            StaticCell::Environment { scope, .. } => Some(scope),
                            _ => None,
                        },
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
    }

    fn mask_of(&self, value: Constant) -> Mask {
        self.cells.iter().position(|&cell| value == Constant::Cell(cell)).map_or(0, |index| 1 << index)
    }

    fn own(&self, index: usize, key: Key) -> Option<Property> {
        let object = self.cx.static_object(Constant::Cell(self.cells[index]))?;
        object.properties.iter().find(|found| found.0 == key).map(|found| found.1)
    }

    fn mask_in_global(&self, key: Key) -> Mask {
        if let Some(Property::Data { value, .. }) = self.own(0, key) { self.mask_of(value) } else { 0 }
    }

    /// The values that may be confined objects.
    fn masks(&self, body: &Body) -> FxHashMap<Value, Mask> {
        let sloppy_this = self.cx.program.routines.get("sloppyThis").copied();
        let (mut masks, mut changed) = (FxHashMap::<Value, Mask>::default(), true);
        let order = body.reverse_postorder();
        while std::mem::take(&mut changed) {
            let mut add = |masks: &mut FxHashMap<Value, Mask>, value, mask| {
                if mask & !masks.get(&value).unwrap_or(&0) != 0 {
                    *masks.entry(value).or_default() |= mask;
                    changed = true;
                }
            };
            for &block in &order {
                for &inst in &body[block].insts {
                    let operand = || masks.get(&body[inst].args[0]).copied().unwrap_or(0);
                    let mask = match body[inst].op {
                        Op::Const(constant @ Constant::Cell(_)) => self.mask_of(constant),
                        Op::GetGlobal(name, _) => self.mask_in_global(Key::String(name)),
                        Op::GetNamed(key) if operand() & GLOBAL != 0 => self.mask_in_global(key),
                        Op::CallRoutine(routine) if Some(routine) == sloppy_this => GLOBAL,
                        Op::Assume(_) | Op::Initialized(_) => operand(),
                        Op::LoadSlot(slot) => self.slots.get(&slot).copied().unwrap_or(0),
                        _ => 0,
                    };
                    add(&mut masks, inst, mask);
                }
                for edge in &body[block].term.edges {
                    for (arg, &param) in edge.args.iter().zip(&body[edge.to].params) {
                        let mask = masks.get(arg).copied().unwrap_or(0);
                        add(&mut masks, param, mask);
                    }
                }
            }
        }
        masks
    }

    /// Adds to `pending` the functions that must be looked at again.
    fn note_uses(
        &mut self,
        id: FuncId,
        body: &Body,
        node: &Node,
        masks: &FxHashMap<Value, Mask>,
        pending: &mut Vec<FuncId>,
    ) {
        if let Op::GetGlobal(name, _) = node.op {
            self.access(id, GLOBAL, Key::String(name), false);
        }
        for (position, mask) in node.args.iter().enumerate().filter_map(|(at, arg)| Some((at, *masks.get(arg)?))) {
            match (node.op, position) {
                (Op::Assume(_) | Op::Initialized(_) | Op::IsType(_) | Op::Truthy, _) => {}
                (Op::Unary(UnaryOp::TypeOf) | Op::Compare(CompareOp::StrictEqual), _) => {}
                (Op::GetNamed(key), 0) => self.access(id, mask, key, false),
                (Op::SetNamed(key, _), 0) => self.access(id, mask, key, true),
                (Op::Call(_) | Op::Apply(_) | Op::CallKnown(_), 1) => self.call_on(mask, body, node),
                (Op::StoreSlot(_) | Op::NewEnvironment(_), _) => {
                    for (slot, _) in slots_set_by(node).into_iter().filter(|&(_, at)| at == position) {
                        let held = self.slots.entry(slot).or_default();
                        if std::mem::replace(held, *held | mask) & mask != mask {
                            pending.extend(self.readers.get(&slot).into_iter().flatten());
                        }
                    }
                }
                _ => match self.keyed_routine(body, node, position) {
                    Some((key, stores)) => self.access(id, mask, key, stores),
                    None => self.exposed |= mask,
                },
            }
        }
    }

    fn keyed_routine(&self, body: &Body, node: &Node, position: usize) -> Option<(Key, bool)> {
        let is_called = |name| self.cx.program.routines.get(name).is_some_and(|&id| node.op == Op::CallRoutine(id));
        let &(_, _, key, stores) = KEYED.iter().find(|found| found.1 == position && is_called(found.0))?;
        let Op::Const(key) = body[node.args[key]].op else { return None };
        Some((self.cx.key_of(key)?, stores))
    }

    fn access(&mut self, by: FuncId, mask: Mask, key: Key, stores: bool) {
        if mask & GLOBAL != 0 {
            self.global_names.entry(key).or_insert(by);
        }
        if stores {
            *self.stored.entry(key).or_default() |= mask;
        }
        for index in members(mask) {
            match self.own(index, key) {
                Some(Property::Data { .. }) => {}
                Some(Property::Accessor { get, set, .. }) => {
                    self.pass_as_this(1 << index, if stores { set } else { get })
                }
                None => *self.absent.entry(key).or_default() |= 1 << index,
            }
        }
    }

    fn call_on(&mut self, mask: Mask, body: &Body, call: &Node) {
        let bare = |mut value: Value| {
            while let Op::Assume(_) | Op::Initialized(_) = body[value].op {
                value = body[value].args[0];
            }
            value
        };
        let callee = &body[bare(call.args[0])];
        match callee.op {
            Op::Const(function) => self.pass_as_this(mask, function),
            Op::GetNamed(key) if bare(callee.args[0]) == bare(call.args[1]) => {
                *self.called.entry(key).or_default() |= mask;
                for index in members(mask) {
                    match self.own(index, key) {
                        Some(Property::Data { value, .. }) => self.pass_as_this(1 << index, value),
                        _ => self.exposed |= 1 << index,
                    }
                }
            }
            _ => self.exposed |= mask,
        }
    }

    fn pass_as_this(&mut self, mask: Mask, function: Constant) {
        if closure_in(self.cx, Op::Const(function)).is_some_and(|id| uses_this(self.cx.simplified(id))) {
            self.exposed |= mask;
        }
    }
}

fn members(mask: Mask) -> impl Iterator<Item = usize> {
    (0..Mask::BITS as usize).filter(move |index| mask >> index & 1 != 0)
}

fn uses_this(func: &Func) -> bool {
    let operands = instructions(&func.body).flat_map(|(_, node)| node.args.iter().copied());
    let mut used = operands.chain(func.body.blocks.values().flat_map(|block| block.term.uses()));
    used.any(|value| value == func.params()[Func::THIS])
}
