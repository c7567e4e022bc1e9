//! Reads a scene as the parts of a compound: each mesh as it is bound, on one skeleton.

use super::Document;
use super::document::element;
use super::pose::{Skeleton, add_skin};
use super::primitive::{Detail, Vertices};
use super::schema::{Node, Whole};
use crate::body::{CompoundBuilder, Joint, MAX_JOINTS, Material, Part};
use crate::files::source::ReadBuffer;
use crate::files::source::{Source, Surroundings};
use crate::level::colliders::Visit;
use crate::limits::check_limit;
use crate::memory::{try_collect, try_grow, try_with_capacity};
use crate::mesh::draft::{Draft, Stream};
use crate::mesh::{Attribute, Mesh};
use crate::{Limits, Result};
use glam::{DAffine3, DMat4};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most that a mesh may have, and so all of a file's meshes together.
const MAX_MORPH_TARGETS: u32 = 1024;

/// The joints of all the skins. Skins that bind a node alike share its joint.
#[derive(Default)]
struct Joints {
    all: Vec<Joint>,
    nodes: Vec<usize>,
    by_binding: BTreeMap<(usize, [u32; 16]), u32>,
    /// The first joint of each node that has one.
    by_node: BTreeMap<usize, u32>,
    /// For each skin, the numbers of its joints.
    by_skin: BTreeMap<usize, Vec<u32>>,
}

pub(in crate::files) fn read_parts(
    source: Source,
    surroundings: Surroundings,
    read_buffer: Option<ReadBuffer>,
    limits: &Limits,
) -> Result<CompoundBuilder> {
    let document = Document::open(source, surroundings, read_buffer, limits)?;
    let visits = document.walk()?;
    document.check_size(&visits)?;
    let (skeleton, mut joints) = (Skeleton::new(&document, &visits), Joints::default());
    let nodes = visits.iter().map(|visit| &document.root.nodes[visit.node]);
    for skin in nodes.filter(|node| document.is_skinned(node)).filter_map(|node| node.skin) {
        joints.add(&document, skin, &skeleton)?;
    }
    // For each visit, the nearest one at or above it that is a joint.
    let mut carriers: Vec<Option<(u32, usize)>> = try_with_capacity(visits.len())?;
    for (at, visit) in visits.iter().enumerate() {
        let (above, own) =
            (visit.parent.and_then(|it| carriers[it]), joints.by_node.get(&visit.node));
        if let Some(&joint) = own {
            joints.all[joint as usize].parent = above.map(|(parent, _)| parent);
        }
        carriers.push(own.map(|&joint| (joint, at)).or(above));
    }
    // A node that is bound twice has its second joint under its first.
    for (joint, number) in joints.all.iter_mut().zip(0..) {
        let first = joints.by_node[&joints.nodes[number as usize]];
        joint.parent = if first == number { joint.parent } else { Some(first) };
    }

    let (mut builder, mut targets) = (CompoundBuilder { limits: *limits, ..Default::default() }, 0);
    for (visit, carrier) in visits.iter().zip(carriers).filter(|it| !it.0.is_hidden) {
        let carrier = carrier.map(|(joint, at)| (joint, &visits[at].world));
        let added = document.add_parts(visit, (&joints, carrier), &mut targets, &mut builder.parts);
        added.map_err(document.within_node(visit.node))?;
    }
    let material = |it: &super::schema::Material| Material {
        name: it.name.as_str().unwrap_or_default().into(),
        color: [1.0; 4],
    };
    builder.materials =
        try_collect(document.root.materials.len(), document.root.materials.iter().map(material))?;
    Ok(CompoundBuilder { joints: joints.all, ..builder })
}

impl Joints {
    fn add(&mut self, document: &Document, skin: Whole, skeleton: &Skeleton) -> Result<()> {
        if self.by_skin.contains_key(&skin.index()) {
            return Ok(());
        }
        let (rests, inverse_binds) =
            (document.joint_transforms(skin, skeleton)?, document.inverse_binds(skin)?);
        let (nodes, mut numbers) =
            (&document.root.skins[skin.index()].joints, try_with_capacity(rests.len())?);
        for ((node, rest), inverse_bind) in
            nodes.iter().map(|it| it.index()).zip(rests).zip(inverse_binds)
        {
            let (key, next) =
                ((node, inverse_bind.to_cols_array().map(f32::to_bits)), self.all.len() as u32);
            let number = *self.by_binding.entry(key).or_insert(next);
            if number == next {
                check_limit(u64::from(next) + 1, "joints", MAX_JOINTS, "2^14")?;
                let name = document.root.nodes[node].name.clone().unwrap_or_default();
                document.take_bytes(name.len() as u64)?;
                self.all.push(Joint {
                    parent: None,
                    name,
                    inverse_bind,
                    rest: DMat4::from(rest).as_mat4(),
                });
                self.nodes.push(node);
                self.by_node.entry(node).or_insert(number);
            }
            numbers.push(number);
        }
        self.by_skin.insert(skin.index(), numbers);
        Ok(())
    }
}

impl Document<'_> {
    /// `carrier` is the joint that the node hangs from, and where that stands in the file's pose.
    fn add_parts(
        &self,
        visit: &Visit,
        (joints, carrier): (&Joints, Option<(u32, &DAffine3)>),
        targets: &mut u32,
        parts: &mut Vec<Part>,
    ) -> Result<()> {
        let node = &self.root.nodes[visit.node];
        let Some(mesh) = self.bound_mesh(node, targets)? else { return Ok(()) };
        let mut part =
            Part { name: node.name.clone().unwrap_or_default(), ..Part::new(Arc::new(mesh)) };
        let mut to_bind = DAffine3::IDENTITY;
        if let Some(skin) = node.skin.filter(|_| self.is_skinned(node)) {
            part.joint_map.clone_from(&joints.by_skin[&skin.index()]);
        } else if let Some((joint, world)) = carrier {
            let inverse_bind =
                DAffine3::from_mat4(joints.all[joint as usize].inverse_bind.as_dmat4());
            // A joint that the file has scaled to nothing hides what rides it.
            to_bind = Some((*world * inverse_bind).inverse())
                .filter(DAffine3::is_finite)
                .unwrap_or(to_bind);
            part.joint = Some(joint);
        }
        let places = self.placements(visit)?;
        self.take_bytes((places.len() * (size_of::<Part>() + part.name.len())) as u64)?;
        try_grow(parts, places.len())?;
        parts.extend(
            places.iter().map(|place| Part { transform: to_bind * *place, ..part.clone() }),
        );
        Ok(())
    }

    /// A node's mesh with its skin, and its morph targets numbered from `targets` on.
    fn bound_mesh(&self, node: &Node, targets: &mut u32) -> Result<Option<Mesh>> {
        let Some(index) = node.mesh else { return Ok(None) };
        let (primitives, first) =
            (&element(&self.root.meshes, index, "mesh")?.primitives, *targets);
        let count = primitives.iter().map(|it| it.targets.len() as u64).max().unwrap_or(0);
        check_limit(u64::from(first) + count, "morph targets", MAX_MORPH_TARGETS, "1024")?;
        *targets += count as u32;
        let has = |name: &str| primitives.iter().any(|it| it.attributes.contains_key(name));
        let sets = if self.is_skinned(node) { 1 + usize::from(has("JOINTS_1")) } else { 0 };
        let mut whole = Draft::default();
        for (number, primitive) in primitives.iter().enumerate() {
            let mut add = || {
                let Some((mut part, vertices)) = self.primitive(primitive, Detail::Everything)?
                else {
                    return Ok(());
                };
                add_skin(&mut part, &vertices, sets)?;
                add_morph_targets(&mut part, &vertices, first as u16)?;
                self.complete_shading(&mut part, primitive)?;
                // Each primitive is padded to the attributes of all.
                let streams = whole.streams.len() + part.streams.len();
                self.take_bytes((16 * streams * part.positions.len()) as u64)?;
                whole.append(part)
            };
            add()
                .map_err(|error| error.within(format_args!("mesh {index}, primitive {number}")))?;
        }
        (!whole.triangles.is_empty()).then(|| whole.into_mesh()).transpose()
    }
}

fn add_morph_targets(part: &mut Draft, vertices: &Vertices, first: u16) -> Result<()> {
    for (target, number) in vertices.primitive.targets.iter().zip(first..) {
        for (name, attribute) in [
            ("POSITION", Attribute::MorphPosition(number)),
            ("NORMAL", Attribute::MorphNormal(number)),
            ("TANGENT", Attribute::MorphTangent(number)),
        ] {
            if let Some(&accessor) = target.get(name) {
                let values = vertices.read::<3, [f32; 3]>(accessor)?.into_flattened();
                part.streams.push(Stream { attribute, components: 3, values });
            }
        }
    }
    Ok(())
}
