//! Real models against what other tools measured.

use kerf_testkit::assets::load;
use kerf_testkit::measured::{MODELS, assert_matches};

#[test]
fn every_model_has_its_measured_triangles_area_and_size() {
    for expected in MODELS {
        let Some(model) = load(expected.0) else { return };
        let (min, max) = model.bounds();
        let size = (max - min).max(kerf::glam::Vec3::ZERO);
        assert_matches(expected, model.triangles.len(), model.area(), size);
    }
}

#[test]
fn closed_models_are_closed_and_face_out() {
    for (name, volume) in [
        ("meshes/spot.obj", 0.718259),
        ("meshes/spot_hollow.obj", 0.710611),
        ("meshes/cheese.obj", 0.000441185),
        ("meshes/Fox.glb", 66487.7),
        ("scenes/BoxMeshopt.glb", 1.0),
        ("scenes/InstanceTest.glb", 0.206176),
    ] {
        let Some(model) = load(name) else { return };
        assert!(model.is_closed(), "{name}");
        assert!((model.volume() / volume - 1.0).abs() < 1e-5, "{name}: {}", model.volume());
    }
}
