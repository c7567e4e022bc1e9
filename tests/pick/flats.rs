//! Rays that lie in a flat surface pass over it, and hit what stands on it.

use crate::shapes::cast_at;
use kerf::ffi::*;
use kerf::glam::{DAffine3, DMat3, DVec3};
use kerf_testkit::host::{Host, made};
use kerf_testkit::pick::ground::Ground;
use kerf_testkit::pick::*;

#[test]
fn a_ray_in_level_or_sloping_ground_hits_the_foot_of_a_wall() {
    let host = Host::default();
    // These keep every product exact.
    let turned =
        DMat3::from_cols(DVec3::new(3.0, 0.0, 4.0), DVec3::Y * 2.0, DVec3::new(-4.0, 0.0, 3.0));
    let tilted = DMat3::from_cols(
        DVec3::new(3.0, 1.0, 4.0),
        DVec3::new(1.0, 2.0, 0.5),
        DVec3::new(-4.0, 7.0, 3.0),
    );
    for (slope, wall) in [(0, 100), (0, -100), (2, 100), (2, 0)] {
        let height = |x: u32, _| (500 + slope * x as i32 + if x > 90 { wall } else { 0 }) as u16;
        let terrain =
            Ground::new([100, 60], DVec3::new(100.0, 65535.0, 60.0), height).create(&host);
        let all = KerfRect { column: 0, row: 0, columns: 100, rows: 60 };
        let tree =
            tree_over(made(|mesh| unsafe { kerf_terrain_create_mesh(terrain, &all, 0, mesh) }));
        for linear in [DMat3::IDENTITY, turned, tilted] {
            let placed = DAffine3::from_mat3_translation(linear, DVec3::splat(8.0));
            for (start, drift) in [(3.0, 0.0), (3.25, 0.0), (1.0, 0.5)] {
                let (from, along) =
                    (DVec3::new(0.0, 500.0, start), DVec3::new(1.0, slope.into(), drift));
                let cast = ray(placed.transform_point3(from), linear * along);
                let expected = (wall != 0).then(|| 90.0 * (linear * along).length());
                let mut found = [terrain_shape(terrain, &placed), mesh_shape(tree, &placed)]
                    .map(|shape| cast_at(&shape, &cast, &KerfQueryDesc::default()))
                    .to_vec();
                if linear == DMat3::IDENTITY {
                    found.extend([terrain.cast(&ray(from, along)), tree.cast(&ray(from, along))]);
                }
                for hit in found {
                    assert_eq!(
                        hit.is_some(),
                        expected.is_some(),
                        "{slope} {wall} {linear} {start}"
                    );
                    hit.zip(expected).inspect(|(hit, expected)| {
                        crate::assert_near(hit.distance, *expected, 1e-9)
                    });
                }
            }
        }
    }
}
