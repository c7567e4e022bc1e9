//! Finds a mesh's border edges, and the surface that each belongs to.
//!
//! An edge counts when an odd number of triangles use it. On a clean mesh those are the edges
//! with one triangle. On any mesh an even number of them meet at each position, so they close
//! into loops in spite of flipped triangles and fins.

use crate::Result;
use crate::memory::{try_collect, try_grow};
use crate::mesh::{Mesh, file_by_vertex, is_collapsed};
use crate::spatial::DisjointSets;

pub(super) struct BorderEdge {
    /// Its two vertices, the way that one of its triangles turns.
    pub(super) ends: [u32; 2],
    /// The same for all triangles that connect through edges.
    pub(super) surface: u32,
    /// Whether it has one triangle, not three or more.
    pub(super) is_open: bool,
}

pub(super) fn find(mesh: &Mesh) -> Result<Vec<BorderEdge>> {
    let weld = mesh.try_weld_ids()?;
    let (uses, ends) = file_edges(mesh, weld)?;
    let ends_of = |edge_use: u32| {
        let (corners, corner) = (&mesh.triangles[edge_use as usize / 4], edge_use as usize % 4);
        [corners[corner], corners[[1, 2, 0, 0][corner]]]
    };
    let count = mesh.triangles.len();
    let mut surfaces = DisjointSets::from_parents(try_collect(count, 0..count as u32)?);
    let (mut edges, mut around_vertex, mut start) = (Vec::new(), Vec::new(), 0);
    for (end, lower) in ends.into_iter().zip(0..) {
        let uses = &uses[std::mem::replace(&mut start, end) as usize..end as usize];
        // The higher weld id, and then the use.
        let keyed = uses.iter().map(|&edge_use| {
            let [from, to] = ends_of(edge_use);
            u64::from(weld[from as usize] ^ weld[to as usize] ^ lower) << 32 | u64::from(edge_use)
        });
        around_vertex.clear();
        try_grow(&mut around_vertex, uses.len())?;
        around_vertex.extend(keyed);
        around_vertex.sort_unstable();
        for shared in around_vertex.chunk_by(|a, b| a >> 32 == b >> 32) {
            let first = shared[0] as u32;
            shared[1..].iter().for_each(|&other| surfaces.join(first / 4, other as u32 / 4));
            if shared.len() % 2 == 1 {
                try_grow(&mut edges, 1)?;
                edges.push(BorderEdge {
                    ends: ends_of(first),
                    surface: first / 4,
                    is_open: shared.len() == 1,
                });
            }
        }
    }
    edges.iter_mut().for_each(|edge| edge.surface = surfaces.root(edge.surface));
    Ok(edges)
}

/// Files each triangle's use of an edge under the edge's lower weld id. A use is four times the
/// triangle, plus the corner that the edge starts at. Triangles with two corners at one position
/// are left out.
fn file_edges(mesh: &Mesh, weld: &[u32]) -> Result<(Vec<u32>, Vec<u32>)> {
    let uses = (0..).zip(&mesh.triangles).filter_map(|(triangle, corners): (u32, _)| {
        let [a, b, c] = corners.map(|vertex| weld[vertex as usize]);
        let first = triangle * 4;
        (!is_collapsed([a, b, c])).then_some([
            (a.min(b), first),
            (b.min(c), first + 1),
            (c.min(a), first + 2),
        ])
    });
    file_by_vertex(weld.len(), uses)
}
