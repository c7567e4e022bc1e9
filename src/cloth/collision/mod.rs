//! Keeps cloth outside colliders and itself, within a budget of work. `docs/architecture.md`
//! describes the scheme.
//!
//! Sources:
//! - Müller, Heidelberger, Hennix and Ratcliff, "Position based dynamics" (2007): contact planes.
//! - Macklin, Müller, Chentanez and Kim, "Unified particle physics for real-time applications"
//!   (2014): friction on positions.
//! - Mirtich, "Impulse-based dynamic simulation of rigid body systems" (1996): conservative
//!   advancement.
//! - Macklin and others, "Local optimization for robust signed distance field collision" (2020):
//!   the deepest point of an edge or a face.

mod blows;
mod broad_phase;
mod budget;
mod cached_planes;
mod collider;
mod contact_cache;
mod edge_contacts;
mod edge_search;
mod faces;
mod inside;
mod inspect;
mod mesh_query;
mod mesh_walk;
mod overlap;
mod pipeline;
mod placement;
mod plane_search;
mod response;
mod self_collision;
mod skin;
mod snags;
mod solid_contacts;
mod solids;
mod store;
mod swept;
mod track;
mod triangles;

pub use budget::Work;
pub use collider::Collider;
pub use overlap::Overlap;
pub(super) use pipeline::Collision;
