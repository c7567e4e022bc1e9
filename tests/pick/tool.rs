//! `kerf-cli pick`, and the files that it reads.

use kerf_testkit::tool::Tool;

const RAYS: &str = "0.25 5 0.5 0 -2 0\n0.5 -1.5 0.25 0 1 0\n9 5 9 0 -1 0\n";
const ANSWERS: &str = "hit 5 0.25 0 0.5\nhit 1.5 0.5 0 0.25\nmiss\n";

/// With a unit square that faces up, and rays at it.
pub(crate) fn tool() -> Tool {
    let tool = Tool::new(env!("CARGO_BIN_EXE_kerf-cli"), env!("CARGO_TARGET_TMPDIR"));
    tool.write("square.obj", "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n");
    tool.write("rays.txt", RAYS);
    tool
}

#[test]
fn each_ray_gets_a_line() {
    let tool = tool();
    assert_eq!(tool.run("pick square.obj --rays rays.txt".split(' ')), ANSWERS);
    assert_eq!(
        tool.run("pick square.obj --rays rays.txt --front-only".split(' ')),
        "hit 5 0.25 0 0.5\nmiss\nmiss\n"
    );
    let json: serde_json::Value =
        serde_json::from_str(&tool.run("pick square.obj --rays rays.txt --json".split(' ')))
            .unwrap();
    assert_eq!(
        (json["hit_count"].as_u64(), json["rays"][1]["distance"].as_f64()),
        (Some(2), Some(1.5))
    );
}

#[test]
fn rays_read_alike_however_they_were_saved() {
    let tool = tool();
    let with = |separator: &str| RAYS.replace(' ', separator);
    let utf16: Vec<u8> =
        format!("\u{FEFF}{}", with("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let quoted = format!("\"{}\"", with("\",\"").trim_end().replace('\n', "\"\n\""));
    let reordered = "name,dx,dy,dz,Origin X,Origin Y,Origin Z\na b,0,-2,0,0.25,5,0.5\n,0,1,0,0.5,-1.5,0.25\nc,0,-1,0,9,5,9";
    let forms = [
        with("\t"),
        with(", ").replace('\n', " # a comment\r\n\r\n"),
        format!("\u{FEFF}ox,oy,oz,dx,dy,dz\r{}", with(",").replace('\n', ",\r,,,,,\r")),
        format!("Rays of level 2\n\n# where, and which way\nx y z dx dy dz\n{}", with("   ")),
        with(";").replace('.', ","),
        with("\t").replace('.', ",").replace('-', "\u{2212}"),
        "(0.25, 5, 0.5) (0, -2, 0)\n+.5,-15e-1,.25\t0,1,0\n9 5 9, 0 -1 0".into(),
        ",ox,oy,oz,dx,dy,dz,note\n0,0.25,5,0.5,0,-2,0,\"a,\nb\"\n1,0.5,-1.5,0.25,0,1,0,ray #2\n2,9,5,9,0,-1,0".into(),
        "# dx dy dz x y z\n0 -2 0 0.25 5 0.5\n0 1 0 0.5 -1.5 0.25\n0 -1 0 9 5 9".into(),
        format!("#rays for level 2 of 3\n{}\n# 0,1,0,0,-1,0\n#end,,,,,\n######", with(",")),
        quoted,
        reordered.into(),
    ];
    for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        tool.write("saved.csv", &form);
        let found = tool.run("pick square.obj --rays saved.csv".split(' '));
        assert_eq!(found, ANSWERS, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_bad_ray_is_named_by_its_line() {
    let tool = tool();
    for (text, words) in [
        ("0 1 0 0 -1 0\n\n0 1 0 0 0 0", "line 3: the ray's direction is [0, 0, 0]"),
        ("nan 1 0 0 -1 0", "line 1: the ray's origin"),
        ("0 1 0 0 -1", "line 1: 6 values are needed, not 5"),
        ("0 1 0 0 -1 0 7", "line 1: 6 values are needed, not 7"),
        ("0,1,0,0,-1,0\r\n\r\n0,#N/A,0,0,-1,0", "line 3: \"#N/A\" is not a number"),
        ("#DIV/0!,1,0,0,-1,0\n0,1,0,0,-1,0", "line 1: a row of a ray starts with \"#DIV/0!\""),
        ("0 1 0 0 -1 0\n\n#DIV/0! 1 0 0 -1 0", "line 3: a row of a ray starts with \"#DIV/0!\""),
        ("0;1;0;0;-1;0\n#WERT!;#WERT!;;0,5;-1;0", "line 2: a row of a ray starts with \"#WERT!\""),
        ("id,note,ox,oy,oz,dx,dy,dz\n#7,a b,0,1,0,0,-1,0", "line 2: a row of a ray starts with"),
        ("X=0.5 Y=2 Z=0 X=0 Y=-1 Z=0\n0 1 0 0 -1 0", "line 1: \"X=0.5\" is not a number"),
        (
            "start_x,start_y,start_z,end_x,end_y,end_z\n0,1,0,0,0,0",
            "end_z\" does not name dx, dy, dz",
        ),
        (
            "x y z i j k\n0 1 0 0 -1 0",
            "line 1: the header \"x y z i j k\" does not name dx, dy, dz",
        ),
        ("a;b;c;d;e;f\n0;1;0;0;-1;0", "does not name ox, oy, oz, dx, dy, dz"),
        (&",".repeat(2 << 20), "line 1 is longer than 1 MiB"),
        ("0,1,0,0,(1),0", "line 1: \"(1)\" is not a number"),
        ("O 1 0 0 -1 0\n0 1 0 0 -1 0", "line 1: \"O\" is not a number"),
        ("0,1,,0,-1,0", "line 1: \"\" is not a number"),
        ("0,1,,0,-1,0,5", "line 1"),
        ("0 1 0 0 -1 0\nthe end", "line 2"),
        ("1,250;1;0;0;-1;0", "decimals or thousands"),
        ("no rays here", "is not a ray"),
    ] {
        tool.write("bad.txt", text);
        tool.fails("pick square.obj --rays bad.txt".split(' '), 1, words);
    }
    tool.fails("pick square.obj".split(' '), 2, "--rays");
    tool.fails("pick square.obj --rays rays.txt --size 1,1".split(' '), 2, "for heightmaps");
    tool.fails("pick square.obj --rays none.txt".split(' '), 1, "none.txt");
}

#[test]
fn pictures_show_the_subject_and_mark_the_hits() {
    let tool = tool();
    let count = |name: &str, is_wanted: fn(&[u8]) -> bool| {
        let file = std::io::Cursor::new(std::fs::read(tool.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.chunks(3).filter(|pixel| is_wanted(pixel)).count()
    };
    let is_red = |pixel: &[u8]| pixel[0] > 180 && pixel[1] < 90;
    assert_eq!(tool.run("pick square.obj --rays rays.txt --png square.png".split(' ')), ANSWERS);
    assert!((90..110).contains(&count("square.png", is_red)));
    assert!((150_000..500_000).contains(&count("square.png", |pixel| pixel[0] >= pixel[2])));

    assert!(tool.run("demo --only pick --out demo".split(' ')).contains("pick a pixel"));
    assert!(count("demo/pick.png", is_red) > 100 && tool.path("demo/pick/terrain.glb").exists());
}
