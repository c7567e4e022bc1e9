//! Small faults with answers in closed form.

use crate::*;
use kerf::glam::Vec3;
use kerf_testkit::fracture::decompose;
use kerf_testkit::hull::hull_mass;
use kerf_testkit::messy::*;
use kerf_testkit::random::Random;

#[test]
fn a_bottomless_box_is_capped_and_weighed_as_a_box() {
    let (host, model) = (Host::default(), bottomless_box().model);
    let plane = Plane::new(Vec3::new(0.5, 0.5, 0.3), Vec3::Z);
    for desc in [plane.desc(), blade_along(&host, plane, &model)] {
        let cut = Cut::of(model.upload(&host), &desc);
        assert_eq!(cut.info.piece_count, 2);
        let masses = cut.map_meshes(mesh_mass);
        // Each with its volume, the height of its centre, and the area that is drawn.
        let expected = [(0.7, 0.65, 4.8), (0.3, 0.15, 2.2)];
        for ((piece, mass), (volume, height, area)) in cut.models().iter().zip(masses).zip(expected)
        {
            near("the cap", cap_area(piece), 1.0, 1.0).unwrap();
            near("the drawn area", piece.area(), area, 1.0).unwrap();
            near("the volume", mass.volume, volume, 1.0).unwrap();
            near("the centre's height", mass.center[2], height, 1.0).unwrap();
            near(
                "the inertia about X",
                mass.inertia[0],
                volume * (1.0 + volume * volume) / 12.0,
                1.0,
            )
            .unwrap();
            near("the inertia about Z", mass.inertia[8], volume / 6.0, 1.0).unwrap();
        }
    }
}

#[test]
fn a_faulty_box_is_one_hull_and_mirrored_cubes_are_two() {
    let cases = [
        (bottomless_box(), 1),
        (box_with_a_turned_triangle(), 1),
        (box_with_a_loose_side(), 1),
        (box_with_doubled_faces(), 1),
        (box_with_t_junctions(), 1),
        (floor_tile(), 1),
        (mirrored_cubes(), 2),
    ];
    assert_all(cases.into_iter().flat_map(|(shape, count)| {
        placements(vec![shape], 3)
            .map(move |(shape, _)| (shape.name.clone(), decomposes(&shape, count)))
    }));
}

fn decomposes(shape: &Messy, count: usize) -> Verdict {
    let (host, desc) = (Host::default(), KerfDecomposeDesc::default());
    let (hulls, error) = decompose(shape.model.upload(&host), &desc);
    let is_right = hulls.len() == count && error <= desc.max_error;
    require(is_right, || format!("{} hulls, with an error of {error}", hulls.len()))?;
    let volume = hulls.into_iter().map(|hull| hull_mass(hull).volume).sum();
    near("the hulls' volume", volume, shape.volume(), shape.volume())
}

#[test]
fn a_sphere_with_a_seam_is_always_capped() {
    let (host, shape, mut random) = (Host::default(), sphere_with_a_seam(), Random(1));
    let mesh = shape.model.upload(&host);
    assert_all((0..200).map(|_| {
        let plane = Plane::random(&shape.model, &mut random);
        (plane.to_string(), cut_as_meant(&shape, plane, &Cut::of(mesh, &plane.desc())))
    }));
}

/// They are so large that millions of pairs overlap.
#[test]
fn ten_thousand_cards_are_not_refused() {
    let (host, cards) = (Host::default(), cards(10_000, 1.5));
    let cut = Cut::fractured(cards.model.upload(&host), &twenty_cells(0));
    broken_soundly(&cut, &cards.model, cards.volume(), false).unwrap();
}

#[test]
fn a_long_fence_and_a_heap_of_straw_are_not_refused() {
    assert_all([fence(1000), straw(1000)].map(|shape| {
        let host = Host::default();
        let cut = Cut::fractured(shape.model.upload(&host), &twenty_cells(0));
        let verdict = broken_soundly(&cut, &shape.model, shape.volume(), true);
        (shape.name, verdict)
    }));
}
