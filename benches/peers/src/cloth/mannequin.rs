//! The running mannequin, as Kerf is told of it and as the peers are.

use super::replay::Contender;
use crate::report::Report;
use kerf::glam::{Mat4, Quat, Vec3};
use kerf_testkit::assets::asset;
use kerf_testkit::cloth::FRAME;
use kerf_testkit::rig::Rig;
use kerf_testkit::wardrobe::{Frame, Limb, Outfit, RUN_FADE, five_capsules, run};

/// Seconds of running, after the fade.
const SECONDS: f32 = 4.0;
/// The first frame at full stride. Medians leave out the fade before it, which is cheaper.
pub const IN_STRIDE: usize = (RUN_FADE / FRAME + 0.5) as usize;

pub struct Mannequin {
    pub rig: Rig,
    pub frames: Vec<Frame>,
}

impl Mannequin {
    /// `None` if the workload `name` is not wanted, or is skipped for want of the assets.
    pub fn for_workload(report: &mut Report, name: &str) -> Option<Self> {
        if !report.wants(name) {
            return None;
        }
        let Some(path) = asset("cloth/mannequiny.glb") else {
            report.skip(name, "KERF_ASSETS is not set");
            return None;
        };
        let rig = Rig::read(&path);
        Some(Self { frames: run(&rig, FRAME.recip(), SECONDS), rig })
    }

    pub fn wearing(&self, outfit: Outfit) -> Box<dyn Contender + '_> {
        Box::new(Dressed { outfit, frames: &self.frames })
    }

    /// The run for a peer whose cloth rides `joint`, under this gravity.
    pub fn motion(&self, joint: &str, gravity: Vec3) -> Motion {
        let (limbs, joint) = (five_capsules(&self.rig), self.rig.joint(joint));
        let (mut place, mut velocity) = (Vec3::ZERO, Vec3::ZERO);
        let poses = self.frames.iter().map(|frame| {
            let next_velocity = (frame.place - place) / frame.seconds;
            let acceleration = (next_velocity - velocity) / frame.seconds;
            (place, velocity) = (frame.place, next_velocity);
            Pose {
                gravity: gravity - acceleration,
                joint: frame.matrices[joint],
                capsules: limbs.map(|limb| Placement::of(&limb, frame.matrices[limb.joint])),
            }
        });
        let capsules = limbs.map(|limb| Capsule {
            half_height: 0.5 * limb.ends[0].distance(limb.ends[1]),
            radius: limb.radius,
            start: Placement::of(&limb, Mat4::IDENTITY),
        });
        Motion { capsules, poses: poses.collect() }
    }
}

struct Dressed<'a> {
    outfit: Outfit,
    frames: &'a [Frame],
}

impl Contender for Dressed<'_> {
    fn play(&mut self, frame: usize) {
        self.outfit.play(&self.frames[frame]);
    }

    fn positions(&self) -> Vec<Vec3> {
        self.outfit.cloth.positions()
    }
}

/// The run in the character's own space, where Kerf damps velocity too. That suits the peers best:
/// their pins and capsules move least there, and Jolt takes a kinematic body to be at rest.
pub struct Motion {
    pub capsules: [Capsule; 5],
    /// One for each frame.
    pub poses: Vec<Pose>,
}

/// Along its own Y.
pub struct Capsule {
    pub half_height: f32,
    pub radius: f32,
    pub start: Placement,
}

impl Capsule {
    /// How far `point` is inside; negative outside.
    pub fn depth(&self, at: &Placement, point: Vec3) -> f32 {
        let local = Quat::from_array(at.rotation).inverse() * (point - Vec3::from(at.position));
        self.radius - local.distance(Vec3::Y * local.y.clamp(-self.half_height, self.half_height))
    }
}

pub struct Pose {
    /// Less the character's acceleration.
    pub gravity: Vec3,
    /// The skinning matrix of the pins.
    pub joint: Mat4,
    pub capsules: [Placement; 5],
}

#[repr(C)]
pub struct Placement {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
}

impl Placement {
    fn of(limb: &Limb, matrix: Mat4) -> Self {
        let [from, to] = limb.ends;
        let (_, turn, _) = matrix.to_scale_rotation_translation();
        let rotation = turn * Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        let position = matrix.transform_point3(from.midpoint(to));
        Self { position: position.into(), rotation: rotation.normalize().into() }
    }
}
