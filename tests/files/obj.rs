//! OBJ as people have it.

use crate::{assert_refused, read, scratch, soup, try_read};
use kerf::ErrorKind;
use kerf::files::{NO_MATERIAL, ReadOptions, read_model};
use kerf::glam::{Vec2, Vec3};
use kerf::mesh::Attribute;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::on_circle;

const POINTS: &str = "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n";

#[test]
fn every_spelling_of_a_quad_reads_alike() {
    let plain = format!("{POINTS}f 1 2 3 4\n");
    let expected = [
        [[0.0, 0.0, 0.0], [1.5, 0.0, 0.0], [1.5, 1.0, 0.0]],
        [[0.0, 0.0, 0.0], [1.5, 1.0, 0.0], [0.0, 1.0, 0.0]],
    ];
    let lists = format!("{POINTS}vt 0.5\nvt 1 1 0\nvn 0 0 1\n");
    let spellings = [
        plain.clone(),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', "\t \t"),
        plain.replace(' ', "\u{A0}"),
        plain.replace('\n', " # note\n\n  "),
        plain.replace("1.5", "+15E-1"),
        plain.replace("1.5", "1,5"),
        plain.replace("0\n", "0 1.0\n"),
        plain.replace("2 3", "2 \\\r\n 3"),
        plain.to_uppercase(),
        plain.trim_end().into(),
        format!("\u{FEFF}{plain}\0\0"),
        format!("# C:\\models\\\n{plain}"),
        format!("f 1 2 3 4\n{POINTS}"),
        format!("v 9 9 9\n{POINTS}f -4 -3 -2 -1\nv 8 8 8\n"),
        format!("mtllib gone.mtl\no a\ng b\ns off\nusemtl c\n{POINTS}l 1 2\nf 1 2\nf 1 2 3 4\n"),
        format!("{lists}f 1/1 2/2 3/1 4/-1\n"),
        format!("{lists}f 1//1 2//1 3//1 4//-1\n"),
        format!("{lists}f 1/1/1 2/2/1 3/1/1 4/2/1\n"),
        format!("{lists}f 1/1/ 2/2/ 3/1/ 4/2/\n"),
        format!("{POINTS}vn -1.#IND00 nan -nan(ind)\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"),
    ];
    let utf16 = format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"o caf\xE9\n", plain.as_bytes()].concat();
    for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let model = read("Quad.OBJ", &bytes);
        assert_eq!(soup(&model), expected, "{}", String::from_utf8_lossy(&bytes));
        assert!(model.vertices[1..4].iter().all(|vertex| vertex.normal == Vec3::Z));
    }
}

#[test]
fn a_seam_copies_a_vertex_and_the_others_keep_their_numbers() {
    let text =
        format!("{POINTS}vt 0 0\nvt 0.25 0.75\nf 3/1 1/1 2/1\nf 1/2 3/1 4/1\nf 1/2 4/1 3/1\n");
    let model = read("seam.obj", text);
    assert_eq!(model.triangles, [[2, 0, 1], [4, 2, 3], [4, 3, 2]]);
    assert_eq!(
        (model.vertices[4].position, model.vertices[4].uv),
        (Vec3::ZERO, Vec2::new(0.25, 0.75))
    );
}

#[test]
fn vertex_colours_come_as_fractions_or_bytes() {
    let text = "v 0 0 0\nv 1 0 0 1 0.5 0\nv 0 1 0 255 51 0 102\nv 0 0 1\nf 1 2 3\nf 1 2 4\n";
    let mesh = try_read("colours.obj", text).unwrap().mesh;
    let colors: Vec<_> = mesh.attribute(Attribute::Color).unwrap().collect();
    assert_eq!(colors, [[1.0; 4], [1.0, 0.5, 0.0, 1.0], [1.0, 0.2, 0.0, 0.4], [1.0; 4]]);
}

/// Overlapping or inverted triangles would add to the area.
#[track_caller]
fn assert_tiled(outline: &[Vec2], place: impl Fn(Vec2) -> Vec3) {
    let next = outline.iter().cycle().skip(1);
    let area =
        outline.iter().zip(next).map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>();
    let points = outline.iter().map(|&point| place(point));
    let vertices: String = points.map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).collect();
    let corners: String = (1..=outline.len()).map(|corner| format!(" {corner}")).collect();
    let model = read("face.obj", format!("{vertices}f{corners}\n"));
    assert_eq!(model.triangles.len(), outline.len() - 2);
    assert!((model.area() / (area.abs() / 2.0) - 1.0).abs() < 1e-9, "{outline:?}");
}

#[test]
fn concave_faces_are_tiled_from_any_corner_in_any_plane() {
    let dart = [[0, 0], [4, 2], [0, 4], [1, 2]];
    let comb =
        [[0, 0], [2, 0], [5, 0], [5, 3], [4, 3], [4, 1], [3, 1], [3, 3], [1, 3], [1, 1], [0, 1]];
    let keyhole = [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0], [1, 1], [1, 3], [3, 3], [3, 1], [1, 1]];
    for shape in [&dart[..], &comb, &keyhole] {
        let mut outline: Vec<_> =
            shape.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32)).collect();
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            assert_tiled(&outline, |at| at.extend(2.0));
            assert_tiled(&outline, |at| Vec3::new(at.x, -1.0, at.y));
            assert_tiled(&outline, |at| Vec3::new(0.0, -at.y, -at.x));
        }
    }
    let mut random = Random(2);
    for corners in (4..60).chain([3000]) {
        let star: Vec<_> =
            (0..corners).map(|at| on_circle(at, corners) * random.between(0.2, 1.0)).collect();
        assert_tiled(&star, |at| at.extend(0.0));
    }
}

#[test]
fn materials_come_from_the_library_and_survive_its_loss() {
    let folder = scratch();
    let text = format!(
        "mtllib my paints.mtl\n{POINTS}f 1 2 3\nusemtl dark red\nf 1 3 4\nusemtl b\nf 1 2 4\n"
    );
    let path = folder.write("painted.obj", text);
    let model = read_model(&path, &ReadOptions::default()).unwrap();
    assert!(model.warnings[0].contains("my paints.mtl"));
    let numbers: Vec<_> = model.mesh.sections().iter().map(|section| section.material).collect();
    assert_eq!((numbers, model.materials.name(0)), (vec![NO_MATERIAL, 0, 1], Some("dark red")));

    let library =
        "newmtl b\nmap_Kd -s 2 2 1 maps\\old wood.png\nnewmtl dark red\nKd 0.5 0 0\nd 0.25\n";
    folder.write("my paints.mtl", library);
    folder.write("maps/old wood.png", b"\x89PNG and so on");
    let model = read_model(&path, &ReadOptions::default()).unwrap();
    assert!(model.warnings.is_empty(), "{:?}", model.warnings);
    assert_eq!(model.materials.color(0), Some([0.5, 0.0, 0.0, 0.25]));
    assert_eq!(model.materials.color_image(1), Some(&b"\x89PNG and so on"[..]));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (ending, words) in [
        ("f 1 2 5", "line 5: it names vertex 5, but the file has 4"),
        ("f 1 2 0", "line 5: it names vertex 0"),
        ("f 1 2 -5", "line 5: it names vertex -5"),
        ("f 1 2 x", "line 5: \"x\" is not v, v/vt"),
        ("vt 0 0\nf 1/1 2/1 3/2", "line 6: it names texture coordinate 2"),
        ("vt 0 0\nf 1/1 2/1 3", "line 6: the corner \"3\""),
        ("f 1 2 3\nf 1 2", "line 6: the file ends in a face"),
        ("v 1 2", "line 5: a vertex needs three numbers"),
        ("v 1 2 nan", "line 5: the vertex is"),
        ("v 1 2 1.#INF", "line 5: the vertex is"),
        ("v 1 2 1e39", "line 5: the vertex is"),
        ("v 1 2 \u{1B}[0m", "\"\\u{1b}[0m\" is not a number"),
        ("", "it has no faces"),
    ] {
        assert_refused(try_read("bad.obj", format!("{POINTS}{ending}")), ErrorKind::BadFile, words);
    }
}

#[test]
fn limits_hold() {
    let folder = scratch();
    let path = folder.write("quad.obj", format!("{POINTS}f 1 2 3 4\n"));
    let mut options = [(); 3].map(|()| ReadOptions::default());
    options[0].limits.max_vertices = 3;
    options[1].limits.max_triangles = 1;
    options[2].limits.max_file_bytes = 10;
    for (options, limit) in options.iter().zip(["max_vertices", "max_triangles", "max_file_bytes"])
    {
        assert_refused(read_model(&path, options), ErrorKind::LimitExceeded, limit);
    }
}
