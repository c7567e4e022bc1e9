//! Casts rays and spheres at a mesh.

use super::MeshTree;
use super::leaf::Sight;
use crate::geometry::lanes::with_lanes;
use crate::mesh::{Attribute, Winding};
use crate::pick::cast::Cast;
use crate::pick::contact::{Contact, Surface, Visitor};
use crate::pick::placement::Placement;
use crate::pick::probe::Probe;
use crate::pick::{Hit, Ray, RayOptions};
use crate::spatial::tree::BoxRay;
use fearless_simd::Simd;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

impl MeshTree {
    /// The nearest hit. Of several at one distance it is the lowest-numbered triangle's.
    #[inline(always)]
    pub fn raycast(&self, ray: &Ray, options: &RayOptions) -> Option<Hit> {
        self.nearest_hit(ray, options)
    }

    /// Replaces `hits` with every hit, nearest first. An edge or a vertex that triangles share
    /// is hit once from each side that the ray passes. A sphere hits each triangle it touches.
    pub fn raycast_all(&self, ray: &Ray, options: &RayOptions, hits: &mut Vec<Hit>) {
        hits.clear();
        self.for_each_hit(ray, options, &mut |hit| hits.push(hit));
        hits.sort_unstable_by(|a, b| {
            a.distance.total_cmp(&b.distance).then(a.triangle.cmp(&b.triangle))
        });
    }

    /// Visits the hits of [`Self::raycast_all`], in no order.
    pub(crate) fn for_each_hit(&self, ray: &Ray, options: &RayOptions, visit: &mut dyn FnMut(Hit)) {
        self.trace_each(ray, options, &mut |contact| {
            if ray.radius > 0.0 || !self.is_repeat(ray, contact) {
                visit(self.hit(ray, None, contact, options));
            }
            f64::INFINITY
        });
    }

    /// Whether a lower-numbered triangle has the same contact, on an edge or a vertex.
    fn is_repeat(&self, ray: &Ray, contact: &Contact) -> bool {
        let is_within = |part: &Contact, whole: &Contact| {
            let has =
                |corner| (0..3).any(|at| whole.weights[at] != 0.0 && whole.corners[at] == corner);
            (0..3).all(|at| part.weights[at] == 0.0 || has(part.corners[at]))
        };
        let mut is_repeat = false;
        if contact.weights.min_element() == 0.0 {
            self.trace_each(ray, &RayOptions::default(), &mut |other| {
                is_repeat |= other.triangle < contact.triangle
                    && other.is_back_face == contact.is_back_face
                    && is_within(contact, other)
                    && is_within(other, contact);
                if is_repeat { -1.0 } else { f64::INFINITY }
            });
        }
        is_repeat
    }

    fn trace_each(&self, ray: &Ray, options: &RayOptions, visit: &mut dyn FnMut(&Contact) -> f64) {
        self.trace(ray, None, options, ray.max_distance, &mut Visitor::Each(visit));
    }

    #[inline(always)]
    fn trace_with<S: Simd>(&self, simd: S, cast: &mut Cast<'_>, visit: &mut Visitor<'_>) {
        let probe = Probe::new(cast, DVec3::ZERO, cast.reach);
        let sight = Sight::new(&probe, cast.main_axis, cast.reach);
        let mut limit = probe.steps_to(cast.limit);
        self.tree.walk(
            simd,
            (0, BoxRay { level_axes: cast.level_axes(), ..probe.box_ray() }),
            limit,
            None,
            self.leaves.memory(),
            #[inline(always)]
            |leaf| {
                let lanes = self.leaves.candidates(simd, &leaf, &sight, limit);
                if lanes != 0 {
                    self.offer(cast, &leaf, lanes, visit);
                    limit = probe.steps_to(cast.limit);
                }
                limit
            },
        );
    }

    #[inline(always)]
    fn offer(
        &self,
        cast: &mut Cast<'_>,
        leaf: &Range<usize>,
        mut lanes: u32,
        visit: &mut Visitor<'_>,
    ) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            cast.offer(self.leaves.triangle(leaf, lane), self.leaves.corners(leaf, lane), visit);
        }
    }

    /// Adds the section, and puts the weights in the host's order.
    #[inline(always)]
    pub(super) fn completed(&self, hit: Hit) -> Hit {
        let section = match &*self.mesh.sections {
            [_] => 0,
            sections => sections.partition_point(|run| run.triangles.end <= hit.triangle),
        };
        let barycentrics = match self.mesh.winding {
            Winding::Standard => hit.barycentrics,
            Winding::Reversed => hit.barycentrics.xzy(),
        };
        Hit { section: section as u32, barycentrics, ..hit }
    }

    /// The blended normal, of any length, and UV.
    pub(super) fn blend(&self, contact: &Contact) -> (Option<Vec3>, Vec2) {
        let (mesh, weights) = (&*self.mesh, contact.weights.as_vec3());
        let mix = |value_at: &dyn Fn(u32) -> Vec3| {
            let [a, b, c] = mesh.triangles[contact.triangle as usize].map(value_at);
            a * weights.x + b * weights.y + c * weights.z
        };
        let stored = |attribute| {
            let span = mesh.layout.find(attribute)?.span();
            Some(mix(&|vertex| {
                let parts = &mesh.row(vertex)[span.clone()];
                Vec3::from([0, 1, 2].map(|part| parts.get(part).copied().unwrap_or(0.0)))
            }))
        };
        let normal = match (self.was_refitted, self.normals.is_empty()) {
            (false, _) => stored(Attribute::Normal),
            (_, true) => None,
            (_, false) => Some(mix(&|vertex| self.normals[vertex as usize])),
        };
        (normal, stored(Attribute::Uv(0)).unwrap_or_default().truncate())
    }
}

impl Surface for MeshTree {
    fn trace(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        options: &RayOptions,
        limit: f64,
        visit: &mut Visitor<'_>,
    ) {
        if !self.bounds.is_empty() {
            with_lanes!(simd => {
                let mut cast = Cast::new(ray, placement, options, &self.bounds, limit);
                // Most rays that meet a turned instance's box pass by its corners.
                if placement.is_none() || !cast.passes_by(self.bounds.center(), self.radius) {
                    self.trace_with(simd, &mut cast, visit)
                }
            });
        }
    }

    #[inline(always)]
    fn hit(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        contact: &Contact,
        options: &RayOptions,
    ) -> Hit {
        let (smooth_normal, uv) =
            if options.interpolate { self.blend(contact) } else { (None, Vec2::ZERO) };
        self.completed(Hit { uv, ..contact.hit(ray, placement, smooth_normal) })
    }
}
