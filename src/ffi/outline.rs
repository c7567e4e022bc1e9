//! Outlines: the border of a mesh, as closed loops.

use super::runtime::convert::Target;
use super::runtime::{
    Context, Handle, Kind, Out, OutArray, OutStruct, guard, handle, read_value, versioned,
};
use super::{KerfBuffer, KerfMesh, KerfStatus, index_target};
use crate::Result;
use crate::error::ensure;
use crate::geometry::flatten;
use crate::level::Outlines;
use std::sync::Arc;

/// Immutable closed loops. The surface lies toward `cross(normal, direction)`, where the normal
/// points out of its front, whatever the mesh's winding.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfOutlines {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfOutlines, Outlines, Kind::OUTLINES);

impl KerfOutlines {
    pub(crate) fn adopt(context: &Arc<Context>, outlines: Outlines) -> Result<Self> {
        let bytes = outlines.bytes();
        Self::register(context, Arc::new(outlines), bytes)
    }
}

/// The counts of a set of outlines.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfOutlinesInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Closed loops.
    pub loop_count: u32,
    /// Points in all loops together.
    pub point_count: u32,
}
versioned!(KerfOutlinesInfo, point_count);

/// One closed loop. Its first point is not repeated at its end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfOutline {
    /// Where its points start.
    pub first_point: u32,
    /// At least three.
    pub point_count: u32,
    /// 1 for a hole in its surface, 0 for the outer edge.
    pub is_hole: u32,
    /// Always zero.
    pub reserved: u32,
    /// The area enclosed, negative for a hole. For a loop that is not flat, the largest area that
    /// it encloses when projected on a plane.
    pub area: f64,
}

/// Chains the border edges of any mesh into loops, each edge into exactly one. Vertices at equal
/// positions count as one, and no loop visits a position twice. Triangles that connect through
/// edges form a surface; its largest loop is the outer edge, and the others are holes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_outlines_create(
    mesh: KerfMesh,
    outlines: *mut KerfOutlines,
) -> KerfStatus {
    guard(|| {
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(outlines, "outlines")? };
        out.write(KerfOutlines::adopt(&context, Outlines::of_mesh(&mesh)?)?)
    })
}

/// Creates the same loops through fewer of their points: none that is left out lies farther than
/// the length `tolerance` from its loop. Zero leaves out only points on straight stretches.
/// Stretches that were within twice the tolerance of each other may come to cross.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_outlines_simplify(
    outlines: KerfOutlines,
    tolerance: f32,
    simplified: *mut KerfOutlines,
) -> KerfStatus {
    guard(|| {
        let (outlines, context) = outlines.get_with_context()?;
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(simplified, "simplified")? };
        out.write(KerfOutlines::adopt(&context, outlines.simplified(tolerance)?)?)
    })
}

/// Reports how many loops and points there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_outlines_get_info(
    outlines: KerfOutlines,
    info: *mut KerfOutlinesInfo,
) -> KerfStatus {
    guard(|| {
        let outlines = outlines.borrow()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(KerfOutlinesInfo {
            struct_size: 0,
            loop_count: outlines.len() as u32,
            point_count: outlines.points.len() as u32,
        })
    })
}

/// Lists the loops. They follow each other and cover all the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_outlines_get_loops(
    outlines: KerfOutlines,
    loops: *mut KerfOutline,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let outlines = outlines.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(loops, capacity, stride, "loops")?, Out::new(count, "count")?)
        };
        let loops = outlines.spans.iter().map(|span| KerfOutline {
            first_point: span.points.start,
            point_count: span.points.len() as u32,
            is_hole: span.is_hole.into(),
            reserved: 0,
            area: span.area,
        });
        out.fill(loops, &count)
    })
}

/// Copies the points, and the number of the mesh's vertex at each. Either buffer may be null, and
/// needs room for `point_count` elements. `points` takes three components, or two for X and Y
/// alone; `vertices` takes one integer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_outlines_read_points(
    outlines: KerfOutlines,
    points: *const KerfBuffer,
    vertices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let outlines = outlines.borrow()?;
        let count = outlines.points.len();
        // SAFETY: the export's contract.
        let points = (!points.is_null()).then(|| unsafe { point_target(points, count) });
        let vertices = (!vertices.is_null()).then(|| {
            let numbered = outlines.vertices.iter().max().map_or(0, |&last| last as usize + 1);
            // SAFETY: the export's contract.
            unsafe { index_target(vertices, count, numbered, "vertices") }
        });
        let (points, vertices) = (points.transpose()?, vertices.transpose()?);
        if let Some(target) = points {
            target.write_floats(flatten(&outlines.points), 3);
        }
        if let Some(target) = vertices {
            target.write_whole(&outlines.vertices, 1);
        }
        Ok(())
    })
}

unsafe fn point_target(buffer: *const KerfBuffer, count: usize) -> Result<Target> {
    // SAFETY: the caller's contract.
    let target = unsafe { Target::new(&read_value(buffer, "points")?, count, "points")? };
    let components = target.components();
    ensure!((2..=3).contains(&components), "points have {components} components; they take 2 or 3");
    Ok(target)
}

/// Destroys a set of outlines.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_outlines_destroy(outlines: KerfOutlines) -> KerfStatus {
    guard(|| outlines.destroy())
}
