//! What all the pieces of one compound have in common.

use crate::Result;
use crate::error::ensure;
use crate::geometry::{MAX_COORDINATE, first_beyond};
use crate::limits::check_limit;
use crate::memory::try_collect;
use crate::mesh::{Attribute, Layout, NO_JOINT, Rig, Winding};
use glam::Mat4;
use std::sync::Arc;

/// Far above any skeleton, and low enough for a table of the joints in every cut.
pub(crate) const MAX_JOINTS: u32 = 1 << 14;
/// A vertex holds its part's number as a float.
const MAX_PARTS: u32 = 1 << 24;

/// A joint of a compound's skeleton. Cuts use only its parent; the rest is for the host.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Joint {
    /// Its parent, which may come before or after it.
    pub parent: Option<u32>,
    /// Its name.
    pub name: String,
    /// From the compound's space to its own, in the bind pose.
    pub inverse_bind: Mat4,
    /// Its matrix in the pose that its file was saved in.
    pub rest: Mat4,
}

/// What is known of the material that sections name by its place in a list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Material {
    /// Its name.
    pub name: String,
    /// Its linear RGBA base colour.
    pub color: [f32; 4],
}

/// How a part reads back.
#[derive(Clone, Debug)]
pub(super) struct PartFormat {
    pub(super) name: String,
    pub(super) layout: Layout,
    pub(super) winding: Winding,
    pub(super) is_attachment: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Density {
    pub(super) value: f64,
    /// Whether it comes from a given mass. It is then for each unit of the bound shape's volume,
    /// which no pose or transform changes, and not for each of the world's.
    pub(super) is_bound: bool,
}

#[derive(Debug)]
pub(super) struct Makeup {
    pub(super) parts: Vec<PartFormat>,
    pub(super) joints: Vec<Joint>,
    pub(super) rig: Arc<Rig>,
    pub(super) materials: Vec<Material>,
    pub(super) v_points_up: bool,
    pub(super) density: Density,
}

impl Makeup {
    pub(super) fn new(
        parts: Vec<PartFormat>,
        joints: Vec<Joint>,
        (materials, v_points_up): (Vec<Material>, bool),
        density: Density,
    ) -> Result<Self> {
        check_limit(parts.len() as u64, "parts", MAX_PARTS, "2^24")?;
        check_limit(joints.len() as u64, "joints", MAX_JOINTS, "2^14")?;
        for (number, joint) in joints.iter().enumerate() {
            let fits =
                |matrix: Mat4| first_beyond(&matrix.to_cols_array(), MAX_COORDINATE).is_none();
            let are_sound = fits(joint.inverse_bind) && fits(joint.rest);
            ensure!(are_sound, "joint {number}'s matrices must be finite and within 1e12");
        }
        let parents =
            try_collect(joints.len(), joints.iter().map(|it| it.parent.unwrap_or(NO_JOINT)))?;
        let is_attachment = try_collect(parts.len(), parts.iter().map(|it| it.is_attachment))?;
        let rig = Arc::new(Rig::new(parents, is_attachment)?);
        Ok(Self { parts, joints, rig, materials, v_points_up, density })
    }

    /// That of the joined mesh, without [`Attribute::PART`].
    pub(super) fn layout(&self) -> Layout {
        Layout::union(self.parts.iter().map(|part| &part.layout))
    }

    /// The same without a skeleton or morph targets.
    pub(super) fn frozen(&self, density: Density) -> Result<Self> {
        let is_kept = |it: Attribute| {
            !matches!(it, Attribute::Joints | Attribute::Weights) && it.morph_target().is_none()
        };
        let rigid = |part: &PartFormat| PartFormat {
            layout: part.layout.filtered(is_kept),
            is_attachment: false,
            ..part.clone()
        };
        let parts = try_collect(self.parts.len(), self.parts.iter().map(rigid))?;
        Self::new(parts, Vec::new(), (self.materials.clone(), self.v_points_up), density)
    }

    pub(super) fn bytes(&self) -> usize {
        let of_part = |it: &PartFormat| it.name.len() + size_of_val(it.layout.channels());
        let names =
            self.joints.iter().map(|it| &it.name).chain(self.materials.iter().map(|it| &it.name));
        size_of_val(&self.parts[..])
            + size_of_val(&self.joints[..])
            + size_of_val(&self.materials[..])
            + self.parts.iter().map(of_part).chain(names.map(String::len)).sum::<usize>()
    }
}
