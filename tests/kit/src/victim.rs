//! Real characters as compounds, and swings of a sword at them.

use crate::assets::asset;
use crate::compound::{Compound, capsule};
use crate::host::{Host, info, ok};
use crate::rig::Rig;
use kerf::ffi::*;
use kerf::glam::{Mat4, Quat, Vec3};

pub struct Victim {
    pub rig: Rig,
    pub compound: Compound,
    /// A capsule along each bone that has a child with skin.
    pub ragdoll: Vec<KerfPartCollider>,
    /// The diagonal of its skin.
    pub size: f32,
}

impl Victim {
    pub fn load(host: &Host, name: &str) -> Option<Self> {
        let path = asset(name)?;
        let (rig, bare) = (Rig::read(&path), Compound::load(host, &path, &[]));
        let extent =
            |pick: fn(Vec3, Vec3) -> Vec3| rig.positions.iter().copied().reduce(pick).unwrap();
        let (size, joints) = (extent(Vec3::min).distance(extent(Vec3::max)), bare.joints());
        let place = |joint: usize| rig.joint_position(&bare.name(KERF_NAME_OF_JOINT, joint as u32));
        let bone = |joint: usize| {
            let child = joints.iter().position(|it| it.parent == joint as u32 && it.weight > 0.0);
            let ends = [place(joint), place(child.unwrap_or(joint))];
            let is_long = child.is_none() || ends[0].distance(ends[1]) > 0.03 * size;
            (joints[joint].weight > 0.0 && is_long)
                .then(|| capsule(ends, 0.03 * size, joint as u32))
        };
        let ragdoll: Vec<_> = (0..joints.len()).filter_map(bone).collect();
        Some(Self { compound: Compound::load(host, &path, &ragdoll), rig, ragdoll, size })
    }

    /// In a looping animation.
    pub fn matrices(&self, animation: usize, seconds: f32) -> Vec<Mat4> {
        let length = self.rig.animations()[animation].1;
        self.rig.matrices(&self.rig.sample(animation, seconds % length))
    }

    /// Where a joint stands in a pose.
    pub fn place(&self, joint: &str, matrices: &[Mat4]) -> Vec3 {
        matrices[self.rig.joint(joint)].transform_point3(self.rig.joint_position(joint))
    }
}

/// A sword that goes through `middle` in the plane of `along` and `across`, from `-across` on.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    pub middle: Vec3,
    /// Half of the blade.
    pub along: Vec3,
    pub across: Vec3,
    /// How far it turns within the plane, and rolls out of it, in radians.
    pub turn: f32,
    pub roll: f32,
}

impl Swing {
    /// The hilt and the tip, as `progress` goes from -1 to 1.
    pub fn at(&self, progress: f32) -> [Vec3; 2] {
        let normal = self.along.cross(self.across).normalize();
        let turn = Quat::from_axis_angle(normal, self.turn * progress)
            * Quat::from_axis_angle(self.across.normalize(), self.roll * progress);
        [-1.0, 1.0].map(|end| self.middle + self.across * progress + turn * self.along * end)
    }
}

/// Moves a blade to a place in its target's space, by way of the world. Says if it has an area.
pub fn sweep(blade: KerfBlade, ends: [Vec3; 2], target: Vec3) -> bool {
    let [hilt, tip] = ends.map(|end| (end.as_dvec3() + target.as_dvec3()).to_array());
    let target = KerfTransform { translation: target.as_dvec3().into(), ..Default::default() };
    ok(unsafe { kerf_blade_move(blade, hilt.as_ptr(), tip.as_ptr(), &target) });
    info::<KerfBladeInfo>(|to| unsafe { kerf_blade_get_info(blade, to) }).area > 0.0
}
