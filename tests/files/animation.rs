//! Models in the pose of an animation.

use crate::{assert_refused, scratch};
use kerf::ErrorKind::{BadFile, InvalidArgument};
use kerf::files::{self, ReadOptions, read_model_in_pose};
use kerf::glam::{Vec3, vec3};
use kerf_testkit::assets::asset;
use kerf_testkit::gltf::{F32, Gltf, float_bytes, json};
use kerf_testkit::model::Model;
use kerf_testkit::rig::Rig;

/// A triangle that starts at (1, 0, 0), with keys at one and three seconds.
fn animated(path: &str, interpolation: &str, values: &[f32]) -> Gltf {
    let mut file = Gltf::of(&Model::new([Vec3::X, Vec3::Y, Vec3::Z], vec![[0, 1, 2]]));
    let moves = [Vec3::Y, Vec3::Z].map(|by| file.floats(&[by.to_array(); 3]));
    file.primitive()["targets"] = json!(moves.map(|accessor| json!({ "POSITION": accessor })));
    let (shape, width) = match path {
        "weights" => ("SCALAR", 1),
        "rotation" => ("VEC4", 4),
        _ => ("VEC3", 3),
    };
    let input = file.accessor(&float_bytes(&[1.0, 3.0]), F32, "SCALAR", 2);
    let output = file.accessor(&float_bytes(values), F32, shape, values.len() / width);
    let sampler = json!({ "input": input, "output": output, "interpolation": interpolation });
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": path } });
    file.push(
        "animations",
        json!({ "name": "Wave", "samplers": [sampler], "channels": [channel] }),
    );
    file
}

fn at(file: &Gltf, name: &str, seconds: f64) -> kerf::Result<files::Model> {
    read_model_in_pose(
        &scratch().write("a.glb", file.glb()),
        &ReadOptions::default(),
        name,
        seconds,
    )
}

#[test]
fn each_property_and_interpolation_follows_its_formula() {
    let (slide, half) = ([0.0, 2.0, 0.0, 0.0, 10.0, 0.0], 0.5f32.sqrt());
    // y = t³ has the values 1 and 27 and the slopes 3 and 27 at the keys.
    let cubic = [99.0, 1.0, 3.0, 27.0, 27.0, 99.0].map(|y| [0.0, y, 0.0]);
    let quarter_turn_negated = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -half, -half];
    for (path, interpolation, values, seconds, expected) in [
        ("translation", "LINEAR", &slide[..], 1.5, vec3(1.0, 4.0, 0.0)),
        ("translation", "LINEAR", &slide, -5.0, vec3(1.0, 2.0, 0.0)),
        ("translation", "LINEAR", &slide, 9.0, vec3(1.0, 10.0, 0.0)),
        ("translation", "STEP", &slide, 2.9, vec3(1.0, 2.0, 0.0)),
        ("translation", "STEP", &slide, 3.0, vec3(1.0, 10.0, 0.0)),
        ("translation", "CUBICSPLINE", cubic.as_flattened(), 1.5, vec3(1.0, 3.375, 0.0)),
        ("rotation", "LINEAR", &quarter_turn_negated, 5.0 / 3.0, vec3(0.75f32.sqrt(), 0.5, 0.0)),
        ("scale", "LINEAR", &[1.0, 1.0, 1.0, 5.0, 1.0, 1.0], 2.0, vec3(3.0, 0.0, 0.0)),
        ("weights", "LINEAR", &[0.0, 1.0, 1.0, 0.0], 1.5, vec3(1.0, 0.25, 0.75)),
    ] {
        let found =
            at(&animated(path, interpolation, values), "0", seconds).unwrap().mesh.positions()[0];
        assert!(found.abs_diff_eq(expected, 1e-6), "{path}, {interpolation} at {seconds}: {found}");
    }
}

#[test]
fn a_missing_or_faulty_animation_is_named() {
    let file = animated("scale", "LINEAR", &[1.0; 6]);
    assert_refused(
        at(&file, "Run", 0.0),
        InvalidArgument,
        "no animation \"Run\"; it has 0 \"Wave\"",
    );
    let mut several = animated("scale", "LINEAR", &[1.0; 6]);
    for name in ["Run", "Walk"] {
        several.push("animations", json!({ "name": name, "samplers": [], "channels": [] }));
    }
    let matches = "2 animations start with \"Wa\": 0 \"Wave\", 2 \"Walk\"";
    assert_refused(at(&several, "Wa", 0.0), InvalidArgument, matches);
    assert_refused(at(&file, "Wave", f64::NAN), InvalidArgument, "the time is NaN");
    assert_refused(
        at(&animated("scale", "LINEAR", &[1.0; 3]), "Wave", 2.0),
        BadFile,
        "channel 0: accessor 5 does not fit",
    );
    assert_refused(
        at(&animated("scale", "STEP", &[f32::NAN; 6]), "Wave", 2.0),
        BadFile,
        "not finite",
    );
}

#[test]
fn the_running_fox_is_where_the_tests_own_rig_puts_it() {
    let Some(path) = asset("meshes/Fox.glb") else { return };
    let rig = Rig::read(&path);
    for (number, (name, length)) in rig.animations().into_iter().enumerate() {
        let expected = rig.skinned(&rig.matrices(&rig.sample(number, 0.37 * length)));
        let model =
            read_model_in_pose(&path, &ReadOptions::default(), &name, (0.37 * length).into())
                .unwrap();
        assert_eq!(model.mesh.positions().len(), expected.len());
        for (found, expected) in model.mesh.positions().iter().zip(expected) {
            assert!(found.abs_diff_eq(expected, 0.01), "{name}: {found} is not {expected}");
        }
    }
}
