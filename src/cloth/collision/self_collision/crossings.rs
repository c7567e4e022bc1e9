//! Counts the triangles that pass through each other, however many they are.

use super::exemptions::Exemptions;
use super::tangles::{Crossing, piercings};
use crate::Result;
use crate::cloth::collision::faces::Faces;
use crate::cloth::points::Point;
use crate::error::ensure;
use crate::geometry::Aabb;
use crate::geometry::wide::LANES;
use crate::spatial::tree::Tree;

/// The count gives up after comparing this many pairs, which takes about a second.
const MAX_COMPARISONS: usize = 1 << 26;

/// Those at stitches and those that cross in the rest shape do not count.
pub(crate) fn count_crossings(
    faces: &Faces,
    stitches: impl Iterator<Item = [u32; 2]> + Clone,
    points: &[Point],
) -> Result<u32> {
    let (mut at_rest, mut count) = (Vec::new(), 0);
    for_each_crossing(faces, &faces.rest, |crossing| at_rest.extend(crossing.as_flattened()))?;
    let exemptions = Exemptions::new(faces, stitches, &at_rest);
    for_each_crossing(faces, points, |[a, b]| {
        count += u32::from(!exemptions.covers(faces, &a, &b))
    })?;
    Ok(count)
}

fn for_each_crossing(
    faces: &Faces,
    points: &[Point],
    mut visit: impl FnMut(Crossing),
) -> Result<()> {
    let corners = |face: usize| faces.list[face].corners;
    let bounds =
        |face: usize| Aabb::of_triangle(corners(face).map(|at| points[at as usize].position));
    if faces.list.is_empty() {
        return Ok(());
    }
    let (tree, order) = Tree::build(faces.list.len(), LANES, bounds)?;
    let mut comparisons = 0;
    for face in 0..faces.list.len() {
        tree.visit_overlapping(&bounds(face), |leaf| {
            for other in order[leaf].iter().map(|&other| other as usize).filter(|&it| it > face) {
                let pair = [corners(face), corners(other)];
                comparisons += 1;
                if !pair[0].iter().any(|at| pair[1].contains(at))
                    && piercings(pair, points).is_some()
                {
                    visit(pair);
                }
            }
        });
        ensure!(
            comparisons <= MAX_COMPARISONS + 64 * face,
            LimitExceeded,
            "the cloth is too crushed for its crossings to be counted"
        );
    }
    Ok(())
}
