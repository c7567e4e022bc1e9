//! Measures what collision has left undone.

use super::body::{Body, survey};
use super::fabric::Fabric;
use super::findings::Probe;
use super::layers::Layers;
use crate::Result;
use crate::cloth::Cloth;
use glam::Vec3;

/// An edge is measured at no more points than this.
const MAX_SAMPLES: f32 = 64.0;

/// How far a cloth lies inside its colliders and itself. Depths are in the mesh's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// Free particles that are inside a collider.
    pub inside_particle_count: u32,
    /// The depth of the deepest of them.
    pub particle_depth: f32,
    /// The depth of the deepest point of an edge between free particles.
    pub edge_depth: f32,
    /// Pairs of triangles that cross, other than at stitches or in the rest shape.
    pub crossing_count: u32,
}

impl Cloth {
    /// Measures the cloth against its colliders as the latest step saw them, and against itself.
    /// It is for tools and tests: it allocates, and takes as long as many steps.
    pub fn overlap(&self) -> Result<Overlap> {
        let mut fabric = Fabric::default();
        fabric.rebuild(&self.surface, self.current.len());
        let thickness = self.collision.law.thickness.max(fabric.finest);
        let depth = |point: Vec3, horizon: f32, is_doubtful: bool| {
            depth_of(&self.collision.bodies, point, thickness, horizon, is_doubtful)
        };
        let mut overlap = Overlap::default();
        let mut depths = vec![None; self.current.len()];
        for (place, point) in
            depths.iter_mut().zip(&self.current).filter(|it| it.1.inverse_mass > 0.0)
        {
            let depth = *place.insert(depth(point.position, thickness, true));
            overlap.inside_particle_count += u32::from(depth > 0.0);
            overlap.particle_depth = overlap.particle_depth.max(depth);
        }
        overlap.edge_depth = overlap.particle_depth;
        for face in &fabric.faces {
            for ends in
                (0..3).filter(|side| face.own_edges >> side & 1 == 1).map(|side| face.edge(side))
            {
                let [Some(first), Some(second)] = ends.map(|end| depths[end as usize]) else {
                    continue;
                };
                let [a, b] = ends.map(|end| self.current[end as usize].position);
                let parts = (a.distance(b) / thickness).ceil().clamp(2.0, MAX_SAMPLES);
                for part in 1..parts as u32 {
                    let depth =
                        depth(a.lerp(b, part as f32 / parts), a.distance(b), first + second > 0.0);
                    overlap.edge_depth = overlap.edge_depth.max(depth);
                }
            }
        }
        let layers = Layers::new(&fabric, self.surface.stitches());
        overlap.crossing_count = layers.count_crossings(&fabric, &self.current) as u32;
        Ok(overlap)
    }
}

fn depth_of(bodies: &[Body], start: Vec3, thickness: f32, horizon: f32, is_doubtful: bool) -> f32 {
    let (travel, near, substeps) = (Vec3::ZERO, 0.0, 0.0);
    let found =
        survey(bodies, &Probe { start, travel, thickness, near, horizon, substeps, is_doubtful });
    if found.nearest() < 0.0 { -found.nearest() } else { 0.0 }
}
