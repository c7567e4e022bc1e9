//! The few edges that hold a mesh together, wherever it is cut.
//!
//! A vertex's lower neighbours fall into groups, which the triangles whose highest corner it is
//! connect, and one edge from the vertex into each group does for all. So any set of vertices is
//! connected by the edges kept here, together with those of the triangles that lie partly outside
//! it, exactly as it is by all edges. This is the lower-star filtration of discrete Morse theory.

use super::file_by_vertex;
use crate::Result;
use crate::memory::{try_collect, try_filled, try_grow};
use crate::spatial::DisjointSets;

#[derive(Clone, Debug)]
pub(crate) struct Forest {
    /// For each vertex a lower one at its position or across an edge, or else itself.
    pub(crate) parents: Vec<u32>,
    /// The edges into each vertex's further groups.
    pub(crate) links: Vec<[u32; 2]>,
    /// How many it was made from, which tells whether lids were among them.
    pub(super) triangle_count: usize,
}

impl Forest {
    pub(super) fn of(triangles: &[[u32; 3]], weld: &[u32]) -> Result<Self> {
        let opposites = triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|vertex| weld[vertex as usize]);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let middle = a ^ b ^ c ^ low ^ high;
            let across = [low, if middle < high { middle } else { low }];
            // The middle corner may have no other triangle that names the lowest as its neighbour.
            (low < high)
                .then_some([(high, across), (if low < middle { middle } else { high }, [low; 2])])
        });
        let (opposites, ends) = file_by_vertex(weld.len(), opposites)?;
        let mut parents = try_collect(weld.len(), weld.iter().copied())?;
        let mut groups = DisjointSets::from_parents(try_filled(0, weld.len())?);
        let (mut links, mut start) = (Vec::new(), 0);
        for (end, vertex) in ends.into_iter().zip(0..) {
            let edges = &opposites[std::mem::replace(&mut start, end) as usize..end as usize];
            let Some(&[first, _]) = edges.first() else { continue };
            edges.as_flattened().iter().for_each(|&corner| groups.isolate(corner));
            edges.iter().for_each(|&[a, b]| groups.join(a, b));
            parents[vertex as usize] = groups.root(first);
            for &[corner, _] in &edges[1..] {
                if groups.root(corner) != groups.root(first) {
                    groups.join(corner, first);
                    try_grow(&mut links, 1)?;
                    links.push([vertex, corner]);
                }
            }
        }
        Ok(Self { parents, links, triangle_count: triangles.len() })
    }
}
