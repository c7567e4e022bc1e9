//! Most positions and indices are stored just as Kerf keeps them, and go straight into place.

use super::Document;
use super::accessor::Component;
use super::schema::Whole;
use crate::memory::try_filled;
use glam::Vec3;

/// Three numbers of four bytes.
pub(super) trait Triple: bytemuck::Pod {
    const COMPONENT: Component;
    /// The components in each of the accessor's elements.
    const SHAPE: usize;
}

impl Triple for Vec3 {
    const COMPONENT: Component = Component::F32;
    const SHAPE: usize = 3;
}

impl Triple for [u32; 3] {
    const COMPONENT: Component = Component::U32;
    const SHAPE: usize = 1;
}

impl Document<'_> {
    /// An accessor's triples, if it is packed, plain and sound. Otherwise the general reader
    /// converts it, or says what is wrong.
    pub(super) fn verbatim<T: Triple>(&self, index: Whole) -> Option<Vec<T>> {
        let accessor = self.accessor(index).ok()?;
        let view = self.root.buffer_views.get(accessor.buffer_view?.index())?;
        let size = accessor.count.wide() * 4 * T::SHAPE as u64;
        let is_plain = cfg!(target_endian = "little")
            && accessor.component_type.0 == T::COMPONENT as u32
            && accessor.shape as usize == T::SHAPE
            && [0, 4 * T::SHAPE].contains(&view.byte_stride.index())
            && accessor.sparse.is_none()
            && view.extensions.meshopt.is_none()
            && accessor.byte_offset.wide() + size <= view.byte_length.wide();
        let (source, start) =
            is_plain.then(|| self.locate(view.buffer, view.byte_offset, view.byte_length))?.ok()?;
        self.take_bytes(size).ok()?;
        let count = size as usize / size_of::<T>();
        let mut triples = try_filled(T::zeroed(), count).ok()?;
        let room = bytemuck::cast_slice_mut(&mut triples);
        source.read_into(start + accessor.byte_offset.wide(), room).ok()?;
        Some(triples)
    }
}
