//! Decides by their names which nodes give colliders, and of what kind.

use super::marks::{Kind, Mark, Meaning, Role, level_of_detail};
use super::{Hierarchy, LevelOptions, Marks};
use crate::Result;
use crate::memory::{try_collect, try_with_capacity};
use std::collections::{BTreeMap, BTreeSet};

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

/// For each visit, whether something holds for its node or for an ancestor.
fn inherited(scene: &dyn Hierarchy, holds: impl Fn(usize) -> bool) -> Result<Vec<bool>> {
    let own = try_collect(scene.node_count(), (0..scene.node_count()).map(holds))?;
    let mut found: Vec<bool> = try_with_capacity(scene.visits().len())?;
    for visit in scene.visits() {
        found.push(own[visit.node] || visit.parent.is_some_and(|parent| found[parent]));
    }
    Ok(found)
}

/// The role of each visit that gives a collider.
pub(super) fn roles(scene: &dyn Hierarchy, options: &LevelOptions) -> Result<Vec<Option<Role>>> {
    let (visits, nodes, has_marks) =
        (scene.visits(), 0..scene.node_count(), options.marks != Marks::Ignore);
    let mark = |node| has_marks.then(|| Mark::of(scene.name(node), scene.mesh_name(node)))?;
    let marks = try_collect(nodes.len(), nodes.map(mark))?;
    let meaning = |node: usize| marks[node].as_ref().map(|mark| mark.meaning);
    let is_in = |patterns: &[String], node| patterns.iter().any(|it| matches(it, scene.name(node)));
    let included = inherited(scene, |node| is_in(&options.include, node))?;
    let excluded = inherited(scene, |node| {
        is_in(&options.exclude, node) || matches!(meaning(node), Some(Meaning::Removed))
    })?;
    let kind = Kind::unmarked(options);
    let unmarked =
        (options.marks != Marks::Require).then_some(Role { kind, is_collision_only: false });
    let role = |at: usize| {
        let node = visits[at].node;
        let is_chosen = (included[at] || options.include.is_empty()) && !excluded[at];
        scene.owner(node).filter(|_| is_chosen)?;
        match meaning(node) {
            // Artists hide collision meshes, and those still count.
            Some(Meaning::Collides(role)) => Some(role),
            Some(_) => None,
            None => unmarked.filter(|_| !visits[at].is_hidden),
        }
    };
    let mut roles = try_collect(visits.len(), (0..visits.len()).map(role))?;
    let has_levels = || (0..marks.len()).any(|node| level_of_detail(scene.name(node)).is_some());
    if roles.iter().flatten().any(|role| role.is_collision_only) || has_marks && has_levels() {
        drop_replaced(scene, &marks, &mut roles)?;
    }
    Ok(roles)
}

/// A collision-only node stands in for the nodes of the name that it bears, and an object's finest
/// level of detail for its others.
fn drop_replaced(
    scene: &dyn Hierarchy,
    marks: &[Option<Mark>],
    roles: &mut [Option<Role>],
) -> Result<()> {
    // The levels of one object count as one name, and case does not count.
    let object = |name: &str| level_of_detail(name).map_or(name, |it| it.0).to_lowercase();
    let level = |node| level_of_detail(scene.name(node)).map_or(0, |it| it.1);
    let mut numbers = BTreeMap::new();
    let is_drawn = |&node: &usize| marks[node].is_none() && scene.owner(node).is_some();
    let number = |node| {
        Some(node)
            .filter(is_drawn)
            .map(|node| *numbers.entry(object(scene.name(node))).or_insert(node))
    };
    let objects = try_collect(marks.len(), (0..marks.len()).map(number))?;
    let target = |mark: &Option<Mark>| {
        mark.as_ref()?.targets().find_map(|name| numbers.get(&object(name)).copied())
    };
    let targets = try_collect(marks.len(), marks.iter().map(target))?;

    // Each object with the visits that it is, or is a child of.
    let (mut homes, mut finest) = (BTreeSet::new(), BTreeMap::new());
    for (at, visit) in scene.visits().iter().enumerate() {
        let Some(object) = objects[visit.node] else { continue };
        homes.extend([(visit.parent, object), (Some(at), object)]);
        if roles[at].is_some() {
            let least = finest.entry(object).or_insert(u32::MAX);
            *least = level(visit.node).min(*least);
        }
    }
    let (mut nearby, mut anywhere) = (BTreeSet::new(), BTreeSet::new());
    for (visit, role) in scene.visits().iter().zip(&*roles) {
        let stands_in = role.is_some_and(|role| role.is_collision_only);
        let Some(object) = targets[visit.node].filter(|_| stands_in) else { continue };
        if homes.contains(&(visit.parent, object)) {
            nearby.insert((visit.parent, object));
        } else if marks[visit.node].as_ref().is_some_and(|mark| mark.is_unreal) {
            anywhere.insert(object);
        }
    }
    for (at, (visit, role)) in scene.visits().iter().zip(roles).enumerate() {
        let Some(object) = objects[visit.node].filter(|_| role.is_some()) else { continue };
        let is_near =
            [visit.parent, Some(at)].iter().any(|&above| nearby.contains(&(above, object)));
        if is_near || anywhere.contains(&object) || level(visit.node) > finest[&object] {
            *role = None;
        }
    }
    Ok(())
}
