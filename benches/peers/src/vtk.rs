//! VTK's `vtkPolyDataPlaneClipper`, through `vtk/shim.cpp`.

use kerf::glam::{DVec3, Vec3};
use kerf_testkit::cross_section::Plane;
use kerf_testkit::model::Vertex;
use kerf_testkit::slice::Workload;
use libloading::{Library, Symbol};
use std::ffi::c_void;

const HOW_TO_INSTALL: &str = "VTK was not found; install it with \
    `micromamba create -p DIR -c conda-forge vtk-base tbb-devel` and set KERF_VTK=DIR";

type Create = unsafe extern "C" fn(*const Vertex, u32, *const [u32; 3], u32) -> *mut c_void;
type Clip = unsafe extern "C" fn(*mut c_void, &DVec3, &DVec3) -> u64;
type Area = unsafe extern "C" fn(*mut c_void, u32) -> f64;
type Destroy = unsafe extern "C" fn(*mut c_void);

struct Clipper {
    handle: *mut c_void,
    clip: Symbol<'static, Clip>,
    area: Symbol<'static, Area>,
    destroy: Symbol<'static, Destroy>,
}

impl Clipper {
    fn new(
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let path = option_env!("KERF_VTK_SHIM").ok_or(HOW_TO_INSTALL)?;
        // SAFETY: loading runs only VTK's initialisers, the signatures are the shim's, and each
        // array is as long as its count says.
        unsafe {
            // Never unloaded: VTK runs code when the process ends.
            let shim: &'static Library = Box::leak(Box::new(Library::new(path)?));
            let create = shim.get::<Create>(b"clipper_create")?;
            let [points, faces] = [vertices.len(), triangles.len()].map(|count| count as u32);
            let handle = create(vertices.as_ptr(), points, triangles.as_ptr(), faces);
            assert!(!handle.is_null(), "VTK has no sequential back end");
            Ok(Self {
                handle,
                clip: shim.get(b"clipper_cut")?,
                area: shim.get(b"clipper_area")?,
                destroy: shim.get(b"clipper_destroy")?,
            })
        }
    }

    /// Gives the number of polygons in both halves and their caps.
    fn cut(&self, (point, normal): (Vec3, Vec3)) -> u64 {
        // SAFETY: the handle lives until the drop.
        unsafe { (self.clip)(self.handle, &point.as_dvec3(), &normal.as_dvec3()) }
    }

    /// Of the last cut's front, its cap, the back and its cap.
    fn areas(&self) -> [f64; 4] {
        // SAFETY: the handle lives until the drop, and there are four parts.
        [0, 1, 2, 3].map(|part| unsafe { (self.area)(self.handle, part) })
    }
}

impl Drop for Clipper {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { (self.destroy)(self.handle) }
    }
}

/// Cuts by each plane once, after each cut has been checked in full. The error says why it cannot.
pub fn slicing(workload: &Workload) -> Result<impl FnMut(), String> {
    let model = &workload.model;
    let clipper = Clipper::new(&model.vertices, &model.triangles).map_err(|it| it.to_string())?;
    let check = |&(point, normal): &(Vec3, Vec3)| {
        let (polygons, plane) = (clipper.cut((point, normal)), Plane::new(point, normal));
        let halves = [plane, plane.reversed()].map(|side| side.front_of(model));
        let expected = halves.iter().flat_map(|half| [half.area, half.cap_area]);
        for (area, expected) in clipper.areas().into_iter().zip(expected) {
            assert!((area / expected - 1.0).abs() < 1e-4, "VTK gave {area} for {expected}");
        }
        ((point, normal), polygons)
    };
    let cuts: Vec<_> = workload.planes.iter().map(check).collect();
    Ok(move || cuts.iter().for_each(|&(plane, polygons)| assert_eq!(clipper.cut(plane), polygons)))
}
