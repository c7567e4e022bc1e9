//! Single casts and batches, alike for terrains, mesh trees and scenes.

use super::{KERF_RAY_RESULT_BAD_RAY, KerfHit, KerfInstance, KerfQueryDesc, KerfRay};
use crate::Result;
use crate::ffi::KerfStatus;
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Array, Handle, Out, OutArray, guard, read_desc, read_value};
use crate::pick::{
    Contents, Filter, InstanceId, MeshTree, Ray, RayOptions, Scene, Shared, Terrain,
};
use crate::sync::Lock;
use crate::zone::Zone;
use std::ops::Range;

/// Rays in the smallest task of a batch: some tens of microseconds.
const MIN_RANGE: u32 = 128;

/// A checked `KerfQueryDesc`.
pub(super) struct Query {
    pub(super) options: RayOptions,
    layers: u32,
    ignore: Array<KerfInstance>,
}

impl Query {
    #[inline(always)]
    pub(super) unsafe fn read(desc: *const KerfQueryDesc) -> Result<Self> {
        let desc = match desc.is_null() {
            true => KerfQueryDesc::default(),
            // SAFETY: the export's contract.
            false => unsafe { read_desc(desc, "query")? },
        };
        let options = RayOptions {
            back_faces: flag(desc.back_faces, "back_faces")?,
            any_hit: flag(desc.any_hit, "any_hit")?,
            interpolate: flag(desc.interpolate, "interpolate")?,
        };
        // SAFETY: the export's contract.
        let ignore = unsafe { Array::new(desc.ignore, desc.ignore_count, 0, "ignore")? };
        Ok(Self { options, layers: desc.layers, ignore })
    }

    #[inline(always)]
    pub(super) fn with_filter<R>(&self, work: impl FnOnce(&Filter<'_>) -> R) -> R {
        let ignores = |instance: InstanceId| self.ignore.iter().any(|it| it.id == instance.0);
        let ignores = (self.ignore.iter().len() != 0).then_some(&ignores as _);
        work(&Filter { layers: self.layers, ignores })
    }
}

/// The object behind a handle that rays can be cast at.
pub(super) trait Pickable {
    type Locked: Sync + Send;
    fn lock(&self) -> &Lock<Self::Locked>;
    fn cast(locked: &Self::Locked, ray: &Ray, query: &Query) -> KerfHit;
}

macro_rules! pickable {
    ($object:ty, $locked:ty, |$target:ident, $ray:ident, $query:ident| $cast:expr) => {
        impl Pickable for $object {
            type Locked = $locked;

            #[inline(always)]
            fn lock(&self) -> &Lock<$locked> {
                <$object>::lock(self)
            }

            #[inline(always)]
            fn cast($target: &$locked, $ray: &Ray, $query: &Query) -> KerfHit {
                $cast
            }
        }
    };
}

pickable!(Shared<Terrain>, Terrain, |land, ray, query| land.raycast(ray, &query.options).into());
pickable!(Shared<MeshTree>, MeshTree, |tree, ray, query| tree.raycast(ray, &query.options).into());
pickable!(Scene, Contents, |scene, ray, query| query.with_filter(
    #[inline(always)]
    |filter| scene.raycast(ray, &query.options, filter).map(KerfHit::from).unwrap_or_default()
));

/// The body of an export that casts one ray, which `ray` gives.
#[inline(always)]
pub(super) unsafe fn cast_one<H: Handle<Object: Pickable>>(
    handle: H,
    ray: impl FnOnce() -> Result<Ray>,
    query: *const KerfQueryDesc,
    hit: *mut KerfHit,
) -> KerfStatus {
    guard(|| {
        let object = handle.borrow()?;
        let locked = object.lock().read()?;
        // SAFETY: the export's contract.
        let (query, out) = unsafe { (Query::read(query)?, Out::new(hit, "hit")?) };
        out.write(H::Object::cast(&locked, &ray()?, &query))
    })
}

#[inline(always)]
pub(super) unsafe fn read_ray(ray: *const KerfRay) -> Result<Ray> {
    // SAFETY: the export's contract.
    Ok(unsafe { read_value(ray, "ray")? }.checked()?)
}

/// The body of an export that casts a batch. Each array comes with its stride.
pub(super) unsafe fn cast_batch<H: Handle<Object: Pickable>>(
    handle: H,
    (rays, ray_stride): (*const KerfRay, u32),
    count: u32,
    query: *const KerfQueryDesc,
    (hits, hit_stride): (*mut KerfHit, u32),
) -> KerfStatus {
    guard(|| {
        let _zone = Zone::Rays.enter();
        let (object, context) = handle.get_with_context()?;
        // SAFETY: the export's contract.
        let (rays, query, hits) = unsafe {
            let rays = Array::new(rays, count, ray_stride, "rays")?;
            (rays, Query::read(query)?, OutArray::new(hits, count, hit_stride, "hits")?)
        };
        let cast = |locked: &_, range: Range<usize>| {
            for at in range {
                let hit = match rays.get(at).checked() {
                    Ok(ray) => H::Object::cast(locked, &ray, &query),
                    Err(_) => KerfHit { result: KERF_RAY_RESULT_BAD_RAY, ..KerfHit::default() },
                };
                // SAFETY: a batch hands out each item once.
                unsafe { hits.set(at, hit) };
            }
        };
        object.lock().read_in_batch(count as usize, &cast, |batch| {
            context.for_each_range(count, MIN_RANGE, &|range| {
                batch.advance(range.len());
                Ok(())
            })
        })
    })
}
