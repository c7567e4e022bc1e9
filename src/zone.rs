//! Named stretches of work, for the host's profiler.
//!
//! Functions that touch the thread's open zones are not inlined, so that the thread is looked up
//! anew: a call may resume on another one after the host's parallel-for.

use parking_lot::RwLock;
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

macro_rules! zones {
    ($($zone:ident = $name:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Zone { $($zone),* }

        /// By number. `docs/debugging.md` says what each covers.
        pub(crate) const NAMES: &[&CStr] = &[$($name),*];
    };
}

zones! {
    CreateMesh = c"Kerf create mesh",
    ReadMesh = c"Kerf read mesh",
    Solids = c"Kerf decide solids",
    Slice = c"Kerf slice",
    Blade = c"Kerf blade",
    Caps = c"Kerf caps",
    Islands = c"Kerf islands",
    Colliders = c"Kerf piece colliders",
    Fracture = c"Kerf fracture",
    Diagram = c"Kerf Voronoi diagram",
    Carve = c"Kerf carve",
    Compound = c"Kerf cut compound",
    Decompose = c"Kerf decompose",
    Bonds = c"Kerf find bonds",
    Loads = c"Kerf structure step",
    Tree = c"Kerf build tree",
    Rays = c"Kerf ray batch",
    Move = c"Kerf move instances",
    Level = c"Kerf level colliders",
    Cave = c"Kerf cave chunk",
    ClothStep = c"Kerf cloth step",
    ClothConstraints = c"Kerf cloth constraints",
    ClothColliders = c"Kerf cloth collider motion",
    ClothCollision = c"Kerf cloth collision",
    SelfCollision = c"Kerf cloth self collision",
    ClothRepair = c"Kerf cloth repair",
    ReadCloth = c"Kerf read cloth",
    Dress = c"Kerf dress",
    Job = c"Kerf job",
}

#[derive(Clone, Copy)]
pub(crate) struct Hooks {
    pub(crate) begin: unsafe extern "C" fn(*mut c_void, u32) -> u64,
    pub(crate) end: unsafe extern "C" fn(*mut c_void, u32, u64),
    pub(crate) user: *mut c_void,
}

// SAFETY: `user` is only handed back to the hooks, which any thread may call.
unsafe impl Send for Hooks {}
// SAFETY: as above.
unsafe impl Sync for Hooks {}

/// A zone that has begun. It keeps its hooks, since the host may change them meanwhile.
#[derive(Clone, Copy)]
struct Begun {
    zone: Zone,
    hooks: Hooks,
    token: u64,
}

/// Deeper zones are not reported. A hit on a structure nests six.
const DEPTH: usize = 12;

static HOOKS: RwLock<Option<Hooks>> = RwLock::new(None);
/// Spares each zone the lock while there are no hooks.
static IS_ON: AtomicBool = AtomicBool::new(false);
static WAS_EVER_ON: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The outermost first.
    static OPEN: [Cell<Option<Begun>>; DEPTH] = const { [const { Cell::new(None) }; DEPTH] };
}

/// # Safety
///
/// The hooks can be called with their `user` from any thread, until the last call that began
/// before they were replaced has returned.
pub(crate) unsafe fn set_hooks(hooks: Option<Hooks>) {
    let mut current = HOOKS.write();
    *current = hooks;
    WAS_EVER_ON.store(true, Relaxed);
    IS_ON.store(hooks.is_some(), Relaxed);
}

impl Zone {
    /// The zone lasts until the result is dropped.
    #[inline]
    pub(crate) fn enter(self) -> Scope {
        Scope { has_begun: IS_ON.load(Relaxed) && begin_with_current(self) }
    }
}

#[must_use]
pub(crate) struct Scope {
    has_begun: bool,
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if self.has_begun {
            end_innermost();
        }
    }
}

#[cold]
#[inline(never)]
fn begin_with_current(zone: Zone) -> bool {
    let hooks = *HOOKS.read();
    hooks.is_some_and(|hooks| begin(zone, hooks))
}

#[inline(never)]
fn begin(zone: Zone, hooks: Hooks) -> bool {
    OPEN.with(|open| {
        let Some(place) = open.iter().find(|place| place.get().is_none()) else { return false };
        // SAFETY: the contract of `set_hooks`.
        let token = unsafe { (hooks.begin)(hooks.user, zone as u32) };
        place.set(Some(Begun { zone, hooks, token }));
        true
    })
}

#[cold]
#[inline(never)]
fn end_innermost() -> Option<Begun> {
    let begun @ Begun { zone, hooks, token } =
        OPEN.with(|open| open.iter().rev().find_map(Cell::take))?;
    // SAFETY: the contract of `set_hooks`.
    unsafe { (hooks.end)(hooks.user, zone as u32, token) };
    Some(begun)
}

/// Ends this thread's zones while the host's code runs, and begins them again after it. Profilers
/// need a zone to end on the thread where it began.
pub(crate) fn set_aside(host: impl FnOnce()) {
    if !WAS_EVER_ON.load(Relaxed) {
        return host();
    }
    let ended = [(); DEPTH].map(|()| end_innermost());
    host();
    for Begun { zone, hooks, .. } in ended.into_iter().rev().flatten() {
        begin(zone, hooks);
    }
}
