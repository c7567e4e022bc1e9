//! Levels through the C ABI, and the workloads that are timed.

use crate::gltf::{Gltf, json};
use crate::host::{Host, info, list, made, ok};
use crate::model::Model;
use crate::shapes::torus;
use kerf::ffi::*;
use kerf::glam::{DAffine3, DQuat};
use std::ffi::{CStr, CString};
use std::path::Path;
use std::ptr::null_mut;

/// The real levels that are timed.
pub const TIMED_SCENES: [&str; 2] = ["scenes/zdm2.glb", "scenes/town/town_model.gltf"];

pub fn in_memory(bytes: &[u8]) -> KerfLevelFileDesc {
    KerfLevelFileDesc {
        data: bytes.as_ptr().cast(),
        size: bytes.len() as u64,
        ..Default::default()
    }
}

pub fn on_disk(path: &CStr) -> KerfLevelFileDesc {
    KerfLevelFileDesc { path: path.as_ptr(), ..Default::default() }
}

pub fn c_path(path: &Path) -> CString {
    CString::new(path.to_str().unwrap()).unwrap()
}

pub fn in_form(form: KerfLevelForm) -> KerfLevelDesc {
    KerfLevelDesc { form, ..Default::default() }
}

pub fn affine(transform: &KerfTransform) -> DAffine3 {
    let KerfTransform { x_axis, y_axis, z_axis, translation } = *transform;
    DAffine3::from_cols_array_2d(&[x_axis, y_axis, z_axis, translation])
}

/// A level that is destroyed on drop.
pub struct Level(pub KerfLevel);

impl Drop for Level {
    fn drop(&mut self) {
        kerf_level_destroy(self.0);
    }
}

/// A collider, read back.
pub struct Body {
    pub info: KerfLevelColliderInfo,
    pub name: String,
    /// In its own space.
    pub shape: Model,
    pub is_convex: bool,
}

impl Body {
    /// Where position, rotation and scale put it; or its transform, if it says that it needs that.
    pub fn in_the_world(&self) -> Model {
        let KerfLevelColliderInfo { transform, rotation, scale, .. } = self.info;
        let (rotation, position) = (DQuat::from_array(rotation), transform.translation.into());
        let place = match self.info.is_sheared {
            0 => DAffine3::from_scale_rotation_translation(scale.into(), rotation, position),
            _ => affine(&transform),
        };
        assert!(
            place.abs_diff_eq(affine(&transform), 1e-6 * scale.into_iter().fold(0.0, f64::max))
        );
        self.shape.clone().mapped(|point| place.transform_point3(point.as_dvec3()).as_vec3())
    }
}

pub fn text(get: impl Fn(*mut std::ffi::c_char, u32, *mut u32) -> KerfStatus) -> String {
    let bytes: Vec<u8> = list(|to: *mut u8, room, count| get(to.cast(), room, count));
    CString::from_vec_with_nul(bytes).unwrap().into_string().unwrap()
}

impl Level {
    #[track_caller]
    pub fn load(host: &Host, file: &KerfLevelFileDesc, desc: &KerfLevelDesc) -> Self {
        Self(made(|level| unsafe { kerf_level_load(host.context, file, desc, level) }))
    }

    #[track_caller]
    pub fn of_nodes(host: &Host, nodes: &[KerfLevelNode], desc: &KerfLevelDesc) -> Self {
        let (first, count) = (nodes.as_ptr(), nodes.len() as u32);
        Self(made(|level| unsafe { kerf_level_create(host.context, first, count, 0, desc, level) }))
    }

    pub fn info(&self) -> KerfLevelInfo {
        info(|info| unsafe { kerf_level_get_info(self.0, info) })
    }

    pub fn bodies(&self) -> Vec<Body> {
        let body = |at| {
            let info: KerfLevelColliderInfo =
                info(|info| unsafe { kerf_level_get_collider_info(self.0, at, info) });
            let (mut mesh, mut hull) = Default::default();
            ok(unsafe { kerf_level_get_shape(self.0, info.shape, &mut mesh, &mut hull) });
            let name = text(|to, room, count| unsafe {
                kerf_level_get_collider_name(self.0, at, to, room, count)
            });
            let shape = Model::read(mesh);
            ok(kerf_mesh_destroy(mesh));
            Body { info, name, shape, is_convex: kerf_hull_destroy(hull) == KERF_STATUS_OK }
        };
        (0..self.info().collider_count).map(body).collect()
    }

    /// Every collider where it stands.
    pub fn world(&self) -> Model {
        self.bodies().iter().fold(Model::default(), |all, body| all.with(&body.in_the_world()))
    }
}

/// Loads a scene into world space, and gives its triangles and the height of its highest point.
pub fn load_and_measure(host: &Host, file: &KerfLevelFileDesc) -> (u64, f32) {
    let level = Level::load(host, file, &KerfLevelDesc::default());
    let top = |shape| {
        let mesh = made(|mesh| unsafe { kerf_level_get_shape(level.0, shape, mesh, null_mut()) });
        let about: KerfMeshInfo = info(|info| unsafe { kerf_mesh_get_info(mesh, info) });
        ok(kerf_mesh_destroy(mesh));
        about.bounds.max[1]
    };
    let counts = level.info();
    (counts.triangle_count, (0..counts.shape_count).map(top).fold(f32::MIN, f32::max))
}

/// A GLB of `count` turned nodes, each with its own mesh of 2,000 triangles.
pub fn field_of_rings(count: usize) -> Vec<u8> {
    let (mut file, ring) = (Gltf::default(), torus(50, 20));
    for at in 0..count {
        let (mesh, place) = (file.mesh(&ring), [at % 32 * 4, 0, at / 32 * 4]);
        let node = json!({ "name": format!("Ring {at}"), "mesh": mesh, "translation": place, "rotation": [0.6, 0, 0, 0.8] });
        file.push("nodes", node);
    }
    file.glb()
}
