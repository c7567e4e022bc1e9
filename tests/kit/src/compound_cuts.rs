//! The benchmarks' workloads for compounds. Each checks its result on every call.

use crate::assets::load;
use crate::character::{pose_desc, stroke};
use crate::compound::{Compound, compound_desc, part};
use crate::host::{Host, buffer, info, list, ok};
use crate::hull::hull_around;
use crate::mass::mesh_mass;
use crate::slice::Cut;
use crate::victim::{Swing, Victim};
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use std::hint::black_box;

/// A running character, and a sword that twists on its way through the neck.
pub struct Beheading {
    victim: Victim,
    matrices: Vec<Mat4>,
    /// With the blade in the middle of the neck, and out of it.
    blades: [KerfBlade; 2],
    host: Host,
}

impl Beheading {
    pub fn of_the_knight() -> Option<Self> {
        Self::new("characters/Knight.glb", "Running_A", "head")
    }

    pub fn of_the_mannequin() -> Option<Self> {
        Self::new("cloth/mannequiny.glb", "run", "head")
    }

    fn new(file: &str, animation: &str, joint: &str) -> Option<Self> {
        let host = Host::default();
        let victim = Victim::load(&host, file)?;
        let matrices = victim.matrices(victim.rig.animation(animation), 0.2);
        let (middle, reach) = (victim.place(joint, &matrices), 0.5 * victim.size);
        let swing = Swing {
            middle,
            along: Vec3::X * reach,
            across: Vec3::Z * reach,
            turn: 0.2,
            roll: 0.03,
        };
        let positions = Vec::from_iter((-6..=6).map(|frame| swing.at(frame as f32 / 6.0)));
        let blades = [&positions[..7], &positions].map(|positions| stroke(&host, positions));
        Some(Self { victim, matrices, blades, host })
    }

    fn with_desc<T>(
        &self,
        blade: usize,
        work: impl FnOnce(KerfSliceDesc, &KerfPoseDesc) -> T,
    ) -> T {
        let pose = pose_desc(&self.matrices, &[]);
        work(KerfSliceDesc { pose: &pose, blade: self.blades[blade], ..Default::default() }, &pose)
    }

    /// Takes each piece with its colliders, and weighs it in the pose.
    pub fn cutting_the_compound(&self) -> impl FnMut() {
        move || {
            self.with_desc(1, |desc, pose| {
                let pieces = self.victim.compound.slice(&desc).compounds();
                assert!(pieces.len() >= 2);
                for piece in pieces {
                    piece.hulls().into_iter().for_each(|hull| ok(kerf_hull_destroy(hull)));
                    assert!(piece.weigh(Some(pose)).mass > 0.0);
                }
            })
        }
    }

    /// The same for its meshes joined into one, with the ragdoll's hulls posed ahead.
    pub fn cutting_the_joined_mesh(&self) -> impl FnMut() {
        let posed = |collider: &KerfPartCollider| {
            let points: Vec<Vec3> = list(|to: *mut Vec3, room, count| unsafe {
                kerf_primitive_get_points(&collider.primitive, to.cast(), room, 0, count)
            });
            let matrix = self.matrices[collider.joint as usize];
            hull_around(
                &self.host,
                &Vec::from_iter(points.iter().map(|&it| matrix.transform_point3(it))),
            )
        };
        let (mesh, hulls) = (
            self.victim.compound.whole_mesh(),
            Vec::from_iter(self.victim.ragdoll.iter().map(posed)),
        );
        move || {
            self.with_desc(1, |desc, _| {
                let cut = Cut::of(
                    mesh,
                    &KerfSliceDesc {
                        hulls: hulls.as_ptr(),
                        hull_count: hulls.len() as u32,
                        ..desc
                    },
                );
                assert!(cut.map_meshes(|mesh| assert!(mesh_mass(mesh).volume > 0.0)).len() >= 2);
                (0..cut.info.piece_count)
                    .flat_map(|it| cut.hulls(it))
                    .for_each(|it| ok(kerf_hull_destroy(it)));
            })
        }
    }

    pub fn wounding(&self) -> impl FnMut() {
        move || {
            let cut = self.with_desc(0, |desc, _| self.victim.compound.slice(&desc));
            assert!(cut.info.piece_count == 0 && cut.info.wound_count > 0);
        }
    }

    /// Posing the largest piece into positions, normals and UVs; and a memcpy of those.
    pub fn posing(&self) -> (impl FnMut(), impl FnMut()) {
        let count_of =
            |mesh| info::<KerfMeshInfo>(|to| unsafe { kerf_mesh_get_info(mesh, to) }).vertex_count;
        let pieces = self.with_desc(1, |desc, _| self.victim.compound.slice(&desc).compounds());
        let mesh =
            pieces.iter().map(Compound::whole_mesh).max_by_key(|&mesh| count_of(mesh)).unwrap();
        let mut vertices = vec![[0f32; 8]; count_of(mesh) as usize];
        let (from, mut to) = (vec![[1f32; 8]; vertices.len()], vertices.clone());
        let posing = move || {
            let whole = buffer(&mut vertices, KERF_FORMAT_F32, 3);
            let field = |(attribute, offset, components)| KerfVertexBuffer {
                attribute,
                set: 0,
                buffer: KerfBuffer {
                    data: whole.data.wrapping_byte_add(offset),
                    components,
                    ..whole
                },
            };
            let fields = [
                (KERF_ATTRIBUTE_POSITION, 0, 3),
                (KERF_ATTRIBUTE_NORMAL, 12, 3),
                (KERF_ATTRIBUTE_UV, 24, 2),
            ];
            let (pose, buffers) = (pose_desc(&self.matrices, &[]), fields.map(field));
            ok(unsafe { kerf_mesh_read_posed_vertices(mesh, &pose, buffers.as_ptr(), 3) });
            assert!(Vec3::from_slice(&vertices[vertices.len() - 1][3..]).is_normalized());
        };
        (posing, move || black_box(&mut to).copy_from_slice(black_box(&from)))
    }
}

/// Loading the baked pieces of `spot.obj` in 100 cells; and fracturing it so, with hulls.
pub fn baking(host: &Host) -> Option<(impl FnMut(), impl FnMut())> {
    let whole = Compound::create(
        host,
        &compound_desc(&[part(load("meshes/spot.obj")?.upload(host))], &[], &[]),
    );
    let fracture = move || {
        whole.fracture(&KerfFractureDesc { cell_count: 100, ..Default::default() }).compounds()
    };
    let baked: Vec<_> = fracture().iter().map(Compound::save).collect();
    let count = baked.len();
    let loading = move || {
        let pieces: Result<Vec<_>, _> =
            baked.iter().map(|bytes| Compound::try_restore(host, bytes)).collect();
        assert_eq!(pieces.unwrap().len(), count);
    };
    Some((loading, move || assert_eq!(fracture().len(), count)))
}
