//! Filters and marks.

use crate::load;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::gltf::{Gltf, json};
use kerf_testkit::host::Host;
use kerf_testkit::level::in_form;
use kerf_testkit::shapes::{blocks, cube};
use std::ffi::CString;

/// Each node holds an L of volume 3, whose hull has 3.5. A leading space makes a node the child
/// of the last one that has none.
fn scene(names: &[&str]) -> Gltf {
    let (mut file, mut parent) = (Gltf::default(), 0);
    let mesh = file.mesh(&blocks(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]]));
    for name in names {
        let at =
            file.push("nodes", json!({ "name": name.trim_start(), "mesh": mesh, "children": [] }));
        match name.starts_with(' ') {
            true => file.json["nodes"][parent]["children"].as_array_mut().unwrap().push(at.into()),
            false => parent = at,
        }
    }
    file
}

fn chosen(names: &[&str], desc: &KerfLevelDesc) -> String {
    let bodies = load(&Host::default(), &scene(names), desc).bodies();
    bodies.iter().map(|body| body.name.as_str()).collect::<Vec<_>>().join(",")
}

#[test]
fn patterns_choose_nodes_and_all_below_them() {
    let names = ["Trees", " Oak", " Öak.leaves", "House", " Door", " abab", "abac"];
    for (include, exclude, expected) in [
        ("", "", "Trees,Oak,Öak.leaves,House,Door,abab,abac"),
        ("Trees", "", "Trees,Oak,Öak.leaves"),
        ("Trees", "*.leaves", "Trees,Oak"),
        ("?ak*\r\n\nDoor\n", "", "Oak,Öak.leaves,Door"),
        ("Door", "House", ""),
        ("*ab", "", "abab"),
        ("a*a*c**", "", "abac"),
        ("Tree\nrees\ntrees\nTrees?", "", ""),
    ] {
        let [include, exclude] = [include, exclude].map(|text| CString::new(text).unwrap());
        let desc = KerfLevelDesc {
            include: include.as_ptr(),
            exclude: exclude.as_ptr(),
            ..Default::default()
        };
        assert_eq!(chosen(&names, &desc), expected, "{include:?} less {exclude:?}");
    }
}

#[test]
fn a_mark_chooses_the_shape_and_says_whether_the_node_is_drawn() {
    let host = Host::default();
    for (name, is_marked, is_convex, is_collision_only) in [
        ("Wall", false, false, 0),
        ("Wall-color", false, false, 0),
        ("Protocol", false, false, 0),
        ("地形", false, false, 0),
        ("Wall-col", true, false, 0),
        ("Wall-colonly", true, false, 1),
        ("Wall_ColOnly.001", true, false, 1),
        ("Wall-convcol", true, true, 0),
        ("Wall$convcolonly 2", true, true, 1),
        ("UCX_Wall_01", true, true, 1),
        ("Post$col_left", true, false, 0),
        ("Crate-rigid", true, true, 0),
        ("ubx_Wall", true, true, 1),
    ] {
        let with = |marks| {
            load(&host, &scene(&[name]), &KerfLevelDesc { marks, ..Default::default() }).bodies()
        };
        let body = &with(KERF_MARKS_HONOR)[0];
        assert_eq!(
            (body.is_convex, body.info.is_collision_only),
            (is_convex, is_collision_only),
            "{name}"
        );
        assert_eq!(body.shape.volume(), if is_convex { 3.5 } else { 3.0 });
        assert_eq!(with(KERF_MARKS_REQUIRE).len(), usize::from(is_marked), "{name}");
        let body = &with(KERF_MARKS_IGNORE)[0];
        assert!(!body.is_convex && body.info.is_collision_only == 0);
    }
}

#[test]
fn a_collision_only_node_replaces_the_parent_or_sibling_that_it_names() {
    for (names, expected) in [
        (&["Rock", "UCX_Rock_00", "UCX_Rock_01", "Tree"][..], "UCX_Rock_00,UCX_Rock_01,Tree"),
        (&["Rock", "Rock_01", "UCX_Rock_01"], "Rock,UCX_Rock_01"),
        (&["Rock", " UCX_Rock", " Moss"], "UCX_Rock,Moss"),
        (&["A", " Rock", " UCX_Rock", "B", " Rock"], "A,UCX_Rock,B,Rock"),
        (&["Wall", "Wall.001", "Wall-colonly.001"], "Wall,Wall-colonly.001"),
        (&["Wall", "Wall-col"], "Wall,Wall-col"),
    ] {
        assert_eq!(chosen(names, &KerfLevelDesc::default()), expected);
    }
    let desc = KerfLevelDesc { exclude: c"UCX_*".as_ptr(), ..Default::default() };
    assert_eq!(chosen(&["Rock", "UCX_Rock"], &desc), "Rock");
}

#[test]
fn each_shell_of_a_ucx_node_gets_its_own_hull() {
    let (host, mut file) =
        (Host::default(), Gltf::of(&cube().with(&cube().mapped(|at| at + Vec3::X * 5.0))));
    file.json["nodes"] =
        json!([{ "name": "UCX_Gate", "mesh": 0 }, { "name": "UCX_Gate", "mesh": 0 }]);
    let level = load(&host, &file, &in_form(KERF_LEVEL_FORM_SHARED));
    let found: Vec<_> =
        level.bodies().iter().map(|it| (it.info.node, it.info.shape, it.shape.volume())).collect();
    assert_eq!(found, [(0, 0, 1.0), (0, 1, 1.0), (1, 0, 1.0), (1, 1, 1.0)]);
    assert_eq!(load(&host, &file, &in_form(KERF_LEVEL_FORM_MERGED)).world().volume(), 4.0);
}

#[test]
fn a_zero_in_a_name_does_not_end_it() {
    assert_eq!(chosen(&["a\0b"], &KerfLevelDesc::default()), "a b");
}

#[test]
fn godots_and_unreals_rules_say_which_nodes_collide() {
    for (names, expected) in [
        (
            &["Ref-noimp", " Child-col", "Wall-occonly", " Pane", "Floor-navmesh", " Post"][..],
            "Post",
        ),
        (&["Wall-occ", "Car-vehicle"], "Wall-occ,Car-vehicle"),
        (&["Visual-navmesh", " Wall", "Collision-navmesh", " UCX_Wall_00"], "UCX_Wall_00"),
        (&["Gate", "MCDCX_gate_left"], "MCDCX_gate_left"),
        (&["Rock_LOD0", "Rock_LOD1", "UCX_Rock_LOD0_00"], "UCX_Rock_LOD0_00"),
        (&["Rock_LOD0", "Rock_LOD1", "UCX_Rock"], "UCX_Rock"),
        (&["Rock_LOD2", "Rock_LOD1", "Tree_LOD3"], "Rock_LOD1,Tree_LOD3"),
    ] {
        assert_eq!(chosen(names, &KerfLevelDesc::default()), expected);
    }
}

#[test]
fn a_meshs_name_marks_its_nodes_and_a_hidden_node_collides_only_if_marked() {
    let mut file = scene(&["Rock", "Path-col", "Ghost", " Child", " UCX_Gate"]);
    file.json["nodes"][2]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    let found = |file: &Gltf| {
        let bodies = load(&Host::default(), file, &KerfLevelDesc::default()).bodies();
        bodies.iter().map(|body| (body.info.node, body.is_convex)).collect::<Vec<_>>()
    };
    assert_eq!(found(&file), [(0, false), (1, false), (4, true)]);
    file.json["nodes"] = json!([{ "name": "Rock", "mesh": 0 }, { "name": "Path-col", "mesh": 0 }]);
    file.json["meshes"][0]["name"] = "Rock-convcol".into();
    assert_eq!(found(&file), [(0, true), (1, false)]);
}
