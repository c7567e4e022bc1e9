//! Copies a mesh's attributes into the host's vertices.

use super::create::check_attribute_count;
use super::{KerfAttribute, read_attribute};
use crate::Result;
use crate::error::{ensure, error};
use crate::ffi::KerfBuffer;
use crate::ffi::runtime::Array;
use crate::ffi::runtime::convert::Target;
use crate::geometry::flatten;
use crate::mesh::{Attribute, BLOCK, Mesh};

/// Plans are kept on the stack, so many at a time.
const GROUP: usize = 16;

/// Room for one attribute in the host's vertices.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfVertexBuffer {
    /// An attribute that the mesh has.
    pub attribute: KerfAttribute,
    /// Which set it is, for attributes that have several; else zero.
    pub set: u32,
    /// An element for each vertex. It may take fewer components than the mesh has.
    pub buffer: KerfBuffer,
}

pub(super) unsafe fn vertex_buffers(
    buffers: *const KerfVertexBuffer,
    count: u32,
) -> Result<Array<KerfVertexBuffer>> {
    check_attribute_count(count, "buffer_count")?;
    // SAFETY: the export's contract.
    unsafe { Array::new(buffers, count, 0, "buffers") }
}

/// Checks all the buffers. Then it calls `run` with each block's first vertex, for each group.
pub(super) unsafe fn copy_blocks(
    mesh: &Mesh,
    buffers: Array<KerfVertexBuffer>,
    mut run: impl FnMut(usize, &[Option<AttributeCopy>]),
) -> Result<()> {
    let plan = |index: usize| {
        // SAFETY: the export's contract.
        let copy = unsafe { AttributeCopy::plan(mesh, &buffers.get(index), mesh.positions.len()) };
        copy.map_err(|error| error.within(format_args!("buffers[{index}]")))
    };
    let count = buffers.iter().len();
    (GROUP..count).try_for_each(|index| plan(index).map(drop))?;
    for start in (0..count).step_by(GROUP) {
        let mut copies = [None; GROUP];
        for (copy, index) in copies.iter_mut().zip(start..count) {
            *copy = Some(plan(index)?);
        }
        (0..mesh.positions.len()).step_by(BLOCK).for_each(|first| run(first, &copies));
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(crate) struct AttributeCopy<'a> {
    /// `None` for the position.
    pub(super) attribute: Option<Attribute>,
    pub(super) target: Target,
    rows: &'a [f32],
    width: usize,
}

impl<'a> AttributeCopy<'a> {
    /// The buffer is to take `count` vertices.
    pub(crate) unsafe fn plan(
        mesh: &'a Mesh,
        given: &KerfVertexBuffer,
        count: usize,
    ) -> Result<Self> {
        let attribute = read_attribute(given.attribute, given.set)?;
        // SAFETY: the export's contract.
        let target = unsafe { Target::new(&given.buffer, count, "buffer")? };
        let (rows, width, components) = match attribute {
            None => (flatten(&mesh.positions), 3, 3),
            Some(attribute) => {
                let missing = || error!(InvalidArgument, "the mesh has no {attribute}");
                let channel = mesh.layout.find(attribute).ok_or_else(missing)?;
                (
                    mesh.rows.get(channel.offset..).unwrap_or_default(),
                    mesh.layout.width(),
                    channel.components,
                )
            }
        };
        let asked = target.components();
        ensure!(asked <= components, "components is {asked}, but the mesh has only {components}");
        let values = rows.chunks(width).flat_map(|row| &row[..asked]);
        if let Some(Attribute::Label(_)) = attribute {
            // Signed labels came in as their two's complement, and fit as long as it does.
            let magnitude =
                |bits: u32| if target.is_signed() && bits >> 31 == 1 { !bits } else { bits };
            target.check_whole(
                values.map(|value| magnitude(value.to_bits())).max().unwrap_or(0),
                "labels",
            )?;
        } else if attribute == Some(Attribute::Joints) && target.check_whole(0, "joints").is_ok() {
            target.check_whole(values.map(|&joint| joint as u32).max().unwrap_or(0), "joints")?;
        }
        Ok(Self { attribute, target, rows, width })
    }

    pub(super) fn run(&self, first: usize, count: usize) {
        self.write(first, self.target.window(first, count));
    }

    /// Copies one of the mesh's vertices to one of the host's.
    pub(crate) fn run_one(&self, from: usize, to: usize) {
        self.write(from, self.target.window(to, 1));
    }

    fn write(&self, first: usize, target: Target) {
        let rows = &self.rows[first * self.width..];
        if let Some(Attribute::Label(_)) = self.attribute {
            target.write_whole(bytemuck::cast_slice(rows), self.width);
        } else {
            target.write_floats(rows, self.width);
        }
    }
}
