//! Boxes, spheres and capsules.

use crate::Result;
use crate::convex::Primitive;
use crate::ffi::KerfStatus;
use crate::ffi::runtime::pointers::choice;
use crate::ffi::runtime::{Out, OutArray, guard, read_value};
use glam::Quat;

/// Which simple shape it is.
pub type KerfPrimitiveKind = u32;
/// Of `center`, `half_extents` and `rotation`.
pub const KERF_PRIMITIVE_KIND_BOX: KerfPrimitiveKind = 0;
/// Of `center` and `radius`.
pub const KERF_PRIMITIVE_KIND_SPHERE: KerfPrimitiveKind = 1;
/// Of `center`, `end` and `radius`.
pub const KERF_PRIMITIVE_KIND_CAPSULE: KerfPrimitiveKind = 2;

/// A physics engine's simple shape.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfPrimitive {
    /// Says which of the other fields count.
    pub kind: KerfPrimitiveKind,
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
        let shapes = [
            Primitive::Box {
                center: center.into(),
                half_extents: half_extents.into(),
                rotation: Quat::from_array(rotation),
            },
            Primitive::Capsule { ends: [center.into(); 2], radius },
            Primitive::Capsule { ends: [center.into(), end.into()], radius },
        ];
        choice(self.kind, &shapes, "kind", "KERF_PRIMITIVE_KIND_")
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
