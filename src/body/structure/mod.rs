//! What holds a building up, and what falls when it is cut, hit or overloaded.
//!
//! Members are rigid. Bonds join those that touch, and anchors hold those that they touch. Every
//! edit keeps track of which members have a path to an anchor, and a step hands over the rest.

mod anchor;
mod bending;
mod blast;
mod bond;
mod bonding;
mod bridges;
mod contact;
mod debug_lines;
mod edit;
mod graph;
mod group;
mod hit;
mod island;
mod loads;
mod member;
mod multilevel;
mod options;
mod paths;
mod section;
mod slab;
mod solver;
mod spring;
mod state;
mod step;
mod store;

pub use anchor::Anchor;
pub use bond::BondInfo;
pub use group::Group;
pub use member::{Member, MemberId, MemberOptions};
pub use options::{Strength, StructureOptions};
pub use state::Structure;
pub use step::DEFAULT_ITERATIONS;
