//! Writes the code that checks JavaScript values and gives them the host's form.
//!
//! It trusts nothing about a value, reads each property once, and writes only within what it has allocated, whatever
//! a getter does meanwhile.

use crate::names::{member, quoted};
use crate::routines::{Direction, Place, Routines, flags_width};
use crate::world::{Compound, Form};
use aotc_frontend::Numeric;
use wit_parser::{Int, Type, TypeId};

/// Runs the code that goes with the string which `subject` is.
fn by_text(subject: &str, cases: impl Iterator<Item = (String, String)>) -> String {
    let cases: String =
        cases.map(|(text, code)| format!("if (text === {}) {{\n{code}return;\n}}\n", quoted(&text))).collect();
    format!("const text = checkedString({subject}, what);\n{cases}throwNoSuchCase(text, what);\n")
}

impl Routines<'_> {
    /// Statements that put `value` at the place. `what` is an expression that names it in messages.
    pub fn lower(&mut self, ty: Type, value: &str, at: Place, what: &str) -> String {
        match self.world.form(ty) {
            Form::Boolean => at.store(at.element(Int::U8), format!("checkedBoolean({value}, {what})")),
            Form::Numeric(numeric) => self.lower_numeric(numeric, value, at, what),
            Form::Char => at.store("Int32", format!("checkedChar({value}, {what})")),
            Form::String => format!("lowerString({value}, {at}, {}, {what});\n", at.length()),
            Form::Compound(id) => format!("{}({value}, {at}, {what});\n", self.routine(Direction::Lower, id, at)),
        }
    }

    /// With TypeScript's types an integer must fit. With WIT's it wraps, as in ComponentizeJS.
    fn lower_numeric(&self, numeric: Numeric, value: &str, at: Place, what: &str) -> String {
        let must_fit = self.world.source.is_some();
        let (bits, is_signed) = match numeric {
            Numeric::F32 | Numeric::F64 => {
                return at.store(numeric.element(), format!("checkedNumber({value}, {what})"));
            }
            Numeric::S64 | Numeric::U64 => {
                return format!("lowerBigInt({value}, {at}, {}, {must_fit}, {what});\n", numeric == Numeric::S64);
            }
            Numeric::S8 => (8, true),
            Numeric::U8 => (8, false),
            Numeric::S16 => (16, true),
            Numeric::U16 => (16, false),
            Numeric::S32 => (32, true),
            Numeric::U32 => (32, false),
        };
        let integer = format!("checkedInteger({value}, {}, {is_signed}, {must_fit}, {what})", 32 - bits);
        at.store(if at.is_flat { "Int32" } else { numeric.element() }, integer)
    }

    pub fn lower_body(&mut self, id: TypeId, at: Place) -> String {
        match self.world.compound(id) {
            Compound::List(element, _) => self.lower_list(element, at),
            Compound::Tuple(types) => {
                let mut code = format!("const tuple = checkedTuple(value, {}, what);\n", types.len());
                for (index, (&ty, at)) in types.iter().zip(self.fields(&types, at)).enumerate() {
                    code += &self.lower(ty, &format!("tuple[{index}]"), at, "what");
                }
                code
            }
            Compound::Record(fields) => {
                let mut code = "const record = checkedObject(value, what);\n".to_owned();
                let places = self.fields(&Vec::from_iter(fields.iter().map(|field| field.1)), at);
                for ((name, ty, _), at) in fields.iter().zip(places) {
                    let what = quoted(&format!("the field `{name}` of `{}`", self.world.type_name(id)));
                    code += &self.lower(*ty, &format!("record{}", member(name)), at, &what);
                }
                code
            }
            Compound::Flags(names) => {
                let flag = |(bit, name): (usize, &String)| format!("if (flags{}) bits |= 1 << {bit};\n", member(name));
                format!(
                    "let bits: i32 = 0;
                    if (value !== undefined && value !== null) {{\nconst flags = checkedObject(value, what);\n{}}}\n{}",
                    names.iter().enumerate().map(flag).collect::<String>(),
                    at.store(at.element(flags_width(names.len())), "bits"),
                )
            }
            Compound::Text(strings) => {
                let code = self.lower(Type::String, "text", at, "what");
                by_text("value", strings.into_iter().map(|text| (text, code.clone())))
            }
            Compound::Enum(tag, strings) => by_text(
                "value",
                strings.into_iter().enumerate().map(|(index, text)| (text, at.store(at.element(tag), index))),
            ),
            Compound::Nullable(inner, _) => format!(
                "const isPresent = value !== undefined && value !== null;\n{}if (isPresent) {}",
                at.store(at.element(Int::U8), "isPresent ? 1 : 0"),
                self.lower(inner, "value", self.payload(Int::U8, &[Some(inner)], at), "what"),
            ),
            Compound::Tagged(tag, cases, _) => {
                let payload = self.payload(tag, &Vec::from_iter(cases.iter().map(|case| case.1)), at);
                let case = |(index, (name, ty)): (usize, (String, Option<Type>))| {
                    let value = ty.map(|ty| self.lower(ty, "tagged.val", payload, "what")).unwrap_or_default();
                    (name, at.store(at.element(tag), index) + &value)
                };
                let cases = by_text("tagged.tag", cases.into_iter().enumerate().map(case));
                format!("const tagged = checkedObject(value, what);\n{cases}")
            }
        }
    }

    fn lower_list(&mut self, element: Type, at: Place) -> String {
        let (size, length) = (self.size(element), at.length());
        let copy = match self.world.form(element) {
            Form::Numeric(numeric) => {
                format!("if (lowerElements(value, $kind(\"{}Array\"), {at}, {length})) return;\n", numeric.element())
            }
            _ => String::new(),
        };
        let store = self.lower(element, "list[index]", Place::memory("next"), "what");
        format!(
            "{copy}const count = checkedListLength(value, what);
            const list = value as JsObject;
            let next: i32 = allocateList(count, {size}, {at}, {length});
            for (let index: i32 = 0; index < count; index = (index + 1) | 0) {{
              {store}next = (next + {size}) | 0;
            }}\n"
        )
    }
}
