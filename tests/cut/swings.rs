//! The manual's loop on real characters, frame by frame while they run.

use kerf::ffi::*;
use kerf::glam::{Mat4, Quat, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::character::{pose_desc, stroke};
use kerf_testkit::compound::Compound;
use kerf_testkit::host::{Host, ok};
use kerf_testkit::random::Random;
use kerf_testkit::slice::{Cut, through};
use kerf_testkit::victim::{Swing, Victim, sweep};

/// Where a swing crosses a bone: two joints, and how far from the first to the second. Then a
/// joint that should come off.
type Aim = (&'static str, &'static str, f32, &'static str);

const ADVENTURER: [Aim; 4] = [
    ("chest", "head", 1.0, "head"),
    ("lowerarm.l", "wrist.l", 0.3, "hand.l"),
    ("upperarm.r", "lowerarm.r", 0.8, "hand.r"),
    ("spine", "chest", 0.4, "head"),
];

fn are_apart(pieces: &[&Compound], joints: [u32; 2]) -> bool {
    let [first, second] =
        joints.map(|joint| pieces.iter().position(|it| it.owned_joints().contains(&joint)));
    first != second
}

/// Each piece goes on with a stroke of its own. Gives the pieces that are left.
fn play(
    host: &Host,
    whole: &Compound,
    swing: &Swing,
    poses: &[Vec<Mat4>],
    speed: f32,
) -> Vec<Compound> {
    let copy = Compound::try_restore(host, &whole.save()).unwrap();
    let mut targets = vec![(copy, stroke(host, &[]))];
    for (frame, matrices) in poses.iter().enumerate() {
        let ends = swing.at(2.0 * frame as f32 / (poses.len() - 1) as f32 - 1.0);
        let (pose, place) = (pose_desc(matrices, &[]), Vec3::Z * speed * frame as f32 / 60.0);
        for (target, blade) in std::mem::take(&mut targets) {
            let desc = KerfSliceDesc { pose: &pose, blade, ..Default::default() };
            let pieces = if sweep(blade, ends, place) {
                target.slice(&desc).compounds()
            } else {
                Vec::new()
            };
            if pieces.is_empty() {
                targets.push((target, blade));
                continue;
            }
            ok(kerf_blade_destroy(blade));
            let mut owned: Vec<_> = pieces.iter().flat_map(Compound::owned_joints).collect();
            owned.sort_unstable();
            assert_eq!(owned, target.owned_joints());
            assert!(pieces.iter().all(|piece| piece.info().collider_count > 0));
            targets.extend(pieces.into_iter().map(|piece| (piece, stroke(host, &[]))));
        }
    }
    targets.into_iter().map(|(piece, _)| piece).collect()
}

/// A swing counts if its plane parts the limb from the root in each of its frames.
fn swing_at(file: &str, animations: [&str; 3], aims: &[Aim]) {
    let (host, mut random) = (Host::default(), Random(15));
    let Some(victim) = Victim::load(&host, file) else { return };
    let (mut counted, mut missed) = (0, Vec::new());
    for number in 0..150 {
        let (from, to, share, end) = aims[counted % aims.len()];
        let (animation, start) =
            (victim.rig.animation(animations[number % 3]), random.between(0.0, 2.0));
        let frames = 5 + random.below(20);
        let poses = Vec::from_iter(
            (0..frames).map(|it| victim.matrices(animation, start + it as f32 / 60.0)),
        );
        let [from, to] = [from, to].map(|joint| victim.place(joint, &poses[frames / 2]));
        let normal = ((to - from).normalize() + random.direction() * 0.1).normalize();
        let along = Quat::from_axis_angle(normal, random.between(0.0, 6.3))
            * normal.any_orthonormal_vector();
        let swing = Swing {
            middle: from.lerp(to, share),
            along: along * victim.size,
            across: normal.cross(along) * victim.size * random.between(1.0, 1.2),
            turn: random.between(-0.2, 0.2),
            roll: if number % 2 == 0 { 0.0 } else { 0.005 },
        };
        let joints = [victim.compound.info().root_joint, victim.rig.joint(end) as u32];
        let is_parted_by_plane = |matrices: &Vec<Mat4>| {
            let pose = pose_desc(matrices, &[]);
            let desc = KerfSliceDesc {
                pose: &pose,
                islands: KERF_ISLANDS_TOUCHING,
                ..through(swing.middle, normal)
            };
            are_apart(&Vec::from_iter(&victim.compound.slice(&desc).compounds()), joints)
        };
        // The blade is within reach of the limb in the middle third of the swing.
        if !poses[frames / 3..=(2 * frames).div_ceil(3)].iter().all(is_parted_by_plane) {
            continue;
        }
        let pieces = play(&host, &victim.compound, &swing, &poses, 2.0 * victim.size);
        missed.extend(
            (!are_apart(&Vec::from_iter(&pieces), joints)).then_some((number, end, frames)),
        );
        counted += 1;
        if counted == 50 {
            break;
        }
    }
    assert_eq!((counted, missed), (50, Vec::new()));
}

#[test]
fn the_knight_loses_what_the_plane_parts() {
    swing_at("characters/Knight.glb", ["Running_A", "Walking_A", "Running_B"], &ADVENTURER);
}

#[test]
fn so_does_the_mage() {
    swing_at(
        "characters/Mage.glb",
        ["Running_A", "Spellcasting", "Running_Strafe_Left"],
        &ADVENTURER,
    );
}

#[test]
fn so_does_the_mannequin() {
    let aims = [
        ("neck_01", "head", 0.6, "head"),
        ("lowerarm.l", "hand.l", 0.4, "hand.l"),
        ("upperarm.r", "lowerarm.r", 0.6, "hand.r"),
        ("spine_01", "spine_02", 0.3, "head"),
    ];
    swing_at("cloth/mannequiny.glb", ["run", "fight_idle", "air_jump_root"], &aims);
}

#[test]
fn so_does_the_fox() {
    let aims = [
        ("b_Neck_04", "b_Head_05", 0.5, "b_Head_05"),
        ("b_LeftForeArm_010", "b_LeftHand_011", 0.3, "b_LeftHand_011"),
        ("b_Spine01_02", "b_Spine02_03", 0.5, "b_Head_05"),
    ];
    swing_at("meshes/Fox.glb", ["Run", "Walk", "Survey"], &aims);
}

#[test]
fn on_a_plain_mesh_the_first_pieces_of_a_swing_at_the_neck_are_those_of_the_whole_stroke() {
    let host = Host::default();
    for (file, height) in [
        ("cloth/mannequiny.glb", 1.55),
        ("characters/Knight.glb", 1.25),
        ("characters/Mage.glb", 1.25),
    ] {
        let Some(model) = load(file) else { return };
        let (mesh, top) = (model.upload(&host), model.bounds().1.y);
        let is_beheaded = |cut: &Cut| {
            cut.models().iter().any(|it| it.bounds().1.y == top && it.bounds().0.y > height - 0.01)
        };
        for number in 0..12 {
            let across = if number % 2 == 0 { Vec3::Z } else { -Vec3::Z } * 1.5;
            let swing = Swing {
                middle: Vec3::Y * height,
                along: Vec3::X * 1.5,
                across,
                turn: 0.0,
                roll: 0.0,
            };
            let (blade, frames) = (stroke(&host, &[]), 7 + 9 * number);
            let desc = KerfSliceDesc { blade, ..Default::default() };
            let mut is_off = false;
            for frame in 0..=frames {
                if sweep(blade, swing.at(2.0 * frame as f32 / frames as f32 - 1.0), Vec3::ZERO) {
                    let cut = Cut::of(mesh, &desc);
                    if cut.info.piece_count > 0 {
                        is_off = is_beheaded(&cut);
                        break;
                    }
                }
            }
            assert!(is_off, "{file}, swing {number}");
        }
    }
}
