//! Compounds through the C ABI.

use crate::host::{Host, info, list, made, ok};
use crate::slice::Cut;
use kerf::ffi::*;
use kerf::glam::Vec3;
use std::ffi::CString;
use std::path::Path;
use std::ptr::{from_ref, null, null_mut};

pub fn part(mesh: KerfMesh) -> KerfPart {
    KerfPart { mesh, ..Default::default() }
}

pub fn attachment(mesh: KerfMesh, joint: u32) -> KerfPart {
    KerfPart { is_attached: 1, joint, ..part(mesh) }
}

pub fn capsule(ends: [Vec3; 2], radius: f32, joint: u32) -> KerfPartCollider {
    let [center, end] = ends.map(Into::into);
    let primitive =
        KerfPrimitive { kind: KERF_SHAPE_KIND_CAPSULE, center, end, radius, ..Default::default() };
    KerfPartCollider { primitive, is_attached: 1, joint, ..Default::default() }
}

/// It points into its arguments.
pub fn compound_desc(
    parts: &[KerfPart],
    colliders: &[KerfPartCollider],
    parents: &[u32],
) -> KerfCompoundDesc {
    KerfCompoundDesc {
        parts: parts.as_ptr(),
        part_count: parts.len() as u32,
        colliders: colliders.as_ptr(),
        collider_count: colliders.len() as u32,
        parents: parents.as_ptr(),
        parent_count: parents.len() as u32,
        ..Default::default()
    }
}

/// A handle that is destroyed on drop.
pub struct Compound(pub KerfCompound);

impl Drop for Compound {
    fn drop(&mut self) {
        kerf_compound_destroy(self.0);
    }
}

impl Compound {
    #[track_caller]
    pub fn create(host: &Host, desc: &KerfCompoundDesc) -> Self {
        Self(made(|to| unsafe { kerf_compound_create(host.context, desc, to) }))
    }

    #[track_caller]
    pub fn load(host: &Host, path: &Path, colliders: &[KerfPartCollider]) -> Self {
        let path = CString::new(path.to_str().unwrap()).unwrap();
        let file = KerfLevelFileDesc { path: path.as_ptr(), ..Default::default() };
        let desc = compound_desc(&[], colliders, &[]);
        Self(made(|to| unsafe { kerf_compound_load(host.context, &file, &desc, to) }))
    }

    pub fn try_restore(host: &Host, bytes: &[u8]) -> Result<Self, KerfStatus> {
        let (mut compound, size) = (KerfCompound::default(), bytes.len() as u64);
        match unsafe {
            kerf_compound_restore(host.context, bytes.as_ptr().cast(), size, &mut compound)
        } {
            KERF_STATUS_OK => Ok(Self(compound)),
            status => Err(status),
        }
    }

    pub fn save(&self) -> Vec<u8> {
        let mut size = made(|size| unsafe { kerf_compound_save(self.0, null_mut(), 0, size) });
        let mut bytes = vec![0u8; size as usize];
        ok(unsafe { kerf_compound_save(self.0, bytes.as_mut_ptr().cast(), size, &mut size) });
        bytes
    }

    pub fn info(&self) -> KerfCompoundInfo {
        info(|to| unsafe { kerf_compound_get_info(self.0, to) })
    }

    #[track_caller]
    pub fn slice(&self, desc: &KerfSliceDesc) -> Cut {
        Cut::adopt(made(|cut| unsafe { kerf_compound_slice(self.0, desc, cut) }))
    }

    #[track_caller]
    pub fn fracture(&self, desc: &KerfFractureDesc) -> Cut {
        Cut::adopt(made(|cut| unsafe { kerf_compound_fracture(self.0, desc, cut) }))
    }

    pub fn sections(&self) -> Vec<KerfCompoundSection> {
        list(|to, room, count| unsafe { kerf_compound_get_sections(self.0, to, room, 0, count) })
    }

    /// The parts that it has any of.
    pub fn parts(&self) -> Vec<u32> {
        let mut parts: Vec<_> = self.sections().iter().map(|section| section.part).collect();
        parts.dedup();
        parts
    }

    /// A new handle.
    pub fn mesh(&self, first: usize, count: usize) -> KerfMesh {
        made(|to| unsafe { kerf_compound_create_mesh(self.0, first as u32, count as u32, to) })
    }

    pub fn whole_mesh(&self) -> KerfMesh {
        self.mesh(0, self.sections().len())
    }

    pub fn mesh_of_part(&self, part: u32) -> KerfMesh {
        let [first, end] =
            [part, part + 1].map(|part| self.sections().partition_point(|it| it.part < part));
        self.mesh(first, end - first)
    }

    pub fn joints(&self) -> Vec<KerfCompoundJoint> {
        list(|to, room, count| unsafe { kerf_compound_get_joints(self.0, to, room, 0, count) })
    }

    pub fn owned_joints(&self) -> Vec<u32> {
        (0..).zip(self.joints()).filter(|it| it.1.is_owned == 1).map(|it| it.0).collect()
    }

    pub fn colliders(&self) -> Vec<KerfCompoundCollider> {
        list(|to, room, count| unsafe { kerf_compound_get_colliders(self.0, to, room, 0, count) })
    }

    /// New handles.
    pub fn hulls(&self) -> Vec<KerfHull> {
        list(|to, room, count| unsafe { kerf_compound_get_hulls(self.0, to, room, count) })
    }

    pub fn name(&self, of: KerfNameOf, index: u32) -> String {
        let bytes: Vec<u8> = list(|to: *mut u8, room, count| unsafe {
            kerf_compound_get_name(self.0, of, index, to.cast(), room, count)
        });
        String::from_utf8(bytes[..bytes.len() - 1].to_vec()).unwrap()
    }

    pub fn rigid_body(&self, desc: &KerfRigidBodyDesc) -> KerfRigidBodyInfo {
        info(|to| unsafe { kerf_compound_get_rigid_body(self.0, desc, to) })
    }

    pub fn weigh(&self, pose: Option<&KerfPoseDesc>) -> KerfRigidBodyInfo {
        self.rigid_body(&KerfRigidBodyDesc {
            pose: pose.map_or(null(), from_ref),
            ..Default::default()
        })
    }
}

impl Cut {
    pub fn compounds(&self) -> Vec<Compound> {
        let take = |piece| {
            Compound(made(|to| unsafe { kerf_cut_get_piece_compound(self.handle, piece, to) }))
        };
        (0..self.info.piece_count).map(take).collect()
    }
}
