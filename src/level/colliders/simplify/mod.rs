//! Removes vertices while the surface stays within a distance of the one it began as.
//!
//! A vertex slides along an edge onto a neighbour. Seen along their mean normal, the triangles
//! around it cover the same polygon before and after, which pairs each old point with a new one.
//! The largest gap between pairs adds to what those triangles had strayed already, so the bound
//! holds in both directions.

mod fan;
mod gap;

use crate::Result;
use crate::memory::{try_collect, try_filled, try_grow};
use crate::mesh::draft::Draft;
use fan::{Fan, Wedge};
use glam::{DVec3, Vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A vertex with more triangles stays until its neighbours have gone.
const MAX_FAN: usize = 32;
/// Vertices beside one with more triangles stay, which keeps each step short.
const MAX_NEIGHBOUR_FAN: usize = 1024;
/// Errors are ranked in this many steps, and within a step the shortest edge goes first.
const ERROR_STEPS: f64 = 64.0;

struct Collapse {
    onto: u32,
    error: f64,
    rank: (u32, u32),
}

struct Surface<'a> {
    positions: &'a [Vec3],
    triangles: &'a mut [[u32; 3]],
    materials: Vec<u32>,
    /// For each triangle, a bound on how far it has strayed.
    errors: Vec<f64>,
    /// For each vertex, its triangles.
    around: Vec<Vec<u32>>,
    limit: f64,
}

/// Takes a welded draft whose triangles have three distinct corners. Those that go are left in
/// place, with all corners equal.
pub(super) fn simplify(draft: &mut Draft, limit: f64) -> Result<()> {
    let Draft { positions, triangles, sections, .. } = draft;
    let materials = sections.iter().flat_map(|it| it.triangles.clone().map(|_| it.material));
    let mut around = try_filled(Vec::new(), positions.len())?;
    for (at, &vertex) in triangles.as_flattened().iter().enumerate() {
        try_grow(&mut around[vertex as usize], 1)?;
        around[vertex as usize].push((at / 3) as u32);
    }
    let (materials, errors) =
        (try_collect(triangles.len(), materials)?, try_filled(0.0, triangles.len())?);
    let mut surface = Surface { positions, triangles, materials, errors, around, limit };

    // A rank may be out of date, so it is worked out again when its turn comes.
    let everyone = (0..positions.len() as u32).map(|vertex| Reverse(((0, 0), vertex)));
    let mut queue = BinaryHeap::from(try_collect(positions.len(), everyone)?);
    let mut is_queued = try_filled(true, positions.len())?;
    while let Some(Reverse((rank, vertex))) = queue.pop() {
        match surface.best_collapse(vertex) {
            Some(collapse) if collapse.rank > rank => queue.push(Reverse((collapse.rank, vertex))),
            Some(collapse) => {
                for neighbour in surface.collapse(vertex, &collapse) {
                    if !std::mem::replace(&mut is_queued[neighbour as usize], true) {
                        queue.push(Reverse((rank, neighbour)));
                    }
                }
            }
            None => is_queued[vertex as usize] = false,
        }
    }
    Ok(())
}

impl Surface<'_> {
    fn point(&self, vertex: u32) -> DVec3 {
        self.positions[vertex as usize].as_dvec3()
    }

    fn has_triangle_with(&self, corners: &[u32]) -> bool {
        let mut triangles =
            self.around[corners[0] as usize].iter().map(|&at| self.triangles[at as usize]);
        triangles.any(|triangle| corners[1..].iter().all(|corner| triangle.contains(corner)))
    }

    fn fan(&self, vertex: u32) -> Option<Fan> {
        let wedge = |&at: &u32| {
            let triangle = self.triangles[at as usize];
            let own = triangle.iter().position(|&corner| corner == vertex)?;
            let (from, to) = (triangle[(own + 1) % 3], triangle[(own + 2) % 3]);
            let is_small =
                [from, to].iter().all(|&end| self.around[end as usize].len() <= MAX_NEIGHBOUR_FAN);
            is_small.then_some(Wedge { from, to, material: self.materials[at as usize] })
        };
        let triangles = Some(&self.around[vertex as usize]).filter(|all| all.len() <= MAX_FAN)?;
        Fan::of(&triangles.iter().map(wedge).collect::<Option<Vec<_>>>()?)
    }

    fn best_collapse(&self, vertex: u32) -> Option<Collapse> {
        let mut fan = self.fan(vertex)?;
        let errors = self.around[vertex as usize].iter().map(|&at| self.errors[at as usize]);
        let (own, mut strayed) = (self.point(vertex), errors.fold(0.0, f64::max));
        let mut center = own;
        // On a border or a seam, the vertex first moves onto the line between its neighbours.
        if let Some(ends) = fan.ends() {
            let [from, to] = ends.map(|end| self.point(end));
            let share = (own - from).dot(to - from) / from.distance_squared(to);
            center = from.lerp(to, Some(share).filter(|share| (0.0..1.0).contains(share))?);
            strayed += own.distance(center);
        }
        let mut best: Option<Collapse> = None;
        for _ in 0..fan.choices() {
            fan.next_choice();
            let onto = fan.rims[0][0];
            let gap = |rim: &Vec<u32>| {
                let mut points = [DVec3::ZERO; MAX_FAN + 1];
                points
                    .iter_mut()
                    .zip(rim)
                    .for_each(|(point, &at)| *point = self.point(at) - center);
                gap::widest(&mut points[..rim.len()], fan.is_ring)
            };
            let Some(gap) =
                fan.rims.iter().try_fold(0.0, |widest: f64, rim| Some(widest.max(gap(rim)?)))
            else {
                continue;
            };
            let (error, length) = (strayed + gap, own.distance(self.point(onto)) as f32);
            let rank = ((error / self.limit * ERROR_STEPS) as u32, length.to_bits());
            if error <= self.limit
                && best.as_ref().is_none_or(|best| rank < best.rank)
                && self.keeps_topology(&fan)
            {
                best = Some(Collapse { onto, error, rank });
            }
        }
        best
    }

    /// No edge or triangle that a collapse makes may exist already.
    fn keeps_topology(&self, fan: &Fan) -> bool {
        fan.rims.iter().all(|rim| match rim[..] {
            [_, _, _] if fan.is_ring => !self.has_triangle_with(rim),
            _ => {
                let far = &rim[2..rim.len() - usize::from(fan.is_ring)];
                !far.iter().any(|&other| self.has_triangle_with(&[other, rim[0]]))
            }
        })
    }

    /// Gives the corners of the triangles that changed.
    fn collapse(&mut self, vertex: u32, &Collapse { onto, error, .. }: &Collapse) -> Vec<u32> {
        let mut neighbours = Vec::new();
        for at in std::mem::take(&mut self.around[vertex as usize]) {
            let triangle = &mut self.triangles[at as usize];
            neighbours.extend(*triangle);
            if triangle.contains(&onto) {
                triangle
                    .iter()
                    .for_each(|&corner| self.around[corner as usize].retain(|&it| it != at));
                *triangle = [onto; 3];
            } else {
                *triangle = triangle.map(|corner| if corner == vertex { onto } else { corner });
                self.errors[at as usize] = error;
                self.around[onto as usize].push(at);
            }
        }
        neighbours
    }
}
