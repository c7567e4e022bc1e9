//! The error bound, against distances found by brute force.

use crate::{soup, treated};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3, vec3};
use kerf_testkit::assets::load;
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, icosphere, torus};

fn simplified(model: &Model, simplify_error: f32) -> Model {
    treated(model, &KerfLevelDesc { simplify_error, ..Default::default() })
}

fn is_within(limit: f64, point: DVec3, &[a, b, c]: &[DVec3; 3]) -> bool {
    if point.cmplt(a.min(b).min(c) - limit).any() || point.cmpgt(a.max(b).max(c) + limit).any() {
        return false;
    }
    let (normal, sides) = ((b - a).cross(c - a).normalize_or_zero(), [(a, b), (b, c), (c, a)]);
    let is_over = sides.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0);
    let is_beside = |&(from, to): &(DVec3, DVec3)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0))) <= limit
    };
    (is_over && (point - a).dot(normal).abs() <= limit) || sides.iter().any(is_beside)
}

/// Samples corners, edges and insides of each surface.
#[track_caller]
fn assert_near_each_other(before: &Model, after: &Model, limit: f32) {
    let (surfaces, mut random) = ([soup(before), soup(after)], Random(1));
    for (from, to) in [(&surfaces[0], &surfaces[1]), (&surfaces[1], &surfaces[0])] {
        for sample in 0..1500 {
            let mut shares = random.point(Vec3::splat(0.01), Vec3::ONE).as_dvec3();
            (0..sample % 3).for_each(|_| shares[random.below(3)] = 0.0);
            let [a, b, c] = from[random.below(from.len())];
            let point = (a * shares.x + b * shares.y + c * shares.z) / shares.element_sum();
            let limit = f64::from(limit) * 1.0001;
            assert!(to.iter().any(|triangle| is_within(limit, point, triangle)), "{point} strays");
        }
    }
}

#[test]
fn a_finely_divided_box_becomes_twelve_triangles() {
    let cells: Vec<_> = (0..120).map(|at| [at % 4, at / 4 % 5, at / 20]).collect();
    let model = simplified(&blocks(&cells), 1e-4);
    assert_eq!((model.triangles.len(), model.volume(), model.is_closed()), (12, 120.0, true));
}

#[test]
fn closed_models_stay_closed_and_within_the_bound() {
    let real = ["meshes/spot.obj", "meshes/elephant.obj"].map(load);
    for model in real.into_iter().flatten().chain([icosphere(4), torus(96, 32)]) {
        let (min, max) = model.bounds();
        for (share, most) in [(0.001, 1.0), (0.01, 0.35), (0.5, 0.1)] {
            let error = share * min.distance(max);
            let less = simplified(&model, error);
            println!("{} -> {} at {share}", model.triangles.len(), less.triangles.len());
            assert!(less.is_closed() && less.volume() > 0.0);
            assert!(less.triangles.len() as f64 <= most * model.triangles.len() as f64);
            assert_near_each_other(&model, &less, error);
        }
    }
}

#[test]
fn borders_and_the_seams_between_materials_keep_to_the_bound() {
    let point = |at: u32| {
        let (x, z) = ((at % 41) as f32, (at / 41) as f32);
        vec3(x, (x * 0.2).sin() * (z * 0.15).cos(), z + 3.0 * (x * 0.15).sin())
    };
    let quad = |at: u32| [[at, at + 41, at + 1], [at + 1, at + 41, at + 42]];
    let corners = (0..41 * 40).filter(|at| at % 41 < 40);
    let mut model = Model::new((0..41 * 41).map(point), corners.flat_map(quad).collect());
    let half = |material| KerfSection {
        first_index: 4800 * material,
        index_count: 4800,
        material,
        ..Default::default()
    };
    model.sections = vec![half(0), half(1)];
    let less = simplified(&model, 0.2);
    assert!(less.triangles.len() < 600, "{}", less.triangles.len());
    assert!(less.positions().iter().filter(|at| at.x == 0.0).count() < 20);
    for section in 0..2 {
        let [before, after] = [&model, &less]
            .map(|it| Model { triangles: it.section(section).to_vec(), ..it.clone() });
        assert_near_each_other(&before, &after, 0.2);
    }
    assert!(soup(&less).iter().all(|&[a, b, c]| (b - a).cross(c - a).y > 0.0));
}

#[test]
fn a_level_full_of_open_and_branching_edges_keeps_to_the_bound() {
    let Some(model) = load("scenes/zdm2.glb") else { return };
    let less = simplified(&model, 0.05);
    println!("{} -> {}", model.triangles.len(), less.triangles.len());
    assert!(less.triangles.len() < model.triangles.len() * 9 / 10);
    assert_near_each_other(&model, &less, 0.05);
}
