//! Reads the lines that a cut left on the surface: its loops, and a blade's wounds.

use super::result::{KerfCut, point_count};
use crate::Result;
use crate::error::ensure;
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::{Handle, Out, OutArray, guard, read_value};
use crate::ffi::{KerfBuffer, KerfStatus};
use crate::geometry::flatten;
use crate::slice::CutLoop;

/// A line along which the plane met the surface, for blood, sparks and decals. An outer loop
/// turns about the plane's normal as a `KERF_WINDING_STANDARD` triangle does about its own, and
/// a hole the other way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCutLoop {
    /// Where its points start among those of all the loops, or of all the wounds.
    pub first_point: u32,
    /// The first point is not repeated at the end.
    pub point_count: u32,
    /// 1, or 0 where the surface has a gap.
    pub is_closed: u32,
}

unsafe fn list(lines: &[CutLoop], out: OutArray<KerfCutLoop>, count: *mut u32) -> Result<()> {
    let mut end = 0;
    let described = lines.iter().map(|line| {
        let (first_point, point_count) = (end, line.points.len() as u32);
        end += point_count;
        KerfCutLoop { first_point, point_count, is_closed: line.is_closed.into() }
    });
    // SAFETY: the export's contract.
    out.fill(described, &unsafe { Out::new(count, "count")? })
}

unsafe fn copy_points(lines: &[CutLoop], points: *const KerfBuffer) -> Result<()> {
    // SAFETY: the export's contract.
    let target =
        unsafe { Target::new(&read_value(points, "points")?, point_count(lines), "points")? };
    ensure!(
        target.components() == 3,
        "points have {} components; they take 3",
        target.components()
    );
    let mut first = 0;
    for line in lines {
        target.window(first, line.points.len()).write_floats(flatten(&line.points), 3);
        first += line.points.len();
    }
    Ok(())
}

/// Lists the cut's loops: the closed ones, then the open ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_loops(
    cut: KerfCut,
    loops: *mut KerfCutLoop,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        list(&cut.borrow()?.cut.loops, OutArray::new(loops, capacity, stride, "loops")?, count)
    })
}

/// Copies the points of all the loops, in the mesh's own space. `points` needs room for
/// `loop_point_count` elements of three components.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_read_loop_points(
    cut: KerfCut,
    points: *const KerfBuffer,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { copy_points(&cut.borrow()?.cut.loops, points) })
}

/// Lists the lines along which a blade has broken the surface without passing right through, for
/// decals and blood. A cut with no piece has them too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_wounds(
    cut: KerfCut,
    wounds: *mut KerfCutLoop,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        list(&cut.borrow()?.cut.wounds, OutArray::new(wounds, capacity, stride, "wounds")?, count)
    })
}

/// Copies the points of all the wounds, in the mesh's own space. `points` needs room for
/// `wound_point_count` elements of three components.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_read_wound_points(
    cut: KerfCut,
    points: *const KerfBuffer,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { copy_points(&cut.borrow()?.cut.wounds, points) })
}
