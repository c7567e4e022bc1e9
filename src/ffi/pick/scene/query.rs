//! Queries on a scene, in the world.

use super::KerfScene;
use crate::Result;
use crate::ffi::pick::camera::read_camera;
use crate::ffi::pick::cast::{Query, cast_batch, cast_one, read_ray};
use crate::ffi::pick::shape::{KerfShapeDesc, read_shape};
use crate::ffi::runtime::pointers::choice;
use crate::ffi::runtime::{Handle, Out, OutArray, guard, read_value};
use crate::ffi::{KerfCameraDesc, KerfHit, KerfInstance, KerfQueryDesc, KerfRay, KerfStatus};
use crate::pick::{Contents, InstanceId, SelectMode};
use glam::DVec2;

/// How much of an instance a rectangle must hold to select it.
pub type KerfSelectMode = u32;
/// Any part of its shape.
pub const KERF_SELECT_MODE_TOUCHING: KerfSelectMode = 0;
/// All of its shape.
pub const KERF_SELECT_MODE_ENCLOSED: KerfSelectMode = 1;
/// The origin of its transform.
pub const KERF_SELECT_MODE_ORIGIN: KerfSelectMode = 2;

/// An instance that a rectangle or a volume selected.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfSelected {
    /// The instance.
    pub instance: KerfInstance,
    /// Its user value.
    pub user: u64,
}

/// Finds the nearest hit of a ray or a sphere. Of several at one distance it is on the instance
/// that was added first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_raycast(
    scene: KerfScene,
    ray: *const KerfRay,
    query: *const KerfQueryDesc,
    hit: *mut KerfHit,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe { cast_one(scene, || read_ray(ray), query, hit) }
}

/// Casts `count` rays through the context's parallel-for, and writes a hit for each. A bad ray
/// is marked `KERF_RAY_RESULT_BAD_RAY`, and the others are answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_raycast_batch(
    scene: KerfScene,
    rays: *const KerfRay,
    count: u32,
    ray_stride: u32,
    query: *const KerfQueryDesc,
    hits: *mut KerfHit,
    hit_stride: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe { cast_batch(scene, (rays, ray_stride), count, query, (hits, hit_stride)) }
}

/// Finds what is under a pixel: `kerf_scene_raycast` on the ray of `kerf_camera_get_ray`. A
/// `radius` above zero, in world units, casts a sphere, for forgiving clicks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_pick(
    scene: KerfScene,
    camera: *const KerfCameraDesc,
    x: f64,
    y: f64,
    radius: f64,
    query: *const KerfQueryDesc,
    hit: *mut KerfHit,
) -> KerfStatus {
    // SAFETY: the export's contract.
    unsafe {
        let ray = || read_camera(camera)?.ray(DVec2::new(x, y))?.with_radius(radius);
        cast_one(scene, ray, query, hit)
    }
}

/// Lists the instances behind a rectangle of the screen, hidden by others or not, in no
/// particular order. `corners` is x and y of one corner and then of the opposite one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_select(
    scene: KerfScene,
    camera: *const KerfCameraDesc,
    corners: *const f64,
    mode: KerfSelectMode,
    query: *const KerfQueryDesc,
    selected: *mut KerfSelected,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let scene = scene.borrow()?;
        let contents = scene.read()?;
        let modes = [SelectMode::Touching, SelectMode::Enclosed, SelectMode::Origin];
        let mode = choice(mode, &modes, "mode", "KERF_SELECT_MODE_")?;
        // SAFETY: the export's contract.
        let (frustum, query, out, count) = unsafe {
            let corners = read_value(corners.cast::<[[f64; 2]; 2]>(), "corners")?.map(DVec2::from);
            let out = OutArray::new(selected, capacity, stride, "selected")?;
            (
                read_camera(camera)?.frustum(corners)?,
                Query::read(query)?,
                out,
                Out::new(count, "count")?,
            )
        };
        list(&contents, &out, &count, |visit| {
            query.with_filter(|filter| contents.select(&frustum, mode, filter, visit));
        })
    })
}

/// Lists the instances that touch a sphere, a box, a capsule or a hull, in no particular order.
/// Meshes, terrains and planes are surfaces; the other shapes are solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_scene_overlap(
    scene: KerfScene,
    volume: *const KerfShapeDesc,
    query: *const KerfQueryDesc,
    touched: *mut KerfSelected,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let ((shape, transform), query, out, count) = unsafe {
            let out = OutArray::new(touched, capacity, stride, "touched")?;
            (read_shape(volume)?, Query::read(query)?, out, Out::new(count, "count")?)
        };
        let (scene, volume) = (scene.borrow()?, shape.volume(&transform)?);
        let contents = scene.read()?;
        list(&contents, &out, &count, |visit| {
            query.with_filter(|filter| contents.overlap(&volume, filter, visit));
        })
    })
}

/// Writes the instances that `search` visits.
fn list(
    contents: &Contents,
    out: &OutArray<KerfSelected>,
    count: &Out<u32>,
    search: impl Fn(&mut dyn FnMut(InstanceId, u64)),
) -> Result<()> {
    let run = |writes: bool| {
        let mut found = 0;
        search(&mut |InstanceId(id), user| {
            if writes {
                // SAFETY: the array stays on this thread.
                unsafe { out.set(found, KerfSelected { instance: KerfInstance { id }, user }) };
            }
            found += 1;
        });
        found
    };
    // A short array gets no data, so unless it holds every instance they are counted first.
    let has_room = out.capacity() >= contents.count();
    if out.announce(run(has_room), count)? && !has_room {
        run(true);
    }
    Ok(())
}
