//! Scenes: their handle, and the edits of their instances.

mod query;

pub use query::*;

use super::shape::read_shape;
use super::{KerfInstance, KerfShapeDesc};
use crate::Result;
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{
    Array, Handle, Kind, Out, OutStruct, guard, handle, read_value, versioned,
};
use crate::ffi::{KerfContext, KerfStatus, KerfTransform};
use crate::geometry::Transform;
use crate::limits::check_limit;
use crate::pick::{Contents, Instance, InstanceId, Scene};

/// A set of instances that are picked together, in world distance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfScene {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfScene, Scene, Kind::SCENE);

impl KerfScene {
    /// Adds all the instances or none. `owned_bytes` are those of all their trees that have no handle.
    pub(crate) fn add_all(
        self,
        instances: Vec<Instance>,
        owned_bytes: usize,
    ) -> Result<Vec<KerfInstance>> {
        let (scene, context) = self.get_with_context()?;
        let added = instances.len();
        let (contents, ids) = scene.add_all(instances, |contents| {
            let count = (contents.count() + added) as u64;
            check_limit(count, "instances", context.limits.max_nodes, "max_nodes")?;
            context.check_room((contents.growth_for(added) + owned_bytes) as u64)
        })?;
        if let Ok(handle) = self.borrow() {
            handle.set_bytes(contents.bytes());
        }
        Ok(ids.into_iter().map(|id| KerfInstance { id: id.0 }).collect())
    }

    /// Makes an edit that may free memory, and charges the context for what is left.
    fn resize(self, edit: impl FnOnce(&mut Contents) -> Result<()>) -> Result<()> {
        let scene = self.borrow()?;
        let mut contents = scene.write()?;
        edit(&mut contents)?;
        scene.set_bytes(contents.bytes());
        Ok(())
    }
}

/// A scene's counts.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfSceneInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Disabled ones included.
    pub instance_count: u32,
    /// How many times its tree has been built anew.
    pub rebuild_count: u64,
}
versioned!(KerfSceneInfo, rebuild_count);

/// Creates an empty scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_create(
    context: KerfContext,
    scene: *mut KerfScene,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (out, scene) = (unsafe { Out::new(scene, "scene")? }, Scene::new());
        let bytes = scene.read()?.bytes();
        out.write(KerfScene::register(&context, scene, bytes)?)
    })
}

/// Destroys a scene and its instances.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_scene_destroy(scene: KerfScene) -> KerfStatus {
    guard(|| scene.destroy())
}

/// Reports a scene's counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_get_info(
    scene: KerfScene,
    info: *mut KerfSceneInfo,
) -> KerfStatus {
    guard(|| {
        let scene = scene.borrow()?;
        let contents = scene.read()?;
        let (instance_count, rebuild_count) = (contents.count() as u32, contents.rebuilds());
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        out.write(KerfSceneInfo { struct_size: 0, instance_count, rebuild_count })
    })
}

/// Adds an instance of a shape. Queries see it if their layers share a bit with `layers`, and
/// `user` comes back with its hits. It keeps its hull, mesh tree or terrain alive, and follows
/// their edits. Each time the count of instances doubles, this call rebuilds the scene's tree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_add(
    scene: KerfScene,
    shape: *const KerfShapeDesc,
    layers: u32,
    user: u64,
    instance: *mut KerfInstance,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let ((shape, transform), out) =
            unsafe { (read_shape(shape)?, Out::new(instance, "instance")?) };
        let instance = Instance { layers, user, ..Instance::new(shape, transform) };
        out.write(scene.add_all(vec![instance], 0)?[0])
    })
}

/// Removes an instance.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_scene_remove(scene: KerfScene, instance: KerfInstance) -> KerfStatus {
    guard(|| scene.resize(|contents| contents.remove(InstanceId(instance.id))))
}

/// Moves an instance. It allocates nothing, and the scene stays quick however far instances go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_set_transform(
    scene: KerfScene,
    instance: KerfInstance,
    transform: *const KerfTransform,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let transform = unsafe { read_value(transform, "transform")? }.checked()?;
        scene.borrow()?.set_transform(InstanceId(instance.id), &transform)
    })
}

/// Moves `count` instances, several times as fast as a call for each. If one is stale or has a bad
/// transform, none is moved. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_set_transforms(
    scene: KerfScene,
    instances: *const KerfInstance,
    count: u32,
    instance_stride: u32,
    transforms: *const KerfTransform,
    transform_stride: u32,
) -> KerfStatus {
    guard(|| {
        let scene = scene.borrow()?;
        // SAFETY: the export's contract.
        let (instances, transforms) = unsafe {
            let instances = Array::new(instances, count, instance_stride, "instances")?;
            (instances, Array::new(transforms, count, transform_stride, "transforms")?)
        };
        for (at, transform) in transforms.iter().enumerate() {
            transform.checked().map_err(|error| error.within(format_args!("transforms[{at}]")))?;
        }
        let ids = instances.iter().map(|instance| InstanceId(instance.id));
        scene.write()?.place_all(ids, |at| Transform::of_checked(transforms.get(at).to_affine()))
    })
}

/// With 0, hides an instance from every query; with 1, shows it again.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_scene_set_enabled(
    scene: KerfScene,
    instance: KerfInstance,
    enabled: u32,
) -> KerfStatus {
    guard(|| scene.borrow()?.set_enabled(InstanceId(instance.id), flag(enabled, "enabled")?))
}

/// Puts an instance on other layers.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_scene_set_layers(
    scene: KerfScene,
    instance: KerfInstance,
    layers: u32,
) -> KerfStatus {
    guard(|| scene.borrow()?.set_layers(InstanceId(instance.id), layers))
}

/// Rebuilds the scene's tree for the quickest queries, as after loading a level. It is never
/// needed, and changes no nearest hit. It allocates.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_scene_optimize(scene: KerfScene) -> KerfStatus {
    guard(|| scene.resize(Contents::rebuild))
}
