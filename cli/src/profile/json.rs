//! The file format of profiles, which `docs/profiles.md` describes.

use aotc_layout::object::MAX_CAPACITY;
use aotc_midend::profile::{Callee, Function, Layout, Profile, Room, Site, kind_names};
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::fmt;

const FORMAT: &str = "aotc-profile";
const VERSION: u64 = 1;

/// With one line for each layout and each function, so that two profiles can be compared.
pub fn write(profile: &Profile, f: &mut fmt::Formatter) -> fmt::Result {
    write!(f, r#"{{"format":"{FORMAT}","version":{VERSION},"layouts":"#)?;
    write_list(f, profile.layouts.iter().map(layout_json))?;
    f.write_str(r#","functions":"#)?;
    write_list(f, profile.functions.iter().map(function_json))?;
    f.write_str(r#","patterns":"#)?;
    write_list(f, profile.patterns.iter().map(|(hash, searches)| json!([format!("{hash:016x}"), searches])))?;
    f.write_str("}\n")
}

fn write_list(f: &mut fmt::Formatter, items: impl Iterator<Item = Value>) -> fmt::Result {
    f.write_str("[")?;
    items.enumerate().try_for_each(|(index, item)| write!(f, "{}\n{item}", if index == 0 { "" } else { "," }))?;
    f.write_str("\n]")
}

fn layout_json(Layout { keys, room }: &Layout) -> Value {
    match room {
        Room::Slots(capacity) => json!({ "keys": keys, "capacity": capacity }),
        Room::Constructor(function) => json!({ "keys": keys, "constructor": function }),
    }
}

/// Leaves out the fields that are zero, empty or null.
fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let is_empty = |value: &Value| match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        _ => value.is_null(),
    };
    fields.into_iter().filter(|(name, value)| !is_empty(value) && (*value != 0 || *name == "getter")).collect()
}

fn function_json(Function { file, name, hash, calls, blocks, sites, literals }: &Function) -> Value {
    object([
        ("file", json!(file)),
        ("name", json!(name)),
        ("hash", json!(format!("{hash:016x}"))),
        ("calls", json!(calls)),
        ("blocks", json!(blocks)),
        ("literals", json!(literals)),
        ("sites", sites.iter().map(|(key, site)| (key, site_json(site))).collect()),
    ])
}

fn callee_json(callee: &Callee) -> Value {
    match callee {
        Callee::Function(index) => json!(index),
        Callee::Builtin(name) => json!(name),
    }
}

fn site_json(Site { count, kinds, fractions, callees, layouts, others, getter }: &Site) -> Value {
    object([
        ("count", json!(count)),
        ("kinds", kind_names().filter(|&(_, kind)| kinds >> kind & 1 == 1).map(|(name, _)| name).collect()),
        ("fractions", json!(fractions)),
        ("callees", callees.iter().map(|(callee, count)| json!([callee_json(callee), count])).collect()),
        ("layouts", json!(layouts)),
        ("others", json!(others)),
        ("getter", getter.as_ref().map_or(Value::Null, callee_json)),
    ])
}

/// An error completes the sentence "cannot use the profile: ".
type Parsed<T> = Result<T, String>;

pub fn parse(bytes: &[u8]) -> Parsed<Profile> {
    let root: Value = serde_json::from_slice(bytes).map_err(|error| format!("it is not valid JSON: {error}"))?;
    if root["format"] != FORMAT {
        return Err(format!("its `format` is not \"{FORMAT}\""));
    } else if root["version"] != VERSION {
        return Err(format!("its `version` is {}, and this aotc reads version {VERSION}", root["version"]));
    }
    let length = |name: &str| root[name].as_array().map(Vec::len).ok_or(format!("it has no list of `{name}`"));
    let reader = Reader { layouts: length("layouts")?, functions: length("functions")? };
    let layouts = list(&root, "layouts", |layout| reader.layout(layout));
    let profile = layouts.and_then(|layouts| {
        let functions = list(&root, "functions", |function| reader.function(function))?;
        let patterns = list(&root, "patterns", |pair| counted(pair, hash))?.into_iter().collect();
        Ok(Profile { layouts, functions, patterns })
    });
    profile.map_err(|fault| format!("it is damaged: {}", fault.trim_start_matches('.')))
}

fn expected<T>(found: Option<T>, what: &str) -> Parsed<T> {
    found.ok_or_else(|| format!(" must be {what}"))
}

/// Puts the field's name before a fault's place.
fn field<'a, T>(holder: &'a Value, name: &str, read: impl FnOnce(&'a Value) -> Parsed<T>) -> Parsed<T> {
    let fields = expected(holder.as_object(), "an object")?;
    read(fields.get(name).unwrap_or(&Value::Null)).map_err(|fault| format!(".{name}{fault}"))
}

/// A field that is left out is the default.
fn optional<T: Default>(holder: &Value, name: &str, read: impl FnOnce(&Value) -> Parsed<T>) -> Parsed<T> {
    field(holder, name, |value| if value.is_null() { Ok(T::default()) } else { read(value) })
}

fn list<T>(holder: &Value, name: &str, read: impl Fn(&Value) -> Parsed<T>) -> Parsed<Vec<T>> {
    optional(holder, name, |value| {
        let items = expected(value.as_array(), "a list")?.iter().enumerate();
        items.map(|(index, item)| read(item).map_err(|fault| format!("[{index}]{fault}"))).collect()
    })
}

fn table<T, All>(holder: &Value, name: &str, read: impl Fn(&Value) -> Parsed<T>) -> Parsed<All>
where
    All: Default + FromIterator<(String, T)>,
{
    optional(holder, name, |value| {
        let entries: &Map<String, Value> = expected(value.as_object(), "an object")?;
        let entry = |(key, value): (&String, &Value)| {
            read(value).map(|item| (key.clone(), item)).map_err(|fault| format!("[{key:?}]{fault}"))
        };
        entries.iter().map(entry).collect()
    })
}

fn text(value: &Value) -> Parsed<String> {
    expected(value.as_str().map(str::to_owned), "a string")
}

fn hash(value: &Value) -> Parsed<u64> {
    expected(u64::from_str_radix(&text(value)?, 16).ok(), "16 hexadecimal digits")
}

fn count(value: &Value) -> Parsed<u32> {
    expected(value.as_u64().and_then(|count| count.try_into().ok()), "a count below 2^32")
}

fn below(value: &Value, end: usize) -> Parsed<usize> {
    value
        .as_u64()
        .filter(|&n| n < end as u64)
        .map(|n| n as usize)
        .ok_or_else(|| format!(" must be an integer below {end}"))
}

fn capacity(value: &Value) -> Parsed<u8> {
    below(value, usize::from(MAX_CAPACITY) + 1).map(|slots| slots as u8)
}

fn counted<T>(value: &Value, read: impl Fn(&Value) -> Parsed<T>) -> Parsed<(T, u32)> {
    let [item, times] = expected(value.as_array().and_then(|pair| pair.as_array()), "a pair")?;
    Ok((read(item)?, count(times)?))
}

/// How many of each there are to refer to.
struct Reader {
    layouts: usize,
    functions: usize,
}

impl Reader {
    fn layout(&self, value: &Value) -> Parsed<Layout> {
        let keys = list(value, "keys", text)?;
        if keys.iter().collect::<BTreeSet<_>>().len() < keys.len() {
            return Err(".keys must all differ".into());
        }
        let room = match value.get("constructor") {
            Some(_) => Room::Constructor(field(value, "constructor", |index| below(index, self.functions))?),
            None => Room::Slots(field(value, "capacity", capacity)?),
        };
        Ok(Layout { keys, room })
    }

    fn function(&self, value: &Value) -> Parsed<Function> {
        Ok(Function {
            file: field(value, "file", text)?,
            name: optional(value, "name", text)?,
            hash: field(value, "hash", hash)?,
            calls: optional(value, "calls", count)?,
            blocks: table(value, "blocks", count)?,
            literals: table(value, "literals", capacity)?,
            sites: table(value, "sites", |site| self.site(site))?,
        })
    }

    fn callee(&self, value: &Value) -> Parsed<Callee> {
        text(value).map(Callee::Builtin).or_else(|_| below(value, self.functions).map(Callee::Function))
    }

    fn site(&self, value: &Value) -> Parsed<Site> {
        let kind = |name: &Value| expected(kind_names().find(|&(known, _)| name == known), "the name of a kind");
        Ok(Site {
            count: field(value, "count", count)?,
            kinds: list(value, "kinds", kind)?.into_iter().fold(0, |set, (_, kind)| set | 1 << kind),
            fractions: optional(value, "fractions", count)?,
            callees: list(value, "callees", |pair| counted(pair, |callee| self.callee(callee)))?,
            layouts: list(value, "layouts", |pair| counted(pair, |layout| below(layout, self.layouts)))?,
            others: optional(value, "others", count)?,
            getter: optional(value, "getter", |getter| self.callee(getter).map(Some))?,
        })
    }
}
