//! The walls' direction, normals and UVs, and the solid that they close.

use crate::checks::{assert_near, checked};
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::cave::{Map, build_whole};
use kerf_testkit::host::Host;
use kerf_testkit::model::Model;
use kerf_testkit::slice::{Cut, cap_area, through};

#[test]
fn walls_have_rock_behind_them_and_open_space_in_front() {
    let host = Host::default();
    let built = checked(&host, &Map::seeded(&host, 24, 20, 4).desc());
    assert!(built.loops.len() >= 2);
    for &triangle in &built.walls.triangles {
        let middle =
            (built.walls.corners(triangle).iter().sum::<kerf::glam::DVec3>() / 3.0).as_vec3();
        let ahead = built.walls.vertices[triangle[0] as usize].normal * 0.05;
        assert_near(built.solid.winding_number(middle + ahead), 0.0, 1e-6);
        assert_near(built.solid.winding_number(middle - ahead), 1.0, 1e-6);
    }
}

#[test]
fn wall_uvs_run_along_each_loop_and_close_on_a_whole_repeat() {
    let host = Host::default();
    let map = Map::seeded(&host, 60, 50, 7).blurred();
    for smooth_walls in [0, 1] {
        let desc = KerfCaveDesc { smooth_walls, uv_scale: 0.4, wall_height: 5.0, ..map.desc() };
        let built = checked(&host, &desc);
        let mut quads = built.walls.triangles.chunks(2);
        for outline in &built.loops {
            let length: f32 = outline.edges().map(|[from, to]| from.distance(to)).sum();
            let (repeats, mut u) = ((length * 0.4).round().max(1.0), 0.0);
            for [from, to] in outline.edges() {
                let corners = quads.next().unwrap().as_flattened();
                let uv_at = |point: Vec3| {
                    let mut vertices = corners.iter().map(|&at| built.walls.vertices[at as usize]);
                    vertices.find(|vertex| vertex.position == point).unwrap().uv.to_array()
                };
                assert_eq!([uv_at(from), uv_at(from - 5.0 * Vec3::Y)], [[u, 0.0], [u, 2.0]]);
                let step = uv_at(to)[0] - u;
                assert_near(step.into(), (from.distance(to) * repeats / length).into(), 1e-4);
                u = uv_at(to)[0];
            }
            assert_eq!(u, repeats);
        }
    }
}

#[test]
fn smooth_normals_point_to_the_middle_of_a_round_room() {
    let middle = Vec3::new(15.2, 0.0, 14.7);
    let map = Map::from_fn(31, 31, |c, r| Vec3::new(c as f32, 0.0, r as f32).distance(middle));
    let built =
        checked(&Host::default(), &KerfCaveDesc { threshold: 12.0, smooth_walls: 1, ..map.desc() });
    let (room, border): (Vec<&_>, Vec<_>) = built
        .walls
        .vertices
        .iter()
        .partition(|vertex| vertex.position.with_y(0.0).distance(middle) < 13.0);
    assert_eq!(room.len(), 2 * (built.loops[1].points.len() + 1));
    for vertex in &room {
        assert!(vertex.normal.dot((middle - vertex.position).with_y(0.0).normalize()) > 0.999);
        let mut twins = room.iter().filter(|other| other.position == vertex.position);
        assert!(twins.all(|other| other.normal == vertex.normal));
    }
    assert!(border.iter().all(|vertex| vertex.normal.abs().max_element() == 1.0));
}

#[test]
fn the_solid_slices_into_closed_pieces() {
    let host = Host::default();
    let cells = Map::seeded(&host, 70, 50, 3);
    let values = cells.blurred();
    for desc in [cells.desc(), KerfCaveDesc { smooth_walls: 1, ..values.desc() }] {
        let parts = build_whole(&host, &desc, KERF_CAVE_PART_TOP | KERF_CAVE_PART_SOLID);
        let area = Model::read(parts.0.top).area();
        // Level, through a column of samples, along the squares' diagonals, and oblique.
        for normal in [Vec3::Y, Vec3::X, Vec3::new(1.0, 0.0, -1.0), Vec3::new(0.1, 1.0, 0.05)] {
            let plane = through(Vec3::new(30.0, -0.5, 20.0), normal);
            let pieces = Cut::of(parts.0.solid, &plane).models();
            assert!(pieces.len() == 2 && pieces.iter().all(Model::is_closed), "{normal}");
            assert_near(pieces.iter().map(Model::volume).sum(), 2.0 * area, 1e-5);
            if normal == Vec3::Y {
                pieces.iter().for_each(|piece| assert_near(cap_area(piece), area, 1e-5));
            }
        }
    }
}
