//! Joins islands to the solids that enclose them.
//!
//! The shells of an island touch no other, so all lie on the same side of it, and one point
//! speaks for them all.

use super::block_cache::BlockCache;
use super::bounds::{FEW_SHELLS, may_enclose};
use super::mark::Mark;
use super::shells::{Shells, Subset};
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::spatial::DisjointSets;
use crate::spatial::inside::winding_number;
use crate::spatial::tree::{Tree, WIDTH};
use glam::{DVec3, Vec3};

/// Joins each cavity to the smallest solid around it. With `join_buried`, an island inside
/// another's material joins it too, while one that is loose in a cavity does not.
///
/// `marks` are the shells', or none. A posed cut is taken back to bind space joint by joint, where
/// a shell may lie within one from the other side.
pub(super) fn join_enclosed(
    cache: &mut BlockCache<'_>,
    marks: &[Mark],
    join_buried: bool,
    islands: &mut DisjointSets,
) -> Result<()> {
    let shells @ Shells { filled, bounds, .. } = cache.shells;
    let roots = islands.roots();
    let is_root = |shell: &u32| roots[*shell as usize] == *shell;
    let island_count = filled.iter().copied().filter(is_root).count();
    if island_count <= 1 {
        return Ok(());
    }
    let has_solid = |shell: &u32| shells.ranges(*shell, Subset::Solid).next().is_some();
    let solids = try_collect(filled.len(), filled.iter().copied().filter(has_solid))?;
    let tree = (island_count > FEW_SHELLS)
        .then(|| Tree::build(solids.len(), WIDTH, |at| bounds[solids[at] as usize]))
        .transpose()?;
    let mut extents = try_filled(Aabb::EMPTY, bounds.len())?;
    for (&root, &own) in roots.iter().zip(bounds) {
        extents[root as usize] = extents[root as usize].union(own);
    }

    let mut island_marks = try_filled(Mark::default(), marks.len())?;
    for (&root, &own) in roots.iter().zip(marks) {
        island_marks[root as usize] = island_marks[root as usize] | own;
    }

    let (mut around, mut joins) =
        (try_with_capacity(solids.len())?, try_with_capacity(island_count)?);
    let mut blocks = Vec::new();
    for inner in filled.iter().copied().filter(is_root) {
        let extent = extents[inner as usize];
        let holds = |&outer: &u32| {
            let is_across = |mark: &Mark| mark.is_across_from(island_marks[inner as usize]);
            roots[outer as usize] != inner
                && may_enclose(bounds[outer as usize], extent)
                && !marks.get(outer as usize).is_some_and(is_across)
        };
        around.clear();
        match &tree {
            Some((tree, order)) => {
                tree.visit_overlapping(&Aabb::around(&[extent.center()]), |leaf| {
                    around.extend(order[leaf].iter().map(|&at| solids[at as usize]).filter(holds));
                })
            }
            None => around.extend(solids.iter().copied().filter(holds)),
        }
        if around.is_empty() || !(join_buried || is_cavity(shells, inner)) {
            continue;
        }
        // The middle of the shell's first triangle, which is not one of its cap's.
        let Some(corners) = shells.corners_of(inner, Subset::All).next() else { continue };
        let point = corners.map(Vec3::as_dvec3).iter().sum::<DVec3>() / 3.0;
        // Rounding keeps order, so a box that holds the point holds it rounded too.
        let ray = Aabb { min: point.as_vec3(), max: point.as_vec3().with_z(f32::MAX) };
        // Going outwards, the wall of a cavity cancels the solid that holds it.
        around.sort_by_cached_key(|&outer| (bounds[outer as usize].diagonal().to_bits(), outer));
        let mut winding = 0;
        for &outer in &around {
            cache.find((outer, Subset::Solid), &ray, &mut blocks)?;
            let over = blocks.iter().flat_map(|block| &shells.triangles[block.triangles()]);
            winding += winding_number(over.map(|&triangle| shells.corners(triangle)), point);
            if winding > 0 {
                joins.push([inner, outer]);
                break;
            }
        }
    }
    joins.into_iter().for_each(|[inner, outer]| islands.join(inner, outer));
    Ok(())
}

/// Whether a shell's solids have a negative volume.
fn is_cavity(shells: &Shells, shell: u32) -> bool {
    let origin = shells.bounds[shell as usize].center().as_dvec3();
    let offset = |corner: Vec3| corner.as_dvec3() - origin;
    let volume = |[a, b, c]: [Vec3; 3]| offset(a).dot(offset(b).cross(offset(c)));
    shells.corners_of(shell, Subset::Solid).map(volume).sum::<f64>() < 0.0
}
