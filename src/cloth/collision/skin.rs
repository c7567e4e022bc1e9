//! Linear blend skinning of a collider's vertices.

use crate::Result;
use crate::cloth::points::Point;
use crate::error::ensure;
use crate::geometry::MAX_COORDINATE;
use crate::geometry::lanes::with_lanes;
use crate::memory::{heap_bytes, try_reserve_exact, try_with_capacity};
use crate::mesh::{Attribute, Mesh};
use fearless_simd::{f32x4, prelude::*};
use glam::{Mat3, Mat4, Vec3};

#[derive(Clone, Copy)]
struct Influence {
    vertex: u32,
    joint: u32,
    /// A vertex's weights add up to one.
    weight: f32,
}

pub(super) struct Skin {
    /// By vertex. A vertex without any stays in its bind pose.
    influences: Vec<Influence>,
    joint_count: usize,
    /// The farthest coordinate of the bind pose.
    extent: f32,
    /// The columns of each joint's matrix.
    pose: Vec<[[f32; 4]; 4]>,
}

impl Skin {
    pub(super) fn of(mesh: &Mesh) -> Result<Option<Self>> {
        let (Some(joints), Some(weights)) =
            (mesh.attribute(Attribute::Joints), mesh.attribute(Attribute::Weights))
        else {
            return Ok(None);
        };
        let all_weights = mesh.attribute(Attribute::Weights).into_iter().flatten().flatten();
        let mut influences =
            try_with_capacity(all_weights.filter(|&&weight| weight > 0.0).count())?;
        for (vertex, (joints, weights)) in (0..).zip(joints.zip(weights)) {
            let used = || joints.iter().zip(weights).filter(|&(_, &weight)| weight > 0.0);
            let total: f32 = used().map(|(_, weight)| weight).sum();
            influences.extend(used().map(|(&joint, weight)| Influence {
                vertex,
                joint: joint as u32,
                weight: weight / total,
            }));
        }
        let joint_count =
            influences.iter().map(|influence| influence.joint as usize + 1).max().unwrap_or(0);
        let extent =
            mesh.positions().iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
        Ok(Some(Self { influences, joint_count, extent, pose: Vec::new() }))
    }

    pub(super) fn read_pose(&mut self, count: usize, matrix: impl Fn(usize) -> Mat4) -> Result<()> {
        let needed = self.joint_count;
        ensure!(
            count >= needed,
            "the pose has {count} matrices, but the mesh uses joint {}",
            needed - 1
        );
        self.pose.clear();
        try_reserve_exact(&mut self.pose, needed)?;
        for index in 0..needed {
            let matrix = matrix(index);
            let reach = Mat3::from_mat4(matrix).abs() * Vec3::splat(self.extent)
                + matrix.w_axis.truncate().abs();
            ensure!(
                reach.cmple(Vec3::splat(MAX_COORDINATE)).all(),
                "matrices[{index}] is not finite, or moves the mesh farther than 1e12"
            );
            self.pose.push(matrix.to_cols_array_2d().map(|[x, y, z, _]| [x, y, z, 0.0]));
        }
        Ok(())
    }

    pub(super) fn apply(&self, bind: &[Point], posed: &mut [Point]) {
        posed.copy_from_slice(bind);
        with_lanes!(simd => {
            for influences in self.influences.chunk_by(|a, b| a.vertex == b.vertex) {
                let vertex = influences[0].vertex as usize;
                let Vec3 { x, y, z } = bind[vertex].position;
                let mut sum = f32x4::splat(simd, 0.0);
                for influence in influences {
                    let [a, b, c, origin] = &self.pose[influence.joint as usize];
                    let moved = f32x4::load_array_ref(simd, a) * x
                        + f32x4::load_array_ref(simd, b) * y
                        + f32x4::load_array_ref(simd, c) * z
                        + f32x4::load_array_ref(simd, origin);
                    sum += moved * influence.weight;
                }
                posed[vertex].store(sum);
            }
        });
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.influences) + heap_bytes(&self.pose)
    }
}
