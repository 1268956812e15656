//! What a rehearsal knows of the built-ins: the usual cases of those that put text together or pass it on.

use super::Rehearsal;
use super::things::{HOLE, Kind, MAX_LENGTH, Text, UNDEFINED, Val, units};
use crate::pattern::{Home, Key, parse_flags};
use aotc_ir::high::FuncId;
use aotc_regexp::{Flags, Program, UNSET};
use std::ops::Range;

/// Bounds the time that goes into parsing guesses.
const MAX_CANDIDATES: usize = 2000;
/// The fuel that compiling a pattern takes.
const COMPILE_FUEL: usize = 50;

/// The whole match and each group.
type Spans = Vec<Option<Range<usize>>>;

impl Rehearsal<'_> {
    pub(super) fn construct_regexp(&mut self, args: &[Val]) -> Option<Val> {
        let (source, inherited) = match self.kind(args.first()?) {
            Some(Kind::RegExp(source, flags, _)) => (source, flags),
            _ => (args[0].as_text()?.clone(), Flags(0)),
        };
        let letters = args.get(1).filter(|&letters| *letters != UNDEFINED);
        let flags = letters.map_or(Some(inherited), |letters| parse_flags(letters.as_text()?))?;
        let key = Key::new(&source, flags);
        if self.candidates.len() >= MAX_CANDIDATES && !self.candidates.contains_key(&key) {
            return None;
        }
        let (entry, maker) = (self.candidates.entry(key), self.calls[self.calls.len() - 1]);
        let candidate = entry.index();
        entry.or_default().homes.insert(Home::Maker(maker));
        let mut shown = Vec::new();
        aotc_regexp::escape_source(source.iter().copied(), |unit| shown.push(unit));
        self.spend(shown.len() / 16);
        let regexp = self.make(Kind::RegExp(source, flags, candidate), Some(self.builtin("RegExpPrototype")), vec![]);
        self.set(&regexp, units("source"), &Val::Text(shown.into()));
        self.set(&regexp, units("flags"), letters.unwrap_or(&Val::Unknown));
        Some(regexp)
    }

    pub(super) fn append(&mut self, array: &Val, more: Vec<Val>) -> Option<Val> {
        let items = &mut self.thing(array)?.items;
        items.extend(more.into_iter().take(MAX_LENGTH.saturating_sub(items.len())));
        Some(Val::number(items.len() as f64))
    }

    fn assign(&mut self, target: &Val, sources: &[Val]) -> Option<Val> {
        for source in sources {
            for (name, value) in self.thing(source).map(|thing| thing.properties.clone()).unwrap_or_default() {
                self.spend(1);
                self.set(target, name, &value);
            }
        }
        Some(target.clone())
    }

    pub(super) fn call_routine(&mut self, id: FuncId, args: &[Val]) -> Option<Val> {
        match (self.cx.function_name(id).as_str(), args) {
            ("regExpFromLiteral", _) => self.construct_regexp(args),
            ("sloppyThis" | "toObject" | "requireDestructurable" | "iterateNext", [.., value]) => Some(value.clone()),
            ("iterateStep", [_, array, index]) => {
                let items = &self.thing(array).filter(|thing| matches!(thing.kind, Kind::Array))?.items;
                Some(items.get(index.as_index()?).cloned().unwrap_or(HOLE))
            }
            ("spreadInto", [list, array]) => self.items(array).and_then(|items| self.append(list, items)),
            ("copyListFrom", [list, start]) => {
                let items = self.items(list)?;
                Some(self.array(items.get(start.as_index()?..).unwrap_or_default().to_vec()))
            }
            ("createDataProperty", [object, key, value]) => self.set_keyed(object, key, value),
            ("copyDataProperties", [target, source, _]) => self.assign(target, std::slice::from_ref(source)),
            ("commonJsExport", [exports, name]) => self.get_keyed(exports, name),
            ("createCommonJsModule", _) => {
                let (module, exports) = (self.object(), self.object());
                self.set(&module, units("exports"), &exports);
                Some(module)
            }
            ("makeClass", [constructor, _]) => {
                let prototype = self.object();
                self.set(constructor, units("prototype"), &prototype);
                Some(prototype)
            }
            ("createTemplateObject", [cooked, raw]) => {
                self.set(cooked, units("raw"), raw);
                Some(cooked.clone())
            }
            _ => None,
        }
    }

    pub(super) fn call_builtin(&mut self, id: FuncId, this: &Val, args: &[Val]) -> Option<Val> {
        // `call` can call `call`, so these count towards the depth too.
        self.calls.push(self.calls[self.calls.len() - 1]);
        let name = self.cx.function_name(id);
        let result = match (this, self.items(this)) {
            (Val::Text(text), _) => self.string_method(&name, text, args),
            (_, Some(items)) => self.array_method(&name, this, items, args),
            _ => self.function(&name, this, args),
        };
        self.calls.pop();
        result
    }

    fn function(&mut self, name: &str, this: &Val, args: &[Val]) -> Option<Val> {
        match (name, args) {
            ("RegExp", _) => self.construct_regexp(args),
            ("String", [value]) => value.to_text().map(Val::Text),
            ("freeze" | "seal", [object]) => Some(object.clone()),
            ("assign", [target, sources @ ..]) => self.assign(target, sources),
            ("keys", [object]) => {
                let keys = self.thing(object)?.properties.keys().cloned().map(Val::Text).collect();
                Some(self.array(keys))
            }
            ("call", [receiver, args @ ..]) => self.call(this, receiver, &UNDEFINED, args),
            ("apply", [receiver, list]) => {
                self.items(list).and_then(|args| self.call(this, receiver, &UNDEFINED, &args))
            }
            ("raw", [template, values @ ..]) => {
                let raw = self.get(template, &units("raw")).and_then(|raw| self.items(&raw))?;
                let pieces = raw.iter().enumerate().flat_map(|(index, text)| [Some(text), values.get(index)]);
                self.join_values(pieces.flatten(), &[])
            }
            _ => None,
        }
    }

    fn join_values<'v>(&mut self, values: impl Iterator<Item = &'v Val>, separator: &[u16]) -> Option<Val> {
        self.join(&values.map(Val::to_text).collect::<Option<Vec<_>>>()?, separator)
    }

    fn array_method(&mut self, name: &str, array: &Val, mut items: Vec<Val>, args: &[Val]) -> Option<Val> {
        match (name, args) {
            ("join", _) => self.join_values(items.iter(), &args.first().map_or(Some(units(",")), Val::to_text)?),
            ("push", _) => self.append(array, args.to_vec()),
            ("concat", _) => {
                args.iter().for_each(|arg| items.extend(self.items(arg).unwrap_or_else(|| vec![arg.clone()])));
                Some(self.array(items))
            }
            ("map" | "forEach", [callback]) => {
                for (index, item) in items.iter_mut().enumerate() {
                    let args = [item.clone(), Val::number(index as f64), array.clone()];
                    *item = self.call(callback, &UNDEFINED, &UNDEFINED, &args).unwrap_or_default();
                }
                Some(self.array(items))
            }
            _ => None,
        }
    }

    fn string_method(&mut self, name: &str, text: &Text, args: &[Val]) -> Option<Val> {
        self.spend(text.len() / 16);
        match (name, args) {
            ("concat", _) => self.join_values([Val::Text(text.clone())].iter().chain(args), &[]),
            ("slice", [start, end @ ..]) => {
                let length = text.len() as f64;
                let place = |n: f64| (if n < 0.0 { length + n } else { n }).clamp(0.0, length) as usize;
                let end = end.first().map_or(Some(length), Val::as_number)?;
                Some(Val::Text(text.get(place(start.as_number()?)..place(end))?.into()))
            }
            ("split", [separator @ Val::Text(units)]) if !units.is_empty() => {
                let (mut pieces, mut copied) = (Vec::new(), 0);
                for span in self.find(text, separator, true)?.into_iter().filter_map(|spans| spans[0].clone()) {
                    pieces.push(Val::Text(text[std::mem::replace(&mut copied, span.end)..span.start].into()));
                }
                pieces.push(Val::Text(text[copied..].into()));
                Some(self.array(pieces))
            }
            ("replace" | "replaceAll", [sought, replacement]) => {
                let (mut pieces, mut copied) = (Vec::<Text>::new(), 0);
                for spans in self.find(text, sought, name == "replaceAll")? {
                    let whole = spans[0].clone()?;
                    pieces.push(text.get(std::mem::replace(&mut copied, whole.end)..whole.start)?.into());
                    pieces.push(self.replacement(text, &spans, replacement)?);
                }
                pieces.push(text[copied..].into());
                self.join(&pieces, &[])
            }
            _ => None,
        }
    }

    /// The matches of text or of a pattern: all if `every` or the pattern says so, and otherwise the first.
    fn find(&mut self, text: &Text, sought: &Val, mut every: bool) -> Option<Vec<Spans>> {
        let mut program = Vec::new();
        if let Some(Kind::RegExp(source, flags, _)) = self.kind(sought) {
            self.spend(COMPILE_FUEL + source.len());
            (program, every) = (aotc_regexp::compile_with(&source, flags).ok()?, flags.has(Flags::GLOBAL));
        }
        let (mut found, mut from) = (Vec::new(), 0);
        while from <= text.len() && (every || found.is_empty()) {
            let spans: Option<Spans> = if program.is_empty() {
                let sought = sought.as_text()?;
                let start = (from..=text.len()).find(|&start| text[start..].starts_with(sought));
                start.map(|start| vec![Some(start..start + sought.len())])
            } else {
                // SAFETY: the bytes come straight from `compile_with`.
                let bounds = self.matcher.find(unsafe { Program::new(&program) }, text, from).ok()?;
                let span = |pair: &[u32]| (pair[0] != UNSET).then(|| pair[0] as usize..pair[1] as usize);
                bounds.map(|bounds| bounds.chunks(2).map(span).collect())
            };
            let Some(spans) = spans else { break };
            let whole = spans[0].clone()?;
            from = whole.end.max(whole.start + 1).max(from + 1);
            self.spend(spans.len());
            found.push(spans);
        }
        Some(found)
    }

    fn replacement(&mut self, text: &Text, spans: &Spans, replacement: &Val) -> Option<Text> {
        let Val::Text(template) = replacement else {
            let group = |span: &Option<Range<usize>>| span.clone().map_or(UNDEFINED, |it| Val::Text(text[it].into()));
            return self.call(replacement, &UNDEFINED, &UNDEFINED, &Vec::from_iter(spans.iter().map(group)))?.to_text();
        };
        let (whole, mut result, mut rest) = (spans[0].clone()?, Vec::new(), &template[..]);
        while let [first, after @ ..] = rest {
            let sign = after.first().filter(|_| *first == u16::from(b'$')).and_then(|&unit| u8::try_from(unit).ok());
            let piece = match sign {
                Some(b'$') => Some(&rest[..1]),
                Some(b'&') => Some(&text[whole.clone()]),
                Some(b'`') => Some(&text[..whole.start]),
                Some(b'\'') => Some(&text[whole.end..]),
                Some(digit @ b'1'..=b'9') => {
                    spans.get(usize::from(digit - b'0')).map(|span| &text[span.clone().unwrap_or_default()])
                }
                _ => None,
            };
            result.extend(piece.unwrap_or(&rest[..1]));
            rest = &after[usize::from(piece.is_some())..];
            if result.len() > MAX_LENGTH {
                return None;
            }
        }
        self.spend(1 + result.len() / 16);
        (self.fuel > self.reserve).then(|| result.into())
    }
}
