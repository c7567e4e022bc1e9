//! Dresses a skinned body, and saves and loads the result.

use super::dress_steps::KerfBoneCapsule;
use super::settings::read_options_over;
use super::{KerfCloth, KerfClothDetail, KerfClothMaterial, KerfClothSettings, entry, room_in};
use crate::cloth::dress::{BodyCollision, DressOptions, SavedGarment};
use crate::cloth::{BoneCapsule, Cloth, Detail};
use crate::ffi::runtime::pointers::{OutBytes, choice, read_stored};
use crate::ffi::runtime::{Array, Context, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfContext, KerfMesh, KerfStatus, KerfStream};
use crate::{Limits, Result};
use std::ffi::c_void;
use std::sync::Arc;

/// What a garment collides with, besides the colliders that the host gives it.
pub type KerfBodyCollision = u32;
/// Capsules on the bones.
pub const KERF_BODY_COLLISION_CAPSULES: KerfBodyCollision = 0;
/// The body's whole skinned mesh.
pub const KERF_BODY_COLLISION_MESH: KerfBodyCollision = 1;
/// Nothing.
pub const KERF_BODY_COLLISION_NONE: KerfBodyCollision = 2;

/// How to dress a body. It needs `garment` and `body`; whatever else is given is used as it is.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfDressDesc {
    /// Set by `kerf_dress_desc_init`.
    pub struct_size: u32,
    /// The most particles that a proxy may have. Default 500.
    pub particle_count: u32,
    /// As the artist made it, on the body's bind pose. Its joints and weights are used if it has any.
    pub garment: KerfMesh,
    /// With joints and weights.
    pub body: KerfMesh,
    /// The mesh to simulate. Its joints and weights go before the garment's. Default null: made.
    pub proxy: KerfMesh,
    /// Default null: cotton.
    pub material: *const KerfClothMaterial,
    /// Gravity says which way is up. Default null: as from `kerf_cloth_settings_init`.
    pub settings: *const KerfClothSettings,
    /// Default null: fitted.
    pub capsules: *const KerfBoneCapsule,
    /// How many those are, at most 1024.
    pub capsule_count: u32,
    /// Default `KERF_BODY_COLLISION_CAPSULES`.
    pub collision: KerfBodyCollision,
    /// `KERF_PAINT_MAX_DISTANCE` for each vertex of the garment. Default empty: found.
    pub max_distances: KerfStream,
    /// `KERF_PAINT_BACKSTOP` for each vertex of the garment. Default empty: found.
    pub backstops: KerfStream,
    /// The meshes' units in a metre: 100 for centimetres. Default 1.
    pub units_per_meter: f32,
    /// Must be zero.
    pub reserved: u32,
}
versioned!(KerfDressDesc, reserved);

impl Default for KerfDressDesc {
    fn default() -> Self {
        let options = DressOptions::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            particle_count: options.particle_count,
            garment: KerfMesh::default(),
            body: KerfMesh::default(),
            proxy: KerfMesh::default(),
            material: std::ptr::null(),
            settings: std::ptr::null(),
            capsules: std::ptr::null(),
            capsule_count: 0,
            collision: options.collision as KerfBodyCollision,
            max_distances: KerfStream::default(),
            backstops: KerfStream::default(),
            units_per_meter: options.cloth.units_per_meter,
            reserved: 0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_dress_desc_init(desc: *mut KerfDressDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Makes a garment a cloth that holds on a skinned body and stays outside it. `cloth` is the proxy,
/// and `detail` the garment as it is drawn. A frame needs only `kerf_cloth_set_transform`,
/// `kerf_cloth_set_pose` and a step. It keeps none of the meshes, and takes about 0.1 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_dress(
    context: KerfContext,
    desc: *const KerfDressDesc,
    cloth: *mut KerfCloth,
    detail: *mut KerfClothDetail,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let outs = unsafe { (Out::new(cloth, "cloth")?, Out::new(detail, "detail")?) };
        // SAFETY: as above.
        hand_over(&context, unsafe { dress(&context, &read_desc(desc, "desc")?)? }, outs)
    })
}

unsafe fn dress(context: &Context, desc: &KerfDressDesc) -> Result<(Cloth, Detail)> {
    crate::error::ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
    let mesh = |handle: KerfMesh, name: &str| handle.get().map_err(|error| error.within(name));
    let (garment, body) = (mesh(desc.garment, "garment")?, mesh(desc.body, "body")?);
    let proxy = (desc.proxy.id != 0).then(|| mesh(desc.proxy, "proxy")).transpose()?;
    let values = |stream: &KerfStream, name| {
        let is_given = !stream.data.is_null() || stream.count != 0;
        // SAFETY: the export's contract.
        is_given
            .then(|| unsafe { super::pins::read_paint(stream, name, garment.positions().len()) })
    };
    let max_distances = values(&desc.max_distances, "max_distances").transpose()?;
    let backstops = values(&desc.backstops, "backstops").transpose()?;
    DressOptions::check_capsule_count(desc.capsule_count as usize)?;
    // SAFETY: as above.
    let capsules = unsafe { Array::new(desc.capsules, desc.capsule_count, 0, "capsules")? };
    let capsules: Vec<BoneCapsule> = capsules.iter().map(Into::into).collect();
    let kinds = [BodyCollision::Capsules, BodyCollision::Mesh, BodyCollision::None];
    let options = DressOptions {
        // SAFETY: as above.
        cloth: unsafe {
            read_options_over(
                Default::default(),
                desc.material,
                desc.settings,
                desc.units_per_meter,
            )?
        },
        particle_count: desc.particle_count,
        collision: choice(desc.collision, &kinds, "collision", "KERF_BODY_COLLISION_")?,
        proxy: proxy.as_deref(),
        max_distances: max_distances.as_deref(),
        backstops: backstops.as_deref(),
        capsules: Some(&capsules[..]).filter(|it| !it.is_empty()),
    };
    Cloth::dress_within(&room_in(context), &garment, &body, &options)
}

/// Makes both handles, or neither.
fn hand_over(
    context: &Arc<Context>,
    (cloth, detail): (Cloth, Detail),
    outs: (Out<KerfCloth>, Out<KerfClothDetail>),
) -> Result<()> {
    let (shared, bytes) = entry(cloth);
    let cloth = KerfCloth::register(context, shared.clone(), bytes)?;
    let detail =
        KerfClothDetail::adopt(context, detail, shared).inspect_err(|_| drop(cloth.destroy()))?;
    outs.0.write(cloth).and(outs.1.write(detail))
}

/// Copies a detailed mesh, its cloth as that now is, and the body that it was dressed on, into
/// `capacity` bytes at `data`. `size` gets the bytes needed; with a null `data` it only counts.
/// Later releases load them too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_save_dressed(
    detail: KerfClothDetail,
    data: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> KerfStatus {
    guard(|| {
        detail.read(|detail, cloth| {
            // SAFETY: the export's contract.
            let out = unsafe { OutBytes::new(data, capacity, size, "data")? };
            let saved = SavedGarment::new(cloth, detail)?;
            let len = saved.len();
            out.fill(len, |sink| saved.write(len, sink))
        })
    })
}

/// Creates the cloth and the detailed mesh that were saved. Bytes that are cut short or damaged give
/// `KERF_STATUS_BAD_FILE`, and those of a later format `KERF_STATUS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_restore_dressed(
    context: KerfContext,
    data: *const c_void,
    size: u64,
    cloth: *mut KerfCloth,
    detail: *mut KerfClothDetail,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (bytes, outs) = unsafe {
            let bytes = read_stored(data, size, &context.limits)?;
            (bytes, (Out::new(cloth, "cloth")?, Out::new(detail, "detail")?))
        };
        let max_bytes = context.limits.max_bytes.saturating_sub(context.live_bytes());
        let loaded = Cloth::restore_dressed(bytes, &Limits { max_bytes, ..context.limits });
        hand_over(&context, loaded.map_err(|error| error.within("data"))?, outs)
    })
}
