//! Embree 4, loaded at run time so that building the race does not need it.

use kerf::glam::{Affine3, Vec3};
use libloading::Library;
use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

pub const HOW_TO_INSTALL: &str = "Embree 4 was not found; install it with \
    `micromamba create -p DIR -c conda-forge embree=4` and set KERF_EMBREE=DIR";

type Object = *mut c_void;

const GEOMETRY_TYPE_TRIANGLE: u32 = 0;
const GEOMETRY_TYPE_INSTANCE: u32 = 121;
const BUFFER_TYPE_INDEX: u32 = 0;
const BUFFER_TYPE_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;
const FORMAT_FLOAT3X4_COLUMN_MAJOR: u32 = 0x9234;
const SCENE_FLAG_DYNAMIC: u32 = 1;
const BUILD_QUALITY_LOW: u32 = 0;
const SCENE_FLAG_ROBUST: u32 = 1 << 2;

/// `RTCRayHit`, with room for any depth of instances.
#[repr(C, align(16))]
#[derive(Default)]
struct RayHit {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask: u32,
    id_and_flags: [u32; 2],
    normal_and_weights: [f32; 5],
    triangle: u32,
    geometry: u32,
    instances: [u32; 17],
}

pub struct Embree {
    /// Never unloaded: its task scheduler runs code when the process ends.
    library: ManuallyDrop<Library>,
    device: Object,
}

/// Calls a function of the library by name.
macro_rules! call {
    ($embree:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {
        // SAFETY: each use gives the signature that Embree 4's headers do.
        unsafe {
            let name = stringify!($name).as_bytes();
            let function = $embree.library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(name);
            function.unwrap()($($argument),*)
        }
    };
}

impl Embree {
    /// Looks under `KERF_EMBREE`, or else where the system keeps libraries. It builds on one thread.
    pub fn load() -> Option<Self> {
        let root = std::env::var_os("KERF_EMBREE").map(PathBuf::from);
        let names = ["lib/libembree4.so.4", "lib/libembree4.4.dylib", "Library/bin/embree4.dll"];
        let paths = names.map(|name| match &root {
            Some(root) => root.join(name),
            None => name.rsplit('/').take(1).collect(),
        });
        // SAFETY: loading Embree runs only its own initialisers.
        let library = paths.iter().find_map(|path| unsafe { Library::new(path) }.ok())?;
        let mut embree = Self { library: ManuallyDrop::new(library), device: std::ptr::null_mut() };
        embree.device =
            call!(embree, rtcNewDevice(c"threads=1".as_ptr() => *const c_char) -> Object);
        (!embree.device.is_null()).then_some(embree)
    }

    pub fn mesh(&self, positions: &[Vec3], triangles: &[[u32; 3]]) -> Scene<'_> {
        let geometry = self.geometry(GEOMETRY_TYPE_TRIANGLE);
        for (kind, format, data, count) in [
            (BUFFER_TYPE_VERTEX, FORMAT_FLOAT3, positions.as_ptr().cast::<u8>(), positions.len()),
            (BUFFER_TYPE_INDEX, FORMAT_UINT3, triangles.as_ptr().cast(), triangles.len()),
        ] {
            let buffer = call!(self, rtcSetNewGeometryBuffer(
                geometry => Object, kind => u32, 0 => u32, format => u32, 12 => usize, count => usize
            ) -> *mut u8);
            // SAFETY: both hold `count` elements of twelve bytes.
            unsafe { buffer.copy_from_nonoverlapping(data, 12 * count) };
        }
        self.scene([geometry])
    }

    pub fn instances<'a>(
        &self,
        placed: impl Iterator<Item = (&'a Scene<'a>, Affine3)>,
    ) -> Scene<'_> {
        self.scene(placed.map(|(scene, transform)| {
            let (geometry, matrix) = (self.geometry(GEOMETRY_TYPE_INSTANCE), transform.to_cols_array());
            call!(self, rtcSetGeometryInstancedScene(geometry => Object, scene.scene => Object));
            call!(self, rtcSetGeometryTransform(
                geometry => Object, 0 => u32, FORMAT_FLOAT3X4_COLUMN_MAJOR => u32, matrix.as_ptr() => *const f32
            ));
            geometry
        }))
    }

    fn geometry(&self, kind: u32) -> Object {
        call!(self, rtcNewGeometry(self.device => Object, kind => u32) -> Object)
    }

    fn scene(&self, geometries: impl IntoIterator<Item = Object>) -> Scene<'_> {
        let scene = call!(self, rtcNewScene(self.device => Object) -> Object);
        call!(self, rtcSetSceneFlags(scene => Object, SCENE_FLAG_ROBUST => u32));
        for geometry in geometries {
            call!(self, rtcCommitGeometry(geometry => Object));
            call!(self, rtcAttachGeometry(scene => Object, geometry => Object) -> u32);
            call!(self, rtcReleaseGeometry(geometry => Object));
        }
        call!(self, rtcCommitScene(scene => Object));
        assert_eq!(call!(self, rtcGetDeviceError(self.device => Object) -> u32), 0);
        Scene { embree: self, scene }
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        call!(self, rtcReleaseDevice(self.device => Object));
    }
}

pub struct Scene<'a> {
    embree: &'a Embree,
    scene: Object,
}

impl Scene<'_> {
    /// Sets a scene of `count` instances up for the quickest updates, and gives what moves them all.
    pub fn mover(&self, count: usize) -> impl Fn(&[Affine3]) {
        type Place = unsafe extern "C" fn(Object, u32, u32, *const f32);
        type Commit = unsafe extern "C" fn(Object);
        let (embree, scene) = (self.embree, self.scene);
        call!(embree, rtcSetSceneFlags(scene => Object, SCENE_FLAG_ROBUST | SCENE_FLAG_DYNAMIC => u32));
        call!(embree, rtcSetSceneBuildQuality(scene => Object, BUILD_QUALITY_LOW => u32));
        let geometry =
            |number| call!(embree, rtcGetGeometry(scene => Object, number => u32) -> Object);
        let geometries: Vec<_> = (0..count as u32).map(geometry).collect();
        // SAFETY: these are the functions' signatures.
        let (place, commit) = unsafe {
            let place = *embree.library.get::<Place>(b"rtcSetGeometryTransform").unwrap();
            (place, *embree.library.get::<Commit>(b"rtcCommitGeometry").unwrap())
        };
        move |places| {
            for (&geometry, placed) in geometries.iter().zip(places) {
                // SAFETY: the scene keeps its geometries, and the matrix has twelve numbers.
                unsafe {
                    place(
                        geometry,
                        0,
                        FORMAT_FLOAT3X4_COLUMN_MAJOR,
                        placed.to_cols_array().as_ptr(),
                    );
                    commit(geometry);
                }
            }
            call!(embree, rtcCommitScene(scene => Object));
        }
    }

    /// Casts one ray a call, and sums the distances.
    pub fn cast_each(&self, rays: &[[Vec3; 2]]) -> f64 {
        type Intersect = unsafe extern "C" fn(Object, *mut RayHit, *mut c_void);
        // SAFETY: this is the signature of `rtcIntersect1`.
        let intersect = *unsafe { self.embree.library.get::<Intersect>(b"rtcIntersect1") }.unwrap();
        let mut query = RayHit { mask: u32::MAX, ..RayHit::default() };
        let distance = |&[origin, direction]: &[Vec3; 2]| {
            (query.origin, query.direction) = (origin.into(), direction.into());
            (query.far, query.geometry, query.instances[0]) = (f32::INFINITY, u32::MAX, u32::MAX);
            // SAFETY: the scene is committed, and the query is whole.
            unsafe { intersect(self.scene, &raw mut query, std::ptr::null_mut()) };
            if query.geometry == u32::MAX { 0.0 } else { f64::from(query.far) }
        };
        rays.iter().map(distance).sum()
    }
}

impl Drop for Scene<'_> {
    fn drop(&mut self) {
        call!(self.embree, rtcReleaseScene(self.scene => Object));
    }
}
