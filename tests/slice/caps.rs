//! Where caps go, how they are painted, and what open and branching outlines get.

use crate::assert_near;
use kerf::ffi::*;
use kerf::glam::{Vec2, Vec3, vec3};
use kerf_testkit::host::Host;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{blocks, cube, cuboid, icosphere};
use kerf_testkit::slice::{Cut, cap_area, cap_triangles, pieces, through};

fn middle() -> KerfSliceDesc {
    through(Vec3::Y * 0.25, Vec3::Y)
}

/// A [`cuboid`] without some of its faces.
fn without(mut model: Model, faces: &[usize]) -> Model {
    let kept = model.triangles.chunks(2).enumerate().filter(|(face, _)| !faces.contains(face));
    model.triangles = kept.flat_map(|(_, pair)| pair).copied().collect();
    model
}

/// The count of open loops, and the area of the front's cap.
fn open_loops_and_cap(model: &Model, cap_open_loops: u32) -> (u32, f64) {
    let host = Host::default();
    let cut = Cut::of(model.upload(&host), &KerfSliceDesc { cap_open_loops, ..middle() });
    let halves = cut.models();
    let caps = halves.iter().map(cap_area).sum::<f64>();
    assert_near(halves[0].area() + halves[1].area() - caps, model.area());
    (cut.info.open_loop_count, cap_area(&halves[0]))
}

#[test]
fn open_loops_are_counted_and_capped_on_solids() {
    let lacking_a_side = without(cube(), &[0]);
    assert_eq!(open_loops_and_cap(&lacking_a_side, 0), (1, 1.0));
    assert_eq!(open_loops_and_cap(&lacking_a_side, 1), (1, 1.0));
    let quad = without(cube(), &[1, 2, 3, 4, 5]);
    assert_eq!(open_loops_and_cap(&quad, 0), (1, 0.0));
    assert_eq!(open_loops_and_cap(&quad, 1), (1, 0.0));
    assert_eq!(open_loops_and_cap(&without(cube(), &[3]), 0), (0, 1.0));
}

#[test]
fn gaps_are_bridged_across_chains() {
    let two_windows = without(cuboid(Vec3::ZERO, vec3(4.0, 1.0, 1.0)), &[0, 1]);
    assert_eq!(open_loops_and_cap(&two_windows, 0), (2, 4.0));
    assert_eq!(open_loops_and_cap(&two_windows, 1), (2, 4.0));
}

#[test]
fn a_weld_tolerance_closes_wide_cracks() {
    let mut cracked = blocks(&[[0, 0, 0]]);
    cracked.vertices.iter_mut().for_each(|vertex| vertex.position += vertex.normal * 3e-3);
    assert_eq!(open_loops_and_cap(&cracked, 0), (4, 0.0));
    let host = Host::default();
    let mesh = kerf_testkit::host::made(|mesh| {
        cracked.try_upload(&host, |desc| desc.weld_tolerance = 1e-2, mesh)
    });
    assert!(Cut::of(mesh, &middle()).models().iter().all(Model::is_closed));
}

#[test]
fn every_region_of_a_branching_outline_is_capped() {
    let room = |x: f32| cuboid(vec3(x, 0.0, 0.0), vec3(x + 1.0, 1.0, 1.0));
    let lean_to = room(0.0).with(&without(room(1.0), &[0]));
    assert_eq!(open_loops_and_cap(&lean_to, 0), (0, 2.0));
    let terrace = lean_to.with(&without(room(2.0), &[0])).with(&without(room(-1.0), &[1]));
    assert_eq!(open_loops_and_cap(&terrace, 0), (0, 4.0));
    let finned = room(0.0).with(&without(room(1.0), &[0, 1, 2, 3, 4]));
    assert_eq!(open_loops_and_cap(&finned, 0), (1, 1.0));
    assert_eq!(open_loops_and_cap(&room(0.0).with(&room(1.0)), 0), (0, 2.0));
}

#[test]
fn a_duplicate_or_flipped_triangle_leaves_the_cap_whole() {
    let (mut doubled, mut flipped) = (cube(), cube());
    doubled.triangles.push(doubled.triangles[0]);
    flipped.triangles[0].swap(1, 2);
    assert_eq!(open_loops_and_cap(&doubled, 0), (0, 1.0));
    assert_eq!(open_loops_and_cap(&flipped, 0), (0, 1.0));
}

#[test]
fn a_border_that_rests_on_the_plane_is_not_part_of_the_cut() {
    let cup = without(cuboid(vec3(3.0, 0.25, 0.0), vec3(4.0, 1.0, 1.0)), &[2]);
    assert_eq!(open_loops_and_cap(&cube().with(&cup), 0), (0, 1.0));
}

#[test]
fn a_cap_goes_into_a_new_section_a_named_one_or_none() {
    let mut model = cube();
    model.sections = [0, 18]
        .map(|first_index| KerfSection { first_index, index_count: 18, ..Default::default() })
        .to_vec();
    let areas = |desc: KerfSliceDesc| {
        let top = &pieces(&model, &desc)[0];
        (0..top.sections.len()).map(|index| top.area_of(top.section(index))).collect::<Vec<_>>()
    };
    assert_eq!(areas(middle()), [0.5, 1.5, 1.0]);
    assert_eq!(areas(KerfSliceDesc { cap_mode: KERF_CAP_MODE_NONE, ..middle() }), [0.5, 1.5]);
    assert_eq!(
        areas(KerfSliceDesc { cap_mode: KERF_CAP_MODE_SECTION, cap_section: 0, ..middle() }),
        [1.5, 1.5]
    );
}

#[test]
fn a_second_cut_reuses_the_cap_section_of_its_material() {
    let host = Host::default();
    let mut mesh = cube().upload(&host);
    for (normal, cap_material) in [(Vec3::X, 4), (Vec3::Y, 5), (Vec3::Z, 4)] {
        mesh =
            Cut::of(mesh, &KerfSliceDesc { cap_material, ..through(Vec3::ZERO, normal) }).mesh(0);
    }
    let corner = Model::read(mesh);
    let summary =
        |index: usize| (corner.sections[index].material, corner.area_of(corner.section(index)));
    assert_eq!(
        (0..corner.sections.len()).map(summary).collect::<Vec<_>>(),
        [(0, 0.75), (4, 0.5), (5, 0.25)]
    );
}

#[test]
fn cap_uvs_are_planar_and_match_on_both_halves() {
    let turned = KerfSliceDesc {
        cap_uv_scale: [2.0, 3.0],
        cap_uv_offset: [0.5, 0.25],
        cap_uv_rotation: std::f32::consts::FRAC_PI_2,
        ..through(Vec3::ZERO, Vec3::Z)
    };
    for half in pieces(&cube(), &turned) {
        assert_eq!(cap_area(&half), 1.0);
        for vertex in
            cap_triangles(&half).as_flattened().iter().map(|&corner| half.vertices[corner as usize])
        {
            let expected =
                Vec2::new(2.0 * vertex.position.y + 0.5, -3.0 * vertex.position.x + 0.25);
            assert!(vertex.uv.distance(expected) < 1e-6, "{} is not {expected}", vertex.uv);
        }
    }
}

#[test]
fn cap_tangents_follow_u_and_bitangents_v() {
    for (cap_uv_scale, cap_flip_bitangent) in
        [([1.0, 1.0], 0), ([-1.0, 2.0], 0), ([1.0, -1.0], 0), ([1.0, 1.0], 1)]
    {
        let desc = KerfSliceDesc {
            cap_uv_scale,
            cap_flip_bitangent,
            cap_uv_rotation: 0.4,
            ..through(Vec3::ZERO, vec3(0.2, 0.9, -0.4))
        };
        for half in pieces(&icosphere(1), &desc) {
            let triangles = cap_triangles(&half);
            let largest = triangles
                .iter()
                .max_by(|a, b| half.area_of(&[**a]).total_cmp(&half.area_of(&[**b])))
                .unwrap();
            let [a, b, c] = largest.map(|corner| half.vertices[corner as usize]);
            let (edges, steps) =
                ([b.position - a.position, c.position - a.position], [b.uv - a.uv, c.uv - a.uv]);
            let along_u =
                (edges[0] * steps[1].y - edges[1] * steps[0].y) / steps[0].perp_dot(steps[1]);
            let along_v =
                (edges[1] * steps[0].x - edges[0] * steps[1].x) / steps[0].perp_dot(steps[1]);
            let bitangent = a.normal.cross(a.tangent.truncate())
                * a.tangent.w
                * [1.0, -1.0][cap_flip_bitangent as usize];
            assert!(a.normal.distance(edges[0].cross(edges[1]).normalize()) < 1e-4);
            assert!(a.tangent.truncate().distance(along_u.normalize()) < 1e-4);
            assert!(bitangent.distance(along_v.normalize()) < 1e-4);
        }
    }
}

#[test]
fn loops_give_the_outline_with_holes_turning_the_other_way() {
    let host = Host::default();
    let cut = Cut::of(crate::cases::slab(&["###", "#.#", "###"]).upload(&host), &middle());
    let mut measures = Vec::new();
    for (points, is_closed) in cut.loops() {
        assert!(is_closed && points.iter().all(|point| point.y == 0.25));
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        measures.push((
            edges().map(|(a, b)| a.cross(*b).y / 2.0).sum::<f32>(),
            edges().map(|(a, b)| a.distance(*b)).sum::<f32>(),
        ));
    }
    measures.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(measures, [(-1.0, 4.0), (9.0, 12.0)]);
}
