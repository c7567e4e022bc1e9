//! Heightmaps as terrain tools save them, through `kerf-cli pick`.

use crate::tool::tool;
use kerf_testkit::assets::asset;
use tiff::encoder::{Compression, TiffEncoder, TiffValue, colortype};

fn png(columns: u32, depth: png::BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, columns, bytes.len() as u32 * 8 / depth as u32 / columns);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

/// Of three columns and two rows.
fn tiff<C: colortype::ColorType>(samples: &[C::Inner]) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut file = std::io::Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap().with_compression(Compression::Lzw);
    encoder.write_image::<C>(3, 2, samples).unwrap();
    file.into_inner()
}

fn exr(channels: &[(&str, [f32; 6])]) -> Vec<u8> {
    use exr::prelude::*;
    let channel =
        |(name, values): &(&str, [f32; 6])| AnyChannel::new(*name, FlatSamples::F32(values.into()));
    let image =
        Image::from_channels((3, 2), AnyChannels::sort(channels.iter().map(channel).collect()));
    let mut file = std::io::Cursor::new(Vec::new());
    image.write().to_buffered(&mut file).unwrap();
    file.into_inner()
}

#[test]
fn floats_tiff_and_exr_give_the_same_ground() {
    let (tool, floats) = (tool(), [0.0f32, 0.25, 0.5, 0.5, 0.75, 1.0]);
    let red: Vec<_> = floats.iter().flat_map(|&it| [it, 0.0, 0.0]).collect();
    tool.write("down.txt", "6 50 0 0 -1 0\n0 50 4 0 -1 0\n12 50 4 0 -1 0\n");
    for (name, bytes, flags) in [
        ("a.r32", floats.map(f32::to_le_bytes).concat(), "--height 8 --dimensions 3x2"),
        (
            "a.raw",
            floats.map(f32::to_be_bytes).concat(),
            "--height 8 --dimensions 3x2 --big-endian",
        ),
        ("float.tif", tiff::<colortype::Gray32Float>(&floats), "--height 8"),
        ("red.TIFF", tiff::<colortype::RGB32Float>(&red), "--height 8"),
        ("16.tif", tiff::<colortype::Gray16>(&[0, 2, 4, 4, 6, 8]), "--height 65535"),
        ("survey.tif", tiff::<colortype::GrayI16>(&[0, 2, 4, 4, 6, 8]), "--simd scalar"),
        ("metres.exr", exr(&[("height", floats.map(|it| it * 8.0))]), "--simd scalar"),
        (
            "grey.exr",
            exr(&[("A", [1.0; 6]), ("R", floats), ("G", floats), ("B", floats)]),
            "--height 8",
        ),
    ] {
        tool.write(name, &bytes);
        let line = format!("pick {name} --rays down.txt --size 12,4 {flags}");
        assert_eq!(
            tool.run(line.split(' ')),
            "hit 48 6 2 0\nhit 46 0 4 4\nhit 42 12 8 4\n",
            "{name}"
        );
        tool.write(name, &bytes[..if name.starts_with('a') { 23 } else { 60 }]);
        tool.fails(line.split(' '), 1, name);
    }
}

#[test]
fn a_doubt_about_a_heightmap_is_named_with_its_flag() {
    let (tool, half) = (tool(), 0.5f32.to_le_bytes().repeat(9));
    let pick = |rest: &str| format!("pick {rest} --rays rays.txt --height 4");
    tool.write("a.raw", &half);
    tool.write("a.r32", &half);
    tool.write("gap.r32", [&half[4..], &f32::NAN.to_le_bytes()].concat());
    tool.write("a.hgt", &half);
    for (rest, words) in [
        ("a.raw", "6 by 6 samples of u8 or 3 by 3 of f32; give its sample type with --sample-type"),
        ("a.r32 --big-endian", "other order (--big-endian)"),
        ("gap.r32", "column 2, row 2 is NaN"),
        ("a.hgt", "does not read \".hgt\" files"),
    ] {
        tool.fails(pick(rest).split(' '), 1, words);
    }
    for rest in ["a.raw --sample-type f32", "a.raw --dimensions 3x3", "a.r32"] {
        assert!(tool.run(pick(rest).split(' ')).starts_with("hit 3 0.25 2 0.5"), "{rest}");
    }
    tool.write("high.raw", [0x80, 0].repeat(9));
    assert!(
        String::from_utf8(tool.output(pick("high.raw").split(' ')).stderr)
            .unwrap()
            .contains("--big-endian")
    );
}

#[test]
fn every_kind_of_heightmap_spans_its_size_and_height() {
    let tool = tool();
    // A fifth of full scale a column, and two fifths a row.
    let levels = [0u8, 51, 102, 102, 153, 204];
    let wide =
        |order: fn(u16) -> [u8; 2]| levels.map(|level| order(u16::from(level) * 257)).concat();
    tool.write("down.txt", "3 50 1 0 -1 0\n12 50 4 0 -1 0\n12.1 50 4 0 -1 0\n");
    for (name, bytes, flags) in [
        ("8.png", png(3, png::BitDepth::Eight, &levels), ""),
        ("16.PNG", png(3, png::BitDepth::Sixteen, &wide(u16::to_be_bytes)), ""),
        ("8.raw", levels.to_vec(), " --dimensions 3x2"),
        ("16.raw", wide(u16::to_le_bytes), " --dimensions 3,2"),
        ("16.r16", wide(u16::to_be_bytes), " --dimensions 3x2 --big-endian"),
    ] {
        tool.write(name, bytes);
        let found = tool
            .run(format!("pick {name} --rays down.txt --size 12,4 --height 10{flags}").split(' '));
        assert_eq!(found, "hit 48 3 2 1\nhit 42 12 8 4\nmiss\n", "{name}");
    }
    for (name, bytes, height) in
        [("square.raw", vec![51; 9], 13107), ("square.raw", [1, 2].repeat(9), 513)]
    {
        tool.write(name, bytes);
        let found = tool.run(format!("pick {name} --rays rays.txt --height 65535").split(' '));
        assert_eq!(
            found.lines().nth(1).unwrap(),
            format!(
                "hit {height_and_gap} 0.5 {height} 0.25",
                height_and_gap = f64::from(height) + 1.5
            )
        );
    }
}

#[test]
fn a_heightmap_that_cannot_be_read_says_why() {
    let tool = tool();
    let cut = png(4, png::BitDepth::Eight, &[7; 16])[..40].to_vec();
    for (name, bytes, flags, words) in [
        (
            "odd.raw",
            vec![0; 12],
            "",
            "12 bytes fit no square of u8 or u16 or f32 samples; give its dimensions with --dimensions",
        ),
        ("odd.r16", vec![0; 9], "", "give its dimensions"),
        ("odd.raw", vec![0; 12], " --dimensions 5x2", "not 5 by 2"),
        ("odd.raw", vec![0; 12], " --dimensions 4294967295x4294967295", "are not"),
        ("thin.raw", vec![0; 12], " --dimensions 12x1", "needs 2 by 2"),
        ("empty.raw", vec![], "", "empty"),
        ("cut.png", cut, "", "PNG cannot be read"),
    ] {
        tool.write(name, bytes);
        tool.fails(format!("pick {name} --rays rays.txt{flags}").split(' '), 1, words);
    }
    tool.fails("pick odd.raw --rays rays.txt --size 0,5".split(' '), 2, "above zero");
    tool.write("mac.r16", (0..900u16).flat_map(|at| (at * 7).to_be_bytes()).collect::<Vec<_>>());
    for (flag, warns) in [("--json", true), ("--big-endian", false)] {
        let output = tool.output(["pick", "mac.r16", "--rays", "rays.txt", flag]);
        assert_eq!(String::from_utf8(output.stderr).unwrap().contains("other order"), warns);
    }
}

#[test]
fn a_real_heightmap_peaks_at_its_height() {
    let (Some(path), Some(alps)) =
        (asset("terrain/alps-montblanc.png"), kerf_testkit::pick::ground::Ground::alps())
    else {
        return;
    };
    let (tool, peak) =
        (tool(), alps.samples.iter().position(|&sample| sample == u16::MAX).unwrap());
    tool.write("peak.txt", format!("{} 5000 {} 0 -1 0", peak % 647, peak / 647));
    let found =
        tool.run(["pick", path.to_str().unwrap(), "--rays", "peak.txt", "--height", "4356"]);
    assert_eq!(found, format!("hit 644 {} 4356 {}\n", peak % 647, peak / 647));
}
