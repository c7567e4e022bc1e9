//! Makes a C# file of each block in the manual.

use super::super::blocks::{self, Block};
use crate::files;
use crate::shell::Outcome;
use std::path::Path;

pub fn write(folder: &Path) -> Outcome {
    for (number, block) in blocks::of("csharp")?.iter().enumerate() {
        files::write(&folder.join(format!("{number}.cs")), wrap(block, number))?;
    }
    Ok(())
}

/// The block's statements become a method, of a class in `tests/csharp/Docs`.
fn wrap(block: &Block, number: usize) -> String {
    let (usings, prelude) = match block.is_on("unity") || block.code.contains("Kerf.Unity") {
        true => ("using Kerf.Unity; using UnityEngine;", "InUnity"),
        false => ("using Kerf; using System.Numerics;", "Plain"),
    };
    let (mut imports, mut types, mut body) = (String::new(), String::new(), String::new());
    for line in block.located().lines() {
        let is_import = line.starts_with("using ") && !line.contains(['=', '(']);
        if is_import || line.starts_with("struct ") {
            *if is_import { &mut imports } else { &mut types } += &format!("{line}\n");
        } else {
            body += line;
        }
        body += "\n";
    }
    let result = if body.contains("yield ") { "System.Collections.IEnumerator" } else { "void" };
    format!(
        "{usings}\nnamespace Block{number} {{\n{imports}{types}\
         class Code : Docs.{prelude} {{ {result} Run() {{\n{body}}} }} }}\n"
    )
}
