//! A mesh while it is being gathered from the parts of a file or a scene.

use super::{Attribute, Mesh, MeshBuilder, Section, Winding};
use crate::Result;
use crate::error::error;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_filled, try_grow};
use glam::{DAffine3, DMat3, DVec3, Vec3};

/// One attribute of every vertex.
#[derive(Clone)]
pub(crate) struct Stream {
    pub(crate) attribute: Attribute,
    pub(crate) components: usize,
    pub(crate) values: Vec<f32>,
}

impl Stream {
    /// Gives the vertices that lack this attribute a neutral value.
    fn extend_to(&mut self, vertices: usize) -> Result<()> {
        let neutral = if self.attribute == Attribute::Color { 1.0 } else { 0.0 };
        let missing = vertices * self.components - self.values.len();
        try_grow(&mut self.values, missing)?;
        self.values.resize(vertices * self.components, neutral);
        Ok(())
    }

    fn vectors_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.components)
    }
}

/// Indices are in range, and an attribute has the same components wherever it comes from.
#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub(crate) positions: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    pub(crate) sections: Vec<Section>,
    pub(crate) streams: Vec<Stream>,
}

impl Draft {
    /// A copy of a shape without attributes, and without its empty sections.
    pub(crate) fn bare(
        positions: &[Vec3],
        triangles: &[[u32; 3]],
        sections: &[Section],
    ) -> Result<Self> {
        let mut draft = Self {
            positions: try_collect(positions.len(), positions.iter().copied())?,
            triangles: try_collect(triangles.len(), triangles.iter().copied())?,
            ..Self::default()
        };
        sections.iter().for_each(|it| draft.end_section(it.triangles.end, it.material));
        Ok(draft)
    }

    /// Gives the triangles that are in no section yet a material.
    pub(crate) fn end_section(&mut self, end: u32, material: u32) {
        match self.sections.last_mut() {
            Some(last) if last.material == material => last.triangles.end = end,
            last => {
                let start = last.map_or(0, |last| last.triangles.end);
                self.sections.extend((start < end).then(|| Section::new(start..end, material)));
            }
        }
    }

    pub(crate) fn append(&mut self, other: Self) -> Result<()> {
        if self.positions.capacity() == 0 {
            *self = other;
            return Ok(());
        }
        let (vertices, triangles) = (self.positions.len(), self.triangles.len() as u32);
        try_grow(&mut self.positions, other.positions.len())?;
        try_grow(&mut self.triangles, other.triangles.len())?;
        self.positions.extend(other.positions);
        let shifted = |triangle: &[u32; 3]| triangle.map(|vertex| vertex + vertices as u32);
        self.triangles.extend(other.triangles.iter().map(shifted));
        for section in other.sections {
            self.end_section(triangles + section.triangles.end, section.material);
        }
        for stream in other.streams {
            if self.stream_mut(stream.attribute).is_none() {
                self.streams.push(Stream { values: Vec::new(), ..stream });
            }
            if let Some(own) = self.stream_mut(stream.attribute) {
                own.extend_to(vertices)?;
                try_grow(&mut own.values, stream.values.len())?;
                own.values.extend(stream.values);
            }
        }
        self.streams.iter_mut().try_for_each(|stream| stream.extend_to(self.positions.len()))
    }

    /// Adds an attribute that is given for each corner. A vertex whose corners disagree is copied.
    #[cfg(feature = "files")]
    pub(crate) fn add_by_corner<const N: usize>(
        &mut self,
        attribute: Attribute,
        given: &[[f32; N]],
    ) -> Result<()> {
        let mut values = try_filled(None, self.positions.len())?;
        let mut copies = std::collections::BTreeMap::new();
        for (vertex, value) in self.triangles.as_flattened_mut().iter_mut().zip(given) {
            let (at, bits) = (*vertex as usize, value.map(f32::to_bits));
            if *values[at].get_or_insert(bits) != bits {
                *vertex = *copies.entry((at, bits)).or_insert_with(|| {
                    for Stream { values, components, .. } in &mut self.streams {
                        values.extend_from_within(at * *components..(at + 1) * *components);
                    }
                    self.positions.push(self.positions[at]);
                    values.push(Some(bits));
                    values.len() as u32 - 1
                });
            }
        }
        let values = values.iter().flat_map(|bits| bits.unwrap_or([0; N]).map(f32::from_bits));
        let values = try_collect(N * self.positions.len(), values)?;
        self.streams.push(Stream { attribute, components: N, values });
        Ok(())
    }

    #[cfg(feature = "files")]
    pub(crate) fn stream(&self, attribute: Attribute) -> Option<&Stream> {
        self.streams.iter().find(|stream| stream.attribute == attribute)
    }

    pub(crate) fn stream_mut(&mut self, attribute: Attribute) -> Option<&mut Stream> {
        self.streams.iter_mut().find(|stream| stream.attribute == attribute)
    }

    /// Moves each vertex by its own transform. Normals and tangents follow.
    pub(crate) fn deform(&mut self, transform_of: impl Fn(usize) -> DAffine3) {
        for (vertex, position) in self.positions.iter_mut().enumerate() {
            *position = transform_of(vertex).transform_point3(position.as_dvec3()).as_vec3();
        }
        for stream in &mut self.streams {
            let is_normal = match stream.attribute {
                Attribute::Normal => true,
                Attribute::Tangent => false,
                _ => continue,
            };
            for (vertex, value) in stream.vectors_mut().enumerate() {
                let linear = transform_of(vertex).matrix3;
                let handedness = linear.determinant().signum();
                let turn = if is_normal { cofactors(linear) * handedness } else { linear };
                let turned = turn * Vec3::from_slice(value).as_dvec3();
                turned.normalize_or_zero().as_vec3().write_to_slice(value);
                value[3..].iter_mut().for_each(|sign| *sign *= handedness as f32);
            }
        }
    }

    /// Moves the whole. Its triangles still face out if the transform mirrors.
    pub(crate) fn transform(&mut self, transform: &DAffine3) {
        if *transform != DAffine3::IDENTITY {
            self.deform(|_| *transform);
        }
        if mirrors(&transform.matrix3) {
            self.turn_over();
        }
    }

    pub(crate) fn turn_over(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    /// For a draft without attributes.
    pub(crate) fn drop_unused_positions(&mut self) -> Result<()> {
        if let Some(used) = keep_used(&mut self.triangles, self.positions.len() as u32)? {
            let kept = used.iter().map(|&vertex| self.positions[vertex as usize]);
            self.positions = try_collect(used.len(), kept)?;
        }
        Ok(())
    }

    /// For a draft without attributes whose positions are all checked and used. Its triangles
    /// are in the standard winding; `winding` is the one to give them back in.
    pub(crate) fn into_bare_mesh(self, winding: Winding) -> Mesh {
        let Self { mut positions, mut triangles, sections, .. } = self;
        positions.shrink_to_fit();
        triangles.shrink_to_fit();
        let bounds = Aabb::around(&positions);
        Mesh::of_sound_parts(positions, Default::default(), (triangles, sections), bounds, winding)
    }

    pub(crate) fn into_mesh(mut self) -> Result<Mesh> {
        self.repair_attributes();
        let mut builder = MeshBuilder::new(self.positions, self.triangles).sections(self.sections);
        for Stream { attribute, components, values } in self.streams {
            builder = builder.attribute(attribute, components, values);
        }
        builder.build()
    }

    /// Exporters leave NaNs and zero normals on degenerate triangles, and a part may lack what
    /// the others have. Neither is a reason to refuse the shape.
    fn repair_attributes(&mut self) {
        let Self { positions, triangles, streams, .. } = self;
        for stream in streams {
            let lowest = if stream.attribute == Attribute::Weights { 0.0 } else { -1e30 };
            let strays = stream.values.iter_mut().filter(|value| !(lowest..=1e30).contains(*value));
            strays.for_each(|value| *value = 0.0);
            let is_normal = match stream.attribute {
                Attribute::Normal => true,
                Attribute::Tangent => false,
                _ => continue,
            };
            let mut smooth = None;
            for (vertex, value) in stream.vectors_mut().enumerate() {
                let given = Vec3::from_slice(value);
                if !given.is_normalized() {
                    let direction = given.as_dvec3().try_normalize().unwrap_or_else(|| {
                        let normals = smooth.get_or_insert_with(|| normals(positions, triangles));
                        let normal = normals[vertex].normalize_or(DVec3::Y);
                        if is_normal { normal } else { normal.any_orthonormal_vector() }
                    });
                    direction.as_vec3().write_to_slice(value);
                }
                value[3..].iter_mut().for_each(|sign| *sign = sign.signum());
            }
        }
    }
}

/// Whether a map turns solids inside out. One that flattens does not, however it is rounded.
pub(crate) fn mirrors(linear: &DMat3) -> bool {
    let lengths = [linear.x_axis, linear.y_axis, linear.z_axis].map(DVec3::length);
    linear.determinant() < -1e-12 * lengths.iter().product::<f64>()
}

/// Renumbers triangles to leave out the vertices that they do not use, and lists those that
/// remain, unless all do. Primitives often share one large accessor.
pub(crate) fn keep_used(triangles: &mut [[u32; 3]], count: u32) -> Result<Option<Vec<u32>>> {
    let indices = triangles.as_flattened_mut();
    let past = |index| error!(BadFile, "its index {index} is past the {count} vertices");
    if count as usize / 16 > indices.len() {
        let mut used = indices.to_vec();
        used.sort_unstable();
        used.dedup();
        if let Some(&index) = used.last().filter(|&&index| index >= count) {
            return Err(past(index));
        }
        indices.iter_mut().for_each(|at| *at = used.partition_point(|other| other < at) as u32);
        return Ok(Some(used));
    }
    let mut is_used = try_filled(false, count as usize)?;
    // A fixed length unrolls, which leaves one store for each index.
    let mut mark = |some: &[u32]| {
        some.iter().try_for_each(|&index| {
            is_used.get_mut(index as usize).map(|flag| *flag = true).ok_or(index)
        })
    };
    let (blocks, rest) = indices.as_chunks::<8>();
    blocks.iter().try_for_each(|block| mark(block)).and_then(|()| mark(rest)).map_err(past)?;
    if is_used.iter().fold(true, |all, &one| all & one) {
        return Ok(None);
    }
    let used: Vec<u32> = (0..count).filter(|&vertex| is_used[vertex as usize]).collect();
    let mut renumbered = try_filled(0, count as usize)?;
    (0..).zip(&used).for_each(|(new, &old)| renumbered[old as usize] = new);
    indices.iter_mut().for_each(|index| *index = renumbered[*index as usize]);
    Ok(Some(used))
}

/// The inverse transpose times the determinant, which a flattening transform has too.
fn cofactors(DMat3 { x_axis, y_axis, z_axis }: DMat3) -> DMat3 {
    DMat3::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis))
}

/// For each vertex, the sum of its triangles' normals, weighted by area.
fn normals(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<DVec3> {
    let mut sums = vec![DVec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize].as_dvec3());
        triangle.iter().for_each(|&vertex| sums[vertex as usize] += (b - a).cross(c - a));
    }
    sums
}
