//! Cloth: its handle, and the locking that all its calls share.

mod settings;

mod create;

mod step;

mod pins;

mod skin;

mod read;

mod section;

mod pick;

mod edit;

mod state;

mod detail;

mod dress_steps;

mod dress;

mod view;

mod chains;

pub use chains::*;
pub use create::*;
pub use detail::*;
pub use dress::*;
pub use dress_steps::*;
pub use edit::*;
pub use pick::*;
pub use pins::*;
pub use read::*;
pub use section::*;
pub use settings::*;
pub use skin::*;
pub use state::*;
pub use step::*;
pub use view::*;

use super::KerfStatus;
use super::runtime::{Array, Context, Handle, Kind, guard, handle};
use crate::cloth::{Cloth, ClothSection, Editor, Room};
use crate::error::ensure;
use crate::memory::{self, try_collect};
use crate::{ErrorKind, Limits, Result};
use parking_lot::{Mutex, RwLock};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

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
handle!(KerfCloth, SharedCloth, Kind::CLOTH);

/// A cloth behind its handle.
pub(crate) struct SharedCloth {
    cloth: RwLock<Cloth>,
    /// Set during an edit, and for good once one has panicked.
    is_interrupted: AtomicBool,
    /// The latest batch that listed it.
    batch_mark: AtomicU64,
    /// How many layers of its group lie beneath it.
    layer: AtomicU32,
    /// Memory that reading by section reuses.
    section: Mutex<ClothSection>,
}

impl SharedCloth {
    fn check(&self) -> Result<()> {
        ensure!(
            !self.is_interrupted.load(Relaxed),
            Interrupted,
            "a fault interrupted an earlier edit of the object; it can only be destroyed"
        );
        Ok(())
    }

    fn read<T>(&self, work: impl FnOnce(&Cloth) -> Result<T>) -> Result<T> {
        let cloth = self.cloth.read();
        self.check()?;
        work(&cloth)
    }
}

impl KerfCloth {
    pub(crate) fn read<T>(self, work: impl FnOnce(&Cloth) -> Result<T>) -> Result<T> {
        self.get()?.read(work)
    }

    /// Changes the cloth, and records its new size.
    pub(crate) fn edit<T>(self, work: impl FnOnce(&mut Cloth) -> Result<T>) -> Result<T> {
        self.grow(|editor| work(editor.cloth))
    }

    /// The same for a change that must keep to the context's limits.
    fn grow<T>(self, work: impl FnOnce(&mut Editor) -> Result<T>) -> Result<T> {
        memory::check()?;
        let (object, context) = self.get_with_context()?;
        let mut cloth = object.cloth.write();
        object.check()?;
        object.is_interrupted.store(true, Relaxed);
        let result = work(&mut Editor::new(&mut cloth, room_in(&context)));
        object.is_interrupted.store(false, Relaxed);
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory) {
            // Lists that grew before the refusal are spare room, which the next edit counts.
            return result;
        }
        let bytes = cloth.bytes() + object.section.lock().bytes();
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
fn entry(cloth: Cloth) -> (Arc<SharedCloth>, usize) {
    let bytes = cloth.bytes();
    let (is_interrupted, batch_mark, layer, section) = Default::default();
    (
        Arc::new(SharedCloth {
            cloth: RwLock::new(cloth),
            is_interrupted,
            batch_mark,
            layer,
            section,
        }),
        bytes,
    )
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
