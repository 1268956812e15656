//! Files and folders on Linux.

use alloc::vec;
use alloc::vec::Vec;

use super::{Errno, call};
use crate::host::files::{Statistics, Subject, Time};

const OPEN: u64 = 2;
const CLOSE: u64 = 3;
const ACCESS: u64 = 21;
const FSYNC: u64 = 74;
const FTRUNCATE: u64 = 77;
const GETCWD: u64 = 79;
const CHDIR: u64 = 80;
const RENAME: u64 = 82;
const MKDIR: u64 = 83;
const RMDIR: u64 = 84;
const LINK: u64 = 86;
const UNLINK: u64 = 87;
const SYMLINK: u64 = 88;
const READLINK: u64 = 89;
const CHMOD: u64 = 90;
const FCHMOD: u64 = 91;
const GETDENTS64: u64 = 217;
const FCHOWNAT: u64 = 260;
const UTIMENSAT: u64 = 280;
const STATX: u64 = 332;

const O_DIRECTORY: u32 = 0x1_0000;
const O_CLOEXEC: u32 = 0x8_0000;
const AT_FDCWD: u64 = -100_i64 as u64;
const AT_SYMLINK_NOFOLLOW: u64 = 0x100;
const AT_EMPTY_PATH: u64 = 0x1000;
const STATX_BASIC_AND_BIRTH: u64 = 0xFFF;
const PATH_BYTES: usize = 4096;

/// Where the parts of a `linux_dirent64` start.
const ENTRY_LENGTH: usize = 16;
const ENTRY_TYPE: usize = 18;
const ENTRY_NAME: usize = 19;

/// A path that ends with a zero.
struct Terminated(Vec<u8>);

impl Terminated {
    fn new(path: &[u8]) -> Terminated {
        Terminated([path, b"\0"].concat())
    }

    fn address(&self) -> u64 {
        self.0.as_ptr() as u64
    }
}

/// For the calls that take a path and then only numbers.
fn with_path(number: u64, path: &[u8], first: u32, second: u32) -> Result<usize, Errno> {
    // SAFETY: the path ends with a zero, and nothing else is an address.
    unsafe { call(number, [Terminated::new(path).address(), first.into(), second.into()]) }
}

/// For the calls that take a descriptor and then at most a number.
fn with_descriptor(number: u64, descriptor: u32, argument: u64) -> Result<usize, Errno> {
    // SAFETY: neither is an address.
    unsafe { call(number, [descriptor.into(), argument]) }
}

/// For the calls that take just two paths.
fn with_paths(number: u64, first: &[u8], second: &[u8]) -> Result<usize, Errno> {
    // SAFETY: both end with a zero.
    unsafe { call(number, [Terminated::new(first).address(), Terminated::new(second).address()]) }
}

/// The folder, path and flags by which the calls whose names end in `at` find it.
fn locate(subject: &Subject) -> (u64, Terminated, u64) {
    match subject {
        Subject::Descriptor(descriptor) => ((*descriptor).into(), Terminated::new(b""), AT_EMPTY_PATH),
        Subject::Path(path, follows) => {
            (AT_FDCWD, Terminated::new(path), if *follows { 0 } else { AT_SYMLINK_NOFOLLOW })
        }
    }
}

pub fn open(path: &[u8], flags: u32, mode: u32) -> Result<usize, Errno> {
    with_path(OPEN, path, flags | O_CLOEXEC, mode)
}

pub fn close(descriptor: u32) -> Result<usize, Errno> {
    with_descriptor(CLOSE, descriptor, 0)
}

pub fn stat(subject: &Subject) -> Result<Statistics, Errno> {
    let (folder, path, flags) = locate(subject);
    let mut words = [0_u64; 32];
    // SAFETY: the path ends with a zero, and `words` is a `statx`.
    unsafe { call(STATX, [folder, path.address(), flags, STATX_BASIC_AND_BIRTH, &raw mut words as u64]) }?;
    let (low, high) = (|index: usize| words[index] & 0xFFFF_FFFF, |index: usize| words[index] >> 32);
    let device =
        |index| (low(index) & 0xFFF) << 8 | (low(index) >> 12) << 44 | high(index) & 0xFF | (high(index) >> 8) << 20;
    let time = |index: usize| words[index] as i64 as f64 * 1e3 + low(index + 1) as f64 / 1e6;
    let [mode, links, user, group, block_bytes] =
        [high(3) & 0xFFFF, low(2), high(2), low(3), high(0)].map(|it| it as f64);
    let [inode, size, blocks] = [words[4], words[5], words[6]].map(|it| it as f64);
    let (home, special) = (device(17) as f64, device(16) as f64);
    Ok([
        home,
        mode,
        links,
        user,
        group,
        special,
        block_bytes,
        inode,
        size,
        blocks,
        time(8),
        time(14),
        time(12),
        time(10),
    ])
}

pub fn access(path: &[u8], mode: u32) -> Result<usize, Errno> {
    with_path(ACCESS, path, mode, 0)
}

/// Each name, with the bits of its mode that give its format, or zero if the file system does not say.
pub fn read_folder(path: &[u8]) -> Result<Vec<(Vec<u8>, u32)>, Errno> {
    let descriptor = open(path, O_DIRECTORY, 0)? as u32;
    let (mut entries, mut buffer) = (Vec::new(), vec![0_u8; 32 << 10]);
    let result = loop {
        // SAFETY: the size of `buffer` is given.
        let mut rest =
            match unsafe { call(GETDENTS64, [descriptor.into(), buffer.as_mut_ptr() as u64, buffer.len() as u64]) } {
                Ok(0) => break Ok(entries),
                Ok(count) => &buffer[..count],
                Err(error) => break Err(error),
            };
        while !rest.is_empty() {
            let entry;
            (entry, rest) = rest.split_at(u16::from_le_bytes([rest[ENTRY_LENGTH], rest[ENTRY_LENGTH + 1]]).into());
            let name = entry[ENTRY_NAME..].iter().copied().take_while(|&byte| byte != 0).collect();
            entries.push((name, u32::from(entry[ENTRY_TYPE]) << 12));
        }
    };
    _ = close(descriptor);
    result
}

pub fn make_folder(path: &[u8], mode: u32) -> Result<usize, Errno> {
    with_path(MKDIR, path, mode, 0)
}

pub fn remove(path: &[u8], is_folder: bool) -> Result<usize, Errno> {
    with_path(if is_folder { RMDIR } else { UNLINK }, path, 0, 0)
}

pub fn rename(from: &[u8], to: &[u8]) -> Result<usize, Errno> {
    with_paths(RENAME, from, to)
}

pub fn make_link(existing: &[u8], path: &[u8], is_symbolic: bool) -> Result<usize, Errno> {
    with_paths(if is_symbolic { SYMLINK } else { LINK }, existing, path)
}

pub fn read_link(path: &[u8]) -> Result<Vec<u8>, Errno> {
    let mut text = vec![0; PATH_BYTES];
    // SAFETY: the path ends with a zero, and the size of `text` is given.
    let length =
        unsafe { call(READLINK, [Terminated::new(path).address(), text.as_mut_ptr() as u64, PATH_BYTES as u64]) }?;
    text.truncate(length);
    Ok(text)
}

pub fn truncate(descriptor: u32, length: u64) -> Result<usize, Errno> {
    with_descriptor(FTRUNCATE, descriptor, length)
}

pub fn sync(descriptor: u32) -> Result<usize, Errno> {
    with_descriptor(FSYNC, descriptor, 0)
}

pub fn set_mode(subject: &Subject, mode: u32) -> Result<usize, Errno> {
    match subject {
        Subject::Descriptor(descriptor) => with_descriptor(FCHMOD, *descriptor, mode.into()),
        Subject::Path(path, _) => with_path(CHMOD, path, mode, 0),
    }
}

pub fn set_owner(subject: &Subject, user: u32, group: u32) -> Result<usize, Errno> {
    let (folder, path, flags) = locate(subject);
    // SAFETY: the path ends with a zero.
    unsafe { call(FCHOWNAT, [folder, path.address(), user.into(), group.into(), flags]) }
}

pub fn set_times(subject: &Subject, times: [Time; 2]) -> Result<usize, Errno> {
    let (folder, path, flags) = locate(subject);
    // This call takes no path at all for a descriptor.
    let (address, flags) = if flags == AT_EMPTY_PATH { (0, 0) } else { (path.address(), flags) };
    // SAFETY: the path ends with a zero, and each time is a `timespec`.
    unsafe { call(UTIMENSAT, [folder, address, &raw const times as u64, flags]) }
}

pub fn current_folder() -> Result<Vec<u8>, Errno> {
    let mut text = vec![0; PATH_BYTES];
    // SAFETY: the size of `text` is given.
    let length = unsafe { call(GETCWD, [text.as_mut_ptr() as u64, PATH_BYTES as u64]) }?;
    text.truncate(length.saturating_sub(1));
    Ok(text)
}

pub fn change_folder(path: &[u8]) -> Result<usize, Errno> {
    with_path(CHDIR, path, 0, 0)
}
