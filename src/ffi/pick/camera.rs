//! Cameras: a descriptor, its presets, and the way between pixels and the world.

use super::KerfRay;
use crate::Result;
use crate::ffi::KerfStatus;
use crate::ffi::runtime::pointers::{check_not_null, choice, flag};
use crate::ffi::runtime::{Out, OutStruct, guard, init_desc, read_desc, read_value, versioned};
use crate::pick::{Camera, Conventions, DepthRange, ScreenOrigin, Viewport};
use glam::{DMat4, DVec2, DVec3};

/// The depths that a projection gives to its near and its far plane.
pub type KerfDepth = u32;
/// Near 0, far 1.
pub const KERF_DEPTH_ZERO_TO_ONE: KerfDepth = 0;
/// Near -1, far 1.
pub const KERF_DEPTH_MINUS_ONE_TO_ONE: KerfDepth = 1;
/// Reversed: near 1, far 0.
pub const KERF_DEPTH_ONE_TO_ZERO: KerfDepth = 2;
/// Reversed: near 1, far -1.
pub const KERF_DEPTH_ONE_TO_MINUS_ONE: KerfDepth = 3;

/// The corner from which pixels are counted, given that clip space has Y up.
pub type KerfScreenOrigin = u32;
/// Y runs down.
pub const KERF_SCREEN_ORIGIN_TOP_LEFT: KerfScreenOrigin = 0;
/// Y runs up. Also right for Vulkan, where both pixels and clip space have Y down.
pub const KERF_SCREEN_ORIGIN_BOTTOM_LEFT: KerfScreenOrigin = 1;

/// An engine's conventions for matrices and pixels.
pub type KerfCameraPreset = u32;
/// Depth 0 to 1, top left, row vectors, row-major.
pub const KERF_CAMERA_PRESET_DIRECT3D: KerfCameraPreset = 0;
/// Depth -1 to 1, bottom left, column vectors, column-major.
pub const KERF_CAMERA_PRESET_OPENGL: KerfCameraPreset = 1;
/// As OpenGL: `worldToCameraMatrix` and `projectionMatrix` as scripts see them.
pub const KERF_CAMERA_PRESET_UNITY: KerfCameraPreset = 2;
/// Depth 1 to 0, top left, row vectors, row-major.
pub const KERF_CAMERA_PRESET_UNREAL: KerfCameraPreset = 3;

/// A camera, perspective or orthographic. Its far plane may be at infinity. Pixel `n` spans
/// `n` to `n + 1`, so its centre is at `n + 0.5`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfCameraDesc {
    /// Set by `kerf_camera_desc_init`.
    pub struct_size: u32,
    /// Default `KERF_DEPTH_ZERO_TO_ONE`.
    pub depth: KerfDepth,
    /// Default `KERF_SCREEN_ORIGIN_TOP_LEFT`.
    pub screen_origin: KerfScreenOrigin,
    /// Default 1: `p * view * projection`. 0 for `projection * view * p`.
    pub row_vectors: u32,
    /// Default 1: the matrices lie in memory row after row. 0 for column after column.
    pub row_major: u32,
    /// Must be zero.
    pub reserved: u32,
    /// From the world to the camera's space. Default the identity.
    pub view: [f64; 16],
    /// From the camera's space to clip space. Default the identity.
    pub projection: [f64; 16],
    /// Taken from world points before `view`, for engines that render relative to the camera.
    /// Default zero.
    pub origin: [f64; 3],
    /// X and Y of the corner nearest the screen's origin, then width and height, in pixels.
    /// It has no default.
    pub viewport: [f64; 4],
}
versioned!(KerfCameraDesc, viewport);

impl Default for KerfCameraDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            depth: KERF_DEPTH_ZERO_TO_ONE,
            screen_origin: KERF_SCREEN_ORIGIN_TOP_LEFT,
            row_vectors: 1,
            row_major: 1,
            reserved: 0,
            view: DMat4::IDENTITY.to_cols_array(),
            projection: DMat4::IDENTITY.to_cols_array(),
            origin: [0.0; 3],
            viewport: [0.0; 4],
        }
    }
}

pub(super) unsafe fn read_camera(desc: *const KerfCameraDesc) -> Result<Camera> {
    use DepthRange::{MinusOneToOne, OneToMinusOne, OneToZero, ZeroToOne};
    // SAFETY: the export's contract.
    let desc = unsafe { read_desc(desc, "camera")? };
    crate::error::ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
    let depths = [ZeroToOne, MinusOneToOne, OneToZero, OneToMinusOne];
    let origins = [ScreenOrigin::TopLeft, ScreenOrigin::BottomLeft];
    let conventions = Conventions {
        depth: choice(desc.depth, &depths, "depth", "KERF_DEPTH_")?,
        screen_origin: choice(
            desc.screen_origin,
            &origins,
            "screen_origin",
            "KERF_SCREEN_ORIGIN_",
        )?,
        // Reading rows as columns transposes a matrix, which changes the side of the vectors.
        row_vectors: flag(desc.row_vectors, "row_vectors")? != flag(desc.row_major, "row_major")?,
    };
    let [view, projection] = [&desc.view, &desc.projection].map(DMat4::from_cols_array);
    let [x, y, width, height] = desc.viewport;
    let viewport = Viewport { corner: DVec2::new(x, y), size: DVec2::new(width, height) };
    Camera::new(view, projection, desc.origin.into(), viewport, conventions)
}

/// Where a world point is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfPixel {
    /// On the screen, within the viewport or not.
    pub x: f64,
    /// As `x`.
    pub y: f64,
    /// In the camera's `KerfDepth`.
    pub depth: f64,
    /// 0 if the point is level with the eye or behind it; then all else is zero.
    pub is_in_front: u32,
    /// 1 if it is within the viewport, and between the near and far planes.
    pub is_in_view: u32,
}

/// Fills `desc` with defaults, which are Direct3D's. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_camera_desc_init(desc: *mut KerfCameraDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Sets `depth`, `screen_origin`, `row_vectors` and `row_major` of an initialised camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_camera_set_preset(
    camera: *mut KerfCameraDesc,
    preset: KerfCameraPreset,
) -> KerfStatus {
    guard(|| {
        check_not_null(camera, "camera")?;
        let all =
            [Conventions::DIRECT3D, Conventions::OPENGL, Conventions::UNITY, Conventions::UNREAL];
        let preset = choice(preset, &all, "preset", "KERF_CAMERA_PRESET_")?;
        // SAFETY: the export's contract.
        let (desc, out) =
            unsafe { (read_desc(camera, "camera")?, OutStruct::new(camera, "camera")?) };
        out.write(KerfCameraDesc {
            depth: preset.depth as KerfDepth,
            screen_origin: preset.screen_origin as KerfScreenOrigin,
            row_vectors: preset.row_vectors.into(),
            row_major: preset.row_vectors.into(),
            ..desc
        })
    })
}

/// Gives the ray through a pixel, which may lie outside the viewport. It starts on the near
/// plane, has a unit direction, and ends on the far plane if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_camera_get_ray(
    camera: *const KerfCameraDesc,
    x: f64,
    y: f64,
    ray: *mut KerfRay,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (camera, out) = unsafe { (read_camera(camera)?, Out::new(ray, "ray")?) };
        let ray = camera.ray(DVec2::new(x, y))?;
        let (origin, direction) = (ray.origin.into(), ray.heading.into());
        out.write(KerfRay { origin, direction, max_distance: ray.max_distance, radius: 0.0 })
    })
}

/// Gives the pixel of a world point of three numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_camera_get_pixel(
    camera: *const KerfCameraDesc,
    point: *const f64,
    pixel: *mut KerfPixel,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (camera, point, out) = unsafe {
            (read_camera(camera)?, read_point(point, "point")?, Out::new(pixel, "pixel")?)
        };
        out.write(camera.project(point)?.map_or_else(KerfPixel::default, |pixel| KerfPixel {
            x: pixel.position.x,
            y: pixel.position.y,
            depth: pixel.depth,
            is_in_front: 1,
            is_in_view: pixel.is_in_view.into(),
        }))
    })
}

/// Reads three numbers as a point of the world.
pub(super) unsafe fn read_point(point: *const f64, name: &str) -> Result<DVec3> {
    // SAFETY: the export's contract.
    let point = DVec3::from(unsafe { read_value(point.cast::<[f64; 3]>(), name)? });
    crate::pick::check_point(point, crate::pick::MAX_WORLD, name).map(|()| point)
}
