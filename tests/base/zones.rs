//! The profiler's hooks. They are the whole process's, so one test has them, and heeds only its own
//! threads.

use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::calls;
use kerf_testkit::cloth::Recipe;
use kerf_testkit::fracture::cells;
use kerf_testkit::host::{Host, ok, refused};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::icosphere;
use kerf_testkit::slice::{Cut, through};
use kerf_testkit::structure::{Structure, block};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::{CStr, c_void};
use std::ptr::{null_mut, without_provenance_mut};

const USER: usize = 77;

#[derive(Default)]
struct Profile {
    open: Vec<(u32, u64)>,
    /// The open zones as each began.
    paths: Vec<Vec<u32>>,
    faults: Vec<&'static str>,
}

thread_local!(static PROFILE: RefCell<Option<Profile>> = const { RefCell::new(None) });

fn note<T>(change: impl FnOnce(&mut Profile) -> T) -> Option<T> {
    PROFILE.with_borrow_mut(|profile| profile.as_mut().map(change))
}

unsafe extern "C" fn begin(user: *mut c_void, zone: u32) -> u64 {
    let token = note(|it| {
        it.faults.extend((user.addr() != USER).then_some("another user pointer"));
        it.open.push((zone, it.paths.len() as u64));
        it.paths.push(it.open.iter().map(|open| open.0).collect());
        it.paths.len() as u64 - 1
    });
    token.unwrap_or(0)
}

unsafe extern "C" fn end(_: *mut c_void, zone: u32, token: u64) {
    note(|it| it.faults.extend((it.open.pop() != Some((zone, token))).then_some("a wrong end")));
}

/// Also turns the hooks off, if it has a user pointer.
unsafe extern "C" fn serial(
    user: *mut c_void,
    count: u32,
    _: u32,
    task: KerfTask,
    data: *mut c_void,
) {
    note(|it| it.faults.extend((!it.open.is_empty()).then_some("open in a parallel-for")));
    unsafe { task.unwrap()(data, 0, count) };
    if !user.is_null() {
        unsafe { kerf_profiler_set(None, None, null_mut()) };
    }
}

fn name(zone: u32) -> Option<&'static str> {
    let name = kerf_zone_name(zone);
    (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_str().unwrap())
}

/// Each nesting of zones that `work` gave, such as "slice > caps".
fn paths_of(work: impl FnOnce()) -> BTreeSet<String> {
    PROFILE.set(Some(Profile::default()));
    work();
    let Profile { open, paths, faults, .. } = PROFILE.take().unwrap();
    assert_eq!((open, faults), (vec![], vec![]));
    let short = |&zone: &u32| name(zone).unwrap().strip_prefix("Kerf ").unwrap();
    paths.iter().map(|path| Vec::from_iter(path.iter().map(short)).join(" > ")).collect()
}

#[test]
fn zones_nest_balance_and_stop() {
    let with = |user| {
        Host::with(&KerfContextDesc { parallel_for: Some(serial), user, ..Default::default() })
    };
    let (host, last) = (with(null_mut()), with(without_provenance_mut(1)));
    let ball = icosphere(3).upload(&host);
    let slice = || drop(Cut::of(ball, &through(Vec3::ZERO, Vec3::ONE)));
    assert!(paths_of(slice).is_empty());
    let set = |begin, end| unsafe { kerf_profiler_set(begin, end, without_provenance_mut(USER)) };
    refused(set(Some(begin), None), KERF_STATUS_NULL_POINTER, "end is null");
    refused(set(None, Some(end)), KERF_STATUS_NULL_POINTER, "begin is null");
    assert!(paths_of(slice).is_empty());
    ok(set(Some(begin), Some(end)));

    let expect = |paths: BTreeSet<String>, expected: &[&str]| {
        expected.iter().for_each(|&path| assert!(paths.contains(path), "no {path} in {paths:#?}"));
    };
    expect(paths_of(slice), &["slice", "slice > caps"]);
    expect(
        paths_of(|| drop(Cut::fractured(ball, &cells(200, 1)))),
        &["fracture > Voronoi diagram", "job"],
    );
    let cloth = Recipe::upright(8).create(&host).pin([0, 7]).run(0.1);
    expect(paths_of(|| cloth.step(0.02)), &["cloth step > cloth constraints"]);
    assert_eq!(measure(|| cloth.step(0.02)).1.calls, 0);
    let (structure, cube) = (Structure::on_the_ground(&host), block(&host, Vec3::ONE));
    expect(paths_of(|| _ = structure.lay(&cube, DVec3::ZERO)), &["find bonds"]);
    let refusal = || {
        assert_ne!(unsafe { kerf_mesh_fracture(ball, &cells(0, 1), &mut KerfCut::default()) }, 0)
    };
    paths_of(refusal);

    for seed in 0..20 {
        let mut random = Random(seed);
        paths_of(|| calls::play(&Vec::from_iter((0..1024).map(|_| random.bits() as u8))));
    }

    // Zones that are open when the hooks go still end.
    let other = icosphere(3).upload(&last);
    expect(paths_of(|| drop(Cut::fractured(other, &cells(200, 1)))), &["fracture"]);
    assert!(paths_of(slice).is_empty());
}

#[test]
fn the_manual_names_every_zone() {
    let manual = include_str!("../../docs/debugging.md");
    let names = Vec::from_iter((0..).map_while(name));
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len());
    assert!(names.len() > 20 && name(u32::MAX).is_none());
    for name in names {
        assert!(manual.contains(&format!("`{}`", &name["Kerf ".len()..])), "{name}");
    }
}
