//! Self collision: keeps particles off triangles and edges off edges.
//!
//! The broad phase lists the pairs that may meet if every particle keeps its velocity. The narrow
//! phase makes contacts, with fixed normals, of those that nearly touch. Each lasts until the
//! cloth strays from what it assumed, and has its own budget. A coarse cushion slows lively cloth
//! before it gets that near. What they fail to hold passes through, and is drawn back out.
//!
//! The contacts follow Bridson, Fedkiw and Anderson, "Robust treatment of collisions, contact and
//! friction for cloth animation" (2002).

mod boxes;
mod contact;
mod crossings;
mod cushion;
mod exemptions;
mod filter;
mod knots;
mod narrow_phase;
mod pairs;
mod patches;
mod prisms;
mod search;
mod stages;
mod tangles;
mod untangler;

pub(super) use crossings::count_crossings;
pub(super) use stages::SelfCollision;
