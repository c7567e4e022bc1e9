//! Copies the header that `build.rs` generates into `include/`.

use crate::shell::{Outcome, cargo, output, path_field, root};

pub fn refresh() -> Outcome {
    let check = ["check", "--quiet", "--lib", "--message-format=json-render-diagnostics"];
    let messages = output(&mut cargo(&check))?;
    let generated = messages
        .lines()
        .filter_map(|line| Some(path_field(line, "out_dir")?.join("kerf.h")))
        .find(|header| header.exists())
        .ok_or("the build wrote no kerf.h")?;
    std::fs::copy(generated, root().join("include/kerf.h"))
        .map(drop)
        .map_err(|error| error.to_string())
}
