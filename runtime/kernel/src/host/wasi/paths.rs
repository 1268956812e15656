//! Gives WASI, which has only descriptors of preopened folders, one tree of paths and a working folder.
//!
//! The working folder starts as what comes before `/./` in the name of a preopened folder, or else as `PWD`, or else as
//! the root. A preopened folder lies where its name leads from there, and any other path does not exist. None of this
//! is what keeps a program in: the host is.

use alloc::vec;
use alloc::vec::Vec;

use super::{Errno, NO_ENTRY, NOT_FOLDER, check};
use crate::global::Global;
use crate::host::files::Subject;

const FIRST_PREOPEN: u32 = 3;

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    safe fn fd_prestat_get(descriptor: u32, tag_and_length: &mut [usize; 2]) -> u32;
    fn fd_prestat_dir_name(descriptor: u32, name: *mut u8, length: usize) -> u32;
}

/// Each path here is absolute, has no `.` or `..`, and does not end with a slash. So the root is empty.
struct Tree {
    working: Vec<u8>,
    /// In the order of their descriptors.
    preopens: Vec<Vec<u8>>,
}

static TREE: Global<Option<Tree>> = Global::new(None);

/// A path as WASI takes it.
pub struct Place {
    pub folder: u32,
    pub path: Vec<u8>,
}

fn absolute(base: &[u8], path: &[u8]) -> Vec<u8> {
    let mut result = if path.starts_with(b"/") { Vec::new() } else { base.to_vec() };
    for part in path.split(|&byte| byte == b'/') {
        match part {
            b"" | b"." => {}
            b".." => result.truncate(result.iter().rposition(|&byte| byte == b'/').unwrap_or(0)),
            _ => {
                result.push(b'/');
                result.extend_from_slice(part);
            }
        }
    }
    result
}

fn preopen_name(descriptor: u32) -> Option<Vec<u8>> {
    let mut status = [0; 2];
    check(fd_prestat_get(descriptor, &mut status)).ok()?;
    let mut name = vec![0; status[1]];
    // SAFETY: the size of `name` is given.
    check(unsafe { fd_prestat_dir_name(descriptor, name.as_mut_ptr(), name.len()) }).ok()?;
    // Some hosts count a final zero.
    name.retain(|&byte| byte != 0);
    Some(name)
}

fn with_tree<R>(action: impl FnOnce(&mut Tree) -> R) -> R {
    #[inline(never)]
    fn read() -> Tree {
        let names: Vec<_> = (FIRST_PREOPEN..).map_while(preopen_name).collect();
        let marked = names.iter().find_map(|name| Some(&name[..name.windows(3).position(|part| part == b"/./")?]));
        let working = absolute(b"", marked.unwrap_or(&crate::host::variable("PWD").unwrap_or_default()));
        let preopens = names.iter().map(|name| absolute(&working, name)).collect();
        Tree { working, preopens }
    }
    TREE.with(|tree| action(tree.get_or_insert_with(read)))
}

/// Finds the path in the innermost preopened folder that holds it.
pub fn locate(path: &[u8]) -> Result<Place, Errno> {
    if path.is_empty() {
        return Err(NO_ENTRY);
    }
    with_tree(|tree| {
        let whole = absolute(&tree.working, path);
        let holders = (FIRST_PREOPEN..).zip(&tree.preopens).filter_map(|(folder, name)| {
            let rest = whole.strip_prefix(name.as_slice())?;
            Some((folder, if rest.is_empty() { rest } else { rest.strip_prefix(b"/")? }))
        });
        let (folder, rest) = holders.min_by_key(|(_, rest)| rest.len()).ok_or(NO_ENTRY)?;
        // A final slash says that it must be a folder.
        let end: &[u8] = if rest.is_empty() {
            b"."
        } else if path.ends_with(b"/") {
            b"/"
        } else {
            b""
        };
        Ok(Place { folder, path: [rest, end].concat() })
    })
}

/// Whether a preopened folder lies below this path, which must then be a folder too, though it cannot be opened.
pub fn leads_to_preopen(path: &[u8]) -> bool {
    !path.is_empty()
        && with_tree(|tree| {
            let start = [absolute(&tree.working, path).as_slice(), b"/"].concat();
            tree.preopens.iter().any(|name| name.starts_with(&start))
        })
}

pub fn is_preopen(descriptor: u32) -> bool {
    with_tree(|tree| (descriptor.wrapping_sub(FIRST_PREOPEN) as usize) < tree.preopens.len())
}

pub fn current_folder() -> Result<Vec<u8>, Errno> {
    Ok(with_tree(|tree| if tree.working.is_empty() { b"/".to_vec() } else { tree.working.clone() }))
}

pub fn change_folder(path: &[u8]) -> Result<usize, Errno> {
    if !super::files::is_folder(&super::stat(&Subject::Path(path.to_vec(), true))?) {
        return Err(NOT_FOLDER);
    }
    with_tree(|tree| tree.working = absolute(&tree.working, path));
    Ok(0)
}
