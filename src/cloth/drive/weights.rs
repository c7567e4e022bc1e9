//! The joints and weights that a host gives a cloth.

use crate::Result;
use crate::error::ensure;
use crate::mesh::{Attribute, Mesh};

pub(super) const MAX_INFLUENCES: usize = 8;
pub(super) const MAX_JOINTS: u32 = 1 << 16;

/// Which joints carry each render vertex of a cloth.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SkinWeights {
    /// How many matrices a pose has, at most 65,536.
    pub joint_count: u32,
    /// Joints for each vertex, from 1 to 8.
    pub influences: usize,
    /// `influences` joint numbers for each vertex.
    pub joints: Vec<u32>,
    /// A weight for each of those. They are scaled to add up to one.
    pub weights: Vec<f32>,
}

impl SkinWeights {
    /// Weights from their parts.
    pub fn new(joint_count: u32, influences: usize, joints: Vec<u32>, weights: Vec<f32>) -> Self {
        Self { joint_count, influences, joints, weights }
    }

    /// The joints and weights that a mesh carries, if it has any.
    pub fn of_mesh(mesh: &Mesh, joint_count: u32) -> Option<Self> {
        let joints = mesh.attribute(Attribute::Joints)?.flatten().map(|&joint| joint as u32);
        let weights = mesh.attribute(Attribute::Weights)?.flatten().copied();
        let influences = mesh.layout.find(Attribute::Joints)?.components;
        Some(Self::new(joint_count, influences, joints.collect(), weights.collect()))
    }

    pub(crate) fn check(&self, vertex_count: usize) -> Result<()> {
        let Self { joint_count, influences, .. } = *self;
        ensure!(
            (1..=MAX_JOINTS).contains(&joint_count),
            "joint_count is {joint_count}; it must be from 1 to 65536"
        );
        ensure!(
            (1..=MAX_INFLUENCES).contains(&influences),
            "a vertex has {influences} joints; it takes 1 to 8"
        );
        let (needed, given) = (vertex_count * influences, [self.joints.len(), self.weights.len()]);
        ensure!(
            given == [needed; 2],
            "there are {given:?} joints and weights; the vertices need {needed}"
        );
        Ok(())
    }

    pub(super) fn of_vertex(&self, vertex: usize) -> Result<[(u16, f32); MAX_INFLUENCES]> {
        let span = vertex * self.influences..(vertex + 1) * self.influences;
        let (joints, weights) = (&self.joints[span.clone()], &self.weights[span]);
        let total: f32 = weights.iter().sum();
        ensure!(
            weights.iter().all(|&weight| weight >= 0.0) && (1e-12..=1e12).contains(&total),
            "weights[{vertex}] is {weights:?}; weights are finite, not negative and not all zero"
        );
        let mut influences = [(0, 0.0); MAX_INFLUENCES];
        // Exporters leave any number in a slot that has no weight.
        let used = joints.iter().zip(weights).filter(|&(_, &weight)| weight / total > 0.0);
        for (influence, (&joint, &weight)) in influences.iter_mut().zip(used) {
            let count = self.joint_count;
            ensure!(
                joint < count,
                "joints[{vertex}] names joint {joint}, out of range for {count} joints"
            );
            *influence = (joint as u16, weight / total);
        }
        Ok(influences)
    }
}
