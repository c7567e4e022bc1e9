//! Counts the checks of a suite.

use crate::shell::Outcome;

#[derive(Default)]
pub struct Tally {
    passed: usize,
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
                self.failed.push(name.to_owned());
            }
        }
    }

    pub fn finish(self) -> Outcome {
        println!("{} passed, {} failed", self.passed, self.failed.len());
        if self.failed.is_empty() { Ok(()) } else { Err(self.failed.join(", ")) }
    }
}
