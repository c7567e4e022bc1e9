//! How much of a bond's health a blast takes.

use super::section::Section;
use glam::{DVec2, DVec3};

/// What a blast covers of a large bond is measured at this many points a side.
const SAMPLES: u32 = 24;

pub(super) struct Blast {
    pub(super) point: DVec3,
    pub(super) radius: f64,
    pub(super) amount: f64,
}

impl Blast {
    /// All of the amount within half the radius, and from there evenly less. No place can lose more
    /// than it has.
    fn loss_at(&self, place: DVec3) -> f64 {
        let distance = place.distance(self.point);
        let share = if distance < self.radius { 2.0 - 2.0 * distance / self.radius } else { 0.0 };
        (self.amount * share.min(1.0)).min(1.0)
    }

    pub(super) fn loss_of(&self, section: &Section) -> f64 {
        let is_large = section.length() > self.radius;
        let mean = is_large.then(|| self.mean_over(section)).flatten();
        mean.unwrap_or_else(|| self.loss_at(section.center))
    }

    /// Over the polygon of the section's outermost points, unless that has no area.
    fn mean_over(&self, section: &Section) -> Option<f64> {
        let (center, outline) = (section.center, section.outline());
        if outline.iter().all(|&corner| self.loss_at(center + corner) == 1.0) {
            return Some(1.0);
        }
        // Along its length, so that a narrow section fills its box.
        let farthest = outline.into_iter().max_by_key(|it| it.length_squared().to_bits())?;
        let u = farthest.reject_from_normalized(section.normal).try_normalize()?;
        let v = section.normal.cross(u);
        let flatten = |offset: DVec3| DVec2::new(offset.dot(u), offset.dot(v));
        let corners = outline.map(flatten);
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        // Its normal may have been turned round since the points were found.
        let area = sides().map(|(a, b)| a.perp_dot(*b)).sum::<f64>() / 2.0;

        let middle = flatten(self.point - center);
        let low = corners.into_iter().reduce(DVec2::min)?.max(middle - self.radius);
        let high = corners.into_iter().reduce(DVec2::max)?.min(middle + self.radius);
        let cell = (high - low).max(DVec2::ZERO) / f64::from(SAMPLES);
        let place =
            |at: u32| low + cell * (DVec2::new((at % SAMPLES).into(), (at / SAMPLES).into()) + 0.5);
        let is_inside = |at: &DVec2| sides().all(|(a, b)| (b - a).perp_dot(at - a) * area >= 0.0);
        let covered = (0..SAMPLES * SAMPLES).map(place).filter(is_inside);
        let sum: f64 = covered.map(|at| self.loss_at(center + u * at.x + v * at.y)).sum();
        (area != 0.0).then(|| sum * cell.element_product() / area.abs())
    }
}
