//! The context's limits.

use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::cloth::{Cloth, FRAME, Recipe};
use kerf_testkit::host::{Host, made, ok, refused};
use kerf_testkit::model::Model;
use kerf_testkit::shapes::on_circle;

fn attach_ball(host: &Host, cloth: Cloth) {
    let desc = KerfColliderDesc::default();
    let ball = made(|ball| unsafe { kerf_collider_create(host.context, &desc, ball) });
    ok(unsafe { kerf_cloth_set_colliders(cloth.0, &ball, 1) });
}

#[test]
fn nothing_takes_a_context_past_its_bytes() {
    const LIMIT: u64 = 1_400_000;
    let host = Host::with(&KerfContextDesc { max_bytes: LIMIT, ..Default::default() });
    let cloth = Recipe::level(40).create(&host).pin([0, 39]).run(FRAME);
    let sees = |call: &dyn Fn() -> KerfStatus| {
        let before = cloth.save();
        refused(call(), KERF_STATUS_LIMIT_EXCEEDED, "max_bytes");
        assert!(cloth.save() == before && host.info().live_bytes <= LIMIT);
    };
    let step = || unsafe { kerf_cloth_step(&cloth.0, 1, FRAME) };
    cloth.adjust(|settings| settings.self_collision = 1);
    sees(&step);
    cloth.adjust(|settings| settings.self_collision = 0);
    attach_ball(&host, cloth);
    sees(&step);
    ok(unsafe { kerf_cloth_set_colliders(cloth.0, std::ptr::null(), 0) });

    let pairs = Vec::from_iter((0..20_000).map(|at| [at % 1500, 1500 + at / 1500]));
    let seam =
        KerfClothSewDesc { pairs: pairs.as_ptr().cast(), pair_count: 20_000, ..Default::default() };
    sees(&|| unsafe { kerf_cloth_sew(cloth.0, &seam) });

    // An edit can be undone though there is no room for two such cloths.
    let state = cloth.save();
    cloth.split(80..120);
    ok(cloth.try_restore(&state));

    cloth.adjust(|settings| settings.tear_strain = 0.0);
    assert!(cloth.run(1.0).info().particle_count > 1700);
    assert!(host.info().live_bytes <= LIMIT, "{} bytes are held", host.info().live_bytes);
}

#[test]
fn a_split_takes_place_whole_or_not_at_all() {
    // Four pages on one spine, whose two particles each become four.
    let tips = [Vec3::Y, Vec3::Z, Vec3::NEG_Y, Vec3::NEG_Z];
    let pages = (2..6).map(|tip| [0, 1, tip]).collect();
    let book = Model::new([Vec3::ZERO, Vec3::X].into_iter().chain(tips), pages);
    for (max_particles, expected) in
        [(11, (KERF_STATUS_LIMIT_EXCEEDED, 6)), (12, (KERF_STATUS_OK, 12))]
    {
        let host = Host::with(&KerfContextDesc { max_particles, ..Default::default() });
        let cloth = Recipe::of_model(&host, &book).create(&host);
        let status = unsafe { kerf_cloth_split(cloth.0, [0, 1].as_ptr(), 2) };
        assert_eq!((status, cloth.info().particle_count), expected);
    }
}

#[test]
fn tearing_stops_at_the_limit_on_particles() {
    let host = Host::with(&KerfContextDesc { max_particles: 70, ..Default::default() });
    let sheet = Recipe::level(8).with(|it| it.settings.tear_strain = 0.0).create(&host).pin([0, 7]);
    assert_eq!(sheet.run(1.0).info().particle_count, 70);
}

#[test]
fn a_particle_has_at_most_1024_triangles() {
    let host = Host::default();
    let create = |count: u32| {
        let rim = (0..count).map(|at| on_circle(at, count).extend(0.0));
        let slices = (0..count).map(|at| [count, at, (at + 1) % count]).collect();
        let disc = Model::new(rim.chain([Vec3::ZERO]), slices);
        Recipe::of_model(&host, &disc).try_create(&host, &mut KerfCloth::default())
    };
    ok(create(1024));
    refused(create(1025), KERF_STATUS_LIMIT_EXCEEDED, "shares a corner");
}
