//! Queries on a terrain, in its own space.

use super::KerfTerrain;
use crate::error::ensure;
use crate::ffi::KerfRect;
use crate::ffi::pick::camera::read_point;
use crate::ffi::pick::cast::{cast_batch, cast_one, read_ray};
use crate::ffi::runtime::{Array, Handle, Out, OutArray, OutStruct, guard, read_value, versioned};
use crate::ffi::*;
use crate::geometry::Rect;
use crate::limits::check_limit;
use crate::pick::{MAX_WORLD, SampleType, check_point};
use glam::DVec3;
use std::sync::Arc;

/// A terrain's size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfTerrainInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Cells along X.
    pub cells_x: u32,
    /// Cells along Z.
    pub cells_z: u32,
    /// How its samples are kept.
    pub format: KerfFormat,
    /// A box around its solid cells.
    pub bounds: KerfBounds,
}
versioned!(KerfTerrainInfo, bounds);

/// Reports a terrain's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_get_info(
    terrain: KerfTerrain,
    info: *mut KerfTerrainInfo,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.borrow()?;
        let terrain = terrain.read()?;
        let ([cells_x, cells_z], bounds) = (terrain.cells(), terrain.bounds().into());
        let format = match terrain.sample_type() {
            SampleType::U8 => KERF_FORMAT_U8,
            SampleType::U16 => KERF_FORMAT_U16,
            SampleType::I16 => KERF_FORMAT_I16,
            SampleType::F32 => KERF_FORMAT_F32,
        };
        let found = KerfTerrainInfo { struct_size: 0, cells_x, cells_z, format, bounds };
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(found)
    })
}

/// Finds the nearest hit of a ray or a sphere, in the terrain's own space. Its front faces up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_raycast(
    terrain: KerfTerrain,
    ray: *const KerfRay,
    query: *const KerfQueryDesc,
    hit: *mut KerfHit,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe { cast_one(terrain, || read_ray(ray), query, hit) }
}

/// Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray
/// is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_raycast_batch(
    terrain: KerfTerrain,
    rays: *const KerfRay,
    count: u32,
    ray_stride: u32,
    query: *const KerfQueryDesc,
    hits: *mut KerfHit,
    hit_stride: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe { cast_batch(terrain, (rays, ray_stride), count, query, (hits, hit_stride)) }
}

/// Gives what a ray straight down at (x, z) hits, with a distance of zero: the height is
/// `point[1]`. Over a hole and beyond the border it is a miss.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_get_surface(
    terrain: KerfTerrain,
    x: f64,
    z: f64,
    hit: *mut KerfHit,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.borrow()?;
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(hit, "hit")? };
        check_point(DVec3::new(x, 0.0, z), MAX_WORLD, "the point")?;
        out.write(terrain.with(|terrain| terrain.surface_at(x, z))?.into())
    })
}

/// Writes the ground's height at each of `count` points of three numbers, whose Y is not read. Over
/// a hole and beyond the border it is `missing`, which must be finite. `heights` may be the points'
/// own Y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_sample_heights(
    terrain: KerfTerrain,
    points: *const f64,
    count: u32,
    point_stride: u32,
    missing: f64,
    heights: *mut f64,
    height_stride: u32,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.borrow()?;
        // SAFETY: the export's contract.
        let (points, heights) = unsafe {
            let points = Array::new(points.cast::<[f64; 3]>(), count, point_stride, "points")?;
            (points, OutArray::new(heights, count, height_stride, "heights")?)
        };
        ensure!(missing.is_finite(), "missing is {missing}; it must be finite");
        for (at, [x, _, z]) in points.iter().enumerate() {
            let fits = x.abs() <= MAX_WORLD && z.abs() <= MAX_WORLD;
            ensure!(fits, "points[{at}] has X {x} and Z {z}; they must be finite and within 1e15");
        }
        let terrain = terrain.read()?;
        for (at, [x, _, z]) in points.iter().enumerate() {
            // SAFETY: the array stays on this thread.
            unsafe { heights.set(at, terrain.height_at(x, z).unwrap_or(missing)) };
        }
        Ok(())
    })
}

/// Writes 1 if the segment between two points of three numbers crosses no ground, else 0. It is
/// raised by a millionth of the terrain's size, so a point on the ground does not hide itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_has_line_of_sight(
    terrain: KerfTerrain,
    from: *const f64,
    to: *const f64,
    is_clear: *mut u32,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.borrow()?;
        // SAFETY: the export's contract.
        let (from, to, out) = unsafe {
            (read_point(from, "from")?, read_point(to, "to")?, Out::new(is_clear, "is_clear")?)
        };
        out.write(terrain.with(|terrain| terrain.has_line_of_sight(from, to))??.into())
    })
}

/// Creates a mesh of the solid cells of a rectangle, with the normals and UVs that hits give. It
/// has a vertex for each of the rectangle's samples, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_create_mesh(
    terrain: KerfTerrain,
    cells: *const KerfRect,
    winding: KerfWinding,
    mesh: *mut KerfMesh,
) -> KerfStatus {
    guard(|| {
        let ((terrain, context), winding) = (terrain.get_with_context()?, read_winding(winding)?);
        // SAFETY: the export's contract.
        let (cells, out) = unsafe { (read_value(cells, "cells")?, Out::new(mesh, "mesh")?) };
        let (rect, limits) = (Rect::from(cells), &context.limits);
        let mesh = terrain.with(|terrain| {
            terrain.check_cells(&rect.into())?;
            let vertices = u64::from(cells.columns + 1) * u64::from(cells.rows + 1);
            check_limit(vertices, "vertices", limits.max_vertices, "max_vertices")?;
            check_limit(2 * rect.area(), "triangles", limits.max_triangles, "max_triangles")?;
            // A position, a normal and a UV each.
            context.check_room(8 * size_of::<f32>() as u64 * vertices)?;
            terrain.to_mesh(rect, winding)
        })??;
        out.write(KerfMesh::adopt(&context, Arc::new(mesh))?)
    })
}
