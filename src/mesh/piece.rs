//! Makes the meshes of a cut's pieces, with all that they inherit.

use super::groups::{Decision, Grouped, Role};
use super::{Closure, Mesh, Section, holds_caps};
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::try_with_capacity;
use glam::Vec3;

/// What the pieces of one cut have in common.
#[derive(Clone)]
pub(crate) struct Inheritance<'a> {
    pub(crate) parent: &'a Mesh,
    /// The parent's, and perhaps one for caps. Their ranges mean nothing.
    pub(crate) sections: Vec<Section>,
    /// The host's own sections into which cuts have put caps.
    pub(crate) capped_sections: Vec<u32>,
    /// Whether the groups are an answer to what is solid. If not, the parent was cut as drawn.
    is_decided: bool,
}

impl<'a> Inheritance<'a> {
    pub(crate) fn new(parent: &'a Mesh, is_decided: bool) -> Self {
        let mut sections = Vec::with_capacity(parent.sections.len() + 1);
        sections.extend_from_slice(&parent.sections);
        Self { parent, sections, capped_sections: parent.capped_sections.clone(), is_decided }
    }

    pub(crate) fn holds_caps(&self, section: u32) -> bool {
        holds_caps(&self.sections, &self.capped_sections, section)
    }

    /// A piece, all of whose vertices some triangle uses. `bounds` holds them tightly.
    pub(crate) fn piece(
        &self,
        positions: Vec<Vec3>,
        rows: Vec<f32>,
        grouped: Grouped,
        bounds: Aabb,
    ) -> Result<Mesh> {
        let parent = self.parent;
        let (mut sections, mut runs, mut end) = (self.sections.clone(), &grouped.runs[..], 0);
        for (section, number) in sections.iter_mut().zip(0..) {
            let start = end;
            while let [run, rest @ ..] = runs
                && run.group.section == number
            {
                (end, runs) = (run.end, rest);
            }
            section.triangles = start..end;
        }
        let (triangles, decision) = drawn_and_kept(grouped, end as usize)?;
        let attributes = (parent.layout.clone(), rows);
        let mut piece = Mesh::of_sound_parts(
            positions,
            attributes,
            (triangles, sections),
            bounds,
            parent.winding,
        );
        piece.capped_sections.clone_from(&self.capped_sections);
        piece.sheet_thickness = Some(parent.sheet_thickness());
        if self.is_decided {
            piece.cache.decision = decision.into();
            piece.validate_groups();
        } else if parent.cache.decision.get().is_some_and(|decision| decision.runs.is_empty()) {
            piece.closure = Closure::Plain;
        } else {
            piece.closure = parent.closure;
        }
        Ok(piece)
    }
}

/// The first `count` triangles as they are drawn, and the groups as a mesh keeps them.
fn drawn_and_kept(mut grouped: Grouped, count: usize) -> Result<(Vec<[u32; 3]>, Decision)> {
    let triangles = &mut grouped.triangles;
    // Lists are sized by guesses.
    if triangles.capacity() > triangles.len() + triangles.len() / 2 + 64 {
        triangles.shrink_to_fit();
    }
    if grouped.runs.iter().all(|run| run.group.is_plain()) {
        return Ok((grouped.triangles, Decision::default()));
    }
    if grouped.runs.iter().all(|run| !matches!(run.group.role, Role::Turned | Role::Lid)) {
        return Ok((grouped.triangles, Decision { runs: grouped.runs, ..Decision::default() }));
    }
    let mut drawn = try_with_capacity(count)?;
    drawn.extend_from_slice(&grouped.triangles[..count]);
    let turned = super::groups::ranges(&grouped.runs).filter(|it| it.0.role == Role::Turned);
    turned.for_each(|(_, range)| drawn[range].iter_mut().for_each(|it| it.swap(1, 2)));
    let Grouped { triangles, runs } = grouped;
    Ok((drawn, Decision { runs, triangles, roles: Vec::new() }))
}
