//! What a fracture gives, against closed forms, the slicer and real assets.

use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::character::{Character, pose_desc};
use kerf_testkit::fracture::{cells, cells_of};
use kerf_testkit::host::{Host, hash_words, same_on_every_path};
use kerf_testkit::hull::Solid;
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cube, cuboid, icosphere, torus};
use kerf_testkit::slice::{Cut, cap_area, cap_triangles, pieces, through};

fn broken(model: &Model, desc: &KerfFractureDesc) -> (Vec<Model>, Vec<KerfCutContact>) {
    let host = Host::default();
    let cut = Cut::fractured(model.upload(&host), desc);
    (cut.models(), cut.contacts())
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

/// Closed pieces that add up. Inner faces that overlap or fold would pass their contacts' area.
#[track_caller]
fn assert_sound(model: &Model, desc: &KerfFractureDesc) -> Vec<Model> {
    let (pieces, contacts) = broken(model, desc);
    assert!(pieces.iter().all(|piece| piece.is_closed() && piece.volume() > -1e-12));
    assert_near(pieces.iter().map(Model::volume).sum::<f64>() / model.volume(), 1.0, 1e-5);
    let mut inner = vec![0.0; pieces.len()];
    for contact in contacts {
        contact.pieces.iter().for_each(|&piece| inner[piece as usize] += contact.area);
    }
    let whole = model.area();
    assert_near(
        pieces.iter().map(Model::area).sum::<f64>() - inner.iter().sum::<f64>(),
        whole,
        1e-4 * whole,
    );
    if cap_area(model) == 0.0 {
        pieces
            .iter()
            .zip(inner)
            .for_each(|(piece, area)| assert_near(cap_area(piece), area, 1e-5 * whole));
    }
    pieces
}

#[test]
fn every_closed_asset_breaks_into_closed_pieces_that_add_up() {
    let names =
        "spot.obj blub.obj wingnut.obj elephant.obj cheese.obj knot1.obj spot_hollow.obj Fox.glb";
    for model in names.split(' ').filter_map(|name| load(&format!("meshes/{name}"))) {
        for count in [10, 100, 500] {
            assert!(assert_sound(&model, &cells(count, count.into())).len() >= count as usize);
        }
    }
}

#[test]
fn each_cell_is_what_the_slicer_leaves_behind_its_bisectors() {
    let (model, mut random, host) = (torus(32, 16), Random(3), Host::default());
    let points: Vec<_> =
        (0..24).map(|_| random.point(Vec3::splat(-1.4), Vec3::splat(1.4))).collect();
    let cut = Cut::fractured(model.upload(&host), &cells_of(&points));
    let models = cut.models();
    for (&own, cell) in points.iter().zip(0..) {
        let mut rest = Some(model.clone());
        for &other in points.iter().filter(|&&other| other != own) {
            rest = rest.and_then(|rest| {
                match pieces(&rest, &through((own + other) / 2.0, other - own)).pop() {
                    None => {
                        let middle =
                            (rest.positions().iter().sum::<Vec3>()) / rest.vertices.len() as f32;
                        (middle.distance(own) < middle.distance(other)).then_some(rest)
                    }
                    back => back,
                }
            });
        }
        let ours = || models.iter().zip(0..).filter(|&(_, piece)| cut.cell(piece) == cell);
        // An inner wall would add to the area.
        for measure in [Model::volume, Model::area] {
            assert_near(
                ours().map(|it| measure(it.0)).sum(),
                rest.as_ref().map_or(0.0, measure),
                1e-4,
            );
        }
    }
}

#[test]
fn a_lattice_gives_cubes_and_their_contacts_though_every_plane_meets_a_face() {
    let (mut random, lattice) = (Random(5), (0..64).map(|at| [at / 16, at / 4 % 4, at % 4]));
    let middle = |cell: [i32; 3]| Vec3::from(cell.map(|part| part as f32 + 0.5));
    let points: Vec<_> = lattice.clone().map(middle).collect();
    for _ in 0..30 {
        let solid: Vec<_> = lattice.clone().filter(|_| random.below(3) != 0).collect();
        let (pieces, contacts) = broken(&blocks(&solid), &cells_of(&points));
        assert_eq!(pieces.len(), solid.len());
        for (piece, &cell) in pieces.iter().zip(&solid) {
            assert!(piece.is_closed());
            assert_eq!(piece.bounds(), (middle(cell) - 0.5, middle(cell) + 0.5));
            assert_near(piece.volume(), 1.0, 1e-9);
            assert_near(piece.area(), 6.0, 1e-9);
        }
        let pairs = (0..solid.len()).flat_map(|a| (a..solid.len()).map(move |b| [a, b]));
        let touching = pairs.filter(|&[a, b]| middle(solid[a]).distance(middle(solid[b])) == 1.0);
        let contact = |pair: [usize; 2]| {
            let [a, b] = pair.map(|piece| middle(solid[piece]));
            let (center, normal) = (((a + b) / 2.0).into(), (b - a).into());
            KerfCutContact { pieces: pair.map(|piece| piece as u32), area: 1.0, center, normal }
        };
        assert_eq!(contacts, touching.map(contact).collect::<Vec<_>>());
    }
}

#[test]
fn planes_through_corners_and_edges_leave_sound_pieces() {
    let mut random = Random(8);
    for round in 0..150 {
        let mut step = |steps: usize| [(); 3].map(|()| random.below(steps) as i32);
        let mut solid: Vec<_> = (0..14).map(|_| step(3)).collect();
        solid.sort_unstable();
        solid.dedup();
        let half_steps = (0..2 + round % 20).map(|_| step(7).map(|part| part as f32 / 2.0));
        assert_sound(&blocks(&solid), &cells_of(&half_steps.map(Vec3::from).collect::<Vec<_>>()));
    }
}

#[test]
fn the_islands_of_a_cell_are_pieces_with_their_own_contacts() {
    let horseshoe = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [2, 1, 0]]);
    let points = [Vec3::new(1.5, 1.0, 0.5), Vec3::new(1.5, 2.0, 0.5)];
    let (pieces, contacts) = broken(&horseshoe, &cells_of(&points));
    assert_eq!(pieces.iter().map(Model::volume).collect::<Vec<_>>(), [4.0, 0.5, 0.5]);
    assert_eq!(
        contacts.iter().map(|it| (it.pieces, it.area)).collect::<Vec<_>>(),
        [([0, 1], 1.0), ([0, 2], 1.0)]
    );
    for contact in contacts {
        let (min, max) = pieces[contact.pieces[1] as usize].bounds();
        assert_eq!(Vec3::from(contact.center), ((min + max) / 2.0).with_y(1.5));
    }

    let (host, slice) = (Host::default(), KerfSliceDesc { min_volume: 0.6, ..Default::default() });
    let desc = KerfFractureDesc { slice: &slice, ..cells_of(&points) };
    let KerfCutInfo { piece_count, dropped_piece_count, contact_count, .. } =
        Cut::fractured(horseshoe.upload(&host), &desc).info;
    assert_eq!((piece_count, dropped_piece_count, contact_count), (1, 2, 0));
}

#[test]
fn hollow_and_overlapping_shells_keep_their_volumes() {
    let hollow = icosphere(3).with(&icosphere(2).mapped(|point| point * 0.8).inside_out());
    assert_eq!(assert_sound(&hollow, &cells(1, 0)).len(), 1);
    let buried = cube().with(&icosphere(2).mapped(|point| point * 0.3));
    let crossed = cube().with(&cuboid(Vec3::new(-2.0, -0.3, -0.2), Vec3::new(2.0, 0.4, 0.3)));
    for seed in 0..6 {
        for model in [&hollow, &buried, &crossed] {
            assert_sound(model, &cells(40, seed));
        }
    }
}

#[test]
fn pieces_break_again_into_the_same_inner_section() {
    let mut model = torus(24, 12);
    for round in 0..6 {
        let pieces = assert_sound(&model, &cells(4, round));
        assert!(
            pieces.iter().all(|piece| piece.sections.len() == 2 && piece.sections[1].is_cap == 1)
        );
        model = pieces.into_iter().max_by_key(|piece| piece.volume().to_bits()).unwrap();
    }
}

#[test]
fn outer_faces_keep_their_attributes_and_inner_ones_match_across_the_crack() {
    let mut model = blocks(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]]);
    // Linear on each face, with a seam at every edge.
    let uv_at = |point: Vec3, normal: Vec3| (point + normal * 3.0).truncate() + point.z;
    for triangle in model.triangles.clone() {
        let [a, b, c] = model.corners(triangle);
        for corner in triangle {
            let vertex = &mut model.vertices[corner as usize];
            vertex.normal = (b - a).cross(c - a).normalize().as_vec3();
            vertex.uv = uv_at(vertex.position, vertex.normal);
        }
    }
    let slice = KerfSliceDesc { cap_material: 7, ..Default::default() };
    let pieces = assert_sound(&model, &KerfFractureDesc { slice: &slice, ..cells(30, 2) });
    let mut inner = Vec::new();
    for piece in &pieces {
        assert_eq!(piece.sections[1].material, 7);
        for &triangle in &piece.triangles {
            let [a, b, c] = piece.corners(triangle);
            let area = (b - a).cross(c - a);
            let is_flat = |at: u32| {
                piece.vertices[at as usize].normal.as_dvec3().distance(area.normalize()) < 1e-2
            };
            assert!(area.length() < 1e-4 || triangle.into_iter().all(is_flat));
        }
        for vertex in piece.section(0).as_flattened().iter().map(|&at| piece.vertices[at as usize])
        {
            assert!(vertex.uv.distance(uv_at(vertex.position, vertex.normal)) < 1e-5);
        }
        inner.extend(
            cap_triangles(piece).as_flattened().iter().map(|&at| piece.vertices[at as usize]),
        );
    }
    for vertex in &inner {
        assert!(inner.iter().any(|twin| {
            twin.position.distance(vertex.position)
                + twin.normal.distance(-vertex.normal)
                + twin.uv.distance(vertex.uv)
                < 1e-5
        }));
    }
}

#[test]
fn each_piece_gets_hulls_that_hold_it() {
    let host = Host::default();
    let mesh = torus(32, 16).upload(&host);
    let caps = KerfHullCaps { max_vertices: 24, ..Default::default() };
    let slice = KerfSliceDesc { hull_caps: caps, ..Default::default() };
    let volumes = [1, 4].map(|max_hulls| {
        let cut =
            Cut::fractured(mesh, &KerfFractureDesc { max_hulls, slice: &slice, ..cells(3, 1) });
        let mut volume = 0.0;
        for (piece, number) in cut.models().iter().zip(0..) {
            let hulls: Vec<_> = cut.hulls(number).into_iter().map(Solid::read).collect();
            assert!((1..=max_hulls as usize).contains(&hulls.len()));
            assert!(hulls.iter().all(|hull| hull.vertices.len() <= 24));
            assert!(
                piece
                    .positions()
                    .iter()
                    .all(|&at| hulls.iter().any(|hull| hull.overshoot(&[at]) < 1e-5))
            );
            volume += hulls.iter().map(Solid::volume).sum::<f64>();
        }
        volume
    });
    assert!(volumes[1] < 0.9 * volumes[0], "{volumes:?}");
}

#[test]
fn an_impact_makes_small_pieces_near_it() {
    let (pane, impact) = (cuboid(Vec3::ZERO, Vec3::new(4.0, 4.0, 0.05)), Vec3::new(1.0, 1.0, 0.05));
    let desc = KerfFractureDesc { impact: impact.into(), impact_radius: 0.5, ..cells(80, 4) };
    let pieces = assert_sound(&pane, &desc);
    let is_near = |piece: &&Model| piece.positions().iter().any(|at| at.distance(impact) < 0.5);
    assert!(pieces.len() == 80 && pieces.iter().filter(is_near).count() >= 60);
}

#[test]
fn a_transform_keeps_the_cells_unstretched_in_the_world() {
    let scale = Vec3::new(4.0, 1.0, 0.5);
    let mut random = Random(2);
    let points: Vec<_> = (0..20).map(|_| random.point(Vec3::NEG_ONE, Vec3::ONE)).collect();
    let linear = kerf::glam::DMat3::from_diagonal(scale.as_dvec3());
    let transform =
        KerfTransform::from(kerf::geometry::Transform::new(linear, DVec3::splat(1e6)).unwrap());
    let slice = KerfSliceDesc { transform: &transform, ..Default::default() };
    let local = broken(&icosphere(2), &KerfFractureDesc { slice: &slice, ..cells_of(&points) }).0;
    let stretched: Vec<_> = points.iter().map(|&point| point * scale).collect();
    let world = broken(&icosphere(2).mapped(|point| point * scale), &cells_of(&stretched)).0;
    assert_eq!(local.len(), world.len());
    local
        .iter()
        .zip(world)
        .for_each(|(local, world)| assert_near(local.volume() * 2.0, world.volume(), 1e-5));
}

#[test]
fn a_pose_breaks_the_mesh_as_it_stands() {
    let (model, host) = (torus(16, 8), Host::default());
    let upper = model.vertices.iter().map(|vertex| (vertex.position.x + 1.4).clamp(0.0, 2.8) / 2.8);
    let weights: Vec<_> = upper.map(|upper| [1.0 - upper, upper, 0.0, 0.0]).collect();
    let joints = vec![[0.0, 1.0, 0.0, 0.0]; weights.len()];
    let character = Character { joints, weights, morph: Vec::new(), model };
    let matrices = [Mat4::IDENTITY, Mat4::from_scale(Vec3::new(2.0, 1.5, 1.0))];
    let points = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::new(0.2, 0.3, -1.0)];
    let slice = KerfSliceDesc { pose: &pose_desc(&matrices, &[]), ..Default::default() };
    let desc = KerfFractureDesc { slice: &slice, ..cells_of(&points) };
    let pieces = Cut::fractured(character.upload(&host), &desc).models();
    let expected = broken(&character.posed(&matrices, 0.0), &cells_of(&points)).0;
    assert_eq!(pieces.len(), expected.len());
    pieces.iter().zip(expected).for_each(|(a, b)| assert_near(a.volume(), b.volume(), 1e-5));
}

#[test]
fn a_sheet_stays_a_sheet_unless_its_holes_are_small_or_are_to_be_spanned() {
    let without = |is_gone: fn(DVec3) -> bool| {
        let mut ball = icosphere(3);
        let whole = ball.clone();
        ball.triangles.retain(|&triangle| !is_gone(whole.corners(triangle)[0]));
        ball
    };
    let (bowl, pierced) = (without(|at| at.y > 0.0), without(|at| at.y > 0.98));
    let spanning = KerfSliceDesc { cap_open_loops: 1, ..Default::default() };
    for (model, slice, is_solid) in [
        (&bowl, std::ptr::null(), false),
        (&bowl, &raw const spanning, true),
        (&pierced, std::ptr::null(), true),
    ] {
        let (pieces, contacts) = broken(model, &KerfFractureDesc { slice, ..cells(30, 1) });
        assert_near(pieces.iter().map(|it| it.area_of(it.section(0))).sum(), model.area(), 1e-4);
        assert!(pieces.len() >= 25 && contacts.is_empty() != is_solid);
        assert_eq!(pieces.iter().filter(|piece| piece.is_closed()).count() > 10, is_solid);
    }
}

#[test]
fn inner_walls_do_not_hollow_a_solid() {
    let mut walled = blocks(&[[0, 0, 0], [1, 0, 0]]);
    let wall = [[1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [1.0, 1.0, 1.0], [1.0, 0.0, 1.0]].map(Vec3::from);
    let (plain, mut random) = (walled.clone(), Random(1));
    walled = walled.with(&Model::new(wall, vec![[0, 1, 2], [0, 2, 3]]));
    let points: Vec<_> =
        (0..20).map(|_| random.point(Vec3::ZERO, Vec3::new(2.0, 1.0, 1.0))).collect();
    let [plain, walled] = [plain, walled].map(|model| broken(&model, &cells_of(&points)).0);
    assert_eq!(plain.len(), walled.len());
    plain
        .iter()
        .zip(&walled)
        .for_each(|(plain, walled)| assert_near(cap_area(walled), cap_area(plain), 1e-6));
    let area = |pieces: &[Model]| pieces.iter().map(Model::area).sum::<f64>();
    assert_near(area(&walled) - area(&plain), 1.0, 1e-5);
}

#[test]
fn a_fracture_has_the_same_bits_everywhere() {
    let hash = same_on_every_path(|| {
        let host = Host::default();
        let desc = KerfFractureDesc { max_hulls: 1, ..cells(25, 9) };
        let cut = Cut::fractured(torus(24, 12).upload(&host), &desc);
        let meshes = cut.models().iter().fold(0, |hash, piece| piece.hash(hash));
        let hulls = (0..cut.info.piece_count).flat_map(|piece| cut.hulls(piece));
        let hash = hulls.fold(meshes, |hash, hull| Solid::read(hull).model().hash(hash));
        let words = |it: KerfCutContact| [it.pieces[0], it.pieces[1], it.area.to_bits() as u32];
        hash_words(hash, cut.contacts().into_iter().flat_map(words))
    });
    assert_eq!(hash, 0x4AD11C00837D420C, "{hash:#X}");
}
