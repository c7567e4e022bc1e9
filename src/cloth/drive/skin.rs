//! Keeps cloth near where a skeleton would carry it.

use super::inertia_limit::InertiaLimit;
use super::jumps::{JumpDetector, LANDMARKS, Landmarks};
use super::weights::{MAX_INFLUENCES, MAX_JOINTS, SkinWeights};
use crate::Result;
use crate::cloth::normals::find_normals;
use crate::cloth::particles::{Paint, Particles, UNLIMITED};
use crate::cloth::points::{Point, TINY, load_block, store_block};
use crate::cloth::surface::Surface;
use crate::error::ensure;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Row, Vectors, Wide, row};
use crate::geometry::{MAX_COORDINATE, first_beyond};
use crate::memory::{heap_bytes, try_filled, try_reserve_exact};
use crate::mesh::skinning::{LaneMatrix, blend_joints};
use crate::record::record;
use fearless_simd::{f32x8, prelude::*};
use glam::{DAffine3, Mat3, Mat4, Vec3};
use std::borrow::Borrow;

/// Cloth follows a skeleton's size between these factors.
const SCALES: std::ops::RangeInclusive<f32> = 1e-3..=1e3;
/// A size that differs by less than this share is the same but for rounding.
const SAME_SCALE: f32 = 1e-4;

/// In hertz. A stiffer spring is rigid at any substep rate.
const STIFFEST: f32 = 1e8;

/// A particle in the bind pose.
#[derive(Clone, Copy, Default)]
pub(crate) struct Binding {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    /// Those with a weight come first. Without any, the skeleton does not move the particle.
    pub(crate) influences: [(u16, f32); MAX_INFLUENCES],
}
record!(Binding: position, normal, influences);

impl Binding {
    fn used(&self) -> impl Iterator<Item = &(u16, f32)> {
        self.influences.iter().take_while(|(_, weight)| *weight > 0.0)
    }
}

/// A particle's skinned position, at the instants that a [`Pin`](super::Pin) has, and its normal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Anchor {
    pub(crate) to: Vec3,
    pub(crate) seen: Vec3,
    pub(crate) end: Vec3,
    pub(crate) normal: Vec3,
}
record!(Anchor: to, seen, end, normal);

/// Eight anchors, and their painted distances.
#[derive(Clone, Copy, Default)]
struct Block {
    to: Vectors,
    seen: Vectors,
    start: Vectors,
    end: Vectors,
    normals: Vectors,
    max_distances: Row,
    backstops: Row,
    /// The squares of the springs' angular frequencies.
    springs: Row,
    has_limits: bool,
    has_springs: bool,
}

impl Block {
    /// Where they are with this share of the step left, seen from `origin`.
    #[inline(always)]
    fn anchors<S: Simd>(&self, left: f32x8<S>, origin: Wide<S>) -> Wide<S> {
        let end = self.end.load(left.simd);
        (end - origin) - (end - self.start.load(left.simd)) * left
    }
}

/// No factor makes a limit where there is none.
#[inline(always)]
fn scaled<S: Simd>(limits: f32x8<S>, factor: f32) -> f32x8<S> {
    limits.simd_lt(UNLIMITED).select(limits * factor, limits)
}

#[derive(Clone, Default)]
pub(crate) struct Skin {
    pub(crate) joint_count: u32,
    pub(crate) backstop_radius: f32,
    pub(crate) bindings: Vec<Binding>,
    blocks: Vec<Block>,
    /// The joints in use, each with its share of all the weights.
    shares: Vec<(u16, f32)>,
    pub(crate) has_riders: bool,
    /// Whether it binds every living particle.
    pub(crate) is_whole: bool,
    /// The particles that stand for the skin.
    landmarks: [u32; LANDMARKS],
    /// The skeleton's size in the host's pose, and where the latest step ended.
    pub(crate) scales: [f32; 2],
    pub(crate) detector: JumpDetector,
    /// On the travel of the cloth's space, and on that of the pose.
    pub(crate) limits: [InertiaLimit; 2],
}

impl Skin {
    /// A skin without particles.
    pub(crate) fn new(joint_count: u32, backstop_radius: f32) -> Self {
        Self { joint_count, backstop_radius, scales: [1.0; 2], ..Self::default() }
    }

    pub(crate) fn emptied(&self) -> Self {
        let Self { scales, detector, .. } = *self;
        Self { scales, detector, ..Self::new(self.joint_count, self.backstop_radius) }
    }

    pub(crate) fn bind(
        surface: &Surface,
        particles: &Particles,
        weights: &SkinWeights,
        backstop_radius: f32,
    ) -> Result<Self> {
        let (points, mut normals) = (particles.starting_points(), Vec::new());
        find_normals(surface, &points, &mut normals);
        let mut influences = try_filled(Default::default(), particles.len())?;
        for (number, vertex) in surface.vertices.iter().enumerate() {
            if surface.is_alive(vertex.particle) {
                influences[vertex.particle as usize] = weights.of_vertex(number)?;
            }
        }
        let mut skin = Self::new(weights.joint_count, backstop_radius);
        try_reserve_exact(&mut skin.bindings, particles.len())?;
        try_reserve_exact(&mut skin.blocks, points.len() / LANES)?;
        for ((point, normal), influences) in points.iter().zip(&normals).zip(influences) {
            skin.push_in_bind_pose(Binding {
                position: point.position,
                normal: normal.position,
                influences,
            });
        }
        Ok(skin)
    }

    pub(crate) fn push_in_bind_pose(&mut self, binding: Binding) {
        let Binding { position: at, normal, .. } = binding;
        self.push(binding, Anchor { to: at, seen: at, end: at, normal });
    }

    pub(crate) fn push(&mut self, binding: Binding, anchor: Anchor) {
        let index = self.bindings.len();
        self.bindings.push(binding);
        self.blocks.resize(index / LANES + 1, Block::default());
        self.set_anchor(index, anchor);
    }

    pub(crate) fn anchor(&self, particle: usize) -> Anchor {
        let Block { to, seen, end, normals, .. } = &self.blocks[particle / LANES];
        let [to, seen, end, normal] = [to, seen, end, normals].map(|it| it.get(particle % LANES));
        Anchor { to, seen, end, normal }
    }

    pub(crate) fn set_anchor(&mut self, particle: usize, anchor: Anchor) {
        let (block, lane) = (&mut self.blocks[particle / LANES], particle % LANES);
        block.to.set(lane, anchor.to);
        block.seen.set(lane, anchor.seen);
        block.end.set(lane, anchor.end);
        block.normals.set(lane, anchor.normal);
    }

    pub(crate) fn change_anchors(&mut self, change: impl Fn(Anchor) -> Anchor) {
        (0..self.bindings.len()).for_each(|at| self.set_anchor(at, change(self.anchor(at))));
    }

    pub(crate) fn is_sound(&self, binding: &Binding) -> bool {
        let fits = |&(joint, weight): &(u16, f32)| {
            u32::from(joint) < self.joint_count && (0.0..=2.0).contains(&weight)
        };
        self.joint_count <= MAX_JOINTS && binding.influences.iter().all(fits)
    }

    pub(crate) fn is_scale(scale: f32) -> bool {
        SCALES.contains(&scale)
    }

    /// Catches up with the particles' paint.
    pub(crate) fn follow_paint(&mut self, particles: &Particles) {
        for (block, particles) in self.blocks.iter_mut().zip(particles.data.chunks(LANES)) {
            (block.has_limits, block.has_springs) = (false, false);
            for (lane, data) in particles.iter().enumerate() {
                let limits = [Paint::MaxDistance, Paint::Backstop].map(|paint| data.painted(paint));
                [block.max_distances[lane], block.backstops[lane]] = limits;
                block.has_limits |= !data.is_held && limits.iter().any(|&it| it < UNLIMITED);
                let frequency = std::f32::consts::TAU * data.painted(Paint::Spring).min(STIFFEST);
                block.springs[lane] = frequency * frequency;
                block.has_springs |= frequency > 0.0;
            }
        }
    }

    /// Catches up with the bindings and the held particles. Those that ride the skin say best how
    /// it carries the cloth, if there are any.
    pub(crate) fn follow_bindings(&mut self, surface: &Surface, particles: &Particles) {
        let bound = || (0..).zip(&self.bindings).filter(|(_, it)| it.used().next().is_some());
        let rides = |at: u32| particles.data[at as usize].painted(Paint::MaxDistance) == 0.0;
        let has_riders = bound().any(|(at, _)| rides(at));
        let mut totals = std::collections::BTreeMap::<u16, f64>::new();
        let leaders: Vec<u32> =
            bound().map(|it| it.0).filter(|&at| rides(at) || !has_riders).collect();
        for &(joint, weight) in leaders.iter().flat_map(|&at| self.bindings[at as usize].used()) {
            *totals.entry(joint).or_default() += f64::from(weight) / leaders.len() as f64;
        }
        self.shares = totals.into_iter().map(|(joint, share)| (joint, share as f32)).collect();
        let last = leaders.len().saturating_sub(1);
        let spread = |at: usize| leaders.get(at * last / (LANDMARKS - 1)).copied().unwrap_or(0);
        let landmarks = std::array::from_fn(spread);
        self.has_riders = has_riders;
        self.is_whole = (0..)
            .zip(&self.bindings)
            .all(|(at, it)| it.used().next().is_some() || !surface.is_alive(at));
        if std::mem::replace(&mut self.landmarks, landmarks) != landmarks || last == 0 {
            self.detector.seen = self.landmarks(|anchor| anchor.seen);
        }
    }

    /// Puts the anchors in the pose at once.
    pub(crate) fn skip_to_pose(&mut self) {
        self.change_anchors(|it| Anchor { seen: it.to, end: it.to, ..it });
        self.scales[1] = self.scales[0];
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.blocks.iter().any(|block| block.has_limits)
    }

    /// Makes the next pose a teleport from the present one.
    pub(crate) fn forget_motion(&mut self) {
        self.detector = JumpDetector::at(&self.landmarks(|anchor| anchor.to));
        (self.detector.has_seen, self.limits) = (false, Default::default());
    }

    /// Points of the skin. Every other one stands off it, so that a straight row of riders still
    /// tells how it turns.
    pub(crate) fn landmarks(&self, place: impl Fn(&Anchor) -> Vec3) -> Landmarks {
        let anchors = self.landmarks.map(|particle| self.anchor(particle as usize));
        let width = place(&anchors[0]).distance(place(&anchors[LANDMARKS / 2]));
        std::array::from_fn(|at| {
            (place(&anchors[at]) + anchors[at].normal * (width * (at % 2) as f32)).as_dvec3()
        })
    }

    /// Moves the anchors and their normals to a pose, and says whether any anchor moved.
    pub(crate) fn set_pose<M: Borrow<Mat4>>(&mut self, matrix: impl Fn(usize) -> M) -> bool {
        let size = |&(joint, share): &(u16, f32)| {
            let volume =
                Mat3::from_mat4(*matrix(joint.into()).borrow()).as_dmat3().determinant().abs();
            share * libm::cbrt(volume) as f32
        };
        if !self.shares.is_empty() {
            let scale =
                self.shares.iter().map(size).sum::<f32>().clamp(*SCALES.start(), *SCALES.end());
            let same =
                [1.0, self.scales[0]].into_iter().find(|it| (scale / it - 1.0).abs() < SAME_SCALE);
            self.scales[0] = same.unwrap_or(scale);
        }
        with_lanes!(simd => self.skin(simd, &matrix))
    }

    #[inline(always)]
    fn skin<S: Simd, M: Borrow<Mat4>>(&mut self, simd: S, matrix: &impl Fn(usize) -> M) -> bool {
        let (far, mut has_moved) = (Wide::splat(simd, Vec3::splat(MAX_COORDINATE)), false);
        for (block, bindings) in self.blocks.iter_mut().zip(self.bindings.chunks(LANES)) {
            // A point's fourth number says whether the skeleton moves it.
            let [mut places, mut normals] = [[Point::default(); LANES]; 2];
            for ((binding, place), normal) in bindings.iter().zip(&mut places).zip(&mut normals) {
                let influences =
                    binding.used().map(|&(joint, weight)| (matrix(joint.into()), weight));
                let Some(sum) = blend_joints(LaneMatrix::zero(simd), influences) else { continue };
                place.store(sum.apply(binding.position, 1.0));
                normal.store(sum.apply(binding.normal, 0.0));
                normal.inverse_mass = 1.0;
            }
            let (normal, flag) = Wide::from_rows(load_block(simd, &normals));
            let place = Wide::from_rows(load_block(simd, &places))
                .0
                .least(far)
                .most(far * f32x8::splat(simd, -1.0));
            let (old, squared) = (block.to.load(simd), normal.dot(normal));
            let place = Wide::select(flag.simd_gt(0.0), place, old);
            has_moved |=
                !(place.x.simd_eq(old.x) & place.y.simd_eq(old.y) & place.z.simd_eq(old.z))
                    .all_true();
            let is_usable = squared.simd_gt(TINY) & squared.simd_le(f32::MAX);
            let normal = Wide::select(is_usable, normal.unit(TINY), block.normals.load(simd));
            (block.to, block.normals) = (Vectors::of(place), Vectors::of(normal));
        }
        has_moved
    }

    /// As [`Pins::carry`](super::pins::Pins::carry).
    pub(crate) fn carry(&mut self, map: &DAffine3, is_jump: bool) {
        let mapped = |point: Vec3| map.transform_point3(point.as_dvec3()).as_vec3();
        self.change_anchors(|it| Anchor {
            seen: if is_jump { mapped(it.seen) } else { it.seen },
            end: mapped(it.end),
            ..it
        });
    }

    /// Lays out the anchors' ways through the coming step.
    pub(crate) fn advance(&mut self, overshoot: f32) {
        with_lanes!(simd => for block in &mut self.blocks {
            let to = block.to.load(simd);
            let end = to + (to - block.seen.load(simd)) * f32x8::splat(simd, overshoot);
            (block.start, block.end, block.seen) = (block.end, Vectors::of(end), block.to);
        });
    }

    /// Draws the free particles towards their anchors, by one substep of their springs.
    #[inline(always)]
    pub(crate) fn spring<S: Simd>(
        &self,
        simd: S,
        [fraction, substep]: [f32; 2],
        particles: &mut Particles,
    ) {
        let (left, origin) =
            (f32x8::splat(simd, 1.0 - fraction), Wide::splat(simd, particles.origin));
        let blocks = self.blocks.iter().zip(particles.current.as_chunks_mut::<LANES>().0);
        for (block, points) in blocks.filter(|it| it.0.has_springs) {
            let (position, inverse_mass) = Wide::from_rows(load_block(simd, points));
            let stiffness = row(simd, &block.springs) * (substep * substep);
            let pull = (block.anchors(left, origin) - position) * (stiffness / (stiffness + 1.0));
            let moved = Wide::select(inverse_mass.simd_gt(0.0), position + pull, position);
            store_block(points, moved.to_rows(inverse_mass));
        }
    }

    /// Pushes the free particles of the wanted blocks out of their backstops, then pulls them
    /// within their distances. The last two numbers multiply those distances, and the backstops.
    #[inline(always)]
    pub(crate) fn limit<S: Simd>(
        &self,
        simd: S,
        [fraction, scale, freedom, sinking]: [f32; 4],
        particles: &mut Particles,
        is_wanted: &impl Fn(usize) -> bool,
    ) {
        let (left, zero) = (f32x8::splat(simd, 1.0 - fraction), f32x8::splat(simd, 0.0));
        let radius = f32x8::splat(simd, self.backstop_radius * scale);
        let origin = Wide::splat(simd, particles.origin);
        let blocks = self.blocks.iter().zip(particles.current.as_chunks_mut::<LANES>().0);
        for (index, (block, points)) in blocks.enumerate() {
            if !block.has_limits || !is_wanted(index) {
                continue;
            }
            let (position, inverse_mass) = Wide::from_rows(load_block(simd, points));
            let offset = position - block.anchors(left, origin);

            let depth = scaled(row(simd, &block.backstops), scale * sinking) + radius;
            let from_center = offset + block.normals.load(simd) * depth;
            let distance = (from_center.dot(from_center) + TINY).sqrt();
            let push = from_center * ((radius - distance).max(zero) / distance);
            let offset = offset + push;
            let distance = (offset.dot(offset) + TINY).sqrt();
            let excess = distance - scaled(row(simd, &block.max_distances), scale * freedom);
            let pull = offset * (excess.max(zero) / distance);
            let moved = Wide::select(inverse_mass.simd_gt(0.0), position + (push - pull), position);
            store_block(points, moved.to_rows(inverse_mass));
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.bindings) + heap_bytes(&self.blocks) + heap_bytes(&self.shares)
    }
}

pub(crate) fn check_matrix(matrix: &Mat4, joint: usize) -> Result<()> {
    let fits = first_beyond(&matrix.to_cols_array(), MAX_COORDINATE).is_none();
    ensure!(fits, "matrices[{joint}] holds a number that is not finite or is past 1e12");
    Ok(())
}
