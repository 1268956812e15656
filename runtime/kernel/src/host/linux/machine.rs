//! Terminals, and facts about the process and the machine, on Linux.

use alloc::vec::Vec;

use super::{Errno, call, read_file};
use crate::global::Global;

const IOCTL: u64 = 16;
const GETPID: u64 = 39;
const UNAME: u64 = 63;
const UMASK: u64 = 95;
const SYSINFO: u64 = 99;
const GETPPID: u64 = 110;
const SCHED_GETAFFINITY: u64 = 204;

const TCGETS: u64 = 0x5401;
const TCSETSW: u64 = 0x5403;
const TIOCGWINSZ: u64 = 0x5413;

/// `BRKINT`, `INPCK`, `ISTRIP`, `ICRNL` and `IXON`.
const COOKED_INPUT: u32 = 0x532;
/// `ISIG`, `ICANON`, `ECHO` and `IEXTEN`.
const COOKED_LOCAL: u32 = 0x800B;
const PAGE_BYTES: f64 = 4096.0;

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Termios {
    input: u32,
    output: u32,
    control: u32,
    local: u32,
    line: u8,
    characters: [u8; 19],
}

const VTIME: usize = 5;
const VMIN: usize = 6;

/// The terminal that was made raw, and how it was set before.
static COOKED: Global<Option<(u32, Termios)>> = Global::new(None);

/// Rows, then columns.
#[inline(always)]
pub fn terminal_size(descriptor: u32) -> Option<[u16; 2]> {
    let mut size = [0_u16; 4];
    // SAFETY: `size` is a `winsize`.
    unsafe { call(IOCTL, [descriptor.into(), TIOCGWINSZ, &raw mut size as u64]) }.ok()?;
    Some([size[0], size[1]])
}

pub fn is_terminal(descriptor: u32) -> bool {
    terminal_size(descriptor).is_some()
}

pub fn set_raw_mode(descriptor: u32, is_raw: bool) -> Result<usize, Errno> {
    let mut settings = Termios::default();
    // SAFETY: `settings` is a `termios`.
    unsafe { call(IOCTL, [descriptor.into(), TCGETS, &raw mut settings as u64]) }?;
    settings = COOKED.with(|cooked| cooked.get_or_insert((descriptor, settings)).1);
    if is_raw {
        super::AT_EXIT.set(Some(restore_terminal));
        settings.input &= !COOKED_INPUT;
        settings.local &= !COOKED_LOCAL;
        (settings.characters[VMIN], settings.characters[VTIME]) = (1, 0);
    }
    // SAFETY: as above.
    unsafe { call(IOCTL, [descriptor.into(), TCSETSW, &raw const settings as u64]) }
}

fn restore_terminal() {
    if let Some((descriptor, _)) = COOKED.get() {
        _ = set_raw_mode(descriptor, false);
    }
}

/// Gives the earlier mask.
pub fn set_umask(mask: u32) -> u32 {
    // SAFETY: it touches no memory.
    unsafe { call(UMASK, [mask.into()]) }.unwrap_or(0) as u32
}

pub fn process_id(of_parent: bool) -> u32 {
    // SAFETY: it touches no memory.
    unsafe { call(if of_parent { GETPPID } else { GETPID }, []) }.unwrap_or(0) as u32
}

pub fn resident_bytes() -> Option<f64> {
    let text = read_file("/proc/self/statm")?;
    let digits = text.split(|&byte| byte == b' ').nth(1)?;
    Some(digits.iter().fold(0.0, |pages, &digit| 10.0 * pages + f64::from(digit & 15)) * PAGE_BYTES)
}

/// A field of `utsname`.
pub fn system_name(field: usize) -> Vec<u8> {
    let mut names = [[0_u8; 65]; 6];
    // SAFETY: `names` is a `utsname`.
    _ = unsafe { call(UNAME, [&raw mut names as u64]) };
    names.get(field).into_iter().flatten().copied().take_while(|&byte| byte != 0).collect()
}

/// The uptime, three averages of the load, total and free memory, and the processors that the program may use.
pub fn machine() -> [f64; 7] {
    let (mut facts, mut processors) = ([0_u64; 16], [0_u64; 16]);
    // SAFETY: `facts` has room for a `sysinfo`, and the size of `processors` is given.
    unsafe {
        _ = call(SYSINFO, [&raw mut facts as u64]);
        _ = call(SCHED_GETAFFINITY, [0, size_of_val(&processors) as u64, &raw mut processors as u64]);
    }
    let load = |index: usize| facts[index] as f64 / 65536.0;
    let count: u32 = processors.iter().map(|word| word.count_ones()).sum();
    [facts[0] as f64, load(1), load(2), load(3), facts[4] as f64, facts[5] as f64, count.max(1).into()]
}
