//! Which piece gets each joint.
//!
//! A joint goes to the piece in whose skin it weighs most. One that moves no skin follows the
//! nearest ancestor that does, so a hand keeps its grip when the sword in it is cut. Failing that
//! it goes by the attachments that ride it, or else with the parent's root.

use super::compound::Compound;
use super::holds::Hold;
use crate::Result;
use crate::memory::{try_filled, try_grow};

/// Stands for the pieces that were too small to keep.
const DROPPED: u32 = u32::MAX;

/// The piece in which one joint weighs most.
#[derive(Clone, Copy, Default)]
struct Tally {
    most: f32,
    piece: u32,
}

/// Shares out the joints that the parent owns.
pub(super) fn share_joints(parent: &Compound, pieces: &mut [Compound]) -> Result<()> {
    let rig = &parent.makeup.rig;
    let measure = |hold: &Hold| match parent.holds.on(hold.joint) {
        Some(whole) if whole.skin > 0.0 => hold.skin,
        _ => hold.weight,
    };
    let mut tallies = try_filled(Tally::default(), rig.joint_count())?;
    for (Compound { holds, .. }, piece) in pieces.iter().zip(0..) {
        for hold in &holds.0 {
            let (tally, weight) = (&mut tallies[hold.joint as usize], measure(hold));
            if weight > tally.most {
                (tally.most, tally.piece) = (weight, piece);
            }
        }
    }
    let heaviest = |whole: &Hold| {
        let Tally { most, piece } = tallies[whole.joint as usize];
        if most == 0.0 { DROPPED } else { piece }
    };

    // With each owner, whether skin decided it.
    let mut owners: Vec<Option<(u32, bool)>> = try_filled(None, rig.joint_count())?;
    for &joint in &rig.order {
        let above = rig.parent(joint).and_then(|parent| owners[parent as usize]);
        owners[joint as usize] = match (parent.holds.on(joint), above) {
            (Some(whole), _) if whole.skin > 0.0 => Some((heaviest(whole), true)),
            (Some(whole), None | Some((_, false))) => Some((heaviest(whole), false)),
            _ => above,
        };
    }
    let main = parent.root_joint().and_then(|root| owners[root as usize]);
    for &joint in &parent.owned_joints {
        let piece = owners[joint as usize].or(main).map_or(0, |(piece, _)| piece);
        if let Some(Compound { owned_joints: joints, .. }) = pieces.get_mut(piece as usize) {
            try_grow(joints, 1)?;
            joints.push(joint);
        }
    }
    Ok(())
}
