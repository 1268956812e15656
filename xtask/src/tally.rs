//! Prints the verdict on each of a series of checks, so that one failure hides no other.

use anyhow::{Result, ensure};

#[derive(Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    pub fn add(&mut self, name: &str, result: Result<()>) {
        match result {
            Ok(()) => {
                self.passed += 1;
                println!("{name} ... ok");
            }
            Err(error) => {
                self.failed += 1;
                println!("{name} ... FAILED: {error:#}");
            }
        }
    }

    /// `subject` is a plural, such as "workloads".
    pub fn finish(self, subject: &str) -> Result<()> {
        println!("{subject}: {} passed, {} failed", self.passed, self.failed);
        ensure!(self.failed == 0, "some {subject} failed");
        Ok(())
    }
}
