//! Whether a ray runs exactly along a plane. Such a ray hits no triangle in it, and finding that out
//! one triangle at a time takes exact arithmetic for each.

use super::exact::{Exact, determinant};
use crate::geometry::Transform;
use glam::DVec3;

/// Whether a world heading lies in the plane of two vectors of an object.
pub(super) fn runs_along(heading: DVec3, transform: &Transform, edges: [DVec3; 2]) -> bool {
    let linear = transform.linear();
    // Where each term of the determinant has a factor of zero, no arithmetic is needed.
    let filled = |edge: DVec3| {
        [0, 1, 2].map(|axis| (linear.row(axis).cmpne(DVec3::ZERO) & edge.cmpne(DVec3::ZERO)).any())
    };
    let [first, second] = edges.map(filled);
    let has_term = |&[a, b, c]: &[usize; 3]| {
        heading[a] != 0.0 && (first[b] && second[c] || first[c] && second[b])
    };
    if ![[0, 1, 2], [1, 2, 0], [2, 0, 1]].iter().any(has_term) {
        return true;
    }
    let [first, second] = edges.map(|edge| {
        [0, 1, 2].map(|axis| {
            let mut sum = Exact::new(0.0);
            (0..3).for_each(|part| sum.add_product(linear.row(axis)[part], edge[part]));
            sum
        })
    });
    determinant(&heading.to_array().map(Exact::new), &first, &second) == 0.0
}

/// The edges of the latest triangles that a ray ran along. A grid on a slope repeats two pairs.
#[derive(Default)]
pub(super) struct Parallels([Option<[DVec3; 2]>; 2]);

impl Parallels {
    /// False also where an edge cannot be held exactly.
    pub(super) fn include(
        &mut self,
        heading: DVec3,
        transform: &Transform,
        [a, b, c]: [DVec3; 3],
    ) -> bool {
        let edges = [b - a, c - a];
        // Knuth's error of a sum.
        let is_exact = |end: DVec3, edge: DVec3| {
            let taken = edge - end;
            (end - (edge - taken)) - (a + taken) == DVec3::ZERO
        };
        if !(is_exact(b, edges[0]) && is_exact(c, edges[1])) {
            return false;
        }
        if !self.0.contains(&Some(edges)) {
            if !runs_along(heading, transform, edges) {
                return false;
            }
            self.0 = [Some(edges), self.0[0]];
        }
        true
    }
}
