//! Bone chains as cloth: joints in, turns out.
//!
//! Each joint is a particle. Linked chains are joined by strips of triangles. Any other bone is the
//! long side of a narrow triangle, which gives it mass and edges to collide with. Those triangles
//! share only corners, so the chain bends freely at its joints.

use super::drive::SkinWeights;
use super::object::Cloth;
use super::options::{ClothOptions, Material, check_amount};
use super::particles::Paint;
use super::room::Room;
use super::ties::ChainLink;
use crate::Result;
use crate::error::ensure;
use crate::mesh::{MeshBuilder, Winding};
use glam::{Quat, Vec3};
use std::collections::BTreeSet;

/// The width of a bone's triangle, as a share of the mean bone. It is the same for all, so that
/// mass follows length.
const WIDTH: f32 = 0.04;

/// A joint of a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ChainJoint {
    /// Its number in a pose.
    pub joint: u32,
    /// Where it lies in the bind pose.
    pub position: Vec3,
}

/// Which chains hold on to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Links {
    /// None: hair, tails and ropes.
    #[default]
    None,
    /// Each to the next: a cape.
    Row,
    /// The last to the first too: a skirt.
    Ring,
}

/// How to make chains.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChainOptions {
    /// The default material is leather without lift, which keeps 1 cm from colliders. Tethers are
    /// off, since they would change how a chain swings.
    pub cloth: ClothOptions,
    /// Default [`Links::None`].
    pub links: Links,
    /// [`Paint::Spring`] for every joint. Default 0: limp.
    pub spring: f32,
}

impl Default for ChainOptions {
    fn default() -> Self {
        let material = Material { thickness: 0.01, lift: 0.0, ..Material::LEATHER };
        Self {
            cloth: ClothOptions { material, tethers: false, ..Default::default() },
            links: Links::None,
            spring: 0.0,
        }
    }
}

impl Cloth {
    /// Makes a cloth of chains of joints, each from its root to its tip. A root rides the pose,
    /// unless it branches off another chain. The joints are the first vertices, in their order.
    pub fn from_chains(chains: &[&[ChainJoint]], options: &ChainOptions) -> Result<Self> {
        Self::chains_within(&Room::UNLIMITED, chains, options)
    }

    pub(crate) fn chains_within(
        room: &Room,
        chains: &[&[ChainJoint]],
        options: &ChainOptions,
    ) -> Result<Self> {
        check_amount(options.spring, "spring")?;
        check(chains, options.links)?;
        let (vertices, triangles) = weave(chains, options.links);
        let mesh = MeshBuilder::new(vertices.iter().map(|it| it.position).collect(), triangles);
        let mut cloth = Self::within(room, &mesh.build()?, Winding::Standard, &options.cloth)?;
        let joints: Vec<u32> = vertices.iter().map(|it| it.joint).collect();
        let joint_count = joints.iter().max().map_or(1, |last| last.saturating_add(1));
        let weights = SkinWeights::new(joint_count, 1, joints, vec![1.0; vertices.len()]);
        cloth.bind_skin_within(room, &weights, 0.5)?;

        let hanging: BTreeSet<u32> =
            chains.iter().flat_map(|it| &it[1..]).map(|it| it.joint).collect();
        let mut distances = vec![f32::MAX; vertices.len()];
        for chain in chains {
            let first = cloth.ties.chains.len();
            distances[first] = if hanging.contains(&chain[0].joint) { f32::MAX } else { 0.0 };
            cloth.ties.chains.extend((0..chain.len()).map(|at| ChainLink {
                particle: cloth.surface.vertices[first + at].particle,
                is_tip: at + 1 == chain.len(),
            }));
        }
        cloth.paint(Paint::MaxDistance, &distances)?;
        cloth.paint(Paint::Spring, &vec![options.spring; vertices.len()])?;
        Ok(cloth)
    }

    /// For each joint of the chains, in their order: where it is, and the turn that takes it from
    /// its orientation in the pose to the simulated one. Both are in the cloth's space.
    pub fn chain_joints(&self) -> Result<impl ExactSizeIterator<Item = (Vec3, Quat)>> {
        let links = &self.ties.chains;
        let are_there = links.iter().all(|it| (it.particle as usize) < self.particle_count());
        let skin = self.drive.skin.as_ref().filter(|_| !links.is_empty() && are_there);
        let skin = skin
            .ok_or_else(|| crate::error::error!(InvalidArgument, "the cloth has no bone chains"))?;
        let places = move |at: usize| {
            let particle = links[at].particle as usize;
            (skin.anchor(particle).to, self.particles.shown[particle].position)
        };
        let mut turn = Quat::IDENTITY;
        Ok((0..links.len()).map(move |at| {
            let (posed, shown) = places(at);
            if links[at].is_tip {
                return (shown, std::mem::take(&mut turn));
            }
            // Each bone turns on from its parent by the shortest way, so that the chain never twists.
            let (next_posed, next_shown) = places(at + 1);
            let ways = [turn * (next_posed - posed), next_shown - shown].map(Vec3::try_normalize);
            if let [Some(from), Some(to)] = ways {
                turn = (Quat::from_rotation_arc(from, to) * turn).normalize();
            }
            (shown, turn)
        }))
    }
}

fn check(chains: &[&[ChainJoint]], links: Links) -> Result<()> {
    let (count, least) = (chains.len(), links as usize + 1);
    ensure!(count >= least, "there are {count} chains; these links need {least} or more");
    for (number, chain) in chains.iter().enumerate() {
        ensure!(chain.len() >= 2, "chain {number} has {} joints; it needs 2 or more", chain.len());
        for &ChainJoint { joint, position } in *chain {
            super::options::check_place(position, format_args!("the position of joint {joint}"))?;
        }
        if let Some([from, to]) = chain.windows(2).find(|it| it[0].position == it[1].position) {
            ensure!(
                false,
                "joints {} and {} lie at one place; leave one out",
                from.joint,
                to.joint
            );
        }
    }
    Ok(())
}

fn weave(chains: &[&[ChainJoint]], links: Links) -> (Vec<ChainJoint>, Vec<[u32; 3]>) {
    let (mut vertices, mut triangles) = (chains.concat(), Vec::new());
    let lengths = chains.iter().map(|chain| chain.len() as u32);
    let firsts: Vec<u32> =
        lengths.scan(0, |sum, len| Some(std::mem::replace(sum, *sum + len))).collect();
    // For each chain, how many of its joints are on a strip.
    let mut woven = vec![1; chains.len()];
    let pairs = [0, chains.len() - 1, chains.len()][links as usize];
    for (left, right) in (0..pairs).map(|at| (at, (at + 1) % chains.len())) {
        let rows = chains[left].len().min(chains[right].len());
        [left, right].into_iter().for_each(|at| woven[at] = woven[at].max(rows));
        for [a, b] in (0..rows as u32 - 1).map(|row| [firsts[left] + row, firsts[right] + row]) {
            triangles.extend([[a, a + 1, b + 1], [a, b + 1, b]]);
        }
    }
    let bones = || chains.iter().flat_map(|chain| chain.windows(2));
    let total: f32 = bones().map(|it| it[0].position.distance(it[1].position)).sum();
    let width = WIDTH * total / bones().count() as f32;
    for ((chain, first), woven) in chains.iter().zip(firsts).zip(woven) {
        for (at, bone) in (first..).zip(chain.windows(2)).skip(woven - 1) {
            let way = (bone[1].position - bone[0].position).normalize_or(Vec3::Y);
            let middle = bone[0].position.midpoint(bone[1].position);
            triangles.push([at, at + 1, vertices.len() as u32]);
            vertices.push(ChainJoint {
                position: middle + way.any_orthonormal_vector() * width,
                ..bone[0]
            });
        }
    }
    (vertices, triangles)
}
