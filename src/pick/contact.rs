//! What a cast finds on a triangle, and how the nearest becomes a hit.

use super::placement::Placement;
use super::{Hit, Ray, RayOptions};
use crate::spatial::closest::blend;
use glam::{DVec3, Vec3};

/// Where a ray or a sphere meets a triangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) distance: f64,
    /// A weight is zero only if the ray passes exactly through the opposite edge.
    pub(super) weights: DVec3,
    /// The front's, of unit length, in the world.
    pub(super) normal: Vec3,
    pub(super) is_back_face: bool,
    pub(super) triangle: u32,
    pub(super) corners: [DVec3; 3],
}

impl Contact {
    /// The hit in the world, given the blend of the vertices' normals if there is one.
    #[inline(always)]
    pub(super) fn hit(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        smooth: Option<Vec3>,
    ) -> Hit {
        let mut point = ray.at(self.distance);
        let mut normal = self.normal;
        if ray.radius > 0.0 {
            (point, normal) = self.touch(ray, placement.unwrap_or(&Placement::IDENTITY));
        }
        let smooth = match smooth {
            Some(smooth) => unit_in_world(smooth.as_dvec3(), placement, normal),
            None => normal,
        };
        self.hit_with(point, normal, smooth)
    }

    /// Where a sphere touches, and the way from there to its centre if that is clear.
    #[inline(never)]
    fn touch(&self, ray: &Ray, placement: &Placement) -> (DVec3, Vec3) {
        let center = ray.at(self.distance);
        let offset = placement.relative_to(center, blend(self.corners, self.weights));
        let is_clear = offset.length() > 1e-6 * ray.radius;
        (
            center + offset,
            if is_clear { -offset.normalize_or(ray.direction).as_vec3() } else { self.normal },
        )
    }

    #[inline]
    pub(super) fn hit_with(&self, point: DVec3, normal: Vec3, smooth_normal: Vec3) -> Hit {
        let Self { distance, triangle, is_back_face, .. } = *self;
        let barycentrics = self.weights.as_vec3();
        let rest = Hit::default();
        Hit { distance, point, normal, smooth_normal, barycentrics, triangle, is_back_face, ..rest }
    }
}

/// A normal of an object, in the world. It points out whether or not that is mirrored.
#[inline(always)]
pub(super) fn unit_in_world(normal: DVec3, placement: Option<&Placement>, otherwise: Vec3) -> Vec3 {
    let normal = match placement {
        Some(placement) => placement.inverse.transpose_mul_vec3(normal),
        None => normal,
    };
    let square = normal.length_squared();
    // The root and the quotient run side by side.
    if square > 1e-300 { (normal * (square.sqrt() * square.recip())).as_vec3() } else { otherwise }
}

/// Takes each contact, in no order.
pub(super) enum Visitor<'a> {
    Nearest {
        best: &'a mut Option<Contact>,
        any: bool,
    },
    /// It returns what [`Self::take`] does.
    Each(&'a mut dyn FnMut(&Contact) -> f64),
}

impl Visitor<'_> {
    /// Returns the distance past which no more are wanted: a negative one to stop.
    #[inline(always)]
    pub(super) fn take(&mut self, contact: Contact) -> f64 {
        match self {
            Self::Nearest { best, any } => {
                let rank = |contact: &Contact| (contact.distance, contact.triangle);
                if best.as_ref().is_none_or(|best| rank(&contact) < rank(best)) {
                    **best = Some(contact);
                }
                if *any { -1.0 } else { contact.distance }
            }
            Self::Each(visit) => visit(&{ contact }),
        }
    }
}

/// Keeps in `best` the nearest contact, and of equals the lowest triangle.
#[inline(always)]
pub(super) fn keep_nearest(best: &mut Option<Contact>, any: bool) -> Visitor<'_> {
    Visitor::Nearest { best, any }
}

/// Triangles that can find their own contacts: a mesh tree or a terrain.
pub(super) trait Surface {
    /// Hands `visit` the contacts within `limit`, until it wants no more.
    fn trace(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        options: &RayOptions,
        limit: f64,
        visit: &mut Visitor<'_>,
    );

    /// Works out the rest of a hit, which only the contacts that are kept need.
    fn hit(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        contact: &Contact,
        options: &RayOptions,
    ) -> Hit;

    /// In its own space.
    #[inline(always)]
    fn nearest_hit(&self, ray: &Ray, options: &RayOptions) -> Option<Hit> {
        let mut best = None;
        let keep = &mut keep_nearest(&mut best, options.any_hit);
        self.trace(ray, None, options, ray.max_distance, keep);
        Some(self.hit(ray, None, best.as_ref()?, options))
    }
}
