//! A mesh while it is being gathered from the parts of a file.

use crate::Result;
use crate::memory::try_grow;
use crate::mesh::{Attribute, Mesh, MeshBuilder, Section};
use glam::{DAffine3, DMat3, DVec3, Vec3};

/// One attribute of every vertex.
#[derive(Clone)]
pub(super) struct Stream {
    pub(super) attribute: Attribute,
    pub(super) components: usize,
    pub(super) values: Vec<f32>,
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
pub(super) struct Geometry {
    pub(super) positions: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) sections: Vec<Section>,
    pub(super) streams: Vec<Stream>,
}

impl Geometry {
    /// Gives the triangles that are in no section yet a material.
    pub(super) fn end_section(&mut self, end: u32, material: u32) {
        match self.sections.last_mut() {
            Some(last) if last.material == material => last.triangles.end = end,
            last => {
                let start = last.map_or(0, |last| last.triangles.end);
                self.sections.extend((start < end).then(|| Section::new(start..end, material)));
            }
        }
    }

    pub(super) fn append(&mut self, other: Self) -> Result<()> {
        if self.positions.is_empty() {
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

    pub(super) fn stream_mut(&mut self, attribute: Attribute) -> Option<&mut Stream> {
        self.streams.iter_mut().find(|stream| stream.attribute == attribute)
    }

    /// Moves each vertex by its own transform. Normals and tangents follow.
    pub(super) fn deform(&mut self, transform_of: impl Fn(usize) -> DAffine3) {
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
    pub(super) fn transform(&mut self, transform: &DAffine3) {
        if *transform != DAffine3::IDENTITY {
            self.deform(|_| *transform);
        }
        if transform.matrix3.determinant() < 0.0 {
            self.turn_over();
        }
    }

    pub(super) fn turn_over(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    pub(super) fn into_mesh(mut self) -> Result<Mesh> {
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
