//! The outline tracer and the triangulator by themselves, against counts and areas.

use super::{Outline, Untangled, triangulate, untangle};
use crate::geometry::Random;
use glam::{Vec2, vec2};
use std::collections::BTreeMap;

const NOISE: f32 = 1e-6;
/// A pixel is the noise wide. An edge and a point on its route each move by up to a diagonal.
const SLIVER: f32 = 3.0 * NOISE;
const ROUNDS: u32 = 600;

fn ring(points: std::ops::Range<u32>) -> Vec<[u32; 2]> {
    points.clone().zip(points.cycle().skip(1)).map(Into::into).collect()
}

fn sides(chain: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    chain.iter().zip(chain.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// How much more often each edge is used one way than the other.
fn border(edges: impl IntoIterator<Item = [u32; 2]>) -> BTreeMap<[u32; 2], i32> {
    let mut uses = BTreeMap::new();
    for [from, to] in edges {
        *uses.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
    }
    uses.retain(|_, count| *count != 0);
    uses
}

fn area(chain: &[u32], places: &[Vec2]) -> f64 {
    let place = |point: u32| places[point as usize].as_dvec2();
    sides(chain).map(|[from, to]| place(from).perp_dot(place(to))).sum::<f64>() / 2.0
}

/// The border of some of the squares of a grid, which is turned so that no edge is upright.
/// They touch at corners and leave holes. Also gives their count.
fn squares(random: &mut Random) -> (Vec<[u32; 2]>, Vec<Vec2>, usize) {
    const SIDE: u32 = 9;
    let place = |at: u32| vec2((at % SIDE) as f32, (at / SIDE) as f32).rotate(vec2(0.96, 0.28));
    let chosen: Vec<_> = (0..SIDE * (SIDE - 1))
        .filter(|at| at % SIDE != SIDE - 1 && random.fraction() < 0.6)
        .map(|at| [at, at + 1, at + SIDE + 1, at + SIDE])
        .collect();
    let net = border(chosen.iter().flat_map(|square| sides(square)));
    let edges = net.into_iter().map(|([a, b], count)| if count > 0 { [a, b] } else { [b, a] });
    (edges.collect(), (0..SIDE * SIDE).map(place).collect(), chosen.len())
}

#[test]
fn simple_edges_become_loops_and_open_chains() {
    let edges = [ring(0..3), vec![[5, 6], [4, 5]], ring(7..11)].concat();
    let outline = Outline::trace(&edges, &[Vec2::ZERO; 11]);
    assert_eq!(outline.closed.iter().collect::<Vec<_>>(), [&[0, 1, 2][..], &[7, 8, 9, 10]]);
    assert_eq!(outline.open.iter().collect::<Vec<_>>(), [[4, 5, 6]]);
    assert!(!outline.has_branches);
}

#[test]
fn loops_that_touch_stay_apart_and_opposite_edges_cancel() {
    let places = [Vec2::ZERO, vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE];
    let bow_tie = [[0, 1], [1, 2], [2, 0], [0, 3], [3, 4], [4, 0], [2, 3], [3, 2]];
    let outline = Outline::trace(&bow_tie, &places);
    assert_eq!(outline.closed.iter().map(|it| area(it, &places)).collect::<Vec<_>>(), [1.0, 1.0]);
    assert!(outline.has_branches && outline.open.len() == 0);
}

#[test]
fn every_edge_of_any_graph_lies_in_one_loop_or_chain() {
    let mut random = Random(1);
    for _ in 0..500 {
        let places: Vec<_> =
            (0..9).map(|_| vec2(random.fraction() as f32, random.fraction() as f32)).collect();
        let edges = (0..14).map(|_| [(); 2].map(|()| (random.fraction() * 9.0) as u32));
        let edges: Vec<_> = edges.filter(|[from, to]| from != to).collect();
        let Outline { closed, open, .. } = Outline::trace(&edges, &places);
        let steps = open.iter().flat_map(|chain| chain.windows(2).map(|it| [it[0], it[1]]));
        assert_eq!(border(closed.iter().flat_map(sides).chain(steps)), border(edges));
    }
}

#[test]
fn regions_with_holes_and_touching_corners_are_covered_once() {
    let mut random = Random(2);
    for round in 0..300 {
        let (mut edges, places, count) = squares(&mut random);
        // Every other one is inside out.
        let sign = [1.0, -1.0][round % 2];
        edges.iter_mut().filter(|_| sign < 0.0).for_each(|edge| edge.reverse());
        let loops = Outline::trace(&edges, &places).closed;
        let filled = triangulate(loops.iter(), &places, NOISE);
        assert_eq!(border(filled.triangles.iter().flat_map(|it| sides(it))), border(edges));
        let areas = filled.triangles.iter().map(|triangle| sign * area(triangle, &places));
        assert!((areas.clone().sum::<f64>() - count as f64).abs() < 1e-4);
        assert!(sign < 0.0 || (areas.fold(0.0, f64::min) > -1e-5 && !filled.is_folded));
    }
}

#[test]
fn a_tangled_loop_is_still_closed_and_its_folds_can_be_taken_out() {
    let (mut random, mut folded) = (Random(3), 0);
    for count in (4..40).cycle().take(300) {
        let places: Vec<_> =
            (0..count).map(|_| vec2(random.fraction() as f32, random.fraction() as f32)).collect();
        let points: Vec<_> = (0..count).collect();
        let mut filled = triangulate([&points[..]].into_iter(), &places, NOISE);
        assert_eq!(
            border(filled.triangles.iter().flat_map(|it| sides(it))),
            border(ring(0..count))
        );
        if filled.is_folded {
            folded += 1;
            let sign = area(&points, &places).signum();
            assert!(filled.take_folds(&places).iter().all(|it| sign * area(it, &places) < 1e-7));
            assert!(filled.triangles.iter().all(|it| sign * area(it, &places) > -1e-7));
        }
    }
    assert!(folded > 100);
}

/// By the sum of the angles, which shares nothing with the code under test.
fn winding_number(chain: &[u32], places: &[Vec2], at: Vec2) -> i32 {
    let angle = |ends: [u32; 2]| {
        let [from, to] = ends.map(|end| places[end as usize].as_dvec2() - at.as_dvec2());
        libm::atan2(from.perp_dot(to), from.dot(to))
    };
    (sides(chain).map(angle).sum::<f64>() / std::f64::consts::TAU).round() as i32
}

/// Also adds the crossings to the places.
fn untangled(loops: &[Vec<u32>], places: &mut Vec<Vec2>, may_be_mirrored: bool) -> Untangled {
    let chains = || loops.iter().map(Vec::as_slice);
    let filled =
        untangle(triangulate(chains(), places, NOISE), chains(), places, NOISE, may_be_mirrored);
    for crossing in &filled.crossings {
        let [from, to] = crossing.ends.map(|end| places[end as usize]);
        places.push(from.lerp(to, crossing.t));
    }
    let all = filled.triangles.iter().chain(&filled.turned);
    assert_eq!(border(all.flat_map(|it| sides(it))), border(chains().flat_map(sides)));
    filled
}

/// Seeded points, of which every other set lies on a coarse lattice: their edges overlap, touch
/// and cross in threes, exactly or nearly.
fn scribble(random: &mut Random, round: u32) -> (Vec<Vec<u32>>, Vec<Vec2>) {
    let (count, loop_count) = (4 + round % 23, 1 + round / 6 % 3);
    let mut point = || vec2(random.fraction() as f32, random.fraction() as f32);
    let place = |_| match round % 6 {
        0 => (point() * 5.0).floor() / 4.0,
        2 => ((point() * 5.0).floor() / 4.0).rotate(vec2(0.96, 0.28)),
        4 => (point() * 5.0).floor() / 4.0 + point() * 3.0 * NOISE,
        _ => point(),
    };
    let loops = (0..loop_count).map(|at| (at * count..(at + 1) * count).collect());
    (loops.collect(), (0..count * loop_count).map(place).collect())
}

#[test]
fn loops_that_cross_are_covered_as_often_as_they_wind_and_only_that_way() {
    let (mut random, mut crossings) = (Random(5), 0);
    for round in 0..ROUNDS {
        let (loops, mut places) = scribble(&mut random, round);
        let filled = untangled(&loops, &mut places, false);
        crossings += filled.crossings.len();
        for _ in 0..40 {
            let at = vec2(random.fraction() as f32, random.fraction() as f32);
            let is_on_edge = |ends: [u32; 2]| {
                let [from, to] = ends.map(|end| places[end as usize]);
                (to - from).perp_dot(at - from).abs() < SLIVER * from.distance(to)
            };
            if loops.iter().flat_map(|it| sides(it)).any(is_on_edge) {
                continue;
            }
            let winding: i32 = loops.iter().map(|it| winding_number(it, &places, at)).sum();
            let all = filled.triangles.iter().chain(&filled.turned);
            let covers = all.map(|triangle| winding_number(triangle, &places, at).abs());
            assert_eq!(covers.sum::<i32>(), winding.abs(), "round {round}, at {at}");
        }
        // No side is longer than 2.
        let is_wrong = |it: &[u32; 3], sign: f64| sign * area(it, &places) < -f64::from(SLIVER);
        assert!(!filled.turned.iter().any(|it| is_wrong(it, -1.0)), "round {round}");
        let has = |sign| filled.triangles.iter().any(|it| is_wrong(it, sign));
        assert!(!(has(1.0) && has(-1.0)), "round {round}");
    }
    assert!(crossings > 10_000);
}

#[test]
fn a_small_curl_on_a_large_loop_is_untangled_too() {
    let size = 100.0 * NOISE;
    let corners = [[1.0, 0.0], [0.0, 1.0], [0.0, -size], [-size, 0.0]];
    let mut places = corners.into_iter().map(Vec2::from).collect();
    let filled = untangled(&[vec![0, 1, 2, 3]], &mut places, false);
    let turned: f64 = filled.turned.iter().map(|it| -area(it, &places)).sum();
    assert!((turned / f64::from(size * size / 2.0) - 1.0).abs() < 0.1);
}

#[test]
fn a_loop_joins_another_only_if_it_covers_its_inside_out_lobe() {
    let bow_tie = [[0.0, 0.0], [3.0, 2.0], [3.0, 1.0], [0.0, 3.0]];
    let loops = [vec![0, 1, 2, 3], vec![4, 5, 6, 7]];
    for ([left, right], is_joined) in [([-1.0, 0.5], false), ([2.8, 4.0], true)] {
        let bar = [[left, -1.0], [right, -1.0], [right, 4.0], [left, 4.0]];
        let mut places = [bow_tie, bar].concat().into_iter().map(Vec2::from).collect();
        let filled = untangled(&loops, &mut places, false);
        assert_eq!(filled.is_joined, is_joined);
        assert_eq!(filled.crossings.len(), if is_joined { 3 } else { 1 });
    }
}

#[test]
fn a_mirrored_limb_is_drawn_and_a_loop_that_is_inside_out_is_not() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0], [3.0, 0.0], [3.0, 1.0], [4.0, 0.0]];
    for (may_be_mirrored, turned) in [(true, 0), (false, 1)] {
        let mut places = corners.into_iter().map(Vec2::from).collect();
        let filled = untangled(&[vec![0, 1, 2], vec![3, 4, 5]], &mut places, may_be_mirrored);
        assert_eq!(filled.turned.len(), turned);
    }
}

#[test]
fn a_tangle_past_the_budget_is_closed_without_new_points() {
    let mut random = Random(6);
    let mut places =
        (0..2000).map(|_| vec2(random.fraction() as f32, random.fraction() as f32)).collect();
    assert!(untangled(&[(0..2000).collect()], &mut places, false).crossings.is_empty());
}

#[test]
fn a_loop_without_an_area_is_noticed_and_a_speck_is_not() {
    let is_flat =
        |places: [Vec2; 3]| triangulate([&[0, 1, 2][..]].into_iter(), &places, NOISE).has_flat_loop;
    assert!(is_flat([Vec2::ZERO, Vec2::ONE, Vec2::splat(0.5)]));
    assert!(!is_flat([Vec2::ZERO, Vec2::X, Vec2::Y]));
    assert!(!is_flat([Vec2::ZERO, Vec2::X * NOISE, Vec2::Y * NOISE]));
}

#[test]
fn a_lone_loop_is_covered_once_whether_it_is_round_or_dented() {
    let mut random = Random(4);
    for (count, dent) in (3..60).flat_map(|count| [0.0, 0.02, 0.6].map(|dent| (count, dent))) {
        let place = |at: u32| {
            let (y, x) = libm::sincosf(std::f32::consts::TAU * at as f32 / count as f32);
            vec2(x, y) * (1.0 - dent * random.fraction() as f32)
        };
        let (places, points): (Vec<_>, Vec<_>) =
            ((0..count).map(place).collect(), (0..count).collect());
        let filled = triangulate([&points[..]].into_iter(), &places, NOISE);
        assert_eq!(
            border(filled.triangles.iter().flat_map(|it| sides(it))),
            border(ring(0..count))
        );
        assert!(filled.triangles.iter().all(|it| area(it, &places) > 0.0) && !filled.is_folded);
    }
}
