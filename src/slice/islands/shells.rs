//! Each shell's box and triangles, which stay where they lie in the view.

use super::blocks::{Lanes, Padded, bounds_of};
use super::labels::Labels;
use super::view::MeshView;
use crate::Result;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::memory::{try_collect, try_filled, try_grow, try_with_capacity};
use crate::mesh::Role;
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::Vec3;

const NONE: u32 = u32::MAX;
/// So many vertices in a row are boxed together if they share their shell, as they mostly do.
const BATCH: usize = 8;

/// Some of a shell's triangles.
#[derive(Clone, Copy)]
pub(super) enum Subset {
    All,
    /// The closed, outward surface around its solids.
    Solid,
    /// The caps that are drawn.
    Caps,
}

/// Consecutive triangles of one shell and one group.
struct Span<'a> {
    triangles: &'a [[u32; 3]],
    /// The shell's next span.
    next: u32,
    /// Whether they are in each [`Subset`].
    is_in: [bool; 3],
}

pub(super) struct Shells<'a> {
    pub(super) positions: Vec<Padded>,
    /// Empty for a shell that has no triangle.
    pub(super) bounds: Vec<Aabb>,
    /// The shells that have one, ascending.
    pub(super) filled: Vec<u32>,
    pub(super) triangle_count: usize,
    spans: Vec<Span<'a>>,
    first_spans: Vec<u32>,
}

impl<'a> Shells<'a> {
    pub(super) fn new(view: &MeshView<'a>, labels: &Labels) -> Result<Self> {
        let (count, labels) = (labels.count, &labels.of_vertex[..]);
        let mut first_spans = try_filled(NONE, count)?;
        let mut spans = try_with_capacity(4 * count + view.runs.len())?;
        let shell_of = |triangle: &[u32; 3]| labels[triangle[0] as usize];
        // From the end, so that each shell's spans are linked in their order.
        for &(group, mut rest) in view.runs.iter().rev() {
            let is_cap = group.role != Role::Lid && view.pieces.holds_caps(group.section);
            let is_in = [true, group.role.bounds_solid(), is_cap];
            while let Some(shell) = rest.last().map(shell_of) {
                let start =
                    rest.iter().rposition(|it| shell_of(it) != shell).map_or(0, |at| at + 1);
                let next = std::mem::replace(&mut first_spans[shell as usize], spans.len() as u32);
                try_grow(&mut spans, 1)?;
                spans.push(Span { triangles: &rest[start..], next, is_in });
                rest = &rest[..start];
            }
        }

        let kept = view.origins.iter().map(|&vertex| &view.source.positions[vertex as usize]);
        let padded = |position: &Vec3| position.extend(0.0).to_array();
        let mut positions = try_collect(labels.len(), kept.map(padded))?;
        positions.extend(view.added_positions.iter().map(padded));
        let mut boxes = try_filled([f32::MAX; 8], count)?;
        with_lanes!(simd => grow_boxes(simd, &positions, labels, &mut boxes));
        let bounds = boxes.iter().zip(&first_spans).map(|(lanes, &first)| match first {
            NONE => Aabb::EMPTY,
            _ => bounds_of(lanes),
        });
        let filled = (0..count as u32).filter(|&shell| first_spans[shell as usize] != NONE);
        Ok(Self {
            positions,
            bounds: try_collect(count, bounds)?,
            filled: try_collect(count, filled)?,
            triangle_count: view.runs.iter().map(|run| run.1.len()).sum(),
            spans,
            first_spans,
        })
    }

    /// In the order that the shell's mesh would have them.
    pub(super) fn spans(&self, shell: u32, subset: Subset) -> impl Iterator<Item = &'a [[u32; 3]]> {
        let span = |number: u32| self.spans.get(number as usize);
        std::iter::successors(span(self.first_spans[shell as usize]), move |it| span(it.next))
            .filter(move |span| span.is_in[subset as usize])
            .map(|span| span.triangles)
    }

    pub(super) fn triangles(&self, shell: u32, subset: Subset) -> impl Iterator<Item = [Vec3; 3]> {
        self.spans(shell, subset).flatten().map(|&triangle| self.corners(triangle))
    }

    #[inline(always)]
    pub(super) fn corners(&self, [a, b, c]: [u32; 3]) -> [Vec3; 3] {
        let position = |vertex: u32| Vec3::from_slice(&self.positions[vertex as usize]);
        [position(a), position(b), position(c)]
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
