//! Finds the shells of a mesh: the groups of triangles that connect through shared positions.

use crate::Result;
use crate::geometry::{Aabb, DisjointSets};
use crate::limits::check_limit;
use crate::memory::try_filled;
use crate::mesh::Mesh;
use std::ops::Range;

/// Shells whose boxes overlap are compared in pairs, so a heap of thousands is refused.
const MAX_NEIGHBOURS: u32 = 1 << 22;

/// Each vertex's shell. One that no triangle uses is counted to the first.
pub(in crate::slice) struct Labels {
    pub(super) count: usize,
    /// Empty when there is one shell.
    of_vertex: Vec<u32>,
}

impl Labels {
    pub(in crate::slice) fn shell_of(&self, vertex: u32) -> u32 {
        self.of_vertex.get(vertex as usize).copied().unwrap_or(0)
    }

    /// Paints patches onto the vertices. Most triangles only spread a patch to a new corner,
    /// which needs no union-find and no branch that is hard to predict.
    pub(in crate::slice) fn of(mesh: &Mesh) -> Result<Self> {
        let weld = mesh.try_weld_ids()?;
        // Zero is unpainted; patch `n` is painted as `n + 1`.
        let mut paint = try_filled(0u32, weld.len())?;
        let mut patches = DisjointSets::new(0);
        for triangle in &mesh.triangles {
            // SAFETY: a mesh's indices and weld ids are vertices, and both lists have one each.
            let (corners, [a, b, c]) = unsafe {
                let corners = triangle.map(|vertex| *weld.get_unchecked(vertex as usize) as usize);
                (corners, corners.map(|corner| *paint.get_unchecked(corner)))
            };
            let mut colour = a.max(b).max(c);
            let least = a.wrapping_sub(1).min(b.wrapping_sub(1)).min(c.wrapping_sub(1));
            if u64::from(least) + 1 != u64::from(colour) {
                colour = 1 + merge_patches(&mut patches, [a, b, c], colour);
            }
            for corner in corners {
                // SAFETY: as above.
                unsafe { *paint.get_unchecked_mut(corner) = colour };
            }
        }
        let (shell_of_patch, count) = patches.into_labels();
        if count == 1 {
            return Ok(Self { count, of_vertex: Vec::new() });
        }
        // A weld id never comes after its vertex, so going backwards reads only paint.
        for vertex in (0..weld.len()).rev() {
            paint[vertex] = shell_of_patch[paint[weld[vertex] as usize].saturating_sub(1) as usize];
        }
        Ok(Self { count, of_vertex: paint })
    }
}

/// The patch of a triangle whose corners have no colour or several; `highest` is one of them.
#[inline]
fn merge_patches(patches: &mut DisjointSets, colours: [u32; 3], highest: u32) -> u32 {
    if highest == 0 {
        return patches.add();
    }
    for colour in colours {
        if colour != 0 && colour != highest {
            patches.join(colour - 1, highest - 1);
        }
    }
    patches.root(highest - 1)
}

/// Consecutive triangles of one shell and one section.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) shell: u32,
    pub(super) section: u32,
    pub(super) triangles: Range<usize>,
}

/// A mesh of several shells.
pub(super) struct Shells<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) of_vertex: Vec<u32>,
    pub(super) bounds: Vec<Aabb>,
    /// Ordered by shell, then by triangle.
    runs: Vec<Run>,
    first_runs: Vec<usize>,
}

impl<'a> Shells<'a> {
    pub(super) fn new(mesh: &'a Mesh, Labels { count, of_vertex }: Labels) -> Self {
        let mut bounds = vec![Aabb::EMPTY; count];
        let mut start = 0;
        for same in of_vertex.chunk_by(|a, b| a == b) {
            let shell = &mut bounds[same[0] as usize];
            let points = &mesh.positions[start..start + same.len()];
            *shell = match points.len() {
                ..48 => points.iter().copied().fold(*shell, Aabb::including),
                _ => shell.union(Aabb::around(points)),
            };
            start += same.len();
        }
        let shell_of = |triangle: &[u32; 3]| of_vertex[triangle[0] as usize];
        let mut runs = Vec::new();
        for (section, number) in mesh.sections.iter().zip(0..) {
            let mut start = section.range().start;
            for same in mesh.triangles[section.range()].chunk_by(|a, b| shell_of(a) == shell_of(b))
            {
                runs.push(Run {
                    shell: shell_of(&same[0]),
                    section: number,
                    triangles: start..start + same.len(),
                });
                start += same.len();
            }
        }
        runs.sort_by_key(|run| run.shell);
        let first_runs =
            (0..=count as u32).map(|shell| runs.partition_point(|run| run.shell < shell)).collect();
        Self { mesh, of_vertex, bounds, runs, first_runs }
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len()
    }

    pub(super) fn runs(&self, shell: u32) -> &[Run] {
        &self.runs[self.first_runs[shell as usize]..self.first_runs[shell as usize + 1]]
    }

    pub(super) fn triangles(&self, shell: u32) -> impl Iterator<Item = [u32; 3]> {
        self.runs(shell).iter().flat_map(|run| &self.mesh.triangles[run.triangles.clone()]).copied()
    }

    /// The pairs of shells whose boxes come within `gap` of each other.
    pub(super) fn neighbours(&self, gap: f32) -> Result<Vec<[u32; 2]>> {
        let axis = self.mesh.bounds.size().max_position();
        let mut order: Vec<_> = self.bounds.iter().copied().zip(0u32..).collect();
        order.sort_by(|a, b| a.0.min[axis].total_cmp(&b.0.min[axis]));
        let mut pairs = Vec::new();
        for (rank, (bounds, shell)) in order.iter().enumerate() {
            let reach = bounds.grown(gap);
            let in_range =
                order[rank + 1..].iter().take_while(|other| other.0.min[axis] <= reach.max[axis]);
            pairs.extend(
                in_range.filter(|other| other.0.overlaps(&reach)).map(|other| [*shell, other.1]),
            );
            check_limit(pairs.len() as u64, "pairs of overlapping shells", MAX_NEIGHBOURS, "2^22")?;
        }
        Ok(pairs)
    }
}
