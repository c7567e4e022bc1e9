//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact predicates.
//!
//! Points are rounded to a grid of 2³⁰ steps across their box, on which a determinant fits an
//! `i128`. What a point sees is then always a disc, so no input breaks the surface or loops.

use super::hull::edges;
use super::span::spanning_points;
use crate::Result;
use crate::error::error;
use crate::geometry::Aabb;
use crate::memory::{try_filled, try_grow, try_with_capacity};
use glam::{DVec3, Vec3};
use std::collections::BinaryHeap;

const NONE: u32 = u32::MAX;
/// In grid steps. A rounded height is wrong by less than a thousandth of this.
const SURE_HEIGHT: f64 = 1e-2;
/// More than any height on the grid.
const PREFERENCE: f64 = 4e9;

/// A triangle of the surface.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub(super) corners: [u32; 3],
    /// The facet beyond the edge that starts at each corner.
    pub(super) across: [u32; 3],
    pub(super) normal: DVec3,
    /// Twice the area; zero for a facet that was removed.
    pub(super) weight: f64,
    /// The first of a list of points above it.
    outside: u32,
    /// The point of that list to add first, and its score.
    best: (u32, f64),
    /// The latest search that found it visible.
    seen_in: u64,
}

/// The triangulated hull of some points, in grid units.
pub(super) struct Surface {
    pub(super) points: Vec<DVec3>,
    pub(super) facets: Vec<Facet>,
    pub(super) tolerance: f64,
}

impl Surface {
    /// The hull, less points within `tolerance` of it, or `None` if the points are flat. The
    /// first `preferred` points, at least one, are added before the others.
    pub(super) fn around(given: &[Vec3], preferred: usize, tolerance: f64) -> Result<Option<Self>> {
        Self::grow(given, preferred, tolerance, 0.0)
    }

    /// A quick stand-in for the hull, which leaves out points within `slack` of a facet's plane.
    pub(super) fn roughly_around(given: &[Vec3], slack: f64) -> Result<Option<Self>> {
        Self::grow(given, given.len(), 0.0, slack)
    }

    fn grow(given: &[Vec3], preferred: usize, tolerance: f64, slack: f64) -> Result<Option<Self>> {
        let bounds = Aabb::around(given);
        let origin = bounds.min.as_dvec3();
        // A power of two keeps most coordinates exact.
        let (_, exponent) = libm::frexp((bounds.max.as_dvec3() - origin).max_element());
        let scale = libm::ldexp(1.0, 30 - exponent);
        let whole = |value: f64| f64::from((value + 0.5) as i32);
        let mut points = try_with_capacity(given.len())?;
        points.extend(given.iter().map(|point| ((point.as_dvec3() - origin) * scale).map(whole)));

        let surface = Self { points, facets: Vec::new(), tolerance: tolerance * scale };
        let [a, b, c, d] = spanning_points(preferred, |at| surface.points[at]).map(|at| at as u32);
        let tetrahedron = match surface.exact_height([a, b, c], d).signum() {
            0 => return Ok(None),
            1 => [a, c, b, d],
            _ => [a, b, c, d],
        };
        Growth::new(surface, preferred as u32, slack * scale)?.run(tetrahedron).map(Some)
    }

    #[inline]
    fn offset(&self, from: u32, to: u32) -> [i64; 3] {
        let DVec3 { x, y, z } = self.points[to as usize] - self.points[from as usize];
        [x as i64, y as i64, z as i64]
    }

    #[inline]
    fn exact_normal(&self, [a, b, c]: [u32; 3]) -> [i64; 3] {
        let (u, v) = (self.offset(a, b), self.offset(a, c));
        [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
    }

    /// Seldom needed, and too large for its callers' loops.
    #[inline(never)]
    fn exact_height(&self, corners: [u32; 3], point: u32) -> i128 {
        let (normal, offset) = (self.exact_normal(corners), self.offset(corners[0], point));
        (0..3).map(|axis| i128::from(normal[axis]) * i128::from(offset[axis])).sum()
    }

    #[inline]
    pub(super) fn height(&self, facet: &Facet, point: u32) -> f64 {
        facet.normal.dot(self.points[point as usize] - self.points[facet.corners[0] as usize])
    }

    /// The point's height, if it is strictly above the facet.
    #[inline(always)]
    fn height_above(&self, facet: u32, point: u32) -> Option<f64> {
        let facet = &self.facets[facet as usize];
        let height = self.height(facet, point);
        let is_above = height > SURE_HEIGHT
            || (height >= -SURE_HEIGHT && self.exact_height(facet.corners, point) > 0);
        is_above.then_some(height.abs())
    }

    /// Whether the point is within the tolerance of the triangle itself. Its plane is no guide
    /// beyond a sharp edge.
    fn is_near(&self, facet: u32, point: u32) -> bool {
        let facet = &self.facets[facet as usize];
        let corners =
            facet.corners.map(|at| self.points[at as usize] - self.points[point as usize]);
        if edges(&corners).all(|(from, to)| from.cross(to - from).dot(facet.normal) >= 0.0) {
            return self.height(facet, point) <= self.tolerance;
        }
        edges(&corners).any(|(from, to)| {
            let along = to - from;
            let share = (-from.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            (from + along * share).length_squared() <= self.tolerance * self.tolerance
        })
    }
}

/// The state while points are added, farthest first.
struct Growth {
    surface: Surface,
    preferred: u32,
    slack: f64,
    /// Links the lists of outside points.
    next_outside: Vec<u32>,
    /// For each vertex of the horizon, the new facet whose base starts there.
    facet_from: Vec<u32>,
    /// Each facet's best score, the facet and its best point.
    queue: BinaryHeap<(u64, u32, u32)>,
    vacant: Vec<u32>,
    search: u64,
    visible: Vec<u32>,
    /// Each edge around the visible facets, and the facet beyond it.
    horizon: Vec<[u32; 3]>,
    created: Vec<u32>,
    /// The same facets, each with its normal and its distance from the origin.
    planes: Vec<(u32, DVec3, f64)>,
}

impl Growth {
    fn new(surface: Surface, preferred: u32, slack: f64) -> Result<Self> {
        Ok(Self {
            next_outside: try_filled(NONE, surface.points.len())?,
            facet_from: try_filled(NONE, surface.points.len())?,
            surface,
            preferred,
            slack,
            queue: BinaryHeap::new(),
            vacant: Vec::new(),
            search: 0,
            visible: Vec::new(),
            horizon: Vec::new(),
            created: Vec::new(),
            planes: Vec::new(),
        })
    }

    fn run(mut self, [a, b, c, d]: [u32; 4]) -> Result<Surface> {
        self.create([a, b, c], [1, 2, 3])?;
        self.create([b, a, d], [0, 3, 2])?;
        self.create([c, b, d], [0, 1, 3])?;
        self.create([a, c, d], [0, 2, 1])?;
        (0..self.surface.points.len() as u32).for_each(|point| self.assign(point));
        self.enqueue_created()?;
        // Each turn that does anything takes a point out of the lists for good.
        while let Some((_, facet, point)) = self.queue.pop() {
            let Facet { weight, best, .. } = self.surface.facets[facet as usize];
            if weight == 0.0 || best.0 != point {
                continue;
            }
            if best.1 - self.preference(point) <= self.surface.tolerance {
                self.discard_near_points(facet)?;
            }
            match self.surface.facets[facet as usize].best.0 {
                NONE => {}
                eye => self.add(facet, eye)?,
            }
        }
        Ok(self.surface)
    }

    fn create(&mut self, corners: [u32; 3], across: [u32; 3]) -> Result<u32> {
        let normal = DVec3::from(self.surface.exact_normal(corners).map(|part| part as f64));
        let weight = normal.length();
        let (normal, best) = (normal * (1.0 / weight), (NONE, -1.0));
        let facet = Facet { corners, across, normal, weight, outside: NONE, best, seen_in: 0 };
        let facets = &mut self.surface.facets;
        let index = self.vacant.pop().unwrap_or(facets.len() as u32);
        if let Some(slot) = facets.get_mut(index as usize) {
            *slot = facet;
        } else {
            try_grow(facets, 1)?;
            facets.push(facet);
        }
        self.created.push(index);
        self.planes.push((index, normal, normal.dot(self.surface.points[corners[0] as usize])));
        Ok(index)
    }

    /// Lists the point with the first new facet that it is above, if there is one.
    #[inline]
    fn assign(&mut self, point: u32) {
        let (surface, at) = (&self.surface, self.surface.points[point as usize]);
        let least = if self.slack > SURE_HEIGHT { self.slack } else { -SURE_HEIGHT };
        for &(facet, normal, level) in &self.planes {
            if normal.dot(at) - level >= least
                && let Some(height) = surface.height_above(facet, point)
            {
                return self.list(facet, point, height);
            }
        }
    }

    #[inline]
    fn list(&mut self, facet: u32, point: u32, height: f64) {
        let score = height + self.preference(point);
        let facet = &mut self.surface.facets[facet as usize];
        self.next_outside[point as usize] = std::mem::replace(&mut facet.outside, point);
        if score > facet.best.1 {
            facet.best = (point, score);
        }
    }

    #[inline]
    fn preference(&self, point: u32) -> f64 {
        if point < self.preferred { PREFERENCE } else { 0.0 }
    }

    fn enqueue_created(&mut self) -> Result<()> {
        let room = self.queue.try_reserve(self.created.len());
        room.map_err(|_| error!(OutOfMemory, "the allocator refused room for a hull's faces"))?;
        self.planes.clear();
        for facet in self.created.drain(..) {
            let (point, score) = self.surface.facets[facet as usize].best;
            if point != NONE {
                self.queue.push((score.to_bits(), facet, point));
            }
        }
        Ok(())
    }

    /// Finds the facets that `eye` sees and their horizon, unless `stop` accepts one first.
    fn look_from(
        &mut self,
        eye: u32,
        first: u32,
        stop: impl Fn(&Surface, u32) -> bool,
    ) -> Result<bool> {
        self.search += 1;
        self.horizon.clear();
        self.visible.clear();
        self.visible.push(first);
        self.surface.facets[first as usize].seen_in = self.search;
        let mut done = 0;
        while let Some(&facet) = self.visible.get(done) {
            if stop(&self.surface, facet) {
                return Ok(true);
            }
            done += 1;
            try_grow(&mut self.visible, 3)?;
            try_grow(&mut self.horizon, 3)?;
            let Facet { corners, across, .. } = self.surface.facets[facet as usize];
            for (edge, other) in across.into_iter().enumerate() {
                if self.surface.facets[other as usize].seen_in == self.search {
                    continue;
                }
                if self.surface.height_above(other, eye).is_some() {
                    self.surface.facets[other as usize].seen_in = self.search;
                    self.visible.push(other);
                } else {
                    self.horizon.push([corners[edge], corners[(edge + 1) % 3], other]);
                }
            }
        }
        Ok(false)
    }

    /// Forgets the facet's points that only rounding put outside.
    fn discard_near_points(&mut self, facet: u32) -> Result<()> {
        let own = &mut self.surface.facets[facet as usize];
        let mut point = std::mem::replace(&mut own.outside, NONE);
        own.best = (NONE, -1.0);
        while point != NONE {
            let next = self.next_outside[point as usize];
            if !self.look_from(point, facet, |surface, seen| surface.is_near(seen, point))? {
                self.list(facet, point, self.surface.height_above(facet, point).unwrap_or(0.0));
            }
            point = next;
        }
        Ok(())
    }

    /// Replaces the facets that `eye` sees by a cone from their horizon.
    fn add(&mut self, facet: u32, eye: u32) -> Result<()> {
        self.look_from(eye, facet, |_, _| false)?;
        // The tip of a cone sees as many facets as there are points.
        try_grow(&mut self.created, self.horizon.len())?;
        try_grow(&mut self.planes, self.horizon.len())?;
        try_grow(&mut self.vacant, self.visible.len())?;
        for at in 0..self.horizon.len() {
            let [from, to, beyond] = self.horizon[at];
            let new = self.create([from, to, eye], [beyond, NONE, NONE])?;
            self.facet_from[from as usize] = new;
            let beyond = &mut self.surface.facets[beyond as usize];
            let edge = beyond.corners.iter().position(|&corner| corner == to);
            beyond.across[edge.expect("neighbours share an edge")] = new;
        }
        for (&[_, to, _], &new) in self.horizon.iter().zip(&self.created) {
            let following = self.facet_from[to as usize];
            self.surface.facets[new as usize].across[1] = following;
            self.surface.facets[following as usize].across[2] = new;
        }
        for at in 0..self.visible.len() {
            let removed = &mut self.surface.facets[self.visible[at] as usize];
            removed.weight = 0.0;
            let mut point = removed.outside;
            while point != NONE {
                let next = self.next_outside[point as usize];
                if point != eye {
                    self.assign(point);
                }
                point = next;
            }
        }
        self.vacant.append(&mut self.visible);
        self.enqueue_created()
    }
}
