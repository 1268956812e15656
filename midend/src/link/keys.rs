//! Decides whether live code may look up a name that no code holds as a constant.
//!
//! A computed key is harmless if it is no string and no object. Where its own function cannot show that,
//! the program's named stores may: `list[this.top]` is harmless if only Numbers are ever stored under
//! `top`. That argument holds only while nothing live stores under a computed name, which is watched too.
//!
//! Storing under such a name, or testing for it, only needs every property to be there. So does a load whose result
//! is only compared or converted, unless the program may have changed how functions convert.

use crate::context::Cx;
use crate::passes::across::{self, Place, Proofs, Trust};
use crate::passes::callees::instructions;
use crate::passes::prototypes;
use aotc_ir::Value;
use aotc_ir::high::{Body, Func, FuncId, FuncKind, Key, Node, Op, Origin, Type, UnaryOp};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

/// The routines that look up a key of the program's, and that key's position.
const LOOKUPS: [(&str, usize); 6] = [
    ("hasIn", 0),
    ("deleteKeyed", 1),
    ("getWithReceiver", 1),
    ("setWithReceiver", 1),
    ("superGet", 1),
    ("superSet", 2),
];
/// The kernel's exports that store under their second argument.
const KERNEL_STORES: [&str; 4] = ["object_set", "object_define", "object_append", "inline_object_set_keyed"];
/// The kernel's exports that make objects with any names. Those that find them in text store no functions.
const KERNEL_LIMITS: [(&str, Trust); 4] = [
    ("json_parse", Trust::Methods),
    ("regexp_", Trust::Methods),
    ("variables_put", Trust::Methods),
    ("proxy_new", Trust::Nothing),
];
/// The routines that leave each value under the key that it already had.
const SAME_KEY_STORES: [&str; 2] = ["copyProperties", "setIntegrityLevel"];

/// The `@reflects` functions that never hand out the value of a property that is not enumerable.
const PRESENCE_TESTS: [&str; 4] = ["hasOwnProperty", "hasOwn", "assign", "getOwnPropertyNames"];

/// What a computed name needs of the property that it finds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// That it is there. A function in it is never called.
    Presence,
    Value,
}

/// A place that may look up any name.
#[derive(Clone, Copy)]
pub struct Reader {
    pub need: Need,
    pub func: FuncId,
    /// `None` in a built-in.
    pub origin: Option<Origin>,
}

fn may_be_name(ty: Type) -> bool {
    ty.may_be(Type::STRING | Type::OBJECT)
}

pub struct Keys<'a> {
    cx: &'a Cx,
    /// What is stored under without the program or the built-ins naming it.
    foreign: Vec<Key>,
    /// The first of those that need the most.
    reader: Option<Reader>,
    prototypes_are_named: OnceCell<bool>,
    /// The computed keys that their own functions cannot show to be harmless, and how many are settled.
    doubtful: Vec<(Value, Reader)>,
    settled: usize,
    trust: Trust,
    proofs: OnceCell<Proofs>,
    /// For each routine, the positions of the parameters that it stores under.
    stored_under: FxHashMap<FuncId, Vec<usize>>,
}

impl<'a> Keys<'a> {
    pub fn new(cx: &'a Cx, foreign: Vec<Key>) -> Keys<'a> {
        Keys {
            cx,
            foreign,
            reader: None,
            prototypes_are_named: OnceCell::new(),
            doubtful: Vec::new(),
            settled: 0,
            trust: if cx.options.optimise { Trust::Fields } else { Trust::Nothing },
            proofs: OnceCell::new(),
            stored_under: FxHashMap::default(),
        }
    }

    /// Takes in a function that is live, or may have been inlined into one.
    pub fn add(&mut self, id: FuncId) {
        let (func, handed) = (self.cx.simplified(id), OnceCell::new());
        if func.reflects {
            let only_tests = PRESENCE_TESTS.contains(&&*self.cx.function_name(id));
            self.note(Reader { need: if only_tests { Need::Presence } else { Need::Value }, func: id, origin: None });
        }
        for (inst, node) in instructions(&func.body) {
            let key = self.looked_up(node).filter(|_| !func.is_builtin);
            if let Some(key) = key.and_then(|key| computed(self.cx, &func.body, key)) {
                let is_load = |&name| matches!(node.op, Op::CallRoutine(id) if self.cx.is_routine(id, name));
                let needs_value = (node.op == Op::GetKeyed || prototypes::KEYED_LOADS.iter().any(is_load))
                    && (*self.prototypes_are_named.get_or_init(|| prototypes::are_named(self.cx))
                        || handed.get_or_init(|| handed_on(&func.body)).contains(&inst));
                let need = if needs_value { Need::Value } else { Need::Presence };
                self.doubtful.push((key, Reader { need, func: id, origin: Some(node.origin) }));
            }
            self.watch_stores(id, func, node);
        }
    }

    fn note(&mut self, reader: Reader) {
        self.reader = self.reader.filter(|known| known.need >= reader.need).or(Some(reader));
    }

    pub fn neediest_reader(&mut self) -> Option<Reader> {
        while self.settled < self.doubtful.len() && self.reader.is_none_or(|known| known.need < Need::Value) {
            let (key, reader) = self.doubtful[self.settled];
            self.settled += 1;
            let prove = || across::prove(self.cx, self.trust, &self.foreign);
            let proofs = (self.trust != Trust::Nothing).then(|| self.proofs.get_or_init(prove));
            if proofs.is_none_or(|proofs| may_be_name(proofs.get(Place::Value(reader.func, key)))) {
                self.note(reader);
                // It may be a store.
                self.limit_trust(Trust::Nothing);
            }
        }
        self.reader
    }

    fn looked_up(&self, node: &Node) -> Option<Value> {
        match node.op {
            Op::GetKeyed | Op::SetKeyed(_) => Some(node.args[1]),
            Op::CallRoutine(id) => {
                LOOKUPS.iter().find(|found| self.cx.is_routine(id, found.0)).map(|found| node.args[found.1])
            }
            _ => None,
        }
    }

    fn limit_trust(&mut self, limit: Trust) {
        if limit < self.trust {
            (self.trust, self.settled, self.proofs) = (limit, 0, OnceCell::new());
        }
    }

    fn watch_stores(&mut self, id: FuncId, func: &Func, node: &Node) {
        if let Op::CallKernel(export) = node.op {
            let name = &self.cx.program.kernel[export].name;
            if let Some(&(_, limit)) = KERNEL_LIMITS.iter().find(|found| name.starts_with(found.0)) {
                self.limit_trust(limit);
            }
        }
        for key in self.stored_keys(node) {
            let Some(key) = computed(self.cx, &func.body, key) else { continue };
            if !func.is_builtin {
                self.doubtful.push((key, Reader { need: Need::Presence, func: id, origin: Some(node.origin) }));
            } else if !is_parameter(func, key) && !SAME_KEY_STORES.iter().any(|name| self.cx.is_routine(id, name)) {
                self.limit_trust(Trust::Nothing);
            }
        }
    }

    /// The operands that the instruction may store something under.
    fn stored_keys(&mut self, node: &Node) -> Vec<Value> {
        match node.op {
            Op::SetKeyed(_) => vec![node.args[1]],
            Op::CallKernel(export) if KERNEL_STORES.contains(&&*self.cx.program.kernel[export].name) => {
                vec![node.args[1]]
            }
            Op::CallRoutine(id) if self.cx.program.funcs[id].is_builtin => {
                self.stored_parameters(id).into_iter().map(|index| node.args[index]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// This recurses only as deep as the built-ins' routines call each other. One that stores under a parameter
    /// reaches the kernel on a path that does not pass through itself again.
    fn stored_parameters(&mut self, id: FuncId) -> Vec<usize> {
        if let Some(known) = self.stored_under.get(&id) {
            return known.clone();
        }
        self.stored_under.insert(id, Vec::new());
        let func = self.cx.simplified(id);
        let takes_key = |value: Value| may_be_name(func.body[value].ty);
        let calls = instructions(&func.body).filter(|_| func.params().iter().any(|&param| takes_key(param)));
        let keys: Vec<Value> = calls.flat_map(|(_, node)| self.stored_keys(node)).collect();
        let is_key = |param| keys.iter().any(|&key| computed(self.cx, &func.body, key) == Some(param));
        let positions: Vec<usize> = (0..func.params().len()).filter(|&index| is_key(func.params()[index])).collect();
        self.stored_under.insert(id, positions.clone());
        positions
    }
}

/// The values that may be called or get to other code. The rest are at most tested, compared and converted.
fn handed_on(body: &Body) -> FxHashSet<Value> {
    let (mut sources, mut pending) = (FxHashMap::<Value, Vec<Value>>::default(), Vec::new());
    for (inst, node) in instructions(body) {
        match node.op {
            Op::Assume(_) => sources.entry(inst).or_default().push(node.args[0]),
            // A symbol stays what it is, and could then find a property that no code names.
            Op::Unary(UnaryOp::ToPropertyKey) => pending.extend(&node.args),
            Op::Arith(_) | Op::Unary(_) | Op::Compare(_) | Op::Truthy | Op::IsType(_) => {}
            _ => pending.extend(&node.args),
        }
    }
    for term in body.blocks.values().map(|block| &block.term) {
        pending.extend(term.operand);
        for (&arg, &param) in term.edges.iter().flat_map(|edge| edge.args.iter().zip(&body[edge.to].params)) {
            sources.entry(param).or_default().push(arg);
        }
    }
    let mut found = FxHashSet::default();
    while let Some(value) = pending.pop() {
        found.insert(value);
        pending.extend(sources.remove(&value).unwrap_or_default());
    }
    found
}

fn is_parameter(func: &Func, value: Value) -> bool {
    func.kind == FuncKind::Routine && func.params().contains(&value)
}

/// The value that a key was converted from, if it may be a name and is no constant.
fn computed(cx: &Cx, body: &Body, mut key: Value) -> Option<Value> {
    loop {
        let node = &body[key];
        key = match node.op {
            _ if !may_be_name(node.ty) => return None,
            Op::Const(_) => return None,
            // The name of a named access.
            Op::CallKernel(export) if cx.program.kernel[export].name == "object_key_at" => return None,
            Op::Assume(_) | Op::Unary(UnaryOp::ToPropertyKey) => node.args[0],
            Op::CallRoutine(id) if cx.is_routine(id, "toPropertyKey") => node.args[0],
            _ => return Some(key),
        };
    }
}
