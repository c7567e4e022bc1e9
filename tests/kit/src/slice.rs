//! Cuts through the C ABI, and the slicing benchmarks' workloads.

use crate::host::{Host, buffer, info, list, made, ok};
use crate::model::Model;
use kerf::ffi::*;
use kerf::glam::Vec3;

/// A cut by the plane through `point`, otherwise with the defaults.
pub fn through(point: Vec3, normal: Vec3) -> KerfSliceDesc {
    let normal = normal.as_dvec3();
    let plane = KerfPlane { normal: normal.into(), distance: normal.dot(point.as_dvec3()) };
    KerfSliceDesc { plane, ..Default::default() }
}

/// A result that is destroyed on drop.
pub struct Cut {
    pub handle: KerfCut,
    pub info: KerfCutInfo,
}

impl Cut {
    #[track_caller]
    pub fn of(mesh: KerfMesh, desc: &KerfSliceDesc) -> Self {
        Self::adopt(made(|cut| unsafe { kerf_mesh_slice(mesh, desc, cut) }))
    }

    pub fn adopt(handle: KerfCut) -> Self {
        Self { handle, info: info(|info| unsafe { kerf_cut_get_info(handle, info) }) }
    }

    pub fn side(&self, piece: u32) -> KerfSide {
        info::<KerfPieceInfo>(|info| unsafe { kerf_cut_get_piece_info(self.handle, piece, info) })
            .side
    }

    /// A new handle.
    pub fn mesh(&self, piece: u32) -> KerfMesh {
        made(|mesh| unsafe { kerf_cut_get_piece_mesh(self.handle, piece, mesh) })
    }

    /// New handles.
    pub fn hulls(&self, piece: u32) -> Vec<KerfHull> {
        list(|to, room, count| unsafe {
            kerf_cut_get_piece_hulls(self.handle, piece, to, room, count)
        })
    }

    /// Gives each piece's mesh to `read`, and destroys it afterwards.
    pub fn map_meshes<T>(&self, mut read: impl FnMut(KerfMesh) -> T) -> Vec<T> {
        let of_piece = |piece| {
            let mesh = self.mesh(piece);
            let result = read(mesh);
            ok(kerf_mesh_destroy(mesh));
            result
        };
        (0..self.info.piece_count).map(of_piece).collect()
    }

    pub fn models(&self) -> Vec<Model> {
        self.map_meshes(Model::read)
    }

    /// Each loop's points, and whether it is closed.
    pub fn loops(&self) -> Vec<(Vec<Vec3>, bool)> {
        self.lines(self.info.loop_point_count, kerf_cut_read_loop_points, kerf_cut_get_loops)
    }

    pub fn wounds(&self) -> Vec<(Vec<Vec3>, bool)> {
        self.lines(self.info.wound_point_count, kerf_cut_read_wound_points, kerf_cut_get_wounds)
    }

    fn lines(
        &self,
        point_count: u32,
        read_points: unsafe extern "C" fn(KerfCut, *const KerfBuffer) -> KerfStatus,
        get: unsafe extern "C" fn(KerfCut, *mut KerfCutLoop, u32, u32, *mut u32) -> KerfStatus,
    ) -> Vec<(Vec<Vec3>, bool)> {
        let mut points = vec![Vec3::NAN; point_count as usize];
        ok(unsafe { read_points(self.handle, &buffer(&mut points, KERF_FORMAT_F32, 3)) });
        let lines = list(|to, room, count| unsafe { get(self.handle, to, room, 0, count) });
        let read = |line: KerfCutLoop| {
            (
                points[line.first_point as usize..][..line.point_count as usize].to_vec(),
                line.is_closed == 1,
            )
        };
        lines.into_iter().map(read).collect()
    }

    pub fn planes(&self) -> Vec<KerfPlane> {
        list(|to, room, count| unsafe { kerf_cut_get_planes(self.handle, to, room, 0, count) })
    }

    /// The indices in all the pieces: a cheap figure that a benchmark can check each time.
    pub fn index_count(&self) -> u32 {
        self.map_meshes(|mesh| {
            info::<KerfMeshInfo>(|info| unsafe { kerf_mesh_get_info(mesh, info) }).index_count
        })
        .iter()
        .sum()
    }
}

impl Drop for Cut {
    fn drop(&mut self) {
        kerf_cut_destroy(self.handle);
    }
}

/// Cuts a model in a context of its own.
#[track_caller]
pub fn pieces(model: &Model, desc: &KerfSliceDesc) -> Vec<Model> {
    let host = Host::default();
    Cut::of(model.upload(&host), desc).models()
}

/// The triangles of a piece's cap sections.
pub fn cap_triangles(piece: &Model) -> Vec<[u32; 3]> {
    let caps = (0..piece.sections.len()).filter(|&index| piece.sections[index].is_cap == 1);
    caps.flat_map(|index| piece.section(index)).copied().collect()
}

/// The area of a piece's caps. Triangles that overlap or are inside out add to it.
pub fn cap_area(piece: &Model) -> f64 {
    piece.area_of(&cap_triangles(piece))
}

/// A mesh and the oblique planes near its middle that a benchmark cuts it by, in turn. Several
/// planes keep the branch predictor from learning one cut by heart.
pub struct Workload {
    pub name: String,
    pub model: Model,
    pub planes: Vec<(Vec3, Vec3)>,
}

impl Workload {
    pub fn new(name: &str, model: Model) -> Self {
        let (min, max) = model.bounds();
        let point = min + (max - min) * Vec3::new(0.52, 0.53, 0.51);
        let normals = [[0.3, 0.9, 0.2], [0.8, -0.3, 0.5], [-0.2, 0.4, 0.9], [0.6, 0.6, -0.5]];
        let planes = normals.map(|normal| (point, Vec3::from(normal).normalize())).to_vec();
        Self { name: name.to_owned(), model, planes }
    }

    pub fn sphere(divisions: u32) -> Self {
        let model = crate::shapes::icosphere(divisions);
        Self::new(&format!("sphere {}", model.triangles.len()), model)
    }

    pub fn torus(around: u32, across: u32) -> Self {
        Self::new(&format!("torus {}", 2 * around * across), crate::shapes::torus(around, across))
    }

    /// The shapes that need no assets.
    pub fn built_in() -> Vec<Self> {
        vec![
            Self::sphere(3),
            Self::sphere(5),
            Self::sphere(7),
            Self::torus(160, 64),
            Self::torus(640, 256),
        ]
    }

    /// Real meshes, if the assets are there. The last three fall into many shells.
    pub fn from_assets() -> Vec<Self> {
        let paths = [
            "meshes/spot.obj",
            "meshes/cheese.obj",
            "meshes/knot1.obj",
            "meshes/cakeBirthday.glb",
            "cloth/mannequiny.glb",
        ];
        let load =
            |path: &str| Some(Self::new(path.rsplit('/').next()?, crate::assets::load(path)?));
        paths.into_iter().filter_map(load).collect()
    }

    /// Each plane's descriptor and the indices that its cut must give, once that cut is checked.
    fn checked_cuts(&self, host: &Host, islands: KerfIslands) -> Vec<(KerfSliceDesc, u32)> {
        let (mesh, is_closed, volume) =
            (self.model.upload(host), self.model.is_closed(), self.model.volume());
        let check = |&(point, normal): &(Vec3, Vec3)| {
            let desc = KerfSliceDesc { islands, ..through(point, normal) };
            let cut = Cut::of(mesh, &desc);
            let models = cut.models();
            assert!(models.len() >= 2, "{} is not cut", self.name);
            if is_closed {
                assert!(models.iter().all(Model::is_closed), "{} is not closed", self.name);
                assert!(
                    (models.iter().map(Model::volume).sum::<f64>() / volume - 1.0).abs() < 1e-5
                );
            }
            (desc, cut.index_count())
        };
        self.planes.iter().map(check).collect()
    }

    /// Cuts by the next plane at each call: both halves, capped.
    pub fn slicing_in_turn(&self, islands: KerfIslands) -> impl FnMut() + use<> {
        let host = Host::default();
        let (cuts, mesh) = (self.checked_cuts(&host, islands), self.model.upload(&host));
        let mut turns = (0..cuts.len()).cycle();
        move || {
            let (_alive, (desc, indices)) = (&host, &cuts[turns.next().expect("a plane")]);
            assert_eq!(Cut::of(mesh, desc).index_count(), *indices);
        }
    }

    /// Cuts by each plane once.
    pub fn slicing(&self, islands: KerfIslands) -> impl FnMut() + use<> {
        let (mut cut, count) = (self.slicing_in_turn(islands), self.planes.len());
        move || (0..count).for_each(|_| cut())
    }

    /// For each plane, creates the mesh, cuts it and reads both halves back.
    pub fn round_trip(&self) -> impl FnMut() {
        let host = Host::default();
        let cuts = self.checked_cuts(&host, KERF_ISLANDS_NONE);
        let mut half = Model::default();
        move || {
            for (desc, indices) in &cuts {
                let mesh = self.model.upload(&host);
                let read = Cut::of(mesh, desc).map_meshes(|piece| {
                    half.read_over(piece);
                    std::hint::black_box(&half).triangles.len() as u32 * 3
                });
                assert_eq!(read.iter().sum::<u32>(), *indices);
                ok(kerf_mesh_destroy(mesh));
            }
        }
    }

    /// For each plane, copies the vertices and indices into memory that is already mapped.
    pub fn copying(&self) -> impl FnMut() {
        let mut copy = self.model.clone();
        move || {
            for _ in &self.planes {
                copy.vertices.copy_from_slice(std::hint::black_box(&self.model.vertices));
                copy.triangles.copy_from_slice(std::hint::black_box(&self.model.triangles));
                assert_eq!(
                    std::hint::black_box(&copy).triangles.last(),
                    self.model.triangles.last()
                );
            }
        }
    }
}
