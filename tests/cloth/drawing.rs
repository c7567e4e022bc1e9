//! What the host draws: the cloth's vertices, and a detailed mesh that follows them.

use crate::meshes::tube;
use crate::{farthest, placed};
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec2, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::cloth::{Cloth, FRAME, Recipe, race_sheet, read_vertices};
use kerf_testkit::host::{Host, buffer, made, ok, stream};
use kerf_testkit::model::Model;
use std::collections::BTreeSet;

#[test]
fn a_tube_has_radial_normals_and_tangents_around_it() {
    let host = Host::default();
    let drawn = Recipe::of_model(&host, &tube()).create(&host).model();
    assert_eq!(drawn.triangles, tube().triangles);
    for vertex in &drawn.vertices[17..85] {
        let radial = vertex.position.with_y(0.0).normalize();
        assert!(vertex.normal.distance(-radial) < 1e-5, "{vertex:?}");
        assert!(vertex.tangent.truncate().distance(radial.cross(Vec3::Y)) < 1e-4, "{vertex:?}");
        let bitangent = vertex.normal.cross(vertex.tangent.truncate()) * vertex.tangent.w;
        assert!(bitangent.distance(Vec3::NEG_Y) < 1e-4, "V runs down, but not {bitangent}");
    }
}

#[test]
fn a_grid_reads_back_in_the_hosts_winding_and_formats() {
    let host = Host::default();
    let [standard, reversed] = [KERF_WINDING_STANDARD, KERF_WINDING_REVERSED]
        .map(|winding| Recipe::level(13).with(|it| it.desc.grid.winding = winding).create(&host));
    let model = standard.model();
    assert_eq!(reversed.model().vertices, model.vertices);
    assert!(reversed.model().triangles.iter().map(|&[a, b, c]| [a, c, b]).eq(model.triangles));
    assert_eq!(model.vertices[3 * 13 + 6].uv, Vec2::new(0.5, 0.25));

    let mut packed = [[9i8; 4]; 170];
    let buffer = buffer(&mut packed, KERF_FORMAT_SNORM8, 3);
    let normals = KerfVertexBuffer { attribute: KERF_ATTRIBUTE_NORMAL, set: 0, buffer };
    ok(unsafe { kerf_cloth_read_vertices(standard.0, &normals, 1) });
    assert_eq!((&packed[..169], packed[169]), (&[[0, 127, 0, 9]; 169][..], [9; 4]));
}

pub(crate) fn bind(host: &Host, cloth: Cloth, model: &Model) -> KerfClothDetail {
    made(|detail| unsafe { kerf_cloth_detail_create(cloth.0, model.upload(host), detail) })
}

pub(crate) fn follow(detail: KerfClothDetail, model: &mut Model) {
    read_vertices(&mut model.vertices, |to, count| unsafe {
        kerf_cloth_detail_read_vertices(detail, to, count)
    });
}

#[test]
fn a_detailed_mesh_keeps_its_shape_through_a_rigid_motion() {
    let host = Host::default();
    let cloth = Recipe::of_model(&host, &tube()).create(&host);
    let rest = kerf_testkit::shapes::torus(23, 9).mapped(|at| at * 0.2 - Vec3::Y * 0.02);
    let (detail, mut seen) = (bind(&host, cloth, &rest), rest.clone());
    let motion = Mat4::from_translation(Vec3::ONE) * Mat4::from_rotation_z(2.0);
    (0..)
        .zip(cloth.positions())
        .for_each(|(at, point)| cloth.move_to(at, motion.transform_point3(point)));
    ok(kerf_cloth_destroy(cloth.0));
    follow(detail, &mut seen);
    for (now, before) in seen.vertices.iter().zip(&rest.vertices) {
        assert!(now.position.distance(motion.transform_point3(before.position)) < 1e-5);
        assert!(now.normal.distance(motion.transform_vector3(before.normal)) < 1e-4);
        assert!(
            now.tangent.distance(motion.transform_vector3(before.tangent.truncate()).extend(1.0))
                < 1e-4
        );
        assert_eq!(now.uv, before.uv);
    }
    ok(kerf_cloth_detail_destroy(detail));
}

#[test]
fn a_detailed_mesh_is_rounder_than_the_cloth_that_carries_it() {
    let host = Host::default();
    let (cloth, mut fine) = (Recipe::level(11).create(&host), race_sheet(71));
    let (detail, rest) = (bind(&host, cloth, &fine), fine.positions());
    let roll = |at: Vec3| Vec3::new((3.0 * at.x).sin() / 3.0, (3.0 * at.x).cos() / 3.0, at.z);
    (0..).zip(cloth.positions()).for_each(|(at, point)| cloth.move_to(at, roll(point)));
    follow(detail, &mut fine);
    // A flat triangle would lie 3.7 mm inside the cylinder, and face 0.15 rad away.
    for (vertex, rest) in
        fine.vertices.iter().zip(rest).filter(|(_, at)| (0.1..0.9).contains(&at.x))
    {
        if (0.1..0.9).contains(&rest.z) {
            assert!(vertex.position.distance(roll(rest)) < 3e-4);
            assert!(vertex.normal.distance(roll(rest).with_z(0.0) * 3.0) < 0.01);
        }
    }
}

#[test]
fn a_cape_of_5000_vertices_follows_one_of_500_smoothly() {
    let host = Host::default();
    let cape = Recipe::grid(Vec3::ZERO, Vec3::X, -Vec3::Y, [20, 25]).with(|it| {
        (it.settings.wind, it.settings.gust_strength, it.material.bend_compliance) =
            ([1.0, 0.0, 3.0], 0.4, 1e3);
    });
    let cape = cape.create(&host).pin(0..20);
    let mut fine = race_sheet(71).mapped(|at| Vec3::new(at.x, -at.z, 0.002));
    fine = Model::new(fine.positions(), fine.triangles);
    let detail = bind(&host, cape, &fine);
    for frame in 0..90 {
        ok(unsafe {
            kerf_cloth_set_transform(cape.0, &placed(f64::from(frame) * 0.01, DVec3::ZERO))
        });
        let (before, carried) = (fine.positions(), cape.positions());
        let coarse = cape.run(FRAME).positions();
        follow(detail, &mut fine);
        assert!(farthest(&fine.positions(), &before) < 1.2 * farthest(&coarse, &carried) + 1e-3);
        assert!(farthest(&[fine.vertices[5040].position], &[coarse[499]]) < 0.0021);
        for &[a, b, c] in &fine.triangles {
            let [p, q, r] = fine.corners([a, b, c]);
            let face = (q - p).cross(r - p).as_vec3() * 70.0 * 70.0;
            assert!(
                (0.8..1.25).contains(&face.length()),
                "an area is {} of its own",
                face.length()
            );
            assert!(face.normalize().dot(fine.vertices[a as usize].normal) > 0.9);
        }
    }
    assert!(fine.bounds().1.z > 0.3);
}

#[test]
fn a_section_reads_compactly_with_its_colours_after_a_cut_and_without_allocating() {
    let (host, mut sheet) = (Host::default(), race_sheet(8));
    let indices = 3 * sheet.triangles.len() as u32;
    sheet.sections = [(0, 60), (60, indices - 60)]
        .map(|(first_index, index_count)| KerfSection {
            first_index,
            index_count,
            ..Default::default()
        })
        .into();
    let numbers: Vec<[u8; 4]> = (0..64).map(|number| [number; 4]).collect();
    let streams = [
        (KERF_ATTRIBUTE_POSITION, stream(&sheet.vertices, KERF_FORMAT_F32, 3)),
        (KERF_ATTRIBUTE_COLOR, stream(&numbers, KERF_FORMAT_UNORM8, 4)),
    ];
    let streams = streams.map(|(attribute, stream)| KerfVertexStream { attribute, set: 0, stream });
    let coloured =
        |desc: &mut KerfMeshDesc| (desc.streams, desc.stream_count) = (streams.as_ptr(), 2);
    let mesh = made(|mesh| sheet.try_upload(&host, coloured, mesh));
    let cloth = Recipe::level(2).with(|it| it.desc = KerfClothDesc { mesh, ..Default::default() });
    let cloth = cloth.create(&host).pin([0, 7]);
    cloth.split(32..40);
    cloth.remove(KERF_CLOTH_ELEMENT_TRIANGLE, &[50]);
    let (whole, origins) = (cloth.run(0.2).model(), cloth.vertex_origins());

    let (mut places, mut colors, mut corners) = ([Vec3::ZERO; 99], [0u8; 99], [0u16; 300]);
    let mut size = KerfClothSectionInfo { struct_size: 12, ..Default::default() };
    let mut read = || {
        let fields = [
            (KERF_ATTRIBUTE_POSITION, buffer(&mut places, KERF_FORMAT_F32, 3)),
            (KERF_ATTRIBUTE_COLOR, buffer(&mut colors, KERF_FORMAT_UNORM8, 1)),
        ];
        let fields =
            fields.map(|(attribute, buffer)| KerfVertexBuffer { attribute, set: 0, buffer });
        let to = buffer(&mut corners, KERF_FORMAT_U16, 1);
        ok(unsafe {
            kerf_cloth_read_section(cloth.0, mesh, 1, fields.as_ptr(), 2, &to, &mut size)
        });
    };
    read();
    assert_eq!(measure(read).1.calls, 0);
    let kept = whole
        .triangles
        .iter()
        .zip(cloth.triangle_origins())
        .filter(|it| it.1 >= 20 && it.0[0] != it.0[1]);
    let expected: Vec<u32> = kept.flat_map(|it| *it.0).collect();
    assert_eq!((size.index_count, expected.len() as u32), (indices - 63, indices - 63));
    assert_eq!(size.vertex_count as usize, BTreeSet::from_iter(&expected).len());
    for (corner, vertex) in corners.iter().zip(expected) {
        let (corner, vertex) = (usize::from(*corner), vertex as usize);
        assert_eq!(places[corner], whole.vertices[vertex].position);
        assert_eq!(u32::from(colors[corner]), origins[vertex]);
    }
}
