//! Indices, sections, windings and welding.

use crate::streams::*;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::host::{Host, buffer, made, ok, refused, stream};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cube, icosphere, torus};
use std::ptr::null_mut;

fn section(first_index: u32, index_count: u32, base_vertex: u32, material: u32) -> KerfSection {
    KerfSection { first_index, index_count, base_vertex, material, is_cap: 0 }
}

fn soup(model: &Model) -> Vec<Vec3> {
    model.triangles.iter().flatten().map(|&at| model.vertices[at as usize].position).collect()
}

#[test]
fn a_model_reads_back_as_it_was_given_in_either_winding() {
    let host = Host::default();
    let mut model = torus(40, 20);
    let volume = model.volume();
    model.sections = vec![section(0, 3 * 1600, 0, 0)];
    for winding in [KERF_WINDING_STANDARD, KERF_WINDING_REVERSED] {
        let mesh = made(|mesh| model.try_upload(&host, |desc| desc.winding = winding, mesh));
        assert!(Model::read(mesh) == model);
        assert_eq!(mesh_info(mesh).winding, winding);
        assert!((mass(mesh).volume - volume).abs() < 1e-9);
        model = model.inside_out();
    }
}

#[test]
fn indices_may_be_of_any_width_or_absent() {
    let (host, model) = (Host::default(), cube());
    let bytes: Vec<_> = model.triangles.iter().flatten().map(|&index| index as u8).collect();
    let words: Vec<_> = bytes.iter().map(|&index| u16::from(index)).collect();
    for indices in [stream(&bytes, KERF_FORMAT_U8, 1), stream(&words, KERF_FORMAT_U16, 1)] {
        let mesh = made(|mesh| model.try_upload(&host, |desc| desc.indices = indices, mesh));
        assert_eq!(Model::read(mesh).triangles, model.triangles);
        let mut back = [0u16; 36];
        ok(unsafe { kerf_mesh_read_indices(mesh, &buffer(&mut back, KERF_FORMAT_U16, 1)) });
        assert_eq!(back[..], words);
    }
    let mesh = create(&host, &desc_of(&[positions(&soup(&model))]));
    assert!(Model::read(mesh).triangles.into_iter().flatten().eq(0..36));
    assert_eq!((topology(mesh).welded_vertex_count, mass(mesh).volume), (8, 1.0));
}

#[test]
fn sections_are_laid_end_to_end_with_their_base_vertices_added() {
    let host = Host::default();
    let [near, far, unused] = [0.0, 3.0, 9.0].map(|x| cube().mapped(|at| at + Vec3::X * x));
    let mut model = near.clone().with(&far).with(&unused);
    let cap = KerfSection { is_cap: 1, ..section(6, 30, 0, 7) };
    model.sections = vec![section(0, 36, 8, u32::MAX), section(3, 0, 0, 5), cap];
    let mesh = model.upload(&host);
    let back = Model::read(mesh);
    let cap = KerfSection { first_index: 36, ..cap };
    assert_eq!(back.sections, [section(0, 36, 0, u32::MAX), section(36, 0, 0, 5), cap]);
    assert_eq!(back.section(0), &model.triangles[12..24]);
    assert_eq!(back.section(2), &near.triangles[2..]);
    assert_eq!(back.vertices, model.vertices);
    assert_eq!(mesh_info(mesh).bounds, KerfBounds { min: [-0.5; 3], max: [3.5, 0.5, 0.5] });
}

#[test]
fn arrays_are_counted_strided_and_never_written_in_part() {
    let (host, mut model) = (Host::default(), cube());
    model.sections = vec![section(0, 6, 0, 1), section(6, 30, 0, 2)];
    let filler = section(9, 9, 9, 9);
    let spaced = [model.sections[0], filler, model.sections[1], filler];
    let stride = 2 * size_of::<KerfSection>() as u32;
    let spread =
        |desc: &mut KerfMeshDesc| (desc.sections, desc.section_stride) = (spaced.as_ptr(), stride);
    let mesh = made(|mesh| model.try_upload(&host, spread, mesh));

    let (mut room, mut count) = ([filler; 4], 0);
    let status = unsafe { kerf_mesh_get_sections(mesh, room.as_mut_ptr(), 1, stride, &mut count) };
    refused(status, KERF_STATUS_BUFFER_TOO_SMALL, "2 are needed");
    assert_eq!((room, count), ([filler; 4], 2));
    ok(unsafe { kerf_mesh_get_sections(mesh, room.as_mut_ptr(), 2, stride, &mut count) });
    assert_eq!(room, spaced);
    let status = unsafe { kerf_mesh_get_sections(mesh, null_mut(), 2, 0, &mut count) };
    refused(status, KERF_STATUS_NULL_POINTER, "sections is null");
}

#[test]
fn an_empty_mesh_is_a_mesh() {
    let host = Host::default();
    let nothing = KerfStream { components: 3, ..Default::default() };
    let streams = [KERF_ATTRIBUTE_POSITION, KERF_ATTRIBUTE_NORMAL].map(|kind| given(kind, nothing));
    let mesh = create(&host, &KerfMeshDesc { weld_tolerance: 0.1, ..desc_of(&streams) });
    assert_eq!(Model::read(mesh).vertices, []);
    assert_eq!((mesh_info(mesh).bounds, topology(mesh).shell_count), (KerfBounds::default(), 0));
    assert_eq!((mass(mesh).volume, mass(mesh).center), (0.0, [0.0; 3]));
}

#[test]
fn each_vertex_is_welded_to_the_first_at_its_position() {
    let host = Host::default();
    let mut points = soup(&blocks(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]]));
    points.iter_mut().step_by(2).filter(|point| point.x == 0.0).for_each(|point| point.x = -0.0);
    let first = |point: &Vec3| points.iter().position(|other| other == point).unwrap() as u32;
    let mesh = create(&host, &desc_of(&[positions(&points)]));
    assert_eq!(weld_ids(mesh), points.iter().map(first).collect::<Vec<_>>());
}

#[test]
fn a_tolerance_closes_cracks_at_any_size() {
    let (host, mut random) = (Host::default(), Random(2));
    for size in [1e-5, 1.0, 1e5] {
        let shaken = |point: Vec3| (point + 1e-4 * random.direction()) * size;
        let points: Vec<_> = soup(&icosphere(2)).into_iter().map(shaken).collect();
        let streams = [positions(&points)];
        let welded = |weld_tolerance| {
            let found =
                topology(create(&host, &KerfMeshDesc { weld_tolerance, ..desc_of(&streams) }));
            (found.welded_vertex_count, found.shell_count, found.open_edge_count)
        };
        assert_eq!(welded(0.0), (960, 320, 960));
        assert_eq!(welded(1e-4), (162, 1, 0));
    }
}

#[test]
fn a_tolerance_moves_vertices_as_a_search_of_all_pairs_does() {
    let (host, mut random) = (Host::default(), Random(3));
    let mut points: Vec<_> = (0..2998).map(|_| random.point(Vec3::ZERO, Vec3::ONE)).collect();
    points.extend([Vec3::ZERO, Vec3::ONE]);
    let mut anchors: Vec<Vec3> = Vec::new();
    let moved = |&point: &Vec3| {
        let near =
            anchors.iter().find(|other| other.distance(point) <= 0.04 * 3f32.sqrt()).copied();
        anchors.extend(near.is_none().then_some(point));
        near.unwrap_or(point)
    };
    let expected: Vec<_> = points.iter().map(moved).collect();
    let streams = [positions(&points)];
    let mesh = create(&host, &KerfMeshDesc { weld_tolerance: 0.04, ..desc_of(&streams) });
    assert!(anchors.len() < 2000 && Model::read(mesh).positions() == expected);
}
