//! Dresses a skinned body in a garment as the artist made it: see [`Cloth::dress`](super::Cloth::dress).
//! Each step of that is also a function here.

mod body;
mod capsules;
mod holds;
mod influences;
mod one_sided;
mod outfit;
mod remesh;
mod sheet;
mod steps;
mod store;

pub use outfit::{BodyCollision, DressOptions};
pub use steps::{find_holds, fit_capsules, proxy, transfer_weights};
pub(crate) use store::SavedGarment;
