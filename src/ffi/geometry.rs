//! Plain values that many calls share. Those without `struct_size` never grow.

use super::runtime::pointers::choice;
use super::runtime::versioned;
use crate::Result;
use crate::geometry::{Aabb, MassProperties, Plane, Side, Transform};
use crate::mesh::Winding;
use glam::{DAffine3, DMat3, DVec3};

/// The points where `dot(normal, p) = distance`. Its front is the side the normal points to.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfPlane {
    /// Any length but zero.
    pub normal: [f64; 3],
    /// `dot(normal, p)` for any point `p` of the plane.
    pub distance: f64,
}

impl KerfPlane {
    /// The plane in an object's space; it is given in the world's if there is a transform.
    pub(crate) fn to_local(self, transform: Option<&Transform>) -> Result<Plane> {
        let plane = Plane::new(self.normal.into(), self.distance)?;
        transform.map_or(Ok(plane), |transform| plane.to_local(transform))
    }
}

impl From<Plane> for KerfPlane {
    fn from(plane: Plane) -> Self {
        Self { normal: plane.normal().into(), distance: plane.distance() }
    }
}

/// Takes an object's point `p` to `p.x * x_axis + p.y * y_axis + p.z * z_axis + translation` in
/// the world. It may stretch, shear and mirror, but not flatten.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KerfTransform {
    /// The object's X axis in the world, scale included.
    pub x_axis: [f64; 3],
    /// Its Y axis.
    pub y_axis: [f64; 3],
    /// Its Z axis.
    pub z_axis: [f64; 3],
    /// Its origin.
    pub translation: [f64; 3],
}

impl KerfTransform {
    pub(crate) fn checked(&self) -> Result<Transform> {
        let linear = DMat3::from_cols_array_2d(&[self.x_axis, self.y_axis, self.z_axis]);
        Transform::new(linear, DVec3::from(self.translation))
    }

    /// Not checked.
    pub(crate) fn to_affine(self) -> DAffine3 {
        DAffine3::from_cols_array_2d(&[self.x_axis, self.y_axis, self.z_axis, self.translation])
    }

    /// Reads a transform that may be null.
    pub(crate) unsafe fn read_optional(pointer: *const Self) -> Result<Option<Transform>> {
        // SAFETY: the caller's contract.
        (!pointer.is_null()).then(|| unsafe { pointer.read_unaligned() }.checked()).transpose()
    }
}

impl From<Transform> for KerfTransform {
    fn from(transform: Transform) -> Self {
        let [x_axis, y_axis, z_axis] = transform.linear().to_cols_array_2d();
        Self { x_axis, y_axis, z_axis, translation: transform.translation().into() }
    }
}

impl Default for KerfTransform {
    fn default() -> Self {
        Transform::IDENTITY.into()
    }
}

/// An axis-aligned box. It is all zeros around nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfBounds {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

impl From<Aabb> for KerfBounds {
    fn from(bounds: Aabb) -> Self {
        if bounds.is_empty() {
            return Self::default();
        }
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

/// What a rigid body needs, in the object's own space and at a density of one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfMassInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Always zero.
    pub reserved: u32,
    /// Of the solids, and of the sheets at their thickness. Overlapping shells each count.
    pub volume: f64,
    /// The area of the surface.
    pub area: f64,
    /// The centre of mass.
    pub center: [f64; 3],
    /// The symmetric 3 by 3 inertia tensor about the centre of mass. Multiply by the density.
    pub inertia: [f64; 9],
}
versioned!(KerfMassInfo, inertia);

impl From<MassProperties> for KerfMassInfo {
    fn from(mass: MassProperties) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            reserved: 0,
            volume: mass.volume,
            area: mass.area,
            center: mass.center.into(),
            inertia: mass.inertia.to_cols_array(),
        }
    }
}

/// One or both sides of a plane, as bits.
pub type KerfSide = u32;
/// The side that the normal points to.
pub const KERF_SIDE_FRONT: KerfSide = 1;
/// The other side.
pub const KERF_SIDE_BACK: KerfSide = 2;
/// Both sides.
pub const KERF_SIDE_BOTH: KerfSide = 3;

pub(crate) fn side_code(side: Side) -> KerfSide {
    match side {
        Side::Front => KERF_SIDE_FRONT,
        Side::Back => KERF_SIDE_BACK,
    }
}

/// Which way the host's triangles `a`, `b`, `c` turn.
pub type KerfWinding = u32;
/// `cross(b - a, c - a)` points out: glTF, OBJ, OpenGL and Unity.
pub const KERF_WINDING_STANDARD: KerfWinding = 0;
/// `cross(c - a, b - a)` points out: Unreal.
pub const KERF_WINDING_REVERSED: KerfWinding = 1;

pub(crate) fn read_winding(code: KerfWinding) -> Result<Winding> {
    choice(code, &[Winding::Standard, Winding::Reversed], "winding", "KERF_WINDING_")
}

/// What a `KerfShapeDesc` or a `KerfColliderDesc` describes, and so which of its fields are read.
pub type KerfShapeKind = u32;
/// `center` and `radius`.
pub const KERF_SHAPE_KIND_SPHERE: KerfShapeKind = 0;
/// `center` and `half_extents`; in a shape, `rotation` too.
pub const KERF_SHAPE_KIND_BOX: KerfShapeKind = 1;
/// `ends`, with `radius` in a shape and `end_radii` in a collider.
pub const KERF_SHAPE_KIND_CAPSULE: KerfShapeKind = 2;
/// `plane`.
pub const KERF_SHAPE_KIND_PLANE: KerfShapeKind = 3;
/// `hull`.
pub const KERF_SHAPE_KIND_HULL: KerfShapeKind = 4;
/// `mesh_tree` in a shape, and `mesh` in a collider.
pub const KERF_SHAPE_KIND_MESH: KerfShapeKind = 5;
/// `terrain`.
pub const KERF_SHAPE_KIND_TERRAIN: KerfShapeKind = 6;
