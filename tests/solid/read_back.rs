//! Pieces that the host reads back and creates again, against the answer that they inherited.

use crate::asking::{keeping, pitted_tile, roles, upload};
use crate::*;
use kerf::glam::{Vec2, Vec3, vec2};
use kerf_testkit::assets::load;
use kerf_testkit::fracture::cells;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, lathe};

/// Lids are not read back, and those that are made anew may span a bent hole a little otherwise.
/// A pit or an opening that is taken for solid adds more than the whole.
const LID_SHARE: f64 = 0.05;

/// Each piece that has a cap, with the mesh that is made from its buffers.
fn made_again(host: &Host, whole: &Model, cut: &Cut) -> Vec<[KerfMesh; 2]> {
    let thickness = whole.diagonal() as f32 / 1000.0;
    let pairs = (0..cut.info.piece_count).map(|piece| cut.mesh(piece)).filter_map(|piece| {
        let model = Model::read(piece);
        let again = upload(host, &model, |desc| desc.sheet_thickness = thickness);
        (cap_area(&model) > 0.0).then_some([piece, again])
    });
    pairs.collect()
}

fn same_roles([piece, again]: [KerfMesh; 2]) -> Verdict {
    require(roles(piece) == roles(again), || "the roles differ".to_owned())
}

fn assert_kept(model: &Model, planes: impl IntoIterator<Item = Plane>) {
    let (host, mut verdicts) = (Host::default(), Vec::new());
    let mesh = model.upload(&host);
    let allowed = LID_SHARE * mesh_mass(mesh).volume;
    for plane in planes {
        for pair in made_again(&host, model, &Cut::of(mesh, &plane.desc())) {
            let [before, after] = pair.map(|mesh| mesh_mass(mesh).volume);
            let same_mass = require((before - after).abs() <= allowed, || {
                format!("{before} has become {after}")
            });
            verdicts.push((plane.to_string(), same_roles(pair).and(same_mass)));
        }
    }
    assert!(!verdicts.is_empty());
    assert_all(verdicts);
}

/// Seeded ones through the rim, and level ones at these heights.
fn planes(tile: &Model, heights: &[f32]) -> Vec<Plane> {
    let (mut random, (min, max)) = (Random(1), tile.bounds());
    let tilted = (0..40)
        .map(|_| Plane::new(random.point(0.9 * min, 0.9 * max).with_y(0.03), random.direction()));
    tilted.chain(heights.iter().map(|&y| Plane::new(Vec3::Y * y, Vec3::Y))).collect()
}

#[test]
fn a_pit_stays_a_sheet() {
    let tile = pitted_tile();
    assert_kept(&tile, planes(&tile, &[0.03, 0.07]));
    let Some(grate) = load("props/floor_tile_big_grate.glb") else { return };
    assert_kept(&grate, planes(&grate, &[-0.05, 0.0, 0.03]));
}

#[test]
fn a_pit_stays_a_sheet_in_shards() {
    let (host, tile) = (Host::default(), pitted_tile());
    let mesh = tile.upload(&host);
    assert_all((0..10).flat_map(|seed| {
        let pairs = made_again(&host, &tile, &Cut::fractured(mesh, &cells(6, seed)));
        pairs.into_iter().map(move |pair| (format!("seed {seed}"), same_roles(pair)))
    }));
}

#[test]
fn an_arc_of_a_hoop_without_its_inner_face_is_not_filled_in() {
    let is_inner = |corners: [Vec3; 3]| corners.iter().all(|at| at.with_y(0.0).length() < 1.01);
    let ring = lathe(&[Vec2::X, vec2(1.1, 0.0), vec2(1.1, 0.2), vec2(1.0, 0.2)], 12);
    let mut random = Random(2);
    let upright = |_| {
        Plane::new(
            random.point(Vec3::splat(-0.6), Vec3::splat(0.6)),
            random.direction().with_y(0.0),
        )
    };
    assert_kept(&keeping(ring, |it| !is_inner(it)), (0..20).map(upright));
}

#[test]
fn an_open_foot_that_ends_in_the_plane_is_no_pit() {
    let bridge = blocks(&[[0, 0, 0], [0, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0], [2, 1, 0]]);
    let bridge = keeping(bridge, |corners| corners.iter().any(|at| at.y != 1.0));
    assert_kept(&bridge, [Plane::new(Vec3::Y, Vec3::Y)]);
}
