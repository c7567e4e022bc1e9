//! Triangle meshes as colliders: closed or open, rigid or deforming.

use super::budget::{Budget, cost};
use crate::Result;
use crate::cloth::drive::{LANDMARKS, Landmarks};
use crate::cloth::points::{Point, gather};
use crate::error::ensure;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide, bits, each, lanes_of};
use crate::memory::{heap_bytes, try_collect};
use crate::record::{Reader, Writer};
use crate::spatial::inside::winding_number;
use crate::spatial::tree::{Passage, Passenger, Tree};
use fearless_simd::{f32x4, prelude::*};
use glam::{DAffine3, DVec3, Vec3};
use std::ops::Range;

/// A mesh as it was given.
pub(super) struct Triangles {
    pub(super) vertices: Vec<Point>,
    /// The first, second and third corners in the order of the tree, and a block's worth more.
    corners: [Vec<u32>; 3],
    tree: Tree,
}

impl Triangles {
    pub(super) fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        ensure!(!triangles.is_empty(), "the collider's mesh has no triangles");
        let bounds = |at: usize| Aabb::of_triangle(triangles[at].map(|it| positions[it as usize]));
        let (tree, order) = Tree::build(triangles.len(), LANES, bounds)?;
        let vertex = |&position: &Vec3| Point { position, inverse_mass: 0.0 };
        let [a, b, c] = [0, 1, 2].map(|corner| {
            let padded = order.iter().chain([&0; LANES]);
            try_collect(order.len() + LANES, padded.map(|&at| triangles[at as usize][corner]))
        });
        let vertices = try_collect(positions.len(), positions.iter().map(vertex))?;
        Ok(Self { vertices, corners: [a?, b?, c?], tree })
    }

    fn refit(&self, tree: &mut Tree, vertices: &[Point]) {
        with_lanes!(simd => tree.refit(#[inline(always)] |leaf| {
            let (mut low, mut high) = (f32x4::splat(simd, f32::MAX), f32x4::splat(simd, f32::MIN));
            let [a, b, c] = &self.corners;
            for ((&a, &b), &c) in a[leaf.clone()].iter().zip(&b[leaf.clone()]).zip(&c[leaf]) {
                let (a, b) = (vertices[a as usize].load(simd), vertices[b as usize].load(simd));
                let c = vertices[c as usize].load(simd);
                (low, high) = (low.min(a.min(b).min(c)), high.max(a.max(b).max(c)));
            }
            // Adding zero takes the sign off a zero, which differs between instruction sets.
            Aabb { min: Vec3::from_slice(&*(low + 0.0)), max: Vec3::from_slice(&*(high + 0.0)) }
        }));
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    pub(super) fn encloses(&self, point: DVec3) -> bool {
        let (column, mut winding) =
            (Aabb { min: point.as_vec3(), max: point.as_vec3().with_z(f32::MAX) }, 0);
        let corners =
            |at: usize| self.corners.each_ref().map(|it| self.vertices[it[at] as usize].position);
        self.tree
            .visit_overlapping(&column, |leaf| winding += winding_number(leaf.map(corners), point));
        winding != 0
    }

    /// Visits the triangles near `region`, as the host last placed them.
    pub(super) fn visit_near(
        &self,
        deformed: Option<&Deformed>,
        region: &Aabb,
        visit: &mut dyn FnMut([Vec3; 3]),
    ) {
        let (tree, vertices) = deformed.map_or((&self.tree, &self.vertices), |it| {
            (&it.trees[1], if it.is_ahead { &it.seen } else { &it.to })
        });
        let corners =
            |at: usize| self.corners.each_ref().map(|it| vertices[it[at] as usize].position);
        tree.visit_overlapping(region, |leaf| leaf.map(corners).for_each(&mut *visit));
    }

    /// Points from all over the mesh, among `vertices`.
    pub(super) fn landmarks(&self, vertices: &[Point]) -> Landmarks {
        let last = self.corners[0].len() - LANES - 1;
        let vertex = |at: usize| self.corners[at % 3][at * last / (LANDMARKS - 1)];
        std::array::from_fn(|at| vertices[vertex(at) as usize].position.as_dvec3())
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.vertices) + 3 * heap_bytes(&self.corners[0]) + self.tree.bytes()
    }
}

/// A mesh's vertices at the start and the end of a step.
#[derive(Clone)]
pub(super) struct Deformed {
    from: Vec<Point>,
    to: Vec<Point>,
    /// Where the host had them, if `to` is ahead of that.
    seen: Vec<Point>,
    is_ahead: bool,
    /// Around `from`, and around `to`.
    trees: [Tree; 2],
    /// Whether `from` and `to` may differ.
    pub(super) is_changing: bool,
}

impl Deformed {
    pub(super) fn new(mesh: &Triangles) -> Self {
        let [from, to, seen] = [(); 3].map(|()| mesh.vertices.clone());
        let trees = [mesh.tree.clone(), mesh.tree.clone()];
        Self { from, to, seen, is_ahead: false, trees, is_changing: false }
    }

    /// Puts the mesh at the host's vertices, from where the next step starts.
    pub(super) fn place(&mut self, mesh: &Triangles, vertices: &[Point]) {
        self.to.copy_from_slice(vertices);
        self.is_ahead = false;
        self.refit_end(mesh);
    }

    /// Changes where the next step starts, and where velocities count from. The closures take
    /// each of those, and the vertex's number.
    pub(super) fn relocate(
        &mut self,
        mesh: &Triangles,
        start: impl Fn(Vec3, usize) -> Vec3,
        seen: &DAffine3,
    ) {
        if !std::mem::replace(&mut self.is_ahead, true) {
            self.seen.copy_from_slice(&self.to);
        }
        for (at, (to, old)) in self.to.iter_mut().zip(&mut self.seen).enumerate() {
            to.position = start(to.position, at);
            old.position = seen.transform_point3(old.position.as_dvec3()).as_vec3();
        }
        self.refit_end(mesh);
    }

    fn refit_end(&mut self, mesh: &Triangles) {
        mesh.refit(&mut self.trees[1], &self.to);
        self.is_changing = true;
    }

    /// Makes the next step end past `vertices`, by a share of their way since the last one.
    pub(super) fn advance(&mut self, mesh: &Triangles, vertices: &[Point], overshoot: f32) {
        let has_moved = self.is_ahead || self.to != vertices;
        if !std::mem::replace(&mut self.is_changing, has_moved) && !has_moved {
            return;
        }
        std::mem::swap(&mut self.from, &mut self.to);
        self.trees.swap(0, 1);
        let seen = if self.is_ahead { &self.seen } else { &self.from };
        self.is_ahead = overshoot > 0.0 && seen != vertices;
        if self.is_ahead {
            with_lanes!(simd => for ((to, now), seen) in self.to.iter_mut().zip(vertices).zip(seen) {
                to.store(now.load(simd) + (now.load(simd) - seen.load(simd)) * overshoot);
            });
            self.seen.copy_from_slice(vertices);
        } else {
            self.to.copy_from_slice(vertices);
        }
        mesh.refit(&mut self.trees[1], &self.to);
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.trees[0].bounds().union(self.trees[1].bounds())
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value(self.is_ahead);
        writer.slice(&self.to);
        if self.is_ahead {
            writer.slice(&self.seen);
        }
    }

    pub(super) fn restore(&mut self, mesh: &Triangles, reader: &mut Reader) -> Result<()> {
        let is_sound = |point: &Point| point.position.abs().cmple(Vec3::splat(1e15)).all();
        let is_ahead = reader.value()?;
        reader.overwrite(&mut self.to, is_sound)?;
        self.refit_end(mesh);
        self.is_ahead = is_ahead;
        if is_ahead { reader.overwrite(&mut self.seen, is_sound) } else { Ok(()) }
    }

    pub(super) fn estimate_bytes(mesh: &Triangles) -> usize {
        3 * heap_bytes(&mesh.vertices) + 2 * mesh.tree.bytes()
    }
}

/// Eight triangles at one instant, and how far each corner goes in the whole step.
pub(super) struct Leaf<S: Simd> {
    pub(super) corners: [Wide<S>; 3],
    pub(super) ways: Option<[Wide<S>; 3]>,
    /// A bit for each lane that holds one.
    pub(super) lanes: u32,
}

/// A mesh at one instant of a step, in its own space.
pub(super) struct MeshView<'a> {
    corners: &'a [Vec<u32>; 3],
    pub(super) trees: [&'a Tree; 2],
    from: &'a [Point],
    /// The end of the step, if the mesh is deforming.
    to: Option<&'a [Point]>,
    /// How much of the step has passed.
    pub(super) progress: f32,
}

impl<'a> MeshView<'a> {
    #[inline]
    pub(super) fn new(mesh: &'a Triangles, deformed: Option<&'a Deformed>, progress: f32) -> Self {
        let (trees, from, to) = match deformed {
            None => ([&mesh.tree; 2], &mesh.vertices, None),
            Some(it) if it.is_changing => (it.trees.each_ref(), &it.from, Some(&it.to[..])),
            Some(it) => ([&it.trees[1]; 2], &it.to, None),
        };
        assert!(from.len() == mesh.vertices.len() && to.is_none_or(|to| to.len() == from.len()));
        Self { corners: &mesh.corners, trees, from, to, progress }
    }

    pub(super) fn is_deforming(&self) -> bool {
        self.to.is_some()
    }

    /// The triangles of a leaf, seen from a point.
    #[inline(always)]
    pub(super) fn leaf<S: Simd>(&self, simd: S, leaf: Range<usize>, from: Vec3) -> Leaf<S> {
        let from = Point { position: from, inverse_mass: 0.0 }.load(simd);
        let (from, none) = (from.combine(from), Wide::splat(simd, Vec3::ZERO));
        let (mut corners, mut ways) = ([none; 3], [none; 3]);
        for corner in 0..3 {
            let at = &self.corners[corner][leaf.start..].as_chunks().0[0];
            // SAFETY: corners are vertices of the mesh, and `new` checked that all are here.
            let start = unsafe { gather(simd, self.from, at) };
            corners[corner] = Wide::from_rows(each!(I => start[I] - from)).0;
            if let Some(to) = self.to {
                // SAFETY: as above.
                let end = unsafe { gather(simd, to, at) };
                ways[corner] = Wide::from_rows(each!(I => end[I] - start[I])).0;
                corners[corner] = corners[corner] + ways[corner] * self.progress.simd_into(simd);
            }
        }
        Leaf { corners, ways: self.to.and(Some(ways)), lanes: (1 << leaf.len()) - 1 }
    }

    /// Visits the triangles whose boxes meet `region`. False if the budget ran out.
    pub(super) fn for_each_in(
        &self,
        region: &Aabb,
        budget: &mut Budget,
        visit: &mut dyn FnMut([Vec3; 3]),
    ) -> bool {
        let passage = Passage { region: *region, travel: Vec3::ZERO, shares: [self.progress; 2] };
        with_lanes!(simd => {
            let mut walk = RegionWalk { simd, mesh: self, region, budget, visit };
            self.trees[0].visit_passing(simd, self.trees[1], &passage, 0.0, &mut walk).is_some()
        })
    }
}

struct RegionWalk<'a, S: Simd> {
    simd: S,
    mesh: &'a MeshView<'a>,
    region: &'a Aabb,
    budget: &'a mut Budget,
    visit: &'a mut dyn FnMut([Vec3; 3]),
}

impl<S: Simd> Passenger for RegionWalk<'_, S> {
    #[inline(always)]
    fn enter(&mut self) -> bool {
        self.budget.take(cost::NODE)
    }

    #[inline(always)]
    fn visit(&mut self, leaf: Range<usize>) -> Option<f32> {
        self.budget.take(cost::TRIANGLES).then_some(())?;
        let Leaf { corners: [a, b, c], lanes, .. } = self.mesh.leaf(self.simd, leaf, Vec3::ZERO);
        let below = a.least(b).least(c) - Wide::splat(self.simd, self.region.max);
        let gap = below.most(Wide::splat(self.simd, self.region.min) - a.most(b).most(c));
        let lanes = lanes & bits(gap.x.simd_le(0.0) & gap.y.simd_le(0.0) & gap.z.simd_le(0.0));
        self.budget.take(cost::CONTACT * lanes.count_ones()).then_some(())?;
        for lane in lanes_of(lanes) {
            (self.visit)([a.lane(lane), b.lane(lane), c.lane(lane)]);
        }
        Some(0.0)
    }
}
