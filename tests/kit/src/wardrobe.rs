//! Garments on animated characters, driven as a game drives them.

use crate::cloth::{Cloth, Recipe};
use crate::host::{Host, made, ok, stream};
use crate::model::Model;
use crate::rig::Rig;
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use std::f32::consts::TAU;

/// Seconds in which the rest pose fades into the run.
pub const RUN_FADE: f32 = 40.0 / 60.0;
/// In m/s.
pub const RUN_SPEED: f32 = 4.0;
/// Seconds in which one animation fades into the next.
const FADE: f32 = 0.2;

/// Rows of particles, of which the first rides one joint.
#[derive(Clone)]
pub struct Garment {
    pub model: Model,
    pub columns: u32,
    pub joint: &'static str,
}

impl Garment {
    /// `place` takes the share of the way along a row and down a column.
    pub fn new(
        [columns, rows]: [u32; 2],
        is_tube: bool,
        joint: &'static str,
        place: impl Fn(f32, f32) -> Vec3,
    ) -> Self {
        let cells = if is_tube { columns } else { columns - 1 };
        let places = (0..columns * rows).map(|at| {
            place((at % columns) as f32 / cells as f32, (at / columns) as f32 / (rows - 1) as f32)
        });
        let quads = (0..rows - 1).flat_map(|row| (0..cells).map(move |column| (row, column)));
        let triangles = quads.flat_map(|(row, column)| {
            let [a, b] = [column, (column + 1) % columns].map(|it| row * columns + it);
            [[a, a + columns, b + columns], [a, b + columns, b]]
        });
        Self { model: Model::new(places, triangles.collect()), columns, joint }
    }

    fn flared(size: [u32; 2], flare: f32, length: f32) -> Self {
        Self::new(size, true, "pelvis", |u, v| {
            let (x, z) = libm::sincosf(TAU * u);
            Vec3::new((0.19 + flare * v) * x, 1.05 - length * v, 0.02 + (0.16 + flare * v) * z)
        })
    }

    /// The mannequin's knee-length skirt, of 960 particles.
    pub fn skirt() -> Self {
        Self::skirt_of([48, 20])
    }

    /// The same with so many particles in a ring, and so many rings.
    pub fn skirt_of(size: [u32; 2]) -> Self {
        Self::flared(size, 0.17, 0.6)
    }

    /// A fuller skirt that reaches the ankles.
    pub fn long_skirt() -> Self {
        Self::flared([64, 28], 0.36, 0.88)
    }

    /// The mannequin's cape.
    pub fn cape() -> Self {
        Self::new([24, 36], false, "spine_02", |u, v| {
            Vec3::new((u - 0.5) * (0.4 + 0.4 * v), 1.5 - 1.05 * v, -0.14 - 0.05 * v)
        })
    }

    /// A cape for the knight, who is short and round.
    pub fn knights_cape() -> Self {
        Self::new([24, 32], false, "chest", |u, v| {
            let depth = -0.33 - 0.2 * v.sqrt();
            Vec3::new((u - 0.5) * (0.5 + 0.5 * v), 1.18 - 0.95 * v, depth)
        })
    }
}

/// What the game knows in one frame.
#[derive(Clone)]
pub struct Frame {
    pub seconds: f32,
    pub matrices: Vec<Mat4>,
    /// Where the character stands in the world.
    pub place: Vec3,
    pub animation: usize,
}

/// The rest pose fades into the run, and the character then travels along +Z for `seconds`.
pub fn run(rig: &Rig, rate: f32, seconds: f32) -> Vec<Frame> {
    let (animation, rest) = (rig.animation("run"), rig.rest());
    let length = rig.animations()[animation].1;
    let frame = |number: u32| {
        let time = number as f32 / rate;
        let pose = rest.blend(&rig.sample(animation, time % length), (time / RUN_FADE).min(1.0));
        let place = Vec3::Z * RUN_SPEED * (time - RUN_FADE).max(0.0);
        Frame { seconds: 1.0 / rate, matrices: rig.matrices(&pose), place, animation }
    };
    (1..=((RUN_FADE + seconds) * rate).round() as u32).map(frame).collect()
}

/// Each of these animations is faded into and played once, on the spot.
pub fn tour(rig: &Rig, rate: f32, animations: &[usize]) -> Vec<Frame> {
    let (mut pose, mut frames, lengths) = (rig.rest(), Vec::new(), rig.animations());
    for &animation in animations {
        let last = pose.clone();
        for number in 1..=((FADE + lengths[animation].1) * rate).round() as u32 {
            let time = number as f32 / rate;
            let sampled = rig.sample(animation, (time - FADE).max(0.0));
            pose = last.blend(&sampled, (time / FADE).min(1.0));
            let matrices = rig.matrices(&pose);
            frames.push(Frame { seconds: 1.0 / rate, matrices, place: Vec3::ZERO, animation });
        }
    }
    frames
}

/// A capsule on a joint, in the bind pose.
#[derive(Clone, Copy)]
pub struct Limb {
    pub joint: usize,
    pub ends: [Vec3; 2],
    pub radius: f32,
}

/// The mannequin's hips, thighs and calves.
pub fn five_capsules(rig: &Rig) -> [Limb; 5] {
    [
        ("pelvis", "thigh.l", "thigh.r", 0.09),
        ("thigh.l", "thigh.l", "calf.l", 0.08),
        ("thigh.r", "thigh.r", "calf.r", 0.08),
        ("calf.l", "calf.l", "foot.l", 0.06),
        ("calf.r", "calf.r", "foot.r", 0.06),
    ]
    .map(|(joint, from, to, radius)| Limb {
        joint: rig.joint(joint),
        ends: [from, to].map(|end| rig.joint_position(end)),
        radius,
    })
}

/// What the cloth collides with.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Body {
    None,
    Mesh,
    Capsules,
}

/// A mesh with four joints and weights for each vertex.
pub fn skinned_mesh(
    host: &Host,
    (positions, triangles): (&[Vec3], &[[u32; 3]]),
    joints: &[[f32; 4]],
    weights: &[[f32; 4]],
) -> KerfMesh {
    let streams = [
        (KERF_ATTRIBUTE_POSITION, stream(positions, KERF_FORMAT_F32, 3)),
        (KERF_ATTRIBUTE_JOINTS, stream(joints, KERF_FORMAT_F32, 4)),
        (KERF_ATTRIBUTE_WEIGHTS, stream(weights, KERF_FORMAT_F32, 4)),
    ]
    .map(|(attribute, stream)| KerfVertexStream { attribute, set: 0, stream });
    let indices = stream(triangles.as_flattened(), KERF_FORMAT_U32, 1);
    let desc =
        KerfMeshDesc { streams: streams.as_ptr(), stream_count: 3, indices, ..Default::default() };
    made(|mesh| unsafe { kerf_mesh_create(host.context, &desc, mesh) })
}

/// A character in a garment, with default settings.
pub struct Outfit {
    pub cloth: Cloth,
    /// Each with the joint that it rides; the mesh has none.
    pub colliders: Vec<(KerfCollider, Option<usize>)>,
}

impl Outfit {
    pub fn new(
        host: &Host,
        rig: &Rig,
        garment: &Garment,
        body: Body,
        self_collision: bool,
    ) -> Self {
        let recipe = Recipe::of_model(host, &garment.model);
        let cloth =
            recipe.with(|it| it.settings.self_collision = self_collision.into()).create(host);
        let count = garment.model.vertices.len();
        let (joints, weights) = (vec![rig.joint(garment.joint) as u32; count], vec![1f32; count]);
        let skin = KerfClothSkinDesc {
            joint_count: rig.matrices(&rig.rest()).len() as u32,
            joints: stream(&joints, KERF_FORMAT_U32, 1),
            weights: stream(&weights, KERF_FORMAT_F32, 1),
            ..Default::default()
        };
        ok(unsafe { kerf_cloth_bind_skin(cloth.0, &skin) });
        cloth
            .paint(KERF_PAINT_MAX_DISTANCE, |at| if at < garment.columns { 0.0 } else { f32::MAX });

        let create = |desc| made(|out| unsafe { kerf_collider_create(host.context, &desc, out) });
        let capsule = |Limb { joint, ends: [from, to], radius }| {
            let desc = KerfColliderDesc {
                kind: KERF_SHAPE_KIND_CAPSULE,
                ends: [from.x, from.y, from.z, to.x, to.y, to.z],
                end_radii: [radius; 2],
                ..Default::default()
            };
            (create(desc), Some(joint))
        };
        let colliders = match body {
            Body::None => Vec::new(),
            Body::Capsules => five_capsules(rig).map(capsule).into(),
            Body::Mesh => {
                let shape = (&rig.positions[..], &rig.triangles[..]);
                let mesh = skinned_mesh(host, shape, &rig.joints, &rig.weights);
                let kind = KERF_SHAPE_KIND_MESH;
                vec![(create(KerfColliderDesc { kind, mesh, ..Default::default() }), None)]
            }
        };
        cloth.set_colliders(&Vec::from_iter(colliders.iter().map(|&(collider, _)| collider)));
        Self { cloth, colliders }
    }

    /// Places and poses the colliders and the cloth, and steps it.
    pub fn play(&self, Frame { seconds, matrices, place, .. }: &Frame) {
        let world = Mat4::from_translation(*place);
        for &(collider, joint) in &self.colliders {
            let transform = transform_of(joint.map_or(world, |joint| world * matrices[joint]));
            ok(unsafe { kerf_collider_set_transform(collider, &transform) });
            if joint.is_none() {
                let count = matrices.len() as u32;
                ok(unsafe { kerf_collider_set_pose(collider, matrices.as_ptr().cast(), count, 0) });
            }
        }
        ok(unsafe { kerf_cloth_set_transform(self.cloth.0, &transform_of(world)) });
        self.cloth.set_pose(matrices);
        self.cloth.step(*seconds);
    }
}

pub fn transform_of(matrix: Mat4) -> KerfTransform {
    let [x_axis, y_axis, z_axis, translation] =
        [0, 1, 2, 3].map(|column| matrix.col(column).truncate().as_dvec3().into());
    KerfTransform { x_axis, y_axis, z_axis, translation }
}
