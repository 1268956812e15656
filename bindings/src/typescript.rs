//! Makes the world that a library's signatures describe.

use crate::names::{case_name, wit_name};
use crate::world::{NUMERICS, Source, World};
use aotc_frontend::{Diagnostic, Signature, Signatures, TypeIndex, ValueType};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use wit_parser::{
    Enum, EnumCase, Field, Function, FunctionKind, Param, Record, Resolve, Tuple, Type, TypeDef, TypeDefKind,
    TypeOwner, WorldId, WorldItem, WorldKey,
};

struct Builder<'s> {
    types: &'s [ValueType],
    resolve: Resolve,
    id: WorldId,
    source: Source,
    made: FxHashMap<TypeIndex, Type>,
    /// The names of the world's types.
    taken: FxHashSet<String>,
}

/// The names in WIT of the members of one list.
fn distinct<'n>(names: impl Iterator<Item = &'n str>) -> Result<Vec<String>, String> {
    let mut found = FxHashMap::default();
    let convert = |name| match wit_name(name) {
        Some(converted) => match found.insert(converted.clone(), name) {
            Some(other) => Err(format!("`{other}` and `{name}` would both be `{converted}` in WIT")),
            None => Ok(converted),
        },
        None => Err(format!("the name `{name}` has no form in WIT, which takes ASCII letters and then digits too")),
    };
    names.map(convert).collect()
}

impl World {
    /// `name` is that of the entry, without its extension.
    pub fn from_signatures(signatures: &Signatures, name: &str) -> Result<World, Vec<Diagnostic>> {
        let name = wit_name(name).unwrap_or_else(|| "library".into());
        let mut resolve = Resolve::default();
        let package = resolve.push_str("library.wit", &format!("package local:%{name}; world %{name} {{}}"));
        let id = resolve.packages[package.expect("the name is valid")].worlds[0];
        let taken = FxHashSet::default();
        let mut builder = Builder {
            types: &signatures.types,
            resolve,
            id,
            source: Source::default(),
            made: FxHashMap::default(),
            taken,
        };
        let mut errors = Vec::new();
        for function in &signatures.functions {
            if let Err(reason) = builder.add_function(function) {
                let message = format!("cannot export `{}`: {reason}", function.name);
                errors.push(Diagnostic { message, ..function.place.clone() });
            }
        }
        if errors.is_empty() {
            Ok(World { resolve: builder.resolve, id, source: Some(builder.source) })
        } else {
            Err(errors)
        }
    }
}

impl Builder<'_> {
    fn add_function(&mut self, signature: &Signature) -> Result<(), String> {
        let name = distinct([signature.name.as_str()].into_iter())?.remove(0);
        let key = WorldKey::Name(name.clone());
        if name == "memory" {
            return Err("the module exports its memory under that name".into());
        }
        if let Some(other) = self.resolve.worlds[self.id].exports.get_index_of(&key) {
            return Err(format!("it and `{}` would both be `{name}` in WIT", self.source.functions[other].0));
        }
        // Parameters go by position, so their names need not be kept.
        let names = distinct(signature.params.iter().map(|param| param.0.as_str()));
        let names = names.unwrap_or_else(|_| (0..signature.params.len()).map(|index| format!("arg{index}")).collect());
        let mut params = Vec::new();
        for (name, param) in names.into_iter().zip(&signature.params) {
            params.push(Param { name, ty: self.convert(param.1)?, span: Default::default() });
        }
        let function = Function {
            name,
            kind: FunctionKind::Freestanding,
            params,
            result: signature.result.map(|result| self.convert(result)).transpose()?,
            docs: Default::default(),
            stability: Default::default(),
            span: Default::default(),
            external_id: None,
        };
        self.resolve.worlds[self.id].exports.insert(key, WorldItem::Function(function));
        self.source.functions.push((signature.name.clone(), signature.is_async));
        Ok(())
    }

    /// This recurses no deeper than the frontend lets a type nest.
    fn convert(&mut self, index: TypeIndex) -> Result<Type, String> {
        if let Some(&made) = self.made.get(&index) {
            return Ok(made);
        }
        let declared = &self.types[index];
        let (kind, name) = match declared {
            ValueType::Boolean => return Ok(Type::Bool),
            ValueType::String => return Ok(Type::String),
            &ValueType::Numeric(numeric) => return Ok(NUMERICS[numeric as usize]),
            &ValueType::TypedArray(numeric) => (TypeDefKind::List(NUMERICS[numeric as usize]), None),
            &ValueType::Array(element) => (TypeDefKind::List(self.convert(element)?), None),
            &ValueType::Optional(inner, _) => (TypeDefKind::Option(self.convert(inner)?), None),
            ValueType::Tuple(elements) => {
                let types = elements.iter().map(|&element| self.convert(element)).collect::<Result<_, _>>()?;
                (TypeDefKind::Tuple(Tuple { types }), None)
            }
            ValueType::Record(name, own) => {
                let mut fields = Vec::new();
                for (name, field) in distinct(own.iter().map(|field| field.name.as_str()))?.into_iter().zip(own) {
                    fields.push(Field {
                        name,
                        ty: self.convert(field.ty)?,
                        docs: Default::default(),
                        span: Default::default(),
                    });
                }
                (TypeDefKind::Record(Record { fields }), Some(name))
            }
            ValueType::Choice(name, strings) => (choice(strings), Some(name)),
        };
        let name = name.map(|name| self.unused_name(name));
        let id = self.resolve.types.alloc(TypeDef {
            owner: if name.is_some() { TypeOwner::World(self.id) } else { TypeOwner::None },
            name: name.clone(),
            kind,
            docs: Default::default(),
            stability: Default::default(),
            span: Default::default(),
            external_id: None,
        });
        let item = WorldItem::Type { id, span: Default::default() };
        self.resolve.worlds[self.id].imports.extend(name.map(|name| (WorldKey::Name(name), item)));
        self.source.types.insert(id, declared.clone());
        self.made.insert(index, Type::Id(id));
        Ok(Type::Id(id))
    }

    fn unused_name(&mut self, name: &str) -> String {
        let name = wit_name(name).unwrap_or_else(|| "value".into());
        let mut candidates = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}{number}")));
        candidates.find(|candidate| self.taken.insert(candidate.clone())).expect("there is no last number")
    }
}

/// An enum, unless WIT has no way to name the strings apart.
fn choice(strings: &[String]) -> TypeDefKind {
    let names: Vec<String> = strings.iter().filter_map(|text| case_name(text)).collect();
    if names.iter().map(|name| name.to_ascii_lowercase()).collect::<IndexSet<_>>().len() < strings.len() {
        return TypeDefKind::Type(Type::String);
    }
    let cases = names.into_iter().map(|name| EnumCase { name, docs: Default::default(), span: Default::default() });
    TypeDefKind::Enum(Enum { cases: cases.collect() })
}
