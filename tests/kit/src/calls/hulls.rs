//! Hulls, their splitting and decomposition.

use super::Session;
use super::checks::{self, finite};
use super::handles::{peek, sized};
use crate::host::stream;
use kerf::ffi::*;
use kerf::glam::DVec3;

pub fn create(s: &Session) -> Option<()> {
    let mut desc = KerfHullDesc { thicken_flat: s.flag(), caps: s.caps(), ..Default::default() };
    let (points, mut planes);
    match s.below(3) {
        0 => desc.mesh = s.pick()?,
        1 => {
            points = s.several(1, 12, || s.place());
            s.trace(&points);
            desc.points = stream(&points, KERF_FORMAT_F32, 3);
        }
        _ => {
            let side = |normal: DVec3| {
                let distance = normal.dot(s.locate(normal).as_dvec3());
                KerfPlane { normal: normal.into(), distance }
            };
            planes = s.several(0, 4, || s.plane());
            planes.extend(DVec3::AXES.into_iter().flat_map(|axis| [side(axis), side(-axis)]));
            planes.truncate(planes.len() - s.below(2) as usize);
            s.trace(&planes);
            (desc.planes, desc.plane_count) = (planes.as_ptr(), planes.len() as u32);
        }
    }
    let mut hull = KerfHull::default();
    call!(s, kerf_hull_create(s.context(), &desc, &mut hull))?;
    s.keep(hull)
}

pub fn decompose(s: &Session) -> Option<()> {
    let (max_hulls, max_error, caps) = (1 + s.below(3), s.amount(0.02), s.caps());
    let desc = KerfDecomposeDesc { max_hulls, max_error, caps, ..Default::default() };
    let (mut hulls, mut count, mut error) = ([KerfHull::default(); 3], 0, 0.0);
    let (mesh, to) = (s.pick::<KerfMesh>()?, hulls.as_mut_ptr());
    call!(s, kerf_mesh_decompose(mesh, &desc, to, 3, &mut count, &mut error))?;
    assert!(count <= max_hulls && (0.0..=1.0).contains(&error), "{count} hulls, error {error}");
    s.keep_all(&hulls[..count as usize])
}

pub fn split(s: &Session) -> Option<()> {
    let (plane, caps, min_size, transform) = (s.plane(), s.caps(), s.amount(1e-4), s.transform());
    let mut desc = KerfHullSplitDesc { plane, caps, min_size, ..Default::default() };
    if s.rarely(4) {
        s.trace(&transform);
        desc.transform = &transform;
    }
    let hulls = s.pick_several::<KerfHull>(1, 2)?;
    let (mut halves, count) = ([[KerfHull::default(); 2]; 2], hulls.len() as u32);
    let [front, back] = halves.each_mut().map(|half| half.as_mut_ptr());
    call!(s, kerf_hull_split(hulls.as_ptr(), count, &desc, front, back, &mut 0))?;
    s.keep_all(halves.as_flattened())
}

/// Lists a simple shape's points, and adds the mass of a hull to that of a moved copy.
pub fn measure(s: &Session) -> Option<()> {
    let shape = KerfPrimitive {
        kind: s.below(3),
        center: s.place().into(),
        end: s.place().into(),
        radius: s.length(0.5),
        half_extents: [(); 3].map(|()| s.length(0.5)),
        ..Default::default()
    };
    let (mut points, mut count) = ([0f32; 3 * 74], 0);
    call!(s, kerf_primitive_get_points(&shape, points.as_mut_ptr(), 74, 0, &mut count))?;
    finite!(points);
    let (hull, point, mut distance) = (s.pick::<KerfHull>()?, s.wide_place(), 0.0);
    s.trace(&point);
    call!(s, kerf_hull_estimate_distance(hull, point.as_ptr(), &mut distance))?;
    let (own, [mut moved, mut both]) = (peek(hull, kerf_hull_get_mass), [sized(), sized()]);
    call!(s, kerf_mass_transform(&own, &s.transform(), &mut moved))?;
    call!(s, kerf_mass_add(&own, &moved, &mut both))?;
    checks::mass(both);
    let (mut moments, mut rotation) = ([0.0; 3], [0.0; 4]);
    call!(s, kerf_mass_get_principal_axes(&both, moments.as_mut_ptr(), rotation.as_mut_ptr()))?;
    finite!(distance, moments, rotation);
    Some(())
}
