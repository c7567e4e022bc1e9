//! Turns loose parts into cloths, and two cloths into one.

use super::pins::{Drag, Move};
use super::surface::{NONE, Stitch, Vertex};
use super::{Cloth, MASS_FACTORS, Paint, UNLIMITED};
use crate::Result;
use crate::error::ensure;
use crate::geometry::MAX_COORDINATE;
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::spatial::DisjointSets;
use glam::{DVec3, Vec3};

/// Some of a cloth's elements, each list ascending.
#[derive(Clone, Default)]
pub(crate) struct Part {
    particles: Vec<u32>,
    vertices: Vec<u32>,
    triangles: Vec<u32>,
    stitches: Vec<u32>,
}

impl Cloth {
    /// Makes a cloth of each part that neither triangles nor stitches join to the main one, and
    /// removes it from this. The main part has the most pins, and of those the most mass. The new
    /// cloths keep their motion, pins, paint, skin and colliders, and number their elements anew.
    pub fn detach(&mut self) -> Result<Vec<Self>> {
        let parts = self.loose_parts();
        let cloths = self.copy_parts(&parts)?;
        self.remove_parts(parts);
        Ok(cloths)
    }

    pub(crate) fn remove_parts(&mut self, parts: Vec<Part>) {
        // Fans descend, so from the top each corner is found at once.
        self.remove(parts.into_iter().flat_map(|part| part.triangles).rev());
    }

    /// Every part but the main one, in the order of their lowest particles.
    pub(crate) fn loose_parts(&self) -> Vec<Part> {
        let (surface, mut sets) = (&self.surface, DisjointSets::default());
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
        for (stitch, [particle, _]) in (0..).zip(surface.stitches()) {
            parts[part_of(particle)].stitches.push(stitch);
        }
        let rank = |index: usize| {
            let particles = parts[index].particles.iter();
            let held = particles.clone().filter(|&&particle| self.is_held(particle)).count();
            let mass: f32 = particles.map(|&at| self.particles[at as usize].mass).sum();
            (held, mass.to_bits(), std::cmp::Reverse(index))
        };
        if let Some(main) = (0..parts.len()).max_by_key(|&index| rank(index)) {
            parts.remove(main);
        }
        for part in &mut parts {
            part.vertices.sort_unstable();
            part.vertices.dedup();
        }
        parts
    }

    /// A cloth for each part, if there is room for them all.
    pub(crate) fn copy_parts(&self, parts: &[Part]) -> Result<Vec<Self>> {
        let bytes = |part: &Part| {
            Self::estimate_bytes(part.vertices.len(), part.triangles.len())
                + self.skin_bytes(part.particles.len())
        };
        self.room.admit(parts.iter().map(bytes).sum())?;
        let copy = |part: &Part| {
            let mut cloth = Self::empty(self.options, self.winding, self.room);
            (cloth.space, cloth.clock) = (self.space, self.clock);
            cloth.skin = self.skin.as_ref().map(|skin| skin.emptied());
            cloth.reserve(part.particles.len(), part.vertices.len(), part.triangles.len())?;
            cloth.append(self, part, [0; 2]);
            Ok(cloth)
        };
        parts.iter().map(copy).collect()
    }

    /// Appends a copy of `other`, as it lies and moves in the world. Its particles, vertices and
    /// triangles are numbered after this cloth's, and the offsets are added to their origins. Its
    /// density and stiffness are kept as paint, and its colliders join this cloth's; all else is
    /// this cloth's. If both have a skin, they must share a skeleton.
    pub fn merge(
        &mut self,
        other: &Self,
        vertex_origin_offset: u32,
        triangle_origin_offset: u32,
    ) -> Result<()> {
        self.absorb(other.clone(), [vertex_origin_offset, triangle_origin_offset])
    }

    pub(crate) fn absorb(&mut self, other: Self, origin_offsets: [u32; 2]) -> Result<()> {
        let [mine, theirs] = [&*self, &other].map(|cloth| cloth.options.units_per_meter);
        ensure!(mine == theirs, "units_per_meter is {mine} in one cloth and {theirs} in the other");
        let particles = (self.particles.len() + other.particles.len()) as u64;
        self.room.admit_particles(particles)?;
        let sizes = |cloth: &Self| cloth.vertex_count().max(cloth.surface.triangles.len()) as u64;
        check_limit(sizes(self) + sizes(&other), "vertices or triangles", MAX_ELEMENTS, "2^28")?;
        let highest = [other.vertex_origins().max(), other.triangle_origins().max()];
        for (highest, offset) in highest.into_iter().zip(origin_offsets) {
            let fits = highest.unwrap_or(0).checked_add(offset).is_some();
            ensure!(fits, "an origin offset is {offset}, which takes an origin past 32 bits");
        }
        let new = Self::estimate_bytes(other.vertex_count(), other.surface.triangles.len());
        let (own_skin, count) = (self.skin_bytes(self.particles.len()), particles as usize);
        let skin = self.skin_bytes(count).max(other.skin_bytes(count)) - own_skin;
        self.room.admit(new + skin)?;
        let mut guest = other;
        guest.enter_space_of(self)?;
        guest.paint_material_for(self);
        self.reserve(guest.particles.len(), guest.vertex_count(), guest.surface.triangles.len())?;
        match (&mut self.skin, &guest.skin) {
            (Some(skin), Some(other)) => skin.joint_count = skin.joint_count.max(other.joint_count),
            (Some(skin), None) => guest.stand_beside(skin.emptied()),
            (None, Some(other)) => self.stand_beside(other.emptied()),
            (None, None) => {}
        }
        let all = |count: usize| (0..count as u32).collect();
        let whole = Part {
            particles: all(guest.particles.len()),
            vertices: all(guest.vertex_count()),
            triangles: all(guest.surface.triangles.len()),
            stitches: all(guest.surface.stitches.len()),
        };
        self.append(&guest, &whole, origin_offsets);
        self.note_edit();
        Ok(())
    }

    /// Takes a skin that has no hold on any particle.
    fn stand_beside(&mut self, mut skin: super::skin::Skin) {
        for particle in &mut self.particles {
            particle.paints[Paint::MaxDistance as usize] = UNLIMITED;
            particle.paints[Paint::Backstop as usize] = UNLIMITED;
            skin.push_unbound(particle.start);
        }
        self.skin = Some(skin);
    }

    /// Rewrites places and velocities for the space and the substep of `host`.
    fn enter_space_of(&mut self, host: &Self) -> Result<()> {
        let (from, to) = (self.space.from, host.space.from);
        let turn = to.linear().transpose() * from.linear();
        let shift = to.linear().transpose() * (from.translation() - to.translation());
        let reach = |point: Vec3| f64::from(point.length());
        let starts = self.particles.iter().map(|particle| particle.start);
        let farthest = self.positions().chain(starts).map(reach).fold(0.0, f64::max);
        let fits = shift.length() + farthest <= f64::from(MAX_COORDINATE);
        ensure!(fits, "the other cloth lies farther than 1e12 from this one's origin");

        let place = |point: &mut Vec3| *point = (turn * point.as_dvec3() + shift).as_vec3();
        let carried = |cloth: &Self, point: Vec3| -> DVec3 {
            let (space, settings) = (&cloth.space, &cloth.options.settings);
            space.velocity * f64::from(settings.linear_inertia)
                + space.spin.cross(space.from.linear() * point.as_dvec3())
                    * f64::from(settings.angular_inertia)
        };
        let [own_rate, rate] = [&*self, host].map(|it| f64::from(it.options.settings.substep_rate));
        for at in 0..self.particles.len() {
            let mut now = self.current[at].position;
            let within = (now - self.previous[at].position).as_dvec3() * own_rate;
            let in_world = from.linear() * within + carried(self, now);
            place(&mut now);
            let travel = to.linear().transpose() * (in_world - carried(host, now)) / rate;
            self.current[at].position = now;
            self.previous[at].position = now - travel.as_vec3();
            place(&mut self.particles[at].start);
        }
        self.surface.vertices.iter_mut().for_each(|vertex| place(&mut vertex.rest));
        for way in self.moves.iter_mut().chain(self.drags.iter_mut().map(|drag| &mut drag.target)) {
            place(&mut way.from);
            place(&mut way.to);
        }
        if let Some(skin) = &mut self.skin {
            skin.from.iter_mut().chain(&mut skin.to).for_each(|point| place(&mut point.position));
            for normal in &mut skin.normals {
                normal.position = (turn * normal.position.as_dvec3()).as_vec3();
            }
        }
        Ok(())
    }

    /// Paints the cloth so that it keeps its mass and stiffness in the material of `host`.
    fn paint_material_for(&mut self, host: &Self) {
        let (own, new) = (self.options.material, host.options.material);
        let stiffer = |own: f32, new: f32| if new > 0.0 { (new / own).min(1e6) } else { 1.0 };
        let factors = [
            (Paint::Mass, own.density / new.density, MASS_FACTORS),
            (
                Paint::Stretch,
                stiffer(own.stretch_compliance, new.stretch_compliance),
                0.0..=UNLIMITED,
            ),
            (Paint::Bend, stiffer(own.bend_compliance, new.bend_compliance), 0.0..=UNLIMITED),
        ];
        for (property, factor, range) in factors {
            for particle in &mut self.particles {
                let value = &mut particle.paints[property as usize];
                *value = (*value * factor).clamp(*range.start(), *range.end());
            }
        }
    }

    /// Copies a part of a cloth that has the same space, and a skin if this one has.
    fn append(&mut self, other: &Self, part: &Part, origin_offsets: [u32; 2]) {
        let [first_particle, first_vertex] = [self.particles.len(), self.vertex_count()];
        let find = |list: &[u32], first: usize, old: u32| {
            list.binary_search(&old).ok().map(|index| (first + index) as u32)
        };
        let particle = |old| find(&part.particles, first_particle, old).expect("a part is whole");
        let vertex = |old| find(&part.vertices, first_vertex, old).expect("a part is whole");
        for at in part.particles.iter().map(|&particle| particle as usize) {
            let places = [other.current[at].position, other.previous[at].position];
            self.add_particle(other.particles[at], places);
            if let (Some(skin), Some(source)) = (&mut self.skin, &other.skin) {
                skin.push(source.get(at));
            }
        }
        for old in part.vertices.iter().map(|&at| other.surface.vertices[at as usize]) {
            let origin = old.origin + origin_offsets[0];
            self.surface.vertices.push(Vertex { particle: particle(old.particle), origin, ..old });
        }
        for old in part.triangles.iter().map(|&at| other.surface.triangles[at as usize]) {
            let origin = old.origin + origin_offsets[1];
            self.surface.add_triangle(old.vertices.map(vertex), origin, old.is_alive);
        }
        for old in part.stitches.iter().map(|&at| other.surface.stitches[at as usize]) {
            self.surface.stitches.push(Stitch { ends: old.ends.map(particle), ..old });
        }
        let way = |old: &Move| {
            Some(Move { particle: find(&part.particles, first_particle, old.particle)?, ..*old })
        };
        self.moves.extend(other.moves.iter().filter_map(way));
        let drag = |old: &Drag| Some(Drag { target: way(&old.target)?, ..*old });
        self.drags.extend(other.drags.iter().filter_map(drag));
        self.collision.adopt(&other.collision);
        self.refresh_skin_limits();
        self.finish_building();
    }
}
