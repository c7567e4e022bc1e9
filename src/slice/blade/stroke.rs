//! Finds the plane that a stroke cuts in.

use crate::Result;
use crate::geometry::{Aabb, Blade, Facet, Plane};
use crate::slice::subject::Subject;
use glam::{DVec3, Vec3};

/// A stroke, laid flat.
pub(super) struct Stroke {
    pub(super) plane: Plane,
    facets: Vec<Facet>,
}

impl Stroke {
    /// A stroke that twists is taken as the plane that fits where it met the mesh, and is `None`
    /// if it has not.
    pub(super) fn through(subject: &Subject<'_>, blade: &Blade) -> Result<Option<Self>> {
        blade.check_area()?;
        let mut facets: Vec<_> = blade.facets().collect();
        let origin = facets[0].0[0];
        let plane = fitted(facets.iter().map(Facet::normal), origin)?;
        let is_in_plane = |end: &Vec3| {
            plane.signed_distance(end.as_dvec3()).abs() <= plane.thickness(&blade.bounds())
        };
        if blade.positions().as_flattened().iter().all(is_in_plane) {
            return Ok(Some(Self { plane, facets }));
        }

        let hits = hits_of(subject, &facets, blade.bounds());
        let numbers = hits.iter().map(|hit| hit.0);
        let Some((first, last)) = numbers.clone().min().zip(numbers.clone().max()) else {
            return Ok(None);
        };
        let middle = hits.iter().map(|hit| hit.1).sum::<DVec3>() / hits.len() as f64;
        let plane = fitted(numbers.map(|number| facets[number].normal().normalize()), middle)?;
        // The wind-up may lie over another limb. A step to spare covers what the fit changes.
        facets.truncate(last + 3);
        facets.drain(..first.saturating_sub(2));
        Ok(Some(Self { plane, facets }))
    }

    /// Whether the blade has passed over a point of the plane.
    pub(super) fn covers(&self, point: Vec3) -> bool {
        self.facets.iter().any(|facet| facet.lies_over(point.as_dvec3(), self.plane.normal()))
    }
}

/// The plane through `point` with the mean of the normals. Those of a sawing motion oppose.
fn fitted(normals: impl Iterator<Item = DVec3>, point: DVec3) -> Result<Plane> {
    let add =
        |sum: DVec3, normal: DVec3| if sum.dot(normal) < 0.0 { sum - normal } else { sum + normal };
    let normal = normals.fold(DVec3::ZERO, add).normalize();
    Plane::new(normal, normal.dot(point))
}

/// Where the mesh's edges pass through the facets, each with the facet's number.
fn hits_of(subject: &Subject<'_>, facets: &[Facet], bounds: Aabb) -> Vec<(usize, DVec3)> {
    let box_of = |corners: [Vec3; 3]| corners.into_iter().fold(Aabb::EMPTY, Aabb::including);
    let boxes: Vec<_> =
        facets.iter().map(|facet| box_of(facet.0.map(|corner| corner.as_vec3()))).collect();
    let mut hits = Vec::new();
    for corners in subject.mesh.triangles.iter().map(|&triangle| subject.corners(triangle)) {
        let around = box_of(corners);
        if !around.overlaps(&bounds) {
            continue;
        }
        let [a, b, c] = corners.map(Vec3::as_dvec3);
        for number in (0..facets.len()).filter(|&number| boxes[number].overlaps(&around)) {
            let hit = |(from, to): (DVec3, DVec3)| {
                Some((number, from.lerp(to, facets[number].crossing(from, to)?)))
            };
            hits.extend([(a, b), (b, c), (c, a)].into_iter().filter_map(hit));
        }
    }
    hits
}
