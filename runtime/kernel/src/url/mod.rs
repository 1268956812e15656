//! URLs and query strings, by the URL Standard. `runtime/builtins/web/url.ts` describes each export.

mod host;
mod parse;
mod percent;

use alloc::vec::Vec;

use parse::Url;

use crate::bytes::utf8::{bytes_utf8_length, bytes_write_utf8};
use crate::object::Object;
use crate::string::Str;
use crate::text::list_items;
use crate::value::Value;

// The hidden slots of `JsUrl`. The setters have the same numbers, and one more.
const SCHEME: u32 = 0;
const USERNAME: u32 = 1;
const PASSWORD: u32 = 2;
const HOST: u32 = 3;
const PORT: u32 = 4;
const PATH: u32 = 5;
const QUERY: u32 = 6;
const FRAGMENT: u32 = 7;
const HOST_AND_PORT: u32 = 8;

fn utf8_of(text: Value) -> Vec<u8> {
    let mut bytes = alloc::vec![0; bytes_utf8_length(text) as usize];
    bytes_write_utf8(text, bytes.as_mut_ptr() as u32, bytes.len() as u32);
    bytes
}

fn text_of(bytes: &[u8]) -> Value {
    if bytes.is_empty() { Str::empty() } else { Str::from_utf8(bytes) }.value()
}

fn without_breaks(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.iter().any(|&byte| byte < b' ') {
        bytes.retain(|byte| !matches!(byte, b'\t' | b'\n' | b'\r'));
    }
    bytes
}

fn parse(text: Value, base: Option<Url>, to_ascii: host::ToAscii) -> Option<Url> {
    let bytes = without_breaks(utf8_of(text));
    let start = bytes.iter().position(|&byte| byte > b' ').unwrap_or(0);
    let end = bytes.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1);
    Url::parse(&bytes[start..end], base, to_ascii)
}

fn load(object: Object) -> Url {
    let optional = |slot| Some(object.hidden(slot)).filter(|value| value.is_string()).map(utf8_of);
    let part = |slot| optional(slot).unwrap_or_default();
    Url {
        scheme: part(SCHEME),
        username: part(USERNAME),
        password: part(PASSWORD),
        host: optional(HOST),
        port: part(PORT),
        path: part(PATH),
        query: optional(QUERY),
        fragment: optional(FRAGMENT),
    }
}

fn store(object: Value, url: Option<Url>) -> bool {
    let Some(Url { scheme, username, password, host, port, path, query, fragment }) = url else { return false };
    let parts = [Some(scheme), Some(username), Some(password), host, Some(port), Some(path), query, fragment];
    for (slot, part) in (SCHEME..).zip(&parts) {
        Object::of(object).set_hidden(slot, part.as_deref().map_or(Value::UNDEFINED, text_of));
    }
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn url_parse(target: Value, text: Value, base: Value) -> bool {
    let parse = |text, base| parse(text, base, host::international_to_ascii);
    let url = match base.is_undefined() {
        true => parse(text, None),
        false => parse(base, None).and_then(|base| parse(text, Some(base))),
    };
    store(target, url)
}

#[unsafe(no_mangle)]
pub extern "C" fn url_parse_local(target: Value, text: Value) -> bool {
    store(target, parse(text, None, |domain| Some(domain.to_vec())))
}

#[unsafe(no_mangle)]
pub extern "C" fn url_set(target: Value, part: u32, text: Value) {
    let (mut url, given) = (load(Object::of(target)), utf8_of(text));
    let after =
        |mark: &[u8]| (!given.is_empty()).then(|| without_breaks(given.strip_prefix(mark).unwrap_or(&given).to_vec()));
    let plain = without_breaks(given.clone());
    match part {
        SCHEME => _ = url.set_scheme(&plain),
        USERNAME | PASSWORD | PORT if !url.may_have_credentials_or_port() => {}
        USERNAME => url.username = percent::encode(&given, &percent::USER_INFO),
        PASSWORD => url.password = percent::encode(&given, &percent::USER_INFO),
        HOST | HOST_AND_PORT => _ = url.set_host(&plain, part == HOST_AND_PORT),
        PORT if given.is_empty() => url.port.clear(),
        PORT => _ = url.set_port(&plain),
        PATH => url.set_path(&plain),
        QUERY => url.set_query(after(b"?").as_deref()),
        _ => url.set_fragment(after(b"#").as_deref()),
    }
    store(target, Some(url));
}

#[unsafe(no_mangle)]
pub extern "C" fn url_domain_to_unicode(domain: Value) -> Value {
    let (unicode, _) = idna::domain_to_unicode(str::from_utf8(&utf8_of(domain)).unwrap_or(""));
    text_of(unicode.as_bytes())
}

#[unsafe(no_mangle)]
pub extern "C" fn url_encode_file_path(path: Value) -> Value {
    text_of(&percent::encode(&utf8_of(path), &percent::FILE_PATH))
}

#[unsafe(no_mangle)]
pub extern "C" fn url_parse_form(text: Value) -> Value {
    let mut bytes = utf8_of(text);
    bytes.iter_mut().filter(|byte| **byte == b'+').for_each(|byte| *byte = b' ');
    let decode = |part: &[u8]| if part.contains(&b'%') { text_of(&percent::decode(part)) } else { text_of(part) };
    let mut pairs = Vec::new();
    for pair in bytes.split(|&byte| byte == b'&').filter(|pair| !pair.is_empty()) {
        let mut halves = pair.splitn(2, |&byte| byte == b'=');
        pairs.extend_from_slice(&[(); 2].map(|()| decode(halves.next().unwrap_or(&[]))));
    }
    Object::array(&pairs).value()
}

#[unsafe(no_mangle)]
pub extern "C" fn url_serialize_form(pairs: Value) -> Value {
    let mut form = Vec::with_capacity(64);
    for (index, &text) in list_items(pairs).iter().enumerate() {
        for word in utf8_of(text).split(|&byte| byte == b' ') {
            percent::encode_onto(&mut form, word, &percent::FORM);
            form.push(b'+');
        }
        form.pop();
        form.push(if index % 2 == 0 { b'=' } else { b'&' });
    }
    form.pop();
    crate::bytes::utf8::decode(&form).map_or(Value::HOLE, Str::value)
}
