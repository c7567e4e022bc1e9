//! Saves a dressed garment and loads it again. `docs/cloth-state.md` describes the layout.

use super::body::with_influences;
use super::influences::Influences;
use super::outfit::MAX_CAPSULES;
use crate::cloth::detail::Detail;
use crate::cloth::object::Cloth;
use crate::cloth::room::Room;
use crate::cloth::ties::{Figure, Wearer};
use crate::mesh::{MeshBuilder, Winding};
use crate::record::{FileKind, Reader, Writer, require};
use crate::{Limits, Result};
use std::sync::Arc;

const FILE: FileKind = FileKind { magic: *b"KrfG", format: 1, name: "garment" };

/// A cloth and its detail, ready to be written.
pub(crate) struct SavedGarment<'a> {
    cloth: &'a Cloth,
    detail: &'a Detail,
    /// Those of a body's mesh.
    influences: Vec<Influences>,
}

impl<'a> SavedGarment<'a> {
    pub(crate) fn new(cloth: &'a Cloth, detail: &'a Detail) -> Result<Self> {
        let influences = match cloth.ties.wearer.as_ref().map(|it| &it.figure) {
            Some(Figure::Mesh(mesh)) => Influences::of_mesh(mesh)?,
            _ => None,
        };
        Ok(Self { cloth, detail, influences: influences.unwrap_or_default() })
    }

    /// In words.
    pub(crate) fn len(&self) -> usize {
        FileKind::len(|writer| self.write_body(writer))
    }

    pub(crate) fn write(&self, len: usize, sink: &mut dyn FnMut(&[u32])) {
        FILE.write(len, sink, |writer| self.write_body(writer));
    }

    fn write_body(&self, writer: &mut Writer) {
        let len = self.cloth.state_len();
        writer.value(len as u32);
        self.cloth.write_state(len, &mut |words| words.iter().for_each(|&word| writer.value(word)));
        self.detail.save(writer);
        let (capsules, mesh) = match self.cloth.ties.wearer.as_ref().map(|it| &it.figure) {
            Some(Figure::Capsules(capsules)) => (&capsules[..], None),
            Some(Figure::Mesh(mesh)) => (&[][..], Some(mesh)),
            None => (&[][..], None),
        };
        writer.slice(capsules);
        writer.slice(mesh.map_or(&[][..], |mesh| mesh.positions()));
        writer.list(self.influences.iter().map(|it| it.0));
        writer.slice(mesh.map_or(&[][..], |mesh| mesh.triangles()));
    }
}

impl Cloth {
    /// The cloth, its detail and the body that it was dressed on, as bytes that later releases load.
    pub fn save_dressed(&self, detail: &Detail) -> Result<Vec<u8>> {
        let saved = SavedGarment::new(self, detail)?;
        FileKind::to_bytes(saved.len(), |len, sink| saved.write(len, sink))
    }

    /// What [`Self::save_dressed`] saved.
    pub fn restore_dressed(bytes: &[u8], limits: &Limits) -> Result<(Self, Detail)> {
        let room = Room {
            max_particles: limits.max_particles,
            max_bytes: limits.max_bytes,
            held_bytes: 0,
        };
        FILE.read(bytes, limits, |reader| {
            let mut cloth = Self::empty(Default::default(), Winding::Standard);
            cloth.restore_within(&room, &reader.list::<u32>(|_| true)?.to_vec()?)?;
            let detail = Detail::load(reader, &cloth, limits)?;
            let wearer = read_figure(reader)?.map(Wearer::new).transpose()?;
            let joints = cloth.drive.skin.as_ref().map_or(0, |skin| skin.joint_count);
            require(wearer.as_ref().map_or(Ok(0), Wearer::joint_count)? <= joints)?;
            cloth.wear(wearer)?;
            Ok((cloth, detail))
        })
    }
}

fn read_figure(reader: &mut Reader) -> Result<Option<Figure>> {
    let (capsules, points) = (reader.list(|_| true)?.to_vec()?, reader.list(|_| true)?.to_vec()?);
    let influences: Vec<_> = reader.list(|_| true)?.iter().map(Influences).collect();
    let triangles = reader.list(|_| true)?.to_vec()?;
    require(capsules.len() <= MAX_CAPSULES as usize)?;
    if triangles.is_empty() {
        return Ok((!capsules.is_empty()).then_some(Figure::Capsules(capsules)));
    }
    let mesh = with_influences(MeshBuilder::new(points, triangles), &influences).build()?;
    Ok(Some(Figure::Mesh(Arc::new(mesh))))
}
