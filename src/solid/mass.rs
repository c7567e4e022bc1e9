//! Weighs a mesh: its solids by their volume, and its sheets by their area.

use crate::Result;
use crate::geometry::{Aabb, MassProperties, Moments};
use crate::mesh::{Closure, Mesh, Pose, Role, Skinner, cached};
use glam::{DVec3, Vec3};

impl Mesh {
    /// Volume, area, centre of mass and inertia. A sheet counts as [`Self::sheet_thickness`]
    /// thick. If there is any triangle the volume is positive, the inertia is that of a real
    /// body, and the centre lies within the bounds.
    pub fn mass_properties(&self) -> MassProperties {
        self.try_mass_properties().unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`Self::mass_properties`], with a status in place of a panic if the allocator refuses.
    pub(crate) fn try_mass_properties(&self) -> Result<MassProperties> {
        crate::fault::point!();
        cached(&self.cache.mass, || self.weigh(&self.positions, self.bounds, false)).copied()
    }

    /// The mass properties in a pose, where what was solid stays so.
    pub(crate) fn mass_in(&self, pose: &Pose) -> Result<MassProperties> {
        let positions = Skinner::new(self, pose)?.positions(self)?;
        let is_mirrored = self.is_mirrored_by(|joint| pose.joints[joint])?;
        self.weigh(&positions, Aabb::around(&positions), is_mirrored)
    }

    fn weigh(&self, positions: &[Vec3], bounds: Aabb, is_mirrored: bool) -> Result<MassProperties> {
        if self.triangles.is_empty() {
            return Ok(Moments::default().properties(DVec3::ZERO, 0.0));
        }
        let is_plain = self.closure == Closure::Plain;
        let surface = if is_plain { self.surface_as_drawn() } else { self.solid()? };
        let (origin, thickness) = (bounds.center().as_dvec3(), self.sheet_thickness().into());
        let offsets = |[a, b, c]: [u32; 3]| {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            corners.map(|vertex| positions[vertex as usize].as_dvec3() - origin)
        };
        let (mut solids, mut sheets, mut area) = (Moments::default(), Moments::default(), 0.0);
        for (group, triangles) in surface.iter() {
            let corners = triangles.iter().map(|&triangle| offsets(triangle));
            let own = match group.role {
                Role::Sheet => sheets.add_plates(corners, thickness),
                Role::Doubled => Moments::default().add_plates(corners, thickness),
                _ => solids.add_cones(corners),
            };
            area += if group.role == Role::Lid { 0.0 } else { own };
        }

        let (min, max) = (bounds.min.as_dvec3() - origin, bounds.max.as_dvec3() - origin);
        if surface.has_solid() && !solids.is_real_within(min, max) {
            // Rounding, or a surface that passes through itself, has left no sound volume. It
            // is then spread over the skin, each side of which is half a sheet.
            let mut skin = Moments::default();
            skin.add_plates(surface.solid_triangles().map(offsets), thickness / 2.0);
            solids = skin.holding_at_least(solids.volume.abs());
        }
        let mut whole = solids + sheets;
        if whole.volume <= 0.0 {
            // Every triangle has collapsed.
            whole = Moments::of_box((max - min).max(DVec3::splat(thickness)));
        }
        let mut mass = whole.properties(origin, area);
        mass.center = mass.center.clamp(bounds.min.as_dvec3(), bounds.max.as_dvec3());
        Ok(mass)
    }
}
