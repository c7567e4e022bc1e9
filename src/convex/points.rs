//! The exact hull of some points, with polygons for faces and only true corners for vertices.

use super::Hull;
use super::merge::Regions;
use super::quickhull::Surface;
use crate::Result;
use crate::geometry::{Aabb, tolerance};
use crate::memory::try_with_capacity;
use glam::Vec3;
use std::borrow::Cow;
use std::ops::RangeInclusive;

const MAX_REBUILDS: usize = 3;

/// The hull of at least one finite point, or `None` if it would be flat.
pub(super) fn around(points: &[Vec3]) -> Result<Option<Hull>> {
    let bounds = Aabb::around(points);
    // Far from the origin rounding is coarse, and allowing for all of it would lose the shape.
    let tolerance = tolerance::hull_slack(&bounds).min(1e-4 * f64::from(bounds.diagonal()));
    let Some(surface) = Surface::around(points, points.len(), tolerance)? else {
        return Ok(None);
    };
    let (mut regions, mut points) = (Regions::of(surface)?, Cow::Borrowed(points));
    // A point within an edge or a face becomes a vertex if it is added before that edge's or
    // face's corners. Building again, true corners first, leaves such points out.
    for round in 0..MAX_REBUILDS {
        let meetings = regions.meetings()?;
        let having = |counts: RangeInclusive<u8>| {
            let counted = points.iter().zip(&meetings);
            counted.filter(move |(_, count)| counts.contains(count)).map(|(point, _)| *point)
        };
        let corners = having(3..=3).count();
        if corners < 4 || having(1..=2).next().is_none() {
            break;
        }
        // Only the first round forgets points, so that what is left out does not add up.
        let others = u8::from(round == 0)..=2;
        let mut ordered = try_with_capacity(corners + having(others.clone()).count())?;
        ordered.extend(having(3..=3).chain(having(others)));
        let Some(surface) = Surface::around(&ordered, corners, tolerance)? else { break };
        (regions, points) = (Regions::of(surface)?, Cow::Owned(ordered));
    }
    Ok(Some(regions.to_hull(&points)?).filter(|hull| !hull.is_flat()))
}
