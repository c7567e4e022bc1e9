//! Flattens a scene into one mesh.

use super::Document;
use super::pose::Skeleton;
use super::primitive::Detail;
use super::provenance::JoinedSkin;
use crate::files::source::{ReadBuffer, Source, Surroundings};
use crate::files::{Materials, Model};
use crate::level::colliders::{Extent, Visit};
use crate::limits::check_limit;
use crate::mesh::draft::Draft;
use crate::{Limits, Result};
use std::collections::BTreeMap;

pub(in crate::files) fn read_model(
    source: Source,
    surroundings: Surroundings,
    read_buffer: Option<ReadBuffer>,
    moment: Option<(&str, f64)>,
    limits: &Limits,
) -> Result<Model> {
    let mut document = Document::open(source, surroundings, read_buffer, limits)?;
    if let Some((name, seconds)) = moment {
        document.play(&document.animation(name)?, seconds)?;
    }
    let visits = document.walk()?;
    let skipped = document.check_size(&visits)?;
    let mut warnings = std::mem::take(&mut document.warnings);
    if skipped > 0 {
        warnings.push(format!("{skipped} primitives of points or lines were skipped"));
    }
    let mut joiner = Joiner {
        document: &document,
        skeleton: Skeleton::new(&document, &visits),
        skin: JoinedSkin::new(&document, &visits),
        materials: document.materials(&mut warnings)?,
        by_scale: BTreeMap::new(),
        whole: Draft::default(),
    };
    for (at, visit) in visits.iter().enumerate().filter(|(_, visit)| !visit.is_hidden) {
        joiner.add(at, visit).map_err(document.within_node(visit.node))?;
    }
    let Joiner { whole, skin, mut materials, .. } = joiner;
    check_limit(whole.positions.len() as u64, "vertices", limits.max_vertices, "max_vertices")?;
    materials.provenance = document.provenance(&visits, skin)?;
    Ok(Model { mesh: whole.into_mesh()?, materials, warnings, hulls: Vec::new() })
}

/// The one length in a material that is in its mesh's space.
const THICKNESS: &str = "/extensions/KHR_materials_volume/thicknessFactor";

struct Joiner<'a> {
    document: &'a Document<'a>,
    skeleton: Skeleton,
    skin: Option<JoinedSkin>,
    materials: Materials,
    /// For each material with a thickness: that thickness, and the material to use at each scale.
    by_scale: BTreeMap<u32, (f64, BTreeMap<u32, u32>)>,
    whole: Draft,
}

impl Joiner<'_> {
    fn add(&mut self, at: usize, visit: &Visit) -> Result<()> {
        let (document, node) = (self.document, &self.document.root.nodes[visit.node]);
        if node.mesh.is_none() {
            return Ok(());
        }
        let mut geometry = document.posed_mesh(node, &self.skeleton, Detail::Everything)?;
        self.skin.iter().try_for_each(|skin| skin.bind(document, node, at, &mut geometry))?;
        let places = document.placements(visit)?;
        let floats: usize = geometry.streams.iter().map(|stream| stream.values.len()).sum();
        let words = floats + 3 * (geometry.positions.len() + geometry.triangles.len());
        document.take_bytes(4 * words as u64 * places.len() as u64)?;
        for (mut copy, place) in std::iter::repeat_n(geometry, places.len()).zip(&places) {
            copy.transform(place);
            let linear = if document.is_skinned(node) { visit.world } else { *place }.matrix3;
            for section in &mut copy.sections {
                section.material = self.scaled(section.material, linear.determinant())?;
            }
            self.whole.append(copy)?;
        }
        Ok(())
    }

    /// The material for a mesh whose volume has been multiplied so.
    fn scaled(&mut self, material: u32, growth: f64) -> Result<u32> {
        let all = &mut self.materials.materials;
        let Some(thickness) =
            all.get(material as usize).and_then(|it| it.pointer(THICKNESS)?.as_f64())
        else {
            return Ok(material);
        };
        let (thickness, made) =
            self.by_scale.entry(material).or_insert((thickness, BTreeMap::new()));
        let scale = libm::cbrt(growth.abs());
        let key = (scale as f32).to_bits();
        if let Some(&number) = made.get(&key) {
            return Ok(number);
        }
        let number = if made.is_empty() { material } else { all.len() as u32 };
        if number != material {
            self.document.take_bytes(16 * all[material as usize].to_string().len() as u64)?;
            all.push(all[material as usize].clone());
        }
        if let Some(own) = all[number as usize].pointer_mut(THICKNESS) {
            *own = (*thickness * scale).into();
        }
        made.insert(key, number);
        Ok(number)
    }
}

impl Document<'_> {
    /// Refuses a scene that would be past the limits, and counts its points and lines.
    pub(super) fn check_size(&self, visits: &[Visit]) -> Result<u64> {
        let (mut total, mut instances, mut skipped) = (Extent::default(), 0, 0);
        for visit in visits
            .iter()
            .filter(|visit| self.root.nodes[visit.node].mesh.is_some() && !visit.is_hidden)
        {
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
}
