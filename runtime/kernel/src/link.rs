//! Constants that the linker supplies, as imports from the module `link`. Branches on them fold.

macro_rules! link_constant {
    ($name:expr) => {{
        #[link(wasm_import_module = "link")]
        unsafe extern "C" {
            #[link_name = $name]
            safe fn constant() -> u32;
        }
        constant()
    }};
}

/// The static interned string with this text, as a `Str`.
macro_rules! atom {
    ($text:literal) => {
        $crate::string::Str(link_constant!(concat!("string:", $text)))
    };
}

/// The address of a static object or symbol of the built-ins.
macro_rules! builtin {
    ($name:literal) => {
        link_constant!(concat!("builtin:", $name))
    };
}

#[inline(always)]
pub fn is_wasi() -> bool {
    link_constant!("is_wasi") != 0
}

#[inline(always)]
pub fn is_library() -> bool {
    link_constant!("is_library") != 0
}

#[inline(always)]
pub fn stress_collector() -> bool {
    link_constant!("stress_collector") != 0
}

/// What `--max-heap` allows the old space, or zero.
#[inline(always)]
pub fn max_heap_bytes() -> u32 {
    link_constant!("optional:max_heap_bytes")
}

#[inline(always)]
pub fn print_stats() -> bool {
    link_constant!("print_stats") != 0
}

#[unsafe(no_mangle)]
pub extern "C" fn inline_throws_primitives() -> bool {
    link_constant!("throws_primitives") != 0
}

#[inline(always)]
pub fn has_bigint() -> bool {
    link_constant!("has_bigint") != 0
}

#[inline(always)]
pub fn lists_dropped() -> bool {
    link_constant!("lists_dropped") != 0
}

#[inline(always)]
pub fn has_traces() -> bool {
    link_constant!("has_traces") != 0
}

/// In a training build, the address of a length and then of the path that its records go to. Otherwise zero.
#[inline(always)]
pub fn training_path() -> u32 {
    link_constant!("training_path")
}
