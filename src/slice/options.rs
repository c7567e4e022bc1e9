//! What a caller can ask of a cut.

use crate::convex::{Hull, HullOptions};
use crate::error::ensure;
use crate::geometry::{Side, Transform};
use crate::mesh::{Inheritance, Mesh, Pose, Rig, Section};
use crate::sync::Jobs;
use crate::{Limits, Result};
use glam::{Vec2, Vec4};
use std::sync::Arc;

/// Where a cap's triangles go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CapSection {
    /// Nowhere: the cut stays open.
    None,
    /// Into the cap section of this material, which is added after the others if there is none.
    Material(u32),
    /// Into the section at this index.
    Index(u32),
}

impl CapSection {
    /// The section that takes a cap, added to the pieces' if need be.
    pub(super) fn place(self, pieces: &mut Inheritance<'_>) -> Option<u32> {
        match self {
            Self::None => None,
            Self::Index(index) => {
                if !pieces.holds_caps(index) {
                    pieces.capped_sections.push(index);
                }
                Some(index)
            }
            Self::Material(material) => {
                let sections = &mut pieces.sections;
                let is_its = |section: &Section| section.is_cap && section.material == material;
                let index = sections.iter().position(is_its).unwrap_or_else(|| {
                    sections.push(Section { is_cap: true, ..Section::new(0..0, material) });
                    sections.len() - 1
                });
                Some(index as u32)
            }
        }
    }
}

/// How the cut is closed. A cap gets those attributes that its mesh has.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CapOptions {
    /// Where it goes. Default: the cap section of material 0.
    pub section: CapSection,
    /// Whether to cap sheets too, wherever they can enclose anything. Default false.
    pub close_open_loops: bool,
    /// Whether the lids over the solids' own holes are drawn, as caps. Default false.
    pub draw_lids: bool,
    /// Its vertex colour. Default white.
    pub color: Vec4,
    /// Texture repeats for each unit of length in the plane's space. Default one.
    pub uv_scale: Vec2,
    /// Added to its UVs, after scaling.
    pub uv_offset: Vec2,
    /// Turns the UV axes about the plane's normal, in radians.
    pub uv_rotation: f32,
    /// Whether bitangents point against V, as in glTF, and not along it. Default false.
    pub flip_bitangent: bool,
}

impl Default for CapOptions {
    fn default() -> Self {
        Self {
            section: CapSection::Material(0),
            close_open_loops: false,
            draw_lids: false,
            color: Vec4::ONE,
            uv_scale: Vec2::ONE,
            uv_offset: Vec2::ZERO,
            uv_rotation: 0.0,
            flip_bitangent: false,
        }
    }
}

/// How each side of the plane is divided into pieces. A cavity always stays with its solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Islands {
    /// Each side is one piece.
    #[default]
    None,
    /// Shells that touch or overlap stay together.
    Touching,
    /// Triangles stay together only if they connect through shared positions.
    Connected,
}

/// How to cut.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SliceOptions {
    /// The object's place in the world. With it the plane, the cap's UV scale and `min_volume`
    /// are in world space; results are always in the object's own.
    pub transform: Option<Transform>,
    /// Cuts the mesh as it stands in this pose. The plane, blade, hulls and loops are in the posed
    /// space, and the pieces come back in bind space. For rigid pieces, cut [`Mesh::posed`].
    pub pose: Option<Pose>,
    /// The one side to keep. Default: both.
    pub keep: Option<Side>,
    /// How the cut is closed.
    pub cap: CapOptions,
    /// Whether to remove the cut points that add nothing to the shape or its attributes. On
    /// earlier caps that is always done. Default false.
    pub lean: bool,
    /// How each side is divided.
    pub islands: Islands,
    /// The gap that still counts as touching, as a fraction of the mesh's diagonal. Default 0.002.
    pub touch_tolerance: f32,
    /// Pieces of less volume are dropped. Default 0.
    pub min_volume: f64,
    /// The object's colliders. If there are any, every piece gets at least one.
    pub hulls: Vec<Arc<Hull>>,
    /// The caps on the pieces' colliders.
    pub hull_options: HullOptions,
    /// The most that a cut may produce.
    pub limits: Limits,
    /// Set for a compound that has joints, whose islands follow them.
    pub(crate) rig: Option<Arc<Rig>>,
    /// Where a large fracture runs.
    pub(crate) jobs: Jobs,
}

impl Default for SliceOptions {
    fn default() -> Self {
        Self {
            transform: None,
            pose: None,
            keep: None,
            cap: CapOptions::default(),
            lean: false,
            islands: Islands::None,
            touch_tolerance: 0.002,
            min_volume: 0.0,
            hulls: Vec::new(),
            hull_options: HullOptions::default(),
            limits: Limits::default(),
            rig: None,
            jobs: Jobs::default(),
        }
    }
}

impl SliceOptions {
    pub(crate) fn check(&self, mesh: &Mesh) -> Result<()> {
        let Self { cap, touch_tolerance, min_volume, .. } = self;
        if let CapSection::Index(index) = cap.section {
            let count = mesh.sections.len();
            ensure!(
                (index as usize) < count,
                "the cap's section is {index}, but the mesh has {count}"
            );
        }
        for (name, values) in [
            ("color", &cap.color.to_array()[..]),
            ("uv_scale", &cap.uv_scale.to_array()),
            ("uv_offset", &cap.uv_offset.to_array()),
            ("uv_rotation", &[cap.uv_rotation]),
        ] {
            let fits = values.iter().all(|value| value.abs() <= 1e12);
            ensure!(fits, "the cap's {name} is {values:?}; it must be finite and within 1e12");
        }
        self.hull_options.check()?;
        ensure!(
            (0.0..=1.0).contains(touch_tolerance),
            "touch_tolerance is {touch_tolerance}; it is a fraction of the mesh's size, from 0 to 1"
        );
        ensure!(
            (0.0..f64::INFINITY).contains(min_volume),
            "min_volume is {min_volume}; it must be finite and not negative"
        );
        Ok(())
    }
}
