//! Null, stale and wrong-kind handles, and destruction while other threads call.

use crate::streams::*;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::host::{Host, buffer, ok, refused};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, icosphere};
use std::collections::BTreeSet;
use std::ptr::{null, null_mut};
use std::sync::Barrier;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

const STALE: KerfStatus = KERF_STATUS_STALE_HANDLE;

#[test]
fn every_mesh_call_tells_null_stale_and_wrong_kind_apart() {
    let host = Host::default();
    let stale = cube().upload(&host);
    ok(kerf_mesh_destroy(stale));
    let calls: [fn(KerfMesh) -> KerfStatus; 9] = [
        |mesh| unsafe { kerf_mesh_get_info(mesh, null_mut()) },
        |mesh| unsafe { kerf_mesh_get_topology(mesh, null_mut()) },
        |mesh| unsafe { kerf_mesh_get_mass(mesh, null_mut()) },
        |mesh| unsafe { kerf_mesh_get_attributes(mesh, null_mut(), 0, 0, null_mut()) },
        |mesh| unsafe { kerf_mesh_get_sections(mesh, null_mut(), 0, 0, null_mut()) },
        |mesh| unsafe { kerf_mesh_read_vertices(mesh, null(), 1) },
        |mesh| unsafe { kerf_mesh_read_indices(mesh, null()) },
        |mesh| unsafe { kerf_mesh_read_weld_ids(mesh, null()) },
        |mesh| kerf_mesh_destroy(mesh),
    ];
    for call in calls {
        refused(call(KerfMesh::default()), KERF_STATUS_NULL_HANDLE, "mesh handle is null");
        refused(call(stale), STALE, "stale");
        let context = KerfMesh { id: host.context.id };
        refused(call(context), KERF_STATUS_WRONG_HANDLE_KIND, "a context handle was given");
    }
    let live = cube().upload(&host);
    calls[..8].iter().for_each(|call| refused(call(live), KERF_STATUS_NULL_POINTER, "null"));
    let status = kerf_context_destroy(KerfContext { id: live.id });
    refused(status, KERF_STATUS_WRONG_HANDLE_KIND, "a mesh handle was given");
    assert_eq!(host.info().live_objects, 1);
}

#[test]
fn handles_never_repeat_as_slots_are_reused() {
    let (host, streams) = (Host::default(), [positions(&TRIANGLE)]);
    let mut seen = BTreeSet::new();
    for _ in 0..3 {
        let meshes: Vec<_> = (0..3000).map(|_| create(&host, &desc_of(&streams))).collect();
        assert!(seen.iter().all(|&id| kerf_mesh_destroy(KerfMesh { id }) == STALE));
        assert!(meshes.iter().all(|mesh| seen.insert(mesh.id)));
        meshes.into_iter().for_each(|mesh| ok(kerf_mesh_destroy(mesh)));
    }
}

#[test]
fn uninitialised_memory_is_no_handle() {
    let mut random = Random(1);
    for _ in 0..10_000 {
        let status = unsafe { kerf_mesh_read_vertices(KerfMesh { id: random.bits() }, null(), 0) };
        assert!([STALE, KERF_STATUS_WRONG_HANDLE_KIND].contains(&status));
    }
}

#[test]
fn a_mesh_destroyed_during_reads_is_read_whole_or_not_at_all() {
    let (host, sphere) = (Host::default(), icosphere(4));
    let expected = sphere.positions();
    let (current, reads) = (AtomicU64::new(sphere.upload(&host).id), AtomicU64::new(0));
    let keep_reading = || {
        let mut found = expected.clone();
        while let id @ 1.. = current.load(SeqCst) {
            found.fill(Vec3::ZERO);
            reads.fetch_add(1, SeqCst);
            match read(KerfMesh { id }, 0, 0, buffer(&mut found, KERF_FORMAT_F32, 3)) {
                STALE => assert!(found.iter().all(|&point| point == Vec3::ZERO)),
                status => assert!(status == KERF_STATUS_OK && found == expected),
            }
        }
    };
    std::thread::scope(|scope| {
        let readers = [(); 2].map(|()| scope.spawn(keep_reading));
        for _ in 0..200 {
            let (next, before) = (sphere.upload(&host), reads.load(SeqCst));
            while reads.load(SeqCst) == before && !readers[0].is_finished() {
                std::thread::yield_now();
            }
            ok(kerf_mesh_destroy(KerfMesh { id: current.swap(next.id, SeqCst) }));
        }
        current.store(0, SeqCst);
    });
    assert_eq!(host.info().live_objects, 1);
}

#[test]
fn of_threads_that_destroy_one_handle_exactly_one_succeeds() {
    let (host, cube, start) = (Host::default(), cube(), Barrier::new(4));
    let meshes: Vec<_> = (0..2000).map(|_| cube.upload(&host)).collect();
    let destroy_all = || {
        start.wait();
        meshes.iter().filter(|&&mesh| kerf_mesh_destroy(mesh) == KERF_STATUS_OK).count()
    };
    let wins = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(destroy_all)).map(|thread| thread.join().unwrap())
    });
    assert_eq!((wins.iter().sum::<usize>(), host.info().live_bytes), (2000, 0));
}

#[test]
fn a_context_destroyed_during_creation_leaves_no_object() {
    let cube = cube();
    for _ in 0..50 {
        let (host, start) = (Host::default(), Barrier::new(2));
        let create_until_refused = || {
            let (mut meshes, mut mesh) = (vec![cube.upload(&host)], KerfMesh::default());
            start.wait();
            loop {
                match cube.try_upload(&host, |_| {}, &mut mesh) {
                    KERF_STATUS_OK => meshes.push(mesh),
                    status => break (status, meshes),
                }
            }
        };
        let (status, meshes) = std::thread::scope(|scope| {
            let creator = scope.spawn(create_until_refused);
            start.wait();
            ok(kerf_context_destroy(host.context));
            creator.join().unwrap()
        });
        assert_eq!(status, STALE);
        assert!(meshes.into_iter().all(|mesh| kerf_mesh_destroy(mesh) == STALE));
    }
}
