//! Every mode and filter of meshopt, on this file's own numbers as meshoptimizer encodes them.

use crate::{read, soup, try_read};
use kerf::glam::{Quat, Vec3, Vec4};
use kerf::mesh::Attribute;
use kerf_testkit::gltf::*;
use kerf_testkit::model::Model;

const FLOATS_V0: &str = "a000000700ffff80804040404020202020202020f0000000201001380080007c00000700\
    807f807f807f807f807f807f807f80f00000007f800700807f807f807f807f807f807f80\
    7f80f00000007f800000053333cccfffffffffffffffffff30000000ff053807e01f7e7d\
    7e7d7e800000000000000000000000000000000000000000000000000000000000000000\
    000000";
const FLOATS_V1: &str = "a16869ea010201070f020ff8f4c4f262e262d03018fc03001e0105155555555000000005\
    1555555550000000007ffe010001fe7f7ffe010001fe7f7ffe0100000000000000000000\
    0000000000000000000000522212";
const EXPONENTIAL: &str = "a145666600e0167f80ff7f80ff0300ff80020102119413514711010006014824ffffffff\
    01392e2490cc03010002020cbcb65cb65cbcbc03000b0601392e2490cc03010002020440\
    0007440003340300040301392e2490cc0301000200000000000000000000000091000000\
    9100000091010000";
const SHORTS_V1: &str = "a195ab020bbbbbbbbbbbbbbb03000b0b050aaaaaaaa00000000206565656565656560300\
    0506000105090d1115191d2125292d3135393d4100000000000000000000000000000000\
    0000e80300000001";
const TRIANGLES: &str = "e1f01000fe1e1ef0feeeff1eff220f00ff020202007687566778a9866589689801690000";
const SEQUENCE: &str = "d1000404000208020404341e0e10201a001c161204041e0404281e022804040002080000\
    0000";
const OCTAHEDRAL: &str = "a1af00bcbbbcbbbcbbbcbbbcbbbcbbbcbbbcbbbc00333433343334333433343334333433\
    3433000000000000000000000000000000000000007f497f0000";
const COLOR: &str = "a17f00535353535353535353535353535353535300777777777777777777777777777777\
    777700b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b102055555555555555503000505000000\
    00000000000000000000000000000000905ff1ff62";
const QUATERNION: &str = "a1aaaa000000000000000000000000000098b768483424fd7f0000";

const VERTICES: usize = 18;

fn plain() -> Model {
    let position =
        |at: usize| Vec3::new(at as f32 / 4.0, (at % 2 * 3) as f32, (at * at % 7) as f32);
    let indices = [
        0, 1, 2, 2, 1, 3, 2, 3, 4, 17, 9, 5, 9, 17, 10, 10, 17, 11, 6, 7, 8, 0, 1, 2, 12, 4, 3, 13,
        14, 15, 15, 14, 16,
    ];
    Model::new((0..VERTICES).map(position), indices.as_chunks().0.to_vec())
}

/// Adds an accessor over a compressed view. `form` is the mode, or else the filter.
fn packed(
    file: &mut Gltf,
    hex: &str,
    form: &str,
    component: u32,
    shape: &str,
    count: usize,
) -> usize {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
    let accessor = file.accessor(&bytes, component, shape, count);
    let stride = match component {
        F32 => 12,
        I16 | U16 => 8,
        _ => 4,
    };
    let view = &mut file.json["bufferViews"][accessor];
    let mut packing = view.clone();
    let (mode, filter) = if shape == "SCALAR" { (form, "NONE") } else { ("ATTRIBUTES", form) };
    (packing["mode"], packing["filter"]) = (mode.into(), filter.into());
    (packing["count"], packing["byteStride"]) = (count.into(), stride.into());
    *view = json!({
        "buffer": 1,
        "byteLength": count * stride,
        "byteStride": stride,
        "extensions": { "KHR_meshopt_compression": packing },
    });
    file.json["accessors"][accessor]["normalized"] = matches!(component, I8 | U8 | I16).into();
    accessor
}

#[test]
fn vertices_of_both_versions() {
    let mut file = Gltf::of(&plain());
    for (hex, filter) in [(FLOATS_V0, "NONE"), (FLOATS_V1, "NONE"), (EXPONENTIAL, "EXPONENTIAL")] {
        file.primitive()["attributes"]["POSITION"] =
            packed(&mut file, hex, filter, F32, "VEC3", VERTICES).into();
        assert_eq!(read("a.glb", file.glb()).positions(), plain().positions());
    }
    file.primitive()["attributes"]["POSITION"] =
        packed(&mut file, SHORTS_V1, "NONE", U16, "VEC3", VERTICES).into();
    let expected = (0..VERTICES)
        .map(|at| Vec3::from([at * 250, at % 2 * 3, 1000 - at * at].map(|n| n as f32)));
    assert_eq!(read("a.glb", file.glb()).positions(), expected.collect::<Vec<_>>());
}

#[test]
fn triangles_and_sequences() {
    let mut file = Gltf::of(&plain());
    for (hex, mode) in [(TRIANGLES, "TRIANGLES"), (SEQUENCE, "INDICES")] {
        file.primitive()["indices"] = packed(&mut file, hex, mode, U32, "SCALAR", 33).into();
        let found = soup(&read("a.glb", file.glb()));
        assert_eq!(found.len(), 11);
        // The encoder may start a triangle at any corner.
        for ([a, b, c], expected) in found.into_iter().zip(soup(&plain())) {
            assert!([[a, b, c], [b, c, a], [c, a, b]].contains(&expected));
        }
    }
}

#[test]
fn normals_colours_and_rotations() {
    let mut file = Gltf::of(&plain());
    file.primitive()["attributes"]["NORMAL"] =
        packed(&mut file, OCTAHEDRAL, "OCTAHEDRAL", I8, "VEC3", VERTICES).into();
    file.primitive()["attributes"]["COLOR_0"] =
        packed(&mut file, COLOR, "COLOR", U8, "VEC4", VERTICES).into();
    let mesh = try_read("a.glb", file.glb()).unwrap().mesh;
    let values =
        mesh.attribute(Attribute::Normal).unwrap().zip(mesh.attribute(Attribute::Color).unwrap());
    let expected =
        [([0.6, 0.0, -0.8], [1.0, 0.5, 0.25, 1.0]), ([-0.48, 0.64, 0.6], [0.0, 0.2, 0.8, 0.4])];
    for ((normal, color), expected) in values.zip(expected.into_iter().cycle()) {
        assert!(Vec3::from_slice(normal).abs_diff_eq(expected.0.into(), 0.02), "{normal:?}");
        assert!(Vec4::from_slice(color).abs_diff_eq(expected.1.into(), 0.01), "{color:?}");
    }

    let rotation = packed(&mut file, QUATERNION, "QUATERNION", I16, "VEC4", 1);
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["ROTATION"] =
        rotation.into();
    for (found, given) in read("a.glb", file.glb()).positions().into_iter().zip(plain().positions())
    {
        assert!(found.abs_diff_eq(Quat::from_xyzw(0.2, 0.8, -0.4, 0.4) * given, 1e-3));
    }
}
