//! What a cut left uncapped, in a piece that the host has read back.
//!
//! A cut caps all that is solid. So no lid lies in the plane of a cap, and a border there is a
//! sheet's: that of a pit which was cut open, and has no flat rim left to be known by.
//! From there the pit is all that is flat or hollow, as far as the ridge of its lip.

use super::faces::{Faces, HalfEdge, Kind};
use super::seams::crack_width;
use super::shells::{Shell, Shells};
use crate::geometry::{rank, tolerance};
use crate::spatial::DisjointSets;
use glam::DVec3;

/// An edge is a ridge if it bends outwards by an angle whose sine is above this: about 1°.
const RIDGE: f64 = 0.02;
/// Only so many planes are tried. That is more than a shard has, but a bent cap has no end of them.
const MAX_PLANES: usize = 32;

/// The plane of one of a cap's triangles.
pub(super) struct CapPlane {
    origin: DVec3,
    normal: DVec3,
    /// How far from it rounding may put a point of the same cut, anywhere in the shell.
    slack: f64,
}

impl CapPlane {
    pub(super) fn distance(&self, position: DVec3) -> f64 {
        (position - self.origin).dot(self.normal).abs()
    }

    fn holds<const N: usize>(&self, faces: &Faces<'_>, vertices: [u32; N]) -> bool {
        vertices.into_iter().all(|vertex| self.distance(faces.position(vertex)) <= self.slack)
    }
}

/// The triangles of the pits that were cut open. `borders` are the shell's unpaired sides.
pub(super) fn cut_pits(
    faces: &Faces<'_>,
    shells: &Shells,
    shell: &Shell,
    borders: &[HalfEdge],
    planes: &[CapPlane],
) -> Vec<u32> {
    let seeds = planes.iter().flat_map(|plane| bare_sides(faces, shells, borders, plane));
    let seeds: Vec<_> = seeds.map(HalfEdge::triangle).collect();
    if seeds.is_empty() { seeds } else { spread(faces, shells, shell, seeds) }
}

/// The planes in which cuts have capped a shell.
pub(super) fn cap_planes(faces: &Faces<'_>, shells: &Shells, shell: &Shell) -> Vec<CapPlane> {
    let (noise, size) = (tolerance::rim_noise(&faces.mesh.bounds), shell.bounds.diagonal());
    let caps = shells.triangles(shell).iter().filter(|&&at| faces.kinds[at as usize] == Kind::Cap);
    let planes = caps.filter_map(|&triangle| {
        let corners = shells.corners(faces, triangle);
        let ([a, b, c], area) = (corners.map(|it| faces.position(it)), faces.area_of(corners));
        // Rounding tilts a triangle by the noise over its least height.
        let height = area.length() / a.distance(b).max(b.distance(c)).max(c.distance(a));
        let slack = noise * (1.0 + f64::from(size) / height);
        let plane = CapPlane { origin: a, normal: area.try_normalize()?, slack };
        (slack <= crack_width(&faces.mesh.bounds)).then_some((plane, corners))
    });
    let mut candidates: Vec<_> = planes.collect();
    candidates.sort_by_cached_key(|it| rank(it.0.slack));
    let mut planes = Vec::<CapPlane>::new();
    for (plane, corners) in candidates {
        if planes.len() < MAX_PLANES && !planes.iter().any(|it| it.holds(faces, corners)) {
            planes.push(plane);
        }
    }
    planes
}

/// The borders that lie in a cap's plane, but for those that run around a solid, as the open foot
/// of a leg does that happens to end there.
fn bare_sides(
    faces: &Faces<'_>,
    shells: &Shells,
    borders: &[HalfEdge],
    plane: &CapPlane,
) -> Vec<HalfEdge> {
    let is_bare = |side: &HalfEdge| {
        faces.kinds[side.triangle() as usize] != Kind::Cap && plane.holds(faces, faces.edge(*side))
    };
    let sides: Vec<_> = borders.iter().copied().filter(is_bare).collect();
    let mut ends: Vec<_> = sides
        .iter()
        .zip(0..)
        .flat_map(|(&side, at)| faces.edge(side).map(|end| (end, at)))
        .collect();
    ends.sort_unstable();
    let mut chains = DisjointSets::new(sides.len());
    for pair in ends.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        chains.join(pair[0].1, pair[1].1);
    }
    // For each chain, twice the area that a cap would have had, less what rounding can give.
    let (roots, mut areas) = (chains.roots(), vec![0.0; sides.len()]);
    for (&side, &root) in sides.iter().zip(roots.iter()) {
        let origin = faces.position(faces.edge(sides[root as usize])[0]);
        let [from, to] = shells.border(faces, side, 0).ends.map(|end| faces.position(end) - origin);
        areas[root as usize] += to.cross(from).dot(plane.normal) - plane.slack * from.distance(to);
    }
    sides
        .into_iter()
        .zip(roots.iter())
        .filter(|it| areas[*it.1 as usize] <= 0.0)
        .map(|it| it.0)
        .collect()
}

/// All that the `pending` triangles reach over edges that are no ridges. A cap and the triangles
/// that it closes are solid, and stop the spread.
fn spread(faces: &Faces<'_>, shells: &Shells, shell: &Shell, mut pending: Vec<u32>) -> Vec<u32> {
    let sides_of = |triangle: u32| [0, 1, 2].map(|corner| HalfEdge(3 * triangle + corner));
    let members = shells.triangles(shell);
    let mut sides: Vec<_> =
        members.iter().flat_map(|&at| sides_of(at)).map(|side| (faces.edge(side), side)).collect();
    sides.sort_unstable();
    let on_edges_of = |triangle: u32| {
        let sides = &sides;
        sides_of(triangle).into_iter().flat_map(move |side| {
            let edge = faces.edge(side);
            let from_edge = &sides[sides.partition_point(|it| it.0 < edge)..];
            from_edge.iter().take_while(move |it| it.0 == edge).map(|it| it.1)
        })
    };
    let is_cap = |side: HalfEdge| faces.kinds[side.triangle() as usize] == Kind::Cap;
    let (mut is_seen, mut pit) = (vec![false; members.len()], Vec::new());
    while let Some(triangle) = pending.pop() {
        // A shell's triangles are listed in order.
        let Ok(member) = members.binary_search(&triangle) else { continue };
        if std::mem::replace(&mut is_seen[member], true) || on_edges_of(triangle).any(is_cap) {
            continue;
        }
        pit.push(triangle);
        let normal = faces.area_of(shells.corners(faces, triangle)).normalize_or_zero();
        let onward = on_edges_of(triangle).filter(|&side| faces.wing(side).dot(normal) >= -RIDGE);
        pending.extend(onward.map(HalfEdge::triangle));
    }
    pit
}
