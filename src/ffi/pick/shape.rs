//! Shapes, each with its place in the world.

use super::cast::{Query, read_ray};
use super::{KerfHit, KerfMeshTree, KerfQueryDesc, KerfRay, KerfTerrain};
use crate::Result;
use crate::error::error;
use crate::ffi::runtime::{Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{
    KERF_SHAPE_KIND_BOX, KERF_SHAPE_KIND_CAPSULE, KERF_SHAPE_KIND_HULL, KERF_SHAPE_KIND_MESH,
    KERF_SHAPE_KIND_PLANE, KERF_SHAPE_KIND_SPHERE, KERF_SHAPE_KIND_TERRAIN, KerfHull, KerfPlane,
    KerfShapeKind, KerfStatus, KerfTransform,
};
use crate::geometry::Transform;
use crate::pick::Shape;
use glam::{DQuat, DVec3};

/// Something to pick. All but `transform` is in the shape's own space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfShapeDesc {
    /// Set by `kerf_shape_desc_init`.
    pub struct_size: u32,
    /// Default `KERF_SHAPE_KIND_SPHERE`.
    pub kind: KerfShapeKind,
    /// Where it stands. Default the identity. Any shape may be stretched, sheared or mirrored.
    pub transform: KerfTransform,
    /// Default zero.
    pub center: [f64; 3],
    /// Above zero. Default 0.5.
    pub radius: f64,
    /// Half of each side: zero or more. Default 0.5.
    pub half_extents: [f64; 3],
    /// Turns a box about its centre: a quaternion x, y, z, w of any length but zero. Default none.
    pub rotation: [f64; 4],
    /// The centres of a capsule's two round ends, one after the other. Default -0.5 and 0.5 on Y.
    pub ends: [f64; 6],
    /// Endless, and with a front and a back. Default Y = 0, facing up.
    pub plane: KerfPlane,
    /// A convex hull.
    pub hull: KerfHull,
    /// A mesh, through its tree.
    pub mesh_tree: KerfMeshTree,
    /// A terrain.
    pub terrain: KerfTerrain,
}
versioned!(KerfShapeDesc, terrain);

impl Default for KerfShapeDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            kind: KERF_SHAPE_KIND_SPHERE,
            transform: KerfTransform::default(),
            center: [0.0; 3],
            radius: 0.5,
            half_extents: [0.5; 3],
            rotation: [0.0, 0.0, 0.0, 1.0],
            ends: [0.0, -0.5, 0.0, 0.0, 0.5, 0.0],
            plane: KerfPlane { normal: [0.0, 1.0, 0.0], distance: 0.0 },
            hull: KerfHull::default(),
            mesh_tree: KerfMeshTree::default(),
            terrain: KerfTerrain::default(),
        }
    }
}

pub(crate) unsafe fn read_shape(desc: *const KerfShapeDesc) -> Result<(Shape, Transform)> {
    // SAFETY: the export's contract.
    let desc = unsafe { read_desc(desc, "shape")? };
    let (center, radius) = (desc.center.into(), desc.radius);
    let shape = match desc.kind {
        KERF_SHAPE_KIND_SPHERE => Shape::Sphere { center, radius },
        KERF_SHAPE_KIND_BOX => {
            let rotation = DQuat::from_array(desc.rotation);
            Shape::Box { center, half_extents: desc.half_extents.into(), rotation }
        }
        KERF_SHAPE_KIND_CAPSULE => {
            Shape::Capsule { ends: [0, 3].map(|at| DVec3::from_slice(&desc.ends[at..])), radius }
        }
        KERF_SHAPE_KIND_PLANE => Shape::Plane(desc.plane.to_local(None)?),
        KERF_SHAPE_KIND_HULL => Shape::Hull(desc.hull.get()?),
        KERF_SHAPE_KIND_MESH => Shape::Mesh(desc.mesh_tree.get()?),
        KERF_SHAPE_KIND_TERRAIN => Shape::Terrain(desc.terrain.get()?),
        kind => {
            return Err(error!(
                InvalidArgument,
                "kind is {kind}, which is no KERF_SHAPE_KIND_ constant"
            ));
        }
    };
    Ok((shape, desc.transform.checked()?))
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_shape_desc_init(desc: *mut KerfShapeDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Finds the nearest hit of a world ray or sphere on one shape, without a scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_shape_raycast(
    shape: *const KerfShapeDesc,
    ray: *const KerfRay,
    query: *const KerfQueryDesc,
    hit: *mut KerfHit,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let ((shape, transform), ray, query, out) = unsafe {
            (read_shape(shape)?, read_ray(ray)?, Query::read(query)?, Out::new(hit, "hit")?)
        };
        out.write(shape.raycast(&transform, &ray, &query.options)?.into())
    })
}
