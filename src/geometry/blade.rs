//! The surface that a cutting edge sweeps.

use super::{Aabb, check_points};
use crate::Result;
use crate::error::ensure;
use crate::memory::try_grow;
use glam::{DVec3, Vec3};

/// A stroke that has this many positions is thinned out, which bounds its memory and its cuts' time.
const MAX_POSITIONS: usize = 1024;
/// Thinning goes on until no more than these are left.
const THINNED_POSITIONS: usize = 768;
/// The latest positions stay, since they tell where the blade goes next.
const RECENT_POSITIONS: usize = 8;
/// How far a position that is left out may lie from the stroke, in lengths of the blade. Each is
/// tried in turn.
const THINNING_TOLERANCES: [f64; 4] = [1e-5, 1e-4, 1e-3, 1e-2];
/// One step takes the place of at most so many, which keeps thinning linear.
const LONGEST_MERGE: usize = 16;

/// A stroke: the positions of a straight edge, frame after frame, in the space of what it cuts.
/// Two positions make a rectangle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blade {
    positions: Vec<[Vec3; 2]>,
    area: f64,
}

impl Blade {
    /// Sweeps the edge on to a new position, or starts the stroke there. A long stroke leaves out
    /// the positions that add least to its shape, and if need be its oldest.
    pub fn move_to(&mut self, hilt: Vec3, tip: Vec3) -> Result<()> {
        crate::fault::point!();
        check_points(&[hilt, tip], "the blade's ends")?;
        ensure!(hilt != tip, "the blade's hilt and tip are both at {hilt}, so it sweeps no area");
        let last = self.positions.last().copied();
        if last == Some([hilt, tip]) {
            return Ok(());
        }
        if self.positions.len() == MAX_POSITIONS {
            self.thin_out();
        }
        try_grow(&mut self.positions, 1)?;
        self.positions.push([hilt, tip]);
        let facets = last.into_iter().flat_map(|last| Facet::between(last, [hilt, tip]));
        self.area = facets.fold(self.area, |area, facet| area + facet.normal().length() / 2.0);
        Ok(())
    }

    fn thin_out(&mut self) {
        for tolerance in THINNING_TOLERANCES {
            let (end, positions) = (self.positions.len() - RECENT_POSITIONS, &mut self.positions);
            let (mut kept, mut from) = (1, 0);
            while from < end {
                let ends = from + 2..=end.min(from + LONGEST_MERGE);
                let merged = ends.take_while(|&to| is_straight(&positions[from..=to], tolerance));
                from = merged.last().unwrap_or(from + 1);
                positions[kept] = positions[from];
                kept += 1;
            }
            positions.drain(kept..=end);
            if positions.len() <= THINNED_POSITIONS {
                return;
            }
        }
        self.positions.drain(..self.positions.len() - THINNED_POSITIONS);
    }

    /// The hilt and the tip at each position.
    pub fn positions(&self) -> &[[Vec3; 2]] {
        &self.positions
    }

    /// The area swept so far.
    pub fn area(&self) -> f64 {
        self.area
    }

    pub(crate) fn check_area(&self) -> Result<()> {
        ensure!(
            self.area() > 0.0,
            "the blade has swept no area; move it across its own length first"
        );
        Ok(())
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::around(self.positions.as_flattened())
    }

    /// The triangles of the swept surface, in order, but for those without area.
    pub(crate) fn facets(&self) -> impl Iterator<Item = Facet> {
        self.positions.windows(2).flat_map(|pair| Facet::between(pair[0], pair[1]))
    }
}

/// Whether one step from the first position to the last passes near all the others.
fn is_straight(positions: &[[Vec3; 2]], tolerance: f64) -> bool {
    let first = positions[0].map(Vec3::as_dvec3);
    let offset = |ends: &[Vec3; 2]| [0, 1].map(|end| ends[end].as_dvec3() - first[end]);
    let dot = |a: [DVec3; 2], b: [DVec3; 2]| a[0].dot(b[0]) + a[1].dot(b[1]);
    let step = offset(&positions[positions.len() - 1]);
    let allowed = tolerance * tolerance * first[0].distance_squared(first[1]);
    positions.iter().map(offset).all(|own| {
        let along = (dot(own, step) / dot(step, step).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let miss = [0, 1].map(|end| own[end] - step[end] * along);
        dot(miss, miss) <= allowed
    })
}

/// One triangle of a stroke.
#[derive(Clone, Copy)]
pub(crate) struct Facet(pub(crate) [DVec3; 3]);

impl Facet {
    /// Those of one step that have an area.
    pub(crate) fn between(from: [Vec3; 2], to: [Vec3; 2]) -> impl Iterator<Item = Self> + Clone {
        let [[hilt, tip], [next_hilt, next_tip]] = [from, to].map(|ends| ends.map(Vec3::as_dvec3));
        let has_area = |facet: &Self| {
            let [a, b, c] = facet.0;
            facet.normal().length() > 1e-7 * a.distance_squared(b).max(a.distance_squared(c))
        };
        [Self([hilt, tip, next_tip]), Self([hilt, next_tip, next_hilt])]
            .into_iter()
            .filter(has_area)
    }

    /// Twice the area long: the hilt-to-tip direction crossed with the motion.
    pub(crate) fn normal(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    /// Whether the line through `point` along `direction` meets it. Neighbours leave no gap.
    fn lies_over(&self, point: DVec3, direction: DVec3) -> bool {
        let [a, b, c] = self.0.map(|corner| corner - point);
        let turns = DVec3::new(
            a.cross(b).dot(direction),
            b.cross(c).dot(direction),
            c.cross(a).dot(direction),
        );
        (turns.min_element() >= 0.0) != (turns.max_element() <= 0.0)
    }

    /// The fraction of the way from `from` to `to` at which that segment passes through it.
    pub(crate) fn crossing(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let [start, end] = [from, to].map(|point| (point - self.0[0]).dot(self.normal()));
        ((start > 0.0) != (end > 0.0) && self.lies_over(from, to - from))
            .then(|| start / (start - end))
    }
}
