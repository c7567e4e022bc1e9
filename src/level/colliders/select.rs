//! Decides by their names which nodes give colliders, and of what kind.

use super::{Hierarchy, LevelOptions, Marks};
use crate::Result;
use crate::memory::{try_collect, try_with_capacity};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Triangles,
    Hull,
    /// Artists put several convex parts in one `UCX_` mesh.
    HullForEachShell,
    Decomposition,
}

impl Kind {
    /// What a node without a mark gives.
    pub(super) fn unmarked(options: &LevelOptions) -> Self {
        match options.max_hulls {
            _ if !options.convex => Self::Triangles,
            1 => Self::Hull,
            _ => Self::Decomposition,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Role {
    pub(super) kind: Kind,
    pub(super) is_collision_only: bool,
}

const PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];
const SUFFIXES: [(&str, Role); 4] = [
    ("col", Role { kind: Kind::Triangles, is_collision_only: false }),
    ("colonly", Role { kind: Kind::Triangles, is_collision_only: true }),
    ("convcol", Role { kind: Kind::Hull, is_collision_only: false }),
    ("convcolonly", Role { kind: Kind::Hull, is_collision_only: true }),
];

/// What a name's mark asks for, and the name without it. Editors number copies after the mark.
fn mark_in(name: &str) -> Option<(Role, String)> {
    let start = name.get(..4).unwrap_or_default();
    if PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(start)) {
        return Some((
            Role { kind: Kind::HullForEachShell, is_collision_only: true },
            name[4..].into(),
        ));
    }
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || "._ ".contains(c));
    let (stem, word) = unnumbered.rsplit_once(['-', '_', '$'])?;
    let (_, role) = SUFFIXES.iter().find(|(suffix, _)| suffix.eq_ignore_ascii_case(word))?;
    Some((*role, format!("{}{}", stem.trim_end(), &name[unnumbered.len()..])))
}

/// `Rock_01` and `Rock.001` give `Rock`.
fn without_number(name: &str) -> Option<&str> {
    let (stem, number) = name.rsplit_once(['_', '.'])?;
    number.bytes().all(|byte| byte.is_ascii_digit()).then_some(stem)
}

/// `*` stands for any text, and `?` for one character.
fn matches(pattern: &str, name: &str) -> bool {
    let (mut pattern, mut name) = (pattern.chars(), name.chars());
    let mut after_star = None;
    loop {
        match pattern.next() {
            Some('*') => after_star = Some((pattern.clone(), name.clone())),
            wanted => match (wanted, name.next()) {
                (None, None) => return true,
                (Some(wanted), Some(found)) if wanted == found || wanted == '?' => {}
                _ => {
                    let Some((rest, untried)) = &mut after_star else { return false };
                    if untried.next().is_none() {
                        return false;
                    }
                    (pattern, name) = (rest.clone(), untried.clone());
                }
            },
        }
    }
}

/// For each visit, whether its name or an ancestor's matches a pattern.
fn inherited_matches(scene: &dyn Hierarchy, patterns: &[String]) -> Result<Vec<bool>> {
    let is_named = |node| patterns.iter().any(|pattern| matches(pattern, scene.name(node)));
    let own = try_collect(scene.node_count(), (0..scene.node_count()).map(is_named))?;
    let mut found: Vec<bool> = try_with_capacity(scene.visits().len())?;
    for visit in scene.visits() {
        found.push(own[visit.node] || visit.parent.is_some_and(|parent| found[parent]));
    }
    Ok(found)
}

/// The role of each visit that gives a collider.
pub(super) fn roles(scene: &dyn Hierarchy, options: &LevelOptions) -> Result<Vec<Option<Role>>> {
    let (visits, nodes) = (scene.visits(), 0..scene.node_count());
    let included = inherited_matches(scene, &options.include)?;
    let excluded = inherited_matches(scene, &options.exclude)?;
    let mark = |node| mark_in(scene.name(node)).filter(|_| options.marks != Marks::Ignore);
    let marks = try_collect(nodes.len(), nodes.map(mark))?;
    let kind = Kind::unmarked(options);
    let unmarked =
        (options.marks != Marks::Require).then_some(Role { kind, is_collision_only: false });
    let role = |at: usize| {
        let node = visits[at].node;
        let is_chosen = (included[at] || options.include.is_empty()) && !excluded[at];
        scene.owner(node).filter(|_| is_chosen)?;
        marks[node].as_ref().map(|(role, _)| *role).or(unmarked)
    };
    let mut roles = try_collect(visits.len(), (0..visits.len()).map(role))?;
    if roles.iter().flatten().any(|role| role.is_collision_only) {
        drop_replaced(scene, &marks, &mut roles)?;
    }
    Ok(roles)
}

/// A collision-only node stands in for its parent or its siblings of the name that it bears.
fn drop_replaced(
    scene: &dyn Hierarchy,
    marks: &[Option<(Role, String)>],
    roles: &mut [Option<Role>],
) -> Result<()> {
    let mut first_named = BTreeMap::new();
    let is_drawn = |&node: &usize| marks[node].is_none() && scene.owner(node).is_some();
    let number = |node| {
        Some(node).filter(is_drawn).map(|node| *first_named.entry(scene.name(node)).or_insert(node))
    };
    let name_numbers = try_collect(marks.len(), (0..marks.len()).map(number))?;
    let target = |mark: &Option<(Role, String)>| {
        let (_, stem) = mark.as_ref().filter(|(role, _)| role.is_collision_only)?;
        let names = std::iter::successors(Some(stem.as_str()), |name| without_number(name));
        names.take(3).find_map(|name| first_named.get(name).copied())
    };
    let targets = try_collect(marks.len(), marks.iter().map(target))?;

    let chosen = scene.visits().iter().zip(&*roles).filter(|(_, role)| role.is_some());
    let replaced: BTreeSet<_> =
        chosen.filter_map(|(visit, _)| Some((visit.parent, targets[visit.node]?))).collect();
    for (at, (visit, role)) in scene.visits().iter().zip(roles).enumerate() {
        let is_replaced =
            |name| [visit.parent, Some(at)].iter().any(|&above| replaced.contains(&(above, name)));
        if name_numbers[visit.node].is_some_and(is_replaced) {
            *role = None;
        }
    }
    Ok(())
}
