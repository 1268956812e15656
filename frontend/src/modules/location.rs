//! Where a file seems to lie when the program runs. The entry's folder is the root, so that no build
//! depends on where it was made.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'<').add(b'>').add(b'?').add(b'`').add(b'{').add(b'}');

pub struct Location {
    pub path: String,
    pub folder: String,
    pub url: String,
}

impl Location {
    /// Takes a name that is relative to the entry's folder.
    pub fn of(name: &str) -> Location {
        let path = format!("/{}", name.trim_start_matches("../"));
        let folder = path[..path.rfind('/').unwrap_or(0).max(1)].to_owned();
        Location { url: format!("file://{}", utf8_percent_encode(&path, ESCAPED)), path, folder }
    }
}
