//! Turns any bytes into a sequence of calls of the C ABI, and checks all that comes back.
//!
//! Arguments are mostly small and valid, sometimes extreme but finite, and handles are sometimes
//! stale. With `KERF_TRACE_CALLS` set, each call is printed after its arguments.

/// Makes a call, and gives `Some(())` if it succeeded.
macro_rules! call {
    ($session:ident, $export:ident($($argument:expr),* $(,)?)) => {{
        // A `match` keeps an argument's temporaries alive until the call has returned.
        #[allow(unused_unsafe, clippy::match_single_binding)]
        let status = unsafe { $export($(match $argument { it => { $session.trace(&it); it } }),*) };
        $session.judge(stringify!($export), status)
    }};
}

/// Casts a ray alone or in a batch, and checks the hits.
macro_rules! cast {
    ($s:ident, $target:expr, $query:expr, $single:ident, $batch:ident) => {{
        let (rays, query) =
            (if $s.rarely(8) { $s.several(2, 9, || $s.ray()) } else { vec![$s.ray()] }, $query);
        let (mut hits, count) = (vec![KerfHit::default(); rays.len()], rays.len() as u32);
        $s.trace(&rays);
        match count {
            1 => call!($s, $single($target, rays.as_ptr(), &query, hits.as_mut_ptr())),
            _ => call!($s, $batch($target, rays.as_ptr(), count, 0, &query, hits.as_mut_ptr(), 0)),
        }
        .map(|()| rays.iter().zip(&hits).for_each(|(ray, hit)| checks::ray_hit(ray, hit)))
    }};
}

mod caves;
pub mod checks;
mod choices;
mod cloth;
mod cloth_edits;
mod colliders;
mod compounds;
mod cuts;
mod destruction;
mod dressing;
mod geometry;
mod handles;
mod hulls;
mod levels;
mod meshes;
mod scenes;
pub mod structures;
mod terrains;
mod trees;

pub use cloth::quick_step;

use crate::host::{Host, last_error};
use choices::Choices;
use kerf::ffi::*;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

/// A few calls that belong together. It ends at the first that is refused.
type Action = fn(&Session) -> Option<()>;

/// Actions that create or edit. A byte chooses by position, so a kept input pins this order.
const WORK: &[Action] = &[
    meshes::create,
    meshes::freeze_in_pose,
    hulls::create,
    hulls::decompose,
    hulls::split,
    cuts::swing_blade,
    cuts::slice,
    cuts::slice_batch,
    cuts::fracture,
    cuts::take_piece,
    terrains::create,
    terrains::edit,
    terrains::create_mesh,
    trees::create,
    trees::refit,
    scenes::create,
    scenes::add,
    scenes::remove,
    cloth::create,
    cloth::step,
    cloth::step,
    cloth::step,
    cloth::adjust,
    cloth::place,
    cloth::hold,
    cloth::paint,
    cloth::bind_skin,
    cloth::create_detail,
    cloth::read_detail,
    cloth_edits::remove,
    cloth_edits::split,
    cloth_edits::cut,
    cloth_edits::sew,
    cloth_edits::detach,
    cloth_edits::merge,
    cloth_edits::save,
    cloth_edits::restore,
    colliders::create,
    colliders::attach,
    colliders::deform,
    colliders::measure_overlap,
    caves::create,
    caves::dig,
    caves::build,
    caves::outline,
    caves::simplify,
    levels::create,
    levels::load,
    levels::take_shape,
    levels::add_to_scene,
    handles::destroy_any,
    compounds::create,
    compounds::divide,
    compounds::weigh_and_reload,
    destruction::carve,
    destruction::hit,
    structures::create,
    structures::edit,
    structures::step_and_reload,
    dressing::dress,
    dressing::hang_chains,
    dressing::fade,
    dressing::take_a_step,
    cloth::group,
    cloth::pin_to_collider,
    cloth::follow_cuts,
    cloth::read_section,
    compounds::load,
    compounds::inspect,
    cuts::split_islands,
    hulls::measure,
    meshes::read_in_pose,
];

/// Actions of about a microsecond, as a game makes by the thousand.
const QUERIES: &[Action] = &[
    terrains::query,
    trees::query,
    scenes::query,
    scenes::cast_at_shape,
    scenes::look,
    scenes::edit,
    cloth::raycast,
    colliders::shift,
];

/// Plays one sequence in a context of its own.
pub fn play(bytes: &[u8]) {
    let mut session = Session::new(&|_, _| {});
    session.play(bytes, 0);
    session.clear();
}

/// A context with small limits, and the few objects of each kind that are alive in it.
pub struct Session<'a> {
    host: Host,
    choices: Choices,
    pools: handles::Pools,
    /// The newest instances, with their scenes. Some are stale.
    instances: RefCell<Vec<(KerfScene, KerfInstance)>>,
    saved_cloth: RefCell<Vec<u8>>,
    /// Whether a bad handle is on its way into the next call.
    must_refuse: Cell<bool>,
    is_traced: bool,
    observe: &'a dyn Fn(&'static str, KerfStatus),
}

impl std::ops::Deref for Session<'_> {
    type Target = Choices;

    fn deref(&self) -> &Choices {
        &self.choices
    }
}

/// A host whose limits are so small that a slow call or a large block is a fault.
pub fn small_host() -> Host {
    Host::with(&KerfContextDesc {
        max_vertices: 2048,
        max_triangles: 2048,
        max_cells: 4096,
        max_particles: 256,
        max_nodes: 64,
        max_pieces: 32,
        max_file_bytes: 1 << 16,
        max_bytes: 1 << 23,
        ..Default::default()
    })
}

impl<'a> Session<'a> {
    /// `observe` hears of each call that the bytes chose, but not of those that check it.
    pub fn new(observe: &'a dyn Fn(&'static str, KerfStatus)) -> Self {
        Self {
            host: small_host(),
            choices: Choices::new(&[]),
            pools: Default::default(),
            instances: RefCell::default(),
            saved_cloth: RefCell::default(),
            must_refuse: Cell::new(false),
            is_traced: std::env::var_os("KERF_TRACE_CALLS").is_some(),
            observe,
        }
    }

    /// Acts until the bytes run out, with `queries` quick actions after each chosen one.
    pub fn play(&mut self, bytes: &[u8], queries: u32) {
        self.choices = Choices::new(bytes);
        while !self.is_spent() {
            let number = self.below((WORK.len() + QUERIES.len()) as u32) as usize;
            self.act(*WORK.get(number).unwrap_or_else(|| &QUERIES[number - WORK.len()]));
            (0..queries).for_each(|_| self.act(self.one_of(QUERIES)));
        }
    }

    /// Destroys every handle, and asserts that the context is then empty.
    pub fn clear(&mut self) {
        handles::destroy_all(self);
        self.instances.take();
        self.saved_cloth.take();
        let left = self.host.info();
        assert_eq!((left.live_objects, left.live_bytes), (0, 0), "objects and bytes are left");
    }

    fn act(&self, action: Action) {
        action(self);
        self.must_refuse.set(false);
    }

    fn context(&self) -> KerfContext {
        self.host.context
    }

    fn trace(&self, argument: &dyn Debug) {
        if self.is_traced {
            eprintln!("    {argument:?}");
        }
    }

    fn judge(&self, export: &'static str, status: KerfStatus) -> Option<()> {
        let is_ok = status == KERF_STATUS_OK;
        if self.is_traced {
            eprintln!("{export}: {}", if is_ok { "OK".into() } else { last_error() });
        }
        (self.observe)(export, status);
        assert!(!(self.must_refuse.take() && is_ok), "{export} took a bad handle");
        checks::status(status).then_some(())
    }
}
