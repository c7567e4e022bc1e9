//! One soft body in Jolt, through `jolt/driver.cpp`.

use kerf::glam::Vec3;
use kerf_testkit::model::Model;
use std::ffi::c_void;

#[repr(C)]
struct Surface {
    positions: *const Vec3,
    triangles: *const [u32; 3],
    vertex_count: u32,
    triangle_count: u32,
}

unsafe extern "C" {
    fn jolt_create(
        cloth: &Surface,
        inverse_masses: *const f32,
        bend_compliance: f32,
        obstacle: Option<&Surface>,
        counts: &mut [u32; 2],
    ) -> *mut c_void;
    fn jolt_step(scene: *mut c_void, seconds: f32);
    fn jolt_read(scene: *const c_void, positions: *mut Vec3);
    fn jolt_destroy(scene: *mut c_void);
}

pub struct SoftBody {
    scene: *mut c_void,
    vertex_count: usize,
    /// Constraints against stretch, and against bending.
    pub counts: [u32; 2],
}

impl SoftBody {
    pub fn new(
        cloth: &Model,
        inverse_masses: &[f32],
        bend_compliance: Option<f32>,
        obstacle: Option<&Model>,
    ) -> Self {
        assert_eq!(inverse_masses.len(), cloth.vertices.len());
        let surface = |model: &Model, positions: &[Vec3]| Surface {
            positions: positions.as_ptr(),
            triangles: model.triangles.as_ptr(),
            vertex_count: positions.len() as u32,
            triangle_count: model.triangles.len() as u32,
        };
        let (points, corners) = (cloth.positions(), obstacle.map_or(Vec::new(), Model::positions));
        let (sheet, obstacle) = (surface(cloth, &points), obstacle.map(|it| surface(it, &corners)));
        let (bend, mut counts) = (bend_compliance.unwrap_or(-1.0), [0; 2]);
        // SAFETY: every array is as long as its count says.
        let scene = unsafe {
            jolt_create(&sheet, inverse_masses.as_ptr(), bend, obstacle.as_ref(), &mut counts)
        };
        Self { scene, vertex_count: points.len(), counts }
    }

    pub fn step(&self, seconds: f32) {
        // SAFETY: the scene lives until the drop.
        unsafe { jolt_step(self.scene, seconds) }
    }

    pub fn positions(&self) -> Vec<Vec3> {
        let mut positions = vec![Vec3::ZERO; self.vertex_count];
        // SAFETY: there is room for each vertex.
        unsafe { jolt_read(self.scene, positions.as_mut_ptr()) };
        positions
    }
}

impl Drop for SoftBody {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { jolt_destroy(self.scene) }
    }
}
