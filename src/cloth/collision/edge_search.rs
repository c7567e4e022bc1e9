//! Finds the deepest points of edges and faces in the colliders, eight at a time.

use super::budget::{Budget, cost};
use super::inside::{Side, side_of};
use super::mesh_query::{Keep, Nearby, Query};
use super::response::{FAR, Planes};
use super::solid_contacts::{Substep, planes_of};
use crate::cloth::points::{Point, fetch};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Row, TINY, Vectors, Wide, bits, lanes_of, least, most, row};
use crate::spatial::closest_wide::nearest_on_triangles;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

/// The most points at which one edge or face is measured.
const MAX_SAMPLES: u32 = 6;
/// A search ends when it can gain less than this many thicknesses.
const PRECISION: f32 = 0.15;
/// A point of a face with a weight below this is left to the edge.
const RIM: f32 = 0.03;
/// A surface that meets an edge or a face more slantwise than this cosine only runs up to it: its
/// border is deeper.
const SQUARELY: f32 = 0.7;

/// Up to eight edges or faces. An edge repeats its second particle.
#[derive(Clone, Copy, Default)]
pub(super) struct Elements {
    pub(super) corners: [[u32; LANES]; 3],
    pub(super) count: usize,
    /// A bit for each that a mesh is to be searched for.
    pub(super) near_meshes: u32,
}

/// The deepest point of each, and its plane.
#[derive(Clone, Copy, Default)]
pub(super) struct Deepest {
    /// Of the second and third corners.
    pub(super) weights: [Row; 2],
    pub(super) normals: Vectors,
    pub(super) heights: Row,
    pub(super) motions: Vectors,
    pub(super) frictions: Row,
    /// A bit for each that may touch within the contacts' lifetime.
    pub(super) lanes: u32,
}

pub(super) struct EdgeSearch<'a> {
    pub(super) substep: &'a Substep<'a>,
    pub(super) current: &'a [Point],
    pub(super) previous: &'a [Point],
    /// For how many substeps the contacts last.
    pub(super) lifetime: f32,
    pub(super) nearby: &'a mut Nearby,
    pub(super) budget: &'a mut Budget,
}

/// The elements' first corners and their two sides from there, at the start of the substep, and
/// how far each of those moves in it.
struct Frames<S: Simd> {
    starts: [Wide<S>; 3],
    travels: [Wide<S>; 3],
}

#[inline(always)]
fn at<S: Simd>([origin, first, second]: &[Wide<S>; 3], [v, w]: [f32x8<S>; 2]) -> Wide<S> {
    *origin + *first * v + *second * w
}

/// One point of each element.
#[derive(Clone, Copy)]
struct Samples<S: Simd> {
    weights: [f32x8<S>; 2],
    planes: Planes<S>,
    /// The least height within the lifetime.
    lowest: f32x8<S>,
}

impl<S: Simd> Samples<S> {
    /// Takes these planes where they come nearer.
    #[inline(always)]
    fn offer(&mut self, planes: Planes<S>, travels: Wide<S>, lifetime: f32) {
        let rise = planes.normals.dot(travels - planes.motions);
        let lowest = planes.heights + least(rise, f32x8::splat(rise.simd, 0.0)) * lifetime;
        self.keep(&Self { weights: self.weights, planes, lowest }, lowest.simd_lt(self.lowest));
    }

    #[inline(always)]
    fn keep(&mut self, other: &Self, lanes: mask32x8<S>) {
        let (own, new) = (&mut self.planes, &other.planes);
        own.normals = Wide::select(lanes, new.normals, own.normals);
        own.motions = Wide::select(lanes, new.motions, own.motions);
        own.heights = lanes.select(new.heights, own.heights);
        own.frictions = lanes.select(new.frictions, own.frictions);
        self.weights = [
            lanes.select(other.weights[0], self.weights[0]),
            lanes.select(other.weights[1], self.weights[1]),
        ];
        self.lowest = lanes.select(other.lowest, self.lowest);
    }
}

impl EdgeSearch<'_> {
    pub(super) fn run(&mut self, elements: &Elements, are_faces: bool) -> Deepest {
        with_lanes!(simd => self.descend(simd, elements, are_faces))
    }

    /// Goes downhill from the middle. Where the slope turns between two samples, the next lies
    /// between them.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, elements: &Elements, are_faces: bool) -> Deepest {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let thickness = self.substep.response.thickness;
        let [a, b, c] = &elements.corners;
        let (a, b, c, d, e, f) = (
            fetch(simd, self.previous, a),
            fetch(simd, self.previous, b),
            fetch(simd, self.previous, c),
            fetch(simd, self.current, a),
            fetch(simd, self.current, b),
            fetch(simd, self.current, c),
        );
        let frames = Frames {
            starts: [a, b - a, c - a],
            travels: [d - a, e - d - (b - a), f - d - (c - a)],
        };
        let [_, first, second] = frames.starts;
        // A face's normal, or an edge's direction.
        let axis = if are_faces { first.cross(second) } else { first }.unit(TINY);
        let size = most(first.dot(first), most(second.dot(second), (c - b).dot(c - b))).sqrt();
        let (low, high) = (
            a.least(b).least(c).least(d.least(e).least(f)),
            a.most(b).most(c).most(d.most(e).most(f)),
        );
        let region = Aabb {
            min: Vec3::new(low.x.reduce_min(), low.y.reduce_min(), low.z.reduce_min()),
            max: Vec3::new(high.x.reduce_max(), high.y.reduce_max(), high.z.reduce_max()),
        };

        let mut open = (1 << elements.count) - 1;
        let mut weights = if are_faces { [one / 3.0; 2] } else { [one * 0.5, zero] };
        let (mut best, mut rate, mut last_slope) = (None::<Samples<S>>, size * 0.5, axis);
        for _ in 0..MAX_SAMPLES {
            let radii = size * 0.6 + 1.25 * thickness;
            let mut new =
                self.sample(&frames, weights, (&region, radii), open & elements.near_meshes);
            let along = axis * new.planes.normals.dot(axis);
            let slope = if are_faces { new.planes.normals - along } else { along };
            if let Some(old) = &mut best {
                let is_open = mask32x8::from_bitmask(simd, open.into());
                let step = at(&frames.starts, weights) - at(&frames.starts, old.weights);
                // The curvature between the two gives the step that levels the slope.
                let bend = (slope - last_slope).dot(step);
                let is_deeper = new.planes.heights.simd_lt(old.planes.heights) & is_open;
                let secant = step.dot(step) / most(bend, zero + TINY);
                rate = least(secant, is_deeper.select(rate * 4.0, rate * 0.5));
                last_slope = Wide::select(is_deeper, slope, last_slope);
                old.keep(&new, is_deeper);
                new = *old;
            } else {
                // A steep slope means a sharp tip, which lies no farther than its distance.
                let is_steep = slope.dot(slope).simd_gt(0.25);
                rate =
                    most(new.planes.heights, zero) + is_steep.select(zero + 0.1 * thickness, rate);
                (best, last_slope) = (Some(new), slope);
            }
            let steepness = last_slope.dot(last_slope);
            let goal = at(&frames.starts, new.weights) - last_slope * rate;
            let nearest = nearest_on_triangles(a - goal, b - goal, c - goal).weights;
            weights = if are_faces { nearest } else { [nearest[0] + nearest[1], zero] };
            let gain =
                last_slope.dot(at(&frames.starts, new.weights) - at(&frames.starts, weights));
            let may_touch = (new.lowest - steepness.sqrt() * size * 0.6).simd_lt(1.25 * thickness);
            open &= bits(gain.simd_gt(PRECISION * thickness) & may_touch);
            if open == 0 {
                break;
            }
        }

        let Some(Samples { weights: [v, w], planes, lowest }) = best else {
            return Deepest::default();
        };
        let along = axis * planes.normals.dot(axis);
        let across = if are_faces { along } else { planes.normals - along };
        let inner = least(least(v, one - v - w), if are_faces { w } else { one });
        let is_contact = lowest.simd_lt(1.25 * thickness)
            & inner.simd_gt(RIM)
            & across.dot(across).simd_gt(SQUARELY * SQUARELY);
        let normals = across.unit(TINY);
        Deepest {
            weights: [*v, *w],
            normals: Vectors::of(normals),
            heights: *(planes.heights * normals.dot(planes.normals)),
            motions: Vectors::of(planes.motions),
            frictions: *planes.frictions,
            lanes: bits(is_contact) & ((1 << elements.count) - 1),
        }
    }

    /// The nearest surface of each point that is not a half-space's or an animated mesh's.
    #[inline(always)]
    fn sample<S: Simd>(
        &mut self,
        frames: &Frames<S>,
        weights: [f32x8<S>; 2],
        (region, radii): (&Aabb, f32x8<S>),
        near_meshes: u32,
    ) -> Samples<S> {
        let (simd, substep) = (radii.simd, self.substep);
        let (starts, travels) = (at(&frames.starts, weights), at(&frames.travels, weights));
        let (zero, none) = (f32x8::splat(simd, 0.0), Wide::splat(simd, Vec3::ZERO));
        let planes = Planes { normals: none, heights: zero + FAR, motions: none, frictions: zero };
        let (mut best, lifetime) = (Samples { weights, planes, lowest: zero + FAR }, self.lifetime);
        let margin = 2.0 * substep.response.thickness;
        for group in substep.solids.iter().flat_map(|solids| &solids.groups) {
            let near = bits(group.squared_gaps(simd, region).simd_le(margin * margin)) & group.used;
            if !self.budget.take(cost::BOXES + cost::SOLID * near.count_ones()) {
                break;
            }
            for collider in
                lanes_of(near).map(|lane| &substep.colliders[group.colliders[lane] as usize])
            {
                if let Some(solid) = collider.solid.as_ref().filter(|solid| !solid.is_flat()) {
                    best.offer(
                        planes_of(
                            collider,
                            solid,
                            starts,
                            travels,
                            0.5 * substep.response.thickness,
                        ),
                        travels,
                        lifetime,
                    );
                }
            }
        }
        if near_meshes != 0 {
            let found = self.sample_meshes(
                &Vectors::of(starts),
                &Vectors::of(travels),
                &radii,
                near_meshes,
            );
            let (normals, motions) = (found.normals.load(simd), found.motions.load(simd));
            let (heights, frictions) = (row(simd, &found.heights), row(simd, &found.frictions));
            best.offer(Planes { normals, heights, motions, frictions }, travels, lifetime);
        }
        best
    }

    #[inline(never)]
    fn sample_meshes(
        &mut self,
        starts: &Vectors,
        travels: &Vectors,
        radii: &Row,
        lanes: u32,
    ) -> Deepest {
        let (substep, mut found) =
            (self.substep, Deepest { heights: [FAR; LANES], ..Deepest::default() });
        for lane in lanes_of(lanes) {
            let (start, travel, thickness) =
                (starts.get(lane), travels.get(lane), 0.5 * substep.response.thickness);
            let query = Query {
                start,
                travel,
                substeps: self.lifetime,
                reach: radii[lane],
                thickness,
                padding: 0.0,
            };
            let path = Aabb::around(&[start, start + travel * self.lifetime]);
            substep.meshes.any_near(&path, query.reach, &mut 0.0, |number| {
                let collider = (number, &substep.colliders[number as usize]);
                if collider.1.is_animated() || !self.budget.take(cost::QUERY) {
                    return false;
                }
                let mut nearest = self.nearby.search(collider, &query, Keep::Nearest, self.budget);
                if nearest.is_some_and(|it| it.is_behind)
                    && let Side::Inside(exit) =
                        side_of(collider, &query, false, self.nearby, self.budget)
                {
                    nearest = Some(exit);
                }
                if let Some(plane) = nearest.filter(|it| it.height < found.heights[lane]) {
                    found.normals.set(lane, plane.normal);
                    found.motions.set(lane, plane.motion);
                    (found.heights[lane], found.frictions[lane]) =
                        (plane.height, collider.1.friction());
                }
                false
            });
        }
        found
    }
}
