//! Where a file seems to lie when the program runs: under a virtual root, so that no build depends on where it was
//! made. The root is as far above the entry as any of the program's files reach. The names of the folders between the
//! two belong to the build machine, so each is `_`.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// `runtime/builtins/host/fs/embedded.ts` has the same.
const ROOT: &str = "/__aotc__";
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'<').add(b'>').add(b'?').add(b'`').add(b'{').add(b'}');

pub struct Location {
    pub path: String,
    pub folder: String,
    pub url: String,
}

/// The names that it takes are relative to the entry's folder, and have `..` only at the start.
#[derive(Clone, Copy, Default)]
pub struct VirtualRoot {
    /// How many folders down the entry's is.
    depth: usize,
}

/// How often it goes up, and the rest.
fn split(name: &str) -> (usize, &str) {
    let rest = name.trim_start_matches("../");
    ((name.len() - rest.len()) / "../".len(), rest)
}

impl VirtualRoot {
    pub fn include(&mut self, name: &str) {
        self.depth = self.depth.max(split(name).0);
    }

    pub fn locate(self, name: &str) -> Location {
        let (ups, rest) = split(name);
        let path = format!("{ROOT}/{}{rest}", "_/".repeat(self.depth.saturating_sub(ups)));
        let folder = path[..path.rfind('/').unwrap_or(0)].to_owned();
        Location { url: format!("file://{}", utf8_percent_encode(&path, ESCAPED)), path, folder }
    }
}
