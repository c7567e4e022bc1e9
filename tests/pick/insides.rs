//! A mesh tree holds what its mesh's solids enclose, judged by each shape's sound twin.

use crate::meshes::contains;
use crate::oracle::{distance_to, triangles_of};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, ok, stream};
use kerf_testkit::messy::{self, Messy};
use kerf_testkit::model::Model;
use kerf_testkit::pick::{tree_of, tree_over};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, cuboid};
use kerf_testkit::slice::{Cut, through};
use std::ptr::null;

fn refit(tree: KerfMeshTree, positions: &[Vec3]) {
    ok(unsafe { kerf_mesh_tree_refit(tree, &stream(positions, KERF_FORMAT_F32, 3), null()) });
}

/// Stretches, shears, mirrors and moves a shape clear of where it was.
fn bend(at: Vec3) -> Vec3 {
    Vec3::new(40.0 - 2.0 * at.x, at.y + 0.5 * at.x, 0.7 * at.z + 0.2 * at.y)
}

#[track_caller]
fn assert_holds_its_solids(tree: KerfMeshTree, shape: &Messy) {
    let ((min, max), mut random) = (shape.model.bounds(), Random(7));
    let (margin, twin) = (0.1 * min.distance(max), triangles_of(&shape.solids));
    let mut inside = 0;
    for point in (0..400).map(|_| random.point(min - margin, max + margin)) {
        // A crack is this wide, and may be closed on either side.
        if distance_to(&twin, point.as_dvec3()) > 1e-3 * f64::from(margin) {
            let expected = shape.solids.winding_number(point).abs() > 0.5;
            assert_eq!(contains(tree, point.as_dvec3()), expected, "{} at {point}", shape.name);
            inside += u32::from(expected);
        }
    }
    assert_eq!(inside > 0, shape.has_solid(), "{}", shape.name);
}

#[test]
fn messy_solids_hold_their_inside_and_sheets_hold_nothing() {
    let host = Host::default();
    for shape in messy::all().iter().flat_map(|shape| [0, 1].map(|seed| shape.placed(seed))) {
        assert_holds_its_solids(tree_of(&host, &shape.model), &shape);
    }
    let inside_out = tree_of(&host, &cube().inside_out());
    assert!(contains(inside_out, DVec3::ZERO) && !contains(inside_out, DVec3::X * 2.0));
}

#[test]
fn lids_follow_a_refit_whether_or_not_the_tree_was_asked_before() {
    let host = Host::default();
    for (shape, is_asked) in messy::all().iter().flat_map(|shape| [(shape, false), (shape, true)]) {
        let (tree, bent) = (tree_of(&host, &shape.model), shape.clone().mapped(bend));
        if is_asked {
            contains(tree, DVec3::ZERO);
        }
        refit(tree, &bent.model.positions());
        assert_holds_its_solids(tree, &bent);
    }
}

/// The cut crosses the lid, which so gains corners that no drawn triangle has.
#[test]
fn the_lids_that_a_piece_inherits_follow_a_refit() {
    let (host, mut random) = (Host::default(), Random(8));
    let (on_plane, normal) = (Vec3::splat(0.45), Vec3::new(1.0, 0.3, 0.2));
    let cut = Cut::of(messy::bottomless_box().model.upload(&host), &through(on_plane, normal));
    for piece in 0..2 {
        let (tree, model) = (tree_over(cut.mesh(piece)), Model::read(cut.mesh(piece)));
        refit(tree, &model.mapped(bend).positions());
        for point in (0..400).map(|_| random.point(Vec3::splat(-0.2), Vec3::splat(1.2))) {
            let is_in_box = point.cmpgt(Vec3::ZERO).all() && point.cmplt(Vec3::ONE).all();
            let is_front = (point - on_plane).dot(normal) > 0.0;
            let expected = is_in_box && is_front == (cut.side(piece) == KERF_SIDE_FRONT);
            assert_eq!(contains(tree, bend(point).as_dvec3()), expected, "{point}");
        }
    }
}

#[test]
fn a_crack_that_a_refit_opens_lets_nothing_out() {
    let (host, whole) = (Host::default(), cuboid(Vec3::ZERO, Vec3::ONE));
    let mut model = whole.clone();
    model.vertices =
        whole.triangles.as_flattened().iter().map(|&at| whole.vertices[at as usize]).collect();
    model.triangles =
        (0..whole.triangles.len() as u32).map(|at| [0, 1, 2].map(|it| 3 * at + it)).collect();
    let (tree, mut positions) = (tree_of(&host, &model), model.positions());
    let on_top = |corners: &&mut [Vec3]| corners.iter().all(|corner| corner.z == 1.0);
    positions.chunks_mut(3).filter(on_top).flatten().for_each(|corner| corner.x += 0.1);
    refit(tree, &positions);
    assert!(contains(tree, DVec3::new(0.05, 0.4, 0.5)), "under the gap");
    assert!(!contains(tree, DVec3::new(1.05, 0.4, 0.5)), "under the overhang");
}

/// Lines through these points run along faces, edges and diagonals.
#[test]
fn every_point_on_the_surface_counts_and_none_beside_it() {
    let host = Host::default();
    let steps = [-1e-12, 0.0, 1e-12, 0.25, 0.5, 1.0 - 1e-12, 1.0, 1.0 + 1e-12];
    // It widens the bounds, which would settle the points outside.
    let far = [-3.0, 3.0].map(|at| cube().mapped(|corner| corner + at));
    for shape in [messy::bottomless_box(), messy::box_with_a_turned_triangle()] {
        let (min, max) = shape.model.bounds();
        let unit = shape.model.mapped(|at| (at - min) / (max - min));
        let tree = tree_of(&host, &unit.with(&far[0]).with(&far[1]));
        for at in 0..steps.len().pow(3) {
            let point = DVec3::from([at % 8, at / 8 % 8, at / 64].map(|step| steps[step]));
            let expected = point.cmpge(DVec3::ZERO).all() && point.cmple(DVec3::ONE).all();
            assert_eq!(contains(tree, point), expected, "{} at {point}", shape.name);
        }
    }
    let cape = messy::cape().model;
    let tree = tree_of(&host, &cape);
    assert!(cape.positions().iter().all(|corner| contains(tree, corner.as_dvec3())));
}

#[test]
fn only_the_first_question_allocates_wherever_it_is_asked() {
    let (host, model) = (Host::default(), messy::bottomless_box().model);
    let tree = tree_of(&host, &model);
    assert!(!contains(tree, DVec3::splat(1e9)));
    for middle in [Vec3::splat(0.5), bend(Vec3::splat(0.5))] {
        let (is_inside, usage) = measure(|| contains(tree, middle.as_dvec3()));
        assert!(is_inside && usage.calls == 0, "{usage:?}");
        refit(tree, &model.clone().mapped(bend).positions());
    }
}
