//! One loop of a region.

use glam::Vec2;

/// A loop, with what the sweep and the search for holes need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Ring<'a> {
    pub(super) points: &'a [u32],
    /// Twice the signed area.
    pub(super) area: f64,
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

impl<'a> Ring<'a> {
    pub(super) fn new(points: &'a [u32], places: &[Vec2]) -> Self {
        let origin = places[points[0] as usize];
        let mut ring = Self { points, area: 0.0, min: origin, max: origin };
        let mut before = glam::DVec2::ZERO;
        for place in points.iter().map(|&point| places[point as usize]) {
            let offset = (place - origin).as_dvec2();
            ring.area += before.perp_dot(offset);
            (ring.min, ring.max, before) = (ring.min.min(place), ring.max.max(place), offset);
        }
        ring
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        self.points.iter().zip(self.points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    pub(super) fn extent(&self) -> f32 {
        (self.max - self.min).max_element()
    }

    pub(super) fn surrounds(&self, place: Vec2, places: &[Vec2]) -> bool {
        let mut before = places[self.points[self.points.len() - 1] as usize] - place;
        let mut winding = 0;
        for after in self.points.iter().map(|&point| places[point as usize] - place) {
            if (before.y > 0.0) != (after.y > 0.0)
                && (before.perp_dot(after) > 0.0) == (after.y > 0.0)
            {
                winding += if after.y > 0.0 { 1 } else { -1 };
            }
            before = after;
        }
        winding != 0
    }
}
