//! Overlap queries, against sphere casts and closed forms.

use crate::scenes::{any_shape, every_shape};
use crate::shapes::cast_at;
use crate::{any_placement, any_turn, point_within};
use kerf::ffi::*;
use kerf::glam::{DAffine3, DMat3, DVec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, ok, refused};
use kerf_testkit::pick::*;
use kerf_testkit::random::Random;
use std::ptr::{null, null_mut};

fn touched(scene: KerfScene, volume: &KerfShapeDesc, query: *const KerfQueryDesc) -> Vec<u64> {
    let (mut found, mut count) = ([KerfSelected::default(); 64], 0);
    let list = || {
        ok(unsafe {
            kerf_scene_overlap(scene, volume, query, found.as_mut_ptr(), 64, 0, &mut count)
        })
    };
    assert_eq!(measure(list).1.calls, 0);
    let mut users: Vec<_> = found[..count as usize].iter().map(|it| it.user).collect();
    users.sort_unstable();
    users
}

#[test]
fn a_sphere_or_a_capsule_touches_what_a_ball_meets_along_its_axis() {
    let (host, mut random, mut total) = (Host::default(), Random(4), 0);
    let (scene, every) = (new_scene(&host), every_shape(&host));
    let mut shapes: Vec<_> = (0..150).map(|_| any_shape(&every, &mut random, 9.0)).collect();
    shapes.push(shape(KERF_SHAPE_KIND_PLANE, &any_placement(&mut random, 3.0)));
    (0..).zip(&shapes).for_each(|(user, shape)| _ = add(scene, shape, user));
    for round in 0..600 {
        let (from, radius) = (point_within(&mut random, 9.0), f64::from(random.between(0.01, 2.0)));
        let (direction, length) =
            (random.direction().as_dvec3().normalize(), f64::from(round % 2 * 5));
        let (kind, to) = (
            [KERF_SHAPE_KIND_SPHERE, KERF_SHAPE_KIND_CAPSULE][round as usize % 2],
            from + direction * length,
        );
        let ends = [from.x, from.y, from.z, to.x, to.y, to.z];
        let volume =
            KerfShapeDesc { kind, center: from.into(), ends, radius, ..Default::default() };
        let ball = KerfRay { radius, max_distance: length, ..ray(from, direction) };
        let meets = |user: &u64| {
            cast_at(&shapes[*user as usize], &ball, &KerfQueryDesc::default()).is_some()
        };
        let expected: Vec<_> = (0..151).filter(meets).collect();
        assert_eq!(touched(scene, &volume, null()), expected, "round {round}");
        total += expected.len();
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn two_boxes_touch_unless_an_axis_separates_them() {
    let (host, mut random, mut total) = (Host::default(), Random(5), 0);
    let mut any_box = || {
        let (placed, turn) = (any_placement(&mut random, 3.0), any_turn(&mut random));
        let desc =
            KerfShapeDesc { rotation: turn.to_array(), ..shape(KERF_SHAPE_KIND_BOX, &placed) };
        (desc, placed.translation, placed.matrix3 * DMat3::from_quat(turn) * 0.5)
    };
    let (scene, boxes) = (new_scene(&host), [(); 40].map(|()| any_box()));
    (0..).zip(&boxes).for_each(|(user, it)| _ = add(scene, &it.0, user));
    for (volume, center, sides) in (0..200).map(|_| any_box()) {
        let touches = |user: &u64| {
            let (_, other_center, other_sides) = boxes[*user as usize];
            let edges: Vec<_> = [sides, other_sides]
                .iter()
                .flat_map(|it| [it.x_axis, it.y_axis, it.z_axis])
                .collect();
            let mut axes = edges.iter().flat_map(|a| edges.iter().map(|&b| a.cross(b)));
            axes.all(|axis| {
                axis.dot(center - other_center).abs()
                    <= edges.iter().map(|it| it.dot(axis).abs()).sum()
            })
        };
        let expected: Vec<_> = (0..40).filter(touches).collect();
        assert_eq!(touched(scene, &volume, null()), expected);
        total += expected.len();
    }
    assert!(total > 400, "{total}");
}

#[test]
fn a_touch_counts_far_from_the_origin_and_filters_apply() {
    let (host, far) = (Host::default(), DVec3::splat(1e9));
    let at = |kind, x: f64| shape(kind, &DAffine3::from_translation(far + DVec3::X * x));
    let scene = new_scene(&host);
    let first = add(scene, &at(KERF_SHAPE_KIND_BOX, 0.0), 1);
    add(scene, &at(KERF_SHAPE_KIND_SPHERE, 2.0), 2);
    for kind in [KERF_SHAPE_KIND_BOX, KERF_SHAPE_KIND_SPHERE, KERF_SHAPE_KIND_CAPSULE] {
        assert_eq!(
            [1.0, 1.0001, 0.9999].map(|x| touched(scene, &at(kind, x), null())),
            [vec![1, 2], vec![2], vec![1]]
        );
    }
    let query = KerfQueryDesc { ignore: &first, ignore_count: 1, ..Default::default() };
    assert_eq!(touched(scene, &at(KERF_SHAPE_KIND_BOX, 1.0), &query), [2]);
    let status = unsafe {
        kerf_scene_overlap(scene, &at(KERF_SHAPE_KIND_PLANE, 0.0), null(), null_mut(), 0, 0, &mut 0)
    };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "have a volume");
}
