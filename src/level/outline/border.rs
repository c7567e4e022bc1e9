//! Finds a mesh's border edges, and the surface that each belongs to.
//!
//! An edge counts when an odd number of triangles use it. On a clean mesh those are the edges
//! with one triangle. On any mesh an even number of them meet at each position, so they close
//! into loops in spite of flipped triangles and fins.

use crate::Result;
use crate::geometry::DisjointSets;
use crate::memory::{try_collect, try_filled, try_grow};
use crate::mesh::Mesh;

pub(super) struct BorderEdge {
    /// Its two vertices, the way that one of its triangles turns.
    pub(super) ends: [u32; 2],
    /// The same for all triangles that connect through edges.
    pub(super) surface: u32,
    /// Whether it has one triangle, not three or more.
    pub(super) is_open: bool,
}

/// One triangle's use of an edge, filed under the edge's lower weld id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct EdgeUse {
    higher: u32,
    /// Four times the triangle, plus the corner that the edge starts at.
    corner: u32,
}

pub(super) fn find(mesh: &Mesh) -> Result<Vec<BorderEdge>> {
    let (mut uses, ends) = file_edges(mesh)?;
    let count = mesh.triangles.len();
    let mut surfaces = DisjointSets::from_parents(try_collect(count, 0..count as u32)?);
    let (mut edges, mut start) = (Vec::new(), 0);
    for end in ends {
        let around_vertex = &mut uses[start..end as usize];
        start = end as usize;
        around_vertex.sort_unstable();
        for shared in around_vertex.chunk_by(|a, b| a.higher == b.higher) {
            let (triangle, corner) = (shared[0].corner / 4, shared[0].corner as usize % 4);
            shared[1..].iter().for_each(|other| surfaces.join(triangle, other.corner / 4));
            if shared.len() % 2 == 1 {
                let corners = mesh.triangles[triangle as usize];
                let ends = [corners[corner], corners[(corner + 1) % 3]];
                try_grow(&mut edges, 1)?;
                edges.push(BorderEdge { ends, surface: triangle, is_open: shared.len() == 1 });
            }
        }
    }
    edges.iter_mut().for_each(|edge| edge.surface = surfaces.root(edge.surface));
    Ok(edges)
}

/// A counting sort. Gives the uses, and where those of each weld id end.
fn file_edges(mesh: &Mesh) -> Result<(Vec<EdgeUse>, Vec<u32>)> {
    let weld = mesh.try_weld_ids()?;
    let mut cursors = try_filled(0, mesh.positions.len())?;
    for_each_use(mesh, weld, |lower, _| cursors[lower] += 1);
    let mut total = 0;
    for cursor in &mut cursors {
        total += std::mem::replace(cursor, total);
    }
    let mut uses = try_filled(EdgeUse::default(), total as usize)?;
    for_each_use(mesh, weld, |lower, edge| {
        uses[cursors[lower] as usize] = edge;
        cursors[lower] += 1;
    });
    Ok((uses, cursors))
}

/// Leaves out triangles with two corners at one position.
#[inline(always)]
fn for_each_use(mesh: &Mesh, weld: &[u32], mut visit: impl FnMut(usize, EdgeUse)) {
    for (triangle, corners) in (0..).zip(&mesh.triangles) {
        let [a, b, c] = corners.map(|vertex| weld[vertex as usize]);
        if a != b && b != c && c != a {
            for (corner, from, to) in [(0, a, b), (1, b, c), (2, c, a)] {
                let edge = EdgeUse { higher: from.max(to), corner: triangle * 4 + corner };
                visit(from.min(to) as usize, edge);
            }
        }
    }
}
