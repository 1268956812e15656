//! Writes the code that makes JavaScript values from the host's.

use crate::names::{member, quoted};
use crate::routines::{Direction, Place, Routines, flags_width};
use crate::world::{Compound, Form};
use aotc_frontend::Numeric;
use wit_parser::{Int, Type, TypeId};

/// Returns the value that has the tag's index.
fn by_tag(tag: String, values: impl Iterator<Item = String>) -> String {
    let cases: String = values.enumerate().map(|(index, value)| format!("case {index}: return {value};\n")).collect();
    format!("switch ({tag}) {{\n{cases}}}\nthrowBadArgument();\n")
}

impl Routines<'_> {
    /// An expression for the value at the place.
    pub fn lift(&mut self, ty: Type, at: Place) -> String {
        match self.world.form(ty) {
            Form::Boolean => format!("{} !== 0", at.load(at.element(Int::U8))),
            Form::Numeric(Numeric::S64) => format!("liftBigInt({at}, true)"),
            Form::Numeric(Numeric::U64) => format!("liftBigInt({at}, false)"),
            Form::Numeric(Numeric::F64) => format!("$compact({})", at.load("Float64")),
            Form::Numeric(numeric) => at.load(numeric.element()),
            Form::Char => format!("liftChar({})", at.load("Int32")),
            Form::String => {
                self.host_allocates = true;
                format!("liftString({}, {})", at.load("Int32"), at.length().load("Int32"))
            }
            Form::Compound(id) => format!("{}({at})", self.routine(Direction::Lift, id, at)),
        }
    }

    pub fn lift_body(&mut self, id: TypeId, at: Place) -> String {
        match self.world.compound(id) {
            Compound::List(element, typed) => self.lift_list(element, typed, at),
            Compound::Tuple(types) => {
                let places = self.fields(&types, at);
                let elements: Vec<String> = types.iter().zip(places).map(|(&ty, at)| self.lift(ty, at)).collect();
                format!("return [{}];\n", elements.join(", "))
            }
            Compound::Record(fields) => self.lift_record(&fields, at),
            Compound::Flags(names) => {
                let flag = |(bit, name): (usize, &String)| format!("{}: (bits & (1 << {bit})) !== 0, ", quoted(name));
                let flags: String = names.iter().enumerate().map(flag).collect();
                format!("const bits = {};\nreturn {{ {flags}}};\n", at.load(at.element(flags_width(names.len()))))
            }
            Compound::Text(strings) => {
                let tests: String =
                    strings.iter().map(|it| format!("if (text === {0}) return {0};\n", quoted(it))).collect();
                let name = quoted(&format!("an argument of type `{}`", self.world.type_name(id)));
                format!("const text = {};\n{tests}throwNoSuchCase(text, {name});\n", self.lift(Type::String, at))
            }
            Compound::Enum(tag, strings) => by_tag(at.load(at.element(tag)), strings.iter().map(|text| quoted(text))),
            Compound::Nullable(inner, absent) => {
                let present = self.lift(inner, self.payload(Int::U8, &[Some(inner)], at));
                by_tag(at.load(at.element(Int::U8)), [absent.into(), present].into_iter())
            }
            Compound::Tagged(tag, cases, always_has_value) => {
                let payload = self.payload(tag, &Vec::from_iter(cases.iter().map(|case| case.1)), at);
                let object = |(name, ty): (String, Option<Type>)| match ty {
                    Some(ty) => format!("{{ tag: {}, val: {} }}", quoted(&name), self.lift(ty, payload)),
                    None if always_has_value => format!("{{ tag: {}, val: undefined }}", quoted(&name)),
                    None => format!("{{ tag: {} }}", quoted(&name)),
                };
                by_tag(at.load(at.element(tag)), cases.into_iter().map(object))
            }
        }
    }

    fn lift_list(&mut self, element: Type, typed: Option<Numeric>, at: Place) -> String {
        self.host_allocates = true;
        let (start, count) = (at.load("Int32"), at.length().load("Uint32"));
        if let Some(name) = typed.map(Numeric::element) {
            return format!(
                "const array = new Js{name}Array({name}ArrayPrototype, 0, 0, undefined, 0, 0, {name}ArrayConstructor);
                liftElements(array, {start}, {count});
                return array;\n"
            );
        }
        let (size, value) = (self.size(element), self.lift(element, Place::memory("next")));
        format!(
            "const list: unknown[] = [];
            let next: i32 = {start};
            for (let left: i32 = {count} | 0; left !== 0; left = (left - 1) | 0) {{
              $push(list, {value});
              next = (next + {size}) | 0;
            }}
            return list;\n"
        )
    }

    /// The fields up to the first that may be missing make a literal, and the rest are added in order.
    fn lift_record(&mut self, fields: &[(String, Type, bool)], at: Place) -> String {
        let places = self.fields(&Vec::from_iter(fields.iter().map(|field| field.1)), at);
        let (mut literal, mut additions) = (String::new(), String::new());
        for ((name, ty, may_be_missing), at) in fields.iter().zip(places) {
            let value = self.lift(*ty, at);
            if *may_be_missing {
                additions +=
                    &format!("if ({} !== 0) record{} = {value};\n", at.load(at.element(Int::U8)), member(name));
            } else if additions.is_empty() {
                literal += &format!("{}: {value}, ", quoted(name));
            } else {
                additions += &format!("record{} = {value};\n", member(name));
            }
        }
        format!("const record = {{ {literal}}};\n{additions}return record;\n")
    }
}
