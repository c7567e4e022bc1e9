//! Holds what the engines save in scenes and assets to `abi/serialised.txt`.

use crate::files;
use crate::shell::{Outcome, root};
use std::collections::BTreeSet;

const RECORD: &str = "abi/serialised.txt";

/// Fails unless `found` are the record's lines for `engine`.
pub fn check(engine: &str, found: &[String]) -> Outcome {
    let record = files::read(&root().join(RECORD))?;
    let recorded: BTreeSet<_> =
        record.lines().filter(|line| line.starts_with(engine)).map(String::from).collect();
    let found: BTreeSet<_> = found.iter().map(|line| format!("{engine} {line}")).collect();
    let gone: String = recorded.difference(&found).map(|line| format!("\n{line}")).collect();
    let added: String = found.difference(&recorded).map(|line| format!("\n{line}")).collect();
    if !gone.is_empty() {
        Err(format!("users' files hold these, which are now gone or changed:{gone}"))
    } else if !added.is_empty() {
        Err(format!("these are new; add them to {RECORD}:{added}"))
    } else {
        Ok(())
    }
}
