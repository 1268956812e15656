//! Joins a world's functions to the program.
//!
//! For `export greet: func(name: string) -> string`, the program starts in a module such as this one, whose routines
//! lift the argument and lower the result:
//!
//! ```text
//! import { "greet" as greet$0 } from "wit:entry";
//! abiServe(() => abiResult0(greet$0(abiArgument0_0())));
//! ```

use crate::names::{member, quoted, script_name};
use crate::routines::{Place, Routines};
use crate::world::Obstacles;
use crate::{Bindings, World};
use aotc_frontend::{Glue, GlueModule};
use aotc_ir::low::{self, Boundary, EntryPoint, Import};
use wit_parser::abi::{AbiVariant, WasmSignature, WasmType};
use wit_parser::{
    Function, Int, LiftLowerAbi, ManglingAndAbi, Type, WasmExport, WasmExportKind, WasmImport, WorldItem, WorldKey,
};

/// The names under which `greet` is exported as just that.
const MANGLING: ManglingAndAbi = ManglingAndAbi::Legacy(LiftLowerAbi::Sync);
/// Hosts and tools give a meaning to exports that start so.
const RESERVED_PREFIXES: [&str; 4] = ["_", "cabi_", "canonical_abi_", "aotc_"];

struct Binder<'w> {
    world: &'w World,
    obstacles: Obstacles,
    routines: Routines<'w>,
    bindings: Bindings,
    start: String,
}

fn low_signature(signature: &WasmSignature) -> low::Signature {
    let low_type = |ty: &WasmType| match ty {
        WasmType::I32 | WasmType::Pointer | WasmType::Length => low::Type::I32,
        WasmType::I64 | WasmType::PointerOrI64 => low::Type::I64,
        WasmType::F32 => low::Type::F32,
        WasmType::F64 => low::Type::F64,
    };
    let result = signature.results.first().map_or(low::Type::Void, low_type);
    low::Signature { params: signature.params.iter().map(low_type).collect(), result }
}

fn parameter_types(function: &Function) -> Vec<Type> {
    function.params.iter().map(|param| param.ty).collect()
}

impl World {
    pub fn has_exports(&self) -> bool {
        !self.resolve.worlds[self.id].exports.is_empty()
    }

    /// `exported` are the names that the entry exports, if the world is from WIT. `has_start` adds `_start` to a
    /// library, to run just its top level. Without any exports, the program is a command.
    pub fn bind(&self, exported: &[String], has_start: bool) -> Result<Bindings, String> {
        let mut bindings = Bindings::for_command();
        bindings.boundary.sections = self.section()?;
        let (obstacles, routines) = (Obstacles::new(&self.resolve), Routines::new(self));
        let mut binder = Binder { world: self, obstacles, routines, bindings, start: String::new() };
        let world = &self.resolve.worlds[self.id];
        world.imports.iter().for_each(|(key, item)| binder.import_item(key, item));
        for (index, (key, item)) in world.exports.iter().enumerate() {
            binder.export_item(index, key, item, exported)?;
        }
        let Binder { routines, bindings: Bindings { mut glue, mut boundary }, mut start, .. } = binder;
        if self.has_exports() && !boundary.is_library() {
            return Err("the world's exports have no functions".into());
        }
        if boundary.is_library() {
            if has_start {
                let signature = low::Signature { params: Vec::new(), result: low::Type::Void };
                boundary.entry_points.push(EntryPoint { names: vec!["_start".into()], signature });
                start += "abiServe(() => abiRunToEnd());\n";
            }
            boundary.kernel_exports.push("aotc_error");
            glue.start = Some(start);
        }
        let (builtins, host_allocates) = routines.finish();
        boundary.kernel_exports.extend(host_allocates.then_some("cabi_realloc"));
        Ok(Bindings { glue: Glue { builtins, ..glue }, boundary })
    }
}

impl<'w> Binder<'w> {
    /// The functions of an item, or else what aotc lacks to bind it.
    fn functions(&self, item: &'w WorldItem) -> Result<Vec<&'w Function>, String> {
        let (functions, types): (Vec<&Function>, Vec<Type>) = match item {
            WorldItem::Function(function) => (vec![function], Vec::new()),
            WorldItem::Interface { id, .. } => {
                let interface = &self.world.resolve.interfaces[*id];
                (interface.functions.values().collect(), interface.types.values().map(|&id| Type::Id(id)).collect())
            }
            WorldItem::Type { .. } => Default::default(),
        };
        let obstacle = functions.iter().find_map(|function| self.obstacles.in_function(function));
        match obstacle.or(self.obstacles.among(types)) {
            Some(obstacle) => Err(format!("it uses {obstacle}, which aotc does not support yet")),
            None => Ok(functions),
        }
    }

    /// What aotc cannot bind is an error only if the program imports it, since worlds often include all of WASI.
    fn import_item(&mut self, key: &WorldKey, item: &'w WorldItem) {
        let resolve = &self.world.resolve;
        let name = resolve.name_world_key(key);
        let interface = match item {
            WorldItem::Interface { .. } => Some(key),
            WorldItem::Function(_) => None,
            WorldItem::Type { .. } => return,
        };
        let functions = self.functions(item).map_err(|reason| format!("cannot import `{name}`: {reason}"));
        let text =
            functions.map(|functions| functions.iter().map(|function| self.import(interface, function)).collect());
        let unversioned = |name: &str| name.split('@').next().unwrap_or(name).to_owned();
        let keys = resolve.worlds[self.world.id].imports.keys();
        let versions = keys.filter(|other| unversioned(&resolve.name_world_key(other)) == unversioned(&name)).count();
        let specifiers =
            [Some(name.clone()), (versions == 1).then(|| unversioned(&name))].into_iter().flatten().collect();
        self.bindings.glue.modules.push(GlueModule { specifiers, text });
    }

    /// Gives the function's part of the module that the program imports.
    fn import(&mut self, interface: Option<&WorldKey>, function: &Function) -> String {
        let (resolve, routines) = (&self.world.resolve, &mut self.routines);
        let signature = resolve.wasm_signature(AbiVariant::GuestImport, function);
        let (module, name) = resolve.wasm_import_name(MANGLING, WasmImport::Func { interface, func: function });
        let index = self.bindings.boundary.imports.len();
        self.bindings.boundary.imports.push(Import { module, name, signature: low_signature(&signature) });

        let (slots, types, own_name) = (Place::slots("slots"), parameter_types(function), script_name(&function.name));
        let (mut code, mut params_at, mut result_at) = (String::new(), slots, slots);
        if signature.indirect_params {
            code += &format!("const block = boundary_allocate({});\n", routines.size_of_all(&types));
            code += &slots.store("Int32", "block");
            params_at = Place::memory("block");
        }
        for (position, (param, at)) in function.params.iter().zip(routines.fields(&types, params_at)).enumerate() {
            let what = quoted(&format!("the argument `{}` of `{own_name}`", script_name(&param.name)));
            code += &routines.lower(param.ty, &format!("a{position}"), at, &what);
        }
        if let Some(ty) = function.result.filter(|_| signature.retptr) {
            code += &format!("const result = boundary_allocate({});\n", routines.size(ty));
            code += &slots.slot(signature.params.len() - 1).store("Int32", "result");
            result_at = Place::memory("result");
        }
        let callee = Boundary::import_name(index);
        code += &format!("{callee}(slots);\n");
        let mut returned = function.result;
        if let Some(outcomes @ [ok, error]) = self.world.outcomes(function.result) {
            let tag = result_at.load(result_at.element(Int::U8));
            (returned, result_at) = (ok, routines.payload(Int::U8, &outcomes, result_at));
            let payload = error.map_or("undefined".into(), |ty| routines.lift(ty, result_at));
            code += &format!("if ({tag} !== 0) throw makeHostError({payload});\n");
        }
        code.extend(returned.map(|ty| format!("return {};\n", routines.lift(ty, result_at))));

        let args: String = (0..types.len()).map(|position| format!("a{position}, ")).collect();
        let (params, result) =
            (args.replace(',', ": unknown,"), returned.map_or("void".into(), |ty| routines.annotation(ty)));
        routines.text += &format!(
            "declare function {callee}(slots: i32): void;
            /** @inline */
            function abiImport{index}({params}): {result} {{
              const mark = boundary_mark();
              try {{
                const slots = boundary_new_slots({});
                {code}}} finally {{
                boundary_release(mark);
              }}
            }}\n",
            signature.params.len().max(1)
        );
        let exported = quoted(if interface.is_some() { &own_name } else { "default" });
        format!(
            "function {own_name}${index}({args}) {{ return abiImport{index}({args}); }}\nexport {{ {own_name}${index} as {exported} }};\n"
        )
    }

    fn export_item(
        &mut self,
        index: usize,
        key: &WorldKey,
        item: &'w WorldItem,
        exported: &[String],
    ) -> Result<(), String> {
        let resolve = &self.world.resolve;
        let name = resolve.name_world_key(key);
        let functions = self.functions(item).map_err(|reason| format!("cannot export `{name}`: {reason}"))?;
        let (short_name, interface) = match (key, item) {
            _ if functions.is_empty() => return Ok(()),
            (WorldKey::Interface(id), _) => (resolve.interfaces[*id].name.as_deref().unwrap_or(&name), Some(key)),
            (_, WorldItem::Interface { .. }) => (name.as_str(), Some(key)),
            _ if name == "memory" => return Err("cannot export `memory`: the module's memory has that name".into()),
            _ => (name.as_str(), None),
        };
        let alias = script_name(short_name);
        let (own_name, may_wait) = match &self.world.source {
            Some(source) => source.functions[index].clone(),
            None if interface.is_some() && exported.contains(&name) => (name.clone(), true),
            None if interface.is_some() && self.is_ambiguous(key, short_name) => {
                return Err(format!(
                    "the entry does not export `{name}`\nhelp: write `export {{ {alias} as \"{name}\" }}`"
                ));
            }
            None if exported.contains(&alias) => (alias.clone(), true),
            None => {
                let form = if interface.is_some() {
                    format!("const {alias} = {{ … }}")
                } else {
                    format!("function {alias}(…)")
                };
                return Err(format!(
                    "the entry does not export `{alias}`, for the world's `{name}`\nhelp: write `export {form}`"
                ));
            }
        };
        let local = format!("{alias}${index}");
        self.start += &format!("import {{ {} as {local} }} from {};\n", quoted(&own_name), quoted(Glue::ENTRY));
        for function in functions {
            let path = interface.map_or(String::new(), |_| member(&script_name(&function.name)));
            let export = WasmExport::Func { interface, func: function, kind: WasmExportKind::Normal };
            let mut names = vec![resolve.wasm_export_name(MANGLING, export)];
            let is_reserved = RESERVED_PREFIXES.iter().any(|prefix| own_name.starts_with(prefix));
            if self.world.source.is_some() && own_name != names[0] && !is_reserved {
                names.push(own_name.clone());
            }
            self.export(function, names, &format!("{local}{path}"), &format!("{own_name}{path}"), may_wait);
        }
        Ok(())
    }

    /// Whether another export would have the same short name as this interface.
    fn is_ambiguous(&self, key: &WorldKey, short_name: &str) -> bool {
        let resolve = &self.world.resolve;
        let mut others = resolve.worlds[self.world.id].exports.keys().filter(|&other| other != key);
        matches!(key, WorldKey::Interface(_))
            && others.any(|other| match other {
                WorldKey::Name(name) => name == short_name,
                WorldKey::Interface(id) => resolve.interfaces[*id].name.as_deref() == Some(short_name),
            })
    }

    fn export(&mut self, function: &Function, names: Vec<String>, callee: &str, shown: &str, may_wait: bool) {
        let signature = self.world.resolve.wasm_signature(AbiVariant::GuestExport, function);
        let index = self.bindings.boundary.entry_points.len();
        self.bindings.boundary.entry_points.push(EntryPoint { names, signature: low_signature(&signature) });

        let (routines, slots, types) =
            (&mut self.routines, Place::slots("boundary_slots()"), parameter_types(function));
        let params_at =
            if signature.indirect_params { Place::memory("$load(\"Int32\", boundary_slots(), 0)") } else { slots };
        routines.host_allocates |= signature.indirect_params;
        let mut call = format!("{callee}(");
        for (position, (&ty, at)) in types.iter().zip(routines.fields(&types, params_at)).enumerate() {
            let (name, result, value) =
                (format!("abiArgument{index}_{position}"), routines.annotation(ty), routines.lift(ty, at));
            routines.text += &format!("/** @inline */\nfunction {name}(): {result} {{ return {value}; }}\n");
            call += &format!("{name}(), ");
        }
        call = if may_wait { format!("abiSettled({call}))") } else { call + ")" };

        let (mut opening, mut at) = ("boundary_release(0);\n".to_owned(), slots);
        if let Some(ty) = function.result.filter(|_| signature.retptr) {
            opening += &format!("const result = boundary_allocate({});\n", routines.size(ty));
            opening += &slots.store("Int32", "result");
            at = Place::memory("result");
        }
        let outcomes = self.world.outcomes(function.result);
        let payload = outcomes.map_or(at, |outcomes| routines.payload(Int::U8, &outcomes, at));
        let mut finisher = |name: &str, ty: Option<Type>, tag: String, at: Place| {
            let what = quoted(&format!("the {} of `{shown}`", name.to_lowercase()));
            let value = ty.map(|ty| routines.lower(ty, "value", at, &what)).unwrap_or_default();
            routines.text += &format!("function abi{name}{index}(value: unknown): void {{\n{opening}{tag}{value}}}\n");
        };
        let mut body = format!("abiResult{index}({call});");
        match outcomes {
            Some([ok, error]) => {
                finisher("Result", ok, at.store(at.element(Int::U8), 0), payload);
                finisher("Error", error, at.store(at.element(Int::U8), 1), payload);
                body = format!("try {{ {body} }} catch (thrown) {{ abiError{index}(abiPayload(thrown)); }}");
            }
            None => finisher("Result", function.result, String::new(), at),
        }
        self.start += &format!("abiServe(() => {{ {body} }});\n");
    }
}
