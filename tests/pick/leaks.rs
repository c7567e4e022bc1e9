//! Rays aimed at vertices and edges. Where one goes past its mark, exact arithmetic must agree
//! that it crosses none of the triangles there; and what it hits, it must exactly cross.

use crate::any_placement;
use crate::oracle::{Triangle, crosses_exactly, triangles_of};
use kerf::ffi::*;
use kerf::glam::{DAffine3, DVec3};
use kerf_testkit::assets::load;
use kerf_testkit::host::Host;
use kerf_testkit::model::Model;
use kerf_testkit::pick::ground::Ground;
use kerf_testkit::pick::*;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cube, icosphere};
use std::collections::HashMap;

/// Each test casts this many, times `KERF_LEAK_RAYS` over a million if that is set.
fn share_of_rays(rays: usize) -> usize {
    let total = std::env::var("KERF_LEAK_RAYS").map_or(1_000_000, |total| total.parse().unwrap());
    rays * total / 1_000_000
}

/// A vertex, the middle of an edge, or any point of an edge.
fn mark(random: &mut Random, from: DVec3, to: DVec3) -> DVec3 {
    from.lerp(to, [0.0, 0.0, 0.5, random.between(0.0, 1.0).into()][random.below(4)])
}

/// Half are rounded to `f32` as an engine's are, and half pass within a rounding of `f64`.
fn aim(random: &mut Random, eye: DVec3, mark: DVec3) -> KerfRay {
    let rounded = |vector: DVec3| vector.as_vec3().as_dvec3();
    match random.below(2) {
        0 => ray(eye, mark - eye),
        _ => ray(rounded(eye), rounded((mark - rounded(eye)).normalize())),
    }
}

fn goes_past(ray: &KerfRay, mark: DVec3, hit: Option<KerfHit>) -> bool {
    hit.is_none_or(|hit| hit.distance > mark.distance(ray.origin.into()) * 1.000_01)
}

/// Asserts that none of the triangles at the mark is crossed nearer than the hit.
#[track_caller]
fn assert_no_leak(ray: &KerfRay, hit: Option<KerfHit>, placement: &DAffine3, corners: Triangle) {
    let [a, b, c] = corners.map(|corner| placement.transform_point3(corner));
    let (normal, direction) = ((b - a).cross(c - a), DVec3::from(ray.direction).normalize());
    let distance = normal.dot(a - DVec3::from(ray.origin)) / normal.dot(direction);
    let is_nearer = hit.is_none_or(|hit| distance >= 0.0 && distance < hit.distance * (1.0 - 1e-7));
    assert!(!(is_nearer && crosses_exactly(ray, placement, corners)), "{ray:?} leaks, to {hit:?}");
}

/// The triangles of the cells around a sample.
fn around(ground: &Ground, [x, z]: [u32; 2]) -> impl Iterator<Item = Triangle> {
    let near = |at: u32, cells: u32| at.saturating_sub(1)..(at + 1).min(cells);
    let [columns, rows] = ground.cells;
    let cells = near(z, rows).flat_map(move |z| near(x, columns).map(move |x| z * columns + x));
    cells.flat_map(|cell| [2 * cell, 2 * cell + 1]).map(|number| ground.corners(number))
}

/// Straight above the mark, or anywhere above it.
fn eye_above(random: &mut Random, mark: DVec3, width: f64) -> DVec3 {
    let way = random.direction().as_dvec3();
    let way = if random.below(8) == 0 { DVec3::Y } else { way.with_y(way.y.abs() + 0.2) };
    mark + way * width * f64::from(random.between(0.01, 0.5))
}

fn from_above(ground: &Ground, rays: usize) {
    let (host, mut random) = (Host::default(), Random(1));
    let (terrain, width) = (ground.create(&host), ground.position(ground.cells).x);
    for number in 0..share_of_rays(rays) {
        let sample @ [x, z] = ground.inner_sample(&mut random);
        let diagonal = [[x + 1, z + 1], [x - 1, z + 1]][ground.diagonal as usize];
        let other = [[x + 1, z], [x, z + 1], diagonal][random.below(3)];
        let mark = mark(&mut random, ground.position(sample), ground.position(other));
        let eye = eye_above(&mut random, mark, width);
        let ray = aim(&mut random, eye, mark);
        let hit = terrain.cast(&ray);
        if goes_past(&ray, mark, hit) {
            around(ground, sample)
                .for_each(|it| assert_no_leak(&ray, hit, &DAffine3::IDENTITY, it));
        }
        if let Some(hit) = hit.filter(|_| number % 16 == 0) {
            assert!(crosses_exactly(&ray, &DAffine3::IDENTITY, ground.corners(hit.triangle)));
        }
    }
}

#[test]
fn real_terrains_do_not_leak_from_above() {
    let (Some(alps), Some(jacksboro)) = (Ground::alps(), Ground::jacksboro()) else { return };
    from_above(&alps, 200_000);
    from_above(&Ground { diagonal: KERF_DIAGONAL_ANTI, ..jacksboro }, 200_000);
}

#[test]
fn made_up_terrains_do_not_leak_from_above() {
    from_above(&Ground::hills([77, 130]), 10_000);
    from_above(&Ground::new([20, 20], DVec3::new(100.0, 1.0, 70.0), |_, _| 9), 10_000);
}

#[test]
fn the_seams_of_adjacent_tiles_do_not_leak() {
    const SIDE: u32 = 40;
    let (host, mut random) = (Host::default(), Random(2));
    let mut whole = Ground::alps().unwrap_or_else(|| Ground::hills([3 * SIDE; 2]));
    // With a cell size that an `f32` holds, tiles meet exactly.
    whole.cell_size = whole.cell_size.as_vec2().as_dvec2();
    let slant = any_placement(&mut random, 1e4);
    for (world, is_exact) in [(DAffine3::IDENTITY, true), (slant, false)] {
        let scene = new_scene(&host);
        let tile = |number: u32| {
            let [left, front] = [number % 3 * SIDE, number / 3 * SIDE];
            let sample =
                |x, z| whole.samples[((front + z) * (whole.cells[0] + 1) + left + x) as usize];
            let Ground { cells, samples, .. } = Ground::new([SIDE; 2], DVec3::ONE, sample);
            let ground = Ground { cells, samples, ..whole.clone() };
            let placement =
                world * DAffine3::from_translation(whole.position([left, front]).with_y(0.0));
            add(scene, &terrain_shape(ground.create(&host), &placement), number.into());
            (ground, placement, [left, front])
        };
        let tiles: Vec<_> = (0..9).map(tile).collect();
        for _ in 0..share_of_rays(if is_exact { 180_000 } else { 20_000 }) {
            let seam = SIDE * (1 + random.below(2) as u32);
            let along = 1 + random.below(3 * SIDE as usize - 2) as u32;
            let [sample, other] =
                [[[seam, along], [seam, along + 1]], [[along, seam], [along + 1, seam]]]
                    [random.below(2)];
            let mark = mark(&mut random, whole.position(sample), whole.position(other));
            let eye = eye_above(&mut random, mark, whole.position([3 * SIDE; 2]).x);
            let [eye, mark] = [eye, mark].map(|point| world.transform_point3(point));
            let ray = aim(&mut random, eye, mark);
            let hit = scene.cast(&ray);
            if !goes_past(&ray, mark, hit) {
                continue;
            }
            if is_exact {
                around(&whole, sample).for_each(|it| assert_no_leak(&ray, hit, &world, it));
                continue;
            }
            // Rounded transforms leave real cracks, so each tile answers for its own triangles.
            for (ground, placement, corner) in &tiles {
                let own = [0, 1].map(|axis| sample[axis].wrapping_sub(corner[axis]));
                if own.iter().all(|&at| at <= SIDE) {
                    around(ground, own).for_each(|it| assert_no_leak(&ray, hit, placement, it));
                }
            }
        }
    }
}

fn from_inside(model: &Model, rays: usize) {
    let (host, mut random) = (Host::default(), Random(3));
    let (tree, triangles, (min, max)) =
        (tree_of(&host, model), triangles_of(model), model.bounds());
    let key = |corner: DVec3| (corner + 0.0).to_array().map(f64::to_bits);
    let mut fans: HashMap<_, Vec<Triangle>> = HashMap::new();
    for &corners in &triangles {
        corners.iter().for_each(|&corner| fans.entry(key(corner)).or_default().push(corners));
    }
    let points = std::iter::repeat_with(|| random.point(min, max));
    let eyes: Vec<_> = points.filter(|&point| model.winding_number(point) > 0.5).take(6).collect();
    for round in 0..4 {
        let placement = [DAffine3::IDENTITY, any_placement(&mut random, 10.0)][round % 2];
        let scene = new_scene(&host);
        add(scene, &mesh_shape(tree, &placement), 0);
        for number in 0..share_of_rays(rays) / 4 {
            let (corners, first) = (triangles[random.below(triangles.len())], random.below(3));
            let mark = mark(&mut random, corners[first], corners[(first + 1) % 3]);
            let eye = eyes[random.below(eyes.len())].as_dvec3();
            let [eye, mark] = [eye, mark].map(|point| placement.transform_point3(point));
            let ray = aim(&mut random, eye, mark);
            let hit = if round == 0 { tree.cast(&ray) } else { scene.cast(&ray) };
            let found = hit.unwrap_or_else(|| panic!("{ray:?} leaves a closed mesh"));
            if goes_past(&ray, mark, hit) {
                let fan = &fans[&key(corners[first])];
                fan.iter().for_each(|&corners| assert_no_leak(&ray, hit, &placement, corners));
            }
            if number % 16 == 0 {
                assert!(crosses_exactly(&ray, &placement, triangles[found.triangle as usize]));
            }
        }
    }
}

#[test]
fn real_closed_meshes_do_not_leak_from_inside() {
    let names = ["spot", "blub", "wingnut", "elephant", "cheese", "knot1", "spot_hollow"];
    let names = names.map(|name| format!("meshes/{name}.obj"));
    for name in
        names.iter().map(String::as_str).chain(["meshes/Fox.glb", "cloth/makehuman_body.obj"])
    {
        let Some(model) = load(name) else { return };
        from_inside(&model, 45_000);
    }
}

#[test]
fn made_up_meshes_do_not_leak_from_inside() {
    let stairs = blocks(&[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]);
    [cube(), icosphere(2), stairs].iter().for_each(|model| from_inside(model, 4000));
}

#[test]
fn rays_from_inside_hit_every_vertex_and_edge_midpoint_at_any_scale() {
    let host = Host::default();
    for scale in [1e-5, 1.0, 1e5] {
        for model in [cube(), icosphere(2)].map(|model| model.mapped(|point| point * scale)) {
            let tree = tree_of(&host, &model);
            for [a, b, c] in triangles_of(&model) {
                for mark in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                    let hit = tree.cast(&ray(DVec3::ZERO, mark)).unwrap();
                    crate::assert_at(hit.point, mark, 1e-12 * f64::from(scale));
                }
            }
        }
    }
}

#[test]
fn a_ray_one_rounding_outside_a_triangle_misses() {
    let host = Host::default();
    let tree = tree_of(&host, &cube());
    let terrain = Ground::new([3, 3], DVec3::new(1.5, 1.0, 1.5), |_, _| 0).create(&host);
    let down = |x: f64| ray([x, 9.0, 0.25], DVec3::NEG_Y);
    assert!(tree.cast(&down(0.5)).is_some() && tree.cast(&down(0.5f64.next_up())).is_none());
    assert!(terrain.cast(&down(1.5)).is_some() && terrain.cast(&down(1.5f64.next_up())).is_none());
}
