//! Boxes, spheres and capsules.

use crate::Result;
use crate::convex::Primitive;
use crate::error::error;
use crate::ffi::runtime::{Out, OutArray, guard, read_value};
use crate::ffi::{
    KERF_SHAPE_KIND_BOX, KERF_SHAPE_KIND_CAPSULE, KERF_SHAPE_KIND_SPHERE, KerfShapeKind, KerfStatus,
};
use glam::Quat;

/// A physics engine's simple shape.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfPrimitive {
    /// A sphere, a box or a capsule.
    pub kind: KerfShapeKind,
    /// The middle of a box or a sphere, or of one of a capsule's caps.
    pub center: [f32; 3],
    /// The middle of a capsule's other cap.
    pub end: [f32; 3],
    /// A sphere's or a capsule's.
    pub radius: f32,
    /// Half a box's size along each of its own axes.
    pub half_extents: [f32; 3],
    /// Turns a box: a quaternion's x, y, z and w. All zeros turn nothing.
    pub rotation: [f32; 4],
}

impl KerfPrimitive {
    pub(crate) fn checked(&self) -> Result<Primitive> {
        let Self { center, end, radius, half_extents, rotation, .. } = *self;
        match self.kind {
            KERF_SHAPE_KIND_SPHERE => Ok(Primitive::Capsule { ends: [center.into(); 2], radius }),
            KERF_SHAPE_KIND_BOX => Ok(Primitive::Box {
                center: center.into(),
                half_extents: half_extents.into(),
                rotation: Quat::from_array(rotation),
            }),
            KERF_SHAPE_KIND_CAPSULE => {
                Ok(Primitive::Capsule { ends: [center.into(), end.into()], radius })
            }
            kind => Err(error!(
                InvalidArgument,
                "kind is {kind}; it must be a sphere, a box or a capsule"
            )),
        }
    }
}

/// Lists points on a simple shape, to build its hull from: 8 for a box, and else 74. Each is
/// three numbers, and `capacity` and `count` are in points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_primitive_get_points(
    primitive: *const KerfPrimitive,
    points: *mut f32,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        let (out, count) =
            (OutArray::new(points.cast(), capacity, stride, "points")?, Out::new(count, "count")?);
        let points = read_value(primitive, "primitive")?.checked()?.points()?;
        crate::memory::check()?;
        out.fill(points.iter().map(|point| point.to_array()), &count)
    })
}
