//! Adds a level to a picking scene.

use super::KerfLevel;
use crate::ffi::runtime::pointers::check_capacity;
use crate::ffi::runtime::{Handle, OutArray, guard};
use crate::ffi::{KerfInstance, KerfScene, KerfStatus};
use crate::memory::{try_collect, try_with_capacity};
use crate::pick::{Instance, MeshTree, Shape, Shared};

/// Adds an instance for each of a level's colliders, or none if it fails. Collider `i` gets the
/// user value `first_user + i`. A convex shape is added as its hull, and any other gets one mesh
/// tree however many colliders use it. The level may be destroyed afterwards.
///
/// `instances` gets the instances in the colliders' order. It may be null, with no capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_add_level(
    scene: KerfScene,
    level: KerfLevel,
    layers: u32,
    first_user: u64,
    instances: *mut KerfInstance,
    capacity: u32,
) -> KerfStatus {
    guard(|| {
        let ((_, context), level) = (scene.get_with_context()?, level.get()?);
        // SAFETY: the export's contract.
        let out = unsafe { OutArray::new(instances, capacity, 0, "instances")? };
        if !instances.is_null() {
            check_capacity(capacity as usize, level.colliders.len(), "instances")?;
        }
        let (mut shapes, mut bytes) = (try_with_capacity(level.shapes.len())?, 0);
        for shape in &level.shapes {
            shapes.push(match &shape.hull {
                Some(hull) => (Shape::Hull(hull.clone()), 0),
                None => {
                    context.check_room((bytes + MeshTree::least_bytes_for(&shape.mesh)) as u64)?;
                    let tree = MeshTree::new(shape.mesh.clone())?;
                    let tree_bytes = tree.bytes();
                    bytes += tree_bytes;
                    (Shape::Mesh(Shared::new(tree)), tree_bytes)
                }
            });
        }
        let placed = (0..).zip(&level.colliders).map(|(number, collider)| {
            let (shape, owned_bytes) = shapes[collider.shape as usize].clone();
            let (transform, user) = (collider.placement.transform, first_user.wrapping_add(number));
            Instance { shape, transform, layers, user, owned_bytes }
        });
        let added = scene.add_all(try_collect(level.colliders.len(), placed)?, bytes)?;
        if !instances.is_null() {
            out.write(added);
        }
        Ok(())
    })
}
