//! Reads accessors: interleaved, quantised, sparse or unaligned.

use super::Document;
use super::document::element;
use super::schema::{Accessor, Sparse, SparsePart, Whole};
use crate::error::{ensure, error};
use crate::memory::try_with_capacity;
use crate::{Error, Result};

/// The elements that are wanted, ascending, or `None` for all of them.
pub(super) type Selection<'a> = Option<&'a [u32]>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Component {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
}

impl Component {
    pub(super) fn from_code(code: Whole) -> Result<Self> {
        let all = [Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32];
        let found = all.into_iter().find(|&component| component as u32 == code.0);
        found.ok_or_else(|| error!(BadFile, "its component type {code} is not one of glTF's"))
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that stands for one.
    pub(super) fn unit(self, normalized: bool) -> Option<f32> {
        match self {
            Self::I8 => Some(127.0),
            Self::U8 => Some(255.0),
            Self::I16 => Some(32767.0),
            Self::U16 => Some(65535.0),
            Self::U32 | Self::F32 => None,
        }
        .filter(|_| normalized)
    }
}

/// Elements that are known to lie within their bytes.
#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component: Component,
}

impl Elements<'_> {
    /// The first `N` components of each element, which take `SIZE` bytes each.
    fn collect<const N: usize, const SIZE: usize, T, E: From<[T; N]>>(
        &self,
        selection: Selection,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<E>> {
        let parse = |bytes: &[u8]| {
            let parts = &bytes[..N * SIZE].as_chunks().0[..N];
            E::from(std::array::from_fn(|part| convert(parts[part])))
        };
        let at = |element: usize| parse(&self.bytes[element * self.stride..]);
        let mut values = try_with_capacity(selection.map_or(self.count, <[u32]>::len))?;
        match selection {
            Some(chosen) => values.extend(chosen.iter().map(|&element| at(element as usize))),
            // A stride that the compiler knows lets this run as a copy.
            None if self.stride == N * SIZE => {
                values.extend(self.bytes.chunks_exact(N * SIZE).take(self.count).map(parse));
            }
            None => values.extend((0..self.count).map(at)),
        }
        Ok(values)
    }

    fn floats<const N: usize, E: From<[f32; N]>>(
        &self,
        selection: Selection,
        normalized: bool,
    ) -> Result<Vec<E>> {
        let (unit, lowest) = self.component.unit(normalized).map_or((1.0, f32::MIN), |u| (u, -1.0));
        let scaled = |value: f32| (value / unit).max(lowest);
        match self.component {
            Component::I8 => self.collect(selection, |b| scaled(i8::from_le_bytes(b).into())),
            Component::U8 => self.collect(selection, |b| scaled(u8::from_le_bytes(b).into())),
            Component::I16 => self.collect(selection, |b| scaled(i16::from_le_bytes(b).into())),
            Component::U16 => self.collect(selection, |b| scaled(u16::from_le_bytes(b).into())),
            Component::U32 => self.collect(selection, |b| u32::from_le_bytes(b) as f32),
            Component::F32 => self.collect(selection, f32::from_le_bytes),
        }
    }

    fn wholes<const N: usize>(&self) -> Result<Vec<[u32; N]>> {
        match self.component {
            Component::I8 | Component::U8 => self.collect(None, |[byte]| u32::from(byte)),
            Component::I16 | Component::U16 => {
                self.collect(None, |bytes| u32::from(u16::from_le_bytes(bytes)))
            }
            Component::U32 => self.collect(None, u32::from_le_bytes),
            Component::F32 => Err(error!(BadFile, "it holds floats where indices are needed")),
        }
    }
}

fn within_accessor(index: Whole) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("accessor {index}"))
}

impl Document<'_> {
    pub(super) fn accessor(&self, index: Whole) -> Result<&Accessor> {
        element(&self.root.accessors, index, "accessor")
    }

    /// The first `N` components of an accessor's elements. The selection is below its count.
    pub(super) fn floats<const N: usize, E: From<[f32; N]> + Copy>(
        &self,
        index: Whole,
        selection: Selection,
    ) -> Result<Vec<E>> {
        let normalized = self.accessor(index)?.normalized;
        let read =
            |elements: Elements, selection: Selection| elements.floats(selection, normalized);
        self.read(index, N, selection, read).map_err(within_accessor(index))
    }

    /// An accessor of indices.
    pub(super) fn indices(&self, index: Whole) -> Result<Vec<u32>> {
        let indices = self.read(index, 1, None, |elements, _| elements.wholes::<1>());
        Ok(indices.map_err(within_accessor(index))?.into_flattened())
    }

    /// An accessor of indices, in threes.
    pub(super) fn index_triples(&self, index: Whole) -> Result<Vec<[u32; 3]>> {
        if let Some(triples) = self.verbatim(index) {
            return Ok(triples);
        }
        let accessor = self.accessor(index)?;
        let elements = self.elements(accessor, 1).map_err(within_accessor(index))?;
        if accessor.sparse.is_some() || elements.stride != elements.component.size() {
            return Ok(self.indices(index)?.as_chunks().0.to_vec());
        }
        let triples =
            Elements { count: elements.count / 3, stride: elements.stride * 3, ..elements };
        let read = self.take_bytes(accessor.count.wide() * 4).and_then(|()| triples.wholes());
        read.map_err(within_accessor(index))
    }

    fn read<E: Copy>(
        &self,
        index: Whole,
        components: usize,
        selection: Selection,
        decode: impl Fn(Elements, Selection) -> Result<Vec<E>>,
    ) -> Result<Vec<E>> {
        let accessor = self.accessor(index)?;
        let elements = self.elements(accessor, components)?;
        let wanted = selection.map_or(elements.count, <[u32]>::len) as u64;
        let changed = accessor.sparse.as_ref().map_or(0, |sparse| sparse.count.wide());
        self.take_bytes((wanted + changed) * size_of::<E>() as u64)?;
        let mut values = decode(elements, selection)?;
        if let Some(sparse) = &accessor.sparse {
            let (places, replacements) = self.sparse(accessor, sparse)?;
            for ([place], value) in places.wholes()?.into_iter().zip(decode(replacements, None)?) {
                let count = accessor.count;
                ensure!(place < count.0, BadFile, "its sparse index {place} is past its {count}");
                let slot = selection.map_or(Ok(place as usize), |all| all.binary_search(&place));
                slot.into_iter().for_each(|slot| values[slot] = value);
            }
        }
        Ok(values)
    }

    fn elements(&self, accessor: &Accessor, needed: usize) -> Result<Elements<'_>> {
        let component = Component::from_code(accessor.component_type)?;
        let held = accessor.shape as usize;
        ensure!(held >= needed, BadFile, "its type has {held} components, and {needed} are needed");
        let Some(view) = accessor.buffer_view else {
            let count = accessor.count.index();
            return Ok(Elements { bytes: &[0; 64], count, stride: 0, component });
        };
        let stride = element(&self.root.buffer_views, view, "buffer view")?.byte_stride.index();
        let size = held * component.size();
        let is_sound = stride == 0 || (size..=65535).contains(&stride);
        ensure!(is_sound, BadFile, "its elements take {size} bytes, and lie {stride} apart");
        let (count, stride) = (accessor.count.index(), stride.max(size));
        self.span(
            view,
            accessor.byte_offset,
            size,
            Elements { bytes: &[], count, stride, component },
        )
    }

    /// The places and the values of a sparse accessor's replacements.
    fn sparse(&self, accessor: &Accessor, sparse: &Sparse) -> Result<(Elements<'_>, Elements<'_>)> {
        let packed = |part: &SparsePart, code, components: usize| {
            let component = Component::from_code(code)?;
            let (count, stride) = (sparse.count.index(), components * component.size());
            let shape = Elements { bytes: &[], count, stride, component };
            self.span(part.buffer_view, part.byte_offset, stride, shape)
        };
        Ok((
            packed(&sparse.indices, sparse.indices.component_type, 1)?,
            packed(&sparse.values, accessor.component_type, accessor.shape as usize)?,
        ))
    }

    /// Gives `shape` its bytes, if a view has room for its elements of `size` bytes.
    fn span(
        &self,
        view: Whole,
        offset: Whole,
        size: usize,
        shape: Elements,
    ) -> Result<Elements<'_>> {
        let bytes = self.view(view)?;
        let last = (shape.count as u64).checked_sub(1);
        let end = offset.wide() + last.map_or(0, |last| last * shape.stride as u64 + size as u64);
        ensure!(
            end <= bytes.len() as u64,
            BadFile,
            "it ends at byte {end} of buffer view {view}, which has {}",
            bytes.len()
        );
        let Elements { count, stride, component, .. } = shape;
        Ok(Elements { bytes: &bytes[offset.index()..end as usize], count, stride, component })
    }
}
