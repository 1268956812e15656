//! Files and folders on WASI preview 1, which knows nothing of owners and permissions.

use alloc::vec;
use alloc::vec::Vec;

use super::paths::{Place, is_preopen, leads_to_preopen, locate};
use super::{BAD_DESCRIPTOR, Errno, FOLDER, LAST_STANDARD_DESCRIPTOR, NO_ENTRY, NOT_IMPLEMENTED, check, fd_fdstat_get};
use crate::host::files::{Statistics, Subject, Time};

const O_WRONLY: u32 = 1;
const O_ACCMODE: u32 = 3;
const O_CREAT: u32 = 0x40;
const O_EXCL: u32 = 0x80;
const O_TRUNC: u32 = 0x200;
const O_APPEND: u32 = 0x400;
const O_DIRECTORY: u32 = 0x1_0000;
const O_NOFOLLOW: u32 = 0x2_0000;

/// `fd_read` and `fd_readdir`.
const RIGHTS_TO_READ: u64 = 1 << 1 | 1 << 14;
/// `fd_datasync`, `fd_write`, `fd_allocate` and `fd_filestat_set_size`.
const RIGHTS_TO_WRITE: u64 = 1 | 1 << 6 | 1 << 8 | 1 << 22;
const SET_BOTH_TIMES: u32 = 1 | 4;

/// The bits of a mode for each of WASI's types of file.
const FORMATS: [u16; 8] = [0, 0o060_000, 0o020_000, 0o040_000, 0o100_000, 0o140_000, 0o140_000, 0o120_000];
const STANDARD_PATHS: [&[u8]; 3] = [b"/dev/stdin", b"/dev/stdout", b"/dev/stderr"];
const PATH_BYTES: usize = 4096;

/// Where the parts of a `dirent` start.
const ENTRY_NAME_LENGTH: usize = 16;
const ENTRY_TYPE: usize = 20;
const ENTRY_NAME: usize = 24;

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    safe fn fd_close(descriptor: u32) -> u32;
    safe fn fd_sync(descriptor: u32) -> u32;
    safe fn fd_filestat_get(descriptor: u32, status: &mut [u64; 8]) -> u32;
    safe fn fd_filestat_set_size(descriptor: u32, size: u64) -> u32;
    safe fn fd_filestat_set_times(descriptor: u32, accessed: u64, modified: u64, flags: u32) -> u32;
    fn fd_readdir(descriptor: u32, buffer: *mut u8, length: usize, cookie: u64, used: &mut usize) -> u32;
    fn path_open(
        folder: u32,
        follows: u32,
        path: *const u8,
        length: usize,
        how: u32,
        rights: u64,
        inherited_rights: u64,
        flags: u32,
        descriptor: &mut usize,
    ) -> u32;
    fn path_filestat_get(folder: u32, follows: u32, path: *const u8, length: usize, status: &mut [u64; 8]) -> u32;
    fn path_filestat_set_times(
        folder: u32,
        follows: u32,
        path: *const u8,
        length: usize,
        accessed: u64,
        modified: u64,
        flags: u32,
    ) -> u32;
    fn path_create_directory(folder: u32, path: *const u8, length: usize) -> u32;
    fn path_remove_directory(folder: u32, path: *const u8, length: usize) -> u32;
    fn path_unlink_file(folder: u32, path: *const u8, length: usize) -> u32;
    fn path_rename(folder: u32, path: *const u8, length: usize, to_folder: u32, to: *const u8, to_length: usize)
    -> u32;
    fn path_link(
        folder: u32,
        follows: u32,
        path: *const u8,
        length: usize,
        to_folder: u32,
        to: *const u8,
        to_length: usize,
    ) -> u32;
    fn path_symlink(text: *const u8, text_length: usize, folder: u32, path: *const u8, length: usize) -> u32;
    fn path_readlink(folder: u32, path: *const u8, length: usize, text: *mut u8, room: usize, used: &mut usize) -> u32;
}

fn format(file_type: u8) -> u32 {
    FORMATS.get(usize::from(file_type)).copied().unwrap_or(0).into()
}

pub(super) fn is_folder(statistics: &Statistics) -> bool {
    statistics[1] as u32 & !0o7777 == format(FOLDER)
}

fn standard_descriptor(path: &[u8]) -> Option<usize> {
    STANDARD_PATHS.iter().position(|&standard| standard == path)
}

pub fn open(path: &[u8], flags: u32, _mode: u32) -> Result<usize, Errno> {
    if let Some(descriptor) = standard_descriptor(path) {
        return Ok(descriptor);
    }
    let Place { folder, path } = locate(path)?;
    let mut status = [0; 3];
    // SAFETY: `status` is an `fdstat`.
    check(unsafe { fd_fdstat_get(folder, &raw mut status) })?;
    let unwanted = match flags & O_ACCMODE {
        0 => RIGHTS_TO_WRITE,
        O_WRONLY => RIGHTS_TO_READ,
        _ => 0,
    };
    let has = |flag: u32| u32::from(flags & flag != 0);
    let how = has(O_CREAT) | has(O_DIRECTORY) << 1 | has(O_EXCL) << 2 | has(O_TRUNC) << 3;
    let (follows, inherited, mut descriptor) = (1 - has(O_NOFOLLOW), status[2], 0);
    let rights = inherited & !unwanted;
    // SAFETY: the length of the path is given.
    check(unsafe {
        path_open(folder, follows, path.as_ptr(), path.len(), how, rights, inherited, has(O_APPEND), &mut descriptor)
    })?;
    Ok(descriptor)
}

/// The standard descriptors stay open, since [`open`] hands them out. The program never opened a preopened one.
pub fn close(descriptor: u32) -> Result<usize, Errno> {
    match descriptor {
        0..=LAST_STANDARD_DESCRIPTOR => Ok(0),
        _ if is_preopen(descriptor) => Err(BAD_DESCRIPTOR),
        _ => check(fd_close(descriptor)),
    }
}

pub fn stat(subject: &Subject) -> Result<Statistics, Errno> {
    let mut status = [0; 8];
    match subject {
        Subject::Descriptor(descriptor) => check(fd_filestat_get(*descriptor, &mut status))?,
        Subject::Path(path, follows) => match (standard_descriptor(path), locate(path)) {
            (Some(descriptor), _) => check(fd_filestat_get(descriptor as u32, &mut status))?,
            // SAFETY: the length of the path is given.
            (_, Ok(Place { folder, path })) => {
                check(unsafe { path_filestat_get(folder, (*follows).into(), path.as_ptr(), path.len(), &mut status) })?
            }
            _ if leads_to_preopen(path) => {
                status[2] = FOLDER.into();
                0
            }
            _ => return Err(NO_ENTRY),
        },
    };
    let file_type = status[2] as u8;
    let mode = format(file_type) | if file_type == FOLDER { 0o755 } else { 0o644 };
    let [device, inode, links, size, blocks] =
        [status[0], status[1], status[3], status[4], status[4].div_ceil(512)].map(|it| it as f64);
    let time = |index: usize| (status[index] / 1_000_000) as f64 + (status[index] % 1_000_000) as f64 / 1e6;
    Ok([device, mode.into(), links, 0.0, 0.0, 0.0, 4096.0, inode, size, blocks, time(5), time(6), time(7), time(7)])
}

pub fn access(path: &[u8], _mode: u32) -> Result<usize, Errno> {
    stat(&Subject::Path(path.to_vec(), true)).map(|_| 0)
}

/// Each name, with the bits of its mode that give its format, or zero if the host does not say.
pub fn read_folder(path: &[u8]) -> Result<Vec<(Vec<u8>, u32)>, Errno> {
    let descriptor = open(path, O_DIRECTORY, 0)? as u32;
    let (mut entries, mut buffer, mut cookie) = (Vec::new(), vec![0_u8; 32 << 10], 0);
    let result = loop {
        let mut used = 0;
        // SAFETY: the size of `buffer` is given.
        if let Err(error) =
            check(unsafe { fd_readdir(descriptor, buffer.as_mut_ptr(), buffer.len(), cookie, &mut used) })
        {
            break Err(error);
        }
        let mut rest = &buffer[..used];
        // The last entry may be cut short, and is then read again.
        while let Some((head, tail)) = rest.split_first_chunk::<ENTRY_NAME>()
            && let length = u16::from_le_bytes([head[ENTRY_NAME_LENGTH], head[ENTRY_NAME_LENGTH + 1]])
            && let Some((name, later)) = tail.split_at_checked(length.into())
        {
            entries.push((name.to_vec(), format(head[ENTRY_TYPE])));
            (cookie, rest) = (head.first_chunk().copied().map_or(0, u64::from_le_bytes), later);
        }
        if used < buffer.len() {
            break Ok(entries);
        }
        // A host may list the whole folder for each call, so their number must not grow with its size.
        buffer = vec![0; 2 * buffer.len()];
    };
    _ = close(descriptor);
    result
}

pub fn make_folder(path: &[u8], _mode: u32) -> Result<usize, Errno> {
    let Place { folder, path } = locate(path)?;
    // SAFETY: the length of the path is given.
    check(unsafe { path_create_directory(folder, path.as_ptr(), path.len()) })
}

pub fn remove(path: &[u8], is_folder: bool) -> Result<usize, Errno> {
    let Place { folder, path } = locate(path)?;
    let (start, length) = (path.as_ptr(), path.len());
    // SAFETY: the length of the path is given.
    check(unsafe {
        if is_folder { path_remove_directory(folder, start, length) } else { path_unlink_file(folder, start, length) }
    })
}

pub fn rename(from: &[u8], to: &[u8]) -> Result<usize, Errno> {
    let (from, to) = (locate(from)?, locate(to)?);
    // SAFETY: the lengths of the paths are given.
    check(unsafe {
        path_rename(from.folder, from.path.as_ptr(), from.path.len(), to.folder, to.path.as_ptr(), to.path.len())
    })
}

pub fn make_link(existing: &[u8], path: &[u8], is_symbolic: bool) -> Result<usize, Errno> {
    let Place { folder, path } = locate(path)?;
    if is_symbolic {
        // SAFETY: the lengths of the paths are given.
        return check(unsafe { path_symlink(existing.as_ptr(), existing.len(), folder, path.as_ptr(), path.len()) });
    }
    let from = locate(existing)?;
    // SAFETY: as above.
    check(unsafe { path_link(from.folder, 0, from.path.as_ptr(), from.path.len(), folder, path.as_ptr(), path.len()) })
}

pub fn read_link(path: &[u8]) -> Result<Vec<u8>, Errno> {
    let Place { folder, path } = locate(path)?;
    let (mut text, mut used) = (vec![0; PATH_BYTES], 0);
    // SAFETY: the lengths of the path and of `text` are given.
    check(unsafe { path_readlink(folder, path.as_ptr(), path.len(), text.as_mut_ptr(), PATH_BYTES, &mut used) })?;
    text.truncate(used);
    Ok(text)
}

pub fn truncate(descriptor: u32, length: u64) -> Result<usize, Errno> {
    check(fd_filestat_set_size(descriptor, length))
}

pub fn sync(descriptor: u32) -> Result<usize, Errno> {
    check(fd_sync(descriptor))
}

pub fn set_times(subject: &Subject, times: [Time; 2]) -> Result<usize, Errno> {
    let [accessed, modified] = times
        .map(|[seconds, nanoseconds]| seconds.saturating_mul(1_000_000_000).saturating_add(nanoseconds).max(0) as u64);
    check(match subject {
        Subject::Descriptor(descriptor) => fd_filestat_set_times(*descriptor, accessed, modified, SET_BOTH_TIMES),
        Subject::Path(path, follows) => {
            let (Place { folder, path }, follows) = (locate(path)?, (*follows).into());
            // SAFETY: the length of the path is given.
            unsafe {
                path_filestat_set_times(folder, follows, path.as_ptr(), path.len(), accessed, modified, SET_BOTH_TIMES)
            }
        }
    })
}

pub fn set_mode(subject: &Subject, _mode: u32) -> Result<usize, Errno> {
    stat(subject).and(Err(NOT_IMPLEMENTED))
}

pub fn set_owner(subject: &Subject, _user: u32, _group: u32) -> Result<usize, Errno> {
    stat(subject).and(Err(NOT_IMPLEMENTED))
}

pub fn set_raw_mode(_descriptor: u32, _is_raw: bool) -> Result<usize, Errno> {
    Err(NOT_IMPLEMENTED)
}
