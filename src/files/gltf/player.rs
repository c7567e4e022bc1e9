//! Plays an animation of a model's skeleton.

use super::Document;
use super::animation::Animation;
use super::pose::Skeleton;
use super::provenance::JoinedSkin;
use super::schema::Node;
use crate::Result;
use crate::error::ensure;
use crate::files::format::Format;
use crate::files::{LevelFile, ReadOptions};
use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4};

/// A node's translation, rotation and scale.
type Local = (DVec3, DQuat, DVec3);

/// Gives the poses of one animation, for the mesh that [`read_model`](crate::files::read_model)
/// reads from the same file.
pub struct Player<'a> {
    file: LevelFile<'a>,
    document: Document<'a>,
    animation: Animation,
    seconds: f64,
    rest: Vec<Local>,
    /// Each joint's node, and the inverse of where that stands at rest.
    joints: Vec<(usize, DAffine3)>,
}

impl std::fmt::Debug for Player<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Player").field("joints", &self.joints.len()).finish_non_exhaustive()
    }
}

fn local_of(node: &Node) -> Local {
    let turn = node.rotation.and_then(|it| glam::DVec4::from(it).try_normalize());
    (
        node.translation.map_or(DVec3::ZERO, DVec3::from),
        turn.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        node.scale.map_or(DVec3::ONE, DVec3::from),
    )
}

fn set_local(node: &mut Node, (translation, rotation, scale): Local) {
    (node.translation, node.rotation, node.scale) =
        (Some(translation.into()), Some(rotation.into()), Some(scale.into()));
}

impl<'a> Player<'a> {
    /// Opens the animation of this name or number in a glTF or GLB file.
    pub fn open(file: &LevelFile<'a>, options: &ReadOptions, name: &str) -> Result<Self> {
        let open = || {
            let (source, surroundings) = file.open(options)?;
            ensure!(Format::of(&source, file.path)? == Format::Gltf, "it has no animations");
            let document = Document::open(source, surroundings, file.read_buffer, &options.limits)?;
            let (animation, visits) = (document.animation(name)?, document.walk()?);
            let skeleton = Skeleton::new(&document, &visits);
            let nodes = JoinedSkin::new(&document, &visits).map(|skin| skin.nodes());
            let inverse = |node| Some(skeleton.world(node).inverse()).filter(DAffine3::is_finite);
            let joints =
                nodes.into_iter().flatten().map(|node| (node, inverse(node).unwrap_or_default()));
            Ok(Self {
                file: *file,
                seconds: document.seconds_of(&animation)?,
                rest: document.root.nodes.iter().map(local_of).collect(),
                joints: joints.collect(),
                animation,
                document,
            })
        };
        open().map_err(|error| file.blame(error))
    }

    /// The time of its last key.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// For each joint, the matrix from the model as it was read to a share of the way from there to
    /// the animation's pose at some time.
    pub fn pose(&mut self, seconds: f64, share: f64) -> Result<Vec<Mat4>> {
        let Self { document, animation, rest, joints, .. } = self;
        let taken = document.bytes_taken.get();
        let mut pose = || {
            document
                .root
                .nodes
                .iter_mut()
                .zip(&*rest)
                .for_each(|(node, &rest)| set_local(node, rest));
            document.play(animation, seconds)?;
            for (node, from) in document.root.nodes.iter_mut().zip(&*rest) {
                let to = local_of(node);
                set_local(
                    node,
                    (from.0.lerp(to.0, share), from.1.slerp(to.1, share), from.2.lerp(to.2, share)),
                );
            }
            let skeleton = Skeleton::new(document, &document.walk()?);
            let matrix = |&(node, inverse): &(usize, DAffine3)| {
                DMat4::from(skeleton.world(node) * inverse).as_mat4()
            };
            Ok(joints.iter().map(matrix).collect())
        };
        let pose = pose().map_err(|error| self.file.blame(error));
        // Each pose has the limits to itself.
        document.bytes_taken.set(taken);
        pose
    }
}
