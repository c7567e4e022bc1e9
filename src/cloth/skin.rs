//! Keeps cloth near where a skeleton would carry it.

use super::kernels::TINY;
use super::normals::find_normals;
use super::options::check_range;
use super::pins::Move;
use super::points::{Point, load_block, store_block};
use super::room::SKIN_BYTES;
use super::{Cloth, Paint};
use crate::Result;
use crate::error::{ensure, error};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide};
use crate::geometry::{MAX_COORDINATE, first_beyond};
use crate::memory::{self, heap_bytes, try_filled};
use crate::mesh::skinning::{LaneMatrix, blend_joints};
use crate::mesh::{Attribute, Mesh};
use fearless_simd::{f32x8, prelude::*};
use glam::{Mat4, Vec3};

const MAX_INFLUENCES: usize = 8;
const MAX_JOINTS: u32 = 1 << 16;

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

    fn of_vertex(&self, vertex: usize) -> Result<[(u16, f32); MAX_INFLUENCES]> {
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

/// A particle in the bind pose.
#[derive(Clone, Copy, Default)]
pub(super) struct Binding {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// Those with a weight come first. Without any, the skeleton does not move the particle.
    pub(super) influences: [(u16, f32); MAX_INFLUENCES],
}

#[derive(Clone)]
pub(super) struct Skin {
    pub(super) joint_count: u32,
    pub(super) backstop_radius: f32,
    pub(super) bindings: Vec<Binding>,
    /// Where the latest substep had the skin.
    pub(super) from: Vec<Point>,
    /// Where the pose puts it, with the maximum distance in place of the inverse mass.
    pub(super) to: Vec<Point>,
    /// Its normals, with the backstop's distance in place of the inverse mass.
    pub(super) normals: Vec<Point>,
}

impl Skin {
    /// A skin without particles.
    pub(super) fn new(joint_count: u32, backstop_radius: f32) -> Self {
        let [from, to, normals] = Default::default();
        Self { joint_count, backstop_radius, bindings: Vec::new(), from, to, normals }
    }

    pub(super) fn emptied(&self) -> Self {
        Self::new(self.joint_count, self.backstop_radius)
    }

    /// Appends a particle that the skeleton neither moves nor limits.
    pub(super) fn push_unbound(&mut self, position: Vec3) {
        let points = [position, position, Vec3::Y];
        let points = points.map(|position| Point { position, inverse_mass: super::UNLIMITED });
        self.push((Binding { position, normal: Vec3::Y, ..Binding::default() }, points));
    }

    /// Appends a particle's binding, anchors and normal.
    pub(super) fn push(&mut self, (binding, points): (Binding, [Point; 3])) {
        let index = self.bindings.len();
        self.bindings.push(binding);
        for (array, point) in
            [&mut self.from, &mut self.to, &mut self.normals].into_iter().zip(points)
        {
            super::points::put(array, index, point);
        }
    }

    pub(super) fn get(&self, particle: usize) -> (Binding, [Point; 3]) {
        (self.bindings[particle], [self.from[particle], self.to[particle], self.normals[particle]])
    }

    /// Moves the anchors and their normals to a pose, and says whether any anchor moved.
    #[inline(always)]
    fn pose<S: Simd>(&mut self, simd: S, matrix: &impl Fn(usize) -> Mat4) -> bool {
        let mut has_moved = false;
        for ((binding, to), normal) in self.bindings.iter().zip(&mut self.to).zip(&mut self.normals)
        {
            let used = binding.influences.iter().take_while(|(_, weight)| *weight > 0.0);
            let influences = used.map(|&(joint, weight)| (matrix(joint.into()), weight));
            let Some(sum) = blend_joints(LaneMatrix::zero(simd), influences) else { continue };
            let far = Vec3::splat(MAX_COORDINATE);
            let position = sum.point(binding.position).clamp(-far, far);
            has_moved |= to.position != position;
            to.position = position;
            normal.position = sum.vector(binding.normal).normalize_or(binding.normal);
        }
        has_moved
    }

    /// Pushes free particles out of their backstops, then pulls them within their distances.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(&self, simd: S, fraction: f32, points: &mut [Point]) {
        let (fraction, zero) = (f32x8::splat(simd, fraction), f32x8::splat(simd, 0.0));
        let radius = f32x8::splat(simd, self.backstop_radius);
        for (index, block) in points.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let (position, inverse_mass) = Wide::from_rows(load_block(simd, block));
            let (from, _) = Wide::from_rows(load_block(simd, &self.from.as_chunks().0[index]));
            let (to, reach) = Wide::from_rows(load_block(simd, &self.to.as_chunks().0[index]));
            let (normal, gap) =
                Wide::from_rows(load_block(simd, &self.normals.as_chunks().0[index]));
            let offset = position - (from + (to - from) * fraction);

            let from_center = offset + normal * (gap + radius);
            let distance = (from_center.dot(from_center) + TINY).sqrt();
            let push = from_center * ((radius - distance).max(zero) / distance);
            let offset = offset + push;
            let distance = (offset.dot(offset) + TINY).sqrt();
            let pull = offset * ((distance - reach).max(zero) / distance);
            let moved = Wide::select(inverse_mass.simd_gt(0.0), position + (push - pull), position);
            store_block(block, moved.to_rows(inverse_mass));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.bindings) + 3 * heap_bytes(&self.to)
    }
}

impl Cloth {
    /// Binds the cloth to a skeleton; the mesh's positions are the bind pose. Paint
    /// [`Paint::MaxDistance`] and [`Paint::Backstop`] to say what that does. A backstop is a ball
    /// of `backstop_radius` metres behind the skinned position.
    pub fn bind_skin(&mut self, weights: &SkinWeights, backstop_radius: f32) -> Result<()> {
        let SkinWeights { joint_count, influences, .. } = *weights;
        ensure!(
            (1..=MAX_JOINTS).contains(&joint_count),
            "joint_count is {joint_count}; it must be from 1 to 65536"
        );
        ensure!(
            (1..=MAX_INFLUENCES).contains(&influences),
            "a vertex has {influences} joints; it takes 1 to 8"
        );
        let needed = self.vertex_count() * influences;
        let given = [weights.joints.len(), weights.weights.len()];
        ensure!(
            given == [needed; 2],
            "there are {given:?} joints and weights; the vertices need {needed}"
        );
        check_range(backstop_radius, 0.0..=1e3, "backstop_radius")?;
        let backstop_radius = backstop_radius * self.options.units_per_meter;

        let (old, new) =
            (self.skin_bytes(self.current.len()), SKIN_BYTES * self.current.len() as u64);
        self.room.admit(new - old)?;

        let (to, mut normals) = (self.starting_points(), Vec::new());
        find_normals(&self.surface, &to, &mut normals);
        let mut bindings = try_filled(Binding::default(), self.particles.len())?;
        for (vertex, particle) in self.vertex_particles().enumerate() {
            let (position, normal) =
                (to[particle as usize].position, normals[particle as usize].position);
            if self.surface.is_alive(particle) {
                let influences = weights.of_vertex(vertex)?;
                bindings[particle as usize] = Binding { position, normal, influences };
            }
        }
        let skin = Skin { joint_count, backstop_radius, bindings, from: to.clone(), to, normals };
        memory::check()?;
        self.set_skin(Some(skin));
        Ok(())
    }

    /// Frees the cloth from its skeleton.
    pub fn unbind_skin(&mut self) {
        self.set_skin(None);
    }

    fn set_skin(&mut self, skin: Option<Skin>) {
        self.skin = skin;
        self.tethers.pins_changed = true;
        self.refresh_skin_limits();
        self.repair_all();
    }

    pub(super) fn refresh_skin_limits(&mut self) {
        let Some(skin) = &mut self.skin else { return };
        for (index, particle) in self.particles.iter().enumerate() {
            skin.to[index].inverse_mass = particle.painted(Paint::MaxDistance);
            skin.normals[index].inverse_mass = particle.painted(Paint::Backstop);
        }
    }

    /// Gives the pose at the end of the next step: for each joint, the affine matrix from the bind
    /// pose to the cloth's space.
    pub fn set_pose(&mut self, matrices: &[Mat4]) -> Result<()> {
        self.set_pose_from(matrices.len(), |joint| matrices[joint])
    }

    pub(crate) fn set_pose_from(
        &mut self,
        count: usize,
        matrix: impl Fn(usize) -> Mat4,
    ) -> Result<()> {
        let no_skin = || error!(InvalidArgument, "the cloth is not bound to a skeleton");
        let skin = self.skin.as_mut().ok_or_else(no_skin)?;
        let needed = skin.joint_count as usize;
        ensure!(count >= needed, "the pose has {count} matrices; the skin has {needed} joints");
        (0..needed).try_for_each(|joint| check_matrix(&matrix(joint), joint))?;
        if with_lanes!(simd => skin.pose(simd, &matrix)) {
            self.wake();
        }
        Ok(())
    }

    /// Sends the particles that ride the skin to the pose.
    pub(super) fn move_riders(&mut self) {
        let Some(skin) = &self.skin else { return };
        for (index, (data, anchor)) in self.particles.iter().zip(&skin.to).enumerate() {
            if anchor.inverse_mass == 0.0 && !data.is_pinned && self.surface.is_alive(index as u32)
            {
                let (from, to) = (self.current[index].position, anchor.position);
                self.moves.push(Move { particle: index as u32, from, to });
            }
        }
    }
}

pub(super) fn check_matrix(matrix: &Mat4, joint: usize) -> Result<()> {
    let fits = first_beyond(&matrix.to_cols_array(), MAX_COORDINATE).is_none();
    ensure!(fits, "matrices[{joint}] holds a number that is not finite or is past 1e12");
    Ok(())
}
