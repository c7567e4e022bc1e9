//! What a cloth is made of, and the world that it is in.

use crate::Result;
use crate::error::ensure;
use crate::geometry::MAX_COORDINATE;
use crate::record::record;
use glam::Vec3;
use std::ops::RangeInclusive;

pub(super) const LEVELS: usize = 4;
/// What each level of detail divides the substep rate by, down to the least rate.
const SLOWING: [f32; LEVELS] = [1.0, 2.0, 4.0, 10.0];
const LEAST_RATE: f32 = 60.0;

/// A fabric, in SI units whatever the mesh's unit. The default is cotton.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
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

record!(Material: density, stretch_compliance, bend_compliance, thickness, static_friction,
    kinetic_friction, drag, lift);

impl Material {
    /// Light, limp and slippery.
    pub const SILK: Self = Self::fabric(0.06, 5e-4, 5e5, 0.002, [0.3, 0.25]);
    /// Shirting.
    pub const COTTON: Self = Self::fabric(0.15, 2.5e-4, 1e5, 0.003, [0.5, 0.4]);
    /// Heavy twill.
    pub const DENIM: Self = Self::fabric(0.4, 1e-4, 1.2e4, 0.004, [0.6, 0.5]);
    /// Garment leather.
    pub const LEATHER: Self = Self::fabric(0.9, 3e-5, 1.2e3, 0.005, [0.7, 0.6]);

    const fn fabric(density: f32, stretch: f32, bend: f32, thickness: f32, grip: [f32; 2]) -> Self {
        Self {
            density,
            stretch_compliance: stretch,
            bend_compliance: bend,
            thickness,
            static_friction: grip[0],
            kinetic_friction: grip[1],
            drag: 1.0,
            lift: 0.6,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range(self.density, 1e-6..=1e6, "density")?;
        check_amount(self.stretch_compliance, "stretch_compliance")?;
        check_amount(self.bend_compliance, "bend_compliance")?;
        check_range(self.thickness, 0.0..=1e3, "thickness")?;
        check_range(self.static_friction, 0.0..=1e3, "static_friction")?;
        check_range(self.kinetic_friction, 0.0..=1e3, "kinetic_friction")?;
        check_range(self.drag, 0.0..=1e3, "drag")?;
        check_range(self.lift, 0.0..=1e3, "lift")
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::COTTON
    }
}

/// What may change from frame to frame, in SI units. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// In m/s². Default 9.81 along -Y.
    pub gravity: Vec3,
    /// The rate at which velocity in the cloth's own space decays, in 1/s. Default 1.
    pub damping: f32,
    /// In m/s. Default `f32::MAX`: no limit.
    pub max_speed: f32,
    /// The air's mean velocity, in m/s. Default zero.
    pub wind: Vec3,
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
    /// An edge tears when it has grown by this fraction. Default `f32::MAX`: never.
    pub tear_strain: f32,
    /// Whether the cloth collides with itself. Default false.
    pub self_collision: bool,
    /// A transform, a pose or a collider whose velocity changes by more than this between two
    /// frames has teleported, in m/s. Default 75.
    pub jump_speed: f32,
    /// The level of detail, which the cloth keeps itself.
    pub(crate) level: u32,
}

record!(Settings: gravity, wind, damping, max_speed, air_density, gust_strength, gust_frequency,
    linear_inertia, angular_inertia, substep_rate, max_step, sleep_speed, tether_scale, tear_strain,
    jump_speed, gust_seed, self_collision);

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec3::new(0.0, -9.81, 0.0),
            damping: 1.0,
            max_speed: f32::MAX,
            wind: Vec3::ZERO,
            air_density: 1.225,
            gust_strength: 0.0,
            gust_frequency: 1.0,
            gust_seed: 0,
            linear_inertia: 1.0,
            angular_inertia: 1.0,
            substep_rate: 600.0,
            max_step: 0.1,
            sleep_speed: 0.002,
            tether_scale: 1.0,
            tear_strain: f32::MAX,
            self_collision: false,
            jump_speed: 75.0,
            level: 0,
        }
    }
}

impl Settings {
    /// The factor on its length that an edge may reach at a strain. Cloth that is meant to tear, or
    /// to stretch, must get that far.
    pub(super) fn strain_limit(&self, strain: f32) -> f32 {
        let tearing = if self.tear_strain < f32::MAX { 1.5 * self.tear_strain } else { 0.0 };
        (self.tether_scale + strain).max(1.0 + tearing).min(1e6)
    }

    pub(crate) fn check(&self) -> Result<()> {
        for (vector, name) in [(self.gravity, "gravity"), (self.wind, "wind")] {
            let fits = vector.abs().cmple(Vec3::splat(1e6)).all();
            ensure!(fits, "{name} is {vector}; each component must be finite and within 1e6");
        }
        check_amount(self.damping, "damping")?;
        check_amount(self.max_speed, "max_speed")?;
        check_range(self.air_density, 0.0..=1e6, "air_density")?;
        check_range(self.gust_strength, 0.0..=1e3, "gust_strength")?;
        check_range(self.gust_frequency, 0.0..=1e3, "gust_frequency")?;
        check_range(self.linear_inertia, 0.0..=1.0, "linear_inertia")?;
        check_range(self.angular_inertia, 0.0..=1.0, "angular_inertia")?;
        check_range(self.substep_rate, 30.0..=1e5, "substep_rate")?;
        check_range(self.max_step, 1e-3..=1.0, "max_step")?;
        check_amount(self.sleep_speed, "sleep_speed")?;
        check_range(self.tether_scale, 1.0..=1e3, "tether_scale")?;
        check_amount(self.jump_speed, "jump_speed")?;
        check_amount(self.tear_strain, "tear_strain")
    }

    /// Substeps a second at the level of detail.
    pub(crate) fn rate(&self) -> f32 {
        (self.substep_rate / SLOWING[self.level as usize]).max(self.substep_rate.min(LEAST_RATE))
    }

    /// Seconds in a substep.
    pub(crate) fn substep(&self) -> f32 {
        1.0 / self.rate()
    }

    pub(crate) fn collides_with_itself(&self) -> bool {
        self.self_collision && self.level < 2
    }

    /// Whether the cloth's wearer and the layers beneath it are left to its skin.
    pub(crate) fn is_farthest(&self) -> bool {
        self.level as usize == LEVELS - 1
    }
}

/// How a cloth resists folding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bending {
    /// Not at all.
    None,
    /// A spring across each edge. The cheapest; too soft in gentle curves.
    Distance,
    /// Linear in the positions. Its rest shape is always flat.
    Isometric,
    /// The angle at each edge, which keeps pleats and collars.
    #[default]
    Dihedral,
}

impl Bending {
    pub(crate) const ALL: [Self; 4] = [Self::None, Self::Distance, Self::Isometric, Self::Dihedral];
}

/// How to make a cloth. Only the material and the settings can change afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClothOptions {
    /// The fabric.
    pub material: Material,
    /// Gravity, wind and time.
    pub settings: Settings,
    /// The bending model.
    pub bending: Bending,
    /// Whether the cloth wants to lie flat, instead of keeping the mesh's angles. Default false.
    pub rest_flat: bool,
    /// Whether no particle may get farther from the pins than it is along the cloth. Default true.
    pub tethers: bool,
    /// Whether two triangles that share their longest edge get the other diagonal too. Default
    /// false.
    pub brace_quads: bool,
    /// The mesh's units in a metre: 100 for centimetres. Default 1.
    pub units_per_meter: f32,
}

impl Default for ClothOptions {
    fn default() -> Self {
        Self {
            material: Material::default(),
            settings: Settings::default(),
            bending: Bending::default(),
            rest_flat: false,
            tethers: true,
            brace_quads: false,
            units_per_meter: 1.0,
        }
    }
}

impl ClothOptions {
    /// The setting `jump_speed`, in the mesh's unit.
    pub(crate) fn jump_limit(&self) -> f64 {
        f64::from(self.settings.jump_speed) * f64::from(self.units_per_meter)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.material.check()?;
        self.settings.check()?;
        check_range(self.units_per_meter, 1e-6..=1e6, "units_per_meter")
    }
}

pub(crate) fn check_range(value: f32, range: RangeInclusive<f32>, name: &str) -> Result<()> {
    let (least, most) = (range.start(), range.end());
    ensure!(range.contains(&value), "{name} is {value}; it must be from {least} to {most}");
    Ok(())
}

pub(crate) fn check_amount(value: f32, name: &str) -> Result<()> {
    ensure!(is_amount(value), "{name} is {value}; it must be finite and not negative");
    Ok(())
}

pub(crate) fn check_place(place: Vec3, name: std::fmt::Arguments<'_>) -> Result<()> {
    let fits = place.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
    ensure!(fits, "{name} is {place}; it must be finite and within 1e12 of the origin");
    Ok(())
}

pub(crate) fn is_amount(value: f32) -> bool {
    (0.0..=f32::MAX).contains(&value)
}
