//! Most positions and indices are stored just as Kerf keeps them, and go straight into place.

use super::Document;
use super::accessor::Component;
use super::schema::Whole;
use crate::memory::try_with_capacity;
use glam::Vec3;

/// Three numbers of four bytes.
///
/// # Safety
///
/// The type has no padding, and any bytes are a value of it.
pub(super) unsafe trait Triple: Copy {
    const COMPONENT: Component;
    /// The components in each of the accessor's elements.
    const SHAPE: usize;
}

// SAFETY: `Vec3` is `repr(C)` with three `f32` fields.
unsafe impl Triple for Vec3 {
    const COMPONENT: Component = Component::F32;
    const SHAPE: usize = 3;
}

// SAFETY: an array of integers.
unsafe impl Triple for [u32; 3] {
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
        let mut triples: Vec<T> = try_with_capacity(count).ok()?;
        let start = start + accessor.byte_offset.wide();
        // SAFETY: `read_into` fills all the room or fails, and the trait's contract does the rest.
        unsafe {
            let room = triples.spare_capacity_mut().as_mut_ptr().cast();
            source
                .read_into(start, std::slice::from_raw_parts_mut(room, count * size_of::<T>()))
                .ok()?;
            triples.set_len(count);
        }
        Some(triples)
    }
}
