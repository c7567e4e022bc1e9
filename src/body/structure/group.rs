//! Members that fall as one body.

use super::member::Member;
use crate::body::{Collider, Compound, CompoundBuilder, Part, RigidBody};
use crate::convex::{Hull, HullOptions};
use crate::geometry::{MassProperties, Transform};
use crate::memory::{try_collect, try_grow};
use crate::{Limits, Result};
use glam::DAffine3;
use std::sync::Arc;

/// Members that are bonded to each other, and to no anchor. They have left their structure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// At least one, in the order of their ids.
    pub members: Vec<Member>,
}

fn affine(transform: &Transform) -> DAffine3 {
    DAffine3::from_mat3_translation(transform.linear(), transform.translation())
}

impl Group {
    /// The mass of all of it, in the world.
    pub fn rigid_body(&self) -> RigidBody {
        // With mass in the place of volume, members of any density add up.
        let weigh = |&Member { body: RigidBody { mass, center, inertia, .. }, .. }: &Member| {
            MassProperties { volume: mass, area: 0.0, center, inertia }
        };
        let whole = self.members[1..].iter().fold(weigh(&self.members[0]), |a, b| a + weigh(b));
        let (principal_moments, principal_rotation) = whole.principal_axes();
        RigidBody {
            mass: whole.volume,
            volume: self.members.iter().map(|member| member.body.volume).sum(),
            center: whole.center,
            inertia: whole.inertia,
            principal_moments,
            principal_rotation,
        }
    }

    /// All of it as one compound, in the space of its first member. That is the member's own
    /// compound if it is alone. Otherwise each member is a part, and the density is their mean.
    pub fn to_compound(&self, limits: &Limits) -> Result<Arc<Compound>> {
        let first = &self.members[0];
        if self.members.len() == 1 {
            return Ok(first.compound.clone());
        }
        let RigidBody { mass, volume, .. } = self.rigid_body();
        let mut builder = CompoundBuilder {
            materials: first.compound.materials().to_vec(),
            v_points_up: first.compound.v_points_up(),
            density: mass / volume,
            id: first.compound.id(),
            limits: *limits,
            ..CompoundBuilder::default()
        };
        let from_world = affine(&first.options.transform).inverse();
        let hull_options = HullOptions::default().thickening();
        for Member { compound, options, .. } in &self.members {
            let mut part = Part::new(Arc::new(compound.to_mesh()?));
            let is_moved = options.transform != first.options.transform;
            if is_moved {
                part.transform = from_world * affine(&options.transform);
            }
            try_grow(&mut builder.colliders, compound.colliders().len())?;
            for collider in compound.colliders() {
                let mut hull = collider.hull.clone();
                if is_moved {
                    let corners = hull.vertices().iter().map(|corner| corner.as_dvec3());
                    let moved = corners.map(|it| part.transform.transform_point3(it).as_vec3());
                    let points = try_collect(hull.vertices().len(), moved)?;
                    hull = Arc::new(Hull::from_points(&points, &hull_options)?);
                }
                builder.colliders.push(Collider::new(hull, None));
            }
            try_grow(&mut builder.parts, 1)?;
            builder.parts.push(part);
        }
        builder.build().map(Arc::new)
    }
}
