//! Checks what a compound is made of, and puts it together.

use super::compound::{Collider, Compound};
use super::join;
use super::makeup::{Density, Joint, MAX_JOINTS, Makeup, Material};
use super::part::Part;
use crate::error::ensure;
use crate::limits::check_limit;
use crate::memory::{try_collect, try_filled};
use crate::{Limits, Result};
use std::sync::Arc;

/// What a [`Compound`] is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompoundBuilder {
    /// At least one must have a triangle.
    pub parts: Vec<Part>,
    /// If there are any, every piece gets at least one.
    pub colliders: Vec<Collider>,
    /// The skeleton. If it is empty there are as many joints as are used, and none has a parent.
    pub joints: Vec<Joint>,
    /// Kept for the host, and for files.
    pub materials: Vec<Material>,
    /// Whether UVs start at an image's bottom. It is kept too.
    pub v_points_up: bool,
    /// Mass for each unit of volume in the world. Default 1,000: water, in metres.
    pub density: f64,
    /// Takes the density's place. Pieces share it by their volumes, whatever the pose or the scale.
    pub mass: Option<f64>,
    /// The pieces' ids follow from it. Default 0.
    pub id: u64,
    /// The most that it may hold.
    pub limits: Limits,
}

impl Default for CompoundBuilder {
    fn default() -> Self {
        let (parts, colliders, joints, materials, limits) = Default::default();
        Self {
            parts,
            colliders,
            joints,
            materials,
            v_points_up: false,
            density: 1000.0,
            mass: None,
            id: 0,
            limits,
        }
    }
}

impl CompoundBuilder {
    /// Copies the meshes into one, and decides what is solid.
    pub fn build(self) -> Result<Compound> {
        crate::fault::point!();
        let joint_count = self.check()?;
        let Self { parts, mut colliders, mut joints, materials, limits, .. } = self;
        if joints.is_empty() {
            joints = try_filled(Joint::default(), joint_count)?;
        }
        let density = Density { value: self.density, is_bound: self.mass.is_some() };
        let mut makeup =
            Makeup::new(join::formats(&parts)?, joints, (materials, self.v_points_up), density)?;
        let mesh = join::join(&parts, makeup.layout().with_parts(), &limits)?;
        if let Some(mass) = self.mass {
            makeup.density.value = mass / mesh.try_mass_properties()?.volume;
        }
        for (collider, number) in colliders.iter_mut().zip(0..) {
            (collider.source, collider.is_trimmed) = (Some(number), false);
        }
        let owned_joints = try_collect(joint_count, 0..joint_count as u32)?;
        Ok(Compound {
            colliders,
            owned_joints,
            ..Compound::new(Arc::new(mesh), Arc::new(makeup), self.id)?
        })
    }

    /// Gives the count of joints.
    fn check(&self) -> Result<usize> {
        for (name, value) in [("density", self.density), ("mass", self.mass.unwrap_or(1.0))] {
            ensure!(
                (1e-30..=1e30).contains(&value),
                "{name} is {value}; it must be from 1e-30 to 1e30"
            );
        }
        check_limit(self.parts.len() as u64, "parts", self.limits.max_nodes, "max_nodes")?;
        check_limit(self.colliders.len() as u64, "colliders", self.limits.max_nodes, "max_nodes")?;
        let (given, mut count) = (self.joints.len(), self.joints.len());
        let mut admit = |list: &str, at: usize, joint: u32| {
            let fits = given == 0 || (joint as usize) < given;
            ensure!(fits, "{list}[{at}] uses joint {joint}, out of range for {given} joints");
            ensure!(
                joint < MAX_JOINTS,
                "{list}[{at}] uses joint {joint}, out of range for a compound's 2^14"
            );
            count = count.max(joint as usize + 1);
            Ok(())
        };
        for (at, part) in self.parts.iter().enumerate() {
            match (part.joint, &part.joint_map[..]) {
                (Some(joint), _) => admit("parts", at, joint)?,
                (None, []) => {
                    part.mesh.joint_weights()?.iter().try_for_each(|it| admit("parts", at, it.0))?
                }
                (None, map) => map.iter().try_for_each(|&joint| admit("parts", at, joint))?,
            }
        }
        for (at, collider) in self.colliders.iter().enumerate() {
            collider.joint.map_or(Ok(()), |joint| admit("colliders", at, joint))?;
        }
        Ok(count)
    }
}
