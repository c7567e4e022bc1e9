//! Removing, splitting, cutting and tearing.
//!
//! All end by parting the triangles around a particle into groups that still share edges,
//! and giving each further group a particle of its own.

use super::editor::Editor;
use crate::Result;
use crate::cloth::surface::{NONE, Vertex, previous_corner};
use crate::error::ensure;
use crate::geometry::{Aabb, Blade};
use crate::memory::try_grow;
use crate::spatial::DisjointSets;
use std::collections::BTreeSet;

/// A step tears at this many places, and at one more for each of as many particles.
const TEARS_A_STEP: [usize; 2] = [4, 512];

impl Editor<'_> {
    pub(crate) fn remove_particles(&mut self, particles: &[u32]) -> Result<()> {
        self.cloth.surface.check_particles(particles, "particles")?;
        let mut touched = Vec::new();
        for &particle in particles {
            while self.cloth.surface.is_alive(particle) {
                self.kill_triangle(self.cloth.surface.first_corner(particle) / 3, &mut touched);
            }
        }
        self.finish_removal(touched);
        Ok(())
    }

    pub(crate) fn remove_edges(&mut self, edges: &[[u32; 2]]) -> Result<()> {
        self.cloth.surface.check_particles(edges.as_flattened(), "edges")?;
        let corners = self.corners_on_edges(edges.iter().copied(), "edges")?;
        self.remove(corners.into_iter().map(|corner| corner / 3));
        Ok(())
    }

    pub(crate) fn remove_triangles(&mut self, triangles: &[u32]) -> Result<()> {
        let count = self.cloth.surface.triangles.len();
        for (index, &triangle) in triangles.iter().enumerate() {
            let fits = (triangle as usize) < count;
            ensure!(fits, "triangles[{index}] is {triangle}, out of range for {count} triangles");
        }
        if triangles.iter().any(|&triangle| self.cloth.surface.back_face(triangle).is_some()) {
            self.cloth.surface.align_back_faces();
        }
        let surface = &self.cloth.surface;
        let front =
            |&triangle: &u32| surface.back_face(triangle).map_or(triangle, |it| it.leaders[0] / 3);
        self.remove(Vec::from_iter(triangles.iter().map(front)).into_iter());
        Ok(())
    }

    pub(crate) fn split(&mut self, path: &[u32]) -> Result<()> {
        self.cloth.surface.check_particles(path, "path")?;
        ensure!(path.len() >= 2, "the path has {} particles; it needs 2 or more", path.len());
        let edges = path.windows(2).map(|ends| [ends[0], ends[1]]);
        let mut cut = self.corners_on_edges(edges, "path")?;
        cut.sort_unstable();
        let side = |_: &Self, edge| if cut.binary_search(&edge).is_ok() { edge } else { NONE };
        let touched = self.separate_all(path, side)?;
        self.finish_edit(touched);
        Ok(())
    }

    pub(crate) fn cut(&mut self, blade: &Blade) -> Result<()> {
        blade.check_area()?;
        let crossed = self.corners_behind(blade);
        let ends = crossed.iter().flat_map(|&corner| self.cloth.surface.edge_at(corner));
        let ends = Vec::from_iter(ends.collect::<BTreeSet<u32>>());
        let touched = self.separate_all(&ends, |_, edge| crossed.contains(&edge).into())?;
        let unsewn = self.drop_stitches_at(&touched);
        self.finish_edit(touched.clone());
        if !unsewn.is_empty() {
            self.drop_loose_parts(touched.iter().chain(&unsewn));
        }
        Ok(())
    }

    /// The corners whose edge's middle the blade parts from their triangle's. Where only one of
    /// an edge's two corners is among them, its triangles lie on different sides.
    fn corners_behind(&self, blade: &Blade) -> BTreeSet<u32> {
        let boxed = blade.facets().map(|it| (Aabb::around(&it.0.map(|at| at.as_vec3())), it));
        let (facets, reach) = (boxed.collect::<Vec<_>>(), blade.bounds());
        let mut crossed = BTreeSet::new();
        for (triangle, particles) in self.cloth.surface.live_triangles() {
            let corners = particles.map(|at| self.cloth.particles.shown[at as usize].position);
            let bounds = Aabb::around(&corners);
            if !bounds.overlaps(&reach) {
                continue;
            }
            let [a, b, c] = corners.map(|corner| corner.as_dvec3());
            for (_, facet) in facets.iter().filter(|(near, _)| near.overlaps(&bounds)) {
                let edges = (3 * triangle..).zip([a + b, b + c, c + a]);
                let behind = edges
                    .filter(|(_, ends)| facet.crossing((a + b + c) / 3.0, ends / 2.0).is_some());
                crossed.extend(behind.map(|(corner, _)| corner));
            }
        }
        crossed
    }

    fn corners_on_edges(
        &self,
        edges: impl Iterator<Item = [u32; 2]>,
        name: &str,
    ) -> Result<Vec<u32>> {
        let mut corners = Vec::new();
        for (index, ends @ [from, to]) in edges.enumerate() {
            let before = corners.len();
            try_grow(&mut corners, self.cloth.surface.fan_len(from))?;
            corners.extend(self.cloth.surface.corners_on_edge(ends));
            let exists = corners.len() > before;
            ensure!(exists, "{name}[{index}]: no edge joins particles {from} and {to}");
        }
        Ok(corners)
    }

    pub(super) fn remove(&mut self, triangles: impl Iterator<Item = u32>) {
        let mut touched = Vec::new();
        triangles.for_each(|triangle| self.kill_triangle(triangle, &mut touched));
        self.finish_removal(touched);
    }

    /// Parts the triangles that a removal has left touching at a corner alone.
    fn finish_removal(&mut self, mut touched: Vec<u32>) {
        touched.sort_unstable();
        touched.dedup();
        for index in 0..touched.len() {
            self.separate(touched[index], |_, _| NONE, &mut touched);
        }
        self.finish_edit(touched);
    }

    /// Splits the particles at the edges that are stretched too far, the worst first.
    pub(crate) fn tear(&mut self) {
        let (strain, mut found) = (self.cloth.options.settings.tear_strain, Vec::new());
        if strain == f32::MAX || self.cloth.particles.len() >= self.room.max_particles as usize {
            return;
        }
        let note = &mut |ends, excess: f32| {
            if self.tearing_end(ends).is_some() {
                found.push((std::cmp::Reverse(excess.to_bits()), ends));
            }
        };
        let points = &self.cloth.particles.current;
        self.cloth.solver.for_each_overstretched(points, [strain, self.cloth.drive.scale()], note);
        found.sort_unstable();

        // A tear eases the edges around it, so those wait for the next step's verdict.
        let (mut touched, mut eased) = (Vec::new(), BTreeSet::new());
        let mut left = TEARS_A_STEP[0] + self.cloth.particles.len() / TEARS_A_STEP[1];
        for (_, ends) in found {
            let is_eased = ends.iter().any(|end| eased.contains(end));
            let Some(ends @ [hub, _]) = self.tearing_end(ends).filter(|_| !is_eased) else {
                continue;
            };
            let around: BTreeSet<u32> = self.cloth.surface.neighbours(hub).collect();
            let side = |editor: &Self, edge: u32| editor.is_towards(ends, edge / 3).into();
            self.separate(hub, side, &mut touched);
            // Where the slit meets a border or another slit, it runs through.
            for &neighbour in &around {
                self.separate(neighbour, |_, _| NONE, &mut touched);
            }
            eased.extend(around);
            left -= 1;
            if left == 0 {
                break;
            }
        }
        self.finish_edit(touched);
    }

    /// The edge from the end that tears, which needs cloth behind it. A free end goes first.
    fn tearing_end(&self, [a, b]: [u32; 2]) -> Option<[u32; 2]> {
        let choices = if self.cloth.particles.data[a as usize].is_held {
            [[b, a], [a, b]]
        } else {
            [[a, b], [b, a]]
        };
        choices.into_iter().find(|&ends| {
            self.cloth.surface.fan(ends[0]).any(|corner| !self.is_towards(ends, corner / 3))
        })
    }

    /// Whether a triangle at `hub` lies on the side of `far`.
    fn is_towards(&self, [hub, far]: [u32; 2], triangle: u32) -> bool {
        let corners = self.cloth.surface.particles_from(3 * triangle);
        let offset = |at: u32| {
            self.cloth.particles.current[at as usize].position
                - self.cloth.particles.current[hub as usize].position
        };
        let [a, b, c] = corners.map(|corner| offset(corner).normalize_or_zero());
        corners.contains(&far) || (a + b + c).dot(offset(far)) > 0.0
    }

    /// Separates all of these particles or none, and gives those that it touched.
    fn separate_all(
        &mut self,
        particles: &[u32],
        side: impl Fn(&Self, u32) -> u32,
    ) -> Result<Vec<u32>> {
        let distinct = BTreeSet::from_iter(particles.iter().copied());
        let copies =
            |particle| self.groups_at(particle, &side).last().map_or(0, |it| it.0 as usize);
        self.admit_new_particles(distinct.into_iter().map(copies).sum())?;
        let mut touched = Vec::new();
        particles.iter().for_each(|&particle| self.separate(particle, &side, &mut touched));
        Ok(touched)
    }

    /// Gives each further group at a particle a copy of it, as far as there is room.
    fn separate(
        &mut self,
        particle: u32,
        side: impl Fn(&Self, u32) -> u32,
        touched: &mut Vec<u32>,
    ) {
        for group in self.groups_at(particle, side).chunk_by(|a, b| a.0 == b.0).skip(1) {
            if self.admit_new_particles(1).is_err() {
                return;
            }
            let copy = self.copy_particle(particle);
            self.move_corners(group.iter().map(|&(_, corner)| corner).collect(), copy);
            touched.extend([particle, copy]);
        }
    }

    /// A particle's corners, each after the number of its group, sorted. Two triangles stay
    /// together if they share an edge, and `side` gives the same for both of that edge's corners.
    fn groups_at(&self, particle: u32, side: impl Fn(&Self, u32) -> u32) -> Vec<(u32, u32)> {
        let corners: Vec<u32> = self.cloth.surface.fan(particle).collect();
        let mut spokes = Vec::with_capacity(2 * corners.len());
        for (index, &corner) in (0..).zip(&corners) {
            let [_, next, previous] = self.cloth.surface.particles_from(corner);
            spokes.push(([next, side(self, corner)], index));
            spokes.push(([previous, side(self, previous_corner(corner))], index));
        }
        spokes.sort_unstable();
        let mut sets = DisjointSets::new(corners.len());
        for pair in spokes.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            sets.join(pair[0].1, pair[1].1);
        }
        let mut groups: Vec<_> = sets.into_labels().0.into_iter().zip(corners).collect();
        groups.sort_unstable();
        groups
    }

    fn copy_particle(&mut self, particle: u32) -> u32 {
        let (cloth, at) = (&mut *self.cloth, particle as usize);
        let copy = cloth.add_particle(cloth.particles.data[at], cloth.particles.places(at));
        if let Some(skin) = &mut cloth.drive.skin {
            skin.push(skin.bindings[at], skin.anchor(at));
        }
        cloth.drive.pins.inherit(copy, particle);
        cloth.ties.attachments.inherit(copy, particle);
        cloth.solver.tethers.inherit(copy as usize, at);
        copy
    }

    /// Puts corners of one particle on another. A vertex that other corners use is copied.
    fn move_corners(&mut self, mut corners: Vec<u32>, to: u32) {
        let surface = &mut self.cloth.surface;
        corners.sort_by_cached_key(|&corner| surface.vertex_at(corner));
        let runs = corners.chunk_by(|&a, &b| surface.vertex_at(a) == surface.vertex_at(b));
        for run in runs.collect::<Vec<_>>() {
            let mut vertex = surface.vertex_at(run[0]);
            let old = surface.vertices[vertex as usize];
            let users = surface.fan(old.particle).filter(|&at| surface.vertex_at(at) == vertex);
            if users.count() > run.len() {
                vertex = surface.vertices.len() as u32;
                surface.vertices.push(old);
            }
            surface.vertices[vertex as usize] = Vertex { particle: to, ..old };
            run.iter().for_each(|&corner| surface.move_corner(corner, vertex));
        }
    }
}
