//! A world, with what its types are in JavaScript.

use crate::names::script_name;
use aotc_frontend::{Numeric, ValueType};
use rustc_hash::FxHashMap;
use std::path::Path;
use wit_component::{StringEncoding, WitPrinter};
use wit_parser::{Function, FunctionKind, Int, Resolve, Type, TypeDefKind, TypeId, WorldId};

const MODULE_HEADER: &[u8] = b"\0asm\x01\0\0\0";

pub struct World {
    pub(crate) resolve: Resolve,
    pub(crate) id: WorldId,
    /// Present if the world was made from TypeScript. Otherwise names and values are as ComponentizeJS has them.
    pub(crate) source: Option<Source>,
}

#[derive(Default)]
pub(crate) struct Source {
    pub types: FxHashMap<TypeId, ValueType>,
    /// For each export in order, its name in the entry and whether it gives a promise.
    pub functions: Vec<(String, bool)>,
}

/// A type with its aliases taken off, grouped by how JavaScript sees it.
pub(crate) enum Form {
    Boolean,
    Numeric(Numeric),
    Char,
    String,
    Compound(TypeId),
}

pub(crate) enum Compound {
    /// With the kind of typed array that it is, if it is no plain array.
    List(Type, Option<Numeric>),
    Tuple(Vec<Type>),
    /// Each field's name, type, and whether it is left out when it is absent.
    Record(Vec<(String, Type, bool)>),
    Flags(Vec<String>),
    /// A string that crosses as itself, and must be one of these.
    Text(Vec<String>),
    Enum(Int, Vec<String>),
    /// The value itself, or else this keyword.
    Nullable(Type, &'static str),
    /// `{ tag, val }`. The flag says that `val` is there even in a case without a payload.
    Tagged(Int, Vec<(String, Option<Type>)>, bool),
}

pub(crate) const NUMERICS: [Type; 10] =
    [Type::S8, Type::U8, Type::S16, Type::U16, Type::S32, Type::U32, Type::S64, Type::U64, Type::F32, Type::F64];

impl World {
    /// `path` is a file, or a folder with its dependencies in `deps`.
    pub fn from_wit(path: &Path, name: Option<&str>, inputs: &aotc_frontend::Inputs) -> Result<World, String> {
        let mut resolve = Resolve::default();
        let (package, files) = resolve.push_path(path).map_err(|error| resolve.render_error(&error))?;
        files.paths().chain(Some(path).filter(|path| path.is_file())).for_each(|file| inputs.add(file));
        let id = resolve.select_world(&[package], name).map_err(|error| {
            let worlds: Vec<&str> = resolve.packages[package].worlds.keys().map(String::as_str).collect();
            match name {
                None if worlds.len() > 1 => format!("choose a world with `--world`: {}", worlds.join(", ")),
                _ => format!("{error:#}"),
            }
        })?;
        Ok(World { resolve, id, source: None })
    }

    /// The world's package, as WIT.
    pub fn to_text(&self) -> Result<String, String> {
        let mut printer = WitPrinter::default();
        let package = self.resolve.worlds[self.id].package.ok_or("the world has no package")?;
        printer.print(&self.resolve, package, &[]).map_err(|error| format!("{error:#}"))?;
        Ok(printer.output.to_string())
    }

    /// The custom section from which tools learn a module's world. Reading it back checks the limits on types.
    pub(crate) fn section(&self) -> Result<Vec<u8>, String> {
        let mut module = MODULE_HEADER.to_vec();
        wit_component::embed_component_metadata(&mut module, &self.resolve, self.id, StringEncoding::UTF8)
            .and_then(|()| wit_component::metadata::decode(&module))
            .map_err(|error| format!("no component can have this world: {error:#}"))?;
        Ok(module.split_off(MODULE_HEADER.len()))
    }

    fn declared(&self, id: TypeId) -> Option<&ValueType> {
        self.source.as_ref()?.types.get(&id)
    }

    pub(crate) fn form(&self, mut ty: Type) -> Form {
        loop {
            return match ty {
                Type::Id(id) => match self.resolve.types[id].kind {
                    TypeDefKind::Type(target) if self.declared(id).is_none() => {
                        ty = target;
                        continue;
                    }
                    _ => Form::Compound(id),
                },
                Type::Bool => Form::Boolean,
                Type::Char => Form::Char,
                Type::String => Form::String,
                _ => {
                    let index = NUMERICS.iter().position(|&numeric| numeric == ty);
                    Form::Numeric(Numeric::ALL[index.expect("a function with any other type is refused")])
                }
            };
        }
    }

    fn kind(&self, ty: Type) -> Option<&TypeDefKind> {
        if let Form::Compound(id) = self.form(ty) { Some(&self.resolve.types[id].kind) } else { None }
    }

    /// The payloads, if it is a `result`.
    pub(crate) fn outcomes(&self, ty: Option<Type>) -> Option<[Option<Type>; 2]> {
        if let TypeDefKind::Result(result) = self.kind(ty?)? { Some([result.ok, result.err]) } else { None }
    }

    /// An option around an option that may be `undefined` is tagged, so that the two absences differ.
    fn may_be_undefined(&self, ty: Type) -> bool {
        let inner = |&ty: &Type| if let TypeDefKind::Option(inner) = self.kind(ty)? { Some(*inner) } else { None };
        std::iter::successors(inner(&ty), inner).count() % 2 == 1
    }

    pub(crate) fn compound(&self, id: TypeId) -> Compound {
        let declared = self.declared(id);
        match (&self.resolve.types[id].kind, declared) {
            (&TypeDefKind::List(element), _) => match (self.form(element), declared) {
                (Form::Numeric(numeric), None | Some(ValueType::TypedArray(_))) => {
                    Compound::List(element, Some(numeric))
                }
                _ => Compound::List(element, None),
            },
            (TypeDefKind::Tuple(tuple), _) => Compound::Tuple(tuple.types.clone()),
            (TypeDefKind::Record(record), Some(ValueType::Record(_, fields))) => {
                let both = fields.iter().zip(&record.fields);
                Compound::Record(both.map(|(own, field)| (own.name.clone(), field.ty, own.may_be_missing)).collect())
            }
            (TypeDefKind::Record(record), _) => Compound::Record(
                record.fields.iter().map(|field| (script_name(&field.name), field.ty, false)).collect(),
            ),
            (TypeDefKind::Flags(flags), _) => {
                Compound::Flags(flags.flags.iter().map(|it| script_name(&it.name)).collect())
            }
            (TypeDefKind::Type(_), Some(ValueType::Choice(_, strings))) => Compound::Text(strings.clone()),
            (TypeDefKind::Enum(it), Some(ValueType::Choice(_, strings))) => Compound::Enum(it.tag(), strings.clone()),
            (TypeDefKind::Enum(it), _) => Compound::Enum(it.tag(), it.cases.iter().map(|it| it.name.clone()).collect()),
            (&TypeDefKind::Option(inner), Some(ValueType::Optional(_, true))) => Compound::Nullable(inner, "null"),
            (&TypeDefKind::Option(inner), _) if !self.may_be_undefined(inner) => Compound::Nullable(inner, "undefined"),
            (&TypeDefKind::Option(inner), _) => {
                Compound::Tagged(Int::U8, vec![("none".into(), None), ("some".into(), Some(inner))], false)
            }
            (TypeDefKind::Result(it), _) => {
                Compound::Tagged(Int::U8, vec![("ok".into(), it.ok), ("err".into(), it.err)], true)
            }
            (TypeDefKind::Variant(it), _) => {
                Compound::Tagged(it.tag(), it.cases.iter().map(|case| (case.name.clone(), case.ty)).collect(), false)
            }
            (kind, _) => unreachable!("a function with a {} is refused", kind.as_str()),
        }
    }

    /// What messages call a type.
    pub(crate) fn type_name(&self, id: TypeId) -> &str {
        match self.declared(id) {
            Some(ValueType::Record(name, _) | ValueType::Choice(name, _)) => name,
            _ => self.resolve.types[id].name.as_deref().unwrap_or(self.resolve.types[id].kind.as_str()),
        }
    }
}

/// For each type, what it holds that aotc cannot bind.
pub(crate) struct Obstacles(Vec<Option<&'static str>>);

impl Obstacles {
    /// The arena has each type after its parts.
    pub fn new(resolve: &Resolve) -> Obstacles {
        let mut found = Obstacles(Vec::new());
        for (_, definition) in resolve.types.iter() {
            let obstacle = match &definition.kind {
                TypeDefKind::Resource | TypeDefKind::Handle(_) => Some("resources"),
                TypeDefKind::Future(_) | TypeDefKind::Stream(_) => Some("futures and streams"),
                TypeDefKind::Map(..) => Some("maps"),
                TypeDefKind::FixedLengthList(..) => Some("lists of a fixed length"),
                TypeDefKind::Type(ty) | TypeDefKind::List(ty) | TypeDefKind::Option(ty) => found.among([*ty]),
                TypeDefKind::Record(it) => found.among(it.fields.iter().map(|field| field.ty)),
                TypeDefKind::Tuple(it) => found.among(it.types.iter().copied()),
                TypeDefKind::Variant(it) => found.among(it.cases.iter().filter_map(|case| case.ty)),
                TypeDefKind::Result(it) => found.among(it.ok.into_iter().chain(it.err)),
                TypeDefKind::Flags(_) | TypeDefKind::Enum(_) | TypeDefKind::Unknown => None,
            };
            found.0.push(obstacle);
        }
        found
    }

    pub fn among(&self, types: impl IntoIterator<Item = Type>) -> Option<&'static str> {
        types.into_iter().find_map(|ty| match ty {
            Type::Id(id) => self.0[id.index()],
            Type::ErrorContext => Some("error contexts"),
            _ => None,
        })
    }

    pub fn in_function(&self, function: &Function) -> Option<&'static str> {
        match function.kind {
            FunctionKind::Freestanding => {
                self.among(function.params.iter().map(|param| param.ty).chain(function.result))
            }
            FunctionKind::AsyncFreestanding => Some("functions that WIT marks `async`"),
            _ => Some("resources"),
        }
    }
}
