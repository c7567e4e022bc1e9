//! The broad phase: which pairs of shells to test, so that those that touch are joined.

use super::bounds::FEW_SHELLS;
use super::contact::NarrowPhase;
use super::shells::Shells;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{extend_where, try_filled, try_with_capacity};
use crate::spatial::DisjointSets;
use crate::spatial::tree::Tree;

pub(super) fn join_touching(
    shells: &Shells,
    test: NarrowPhase<'_, '_>,
    are_kin: &dyn Fn(u32, u32) -> bool,
    islands: &mut DisjointSets,
) -> Result<()> {
    match shells.filled.len() {
        ..=FEW_SHELLS => join_likeliest_first(shells, test, are_kin, islands),
        _ => flood_fill(shells, test, are_kin, islands),
    }
}

/// A contact is soon found, while proving that there is none takes long. So the pairs that
/// overlap most go first, and spare the tests of those that they connect.
fn join_likeliest_first(
    shells: &Shells,
    mut test: NarrowPhase<'_, '_>,
    are_kin: &dyn Fn(u32, u32) -> bool,
    islands: &mut DisjointSets,
) -> Result<()> {
    let (filled, gap) = (&shells.filled[..], test.gap());
    let bounds = |shell: u32| shells.bounds[shell as usize];
    let mut pairs = try_with_capacity(filled.len() * filled.len() / 2)?;
    for (at, &a) in filled.iter().enumerate() {
        let reach = bounds(a).grown(gap);
        let later = filled[at + 1..].iter();
        extend_where(&mut pairs, later.map(|&b| ((0, [a, b]), bounds(b).overlaps(&reach))));
    }
    let girth = |Aabb { min, max }: Aabb| (max - min).element_sum() + 6.0 * gap;
    for (rank, [a, b]) in &mut pairs {
        let (a, b) = (bounds(*a), bounds(*b));
        let share = girth(a.intersection(b)) / girth(a).min(girth(b)).max(f32::MIN_POSITIVE);
        *rank = !share.to_bits();
    }
    // A stable sort gives one order everywhere.
    pairs.sort_by_cached_key(|pair| pair.0);
    for (_, [a, b]) in pairs {
        if islands.root(a) != islands.root(b) && are_kin(a, b) && test.touch(a, b)? {
            islands.join(a, b);
        }
    }
    Ok(())
}

/// Grows one island after another. A shell leaves the tree as it is reached, so no pair within an
/// island is ever listed, and in a dense heap each shell is tested only until it first touches.
fn flood_fill(
    shells: &Shells,
    mut test: NarrowPhase<'_, '_>,
    are_kin: &dyn Fn(u32, u32) -> bool,
    islands: &mut DisjointSets,
) -> Result<()> {
    let (filled, bounds) = (&shells.filled[..], &shells.bounds[..]);
    let (mut unreached, order) = Tree::build(filled.len(), 1, |at| bounds[filled[at] as usize])?;
    let mut is_reached = try_filled(false, bounds.len())?;
    let mut frontier = try_with_capacity(filled.len())?;
    for &seed in filled {
        frontier.extend((!is_reached[seed as usize]).then_some(seed));
        while let Some(shell) = frontier.pop() {
            unreached.remove_overlapping(&bounds[shell as usize].grown(test.gap()), |at| {
                let other = filled[order[at] as usize];
                // A seed finds itself.
                if other != shell {
                    if !(are_kin(shell, other) && test.touch(shell, other)?) {
                        return Ok(false);
                    }
                    islands.join(seed, other);
                    frontier.push(other);
                }
                is_reached[other as usize] = true;
                Ok(true)
            })?;
        }
    }
    Ok(())
}
