//! The descriptor of a level, and the host's space.

use crate::Result;
use crate::convex::DecomposeOptions;
use crate::error::ensure;
use crate::ffi::runtime::pointers::read_text;
use crate::ffi::runtime::pointers::{choice, flag};
use crate::ffi::runtime::{Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfHullCaps, KerfStatus, KerfWinding, read_winding};
use crate::level::{LevelForm, LevelOptions, Marks, Space};
use glam::{DMat3, DVec3};
use std::ffi::c_char;

/// A direction along one of the host's axes.
pub type KerfAxis = u32;
/// Along X.
pub const KERF_AXIS_X: KerfAxis = 0;
/// Along Y.
pub const KERF_AXIS_Y: KerfAxis = 1;
/// Along Z.
pub const KERF_AXIS_Z: KerfAxis = 2;
/// Against X.
pub const KERF_AXIS_NEGATIVE_X: KerfAxis = 3;
/// Against Y.
pub const KERF_AXIS_NEGATIVE_Y: KerfAxis = 4;
/// Against Z.
pub const KERF_AXIS_NEGATIVE_Z: KerfAxis = 5;

/// cbindgen:ignore
const DIRECTIONS: [DVec3; 6] =
    [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Y, DVec3::NEG_Z];

/// How a scene's axes, unit and winding become the host's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KerfSpace {
    /// The length of the scene's unit in the host's. From 1e-12 to 1e12.
    pub scale: f64,
    /// Where the scene's X, Y and Z point, each along a different axis.
    pub axes: [KerfAxis; 3],
    /// The winding in which the meshes are read back.
    pub winding: KerfWinding,
}

impl From<Space> for KerfSpace {
    fn from(space: Space) -> Self {
        let code =
            |axis| DIRECTIONS.iter().position(|&it| it == space.axes().col(axis)).unwrap_or(0);
        Self {
            scale: space.scale(),
            axes: [0, 1, 2].map(|axis| code(axis) as u32),
            winding: space.winding() as u32,
        }
    }
}

impl Default for KerfSpace {
    fn default() -> Self {
        Space::SOURCE.into()
    }
}

impl KerfSpace {
    fn checked(&self) -> Result<Space> {
        let [x, y, z] =
            self.axes.map(|axis| choice(axis, &DIRECTIONS, "an axis of the space", "KERF_AXIS_"));
        Space::new(DMat3::from_cols(x?, y?, z?), self.scale, read_winding(self.winding)?)
    }
}

/// A well-known space.
pub type KerfSpacePreset = u32;
/// The scene's own: nothing changes.
pub const KERF_SPACE_PRESET_SOURCE: KerfSpacePreset = 0;
/// glTF's (x, y, z) becomes (-x, y, z), in metres.
pub const KERF_SPACE_PRESET_UNITY: KerfSpacePreset = 1;
/// glTF's (x, y, z) becomes (x, z, y), in centimetres and with `KERF_WINDING_REVERSED`.
pub const KERF_SPACE_PRESET_UNREAL: KerfSpacePreset = 2;

/// Sets all of `space` to a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_space_set_preset(
    space: *mut KerfSpace,
    preset: KerfSpacePreset,
) -> KerfStatus {
    guard(|| {
        let preset = choice(
            preset,
            &[Space::SOURCE, Space::UNITY, Space::UNREAL],
            "preset",
            "KERF_SPACE_PRESET_",
        )?;
        // SAFETY: the export's contract.
        unsafe { Out::new(space, "space")? }.write(preset.into())
    })
}

/// How much of a node's transform is baked into its shape. A mirror always is, so every shape
/// faces out and no collider's transform mirrors.
pub type KerfLevelForm = u32;
/// All of it: shapes are in world space.
pub const KERF_LEVEL_FORM_WORLD: KerfLevelForm = 0;
/// Scale and shear, for physics without scale. Nodes of one mesh and one scale share a shape.
pub const KERF_LEVEL_FORM_RIGID: KerfLevelForm = 1;
/// Nothing, unless it flattens. Nodes of one mesh share a shape.
pub const KERF_LEVEL_FORM_SHARED: KerfLevelForm = 2;
/// All of it, into one collider for the whole scene.
pub const KERF_LEVEL_FORM_MERGED: KerfLevelForm = 3;

/// What the marks in nodes' names mean: Unreal's, such as `UCX_` and `_LOD1`, and Godot's, such as
/// `-col`, `-convcolonly` and `-noimp`.
pub type KerfMarks = u32;
/// A marked node gives the shape that its mark asks for, and a collision-only node replaces the
/// node that it is named after. Other nodes give their own shape.
pub const KERF_MARKS_HONOR: KerfMarks = 0;
/// The same, but nodes without a mark give nothing.
pub const KERF_MARKS_REQUIRE: KerfMarks = 1;
/// They mean nothing.
pub const KERF_MARKS_IGNORE: KerfMarks = 2;

/// How nodes become colliders. Lengths are in the host's world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfLevelDesc {
    /// Set by `kerf_level_desc_init`.
    pub struct_size: u32,
    /// Default `KERF_LEVEL_FORM_WORLD`.
    pub form: KerfLevelForm,
    /// Default `KERF_SPACE_PRESET_SOURCE`; see `kerf_space_set_preset`.
    pub space: KerfSpace,
    /// Default `KERF_MARKS_HONOR`.
    pub marks: KerfMarks,
    /// 1 gives each node without a mark its convex hull; or, merged, all nodes one. Default 0.
    pub convex: u32,
    /// Caps on hulls. Default none.
    pub hull_caps: KerfHullCaps,
    /// With `convex`, a number above 1 decomposes the node into at most that many hulls, a
    /// collider each. Default 1.
    pub max_hulls: u32,
    /// As `max_error` in `KerfDecomposeDesc`.
    pub max_hull_error: f32,
    /// 1 joins the vertices of a shape that lie within `weld_distance`. Default 0.
    pub weld: u32,
    /// Default 0, which joins vertices at equal positions.
    pub weld_distance: f32,
    /// 1 drops triangles without area. Default 0.
    pub drop_degenerate: u32,
    /// If above zero, vertices are removed while the old surface and the new stay within this
    /// distance of each other. Default 0.
    pub simplify_error: f32,
    /// Must be zero.
    pub reserved: u32,
    /// Patterns in UTF-8, one a line, where `*` stands for any text and `?` for one character.
    /// If there are any, only nodes whose name or an ancestor's matches give colliders.
    /// Default null.
    pub include: *const c_char,
    /// Patterns for nodes that give no collider, nor do those below them. Default null.
    pub exclude: *const c_char,
}
versioned!(KerfLevelDesc, exclude);

impl Default for KerfLevelDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            form: KERF_LEVEL_FORM_WORLD,
            space: KerfSpace::default(),
            marks: KERF_MARKS_HONOR,
            convex: 0,
            hull_caps: KerfHullCaps::default(),
            max_hulls: 1,
            max_hull_error: DecomposeOptions::default().max_error,
            weld: 0,
            weld_distance: 0.0,
            drop_degenerate: 0,
            simplify_error: 0.0,
            reserved: 0,
            include: std::ptr::null(),
            exclude: std::ptr::null(),
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_level_desc_init(desc: *mut KerfLevelDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Null stands for the defaults.
pub(super) unsafe fn read_options(desc: *const KerfLevelDesc) -> Result<LevelOptions> {
    if desc.is_null() {
        return Ok(LevelOptions::default());
    }
    // SAFETY: the export's contract.
    let desc = unsafe { read_desc(desc, "desc")? };
    let patterns = |text, name| {
        // SAFETY: the export's contract.
        let lines = unsafe { read_text(text, name)? }.unwrap_or_default().lines();
        Result::Ok(lines.filter(|line| !line.is_empty()).map(String::from).collect())
    };
    let (weld, distance) = (flag(desc.weld, "weld")?, desc.weld_distance);
    ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
    ensure!(weld || distance == 0.0, "weld_distance is {distance}, but weld is 0");
    let options = LevelOptions {
        form: choice(
            desc.form,
            &[LevelForm::World, LevelForm::Rigid, LevelForm::Shared, LevelForm::Merged],
            "form",
            "KERF_LEVEL_FORM_",
        )?,
        space: desc.space.checked()?,
        include: patterns(desc.include, "include")?,
        exclude: patterns(desc.exclude, "exclude")?,
        marks: choice(
            desc.marks,
            &[Marks::Honor, Marks::Require, Marks::Ignore],
            "marks",
            "KERF_MARKS_",
        )?,
        convex: flag(desc.convex, "convex")?,
        max_hulls: desc.max_hulls,
        max_hull_error: desc.max_hull_error,
        hull_options: desc.hull_caps.into(),
        weld_distance: weld.then_some(distance),
        drop_degenerate: flag(desc.drop_degenerate, "drop_degenerate")?,
        simplify_error: desc.simplify_error,
    };
    options.check().map(|()| options)
}
