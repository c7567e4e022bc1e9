//! A node's mesh in its default pose: morphed by the saved weights, skinned to the saved joints.

use super::Document;
use super::document::element;
use super::primitive::{Detail, Vertices};
use super::schema::{Node, Whole};
use crate::Result;
use crate::error::{ensure, error};
use crate::files::text::quote;
use crate::geometry::check_points;
use crate::level::colliders::Visit;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::mesh::Attribute;
use crate::mesh::draft::{Draft, Stream, mirrors};
use crate::mesh::skinning::{Motion, blend_joints};
use glam::{DAffine3, Mat4, Vec3};

/// Where each node of the file stands, if it is in the scene.
pub(super) struct Skeleton(Vec<Option<DAffine3>>);

impl Skeleton {
    pub(super) fn new(document: &Document, visits: &[Visit]) -> Self {
        let is_needed = !document.root.skins.is_empty();
        let mut worlds = vec![None; if is_needed { document.root.nodes.len() } else { 0 }];
        for visit in visits.iter().rev().filter(|_| is_needed) {
            worlds[visit.node] = Some(visit.world);
        }
        Self(worlds)
    }

    pub(super) fn world(&self, node: usize) -> DAffine3 {
        self.0.get(node).copied().flatten().unwrap_or_default()
    }
}

impl Document<'_> {
    /// Whether a node's mesh follows joints. It then comes in world space, whatever the node's
    /// own transform.
    pub(super) fn is_skinned(&self, node: &Node) -> bool {
        let mesh = node.mesh.and_then(|mesh| self.root.meshes.get(mesh.index()));
        let first = mesh.and_then(|mesh| mesh.primitives.first());
        node.skin.is_some() && first.is_some_and(|it| it.attributes.contains_key("JOINTS_0"))
    }

    /// A node's mesh, as it poses it.
    pub(super) fn posed_mesh(
        &self,
        node: &Node,
        skeleton: &Skeleton,
        detail: Detail,
    ) -> Result<Draft> {
        let Some(index) = node.mesh else { return Ok(Draft::default()) };
        let mesh = element(&self.root.meshes, index, "mesh")?;
        let joints = match node.skin.filter(|_| self.is_skinned(node)) {
            Some(skin) => self.joint_transforms(skin, skeleton)?,
            None => Vec::new(),
        };
        let mut whole = Draft::default();
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            let mut add = || {
                let Some((mut part, vertices)) = self.primitive(primitive, detail)? else {
                    return Ok(());
                };
                morph(&mut part, &vertices, node.weights.as_ref().unwrap_or(&mesh.weights))?;
                skin(&mut part, &vertices, &joints)?;
                if !joints.is_empty() || !primitive.targets.is_empty() {
                    check_points(&part.positions, "its posed positions")?;
                }
                if detail == Detail::Everything {
                    add_skin(
                        &mut part,
                        &vertices,
                        if joints.is_empty() { 0 } else { self.shading.joint_sets },
                    )?;
                    self.complete_shading(&mut part, primitive)?;
                }
                whole.append(part)
            };
            add().map_err(|error| {
                let name = mesh.name.as_ref().map(|name| format!(" ({})", quote(name)));
                error.within(format_args!(
                    "mesh {index}{}, primitive {number}",
                    name.unwrap_or_default()
                ))
            })?;
        }
        Ok(whole)
    }

    /// For each of a skin's joints, the map from the mesh's space to its own.
    pub(super) fn inverse_binds(&self, index: Whole) -> Result<Vec<Mat4>> {
        let skin = element(&self.root.skins, index, "skin")?;
        self.take_bytes((skin.joints.len() * size_of::<DAffine3>()) as u64)?;
        let matrices: Vec<[f32; 16]> = match skin.inverse_bind_matrices {
            Some(accessor) => self.floats(accessor, None)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        let (held, needed) = (matrices.len(), skin.joints.len());
        ensure!(held >= needed, BadFile, "skin {index} has {held} matrices for {needed} joints");
        try_collect(needed, matrices[..needed].iter().map(Mat4::from_cols_array))
    }

    /// For each joint, the map from the bind pose to the world.
    pub(super) fn joint_transforms(
        &self,
        index: Whole,
        skeleton: &Skeleton,
    ) -> Result<Vec<DAffine3>> {
        let inverse_binds = self.inverse_binds(index)?;
        let transform = |(&joint, inverse_bind): (&Whole, &Mat4)| {
            let inverse_bind = DAffine3::from_mat4(inverse_bind.as_dmat4());
            ensure!(
                inverse_bind.is_finite(),
                BadFile,
                "skin {index} has a matrix that is not finite"
            );
            let world = element(&skeleton.0, joint, "the joint node")?;
            Ok(world.map_or(DAffine3::IDENTITY, |world| world * inverse_bind))
        };
        self.root.skins[index.index()].joints.iter().zip(&inverse_binds).map(transform).collect()
    }
}

fn morph(part: &mut Draft, vertices: &Vertices, weights: &[f32]) -> Result<()> {
    let targets = vertices.primitive.targets.iter().zip(weights);
    for (target, &weight) in targets.filter(|(_, weight)| **weight != 0.0) {
        if let Some(&accessor) = target.get("POSITION") {
            let moves: Vec<Vec3> = vertices.read(accessor)?;
            part.positions.iter_mut().zip(moves).for_each(|(at, by)| *at += by * weight);
        }
        for (name, attribute) in [("NORMAL", Attribute::Normal), ("TANGENT", Attribute::Tangent)] {
            if let Some((&accessor, stream)) = target.get(name).zip(part.stream_mut(attribute)) {
                let moves: Vec<Vec3> = vertices.read(accessor)?;
                for (value, by) in stream.values.chunks_exact_mut(stream.components).zip(moves) {
                    (Vec3::from_slice(value) + by * weight).write_to_slice(value);
                }
            }
        }
    }
    Ok(())
}

fn skin(part: &mut Draft, vertices: &Vertices, joints: &[DAffine3]) -> Result<()> {
    let Some(first) = joints.first() else { return Ok(()) };
    // Most files are saved in their bind pose. Blending would only add rounding, which parts
    // vertices that share a position but not their weights.
    let reach = part.positions.iter().fold(0.0f32, |reach, at| reach.max(at.abs().max_element()));
    let agree = |a: &DAffine3, b: &DAffine3| {
        let tolerance = 1e-4 * a.matrix3.x_axis.length();
        a.matrix3.abs_diff_eq(b.matrix3, tolerance)
            && a.translation.abs_diff_eq(b.translation, tolerance * f64::from(reach))
    };
    if joints.iter().all(|joint| agree(first, joint)) {
        part.transform(if agree(first, &DAffine3::IDENTITY) { &DAffine3::IDENTITY } else { first });
        return Ok(());
    }

    let mut sets = Vec::new();
    for set in 0.. {
        let numbers: Option<Vec<[f32; 4]>> = vertices.attribute(&format!("JOINTS_{set}"))?;
        let weights: Option<Vec<[f32; 4]>> = vertices.attribute(&format!("WEIGHTS_{set}"))?;
        let Some(set) = numbers.zip(weights) else { break };
        sets.push(set);
    }
    let count = joints.len();
    let motion = |joint: &DAffine3| Motion::new(joint.matrix3, joint.translation);
    let motions = try_collect(count, joints.iter().map(motion))?;
    let mut blends = try_with_capacity(part.positions.len())?;
    let mut is_mirrored = try_with_capacity(part.positions.len())?;
    let mut influences = try_with_capacity(4 * sets.len())?;
    for vertex in 0..part.positions.len() {
        let mut total = 0.0;
        for (numbers, weights) in &sets {
            for (&number, &weight) in numbers[vertex].iter().zip(&weights[vertex]) {
                if weight > 0.0 {
                    let past = || error!(BadFile, "its joint {number} is past the skin's {count}");
                    influences.push((motions.get(number as usize).ok_or_else(past)?, weight));
                    total += f64::from(weight);
                }
            }
        }
        // A blend of sound joints may itself be inside out, so the heaviest joint decides.
        let heaviest = influences.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        is_mirrored.push(mirrors(heaviest.map_or(&first.matrix3, |it| &it.0.linear)));
        // A file's weights need not add up to one.
        blends.push(blend_joints(Motion::ZERO, influences.drain(..)).map_or(*first, |sum| {
            DAffine3::from_mat3_translation(sum.linear / total, sum.shift / total)
        }));
    }
    part.deform(|vertex| blends[vertex]);
    for triangle in &mut part.triangles {
        if triangle.iter().filter(|&&vertex| is_mirrored[vertex as usize]).count() > 1 {
            triangle.swap(1, 2);
        }
    }
    Ok(())
}

/// Adds so many sets of four influences, with weights that add up to one.
pub(super) fn add_skin(part: &mut Draft, vertices: &Vertices, sets: usize) -> Result<()> {
    let (count, components) = (part.positions.len(), 4 * sets);
    for (name, attribute) in [("JOINTS", Attribute::Joints), ("WEIGHTS", Attribute::Weights)]
        .into_iter()
        .filter(|_| sets > 0)
    {
        let mut values = try_filled(0.0, count * components)?;
        for set in 0..sets {
            let given: Vec<[f32; 4]> =
                vertices.attribute(&format!("{name}_{set}"))?.unwrap_or_default();
            values
                .chunks_exact_mut(components)
                .zip(given)
                .for_each(|(to, from)| to[4 * set..][..4].copy_from_slice(&from));
        }
        for weights in
            values.chunks_exact_mut(components).filter(|_| attribute == Attribute::Weights)
        {
            let total: f32 = weights.iter().filter(|&&weight| weight > 0.0).sum();
            weights.iter_mut().filter(|_| total > 0.0).for_each(|weight| *weight /= total);
        }
        part.streams.push(Stream { attribute, components, values });
    }
    Ok(())
}
