//! One soft body in Rapier, among kinematic capsules.
//!
//! What cannot be matched: Rapier has no skinning, so its pins get kinematic targets. It has no
//! tethers, so an edge that resists only tension joins each particle to its nearest pin. Its springs
//! are damped, and have one frequency for all edges and one for all hinges. It has one coefficient
//! of friction. It is built as cargo builds it, for the target's baseline instruction set.

use super::fabric::Fabric;
use super::mannequin::{Motion, Placement};
use super::replay::Contender;
use kerf::glam::Vec3;
use kerf_testkit::cloth::FRAME;
use rapier3d::prelude::*;
use std::f32::consts::TAU;

/// Rapier's default. Less damping gives no less stretch.
const DAMPING_RATIO: f32 = 1.0;
/// In metres, a tenth of the default: fewer contacts, and no more particles inside.
const PREDICTION_DISTANCE: f32 = 0.002;

pub struct Worn<'a> {
    world: PhysicsWorld,
    cloth: SoftBodyHandle,
    /// Each with its place at rest.
    pins: Vec<(usize, Vec3)>,
    capsules: Vec<RigidBodyHandle>,
    motion: &'a Motion,
}

impl<'a> Worn<'a> {
    pub fn new(fabric: &Fabric, motion: &'a Motion) -> Self {
        let mut world = PhysicsWorld::new();
        tune(&mut world.integration_parameters, fabric.substeps());
        let cloth = world.insert_soft_body(weave(fabric));
        let capsules = motion.capsules.iter().map(|capsule| {
            let body = RigidBodyBuilder::kinematic_position_based().pose(pose_of(&capsule.start));
            let shape = ColliderBuilder::capsule_y(capsule.half_height, capsule.radius);
            world.insert(body, shape.friction(fabric.material.kinetic_friction)).0
        });
        let capsules = capsules.collect();
        let pins = fabric.pins.iter().map(|&pin| pin as usize);
        let pins = pins.map(|pin| (pin, fabric.rest.vertices[pin].position)).collect();
        Self { world, cloth, pins, capsules, motion }
    }
}

impl Contender for Worn<'_> {
    fn play(&mut self, frame: usize) {
        let (pose, world) = (&self.motion.poses[frame], &mut self.world);
        world.gravity = vector(pose.gravity);
        for (&capsule, placement) in self.capsules.iter().zip(&pose.capsules) {
            world.bodies[capsule].set_next_kinematic_position(pose_of(placement));
        }
        let cloth = &mut world.soft_bodies[self.cloth];
        for &(pin, rest) in &self.pins {
            cloth.set_particle_kinematic_target(pin, vector(pose.joint.transform_point3(rest)));
        }
        world.step();
    }

    fn positions(&self) -> Vec<Vec3> {
        let positions = self.world.soft_bodies[self.cloth].particle_positions();
        positions.map(|position| position.to_array().into()).collect()
    }
}

/// One pass in each substep, as the others have, and nothing that this scene can do without.
fn tune(parameters: &mut IntegrationParameters, substeps: u32) {
    (parameters.dt, parameters.num_solver_iterations) = (FRAME, substeps as usize);
    parameters.soft_bodies.max_extra_substeps = 0;
    parameters.num_internal_stabilization_iterations = 0;
    parameters.max_ccd_substeps = 0;
    parameters.normalized_prediction_distance = PREDICTION_DISTANCE;
    // These serve self collision and closed bodies.
    let recovery = &mut parameters.soft_bodies.recovery;
    (recovery.self_crossing_detection, recovery.cross_body_detection) = (false, false);
    (recovery.inverted_cell_detection, recovery.overlap_constraints) = (false, false);
}

fn weave(fabric: &Fabric) -> SoftBodyBuilder {
    let rest = fabric.rest.positions();
    let mut cloth = SoftBodyBuilder::new(rest.iter().copied().map(vector).collect())
        .surface(fabric.rest.triangles.clone())
        .masses(fabric.masses.clone())
        .pinned_particles(fabric.pins.iter().copied())
        .particle_radius(fabric.material.thickness)
        .linear_damping(fabric.settings.damping)
        .additional_pgs_iterations(0)
        .can_sleep(false);
    cloth.collider_template =
        cloth.collider_template.map(|it| it.friction(fabric.material.kinetic_friction));
    cloth.edges = cloth.surface_edges().into_iter().filter(|&edge| !fabric.is_idle(edge)).collect();
    cloth.dihedrals = cloth.surface_dihedrals();

    // Rapier's stiffness is a frequency. These are the material's, for the mean mass and edge.
    let length = |[from, to]: [u32; 2]| rest[from as usize].distance(rest[to as usize]);
    let edge = cloth.edges.iter().copied().map(length).sum::<f32>() / cloth.edges.len() as f32;
    let inverse_mass = rest.len() as f32 / fabric.masses.iter().sum::<f32>();
    let spring = |squared_gradient: f32, compliance: f32| {
        let frequency = (squared_gradient * inverse_mass / compliance).sqrt() / TAU;
        SpringCoefficients::new(frequency, DAMPING_RATIO)
    };
    cloth.material.edge_softness = spring(2.0, fabric.material.stretch_compliance);
    cloth.material.bend_softness = spring(4.0 / (edge * edge), fabric.material.bend_compliance);

    let edge_count = cloth.edges.len() as u32;
    let free = (0..rest.len() as u32).filter(|particle| !fabric.pins.contains(particle));
    cloth.edges.extend(free.filter(|_| fabric.has_tethers).filter_map(|particle| {
        let tethers = fabric.pins.iter().map(|&pin| [pin, particle]);
        tethers.min_by(|&a, &b| length(a).total_cmp(&length(b)))
    }));
    cloth.tension_only_edges = (edge_count..cloth.edges.len() as u32).collect();
    let [hinges, tethers] = [cloth.dihedrals.len(), cloth.tension_only_edges.len()];
    fabric.assert_matched([edge_count, hinges as u32, tethers as u32]);
    cloth
}

/// Rapier has its own release of glam.
fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn pose_of(placement: &Placement) -> Pose {
    Pose::from_parts(placement.position.into(), Rotation::from_array(placement.rotation))
}
