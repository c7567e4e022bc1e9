//! Seeded chains of cuts, carvings and hits on closed and open art. `KERF_CUTS` sets how many calls
//! are made, and `KERF_FIRST_CHAIN` where they start.

use crate::hits::PATTERNS;
use kerf::ffi::*;
use kerf::glam::DVec3;
use kerf_testkit::destruction::{hit, lump, wall};
use kerf_testkit::host::Host;
use kerf_testkit::hull::hull_around;
use kerf_testkit::mass::mesh_mass;
use kerf_testkit::messy;
use kerf_testkit::model::Model;
use kerf_testkit::props::props;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{icosphere, torus};
use kerf_testkit::slice::{Cut, cap_triangles, through};
use std::time::{Duration, Instant};

const CHAIN: u64 = 12;
const KINDS: [&str; 3] = ["cut", "carving", "hit"];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |it| it.parse().expect("a whole number"))
}

/// The two sides of a crack cancel in this, so cutting leaves its sum over all pieces as it was.
fn signed_cap_area(model: &Model) -> DVec3 {
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a) / 2.0;
    cap_triangles(model).into_iter().map(|it| area(model.corners(it))).sum()
}

fn strike(
    host: &Host,
    mesh: KerfMesh,
    model: &Model,
    (chain, kind): (u64, usize),
    random: &mut Random,
) -> (Cut, Vec<Model>, Duration) {
    let size = model.diagonal() as f32;
    let points = lump(model, random.between(0.03, 0.2), random);
    let plane = through(points[0], random.direction());
    let hull = hull_around(host, &points);
    let blow = KerfFractureDesc {
        pattern: PATTERNS[random.below(4)],
        rough_depth: [0.0, 0.0, 0.0, 0.005 * size][random.below(4)],
        max_hulls: 1,
        ..hit(points[0], random.between(0.1, 0.25) * size, 8, random.bits())
    };
    let start = Instant::now();
    let cut = match kind {
        0 => Cut::of(mesh, &KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, ..plane }),
        1 => Cut::carved(mesh, &KerfCarveDesc { hull, keep_removed: 1, ..Default::default() }),
        _ => Cut::fractured(mesh, &blow),
    };
    let time = start.elapsed();
    let pieces = cut.models();
    for (shard, number) in pieces.iter().zip(0..).filter(|_| kind == 2) {
        let reach = shard.positions().iter().map(|at| at.distance(points[0])).fold(0.0, f32::max);
        let is_within = reach <= 1.01 * blow.impact_radius + 32.0 * model.rounding() as f32;
        assert!(
            is_within || cut.cell(number) == KERF_CELL_UNBROKEN,
            "chain {chain}: {reach} in {blow:?}"
        );
    }
    (cut, pieces, time)
}

/// What is wrong with the pieces of a mesh, if anything.
fn fault_of(cut: &Cut, pieces: &[Model], mesh: KerfMesh, whole: &Model) -> Option<String> {
    let before = mesh_mass(mesh);
    let volume: f64 = cut.map_meshes(|piece| mesh_mass(piece).volume).iter().sum();
    let caps = pieces.iter().map(signed_cap_area).sum::<DVec3>() - signed_cap_area(whole);
    if whole.is_closed()
        && whole.volume() > 0.999 * before.volume
        && !pieces.iter().all(Model::is_closed)
    {
        Some("a piece is open".into())
    } else if (volume - before.volume).abs()
        > 1e-3 * before.volume + 8.0 * whole.rounding() * before.area
    {
        Some(format!("the volumes add up to {volume}, not {}", before.volume))
    } else {
        (caps.length() > 1e-3 * before.area)
            .then(|| format!("the caps are off by {caps} of {}", before.area))
    }
}

#[test]
fn chains_of_cuts_carvings_and_hits_keep_closure_caps_and_mass() {
    let closed = [wall(), icosphere(2), torus(16, 8)].map(|it| ("a closed shape".to_owned(), it));
    let open = messy::all().into_iter().map(|it| (it.name.to_owned(), it.model));
    let art: Vec<_> = closed.into_iter().chain(open).chain(props()).collect();
    let (first, mut calls) = (setting("KERF_FIRST_CHAIN", 0), 0);
    let (mut faults, mut slowest) = (Vec::new(), [(Duration::ZERO, 0); 3]);
    for chain in first..first + setting("KERF_CUTS", 1200).div_ceil(CHAIN) {
        let (host, mut random) = (Host::default(), Random(chain));
        let (name, model) = &art[chain as usize % art.len()];
        let mut mesh = model.upload(&host);
        let mut whole = Model::read(mesh);
        for step in 0..CHAIN {
            let kind = random.below(3);
            let (seed, strike) =
                (random.0, |it: &mut _| strike(&host, mesh, &whole, (chain, kind), it));
            let (cut, mut pieces, mut time) = strike(&mut random);
            // A record is timed again, since the machine may have been busy.
            for _ in 0..4 {
                if time > slowest[kind].0 {
                    time = time.min(strike(&mut Random(seed)).2);
                }
            }
            (slowest[kind], calls) = (slowest[kind].max((time, chain)), calls + 1);
            let drawn = pieces.iter().map(|it| it.area().to_bits()).zip(0..);
            let Some((_, largest)) = drawn.max() else { continue };
            let place = format!("chain {chain}, {} {step} of {name}", KINDS[kind]);
            faults.extend(fault_of(&cut, &pieces, mesh, &whole).map(|it| format!("{place}: {it}")));
            (mesh, whole) = (cut.mesh(largest), pieces.swap_remove(largest as usize));
        }
    }
    for (kind, (time, chain)) in KINDS.into_iter().zip(slowest) {
        println!("the slowest {kind} took {time:.1?}, in chain {chain}");
    }
    assert!(faults.is_empty(), "{} of {calls}:\n{}", faults.len(), faults.join("\n"));
}
