//! A byte of options and two of dimensions, then a heightmap as a PNG or without a header.

#![no_main]

use kerf::files::{HeightmapOptions, read_heightmap};
use kerf::glam::DVec2;
use kerf_fuzz::*;

fn prepare() {
    let raw = (0..16).map(|choice| [choice, 3, 3].into_iter().chain(0..18).collect());
    sow("heightmap", png_seeds().iter().map(|png| [&[0; 3], &png[..]].concat()).chain(raw));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |bytes: &[u8]| {
    let Some((&[choice, x, z], file)) = bytes.split_first_chunk() else { return };
    let mut options = HeightmapOptions::default();
    (options.limits, options.big_endian) = (limits(), choice & 4 != 0);
    options.dimensions = (choice & 8 != 0).then(|| [x, z].map(|side| side as i8 as u32));
    let name = ["a.png", "a.raw", "a.r16", "a.r32"][usize::from(choice & 3)];
    let Some(map) = accepted(read_heightmap(&FOLDER.write(name, file), &options)) else { return };
    let [columns, rows] = map.dimensions;
    assert!(columns * rows <= options.limits.max_cells);
    assert_eq!(map.samples.len(), (columns * rows) as usize);
    let highest = map.samples.iter().fold(1.0, |highest: f32, sample| highest.max(sample.abs()));
    let terrain = map.to_terrain(DVec2::new(10.0, 7.0), map.full_scale.into()).unwrap();
    let corner = terrain.surface_at(10.0, 7.0).expect("the far corner is ground").point.y;
    assert!((corner - f64::from(map.samples[map.samples.len() - 1])).abs() < 1e-6 * f64::from(highest), "{corner}");
});
