//! A bad compound gets a status and a message, and changes nothing.

use crate::figure::{Figure, PARENTS};
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use kerf_testkit::character::pose_desc;
use kerf_testkit::compound::{Compound, attachment, capsule, compound_desc, part};
use kerf_testkit::host::{Host, refused};
use kerf_testkit::hull::hull_around;
use kerf_testkit::shapes::cube;
use kerf_testkit::slice::{Cut, through};

#[test]
fn bad_parts_joints_and_colliders_are_named() {
    let (host, other) = (Host::default(), Host::default());
    let (figure, mesh) = (Figure::new(&host), cube().upload(&host));
    let foreign_hull =
        KerfPartCollider { hull: hull_around(&other, &cube().positions()), ..Default::default() };
    let short_map = KerfPart { joint_map: &0, joint_map_count: 1, ..figure.parts[0] };
    let before = host.info().live_objects;
    let refuse = |desc: KerfCompoundDesc, words: &str| {
        let status =
            unsafe { kerf_compound_create(host.context, &desc, &mut KerfCompound::default()) };
        refused(status, KERF_STATUS_INVALID_ARGUMENT, words);
    };
    let plain = [part(mesh)];
    refuse(compound_desc(&plain, &[], &[KERF_NO_JOINT, 2, 3, 1]), "the joints form a cycle");
    refuse(compound_desc(&plain, &[], &[0]), "joint 0 is its own ancestor");
    refuse(compound_desc(&plain, &[], &[1, 2]), "joint 1's parent is 2, out of range for 2");
    refuse(
        compound_desc(&figure.parts, &[], &PARENTS[..3]),
        "parts[2] uses joint 3, out of range for 3",
    );
    refuse(compound_desc(&[attachment(mesh, 6)], &[], &PARENTS), "parts[0] uses joint 6");
    refuse(compound_desc(&[attachment(mesh, KERF_NO_JOINT)], &[], &[]), "out of range");
    refuse(
        compound_desc(&[KerfPart { joint: 2, ..part(mesh) }], &[], &[]),
        "joint is 2, but is_attached is 0",
    );
    refuse(
        compound_desc(&[short_map], &[], &[]),
        "parts[0]: the mesh uses joint 1, but its joint_map has 1",
    );
    refuse(
        compound_desc(&plain, &[capsule([Vec3::ZERO; 2], 1.0, 9)], &PARENTS),
        "colliders[0] uses joint 9",
    );
    refuse(
        compound_desc(&plain, &[capsule([Vec3::ZERO; 2], -1.0, 0)], &[]),
        "colliders[0]: there is no hull, and the radius is -1",
    );
    refuse(compound_desc(&plain, &[Default::default()], &[]), "it needs a size");
    refuse(
        compound_desc(&[plain[0], part(cube().upload(&other))], &[], &[]),
        "parts[1]: the mesh belongs to another context",
    );
    refuse(compound_desc(&plain, &[foreign_hull], &[]), "the hull belongs to another context");
    refuse(compound_desc(&[], &[], &[]), "no triangle");
    refuse(KerfCompoundDesc { mass: -1.0, ..figure.desc() }, "mass is -1");
    refuse(KerfCompoundDesc { density: 0.0, ..figure.desc() }, "density is 0");
    assert_eq!(host.info().live_objects, before);
}

#[test]
fn a_cut_that_does_not_fit_the_compound_is_named() {
    let host = Host::default();
    let (mesh, plane) = (cube().upload(&host), through(Vec3::ZERO, Vec3::Y));
    let whole = Compound::create(
        &host,
        &compound_desc(&[part(mesh)], &[capsule([Vec3::ZERO; 2], 1.0, 1)], &[]),
    );
    let (pose, hull) = (pose_desc(&[Mat4::IDENTITY], &[]), hull_around(&host, &cube().positions()));
    for (desc, words) in [
        (KerfSliceDesc { pose: &pose, ..plane }, "a collider rides joint 1, but the pose has 1"),
        (KerfSliceDesc { hulls: &hull, hull_count: 1, ..plane }, "has its own colliders"),
    ] {
        refused(
            unsafe { kerf_compound_slice(whole.0, &desc, &mut KerfCut::default()) },
            KERF_STATUS_INVALID_ARGUMENT,
            words,
        );
    }
    let status = unsafe { kerf_compound_create_mesh(whole.0, 1, 1, &mut KerfMesh::default()) };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "some of the compound's 1");
    let status = unsafe {
        kerf_cut_get_piece_compound(Cut::of(mesh, &plane).handle, 0, &mut KerfCompound::default())
    };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "the cut is a mesh's");
}
