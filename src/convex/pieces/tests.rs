use super::*;
use crate::mesh::MeshBuilder;
use glam::{DVec3, Quat, Vec3};

fn hull(points: &[Vec3]) -> Arc<Hull> {
    Arc::new(Hull::from_points(points, &HullOptions::default()).unwrap())
}

fn corners(min: [f32; 3], max: [f32; 3]) -> Vec<Vec3> {
    (0..8).map(|bits| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]).into()).collect()
}

fn solid(points: &[Vec3]) -> Mesh {
    let hull = hull(points);
    MeshBuilder::new(hull.vertices().to_vec(), hull.triangles().collect()).build().unwrap()
}

fn piece(side: Side, mesh: &Mesh, is_whole_side: bool) -> PieceShape<'_> {
    PieceShape { side: Some(side), mesh, is_whole_side }
}

fn ground() -> Plane {
    Plane::new(DVec3::Y, 0.0).unwrap()
}

#[track_caller]
fn assert_volumes(colliders: &PieceColliders, expected: &[&[f64]]) {
    let volumes = |hulls: &Vec<Arc<Hull>>| -> Vec<f64> {
        hulls.iter().map(|hull| (hull.mass_properties().volume * 1e3).round() / 1e3).collect()
    };
    assert_eq!(colliders.hulls.iter().map(volumes).collect::<Vec<_>>(), expected);
}

#[test]
fn a_hull_over_two_prongs_is_trimmed_to_each_however_they_are_turned() {
    for turn in [Quat::IDENTITY, Quat::from_rotation_y(0.4)] {
        let turned = |min, max| corners(min, max).iter().map(|&at| turn * at).collect::<Vec<_>>();
        let whole = turned([0.0, -1.0, 0.0], [3.0, 2.0, 1.0]);
        let base = solid(&turned([0.0, -1.0, 0.0], [3.0, 0.0, 1.0]));
        let prongs = [0.0, 2.0].map(|x| solid(&turned([x, 0.0, 0.0], [x + 1.0, 2.0, 1.0])));
        let pieces = [
            piece(Side::Front, &prongs[0], false),
            piece(Side::Front, &prongs[1], false),
            piece(Side::Back, &base, true),
        ];
        let found = colliders_for_pieces(
            &[hull(&whole)],
            &ground(),
            None,
            &pieces,
            &HullOptions::default(),
            None,
        );
        assert_volumes(&found.unwrap(), &[&[2.0], &[2.0], &[3.0]]);
    }
}

#[test]
fn hulls_go_to_the_island_that_they_touch_or_lie_in() {
    let islands = [0.0, 5.0].map(|x| solid(&corners([x, 0.0, 0.0], [x + 2.0, 2.0, 2.0])));
    let hulls = [
        hull(&corners([0.0, -1.0, 0.0], [2.0, 1.0, 2.0])),
        hull(&corners([5.5, 0.5, 0.5], [6.5, 1.5, 1.5])),
        hull(&corners([3.0, 1.0, 0.0], [4.0, 2.0, 1.0])),
    ];
    let pieces = islands.each_ref().map(|mesh| piece(Side::Front, mesh, false));
    let found =
        colliders_for_pieces(&hulls, &ground(), None, &pieces, &HullOptions::default(), None)
            .unwrap();
    assert_volumes(&found, &[&[4.0], &[1.0]]);
    assert!(Arc::ptr_eq(&found.hulls[1][0], &hulls[1]));
    assert_eq!(found.dropped, 1);
}

#[test]
fn a_flat_piece_gets_a_collider_of_its_own_within_the_caps() {
    let flake = vec![Vec3::ZERO, Vec3::X, Vec3::Z];
    let flake = MeshBuilder::new(flake, vec![[0, 1, 2]]).build().unwrap();
    let hulls = [hull(&corners([0.0, -1.0, 0.0], [1.0, 1e-5, 1.0]))];
    for max_faces in [4, u32::MAX] {
        let options = HullOptions { max_faces, ..HullOptions::default() };
        let pieces = [piece(Side::Front, &flake, true)];
        let found = colliders_for_pieces(&hulls, &ground(), None, &pieces, &options, None).unwrap();
        let [collider] = &found.hulls[0][..] else { panic!("not one collider") };
        assert!(options.admits(collider) && collider.mass_properties().volume > 0.0);
        let is_behind = |plane: Plane, at: &Vec3| plane.signed_distance(at.as_dvec3()) < 1e-6;
        assert!(
            collider.planes().all(|plane| flake.positions().iter().all(|at| is_behind(plane, at)))
        );
        assert_eq!(found.dropped, 1);
    }
}
