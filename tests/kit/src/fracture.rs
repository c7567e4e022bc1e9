//! Fractures and decompositions through the C ABI, and their benchmarks' workloads.

use crate::host::{Host, info, list, made, ok, stream};
use crate::hull::{Solid, hull_info};
use crate::model::Model;
use crate::slice::Cut;
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};

/// Scattered cells, without hulls.
pub fn cells(cell_count: u32, seed: u64) -> KerfFractureDesc {
    KerfFractureDesc { cell_count, seed, max_hulls: 0, ..Default::default() }
}

/// A descriptor that borrows `points`, without hulls.
pub fn cells_of(points: &[Vec3]) -> KerfFractureDesc {
    KerfFractureDesc { points: stream(points, KERF_FORMAT_F32, 3), ..cells(0, 0) }
}

impl Cut {
    #[track_caller]
    pub fn fractured(mesh: KerfMesh, desc: &KerfFractureDesc) -> Self {
        Self::adopt(made(|cut| unsafe { kerf_mesh_fracture(mesh, desc, cut) }))
    }

    pub fn cell(&self, piece: u32) -> u32 {
        info::<KerfPieceInfo>(|info| unsafe { kerf_cut_get_piece_info(self.handle, piece, info) })
            .cell
    }

    pub fn contacts(&self) -> Vec<KerfCutContact> {
        list(|to, room, count| unsafe { kerf_cut_get_contacts(self.handle, to, room, 0, count) })
    }
}

/// New handles, and the error that was reported.
#[track_caller]
pub fn decompose(mesh: KerfMesh, desc: &KerfDecomposeDesc) -> (Vec<KerfHull>, f32) {
    let (mut hulls, mut count, mut error) =
        (vec![KerfHull::default(); desc.max_hulls as usize], 0, 0.0);
    let to = hulls.as_mut_ptr();
    ok(unsafe { kerf_mesh_decompose(mesh, desc, to, desc.max_hulls, &mut count, &mut error) });
    hulls.truncate(count as usize);
    (hulls, error)
}

/// Fractures a closed model once for each call, after one result has been checked in full.
pub fn fracturing(model: &Model, desc: KerfFractureDesc) -> impl FnMut() + use<> {
    let host = Host::default();
    let mesh = model.upload(&host);
    let cut = Cut::fractured(mesh, &desc);
    let (pieces, counts) = (cut.models(), (cut.info.piece_count, cut.info.contact_count));
    assert!(pieces.len() >= desc.cell_count as usize && pieces.iter().all(Model::is_closed));
    assert!((pieces.iter().map(Model::volume).sum::<f64>() / model.volume() - 1.0).abs() < 1e-5);
    move || {
        let (_alive, cut) = (&host, Cut::fractured(mesh, &desc));
        assert_eq!((cut.info.piece_count, cut.info.contact_count), counts);
    }
}

/// Decomposes a model into `max_hulls` once for each call. Also gives the hulls.
pub fn decomposing(model: &Model, max_hulls: u32) -> (impl FnMut() + use<>, Vec<Model>) {
    let host = Host::default();
    let desc = KerfDecomposeDesc { max_hulls, max_error: 0.0, ..Default::default() };
    let (mesh, vertices) = (model.upload(&host), |&hull: &KerfHull| hull_info(hull).vertex_count);
    let first = decompose(mesh, &desc).0;
    let expected: u32 = first.iter().map(vertices).sum();
    let run = move || {
        let (_alive, hulls) = (&host, decompose(mesh, &desc).0);
        assert_eq!(hulls.iter().map(vertices).sum::<u32>(), expected);
        hulls.into_iter().for_each(|hull| ok(kerf_hull_destroy(hull)));
    };
    (run, first.into_iter().map(|hull| Solid::read(hull).model()).collect())
}

/// The volume of the union of `hulls` that is outside a closed model, and the volume of the model
/// that they leave uncovered. It is exact along each of `side` × `side` lines.
pub fn covering_error(model: &Model, hulls: &[Model], side: usize) -> [f64; 2] {
    let corners = hulls.iter().chain([model]).map(Model::bounds);
    let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap();
    let (min, step) = (min.as_dvec3(), (max - min).as_dvec3() / side as f64);
    // For each line, where it passes a surface: the height, whether it is a hull's, and which way.
    let mut lines = vec![Vec::new(); side * side];
    for (solid, is_hull) in hulls.iter().map(|hull| (hull, 1)).chain([(model, 0)]) {
        for &triangle in &solid.triangles {
            let on_grid = |corner: DVec3| (corner - min) / step - DVec3::new(0.4871, 0.5213, 0.0);
            let [a, b, c] = solid.corners(triangle).map(on_grid);
            let (low, high) = (a.min(b).min(c).ceil(), a.max(b).max(c));
            let range = |axis: usize| low[axis] as usize..=(high[axis] as usize).min(side - 1);
            for (x, y) in range(0).flat_map(|x| range(1).map(move |y| (x, y))) {
                let [p, q, r] = [a, b, c].map(|at| at - DVec3::new(x as f64, y as f64, 0.0));
                let weights = DVec3::new(q.cross(r).z, r.cross(p).z, p.cross(q).z);
                if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                    let height = weights.dot(DVec3::new(p.z, q.z, r.z)) / weights.element_sum();
                    lines[x * side + y].push((height, is_hull, -weights.x.signum() as i32));
                }
            }
        }
    }
    let mut errors = [0.0; 2];
    for line in &mut lines {
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut depths = [0, 0];
        for pair in line.windows(2) {
            depths[pair[0].1] += pair[0].2;
            if (depths[0] > 0) != (depths[1] > 0) {
                errors[usize::from(depths[0] > 0)] +=
                    (pair[1].0 - pair[0].0) * step.element_product();
            }
        }
    }
    errors
}
