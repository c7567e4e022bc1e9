//! What a fracture takes: seeds, points, and what it refuses.

use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf::mesh::{Mesh, MeshBuilder};
use kerf::slice::{Impact, Scatter};
use kerf_testkit::fracture::{cells, cells_of};
use kerf_testkit::host::{Host, hash_words, refused, same_on_every_path};
use kerf_testkit::messy;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{cube, torus};
use kerf_testkit::slice::Cut;

fn mesh_of(model: &Model) -> Mesh {
    MeshBuilder::new(model.positions(), model.triangles.clone()).build().unwrap()
}

fn square() -> Model {
    Model::new([Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Z, Vec3::Z], vec![[0, 2, 1], [0, 3, 2]])
}

/// These hashes hold across releases. A change that moves them breaks saved and networked games.
#[test]
fn a_seed_gives_the_same_bits_in_every_release() {
    let hashes = same_on_every_path(|| {
        let impact = Impact { point: Vec3::new(1.0, 0.0, 0.25), radius: 0.5 };
        [
            (torus(24, 12), None),
            (torus(24, 12), Some(impact)),
            (square(), None),
            (square(), Some(impact)),
        ]
        .map(|(model, impact)| {
            let mut scatter = Scatter::new(50, 2026);
            scatter.impact = impact;
            let points = scatter.points(&mesh_of(&model), &Default::default()).unwrap();
            hash_words(0, points.iter().flat_map(|point| point.to_array().map(f32::to_bits)))
        })
    });
    assert_eq!(
        hashes,
        [0x373A9EC6DA433C10, 0x124F43BBF0FFE081, 0x79F5CD80029A5159, 0xB2BBED7695BD343B],
        "{hashes:#X?}"
    );
}

/// As above, for each way in which a closed mesh's inside is not plain.
#[test]
fn every_kind_of_closed_mesh_has_the_same_bits_for_a_seed_in_every_release() {
    let small = cube().mapped(|point| point * 0.6);
    let kinds = [
        cube().with(&small.clone().inside_out()),
        cube().with(&small),
        cube().with(&cube().mapped(|point| point + Vec3::new(0.4, 0.3, 0.2))),
        cube().with(&cube().mapped(|point| point + Vec3::X)),
        torus(24, 12).inside_out(),
        messy::mirrored_cubes().model,
        messy::frame().model,
        // So thin that many points run out of tries.
        messy::straw(20).model,
    ];
    let hashes = same_on_every_path(|| {
        kinds.each_ref().map(|model| {
            [None, Some(Impact { point: Vec3::new(0.5, 0.0, 0.25), radius: 0.5 })].map(|impact| {
                let mut scatter = Scatter::new(50, 2026);
                scatter.impact = impact;
                let points = scatter.points(&mesh_of(model), &Default::default()).unwrap();
                hash_words(0, points.iter().flat_map(|point| point.to_array().map(f32::to_bits)))
            })
        })
    });
    let pinned = [
        [0xCA87A14C5126DB09, 0x5CED6F41F3EBBDF5],
        [0x35A2869A7C117208, 0x57982D3BEF3916E2],
        [0xF7C2BF04EB80434B, 0x2EEB490CC639D3AC],
        [0x8F22778E12227400, 0x7CB2F44D32A43B0D],
        [0x373A9EC6DA433C10, 0x24F4B5BB884741D0],
        [0xF93F6ED94A41F510, 0xDBE718D0F8AED5F0],
        [0xF8BFFBA580E32C19, 0xB92983845D95F628],
        [0x5F1E826E3A046831, 0x4C376A8AADF4873E],
    ];
    assert_eq!(hashes, pinned, "{hashes:X?}");
}

#[test]
fn scattered_points_fill_the_solid_evenly_and_a_higher_count_only_adds() {
    let ring = torus(24, 12);
    let scatter = |count, seed| {
        Scatter::new(count, seed).points(&mesh_of(&ring), &Default::default()).unwrap()
    };
    let points = scatter(800, 1);
    assert!(points.iter().all(|&point| ring.winding_number(point) > 0.5));
    for octant in 0..8 {
        let count = points.iter().filter(|point| point.is_negative_bitmask() == octant).count();
        assert!((65..135).contains(&count), "{count}");
    }
    assert_eq!(scatter(10, 1), points[..10]);
    assert_ne!(scatter(10, 2), points[..10]);
}

#[test]
fn repeated_points_count_once_and_far_ones_give_no_piece() {
    let host = Host::default();
    let points = [Vec3::X, Vec3::X, Vec3::splat(1e9), Vec3::NEG_X, Vec3::new(1.0, -0.0, 0.0)];
    let cut = Cut::fractured(cube().upload(&host), &cells_of(&points));
    assert_eq!((cut.info.piece_count, cut.cell(0), cut.cell(1)), (2, 0, 3));
    assert!(cut.models().iter().all(|half| half.volume() == cube().volume() / 2.0));
}

#[test]
fn meshes_of_any_size_and_without_volume_break() {
    let host = Host::default();
    for (scale, offset) in [(1e-9, 0.0), (1e10, 0.0), (1.0, 1000.0)] {
        let model = torus(16, 8).mapped(|point| point * scale + offset);
        let desc = KerfFractureDesc { max_hulls: 2, ..cells(30, 1) };
        let pieces = Cut::fractured(model.upload(&host), &desc).models();
        assert!(pieces.len() >= 30 && pieces.iter().all(Model::is_closed));
        assert!(
            (pieces.iter().map(Model::volume).sum::<f64>() / model.volume() - 1.0).abs() < 1e-3
        );
    }
    let desc = KerfFractureDesc { max_hulls: 1, ..cells(12, 1) };
    let shards = Cut::fractured(square().upload(&host), &desc).models();
    assert!(shards.len() == 12 && (shards.iter().map(Model::area).sum::<f64>() - 1.0).abs() < 1e-6);
    let dot = Model::new([Vec3::ZERO; 3], vec![[0, 1, 2]]);
    assert_eq!(Cut::fractured(dot.upload(&host), &desc).info.piece_count, 0);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let host = Host::with(&KerfContextDesc { max_pieces: 20, ..Default::default() });
    let mesh = cube().upload(&host);
    let (not_finite, many) = ([Vec3::X, Vec3::NAN], [Vec3::X; 21]);
    let no_section =
        KerfSliceDesc { cap_mode: KERF_CAP_MODE_SECTION, cap_section: 5, ..Default::default() };
    let (invalid, too_much) = (KERF_STATUS_INVALID_ARGUMENT, KERF_STATUS_LIMIT_EXCEEDED);
    for (desc, status, words) in [
        (cells(0, 0), invalid, "0 cells"),
        (cells(21, 0), too_much, "max_pieces = 20"),
        (cells(u32::MAX, 0), too_much, "max_pieces = 20"),
        (cells_of(&many), too_much, "max_pieces = 20"),
        (cells_of(&not_finite), invalid, "points[1]"),
        (KerfFractureDesc { cell_count: 2, ..cells_of(&many[..2]) }, invalid, "one or the other"),
        (KerfFractureDesc { impact_radius: 1.0, ..cells_of(&many[..2]) }, invalid, "impact_radius"),
        (KerfFractureDesc { impact_radius: -1.0, ..cells(2, 0) }, invalid, "radius is -1"),
        (KerfFractureDesc { impact_radius: f32::NAN, ..cells(2, 0) }, invalid, "radius is NaN"),
        (
            KerfFractureDesc { impact: [f32::NAN; 3], impact_radius: 1.0, ..cells(2, 0) },
            invalid,
            "finite",
        ),
        (KerfFractureDesc { max_hulls: 5000, ..cells(2, 0) }, too_much, "max_hulls"),
        (KerfFractureDesc { reserved: 1, ..cells(2, 0) }, invalid, "reserved"),
        (KerfFractureDesc { slice: &no_section, ..cells(2, 0) }, invalid, "section is 5"),
    ] {
        let mut cut = KerfCut { id: 77 };
        refused(unsafe { kerf_mesh_fracture(mesh, &desc, &mut cut) }, status, words);
        assert_eq!((cut.id, host.info().live_objects), (77, 1));
    }
}
