//! What the test suites and `cargo xtask` share: finding test programs, and comparing output.
//!
//! It does not depend on the compiler, so that chores can run while the compiler is broken.

mod checks;
mod corpus;
mod shapes;

pub use checks::{check_lines, expect_same, first_difference};
pub use corpus::{Program, files_with_extension, programs, programs_folder, programs_in};
pub use shapes::{Shape, shapes};
