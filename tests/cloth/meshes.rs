//! Cloth from meshes as artists make them.

use crate::{assert_near, farthest};
use kerf::ffi::*;
use kerf::glam::{Vec2, Vec3};
use kerf_testkit::cloth::{Recipe, race_sheet, worst_stretch};
use kerf_testkit::host::Host;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{icosphere, on_circle, torus};

/// An open tube about Y, whose first and last of 17 meridians of 6 vertices lie on each other.
pub(crate) fn tube() -> Model {
    let sheet = race_sheet(17);
    let rows = sheet.triangles.into_iter().filter(|corners| corners.iter().all(|&at| at < 6 * 17));
    let place = |at: u32| {
        let Vec2 { x, y } = on_circle(at % 17, 16) * 0.2;
        Vec3::new(x, -0.1 * (at / 17) as f32, y)
    };
    let mut tube = Model::new((0..6 * 17).map(place), rows.collect());
    for (at, vertex) in tube.vertices.iter_mut().enumerate() {
        vertex.uv = Vec2::new((at % 17) as f32 / 16.0, (at / 17) as f32 / 5.0);
    }
    tube
}

#[test]
fn a_uv_seam_does_not_crack() {
    let host = Host::default();
    let cloth = Recipe::of_model(&host, &tube())
        .with(|it| it.settings.wind = [4.0, 0.0, 1.0])
        .create(&host);
    assert_eq!((cloth.info().particle_count, cloth.info().vertex_count), (6 * 16, 6 * 17));
    let drawn = cloth.pin([4, 8]).run(1.0).model();
    assert!(farthest(&drawn.positions(), &tube().positions()) > 0.1);
    for row in drawn.vertices.chunks(17) {
        assert_eq!((row[0].position, row[0].normal), (row[16].position, row[16].normal));
        assert_eq!((row[0].uv.x, row[16].uv.x), (0.0, 1.0));
    }
}

#[test]
fn a_curved_rest_shape_is_kept_unless_it_is_to_lie_flat() {
    let host = Host::default();
    let folded = race_sheet(9).mapped(|at| at.with_y(0.7 * (at.x - 0.5).abs()));
    for model in [icosphere(2), torus(12, 7), tube(), folded.clone()] {
        for bending in [KERF_BENDING_DISTANCE, KERF_BENDING_DIHEDRAL] {
            let recipe = Recipe::of_model(&host, &model).in_space().with(|it| {
                (it.desc.bending, it.material.bend_compliance) = (bending, 1.0);
            });
            let cloth = recipe.create(&host).pin([0, 9]).run(1.0);
            let drift = farthest(&cloth.model().positions(), &model.positions());
            assert!(drift < 1e-3, "it drifts by {drift} with bending {bending}");
        }
    }
    for (bending, rest_flat) in [(1, 1), (KERF_BENDING_ISOMETRIC, 0), (KERF_BENDING_DIHEDRAL, 1)] {
        let recipe = Recipe::of_model(&host, &folded).in_space().with(|it| {
            (it.desc.bending, it.desc.rest_flat) = (bending, rest_flat);
            (it.material.bend_compliance, it.settings.damping) = (1.0, 5.0);
        });
        let points = recipe.create(&host).run(4.0).positions();
        assert_near(points[36].distance(points[44]), 1f32.hypot(0.7), 0.01);
    }
}

#[test]
fn awkward_meshes_hang_whole_with_every_bending() {
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    let fins =
        Model::new([x * 0.0, x, z, -z, y, y + z], vec![[0, 1, 2], [1, 0, 3], [0, 1, 4], [0, 1, 5]]);
    let slivers = Model::new(
        [x * 0.0, x, z, x * 0.5 - z * 1e-7, x * 2.0, -z, y * 9.0],
        vec![[0, 2, 1], [0, 1, 3], [1, 4, 0], [0, 3, 5], [2, 2, 1]],
    );
    let doubled = race_sheet(4).with(&race_sheet(4).inside_out());
    let spokes = (0..199).map(|step| on_circle(step, 199)).map(|it| Vec3::new(it.x, 0.0, it.y));
    let blades = (0..199).map(|at| [at, 199, (at + 1) % 199]).collect();
    let wheel = Model::new(spokes.chain([Vec3::ZERO]), blades);
    let single = Model::new([x, y, z], vec![[0, 1, 2]]);
    let host = Host::default();
    for (number, model) in [fins, slivers, doubled, wheel, single].into_iter().enumerate() {
        // The two sides of `doubled` are one sheet.
        let area = if number == 2 { 1.0 } else { model.area() as f32 };
        for bending in 0..4 {
            let cloth =
                Recipe::of_model(&host, &model).with(|it| it.desc.bending = bending).create(&host);
            assert_near(cloth.info().mass, 0.15 * area, 1e-5);
            let positions = cloth.pin([0]).run(3.0).model().positions();
            let stretch =
                worst_stretch(&Model { triangles: live(&model), ..model.clone() }, &positions);
            assert!(stretch < 0.3, "mesh {number} stretches by {stretch} with bending {bending}");
            assert!(cloth.info().bounds.min[1] < -0.5, "mesh {number} does not fall");
            assert!(cloth.top_speed() < 5.0, "mesh {number} moves at {}", cloth.top_speed());
        }
    }
}

/// The triangles that have three corners.
pub(crate) fn live(model: &Model) -> Vec<[u32; 3]> {
    model.triangles.iter().copied().filter(|[a, b, c]| a != b && b != c && c != a).collect()
}

#[test]
fn more_than_65535_vertices_all_move_and_hold_together() {
    let host = Host::default();
    let sheet = Recipe::level(260).create(&host).pin(259 * 260..260 * 260);
    assert_eq!(sheet.info().stretch_constraint_count, 3 * 259 * 259 + 2 * 259);
    assert_eq!(sheet.info().bend_constraint_count, 3 * 259 * 259 - 2 * 259);
    let positions = sheet.run(0.1).positions();
    for (at, position) in positions[..259 * 260].iter().enumerate() {
        let reach = position.distance(positions[259 * 260 + at % 260]);
        assert!(position.y < 0.0 && reach < (259 - at / 260) as f32 / 259.0 + 0.002);
    }
    assert!(sheet.model().triangles.last().unwrap().iter().all(|&vertex| vertex > 65535));
}
