//! Injects a panic into each module, below an export.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

use crate::fault::ARMED;
use crate::ffi::*;
use std::ffi::{CStr, c_void};
use std::ptr::null;

const CORNERS: [f32; 12] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0., 1.];
const INDICES: [u8; 12] = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

fn made<T: Default>(create: impl FnOnce(*mut T) -> KerfStatus) -> T {
    let mut value = T::default();
    assert_eq!(create(&mut value), KERF_STATUS_OK);
    value
}

fn create_mesh(context: KerfContext, mesh: *mut KerfMesh) -> KerfStatus {
    let stream =
        |data, count, format, components| KerfStream { data, count, stride: 0, format, components };
    let stream_of_corners = stream(CORNERS.as_ptr().cast(), 4, KERF_FORMAT_F32, 3);
    let positions =
        KerfVertexStream { attribute: KERF_ATTRIBUTE_POSITION, set: 0, stream: stream_of_corners };
    let indices = stream(INDICES.as_ptr().cast(), 12, KERF_FORMAT_U8, 1);
    let desc = KerfMeshDesc { stream_count: 1, streams: &positions, indices, ..Default::default() };
    unsafe { kerf_mesh_create(context, &desc, mesh) }
}

/// A panic that left a task would end the process here, as this cannot unwind.
unsafe extern "C" fn in_turn(
    _: *mut c_void,
    count: u32,
    _: u32,
    task: KerfTask,
    data: *mut c_void,
) {
    (0..count).for_each(|item| unsafe { task.unwrap()(data, item, item + 1) });
}

fn live_objects(context: KerfContext) -> u32 {
    let mut info =
        KerfContextInfo { struct_size: size_of::<KerfContextInfo>() as u32, ..Default::default() };
    assert_eq!(unsafe { kerf_context_get_info(context, &mut info) }, KERF_STATUS_OK);
    info.live_objects
}

#[test]
fn a_panic_in_each_module_comes_back_as_a_status() {
    let desc = KerfContextDesc { parallel_for: Some(in_turn), ..Default::default() };
    let context = made(|context| unsafe { kerf_context_create(&desc, context) });
    let mesh = made(|mesh| create_mesh(context, mesh));
    let blade = made(|blade| unsafe { kerf_blade_create(context, blade) });
    let samples = KerfGrid {
        data: INDICES.as_ptr().cast(),
        columns: 3,
        rows: 3,
        format: KERF_FORMAT_U8,
        ..Default::default()
    };
    let ground = KerfTerrainDesc { cells_x: 2, cells_z: 2, ..Default::default() };
    let terrain = made(|terrain| unsafe { kerf_terrain_create(context, &ground, terrain) });
    let map = KerfCaveDesc { samples, ..Default::default() };
    let cave = made(|cave| unsafe { kerf_cave_create(context, &map, cave) });
    let fabric = KerfClothDesc { mesh, ..Default::default() };
    let cloth = made(|cloth| unsafe { kerf_cloth_create(context, &fabric, cloth) });
    let around = KerfHullDesc { mesh, ..Default::default() };
    let plane = KerfPlane { normal: [1.0, 0.0, 0.0], distance: 0.5 };
    let slices = [KerfSliceDesc { plane, ..Default::default() }; 2];
    let cells = KerfFractureDesc { cell_count: 2, ..Default::default() };
    let text = r#"{"asset": {"version": "2.0"}}"#;
    let file = KerfLevelFileDesc {
        data: text.as_ptr().cast(),
        size: text.len() as u64,
        ..Default::default()
    };

    // A call that only makes something works afterwards. An edit closes its object.
    let (works, closed) = (KERF_STATUS_OK, KERF_STATUS_INTERRUPTED);
    let calls: [(&str, KerfStatus, &dyn Fn() -> KerfStatus); 11] = unsafe {
        [
            ("kerf::mesh", works, &|| create_mesh(context, &mut Default::default())),
            ("kerf::convex", works, &|| {
                kerf_hull_create(context, &around, &mut Default::default())
            }),
            ("kerf::slice", works, &|| {
                let mut cuts = [KerfCut::default(); 2];
                kerf_mesh_slice_batch([mesh; 2].as_ptr(), slices.as_ptr(), 2, 0, cuts.as_mut_ptr())
            }),
            ("kerf::slice::fracture", works, &|| {
                kerf_mesh_fracture(mesh, &cells, &mut Default::default())
            }),
            ("kerf::body", works, &|| {
                let parts = &KerfPart { mesh, ..Default::default() };
                let desc = KerfCompoundDesc { parts, part_count: 1, ..Default::default() };
                kerf_compound_create(context, &desc, &mut Default::default())
            }),
            ("kerf::solid", works, &|| {
                let struct_size = size_of::<KerfMassInfo>() as u32;
                kerf_mesh_get_mass(mesh, &mut KerfMassInfo { struct_size, ..Default::default() })
            }),
            ("kerf::files", works, &|| {
                kerf_level_load(context, &file, null(), &mut Default::default())
            }),
            ("kerf::geometry", closed, &|| {
                kerf_blade_move(blade, [0.0; 3].as_ptr(), [1.0; 3].as_ptr(), null())
            }),
            ("kerf::pick", closed, &|| kerf_terrain_set_heights(terrain, 0, 0, &samples)),
            ("kerf::level", closed, &|| kerf_cave_set_samples(cave, 0, 0, &samples)),
            ("kerf::cloth", closed, &|| kerf_cloth_step(&cloth, 1, 0.01)),
        ]
    };
    for (module, afterwards, call) in calls {
        let before = live_objects(context);
        ARMED.set(Some(module));
        let status = call();
        ARMED.set(None);
        let message = unsafe { CStr::from_ptr(kerf_last_error()) }.to_string_lossy().into_owned();
        assert_eq!((status, live_objects(context)), (KERF_STATUS_INTERNAL, before), "{message}");
        assert!(message.contains(&format!("injected in {module}")), "{message}");
        assert_eq!(call(), afterwards, "{module}");
    }
    let modules =
        include_str!("../../lib.rs").lines().filter_map(|line| line.strip_prefix("pub mod "));
    for module in modules.map(|line| format!("kerf::{}", line.trim_end_matches(';'))) {
        assert!(module == "kerf::ffi" || calls.iter().any(|call| call.0 == module), "{module}");
    }
    assert_eq!([kerf_cloth_destroy(cloth), kerf_context_destroy(context)], [KERF_STATUS_OK; 2]);
}
