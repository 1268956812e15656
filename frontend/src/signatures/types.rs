//! Works out which values a type annotation stands for.

use super::files::{Declared, FileIndex, Files, Name};
use super::{Field, Numeric, TypeIndex, ValueType};
use indexmap::{IndexMap, IndexSet};
use oxc::ast::ast::{self, Expression, TSLiteral, TSSignature, TSType, TSTypeName, TSTypeOperatorOperator};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

/// Components allow little more than these, counting a type each time that it is used.
const MAX_DEPTH: usize = 64;
const MAX_PARTS: usize = 100_000;

/// A union, in the parts that decide how it crosses.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Members {
    pub undefined: bool,
    null: bool,
    strings: Vec<String>,
    others: Vec<TypeIndex>,
    /// The alias that stands for just these strings.
    name: Option<String>,
}

/// Why a type cannot cross, and where that shows.
pub struct Refusal {
    pub file: FileIndex,
    pub span: Span,
    pub reason: String,
}

/// Where an annotation stands.
#[derive(Clone, Copy)]
pub struct Context<'c> {
    pub file: FileIndex,
    /// What to call a record or a union of strings that has no name.
    pub name: &'c str,
    /// The values of the type parameters in scope.
    pub arguments: &'c [(&'c str, Members)],
}

/// A declaration, by its file and position, with its type arguments.
type Instance = (FileIndex, u32, Vec<Members>);
type Arguments<'a> = Option<&'a ast::TSTypeParameterInstantiation<'a>>;

pub struct Types<'a> {
    pub files: Files<'a>,
    /// Each with its depth and its number of parts.
    pub all: IndexMap<ValueType, (usize, usize)>,
    known: FxHashMap<Instance, Members>,
    open: Vec<Instance>,
}

pub fn is_type(declared: &Declared) -> bool {
    matches!(declared, Declared::Alias(_) | Declared::Interface(_) | Declared::Enum(_) | Declared::Class)
}

/// The type that an alias of `number` or `bigint` with this name stands for.
fn numeric_named(name: &str) -> Option<Numeric> {
    let name = name.strip_prefix('i').map_or(name.to_owned(), |bits| format!("s{bits}"));
    Numeric::ALL.into_iter().find(|numeric| format!("{numeric:?}").to_lowercase() == name)
}

impl Members {
    pub fn is_nothing(&self) -> bool {
        !self.null && self.strings.is_empty() && self.others.is_empty()
    }

    fn add(&mut self, other: Members) {
        if !other.strings.is_empty() {
            self.name = other.name.filter(|_| self.strings.is_empty());
        }
        (self.undefined, self.null) = (self.undefined | other.undefined, self.null | other.null);
        self.strings.extend(other.strings);
        self.others.extend(other.others);
    }

    fn without_repeats(self) -> Members {
        let strings = IndexSet::<String>::from_iter(self.strings).into_iter().collect();
        let others = IndexSet::<TypeIndex>::from_iter(self.others).into_iter().collect();
        Members { strings, others, ..self }
    }
}

impl<'a> Types<'a> {
    pub fn new(files: Files<'a>) -> Types<'a> {
        Types { files, all: IndexMap::new(), known: FxHashMap::default(), open: Vec::new() }
    }

    pub fn refuse(&self, file: FileIndex, span: Span, why: &str) -> Refusal {
        let text = self.files.text(file, span);
        let shown = if text.len() > 60 || text.contains('\n') { "this type".into() } else { format!("`{text}`") };
        Refusal { file, span, reason: format!("{shown} {why}") }
    }

    pub fn one(&mut self, ty: ValueType) -> Members {
        Members { others: vec![self.intern(ty)], ..Members::default() }
    }

    fn intern(&mut self, ty: ValueType) -> TypeIndex {
        let parts = match &ty {
            ValueType::Array(inner) | ValueType::Optional(inner, _) => vec![*inner],
            ValueType::Tuple(elements) => elements.clone(),
            ValueType::Record(_, fields) => fields.iter().map(|field| field.ty).collect(),
            _ => Vec::new(),
        };
        let size = (parts.into_iter().map(|part| self.all[part]))
            .fold((1, 1), |size, part| (size.0.max(part.0 + 1), part.1.saturating_add(size.1)));
        self.all.insert_full(ty, size).0
    }

    fn get(&self, index: TypeIndex) -> &ValueType {
        self.all.get_index(index).expect("an index is of a type").0
    }

    /// The one type that the members cross as.
    pub fn settle(&mut self, members: Members, span: Span, cx: Context) -> Result<TypeIndex, Refusal> {
        let Members { undefined, null, strings, others, name } = members;
        let present = match others[..] {
            [] if strings.is_empty() => return Err(self.refuse(cx.file, span, "has no values that can cross")),
            [] => self.intern(ValueType::Choice(name.unwrap_or_else(|| cx.name.into()), strings)),
            [only] if strings.is_empty() || *self.get(only) == ValueType::String => only,
            _ => {
                return Err(self.refuse(cx.file, span, "is a union, but not of strings or with `undefined` or `null`"));
            }
        };
        let ty = if undefined || null { self.intern(ValueType::Optional(present, !undefined)) } else { present };
        match self.all[ty] {
            (..=MAX_DEPTH, ..=MAX_PARTS) => Ok(ty),
            _ => Err(self.refuse(cx.file, span, "is too large")),
        }
    }

    fn value(&mut self, ty: &'a TSType<'a>, cx: Context) -> Result<TypeIndex, Refusal> {
        let members = self.members(ty, cx)?;
        self.settle(members, ty.span(), cx)
    }

    pub fn members(&mut self, ty: &'a TSType<'a>, cx: Context) -> Result<Members, Refusal> {
        let cannot_cross = |this: &Self| this.refuse(cx.file, ty.span(), "cannot cross to a host");
        let found = match ty {
            TSType::TSNeverKeyword(_) => return Ok(Members::default()),
            TSType::TSUndefinedKeyword(_) | TSType::TSVoidKeyword(_) => {
                return Ok(Members { undefined: true, ..Members::default() });
            }
            TSType::TSNullKeyword(_) => return Ok(Members { null: true, ..Members::default() }),
            TSType::TSLiteralType(it) => {
                let TSLiteral::StringLiteral(text) = &it.literal else { return Err(cannot_cross(self)) };
                if text.lone_surrogates {
                    return Err(cannot_cross(self));
                }
                return Ok(Members { strings: vec![text.value.to_string()], ..Members::default() });
            }
            TSType::TSUnionType(it) => {
                let mut all = Members::default();
                for member in &it.types {
                    all.add(self.members(member, cx)?);
                }
                return Ok(all.without_repeats());
            }
            TSType::TSParenthesizedType(it) => return self.members(&it.type_annotation, cx),
            TSType::TSTypeOperatorType(it) if it.operator == TSTypeOperatorOperator::Readonly => {
                return self.members(&it.type_annotation, cx);
            }
            TSType::TSTypeReference(it) => return self.named(&it.type_name, it.type_arguments.as_deref(), it.span, cx),
            TSType::TSBooleanKeyword(_) => ValueType::Boolean,
            TSType::TSStringKeyword(_) => ValueType::String,
            TSType::TSNumberKeyword(_) => ValueType::Numeric(Numeric::F64),
            TSType::TSBigIntKeyword(_) => ValueType::Numeric(Numeric::S64),
            TSType::TSArrayType(it) => ValueType::Array(self.value(&it.element_type, cx)?),
            TSType::TSTupleType(it) if !it.element_types.is_empty() => {
                let mut elements = Vec::new();
                for element in &it.element_types {
                    let element = match element.as_ts_type() {
                        Some(TSType::TSNamedTupleMember(it)) if !it.optional => it.element_type.as_ts_type(),
                        unnamed => unnamed,
                    };
                    elements.push(self.value(element.ok_or_else(|| cannot_cross(self))?, cx)?);
                }
                ValueType::Tuple(elements)
            }
            TSType::TSTypeLiteral(it) => {
                let fields = self.fields(&it.members, cx)?;
                return self.record(fields, it.span, cx);
            }
            TSType::TSIntersectionType(it) => {
                let mut fields = IndexMap::<String, Field>::new();
                for part in &it.types {
                    let members = self.members(part, cx)?;
                    for field in self.fields_of(members, part.span(), cx)? {
                        if *fields.entry(field.name.clone()).or_insert(field.clone()) != field {
                            return Err(self.refuse(cx.file, it.span, &format!("has two types for `{}`", field.name)));
                        }
                    }
                }
                return self.record(fields.into_values().collect(), it.span, cx);
            }
            _ => return Err(cannot_cross(self)),
        };
        Ok(self.one(found))
    }

    /// A later field replaces an earlier one of its name, as when an interface narrows what it extends.
    fn record(&mut self, fields: Vec<Field>, span: Span, cx: Context) -> Result<Members, Refusal> {
        if fields.is_empty() {
            return Err(self.refuse(cx.file, span, "has no fields"));
        }
        let fields: IndexMap<_, _> = fields.into_iter().map(|field| (field.name.clone(), field)).collect();
        Ok(self.one(ValueType::Record(cx.name.into(), fields.into_values().collect())))
    }

    fn fields_of(&mut self, members: Members, span: Span, cx: Context) -> Result<Vec<Field>, Refusal> {
        let ty = self.settle(members, span, cx)?;
        match self.get(ty) {
            ValueType::Record(_, fields) => Ok(fields.clone()),
            _ => Err(self.refuse(cx.file, span, "is no record, so it cannot be joined with one")),
        }
    }

    fn fields(&mut self, members: &'a [TSSignature<'a>], cx: Context) -> Result<Vec<Field>, Refusal> {
        let mut fields = Vec::new();
        for member in members {
            let parts = match member {
                TSSignature::TSPropertySignature(it) if !it.computed => {
                    let name = it.key.static_name().filter(|name| name != "__proto__");
                    name.zip(it.type_annotation.as_ref()).map(|(name, annotation)| (name, annotation, it.optional))
                }
                _ => None,
            };
            let Some((name, annotation, may_be_missing)) = parts else {
                return Err(self.refuse(cx.file, member.span(), "is not a field with a name and a type"));
            };
            let cx = Context { name: &format!("{}-{name}", cx.name), ..cx };
            let mut members = self.members(&annotation.type_annotation, cx)?;
            members.undefined |= may_be_missing;
            let ty = self.settle(members, annotation.type_annotation.span(), cx)?;
            fields.push(Field { name: name.into(), ty, may_be_missing });
        }
        Ok(fields)
    }

    pub fn find(
        &mut self,
        name: &'a TSTypeName<'a>,
        file: FileIndex,
        is_wanted: fn(&Declared) -> bool,
    ) -> Option<(FileIndex, Vec<Declared<'a>>)> {
        match name {
            TSTypeName::IdentifierReference(it) => self.files.find(file, Name::Local(it.name.as_str()), is_wanted),
            TSTypeName::QualifiedName(it) => {
                let (file, found) = self.find(&it.left, file, |declared| matches!(declared, Declared::Namespace(_)))?;
                let Declared::Namespace(specifier) = found[0] else { return None };
                let file = self.files.imported(file, specifier)?;
                self.files.find(file, Name::Exported(it.right.name.as_str()), is_wanted)
            }
            TSTypeName::ThisExpression(_) => None,
        }
    }

    fn named(
        &mut self,
        name: &'a TSTypeName<'a>,
        given: Arguments<'a>,
        span: Span,
        cx: Context,
    ) -> Result<Members, Refusal> {
        let (text, given) = (self.files.text(cx.file, name.span()), given.map_or(&[][..], |given| &given.params));
        if let Some((_, members)) = cx.arguments.iter().find(|argument| argument.0 == text) {
            return Ok(members.clone());
        }
        let Some((file, declarations)) = self.find(name, cx.file, is_type) else {
            let typed = Numeric::ALL.into_iter().find(|numeric| text.strip_suffix("Array") == Some(numeric.element()));
            let found = match (text, given, typed) {
                (_, _, Some(numeric)) => ValueType::TypedArray(numeric),
                ("Array" | "ReadonlyArray", [element], _) => ValueType::Array(self.value(element, cx)?),
                ("Readonly", [inner], _) => return self.members(inner, cx),
                _ => {
                    return Err(self.refuse(
                        cx.file,
                        span,
                        "is neither declared here nor a built-in type that can cross",
                    ));
                }
            };
            return Ok(self.one(found));
        };
        let (id, params) = match declarations[0] {
            Declared::Alias(it) => (&it.id, it.type_parameters.as_deref()),
            Declared::Interface(it) => (&it.id, it.type_parameters.as_deref()),
            Declared::Enum(it) => (&it.id, None),
            _ => return Err(self.refuse(cx.file, span, "is a class, whose instances cannot cross")),
        };
        let params = params.map_or(&[][..], |params| &params.params);
        if params.len() != given.len() {
            return Err(self.refuse(cx.file, span, &format!("needs {} type arguments", params.len())));
        }
        let values = given.iter().map(|argument| self.members(argument, cx)).collect::<Result<Vec<_>, _>>()?;
        let instance = (file, id.span.start, values.clone());
        if let Some(known) = self.known.get(&instance) {
            return Ok(known.clone());
        }
        if self.open.iter().any(|open| (open.0, open.1) == (file, id.span.start)) {
            return Err(self.refuse(cx.file, span, "contains itself"));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.refuse(cx.file, span, "is too large"));
        }
        let arguments: Vec<_> = params.iter().map(|param| param.name.name.as_str()).zip(values).collect();
        self.open.push(instance.clone());
        let members = self.declared(&declarations, id.span, Context { file, name: &id.name, arguments: &arguments });
        self.open.pop();
        Ok(self.known.entry(instance).or_insert(members?).clone())
    }

    fn declared(&mut self, declarations: &[Declared<'a>], span: Span, cx: Context) -> Result<Members, Refusal> {
        let (mut fields, mut strings) = (Vec::new(), Vec::new());
        for declared in declarations {
            match *declared {
                Declared::Alias(it) => {
                    let numeric = numeric_named(cx.name).filter(|numeric| match it.type_annotation {
                        TSType::TSNumberKeyword(_) => !numeric.is_bigint(),
                        TSType::TSBigIntKeyword(_) => numeric.is_bigint(),
                        _ => false,
                    });
                    if let Some(numeric) = numeric {
                        return Ok(self.one(ValueType::Numeric(numeric)));
                    }
                    let members = self.members(&it.type_annotation, cx)?;
                    return Ok(Members { name: members.name.or_else(|| Some(cx.name.into())), ..members });
                }
                Declared::Interface(it) => {
                    for base in &it.extends {
                        let members = self.named(&base.type_name, base.type_arguments.as_deref(), base.span, cx)?;
                        fields.extend(self.fields_of(members, base.span, cx)?);
                    }
                    fields.extend(self.fields(&it.body.body, cx)?);
                }
                Declared::Enum(it) => {
                    for member in &it.body.members {
                        match &member.initializer {
                            Some(Expression::StringLiteral(text)) if !text.lone_surrogates => {
                                strings.push(text.value.to_string());
                            }
                            _ => {
                                return Err(self.refuse(cx.file, span, "is an enum whose members are not all strings"));
                            }
                        }
                    }
                }
                _ => return Err(self.refuse(cx.file, span, "is a class, whose instances cannot cross")),
            }
        }
        if strings.is_empty() {
            return self.record(fields, span, cx);
        }
        Ok(Members { strings, name: Some(cx.name.into()), ..Members::default() }.without_repeats())
    }
}
