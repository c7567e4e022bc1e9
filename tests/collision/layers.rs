//! Self collision.

use crate::oracle::{crossing_edges, crossing_triangles};
use crate::scenes::*;
use kerf::cloth::{Cloth, ClothOptions, Collider, grid};
use kerf::glam::Vec3;
use kerf::mesh::Mesh;
use kerf_testkit::model::Model;

fn crossings(cloth: &Cloth) -> usize {
    let (positions, triangles) = shape_of(cloth);
    crossing_edges(&positions, &triangles)
}

fn both(first: &Mesh, second: &Mesh) -> Mesh {
    let model = |mesh: &Mesh| Model::new(mesh.positions().to_vec(), mesh.triangles().to_vec());
    mesh_of(&model(first).with(&model(second)))
}

/// Asserts that the scene ends uncrossed, and that it takes self collision.
fn settles_uncrossed(what: &str, seconds: f32, scene: impl Fn(&ClothOptions) -> Cloth) -> Cloth {
    let mut cloth = scene(&layered());
    run(&mut cloth, seconds);
    // In a pinched fold, triangles that share a corner may nick each other.
    let (positions, triangles) = shape_of(&cloth);
    let left =
        (crossing_triangles(&positions, &triangles), cloth.overlap().unwrap().crossing_count);
    assert_eq!(left, (0, 0), "{what}");
    let (mut ghost, mut most) = (scene(&awake()), (0, 0));
    watch(&mut ghost, 1.5, |ghost| {
        if most.0 < 10 {
            most = (crossings(ghost), ghost.overlap().unwrap().crossing_count);
        }
    });
    assert!(most.0 >= 10 && most.1 > 0, "{what} does not cross even without self collision");
    cloth
}

#[test]
fn two_sheets_2_mm_apart_swing_without_crossing() {
    let mut cloth = settles_uncrossed("the pair of sheets", 8.0, |options| {
        let layer = |height: f32, columns, rows| {
            grid(Vec3::Y * height, Vec3::X * 0.5, Vec3::Z * 0.5, columns, rows).unwrap()
        };
        let mut cloth =
            Cloth::new(&both(&layer(0.0, 20, 20), &layer(0.002, 17, 22)), options).unwrap();
        pin_where(&mut cloth, |position| position.z == 0.0);
        cloth
    });
    assert_still(&mut cloth, "the pair of sheets");
}

#[test]
fn a_sheet_dropped_edge_first_piles_up_without_crossing() {
    for (count, lean) in [(28, 0.0), (32, 0.02)] {
        let pile = settles_uncrossed(&format!("the pile of {count}"), 4.5, |options| {
            let down = Vec3::new(0.0, -0.8, lean);
            let mesh = grid(Vec3::Y * 0.9, Vec3::new(0.6, 0.03, 0.0), down, count, count).unwrap();
            let mut cloth = Cloth::new(&mesh, options).unwrap();
            cloth.set_colliders(&[floor(0.0)]);
            cloth
        });
        // The tightest folds of a heap creep for a long time.
        let moving = pile.velocities().filter(|velocity| velocity.length() > 1e-3).count();
        assert!(
            moving < 10 && top_speed(&pile) < 0.01,
            "{moving} particles of {count} by {count} move"
        );
        assert!(pile.bounds().max.y < 0.15, "it still stands");
    }
}

#[test]
fn a_sheet_that_strikes_another_does_not_cross_it_where_there_is_no_collider() {
    let net = grid(Vec3::new(-0.3, 0.0, -0.3), Vec3::X * 0.6, Vec3::Z * 0.6, 14, 14).unwrap();
    let dart = grid(Vec3::new(-0.1, 2.0, 0.0), Vec3::X * 0.2, Vec3::new(0.0, 0.3, 0.02), 8, 12);
    let mut options = in_vacuum();
    options.settings.self_collision = true;
    let mut cloth = Cloth::new(&both(&net, &dart.unwrap()), &options).unwrap();
    pin_where(&mut cloth, |position| position.abs().with_y(0.0).max_element() > 0.29);
    watch(&mut cloth, 0.8, |cloth| assert_eq!(crossings(cloth), 0));
    assert!(cloth.bounds().min.y > -0.2 && cloth.bounds().max.y < 1.0);
}

#[test]
fn one_sheet_rests_a_thickness_above_another() {
    let mut cloth = settles_uncrossed("the stack", 5.0, |options| {
        let under = grid(Vec3::new(-0.3, 0.01, -0.3), Vec3::X * 0.6, Vec3::Z * 0.6, 20, 20);
        let [across, down] = [Vec3::new(0.2, 0.0, 0.1), Vec3::new(-0.1, 0.0, 0.2)];
        let over = grid(Vec3::new(-0.05, 0.2, -0.15), across, down, 9, 9);
        let mut cloth = Cloth::new(&both(&under.unwrap(), &over.unwrap()), options).unwrap();
        cloth.set_colliders(&[Collider::sphere(Vec3::NEG_Y, 1.0).unwrap()]);
        cloth
    });
    assert_still(&mut cloth, "the stack");
    for position in cloth.positions().skip(20 * 20) {
        let height = (position.distance(Vec3::NEG_Y) - 1.0) / THICKNESS;
        assert!((1.7..3.0).contains(&height), "the upper sheet lies {height} thicknesses up");
    }
}
