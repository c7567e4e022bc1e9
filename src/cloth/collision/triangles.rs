//! Triangle meshes as colliders: closed or open, rigid or deforming.

use super::findings::{Findings, Probe, Touch};
use super::inside::{TriangleSearch, way_out};
use super::pose::Placement;
use super::record::{Reader, Writer};
use super::sweep::Sweep;
use crate::Result;
use crate::cloth::points::Point;
use crate::error::ensure;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::LANES;
use crate::memory::{heap_bytes, try_collect};
use crate::spatial::tree::{Passage, Tree};
use fearless_simd::{f32x4, prelude::*};
use glam::Vec3;

/// How many of six rays may find a doubtful point outside: a tube is open at both ends. A point
/// that was seen to arrive must be enclosed on every side, since it may have come by an opening;
/// but not by a mesh that deforms, whose openings are the gaps between a character's parts.
const DOUBTFUL_MISSES: u32 = 2;

/// A mesh as it was given.
pub(super) struct Triangles {
    pub(super) vertices: Vec<Point>,
    /// In the order of the tree.
    corners: Vec<[u32; 3]>,
    tree: Tree,
}

impl Triangles {
    pub(super) fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        ensure!(!triangles.is_empty(), "the collider's mesh has no triangles");
        let bounds = |at: usize| {
            let corners = triangles[at].iter().map(|&corner| positions[corner as usize]);
            corners.fold(Aabb::EMPTY, Aabb::including)
        };
        let (tree, order) = Tree::build(triangles.len(), LANES, bounds)?;
        let vertex = |&position: &Vec3| Point { position, inverse_mass: 0.0 };
        Ok(Self {
            vertices: try_collect(positions.len(), positions.iter().map(vertex))?,
            corners: try_collect(order.len(), order.iter().map(|&at| triangles[at as usize]))?,
            tree,
        })
    }

    fn refit(&self, tree: &mut Tree, vertices: &[Point]) {
        tree.refit(|leaf| with_lanes!(simd => around(simd, self.corners[leaf.clone()].as_flattened(), vertices)));
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.vertices) + heap_bytes(&self.corners) + self.tree.bytes()
    }
}

/// A mesh's vertices at the start and the end of a step.
#[derive(Clone)]
pub(super) struct Deformed {
    from: Vec<Point>,
    to: Vec<Point>,
    /// Around `from`, and around `to`.
    trees: [Tree; 2],
    /// Whether `from` and `to` may differ.
    pub(super) is_changing: bool,
    /// Whether `to` was replaced behind its tree's back.
    is_restored: bool,
}

impl Deformed {
    pub(super) fn new(mesh: &Triangles) -> Self {
        let (from, to) = (mesh.vertices.clone(), mesh.vertices.clone());
        Self {
            from,
            to,
            trees: [mesh.tree.clone(), mesh.tree.clone()],
            is_changing: false,
            is_restored: false,
        }
    }

    /// Makes `vertices` the end of the next step.
    pub(super) fn follow(&mut self, mesh: &Triangles, vertices: &[Point], has_jumped: bool) {
        let has_moved = self.to != vertices;
        if !has_moved && !self.is_changing && !self.is_restored {
            return;
        }
        std::mem::swap(&mut self.from, &mut self.to);
        self.trees.swap(0, 1);
        self.to.copy_from_slice(vertices);
        mesh.refit(&mut self.trees[1], vertices);
        if has_jumped {
            self.from.copy_from_slice(vertices);
        }
        if std::mem::take(&mut self.is_restored) || has_jumped {
            mesh.refit(&mut self.trees[0], &self.from);
        }
        self.is_changing = has_moved && !has_jumped;
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.trees[0].bounds().union(self.trees[1].bounds())
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.list(&self.to);
    }

    /// Passes over what `save` wrote, if it fits the mesh.
    pub(super) fn check(mesh: &Triangles, reader: &mut Reader) -> Result<()> {
        let count = reader.list_into(&mut Vec::<Point>::new(), |_| true)?;
        reader.require(count == mesh.vertices.len())
    }

    pub(super) fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        self.is_restored = true;
        reader.list_into(&mut self.to, |_| true).map(drop)
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.from) + heap_bytes(&self.to) + 2 * self.trees[0].bytes()
    }
}

#[inline(always)]
fn around<S: Simd>(simd: S, corners: &[u32], vertices: &[Point]) -> Aabb {
    let (mut low, mut high) = (f32x4::splat(simd, f32::MAX), f32x4::splat(simd, f32::MIN));
    for &corner in corners {
        let vertex = vertices[corner as usize].load(simd);
        (low, high) = (low.min(vertex), high.max(vertex));
    }
    Aabb { min: Vec3::from_slice(&*low), max: Vec3::from_slice(&*high) }
}

/// A mesh at the start of one substep.
pub(super) struct View<'a> {
    corners: &'a [[u32; 3]],
    tree: &'a Tree,
    from: &'a [Point],
    /// The end of the step, if the mesh is deforming.
    to: Option<(&'a Tree, &'a [Point])>,
    place: &'a Placement,
}

impl<'a> View<'a> {
    pub(super) fn new(
        mesh: &'a Triangles,
        deformed: Option<&'a Deformed>,
        place: &'a Placement,
    ) -> Self {
        let (tree, from) =
            deformed.map_or((&mesh.tree, &mesh.vertices), |it| (&it.trees[0], &it.from));
        let to =
            deformed.filter(|deformed| deformed.is_changing).map(|it| (&it.trees[1], &it.to[..]));
        Self { corners: &mesh.corners, tree, from, to, place }
    }

    fn feed(&self, sweep: &mut Sweep) {
        let Some((later, to)) = self.to else {
            return self.tree.visit_near(
                sweep.center(),
                sweep.local_radius(),
                #[inline(always)]
                |leaf| {
                    sweep.push(self.from, &self.corners[leaf]);
                    sweep.local_radius()
                },
            );
        };
        self.tree.visit_passing(later, &sweep.passage(), sweep.local_radius(), &mut |leaf| {
            for &corners in &self.corners[leaf] {
                sweep.push_moving(self.from, to, corners);
            }
            sweep.local_radius()
        });
    }

    pub(super) fn survey(&self, probe: &Probe, body: u32, found: &mut Findings) {
        let mut sweep = Sweep::new(probe, self.place, self.to.is_some(), body, found);
        self.feed(&mut sweep);
        let (nearest, center) = (sweep.finish(), sweep.center());
        let is_on_surface = nearest.is_some_and(|it| it.touch.range <= 1e-4 * probe.thickness);
        if is_on_surface || !(probe.is_doubtful || nearest.is_some_and(|it| it.faces_away)) {
            return;
        }
        let misses = if probe.is_doubtful || self.to.is_some() { DOUBTFUL_MISSES } else { 0 };
        let Some(straight) = way_out(self, center, misses) else { return };
        sweep.seek_exit();
        self.feed(&mut sweep);
        let Some(Touch { normal, point, range, motion, .. }) = sweep.finish().map(|it| it.touch)
        else {
            return;
        };
        // The nearest way out of one shell may lead only into another.
        let beyond = self.place.local_point(probe.start + point - normal * 0.02 * probe.thickness);
        let straight = self.place.linear * straight;
        let exit = match straight.try_normalize() {
            Some(normal) if way_out(self, beyond.as_vec3(), misses).is_some() => {
                Touch { normal, point: straight, range: -straight.length(), motion, body }
            }
            _ => Touch { normal: -normal, point, range: -range, motion, body },
        };
        found.remove_body(body);
        found.offer(exit, probe.thickness);
        found.clear = 0.0;
    }
}

impl TriangleSearch for View<'_> {
    fn for_each_in(&self, region: &Aabb, mut visit: impl FnMut([Vec3; 3])) {
        let position = |vertex: u32| {
            let from = self.from[vertex as usize].position;
            self.to.map_or(from, |(_, to)| {
                from + (to[vertex as usize].position - from) * self.place.progress
            })
        };
        let (passage, later) = (
            Passage { region: *region, travel: Vec3::ZERO, shares: [self.place.progress; 2] },
            self.to.map_or(self.tree, |to| to.0),
        );
        self.tree.visit_passing(later, &passage, 0.0, &mut |leaf| {
            self.corners[leaf].iter().for_each(|corners| visit(corners.map(position)));
            0.0
        });
    }
}
