//! Splits a set of hulls by a plane.

use super::{KerfHull, KerfHullCaps};
use crate::Result;
use crate::convex::{Cooker, HullOptions};
use crate::error::ensure;
use crate::ffi::runtime::{Array, Handle, Out, OutArray, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfPlane, KerfStatus, KerfTransform};
use crate::geometry::Plane;
use crate::limits::check_limit;
use crate::memory::try_with_capacity;

/// How to split hulls.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfHullSplitDesc {
    /// Set by `kerf_hull_split_desc_init`.
    pub struct_size: u32,
    /// Caps on every result. Default none, so that the halves add up to the whole.
    pub caps: KerfHullCaps,
    /// In the hulls' own space, or in the world's if there is a transform. It has no default.
    pub plane: KerfPlane,
    /// A half with less than this fraction of its hull's extent along the plane's normal is
    /// dropped. From 0 to 0.5; default 1e-4.
    pub min_size: f32,
    /// Must be zero.
    pub reserved: u32,
    /// Where the hulls stand in the world. Default null. Results stay in the hulls' own space.
    pub transform: *const KerfTransform,
    /// As `inset` in `KerfHullDesc`, in the plane's space. A hull that is already inset is cut as
    /// it was before that, so insets do not add up. Default 0: hulls are cut as they are.
    pub inset: f32,
    /// Must be zero.
    pub reserved2: u32,
}
versioned!(KerfHullSplitDesc, transform);

impl Default for KerfHullSplitDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            caps: KerfHullCaps::default(),
            plane: KerfPlane::default(),
            min_size: HullOptions::default().min_size,
            reserved: 0,
            transform: std::ptr::null(),
            inset: 0.0,
            reserved2: 0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_split_desc_init(
    desc: *mut KerfHullSplitDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Splits `count` hulls by one plane. `front[i]` and `back[i]` get new handles to the parts of
/// `hulls[i]`, in its context, or null handles where there is none. Either array may be null to
/// discard that side.
///
/// Unless a cap or an inset applies, vertices that survive keep their bits, and a hull that the
/// plane misses or only touches gets a new handle and is not copied. Halves that are flat or under
/// `min_size` are not returned; `dropped`, which may be null, gets their count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_split(
    hulls: *const KerfHull,
    count: u32,
    desc: *const KerfHullSplitDesc,
    front: *mut KerfHull,
    back: *mut KerfHull,
    dropped: *mut u32,
) -> KerfStatus {
    guard(|| {
        let keep = [!front.is_null(), !back.is_null()];
        ensure!(keep[0] || keep[1] || count == 0, NullPointer, "front and back are both null");
        // SAFETY: the export's contract.
        let (hulls, (plane, cooker)) =
            unsafe { (Array::new(hulls, count, 0, "hulls")?, read_split_desc(desc)?) };
        let mut parts = Vec::new();
        let dropped_count =
            split_all(hulls, keep, &plane, &cooker, &mut parts).inspect_err(|_| {
                parts.iter().flatten().for_each(|part| drop(part.destroy()));
            })?;
        for (side, out) in [front, back].into_iter().enumerate().filter(|&(side, _)| keep[side]) {
            // SAFETY: the export's contract.
            let out = unsafe { OutArray::new(out, count, 0, "parts")? };
            out.write(parts.iter().map(|pair| pair[side]));
        }
        if !dropped.is_null() {
            // SAFETY: the export's contract.
            unsafe { Out::new(dropped, "dropped")? }.write(dropped_count)?;
        }
        Ok(())
    })
}

unsafe fn read_split_desc(desc: *const KerfHullSplitDesc) -> Result<(Plane, Cooker)> {
    // SAFETY: the export's contract.
    let (desc, transform) = unsafe {
        let desc = read_desc(desc, "desc")?;
        (desc, KerfTransform::read_optional(desc.transform)?)
    };
    ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
    ensure!(desc.reserved2 == 0, "reserved2 is {}; it must be zero", desc.reserved2);
    let options = HullOptions { min_size: desc.min_size, inset: desc.inset, ..desc.caps.into() };
    options.check()?;
    Ok((desc.plane.to_local(transform.as_ref())?, Cooker::new(&options, transform.as_ref())))
}

/// Leaves every handle that it made in `parts`, also when it fails. Gives the count dropped.
fn split_all(
    hulls: Array<KerfHull>,
    keep: [bool; 2],
    plane: &Plane,
    cooker: &Cooker,
    parts: &mut Vec<[KerfHull; 2]>,
) -> Result<u32> {
    let (count, mut dropped) = (hulls.iter().len(), 0);
    for (at, handle) in hulls.iter().enumerate() {
        let (hull, context) =
            handle.get_with_context().map_err(|error| error.within(format_args!("hulls[{at}]")))?;
        check_limit(count as u64, "hulls", context.limits.max_nodes, "max_nodes")?;
        if at == 0 {
            *parts = try_with_capacity(count)?;
        }
        let (halves, lost) = hull.split_keeping(keep, plane, cooker)?;
        dropped += lost;
        parts.push([KerfHull::default(); 2]);
        for (part, half) in parts[at].iter_mut().zip(halves) {
            if let Some(half) = half {
                *part = KerfHull::adopt(&context, half)?;
            }
        }
    }
    Ok(dropped)
}
