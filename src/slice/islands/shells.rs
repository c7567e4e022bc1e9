//! Each shell's triangles, sorted together but not renumbered.

use super::blocks::Padded;
use super::bounds::ShellBounds;
use super::labels::{Labels, try_each_run};
use super::view::MeshView;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_filled};
use crate::mesh::Role;
use glam::Vec3;
use std::ops::Range;

/// Some of a shell's triangles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subset {
    All,
    /// The closed, outward surface around its solids.
    Solid,
    /// The caps that are drawn.
    Caps,
}

impl Subset {
    fn bit_if(self, is_member: bool) -> u8 {
        u8::from(is_member) << self as u8
    }
}

pub(super) struct Shells {
    pub(super) positions: Vec<Padded>,
    /// Empty for a shell that has no triangle.
    pub(super) bounds: Vec<Aabb>,
    /// The shells that have one, ascending.
    pub(super) filled: Vec<u32>,
    /// Shell after shell, in the order that its mesh would have them.
    pub(super) triangles: Vec<[u32; 3]>,
    /// For each of those, a bit for each further subset that it is in.
    subsets: Vec<u8>,
    /// Where each shell's start, and where the last one's end.
    starts: Vec<u32>,
}

impl Shells {
    pub(super) fn new(view: &MeshView<'_>, labels: &Labels, boxes: ShellBounds) -> Result<Self> {
        let (ShellBounds { positions, mut bounds }, of_vertex) = (boxes, &labels.of_vertex[..]);
        let shell_of = |triangle: &[u32; 3]| of_vertex[triangle[0] as usize];
        // A counting sort. Each shell's cursor ends as the next one's start.
        let mut starts = try_filled(0u32, labels.count + 1)?;
        let (cursors, mut total) = (&mut starts[1..], 0);
        for (_, list) in &view.runs {
            try_each_run(
                list,
                shell_of,
                #[inline(always)]
                |shell, run| {
                    cursors[shell] += run.len() as u32;
                    Ok(())
                },
            )?;
        }
        for (cursor, bounds) in cursors.iter_mut().zip(&mut bounds) {
            *bounds = if *cursor == 0 { Aabb::EMPTY } else { *bounds };
            total += std::mem::replace(cursor, total);
        }
        let (mut triangles, mut subsets) =
            (try_filled([0; 3], total as usize)?, try_filled(0, total as usize)?);
        let (sorted, bits_of) = (&mut triangles[..], &mut subsets[..]);
        for (group, list) in &view.runs {
            let is_cap = group.role != Role::Lid && view.pieces.holds_caps(group.section);
            let bits =
                Subset::Solid.bit_if(group.role.bounds_solid()) | Subset::Caps.bit_if(is_cap);
            try_each_run(
                list,
                shell_of,
                #[inline(always)]
                |shell, run| {
                    let start = cursors[shell] as usize;
                    sorted[start..start + run.len()].copy_from_slice(run);
                    bits_of[start..start + run.len()].fill(bits);
                    cursors[shell] += run.len() as u32;
                    Ok(())
                },
            )?;
        }
        let filled = (0..labels.count as u32).filter(|&shell| !bounds[shell as usize].is_empty());
        let filled = try_collect(labels.count, filled)?;
        Ok(Self { positions, bounds, filled, triangles, subsets, starts })
    }

    /// Parts of [`Self::triangles`]. None is empty.
    pub(super) fn ranges(&self, shell: u32, subset: Subset) -> impl Iterator<Item = Range<usize>> {
        let [mut at, end] = [shell, shell + 1].map(|shell| self.starts[shell as usize] as usize);
        let is_member = move |bits: &u8| bits & subset.bit_if(true) != 0;
        std::iter::from_fn(move || {
            let mut range = at..end;
            if subset != Subset::All {
                range.start += self.subsets[at..end].iter().position(is_member)?;
                range.end = range.start
                    + self.subsets[range.clone()].iter().take_while(|it| is_member(it)).count();
            }
            at = range.end;
            (!range.is_empty()).then_some(range)
        })
    }

    pub(super) fn corners_of(&self, shell: u32, subset: Subset) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.ranges(shell, subset).flat_map(|range| &self.triangles[range]);
        triangles.map(|&triangle| self.corners(triangle))
    }

    #[inline(always)]
    pub(super) fn corners(&self, [a, b, c]: [u32; 3]) -> [Vec3; 3] {
        let position = |vertex: u32| Vec3::from_slice(&self.positions[vertex as usize]);
        [position(a), position(b), position(c)]
    }
}
