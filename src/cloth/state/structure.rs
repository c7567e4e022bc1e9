//! The part of a state from which masses and constraints are made.

use super::words::{Reader, Writer, are_coordinates, are_finite, bits, damaged, require, vector};
use crate::Result;
use crate::cloth::build::MAX_TRIANGLES_AT_PARTICLE;
use crate::cloth::options::is_amount;
use crate::cloth::room::{Room, SKIN_BYTES, STITCH_BYTES};
use crate::cloth::skin::{Binding, Skin};
use crate::cloth::surface::{Stitch, Vertex};
use crate::cloth::{Bending, Cloth, ClothOptions, MASS_FACTORS, Particle};
use crate::limits::MAX_ELEMENTS;
use crate::mesh::Winding;
use glam::{Vec2, Vec3};

impl Cloth {
    pub(super) fn write_surface(&self, writer: &mut Writer) {
        writer.words(&[self.particles.len() as u32, self.winding as u32]);
        writer.list(&self.surface.vertices, |vertex| {
            let ([x, y, z], [u, v]) = (bits(vertex.rest), vertex.uv.to_array().map(f32::to_bits));
            [vertex.particle, vertex.origin, x, y, z, u, v]
        });
        writer.list(&self.surface.triangles, |triangle| {
            let [a, b, c] = triangle.vertices;
            [a, b, c, triangle.origin, triangle.is_alive.into()]
        });
        writer.list(&self.surface.stitches, |it| [it.ends[0], it.ends[1], it.speed.to_bits()]);
    }

    pub(super) fn write_makeup(&self, writer: &mut Writer) {
        let mut options = self.options;
        writer.floats(options.material.floats());
        writer.floats([&mut options.settings.substep_rate, &mut options.units_per_meter]);
        writer.words(&[options.bending as u32]);
        writer.words(&[options.rest_flat, options.tethers, options.brace_quads].map(u32::from));
        writer.list(&self.particles, |particle| {
            let ([x, y, z], [a, b, c, d, e]) =
                (bits(particle.start), particle.paints.map(f32::to_bits));
            [particle.is_pinned.into(), x, y, z, a, b, c, d, e]
        });
        let skin = self.skin.as_ref();
        writer
            .words(&skin.map_or([0; 2], |skin| [skin.joint_count, skin.backstop_radius.to_bits()]));
        writer.list(skin.map_or(&[], |skin| &skin.bindings[..]), |binding| {
            let mut words = [0; 22];
            words[..6]
                .copy_from_slice([bits(binding.position), bits(binding.normal)].as_flattened());
            for (index, (joint, weight)) in binding.influences.into_iter().enumerate() {
                (words[6 + index], words[14 + index]) = (weight.to_bits(), joint.into());
            }
            words
        });
        // The order of solving depends on the history of edits, and shows in the last bits.
        for kind in self.constraints.orders() {
            writer.words(&[kind.colour_count() as u32]);
            (0..kind.colour_count())
                .for_each(|colour| writer.list(kind.owners(colour), |&it| [it]));
        }
    }

    /// A cloth of that structure, at rest where it started.
    pub(super) fn read_structure(reader: &mut Reader, room: Room) -> Result<Self> {
        let [count, winding] = reader.words()?;
        room.admit_particles(count.into())?;
        let vertices = reader
            .list::<7>(|it| it[0] < count && are_coordinates(&it[2..5]) && are_finite(&it[5..]))?;
        let triangles =
            reader.list::<5>(|it| it[..3].iter().all(|&at| (at as usize) < vertices.len()))?;
        let stitches =
            reader.list(|&[a, b, speed]| a < b && b < count && is_amount(f32::from_bits(speed)))?;
        let options = read_options(reader)?;
        let particles = reader.list::<9>(|it| {
            let paints = it[4..].iter().map(|&paint| f32::from_bits(paint));
            are_coordinates(&it[1..4])
                && paints.clone().all(is_amount)
                && MASS_FACTORS.contains(&f32::from_bits(it[4]))
        })?;
        require(particles.len() == count as usize)?;
        require(vertices.len().max(triangles.len()) <= MAX_ELEMENTS as usize)?;
        let has_skin = reader.0.first().is_some_and(|&joint_count| joint_count != 0);
        room.admit(
            Self::estimate_bytes(vertices.len().max(particles.len()), triangles.len())
                + SKIN_BYTES * if has_skin { count.into() } else { 0 }
                + STITCH_BYTES * stitches.len() as u64,
        )?;

        let winding = if winding == 0 { Winding::Standard } else { Winding::Reversed };
        let mut cloth = Self::empty(options, winding, room);
        cloth.reserve(particles.len(), vertices.len(), triangles.len())?;
        for &[is_pinned, x, y, z, paints @ ..] in particles {
            let (start, paints) = (vector(&[x, y, z]), paints.map(f32::from_bits));
            cloth.add_particle(
                Particle { start, mass: 0.0, paints, is_pinned: is_pinned != 0 },
                [start; 2],
            );
        }
        cloth.surface.vertices.extend(vertices.iter().map(|&[particle, origin, x, y, z, u, v]| {
            let uv = Vec2::from([u, v].map(f32::from_bits));
            Vertex { particle, origin, rest: vector(&[x, y, z]), uv }
        }));
        for &[a, b, c, origin, is_alive] in triangles {
            cloth.surface.add_triangle([a, b, c], origin, is_alive != 0);
        }
        for &[a, b, speed] in stitches {
            require(cloth.surface.is_alive(a) && cloth.surface.is_alive(b))?;
            cloth.surface.stitches.push(Stitch {
                ends: [a, b],
                length: 0.0,
                speed: f32::from_bits(speed),
            });
        }
        cloth.check_crowding(MAX_TRIANGLES_AT_PARTICLE)?;
        cloth.skin = read_skin(reader, particles.len())?;
        cloth.refresh_skin_limits();
        cloth.finish_building();
        for kind in cloth.constraints.orders_mut() {
            let colours = (0..reader.words::<1>()?[0])
                .map(|_| Ok(reader.list::<1>(|_| true)?.as_flattened()));
            require(kind.reorder(&colours.collect::<Result<Vec<_>>>()?))?;
        }
        Ok(cloth)
    }
}

fn read_options(reader: &mut Reader) -> Result<ClothOptions> {
    let mut options = ClothOptions::default();
    reader.floats(options.material.floats())?;
    reader.floats([&mut options.settings.substep_rate, &mut options.units_per_meter])?;
    let [bending, flags @ ..] = reader.words::<4>()?;
    [options.rest_flat, options.tethers, options.brace_quads] = flags.map(|flag| flag != 0);
    options.bending = *Bending::ALL.get(bending as usize).ok_or_else(damaged)?;
    options.check().map(|()| options)
}

fn read_skin(reader: &mut Reader, count: usize) -> Result<Option<Skin>> {
    let [joint_count, radius] = reader.words()?;
    let bindings = reader.list::<22>(|it| {
        are_coordinates(&it[..14]) && it[14..].iter().all(|&joint| joint < joint_count)
    })?;
    if joint_count == 0 {
        return Ok(None);
    }
    require(bindings.len() == count && are_coordinates(&[radius]))?;
    let mut skin = Skin::new(joint_count, f32::from_bits(radius));
    for (index, words) in bindings.iter().enumerate() {
        skin.push_unbound(Vec3::ZERO);
        let influences =
            std::array::from_fn(|at| (words[14 + at] as u16, f32::from_bits(words[6 + at])));
        skin.bindings[index] =
            Binding { position: vector(words), normal: vector(&words[3..]), influences };
    }
    Ok(Some(skin))
}
