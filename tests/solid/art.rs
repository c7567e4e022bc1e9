//! Real props that the winding number cannot judge. The answers are model-labelled, from their
//! names, materials and shells.

use crate::*;
use kerf::glam::Vec3;
use kerf_testkit::assets::load;
use kerf_testkit::random::Random;
use kerf_testkit::slice::{cap_triangles, pieces};

/// Each reaches from y = -0.1, where it is open, to above y = 0.
#[test]
fn floor_tiles_are_solid() {
    let (mut random, mut verdicts) = (Random(1), Vec::new());
    for name in ["floor_tile_large.glb", "floor_wood_large.glb", "floor_dirt_small_weeds.glb"] {
        let Some(model) = load(&format!("props/{name}")) else { return };
        let (host, (min, max)) = (Host::default(), model.bounds());
        let size = (max - min).as_dvec3();
        let volume = mesh_mass(model.upload(&host)).volume;
        let is_slab = (0.1 * size.x * size.z..size.element_product()).contains(&volume);
        verdicts.push((name.to_owned(), require(is_slab, || format!("its volume is {volume}"))));
        for (normal, width) in [(Vec3::X, size.z), (Vec3::Z, size.x)].repeat(5) {
            let plane = Plane::new(random.point(0.8 * min, 0.8 * max), normal);
            let areas: Vec<_> = pieces(&model, &plane.desc()).iter().map(cap_area).collect();
            let is_capped = areas.len() == 2 && areas.iter().all(|&area| area >= 0.1 * width);
            verdicts.push((
                format!("{name}, {plane}"),
                require(is_capped, || format!("caps of {areas:?}")),
            ));
        }
    }
    assert_all(verdicts);
}

#[test]
fn a_trees_trunk_is_capped_and_its_leaves_are_not() {
    let Some(tree) = load("props/tree/scene.gltf") else { return };
    let wood = Model { triangles: tree.section(0).to_vec(), sections: Vec::new(), ..tree.clone() };
    assert_eq!(wood.triangles.len(), 564, "the first section is the bark");
    let faults = winding::bad_cuts("tree", &tree, &wood);
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    // Random planes seldom meet the open foot, which is below the leaves.
    let level = Plane::new(Vec3::Y * 200.0, Vec3::Y);
    for plane in [level, Plane::new(Vec3::ZERO, Vec3::X), Plane::new(Vec3::ZERO, Vec3::Z)] {
        let halves = pieces(&tree, &plane.desc());
        assert!(halves.iter().all(|half| cap_area(half) > 0.0), "{plane}");
        assert_eq!(plane.misjudged(&wood, &halves).map(|it| it.to_string()), None, "{plane}");
    }

    // The leaves add their area times the thickness to the wood.
    let host = Host::default();
    let [whole, wood] = [&tree, &wood].map(|model| mesh_mass(model.upload(&host)).volume);
    let leaves = tree.area_of(tree.section(1)) * tree.diagonal() / 1000.0;
    near("the tree's volume", whole, wood + leaves, whole).unwrap();
}

/// Both have the same cloth, which hangs from two closed brackets. One has a shield and swords on it.
#[test]
fn a_banners_cloth_is_not_capped_and_its_brackets_are() {
    let is_bracket = |at: Vec3| (0.35..0.51).contains(&at.x.abs()) && (3.5..3.69).contains(&at.y);
    let is_trophy = |at: Vec3| (1.28..2.96).contains(&at.y);
    let (mut random, mut verdicts) = (Random(2), Vec::new());
    for (name, has_trophy) in [("banner_red.glb", false), ("banner_shield_blue.glb", true)] {
        let Some(model) = load(&format!("props/{name}")) else { return };
        let level = |y: f32| Plane::new(Vec3::Y * y, Vec3::Y);
        let planes = (0..20).map(|_| Plane::random(&model, &mut random));
        for plane in planes.chain([0.9, 1.2, 3.2, 3.6].map(level)) {
            let verdict = pieces(&model, &plane.desc()).iter().try_for_each(|half| {
                let mut corners = cap_triangles(half).into_iter().flat_map(|it| half.corners(it));
                corners.try_for_each(|at| {
                    let is_solid =
                        is_bracket(at.as_vec3()) || has_trophy && is_trophy(at.as_vec3());
                    require(is_solid, || format!("the cloth is capped at {at}"))
                })
            });
            verdicts.push((format!("{name}, {plane}"), verdict));
        }
        assert!(cap_area(&pieces(&model, &level(3.6).desc())[0]) > 0.0, "{name}");
    }
    assert_all(verdicts);
}

/// Each case is a prop, a point, and whether a player would take it for solid. At all of them the
/// openings of several shells mislead the winding number.
#[test]
fn what_lies_between_openings_is_capped_as_it_looks() {
    for (name, what, point, is_solid) in [
        ("crates_stacked.glb", "a crate's floor, of two faces", [0.0, 0.64, -0.33], true),
        ("crates_stacked.glb", "the air in that crate", [0.0, 0.95, -0.33], false),
        ("barrier.glb", "the foot of a post", [-1.15, 0.305, 0.0], true),
        ("floor_dirt_small_weeds.glb", "a pebble", [0.1, 0.035, 0.34], true),
        ("floor_tile_big_grate.glb", "the rim", [1.9, 0.02, -0.3], true),
        ("floor_tile_big_grate.glb", "the pit", [0.0, -0.5, -0.3], false),
        ("rubble_large.glb", "the air under the heap", [3.0, -0.05, -0.15], false),
    ] {
        let Some(model) = load(&format!("props/{name}")) else { return };
        let plane = Plane::new(point.into(), Vec3::Z);
        for half in pieces(&model, &plane.desc()) {
            let covers = |&triangle: &[u32; 3]| {
                let [a, b, c] = half.corners(triangle).map(|it| it - Vec3::from(point).as_dvec3());
                let turns = [a.cross(b).z, b.cross(c).z, c.cross(a).z];
                turns.iter().all(|&it| it >= 0.0) || turns.iter().all(|&it| it <= 0.0)
            };
            assert_eq!(cap_triangles(&half).iter().any(covers), is_solid, "{name}: {what}");
        }
    }
}
