//! What the user made: the part of a state from which masses and constraints follow.

use crate::Result;
use crate::cloth::build::MAX_TRIANGLES_AT_PARTICLE;
use crate::cloth::drive::{Binding, Skin};
use crate::cloth::object::{Change, Cloth};
use crate::cloth::options::{Bending, ClothOptions, is_amount};
use crate::cloth::particles::{MASS_FACTORS, Paint, Particle, Places};
use crate::cloth::room::{Room, SKIN_BYTES, STITCH_BYTES, estimate_bytes};
use crate::cloth::surface::{Back, Stitch, Surface, Triangle, Vertex};
use crate::geometry::MAX_COORDINATE;
use crate::limits::MAX_ELEMENTS;
use crate::mesh::Winding;
use crate::record::{Reader, Writer, damaged, require};
use glam::Vec3;

/// Whether a step can leave a point there.
pub(super) fn is_place(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(8.0 * MAX_COORDINATE)).all()
}

pub(super) fn write_surface(surface: &Surface, writer: &mut Writer) {
    writer.value([surface.particle_count() as u32, surface.winding as u32]);
    writer.slice(&surface.vertices);
    writer.slice(&surface.triangles);
    writer.slice(&surface.stitches);
    writer.slice(&surface.backs);
}

pub(super) fn write_makeup(Cloth { options, particles, drive, .. }: &Cloth, writer: &mut Writer) {
    writer.value((options.material, [options.settings.rate(), options.units_per_meter]));
    writer
        .value((options.bending as u32, [options.rest_flat, options.tethers, options.brace_quads]));
    writer.slice(&particles.data);
    let skin = drive.skin.as_ref();
    writer.value(skin.map_or((0, 0.0), |skin| (skin.joint_count, skin.backstop_radius)));
    writer.slice(skin.map_or(&[][..], |skin| &skin.bindings));
}

/// A cloth of that structure, which has no motion yet.
pub(super) fn read(reader: &mut Reader, room: &Room, finds_backs: bool) -> Result<Cloth> {
    let [count, winding] = reader.value::<[u32; 2]>()?;
    room.admit_particles(count.into())?;
    let vertices =
        reader.list(|it: &Vertex| it.particle < count && is_place(it.rest) && it.uv.is_finite())?;
    let triangles = reader
        .list(|it: &Triangle| it.vertices.iter().all(|&at| (at as usize) < vertices.len()))?;
    let stitches = reader
        .list(|&Stitch { ends: [a, b], speed, .. }| a < b && b < count && is_amount(speed))?;
    let is_triangle = |number: u32| (number as usize) < triangles.len();
    let backs = reader.list(|it: &Back| {
        is_triangle(it.triangle) && it.leaders.iter().all(|at| is_triangle(at / 3))
    })?;
    let options = read_options(reader)?;
    let particles = reader.list(|it: &Particle| {
        is_place(it.start)
            && it.paints.into_iter().all(is_amount)
            && MASS_FACTORS.contains(&it.painted(Paint::Mass))
    })?;
    require(particles.len() == count as usize)?;
    require(vertices.len().max(triangles.len()) <= MAX_ELEMENTS as usize)?;
    let (joint_count, backstop_radius): (u32, f32) = reader.value()?;
    let mut skin = Skin::new(joint_count, backstop_radius);
    let bindings = reader
        .list(|it: &Binding| skin.is_sound(it) && is_place(it.position) && is_place(it.normal))?;
    require(joint_count == 0 || (bindings.len() == particles.len() && count > 0))?;
    require(is_place(Vec3::splat(backstop_radius)))?;
    room.admit(
        estimate_bytes(vertices.len().max(particles.len()), triangles.len())
            + SKIN_BYTES * bindings.len() as u64
            + STITCH_BYTES * stitches.len() as u64,
    )?;

    let mut cloth =
        Cloth::empty(options, if winding == 0 { Winding::Standard } else { Winding::Reversed });
    cloth.reserve([particles.len(), vertices.len(), triangles.len()])?;
    particles.iter().for_each(|data| _ = cloth.add_particle(data, Places::default()));
    let surface = &mut cloth.surface;
    surface.vertices.extend(vertices.iter());
    triangles.iter().for_each(|it| surface.add_triangle(it.vertices, it.origin, it.is_alive));
    stitches.refill(&mut surface.stitches);
    require(surface.stitches().flatten().all(|end| surface.is_alive(end)))?;
    backs.refill(&mut surface.backs);
    let is_alive = |triangle: u32| surface.triangles[triangle as usize].is_alive;
    let follows_a_front =
        |it: &Back| !is_alive(it.triangle) && it.leaders.iter().all(|at| is_alive(at / 3));
    require(surface.backs.iter().all(follows_a_front))?;
    require(surface.backs.is_sorted_by(|a, b| a.triangle < b.triangle))?;
    surface.check_crowding(MAX_TRIANGLES_AT_PARTICLE)?;
    if finds_backs {
        surface.find_back_faces();
    }
    if joint_count > 0 {
        bindings.iter().for_each(|binding| skin.push_in_bind_pose(binding));
        cloth.drive.skin = Some(skin);
    }
    cloth.changed(Change::Everything);
    Ok(cloth)
}

fn read_options(reader: &mut Reader) -> Result<ClothOptions> {
    let mut options = ClothOptions { material: reader.value()?, ..Default::default() };
    [options.settings.substep_rate, options.units_per_meter] = reader.value()?;
    let bending = reader.value::<u32>()? as usize;
    options.bending = *Bending::ALL.get(bending).ok_or_else(damaged)?;
    [options.rest_flat, options.tethers, options.brace_quads] = reader.value()?;
    options.check().map(|()| options)
}
