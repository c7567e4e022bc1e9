//! Turns a primitive into triangles over the vertices that they use.

use super::Document;
use super::accessor::Component;
use super::document::element;
use super::draco::Decoded;
use super::schema::{Node, Primitive, Whole};
use crate::Result;
use crate::error::{ensure, error};
use crate::files::NO_MATERIAL;
use crate::geometry::{MAX_COORDINATE, first_beyond, flatten};
use crate::level::colliders::Extent;
use crate::memory::try_with_capacity;
use crate::mesh::Attribute;
use crate::mesh::draft::{Draft, Stream, keep_used};
use glam::Vec3;

const LIST: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// How much of each vertex is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Positions,
    Everything,
}

/// Counts that the JSON alone gives. Vertices are an upper bound.
#[derive(Clone, Copy, Default)]
struct Size {
    vertices: u64,
    triangles: u64,
}

/// The vertices of one primitive that its triangles use.
pub(super) struct Vertices<'a> {
    document: &'a Document<'a>,
    pub(super) primitive: &'a Primitive,
    count: u32,
    /// `None` if all are used.
    used: Option<Vec<u32>>,
    draco: Option<Decoded>,
}

impl Primitive {
    fn mode(&self) -> u32 {
        self.mode.map_or(LIST, |mode| mode.0)
    }

    fn is_points_or_lines(&self) -> bool {
        self.mode() < LIST
    }

    /// The accessor of positions, if there are triangles to read.
    fn surface(&self) -> Option<Whole> {
        self.attributes.get("POSITION").copied().filter(|_| !self.is_points_or_lines())
    }
}

impl Document<'_> {
    /// The size of a node's mesh, from the JSON alone.
    pub(super) fn extent(&self, node: &Node) -> Result<Extent> {
        let mut extent = Extent::default();
        let Some(mesh) = node.mesh else { return Ok(extent) };
        for primitive in &element(&self.root.meshes, mesh, "mesh")?.primitives {
            let size = self.primitive_size(primitive)?;
            extent.vertices += size.vertices;
            extent.triangles += size.triangles;
            extent.sections += 1;
            extent.skipped_primitives += u64::from(primitive.is_points_or_lines());
            let packed = primitive.extensions.draco.as_ref().map_or(0, |it| it.attributes.len());
            let listed = 32 * (primitive.targets.len() + packed);
            self.take_bytes((size_of_val(primitive) + listed) as u64)?;
        }
        Ok(extent)
    }

    fn primitive_size(&self, primitive: &Primitive) -> Result<Size> {
        let Some(positions) = primitive.surface() else { return Ok(Size::default()) };
        let corners = self.accessor(primitive.indices.unwrap_or(positions))?.count.wide();
        let vertices = self.accessor(positions)?.count.wide();
        let triangles = match primitive.mode() {
            // Draco joins equal corners, and a closed mesh has two triangles a vertex.
            _ if primitive.extensions.draco.is_some() && primitive.indices.is_none() => {
                3 * vertices
            }
            LIST => corners / 3,
            STRIP | FAN => corners.saturating_sub(2),
            mode => return Err(error!(BadFile, "its mode {mode} is not one of glTF's")),
        };
        Ok(Size { vertices: vertices.min(3 * triangles), triangles })
    }

    /// A primitive as it is stored, and the means to read more of its vertices.
    pub(super) fn primitive<'a>(
        &'a self,
        primitive: &'a Primitive,
        detail: Detail,
    ) -> Result<Option<(Draft, Vertices<'a>)>> {
        let size = self.primitive_size(primitive)?;
        let Some(accessor) = primitive.surface().filter(|_| size.triangles > 0) else {
            return Ok(None);
        };
        let mut draco = None;
        let (count, mut triangles) = match &primitive.extensions.draco {
            Some(packing) => {
                let is_wanted = |name: &str| {
                    let poses = ["POSITION", "JOINTS_", "WEIGHTS_"];
                    detail == Detail::Everything || poses.iter().any(|kind| name.starts_with(kind))
                };
                let decoded = draco.insert(self.draco(packing, size.triangles, is_wanted)?);
                (decoded.vertex_count, std::mem::take(&mut decoded.triangles))
            }
            None => (self.accessor(accessor)?.count.0, self.triangles(primitive, size)?),
        };
        let used = keep_used(&mut triangles, count).map_err(|error| match primitive.indices {
            Some(indices) => error.within(format_args!("accessor {indices}")),
            None => error,
        })?;
        let vertices = Vertices { document: self, primitive, count, used, draco };

        let is_whole = vertices.used.is_none() && vertices.draco.is_none();
        let positions: Vec<Vec3> = match is_whole.then(|| self.verbatim(accessor)).flatten() {
            Some(positions) => positions,
            None => vertices.attribute("POSITION")?.unwrap_or_default(),
        };
        if let Some(at) = first_beyond(flatten(&positions), MAX_COORDINATE) {
            let (position, rule) = (positions[at / 3], "it must be finite and within 1e12");
            return Err(error!(BadFile, "accessor {accessor}: a position is {position}; {rule}"));
        }
        let mut geometry = Draft { positions, triangles, ..Draft::default() };
        let known = 0.0..self.root.materials.len() as f64;
        let material = primitive.material.filter(|material| known.contains(material));
        let end = geometry.triangles.len() as u32;
        geometry.end_section(end, material.map_or(NO_MATERIAL, |material| material as u32));
        if detail == Detail::Everything {
            geometry.streams = vertices.streams()?;
        }
        Ok(Some((geometry, vertices)))
    }

    fn triangles(&self, primitive: &Primitive, size: Size) -> Result<Vec<[u32; 3]>> {
        let mode = primitive.mode();
        let indices = match primitive.indices {
            Some(accessor) if mode == LIST => return self.index_triples(accessor),
            Some(accessor) => Some(self.indices(accessor)?),
            None => None,
        };
        self.take_bytes(size.triangles * 12)?;
        let mut triangles = try_with_capacity(size.triangles as usize)?;
        triangles.extend((0..size.triangles as u32).map(|at| {
            let corners = match mode {
                LIST => [3 * at, 3 * at + 1, 3 * at + 2],
                STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
                _ => [at + 1, at + 2, 0],
            };
            indices.as_ref().map_or(corners, |all| corners.map(|corner| all[corner as usize]))
        }));
        Ok(triangles)
    }
}

impl Vertices<'_> {
    /// An accessor that has an element for each vertex.
    pub(super) fn read<const N: usize, E: From<[f32; N]> + Copy>(
        &self,
        accessor: Whole,
    ) -> Result<Vec<E>> {
        let (held, count) = (self.document.accessor(accessor)?.count, self.count);
        ensure!(held.0 >= count, BadFile, "accessor {accessor} has {held} of {count} vertices");
        let mut values = self.document.floats(accessor, self.used.as_deref())?;
        values.truncate(count as usize);
        Ok(values)
    }

    /// A named attribute, if the primitive has it.
    pub(super) fn attribute<const N: usize, E: From<[f32; N]> + Copy>(
        &self,
        name: &str,
    ) -> Result<Option<Vec<E>>> {
        let Some(&index) = self.primitive.attributes.get(name) else { return Ok(None) };
        let Some(raw) = self.draco.as_ref().and_then(|draco| draco.attributes.get(name)) else {
            return self.read(index).map(Some);
        };
        let accessor = self.document.accessor(index)?;
        let unit = Component::from_code(accessor.component_type)?.unit(accessor.normalized);
        let scaled = |value: f32| unit.map_or(value, |unit| (value / unit).max(-1.0));
        let at = |vertex: u32| {
            E::from(std::array::from_fn(|part| scaled(raw[4 * vertex as usize + part])))
        };
        Ok(Some(match &self.used {
            Some(used) => used.iter().copied().map(at).collect(),
            None => (0..self.count).map(at).collect(),
        }))
    }

    fn stream<const N: usize>(&self, name: &str, attribute: Attribute) -> Result<Option<Stream>> {
        let values = self.attribute::<N, [f32; N]>(name)?.map(Vec::into_flattened);
        Ok(values.map(|values| Stream { attribute, components: N, values }))
    }

    /// An attribute of three or four components, as four.
    fn padded_stream(&self, name: &str, attribute: Attribute) -> Result<Option<Stream>> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        if self.document.accessor(accessor)?.shape as usize > 3 {
            return self.stream::<4>(name, attribute);
        }
        let short: Vec<Vec3> = self.attribute(name)?.unwrap_or_default();
        let values = short.iter().flat_map(|value| value.extend(1.0).to_array()).collect();
        Ok(Some(Stream { attribute, components: 4, values }))
    }

    fn streams(&self) -> Result<Vec<Stream>> {
        let mut streams = vec![
            self.stream::<3>("NORMAL", Attribute::Normal)?,
            self.padded_stream("TANGENT", Attribute::Tangent)?,
            self.padded_stream("COLOR_0", Attribute::Color)?,
        ];
        for set in 0..8 {
            streams.push(self.stream::<2>(&format!("TEXCOORD_{set}"), Attribute::Uv(set))?);
        }
        Ok(streams.into_iter().flatten().collect())
    }
}
