//! Ordinary game props, and the benchmarks' workloads that cut them as a game does.

use crate::assets::{asset, load};
use crate::fracture::decompose;
use crate::host::{Host, ok};
use crate::hull::hull_info;
use crate::model::Model;
use crate::slice::{Cut, Workload, through};
use kerf::ffi::*;

/// A cap on a hull's vertices that physics engines commonly ask for.
pub const HULL_VERTICES: u32 = 32;

/// Each GLB in `props` by name, or none, recorded as a skip.
pub fn props() -> Vec<(String, Model)> {
    let Some(folder) = asset("props") else { return Vec::new() };
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".glb"));
    names.sort();
    assert!(!names.is_empty(), "the props folder has no GLB");
    let read = |name: String| load(&format!("props/{name}")).map(|model| (name, model));
    names.into_iter().filter_map(read).collect()
}

/// The hulls that a game has made ahead, by a decomposition into at most 16.
#[derive(Clone, Copy, PartialEq)]
pub enum Hulls {
    WithinTheCap,
    /// Made without a cap, so that each cut has to reduce them.
    OverTheCap,
}

impl Workload {
    /// Cuts by each plane once, with touching islands and capped hulls, and takes each piece's
    /// mesh and hulls. Also gives the number of hulls that go in.
    pub fn slicing_with_hulls(&self, kind: Hulls) -> (impl FnMut() + use<>, usize) {
        let host = Host::default();
        let mesh = self.model.upload(&host);
        let hull_caps = KerfHullCaps { max_vertices: HULL_VERTICES, ..Default::default() };
        let caps = if kind == Hulls::WithinTheCap { hull_caps } else { KerfHullCaps::default() };
        let (hulls, _) = decompose(mesh, &KerfDecomposeDesc { caps, ..Default::default() });
        let is_over = |&hull: &KerfHull| hull_info(hull).vertex_count > HULL_VERTICES;
        assert_eq!(hulls.iter().any(is_over), kind == Hulls::OverTheCap, "{}", self.name);

        let hull_count = hulls.len();
        let cut = move |&(point, normal): &_| {
            let desc = KerfSliceDesc {
                islands: KERF_ISLANDS_TOUCHING,
                hulls: hulls.as_ptr(),
                hull_count: hull_count as u32,
                hull_caps,
                ..through(point, normal)
            };
            Cut::of(mesh, &desc)
        };
        let check = |plane| {
            let cut = cut(plane);
            assert!(cut.info.piece_count >= 2, "{} is not cut", self.name);
            for hulls in (0..cut.info.piece_count).map(|piece| cut.hulls(piece)) {
                assert!(!hulls.is_empty() && !hulls.iter().any(is_over), "{}", self.name);
            }
            (*plane, take(&cut))
        };
        let expected: Vec<_> = self.planes.iter().map(check).collect();
        let run = move || {
            let _alive = &host;
            expected.iter().for_each(|(plane, counts)| assert_eq!(take(&cut(plane)), *counts));
        };
        (run, hull_count)
    }
}

/// Takes and frees all the pieces' handles, and counts their indices and hulls.
fn take(cut: &Cut) -> (u32, usize) {
    let hulls = (0..cut.info.piece_count).flat_map(|piece| cut.hulls(piece));
    (cut.index_count(), hulls.map(|hull| ok(kerf_hull_destroy(hull))).count())
}
