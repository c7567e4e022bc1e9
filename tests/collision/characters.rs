//! Garments on animated characters, with default settings.

use crate::oracle::{Surface, crossing_edges, edges};
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use kerf_testkit::assets::asset;
use kerf_testkit::cloth::{FRAME, Recipe};
use kerf_testkit::host::{Host, made, ok};
use kerf_testkit::rig::Rig;
use kerf_testkit::shapes::icosphere;
use kerf_testkit::wardrobe::{Body, Frame, Garment, Outfit, run, skinned_mesh, tour};

/// What one garment went through.
struct Fitting {
    name: String,
    garment: Garment,
    outfit: Outfit,
    edges: Vec<[u32; 2]>,
    worst_strain: f32,
    /// For each frame, the strain that 99 edges of 100 stay within.
    usual_strains: Vec<f32>,
    /// For each frame, the percentage of the particles that are inside the body.
    insides: Vec<f32>,
}

impl Fitting {
    fn new(
        host: &Host,
        rig: &Rig,
        (name, garment): &(&str, Garment),
        self_collision: bool,
    ) -> Self {
        Self {
            name: format!("the {name}{}", if self_collision { " with self collision" } else { "" }),
            outfit: Outfit::new(host, rig, garment, Body::Mesh, self_collision),
            edges: edges(&garment.model.triangles),
            garment: garment.clone(),
            worst_strain: 0.0,
            usual_strains: Vec::new(),
            insides: Vec::new(),
        }
    }

    fn play(&mut self, frame: &Frame, body: &Surface) {
        self.outfit.play(frame);
        let (now, rest) = (self.outfit.cloth.positions(), self.garment.model.positions());
        let length =
            |points: &[Vec3], [a, b]: [u32; 2]| points[a as usize].distance(points[b as usize]);
        let strain = |&edge: &[u32; 2]| (length(&now, edge) / length(&rest, edge) - 1.0).abs();
        let mut strains: Vec<f32> = self.edges.iter().map(strain).collect();
        self.usual_strains.push(percentile(&mut strains, 99));
        self.worst_strain = self.worst_strain.max(percentile(&mut strains, 100));
        // Where the body swallows the row that rides it, what hangs from there cannot get out.
        let columns = self.garment.columns as usize;
        let is_swallowed: Vec<bool> = now[..columns].iter().map(|&it| body.contains(it)).collect();
        let free =
            now.iter().enumerate().skip(columns).filter(|(at, _)| !is_swallowed[at % columns]);
        let inside = free.filter(|(_, it)| body.contains(**it)).count();
        self.insides.push(100.0 * inside as f32 / now.len() as f32);
    }

    /// How far the highest point of the hem hangs, as a share of what it does at rest.
    fn hem(&self) -> f32 {
        let drop = |points: &[Vec3]| {
            let columns = self.garment.columns as usize;
            let top = points[..columns].iter().map(|it| it.y).sum::<f32>() / columns as f32;
            top - points[points.len() - columns..].iter().map(|it| it.y).fold(f32::MIN, f32::max)
        };
        drop(&self.outfit.cloth.positions()) / drop(&self.garment.model.positions())
    }

    fn faults(mut self) -> Option<String> {
        let (usual, hem) = (percentile(&mut self.usual_strains, 50), self.hem());
        // The aim is 1% in every frame. A limb that swings through taut cloth can pass that briefly.
        let [often, inside] = [99, 100].map(|rank| percentile(&mut self.insides, rank));
        let report = format!(
            "{}: worst edge {:.2}, usual {usual:.2}, {inside:.2}% inside, hem {hem:.2}",
            self.name, self.worst_strain
        );
        println!("{report}");
        (self.worst_strain >= 1.0 || usual > 0.2 || often > 1.0 || inside > 2.0 || hem < 0.8)
            .then_some(report)
    }
}

fn percentile(values: &mut [f32], rank: usize) -> f32 {
    *values.select_nth_unstable_by((values.len() - 1) * rank / 100, f32::total_cmp).1
}

/// The frames end with a second of idling.
fn assert_garments_hold(rig: &Rig, garments: &[(&str, Garment)], frames: &[Frame]) {
    let host = Host::default();
    let both = |garment| [false, true].map(|it| Fitting::new(&host, rig, garment, it));
    let mut fittings: Vec<_> = garments.iter().flat_map(both).collect();
    for frame in frames {
        let body = Surface::new(&rig.skinned(&frame.matrices), &rig.triangles);
        fittings.iter_mut().for_each(|fitting| fitting.play(frame, &body));
    }
    let faults: Vec<_> = fittings.into_iter().filter_map(Fitting::faults).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A tour of the animations, and then a fade into the idle and a second of that.
fn tour_and_idle(rig: &Rig, rate: f32, animations: &[usize], idle: usize) -> Vec<Frame> {
    let mut frames = tour(rig, rate, &[animations, &[idle]].concat());
    frames.truncate(tour(rig, rate, animations).len() + (1.2 * rate) as usize);
    frames
}

fn mannequin() -> Option<Rig> {
    asset("cloth/mannequiny.glb").map(|path| Rig::read(&path))
}

fn dress_the_mannequin(rate: f32) {
    let Some(rig) = mannequin() else { return };
    let garments = [
        ("skirt", Garment::skirt()),
        ("long skirt", Garment::long_skirt()),
        ("cape", Garment::cape()),
    ];
    let all = Vec::from_iter(0..rig.animations().len());
    assert_garments_hold(
        &rig,
        &garments,
        &tour_and_idle(&rig, rate, &all, rig.animation("idle_root")),
    );
}

#[test]
fn garments_hold_through_the_mannequins_animations_at_30_fps() {
    dress_the_mannequin(30.0);
}

#[test]
fn garments_hold_through_the_mannequins_animations_at_60_fps() {
    dress_the_mannequin(60.0);
}

#[test]
fn garments_hold_through_the_mannequins_animations_at_144_fps() {
    dress_the_mannequin(144.0);
}

#[test]
fn a_cape_holds_on_the_knights_six_meshes() {
    let Some(rig) = asset("characters/Knight.glb").map(|path| Rig::read(&path)) else { return };
    let animations = [
        "Idle",
        "Running_A",
        "2H_Melee_Attack_Spin",
        "Dodge_Backward",
        "Jump_Full_Short",
        "Unarmed_Melee_Attack_Kick",
        "Cheer",
        "Dodge_Left",
        "Hit_B",
        "Throw",
    ]
    .map(|name| rig.animation(name));
    for rate in [30.0, 60.0, 144.0] {
        let frames = tour_and_idle(&rig, rate, &animations, animations[0]);
        assert_garments_hold(&rig, &[("cape", Garment::knights_cape())], &frames);
    }
}

#[test]
fn a_skirt_comes_down_and_untangles_after_a_run() {
    let Some(rig) = mannequin() else { return };
    let (host, skirt) = (Host::default(), ("skirt", Garment::skirt()));
    let mut frames = run(&rig, 60.0, 2.0);
    let place = frames[frames.len() - 1].place;
    let stop = tour(&rig, 60.0, &[rig.animation("run"), 0, 0]).into_iter().skip(12);
    frames.extend(stop.map(|frame| Frame { place, ..frame }));
    let crossings = [false, true].map(|self_collision| {
        let fitting = Fitting::new(&host, &rig, &skirt, self_collision);
        let crossings = |frame| {
            fitting.outfit.play(frame);
            crossing_edges(&fitting.outfit.cloth.positions(), &skirt.1.model.triangles)
        };
        let counts: Vec<usize> = frames.iter().map(crossings).collect();
        assert!(fitting.hem() > 0.8, "the hem of {} is at {}", fitting.name, fitting.hem());
        (counts.iter().sum::<usize>(), counts[counts.len() - 1])
    });
    let [(without, _), (with, last)] = crossings;
    assert!(with < without * 2 / 3 && last < 27, "{crossings:?}");
}

#[test]
fn fingers_do_not_drag_a_skirt_past_its_painted_limit() {
    let Some(rig) = mannequin() else { return };
    let (host, skirt) = (Host::default(), Garment::skirt());
    let outfit = Outfit::new(&host, &rig, &skirt, Body::Mesh, false);
    let limit = |at: u32| 0.3 * (at / skirt.columns) as f32 / 19.0;
    outfit.cloth.paint(KERF_PAINT_MAX_DISTANCE, limit);
    for frame in run(&rig, 60.0, 2.0) {
        outfit.play(&frame);
        let pelvis = frame.matrices[rig.joint("pelvis")];
        for ((at, now), rest) in (0..).zip(outfit.cloth.positions()).zip(skirt.model.positions()) {
            let strayed = now.distance(pelvis.transform_point3(rest));
            assert!(strayed <= limit(at) + 1e-4, "particle {at} strays by {strayed} m");
        }
    }
}

/// A thin finger on the second of two joints goes through a curtain, lifts, and stays.
#[test]
fn a_curtain_lets_go_of_a_finger() {
    let host = Host::default();
    let finger =
        icosphere(3).mapped(|at| at * Vec3::new(0.008, 0.008, 0.3) + Vec3::new(0.51, -0.7, -0.35));
    let count = finger.vertices.len();
    let (joints, weights) = (vec![[1.0, 0.0, 0.0, 0.0]; count], vec![[1.0, 0.0, 0.0, 0.0]; count]);
    let mesh = skinned_mesh(&host, (&finger.positions(), &finger.triangles), &joints, &weights);
    let desc = KerfColliderDesc { kind: KERF_SHAPE_KIND_MESH, mesh, ..Default::default() };
    let finger = made(|out| unsafe { kerf_collider_create(host.context, &desc, out) });
    let curtain = Recipe::upright(32).create(&host).pin(0..32);
    curtain.set_colliders(&[finger]);
    let rest = curtain.model();
    for frame in 0..300 {
        let time = frame as f32 * FRAME;
        let way = Vec3::new(
            0.01 * (5.0 * time).sin(),
            (3.0 * (time - 0.3)).clamp(0.0, 1.5),
            (3.0 * time).min(0.35),
        );
        let pose = [Mat4::IDENTITY, Mat4::from_translation(way)];
        ok(unsafe { kerf_collider_set_pose(finger, pose.as_ptr().cast(), 2, 0) });
        let stretch = kerf_testkit::cloth::worst_stretch(&rest, &curtain.run(FRAME).positions());
        assert!(stretch < 1.0, "an edge grows by {stretch} in frame {frame}");
    }
    let hem = curtain.positions()[32 * 31..].iter().map(|it| it.y).fold(f32::MIN, f32::max);
    assert!(hem < -0.95, "the hem hangs at {hem}");
}
