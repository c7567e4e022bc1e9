//! The pieces of one cut do not start inside each other, by the separating axis test.

use kerf::ffi::*;
use kerf::glam::{DVec3, Vec2, Vec3, vec3};
use kerf_testkit::fracture::decompose;
use kerf_testkit::host::{Host, made, ok};
use kerf_testkit::hull::{Solid, hull_around};
use kerf_testkit::messy;
use kerf_testkit::model::Model;
use kerf_testkit::props::props;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cuboid, icosphere, lathe, torus};
use kerf_testkit::slice::{Cut, through};
use std::ptr::null;

fn edges_of(hull: &Solid) -> impl Iterator<Item = DVec3> + Clone {
    let pairs = hull.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let at = |vertex: u32| hull.vertices[vertex as usize].as_dvec3();
    pairs.filter(|(from, to)| from < to).map(move |(from, to)| at(to) - at(from))
}

/// Whether some axis shows at least `gap` between the hulls. A negative gap allows an overlap.
fn are_apart(one: &Solid, other: &Solid, gap: f64) -> bool {
    let extent = |hull: &Solid, axis: DVec3| {
        let heights = hull.vertices.iter().map(|vertex| axis.dot(vertex.as_dvec3()));
        heights.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    };
    let faces = one.faces.iter().chain(&other.faces).map(|face| DVec3::from(face.plane.normal));
    let across = edges_of(one).flat_map(|a| edges_of(other).map(move |b| a.cross(b)));
    DVec3::AXES.into_iter().chain(faces).chain(across.filter_map(DVec3::try_normalize)).any(
        |axis| {
            let (a, b) = (extent(one, axis), extent(other, axis));
            b.0 - a.1 >= gap || a.0 - b.1 >= gap
        },
    )
}

/// Each piece's hulls, once it is checked that they are sound and clear of the other pieces'.
#[track_caller]
fn apart(cut: &Cut, max_vertices: u32, name: &str) -> Vec<Vec<Solid>> {
    let read = |piece| cut.hulls(piece).into_iter().map(Solid::read).collect::<Vec<_>>();
    let pieces: Vec<_> = (0..cut.info.piece_count).map(read).collect();
    let rounding = pieces.iter().flatten().map(Solid::rounding).fold(0.0, f64::max);
    for (number, hulls) in pieces.iter().enumerate() {
        assert!(!hulls.is_empty(), "{name}: piece {number} has no hull");
        for hull in hulls {
            hull.assert_convex(16.0 * rounding);
            assert!(hull.vertices.len() <= max_vertices as usize, "{name}");
            for (earlier, others) in pieces[..number].iter().enumerate() {
                let is_clear = others.iter().all(|other| are_apart(hull, other, -32.0 * rounding));
                assert!(is_clear, "{name}, cap {max_vertices}: pieces {earlier} and {number}");
            }
        }
    }
    pieces
}

fn capped(max_vertices: u32) -> KerfSliceDesc {
    let hull_caps = KerfHullCaps { max_vertices, ..Default::default() };
    KerfSliceDesc { hull_caps, islands: KERF_ISLANDS_TOUCHING, ..Default::default() }
}

/// Shapes whose islands lie within each other's hulls, and the messy ones.
fn shapes() -> Vec<(String, Model)> {
    let cup = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.9, 1.0], [0.9, 0.1], [0.0, 0.1]];
    let marble = icosphere(1).mapped(|point| 0.3 * point + vec3(0.3, 0.6, 0.0));
    let link = torus(12, 6).mapped(|point| vec3(point.x + 1.0, point.z, -point.y));
    let own = [
        ("a marble in a cup", lathe(&cup.map(Vec2::from), 12).with(&marble)),
        ("two links", torus(12, 6).with(&link)),
        ("a ball in a ring", torus(12, 6).with(&icosphere(1).mapped(|point| 0.4 * point))),
        ("a ball", icosphere(2)),
    ];
    let messy = messy::all().into_iter().zip(0..).map(|(shape, seed)| shape.placed(seed % 3));
    let own = own.into_iter().map(|(name, model)| (name.to_owned(), model));
    own.chain(messy.map(|shape| (shape.name, shape.model))).collect()
}

fn fracture_apart(shapes: Vec<(String, Model)>, settings: &[(u32, u32)]) {
    for ((name, model), seed) in shapes.into_iter().zip(0..) {
        let host = Host::default();
        let mesh = model.upload(&host);
        for &(max_hulls, cap) in settings {
            let slice = &capped(cap);
            let desc =
                KerfFractureDesc { cell_count: 20, seed, max_hulls, slice, ..Default::default() };
            apart(&Cut::fractured(mesh, &desc), cap, &name);
        }
    }
}

fn slice_apart(shapes: Vec<(String, Model)>, caps: &[u32]) {
    let mut random = Random(50);
    for (name, model) in shapes {
        let (host, (min, max)) = (Host::default(), model.bounds());
        let mesh = model.upload(&host);
        for max_hulls in [1, 8] {
            let hulls = decompose(mesh, &KerfDecomposeDesc { max_hulls, ..Default::default() }).0;
            for &cap in caps {
                let point = random.point(min.lerp(max, 0.3), min.lerp(max, 0.7));
                let plane = through(point, random.direction()).plane;
                let (hull_count, hulls) = (hulls.len() as u32, hulls.as_ptr());
                let desc = KerfSliceDesc { plane, hulls, hull_count, ..capped(cap) };
                apart(&Cut::of(mesh, &desc), cap, &name);
            }
        }
    }
}

#[test]
fn the_pieces_of_a_fracture_are_apart_under_any_cap() {
    fracture_apart(shapes(), &[(1, u32::MAX), (1, 32), (1, 12), (1, 8), (1, 4), (3, 24)]);
}

#[test]
fn the_pieces_of_a_slice_are_apart_under_any_cap() {
    slice_apart(shapes(), &[u32::MAX, 32, 16, 8, 5]);
}

#[test]
fn the_pieces_of_props_are_apart() {
    fracture_apart(props(), &[(1, u32::MAX), (1, 32)]);
    slice_apart(props(), &[u32::MAX, 32]);
}

#[test]
fn an_inset_leaves_twice_the_margin_between_pieces() {
    let host = Host::default();
    let mesh = cuboid(Vec3::ZERO, vec3(4.0, 4.0, 0.02)).upload(&host);
    for cap in [u32::MAX, 12] {
        let slice = &KerfSliceDesc { hull_inset: 0.04, ..capped(cap) };
        let cut =
            Cut::fractured(mesh, &KerfFractureDesc { cell_count: 12, slice, ..Default::default() });
        let hulls = apart(&cut, cap, "a pane").concat();
        for (number, hull) in hulls.iter().enumerate() {
            assert!(hulls[..number].iter().all(|other| are_apart(hull, other, 0.0799)));
        }
    }
}

#[test]
fn an_island_in_the_mouth_of_another_costs_both_only_the_overlap() {
    // The block reaches 0.2 into the hull of the U, which is 3 by 2 by 1.
    let horseshoe = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [2, 1, 0]]);
    let model = horseshoe.with(&cuboid(vec3(1.2, 1.8, 0.0), vec3(1.8, 3.8, 1.0)));
    let host = Host::default();
    let desc = KerfFractureDesc { cell_count: 1, slice: null(), ..Default::default() };
    let hulls = apart(&Cut::fractured(model.upload(&host), &desc), u32::MAX, "a U").concat();
    let mut heights: Vec<_> = hulls.iter().map(|hull| hull.model().bounds()).collect();
    heights.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    assert!(
        (1.8..=2.0).contains(&heights[0].1.y) && (heights[1].0.y - heights[0].1.y).abs() < 1e-5
    );
    assert!(hulls.iter().map(Solid::volume).sum::<f64>() > 7.2 - 0.2 * 3.0);
}

#[test]
fn what_a_blade_takes_off_is_clear_of_the_hull_that_the_rest_keeps() {
    let fork =
        blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 2, 0], [2, 1, 0], [2, 2, 0]]);
    let host = Host::default();
    let blade: KerfBlade = made(|blade| unsafe { kerf_blade_create(host.context, blade) });
    for x in [-0.5, 1.5] {
        let [hilt, tip] = [[x, 1.5, -1.0], [x, 1.5, 2.0]];
        ok(unsafe { kerf_blade_move(blade, hilt.as_ptr(), tip.as_ptr(), null()) });
    }
    let hulls = &hull_around(&host, &fork.positions());
    let cut =
        Cut::of(fork.upload(&host), &KerfSliceDesc { blade, hulls, hull_count: 1, ..capped(32) });
    let pieces = apart(&cut, 32, "a fork");
    assert_eq!(pieces.len(), 2);
    let holds =
        |piece: usize, at: Vec3| pieces[piece].iter().any(|hull| hull.overshoot(&[at]) < 0.0);
    assert!(
        holds(0, vec3(0.4, 2.3, 0.5))
            && holds(1, vec3(2.5, 2.9, 0.5))
            && holds(1, vec3(0.1, 1.4, 0.5))
    );
}
