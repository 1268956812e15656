//! What a program shows its host: a command, a library, or a world of WIT.

use crate::{Error, Options, Target};
use aotc_bindings::{Bindings, World};
use aotc_ir::low::Boundary;
use std::path::{Path, PathBuf};

/// What a program shows its host. All but a command need [`Target::Wasm`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    /// It runs its top level, and exits.
    #[default]
    Command,
    /// It exports the entry's functions, typed by their TypeScript signatures.
    Library,
    /// It has the imports and exports of a world.
    Wit {
        /// A WIT file, or a folder with its dependencies in `deps`.
        path: PathBuf,
        /// It need be named only if the package has several.
        world: Option<String>,
    },
}

fn world(entry: &Path, options: &Options, frontend: &aotc_frontend::Options) -> Result<Option<World>, Error> {
    match &options.interface {
        Interface::Command => Ok(None),
        Interface::Library => {
            let signatures = aotc_frontend::signatures(entry, frontend).map_err(Error::Source)?;
            let name = entry.file_stem().unwrap_or_default().to_string_lossy();
            World::from_signatures(&signatures, &name).map(Some).map_err(Error::Source)
        }
        Interface::Wit { path, world } => World::from_wit(path, world.as_deref(), &frontend.inputs)
            .map(Some)
            .map_err(|error| Error::file("use", path, error)),
    }
}

pub(crate) fn check_target(options: &Options, target: Target) -> Result<(), Error> {
    let option = match options.interface {
        _ if target == Target::Wasm => return Ok(()),
        Interface::Command if !options.component => return Ok(()),
        Interface::Command => "--component",
        Interface::Library => "--lib",
        Interface::Wit { .. } => "--wit",
    };
    Err(Error::Request(format!("`{option}` is for `--target wasm`, not `{target}`")))
}

pub(crate) fn bind(entry: &Path, options: &Options, frontend: &aotc_frontend::Options) -> Result<Bindings, Error> {
    check_target(options, options.target)?;
    let Some(world) = world(entry, options, frontend)? else {
        return Ok(if options.component { Bindings::for_command() } else { Bindings::default() });
    };
    let is_from_wit = options.interface != Interface::Library;
    let exported = match is_from_wit && world.has_exports() {
        true => aotc_frontend::exported_names(entry, frontend).map_err(Error::Source)?,
        false => Vec::new(),
    };
    let mut bindings = world.bind(&exported, is_from_wit && !options.component).map_err(Error::Request)?;
    bindings.boundary.always_reports = options.reports_failures;
    Ok(bindings)
}

pub(crate) fn to_wit(entry: &Path, options: &Options) -> Result<String, Error> {
    let no_world = || Error::Request("`--emit wit` needs `--lib` or `--wit`".into());
    world(entry, options, &options.for_frontend())?.ok_or_else(no_world)?.to_text().map_err(Error::Request)
}

/// Adds the world to a module, and makes it a component if that was asked for.
pub(crate) fn package(mut module: Vec<u8>, boundary: &Boundary, options: &Options) -> Result<Vec<u8>, Error> {
    module.extend(&boundary.sections);
    if options.component {
        module = aotc_bindings::to_component(&module, !boundary.is_library()).map_err(Error::Request)?;
    }
    module.extend(options.machine_stack_bytes.into_iter().flat_map(crate::stack::section));
    Ok(module)
}
