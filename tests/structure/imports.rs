//! Reads which of the library's files use which.
//!
//! A name counts as taken from the file that defines it, through any re-exports. So a `mod.rs`
//! that only declares and re-exports uses nothing, and one with code of its own is a file like the
//! others. A folder counts as one member of its parent. Unit tests are left out, and so are
//! methods, which need no import.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A path from the crate's root.
type Route = Vec<String>;

/// For a member of a folder and another that it uses, the names that it takes.
pub type Graph = BTreeMap<(String, String), BTreeSet<String>>;

#[derive(Default)]
struct Module {
    /// Each `use`: the path as written, the name that it gives, and whether it is a re-export.
    imports: Vec<(Route, String, bool)>,
    /// All other paths and words.
    code: Vec<Route>,
    defined: BTreeSet<String>,
}

pub struct Source(BTreeMap<Route, Module>);

impl Source {
    pub fn of_library() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let (mut waiting, mut files) = (vec![String::new()], Vec::new());
        while let Some(folder) = waiting.pop() {
            for entry in root.join(&folder).read_dir().unwrap().map(Result::unwrap) {
                let name = format!("{folder}{}", entry.file_name().display());
                if entry.path().is_dir() && name != "bin" {
                    waiting.push(name + "/");
                } else if name.ends_with(".rs") && entry.file_name() != "tests.rs" {
                    files.push((name, std::fs::read_to_string(entry.path()).unwrap()));
                }
            }
        }
        Self::new(files)
    }

    /// Takes each file's path within `src`, and its text.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let module = |(path, text): (String, String)| {
            let parts = path.trim_end_matches(".rs").split('/');
            (
                parts.filter(|part| !["mod", "lib"].contains(part)).map(String::from).collect(),
                parse(&text),
            )
        };
        Self(files.into_iter().map(module).collect())
    }

    /// Each folder's graph, by its path within `src`.
    pub fn graphs(&self) -> BTreeMap<String, Graph> {
        let mut graphs = BTreeMap::<String, Graph>::new();
        for (user, module) in &self.0 {
            let is_used = |name: &String| module.code.iter().any(|path| path[0] == *name);
            let imports =
                module.imports.iter().filter(|(_, name, is_export)| !is_export || is_used(name));
            for path in imports
                .map(|import| &import.0)
                .chain(module.code.iter().filter(|path| path.len() > 1))
            {
                let Some(home) = self.absolute(user, path).map(|path| self.home_of(&path)) else {
                    continue;
                };
                let shared = user.iter().zip(&home).take_while(|(a, b)| a == b).count();
                let member =
                    |route: &Route| route.get(shared).map_or("mod", String::as_str).to_owned();
                if home != *user {
                    let graph = graphs.entry(user[..shared].join("/")).or_default();
                    graph.entry((member(user), member(&home))).or_default().insert(path.join("::"));
                }
            }
        }
        graphs
    }

    /// `None` for a path that does not lead into the crate's modules.
    fn absolute(&self, user: &[String], path: &[String]) -> Option<Route> {
        let ups = path.iter().take_while(|part| *part == "super").count();
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "self" => Some([user, &path[1..]].concat()),
            "super" => Some([&user[..user.len() - ups], &path[ups..]].concat()),
            _ => self.0.contains_key(&[user, &path[..1]].concat()).then(|| [user, path].concat()),
        }
    }

    /// The module that defines what a path names.
    fn home_of(&self, path: &[String]) -> Route {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap();
        let (module, rest) = path.split_at(depth);
        let through_import = |(source, given, _): &(Route, String, bool)| {
            let (name, source) = (rest.first()?, self.absolute(module, source)?);
            match source.split_last()? {
                // A glob gives what is defined in the module that it names, or below it.
                (_, from) if given == "*" && from.len() > module.len() => {
                    let mut below = self.0.iter().filter(|(route, _)| route.starts_with(from));
                    below.find(|(_, it)| it.defined.contains(name)).map(|(route, _)| route.clone())
                }
                _ => (given == name).then(|| self.home_of(&[&source, &rest[1..]].concat())),
            }
        };
        self.0[module].imports.iter().find_map(through_import).unwrap_or_else(|| module.to_vec())
    }
}

fn parse(text: &str) -> Module {
    let code =
        text.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    // Without strings, and with paths as single words.
    let code = code.split("mod tests {").next().unwrap().replace("'\"'", "").replace("\\\"", "");
    let mut spaced = String::new();
    for letter in code.split('"').step_by(2).flat_map(str::chars) {
        match letter.is_alphanumeric() || "_:".contains(letter) {
            true => spaced.push(letter),
            false => spaced.extend([' ', letter, ' ']),
        }
    }
    let (mut module, mut words) = (Module::default(), spaced.split_whitespace());
    let (mut before, mut is_public) = ("", false);
    while let Some(word) = words.next() {
        match (before, word) {
            (_, "use") if words.clone().next() != Some("<") => {
                parse_use(words.by_ref().take_while(|&word| word != ";"), is_public, &mut module);
                is_public = false;
            }
            (_, "pub") => is_public = true,
            (_, ";" | "{" | "}") => is_public = false,
            ("mod" | "in", _) if is_public => {}
            ("struct" | "enum" | "fn" | "type" | "trait", _) => {
                module.defined.insert(word.into());
            }
            ("const" | "static", _) if word.ends_with(':') => module.defined.extend(route_of(word)),
            _ if word.starts_with(char::is_alphabetic) => module.code.push(route_of(word)),
            _ => {}
        }
        before = word;
    }
    module
}

fn parse_use<'a>(mut words: impl Iterator<Item = &'a str>, is_export: bool, module: &mut Module) {
    let (mut prefixes, mut path) = (vec![String::new()], String::new());
    while let Some(word) = words.next() {
        match word {
            "{" => prefixes.push(prefixes.last().unwrap().clone() + &std::mem::take(&mut path)),
            "}" => drop(prefixes.pop()),
            "," => {}
            "as" => module.imports.last_mut().unwrap().1 = words.next().unwrap().into(),
            _ if word.ends_with("::") => path = word.into(),
            _ => {
                let whole = prefixes.last().unwrap().clone() + &std::mem::take(&mut path) + word;
                let route = route_of(whole.trim_end_matches("::self"));
                module.imports.push((route.clone(), route.last().unwrap().clone(), is_export));
            }
        }
    }
}

fn route_of(path: &str) -> Route {
    path.trim_end_matches(':').split("::").map(String::from).collect()
}
