//! Chains border edges into loops.
//!
//! A walk stays on one surface, and splits off a loop whenever it comes back to a position on its
//! path. The loops of one flat surface can touch only like the branches of a tree, so there this
//! finds the same ones whichever way it turns.

use super::Outlines;
use super::border::BorderEdge;
use crate::Result;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::mesh::Mesh;
use crate::spatial::KeyTable;

const NONE: u32 = u32::MAX;

/// A node is a position on one surface. Step `2 * edge` runs along an edge, and `2 * edge + 1`
/// against it.
struct Graph {
    /// The node that each step leaves.
    starts: Vec<u32>,
    /// For each node the first step out of it, and for each step the next out of the same node.
    first_step: Vec<u32>,
    next_step: Vec<u32>,
    is_taken: Vec<bool>,
}

impl Graph {
    fn new(edges: &[BorderEdge], weld: &[u32]) -> Result<Self> {
        let (starts, node_count) = number_nodes(edges, weld)?;
        let mut first_step = try_filled(NONE, node_count)?;
        let mut next_step = try_filled(NONE, starts.len())?;
        // Steps along their edges go in last, to be tried first.
        for step in (1..starts.len()).step_by(2).chain((0..starts.len()).step_by(2)) {
            next_step[step] =
                std::mem::replace(&mut first_step[starts[step] as usize], step as u32);
        }
        Ok(Self { starts, first_step, next_step, is_taken: try_filled(false, edges.len())? })
    }

    fn take_step_from(&mut self, node: usize) -> Option<u32> {
        while self.first_step[node] != NONE {
            let step = self.first_step[node];
            self.first_step[node] = self.next_step[step as usize];
            if !std::mem::replace(&mut self.is_taken[step as usize / 2], true) {
                return Some(step);
            }
        }
        None
    }
}

/// The node at each end of each edge, and a bound on their numbers. The first surface at a position
/// takes its weld id, which keeps neighbours close in memory. Only the others need a hash table.
fn number_nodes(edges: &[BorderEdge], weld: &[u32]) -> Result<(Vec<u32>, usize)> {
    let ends =
        || edges.iter().flat_map(|edge| edge.ends.map(|end| (weld[end as usize], edge.surface)));
    let (mut owners, mut shared) = (try_filled(NONE, weld.len())?, 0);
    for (position, surface) in ends() {
        let owner = &mut owners[position as usize];
        if *owner == NONE {
            *owner = surface;
        }
        shared += usize::from(*owner != surface);
    }
    // Two or more edges meet at each node.
    let mut others = KeyTable::try_new(shared / 2)?;
    let nodes = ends().map(|(position, surface)| match owners[position as usize] == surface {
        true => position,
        false => weld.len() as u32 + others.insert([surface, position, 0]).0,
    });
    Ok((try_collect(2 * edges.len(), nodes)?, weld.len() + shared / 2))
}

pub(super) fn chain(edges: &[BorderEdge], mesh: &Mesh) -> Result<Outlines> {
    if edges.is_empty() {
        return Ok(Outlines::default());
    }
    let mut graph = Graph::new(edges, mesh.try_weld_ids()?)?;
    let mut outlines = Outlines::default();
    let mut surfaces = try_with_capacity(edges.len() / 3)?;
    let mut path: Vec<u32> = try_with_capacity(edges.len())?;
    let mut place_on_path = try_filled(NONE, graph.first_step.len())?;
    for mut node in 0..place_on_path.len() {
        while let Some(step) = graph.take_step_from(node) {
            place_on_path[node] = path.len() as u32;
            path.push(step);
            node = graph.starts[step as usize ^ 1] as usize;
            if place_on_path[node] != NONE {
                let start = place_on_path[node] as usize;
                let steps = &mut path[start..];
                steps
                    .iter()
                    .for_each(|&step| place_on_path[graph.starts[step as usize] as usize] = NONE);
                surfaces.extend(add_loop(steps, edges, mesh, &mut outlines)?);
                path.truncate(start);
            }
        }
    }
    mark_holes(&mut outlines, &surfaces)?;
    Ok(outlines)
}

/// Adds a loop, turned the way of most of its edges, and gives its surface. One without an open
/// edge is no border: it rings doubled triangles or an inner wall.
fn add_loop(
    steps: &mut [u32],
    edges: &[BorderEdge],
    mesh: &Mesh,
    out: &mut Outlines,
) -> Result<Option<u32>> {
    let edge_of = |step: u32| &edges[step as usize / 2];
    let Some(open) = steps.iter().map(|&step| edge_of(step)).find(|edge| edge.is_open) else {
        return Ok(None);
    };
    if 2 * steps.iter().filter(|&&step| step % 2 == 1).count() > steps.len() {
        steps.reverse();
        steps.iter_mut().for_each(|step| *step ^= 1);
    }
    let vertices = steps.iter().map(|&step| edge_of(step).ends[step as usize % 2]);
    out.push(vertices.map(|vertex| (mesh.positions[vertex as usize], vertex)))?;
    Ok(Some(open.surface))
}

/// Makes holes of all loops but each surface's largest.
fn mark_holes(outlines: &mut Outlines, surfaces: &[u32]) -> Result<()> {
    let mut order = try_collect(surfaces.len(), 0..surfaces.len())?;
    let area = |index: usize| outlines.spans[index].area;
    order.sort_unstable_by(|&a, &b| {
        surfaces[a].cmp(&surfaces[b]).then(area(b).total_cmp(&area(a))).then(a.cmp(&b))
    });
    for pair in order.windows(2) {
        outlines.set_hole(pair[1], surfaces[pair[0]] == surfaces[pair[1]]);
    }
    Ok(())
}
