//! Caves against a memcpy, and their outlines against the `contour` crate.

use crate::race::race;
use crate::report::Figure::{Bytes, Seconds};
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use kerf::ffi::*;
use kerf_testkit::allocations::measure;
use kerf_testkit::cave::{Cave, Map, TOP_OUTLINES_AND_WALLS, build_whole, digger};
use kerf_testkit::host::{Host, ok};
use std::hint::black_box;

const SIDE: u32 = 1024;
/// A map of this side has a tenth of the cells.
const SMALL_SIDE: u32 = 324;

pub fn run(report: &mut Report) {
    let host = Host::default();
    let map = Map::seeded(&host, SIDE, SIDE, 1);
    whole(report, &host, "cave: top, outlines and walls of 1024² cells", &map.desc());
    whole(report, &host, "cave: top, outlines and walls of 1024² values", &map.blurred().desc());
    outlines_of_cells(report, &host, &map);
    outlines_of_values(report, &host, &map.blurred());
    digging(report, &host, &map);
    scaling(report, &host, &map);
}

/// Copies between two blocks that are already in memory.
pub fn copying(bytes: usize) -> impl FnMut() {
    let (from, mut to) = (vec![1u8; bytes], vec![2u8; bytes]);
    move || black_box(&mut to).copy_from_slice(black_box(&from))
}

fn whole(report: &mut Report, host: &Host, name: &str, desc: &KerfCaveDesc) {
    if !report.wants(name) {
        return;
    }
    let build = || build_whole(host, desc, TOP_OUTLINES_AND_WALLS).bytes();
    let bytes = build();
    let [kerf, copy] = race([&mut || assert_eq!(build(), bytes), &mut copying(bytes)]);
    let peer = format!("memcpy of {}", Bytes(bytes as f64));
    report.row(name, Seconds(kerf), (&peer, Seconds(copy)), AtMost(12.0));
}

/// Both start from the same floats. Their counts of loops differ, as `contour` splits saddles, so
/// each is checked against a count of the crossings inside the map.
fn race_outlines(
    report: &mut Report,
    name: &str,
    map: &Map<f32>,
    kerf: impl Fn() -> usize,
    peer: impl Fn() -> usize,
) {
    if !report.wants(name) {
        return;
    }
    let is_rock = |at: usize| map.samples[at] >= 0.5;
    let differing = |step: usize| {
        (step..map.samples.len()).filter(move |&at| is_rock(at) != is_rock(at - step))
    };
    let least = differing(1).count() + differing(SIDE as usize).count();
    let check = |points: usize| assert!((least..least + least / 10).contains(&points));
    let [kerf, peer] = race([&mut || check(kerf()), &mut || check(peer())]);
    report.row(name, Seconds(kerf), ("contour", Seconds(peer)), AtLeast(3.0));
}

fn outline_points(host: &Host, desc: &KerfCaveDesc) -> usize {
    build_whole(host, desc, KERF_CAVE_PART_OUTLINES).outline_counts().point_count as usize
}

fn outlines_of_cells(report: &mut Report, host: &Host, map: &Map<u8>) {
    let map = Map::from_fn(SIDE, SIDE, |column, row| f32::from(map.at(column, row)));
    let desc = KerfCaveDesc { kind: KERF_MAP_KIND_CELLS, ..map.desc() };
    let peer = || {
        let rings = contour::contour_rings(&map.samples, 0.5, SIDE as usize, SIDE as usize);
        rings.unwrap().iter().map(Vec::len).sum()
    };
    race_outlines(
        report,
        "cave: outlines of 1024² cells",
        &map,
        || outline_points(host, &desc),
        peer,
    );
}

fn outlines_of_values(report: &mut Report, host: &Host, map: &Map<f32>) {
    let builder = contour::ContourBuilder::new(SIDE as usize, SIDE as usize, true);
    let peer = || {
        let lines = builder.lines(&map.samples, &[0.5]).unwrap();
        lines[0].geometry().iter().map(|ring| ring.0.len()).sum()
    };
    race_outlines(
        report,
        "cave: outlines of 1024² values",
        map,
        || outline_points(host, &map.desc()),
        peer,
    );
}

fn digging(report: &mut Report, host: &Host, map: &Map<u8>) {
    let name = "cave: dig one cell, in 32² chunks";
    if !report.wants(name) {
        return;
    }
    let desc = KerfCaveDesc { chunk_size: 32, ..map.desc() };
    let cave = Cave::new(host, &desc);
    let mut dig = digger(&cave, map);
    let mut build_all = || {
        let cave = Cave::new(host, &desc);
        let sizes = cave
            .take_changed()
            .into_iter()
            .map(|chunk| cave.build(chunk, TOP_OUTLINES_AND_WALLS).bytes());
        assert!(sizes.sum::<usize>() > map.samples.len());
    };
    let [one, all] = race([&mut || assert!(!dig().is_empty()), &mut build_all]);
    report.row(name, Seconds(one), ("building every chunk", Seconds(all)), AtMost(0.01));
}

fn scaling(report: &mut Report, host: &Host, large: &Map<u8>) {
    let maps = [large, &Map::seeded(host, SMALL_SIDE, SMALL_SIDE, 1)];
    scale(report, "cave: 10x the cells", maps, |map| {
        build_whole(host, &map.desc(), TOP_OUTLINES_AND_WALLS).bytes()
    });
    scale(report, "cave: generate 10x the cells", maps, |map| {
        Map::seeded(host, map.columns, map.rows, 1).samples.len()
    });
    // A new mesh each time, so that welding is timed too.
    scale(report, "cave: top and its outlines, 10x the triangles", maps, |map| {
        let mut parts = build_whole(host, &map.desc(), KERF_CAVE_PART_TOP);
        ok(unsafe { kerf_outlines_create(parts.0.top, &mut parts.0.outlines) });
        parts.bytes()
    });
}

/// `work` gives the bytes of its output.
fn scale(report: &mut Report, name: &str, maps: [&Map<u8>; 2], work: impl Fn(&Map<u8>) -> usize) {
    if !report.wants(name) {
        return;
    }
    let [(large_bytes, large_usage), (small_bytes, small_usage)] =
        maps.map(|map| measure(|| work(map)));
    let [large, small, large_copy, small_copy] = race([
        &mut || assert_eq!(work(maps[0]), large_bytes),
        &mut || assert_eq!(work(maps[1]), small_bytes),
        &mut copying(large_bytes),
        &mut copying(small_bytes),
    ]);
    // Nothing scales better than a copy of its output does.
    let allowed = (large_copy / small_copy).max(13.0);
    report.row(name, Seconds(large), ("324² map", Seconds(small)), AtMost(allowed));
    let [large, small] = [large_usage, small_usage].map(|usage| Bytes(usage.peak as f64));
    report.row(name, large, ("324² map", small), AtMost(11.0));
}
