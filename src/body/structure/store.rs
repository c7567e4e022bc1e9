//! Saves a structure and loads it again. `docs/structure-format.md` describes the layout.

use super::anchor::Anchor;
use super::loads::NOWHERE;
use super::member::{Member, MemberId, MemberOptions};
use super::options::{Strength, StructureOptions};
use super::section::Section;
use super::spring::Screw;
use super::state::{Push, Structure};
use crate::body::Compound;
use crate::geometry::{Plane, Transform};
use crate::limits::check_limit;
use crate::memory::try_filled;
use crate::record::{FileKind, Reader, Writer, require};
use crate::{Limits, Result};
use glam::{DMat3, DVec3};
use std::collections::BTreeMap;
use std::sync::Arc;

const FILE: FileKind = FileKind { magic: *b"KrfB", format: 1, name: "structure" };

fn write_transform(writer: &mut Writer, transform: &Transform) {
    writer.value((transform.linear(), transform.translation()));
}

fn read_transform(reader: &mut Reader) -> Result<Transform> {
    let (linear, translation) = reader.value::<(DMat3, DVec3)>()?;
    Transform::new(linear, translation)
}

impl Structure {
    /// All of it but the last step's report, as bytes that later releases load too.
    pub fn save(&self) -> Result<Vec<u8>> {
        FileKind::to_bytes(self.saved_len()?, |len, sink| self.write(len, sink))
    }

    /// How many words it takes.
    pub(crate) fn saved_len(&self) -> Result<usize> {
        self.members().try_for_each(|member| member.compound.prepare_to_save())?;
        Ok(FileKind::len(|writer| self.write_body(writer)))
    }

    /// `len` is from [`Self::saved_len`].
    pub(crate) fn write(&self, len: usize, sink: &mut dyn FnMut(&[u32])) {
        FILE.write(len, sink, |writer| self.write_body(writer));
    }

    fn write_body(&self, writer: &mut Writer) {
        let (graph, options) = (&self.graph, &self.options);
        writer.value((options.gravity, [options.gap, options.impulse_duration]));
        writer.value((self.next_id, graph.work));
        writer.value(self.anchors.len() as u32);
        self.anchors.iter().for_each(|anchor| anchor.save(writer));

        let mut numbers = BTreeMap::new();
        writer.value(graph.slots.len() as u32);
        for node in graph.slots.values().map(|&slot| &graph.nodes[slot]) {
            let (Member { id, parent, compound, options, .. }, known) =
                (&node.member, numbers.len());
            let number = *numbers.entry(Arc::as_ptr(compound)).or_insert(known);
            writer.value([*id, parent.unwrap_or(0), number as u32]);
            if number == known {
                compound.write_body(writer);
            }
            write_transform(writer, &options.transform);
            writer.value((options.strength, options.user));
            let counts = u32::from(node.streak) | u32::from(node.restarts) << 16;
            writer.value((node.member.is_anchored, (node.motion, counts)));
        }
        let id_of = |slot: u32| graph.nodes[slot].member.id;
        writer.value(graph.bonds.len() as u32);
        for bond in graph.ordered_bonds() {
            writer
                .value((bond.ends.map(id_of), (bond.section, [bond.health, bond.load, bond.gap])));
        }
        writer.list(graph.disturbed.iter().copied());
        writer.list(self.pushes.iter().map(|(&id, &push)| (id, push)));
        writer.value(graph.islands.len() as u32);
        for island in graph.islands.values() {
            let (solver, count) = (&island.solver, island.members.len());
            writer.value((id_of(island.members[0]), solver.progress));
            for screws in [&solver.motions, &solver.residuals, &solver.directions] {
                writer.slice(&screws[..count]);
            }
        }
    }

    /// The structure that was saved, which goes on with the same bits.
    pub fn load(bytes: &[u8], limits: &Limits) -> Result<Self> {
        crate::fault::point!();
        FILE.read(bytes, limits, |reader| {
            let (gravity, [gap, impulse_duration]) = reader.value::<(DVec3, [f64; 2])>()?;
            let options = StructureOptions { gravity, gap, impulse_duration, limits: *limits };
            let mut loaded = Self::new(options)?;
            (loaded.next_id, loaded.graph.work) = reader.value::<(u32, u64)>()?;
            require(loaded.next_id > 0 && loaded.graph.work < 1 << 62)?;
            loaded.anchors = reader.each(Anchor::load)?;
            loaded.anchor_bytes = loaded.anchors.iter().map(Anchor::bytes).sum();
            check_limit(loaded.anchors.len() as u64, "anchors", limits.max_nodes, "max_nodes")?;
            loaded.read_members(reader, limits)?;
            loaded.read_bonds(reader)?;
            loaded.read_loads(reader)?;
            loaded.check_room(0).map(|()| loaded)
        })
    }

    fn read_members(&mut self, reader: &mut Reader, limits: &Limits) -> Result<()> {
        let (count, mut compounds, mut last) = (reader.value::<u32>()?, Vec::new(), 0);
        check_limit(count.into(), "members", limits.max_nodes, "max_nodes")?;
        for _ in 0..count {
            let [id, parent, number] = reader.value::<[u32; 3]>()?;
            require(last < id && id < self.next_id && parent < id)?;
            require(number as usize <= compounds.len())?;
            if number as usize == compounds.len() {
                compounds.push(Arc::new(Compound::read(reader, limits)?));
            }
            let (transform, (strength, user)) =
                (read_transform(reader)?, reader.value::<(Strength, u64)>()?);
            let (is_anchored, (motion, counts)) = reader.value::<(bool, (Screw, u32))>()?;
            require(motion.is_finite())?;
            let (ids, options) =
                ((id, (parent > 0).then_some(parent)), MemberOptions { transform, strength, user });
            let member = Member::new(ids, compounds[number as usize].clone(), options)?;
            self.graph.reserve(1, 0)?;
            let slot = self.graph.insert(Member { is_anchored, ..member });
            let node = &mut self.graph.nodes[slot];
            (node.motion, node.streak, node.restarts) =
                (motion, counts as u16, (counts >> 16) as u16);
            self.check_room(0)?;
            last = id;
        }
        Ok(())
    }

    fn read_bonds(&mut self, reader: &mut Reader) -> Result<()> {
        type Saved = ([MemberId; 2], (Section, [f64; 3]));
        let bonds = reader.list(|&([a, b], (section, [health, load, gap])): &Saved| {
            let is_in_range =
                health > 0.0 && health <= 1.0 && load >= 0.0 && (0.0..=1e12).contains(&gap);
            a < b && section.is_sound() && is_in_range
        })?;
        require(bonds.iter().map(|bond| bond.0).is_sorted_by(|a, b| a < b))?;
        let graph = &mut self.graph;
        graph.reserve(0, bonds.len())?;
        for ([a, b], (section, [health, load, gap])) in bonds.iter() {
            let bond = graph.join([graph.slot_of(a)?, graph.slot_of(b)?], section, health, gap);
            graph.bonds[bond].load = load;
        }
        // Nothing was removed yet, so the slots are in use from zero up.
        for slot in 0..graph.nodes.len() as u32 {
            if graph.nodes[slot].member.is_anchored {
                graph.hold(slot);
            }
        }
        Ok(())
    }

    fn read_loads(&mut self, reader: &mut Reader) -> Result<()> {
        let graph = &mut self.graph;
        graph.disturbed = reader.list(|id| graph.slots.contains_key(id))?.iter().collect();
        let pushes = reader.list(|(id, push): &(MemberId, Push)| {
            let forces = [push.fresh, push.waiting, push.applied];
            graph.slots.contains_key(id) && forces.iter().all(Screw::is_finite)
        })?;
        self.pushes = pushes.iter().collect();
        let mut places = try_filled(NOWHERE, graph.nodes.len())?;
        for _ in 0..reader.value::<u32>()? {
            let (id, progress) = reader.value()?;
            let slot = graph.slot_of(id)?;
            let node = &graph.nodes[slot];
            require(node.is_held && !node.member.is_anchored && places[slot as usize] == NOWHERE)?;
            let mut island = graph.island_of(slot, &mut places)?;
            let (solver, count) = (&mut island.solver, island.members.len());
            solver.progress = progress;
            for screws in [&mut solver.motions, &mut solver.residuals, &mut solver.directions] {
                reader.overwrite(&mut screws[..count], Screw::is_finite)?;
            }
            graph.begin(island);
        }
        Ok(())
    }
}

impl Anchor {
    fn save(&self, writer: &mut Writer) {
        match self {
            Self::HalfSpace(plane) => writer.value((true, (plane.normal(), plane.distance()))),
            Self::Convex { points, radius, transform } => {
                writer.value((false, *radius));
                write_transform(writer, transform);
                writer.slice(points);
            }
        }
    }

    fn load(reader: &mut Reader) -> Result<Self> {
        if reader.value::<bool>()? {
            let (normal, distance) = reader.value::<(DVec3, f64)>()?;
            require(normal.is_normalized() && distance.is_finite())?;
            return Ok(Self::HalfSpace(Plane::of_unit_normal(normal, distance)));
        }
        let (radius, transform) = (reader.value()?, read_transform(reader)?);
        let anchor = Self::Convex { points: reader.list(|_| true)?.to_vec()?, radius, transform };
        anchor.check().map(|()| anchor)
    }
}
