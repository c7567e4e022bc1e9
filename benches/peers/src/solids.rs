//! Models as the peers take them.

use kerf_testkit::model::Model;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::MeshGL;
use parry3d::math::Vector;
use std::collections::HashMap;

/// A model as parry3d needs it to cap: positions only, with no seams.
pub struct Welded {
    pub points: Vec<Vector>,
    pub triangles: Vec<[u32; 3]>,
}

impl Welded {
    pub fn of(model: &Model) -> Self {
        let (mut numbers, mut points) = (HashMap::new(), Vec::new());
        let mut number = |vertex: u32| {
            let position = (model.vertices[vertex as usize].position + 0.0).to_array();
            *numbers.entry(position.map(f32::to_bits)).or_insert_with(|| {
                points.push(Vector::from(position));
                points.len() as u32 - 1
            })
        };
        let numbers: Vec<u32> = (0..model.vertices.len() as u32).map(&mut number).collect();
        let triangles =
            model.triangles.iter().map(|triangle| triangle.map(|vertex| numbers[vertex as usize]));
        Self { points, triangles: triangles.collect() }
    }
}

#[cfg_attr(not(feature = "cut"), allow(dead_code))]
pub fn manifold_of(model: &Model) -> Manifold {
    let mut mesh = MeshGL {
        num_prop: 3,
        vert_properties: model.positions().iter().flat_map(|point| point.to_array()).collect(),
        tri_verts: model.triangles.as_flattened().to_vec(),
        ..Default::default()
    };
    mesh.merge();
    Manifold::from_mesh_gl(&mesh)
}
