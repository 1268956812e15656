//! Writes the functions of a [`Boundary`], which move Wasm's parameters and results to and from their slots.

use super::Linker;
use aotc_ir::low::{Body, Boundary, EntryPoint, Func, FuncId, Import, LoadKind, Op, StoreKind, Type};
use aotc_ir::{Block, Terminator, Value};

fn slot_access(ty: Type) -> (LoadKind, StoreKind) {
    match ty {
        Type::I32 => (LoadKind::I32Load, StoreKind::I32Store),
        Type::F32 => (LoadKind::F32Load, StoreKind::F32Store),
        Type::F64 => (LoadKind::F64Load, StoreKind::F64Store),
        Type::I64 | Type::Void => (LoadKind::I64Load, StoreKind::I64Store),
    }
}

fn load_slot(body: &mut Body, block: Block, slots: Value, index: u32, ty: Type) -> Value {
    body.append(block, Op::Load(slot_access(ty).0, index * Boundary::SLOT_BYTES), &[slots], ty, ())
}

fn store_slot(body: &mut Body, slots: Value, index: u32, value: Value) {
    let op = Op::Store(slot_access(body[value].ty).1, index * Boundary::SLOT_BYTES);
    body.append(Block::ENTRY, op, &[slots, value], Type::Void, ());
}

impl Linker {
    /// Makes the imports callable as exports of the kernel are.
    pub fn add_imports(&mut self, imports: &[Import]) {
        for (index, import) in imports.iter().enumerate() {
            let (mut body, signature) = (Body::default(), &import.signature);
            let slots = body.add_param(Block::ENTRY, Type::I32);
            let load = |(index, &ty)| load_slot(&mut body, Block::ENTRY, slots, index, ty);
            let args: Vec<Value> = (0..).zip(&signature.params).map(load).collect();
            let call = Op::CallImport(self.declare_import(import.clone()));
            let result = body.append(Block::ENTRY, call, &args, signature.result, ());
            if signature.result != Type::Void {
                store_slot(&mut body, slots, 0, result);
            }
            body[Block::ENTRY].term = Terminator::ret(None);
            let func = Func { name: format!("import.{}", import.name), result: Type::Void, body };
            self.supply(Boundary::import_name(index), func);
        }
    }

    /// Exports the entry points, each of which runs `start`, or else `start` itself as a command.
    pub fn add_exports(&mut self, boundary: &Boundary, start: FuncId) -> Result<(), String> {
        if boundary.is_library() {
            let failure =
                self.add_func(Func { name: Boundary::FAILURE.into(), result: Type::Void, body: Body::default() });
            for (index, entry_point) in (0..).zip(&boundary.entry_points) {
                let func = self.entry_point(entry_point, index, start, failure)?;
                let id = self.add_func(func);
                self.exports.extend(entry_point.names.iter().map(|name| (name.clone(), id)));
            }
            self.may_be_silent = !boundary.always_reports;
        } else {
            self.exports.push(("_start".into(), start));
        }
        for &name in &boundary.kernel_exports {
            self.exports.push((name.into(), self.required(name)?));
        }
        Ok(())
    }

    fn required(&self, name: &str) -> Result<FuncId, String> {
        self.kernel_function(name).map(|found| found.0).ok_or_else(|| format!("the kernel has no export `{name}`"))
    }

    fn entry_point(
        &self,
        entry_point: &EntryPoint,
        index: u64,
        start: FuncId,
        failure: FuncId,
    ) -> Result<Func, String> {
        let (mut body, result) = (Body::default(), entry_point.signature.result);
        let params: Vec<Value> =
            entry_point.signature.params.iter().map(|&ty| body.add_param(Block::ENTRY, ty)).collect();
        let index = body.append(Block::ENTRY, Op::Const(index), &[], Type::I32, ());
        let slots = body.append(Block::ENTRY, Op::Call(self.required("boundary_enter")?), &[index], Type::I32, ());
        (0..).zip(params).for_each(|(index, param)| store_slot(&mut body, slots, index, param));
        body.append(Block::ENTRY, Op::Call(start), &[], Type::Void, ());
        let has_failed = body.append(Block::ENTRY, Op::Call(self.required("boundary_leave")?), &[], Type::I32, ());

        let (failed, done) = (body.add_block(), body.add_block());
        body[Block::ENTRY].term = Terminator::branch(has_failed, failed, done);
        body[failed].cold = true;
        body.append(failed, Op::Call(failure), &[], Type::Void, ());
        let returned = (result != Type::Void).then(|| load_slot(&mut body, done, slots, 0, result));
        body[done].term = Terminator::ret(returned);
        Ok(Func { name: format!("export.{}", entry_point.names[0]), result, body })
    }
}
