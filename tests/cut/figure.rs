//! A character of boxes, whose volumes are known.

use kerf::ffi::*;
use kerf::glam::{Vec3, vec3};
use kerf_testkit::character::Character;
use kerf_testkit::compound::{Compound, attachment, capsule, compound_desc, part};
use kerf_testkit::host::Host;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::cuboid;

pub const PARENTS: [u32; 6] = [KERF_NO_JOINT, 0, 1, 1, 3, 4];
pub const SPINE: u32 = 1;
pub const HEAD: u32 = 2;
pub const ARM: u32 = 3;
pub const HAND: u32 = 4;
/// A socket that moves no skin.
pub const GRIP: u32 = 5;

/// A box about an X and a Z, from one height to another.
pub fn block([x, z]: [f32; 2], half: f32, [low, high]: [f32; 2]) -> Model {
    cuboid(vec3(x - half, low, z - half), vec3(x + half, high, z + half))
}

fn skinned(model: Model, joint_at: impl Fn(Vec3) -> u32, morph: Vec3) -> Character {
    let joints =
        Vec::from_iter(model.positions().iter().map(|&at| [joint_at(at) as f32, 0.0, 0.0, 0.0]));
    let morph = if morph == Vec3::ZERO {
        Vec::new()
    } else {
        model.positions().iter().map(|at| morph * (at.y > 1.5) as u8 as f32).collect()
    };
    Character { weights: vec![[1.0, 0.0, 0.0, 0.0]; joints.len()], joints, model, morph }
}

pub struct Figure {
    pub parts: Vec<KerfPart>,
    pub colliders: Vec<KerfPartCollider>,
}

impl Figure {
    /// Parts: a torso; a neck and head, with a morph target; an arm and hand; a helmet; a halo that
    /// touches nothing; and a staff, whose top brushes the helmet.
    pub fn new(host: &Host) -> Self {
        let arm = cuboid(vec3(0.15, 0.8, -0.05), vec3(0.6, 0.9, 0.05))
            .with(&cuboid(vec3(0.55, 0.79, -0.06), vec3(0.8, 0.91, 0.06)));
        let staff = block([0.7, 0.0], 0.02, [0.5, 1.7])
            .with(&cuboid(vec3(0.1, 1.62, -0.01), vec3(0.71, 1.66, 0.01)));
        let is_hand = |at: Vec3| at.z.abs() > 0.055;
        let parts = vec![
            part(skinned(block([0.0; 2], 0.2, [0.0, 1.0]), |_| SPINE, Vec3::ZERO).upload(host)),
            part(
                skinned(
                    block([0.0; 2], 0.1, [0.9, 1.6]),
                    |at| if at.y > 1.0 { HEAD } else { SPINE },
                    Vec3::X * 0.01,
                )
                .upload(host),
            ),
            part(skinned(arm, |at| if is_hand(at) { HAND } else { ARM }, Vec3::ZERO).upload(host)),
            attachment(block([0.0; 2], 0.15, [1.5, 1.7]).upload(host), HEAD),
            attachment(block([0.0; 2], 0.1, [1.9, 1.95]).upload(host), HEAD),
            attachment(staff.upload(host), GRIP),
        ];
        let colliders = vec![
            capsule([Vec3::Y * 0.2, Vec3::Y * 0.8], 0.2, SPINE),
            capsule([Vec3::Y * 1.1, Vec3::Y * 1.5], 0.1, HEAD),
            capsule([vec3(0.2, 0.85, 0.0), vec3(0.55, 0.85, 0.0)], 0.05, ARM),
            capsule([vec3(0.7, 0.85, 0.0); 2], 0.1, HAND),
            capsule([vec3(0.7, 0.5, 0.0), vec3(0.7, 1.7, 0.0)], 0.02, GRIP),
        ];
        Self { parts, colliders }
    }

    pub fn desc(&self) -> KerfCompoundDesc {
        compound_desc(&self.parts, &self.colliders, &PARENTS)
    }

    pub fn compound(host: &Host) -> Compound {
        Compound::create(host, &Self::new(host).desc())
    }
}
