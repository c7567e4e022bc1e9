//! What ties a cloth to things outside it. Like its colliders, none of this is in a saved state.

mod attachments;
mod group;
mod list;
mod wearer;

pub(crate) use group::Group;
pub(super) use list::{ChainLink, Ties};
pub use wearer::BoneCapsule;
pub(super) use wearer::{Figure, Wearer};
