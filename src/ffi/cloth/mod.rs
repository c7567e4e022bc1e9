//! Cloth: its handle, and the locking that all its calls share.

mod settings;

mod create;

mod step;

mod pins;

mod skin;

mod read;

mod pick;

mod edit;

mod state;

mod detail;

pub use create::*;
pub use detail::*;
pub use edit::*;
pub use pick::*;
pub use pins::*;
pub use read::*;
pub use settings::*;
pub use skin::*;
pub use state::*;
pub use step::*;

use super::KerfStatus;
use super::runtime::{Array, Context, Handle, Kind, guard, handle};
use crate::cloth::{Cloth, Room};
use crate::memory::{self, try_collect};
use crate::sync::{Holder, Lock};
use crate::{ErrorKind, Limits, Result};
use std::sync::Arc;

/// A piece of cloth, or several. It has particles, which move, and render vertices, which map
/// onto them. Their numbers and those of triangles never change: an edit appends new elements,
/// and leaves removed ones in place. Positions are in the cloth's own space and the mesh's unit.
/// Calls that change a cloth take turns; those that read it run in parallel.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCloth {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfCloth, Lock<Cloth>, Kind::CLOTH);

impl KerfCloth {
    pub(crate) fn read<T>(self, work: impl FnOnce(&Cloth) -> Result<T>) -> Result<T> {
        work(&*self.get()?.read(Holder::Call)?)
    }

    /// Changes the cloth, and records its new size.
    pub(crate) fn edit<T>(self, work: impl FnOnce(&mut Cloth) -> Result<T>) -> Result<T> {
        memory::check()?;
        let (object, context) = self.get_with_context()?;
        let mut cloth = object.write(Holder::Call)?;
        cloth.room = room_in(&context);
        let result = work(&mut cloth);
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory) {
            // Lists that grew before the refusal are spare room, which the next edit counts.
            return result;
        }
        let bytes = cloth.bytes();
        // Only now is it borrowed, since `work` may create and destroy objects.
        if let Ok(entry) = self.borrow() {
            entry.set_bytes(bytes);
        }
        result
    }
}

fn room_in(context: &Context) -> Room {
    let Limits { max_particles, max_bytes, .. } = context.limits;
    Room { max_particles, max_bytes, held_bytes: context.live_bytes() }
}

/// A cloth as the table of handles takes it.
fn entry(cloth: Cloth) -> (Arc<Lock<Cloth>>, usize) {
    let bytes = cloth.bytes();
    (Arc::new(Lock::new(cloth)), bytes)
}

/// Copies a packed array of numbers of particles or triangles.
unsafe fn read_numbers<T: Copy>(numbers: *const T, count: u32, name: &str) -> Result<Vec<T>> {
    // SAFETY: the export's contract.
    try_collect(count as usize, unsafe { Array::new(numbers, count, 0, name)? }.iter())
}

/// Destroys a cloth.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_destroy(cloth: KerfCloth) -> KerfStatus {
    guard(|| cloth.destroy())
}
