//! The blocks of code in the manual.

use crate::files;
use crate::shell::{Outcome, root};

pub struct Block {
    /// From the project's root.
    pub page: String,
    /// Of the first line of code, counted from one.
    pub line: usize,
    pub code: String,
}

impl Block {
    /// Whether its page's name starts so, in any release.
    pub fn is_on(&self, name: &str) -> bool {
        self.page.contains(&format!("docs/{name}"))
    }

    /// The code, after a directive that makes a compiler name the page in its errors.
    pub fn located(&self) -> String {
        format!("#line {} \"{}\"\n{}", self.line, self.page, self.code)
    }
}

/// Those whose fence names `language`: in today's manual, and in what `abi` keeps of 1.0's. There
/// must be some.
pub fn of(language: &str) -> Outcome<Vec<Block>> {
    let mut blocks = Vec::new();
    let pages = ["docs", "abi/1.0/docs"].map(|it| files::with_extension(&root().join(it), "md"));
    for path in pages.concat().into_iter().chain([root().join("README.md")]) {
        let page = path.strip_prefix(root()).unwrap_or(&path).display().to_string();
        let text = files::read(&path)?;
        let mut lines = text.lines().enumerate();
        while let Some((index, line)) = lines.next() {
            if line.trim().strip_prefix("```") == Some(language) {
                let code = lines.by_ref().take_while(|(_, line)| line.trim() != "```");
                let code = code.map(|(_, line)| format!("{line}\n")).collect();
                blocks.push(Block { page: page.replace('\\', "/"), line: index + 2, code });
            }
        }
    }
    if blocks.is_empty() { Err(format!("the manual has no {language}")) } else { Ok(blocks) }
}
