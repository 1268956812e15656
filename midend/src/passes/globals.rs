//! Finds the globals, and the properties of objects such as `Math`, that can never change.
//!
//! Only code that holds an object can change it. A program gets hold of the global object through
//! `globalThis` or through a routine that the frontend calls for it. It gets hold of a namespace
//! object only through the global object, and gives it to nobody by reading its own data properties
//! or by calling them.

use aotc_ir::high::{CellId, Constant, Func, FuncId, Key, Op, Program, Property, StaticCell, StaticObject, StrId};
use aotc_layout::cell::kind;
use cranelift_entity::EntitySet;
use rustc_hash::{FxHashMap, FxHashSet};

/// A namespace, and another that a program can get only as its property.
const INNER_NAMESPACES: [(&str, &str); 2] = [("processModule", "standardOutput"), ("processModule", "standardError")];

#[derive(Default)]
pub struct FixedGlobals {
    values: FxHashMap<StrId, Constant>,
    namespaces: FxHashSet<CellId>,
}

fn instructions(func: &Func) -> impl Iterator<Item = &aotc_ir::high::Node> {
    func.body.blocks.values().flat_map(|block| &block.insts).map(|&inst| &func.body[inst])
}

fn object(program: &Program, cell: CellId) -> Option<&StaticObject> {
    match &program.cells[cell] {
        StaticCell::Object(object) => Some(object),
        _ => None,
    }
}

pub fn own_data(object: &StaticObject, key: Key) -> Option<Constant> {
    object.properties.iter().find_map(|&(found, property)| match property {
        Property::Data { value, .. } if found == key => Some(value),
        _ => None,
    })
}

impl FixedGlobals {
    pub fn new(program: &Program) -> FixedGlobals {
        let mut fixed = FixedGlobals::default();
        let Some(&global) = program.builtins.get("globalObject") else { return fixed };
        for &(key, property) in object(program, global).map_or(&[][..], |object| &object.properties) {
            if let (Key::String(name), Property::Data { value, .. }) = (key, property) {
                fixed.values.insert(name, value);
            }
        }
        if fixed.global_escapes(program, global) {
            return FixedGlobals::default();
        }
        let is_namespace = |&cell: &CellId| object(program, cell).is_some_and(|object| object.kind == kind::ORDINARY);
        let cells =
            fixed.values.values().filter_map(|&value| if let Constant::Cell(cell) = value { Some(cell) } else { None });
        fixed.namespaces = cells.filter(is_namespace).collect();
        let cell = |name: &str| program.builtins.get(name).copied();
        fixed.namespaces.extend(INNER_NAMESPACES.iter().filter_map(|&(_, inner)| cell(inner)));
        for func in program.funcs.values().filter(|func| !func.is_builtin) {
            fixed.drop_escaping_namespaces(program, func);
        }
        for (holder, inner) in INNER_NAMESPACES {
            if !cell(holder).is_some_and(|holder| fixed.namespaces.contains(&holder)) {
                fixed.namespaces.retain(|&namespace| Some(namespace) != cell(inner));
            }
        }
        fixed
    }

    fn global_escapes(&self, program: &Program, global: CellId) -> bool {
        let mut pending: Vec<FuncId> = program.funcs.iter().filter(|(_, f)| !f.is_builtin).map(|(id, _)| id).collect();
        let mut seen = EntitySet::new();
        while let Some(id) = pending.pop() {
            for node in instructions(&program.funcs[id]) {
                match node.op {
                    Op::Const(Constant::Cell(cell)) if cell == global => return true,
                    Op::GetGlobal(name, _) if self.value(name) == Some(Constant::Cell(global)) => return true,
                    Op::CallRoutine(callee) if seen.insert(callee) => pending.push(callee),
                    _ => {}
                }
            }
        }
        false
    }

    fn drop_escaping_namespaces(&mut self, program: &Program, func: &Func) {
        let body = &func.body;
        let outer_in = |value: aotc_ir::Value| match body[value].op {
            Op::GetGlobal(name, _) => self.values.get(&name).and_then(|&found| match found {
                Constant::Cell(cell) => Some(cell),
                _ => None,
            }),
            // As `require("process")` gives it.
            Op::Const(Constant::Cell(cell)) => Some(cell),
            _ => None,
        };
        let global_in = |value: aotc_ir::Value| match body[value].op {
            Op::GetNamed(key) => match own_data(object(program, outer_in(body[value].args[0])?)?, key)? {
                Constant::Cell(cell) => Some(cell),
                _ => None,
            },
            _ => outer_in(value),
        };
        let mut escaping = Vec::new();
        for node in instructions(func) {
            for (index, &arg) in node.args.iter().enumerate() {
                let Some(cell) = global_in(arg) else { continue };
                let is_harmless = match (node.op, index) {
                    (Op::GetNamed(key), _) => object(program, cell).and_then(|found| own_data(found, key)).is_some(),
                    (Op::Call(_) | Op::Apply(_), 1) => {
                        let callee = &body[node.args[0]];
                        matches!(callee.op, Op::GetNamed(_)) && callee.args[0] == arg
                    }
                    (Op::IsType(_), _) => true,
                    _ => false,
                };
                escaping.extend((!is_harmless).then_some(cell));
            }
        }
        escaping.extend(body.blocks.values().flat_map(|block| block.term.uses()).filter_map(global_in));
        for cell in escaping {
            self.namespaces.remove(&cell);
        }
    }

    pub fn value(&self, name: StrId) -> Option<Constant> {
        self.values.get(&name).copied()
    }

    pub fn member(&self, program: &Program, holder: CellId, key: Key) -> Option<Constant> {
        let found = object(program, holder)?;
        let is_frozen = |&(name, property): &(Key, Property)| {
            name == key && matches!(property, Property::Data { attributes: 0, .. }) && found.is_builtin
        };
        own_data(found, key).filter(|_| self.namespaces.contains(&holder) || found.properties.iter().any(is_frozen))
    }
}
