//! The source keeps the structure that docs/architecture.md describes.

mod imports;

use imports::{Graph, Source};
use std::collections::BTreeSet;

/// Each uses only those before it.
const FLOORS: &[&str] = &[
    "error", "fault", "limits", "memory", "sync", "zone", "geometry", "record", "spatial", "mesh",
    "solid", "convex", "slice", "body", "pick", "level", "cloth", "files", "ffi",
];

/// The members of a folder that lead back to themselves.
fn on_a_circle(graph: &Graph) -> BTreeSet<&str> {
    let leads_back = |start: &&str| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![*start]);
        while let Some(from) = waiting.pop() {
            let next = graph.keys().filter(|edge| edge.0 == from).map(|edge| edge.1.as_str());
            waiting.extend(next.filter(|&to| seen.insert(to)));
        }
        seen.contains(start)
    };
    graph.keys().map(|edge| edge.0.as_str()).filter(leads_back).collect()
}

#[test]
fn each_floor_uses_only_those_before_it() {
    let floor = |name: &str| {
        let place = FLOORS.iter().position(|&floor| floor == name);
        place.unwrap_or_else(|| panic!("`{name}` has no place among the floors"))
    };
    let graphs = Source::of_library().graphs();
    let upward: Vec<_> =
        graphs[""].iter().filter(|((from, to), _)| floor(to) > floor(from)).collect();
    assert!(upward.is_empty(), "these use a later floor: {upward:#?}");
}

#[test]
fn the_files_of_a_folder_form_no_circle() {
    let mut faults = String::new();
    let graphs = Source::of_library().graphs();
    for (folder, graph) in graphs {
        let circle = on_a_circle(&graph);
        for ((from, to), names) in &graph {
            if circle.contains(from.as_str()) && circle.contains(to.as_str()) {
                faults += &format!("in src/{folder}, {from} uses {to} for {names:?}\n");
            }
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circle_with = |folder: &str, second: &str| {
        let files = [
            ("lib.rs", "mod top;"),
            ("top/mod.rs", folder),
            ("top/a.rs", "use super::b::B; pub struct A;"),
            ("top/b/mod.rs", "mod inner; pub use inner::B;"),
            ("top/b/inner.rs", second),
        ];
        let graphs = Source::new(files.map(|(path, text)| (path.into(), text.into()))).graphs();
        Vec::from_iter(on_a_circle(&graphs["top"])).join(" ")
    };
    let exports = "mod a; mod b; pub use a::A; pub struct Own;";
    for (folder, second, expected) in [
        (exports, "// use crate::top::A;", ""),
        (exports, "use crate::top::Own;", ""),
        (exports, "#[cfg(test)] mod tests { use crate::top::A; }", ""),
        (exports, "use crate::{top::{Own, A as Other}};", "a b"),
        (exports, "fn f() { super::super::a::g() }", "a b"),
        ("pub use a::*;", "use crate::top::A;", "a b"),
        ("pub use a::A; pub struct Own(A);", "use crate::top::Own;", "a b mod"),
    ] {
        assert_eq!(circle_with(folder, second), expected, "{folder} with {second}");
    }
}
