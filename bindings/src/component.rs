//! Wraps a module as a component for WASI 0.2.

use wasi_preview1_component_adapter_provider::{
    WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, WASI_SNAPSHOT_PREVIEW1_COMMAND_ADAPTER, WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER,
};
use wit_component::ComponentEncoder;

/// The module's world is in a section of its own. Only as much of the adapter is kept as the module imports.
pub fn to_component(module: &[u8], is_command: bool) -> Result<Vec<u8>, String> {
    let adapter =
        if is_command { WASI_SNAPSHOT_PREVIEW1_COMMAND_ADAPTER } else { WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER };
    let encoder = ComponentEncoder::default().validate(true).module(module);
    let encoder = encoder.and_then(|encoder| encoder.adapter(WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, adapter));
    encoder.and_then(|mut encoder| encoder.encode()).map_err(|error| format!("cannot make a component: {error:#}"))
}

pub fn has_world(module: &[u8]) -> bool {
    wit_component::metadata::decode(module).is_ok_and(|(stripped, _)| stripped.is_some())
}

/// The header's last two bytes are zero for a module, and one for a component.
pub fn is_component(wasm: &[u8]) -> bool {
    wasm.starts_with(b"\0asm") && wasm.get(6..8) == Some(&[1, 0])
}
