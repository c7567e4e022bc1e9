//! Calls each shell a solid or a sheet, and closes the solids.
//!
//! Seen from just inside a surface, the share of the view that its holes take is about their
//! lids' area over its own. So a small share means a winding number near one, and a solid. Near
//! a half the number cannot tell a floor tile from a cape. The tile's sides rise steeply from a
//! flat border, and the cape's do not.

use super::edges::Pairing;
use super::faces::{Faces, HalfEdge, Kind};
use super::form::{CREASE, HARD_EDGE, has_corners, has_creases};
use super::loops::{Hole, HoleFinder, uncancelled};
use super::seams::{Border, SKEW, Seams, Segment, crack_width};
use super::shells::{Shell, Shells};
use super::uncapped::{CapPlane, cap_planes, cut_pits};
use super::{facets, lids};
use crate::Result;
use crate::geometry::{Moments, tolerance};
use crate::spatial::inside::crossing;
use glam::DVec3;
use std::ops::Range;

/// A shell is a solid if its lids have at most this share of its area. A hemisphere has 0.5, and
/// a cape that wraps half around has 0.8.
const MOSTLY_CLOSED: f64 = 0.4;
/// The same for a shell with creases, which cloth has not.
const HALF_CLOSED: f64 = 0.6;
/// The same for one with hard edges that flat lids close, as they do a ramp.
const FACETED: f64 = 0.75;
/// With more than this share, a shell is as good as flat. A tile 200 times as wide as it is
/// thick has 0.98.
const FLAT: f64 = 0.995;
/// A border is flat if it strays from its plane by at most these shares of the shell's mean
/// thickness, which rules out pleats, and of its own radius.
const FLAT_BORDER: [f64; 2] = [0.25, 0.05];
/// The cosine of the least angle, 40°, at which a side rises steeply.
const STEEP: f64 = 0.766;
/// Only a lid with this share of its shell's area is checked for a pit that passes through it.
const WIDE_LID: f64 = 0.25;

/// A shell that encloses something.
#[derive(Clone)]
pub(super) struct Enclosure {
    /// Its part of [`Verdicts::lids`].
    pub(super) lids: Range<usize>,
    /// Negative if it faces in.
    pub(super) volume: f64,
    /// The area of its lids over its own.
    pub(super) openness: f64,
    has_flat_lids: bool,
    /// A short tube that faces in. It is a sheet unless it lines a hole through an open solid.
    pub(super) is_lining: bool,
}

#[derive(Default)]
pub(super) struct Verdicts {
    /// `None` for a sheet.
    pub(super) of_shell: Vec<Option<Enclosure>>,
    pub(super) lids: Vec<[u32; 3]>,
    /// The triangles that hang out through a lid, as a pit in a floor tile does.
    pub(super) pits: Vec<u32>,
    /// The shells that are closed and flat.
    pub(super) flattened: Vec<usize>,
    /// One side of each sheet that is closed around nothing, ascending.
    pub(super) backs: Vec<u32>,
}

/// What is judged of one shell.
struct Case<'a> {
    shell: &'a Shell,
    segments: &'a [Segment],
    slivers: &'a [(u32, [u32; 3])],
    /// Empty unless it is an open piece.
    cap_planes: Vec<CapPlane>,
}

struct Judge<'a> {
    faces: &'a Faces<'a>,
    shells: &'a Shells,
    borders: &'a [Border],
    finder: HoleFinder<'a>,
    verdicts: Verdicts,
}

pub(super) fn judge(faces: &Faces<'_>, shells: &Shells, pairing: &Pairing) -> Result<Verdicts> {
    // Most sheets are flat cards, and need no closer look.
    let is_sheet = |shell: &Shell| {
        shell.is_doubled || (!shell.must_be_solid && shell.opening.length() > FLAT * shell.area)
    };
    let borders_of = |sides: &[HalfEdge]| -> Vec<_> {
        let borders = sides.iter().map(|&side| shells.border(faces, side, shells.of_side(side)));
        borders.filter(|border| !is_sheet(&shells.all[border.group as usize])).collect()
    };
    let (open, shared) = pairing.borders.split_at(pairing.open_count);
    let (mut borders, mut shared) = (borders_of(open), borders_of(shared));
    // Sides that have come into one shell since they were left over close each other exactly.
    let place = |border: &Border| (border.group, faces.edge(border.side));
    shared.sort_by_cached_key(place);
    let rises = |it: &Border| faces.weld[it.ends[0] as usize] < faces.weld[it.ends[1] as usize];
    borders
        .extend(shared.chunk_by(|a, b| place(a) == place(b)).flat_map(|it| uncancelled(it, rises)));
    let mut seams = Seams::stitch(faces, &borders)?;
    let shell_of = |segment: &Segment| borders[segment.border as usize].group;
    let mut segments: Vec<_> = seams
        .segments
        .chunk_by(|a, b| a.edge() == b.edge())
        .flat_map(|it| uncancelled(it, Segment::rises))
        .collect();
    segments.sort_by_cached_key(shell_of);
    seams.slivers.sort_by_cached_key(|sliver| sliver.0);

    let (finder, verdicts) = (HoleFinder::new(&seams), Verdicts::default());
    let mut judge = Judge { faces, shells, borders: &borders, finder, verdicts };
    let (mut segments, mut slivers) = (&segments[..], &seams.slivers[..]);
    for (shell, number) in shells.all.iter().zip(0..) {
        let own = segments.split_off(..segments.partition_point(|it| shell_of(it) == number));
        let own_slivers = slivers.split_off(..slivers.partition_point(|it| it.0 == number));
        let (own, own_slivers) = (own.unwrap_or(&[]), own_slivers.unwrap_or(&[]));
        let is_open_piece = shell.must_be_solid && !shell.is_all_solid && !own.is_empty();
        let cap_planes = if is_open_piece { cap_planes(faces, shells, shell) } else { Vec::new() };
        let case = Case { shell, segments: own, slivers: own_slivers, cap_planes };
        let first = judge.verdicts.lids.len();
        let verdict = if is_sheet(shell) { None } else { judge.verdict(&case) };
        judge.verdicts.lids.truncate(verdict.as_ref().map_or(first, |it| it.lids.end));
        judge.verdicts.of_shell.push(verdict);
    }
    judge.verdicts.backs.sort_unstable();
    Ok(judge.verdicts)
}

impl Judge<'_> {
    fn verdict(&mut self, case: &Case<'_>) -> Option<Enclosure> {
        let (shell, holes) = (case.shell, self.finder.holes(case.segments));
        let mut closed = self.close(case, &holes, true);
        // Thinner than this, it is two sides of a sheet with rounding between them.
        let least = tolerance::rounding(&shell.bounds) * shell.area;
        if holes.is_empty() {
            let is_sheet = !shell.must_be_solid
                && closed.volume.abs() <= least / 8.0
                && self.is_two_sided(shell, least / 8.0);
            return (!is_sheet).then_some(closed);
        }
        let is_own_band = holes.len() > 1 && closed.volume.abs() <= least;
        if is_own_band {
            // As a short tube is.
            self.verdicts.lids.truncate(closed.lids.start);
            closed = self.close(case, &holes, false);
        }
        let triangles = self.shells.triangles(shell).iter();
        let triangles = triangles.map(|&triangle| self.shells.corners(self.faces, triangle));
        let is_creased = |cosine| has_creases(self.faces, triangles.clone(), cosine);
        let is_cornered = || {
            let rim = case.segments.iter().flat_map(|it| self.borders[it.border as usize].ends);
            let cracks = case.slivers.iter().flat_map(|sliver| sliver.1);
            has_corners(self.faces, triangles.clone(), rim.chain(cracks))
        };
        let is_faceted = closed.has_flat_lids && holes[0].warp > facets::FLAT * holes[0].radius;
        let is_solid = closed.volume.abs() > least
            && (shell.must_be_solid
                || closed.openness <= MOSTLY_CLOSED
                || (closed.openness <= HALF_CLOSED && is_creased(CREASE))
                || (is_faceted
                    && is_creased(HARD_EDGE)
                    && (closed.openness <= FACETED || is_cornered()))
                || (!is_own_band && self.stands_on_flat_border(case, &holes[0], &closed)));
        let was_cut_open = !case.cap_planes.is_empty() && self.find_cut_pits(case);
        let may_have_pit = is_solid && !shell.is_all_solid && !was_cut_open;
        if may_have_pit && holes[0].area.length() > WIDE_LID * shell.area {
            self.find_pit(case, &holes[0], &closed);
        }
        closed.is_lining = !is_solid && holes.len() == 2 && closed.volume < -least;
        (is_solid || closed.is_lining).then_some(closed)
    }

    /// Adds the shell's slivers and lids.
    fn close(&mut self, case: &Case<'_>, holes: &[Hole], may_band: bool) -> Enclosure {
        let (shell, all) = (case.shell, &mut self.verdicts.lids);
        let first = all.len();
        let (outward, noise) = (shell.volume.signum(), tolerance::cap_noise(&shell.bounds));
        let is_air = &|facet: &Hole| {
            // A facet is itself no flatter than this.
            let slack = facets::FLAT * facet.radius;
            let holds =
                |plane: &CapPlane| facet.corners.iter().all(|it| plane.distance(it.1) <= slack);
            case.cap_planes.iter().any(holds)
        };
        let has_flat_lids =
            lids::span(holes, lids::Style { may_band, outward, noise, is_air }, all);
        all.extend(case.slivers.iter().map(|sliver| sliver.1));
        let (mut volume, mut area) = (shell.volume, 0.0);
        for &lid in &all[first..] {
            let normal = self.faces.area_of(lid);
            volume += (self.faces.position(lid[0]) - shell.origin()).dot(normal) / 6.0;
            area += normal.length() / 2.0;
        }
        Enclosure {
            lids: first..all.len(),
            volume,
            openness: area / shell.area,
            has_flat_lids,
            is_lining: false,
        }
    }

    /// Whether a closed shell without volume is a sheet, and no tangle whose parts cancel. If so,
    /// notes one of its two sides.
    fn is_two_sided(&mut self, shell: &Shell, least: f64) -> bool {
        let (faces, triangles) = (self.faces, self.shells.triangles(shell).iter().copied());
        let (corners, mut moments) = (|at: u32| self.shells.corners(faces, at), Moments::default());
        let offsets = |at: u32| corners(at).map(|vertex| faces.position(vertex) - shell.origin());
        moments.add_cones(triangles.clone().map(offsets));
        if !moments.are_within(least, shell.bounds.diagonal().into()) {
            return false;
        }
        let areas = triangles.map(|at| (at, faces.area_of(corners(at))));
        let backs = areas.clone().filter(|(_, area)| area.dot(SKEW) < 0.0);
        let one_side: DVec3 = backs.clone().map(|(_, area)| area / 2.0).sum();
        self.verdicts.backs.extend(backs.map(|(triangle, _)| triangle));
        if 2.0 * one_side.length() >= FLAT * shell.area {
            self.verdicts.flattened.push(self.verdicts.of_shell.len());
        }
        true
    }

    /// Whether the largest hole is flat, and most of the border rises steeply from it.
    fn stands_on_flat_border(&self, case: &Case<'_>, hole: &Hole, closed: &Enclosure) -> bool {
        let thickness = closed.volume.abs() / hole.area.length();
        let is_flat = hole.warp <= (FLAT_BORDER[0] * thickness).min(FLAT_BORDER[1] * hole.radius);
        is_flat && self.rises_steeply(case, hole)
    }

    fn rises_steeply(&self, case: &Case<'_>, hole: &Hole) -> bool {
        let (normal, mut balance) = (hole.normal(), 0.0);
        for segment in case.segments {
            let Border { side, ends, .. } = self.borders[segment.border as usize];
            let own = self.faces.area_of(self.shells.corners(self.faces, side.triangle()));
            let length = self.faces.position(ends[0]).distance(self.faces.position(ends[1]));
            balance += if -own.dot(normal) <= STEEP * own.length() { length } else { -length };
        }
        balance >= 0.0
    }

    /// Notes the pits that a piece's cut went through, and says whether there are any.
    fn find_cut_pits(&mut self, case: &Case<'_>) -> bool {
        let sides = case.segments.iter().map(|it| self.borders[it.border as usize].side);
        let pits =
            cut_pits(self.faces, self.shells, case.shell, &Vec::from_iter(sides), &case.cap_planes);
        self.verdicts.pits.extend_from_slice(&pits);
        !pits.is_empty()
    }

    /// Notes all that lies beyond a flat lid, if an edge of the shell passes through that lid.
    fn find_pit(&mut self, case: &Case<'_>, hole: &Hole, closed: &Enclosure) {
        let (faces, normal) = (self.faces, hole.normal());
        if !self.rises_steeply(case, hole) {
            return;
        }
        let slack = 2.0 * hole.warp + crack_width(&case.shell.bounds);
        let height = |vertex: u32| (faces.position(vertex) - hole.center).dot(normal) - slack;
        let triangles = self.shells.triangles(case.shell).iter().copied();
        let is_beyond = |at: &u32| faces.corners[*at as usize].iter().any(|&it| height(it) > 0.0);
        // On a shell that faces in, the sides themselves rise beyond the lid.
        let mut sides =
            case.segments.iter().map(|it| self.borders[it.border as usize].side.triangle());
        if sides.any(|side| is_beyond(&side)) {
            return;
        }
        let beyond: Vec<_> = triangles.filter(is_beyond).collect();
        if beyond.iter().any(|&triangle| faces.kinds[triangle as usize] == Kind::Cap) {
            return;
        }
        let lids = &self.verdicts.lids[closed.lids.clone()];
        let is_over_lid = |point: DVec3| {
            let axis = normal.abs().max_position();
            lids.iter().any(|&lid| crossing(faces.mesh.corners(lid), point, axis).is_some())
        };
        let crossings = beyond.iter().flat_map(|&triangle| {
            let [a, b, c] = faces.corners[triangle as usize];
            [[a, b], [b, c], [c, a]].into_iter().filter_map(|ends| {
                let ([low, high], [from, to]) =
                    (ends.map(height), ends.map(|it| faces.position(it)));
                (low <= 0.0 && high > 0.0).then(|| from.lerp(to, low / (low - high)))
            })
        });
        // A pit is a small part of its shell's edges, so a few tell.
        if crossings.take(64).any(is_over_lid) {
            self.verdicts.pits.extend(beyond);
        }
    }
}
