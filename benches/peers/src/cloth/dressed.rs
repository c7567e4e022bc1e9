//! A skirt of 6,000 vertices that is dressed in one call, on the running mannequin.

use super::fabric::Fabric;
use super::jolt;
use super::mannequin::{IN_STRIDE, Mannequin};
use super::replay::{Contender, replay};
use crate::race::race;
use crate::report::Figure::{Bytes, Seconds};
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use kerf::ffi::kerf_cloth_set_view;
use kerf::glam::Vec3;
use kerf_testkit::dressing::{Dressed, body_of, dense_skirt};
use kerf_testkit::host::{Host, ok};
use kerf_testkit::wardrobe::Frame;

/// Characters, and the frames that they play: the fade and one stride.
const CROWD: (usize, usize) = (100, 90);

/// Characters that are posed, stepped and, unless they are culled, read.
struct Crowd<'a> {
    skirts: Vec<Dressed>,
    vertices: Vec<[Vec3; 2]>,
    frames: &'a [Frame],
    is_visible: bool,
}

impl Contender for Crowd<'_> {
    fn play(&mut self, frame: usize) {
        for skirt in &self.skirts {
            skirt.play(&self.frames[frame]);
            if self.is_visible {
                skirt.read(&mut self.vertices);
            }
        }
    }

    fn positions(&self) -> Vec<Vec3> {
        self.skirts[0].proxy().positions()
    }
}

pub fn run(report: &mut Report) {
    let name = "dressed skirt";
    let Some(mannequin) = Mannequin::for_workload(report, name) else { return };
    let (host, model) = (Host::default(), dense_skirt().model);
    let (garment, body) = (model.upload(&host), body_of(&host, &mannequin.rig));
    let dressed = Dressed::new(&host, garment, body);
    let (saved, frames) = (dressed.save(), &mannequin.frames[..]);
    let crowd = |host: &Host,
                 count: usize,
                 distance: f32,
                 is_visible: bool|
     -> Box<dyn Contender> {
        let skirts = Vec::from_iter((0..count).map(|_| Dressed::try_load(host, &saved).unwrap()));
        skirts.iter().for_each(|it| ok(kerf_cloth_set_view(it.cloth, distance, is_visible.into())));
        Box::new(Crowd {
            skirts,
            vertices: vec![[Vec3::ZERO; 2]; model.vertices.len()],
            frames,
            is_visible,
        })
    };
    let [near, middle, far, farthest, culled] = replay(
        frames.len(),
        [
            &|host| crowd(host, 1, 0.0, true),
            &|host| crowd(host, 1, 15.0, true),
            &|host| crowd(host, 1, 30.0, true),
            &|host| crowd(host, 1, 60.0, true),
            &|host| crowd(host, 1, 0.0, false),
        ],
    );
    let frame = ("its frame", Seconds(near.median_step(IN_STRIDE)));
    report.note(
        "dressed skirt, worst frame",
        Seconds(near.times[1..].iter().copied().fold(0.0, f64::max)),
        frame,
    );
    report.note("dressed skirt, level 1", Seconds(middle.median_step(IN_STRIDE)), frame);
    report.note("dressed skirt, level 2", Seconds(far.median_step(IN_STRIDE)), frame);
    report.row(
        "dressed skirt, farthest",
        Seconds(farthest.median_step(IN_STRIDE)),
        frame,
        AtMost(0.2),
    );
    report.row(
        "dressed skirt, culled",
        Seconds(culled.median_step(IN_STRIDE)),
        frame,
        AtMost(0.01),
    );

    let [dressing, loading] =
        race([&mut || Dressed::new(&host, garment, body).destroy(), &mut || {
            Dressed::try_load(&host, &saved).unwrap().destroy()
        }]);
    report.row("dressed skirt, dressing it", Seconds(dressing), frame, AtMost(500.0));
    report.row("dressed skirt, loading it", Seconds(loading), frame, AtMost(10.0));

    let [many, one] = replay(
        CROWD.1,
        [&|host| crowd(host, CROWD.0, 0.0, true), &|host| crowd(host, 1, 0.0, true)],
    )
    .map(|record| Seconds(record.median_step(IN_STRIDE)));
    report.row("dressed skirt, 100 of them", many, ("one", one), AtMost(110.0));
    let alone = Host::default();
    crowd(&alone, 1, 0.0, true).play(0);
    report.note(
        "dressed skirt, bytes held",
        Bytes(alone.info().live_bytes as f64),
        ("saved", Bytes(saved.len() as f64)),
    );

    if !cfg!(jolt) {
        return report.skip("dressed skirt against Jolt", jolt::ABSENT);
    }
    let proxy = dressed.proxy().model();
    let top = proxy.bounds().1.y;
    let waist = (0..).zip(proxy.positions()).filter(|it| it.1.y == top).map(|it| it.0).collect();
    let fabric =
        Fabric { has_tethers: true, is_skinned: true, ..Fabric::of(dressed.proxy(), proxy, waist) };
    let motion = mannequin.motion("pelvis", fabric.settings.gravity.into());
    let [own, peer] = replay(
        frames.len(),
        [&|host| crowd(host, 1, 0.0, true), &|_| Box::new(jolt::Worn::new(&fabric, &motion, 1))],
    )
    .map(|record| Seconds(record.median_step(IN_STRIDE)));
    report.row(
        "dressed skirt: pose, step and read",
        own,
        ("Jolt, the proxy alone", peer),
        AtLeast(1.5),
    );
}
