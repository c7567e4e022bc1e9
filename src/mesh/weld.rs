//! Finds vertices that share a position.

use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_filled, try_with_capacity};
use crate::spatial::{KeyTable, first_equal_positions};
use glam::Vec3;

const NONE: u32 = u32::MAX;

/// For each position, the index of the first one equal to it.
pub(crate) fn try_weld_ids(positions: &[Vec3]) -> Result<Vec<u32>> {
    first_equal_positions(positions)
}

/// Moves each position onto the first unmoved one within `distance`. Moves never chain, so no
/// vertex travels farther than that, and equal positions stay equal.
pub(crate) fn snap_together(positions: &mut [Vec3], distance: f32) -> Result<()> {
    let bounds = Aabb::around(positions);
    let (origin, distance) = (bounds.min.as_dvec3(), f64::from(distance));
    if distance <= 0.0 {
        return Ok(());
    }
    // With cells over twice the distance wide, a neighbourhood spans two cells on each axis,
    // rounding or not. Cell numbers may wrap: cells that then share a key only share a list.
    let cell_size = (2.001 * distance).max(f64::from(bounds.diagonal()) * 1e-18);
    let mut cells = KeyTable::try_new(positions.len())?;
    let mut newest_in_cell: Vec<u32> = try_with_capacity(positions.len())?;
    let mut older_in_cell = try_filled(NONE, positions.len())?;
    for vertex in 0..positions.len() {
        let point = positions[vertex].as_dvec3();
        let cell_of = |offset: f64| {
            ((point + offset - origin) / cell_size + 1.0).to_array().map(|n| n as u64 as u32)
        };
        let range = [cell_of(-distance), cell_of(distance)];
        let mut first = NONE;
        for corner in 0..8 {
            let key = [0, 1, 2].map(|axis| range[corner >> axis & 1][axis]);
            let mut other = cells.get(key).map_or(NONE, |cell| newest_in_cell[cell as usize]);
            while other != NONE {
                if positions[other as usize].as_dvec3().distance_squared(point)
                    <= distance * distance
                {
                    first = first.min(other);
                }
                other = older_in_cell[other as usize];
            }
        }
        if first != NONE {
            positions[vertex] = positions[first as usize];
            continue;
        }
        let (cell, is_new) = cells.insert(cell_of(0.0));
        if is_new {
            newest_in_cell.push(NONE);
        }
        older_in_cell[vertex] =
            std::mem::replace(&mut newest_in_cell[cell as usize], vertex as u32);
    }
    Ok(())
}
