//! Counts the checks of a suite.

use crate::shell::Outcome;

#[derive(Default)]
pub struct Tally {
    passed: usize,
    /// Each with its cause, for the summary: CI keeps only the end of a log.
    failed: Vec<String>,
}

impl Tally {
    pub fn record(&mut self, name: &str, outcome: Outcome) {
        match outcome {
            Ok(()) => {
                println!("{name} ... ok");
                self.passed += 1;
            }
            Err(cause) => {
                println!("{name} ... FAILED: {cause}");
                self.failed.push(format!("{name}: {cause}"));
            }
        }
    }

    pub fn finish(self) -> Outcome {
        println!("{} passed, {} failed", self.passed, self.failed.len());
        if self.failed.is_empty() { Ok(()) } else { Err(self.failed.join("\n")) }
    }
}
