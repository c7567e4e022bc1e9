//! The box around each shell, which often shows that no two can stay together.

use super::blocks::{Lanes, Padded, bounds_of};
use super::labels::Labels;
use super::view::MeshView;
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{Aabb, tolerance};
use crate::memory::{try_collect, try_filled};
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::Vec3;

/// Up to this many shells, comparing all their boxes takes no longer than building a tree.
pub(super) const FEW_SHELLS: usize = 64;
/// So many vertices in a row are boxed together if they share their shell, as they mostly do.
const BATCH: usize = 8;

/// A blade's kerf takes a little off a solid, and nothing off a cavity that it only touches.
pub(super) fn may_enclose(outer: Aabb, inner: Aabb) -> bool {
    outer.grown(2.0 * tolerance::posed_kerf(&outer) as f32).encloses(inner)
}

pub(super) struct ShellBounds {
    /// Of the view's vertices.
    pub(super) positions: Vec<Padded>,
    pub(super) bounds: Vec<Aabb>,
}

impl ShellBounds {
    pub(super) fn new(view: &MeshView<'_>, labels: &Labels) -> Result<Self> {
        let source = &view.source.positions[..];
        let padded = |position: &Vec3| position.extend(0.0).to_array();
        let kept = view.origins.iter().map(|&vertex| padded(&source[vertex as usize]));
        let mut positions = try_collect(labels.of_vertex.len(), kept)?;
        positions.extend(view.added_positions.iter().map(padded));
        let mut boxes = try_filled([f32::MAX; 8], labels.count)?;
        with_lanes!(simd => grow_boxes(simd, &positions, &labels.of_vertex, &mut boxes));
        Ok(Self { positions, bounds: try_collect(labels.count, boxes.iter().map(bounds_of))? })
    }

    /// Whether each shell is surely an island, given what the boxes of two that are not must do.
    pub(super) fn are_all_loose(&self, may_join: impl Fn(Aabb, Aabb) -> bool) -> bool {
        let all = &self.bounds;
        // Only a shell that is one point can be without a triangle.
        let is_loose = |(at, &own): (usize, &Aabb)| {
            own.min != own.max && !all[..at].iter().any(|&other| may_join(own, other))
        };
        all.len() <= FEW_SHELLS && all.iter().enumerate().all(is_loose)
    }
}

#[inline(always)]
fn grow_boxes<S: Simd>(simd: S, positions: &[Padded], labels: &[u32], boxes: &mut [Lanes]) {
    let (batches, rest) = labels.as_chunks::<BATCH>();
    let (whole, last) = positions.as_chunks::<BATCH>();
    for (labels, positions) in batches.iter().zip(whole) {
        if labels.iter().fold(0, |others, label| others | (label ^ labels[0])) == 0 {
            grow(simd, &mut boxes[labels[0] as usize], positions);
        } else {
            for (&shell, &position) in labels.iter().zip(positions) {
                grow(simd, &mut boxes[shell as usize], &[position]);
            }
        }
    }
    for (&shell, &position) in rest.iter().zip(last) {
        grow(simd, &mut boxes[shell as usize], &[position]);
    }
}

#[inline(always)]
fn grow<S: Simd, const N: usize>(simd: S, lanes: &mut Lanes, positions: &[Padded; N]) {
    let mut low = f32x4::from_slice(simd, &positions[0]);
    let mut high = low;
    for position in &positions[1..] {
        let position = f32x4::from_slice(simd, position);
        (low, high) = (low.min(position), high.max(position));
    }
    *lanes = f32x8::from_slice(simd, lanes).min(low.combine(-high)).to_array();
}
