//! Compounds from glTF and OBJ files keep their attributes and their skins.

use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use kerf_testkit::assets::{asset, load};
use kerf_testkit::character::{pose_desc, rectangle};
use kerf_testkit::compound::Compound;
use kerf_testkit::gltf::{Gltf, U8, json};
use kerf_testkit::host::{Host, buffer, info, list, made, ok};
use kerf_testkit::level::in_memory;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::cube;
use kerf_testkit::victim::Victim;

fn rest(compound: &Compound) -> Vec<Mat4> {
    list(|to: *mut Mat4, room, count| unsafe {
        kerf_compound_get_joint_matrices(
            compound.0,
            KERF_JOINT_MATRIX_REST,
            to.cast(),
            room,
            0,
            count,
        )
    })
}

fn posed(mesh: KerfMesh, matrices: &[Mat4], morph_weights: &[f32]) -> Vec<Vec3> {
    let count = info::<KerfMeshInfo>(|to| unsafe { kerf_mesh_get_info(mesh, to) }).vertex_count;
    let mut positions = vec![Vec3::NAN; count as usize];
    let field = KerfVertexBuffer {
        buffer: buffer(&mut positions, KERF_FORMAT_F32, 3),
        ..Default::default()
    };
    ok(unsafe {
        kerf_mesh_read_posed_vertices(mesh, &pose_desc(matrices, morph_weights), &field, 1)
    });
    positions
}

fn part_named(compound: &Compound, name: &str) -> u32 {
    (0..compound.info().part_count)
        .find(|&part| compound.name(KERF_NAME_OF_PART, part) == name)
        .unwrap()
}

#[test]
fn in_its_rest_pose_a_compound_is_the_model_of_its_file() {
    let host = Host::default();
    for file in [
        "characters/Knight.glb",
        "characters/Mage.glb",
        "cloth/mannequiny.glb",
        "meshes/Fox.glb",
        "meshes/spot.obj",
    ] {
        let Some((path, model)) = asset(file).zip(load(file)) else { return };
        let compound = Compound::load(&host, &path, &[]);
        let (mesh, tolerance) = (compound.whole_mesh(), 2e-4 * model.diagonal() as f32);
        let positions = posed(mesh, &rest(&compound), &[]);
        assert_eq!(positions.len(), model.vertices.len(), "{file}");
        assert!(
            positions.iter().zip(model.positions()).all(|(a, b)| a.abs_diff_eq(b, tolerance)),
            "{file}"
        );
    }
}

#[test]
fn the_knights_helmet_leaves_with_his_head_and_his_sword_stays() {
    let host = Host::default();
    let Some(knight) = Victim::load(&host, "characters/Knight.glb") else { return };
    let (whole, head) = (&knight.compound, knight.rig.joint("head") as u32);
    assert_eq!(
        (whole.info().part_count, whole.name(KERF_NAME_OF_JOINT, head)),
        (15, "head".into())
    );
    assert_eq!(whole.joints()[head as usize].parent, knight.rig.joint("chest") as u32);
    let blade = rectangle(&host, Vec3::Y * 1.25, Vec3::Z * 0.7, Vec3::X * 0.65);
    let pieces = whole.slice(&KerfSliceDesc { blade, ..Default::default() }).compounds();
    let [top, body] = [head, knight.rig.joint("hips") as u32]
        .map(|root| pieces.iter().find(|it| it.info().root_joint == root).unwrap());
    let has = |piece: &Compound, name| piece.parts().contains(&part_named(whole, name));
    assert!(
        has(top, "Knight_Helmet")
            && has(top, "Knight_Head")
            && !has(top, "1H_Sword")
            && !has(top, "Knight_LegLeft")
    );
    assert!(has(body, "1H_Sword") && has(body, "Knight_Cape") && top.owned_joints() == [head]);
    let (mesh, uncut) = (
        top.mesh_of_part(part_named(whole, "Knight_Helmet")),
        whole.mesh_of_part(part_named(whole, "Knight_Helmet")),
    );
    assert!(Model::read(mesh).area() > 0.9 * Model::read(uncut).area());
}

#[test]
fn skins_share_joints_and_morph_targets_are_numbered_on() {
    let (host, mut file) = (Host::default(), Gltf::of(&cube()));
    let (joints, weights) =
        (file.accessor(&[0; 32], U8, "VEC4", 8), file.floats(&[[2.0, 0.0, 0.0, 0.0]; 8]));
    file.primitive()["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    file.json["nodes"] = json!([
        { "mesh": 0, "skin": 0 },
        { "mesh": 0, "skin": 1 },
        { "name": "hip", "children": [3] },
        { "children": [4], "translation": [0, 1, 0] },
        { "name": "head", "children": [5], "translation": [0, 1, 0] },
        { "mesh": 0, "translation": [4, 0, 0] },
    ]);
    file.json["skins"] = json!([{ "joints": [2, 4] }, { "joints": [4] }]);
    let bytes = file.glb();
    let compound = Compound(made(|to| unsafe {
        kerf_compound_load(host.context, &in_memory(&bytes), std::ptr::null(), to)
    }));
    assert_eq!(
        Vec::from_iter(compound.joints().iter().map(|it| (it.parent, it.weight))),
        [(KERF_NO_JOINT, 8.0), (0, 16.0)]
    );
    let corner = |part| {
        posed(compound.mesh_of_part(part), &rest(&compound), &[0.0, 1.0])
            .into_iter()
            .reduce(Vec3::max)
            .unwrap()
    };
    assert_eq!(
        [0, 1, 2].map(|part| corner(part).to_array()),
        [[0.5; 3], [1.0, 3.0, 1.0], [4.5, 2.5, 0.5]]
    );
}
