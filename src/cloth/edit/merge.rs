//! Makes two cloths one.

use super::editor::Editor;
use super::parts::Part;
use crate::Result;
use crate::cloth::drive::{Anchor, Binding, Skin};
use crate::cloth::object::Cloth;
use crate::cloth::particles::{MASS_FACTORS, Paint, Places, UNLIMITED};
use crate::cloth::room::estimate_bytes;
use crate::error::ensure;
use crate::geometry::MAX_COORDINATE;
use crate::limits::{MAX_ELEMENTS, check_limit};
use glam::{DVec3, Vec3};

impl Editor<'_> {
    pub(crate) fn merge(&mut self, mut guest: Cloth, origin_offsets: [u32; 2]) -> Result<()> {
        let host = &mut *self.cloth;
        let [mine, theirs] = [&*host, &guest].map(|cloth| cloth.options.units_per_meter);
        ensure!(mine == theirs, "units_per_meter is {mine} in one cloth and {theirs} in the other");
        let count = host.particle_count() + guest.particle_count();
        self.room.admit_particles(count as u64)?;
        let sizes = |cloth: &Cloth| cloth.vertex_count().max(cloth.surface.triangles.len()) as u64;
        check_limit(sizes(host) + sizes(&guest), "vertices or triangles", MAX_ELEMENTS, "2^28")?;
        let highest = [guest.vertex_origins().max(), guest.triangle_origins().max()];
        for (highest, offset) in highest.into_iter().zip(origin_offsets) {
            let fits = highest.unwrap_or(0).checked_add(offset).is_some();
            ensure!(fits, "an origin offset is {offset}, which takes an origin past 32 bits");
        }
        let skin = host.skin_bytes(count).max(guest.skin_bytes(count))
            - host.skin_bytes(host.particle_count());
        self.room
            .admit(estimate_bytes(guest.vertex_count(), guest.surface.triangles.len()) + skin)?;
        enter_space_of(&mut guest, host)?;
        paint_material_for(&mut guest, host);
        let whole = Part::whole(&guest);
        host.reserve(whole.counts())?;
        match (&mut host.drive.skin, &guest.drive.skin) {
            (Some(skin), Some(other)) => skin.joint_count = skin.joint_count.max(other.joint_count),
            (Some(skin), None) => stand_beside(&mut guest, skin.emptied()),
            (None, Some(other)) => stand_beside(host, other.emptied()),
            (None, None) => {}
        }
        host.surface.version += 1;
        whole.copy(&guest, host, origin_offsets);
        Ok(())
    }
}

/// Gives a cloth a skin that has no hold on any particle.
fn stand_beside(cloth: &mut Cloth, mut skin: Skin) {
    for particle in &mut cloth.particles.data {
        particle.paints[Paint::MaxDistance as usize] = UNLIMITED;
        particle.paints[Paint::Backstop as usize] = UNLIMITED;
        particle.paints[Paint::Spring as usize] = 0.0;
        let position = particle.start;
        skin.push_in_bind_pose(Binding { position, normal: Vec3::Y, ..Binding::default() });
    }
    cloth.drive.skin = Some(skin);
}

/// Rewrites places and velocities for the space, the origin and the substep of `host`.
fn enter_space_of(guest: &mut Cloth, host: &Cloth) -> Result<()> {
    let (from, to) = (guest.drive.space.placed(), host.drive.space.placed());
    let turn = to.linear().transpose() * from.linear();
    let shift = to.linear().transpose() * (from.translation() - to.translation());
    let starts = guest.particles.data.iter().map(|particle| particle.start);
    let farthest = guest.positions().chain(starts).map(Vec3::length).fold(0.0, f32::max);
    let fits = shift.length() + f64::from(farthest) <= f64::from(MAX_COORDINATE);
    ensure!(fits, "the other cloth lies farther than 1e12 from this one's origin");

    let place = |point: Vec3| (turn * point.as_dvec3() + shift).as_vec3();
    let carried = |cloth: &Cloth, point: Vec3| -> DVec3 {
        let (space, settings) = (&cloth.drive.space, &cloth.options.settings);
        space.twists[0].velocity * f64::from(settings.linear_inertia)
            + space.twists[0].spin.cross(space.placed().linear() * point.as_dvec3())
                * f64::from(settings.angular_inertia)
    };
    let [own_rate, rate] = [&*guest, host].map(|it| f64::from(it.options.settings.rate()));
    let [own_origin, origin] = [&*guest, host].map(|it| it.particles.origin.as_dvec3());
    for at in 0..guest.particle_count() {
        let Places { current, previous, shown } = guest.particles.places(at);
        let within = (current - previous).as_dvec3() * own_rate;
        let in_world = from.linear() * within + carried(guest, shown);
        let travel = to.linear().transpose() * (in_world - carried(host, place(shown))) / rate;
        let current = (turn * (current.as_dvec3() + own_origin) + shift - origin).as_vec3();
        let previous = current - travel.as_vec3();
        guest.particles.set_places(at, Places { current, previous, shown: place(shown) });
        guest.particles.data[at].start = place(guest.particles.data[at].start);
    }
    guest.surface.vertices.iter_mut().for_each(|vertex| vertex.rest = place(vertex.rest));
    let points = guest.drive.pins.all_mut().flat_map(|pin| pin.places_mut());
    points.for_each(|point| *point = place(*point));
    if let Some(skin) = &mut guest.drive.skin {
        skin.change_anchors(|Anchor { to, seen, end, normal }| Anchor {
            to: place(to),
            seen: place(seen),
            end: place(end),
            normal: (turn * normal.as_dvec3()).as_vec3(),
        });
    }
    Ok(())
}

/// Paints the cloth so that it keeps its mass and stiffness in the material of `host`.
fn paint_material_for(guest: &mut Cloth, host: &Cloth) {
    let (own, new) = (guest.options.material, host.options.material);
    let stiffer = |own: f32, new: f32| if new > 0.0 { (new / own).min(1e6) } else { 1.0 };
    let factors = [
        (Paint::Mass, own.density / new.density, MASS_FACTORS),
        (Paint::Stretch, stiffer(own.stretch_compliance, new.stretch_compliance), 0.0..=UNLIMITED),
        (Paint::Bend, stiffer(own.bend_compliance, new.bend_compliance), 0.0..=UNLIMITED),
    ];
    for (property, factor, range) in factors {
        for particle in &mut guest.particles.data {
            let value = &mut particle.paints[property as usize];
            *value = (*value * factor).clamp(*range.start(), *range.end());
        }
    }
}
