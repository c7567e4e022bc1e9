//! Bad input gets a status and a message, and changes nothing.

use crate::checks::{Built, checked, noise};
use kerf::ffi::*;
use kerf_testkit::allocations::measure;
use kerf_testkit::cave::{ALL_PARTS, Cave, Map};
use kerf_testkit::host::{Host, buffer, ok, refused};
use kerf_testkit::pick::ground::grid;
use std::ptr::null;

const INVALID: KerfStatus = KERF_STATUS_INVALID_ARGUMENT;
const LIMIT: KerfStatus = KERF_STATUS_LIMIT_EXCEEDED;

type Spoiler<T> = (fn(&mut T), KerfStatus, &'static str);

fn try_build(cave: KerfCave, chunk: u32, wanted: KerfCavePart) -> KerfStatus {
    let empty =
        KerfCaveParts { struct_size: size_of::<KerfCaveParts>() as u32, ..Default::default() };
    let mut parts = empty;
    let status = unsafe { kerf_cave_build(cave, chunk, wanted, &mut parts) };
    assert_eq!(parts, empty);
    status
}

#[test]
fn a_bad_descriptor_is_named() {
    let (host, mut map) = (Host::default(), noise(50, 40, 1));
    let spoilers: &[Spoiler<KerfCaveDesc>] = &[
        (|desc| desc.kind = 2, INVALID, "KERF_MAP_KIND_"),
        (|desc| desc.samples.rows = 1, INVALID, "at least 2"),
        (|desc| desc.samples.row_stride = 8, INVALID, "row_stride"),
        (
            |desc| (desc.samples.columns, desc.samples.rows) = (u32::MAX, u32::MAX),
            LIMIT,
            "max_cells",
        ),
        (|desc| (desc.samples.columns, desc.samples.rows) = (1 << 22, 2), LIMIT, "one side"),
        (|desc| desc.samples.data = null(), KERF_STATUS_NULL_POINTER, "samples"),
        (|desc| desc.samples.format = 99, INVALID, "KERF_FORMAT_"),
        (|desc| desc.threshold = f32::NAN, INVALID, "threshold"),
        (|desc| desc.origin[1] = f32::NAN, INVALID, "origin"),
        (|desc| desc.origin[0] = 1e8, INVALID, "tell them apart"),
        (|desc| desc.column_step[0] = 0.0, INVALID, "column_step"),
        (|desc| desc.column_step[0] = 1e11, INVALID, "within 1e12"),
        (|desc| desc.row_step[1] = f32::INFINITY, INVALID, "row_step"),
        (|desc| desc.row_step = [-2.0, 0.0, 0.0], INVALID, "parallel"),
        (|desc| desc.up = [1.0, 0.0, 1.0], INVALID, "up is"),
        (|desc| desc.up[0] = f32::NAN, INVALID, "up is"),
        (|desc| desc.wall_height = -1.0, INVALID, "wall_height"),
        (|desc| (desc.origin[1], desc.wall_height) = (1e5, 1e-3), INVALID, "foot from its top"),
        (|desc| desc.uv_scale = f32::NAN, INVALID, "uv_scale"),
        (|desc| desc.smooth_walls = 2, INVALID, "smooth_walls"),
        (|desc| desc.winding = 2, INVALID, "winding"),
    ];
    let create = |desc: &KerfCaveDesc| unsafe {
        kerf_cave_create(host.context, desc, &mut KerfCave::default())
    };
    for &(spoil, status, words) in spoilers {
        let mut desc = map.desc();
        spoil(&mut desc);
        refused(create(&desc), status, words);
    }
    map.samples[1500] = f32::NAN;
    for kind in [KERF_MAP_KIND_CELLS, KERF_MAP_KIND_VALUES] {
        refused(create(&KerfCaveDesc { kind, ..map.desc() }), INVALID, "samples[1500] is NaN");
    }
    assert_eq!(host.info().live_objects, 0);
}

#[test]
fn extreme_values_and_far_origins_give_sound_caves() {
    let (host, choice) = (Host::default(), noise(20, 20, 6));
    let extremes = [-1e37, -1e-45, 0.0, 1e-45, 1.0, 1e37];
    let map = Map::<f32>::from_fn(20, 20, |c, r| extremes[(choice.at(c, r) * 6.0) as usize]);
    for origin in [[0.0; 3], [1e6, 0.0, -1e6]] {
        checked(&host, &KerfCaveDesc { threshold: 0.0, origin, ..map.desc() });
    }
}

#[test]
fn a_bad_edit_changes_nothing() {
    let (host, map) = (Host::default(), noise(10, 10, 1));
    let cave = Cave::new(&host, &map.desc());
    let before = Built::chunk(&cave, cave.take_changed()[0]);
    let write = |column, row, samples: &[f32]| unsafe {
        kerf_cave_set_samples(cave.0, column, row, &grid(samples, 2, KERF_FORMAT_F32))
    };
    refused(write(8, 8, &[0.0, 1.0, 0.0, f32::INFINITY]), INVALID, "samples[3] is inf");
    refused(
        unsafe { kerf_cave_set_samples(cave.0, 0, 0, null()) },
        KERF_STATUS_NULL_POINTER,
        "samples",
    );
    assert!(cave.take_changed().is_empty() && Built::chunk(&cave, 0) == before);
}

#[test]
fn bad_handles_parts_and_buffers_are_refused() {
    let (host, map) = (Host::default(), noise(40, 40, 1));
    let cave = Cave::new(&host, &map.desc());
    refused(try_build(cave.0, 1, ALL_PARTS), INVALID, "chunk is 1, but the cave has 1");
    refused(try_build(cave.0, 0, 0), INVALID, "KERF_CAVE_PART_");
    refused(try_build(cave.0, 0, 32), INVALID, "KERF_CAVE_PART_");
    let (parts, handle) = (cave.build(0, ALL_PARTS), cave.0);
    let outlines = parts.0.outlines;
    drop(cave);
    refused(try_build(handle, 0, 1), KERF_STATUS_STALE_HANDLE, "cave");
    refused(
        try_build(KerfCave { id: outlines.id }, 0, 1),
        KERF_STATUS_WRONG_HANDLE_KIND,
        "outlines",
    );
    for tolerance in [-1.0, f32::NAN] {
        refused(
            unsafe { kerf_outlines_simplify(outlines, tolerance, &mut KerfOutlines::default()) },
            INVALID,
            "tolerance",
        );
    }
    let count = parts.outline_counts().point_count as usize;
    let (mut points, mut narrow) = (vec![[7f32; 3]; count], vec![0u8; count]);
    let buffers = [buffer(&mut points, KERF_FORMAT_F32, 3), buffer(&mut narrow, KERF_FORMAT_U8, 1)];
    refused(
        unsafe { kerf_outlines_read_points(outlines, &buffers[0], &buffers[1]) },
        INVALID,
        "does not fit U8",
    );
    assert!(points.iter().all(|point| *point == [7.0; 3]));
    ok(unsafe { kerf_outlines_read_points(outlines, null(), null()) });
}

#[test]
fn a_build_past_a_limit_is_refused_before_its_memory_is_taken() {
    let (map, roomy) = (noise(300, 300, 1), KerfContextDesc::default());
    for (desc, name) in [
        (KerfContextDesc { max_vertices: 1000, ..roomy }, "max_vertices"),
        (KerfContextDesc { max_triangles: 1000, ..roomy }, "max_triangles"),
        (KerfContextDesc { max_bytes: 3_000_000, ..roomy }, "max_bytes"),
    ] {
        let host = Host::with(&desc);
        let cave = Cave::new(&host, &map.desc());
        let (status, usage) = measure(|| try_build(cave.0, 0, ALL_PARTS));
        refused(status, LIMIT, name);
        assert!(usage.peak < 2_000_000 && host.info().live_objects == 1, "{usage:?}");
    }
}

#[test]
fn a_bad_generator_is_named() {
    let spoilers: &[Spoiler<KerfMapGeneratorDesc>] = &[
        (|desc| desc.columns = 0, INVALID, "at least 2"),
        (|desc| desc.columns = 11, KERF_STATUS_BUFFER_TOO_SMALL, "cells"),
        (|desc| desc.columns = u32::MAX, LIMIT, "max_cells"),
        (|desc| desc.fill = 45.0, INVALID, "fill is 45"),
        (|desc| desc.fill = f32::NAN, INVALID, "fill"),
        (|desc| desc.smoothing = 65, INVALID, "smoothing"),
        (|desc| desc.passage_radius = 65, INVALID, "passage_radius"),
        (|desc| desc.join_rooms = 2, INVALID, "join_rooms"),
    ];
    let (host, mut cells) = (Host::default(), [7u8; 100]);
    let good = KerfMapGeneratorDesc { columns: 10, rows: 10, ..Default::default() };
    for &(spoil, status, words) in spoilers {
        let mut desc = good;
        spoil(&mut desc);
        refused(
            unsafe {
                kerf_map_generate(host.context, &desc, &buffer(&mut cells, KERF_FORMAT_U8, 1))
            },
            status,
            words,
        );
    }
    refused(
        unsafe { kerf_map_generate(host.context, &good, null()) },
        KERF_STATUS_NULL_POINTER,
        "cells",
    );
    assert_eq!(cells, [7; 100]);
}

#[test]
fn an_edit_that_overhangs_is_clipped() {
    let (host, patch) = (Host::default(), [2.0, 3.0, 4.0, 5.0]);
    let cave = Cave::new(&host, &kerf_testkit::cave::Map::from_fn(3, 3, |_, _| 1.0f32).desc());
    for [column, row] in [[-1, -1], [2, 1], [-2, 0], [0, 3], [i32::MAX, i32::MIN]] {
        cave.write(
            KerfRect { column: column as u32, row: row as u32, columns: 2, rows: 2 },
            &patch,
        );
    }
    let endless = KerfGrid { rows: u32::MAX, ..grid(&[7f32; 9], 3, KERF_FORMAT_F32) };
    refused(unsafe { kerf_cave_set_samples(cave.0, 0, 0, &endless) }, LIMIT, "along a grid's side");
    let (mut all, rect) = ([0f32; 9], KerfRect { column: 0, row: 0, columns: 3, rows: 3 });
    let room = kerf_testkit::host::buffer(&mut all, KERF_FORMAT_F32, 1);
    assert_eq!(unsafe { kerf_cave_read_samples(cave.0, &rect, &room) }, KERF_STATUS_OK);
    assert_eq!(all, [5.0, 1.0, 1.0, 1.0, 1.0, 2.0, 1.0, 1.0, 4.0]);
}
