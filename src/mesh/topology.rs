//! Counts shells and faulty edges.

use crate::Result;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::spatial::DisjointSets;

/// How a mesh's triangles connect, once vertices at equal positions count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topology {
    /// Distinct positions that triangles use.
    pub welded_vertices: u32,
    /// Groups of triangles that connect through vertices.
    pub shells: u32,
    /// Edges with one triangle.
    pub open_edges: u32,
    /// Edges with more than two triangles.
    pub non_manifold_edges: u32,
    /// Edges that are not used equally often in both directions. Open edges are among them.
    pub unbalanced_edges: u32,
    /// Triangles with two corners at one position. Their edges are not counted.
    pub collapsed_triangles: u32,
}

impl Topology {
    /// Whether each edge is used equally often in both directions.
    pub fn is_closed(&self) -> bool {
        self.unbalanced_edges == 0
    }

    pub(super) fn of(triangles: &[[u32; 3]], weld: &[u32]) -> Result<Self> {
        let mut topology = Self::default();
        let mut shells = DisjointSets::from_parents(try_collect(weld.len(), 0..weld.len() as u32)?);
        let mut used = try_filled(false, weld.len())?;
        // The two ends, lower first, and the direction in the lowest bit.
        let mut edges: Vec<u64> = try_with_capacity(triangles.len() * 3)?;
        for triangle in triangles {
            let [a, b, c] = triangle.map(|vertex| weld[vertex as usize]);
            let is_collapsed = is_collapsed([a, b, c]);
            topology.collapsed_triangles += u32::from(is_collapsed);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                used[from as usize] = true;
                shells.join(from, to);
                if !is_collapsed {
                    let ends = u64::from(from.min(to)) << 31 | u64::from(from.max(to));
                    edges.push(ends << 1 | u64::from(from < to));
                }
            }
        }
        edges.sort_unstable();
        for uses in edges.chunk_by(|a, b| a >> 1 == b >> 1) {
            let forward = uses.iter().filter(|&&edge| edge & 1 == 1).count();
            topology.open_edges += u32::from(uses.len() == 1);
            topology.non_manifold_edges += u32::from(uses.len() > 2);
            topology.unbalanced_edges += u32::from(forward * 2 != uses.len());
        }
        for vertex in (0..weld.len() as u32).filter(|&vertex| used[vertex as usize]) {
            topology.welded_vertices += 1;
            topology.shells += u32::from(shells.root(vertex) == vertex);
        }
        Ok(topology)
    }
}

/// Whether two of a triangle's corners are the same.
#[inline(always)]
pub(crate) fn is_collapsed([a, b, c]: [u32; 3]) -> bool {
    a == b || b == c || c == a
}
