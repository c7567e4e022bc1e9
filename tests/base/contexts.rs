//! Contexts, their limits, and the rules that every call shares.

use crate::streams::*;
use kerf::ffi::*;
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, buffer, last_error, made, ok, refused};
use kerf_testkit::shapes::{cube, icosphere};
use std::ptr::{null, null_mut};

#[test]
fn the_version_is_the_packages() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    assert_eq!(kerf_version(), parts.fold(0, |version, part| version * 1000 + part));
}

#[test]
fn a_context_counts_its_own_objects_and_bytes() {
    let (host, other, sphere) = (Host::default(), Host::default(), icosphere(3));
    let mesh = sphere.upload(&host);
    let data = (size_of_val(&sphere.vertices[..]) + size_of_val(&sphere.triangles[..])) as u64;
    assert_eq!((host.info().live_objects, other.info().live_objects), (1, 0));
    assert!((data..data * 5 / 4).contains(&host.info().live_bytes));
    ok(kerf_mesh_destroy(mesh));
    assert_eq!((host.info().live_objects, host.info().live_bytes), (0, 0));
}

#[test]
fn destroying_a_context_frees_its_objects_and_no_others() {
    let (other, sphere) = (Host::default(), icosphere(3));
    let survivor = sphere.upload(&other);
    let host = Host { context: made(|context| unsafe { kerf_context_create(null(), context) }) };
    let meshes = [(); 20].map(|()| sphere.upload(&host));
    meshes.iter().for_each(|&mesh| drop(weld_ids(mesh)));
    let held = host.info().live_bytes as isize;
    let (status, usage) = measure(|| kerf_context_destroy(host.context));
    ok(status);
    assert!((held..held + 4096).contains(&-usage.held), "{usage:?} of {held}");
    for mesh in meshes {
        refused(kerf_mesh_destroy(mesh), KERF_STATUS_STALE_HANDLE, "mesh");
    }
    let status = sphere.try_upload(&host, |_| {}, &mut KerfMesh::default());
    refused(status, KERF_STATUS_STALE_HANDLE, "context");
    ok(kerf_mesh_destroy(survivor));
}

#[test]
fn input_at_a_limit_is_taken_and_input_past_it_is_refused() {
    let mut model = cube();
    model.sections = vec![KerfSection { index_count: 18, ..Default::default() }; 2];
    let needed = {
        let host = Host::default();
        model.upload(&host);
        host.info().live_bytes
    };
    let usual = KerfContextDesc::default();
    for less in [0, 1] {
        let limits = [
            ("max_vertices", KerfContextDesc { max_vertices: 8 - less, ..usual }),
            ("max_triangles", KerfContextDesc { max_triangles: 12 - less, ..usual }),
            ("max_nodes", KerfContextDesc { max_nodes: 2 - less, ..usual }),
            ("max_bytes", KerfContextDesc { max_bytes: needed - u64::from(less), ..usual }),
        ];
        for (name, desc) in limits {
            let host = Host::with(&desc);
            match model.try_upload(&host, |_| {}, &mut KerfMesh::default()) {
                status if less == 0 => ok(status),
                status => refused(status, KERF_STATUS_LIMIT_EXCEEDED, name),
            }
            assert_eq!(host.info().live_objects, 1 - less);
        }
    }
}

#[test]
fn input_past_a_limit_takes_no_memory() {
    let (mut sphere, usual) = (icosphere(4), KerfContextDesc::default());
    let check = |sphere: &kerf_testkit::model::Model, desc: KerfContextDesc, most: isize| {
        let host = Host::with(&desc);
        let (status, usage) =
            measure(|| sphere.try_upload(&host, |_| {}, &mut KerfMesh::default()));
        assert!(status == KERF_STATUS_LIMIT_EXCEEDED && usage.peak < most, "{usage:?}");
    };
    check(&sphere, KerfContextDesc { max_vertices: 100, ..usual }, 2000);
    check(&sphere, KerfContextDesc { max_triangles: 100, ..usual }, 2000);
    check(&sphere, KerfContextDesc { max_bytes: 10_000, ..usual }, 2000);
    // Sections may overlap, and so ask for far more than the indices that were given.
    sphere.sections = vec![KerfSection { index_count: 3 * 5120, ..Default::default() }; 500];
    check(&sphere, KerfContextDesc { max_bytes: 1 << 20, ..usual }, 1 << 20);
}

#[test]
fn a_bad_context_descriptor_is_refused() {
    let (usual, mut context) = (KerfContextDesc::default(), KerfContext::default());
    for (desc, words) in [
        (KerfContextDesc { max_cells: (1 << 28) + 1, ..usual }, "max_cells"),
        (KerfContextDesc { reserved: 1, ..usual }, "reserved"),
        (KerfContextDesc { struct_size: 0, ..usual }, "was it initialised"),
        (KerfContextDesc { struct_size: usual.struct_size + 8, ..usual }, "header is newer"),
    ] {
        refused(unsafe { kerf_context_create(&desc, &mut context) }, INVALID, words);
    }
    assert_eq!(context.id, 0);
    let status = unsafe { kerf_context_create(&usual, null_mut()) };
    refused(status, KERF_STATUS_NULL_POINTER, "context is null");
}

#[test]
fn structs_are_written_unaligned_and_no_further_than_their_size() {
    const SIZE: usize = size_of::<KerfContextDesc>();
    let mut bytes = [0xAAu8; SIZE + 2];
    let desc = bytes[1..].as_mut_ptr().cast::<KerfContextDesc>();
    refused(unsafe { kerf_context_desc_init(desc, SIZE as u32 - 1) }, INVALID, "struct_size");
    assert_eq!(unsafe { desc.read_unaligned() }.max_nodes, 0xAAAA_AAAA);
    ok(unsafe { kerf_context_desc_init(desc, SIZE as u32) });
    assert_eq!(unsafe { desc.read_unaligned() }.max_nodes, 1 << 20);
    let host = Host { context: made(|context| unsafe { kerf_context_create(desc, context) }) };
    assert_eq!([bytes[0], bytes[SIZE + 1]], [0xAA; 2]);

    let mut info = KerfContextInfo { struct_size: 0, live_objects: 7, live_bytes: 7 };
    refused(unsafe { kerf_context_get_info(host.context, &mut info) }, INVALID, "struct_size is 0");
    assert_eq!(info.live_objects, 7);
}

#[test]
fn each_thread_has_its_own_message_and_success_keeps_it() {
    refused(kerf_simd_set(99), INVALID, "simd is 99");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            assert_eq!(last_error(), "");
            refused(kerf_mesh_destroy(KerfMesh::default()), KERF_STATUS_NULL_HANDLE, "null");
        });
    });
    cube().upload(&Host::default());
    assert!(last_error().contains("simd is 99"));
}

#[test]
fn an_instruction_set_of_another_cpu_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { KERF_SIMD_AVX2 } else { KERF_SIMD_NEON };
    refused(kerf_simd_set(foreign), KERF_STATUS_UNSUPPORTED, "this CPU or this build has no");
    assert!(![KERF_SIMD_BEST, foreign].contains(&kerf_simd_get()));
}

#[test]
fn reading_a_mesh_allocates_nothing() {
    let host = Host::default();
    let mesh = icosphere(1).upload(&host);
    let (mut normals, mut indices) = ([[0f32; 3]; 42], [0u16; 240]);
    // The first call decides what is solid.
    mass(mesh);
    let (_, usage) = measure(|| {
        ok(read(mesh, KERF_ATTRIBUTE_NORMAL, 0, buffer(&mut normals, KERF_FORMAT_F32, 3)));
        ok(unsafe { kerf_mesh_read_indices(mesh, &buffer(&mut indices, KERF_FORMAT_U16, 1)) });
        (mesh_info(mesh), mass(mesh))
    });
    assert_eq!(usage.calls, 0);
}
