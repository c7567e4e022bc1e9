//! Flattens a scene into one mesh.

use super::Document;
use super::pose::Skeleton;
use super::primitive::Detail;
use crate::files::Model;
use crate::files::source::{Source, Surroundings};
use crate::level::colliders::{Extent, Visit};
use crate::limits::check_limit;
use crate::mesh::draft::Draft;
use crate::{Limits, Result};

pub(in crate::files) fn read_model(
    source: Source,
    surroundings: Surroundings,
    moment: Option<(&str, f64)>,
    limits: &Limits,
) -> Result<Model> {
    let mut document = Document::open(source, surroundings, None, limits)?;
    moment.map_or(Ok(()), |(animation, seconds)| document.animate(animation, seconds))?;
    let visits = document.walk()?;
    let skipped = document.check_size(&visits)?;
    let skeleton = Skeleton::new(&document, &visits);
    let mut whole = Draft::default();
    for visit in &visits {
        let added = document.add_to(&mut whole, visit, &skeleton);
        added.map_err(document.within_node(visit.node))?;
    }
    let mut warnings = Vec::new();
    if skipped > 0 {
        warnings.push(format!("{skipped} primitives of points or lines were skipped"));
    }
    let materials = document.materials(&mut warnings)?;
    Ok(Model { mesh: whole.into_mesh()?, materials, warnings, hulls: Vec::new() })
}

impl Document<'_> {
    /// Refuses a scene that would be past the limits, and counts its points and lines.
    pub(super) fn check_size(&self, visits: &[Visit]) -> Result<u64> {
        let (mut total, mut instances, mut skipped) = (Extent::default(), 0, 0);
        for visit in visits.iter().filter(|visit| self.root.nodes[visit.node].mesh.is_some()) {
            let node = &self.root.nodes[visit.node];
            let mut add = || {
                let copies = u64::from(self.instance_count(node)?.unwrap_or(1));
                instances += copies;
                check_limit(instances, "instances", self.limits.max_nodes, "max_nodes")?;
                let extent = self.extent(node)?;
                skipped += extent.skipped_primitives;
                total.vertices =
                    total.vertices.saturating_add(extent.vertices.saturating_mul(copies));
                total.triangles =
                    total.triangles.saturating_add(extent.triangles.saturating_mul(copies));
                check_limit(
                    total.triangles,
                    "triangles",
                    self.limits.max_triangles,
                    "max_triangles",
                )?;
                check_limit(total.vertices, "vertices", self.limits.max_vertices, "max_vertices")
            };
            add().map_err(self.within_node(visit.node))?;
        }
        Ok(skipped)
    }

    fn add_to(&self, whole: &mut Draft, visit: &Visit, skeleton: &Skeleton) -> Result<()> {
        let node = &self.root.nodes[visit.node];
        if node.mesh.is_none() {
            return Ok(());
        }
        let (geometry, places) =
            (self.posed_mesh(node, skeleton, Detail::Everything)?, self.placements(visit)?);
        let floats: usize = geometry.streams.iter().map(|stream| stream.values.len()).sum();
        let words = floats + 3 * (geometry.positions.len() + geometry.triangles.len());
        self.take_bytes(4 * words as u64 * places.len() as u64)?;
        for (mut copy, place) in std::iter::repeat_n(geometry, places.len()).zip(&places) {
            copy.transform(place);
            whole.append(copy)?;
        }
        Ok(())
    }
}
