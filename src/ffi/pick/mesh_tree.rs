//! Mesh trees: rays and points against a mesh, in its own space.

use super::camera::read_point;
use super::cast::{Query, cast_batch, cast_one, read_ray};
use super::{KerfHit, KerfQueryDesc, KerfRay};
use crate::Result;
use crate::error::ensure;
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::{
    Array, Handle, Kind, Out, OutArray, OutStruct, guard, handle, read_value, versioned,
};
use crate::ffi::{KerfBounds, KerfMesh, KerfStatus, KerfStream};
use crate::pick::{MeshTree, Shared};

/// A tree over a mesh's triangles. It can be refitted.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfMeshTree {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfMeshTree, Shared<MeshTree>, Kind::MESH_TREE);

/// A mesh tree's size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfMeshTreeInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// How many positions a refit takes.
    pub vertex_count: u32,
    /// How many triangles it holds.
    pub triangle_count: u32,
    /// The box around them as they now lie.
    pub bounds: KerfBounds,
}
versioned!(KerfMeshTreeInfo, bounds);

/// Builds a tree over a mesh, in the mesh's context. The tree keeps the mesh alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_create(
    mesh: KerfMesh,
    tree: *mut KerfMeshTree,
) -> KerfStatus {
    guard(|| {
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(tree, "tree")? };
        context.check_room(MeshTree::least_bytes_for(&mesh) as u64)?;
        let tree = MeshTree::new(mesh)?;
        let bytes = tree.bytes();
        out.write(KerfMeshTree::register(&context, Shared::new(tree), bytes)?)
    })
}

/// Destroys the handle. Scenes that hold the tree keep it.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_mesh_tree_destroy(tree: KerfMeshTree) -> KerfStatus {
    guard(|| tree.destroy())
}

/// Reports a tree's counts and bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_get_info(
    tree: KerfMeshTree,
    info: *mut KerfMeshTreeInfo,
) -> KerfStatus {
    guard(|| {
        let found = tree.borrow()?.with(|tree| KerfMeshTreeInfo {
            struct_size: 0,
            vertex_count: tree.mesh().positions().len() as u32,
            triangle_count: tree.mesh().triangles().len() as u32,
            bounds: tree.bounds().into(),
        })?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(found)
    })
}

/// Moves the vertices, and keeps the tree's structure; the mesh does not change. Each stream has
/// three components for every vertex. `normals` may be null: smooth normals are then the faces'.
/// It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_refit(
    tree: KerfMeshTree,
    positions: *const KerfStream,
    normals: *const KerfStream,
) -> KerfStatus {
    guard(|| {
        let ((_, context), shared) = (tree.get_with_context()?, tree.borrow()?);
        let needed = shared.with(|tree| tree.mesh().positions().len())?;
        let read = |stream: *const KerfStream, name: &str| -> Result<_> {
            // SAFETY: the export's contract.
            let source = unsafe { Source::new(&read_value(stream, name)?, name)? };
            MeshTree::check_count(source.count(), needed, name)?;
            source.read_points(name)
        };
        let positions = read(positions, "positions")?;
        let normals = (!normals.is_null()).then(|| read(normals, "normals")).transpose()?;
        shared.edit(|tree| {
            context.check_room(tree.growth_for(normals.as_ref().map_or(0, Vec::len)) as u64)?;
            tree.refit(&positions, normals.as_deref())?;
            shared.set_bytes(tree.bytes());
            Ok(())
        })
    })
}

/// Finds the nearest hit of a ray or a sphere, in the mesh's own space. Of several at one
/// distance it is the lowest-numbered triangle's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_raycast(
    tree: KerfMeshTree,
    ray: *const KerfRay,
    query: *const KerfQueryDesc,
    hit: *mut KerfHit,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe { cast_one(tree, || read_ray(ray), query, hit) }
}

/// Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray
/// is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_raycast_batch(
    tree: KerfMeshTree,
    rays: *const KerfRay,
    count: u32,
    ray_stride: u32,
    query: *const KerfQueryDesc,
    hits: *mut KerfHit,
    hit_stride: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe { cast_batch(tree, (rays, ray_stride), count, query, (hits, hit_stride)) }
}

/// Lists every hit, nearest first. An edge or a vertex that triangles share is hit once from
/// each side that the ray passes; a sphere hits each triangle that it touches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_raycast_all(
    tree: KerfMeshTree,
    ray: *const KerfRay,
    query: *const KerfQueryDesc,
    hits: *mut KerfHit,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let tree = tree.borrow()?;
        let tree = tree.read()?;
        // SAFETY: the export's contract.
        let (ray, options, out, written, count) = unsafe {
            let out = OutArray::new(hits, capacity, stride, "hits")?;
            let written = Array::new(hits, capacity, stride, "hits")?;
            (read_ray(ray)?, Query::read(query)?.options, out, written, Out::new(count, "count")?)
        };
        let mut found = 0;
        tree.for_each_hit(&ray, &options, &mut |_| found += 1);
        if out.announce(found, &count)? {
            let mut next = 0;
            tree.for_each_hit(&ray, &options, &mut |hit| {
                // SAFETY: the array stays on this thread.
                unsafe { out.set(next, Some(hit).into()) };
                next += 1;
            });
            sort_hits(found, &written, out);
        }
        Ok(())
    })
}

/// Shell's sort, since the host's array is no slice and there is no memory to copy it to.
fn sort_hits(count: usize, from: &Array<KerfHit>, to: OutArray<KerfHit>) {
    // SAFETY: the array was moved here, so no other thread has it.
    let put = |at, hit| unsafe { to.set(at, hit) };
    let rank = |hit: KerfHit| (hit.distance, hit.triangle);
    let mut gap = count;
    while gap > 1 {
        gap = (gap * 5 / 11).max(1);
        for mut at in gap..count {
            let hit = from.get(at);
            while at >= gap && rank(hit) < rank(from.get(at - gap)) {
                put(at, from.get(at - gap));
                at -= gap;
            }
            put(at, hit);
        }
    }
}

/// Finds the mesh's point nearest to a point of three numbers, within `max_distance`, which may
/// be `INFINITY`. `is_back_face` says that the point lies behind that triangle's plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_get_closest_point(
    tree: KerfMeshTree,
    point: *const f64,
    max_distance: f64,
    hit: *mut KerfHit,
) -> KerfStatus {
    guard(|| {
        let tree = tree.borrow()?;
        // SAFETY: the export's contract.
        let (point, out) = unsafe { (read_point(point, "point")?, Out::new(hit, "hit")?) };
        ensure!(max_distance >= 0.0, "max_distance is {max_distance}; it must be zero or more");
        out.write(tree.with(|tree| tree.closest_point(point, max_distance))?.into())
    })
}

/// Writes 1 if a point of three numbers is inside one of the mesh's solids or on a triangle, else
/// 0. Holes count as closed, and sheets hold nothing: see `kerf_mesh_get_solidity`. The first call
/// on a tree allocates, and decides what is solid unless that is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_tree_contains(
    tree: KerfMeshTree,
    point: *const f64,
    is_inside: *mut u32,
) -> KerfStatus {
    guard(|| {
        let shared = tree.borrow()?;
        // SAFETY: the export's contract.
        let (point, out) =
            unsafe { (read_point(point, "point")?, Out::new(is_inside, "is_inside")?) };
        let tree = shared.read()?;
        let was_warm = tree.knows_solids();
        let is_inside = tree.try_contains(point)?;
        if !was_warm {
            shared.set_bytes(tree.bytes());
        }
        out.write(is_inside.into())
    })
}
