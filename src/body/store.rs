//! Saves a compound and loads it again. `docs/compound-format.md` describes the layout.

use super::compound::{Collider, Compound};
use super::makeup::{Density, Joint, Makeup, Material, PartFormat};
use crate::convex::Hull;
use crate::error::{ensure, error};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_with_capacity};
use crate::mesh::{Attribute, Closure, Layout, Mesh, Winding};
use crate::record::{Checksum, Reader, Writer, damaged, require};
use crate::{ErrorKind, Limits, Result};
use glam::Mat4;
use std::sync::Arc;

const MAGIC: [u8; 4] = *b"KrfC";
/// Every earlier format must stay readable.
const FORMAT: u32 = 1;
/// The magic word, the format, and the length of the whole in words.
const HEADER_WORDS: usize = 4;
/// Stands for no joint, and for no collider.
const NONE: u32 = u32::MAX;

fn optional(word: u32) -> Option<u32> {
    Some(word).filter(|&word| word != NONE)
}

impl Compound {
    /// Whether some bytes start as a saved compound does.
    pub fn is_saved(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC)
    }

    /// All of it, as bytes that later releases load too.
    pub fn save(&self) -> Result<Vec<u8>> {
        let len = self.saved_len()?;
        let mut bytes = try_with_capacity(4 * len)?;
        self.write(len, &mut |words| {
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()))
        });
        Ok(bytes)
    }

    /// How many words it takes.
    pub(crate) fn saved_len(&self) -> Result<usize> {
        if self.mesh.closure == Closure::Unknown {
            self.mesh.solid()?;
        }
        Ok(Writer::run(None, |writer| self.write_body(0, writer))
            + Checksum::default().words().len())
    }

    /// `len` is from [`Self::saved_len`].
    pub(crate) fn write(&self, len: usize, sink: &mut dyn FnMut(&[u32])) {
        Writer::run_with_checksum(sink, |writer| self.write_body(len, writer));
    }

    fn write_body(&self, len: usize, writer: &mut Writer) {
        writer.value(([u32::from_le_bytes(MAGIC), FORMAT], len as u64));
        writer.value(self.id);
        self.makeup.save(writer);
        self.mesh.save(writer);
        writer.slice(&self.owned_joints);
        writer.value(self.colliders.len() as u32);
        for Collider { hull, joint, source, is_trimmed } in &self.colliders {
            writer.value(([joint.unwrap_or(NONE), source.unwrap_or(NONE)], *is_trimmed));
            hull.save(writer);
        }
    }

    /// The compound that was saved, which cuts to the same bits.
    pub fn load(bytes: &[u8], limits: &Limits) -> Result<Self> {
        crate::fault::point!();
        check_header(bytes)?;
        check_limit(bytes.len() as u64, "bytes", limits.max_bytes, "max_bytes")?;
        let copy;
        // Kerf builds for little-endian machines only.
        let words = match bytemuck::try_cast_slice(bytes) {
            Ok(words) => words,
            Err(_) => {
                copy = try_collect(
                    bytes.len() / 4,
                    bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)),
                )?;
                &copy[..]
            }
        };
        let read = || {
            let body = Checksum::strip(words)?.get(HEADER_WORDS..).ok_or_else(damaged)?;
            Self::read(&mut Reader(body), limits)
        };
        read().map_err(|error| match error.kind() {
            ErrorKind::InvalidArgument => error!(BadFile, "it is no sound compound: {error}"),
            _ => error,
        })
    }

    fn read(reader: &mut Reader, limits: &Limits) -> Result<Self> {
        let (id, makeup) = (reader.value()?, Makeup::load(reader, limits)?);
        let mesh = Mesh::load(reader, makeup.layout().with_parts(), limits)?;
        let (part_count, joint_count) = (makeup.parts.len() as f32, makeup.joints.len());
        let is_part = |part: &[f32]| (0.0..part_count).contains(&part[0]);
        require(mesh.attribute(Attribute::PART).is_some_and(|mut parts| parts.all(is_part)))?;
        require(!mesh.triangles.is_empty())?;
        let is_joint = |&joint: &u32| (joint as usize) < joint_count;
        let owned_joints = reader.list(is_joint)?.to_vec()?;
        require(owned_joints.is_sorted_by(|a, b| a < b))?;
        let colliders = reader.each(|reader| {
            let (numbers, is_trimmed) = reader.value::<([u32; 2], bool)>()?;
            let [joint, source] = numbers.map(optional);
            require(joint.iter().all(is_joint))?;
            Ok(Collider { hull: Arc::new(Hull::load(reader)?), joint, source, is_trimmed })
        })?;
        check_limit(colliders.len() as u64, "colliders", limits.max_nodes, "max_nodes")?;
        require(reader.0.is_empty())?;
        Ok(Self { colliders, owned_joints, ..Self::new(Arc::new(mesh), Arc::new(makeup), id)? })
    }
}

/// Refuses what is no compound of this length, before any more of it is read.
fn check_header(bytes: &[u8]) -> Result<()> {
    let (len, is_ours) = (bytes.len() as u64, bytes.iter().zip(MAGIC).all(|(&a, b)| a == b));
    ensure!(is_ours, BadFile, "it is not a saved compound");
    let Some(header) = bytes.as_chunks::<4>().0.first_chunk::<HEADER_WORDS>() else {
        return Err(error!(BadFile, "it is cut short: it has only {len} bytes"));
    };
    let [_, format, low, high] = header.map(u32::from_le_bytes);
    ensure!(format > 0, BadFile, "it is damaged: it has format 0");
    ensure!(
        format <= FORMAT,
        Unsupported,
        "it has format {format}, from a later release; this one reads up to {FORMAT}"
    );
    let saved = (u64::from(low) | u64::from(high) << 32).saturating_mul(4);
    ensure!(
        saved == len,
        BadFile,
        "it is cut short or damaged: it has {len} bytes, but was saved with {saved}"
    );
    Ok(())
}

impl Makeup {
    fn save(&self, writer: &mut Writer) {
        writer.value((self.density.value, [self.density.is_bound, self.v_points_up]));
        writer.value(self.parts.len() as u32);
        for part in &self.parts {
            writer.text(&part.name);
            part.layout.save(writer);
            part.winding.save(writer);
            writer.value(part.is_attachment);
        }
        writer.value(self.joints.len() as u32);
        for joint in &self.joints {
            writer.text(&joint.name);
            writer.value((
                joint.parent.unwrap_or(NONE),
                [joint.inverse_bind, joint.rest].map(|it| it.to_cols_array()),
            ));
        }
        writer.value(self.materials.len() as u32);
        for material in &self.materials {
            writer.text(&material.name);
            writer.value(material.color);
        }
    }

    fn load(reader: &mut Reader, limits: &Limits) -> Result<Self> {
        let (value, [is_bound, v_points_up]) = reader.value::<(f64, [bool; 2])>()?;
        require((1e-100..=1e100).contains(&value))?;
        let parts = reader.each(|reader| {
            let (name, layout, winding) =
                (reader.text()?, Layout::load(reader)?, Winding::load(reader)?);
            Ok(PartFormat { name, layout, winding, is_attachment: reader.value()? })
        })?;
        check_limit(parts.len() as u64, "parts", limits.max_nodes, "max_nodes")?;
        let joints = reader.each(|reader| {
            let (name, (parent, matrices)) =
                (reader.text()?, reader.value::<(u32, [[f32; 16]; 2])>()?);
            let [inverse_bind, rest] = matrices.each_ref().map(Mat4::from_cols_array);
            Ok(Joint { parent: optional(parent), name, inverse_bind, rest })
        })?;
        let materials =
            reader.each(|reader| Ok(Material { name: reader.text()?, color: reader.value()? }))?;
        Self::new(parts, joints, (materials, v_points_up), Density { value, is_bound })
    }
}
