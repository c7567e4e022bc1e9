//! A whole GLB; or JSON, then a zero byte, then its buffer. Each is read as a model, in an
//! animation, as a level and as a compound.

#![no_main]

use kerf::ffi::*;
use kerf::files::{read_model, read_model_in_pose};
use kerf_fuzz::*;
use kerf_testkit::calls::{checks, small_host};
use kerf_testkit::gltf::{Gltf, U8, Value, json};
use kerf_testkit::level::in_memory;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::cube;

fn scene() -> Gltf {
    let mut file = Gltf::of(&cube());
    let (shifts, turns) =
        (file.floats(&[[0.0, 1.0, 2.0]; 2]), file.floats(&[[0.0, 0.6, 0.0, 0.8]; 2]));
    let copies =
        json!({ "attributes": { "TRANSLATION": shifts, "SCALE": shifts, "ROTATION": turns } });
    file.push("nodes", json!({ "mesh": 0, "name": "UCX_Thing", "extensions": { "EXT_mesh_gpu_instancing": copies } }));
    file.push(
        "nodes",
        json!({ "mesh": 0, "name": "UCP_a", "children": [0, 1], "scale": [1, -2, 1] }),
    );
    file.push("scenes", json!({ "nodes": [2] }));
    let places = json!({ "bufferView": file.view(&[1, 6]), "componentType": U8 });
    file.json["accessors"][0]["sparse"] =
        json!({ "count": 2, "indices": places, "values": { "bufferView": 2 } });
    file
}

fn character() -> Gltf {
    let mut file = Gltf::of(&cube());
    let (joints, quads) =
        (file.accessor(&[0, 1].repeat(16), U8, "VEC4", 8), file.floats(&[[0.25; 4]; 8]));
    let binds = file.floats(&[kerf::glam::Mat4::IDENTITY.to_cols_array(); 2]);
    file.primitive()["attributes"] = json!({ "POSITION": 0, "NORMAL": 0, "TANGENT": quads, "JOINTS_0": joints, "WEIGHTS_0": quads });
    file.primitive()["targets"] = json!([{ "POSITION": 0, "NORMAL": 0 }]);
    file.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "weights": [0.5] },
        { "children": [2], "rotation": [0, 0.6, 0, 0.8] },
        { "translation": [0, 1, 0] },
    ]);
    file.push("skins", json!({ "joints": [1, 2], "inverseBindMatrices": binds }));
    let times = file.floats(&[[0.0, 1.0]]);
    (file.json["accessors"][times]["type"], file.json["accessors"][times]["count"]) =
        ("SCALAR".into(), 2.into());
    let outputs = [file.floats(&[[0.5; 4]; 2]), file.floats(&[[0.5; 3]; 6]), times];
    let samplers = outputs
        .into_iter()
        .zip(["LINEAR", "CUBICSPLINE", "STEP"])
        .map(|(output, kind)| json!({ "input": times, "output": output, "interpolation": kind }));
    let channels = (0..)
        .zip(["rotation", "translation", "weights"])
        .map(|(at, path)| json!({ "sampler": at, "target": { "node": 2 - at, "path": path } }));
    file.push(
        "animations",
        json!({ "samplers": Vec::from_iter(samplers), "channels": Vec::from_iter(channels) }),
    );
    file
}

fn painted() -> Gltf {
    let mut file = Gltf::of(&cube());
    *file.primitive() = json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": 0, "COLOR_0": 0 }, "mode": 5, "material": 0 });
    let surface = json!({ "baseColorFactor": [1, 0, 0, 1], "baseColorTexture": { "index": 0, "texCoord": 0 } });
    file.push("materials", json!({ "name": "a", "pbrMetallicRoughness": surface, "extensions": { "a": { "bTexture": { "index": 0 } } } }));
    file.push(
        "textures",
        json!({ "source": 0, "sampler": 0, "extensions": { "EXT_texture_webp": { "source": 1 } } }),
    );
    file.push("samplers", json!({}));
    let view = file.view(b"\x89PNG");
    file.json["images"] = json!([{ "bufferView": view }, { "uri": "data:image/jpeg;base64,/9j/" }, { "uri": "a%2Ebin" }]);
    file
}

fn prepare() {
    let split = |file: Gltf| [file.json.to_string().as_bytes(), &[0], &file.buffer].concat();
    let mut outside = Gltf::of(&cube());
    outside.json["buffers"][0]["uri"] = "a.bin".into();
    let files = [scene(), character(), painted(), outside].map(split);
    sow("gltf", files.into_iter().chain([Gltf::of(&cube()).glb()]));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |bytes: &[u8]| {
    let (json, buffer) = halves(bytes);
    let glb = if bytes.starts_with(b"glTF") { bytes.into() } else { Gltf::pack(json, buffer) };
    FOLDER.write("a.bin", buffer);
    let path = FOLDER.write("a.glb", &glb);
    accepted(read_model(&path, &read_options())).inspect(check_model);
    if String::from_utf8_lossy(json).contains("animations") {
        accepted(read_model_in_pose(&path, &read_options(), "0", 0.4)).inspect(|it| check_mesh(&it.mesh));
    }
    let (host, mut level) = (small_host(), KerfLevel::default());
    let desc = KerfLevelDesc { form: bytes.len() as u32 % 4, ..Default::default() };
    if checks::status(unsafe { kerf_level_load(host.context, &in_memory(&glb), &desc, &mut level) }) {
        checks::level(level);
    }
    let (file, mut compound) = (in_memory(&glb), KerfCompound::default());
    if checks::status(unsafe { kerf_compound_load(host.context, &file, std::ptr::null(), &mut compound) }) {
        checks::compound(compound);
    }
});

/// Changes, repeats or drops one value somewhere below this one.
fn mutate(value: &mut Value, random: &mut Random) {
    const NUMBERS: [f64; 12] = [
        -1.0,
        0.5,
        1e-40,
        1e-200,
        2047.0,
        5121.0,
        5125.0,
        65536.0,
        4294967295.0,
        1e12,
        3e38,
        1e300,
    ];
    match value {
        Value::Array(items) if !items.is_empty() => {
            let at = random.below(items.len());
            match random.below(12) {
                0 => items.push(items[at].clone()),
                1 => drop(items.remove(at)),
                _ => mutate(&mut items[at], random),
            }
        }
        Value::Object(members) if !members.is_empty() => {
            let key = members.keys().nth(random.below(members.len())).unwrap().clone();
            match random.below(12) {
                0 => drop(members.remove(&key)),
                _ => mutate(&mut members[&key], random),
            }
        }
        Value::Number(_) if random.below(2) == 0 => *value = random.below(9).into(),
        Value::Number(_) => *value = NUMBERS[random.below(NUMBERS.len())].into(),
        _ => {
            *value = ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "UBX_a", "USP_a", "a-convcol"]
                [random.below(8)]
            .into()
        }
    }
}

// Few changes of bytes leave JSON valid, so most keep to its values or to the buffer.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let (mut random, text) = (Random(seed.into()), halves(&data[..size]).0.len());
    match (random.below(4), serde_json::from_slice::<Value>(&data[..text])) {
        (0, Ok(_)) if text + 1 < size && size <= max_size => {
            text + 1
                + libfuzzer_sys::fuzzer_mutate(
                    &mut data[text + 1..],
                    size - text - 1,
                    max_size - text - 1,
                )
        }
        (1 | 2, Ok(mut json)) => {
            mutate(&mut json, &mut random);
            let changed = [json.to_string().as_bytes(), &data[text..size]].concat();
            let size = changed.len().min(max_size);
            data[..size].copy_from_slice(&changed[..size]);
            size
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
