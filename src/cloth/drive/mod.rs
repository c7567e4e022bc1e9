//! What the host moves: the cloth's space, its skin, pins and drags.
//!
//! The host gives each at the instants of its own frames. Substeps keep their fixed length and run
//! a little ahead of the host's time, so each thing is placed where its latest velocity has it by
//! then, and the cloth is shown as it was at the host's time.

mod blend;
mod clock;
mod driver;
mod inertia_limit;
mod jumps;
mod modelled_shape;
mod pins;
mod resume;
mod rigid_fit;
mod skin;
mod space;
mod weights;

pub(super) use blend::Blend;
pub(super) use clock::{Clock, Timing};
pub(super) use driver::{Advance, Drive};
pub(super) use jumps::{Continuity, JumpDetector, LANDMARKS, Landmarks, farthest_apart};
pub(super) use pins::{Drag, Pin};
pub(super) use skin::{Anchor, Binding, Skin, check_matrix};
pub(super) use space::{Motion, Space, Twist};
pub use weights::SkinWeights;
