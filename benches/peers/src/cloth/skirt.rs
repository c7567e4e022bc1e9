//! The running mannequin's skirt against Jolt and Rapier, and at ten times the particles.

use super::fabric::Fabric;
use super::mannequin::{IN_STRIDE, Mannequin, Motion};
use super::replay::{Record, replay};
use super::{jolt, rapier};
use crate::report::Figure::{Percent, Seconds};
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use kerf_testkit::host::Host;
use kerf_testkit::wardrobe::{Body, Garment, Outfit};

/// Particles in a ring, and rings, of a skirt of ten times the particles.
const LARGE: [u32; 2] = [152, 63];
/// In metres, how far a pin may be from its place on the joint.
const PIN_TOLERANCE: f32 = 1e-3;
/// In metres, the depth in a capsule from which a particle counts as inside.
const INSIDE: f32 = 0.01;

pub fn run(report: &mut Report) {
    against_peers(report);
    growth(report);
}

fn against_peers(report: &mut Report) {
    let name = "skirt on capsules, raced";
    let Some(mannequin) = Mannequin::for_workload(report, name) else { return };
    if !cfg!(jolt) {
        return report.skip(name, jolt::ABSENT);
    }
    let skirt = Garment::skirt();
    let dress = |host: &Host| Outfit::new(host, &mannequin.rig, &skirt, Body::Capsules, false);
    let (host, waist) = (Host::default(), (0..skirt.columns).collect());
    let fabric = Fabric::of(dress(&host).cloth, skirt.model.clone(), waist);
    let fabric = Fabric { has_tethers: true, is_skinned: true, ..fabric };
    let motion = mannequin.motion(skirt.joint, fabric.settings.gravity.into());
    let records = replay(
        mannequin.frames.len(),
        [
            &|host| mannequin.wearing(dress(host)),
            &|_| Box::new(jolt::Worn::new(&fabric, &motion, 1)),
            &|_| Box::new(rapier::Worn::new(&fabric, &motion)),
            &|_| Box::new(jolt::Worn::new(&fabric, &motion, fabric.substeps())),
        ],
    );
    let [kerf, peers @ ..] = records.map(|record| {
        assert_waist_follows(&record, &fabric, &motion);
        let inside = Percent(percent_inside(&record, &motion));
        (Seconds(record.median_step(IN_STRIDE)), record.stretch(&fabric.rest), inside)
    });
    // The target is against the fastest, so it holds against each. Jolt is fastest with one
    // collision step a frame, but the legs then slip through its skirt and snag it.
    let names = ["Jolt", "rapier3d", "Jolt, colliding often"];
    for (peer, (step, stretch, inside)) in names.into_iter().zip(peers) {
        let (own_step, own_stretch, own_inside) = &kerf;
        report.row(name, *own_step, (peer, step), AtLeast(3.0));
        report.note(&format!("{name}: median stretch"), own_stretch.median, (peer, stretch.median));
        report.note(&format!("{name}: peak stretch"), own_stretch.peak, (peer, stretch.peak));
        report.note(&format!("{name}: particles inside"), *own_inside, (peer, inside));
    }
}

fn assert_waist_follows(record: &Record, fabric: &Fabric, motion: &Motion) {
    for (shape, pose) in record.shapes.iter().zip(&motion.poses) {
        for pin in fabric.pins.iter().map(|&pin| pin as usize) {
            let place = pose.joint.transform_point3(fabric.rest.vertices[pin].position);
            assert!(shape[pin].distance(place) < PIN_TOLERANCE, "{} is not {place}", shape[pin]);
        }
    }
}

/// Of the particles in all frames.
fn percent_inside(record: &Record, motion: &Motion) -> f64 {
    let counts = record.shapes.iter().zip(&motion.poses).map(|(shape, pose)| {
        let capsules = || motion.capsules.iter().zip(&pose.capsules);
        shape
            .iter()
            .filter(|&&point| capsules().any(|(it, at)| it.depth(at, point) > INSIDE))
            .count()
    });
    100.0 * counts.sum::<usize>() as f64 / record.shapes.iter().flatten().count() as f64
}

fn growth(report: &mut Report) {
    let name = "ten times the skirt, on the mesh";
    let Some(mannequin) = Mannequin::for_workload(report, name) else { return };
    let mannequin = &mannequin;
    let [large, small] = [Garment::skirt_of(LARGE), Garment::skirt()].map(|skirt| {
        move |host: &_| {
            mannequin.wearing(Outfit::new(host, &mannequin.rig, &skirt, Body::Mesh, false))
        }
    });
    let [large, small] = replay(mannequin.frames.len(), [&large, &small])
        .map(|record| Seconds(record.median_step(IN_STRIDE)));
    report.row(name, large, ("960 particles", small), AtMost(13.0));
}
