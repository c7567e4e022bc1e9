//! Cloth that can be stepped, torn, cut and sewn.
//!
//! A cloth has particles, which move, and render vertices, which map onto them. Geometry is in the
//! cloth's own space and the mesh's unit; materials and settings are in SI units.
//!
//! ```
//! use kerf::cloth::{Cloth, ClothOptions, grid};
//! use kerf::glam::Vec3;
//!
//! let mut cloth = Cloth::new(&grid(Vec3::ZERO, Vec3::X, Vec3::Z, 8, 8)?, &ClothOptions::default())?;
//! cloth.pin(&[0, 7])?;
//! for _ in 0..120 {
//!     cloth.step(1.0 / 60.0)?;
//! }
//! assert!(cloth.bounds().min.y < -0.9);
//! # Ok::<(), kerf::Error>(())
//! ```

mod back_faces;
mod build;
mod chains;
mod collision;
mod controls;
mod debug_lines;
mod detail;
pub mod dress;
mod drive;
mod edit;
mod fastenings;
mod normals;
mod object;
mod options;
mod particles;
mod pick;
mod points;
mod render;
mod room;
mod section;
mod solver;
mod state;
mod step;
mod surface;
mod ties;
mod view;

pub use build::grid;
pub use chains::{ChainJoint, ChainOptions, Links};
pub use collision::{Collider, Overlap, Work};
pub use detail::Detail;
pub use drive::SkinWeights;
pub(crate) use edit::Editor;
pub use object::Cloth;
pub use options::{Bending, ClothOptions, Material, Settings};
pub use particles::Paint;
pub use pick::ClothHit;
pub use render::ClothVertex;
pub(crate) use render::Shading;
pub(crate) use room::{Room, estimate_bytes};
pub(crate) use section::ClothSection;
pub use ties::BoneCapsule;
pub(crate) use ties::Group;
