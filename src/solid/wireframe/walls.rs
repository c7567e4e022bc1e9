//! Finds the inner walls and the fins of non-manifold art: surfaces that bound nothing.

use super::Wireframe;
use crate::Result;
use crate::memory::try_with_capacity;
use crate::spatial::DisjointSets;

/// Where three or more triangles meet at an edge, the smallest patches without which that edge
/// is used equally often both ways are marked. Says whether any was.
pub(super) fn mark_walls(
    frame: &Wireframe,
    triangles: &[(u32, [u32; 3])],
    sheets: &mut [bool],
) -> Result<bool> {
    let mut uses = try_with_capacity(triangles.len() * 3)?;
    for &(face, [a, b, c]) in triangles {
        let undirected = |[from, to]: [u32; 2]| {
            ([from.min(to), from.max(to)], face, if from < to { 1i32 } else { -1 })
        };
        uses.extend([[a, b], [b, c], [c, a]].map(undirected));
    }
    uses.sort_unstable();
    let mut patches = DisjointSets::new(sheets.len());
    // Each junction's length and surplus, and each use of one.
    let (mut junctions, mut borders) = (Vec::new(), Vec::new());
    for shared in uses.chunk_by(|a, b| a.0 == b.0) {
        if let [one, other] = shared {
            patches.join(one.1, other.1);
        } else if shared.len() > 2 {
            let [from, to] = shared[0].0.map(|end| frame.position(end));
            borders.extend(shared.iter().map(|&(_, face, way)| (face, junctions.len(), way)));
            junctions.push((from.distance(to), shared.iter().map(|it| it.2).sum::<i32>()));
        }
    }
    let patch_of = patches.roots();
    let mut areas = vec![0.0f64; patch_of.len()];
    for &(face, corners) in triangles {
        areas[patch_of[face as usize] as usize] += frame.area_of(corners).length();
    }
    borders.iter_mut().for_each(|border| border.0 = patch_of[border.0 as usize]);
    borders.sort_by_key(|border| (areas[border.0 as usize].to_bits(), border.0));

    let mut is_wall = vec![false; patch_of.len()];
    for border in borders.chunk_by(|a, b| a.0 == b.0) {
        let mut gain = 0.0;
        for &(_, junction, way) in border {
            let (length, surplus) = &mut junctions[junction];
            gain += *length * f64::from(surplus.abs() - (*surplus - way).abs());
            *surplus -= way;
        }
        is_wall[border[0].0 as usize] = gain > 0.0;
        if gain <= 0.0 {
            border.iter().for_each(|&(_, junction, way)| junctions[junction].1 += way);
        }
    }
    sheets.iter_mut().zip(patch_of).for_each(|(sheet, &patch)| *sheet |= is_wall[patch as usize]);
    Ok(is_wall.contains(&true))
}
