//! Reports on a hull and copies it into the host's buffers.

use super::KerfHull;
use crate::convex::Face;
use crate::error::ensure;
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::{Handle, Out, OutArray, OutStruct, guard, read_value, versioned};
use crate::ffi::{
    KerfBounds, KerfBuffer, KerfMassInfo, KerfPlane, KerfStatus, KerfWinding, index_target,
    read_winding,
};
use crate::geometry::flatten;
use crate::mesh::Winding;

/// A hull's counts and bounds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfHullInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// At least four.
    pub vertex_count: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// Polygons. Coplanar triangles form one.
    pub face_count: u32,
    /// The corners of all polygons together.
    pub face_index_count: u32,
    /// The box around its vertices.
    pub bounds: KerfBounds,
}
versioned!(KerfHullInfo, bounds);

/// A convex polygon of a hull's surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfHullFace {
    /// Its plane, with a unit normal that points out.
    pub plane: KerfPlane,
    /// Where its corners start among those of `kerf_hull_read_face_indices`.
    pub first_index: u32,
    /// How many corners it has.
    pub index_count: u32,
}

/// Reports a hull's counts and bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_get_info(hull: KerfHull, info: *mut KerfHullInfo) -> KerfStatus {
    guard(|| {
        let hull = hull.borrow()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(KerfHullInfo {
            struct_size: 0,
            vertex_count: hull.vertices().len() as u32,
            index_count: hull.triangle_count() as u32 * 3,
            face_count: hull.faces().len() as u32,
            face_index_count: hull.corner_count() as u32,
            bounds: hull.bounds().into(),
        })
    })
}

/// Reports volume, area, centre of mass and inertia.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_get_mass(hull: KerfHull, info: *mut KerfMassInfo) -> KerfStatus {
    guard(|| {
        let hull = hull.borrow()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(hull.mass_properties().into())
    })
}

/// Gives how far `point`, of three numbers, lies in front of the face that it is farthest in front
/// of: negative inside, and less than the true distance beside an edge or a corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_estimate_distance(
    hull: KerfHull,
    point: *const f64,
    distance: *mut f64,
) -> KerfStatus {
    guard(|| {
        let hull = hull.borrow()?;
        // SAFETY: the export's contract.
        let (point, out) = unsafe {
            (read_value::<[f64; 3]>(point.cast(), "point")?, Out::new(distance, "distance")?)
        };
        ensure!(
            point.iter().all(|part| part.abs() <= 1e30),
            "point is {point:?}; it must be finite and within 1e30"
        );
        out.write(hull.estimate_distance(point.into()))
    })
}

/// Lists a hull's polygons with their planes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_get_faces(
    hull: KerfHull,
    faces: *mut KerfHullFace,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let hull = hull.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(faces, capacity, stride, "faces")?, Out::new(count, "count")?)
        };
        let mut end = 0;
        let faces = hull.faces().map(|Face { plane, corners }| {
            let (first_index, index_count) = (end, corners.len() as u32);
            end += index_count;
            KerfHullFace { plane: plane.into(), first_index, index_count }
        });
        out.fill(faces, &count)
    })
}

/// Copies a hull's vertices. `vertices` needs room for `vertex_count` elements of three
/// components.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_read_vertices(
    hull: KerfHull,
    vertices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let hull = hull.borrow()?;
        // SAFETY: the export's contract.
        let target = unsafe {
            Target::new(&read_value(vertices, "vertices")?, hull.vertices().len(), "vertices")?
        };
        let components = target.components();
        ensure!(components == 3, "vertices have {components} components; they take 3");
        target.write_floats(flatten(hull.vertices()), 3);
        Ok(())
    })
}

/// Copies a hull's triangles. `indices` needs room for `index_count` elements of one integer
/// component, wide enough to number every vertex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_read_indices(
    hull: KerfHull,
    winding: KerfWinding,
    indices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let (hull, winding) = (hull.borrow()?, read_winding(winding)?);
        let count = hull.triangle_count() * 3;
        // SAFETY: the export's contract.
        let target = unsafe { index_target(indices, count, hull.vertices().len(), "indices")? };
        for (at, triangle) in hull.triangles().enumerate() {
            target.window(at * 3, 3).write_whole(&winding.convert(triangle), 1);
        }
        Ok(())
    })
}

/// Copies the corners of a hull's polygons, one polygon after another. `indices` is as for
/// `kerf_hull_read_indices`, with room for `face_index_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_read_face_indices(
    hull: KerfHull,
    winding: KerfWinding,
    indices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let (hull, winding) = (hull.borrow()?, read_winding(winding)?);
        let count = hull.corner_count();
        // SAFETY: the export's contract.
        let target = unsafe { index_target(indices, count, hull.vertices().len(), "indices")? };
        let mut first = 0;
        for Face { corners, .. } in hull.faces() {
            for (at, &corner) in corners.iter().enumerate() {
                let at = if winding == Winding::Standard { at } else { corners.len() - 1 - at };
                target.window(first + at, 1).write_whole(&[corner], 1);
            }
            first += corners.len();
        }
        Ok(())
    })
}
