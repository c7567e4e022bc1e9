//! Asking what was decided, overruling it, and drawing the lids.

use crate::*;
use kerf::glam::{Vec2, Vec3, vec2, vec3};
use kerf_testkit::host::{buffer, info, made, ok, refused};
use kerf_testkit::messy::*;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, cuboid, lathe};
use kerf_testkit::slice::pieces;

fn solidity(mesh: KerfMesh) -> KerfSolidityInfo {
    info(|info| unsafe { kerf_mesh_get_solidity(mesh, info) })
}

pub fn roles(mesh: KerfMesh) -> Vec<KerfRole> {
    let mut roles = vec![9; Model::read(mesh).triangles.len()];
    ok(unsafe { kerf_mesh_read_roles(mesh, &buffer(&mut roles, KERF_FORMAT_U32, 1)) });
    roles
}

pub fn upload(host: &Host, model: &Model, adjust: impl FnOnce(&mut KerfMeshDesc)) -> KerfMesh {
    made(|mesh| model.try_upload(host, adjust, mesh))
}

pub fn keeping(mut model: Model, is_kept: impl Fn([Vec3; 3]) -> bool) -> Model {
    let whole = model.clone();
    model.triangles.retain(|&it| is_kept(whole.corners(it).map(|corner| corner.as_vec3())));
    model
}

fn level(height: f32) -> KerfSliceDesc {
    Plane::new(Vec3::Y * height, Vec3::Y).desc()
}

/// A square tile without an underside, whose pit hangs far below it.
pub fn pitted_tile() -> Model {
    let profile = [[2.0, 0.0], [2.0, 0.1], [1.5, 0.1], [1.2, -0.8], [0.0, -0.8], [0.0, 0.0]];
    keeping(lathe(&profile.map(Vec2::from), 4), |corners| !corners.contains(&Vec3::ZERO))
}

#[test]
fn the_host_is_told_each_shell_and_each_triangle_in_its_own_order() {
    let host = Host::default();
    let aside = |model: Model, x: f32| model.mapped(|point| point + Vec3::X * x);
    let card = Model::new([Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2], [0, 2, 1]]);
    let mut open = keeping(cube(), |corners| corners.iter().any(|at| at.y > 0.0));
    open.triangles[3].swap(1, 2);
    let mesh = aside(card, 3.0).with(&open).with(&aside(cube(), -3.0)).upload(&host);
    let mut expected = vec![KERF_ROLE_SOLID; 24];
    (expected[0], expected[1], expected[5]) =
        (KERF_ROLE_SHEET, KERF_ROLE_DOUBLED, KERF_ROLE_TURNED);
    assert_eq!(roles(mesh), expected);
    let it = solidity(mesh);
    assert_eq!([it.solid_shell_count, it.sheet_shell_count, it.lid_triangle_count], [2, 1, 2]);
    assert_eq!([it.solid_triangle_count, it.turned_triangle_count], [22, 1]);
    assert_eq!([it.sheet_triangle_count, it.doubled_triangle_count], [1, 1]);
    let status =
        unsafe { kerf_mesh_read_roles(mesh, &buffer(&mut [0u32; 23], KERF_FORMAT_U32, 1)) };
    refused(status, KERF_STATUS_BUFFER_TOO_SMALL, "roles");
}

#[test]
fn asking_ahead_changes_no_bit_of_any_later_cut() {
    for (shape, seed) in placements(all(), 1) {
        let [unasked, asked] = [false, true].map(|asks| {
            let (host, mut random, mut hash) = (Host::default(), Random(seed), 0);
            let mut mesh = shape.model.upload(&host);
            for islands in [KERF_ISLANDS_NONE, KERF_ISLANDS_TOUCHING, KERF_ISLANDS_NONE] {
                if asks {
                    solidity(mesh);
                }
                let plane = Plane::random(&Model::read(mesh), &mut random);
                let cut = Cut::of(mesh, &KerfSliceDesc { islands, ..plane.desc() });
                hash = cut.models().iter().fold(hash, |hash, piece| piece.hash(hash));
                mesh = if cut.info.piece_count > 0 { cut.mesh(0) } else { mesh };
            }
            (hash, mesh_mass(mesh).volume)
        });
        assert_eq!(unasked, asked, "{}", shape.name);
    }
}

#[test]
fn a_section_can_be_overruled_and_its_pieces_follow() {
    let host = Host::default();
    let cap_of = |model: &Model, kind: KerfSectionKind| {
        let mesh = upload(&host, model, |desc| desc.section_kinds = &kind);
        let middle = (model.bounds().0 + model.bounds().1) / 2.0;
        let half = Cut::of(mesh, &level(middle.y)).mesh(0);
        let quarters = Cut::of(half, &Plane::new(middle, Vec3::X).desc()).models();
        quarters.iter().map(cap_area).sum::<f64>()
    };
    assert_eq!(cap_of(&cube(), KERF_SECTION_KIND_AUTO), 2.0);
    assert_eq!(cap_of(&cube(), KERF_SECTION_KIND_SHEET), 0.0);
    // A band, as of a lampshade: eight sides, 0.2 high, at a radius of one.
    let drum = lathe(&[Vec2::ZERO, Vec2::X, vec2(1.0, 0.2), Vec2::Y * 0.2], 8);
    let band = keeping(drum, |corners| corners.iter().all(|at| at.x != 0.0 || at.z != 0.0));
    assert_eq!(cap_of(&band, KERF_SECTION_KIND_AUTO), 0.0);
    near("the caps", cap_of(&band, KERF_SECTION_KIND_SOLID), 8f64.sqrt() + 0.4, 1.0).unwrap();

    let mut mesh = KerfMesh::default();
    let status = cube().try_upload(&host, |desc| desc.section_kinds = &3, &mut mesh);
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "section_kinds[0]");
}

#[test]
fn a_sheet_weighs_by_the_thickness_that_the_host_sets() {
    let (host, banner) = (Host::default(), banner().model);
    let mesh = upload(&host, &banner, |desc| desc.sheet_thickness = 0.25);
    sound_masses(&Cut::fractured(mesh, &twenty_cells(1)), banner.area() / 4.0).unwrap();
    for bad in [0.0, -2.0, f32::NAN, f32::INFINITY] {
        let status = banner.try_upload(&host, |desc| desc.sheet_thickness = bad, &mut { mesh });
        refused(status, KERF_STATUS_INVALID_ARGUMENT, "sheet_thickness");
    }
}

#[test]
fn lids_are_drawn_on_request_and_close_the_pieces() {
    let open = [bottomless_box(), bottomless_ring_wall(), open_column(), box_with_t_junctions()];
    assert_all(placements(open.to_vec(), 3).map(|(shape, seed)| {
        let (host, plane) = (Host::default(), Plane::random(&shape.model, &mut Random(seed)));
        let (mesh, slice) =
            (shape.model.upload(&host), KerfSliceDesc { draw_lids: 1, ..plane.desc() });
        let shards =
            Cut::fractured(mesh, &KerfFractureDesc { slice: &slice, ..twenty_cells(seed) });
        let verdict = [Cut::of(mesh, &slice), shards].iter().try_for_each(|cut| {
            let (pieces, whole) = (cut.models(), shape.volume());
            require(pieces.iter().all(Model::is_closed), || "a piece is open".into())?;
            near("the drawn volume", pieces.iter().map(Model::volume).sum(), whole, whole)
        });
        (shape.name, verdict)
    }));
}

#[test]
fn pieces_without_caps_weigh_the_same_and_are_capped_by_a_later_cut() {
    let host = Host::default();
    let (mesh, slice) = (cube().upload(&host), KerfSliceDesc { cap_mode: 0, ..level(0.25) });
    let halves = Cut::of(mesh, &slice);
    assert_eq!(volumes(&halves), [0.25, 0.75]);
    let quarters = Cut::of(halves.mesh(0), &Plane::new(Vec3::ZERO, Vec3::X).desc()).models();
    assert_eq!(quarters.iter().map(cap_area).collect::<Vec<_>>(), [0.25, 0.25]);
    let two = KerfFractureDesc { slice: &slice, cell_count: 2, ..Default::default() };
    sound_masses(&Cut::fractured(mesh, &two), 1.0).unwrap();
}

#[test]
fn hoops_planks_and_pitted_tiles_enclose_what_they_look_like() {
    let is_inner = |corners: [Vec3; 3]| corners.iter().all(|at| at.with_y(0.0).length() < 1.01);
    let ring = lathe(&[Vec2::X, vec2(1.1, 0.0), vec2(1.1, 0.2), vec2(1.0, 0.2)], 12);
    let is_level = |[a, b, c]: [Vec3; 3]| a.y == b.y && b.y == c.y;
    let plank = cuboid(Vec3::ZERO, vec3(2.0, 0.1, 1.0));
    for (open, sound) in [
        (keeping(ring.clone(), |it| !is_inner(it)), ring),
        (keeping(plank.clone(), is_level), plank),
    ] {
        let (host, cap) = (Host::default(), |model| cap_area(&pieces(model, &level(0.05))[0]));
        near("the volume", mesh_mass(open.upload(&host)).volume, sound.volume(), 1.0).unwrap();
        near("the cap", cap(&open), cap(&sound), 1.0).unwrap();
    }

    let tile = pitted_tile();
    let [rim, pit] = [0.05, -0.4].map(|height| cap_area(&pieces(&tile, &level(height))[0]));
    assert!(
        (1.0..=3.6).contains(&rim) && pit == 0.0,
        "the rim's top has an area of 3.5: {rim}, {pit}"
    );
}

#[test]
fn a_card_whose_back_is_split_the_other_way_is_one_sheet() {
    let corners = [Vec3::ZERO, Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::Y];
    let card = Model::new(corners, vec![[0, 1, 2], [0, 2, 3], [1, 0, 3], [1, 3, 2]]);
    let host = Host::default();
    let cut = Cut::of(upload(&host, &card, |desc| desc.sheet_thickness = 0.5), &level(0.25));
    assert!(cut.models().iter().all(|half| cap_area(half) == 0.0 && half.is_closed()));
    sound_masses(&cut, 0.5).unwrap();
}
