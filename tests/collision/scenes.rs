//! What the scenes are made of, and how they are run.

use kerf::cloth::{Cloth, ClothOptions, Collider, grid};
use kerf::geometry::{Plane, Transform};
use kerf::glam::{DMat3, DVec3, Vec3};
use kerf::mesh::{Mesh, MeshBuilder};
use kerf_testkit::model::Model;

pub const FRAME: f32 = 1.0 / 60.0;

/// Cotton's.
pub const THICKNESS: f32 = 0.003;

/// Cotton that never sleeps, so that it is the solver that keeps it still.
pub fn awake() -> ClothOptions {
    let mut options = ClothOptions::default();
    options.settings.sleep_speed = 0.0;
    options.settings.damping = 2.0;
    options
}

/// As [`awake`], with self collision.
pub fn layered() -> ClothOptions {
    let mut options = awake();
    options.settings.self_collision = true;
    options
}

/// As [`awake`], with nothing to slow it.
pub fn in_vacuum() -> ClothOptions {
    let mut options = awake();
    (options.settings.damping, options.settings.air_density) = (0.0, 0.0);
    options
}

/// A level square of `count` by `count` particles.
pub fn sheet(center: Vec3, size: f32, count: u32, options: &ClothOptions) -> Cloth {
    let corner = center - Vec3::new(0.5, 0.0, 0.5) * size;
    let mesh = grid(corner, Vec3::X * size, Vec3::Z * size, count, count).unwrap();
    Cloth::new(&mesh, options).unwrap()
}

pub fn floor(height: f32) -> Collider {
    Collider::plane(Plane::new(DVec3::Y, height.into()).unwrap()).unwrap()
}

pub fn mesh_of(model: &Model) -> Mesh {
    MeshBuilder::new(model.positions(), model.triangles.clone()).build().unwrap()
}

pub fn mesh_collider(model: &Model) -> Collider {
    Collider::mesh(&mesh_of(model)).unwrap()
}

pub fn moved_to(place: Vec3) -> Transform {
    Transform::new(DMat3::IDENTITY, place.as_dvec3()).unwrap()
}

pub fn pin_where(cloth: &mut Cloth, is_held: impl Fn(Vec3) -> bool) {
    let held = (0..).zip(cloth.positions()).filter(|&(_, position)| is_held(position));
    let pins: Vec<u32> = held.map(|(particle, _)| particle).collect();
    assert!(!pins.is_empty());
    cloth.pin(&pins).unwrap();
}

/// Steps for so long, and shows the cloth to `check` after each frame.
pub fn watch(cloth: &mut Cloth, seconds: f32, mut check: impl FnMut(&Cloth)) {
    for _ in 0..(seconds / FRAME).round() as u32 {
        cloth.step(FRAME).unwrap();
        check(cloth);
    }
}

pub fn run(cloth: &mut Cloth, seconds: f32) {
    watch(cloth, seconds, |_| {});
}

pub fn top_speed(cloth: &Cloth) -> f32 {
    cloth.velocities().map(Vec3::length).fold(0.0, f32::max)
}

/// Asserts that for a quarter of a second no particle moves at 1 mm/s.
#[track_caller]
pub fn assert_still(cloth: &mut Cloth, what: &str) {
    let mut speed = 0.0f32;
    watch(cloth, 0.25, |cloth| speed = speed.max(top_speed(cloth)));
    assert!(!cloth.is_asleep() && speed < 1e-3, "{what} still moves at {speed} m/s");
}

pub fn center(cloth: &Cloth) -> Vec3 {
    cloth.positions().sum::<Vec3>() / cloth.particle_count() as f32
}

/// The particles, and the triangles over them.
pub fn shape_of(cloth: &Cloth) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let particles: Vec<u32> = cloth.vertex_particles().collect();
    let triangles = cloth.triangles().map(|corners| corners.map(|at| particles[at as usize]));
    (cloth.positions().collect(), triangles.collect())
}
