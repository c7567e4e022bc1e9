//! Fills loops with triangles that use each loop edge exactly once, whatever the geometry.
//!
//! That alone closes the mesh. If no triangle is inside out as well, each point is covered as
//! often as the loops wind around it. So the area of such triangles measures a result, and a bad
//! one is tried again in other ways.

mod sweep;

use super::outline::Chains;
use glam::Vec2;
use sweep::{Filling, Sweep};

/// The cosines and sines of the directions that further sweeps take.
const OTHER_DIRECTIONS: [Vec2; 4] =
    [Vec2::X, Vec2::new(0.28, 0.96), Vec2::new(-0.8, 0.6), Vec2::new(-0.6, -0.8)];
/// How many of a hole's points are tested to find the loop around it.
const SAMPLES: usize = 8;

/// A loop, with what the sweep and the search for holes need to know of it.
#[derive(Clone, Copy)]
struct Ring<'a> {
    points: &'a [u32],
    /// Twice the signed area.
    area: f64,
    min: Vec2,
    max: Vec2,
}

impl<'a> Ring<'a> {
    fn new(points: &'a [u32], places: &[Vec2]) -> Self {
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

    fn surrounds(&self, place: Vec2, places: &[Vec2]) -> bool {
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

/// Triangles of point numbers, turning as the outer loops do. `noise` is how far rounding may
/// have moved a place, and `shell_of` tells which shell a point lies on.
pub(super) fn triangulate(
    loops: &Chains,
    places: &[Vec2],
    noise: f32,
    shell_of: &mut dyn FnMut(u32) -> u32,
) -> Vec<[u32; 3]> {
    let rings: Vec<_> = loops.iter().map(|points| Ring::new(points, places)).collect();
    let extent = rings.iter().map(|ring| (ring.max - ring.min).max_element()).fold(0.0, f32::max);
    let tolerance = f64::from(noise) * f64::from(extent);
    let filling = Sweep::run(&rings, places, Vec2::X, noise);
    if filling.inverted_area <= tolerance {
        return filling.triangles;
    }

    let mut retried = Filling::default();
    for family in families(&rings, places, noise, shell_of) {
        let mut attempts =
            OTHER_DIRECTIONS.iter().map(|&direction| Sweep::run(&family, places, direction, 0.0));
        let mut best = Sweep::run(&family, places, Vec2::X, noise);
        while best.inverted_area > tolerance
            && let Some(attempt) = attempts.next()
        {
            if attempt.inverted_area < best.inverted_area {
                best = attempt;
            }
        }
        retried.triangles.extend(best.triangles);
        retried.inverted_area += best.inverted_area;
    }
    if retried.inverted_area < filling.inverted_area {
        retried.triangles
    } else {
        filling.triangles
    }
}

/// Groups each outer loop with its holes. A hole belongs to the smallest loop that holds the
/// most of it, on its own shell if there is a choice. One that lies in no loop is a shell that is
/// inside out, and stands alone.
fn families<'a>(
    rings: &[Ring<'a>],
    places: &[Vec2],
    noise: f32,
    shell_of: &mut dyn FnMut(u32) -> u32,
) -> Vec<Vec<Ring<'a>>> {
    let outward = rings.iter().map(|ring| ring.area).sum::<f64>().signum();
    let (mut outers, holes): (Vec<Ring<'_>>, Vec<_>) =
        rings.iter().partition(|ring| ring.area * outward >= 0.0);
    outers.sort_by(|a, b| a.area.abs().total_cmp(&b.area.abs()));
    let mut families: Vec<_> = outers.iter().map(|&outer| vec![outer]).collect();
    for hole in holes {
        let is_roomy = |outer: &Ring<'_>| {
            outer.area.abs() >= hole.area.abs()
                && (outer.min - noise).cmple(hole.min).all()
                && (outer.max + noise).cmpge(hole.max).all()
        };
        let samples = hole.points.iter().step_by(hole.points.len().div_ceil(SAMPLES));
        let (mut most, mut parent) = (0, None::<usize>);
        for (index, outer) in outers.iter().enumerate().filter(|(_, outer)| is_roomy(outer)) {
            // Two copies of a shell get one copy of its hole each.
            let is_spare = |family: &[Ring<'_>]| {
                family.iter().all(|ring| ring.min != hole.min || ring.max != hole.max)
            };
            let held = samples
                .clone()
                .filter(|&&point| outer.surrounds(places[point as usize], places))
                .count();
            let mut is_closer_kin = |rival: usize| {
                let [own, this, other] =
                    [&hole, outer, &outers[rival]].map(|ring| shell_of(ring.points[0]));
                this == own && other != own
            };
            let is_better = held > most || (held == most && parent.is_some_and(&mut is_closer_kin));
            if is_better && is_spare(&families[index][1..]) {
                (most, parent) = (held, Some(index));
            }
        }
        match parent {
            Some(index) => families[index].push(hole),
            None => families.push(vec![hole]),
        }
    }
    families
}
