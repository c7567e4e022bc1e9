//! Saves a detailed mesh as it was bound, and loads it again.

use super::bones::Rest;
use super::mesh::{Detail, Rider, Texturing};
use crate::cloth::object::Cloth;
use crate::geometry::MAX_COORDINATE;
use crate::limits::check_limit;
use crate::mesh::Winding;
use crate::record::{Reader, Writer, require};
use crate::{Limits, Result};
use glam::Vec3;

fn is_within(vector: Vec3, limit: f32) -> bool {
    vector.abs().cmple(Vec3::splat(limit)).all()
}

impl Detail {
    pub(crate) fn save(&self, writer: &mut Writer) {
        writer.slice(&self.rest.points);
        writer.slice(&self.rest.faces);
        writer.slice(&self.riders[..self.bound_count()]);
        writer.slice(&self.texturing[..self.bound_count()]);
        writer.slice(&self.triangles);
        writer.value(self.has_tangents);
        self.winding.save(writer);
    }

    pub(crate) fn load(reader: &mut Reader, cloth: &Cloth, limits: &Limits) -> Result<Self> {
        let far = 4.0 * MAX_COORDINATE;
        let points = reader.list(|&point| is_within(point, far))?;
        let are_below = |corners: &[u32; 3], count| corners.iter().all(|&at| (at as usize) < count);
        let faces = reader.list(|face| are_below(face, points.len()))?;
        let is_face = |face: u32| (face as usize) < faces.len();
        let riders = reader.list(|it: &Rider| {
            is_face(it.face)
                & is_within(it.weights, 2.0)
                & is_within(it.normal, 2.0)
                & is_within(it.point, far)
        })?;
        let texturing = reader.list(|it: &Texturing| {
            is_within(it.tangent, 2.0) & (it.sign.abs() == 1.0) & it.uv.is_finite()
        })?;
        let triangles = reader.list(|(corners, home): &([u32; 3], u32)| {
            are_below(corners, riders.len()) & is_face(*home)
        })?;
        require(texturing.len() == riders.len() && faces.len() <= cloth.surface.triangles.len())?;
        check_limit(riders.len() as u64, "vertices", limits.max_vertices, "max_vertices")?;
        check_limit(triangles.len() as u64, "triangles", limits.max_triangles, "max_triangles")?;
        let mut detail = Self {
            rest: Rest::new(points.to_vec()?, faces.to_vec()?)?,
            riders: riders.to_vec()?,
            texturing: texturing.to_vec()?,
            triangles: triangles.to_vec()?,
            has_tangents: reader.value()?,
            winding: Winding::load(reader)?,
            ..Self::default()
        };
        // The cloth may have been cut before it was saved.
        detail.cuts.seen = u64::MAX;
        detail.bones.get_mut().follow(&detail.rest, cloth);
        Ok(detail)
    }
}
