//! A mesh as a game holds it, with measures that owe nothing to Kerf.

use crate::host::{Host, hash_words, info, list, made, ok, stream};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec2, Vec3, Vec4};
use std::mem::offset_of;

/// 48 bytes, as the benchmarks require.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec4,
    pub uv: Vec2,
}

pub(crate) const FIELDS: [(KerfAttribute, usize, u32); 4] = [
    (KERF_ATTRIBUTE_POSITION, offset_of!(Vertex, position), 3),
    (KERF_ATTRIBUTE_NORMAL, offset_of!(Vertex, normal), 3),
    (KERF_ATTRIBUTE_TANGENT, offset_of!(Vertex, tangent), 4),
    (KERF_ATTRIBUTE_UV, offset_of!(Vertex, uv), 2),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// May be empty.
    pub sections: Vec<KerfSection>,
}

impl Model {
    /// A model with smooth normals, tangents across them, and UVs from X and Z.
    pub fn new(positions: impl IntoIterator<Item = Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let vertices =
            positions.into_iter().map(|position| Vertex { position, ..Vertex::default() });
        let mut model = Self { vertices: vertices.collect(), triangles, sections: Vec::new() };
        for triangle in model.triangles.clone() {
            let [a, b, c] = model.corners(triangle);
            let normal = (b - a).cross(c - a).normalize_or_zero().as_vec3();
            triangle.iter().for_each(|&corner| model.vertices[corner as usize].normal += normal);
        }
        for vertex in &mut model.vertices {
            vertex.normal = vertex.normal.normalize_or(Vec3::Y);
            vertex.tangent = vertex.normal.any_orthonormal_vector().extend(1.0);
            vertex.uv = Vec2::new(vertex.position.x, vertex.position.z);
        }
        model
    }

    /// Creates the mesh, after `adjust` has had its say on the descriptor.
    pub fn try_upload(
        &self,
        host: &Host,
        adjust: impl FnOnce(&mut KerfMeshDesc),
        mesh: *mut KerfMesh,
    ) -> KerfStatus {
        let streams = FIELDS.map(|(attribute, offset, components)| {
            let whole = stream(&self.vertices, KERF_FORMAT_F32, components);
            KerfVertexStream {
                attribute,
                set: 0,
                stream: KerfStream { data: whole.data.wrapping_byte_add(offset), ..whole },
            }
        });
        let mut desc = KerfMeshDesc {
            streams: streams.as_ptr(),
            stream_count: 4,
            indices: stream(self.triangles.as_flattened(), KERF_FORMAT_U32, 1),
            sections: self.sections.as_ptr(),
            section_count: self.sections.len() as u32,
            ..Default::default()
        };
        adjust(&mut desc);
        let context = host.context;
        let create = |mesh| unsafe { kerf_mesh_create(context, &desc, mesh) };
        create(mesh)
    }

    pub fn upload(&self, host: &Host) -> KerfMesh {
        made(|mesh| self.try_upload(host, |_| {}, mesh))
    }

    /// Reads a mesh back. Attributes that it lacks are zero.
    pub fn read(mesh: KerfMesh) -> Self {
        let mut model = Self::default();
        model.read_over(mesh);
        model
    }

    /// As [`Self::read`], reusing this model's memory.
    pub fn read_over(&mut self, mesh: KerfMesh) {
        let counts: KerfMeshInfo = info(|info| unsafe { kerf_mesh_get_info(mesh, info) });
        self.vertices.resize(counts.vertex_count as usize, Vertex::default());
        self.triangles.resize(counts.index_count as usize / 3, [0; 3]);
        self.sections =
            list(|to, room, count| unsafe { kerf_mesh_get_sections(mesh, to, room, 0, count) });
        let present =
            list(|to, room, count| unsafe { kerf_mesh_get_attributes(mesh, to, room, 0, count) });
        let whole = crate::host::buffer(&mut self.vertices, KERF_FORMAT_F32, 0);
        let buffers: Vec<_> = FIELDS
            .iter()
            .filter_map(|&(attribute, offset, components)| {
                let found =
                    present.iter().find(|has| has.attribute == attribute && has.set == 0)?;
                let (data, components) =
                    (whole.data.wrapping_byte_add(offset), components.min(found.components));
                Some(KerfVertexBuffer {
                    attribute,
                    set: 0,
                    buffer: KerfBuffer { data, components, ..whole },
                })
            })
            .collect();
        ok(unsafe { kerf_mesh_read_vertices(mesh, buffers.as_ptr(), buffers.len() as u32) });
        let indices = crate::host::buffer(self.triangles.as_flattened_mut(), KERF_FORMAT_U32, 1);
        ok(unsafe { kerf_mesh_read_indices(mesh, &indices) });
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.vertices.iter().map(|vertex| vertex.position).collect()
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|corner| self.vertices[corner as usize].position.as_dvec3())
    }

    /// Moves every position; other attributes stay.
    pub fn mapped(mut self, map: impl Fn(Vec3) -> Vec3) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.position = map(vertex.position));
        self
    }

    /// The same surface, facing the other way.
    pub fn inside_out(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        self
    }

    /// Both models in one, without sections.
    pub fn with(mut self, other: &Self) -> Self {
        let base = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.triangles
            .extend(other.triangles.iter().map(|triangle| triangle.map(|corner| corner + base)));
        self.sections.clear();
        self
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        let positions = self.vertices.iter().map(|vertex| vertex.position);
        positions.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)))
    }

    pub fn diagonal(&self) -> f64 {
        let (min, max) = self.bounds();
        f64::from(min.distance(max))
    }

    /// The gap between neighbouring floats at its largest coordinate, at most.
    pub fn rounding(&self) -> f64 {
        let (min, max) = self.bounds();
        f64::from(min.abs().max(max.abs()).max_element() * f32::EPSILON)
    }

    pub fn volume(&self) -> f64 {
        let origin = self.vertices.first().map_or(DVec3::ZERO, |first| first.position.as_dvec3());
        let six_volumes = |&triangle| {
            let [a, b, c] = self.corners(triangle).map(|corner| corner - origin);
            a.dot(b.cross(c))
        };
        self.triangles.iter().map(six_volumes).sum::<f64>() / 6.0
    }

    pub fn area_of(&self, triangles: &[[u32; 3]]) -> f64 {
        let corners = triangles.iter().map(|&triangle| self.corners(triangle));
        corners.map(|[a, b, c]| (b - a).cross(c - a).length()).sum::<f64>() / 2.0
    }

    pub fn area(&self) -> f64 {
        self.area_of(&self.triangles)
    }

    pub fn section(&self, index: usize) -> &[[u32; 3]] {
        let section = self.sections[index];
        &self.triangles[section.first_index as usize / 3..][..section.index_count as usize / 3]
    }

    /// Whether, by position, each edge is used equally often in both directions. Each direction
    /// adds opposite 64-bit hashes, which cancel by chance once in 2^64.
    pub fn is_closed(&self) -> bool {
        let scramble = |seed: u64| crate::random::Random(seed).bits();
        let key = |vertex: &Vertex| {
            let coordinates = (vertex.position + 0.0).to_array();
            coordinates.iter().fold(0, |hash, part| scramble(hash ^ u64::from(part.to_bits())))
        };
        let keys: Vec<u64> = self.vertices.iter().map(key).collect();
        let edge =
            |from: u32, to: u32| scramble(keys[from as usize].rotate_left(17) ^ keys[to as usize]);
        let edges = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        edges.fold(0u64, |sum, (a, b)| sum.wrapping_add(edge(a, b)).wrapping_sub(edge(b, a))) == 0
    }

    /// How many times the surface winds around `point`: 1 inside a closed mesh, 0 outside.
    pub fn winding_number(&self, point: Vec3) -> f64 {
        let half_angle = |&triangle| {
            let [a, b, c] = self.corners(triangle).map(|corner| corner - point.as_dvec3());
            let [la, lb, lc] = [a, b, c].map(DVec3::length);
            a.dot(b.cross(c)).atan2(la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb)
        };
        self.triangles.iter().map(half_angle).sum::<f64>() / std::f64::consts::TAU
    }

    /// Folds every bit of the model into `hash`.
    pub fn hash(&self, hash: u64) -> u64 {
        let floats = self.vertices.iter().flat_map(|vertex| {
            let Vertex { position, normal, tangent, uv } = *vertex;
            position
                .to_array()
                .into_iter()
                .chain(normal.to_array())
                .chain(tangent.to_array())
                .chain(uv.to_array())
        });
        hash_words(hash, floats.map(f32::to_bits).chain(self.triangles.iter().flatten().copied()))
    }
}
