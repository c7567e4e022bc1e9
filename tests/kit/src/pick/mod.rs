//! Picking through the C ABI, and the ground and workloads that tests and benchmarks share.

pub mod crowd;
pub mod ground;
pub mod workloads;

use crate::host::{Host, made, ok};
use crate::model::Model;
use kerf::ffi::*;
use kerf::glam::{DAffine3, DVec3};

/// An endless ray.
pub fn ray(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> KerfRay {
    let (origin, direction) = (origin.into().into(), direction.into().into());
    KerfRay { origin, direction, max_distance: f64::INFINITY, radius: 0.0 }
}

pub fn transform(placed: &DAffine3) -> KerfTransform {
    let [x_axis, y_axis, z_axis, translation] = placed.to_cols_array_2d();
    KerfTransform { x_axis, y_axis, z_axis, translation }
}

/// A handle that rays can be cast at.
pub trait Pickable: Copy + Sync {
    fn try_cast(self, ray: &KerfRay, query: &KerfQueryDesc, hit: &mut KerfHit) -> KerfStatus;
    fn try_batch(self, rays: &[KerfRay], query: &KerfQueryDesc, hits: &mut [KerfHit])
    -> KerfStatus;

    #[track_caller]
    fn cast_with(self, ray: &KerfRay, query: &KerfQueryDesc) -> Option<KerfHit> {
        let mut hit = KerfHit::default();
        ok(self.try_cast(ray, query, &mut hit));
        (hit.result == KERF_RAY_RESULT_HIT).then_some(hit)
    }

    #[track_caller]
    fn cast(self, ray: &KerfRay) -> Option<KerfHit> {
        self.cast_with(ray, &KerfQueryDesc::default())
    }
}

macro_rules! pickable {
    ($handle:ty, $one:ident, $batch:ident) => {
        impl Pickable for $handle {
            #[inline]
            fn try_cast(
                self,
                ray: &KerfRay,
                query: &KerfQueryDesc,
                hit: &mut KerfHit,
            ) -> KerfStatus {
                unsafe { $one(self, ray, query, hit) }
            }

            fn try_batch(
                self,
                rays: &[KerfRay],
                query: &KerfQueryDesc,
                hits: &mut [KerfHit],
            ) -> KerfStatus {
                assert_eq!(rays.len(), hits.len());
                unsafe {
                    $batch(self, rays.as_ptr(), rays.len() as u32, 0, query, hits.as_mut_ptr(), 0)
                }
            }
        }
    };
}

pickable!(KerfTerrain, kerf_terrain_raycast, kerf_terrain_raycast_batch);
pickable!(KerfMeshTree, kerf_mesh_tree_raycast, kerf_mesh_tree_raycast_batch);
pickable!(KerfScene, kerf_scene_raycast, kerf_scene_raycast_batch);

pub fn tree_over(mesh: KerfMesh) -> KerfMeshTree {
    made(|tree| unsafe { kerf_mesh_tree_create(mesh, tree) })
}

pub fn tree_of(host: &Host, model: &Model) -> KerfMeshTree {
    tree_over(model.upload(host))
}

pub fn new_scene(host: &Host) -> KerfScene {
    made(|scene| unsafe { kerf_scene_create(host.context, scene) })
}

/// Adds an instance on every layer.
#[track_caller]
pub fn add(scene: KerfScene, shape: &KerfShapeDesc, user: u64) -> KerfInstance {
    made(|instance| unsafe { kerf_scene_add(scene, shape, u32::MAX, user, instance) })
}

pub fn shape(kind: KerfShapeKind, placed: &DAffine3) -> KerfShapeDesc {
    KerfShapeDesc { kind, transform: transform(placed), ..Default::default() }
}

pub fn mesh_shape(mesh_tree: KerfMeshTree, placed: &DAffine3) -> KerfShapeDesc {
    KerfShapeDesc { mesh_tree, ..shape(KERF_SHAPE_KIND_MESH, placed) }
}

pub fn terrain_shape(terrain: KerfTerrain, placed: &DAffine3) -> KerfShapeDesc {
    KerfShapeDesc { terrain, ..shape(KERF_SHAPE_KIND_TERRAIN, placed) }
}
