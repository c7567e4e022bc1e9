//! Marching squares: every small map, large ones, and the hard cases.

use crate::checks::{Built, assert_near, checked, noise, sorted};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::cave::{Cave, Loop, Map, build_whole};
use kerf_testkit::host::{Host, same_on_every_path};
use kerf_testkit::model::Model;
use kerf_testkit::pick::ground::grid;

/// The top's area, from how many corners of each square are rock.
fn area_of_cells(map: &Map<u8>) -> f64 {
    let square = |column, row| {
        let corners = [(0, 0), (1, 1), (0, 1), (1, 0)].map(|(c, r)| map.at(column + c, row + r));
        match corners.iter().sum::<u8>() {
            2 if corners[0] == corners[1] => 0.75,
            count => [0.0, 0.125, 0.5, 0.875, 1.0][usize::from(count)],
        }
    };
    Map::from_fn(map.columns - 1, map.rows - 1, square).samples.iter().sum()
}

fn areas(built: &Built) -> Vec<f64> {
    built.loops.iter().map(|outline| outline.area).collect()
}

#[test]
fn all_maps_of_four_by_four_are_sound() {
    let host = Host::default();
    for pattern in 0..1u32 << 16 {
        let map = Map::from_fn(4, 4, |column, row| (pattern >> (4 * row + column) & 1) as u8);
        assert_eq!(checked(&host, &map.desc()).top.area(), area_of_cells(&map), "{pattern:#x}");
    }
    assert_eq!(host.info().live_objects, 0);
}

#[test]
fn large_seeded_maps_are_sound() {
    let host = Host::default();
    for (seed, (columns, rows)) in (1..).zip([(512, 384), (129, 700), (1000, 63)]) {
        let map = Map::seeded(&host, columns, rows, seed);
        assert_eq!(checked(&host, &map.desc()).top.area(), area_of_cells(&map));
        checked(&host, &KerfCaveDesc { smooth_walls: 1, ..map.blurred().desc() });
    }
}

#[test]
fn noise_is_sound_at_every_width_around_a_word() {
    let host = Host::default();
    for columns in [2, 3, 62, 63, 64, 65, 66, 127, 128, 129, 193] {
        for rows in [2, 3, 17] {
            let values = noise(columns, rows, u64::from(columns * rows));
            checked(&host, &values.desc());
            let cells = Map::from_fn(columns, rows, |c, r| u8::from(values.at(c, r) > 0.5));
            assert_eq!(checked(&host, &cells.desc()).top.area(), area_of_cells(&cells));
        }
    }
}

#[test]
fn a_sample_lies_at_its_column_and_row() {
    let map = Map::drawn(&[".....", "...#.", "....."]);
    let built = checked(&Host::default(), &KerfCaveDesc { uv_scale: 0.25, ..map.desc() });
    assert_eq!(built.top.bounds(), (Vec3::new(2.5, 0.0, 0.5), Vec3::new(3.5, 0.0, 1.5)));
    assert_eq!((built.walls.bounds().0.y, built.floor.bounds().1.y), (-2.0, -2.0));
    for vertex in &built.top.vertices {
        assert_eq!(vertex.uv.to_array(), [vertex.position.x / 4.0, vertex.position.z / 4.0]);
    }
}

#[test]
fn rock_that_touches_at_a_corner_is_joined() {
    let map = Map::drawn(&["....", ".#..", "..#.", "...."]);
    assert_eq!(areas(&checked(&Host::default(), &map.desc())), [1.5]);
}

#[test]
fn rock_that_reaches_the_border_has_a_closed_outline() {
    let (host, map) = (Host::default(), Map::drawn(&["###", "#.#", "###"]));
    assert_eq!(areas(&checked(&host, &map.desc())), [4.0, -0.5]);
    assert_eq!(areas(&checked(&host, &Map::drawn(&["#..", "#.."]).desc())), [0.5]);
}

#[test]
fn a_saddle_follows_the_mean_of_its_corners() {
    let host = Host::default();
    for (open, loop_count) in [(0.1, 1), (0.0, 1), (-0.1, 2)] {
        for samples in [vec![1.0, open, open, 1.0], vec![open, 1.0, 1.0, open]] {
            let map = Map::<f32> { columns: 2, rows: 2, samples };
            assert_eq!(checked(&host, &map.desc()).loops.len(), loop_count);
        }
    }
}

#[test]
fn samples_at_the_threshold_give_the_same_loops_after_a_quarter_turn() {
    let host = Host::default();
    let edges = |map: &Map<f32>, turn: fn(Vec3) -> Vec3| {
        let loops = checked(&host, &map.desc()).loops;
        let on_grid = |point| (turn(point) * 1024.0).round().to_array().map(|n| n as i32);
        (loops.len(), sorted(loops.iter().flat_map(Loop::edges).map(|ends| ends.map(on_grid))))
    };
    for seed in 0..300 {
        let values = noise(7, 5, seed);
        let map = Map::from_fn(7, 5, |column, row| (values.at(column, row) * 5.0).floor() / 4.0);
        let turned = Map::from_fn(5, 7, |column, row| map.at(row, 4 - column));
        assert_eq!(edges(&map, |p| Vec3::new(4.0 - p.z, 0.0, p.x)), edges(&turned, |p| p));
    }
    assert_eq!(areas(&checked(&host, &Map::from_fn(3, 3, |_, _| 0.5f32).desc())), [4.0]);
}

#[test]
fn interpolated_edges_follow_a_circle() {
    let middle = Vec3::new(31.3, 0.0, 30.6);
    let map = Map::from_fn(64, 64, |c, r| Vec3::new(c as f32, 0.0, r as f32).distance(middle));
    let built = checked(&Host::default(), &KerfCaveDesc { threshold: 25.0, ..map.desc() });
    let hole = &built.loops[1];
    assert!(hole.points.iter().all(|point| (point.distance(middle) - 25.0).abs() < 0.006));
    assert_near(hole.area, -std::f64::consts::PI * 625.0, 1e-3);
}

#[test]
fn one_outline_of_a_million_edges_needs_no_stack() {
    let work = || {
        let (host, comb) =
            (Host::default(), Map::from_fn(1024, 1024, |c, r| u8::from(c % 2 == 0 || r == 0)));
        let parts = build_whole(&host, &comb.desc(), KERF_CAVE_PART_TOP | KERF_CAVE_PART_OUTLINES);
        let simpler = kerf_testkit::host::made(|simpler| unsafe {
            kerf_outlines_simplify(parts.0.outlines, 0.1, simpler)
        });
        for loops in [Loop::read_all(parts.0.outlines), Loop::of_mesh(parts.0.top)] {
            assert!(loops.len() == 1 && loops[0].points.len() > 1_000_000);
            assert_eq!(loops[0].area_about(DVec3::Y), area_of_cells(&comb));
        }
        let simpler = &Loop::read_all(simpler)[0];
        // Two corners at each tooth's tip, three in each gap, and four at the ends of the spine.
        assert_eq!(simpler.points.len(), 2 * 512 + 3 * 511 + 4);
        assert_eq!(simpler.area, area_of_cells(&comb));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_cave_faces_up_in_any_space() {
    let (host, map) = (Host::default(), noise(20, 15, 3));
    let spaces = [
        ([100.0, 0.0, 0.0], [0.0, 100.0, 0.0], [0.0, 0.0, 1.0]),
        ([0.3, 0.0, 0.0], [0.0, -0.7, 0.0], [0.0, 0.0, 5.0]),
        ([1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]),
        ([1.0, 0.5, 0.0], [0.5, 0.0, 1.0], [0.0, 1.0, 0.0]),
    ];
    for (column_step, row_step, up) in spaces {
        for smooth_walls in [0, 1] {
            let origin = [-3.0, 1.5, 2.0];
            checked(
                &host,
                &KerfCaveDesc { origin, column_step, row_step, up, smooth_walls, ..map.desc() },
            );
        }
    }
    let top = |winding| {
        Model::read(
            build_whole(&host, &KerfCaveDesc { winding, ..map.desc() }, KERF_CAVE_PART_TOP).0.top,
        )
    };
    assert_eq!(
        top(KERF_WINDING_REVERSED).triangles,
        top(KERF_WINDING_STANDARD).inside_out().triangles
    );
}

#[test]
fn cells_may_come_in_any_format_and_stride() {
    let host = Host::default();
    let map = Map::seeded(&host, 70, 40, 2);
    let expected = checked(&host, &map.desc());
    let bytes: Vec<u8> = map.samples.iter().map(|cell| cell * 128).collect();
    let fields: Vec<[u8; 3]> = map.samples.iter().map(|&cell| [cell, 7, 7]).collect();
    let words: Vec<i32> = map.samples.iter().map(|&cell| i32::from(cell) * -256).collect();
    let flipped: Vec<u8> = map.samples.chunks(70).rev().flatten().copied().collect();
    for samples in [
        grid(&bytes, 70, KERF_FORMAT_I8),
        KerfGrid { stride: 3, ..grid(&fields, 70, KERF_FORMAT_U8) },
        grid(&words, 70, KERF_FORMAT_I32),
        KerfGrid {
            data: flipped[39 * 70..].as_ptr().cast(),
            row_stride: -70,
            ..map.desc().samples
        },
    ] {
        assert!(checked(&host, &KerfCaveDesc { samples, ..map.desc() }) == expected);
    }
}

#[test]
fn caves_have_the_same_bits_on_every_path() {
    let hash = same_on_every_path(|| {
        let host = Host::default();
        let (cells, values) = (Map::seeded(&host, 90, 70, 11), noise(67, 33, 12));
        let slanted = KerfCaveDesc {
            column_step: [0.3, 0.1, 0.0],
            smooth_walls: 1,
            uv_scale: 0.7,
            ..values.desc()
        };
        let descs = [cells.desc(), slanted, KerfCaveDesc { chunk_size: 20, ..slanted }];
        descs.iter().fold(1, |hash, desc| Built::chunk(&Cave::new(&host, desc), 0).hash(hash))
    });
    assert_eq!(hash, 808248623190292790);
}
