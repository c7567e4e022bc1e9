//! One soft body in Jolt, through `jolt/driver.cpp`.
//!
//! What cannot be matched: Jolt ties a particle to its one nearest pin, where Kerf ties it to two.
//! It moves skinned vertices once a frame, and not in each substep. It collides only particles,
//! each with one plane in a collision step, and has one coefficient of friction.

use super::fabric::Fabric;
use super::mannequin::{Motion, Placement};
use super::replay::Contender;
use kerf::glam::Vec3;
use kerf_testkit::cloth::FRAME;
use kerf_testkit::model::Model;
use std::ffi::c_void;

/// Why its workloads are skipped without `cfg(jolt)`.
pub const ABSENT: &str = "Jolt is built only for release, on x86-64 Linux";

#[repr(C)]
struct Surface {
    positions: *const Vec3,
    triangles: *const [u32; 3],
    vertex_count: u32,
    triangle_count: u32,
}

impl Surface {
    fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        Self {
            positions: positions.as_ptr(),
            triangles: triangles.as_ptr(),
            vertex_count: positions.len() as u32,
            triangle_count: triangles.len() as u32,
        }
    }
}

/// The driver's `Fabric`.
#[repr(C)]
struct RawFabric {
    surface: Surface,
    inverse_masses: *const f32,
    stretch_compliance: f32,
    bend_compliance: f32,
    damping: f32,
    friction: f32,
    thickness: f32,
    substeps: u32,
    collision_steps: u32,
    has_braces: bool,
    has_bending: bool,
    has_tethers: bool,
    is_skinned: bool,
}

unsafe extern "C" {
    fn jolt_create(fabric: &RawFabric, counts: &mut [u32; 3]) -> *mut c_void;
    fn jolt_add_mesh(scene: *mut c_void, surface: &Surface);
    fn jolt_add_capsule(scene: *mut c_void, half_height: f32, radius: f32, at: &Placement);
    fn jolt_pose(
        scene: *mut c_void,
        gravity: &Vec3,
        joint: &[f32; 16],
        placements: *const Placement,
        seconds: f32,
    );
    fn jolt_step(scene: *mut c_void, seconds: f32);
    fn jolt_read(scene: *const c_void, positions: *mut Vec3);
    fn jolt_destroy(scene: *mut c_void);
}

pub struct SoftBody {
    scene: *mut c_void,
    vertex_count: usize,
}

impl SoftBody {
    pub fn new(fabric: &Fabric, collision_steps: u32) -> Self {
        assert!(fabric.substeps().is_multiple_of(collision_steps));
        let mut inverse_masses = Vec::from_iter(fabric.masses.iter().map(|mass| mass.recip()));
        fabric.pins.iter().for_each(|&pin| inverse_masses[pin as usize] = 0.0);
        let positions = fabric.rest.positions();
        assert_eq!(inverse_masses.len(), positions.len());
        let raw = RawFabric {
            surface: Surface::new(&positions, &fabric.rest.triangles),
            inverse_masses: inverse_masses.as_ptr(),
            stretch_compliance: fabric.material.stretch_compliance,
            bend_compliance: fabric.material.bend_compliance,
            damping: fabric.settings.damping,
            friction: fabric.material.kinetic_friction,
            thickness: fabric.material.thickness,
            substeps: fabric.substeps(),
            collision_steps,
            has_braces: fabric.has_braces,
            has_bending: fabric.has_bending(),
            has_tethers: fabric.has_tethers,
            is_skinned: fabric.is_skinned,
        };
        let mut counts = [0; 3];
        // SAFETY: every array is as long as its count says.
        let scene = unsafe { jolt_create(&raw, &mut counts) };
        fabric.assert_matched(counts);
        Self { scene, vertex_count: positions.len() }
    }

    pub fn add_mesh(&self, mesh: &Model) {
        let positions = mesh.positions();
        // SAFETY: the scene lives until the drop, and the arrays are copied.
        unsafe { jolt_add_mesh(self.scene, &Surface::new(&positions, &mesh.triangles)) }
    }
}

impl Contender for SoftBody {
    fn play(&mut self, _: usize) {
        // SAFETY: the scene lives until the drop.
        unsafe { jolt_step(self.scene, FRAME) }
    }

    fn positions(&self) -> Vec<Vec3> {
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

/// A soft body with skinned constraints, among kinematic capsules.
pub struct Worn<'a> {
    body: SoftBody,
    motion: &'a Motion,
}

impl<'a> Worn<'a> {
    pub fn new(fabric: &Fabric, motion: &'a Motion, collision_steps: u32) -> Self {
        assert!(fabric.is_skinned);
        let body = SoftBody::new(fabric, collision_steps);
        for capsule in &motion.capsules {
            // SAFETY: the scene lives as long as the body.
            unsafe {
                jolt_add_capsule(body.scene, capsule.half_height, capsule.radius, &capsule.start);
            }
        }
        Self { body, motion }
    }
}

impl Contender for Worn<'_> {
    fn play(&mut self, frame: usize) {
        let pose = &self.motion.poses[frame];
        let (joint, capsules) = (pose.joint.to_cols_array(), pose.capsules.as_ptr());
        // SAFETY: there is a placement for each capsule.
        unsafe { jolt_pose(self.body.scene, &pose.gravity, &joint, capsules, FRAME) };
        self.body.play(frame);
    }

    fn positions(&self) -> Vec<Vec3> {
        self.body.positions()
    }
}
