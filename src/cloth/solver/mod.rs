//! Moves the particles under their forces and constraints, one substep at a time.

mod batches;
mod constraints;
mod forces;
mod geodesics;
mod kernels;
mod makeup;
mod strain;
mod substep;
mod tethers;

pub(super) use makeup::Makeup;
pub(super) use substep::Solver;
