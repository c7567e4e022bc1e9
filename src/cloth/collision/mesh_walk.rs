//! Measures a moving point against a collider's triangles, eight at a time.

use super::budget::{Budget, cost};
use super::collider::Shape;
use super::mesh_query::{Keep, MAX_KEPT, Measured, Nearby, Plane, Query};
use super::response::FAR;
use super::solid_contacts::{FAST, MAX_ADVANCES};
use super::swept::SweptCollider;
use super::triangles::{Leaf, MeshView};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, TINY, Vectors, Wide, bits, least, least_of, most, row};
use crate::pick::Terrain;
use crate::spatial::closest_wide::nearest_on_triangles;
use crate::spatial::tree::{Passage, Passenger};
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{Mat3, Vec3};
use std::ops::Range;

/// The most work of one search. A mesh that is crushed to a point is all within reach.
const MAX_WORK: u32 = 80 * cost::TRIANGLES;
/// A point within this many thicknesses of a triangle is on it, and has no side.
const ON_SURFACE: f32 = 1e-4;

impl Nearby {
    /// Adds a collider's triangles, and gives the nearest of those.
    pub(super) fn search(
        &mut self,
        (number, collider): (u32, &SweptCollider),
        query: &Query,
        keep: Keep,
        budget: &mut Budget,
    ) -> Option<Plane> {
        let place = &collider.place;
        let local = place.local_point(query.start);
        let center = local.as_vec3();
        // What rounding took from the point, which matters far from the collider's origin.
        let rest = (local - center.as_dvec3()).as_vec3();
        let travel =
            place.local_vector(query.travel - place.motion_at(query.start)) * query.substeps;
        let (mesh, radius) = (collider.mesh(), query.reach * place.local_scale);
        with_lanes!(simd => {
            let mut walk = Walk {
                simd, nearby: self, collider, number, query, keep, budget, center, rest,
                mesh: mesh.as_ref(), radius: query.reach, work: 0, nearest: None,
                left_out: f32x8::splat(simd, FAR),
            };
            let passed = match (&mesh, &collider.shape) {
                (Some(mesh), _) => {
                    let shares = [place.progress, place.progress + place.pace * query.substeps];
                    let passage = Passage { region: Aabb { min: center, max: center }, travel, shares };
                    mesh.trees[0].visit_passing(simd, mesh.trees[1], &passage, radius, &mut walk)
                }
                // A terrain that a fault interrupted is reported by the next step.
                (_, Shape::Terrain(terrain)) => terrain.read().ok().and_then(|terrain| {
                    let region = Aabb::around(&[center, center + travel]).grown(radius);
                    walk.cross(&terrain, &region).then_some(radius)
                }),
                _ => None,
            };
            let passed = passed.map_or(0.0, |passed| passed / place.local_scale);
            let (nearest, left_out) = (walk.nearest, least_of(walk.left_out, !0));
            if keep == Keep::All {
                self.clearance = self.clearance.min(passed).min(left_out);
            }
            nearest.map(|(_, plane, _)| plane)
        })
    }
}

/// One search of one collider.
struct Walk<'a, S: Simd> {
    simd: S,
    nearby: &'a mut Nearby,
    collider: &'a SweptCollider,
    number: u32,
    query: &'a Query,
    keep: Keep,
    budget: &'a mut Budget,
    /// The query's start in the collider's space, and what rounding took from it.
    center: Vec3,
    rest: Vec3,
    mesh: Option<&'a MeshView<'a>>,
    radius: f32,
    work: u32,
    /// Its distance at the start, its plane, and how far deformation lifts that in a substep.
    nearest: Option<(f32, Plane, f32)>,
    /// How near the triangles come that were not kept.
    left_out: f32x8<S>,
}

impl<S: Simd> Passenger for Walk<'_, S> {
    #[inline(always)]
    fn enter(&mut self) -> bool {
        self.take(cost::NODE)
    }

    #[inline(always)]
    fn visit(&mut self, leaf: Range<usize>) -> Option<f32> {
        let leaf = self.mesh?.leaf(self.simd, leaf, self.center);
        self.offer(leaf).then_some(self.radius * self.collider.place.local_scale)
    }
}

impl<S: Simd> Walk<'_, S> {
    #[inline(always)]
    fn take(&mut self, units: u32) -> bool {
        self.work += units;
        self.work <= MAX_WORK && self.budget.take(units)
    }

    /// Offers a terrain's triangles in a region, and says whether that was all of them.
    #[inline(always)]
    fn cross(&mut self, terrain: &Terrain, region: &Aabb) -> bool {
        const MOST: usize = (MAX_WORK / cost::TRIANGLES) as usize / 4;
        let (mut leaves, mut count) = ([None::<[Vectors; 3]>; MOST], 0);
        let is_cut_short = !self.take(cost::QUERY)
            || terrain.any_in_box(region, |corners| {
                for (leaf, corner) in
                    leaves[count / LANES].get_or_insert_default().iter_mut().zip(corners)
                {
                    leaf.set(count % LANES, corner - self.center);
                }
                count += 1;
                count == MOST * LANES
            });
        for (index, [a, b, c]) in leaves.iter().flatten().enumerate() {
            let corners = [a.load(self.simd), b.load(self.simd), c.load(self.simd)];
            let lanes = (1 << (count - index * LANES).min(LANES)) - 1;
            // Making the triangles costs more than measuring them.
            if !(self.take(2 * cost::TRIANGLES) && self.offer(Leaf { corners, ways: None, lanes }))
            {
                return false;
            }
        }
        !is_cut_short
    }

    /// Whether all of a leaf stays behind the nearest plane so far, as most do on a bulge.
    #[inline(always)]
    fn is_hidden(&self, Leaf { corners: [a, b, c], ways, lanes }: &Leaf<S>) -> bool {
        let (Some((_, plane, way)), false) = (&self.nearest, self.keep == Keep::Exit) else {
            return false;
        };
        let place = &self.collider.place;
        let normal = place.linear.transpose() * plane.normal;
        let (wide, ahead) = (Wide::splat(self.simd, normal), place.pace * self.query.substeps);
        let mut heights = [wide.dot(*a), wide.dot(*b), wide.dot(*c)];
        for (height, corner) in heights.iter_mut().zip(ways.iter().flatten()) {
            *height =
                most(*height + (wide.dot(*corner) * ahead - way * self.query.substeps), *height);
        }
        let limit = normal.dot(self.rest) - plane.height + self.query.hidden_by(plane);
        bits(most(heights[0], most(heights[1], heights[2])).simd_gt(limit)) & lanes == 0
    }

    /// False if there is no budget for the leaf.
    #[inline(always)]
    fn offer(&mut self, leaf: Leaf<S>) -> bool {
        if !self.take(cost::TRIANGLES / 2) {
            return false;
        }
        if self.is_hidden(&leaf) {
            return true;
        }
        if !self.take(cost::TRIANGLES) {
            return false;
        }
        let (simd, mut lanes) = (self.simd, leaf.lanes);
        let mut measured = self.measure(leaf);
        if self.keep == Keep::Exit {
            lanes &= measured.behind;
        }
        let (far, closest) = (f32x8::splat(simd, FAR), row(simd, &measured.closest));
        let is_there = mask32x8::from_bitmask(simd, lanes.into());
        let is_wanted = closest.simd_le(self.query.reach) & is_there;
        self.left_out = least((is_there & !is_wanted).select(closest, far), self.left_out);
        if is_wanted.all_false() {
            return true;
        }
        let distances = is_wanted.select(row(simd, &measured.distances), far);
        (measured.distances, measured.closest) = (*distances, *is_wanted.select(closest, far));
        let distance = least_of(distances, !0);
        let is_nearest = distance < self.nearest.map_or(FAR, |it| it.0);
        if is_nearest {
            let lane = bits(distances.simd_eq(distance)).trailing_zeros() as usize % LANES;
            let plane = measured.plane(lane);
            let rigid = self.collider.place.motion_at(self.query.start);
            self.nearest = Some((distance, plane, plane.normal.dot(plane.motion - rigid)));
        }
        let nearby = &mut *self.nearby;
        if self.keep == Keep::All && nearby.count < MAX_KEPT {
            nearby.leaves[nearby.count] = measured;
            nearby.count += 1;
            return true;
        }
        self.radius = self.radius.min(self.nearest.map_or(FAR, |it| it.0));
        if self.keep == Keep::All {
            let dropped = if is_nearest {
                std::mem::replace(&mut nearby.leaves[MAX_KEPT - 1], measured)
            } else {
                measured
            };
            self.left_out = least(row(simd, &dropped.closest), self.left_out);
        }
        true
    }

    #[inline(always)]
    fn measure(&self, Leaf { mut corners, ways, .. }: Leaf<S>) -> Measured {
        let (simd, place, query) = (self.simd, &self.collider.place, self.query);
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let is_turned = place.linear != Mat3::IDENTITY;
        for corner in &mut corners {
            *corner = *corner - Wide::splat(simd, self.rest);
            if is_turned {
                *corner = corner.transformed(&place.linear);
            }
        }
        let (mut time, mut passed) = (zero, Wide::splat(simd, Vec3::ZERO));
        let (mut distances, mut behind, mut advances) = (zero, 0, 0);
        loop {
            let [a, b, c] = corners;
            let nearest = nearest_on_triangles(a - passed, b - passed, c - passed);
            let ([v, w], distance) = (nearest.weights, nearest.point.dot(nearest.point).sqrt());
            let facing = nearest.facing * f32x8::splat(simd, place.handedness);
            let is_apart = distance.simd_gt(ON_SURFACE * query.thickness);
            if advances == 0 {
                (distances, behind) =
                    (distance, bits(facing.dot(nearest.point).simd_gt(zero) & is_apart));
            }
            let mut normals = nearest.point * (-one / (distance + TINY));
            if !is_apart.all_true() {
                normals = Wide::select(is_apart, normals, facing.unit(TINY));
            }
            let points = nearest.point + passed;
            let mut motions = place.motions_at(points + Wide::splat(simd, query.start));
            if let Some([a, b, c]) = ways {
                let way = (a + (b - a) * v + (c - a) * w) * f32x8::splat(simd, place.pace);
                motions = motions + if is_turned { way.transformed(&place.linear) } else { way };
            }
            // As for a solid: see `solid_contacts::planes_of`.
            let (way, gaps) =
                (Wide::splat(simd, query.travel) - motions, distance - query.thickness);
            let closing = -normals.dot(way);
            let hits = gaps.simd_gt(0.1 * query.thickness)
                & gaps.simd_lt(closing * (one - time))
                & way.dot(way).simd_gt(4.0 * FAST * FAST * query.thickness * query.thickness);
            if hits.all_false() || advances == MAX_ADVANCES || self.keep == Keep::Exit {
                let heights = distance + closing * time;
                let closest = most(heights - most(closing, zero) * query.substeps, zero);
                return Measured {
                    distances: *distances,
                    closest: *heights.simd_ge(zero).select(closest, zero + FAR),
                    points: Vectors::of(points),
                    normals: Vectors::of(normals),
                    motions: Vectors::of(motions),
                    behind,
                    collider: self.number,
                };
            }
            time += hits.select(gaps / closing, zero);
            (passed, advances) = (way * time, advances + 1);
        }
    }
}
