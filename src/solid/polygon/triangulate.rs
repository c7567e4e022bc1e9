//! Fills loops with triangles that use each loop edge exactly once, whatever the geometry.
//!
//! That alone closes the mesh. If no triangle is inside out as well, each point is covered as
//! often as the loops wind around it. So the area of such triangles measures a result, and a bad
//! one is tried again in other ways. Loops that cross need new points, which `untangle` makes.

use super::ring::Ring;
use super::strip::strip;
use super::sweep::{Filling, Sweep};
use crate::geometry::rank;
use glam::Vec2;

/// The cosines and sines of the directions that further sweeps take.
const OTHER_DIRECTIONS: [Vec2; 4] =
    [Vec2::X, Vec2::new(0.28, 0.96), Vec2::new(-0.8, 0.6), Vec2::new(-0.6, -0.8)];
/// How many of a hole's points are tested to find the loop around it.
const SAMPLES: usize = 8;

/// A loop that is this many times the noise across is more than a speck.
const SPECK: f32 = 256.0;

/// Rounding turns over no triangle that is this many times the noise high: its apex and its base
/// each move by the noise along both axes.
const CURL: f32 = 4.0;

pub(crate) struct Triangulation {
    /// Of point numbers, turning as the outer loops do.
    pub(crate) triangles: Vec<[u32; 3]>,
    /// Whether some turn the wrong way by more than rounding, as where a loop crosses itself.
    pub(crate) is_folded: bool,
    /// Whether some outer loops were filled one way round and some the other. They may overlap.
    pub(super) has_opposite_families: bool,
    /// Whether some loop has a length and no area, as that of a two-sided sheet has.
    pub(crate) has_flat_loop: bool,
    /// Whether the loops turn clockwise on the whole.
    pub(crate) is_inside_out: bool,
}

impl Triangulation {
    /// Takes out the triangles that are turned over, if it is folded.
    #[inline]
    pub(super) fn take_folds(&mut self, places: &[Vec2]) -> Vec<[u32; 3]> {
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
    let has_flat_loop = rings.iter().any(|ring| {
        let tolerance = f64::from(noise) * f64::from(ring.extent());
        ring.extent() > SPECK * noise && ring.area.abs() <= 4.0 * tolerance
    });
    let is_inside_out = area_of(&rings) < 0.0;
    let sound = |triangles| Triangulation {
        triangles,
        is_folded: false,
        has_opposite_families: false,
        has_flat_loop,
        is_inside_out,
    };
    if let [ring] = &rings[..]
        && let Some(triangles) = strip(ring, places, noise)
    {
        return sound(triangles);
    }
    let tolerance = area_tolerance(&rings, noise);
    let mut filling = Sweep::run(&rings, places, Vec2::X, noise);
    if !is_folded(&filling, &rings, places, noise, tolerance) {
        return sound(filling.triangles);
    }
    let (mut retried, mut is_folded, mut has_opposite_families) =
        (Filling::default(), false, false);
    for family in families(&rings, places, noise) {
        let (own, is_own_folded) = fill_family(&family, places, noise, tolerance);
        retried.triangles.extend(own.triangles);
        retried.inverted_area += own.inverted_area;
        is_folded |= is_own_folded;
        let area = area_of(&family) * if is_inside_out { -1.0 } else { 1.0 };
        has_opposite_families |= area < -area_tolerance(&family, noise);
    }
    if retried.inverted_area < filling.inverted_area {
        filling = retried;
    } else {
        is_folded = true;
    }
    is_folded |= filling.inverted_area > tolerance;
    Triangulation { is_folded, has_opposite_families, ..sound(filling.triangles) }
}

/// Twice the signed area.
pub(super) fn area_of(rings: &[Ring<'_>]) -> f64 {
    rings.iter().map(|ring| ring.area).sum()
}

/// Twice the area that rounding alone can turn over.
pub(super) fn area_tolerance(rings: &[Ring<'_>], noise: f32) -> f64 {
    f64::from(noise) * f64::from(rings.iter().map(Ring::extent).fold(0.0, f32::max))
}

/// Whether more is turned over than rounding explains: in all, or in one triangle. A small curl
/// on a large loop has too little area to show in the sum.
#[inline]
fn is_folded(
    filling: &Filling,
    rings: &[Ring<'_>],
    places: &[Vec2],
    noise: f32,
    tolerance: f64,
) -> bool {
    let has_curl = || {
        let outward = if area_of(rings) < 0.0 { -1.0 } else { 1.0 };
        filling.triangles.iter().any(|triangle| {
            let [a, b, c] = triangle.map(|point| places[point as usize]);
            let width = (a.max(b).max(c) - a.min(b).min(c)).element_sum();
            (b - a).perp_dot(c - a) * outward < -CURL * noise * width
        })
    };
    let least_curl = f64::from(CURL * noise) * f64::from(CURL * noise);
    filling.inverted_area > tolerance || (filling.inverted_area > least_curl && has_curl())
}

/// Fills an outer loop and its holes, along other directions until one works. Also says whether
/// the best is still folded.
pub(super) fn fill_family(
    family: &[Ring<'_>],
    places: &[Vec2],
    noise: f32,
    tolerance: f64,
) -> (Filling, bool) {
    let mut best = Sweep::run(family, places, Vec2::X, noise);
    for direction in OTHER_DIRECTIONS {
        if !is_folded(&best, family, places, noise, tolerance) {
            return (best, false);
        }
        let attempt = Sweep::run(family, places, direction, 0.0);
        if attempt.inverted_area < best.inverted_area {
            best = attempt;
        }
    }
    let is_folded = is_folded(&best, family, places, noise, tolerance);
    (best, is_folded)
}

/// Groups each outer loop with its holes. A hole belongs to the smallest loop that holds the
/// most of it. One that lies in no loop is a shell that is inside out, and stands alone.
pub(super) fn families<'a>(rings: &[Ring<'a>], places: &[Vec2], noise: f32) -> Vec<Vec<Ring<'a>>> {
    let outward = area_of(rings).signum();
    let (mut outers, holes): (Vec<Ring<'_>>, Vec<_>) =
        rings.iter().partition(|ring| ring.area * outward >= 0.0);
    outers.sort_by_cached_key(|it| rank(it.area.abs()));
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
