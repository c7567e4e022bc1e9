//! Copies the header that `build.rs` generates into `include/`, and reads it.

use crate::files;
use crate::shell::{Outcome, cargo, output, path_field, root};

pub fn refresh() -> Outcome {
    let check = ["check", "--quiet", "--lib", "--message-format=json-render-diagnostics"];
    let messages = output(&mut cargo(&check))?;
    let generated = messages
        .lines()
        .filter_map(|line| Some(path_field(line, "out_dir")?.join("kerf.h")))
        .find(|header| header.exists())
        .ok_or("the build wrote no kerf.h")?;
    files::copy(&generated, &root().join("include/kerf.h"))
}

/// The names of the functions that the header declares.
pub fn functions() -> Outcome<Vec<String>> {
    let header = files::read(&root().join("include/kerf.h"))?;
    let code = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    Ok(names.filter(|name| name.starts_with("kerf_")).map(String::from).collect())
}
