//! Fills loops with triangles that use each loop edge exactly once, whatever the geometry.
//!
//! That alone closes the mesh. If no triangle is inside out as well, each point is covered as
//! often as the loops wind around it. So the area of such triangles measures a result, and a bad
//! one is tried again in other ways.

use super::ring::Ring;
use super::strip::strip;
use super::sweep::{Filling, Sweep};
use glam::Vec2;

/// The cosines and sines of the directions that further sweeps take.
const OTHER_DIRECTIONS: [Vec2; 4] =
    [Vec2::X, Vec2::new(0.28, 0.96), Vec2::new(-0.8, 0.6), Vec2::new(-0.6, -0.8)];
/// How many of a hole's points are tested to find the loop around it.
const SAMPLES: usize = 8;

/// A loop that is this many times the noise across is more than a speck.
const SPECK: f32 = 256.0;

pub(crate) struct Triangulation {
    /// Of point numbers, turning as the outer loops do.
    pub(crate) triangles: Vec<[u32; 3]>,
    /// Whether some turn the wrong way by more than rounding, as where a loop crosses itself.
    pub(crate) is_folded: bool,
    /// Whether some loop has a length and no area, as that of a two-sided sheet has.
    pub(crate) has_flat_loop: bool,
    /// Whether the loops turn clockwise on the whole.
    pub(crate) is_inside_out: bool,
}

impl Triangulation {
    /// Takes out the triangles that are turned over, if it is folded. They must not be drawn
    /// unless the mesh has to stay closed as drawn.
    pub(crate) fn take_folds(&mut self, places: &[Vec2]) -> Vec<[u32; 3]> {
        let outward = if self.is_inside_out { -1.0 } else { 1.0 };
        let is_turned = |triangle: &mut [u32; 3]| {
            let [a, b, c] = triangle.map(|point| places[point as usize]);
            (b - a).perp_dot(c - a) * outward < 0.0
        };
        if self.is_folded { self.triangles.extract_if(.., is_turned).collect() } else { Vec::new() }
    }
}

/// `noise` is how far rounding may have moved a place.
pub(crate) fn triangulate<'a>(
    loops: impl Iterator<Item = &'a [u32]>,
    places: &[Vec2],
    noise: f32,
) -> Triangulation {
    let rings: Vec<_> = loops.map(|points| Ring::new(points, places)).collect();
    let extent_of = |ring: &Ring<'_>| (ring.max - ring.min).max_element();
    let tolerance = |extent: f32| f64::from(noise) * f64::from(extent);
    let has_flat_loop = rings.iter().any(|ring| {
        extent_of(ring) > SPECK * noise && ring.area.abs() <= 4.0 * tolerance(extent_of(ring))
    });
    let is_inside_out = rings.iter().map(|ring| ring.area).sum::<f64>() < 0.0;
    if let [ring] = &rings[..]
        && let Some(triangles) = strip(ring, places, noise)
    {
        return Triangulation { triangles, is_folded: false, has_flat_loop, is_inside_out };
    }
    let tolerance = tolerance(rings.iter().map(extent_of).fold(0.0, f32::max));
    let mut filling = Sweep::run(&rings, places, Vec2::X, noise);
    if filling.inverted_area > tolerance {
        let retried = by_families(&rings, places, noise, tolerance);
        if retried.inverted_area < filling.inverted_area {
            filling = retried;
        }
    }
    let is_folded = filling.inverted_area > tolerance;
    Triangulation { triangles: filling.triangles, is_folded, has_flat_loop, is_inside_out }
}

/// Fills each outer loop by itself, along other directions until one works.
fn by_families(rings: &[Ring<'_>], places: &[Vec2], noise: f32, tolerance: f64) -> Filling {
    let mut retried = Filling::default();
    for family in families(rings, places, noise) {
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
    retried
}

/// Groups each outer loop with its holes. A hole belongs to the smallest loop that holds the
/// most of it. One that lies in no loop is a shell that is inside out, and stands alone.
fn families<'a>(rings: &[Ring<'a>], places: &[Vec2], noise: f32) -> Vec<Vec<Ring<'a>>> {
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
            if held > most && is_spare(&families[index][1..]) {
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
