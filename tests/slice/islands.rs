//! Which parts of a half stay together.

use crate::assert_cut;
use crate::cases::slab;
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat3, Vec3, vec3};
use kerf_testkit::assets::load;
use kerf_testkit::character::rectangle;
use kerf_testkit::fracture::cells;
use kerf_testkit::host::{Host, buffer, info, ok};
use kerf_testkit::messy::{
    Messy, bottomless_ring_wall, box_with_a_loose_side, cards, straw, wall_with_buried_dishes,
};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cuboid, icosphere, torus};
use kerf_testkit::slice::{Cut, pieces, through};
use std::collections::{HashMap, HashSet};

fn divided(islands: KerfIslands, point: Vec3, normal: Vec3) -> KerfSliceDesc {
    KerfSliceDesc { islands, ..through(point, normal) }
}

fn shell_count(mesh: KerfMesh) -> u32 {
    info::<KerfTopologyInfo>(|info| unsafe { kerf_mesh_get_topology(mesh, info) }).shell_count
}

fn centred(half_side: f32) -> Model {
    cuboid(Vec3::splat(-half_side), Vec3::splat(half_side))
}

#[test]
fn the_prongs_of_a_fork_come_off_one_by_one() {
    let fork =
        slab(&["#.#.#", "#.#..", "#####"]).with(&cuboid(vec3(4.0, 0.0, 5.0), vec3(5.0, 1.0, 6.0)));
    for islands in [KERF_ISLANDS_CONNECTED, KERF_ISLANDS_TOUCHING] {
        let expected = [(1.5, 1.0), (1.5, 1.0), (1.0, 0.0), (6.0, 2.0), (1.0, 0.0)];
        assert_cut(&fork, &divided(islands, Vec3::Z * 1.5, Vec3::NEG_Z), &expected);
    }
}

#[test]
fn small_pieces_can_be_dropped() {
    let host = Host::default();
    let mesh = slab(&["#....", "#.#..", "#.#.#", "#####"]).upload(&host);
    let desc = KerfSliceDesc {
        min_volume: 1.0,
        ..divided(KERF_ISLANDS_CONNECTED, Vec3::Z * 2.5, Vec3::NEG_Z)
    };
    let volumes = |desc| {
        let cut = Cut::of(mesh, &desc);
        (cut.models().iter().map(Model::volume).collect::<Vec<_>>(), cut.info.dropped_piece_count)
    };
    assert_eq!(volumes(desc), (vec![2.5, 1.5, 6.5], 1));
    let squashed = KerfTransform { y_axis: [0.0, 0.5, 0.0], ..Default::default() };
    assert_eq!(volumes(KerfSliceDesc { transform: &squashed, ..desc }), (vec![2.5, 6.5], 2));
}

#[test]
fn a_cavity_stays_with_its_solid_and_what_rattles_in_it_does_not() {
    let rattle = centred(4.0)
        .with(&centred(2.0).inside_out())
        .with(&centred(1.0))
        .with(&centred(0.5).inside_out());
    for islands in [KERF_ISLANDS_CONNECTED, KERF_ISLANDS_TOUCHING] {
        assert_cut(
            &rattle,
            &divided(islands, Vec3::Y * 3.0, Vec3::Y),
            &[(64.0, 64.0), (384.0, 64.0), (7.0, 0.0)],
        );
        assert_cut(
            &rattle,
            &divided(islands, Vec3::Y * 1.5, Vec3::Y),
            &[(152.0, 48.0), (296.0, 48.0), (7.0, 0.0)],
        );
        let uncapped = KerfSliceDesc {
            cap_mode: KERF_CAP_MODE_NONE,
            ..divided(islands, Vec3::Y * 1.5, Vec3::Y)
        };
        assert_eq!(pieces(&rattle, &uncapped).len(), 3);
    }
}

#[test]
fn shells_that_rest_on_cross_or_lie_buried_in_another_stay_with_it() {
    let cake = centred(4.0);
    let count = |other: Model, islands| {
        pieces(&cake.clone().with(&other), &divided(islands, Vec3::Y * -3.0, Vec3::Y)).len()
    };
    let candle = |foot: f32| cuboid(vec3(1.0, foot, 0.2), vec3(1.5, 6.0, 0.7));
    for attached in [candle(4.0), candle(3.0), candle(4.01), centred(1.0)] {
        assert_eq!(count(attached.clone(), KERF_ISLANDS_TOUCHING), 2);
        assert_eq!(count(attached, KERF_ISLANDS_CONNECTED), 3);
    }
    assert_eq!(count(candle(4.1), KERF_ISLANDS_TOUCHING), 3);
}

#[test]
fn linked_rings_that_do_not_touch_are_separate() {
    let link = |shift: f32| {
        torus(24, 12).mapped(|point| Mat3::from_rotation_x(1.57) * point + Vec3::X * shift)
    };
    let count = |shift| {
        pieces(
            &torus(24, 12).with(&link(shift)),
            &divided(KERF_ISLANDS_TOUCHING, Vec3::X * -1.2, Vec3::X),
        )
        .len()
    };
    assert_eq!([count(1.0), count(1.3)], [3, 2]);
}

#[test]
fn a_shell_that_touched_only_the_other_half_falls_off() {
    let bracket = cuboid(Vec3::ZERO, vec3(1.0, 4.0, 1.0))
        .with(&slab(&["##"]).mapped(|point| point + vec3(0.5, 3.0, 0.0)));
    let desc = divided(KERF_ISLANDS_TOUCHING, Vec3::X * 2.0, vec3(1.0, 0.0, 0.0));
    assert_cut(&bracket, &desc, &[(0.5, 1.0), (5.5, 1.0)]);
    let hanger = bracket.with(&cuboid(vec3(2.0, 0.0, 0.2), vec3(2.4, 3.5, 0.8)));
    assert_eq!(pieces(&hanger, &divided(KERF_ISLANDS_TOUCHING, Vec3::Y * 2.0, Vec3::Y)).len(), 3);
}

#[test]
fn islands_are_the_shells_of_the_halves_and_carry_the_right_weld_ids() {
    let real = ["meshes/knot1.obj", "meshes/cheese.obj", "meshes/spot.obj", "meshes/elephant.obj"]
        .map(load);
    let mut random = Random(11);
    for model in real.into_iter().flatten().chain([torus(24, 12), slab(&["#.#.#", "#####"])]) {
        let host = Host::default();
        let (whole, (min, max)) = (model.upload(&host), model.bounds());
        let mut mesh = whole;
        for round in 0..60 {
            let (point, normal) = (random.point(min, max), random.direction());
            let cut = Cut::of(mesh, &divided(KERF_ISLANDS_CONNECTED, point, normal));
            let halves = pieces(&Model::read(mesh), &through(point, normal));
            let shells: u32 = halves.iter().map(|half| shell_count(half.upload(&host))).sum();
            assert_eq!(cut.info.piece_count, shells);
            cut.map_meshes(|piece| {
                let model = Model::read(piece);
                assert!(model.is_closed());
                assert_eq!(weld_ids(piece, &model), weld_ids(model.upload(&host), &model));
            });
            mesh = if round % 3 == 2 || shells == 0 { whole } else { cut.mesh(0) };
        }
    }
}

/// The first cut of a mesh follows all its triangles, and later ones only the edges that it keeps.
#[test]
fn a_mesh_that_was_cut_before_gives_the_same_islands() {
    let real = ["meshes/knot1.obj", "meshes/cakeBirthday.glb", "cloth/mannequiny.glb"].map(load);
    let mut random = Random(12);
    let mut needles = shuffled(torus(24, 12), &mut random);
    needles.triangles.extend((0..20).map(|at| [at, at, at + 100]));
    let with_lids = [wall_with_buried_dishes(), bottomless_ring_wall(), box_with_a_loose_side()];
    let made = [needles, slab(&["#.#.#", "#####"])].into_iter().chain(with_lids.map(|it| it.model));
    for model in real.into_iter().flatten().chain(made) {
        let host = Host::default();
        let (used, (min, max), mut most) = (model.upload(&host), model.bounds(), 0);
        for round in 0..24 {
            let (point, normal) = match round % 2 {
                0 => (random.point(min, max), random.direction()),
                _ => (
                    model.vertices[random.below(model.vertices.len())].position,
                    Vec3::AXES[round % 3],
                ),
            };
            let islands = [KERF_ISLANDS_CONNECTED, KERF_ISLANDS_TOUCHING][round / 2 % 2];
            let mut desc = divided(islands, point, normal);
            if round >= 12 {
                let (along, across) = normal.any_orthonormal_pair();
                let size = min.distance(max);
                desc.blade = rectangle(&host, point, along * size, across * size * 0.2);
            }
            let first = Cut::of(model.upload(&host), &desc).models();
            assert!(Cut::of(used, &desc).models() == first, "round {round}");
            most = most.max(first.len());
        }
        assert!(most >= 2);
    }
}

fn shuffled(mut model: Model, random: &mut Random) -> Model {
    (1..model.triangles.len()).for_each(|at| model.triangles.swap(at, random.below(at + 1)));
    model
}

#[test]
fn balls_stay_together_exactly_where_they_overlap() {
    let (mut random, ball) = (Random(13), icosphere(2));
    let radius = ball.bounds().1.x;
    for round in 0..6 {
        let (mut centres, mut groups) = (Vec::<Vec3>::new(), Vec::new());
        while centres.len() < 30 {
            let centre = random.point(Vec3::ZERO, Vec3::splat(9.0 * radius));
            let distance = |other: &Vec3| other.distance(centre) / radius;
            // The facets leave a doubt about balls that barely touch.
            if centres.iter().all(|other| !(1.9..2.1).contains(&distance(other))) {
                let near = centres.iter().zip(&groups).filter(|(other, _)| distance(other) < 2.0);
                let (joined, own): (Vec<_>, _) = (near.map(|it| *it.1).collect(), centres.len());
                groups.iter_mut().filter(|group| joined.contains(*group)).for_each(|it| *it = own);
                groups.push(own);
                centres.push(centre);
            }
        }
        groups.sort_unstable();
        groups.dedup();
        let apart = Vec3::X * -4.0 * radius;
        let place = |centre: Vec3| ball.clone().mapped(|point| point + centre);
        let heap = centres.iter().fold(place(apart), |heap, &centre| heap.with(&place(centre)));
        let heap = if round % 2 == 0 { heap } else { shuffled(heap, &mut random) };
        let count = pieces(&heap, &divided(KERF_ISLANDS_TOUCHING, apart, Vec3::X)).len();
        assert_eq!(count, groups.len() + 2);
    }
}

fn weld_ids(mesh: KerfMesh, model: &Model) -> Vec<u32> {
    let mut ids = vec![0; model.vertices.len()];
    ok(unsafe { kerf_mesh_read_weld_ids(mesh, &buffer(&mut ids, KERF_FORMAT_U32, 1)) });
    ids
}

#[test]
fn a_cake_keeps_its_candles_and_a_mannequin_its_limbs() {
    for (name, height, least_shells) in
        [("meshes/cakeBirthday.glb", 0.2, 12), ("cloth/mannequiny.glb", 0.66, 60)]
    {
        let Some(model) = load(name) else { return };
        let (min, max) = model.bounds();
        let count =
            |islands| pieces(&model, &divided(islands, min.lerp(max, height), Vec3::Y)).len();
        assert_eq!(count(KERF_ISLANDS_TOUCHING), 2, "{name}");
        assert!(count(KERF_ISLANDS_CONNECTED) > least_shells, "{name}");
    }
}

#[test]
fn a_real_cavity_stays_with_its_solid() {
    let Some(model) = load("meshes/spot_hollow.obj") else { return };
    let (mut random, (min, max)) = (Random(5), model.bounds());
    for _ in 0..50 {
        let desc = divided(KERF_ISLANDS_CONNECTED, random.point(min, max), random.direction());
        assert!(
            pieces(&model, &desc).iter().all(|piece| piece.is_closed() && piece.volume() > 0.0)
        );
    }
}

/// The distance between two triangles, from each edge to the other triangle.
fn distance_between(a: [DVec3; 3], b: [DVec3; 3]) -> f64 {
    let edges = |[p, q, r]: [DVec3; 3]| [[p, q], [q, r], [r, p]];
    let to_edge = |point: DVec3, [p, q]: [DVec3; 2]| {
        let along = (point - p).dot(q - p) / p.distance_squared(q).max(f64::MIN_POSITIVE);
        point.distance(p.lerp(q, along.clamp(0.0, 1.0)))
    };
    let mut least = f64::INFINITY;
    for (own, other) in [(a, b), (b, a)] {
        let normal = (other[1] - other[0]).cross(other[2] - other[0]).normalize();
        let is_over = |point: DVec3| {
            edges(other).iter().all(|[p, q]| (q - p).cross(point - p).dot(normal) > 0.0)
        };
        for [p, q] in edges(own) {
            let [from, to] = [p, q].map(|end| (end - other[0]).dot(normal));
            if from * to < 0.0 && is_over(p.lerp(q, from / (from - to))) {
                return 0.0;
            }
            least = if is_over(p) { least.min(from.abs()) } else { least };
            for [r, s] in edges(other) {
                let across = (q - p).cross(s - r);
                let along = (r - p).cross(s - r).dot(across) / across.length_squared();
                let nearest = if along > 0.0 { p.lerp(q, along.min(1.0)) } else { p };
                least = least.min(to_edge(p, [r, s])).min(to_edge(nearest, [r, s]));
            }
        }
    }
    least
}

/// The distance between two shells if it is under `reach`.
fn distance_within(reach: f64, a: &Model, b: &Model) -> f64 {
    let around = |[p, q, r]: [DVec3; 3]| (p.min(q).min(r) - reach, p.max(q).max(r));
    let are_near =
        |a: (DVec3, DVec3), b: (DVec3, DVec3)| a.0.cmple(b.1).all() && b.0.cmple(a.1).all();
    let mut least = f64::INFINITY;
    for first in a.triangles.iter().map(|&triangle| a.corners(triangle)) {
        for second in b.triangles.iter().map(|&triangle| b.corners(triangle)) {
            if are_near(around(first), around(second)) {
                least = least.min(distance_between(first, second));
            }
        }
    }
    least
}

/// Checks a cut into touching islands against the same cut into shells, pair by pair. `room_of`
/// gives a piece's side or cell. Gives the number of islands and of shells.
fn assert_islands_are_what_touches(
    model: &Model,
    cut: impl Fn(KerfIslands) -> Cut,
    room_of: impl Fn(&Cut, u32) -> u32,
) -> [usize; 2] {
    let [islands, shells] = [KERF_ISLANDS_TOUCHING, KERF_ISLANDS_CONNECTED].map(|kind| {
        let cut = cut(kind);
        let rooms = (0..cut.info.piece_count).map(|piece| room_of(&cut, piece));
        Vec::from_iter(cut.models().into_iter().zip(rooms))
    });
    let key = |room: u32, point: Vec3| (room, point.to_array().map(f32::to_bits));
    let mut island_at = HashMap::new();
    for (number, (island, room)) in islands.iter().enumerate() {
        island_at.extend(island.positions().into_iter().map(|point| (key(*room, point), number)));
    }
    let island_of =
        |(shell, room): &(Model, u32)| island_at[&key(*room, shell.vertices[0].position)];

    // Between corners the gap may be found as little as 0.57 of what it is.
    let gap = f64::from(KerfSliceDesc::default().touch_tolerance) * model.diagonal();
    let (surely, perhaps) = (0.99 * gap, gap / 0.57);
    let boxes: Vec<_> = shells.iter().map(|shell| shell.0.bounds()).collect();
    let is_closed: Vec<_> = shells.iter().map(|shell| shell.0.is_closed()).collect();
    let is_in = |inner: usize, outer: usize| {
        is_closed[outer]
            && shells[outer].0.winding_number(shells[inner].0.vertices[0].position) > 0.5
    };
    let mut groups: Vec<_> = (0..shells.len()).collect();
    for (a, b) in (0..shells.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let apart = (boxes[a].0 - boxes[b].1).max(boxes[b].0 - boxes[a].1).max_element();
        if shells[a].1 != shells[b].1 || f64::from(apart) > perhaps || groups[a] == groups[b] {
            continue;
        }
        let is_buried = is_in(a, b) || is_in(b, a);
        let distance =
            if is_buried { 0.0 } else { distance_within(perhaps, &shells[a].0, &shells[b].0) };
        if island_of(&shells[a]) != island_of(&shells[b]) {
            assert!(distance > surely, "shells {a} and {b} fell apart at {} gaps", distance / gap);
        } else if distance <= perhaps {
            let (old, new) = (groups[a], groups[b]);
            groups.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
        }
    }
    assert_eq!(
        HashSet::<_>::from_iter(groups).len(),
        islands.len(),
        "loose shells stayed together"
    );
    [islands.len(), shells.len()]
}

/// Small cubes in, on and around a ball of many triangles.
fn ball_with_crumbs(count: usize) -> Model {
    let (mut random, ball) = (Random(14), icosphere(4));
    let radius = ball.bounds().1.x;
    (0..count).fold(ball, |all, _| {
        let middle = random.direction() * radius * random.between(0.9, 1.1);
        all.with(&centred(0.02 * radius).mapped(|point| point + middle))
    })
}

#[test]
fn islands_of_heaps_are_what_brute_force_finds() {
    let heaps =
        [cards(30, 1.0), cards(400, 0.3), straw(50), straw(250), cards(150, 0.5).with(&straw(60))];
    let crumbs = Messy { model: ball_with_crumbs(400), ..Messy::default() };
    for (heap, seed) in heaps.into_iter().chain([crumbs]).zip(1..) {
        let (host, model) = (Host::default(), heap.placed(seed).model);
        let (mesh, (min, max)) = (model.upload(&host), model.bounds());
        let normal = Random(seed).direction();
        let sliced = |islands| Cut::of(mesh, &divided(islands, min.lerp(max, 0.45), normal));
        let broken = |islands| {
            let slice = KerfSliceDesc { islands, ..Default::default() };
            Cut::fractured(
                mesh,
                &KerfFractureDesc { slice: &slice, max_hulls: 0, ..cells(3, seed) },
            )
        };
        for [islands, shells] in [
            assert_islands_are_what_touches(&model, sliced, Cut::side),
            assert_islands_are_what_touches(&model, broken, Cut::cell),
        ] {
            assert!(3 < islands && islands < shells, "heap {seed}: {islands} of {shells}");
        }
    }
}

#[test]
fn a_gap_is_judged_alike_at_any_size_and_with_no_tolerance() {
    for scale in [1e-12, 1.0, 1e10] {
        let count = |gap: f32, touch_tolerance: f32| {
            let candle = cuboid(vec3(1.0, 4.0 + gap, 0.2), vec3(1.5, 6.0, 0.7));
            let turn = Mat3::from_rotation_z(0.6) * scale;
            let cake = centred(4.0).with(&candle).mapped(|point| turn * point);
            let desc = divided(
                KERF_ISLANDS_TOUCHING,
                turn * Vec3::Y * -3.0,
                (turn.y_axis / scale).normalize(),
            );
            pieces(&cake, &KerfSliceDesc { touch_tolerance, ..desc }).len()
        };
        let counts = [count(0.02, 0.002), count(0.06, 0.002), count(0.0, 0.0), count(1e-3, 0.0)];
        assert_eq!(counts, [2, 3, 2, 3], "at {scale}");
    }
}

/// Their pairs would be 200 million.
#[test]
fn twenty_thousand_shells_may_lie_on_each_other() {
    let mut heap = cuboid(Vec3::splat(3.0), Vec3::splat(4.0));
    for number in 0..20_000 {
        heap = heap.with(&centred(1.0).mapped(|point| point + 1e-5 * number as f32));
    }
    let desc = divided(KERF_ISLANDS_TOUCHING, Vec3::splat(3.5), Vec3::X);
    let sizes: Vec<_> = pieces(&heap, &desc).iter().map(|piece| piece.triangles.len()).collect();
    assert!(sizes.len() == 3 && sizes.contains(&(20_000 * 12)), "{sizes:?}");
}
