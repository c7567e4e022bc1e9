//! Spans holes: with flat faces where the rim calls for them, and else with about the least
//! area, as a soap film would.
//!
//! That is near where the generalised winding number is a half (Jacobson, Kavan and
//! Sorkine-Hornung, "Robust Inside-Outside Segmentation using Generalized Winding Numbers", 2013).
//! Every lid has exactly its hole's rim for a border, whatever the geometry.

use super::facets::{self, FLAT};
use super::loops::Hole;
use crate::solid::polygon::{places_in, triangulate};
use crate::spatial::closest::area_normal;
use glam::{DVec3, Vec3};

/// Only so many of a shell's largest holes look for others to share a lid with.
const MAX_LEADERS: usize = 32;
/// A hole within another has at most this share of its area.
const INNER: f64 = 0.98;
/// Two holes face each other if the cosine between their normals is below this.
const FACING: f64 = -0.5;
/// A band between two holes must have at most this share of the area of a lid over each.
const BAND_GAIN: f64 = 0.8;
/// The least area is found exactly for up to this many corners. The work grows with their cube.
const MAX_EXACT: usize = 48;

type Corner = (u32, DVec3);

/// How a shell's holes are to be spanned.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    /// Whether a ring that lacks its inner face gets that back, and is not filled in.
    pub(super) may_band: bool,
    /// Negative if the shell faces in.
    pub(super) outward: f64,
    pub(super) noise: f32,
    /// Whether a flat face is known to lie in the air, and so may be no part of a lid.
    pub(super) is_air: &'a dyn Fn(&Hole) -> bool,
}

/// Appends the lids of one shell's holes, which come largest first. Says whether all are flat.
pub(super) fn span(holes: &[Hole], style: Style<'_>, lids: &mut Vec<[u32; 3]>) -> bool {
    let Style { may_band, outward, noise, is_air } = style;
    let (mut is_open, mut are_flat) = (vec![true; holes.len()], true);
    for (number, hole) in holes.iter().enumerate() {
        if !is_open[number] {
            continue;
        }
        let searched = if number < MAX_LEADERS { holes.len() } else { 0 };
        let near: Vec<_> = (number + 1..searched)
            .filter(|&at| is_open[at] && holes[at].center.distance(hole.center) <= hole.radius)
            .collect();
        let is_facing = |at: &usize| holes[*at].normal().dot(hole.normal()) < FACING;
        let is_in_plane = |other: &Hole| {
            let height = |corner: &Corner| (corner.1 - hole.center).dot(hole.normal()).abs();
            // One as large as this is the far side of a thin plank.
            other.area.length() < INNER * hole.area.length()
                && other.corners.iter().all(|corner| height(corner) <= FLAT * hole.radius)
        };
        let is_flat = hole.warp <= FLAT * hole.radius;
        let inner: Vec<_> = near.iter().copied().filter(|&at| is_in_plane(&holes[at])).collect();
        if is_flat && inner.iter().any(is_facing) {
            // The foot of a ring wall, around its rooms.
            inner.iter().for_each(|&at| is_open[at] = false);
            let all: Vec<_> =
                [hole].into_iter().chain(inner.iter().map(|&at| &holes[at])).collect();
            fill_flat(&all, noise, lids);
        } else if let Some(other) = near.into_iter().find(is_facing).filter(|_| may_band)
            && band(hole, &holes[other], lids)
        {
            (is_open[other], are_flat) = (false, false);
        } else if is_flat {
            fill_one(hole, noise, lids);
        } else if let Some(facets) = facets::split(hole, outward)
            && !facets.iter().any(is_air)
        {
            facets.iter().for_each(|facet| fill_one(facet, noise, lids));
        } else {
            fill_warped(&hole.corners, lids);
            are_flat = false;
        }
    }
    are_flat
}

fn fill_one(hole: &Hole, noise: f32, lids: &mut Vec<[u32; 3]>) {
    if !fan(hole, lids) {
        fill_flat(&[hole], noise, lids);
    }
}

/// Fills a flat hole from its first corner, if that sees all its sides.
fn fan(hole: &Hole, lids: &mut Vec<[u32; 3]>) -> bool {
    let ((hub, origin), sides) = (hole.corners[0], hole.corners[1..].windows(2));
    let is_seen = |side: &[Corner]| {
        let (a, b) = (side[0].1 - origin, side[1].1 - origin);
        // With a margin, so that corners along a straight side make no slivers.
        a.cross(b).dot(hole.area) > 1e-3 * a.dot(b).abs() * hole.area.abs().element_sum()
    };
    let sees_all = sides.clone().all(is_seen);
    lids.extend(sides.filter(|_| sees_all).map(|side| [hub, side[0].0, side[1].0]));
    sees_all
}

fn fill_flat(holes: &[&Hole], noise: f32, lids: &mut Vec<[u32; 3]>) {
    let corners: Vec<_> = holes.iter().flat_map(|hole| &hole.corners).collect();
    let offsets = corners.iter().map(|corner| corner.1 - holes[0].center);
    let places = places_in(holes[0].area.normalize_or(DVec3::Y), offsets);
    let numbers: Vec<_> = (0..corners.len() as u32).collect();
    let mut rest = &numbers[..];
    let loops = holes.iter().filter_map(|hole| rest.split_off(..hole.corners.len()));
    let triangles = triangulate(loops, &places, noise).triangles;
    lids.extend(triangles.iter().map(|triangle| triangle.map(|at| corners[at as usize].0)));
}

/// Joins two rims by a strip, taking the shorter step each time, if that is worth it.
fn band(one: &Hole, other: &Hole, lids: &mut Vec<[u32; 3]>) -> bool {
    let (a, b) = (&one.corners, &other.corners);
    let gap = |at: &usize| b[*at].1.distance_squared(a[0].1).to_bits();
    let start = (0..b.len()).min_by_key(gap).unwrap_or(0);
    // The rims turn opposite ways, so the second is walked backwards.
    let on_a = |step: usize| a[step % a.len()];
    let on_b = |step: usize| b[(start + 2 * b.len() - step) % b.len()];
    let (first, mut area, mut steps) = (lids.len(), 0.0, [0, 0]);
    while steps != [a.len(), b.len()] {
        let [i, j] = steps;
        let is_a_shorter = on_a(i + 1).1.distance(on_b(j).1) <= on_a(i).1.distance(on_b(j + 1).1);
        let along_a = j == b.len() || (i < a.len() && is_a_shorter);
        let corners = [on_a(i), if along_a { on_a(i + 1) } else { on_b(j + 1) }, on_b(j)];
        area += area_normal(corners.map(|corner| corner.1)).length() / 2.0;
        lids.push(corners.map(|corner| corner.0));
        steps[usize::from(!along_a)] += 1;
    }
    let is_worth_it = area <= BAND_GAIN * (one.area.length() + other.area.length());
    lids.truncate(if is_worth_it { lids.len() } else { first });
    is_worth_it
}

/// Parts a long rim where it is narrowest, until the parts are short enough to fill exactly.
fn fill_warped(corners: &[Corner], lids: &mut Vec<[u32; 3]>) {
    let mut pending = vec![corners.to_vec()];
    while let Some(rim) = pending.pop() {
        let count = rim.len();
        if count <= MAX_EXACT {
            fill_least_area(&rim, lids);
            continue;
        }
        // Neither part has under a quarter, so the work stays within n log n.
        let (quarter, stride) = (count / 4, (count / 64).max(1));
        let chords = (0..count - quarter).step_by(stride).flat_map(|from| {
            (from + quarter..count.min(from + 3 * quarter)).map(move |to| (from, to))
        });
        let length =
            |&(from, to): &(usize, usize)| rim[from].1.distance_squared(rim[to].1).to_bits();
        let (from, to) = chords.min_by_key(length).unwrap_or((0, count / 2));
        pending.extend([rim[from..=to].to_vec(), [&rim[to..], &rim[..=from]].concat()]);
    }
}

/// By dynamic programming (Barequet and Sharir, "Filling Gaps in the Boundary of a Polyhedron",
/// 1995). The best lid between two corners is a triangle and the best lids on its other sides.
fn fill_least_area(rim: &[Corner], lids: &mut Vec<[u32; 3]>) {
    let count = rim.len();
    let size = rim.iter().map(|it| it.1.distance(rim[0].1)).fold(f64::MIN_POSITIVE, f64::max);
    let points: Vec<Vec3> = rim.iter().map(|it| ((it.1 - rim[0].1) / size).as_vec3()).collect();
    let [x, y, z] = [0, 1, 2].map(|axis| points.iter().map(|it| it[axis]).collect::<Vec<_>>());
    // Each area is kept under both its corners, so that the inner loop reads in rows.
    let (mut areas, mut apexes) = (vec![0.0f32; count * count], vec![0; count * count]);
    let mut costs = [0.0f32; MAX_EXACT];
    for width in 2..count {
        for (from, to) in (0..count - width).zip(width..) {
            let (origin, chord, between) = (points[from], points[to] - points[from], from + 1..to);
            let [before, after] = [from, to].map(|end| &areas[end * count..][between.clone()]);
            let [x, y, z] = [&x, &y, &z].map(|axis| &axis[between.clone()]);
            let costs = &mut costs[..width - 1];
            for at in 0..costs.len() {
                let area = chord.cross(Vec3::new(x[at], y[at], z[at]) - origin).length();
                costs[at] = before[at] + after[at] + area;
            }
            let least = costs.iter().map(|cost| cost.to_bits()).min().unwrap_or(0);
            let apex = costs.iter().position(|cost| cost.to_bits() == least).unwrap_or(0);
            (areas[from * count + to], areas[to * count + from]) = (costs[apex], costs[apex]);
            apexes[from * count + to] = from + 1 + apex;
        }
    }
    let mut pending = vec![(0, count - 1)];
    while let Some((from, to)) = pending.pop() {
        if to - from > 1 {
            let apex = apexes[from * count + to];
            lids.push([from, apex, to].map(|corner| rim[corner].0));
            pending.extend([(from, apex), (apex, to)]);
        }
    }
}
