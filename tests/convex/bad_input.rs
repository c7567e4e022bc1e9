//! Each fault gets a status and a message, and changes nothing.

use crate::clouds;
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::host::{Host, buffer, ok, refused};
use kerf_testkit::hull::*;
use kerf_testkit::shapes;
use std::ptr::{null, null_mut};

const INVALID: KerfStatus = KERF_STATUS_INVALID_ARGUMENT;

#[track_caller]
fn assert_not_built(host: &Host, desc: &KerfHullDesc, status: KerfStatus, words: &str) {
    let (mut hull, before) = (KerfHull { id: 7 }, host.info().live_objects);
    refused(unsafe { kerf_hull_create(host.context, desc, &mut hull) }, status, words);
    assert_eq!((hull.id, host.info().live_objects), (7, before));
}

#[test]
fn bad_points_and_options_are_refused() {
    let host = Host::with(&KerfContextDesc { max_vertices: 100, ..Default::default() });
    let cube = clouds::cube_corners();
    let mut broken = cube.clone();
    broken[5].y = f32::NAN;
    assert_not_built(&host, &points_desc(&broken), INVALID, "points[5]");
    for flat in [&cube[..1], &cube[..2], &cube[..3], &cube[..4], &[Vec3::ONE; 9]] {
        assert_not_built(&host, &points_desc(flat), INVALID, "flat");
    }
    let (good, many) = (points_desc(&cube), clouds::lattice(5));
    assert_not_built(&host, &points_desc(&many), KERF_STATUS_LIMIT_EXCEEDED, "max_vertices");
    assert_not_built(&host, &KerfHullDesc::default(), INVALID, "0 are given");
    assert_not_built(&host, &KerfHullDesc { plane_count: 6, ..good }, INVALID, "2 are given");
    assert_not_built(&host, &KerfHullDesc { thicken_flat: 2, ..good }, INVALID, "thicken_flat");
    let caps = KerfHullCaps { max_faces: 3, ..Default::default() };
    assert_not_built(&host, &KerfHullDesc { caps, ..good }, INVALID, "max_faces is 3");
    let points = KerfStream { data: null(), ..good.points };
    assert_not_built(&host, &KerfHullDesc { points, ..good }, KERF_STATUS_NULL_POINTER, "points");
}

#[test]
fn planes_that_hold_no_solid_are_refused() {
    let host = Host::default();
    let side = |normal: DVec3| KerfPlane { normal: normal.into(), distance: 1.0 };
    let sides = DVec3::AXES.map(|axis| [side(axis), side(-axis)]).concat();
    let check = |planes: &[KerfPlane], status, words| {
        let (plane_count, planes) = (planes.len() as u32, planes.as_ptr());
        let desc = KerfHullDesc { planes, plane_count, ..Default::default() };
        assert_not_built(&host, &desc, status, words);
    };
    let with = |extra: KerfPlane| [&sides[..], &[extra]].concat();
    check(&sides[..3], INVALID, "at least 4");
    check(&sides[..5], INVALID, "open");
    check(&with(KerfPlane { distance: -2.0, ..sides[0] }), INVALID, "nothing lies behind");
    check(&with(KerfPlane { distance: -1.0, ..sides[0] }), INVALID, "flat");
    check(&with(side(DVec3::ZERO)), INVALID, "planes[6]: the plane's normal is zero");
    check(&sides.repeat(700), KERF_STATUS_LIMIT_EXCEEDED, "4200 planes");
}

#[test]
fn a_failed_split_leaves_no_handle_behind() {
    let host = Host::with(&KerfContextDesc { max_nodes: 2, ..Default::default() });
    let [cube, stale] = [(); 2].map(|()| hull_around(&host, &clouds::cube_corners()));
    ok(kerf_hull_destroy(stale));
    let mesh = KerfHull { id: shapes::cube().upload(&host).id };
    let (good, before) = (split_through(Vec3::ZERO, Vec3::X), host.info());
    let check = |hulls: &[KerfHull], desc: KerfHullSplitDesc, status, words| {
        let ([mut front, mut back], mut dropped) = ([[KerfHull { id: 7 }; 3]; 2], 7);
        let (to_front, to_back, count) =
            (front.as_mut_ptr(), back.as_mut_ptr(), hulls.len() as u32);
        let found = unsafe {
            kerf_hull_split(hulls.as_ptr(), count, &desc, to_front, to_back, &mut dropped)
        };
        refused(found, status, words);
        assert_eq!((front[0].id, back[0].id, dropped), (7, 7, 7));
        assert_eq!((host.info().live_objects, host.info().live_bytes), (2, before.live_bytes));
    };
    check(&[cube, stale], good, KERF_STATUS_STALE_HANDLE, "hulls[1]");
    check(&[cube, mesh], good, KERF_STATUS_WRONG_HANDLE_KIND, "mesh handle");
    check(&[cube, KerfHull::default()], good, KERF_STATUS_NULL_HANDLE, "hulls[1]");
    check(&[cube; 3], good, KERF_STATUS_LIMIT_EXCEEDED, "max_nodes");
    check(&[cube], KerfHullSplitDesc::default(), INVALID, "normal is zero");
    check(&[cube], split_through(Vec3::NAN, Vec3::X), INVALID, "not finite");
    check(&[cube], KerfHullSplitDesc { min_size: f32::NAN, ..good }, INVALID, "min_size");
    let status = unsafe { kerf_hull_split(&cube, 1, &good, null_mut(), null_mut(), null_mut()) };
    refused(status, KERF_STATUS_NULL_POINTER, "both null");
}

#[test]
fn short_and_narrow_buffers_are_left_untouched() {
    let host = Host::default();
    let (hull, short) = (hull_around(&host, &clouds::prism(200)), KERF_STATUS_BUFFER_TOO_SMALL);
    let (mut points, mut bytes) = ([Vec3::ONE; 399], [7u8; 4000]);
    let room = buffer(&mut points, KERF_FORMAT_F32, 3);
    refused(unsafe { kerf_hull_read_vertices(hull, &room) }, short, "400 are needed");
    let room = buffer(&mut bytes, KERF_FORMAT_U8, 1);
    refused(unsafe { kerf_hull_read_indices(hull, 0, &room) }, INVALID, "does not fit");
    refused(unsafe { kerf_hull_read_face_indices(hull, 2, &room) }, INVALID, "winding");
    assert_eq!((points, bytes), ([Vec3::ONE; 399], [7; 4000]));
}
