//! Copies parts of one cloth into another, and turns loose parts into cloths.

use super::editor::Editor;
use crate::Result;
use crate::cloth::drive::{Drag, Pin, Skin};
use crate::cloth::object::{Change, Cloth};
use crate::cloth::room::estimate_bytes;
use crate::cloth::surface::{Back, NONE, Stitch, Vertex};
use crate::spatial::DisjointSets;

/// Some of a cloth's elements, each list ascending.
#[derive(Clone, Default)]
pub(crate) struct Part {
    particles: Vec<u32>,
    vertices: Vec<u32>,
    triangles: Vec<u32>,
    stitches: Vec<u32>,
}

impl Part {
    pub(super) fn whole(cloth: &Cloth) -> Self {
        let all = |count: usize| (0..count as u32).collect();
        Self {
            particles: all(cloth.particle_count()),
            vertices: all(cloth.vertex_count()),
            triangles: all(cloth.surface.triangles.len()),
            stitches: all(cloth.surface.stitches.len()),
        }
    }

    pub(super) fn counts(&self) -> [usize; 3] {
        [self.particles.len(), self.vertices.len(), self.triangles.len()]
    }

    /// Appends this part of `from` to a cloth that has the same space and origin, and a skin if
    /// `from` has.
    pub(super) fn copy(&self, from: &Cloth, to: &mut Cloth, origin_offsets: [u32; 2]) {
        let firsts = [to.particle_count(), to.vertex_count(), to.surface.triangles.len()];
        let find = |list: &[u32], first: usize, old: u32| {
            list.binary_search(&old).ok().map(|index| (first + index) as u32)
        };
        let particle = |old| find(&self.particles, firsts[0], old).expect("a part is whole");
        let vertex = |old| find(&self.vertices, firsts[1], old).expect("a part is whole");
        for at in self.particles.iter().map(|&particle| particle as usize) {
            to.add_particle(from.particles.data[at], from.particles.places(at));
            if let (Some(skin), Some(source)) = (&mut to.drive.skin, &from.drive.skin) {
                skin.push(source.bindings[at], source.anchor(at));
            }
        }
        for old in self.vertices.iter().map(|&at| from.surface.vertices[at as usize]) {
            let origin = old.origin + origin_offsets[0];
            to.surface.vertices.push(Vertex { particle: particle(old.particle), origin, ..old });
        }
        for old in self.triangles.iter().map(|&at| from.surface.triangles[at as usize]) {
            let origin = old.origin + origin_offsets[1];
            to.surface.add_triangle(old.vertices.map(vertex), origin, old.is_alive);
        }
        let triangle = |old| find(&self.triangles, firsts[2], old);
        let back = |old: &Back| {
            let [a, b, c] = old.leaders.map(|corner| Some(3 * triangle(corner / 3)? + corner % 3));
            Some(Back { triangle: triangle(old.triangle)?, leaders: [a?, b?, c?] })
        };
        to.surface.backs.extend(from.surface.backs.iter().filter_map(back));
        for old in self.stitches.iter().map(|&at| from.surface.stitches[at as usize]) {
            to.surface.stitches.push(Stitch { ends: old.ends.map(particle), ..old });
        }
        let pin = |old: &Pin| {
            Some(Pin { particle: find(&self.particles, firsts[0], old.particle)?, ..*old })
        };
        let drag = |old: &Drag| Some(Drag { target: pin(&old.target)?, ..*old });
        to.drive.pins.held.extend(from.drive.pins.held.iter().filter_map(pin));
        to.drive.pins.drags.extend(from.drive.pins.drags.iter().filter_map(drag));
        to.drive.pins.detector.has_seen = false;
        to.collision.adopt(&from.collision, false);
        to.changed(Change::Everything);
    }
}

impl Editor<'_> {
    pub(crate) fn remove_parts(&mut self, parts: Vec<Part>) {
        // Fans descend, so from the top each corner is found at once.
        self.remove(parts.into_iter().flat_map(|part| part.triangles).rev());
    }

    /// Every part but the main one, in the order of their lowest particles.
    pub(crate) fn loose_parts(&self) -> Vec<Part> {
        let (surface, mut sets) = (&self.cloth.surface, DisjointSets::default());
        let roots = surface.label_parts(&mut sets);
        let (mut parts, mut numbers) = (Vec::new(), vec![NONE; roots.len()]);
        for particle in (0..roots.len() as u32).filter(|&particle| surface.is_alive(particle)) {
            let root = roots[particle as usize];
            if root == particle {
                numbers[root as usize] = parts.len() as u32;
                parts.push(Part::default());
            }
            numbers[particle as usize] = numbers[root as usize];
            parts[numbers[root as usize] as usize].particles.push(particle);
        }
        let part_of = |particle: u32| numbers[particle as usize] as usize;
        for (triangle, [particle, ..]) in surface.live_triangles() {
            let part = &mut parts[part_of(particle)];
            part.triangles.push(triangle);
            part.vertices.extend(surface.triangles[triangle as usize].vertices);
        }
        for back in &surface.backs {
            let [a, b, c] = surface.particles_from(3 * back.triangle).map(part_of);
            let Some(part) = parts.get_mut(a).filter(|_| a == b && b == c) else { continue };
            part.triangles.push(back.triangle);
            part.vertices.extend(surface.triangles[back.triangle as usize].vertices);
        }
        for (stitch, [particle, _]) in (0..).zip(surface.stitches()) {
            parts[part_of(particle)].stitches.push(stitch);
        }
        let rank = |index: usize| {
            let particles = parts[index].particles.iter();
            let held = particles
                .clone()
                .filter(|&&particle| self.cloth.particles.data[particle as usize].is_held)
                .count();
            let mass: f32 = particles.map(|&at| self.cloth.particles.data[at as usize].mass).sum();
            (held, mass.to_bits(), std::cmp::Reverse(index))
        };
        if let Some(main) = (0..parts.len()).max_by_key(|&index| rank(index)) {
            parts.remove(main);
        }
        for part in &mut parts {
            part.triangles.sort_unstable();
            part.vertices.sort_unstable();
            part.vertices.dedup();
        }
        parts
    }

    /// A cloth for each part, if there is room for them all.
    pub(crate) fn copy_parts(&self, parts: &[Part]) -> Result<Vec<Cloth>> {
        let whole = &*self.cloth;
        let bytes = |part: &Part| {
            estimate_bytes(part.vertices.len(), part.triangles.len())
                + whole.skin_bytes(part.particles.len())
        };
        self.room.admit(parts.iter().map(bytes).sum())?;
        let copy = |part: &Part| {
            let mut cloth = Cloth::empty(whole.options, whole.winding());
            (cloth.drive.space, cloth.drive.clock) = (whole.drive.space, whole.drive.clock);
            cloth.drive.skin = whole.drive.skin.as_ref().map(Skin::emptied);
            cloth.particles.origin = whole.particles.origin;
            cloth.reserve(part.counts())?;
            part.copy(whole, &mut cloth, [0; 2]);
            Ok(cloth)
        };
        parts.iter().map(copy).collect()
    }
}
