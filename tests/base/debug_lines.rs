//! Debug lines lie where the things are that they show.

use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::cloth::{Cloth, Recipe};
use kerf_testkit::debug_lines::lines_of;
use kerf_testkit::dressing::{Dressed, doll, stride};
use kerf_testkit::fracture::cells;
use kerf_testkit::host::{Host, made, ok, refused};
use kerf_testkit::hull::hull_around;
use kerf_testkit::shapes::{cuboid, icosphere};
use kerf_testkit::structure::{Structure, block, moved};
use kerf_testkit::wardrobe::Garment;

fn ends(line: &KerfDebugLine) -> [DVec3; 2] {
    [line.start.into(), line.end.into()]
}

fn of_cloth(cloth: Cloth, kinds: KerfDebugKinds) -> Vec<[DVec3; 2]> {
    lines_of(cloth.0, kerf_cloth_get_debug_lines, kinds).iter().map(ends).collect()
}

#[test]
fn a_box_has_twelve_edges_and_keeps_the_rules_of_arrays() {
    let host = Host::default();
    let hull = hull_around(&host, &cuboid(Vec3::ZERO, Vec3::new(1.0, 2.0, 4.0)).positions());
    let lines = lines_of(hull, kerf_hull_get_debug_lines, KERF_DEBUG_KINDS_ALL);
    let length: f64 = lines.iter().map(ends).map(|[a, b]| a.distance(b)).sum();
    assert_eq!((lines.len(), length), (12, 28.0));
    assert!(lines_of(hull, kerf_hull_get_debug_lines, KERF_DEBUG_KINDS_BONDS).is_empty());

    let (mut room, mut count) = ([KerfDebugLine::default(); 24], 0);
    let mut get = |kinds, capacity, stride| unsafe {
        kerf_hull_get_debug_lines(hull, kinds, room.as_mut_ptr(), capacity, stride, &mut count)
    };
    refused(get(32, 12, 0), KERF_STATUS_INVALID_ARGUMENT, "kinds is 32");
    refused(get(1, 11, 0), KERF_STATUS_BUFFER_TOO_SMALL, "lines");
    assert_eq!(measure(|| ok(get(1, 12, 2 * size_of::<KerfDebugLine>() as u32))).1.calls, 0);
    assert!(room.chunks(2).zip(lines).all(|(pair, line)| pair == [line, KerfDebugLine::default()]));
}

#[test]
fn a_structure_shows_hulls_in_the_world_and_bonds_by_their_load() {
    let (host, place) = (Host::default(), DVec3::new(500.0, 0.0, 0.0));
    let structure = Structure::new(&host, &KerfStructureDesc::default());
    structure.anchor_box(place - 1.0, place + DVec3::new(0.01, 1.0, 1.0));
    let size = Vec3::new(3.0, 0.2, 0.2);
    let cut = block(&host, size).fracture(&cells(12, 1));
    structure.add(&KerfMemberDesc {
        cut: cut.handle,
        transform: &moved(place),
        ..Default::default()
    });
    assert!(structure.settle().is_empty());

    let of = |kinds| lines_of(structure.0, kerf_structure_get_debug_lines, kinds);
    let of_piece =
        |it: KerfCompound| lines_of(it, kerf_compound_get_debug_lines, KERF_DEBUG_KINDS_ALL);
    let local = Vec::from_iter(cut.compounds().iter().flat_map(|piece| of_piece(piece.0)));
    let hulls = of(KERF_DEBUG_KINDS_HULLS);
    assert!(local.len() >= 12 * 6 && hulls.len() == local.len());
    assert!(hulls.iter().zip(&local).all(|(a, b)| ends(a) == ends(b).map(|end| end + place)));

    let (lines, bonds) = (of(KERF_DEBUG_KINDS_BONDS), structure.bonds());
    assert_eq!(lines.len(), 2 * bonds.len());
    for (pair, bond) in lines.chunks(2).zip(&bonds) {
        for (line, member) in pair.iter().zip(bond.members) {
            assert_eq!((line.start, line.end), (bond.center, structure.member(member).center));
        }
    }
    let redness = |at: usize| {
        (bonds[at].load, i32::from(lines[2 * at].color[0]) - i32::from(lines[2 * at].color[1]))
    };
    let mut all = Vec::from_iter((0..bonds.len()).map(redness));
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(all.is_sorted_by_key(|it| it.1) && all[0].1 + 100 < all[all.len() - 1].1, "{all:?}");
}

#[test]
fn a_sheet_on_a_ball_shows_the_ball_and_touches_it_along_its_normals() {
    let (host, center) = (Host::default(), DVec3::new(0.5, -0.35, 0.5));
    let model = icosphere(3);
    let radius = model.vertices[0].position.length();
    let mesh = model.mapped(|at| at * 0.3 / radius).upload(&host);
    for kind in [KERF_SHAPE_KIND_SPHERE, KERF_SHAPE_KIND_MESH] {
        let desc = KerfColliderDesc { kind, mesh, radius: 0.3, ..Default::default() };
        let ball = made(|ball| unsafe { kerf_collider_create(host.context, &desc, ball) });
        ok(unsafe { kerf_collider_set_transform(ball, &moved(center)) });
        let cloth = Recipe::grid(Vec3::ZERO, Vec3::X, Vec3::Z, [17, 17]).create(&host);
        cloth.set_colliders(&[ball]);
        cloth.step(1.0 / 60.0);
        assert!(of_cloth(cloth, KERF_DEBUG_KINDS_CONTACTS | KERF_DEBUG_KINDS_TETHERS).is_empty());
        cloth.run(0.6);

        let surface = of_cloth(cloth, KERF_DEBUG_KINDS_COLLIDERS);
        assert!(surface.len() > 40);
        assert!(surface.as_flattened().iter().all(|end| (end.distance(center) - 0.3).abs() < 1e-5));
        let (contacts, particles) = (of_cloth(cloth, KERF_DEBUG_KINDS_CONTACTS), cloth.positions());
        assert!(contacts.len() >= 9, "{} contacts", contacts.len());
        for [start, end] in contacts {
            assert!(particles.contains(&start.as_vec3()) && start.distance(center) < 0.33);
            assert!((end - start).normalize().dot((start - center).normalize()) > 0.95);
        }
    }
}

#[test]
fn each_free_particle_is_tethered_to_both_pins() {
    let host = Host::default();
    let cloth = Recipe::upright(6).create(&host).pin([0, 5]).run(0.2);
    let (tethers, at) = (of_cloth(cloth, KERF_DEBUG_KINDS_ALL), cloth.positions());
    assert_eq!(tethers.len(), 2 * 34);
    for (particle, pin) in (1..36).filter(|&it| it != 5).flat_map(|it| [(it, 0), (it, 5)]) {
        assert!(tethers.contains(&[at[particle].as_dvec3(), at[pin].as_dvec3()]));
    }
}

#[test]
fn a_dressed_cloth_shows_its_capsules_in_their_pose() {
    let host = Host::default();
    let dressed = Dressed::new(&host, Garment::skirt().model.upload(&host), doll(&host));
    let mut reaches = Vec::new();
    for frame in 0..30 {
        dressed.play(&stride(frame));
        let lines = of_cloth(dressed.proxy(), KERF_DEBUG_KINDS_COLLIDERS);
        let feet = lines.as_flattened().iter().filter(|end| end.y < 0.5);
        reaches.push(feet.map(|end| end.z).fold(f64::MIN, f64::max));
    }
    // Legs of 0.9 m swing by 0.6 radians in frame 14, and are back in frame 29.
    assert!(reaches[14] > 0.4 && reaches[29] < 0.2, "{reaches:?}");
}
