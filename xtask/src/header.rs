//! Copies the header that `build.rs` generates into `include/`.

use crate::shell::{Outcome, cargo, output, root};
use std::path::Path;

pub fn refresh() -> Outcome {
    let check = ["check", "--quiet", "--lib", "--message-format=json-render-diagnostics"];
    let messages = output(&mut cargo(&check))?;
    let generated = messages
        .lines()
        .filter_map(|line| line.split_once(r#""out_dir":""#)?.1.split_once('"'))
        .map(|(folder, _)| Path::new(&folder.replace(r"\\", r"\")).join("kerf.h"))
        .find(|header| header.exists())
        .ok_or("the build wrote no kerf.h")?;
    std::fs::copy(generated, root().join("include/kerf.h"))
        .map(drop)
        .map_err(|error| error.to_string())
}
