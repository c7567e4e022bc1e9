//! The cloth workloads, shared by the race against Jolt and the criterion benchmarks.

use crate::cloth::{Cloth, Recipe};
use crate::host::{Host, made, ok, stream};
use crate::model::Model;
use crate::rig::Rig;
use crate::shapes::{lathe, on_circle};
use crate::wardrobe::Garment;
use kerf::ffi::*;
use kerf::glam::{Vec2, Vec3};

/// Particles along the sheet's side.
pub const SIDE: u32 = 64;
/// The side of a sheet of ten times the particles.
pub const LARGE_SIDE: u32 = 203;

/// What is added to the plain scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Tethers,
    Bending,
    SelfCollision,
}

/// The sheet, level and pinned at two neighbouring corners.
pub fn sheet(host: &Host, side: u32, extras: &[Extra]) -> Cloth {
    let mut recipe = Recipe::of_race(host, side);
    for extra in extras {
        match extra {
            Extra::Tethers => recipe.desc.tethers = 1,
            Extra::Bending => recipe.desc.bending = KERF_BENDING_DIHEDRAL,
            Extra::SelfCollision => recipe.settings.self_collision = 1,
        }
    }
    let cloth = recipe.create(host).pin([0, side - 1]);
    ok(kerf_mesh_destroy(recipe.desc.mesh));
    cloth
}

/// A ball of 9,800 triangles, 5 cm under the middle of the sheet.
pub fn ball() -> Model {
    let on_meridian = |step| match on_circle(step, 100) {
        _ if step == 50 => Vec2::Y,
        turn => Vec2::new(turn.y, -turn.x),
    };
    let profile: Vec<Vec2> = (0..=50).map(on_meridian).collect();
    lathe(&profile, 100).mapped(|point| point * 0.3 + Vec3::new(0.5, -0.35, 0.5))
}

/// Makes `obstacle` the cloth's one collider.
pub fn obstruct(host: &Host, cloth: Cloth, obstacle: &Model) -> Cloth {
    let desc = KerfColliderDesc {
        kind: KERF_SHAPE_KIND_MESH,
        mesh: obstacle.upload(host),
        ..Default::default()
    };
    let collider = made(|collider| unsafe { kerf_collider_create(host.context, &desc, collider) });
    ok(unsafe { kerf_cloth_set_colliders(cloth.0, &collider, 1) });
    cloth
}

/// The sheet with tethers, made as two halves that are merged, and then sewn or welded.
pub fn joined_sheet(host: &Host, weld: bool) -> Cloth {
    let whole = crate::cloth::race_sheet(SIDE);
    let seam = SIDE * (SIDE / 2);
    let [upper, lower] = [0..seam + SIDE, seam..SIDE * SIDE].map(|span| {
        let inside = whole.triangles.iter().filter(|it| it.iter().all(|at| span.contains(at)));
        let half = Model::new(
            span.clone().map(|at| whole.vertices[at as usize].position),
            inside.map(|corners| corners.map(|at| at - span.start)).collect(),
        );
        let recipe = Recipe::of_race(host, 2);
        recipe.with(|it| (it.desc.mesh, it.desc.tethers) = (half.upload(host), 1)).create(host)
    });
    upper.absorb(lower);
    upper.join(&Vec::from_iter((seam..seam + SIDE).map(|at| [at, at + SIDE])), weld);
    upper.pin([0, SIDE - 1])
}

/// Rebinds a skirt so that it passes from the pelvis at its waist to the thighs at its hem, where
/// it may stray 0.3 m from the skin.
pub fn skin_to_thighs(cloth: Cloth, rig: &Rig, skirt: &Garment) {
    let count = skirt.model.vertices.len() as u32;
    let way_down = |at: u32| (at / skirt.columns) as f32 / (count / skirt.columns - 1) as f32;
    let [left, right] = ["thigh.l", "thigh.r"].map(|name| rig.joint_position(name).x);
    let weights = Vec::from_iter((0..).zip(&skirt.model.vertices).map(|(at, vertex)| {
        let (down, way_right) = (way_down(at), (vertex.position.x - left) / (right - left));
        let on_right = down * way_right.clamp(0.0, 1.0);
        [1.0 - down, down - on_right, on_right]
    }));
    let joints = [skirt.joint, "thigh.l", "thigh.r"].map(|name| rig.joint(name) as u32);
    let joints = vec![joints; weights.len()];
    let skin = KerfClothSkinDesc {
        joint_count: rig.matrices(&rig.rest()).len() as u32,
        joints: stream(&joints, KERF_FORMAT_U32, 3),
        weights: stream(&weights, KERF_FORMAT_F32, 3),
        ..Default::default()
    };
    ok(unsafe { kerf_cloth_bind_skin(cloth.0, &skin) });
    cloth.paint(KERF_PAINT_MAX_DISTANCE, |at| 0.3 * way_down(at));
}

/// An edit around a particle of the sheet.
pub type Edit = fn(Cloth, u32);

pub const EDITS: [(&str, Edit); 3] = [
    ("one tear", |cloth, at| cloth.split([at - 1, at, at + 1])),
    ("one removal", |cloth, at| cloth.remove(KERF_CLOTH_ELEMENT_PARTICLE, &[at])),
    ("one stitch", |cloth, at| cloth.join(&[[at, at + 2]], false)),
];

/// Particles whose edits do not touch each other: 144 of them.
pub fn edit_places() -> impl Iterator<Item = u32> {
    (0..144)
        .map(|number| number * 89 % 144)
        .map(|at| (4 + 5 * (at / 12)) * SIDE + 4 + 5 * (at % 12))
}
