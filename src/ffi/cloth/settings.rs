//! What a cloth is made of, and the world that it is in.

use super::KerfCloth;
use crate::Result;
use crate::cloth::{ClothOptions, Material, Settings};
use crate::ffi::KerfStatus;
use crate::ffi::runtime::pointers::{choice, flag};
use crate::ffi::runtime::{OutStruct, guard, init_desc, read_desc, versioned};

/// A preset for a `KerfClothMaterial`.
pub type KerfFabric = u32;
/// Shirting, 150 g a square metre.
pub const KERF_FABRIC_COTTON: KerfFabric = 0;
/// Light, limp and slippery, 60 g.
pub const KERF_FABRIC_SILK: KerfFabric = 1;
/// Heavy twill, 400 g.
pub const KERF_FABRIC_DENIM: KerfFabric = 2;
/// Garment leather, 900 g.
pub const KERF_FABRIC_LEATHER: KerfFabric = 3;

/// A fabric, in SI units whatever the mesh's unit.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KerfClothMaterial {
    /// Set by `kerf_cloth_material_init`.
    pub struct_size: u32,
    /// Mass per area, in kg/m².
    pub density: f32,
    /// Strain per tension, in m/N. Zero is rigid.
    pub stretch_compliance: f32,
    /// One over the bending stiffness per width, in 1/(N·m). Zero is rigid.
    pub bend_compliance: f32,
    /// The gap that collision keeps, in metres.
    pub thickness: f32,
    /// The steepest slope, as a tangent, on which it stays put.
    pub static_friction: f32,
    /// The coefficient of friction while it slides.
    pub kinetic_friction: f32,
    /// The coefficient of the air's force along the flow.
    pub drag: f32,
    /// The coefficient of the air's force across the flow.
    pub lift: f32,
}
versioned!(KerfClothMaterial, lift);

impl From<Material> for KerfClothMaterial {
    fn from(value: Material) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            density: value.density,
            stretch_compliance: value.stretch_compliance,
            bend_compliance: value.bend_compliance,
            thickness: value.thickness,
            static_friction: value.static_friction,
            kinetic_friction: value.kinetic_friction,
            drag: value.drag,
            lift: value.lift,
        }
    }
}

impl Default for KerfClothMaterial {
    fn default() -> Self {
        Material::default().into()
    }
}

unsafe fn read_material(material: *const KerfClothMaterial) -> Result<Material> {
    // SAFETY: the caller's contract.
    let given = unsafe { read_desc(material, "material")? };
    Ok(Material {
        density: given.density,
        stretch_compliance: given.stretch_compliance,
        bend_compliance: given.bend_compliance,
        thickness: given.thickness,
        static_friction: given.static_friction,
        kinetic_friction: given.kinetic_friction,
        drag: given.drag,
        lift: given.lift,
    })
}

/// What may change from frame to frame, in SI units whatever the mesh's unit. Vectors are in the
/// world's space.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KerfClothSettings {
    /// Set by `kerf_cloth_settings_init`.
    pub struct_size: u32,
    /// In m/s². Default 9.81 along -Y.
    pub gravity: [f32; 3],
    /// The rate at which velocity in the cloth's own space decays, in 1/s. Default 1.
    pub damping: f32,
    /// In m/s. Default `FLT_MAX`: no limit.
    pub max_speed: f32,
    /// The air's mean velocity, in m/s. Default zero.
    pub wind: [f32; 3],
    /// In kg/m³. Default 1.225; zero switches the air off.
    pub air_density: f32,
    /// How far gusts stray from the wind along each axis, as a fraction of its speed. Default 0.
    pub gust_strength: f32,
    /// Gusts a second. Default 1.
    pub gust_frequency: f32,
    /// Chooses the gusts.
    pub gust_seed: u32,
    /// How much of its transform's travel the cloth feels, from 0 to 1. Default 1.
    pub linear_inertia: f32,
    /// How much of its transform's turning the cloth feels, from 0 to 1. Default 1.
    pub angular_inertia: f32,
    /// Substeps a second. Default 600.
    pub substep_rate: f32,
    /// The most seconds of a step that are simulated. For the rest the cloth is carried along. Default
    /// 0.1.
    pub max_step: f32,
    /// Cloth that stays slower than this for half a second sleeps, in m/s. Default 0.002; zero
    /// keeps it awake.
    pub sleep_speed: f32,
    /// The tethers' length over the distance along the cloth, at least 1. Default 1.
    pub tether_scale: f32,
    /// An edge tears when it has grown by this fraction. Default `FLT_MAX`: never.
    pub tear_strain: f32,
    /// 1 if the cloth collides with itself. Default 0.
    pub self_collision: u32,
    /// A transform, a pose or a collider whose velocity changes by more than this between two
    /// frames has teleported, in m/s. Default 75.
    pub jump_speed: f32,
}
versioned!(KerfClothSettings, self_collision);

impl From<Settings> for KerfClothSettings {
    fn from(value: Settings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            gravity: value.gravity.into(),
            damping: value.damping,
            max_speed: value.max_speed,
            wind: value.wind.into(),
            air_density: value.air_density,
            gust_strength: value.gust_strength,
            gust_frequency: value.gust_frequency,
            gust_seed: value.gust_seed,
            linear_inertia: value.linear_inertia,
            angular_inertia: value.angular_inertia,
            substep_rate: value.substep_rate,
            max_step: value.max_step,
            sleep_speed: value.sleep_speed,
            tether_scale: value.tether_scale,
            tear_strain: value.tear_strain,
            self_collision: value.self_collision.into(),
            jump_speed: value.jump_speed,
        }
    }
}

impl Default for KerfClothSettings {
    fn default() -> Self {
        Settings::default().into()
    }
}

unsafe fn read_settings(settings: *const KerfClothSettings) -> Result<Settings> {
    // SAFETY: the caller's contract.
    let given = unsafe { read_desc(settings, "settings")? };
    Ok(Settings {
        gravity: given.gravity.into(),
        damping: given.damping,
        max_speed: given.max_speed,
        wind: given.wind.into(),
        air_density: given.air_density,
        gust_strength: given.gust_strength,
        gust_frequency: given.gust_frequency,
        gust_seed: given.gust_seed,
        linear_inertia: given.linear_inertia,
        angular_inertia: given.angular_inertia,
        substep_rate: given.substep_rate,
        max_step: given.max_step,
        sleep_speed: given.sleep_speed,
        tether_scale: given.tether_scale,
        tear_strain: given.tear_strain,
        self_collision: flag(given.self_collision, "self_collision")?,
        jump_speed: given.jump_speed,
        level: 0,
    })
}

/// Null pointers leave the material and the settings of `usual`.
pub(super) unsafe fn read_options_over(
    usual: ClothOptions,
    material: *const KerfClothMaterial,
    settings: *const KerfClothSettings,
    units_per_meter: f32,
) -> Result<ClothOptions> {
    // SAFETY: the caller's contract.
    let (material, settings) = unsafe {
        (
            if material.is_null() { usual.material } else { read_material(material)? },
            if settings.is_null() { usual.settings } else { read_settings(settings)? },
        )
    };
    Ok(ClothOptions { material, settings, units_per_meter, ..usual })
}

/// Fills `material` with defaults, which are cotton's. `size` is `sizeof *material`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_material_init(
    material: *mut KerfClothMaterial,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(material, size) })
}

/// Sets all of an initialised material to a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_material_set_preset(
    material: *mut KerfClothMaterial,
    preset: KerfFabric,
) -> KerfStatus {
    guard(|| {
        let presets = [Material::COTTON, Material::SILK, Material::DENIM, Material::LEATHER];
        let preset = choice(preset, &presets, "preset", "KERF_FABRIC_")?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(material, "material")? }.write(preset.into())
    })
}

/// Fills `settings` with defaults. `size` is `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_settings_init(
    settings: *mut KerfClothSettings,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(settings, size) })
}

/// Changes the fabric. A new density or compliance costs about as much as creating the cloth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_material(
    cloth: KerfCloth,
    material: *const KerfClothMaterial,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| cloth.edit(|cloth| cloth.set_material(&unsafe { read_material(material)? })))
}

/// Reads the fabric. Set `struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_get_material(
    cloth: KerfCloth,
    material: *mut KerfClothMaterial,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(material, "material")? };
        cloth.read(|cloth| out.write(cloth.options().material.into()))
    })
}

/// Changes the settings. It is cheap and allocates nothing, unless the substep rate changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_settings(
    cloth: KerfCloth,
    settings: *const KerfClothSettings,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| cloth.edit(|cloth| cloth.set_settings(&unsafe { read_settings(settings)? })))
}

/// Reads the settings. Set `struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_get_settings(
    cloth: KerfCloth,
    settings: *mut KerfClothSettings,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(settings, "settings")? };
        cloth.read(|cloth| out.write(cloth.options().settings.into()))
    })
}
