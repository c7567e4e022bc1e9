//! The seeded generator.

use kerf::ffi::*;
use kerf_testkit::allocations::measure;
use kerf_testkit::cave::{Loop, Map, build_whole};
use kerf_testkit::host::{Host, hash_words, same_on_every_path};
use kerf_testkit::random::Random;

const SIDES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const CORNERS: [(i32, i32); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];

fn cell(map: &Map<u8>, column: i32, row: i32) -> Option<u8> {
    let is_inside = (column as u32) < map.columns && (row as u32) < map.rows;
    is_inside.then(|| map.at(column as u32, row as u32))
}

/// The sizes of the regions of one kind, by flood fill. Rock connects through corners too.
fn region_sizes(map: &Map<u8>, kind: u8) -> Vec<u32> {
    let (mut map, mut sizes) = (map.clone(), Vec::new());
    let width = map.columns as i32;
    for first in 0..map.samples.len() as i32 {
        let (mut stack, mut size) = (vec![(first % width, first / width)], 0);
        while let Some((column, row)) = stack.pop() {
            if cell(&map, column, row) == Some(kind) {
                map.samples[(row * width + column) as usize] = 2;
                size += 1;
                let steps = SIDES.iter().chain(CORNERS.iter().filter(|_| kind == 1));
                stack.extend(steps.map(|(c, r)| (column + c, row + r)));
            }
        }
        sizes.extend(Some(size).filter(|&size| size > 0));
    }
    sizes
}

/// Only the random fill and the smoothing.
fn bare(columns: u32, rows: u32, seed: u64) -> KerfMapGeneratorDesc {
    KerfMapGeneratorDesc {
        columns,
        rows,
        seed,
        min_room: 0,
        min_pillar: 0,
        join_rooms: 0,
        ..Default::default()
    }
}

/// These values are a promise to users. A change that moves them is wrong.
#[test]
fn a_seed_gives_the_same_bits_in_every_release() {
    let hashes = same_on_every_path(|| {
        let host = Host::default();
        let plain = KerfMapGeneratorDesc { columns: 200, rows: 120, ..Default::default() };
        [
            KerfMapGeneratorDesc { seed: 1, ..plain },
            KerfMapGeneratorDesc {
                seed: u64::MAX,
                fill: 0.58,
                border: 0,
                passage_radius: 3,
                ..plain
            },
            KerfMapGeneratorDesc {
                smoothing: 1,
                border: 4,
                min_room: 2,
                passage_radius: 0,
                ..plain
            },
        ]
        .map(|desc| hash_words(1, Map::generated(&host, &desc).samples.into_iter().map(u32::from)))
    });
    assert_eq!(hashes, [3334224311205162500, 6154105165168528990, 8086080011235432636]);
}

#[test]
fn the_fill_is_splitmix64_and_smoothing_is_the_majority_of_nine() {
    let host = Host::default();
    for border in [0, 1, 3] {
        let is_frame = |c: u32, r: u32| c.min(r) < border || c >= 45 - border || r >= 30 - border;
        let mut random = Random(77);
        let mut expected =
            Map::from_fn(45, 30, |c, r| u8::from(is_frame(c, r) || random.bits() < 1 << 63));
        for smoothing in 0..4 {
            let desc = KerfMapGeneratorDesc { smoothing, border, fill: 0.5, ..bare(45, 30, 77) };
            assert_eq!(Map::generated(&host, &desc), expected);
            expected = Map::from_fn(45, 30, |c, r| {
                let near = |n: i32| {
                    cell(&expected, c as i32 + n % 3 - 1, r as i32 + n / 3 - 1).unwrap_or(1)
                };
                u8::from(is_frame(c, r) || (0..9).map(near).sum::<u8>() >= 5)
            });
        }
    }
}

#[test]
fn exactly_the_small_regions_are_removed() {
    let host = Host::default();
    for seed in 0..20 {
        let desc =
            KerfMapGeneratorDesc { smoothing: 1, border: seed as u32 % 2, ..bare(80, 60, seed) };
        let before = Map::generated(&host, &desc);
        for (kind, desc) in [
            (0, KerfMapGeneratorDesc { min_room: 9, ..desc }),
            (1, KerfMapGeneratorDesc { min_pillar: 9, ..desc }),
        ] {
            let (large, small): (Vec<_>, Vec<_>) =
                region_sizes(&before, kind).into_iter().partition(|&size| size >= 9);
            assert!(!small.is_empty());
            assert_eq!(region_sizes(&Map::generated(&host, &desc), kind), large);
        }
    }
}

#[test]
fn passages_join_every_room() {
    let (host, mut random) = (Host::default(), Random(3));
    for seed in 0..200 {
        let [columns, rows, border, smoothing, passage_radius] =
            [70, 70, 3, 6, 3].map(|bound| random.below(bound) as u32);
        let (columns, rows, fill) = (columns + 30, rows + 30, random.between(0.4, 0.6));
        let desc = KerfMapGeneratorDesc {
            columns,
            rows,
            seed,
            fill,
            border,
            smoothing,
            passage_radius,
            ..Default::default()
        };
        let map = Map::generated(&host, &desc);
        assert_eq!(region_sizes(&map, 0).len(), 1, "{desc:?}");
        assert!(region_sizes(&map, 1).iter().all(|&size| size >= desc.min_pillar), "{desc:?}");
        let is_frame =
            |c: u32, r: u32| c.min(r) < border || c >= columns - border || r >= rows - border;
        assert_eq!(
            Map::from_fn(columns, rows, |c, r| map.at(c, r) | u8::from(is_frame(c, r))),
            map
        );

        let floor = Loop::of_mesh(build_whole(&host, &map.desc(), KERF_CAVE_PART_FLOOR).0.floor);
        assert_eq!(
            floor.iter().filter(|outline| !outline.is_hole).count(),
            1,
            "one floor to walk on"
        );
    }
}

#[test]
fn extreme_settings_give_plain_maps() {
    let (host, plain) =
        (Host::default(), KerfMapGeneratorDesc { columns: 12, rows: 9, ..Default::default() });
    let rooms = |desc| region_sizes(&Map::generated(&host, &desc), 0);
    assert_eq!(rooms(KerfMapGeneratorDesc { fill: 1.0, ..plain }), [0; 0]);
    assert_eq!(rooms(KerfMapGeneratorDesc { border: u32::MAX, ..plain }), [0; 0]);
    assert_eq!(rooms(KerfMapGeneratorDesc { columns: 2, rows: 2, ..plain }), [0; 0]);
    let (min_room, min_pillar) = (u32::MAX, u32::MAX);
    assert_eq!(
        rooms(KerfMapGeneratorDesc { fill: 0.0, smoothing: 0, min_room, min_pillar, ..plain }),
        [70]
    );
}

#[test]
fn the_generator_stays_within_the_bytes_that_it_asks_for() {
    let host = Host::default();
    for fill in [0.3, 0.5, 0.6, 0.7, 0.9] {
        let desc = KerfMapGeneratorDesc { fill, smoothing: 0, join_rooms: 1, ..bare(300, 300, 1) };
        let (_, usage) = measure(|| Map::generated(&host, &desc));
        assert!(usage.peak <= 300 * 300 * (32 + 1), "{fill}: {usage:?}");
    }
}
