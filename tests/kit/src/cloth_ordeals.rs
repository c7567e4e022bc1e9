//! The worst that a game does to cloth, for the tests of recovery and the timing of the worst step.
//!
//! Each scene is calm until frame [`ONSET`], and its cause is gone once [`RELIEF`] has been played.

use crate::cloth::{Cloth, FRAME, Recipe, race_sheet};
use crate::host::{Host, made, ok};
use crate::model::Model;
use crate::pick::ground::Ground;
use crate::shapes::{icosphere, on_circle};
use crate::wardrobe::{Garment, transform_of};
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec3};

pub const ONSET: u32 = 30;
pub const RELIEF: u32 = 60;
/// A whole run, which leaves a second to recover in.
pub const FRAMES: u32 = RELIEF + 60;
/// Particles along a side of the square metre, whose edges are then 3.2 cm long.
const SIDE: u32 = 32;

/// A scene as it is described, or its twin, whose steps are the free steps.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Twin {
    Colliding,
    /// The same cloth in the same motion, without colliders or self collision.
    Free,
}

pub type SetUp = fn(&Host, Twin) -> Ordeal;

pub const ORDEALS: [(&str, SetUp); 7] = [
    ("moved 10 m over terrain", |host, twin| dash_over_terrain(host, twin, 10.0)),
    ("moved 30 m over terrain", |host, twin| dash_over_terrain(host, twin, 30.0)),
    ("jumping 1 m with a mesh ball", jump_with_a_ball),
    ("joints scaled to 0.001", shrunken_joints),
    ("a pin moved 30 m", stray_pin),
    ("squeezed between boxes", squeeze),
    ("hit by a ball at 30 m/s", |host, twin| shot(host, twin, 30.0)),
];

/// A cloth with default settings, except that it never sleeps.
pub struct Ordeal {
    pub cloth: Cloth,
    /// The rest shape, with one vertex for each particle.
    pub rest: Model,
    direct: Box<dyn Fn(u32)>,
}

impl Ordeal {
    /// Moves what the host moves, and steps. Frames count from zero, and come in order.
    pub fn play(&self, frame: u32) {
        (self.direct)(frame);
        self.cloth.step(FRAME);
    }
}

/// A banner whose hem trails on the ground. Its transform jumps along X, with no teleport.
pub fn dash_over_terrain(host: &Host, twin: Twin, metres: f32) -> Ordeal {
    const CELLS: u32 = 256;
    // The bumps repeat every 5 m, so a jump of a multiple of that lands on ground of the same shape.
    const CELLS_IN_A_BUMP: u32 = 20;
    let ground = Ground::new([CELLS; 2], DVec3::new(64.0, 0.2, 64.0), |x, z| {
        let [along, across] = [x, z].map(|cell| on_circle(cell, CELLS_IN_A_BUMP).y);
        ((0.5 + 0.5 * along * across) * f32::from(u16::MAX)) as u16
    });
    // It leans, so that it starts clear of the ground and then drops onto it.
    let rest = race_sheet(SIDE).mapped(|at| Vec3::new(at.x, 0.9 - 0.6 * at.z, 0.8 * at.z));
    let cloth = sleepless(host, &rest, false).pin(0..SIDE);
    let desc = KerfColliderDesc {
        kind: KERF_SHAPE_KIND_TERRAIN,
        terrain: ground.create(host),
        transform: shifted(Vec3::new(-15.0, 0.0, -30.0)),
        ..Default::default()
    };
    obstacles(host, cloth, twin, [desc]);
    let direct = move |frame| carry(cloth, Vec3::X * if frame < ONSET { 0.0 } else { metres });
    Ordeal { cloth, rest, direct: Box::new(direct) }
}

/// A sheet lies on a ball of 5,120 triangles, and both jump 1 m along X, with no teleport.
pub fn jump_with_a_ball(host: &Host, twin: Twin) -> Ordeal {
    let rest = race_sheet(SIDE);
    let cloth = sleepless(host, &rest, false).pin([0, SIDE - 1]);
    let ball = icosphere(4).mapped(|at| 0.3 * at + Vec3::new(0.5, -0.35, 0.5));
    let (kind, mesh) = (KERF_SHAPE_KIND_MESH, ball.upload(host));
    let [ball] =
        obstacles(host, cloth, twin, [KerfColliderDesc { kind, mesh, ..Default::default() }]);
    let direct = move |frame| {
        let shift = if frame < ONSET { Vec3::ZERO } else { Vec3::X };
        place(ball, shift);
        carry(cloth, shift);
    };
    Ordeal { cloth, rest, direct: Box::new(direct) }
}

/// A skirt with self collision, whose joints shrink to a thousandth, as games hide a part.
pub fn shrunken_joints(host: &Host, twin: Twin) -> Ordeal {
    let Garment { model: rest, columns, .. } = Garment::skirt();
    let cloth = sleepless(host, &rest, twin == Twin::Colliding);
    let last_ring = rest.vertices.len() as u32 / columns - 1;
    let way_down = |at: u32| (at / columns) as f32 / last_ring as f32;
    cloth.bind_to_two_joints(way_down);
    cloth.paint(KERF_PAINT_MAX_DISTANCE, |at| 0.3 * way_down(at));
    let direct = move |frame| {
        let scale = if (ONSET..RELIEF).contains(&frame) { 0.001 } else { 1.0 };
        cloth.set_pose(&[Mat4::from_scale(Vec3::splat(scale)); 2]);
    };
    Ordeal { cloth, rest, direct: Box::new(direct) }
}

/// A sheet with self collision hangs from two corners. One of them jumps 30 m, and later back.
pub fn stray_pin(host: &Host, twin: Twin) -> Ordeal {
    let rest = race_sheet(SIDE).mapped(|at| Vec3::new(at.x, -at.z, 0.0));
    let cloth = sleepless(host, &rest, twin == Twin::Colliding).pin([0, SIDE - 1]);
    let home = rest.vertices[0].position;
    let direct = move |frame| match frame {
        ONSET => cloth.move_to(0, home + 30.0 * Vec3::Z),
        RELIEF => cloth.move_to(0, home),
        _ => {}
    };
    Ordeal { cloth, rest, direct: Box::new(direct) }
}

/// Two boxes close on a skirt with self collision until they touch, stay so, and open again.
pub fn squeeze(host: &Host, twin: Twin) -> Ordeal {
    const HALF_SIDE: f32 = 0.5;
    /// From the skirt's axis to a box that is clear of it.
    const OPEN: f32 = 0.4;
    /// The boxes stay under the pinned waist.
    const TOP: f32 = 0.9;
    const FRAMES_TO_CLOSE: f32 = 10.0;
    let Garment { model: rest, columns, .. } = Garment::skirt();
    let cloth = sleepless(host, &rest, twin == Twin::Colliding).pin(0..columns);
    let centres = |frame: u32| {
        let to_an_end = frame.saturating_sub(ONSET).min(RELIEF.saturating_sub(frame));
        let gap = OPEN * (1.0 - to_an_end as f32 / FRAMES_TO_CLOSE).max(0.0);
        [-1.0, 1.0].map(|side| Vec3::new(side * (gap + HALF_SIDE), TOP - HALF_SIDE, 0.0))
    };
    let descs = centres(0).map(|centre| KerfColliderDesc {
        kind: KERF_SHAPE_KIND_BOX,
        half_extents: [HALF_SIDE; 3],
        transform: shifted(centre),
        ..Default::default()
    });
    let boxes = obstacles(host, cloth, twin, descs);
    let direct = move |frame| {
        boxes.into_iter().zip(centres(frame)).for_each(|(jaw, centre)| place(jaw, centre));
    };
    Ordeal { cloth, rest, direct: Box::new(direct) }
}

pub const SHOT_RADIUS: f32 = 0.06;

/// Where the ball of [`shot`] is when `frame` has been played.
pub fn shot_centre(speed: f32, frame: u32) -> Vec3 {
    // It crosses the sheet's plane in the middle of a frame, and not at an end of one.
    let frames_past = frame.min(RELIEF) as f32 - ONSET as f32 + 0.5;
    Vec3::new(0.5, speed * FRAME * frames_past, 0.5)
}

/// A ball flies along Y at `speed` m/s through the middle of a weightless sheet that has no pins.
pub fn shot(host: &Host, twin: Twin, speed: f32) -> Ordeal {
    let rest = race_sheet(SIDE);
    let cloth = sleepless(host, &rest, false);
    cloth.adjust(|settings| settings.gravity = [0.0; 3]);
    let transform = shifted(shot_centre(speed, 0));
    let desc = KerfColliderDesc { radius: SHOT_RADIUS, transform, ..Default::default() };
    let [ball] = obstacles(host, cloth, twin, [desc]);
    let direct = move |frame| place(ball, shot_centre(speed, frame));
    Ordeal { cloth, rest, direct: Box::new(direct) }
}

/// A sleeping cloth's step costs nothing, which would make a poor free step.
fn sleepless(host: &Host, rest: &Model, self_collision: bool) -> Cloth {
    let mut recipe = Recipe::of_model(host, rest);
    (recipe.settings.sleep_speed, recipe.settings.self_collision) = (0.0, self_collision.into());
    recipe.create(host)
}

/// The free twin gets none.
fn obstacles<const N: usize>(
    host: &Host,
    cloth: Cloth,
    twin: Twin,
    descs: [KerfColliderDesc; N],
) -> [Option<KerfCollider>; N] {
    let create = |desc| made(|out| unsafe { kerf_collider_create(host.context, &desc, out) });
    let colliders = descs.map(|desc| (twin == Twin::Colliding).then(|| create(desc)));
    cloth.set_colliders(&Vec::from_iter(colliders.into_iter().flatten()));
    colliders
}

fn shifted(shift: Vec3) -> KerfTransform {
    transform_of(Mat4::from_translation(shift))
}

fn place(collider: Option<KerfCollider>, shift: Vec3) {
    if let Some(collider) = collider {
        ok(unsafe { kerf_collider_set_transform(collider, &shifted(shift)) });
    }
}

fn carry(cloth: Cloth, shift: Vec3) {
    ok(unsafe { kerf_cloth_set_transform(cloth.0, &shifted(shift)) });
}
