//! Picking: camera rays, terrains, mesh trees, shapes and scenes.
//!
//! A query runs in three stages. Vector kernels in `f32` rule out what the ray certainly misses,
//! `f64` settles nearly all the rest, and exact arithmetic decides what is left. So a ray hits a
//! triangle when, and only when, it crosses it.

mod camera;
mod cast;
mod contact;
mod exact;
mod frustum;
mod loose;
mod mesh_tree;
mod overlap;
mod parallel;
mod placement;
mod probe;
mod ray;
mod scene;
mod shape;
mod shared;
mod sweep;
mod terrain;

pub use camera::{Camera, Conventions, DepthRange, Pixel, ScreenOrigin, Viewport};
pub use frustum::{Frustum, SelectMode};
pub(crate) use loose::cast_at_triangles;
pub use mesh_tree::MeshTree;
pub use ray::{Hit, Ray, RayOptions};
pub(crate) use ray::{MAX_WORLD, RayFault, check_point};
pub(crate) use scene::Contents;
pub use scene::{Filter, Instance, InstanceId, Scene, SceneHit};
pub use shape::Shape;
pub use shared::Shared;
pub(crate) use terrain::Spans;
pub use terrain::{Diagonal, Sample, SampleType, Terrain, TerrainOptions};

use crate::geometry::Aabb;
use glam::{DVec3, Vec3};

/// The smallest box of `f32` that holds these corners.
fn rounded_out(min: DVec3, max: DVec3) -> Aabb {
    // Whether the nearest lies below cannot be predicted, so this has no branch.
    let up = |value: f64| {
        let near = value as f32 + 0.0;
        let step = i32::from(f64::from(near) < value) * (near.to_bits() as i32 >> 31 | 1);
        f32::from_bits(near.to_bits().wrapping_add_signed(step))
    };
    Aabb { min: 0.0 - Vec3::from((-min).to_array().map(up)), max: max.to_array().map(up).into() }
}
