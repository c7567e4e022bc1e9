//! Shows a structure's hulls and bonds.

use super::state::Structure;
use crate::geometry::{DebugKind, DebugLine, Pen};

impl Structure {
    /// Gives the lines of one kind, in the world: the hulls of the members that stand, or the bonds.
    pub fn debug_lines(&self, kind: DebugKind, sink: &mut dyn FnMut(DebugLine)) {
        let mut pen = Pen::new(kind, sink);
        if kind == DebugKind::Hull {
            for member in self.members() {
                for collider in member.compound.colliders() {
                    collider.hull.draw(&member.options.transform, &mut pen);
                }
            }
        } else if kind == DebugKind::Bond {
            for bond in self.graph.ordered_bonds() {
                // Green, yellow at half of what it bears, and red.
                let channel = |share: f64| (510.0 * share) as u8;
                pen.color = [channel(bond.load), channel(1.0 - bond.load), 0, 255];
                for slot in bond.ends {
                    pen.line(bond.section.center, self.graph.nodes[slot].member.body.center);
                }
            }
        }
    }
}
