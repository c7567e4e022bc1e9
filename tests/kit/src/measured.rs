//! What trimesh and glTF-Transform measured of each model among the assets.

use kerf::glam::Vec3;

/// A name, a triangle count, an area to six digits and a size to three.
pub type Measured = (&'static str, usize, f64, [f32; 3]);

pub const MODELS: &[Measured] = &[
    ("meshes/spot.obj", 5856, 5.70952, [0.943, 1.69, 1.72]),
    ("meshes/blub.obj", 1886, 8.15472, [1.42, 1.75, 2.91]),
    ("meshes/wingnut.obj", 6090, 62.4298, [3.03, 4.28, 7.2]),
    ("meshes/elephant.obj", 5558, 1.24496, [0.72, 1.0, 0.603]),
    ("meshes/cheese.obj", 17786, 0.133493, [0.1, 0.1, 0.1]),
    ("meshes/knot1.obj", 6400, 2.41139, [0.96, 1.0, 0.465]),
    ("meshes/plane_holes.obj", 16747, 118.272, [14.7, 13.3, 4.37]),
    ("meshes/cakeBirthday.glb", 1332, 2.14681, [0.639, 0.364, 0.639]),
    ("meshes/Fox.glb", 576, 15070.8, [25.2, 79.0, 155.0]),
    ("cloth/mannequiny.glb", 13832, 2.38918, [1.64, 1.8, 0.316]),
    ("meshes/spot_hollow.obj", 11712, 5.98586, [0.943, 1.69, 1.72]),
    ("scenes/modes/Mesh_PrimitiveMode_04.gltf", 2, 1.0, [1.0, 1.0, 0.0]),
    ("scenes/modes/Mesh_PrimitiveMode_05.gltf", 2, 1.0, [1.0, 1.0, 0.0]),
    ("scenes/modes/Mesh_PrimitiveMode_11.gltf", 2, 1.0, [1.0, 1.0, 0.0]),
    ("scenes/modes/Mesh_PrimitiveMode_12.gltf", 2, 1.0, [1.0, 1.0, 0.0]),
    ("scenes/modes/Mesh_PrimitiveMode_14.gltf", 2, 1.0, [1.0, 1.0, 0.0]),
    ("scenes/modes/Mesh_PrimitiveMode_00.gltf", 0, 0.0, [0.0, 0.0, 0.0]),
    ("scenes/BoxInterleaved.glb", 12, 6.0, [1.0, 1.0, 1.0]),
    ("scenes/sparse/SimpleSparseAccessor.gltf", 12, 12.0, [6.0, 4.0, 0.0]),
    ("scenes/negscale/Node_NegativeScale_01.gltf", 54, 414.75, [15.0, 10.5, 15.0]),
    ("scenes/InstanceTest.glb", 200000, 21.384, [2.7, 1.97, 1.67]),
    ("scenes/cubeQuantized.glb", 12, 6.0, [1.0, 1.0, 1.0]),
    ("scenes/BoxMeshopt.glb", 12, 6.0, [1.0, 1.0, 1.0]),
    ("scenes/truck/CesiumMilkTruck.gltf", 3624, 64.8164, [4.87, 2.58, 2.79]),
    ("scenes/truck_draco/CesiumMilkTruck.gltf", 3624, 64.8231, [2.79, 2.58, 4.87]),
    ("scenes/zdm2.glb", 58772, 29349.4, [77.2, 36.0, 59.6]),
    ("scenes/town/town_model.gltf", 30477, 4205790.0, [2050.0, 22.4, 2050.0]),
    ("scenes/zdm2_quantized.glb", 58770, 29351.9, [77.2, 36.0, 59.6]),
    ("scenes/zdm2_meshopt.glb", 58770, 29351.9, [77.2, 36.0, 59.6]),
    ("scenes/unicode/地形 ❤♻ é.gltf", 2, 1.0, [1.0, 1.0, 0.0]),
    ("cloth/makehuman_body.obj", 26756, 1.61379, [0.993, 1.67, 0.423]),
    ("cloth/makehuman_skirt.obj", 1368, 1.03725, [0.601, 0.912, 0.26]),
    ("cloth/makehuman_tights.obj", 5300, 1.49566, [0.905, 1.44, 0.311]),
    ("cloth/cipc_mannequin.obj", 25472, 1.25603, [1.28, 1.5, 0.264]),
    ("cloth/cipc_dress.obj", 29456, 0.680174, [0.46, 0.682, 0.227]),
];

/// Asserts that a surface is the one that was measured.
#[track_caller]
pub fn assert_matches(expected: &Measured, triangles: usize, area: f64, size: Vec3) {
    let &(name, expected_triangles, expected_area, expected_size) = expected;
    assert_eq!(triangles, expected_triangles, "{name}");
    assert!((area - expected_area).abs() <= 1e-5 * expected_area, "{name}: area {area}");
    let error = (size - Vec3::from(expected_size)).abs();
    assert!(error.cmple(size * 5e-3 + 1e-6).all(), "{name}: size {size}");
}
