//! Which of a joined mesh's triangles belong to each part.

use crate::Result;
use crate::memory::try_grow;
use crate::mesh::{Attribute, Mesh, Section};
use std::collections::BTreeMap;

/// The triangles that one part of a compound has of one material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartSection {
    /// The part's number in the first compound.
    pub part: u32,
    /// The host's own number for the material.
    pub material: u32,
    /// Whether a cut made it.
    pub is_cap: bool,
    /// At least one.
    pub triangle_count: u32,
    /// The section of the joined mesh that holds them.
    pub(super) joined: u32,
}

/// The part that each triangle of a joined section belongs to. A cap that spans a seam between
/// two parts is shared out by its first corners.
pub(super) fn triangles_in(mesh: &Mesh, section: u32) -> impl Iterator<Item = (u32, [u32; 3])> {
    let label = mesh.layout.find(Attribute::PART).map_or(0, |it| it.offset);
    let triangles = mesh.triangles[mesh.sections[section as usize].range()].iter();
    triangles.map(move |&triangle| (mesh.row(triangle[0])[label] as u32, triangle))
}

/// Those of a joined mesh, part after part. None is empty.
pub(super) fn sections_of(mesh: &Mesh) -> Result<Vec<PartSection>> {
    let mut all = Vec::new();
    for (section, joined) in mesh.sections.iter().zip(0..) {
        let mut counts = BTreeMap::new();
        if mesh.holds_caps(joined) {
            triangles_in(mesh, joined).for_each(|(part, _)| *counts.entry(part).or_default() += 1);
        } else if let Some((part, _)) = triangles_in(mesh, joined).next() {
            counts.insert(part, section.triangles.len() as u32);
        }
        let Section { material, is_cap, .. } = *section;
        try_grow(&mut all, counts.len())?;
        let own =
            |(part, triangle_count)| PartSection { part, material, is_cap, triangle_count, joined };
        all.extend(counts.into_iter().map(own));
    }
    all.sort_by_cached_key(|section| section.part);
    Ok(all)
}
