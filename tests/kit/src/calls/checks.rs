//! What must hold of everything that is read back, whatever went in.

use crate::cave::Loop;
use crate::cloth::Cloth;
use crate::debug_lines::lines_of;
use crate::host::{buffer, info, last_error, list, ok};
use crate::hull::{Solid, hull_mass};
use crate::level::text;
use crate::model::Model;
use crate::slice::Cut;
use kerf::ffi::*;
use kerf::glam::Vec3;
use std::mem::ManuallyDrop;

pub(super) trait Numbers {
    fn are_finite(&self) -> bool;
}

macro_rules! numbers {
    ($($type:ty: |$it:ident| $test:expr;)*) => {
        $(impl Numbers for $type { fn are_finite(&self) -> bool { let $it = self; $test } })*
    };
}

numbers! {
    f32: |it| it.is_finite();
    f64: |it| it.is_finite();
    Vec3: |it| it.is_finite();
    KerfBounds: |it| [it.min, it.max].as_flattened().are_finite();
    crate::model::Vertex: |it| {
        [it.position, it.normal].are_finite() && it.tangent.is_finite() && it.uv.is_finite()
    };
}

impl<T: Numbers> Numbers for [T] {
    fn are_finite(&self) -> bool {
        self.iter().all(T::are_finite)
    }
}

macro_rules! finite {
    ($($value:expr),+) => {{
        #[allow(unused_imports)]
        use $crate::calls::checks::Numbers;
        $(assert!($value.are_finite(), "{} is not finite: {:?}", stringify!($value), $value);)+
    }};
}
pub(super) use finite;

#[track_caller]
pub(super) fn all_below(numbers: &[u32], count: usize) {
    assert!(numbers.iter().all(|&number| (number as usize) < count), "{numbers:?} of {count}");
}

/// Whether a call succeeded. If not, the fault must be the input's, and be told in one line.
#[track_caller]
pub fn status(status: KerfStatus) -> bool {
    if status != KERF_STATUS_OK {
        let message = last_error();
        let faults = [KERF_STATUS_INTERNAL, KERF_STATUS_INTERRUPTED, KERF_STATUS_OUT_OF_MEMORY];
        assert!(!faults.contains(&status), "status {status}: {message}");
        assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
    }
    status == KERF_STATUS_OK
}

pub(super) fn mass(mass: KerfMassInfo) {
    finite!(mass.volume, mass.area, mass.center, mass.inertia);
}

pub fn mesh(mesh: KerfMesh) {
    let about: KerfMeshInfo = info(|to| unsafe { kerf_mesh_get_info(mesh, to) });
    finite!(about.bounds);
    mass(info(|to| unsafe { kerf_mesh_get_mass(mesh, to) }));
    let count = about.vertex_count as usize;
    for KerfVertexAttribute { attribute, set, components } in
        list(|to, room, count| unsafe { kerf_mesh_get_attributes(mesh, to, room, 0, count) })
    {
        if matches!(attribute, KERF_ATTRIBUTE_JOINTS | KERF_ATTRIBUTE_LABEL) {
            continue;
        }
        let mut values = vec![0f32; count * components as usize];
        let flat = buffer(&mut values, KERF_FORMAT_F32, components);
        let buffer = KerfBuffer { capacity: about.vertex_count, stride: 0, ..flat };
        ok(unsafe {
            kerf_mesh_read_vertices(mesh, &KerfVertexBuffer { attribute, set, buffer }, 1)
        });
        assert!(values.are_finite(), "attribute {attribute} is not finite");
    }
    let mut indices = vec![0; about.index_count as usize];
    ok(unsafe { kerf_mesh_read_indices(mesh, &buffer(&mut indices, KERF_FORMAT_U32, 1)) });
    all_below(&indices, count);
    let sections =
        list(|to, room, count| unsafe { kerf_mesh_get_sections(mesh, to, room, 0, count) });
    let end = sections.iter().try_fold(0, |end, section| {
        (section.first_index == end).then_some(end + section.index_count)
    });
    assert_eq!(end, Some(about.index_count), "the sections do not cover the indices");
}

pub fn hull(hull: KerfHull) {
    lines_of(hull, kerf_hull_get_debug_lines, KERF_DEBUG_KINDS_ALL);
    let solid = Solid::read(hull);
    finite!(solid.vertices);
    solid.faces.iter().for_each(|face| finite!(face.plane.normal, face.plane.distance));
    all_below(solid.triangles.as_flattened(), solid.vertices.len());
    all_below(&solid.corners, solid.vertices.len());
    assert!(solid.model().is_closed(), "a hull is open");
    assert_eq!(solid.triangles.len(), 2 * solid.vertices.len() - 4, "a hull is no sphere");
    let measures = hull_mass(hull);
    assert!(measures.volume > 0.0, "a hull has no volume: {:?}", solid.vertices);
    mass(measures);
}

pub fn cut(handle: KerfCut) {
    let cut = ManuallyDrop::new(Cut::adopt(handle));
    let pieces = cut.map_meshes(mesh).len();
    for collider in (0..pieces as u32).flat_map(|piece| cut.hulls(piece)) {
        hull(collider);
        ok(kerf_hull_destroy(collider));
    }
    for plane in list(|to, room, count| unsafe { kerf_cut_get_planes(handle, to, room, 0, count) })
    {
        finite!(plane.normal, plane.distance);
    }
    let about: KerfCutInfo = info(|to| unsafe { kerf_cut_get_info(handle, to) });
    let mut points = vec![Vec3::ZERO; about.wound_point_count as usize];
    ok(unsafe { kerf_cut_read_wound_points(handle, &buffer(&mut points, KERF_FORMAT_F32, 3)) });
    for wound in list(|to, room, count| unsafe { kerf_cut_get_wounds(handle, to, room, 0, count) })
    {
        let line = &points[wound.first_point as usize..][..wound.point_count as usize];
        finite!(line);
    }
    cut.loops().iter().for_each(|(points, _)| finite!(points));
    for contact in
        list(|to, room, count| unsafe { kerf_cut_get_contacts(handle, to, room, 0, count) })
    {
        all_below(&contact.pieces, pieces);
        finite!(contact.area, contact.center, contact.normal);
    }
}

pub(super) fn weld_ids(mesh: KerfMesh) -> Vec<u32> {
    let about: KerfMeshInfo = info(|to| unsafe { kerf_mesh_get_info(mesh, to) });
    let mut ids = vec![0; about.vertex_count as usize];
    ok(unsafe { kerf_mesh_read_weld_ids(mesh, &buffer(&mut ids, KERF_FORMAT_U32, 1)) });
    ids
}

/// Whether a pose neither parts vertices that share a place nor joins others.
fn keeps_seams(mesh: KerfMesh, pose: &KerfPoseDesc) -> bool {
    let mut posed = KerfMesh::default();
    let is_posed = status(unsafe { kerf_mesh_create_posed(mesh, pose, &mut posed) });
    let is_same = is_posed && weld_ids(posed) == weld_ids(mesh);
    kerf_mesh_destroy(posed);
    is_same
}

/// A closed mesh gives closed pieces, unless it has a second side or the host calls it a sheet.
pub(super) fn stays_closed(whole: KerfMesh, desc: &KerfSliceDesc, cut: KerfCut) {
    let is_torn = unsafe { desc.pose.as_ref() }.is_some_and(|pose| !keeps_seams(whole, pose));
    if desc.cap_mode != KERF_CAP_MODE_NONE && !is_torn && Model::read(whole).is_closed() {
        let pieces = ManuallyDrop::new(Cut::adopt(cut)).models();
        let it: KerfSolidityInfo = info(|to| unsafe { kerf_mesh_get_solidity(whole, to) });
        let is_exempt = it.sheet_triangle_count + it.doubled_triangle_count > 0;
        assert!(is_exempt || pieces.iter().all(Model::is_closed), "an open piece of {it:?}");
    }
}

pub fn hit(hit: &KerfHit) {
    finite!(hit.distance, hit.point, hit.normal, hit.smooth_normal, hit.barycentrics, hit.uv);
}

pub fn ray_hit(ray: &KerfRay, found: &KerfHit) {
    hit(found);
    let is_in_reach = (0.0..=ray.max_distance).contains(&found.distance);
    assert!(found.result != KERF_RAY_RESULT_HIT || is_in_reach, "{found:?} is off {ray:?}");
}

pub fn terrain(terrain: KerfTerrain) {
    let about: KerfTerrainInfo = info(|to| unsafe { kerf_terrain_get_info(terrain, to) });
    finite!(about.bounds);
}

pub fn tree(tree: KerfMeshTree) {
    let about: KerfMeshTreeInfo = info(|to| unsafe { kerf_mesh_tree_get_info(tree, to) });
    finite!(about.bounds);
}

pub fn cloth(cloth: KerfCloth) {
    lines_of(cloth, kerf_cloth_get_debug_lines, KERF_DEBUG_KINDS_ALL);
    let cloth = Cloth(cloth);
    let (about, model) = (cloth.info(), cloth.model());
    finite!(cloth.positions(), cloth.velocities(), cloth.masses());
    finite!(about.mass, about.bounds, model.vertices);
    all_below(model.triangles.as_flattened(), model.vertices.len());
    all_below(&cloth.vertex_particles(), about.particle_count as usize);
    all_below(cloth.stitches().as_flattened(), about.particle_count as usize);
}

/// A cloth's state, which it must take back.
pub(super) fn saved_state(cloth: KerfCloth) -> Vec<u8> {
    let state = Cloth(cloth).save();
    ok(Cloth(cloth).try_restore(&state));
    state
}

pub fn outlines(outlines: KerfOutlines) {
    for outline in Loop::read_all(outlines) {
        finite!(outline.points, outline.area);
        assert!(outline.points.len() >= 3, "a loop has {} points", outline.points.len());
    }
}

pub fn level(level: KerfLevel) {
    let about: KerfLevelInfo = info(|to| unsafe { kerf_level_get_info(level, to) });
    for number in 0..about.collider_count {
        let collider: KerfLevelColliderInfo =
            info(|to| unsafe { kerf_level_get_collider_info(level, number, to) });
        all_below(&[collider.shape], about.shape_count as usize);
        let place = crate::level::affine(&collider.transform).to_cols_array();
        finite!(place, collider.rotation, collider.scale);
        text(|to, room, count| unsafe {
            kerf_level_get_collider_name(level, number, to, room, count)
        });
    }
    for number in 0..about.material_count {
        text(|to, room, count| unsafe {
            kerf_level_get_material_name(level, number, to, room, count)
        });
    }
    for number in 0..about.shape_count {
        let (mut surface, mut solid) = Default::default();
        ok(unsafe { kerf_level_get_shape(level, number, &mut surface, &mut solid) });
        mesh(surface);
        ok(kerf_mesh_destroy(surface));
        if solid.id != 0 {
            hull(solid);
            ok(kerf_hull_destroy(solid));
        }
    }
}

/// Reads all of a compound.
pub fn compound(handle: KerfCompound) {
    lines_of(handle, kerf_compound_get_debug_lines, KERF_DEBUG_KINDS_ALL);
    let whole = std::mem::ManuallyDrop::new(crate::compound::Compound(handle));
    let about = whole.info();
    assert!(whole.sections().iter().all(|it| it.part < about.part_count && it.index_count > 0));
    assert!(
        whole
            .colliders()
            .iter()
            .all(|it| it.joint == KERF_NO_JOINT || it.joint < about.joint_count)
    );
    let (mut drawn, mut body) = (KerfMesh::default(), super::handles::sized::<KerfRigidBodyInfo>());
    if status(unsafe { kerf_compound_create_mesh(handle, 0, about.section_count, &mut drawn) }) {
        mesh(drawn);
        kerf_mesh_destroy(drawn);
    }
    if status(unsafe { kerf_compound_get_rigid_body(handle, std::ptr::null(), &mut body) }) {
        let numbers =
            [&[body.mass][..], &body.center, &body.inertia, &body.principal_rotation].concat();
        assert!(numbers.iter().all(|it| it.is_finite()) && body.mass > 0.0, "{body:?}");
    }
}

/// Reads a compound, and the pieces of a cut through its middle.
pub fn cut_compound(handle: KerfCompound) {
    compound(handle);
    let bounds = super::handles::peek(handle, kerf_compound_get_info).bounds;
    let middle = kerf::glam::Vec3::from(bounds.min).midpoint(bounds.max.into());
    let plane = crate::slice::through(middle, kerf::glam::vec3(0.3, 1.0, 0.2));
    let (desc, mut cut) = (
        KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, hull_inset: 0.01, ..plane },
        KerfCut::default(),
    );
    if status(unsafe { kerf_compound_slice(handle, &desc, &mut cut) }) {
        crate::slice::Cut::adopt(cut).compounds().iter().for_each(|piece| compound(piece.0));
    }
}
