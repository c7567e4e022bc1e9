//! The body within a garment, which the garment's own pose moves.

use crate::Result;
use crate::cloth::collision::Collider;
use crate::geometry::Transform;
use crate::mesh::Mesh;
use crate::record::record;
use glam::{DAffine3, Mat4, Vec3};
use std::sync::Arc;

/// Skin is smoother than what materials are measured on, and a hem must slide back down it.
const FRICTION: f32 = 0.5;

/// Two balls and the cone between them, on a joint, in the bind pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoneCapsule {
    /// The joint that it rides.
    pub joint: u32,
    /// The balls' centres.
    pub ends: [Vec3; 2],
    /// Their radii.
    pub radii: [f32; 2],
}
record!(BoneCapsule: joint, ends, radii);

#[derive(Clone)]
pub(crate) enum Figure {
    Capsules(Vec<BoneCapsule>),
    /// With joints and weights.
    Mesh(Arc<Mesh>),
}

pub(crate) struct Wearer {
    pub(crate) figure: Figure,
    pub(super) colliders: Vec<Collider>,
}

/// A copy of a cloth is posed by itself.
impl Clone for Wearer {
    fn clone(&self) -> Self {
        let colliders = self.colliders.iter().map(Collider::twin).collect();
        Self { figure: self.figure.clone(), colliders }
    }
}

impl Wearer {
    pub(crate) fn new(figure: Figure) -> Result<Self> {
        let of_capsule = |(at, it): (usize, &BoneCapsule)| {
            Collider::capsule(it.ends, it.radii)
                .map_err(|it| it.within(format_args!("capsules[{at}]")))
        };
        let colliders: Vec<_> = match &figure {
            Figure::Capsules(all) => {
                all.iter().enumerate().map(of_capsule).collect::<Result<_>>()?
            }
            Figure::Mesh(mesh) => vec![Collider::mesh(mesh)?],
        };
        colliders.iter().try_for_each(|it| it.set_friction(FRICTION))?;
        Ok(Self { figure, colliders })
    }

    /// How many matrices a pose needs.
    pub(crate) fn joint_count(&self) -> Result<u32> {
        let last = match &self.figure {
            Figure::Capsules(all) => all.iter().map(|it| it.joint).max(),
            Figure::Mesh(mesh) => mesh.joint_weights()?.last().map(|it| it.0),
        };
        Ok(last.map_or(0, |last| last.saturating_add(1)))
    }

    pub(super) fn place(&self, transform: &Transform, pose: &[Mat4], is_pose_new: bool) {
        let Figure::Capsules(capsules) = &self.figure else {
            self.colliders[0].set_transform(transform);
            if is_pose_new {
                // A pose that leaves the world is passed over.
                _ = self.colliders[0].set_pose(pose);
            }
            return;
        };
        for (capsule, collider) in capsules.iter().zip(&self.colliders) {
            let joint = DAffine3::from_mat4(pose[capsule.joint as usize].as_dmat4());
            let place = transform.apply(joint.translation);
            // Games hide a limb by scaling its joint to nothing.
            let speck = |_| Transform::new(transform.linear() * 1e-6, place);
            if let Ok(placed) =
                Transform::new(transform.linear() * joint.matrix3, place).or_else(speck)
            {
                collider.set_transform(&placed);
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // Every call on the cloth asks, and capsules are all of one size.
        let colliders = self.colliders.first().map_or(0, Collider::bytes) * self.colliders.len();
        match &self.figure {
            Figure::Capsules(capsules) => colliders + size_of_val(&capsules[..]),
            Figure::Mesh(mesh) => colliders + mesh.bytes(),
        }
    }
}
