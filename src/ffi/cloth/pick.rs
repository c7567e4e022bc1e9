//! Finds the part of a cloth under a ray.

use super::KerfCloth;
use crate::ffi::runtime::{OutStruct, guard, read_value, versioned};
use crate::ffi::{KerfRay, KerfStatus};

/// Where a ray meets a cloth. After a miss all but `struct_size` is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfClothHit {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// 1 if the ray met the cloth, else 0.
    pub is_hit: u32,
    /// How far the ray went.
    pub distance: f64,
    /// The point, in the cloth's space.
    pub position: [f32; 3],
    /// The triangle's number.
    pub triangle: u32,
    /// The particles of its edge that is nearest to the point.
    pub edge: [u32; 2],
    /// Its particle that is nearest to the point.
    pub particle: u32,
    /// Always zero.
    pub reserved: u32,
}
versioned!(KerfClothHit, reserved);

/// Finds the nearest place, on either side of the cloth, that a ray in the world meets. It tests
/// every triangle, and allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_pick(
    cloth: KerfCloth,
    ray: *const KerfRay,
    hit: *mut KerfClothHit,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (out, ray) = unsafe { (OutStruct::new(hit, "hit")?, read_value(ray, "ray")?) };
        let ray = ray.checked()?;
        let found = cloth.read(|cloth| Ok(cloth.pick(&ray)))?.map(|hit| KerfClothHit {
            is_hit: 1,
            distance: hit.distance,
            position: hit.position.into(),
            triangle: hit.triangle,
            edge: hit.edge,
            particle: hit.particle,
            ..Default::default()
        });
        out.write(found.unwrap_or_default())
    })
}
