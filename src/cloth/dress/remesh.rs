//! Reduces a sheet to few, even triangles, and keeps its borders.
//!
//! The shortest edges collapse, edges flip towards a Delaunay mesh, and points relax along the
//! surface (Botsch and Kobbelt, "A remeshing approach to multiresolution modeling", 2004).

use super::sheet::{Sheet, edges};
use crate::Result;
use crate::cloth::build::MAX_TRIANGLES_AT_PARTICLE;
use crate::error::ensure;
use crate::geometry::{Aabb, rank};
use crate::memory::{try_collect, try_filled};
use crate::pick::MeshTree;
use crate::spatial::closest::along_segment;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// A border may stray by this share of an edge, and by no more than that share of the sheet's size.
const BORDER_ERROR: [f32; 2] = [0.5, 0.03];
/// An edge whose ends' normals differ counts as longer, so that a sleeve keeps enough sides.
const CURVE_COST: f32 = 3.0;
/// A triangle may turn up to this cosine in a collapse, and to that one in a flip or a move.
const TURNS: [f32; 2] = [0.1, 0.5];
const RELAXATIONS: usize = 3;
const GONE: [u32; 3] = [u32::MAX; 3];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Inner,
    Border,
    /// Where more than two triangles share an edge, or borders touch.
    Fixed,
}

struct Remesher {
    sheet: Sheet,
    /// Each point's triangles.
    fans: Vec<Vec<u32>>,
    kinds: Vec<Kind>,
    /// The sum of those of the points that each stands for.
    normals: Vec<Vec3>,
    /// For a border's edge, a bound on how far the old border lies from it.
    errors: BTreeMap<[u32; 2], f32>,
    tolerance: f32,
    count: usize,
}

/// The sheet with at most so many points.
pub(super) fn reduced(sheet: Sheet, count: usize) -> Result<Sheet> {
    if sheet.points.len() <= count {
        return Ok(sheet);
    }
    let (tree, size) = (sheet.tree()?, Aabb::around(&sheet.points).diagonal());
    let tolerance = (BORDER_ERROR[0] * sheet.spacing_for(count.max(1))).min(BORDER_ERROR[1] * size);
    let mut mesher = Remesher::new(sheet, tolerance)?;
    while mesher.count > count {
        let before = mesher.count;
        mesher.collapse_to(count.max(before / 2))?;
        mesher.flip_all();
        ensure!(
            mesher.count < before,
            "particle_count is {count}, but the garment needs about {before} to keep its borders"
        );
    }
    for _ in 0..RELAXATIONS {
        mesher.relax(&tree);
        mesher.flip_all();
    }
    let Sheet { points, mut triangles } = mesher.sheet;
    triangles.retain(|&triangle| triangle != GONE);
    Sheet::compacted(&points, triangles)
}

fn ordered(a: u32, b: u32) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

impl Remesher {
    fn new(sheet: Sheet, tolerance: f32) -> Result<Self> {
        let count = sheet.points.len();
        let (mut fans, mut borders) = (try_filled(Vec::new(), count)?, try_filled(0, count)?);
        for (number, triangle) in (0..).zip(&sheet.triangles) {
            triangle.iter().for_each(|&corner| fans[corner as usize].push(number));
        }
        ensure!(
            fans.iter().all(|fan| fan.len() <= MAX_TRIANGLES_AT_PARTICLE),
            LimitExceeded,
            "a vertex of the garment has over {MAX_TRIANGLES_AT_PARTICLE} triangles"
        );
        for sides in edges(&sheet.sides()?).filter(|sides| sides.len() != 2) {
            sides[0].ends.iter().for_each(|&end| borders[end as usize] += sides.len());
        }
        let kind =
            |&sides: &usize| [Kind::Inner, Kind::Fixed, Kind::Border, Kind::Fixed][sides.min(3)];
        let (kinds, normals) = (try_collect(count, borders.iter().map(kind))?, sheet.normals()?);
        Ok(Self { sheet, fans, kinds, normals, errors: BTreeMap::new(), tolerance, count })
    }

    fn point(&self, at: u32) -> Vec3 {
        self.sheet.points[at as usize]
    }

    /// Each neighbour once for each triangle that it shares.
    fn around(&self, at: u32) -> impl Iterator<Item = u32> + Clone {
        let corners =
            self.fans[at as usize].iter().flat_map(|&it| self.sheet.triangles[it as usize]);
        corners.filter(move |&other| other != at)
    }

    fn shared(&self, a: u32, b: u32) -> impl Iterator<Item = u32> + Clone {
        let fan = self.fans[a as usize].iter().copied();
        fan.filter(move |&it| self.sheet.triangles[it as usize].contains(&b))
    }

    fn entry(&self, a: u32, b: u32) -> Reverse<(u32, [u32; 2])> {
        let [own, other] = [a, b].map(|at| self.normals[at as usize].normalize_or_zero());
        let cost = self.point(a).distance(self.point(b))
            * (1.0 + CURVE_COST * (1.0 - own.dot(other))).sqrt();
        Reverse((cost.to_bits(), ordered(a, b)))
    }

    fn collapse_to(&mut self, count: usize) -> Result<()> {
        let live = self.sheet.triangles.iter().filter(|&&it| it != GONE);
        let all =
            live.flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).map(|(a, b)| self.entry(a, b));
        let mut queue = BinaryHeap::from(try_collect(3 * self.sheet.triangles.len(), all)?);
        while let Some(entry @ Reverse((_, [a, b]))) = queue.pop().filter(|_| self.count > count) {
            if self.shared(a, b).next().is_none() || entry != self.entry(a, b) {
                continue;
            }
            // The end that matters less to the border goes, so corners stay.
            let mut ways =
                [(a, b), (b, a)].map(|(from, to)| (self.border_error(from, to), from, to));
            ways.sort_by_cached_key(|it| rank(it.0.0));
            let ((error, beyond), from, to) = ways[0];
            let is_inner = self.kinds[to as usize] == Kind::Inner;
            let place =
                if is_inner { self.point(a).midpoint(self.point(b)) } else { self.point(to) };
            if error <= self.tolerance && self.stays_sound(from, to, place) {
                self.errors.extend(beyond.map(|beyond| (ordered(beyond, to), error)));
                self.collapse(from, to, place);
                queue.extend(self.around(to).map(|other| self.entry(to, other)));
            }
        }
        Ok(())
    }

    /// How far the border would stray without `from`, and that one's other neighbour along it.
    fn border_error(&self, from: u32, to: u32) -> (f32, Option<u32>) {
        let is_border = |other: u32| self.shared(from, other).count() == 1;
        let beyond = match self.kinds[from as usize] {
            Kind::Inner => return (0.0, None),
            Kind::Border if is_border(to) => {
                self.around(from).find(|&it| it != to && is_border(it))
            }
            _ => None,
        };
        let Some(beyond) = beyond else { return (f32::INFINITY, None) };
        let [point, start, end] = [from, beyond, to].map(|at| self.point(at).as_dvec3());
        let gap = point.distance(start.lerp(end, along_segment(point, start, end))) as f32;
        let old = |other| self.errors.get(&ordered(from, other)).copied().unwrap_or(0.0);
        (old(beyond).max(old(to)) + gap, Some(beyond))
    }

    fn stays_sound(&self, from: u32, to: u32, place: Vec3) -> bool {
        let shared = self.shared(from, to).count();
        let mut common: Vec<u32> = self
            .around(from)
            .filter(|&it| self.shared(to, it).next().is_some() && it != to)
            .collect();
        common.sort_unstable();
        common.dedup();
        let least_fan = |at: u32| if self.kinds[at as usize] == Kind::Inner { 3 } else { 1 };
        common.len() == shared
            && common.iter().all(|&at| self.fans[at as usize].len() > least_fan(at))
            && [(from, to), (to, from)]
                .iter()
                .all(|&(at, other)| self.may_move(at, Some(other), place, TURNS[0]))
    }

    /// Whether no triangle of a point turns too far, but for those that it shares with `other`.
    fn may_move(&self, at: u32, other: Option<u32>, place: Vec3, cosine: f32) -> bool {
        let fan = self.fans[at as usize].iter().map(|&it| self.sheet.triangles[it as usize]);
        fan.filter(|corners| other.is_none_or(|other| !corners.contains(&other))).all(|corners| {
            let before = normal_of(corners.map(|it| self.point(it)));
            let after = normal_of(corners.map(|it| if it == at { place } else { self.point(it) }));
            before == Vec3::ZERO || before.dot(after) > cosine
        })
    }

    fn collapse(&mut self, from: u32, to: u32, place: Vec3) {
        for triangle in std::mem::take(&mut self.fans[from as usize]) {
            let corners = self.sheet.triangles[triangle as usize];
            let now = corners.map(|it| if it == from { to } else { it });
            self.replace(triangle, if corners.contains(&to) { GONE } else { now });
        }
        self.sheet.points[to as usize] = place;
        self.normals[to as usize] = self.normals[to as usize] + self.normals[from as usize];
        self.count -= 1;
    }

    fn replace(&mut self, triangle: u32, corners: [u32; 3]) {
        let old = std::mem::replace(&mut self.sheet.triangles[triangle as usize], corners);
        old.iter().for_each(|&at| self.fans[at as usize].retain(|&it| it != triangle));
        corners
            .iter()
            .filter(|_| corners != GONE)
            .for_each(|&at| self.fans[at as usize].push(triangle));
    }

    fn flip_all(&mut self) {
        for _ in 0..3 {
            let corners =
                (0..self.sheet.triangles.len() as u32).flat_map(|it| [(it, 0), (it, 1), (it, 2)]);
            if corners.filter(|&(triangle, corner)| self.flip(triangle, corner)).count() == 0 {
                return;
            }
        }
    }

    /// Flips the edge from a corner, if the angles across it add up to more than a half turn.
    fn flip(&mut self, triangle: u32, corner: usize) -> bool {
        let [a, b, c] =
            [0, 1, 2].map(|turn| self.sheet.triangles[triangle as usize][(corner + turn) % 3]);
        if a >= b || self.shared(a, b).count() != 2 {
            return false;
        }
        let other = self.shared(a, b).find(|&it| it != triangle).unwrap_or(triangle);
        let d = self.sheet.triangles[other as usize]
            .into_iter()
            .find(|&it| it != a && it != b)
            .unwrap_or(c);
        let cosine = |tip: u32| {
            let [first, second] =
                [a, b].map(|end| (self.point(end) - self.point(tip)).normalize_or_zero());
            first.dot(second)
        };
        if cosine(c) + cosine(d) > -0.01 || self.shared(c, d).next().is_some() {
            return false;
        }
        let facing = (self.sheet.facing(triangle as usize) + self.sheet.facing(other as usize))
            .normalize_or_zero();
        let new = [[a, d, c], [b, c, d]];
        let is_flat =
            new.iter().all(|it| normal_of(it.map(|at| self.point(at))).dot(facing) > TURNS[1]);
        if is_flat {
            self.replace(triangle, new[0]);
            self.replace(other, new[1]);
        }
        is_flat
    }

    /// Moves each inner point towards the middle of its neighbours, on the old surface.
    fn relax(&mut self, surface: &MeshTree) {
        for at in 0..self.sheet.points.len() as u32 {
            let (neighbours, now) = (self.around(at).count(), self.point(at));
            if neighbours == 0 || self.kinds[at as usize] != Kind::Inner {
                continue;
            }
            let way =
                self.around(at).map(|it| self.point(it) - now).sum::<Vec3>() / neighbours as f32;
            let normal = self.normals[at as usize].normalize_or_zero();
            let wanted = now + 0.5 * (way - normal * normal.dot(way));
            let place = surface
                .closest_point(wanted.as_dvec3(), f64::INFINITY)
                .map(|hit| hit.point.as_vec3());
            if let Some(place) = place.filter(|&place| self.may_move(at, None, place, TURNS[1])) {
                self.sheet.points[at as usize] = place;
            }
        }
    }
}
