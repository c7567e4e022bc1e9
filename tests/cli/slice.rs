//! `slice`.

use crate::{CUBE, is_red, model, share, summary, tool, words};
use kerf::geometry::InstructionSet;
use kerf_testkit::assets::{asset, load};
use kerf_testkit::gltf::{Gltf, parse_json, validate};
use kerf_testkit::images::indexed_png;
use kerf_testkit::shapes::blocks;

#[test]
fn three_planes_make_eight_cubes_each_with_its_hull() {
    let tool = tool();
    let line = "slice cube.obj --plane -1,0,0,0 --plane=0,-2,0,0 --plane 0,0,1,-0 --hulls --max-hulls 1 --out a/b";
    assert_eq!(summary(&tool, line)["pieces"].as_array().unwrap().len(), 8);
    for number in 0..8 {
        let [piece, hull] =
            ["glb", "hull-0.obj"].map(|end| model(&tool, &format!("a/b/piece-{number}.{end}")));
        assert!(piece.is_closed() && hull.is_closed());
        assert_eq!((piece.volume(), hull.volume(), hull.bounds()), (1.0, 1.0, piece.bounds()));
    }
}

#[test]
fn flags_choose_sides_islands_and_caps() {
    let tool = tool();
    let horseshoe = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [2, 1, 0]]);
    tool.write("u.glb", Gltf::of(&horseshoe).glb());
    tool.write("open.obj", CUBE.replace("f 2 4 8 6\n", ""));
    let volumes = |line: &str| {
        let pieces = summary(&tool, &format!("slice {line} --out o"))["pieces"].take();
        let volume = |piece: &kerf_testkit::gltf::Value| {
            (piece["volume"].as_f64().unwrap() * 1e6).round() / 1e6
        };
        pieces.as_array().unwrap().iter().map(volume).collect::<Vec<_>>()
    };
    assert_eq!(volumes("u.glb --plane 0,2,0,3"), [1.0, 4.0]);
    assert_eq!(volumes("u.glb --plane 0,2,0,3 --islands"), [0.5, 0.5, 4.0]);
    assert_eq!(volumes("u.glb --plane 0,2,0,3 --connected --min-volume 0.6"), [4.0]);
    assert_eq!(volumes("u.glb --plane 0,2,0,3 --keep front"), [1.0]);
    assert_eq!(volumes("u.glb --plane 0,1,0,9"), [5.0]);
    assert!(volumes("u.glb --plane 0,1,0,9 --keep front").is_empty());
    // Two sides of a cube, which make a sheet.
    let corners = CUBE.lines().filter(|line| line.starts_with('v')).collect::<Vec<_>>().join("\n");
    tool.write("bent.obj", corners + "\nf 2 4 8 6\nf 5 6 8 7\n");
    for (flags, area) in [
        ("cube.obj --caps none", 12.0),
        ("open.obj", 14.0),
        ("open.obj --lids", 16.0),
        ("bent.obj", 4.0),
    ] {
        volumes(&format!("{flags} --plane 0,1,0,0"));
        assert_eq!(model(&tool, "o/piece-0.glb").area(), area, "{flags}");
    }
}

#[test]
fn a_blade_cuts_only_what_it_passes_through() {
    let tool = tool();
    let horseshoe = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [2, 1, 0]]);
    tool.write("u.glb", Gltf::of(&horseshoe).glb());
    for (last_z, expected) in [(2.0, &[0.5, 4.5][..]), (0.5, &[5.0])] {
        let stroke =
            format!("--blade -1,1.5,-1,1.5,1.5,-1 --blade -1,1.5,{last_z},1.5,1.5,{last_z}");
        let pieces = summary(&tool, &format!("slice u.glb {stroke} --out o"))["pieces"].take();
        let volumes = pieces.as_array().unwrap().iter().map(|it| it["volume"].as_f64().unwrap());
        let mut volumes: Vec<_> = volumes.map(|volume| (volume * 1e3).round() / 1e3).collect();
        volumes.sort_by(f64::total_cmp);
        assert_eq!(volumes, expected);
    }
}

#[test]
fn a_lean_cut_leaves_out_the_points_on_diagonals() {
    let tool = tool();
    let triangles = |flags| {
        summary(&tool, &format!("slice cube.obj --plane 0,1,0,0.3 --out o {flags}"))["pieces"][0]["triangles"].take()
    };
    assert_eq!([triangles(""), triangles("--lean")], [20, 12]);
}

#[test]
fn a_character_is_cut_in_its_pose() {
    let Some(path) = asset("meshes/Fox.glb") else { return };
    let (tool, rig) = (tool(), kerf_testkit::rig::Rig::read(&path));
    let flags = words("--animation Run --time 0.4 --plane 0,0,1,0 --out o");
    tool.run(["slice", path.to_str().unwrap()].into_iter().chain(flags));
    let posed = rig.skinned(&rig.matrices(&rig.sample(2, 0.4)));
    let whole = kerf_testkit::model::Model::new(posed, rig.triangles.clone());
    let [front, back] = ["o/piece-0.glb", "o/piece-1.glb"].map(|name| model(&tool, name));
    assert!(front.is_closed() && back.is_closed() && front.bounds().0.z.abs() < 1e-4);
    assert!(((front.volume() + back.volume()) / whole.volume() - 1.0).abs() < 1e-4);
    assert!((back.bounds().0.z - whole.bounds().0.z).abs() < 0.01);
}

#[test]
fn the_picture_shows_caps_and_hulls() {
    let tool = tool();
    let is_blue = |[red, _, blue]: [i32; 3]| blue > red + 80;
    tool.run(words("slice cube.obj --plane 1,0,0,0 --out o --png plain.png"));
    tool.run(words("slice cube.obj --plane 1,0,0,0 --out o --png hulls.png --hulls"));
    assert!(share(&tool, "plain.png", is_red) > 0.05);
    assert_eq!(share(&tool, "plain.png", is_blue), 0.0);
    assert!(share(&tool, "hulls.png", is_blue) > 0.002);
}

#[test]
fn real_models_give_the_same_closed_and_valid_pieces_on_every_path() {
    let (tool, mut written) = (tool(), Vec::new());
    for name in ["spot.obj", "cheese.obj", "cakeBirthday.glb", "Fox.glb"] {
        let source = format!("meshes/{name}");
        let (Some(path), Some(whole)) = (asset(&source), load(&source)) else { return };
        let cut = |out: &str, flags: &str| {
            let line =
                format!("--plane 1,0.3,0.2,0.01 --islands --hulls --json --out {out} {flags}");
            parse_json(&tool.run(["slice", path.to_str().unwrap()].into_iter().chain(words(&line))))
        };
        let report = cut(name, "");
        assert_eq!(report["simd"], InstructionSet::best().name());
        assert_eq!(cut("scalar", "--simd scalar")["simd"], "scalar");
        cut("obj", "--format obj");
        let mut volume = 0.0;
        for piece in report["pieces"].as_array().unwrap() {
            let file = piece["file"].as_str().unwrap();
            let bytes = |folder| std::fs::read(tool.path(folder).join(file)).unwrap();
            assert!(bytes(name) == bytes("scalar"), "{name}: {file}");
            let piece = model(&tool, &format!("{name}/{file}"));
            assert_eq!(piece.is_closed(), whole.is_closed(), "{name}: {file}");
            assert_eq!(
                model(&tool, &format!("obj/{}", file.replace("glb", "obj"))).area(),
                piece.area()
            );
            volume += piece.volume();
            written.push(tool.path(name).join(file));
        }
        // The cake has faces inside it, so it is not closed and has no volume to speak of.
        assert!(!whole.is_closed() || (volume / whole.volume() - 1.0).abs() < 1e-5, "{name}");
    }
    for (path, errors) in written.iter().zip(validate(&written).unwrap_or_default()) {
        assert_eq!(errors, "", "{path:?}");
    }
}

#[test]
fn the_cut_cake_is_solid() {
    let Some(path) = asset("meshes/cakeBirthday.glb") else { return };
    let tool = tool();
    tool.run(["slice", path.to_str().unwrap(), "--plane", "0,1,0,0.03", "--out", "o"]);
    let piece = model(&tool, "o/piece-0.glb");
    let cap = piece.area_of(piece.section(piece.sections.len() - 1));
    let dodecagon = 3.0 * 0.3196 * 0.3196;
    assert!((cap / dodecagon - 1.0).abs() < 1e-4, "{cap}");
}

#[test]
fn a_damaged_texture_is_drawn_as_the_plain_colour() {
    let tool = tool();
    tool.write(
        "a.obj",
        "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    );
    tool.write("a.mtl", "newmtl a\nKd 1 1 1\nmap_Kd a.png\n");
    for (palette, is_drawn) in [(&[255, 0, 0][..], true), (&[255, 0, 0, 0], false)] {
        tool.write("a.png", indexed_png(palette));
        tool.run(words("slice a.obj --plane 1,0,0,0.5 --caps none --out o --png o.png"));
        assert_eq!(share(&tool, "o.png", is_red) > 0.01, is_drawn);
    }
}

#[test]
fn pieces_keep_the_materials_and_textures() {
    let Some(path) = asset("scenes/negscale/Node_NegativeScale_01.gltf") else { return };
    let tool = tool();
    tool.run(["slice", path.to_str().unwrap(), "--plane", "1,0,0,0.1", "--out", "o"]);
    let piece = Gltf::from_glb(&std::fs::read(tool.path("o/piece-0.glb")).unwrap());
    let image_of = |slot: &kerf_testkit::gltf::Value| {
        let at = |list: &str, index: &kerf_testkit::gltf::Value| {
            &piece.json[list][index.as_u64().unwrap() as usize]
        };
        let view = at(
            "bufferViews",
            &at("images", &at("textures", &slot["index"])["source"])["bufferView"],
        );
        let [start, len] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        &piece.buffer[start..][..len]
    };
    let material = &piece.json["materials"][0];
    for (slot, name) in [
        (&material["normalTexture"], "Normal"),
        (&material["pbrMetallicRoughness"]["baseColorTexture"], "BaseColor"),
        (&material["pbrMetallicRoughness"]["metallicRoughnessTexture"], "MetallicRoughness"),
    ] {
        let given =
            std::fs::read(path.with_file_name(format!("Textures/{name}_Nodes.png"))).unwrap();
        assert!(image_of(slot) == given, "{name}");
    }
}
