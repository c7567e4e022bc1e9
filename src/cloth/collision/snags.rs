//! Lets cloth fall off a limb that has passed through it.
//!
//! Cloth that a finger or an arm pierces hangs on it like a ring on a peg: the particles above rest
//! on the limb, and the edges run through it. Those particles ignore meshes for a moment, so the
//! cloth sinks through the limb and out.

use super::cached_planes::Block;
use super::faces::Faces;
use super::response::Response;
use crate::cloth::points::Point;
use crate::geometry::wide::{LANES, lanes_of};
use glam::Vec3;

/// An edge runs through a limb if it dives into the surface more steeply than the first cosine, and
/// its other end is inside, or comes out more steeply than the second.
const STEEP: [f32; 2] = [0.4, 0.2];
/// A surface faces down from this cosine on.
const UNDERSIDE: f32 = 0.1;
/// Seconds for which a particle must have been snagged. Most snags clear as the body moves on.
const WAIT: f32 = 0.3;
/// Seconds for which it is then released.
const RELEASE: f32 = 0.1;

/// Releases the particles that have been snagged for long, and takes back those released long enough.
pub(super) fn release(
    blocks: &mut [Block],
    faces: &Faces,
    response: &Response,
    points: &[Point],
    seconds: f32,
) {
    for index in 0..blocks.len() {
        let mut snagged = 0;
        for lane in lanes_of(blocks[index].used[0] & !blocks[index].rigid) {
            let particle = (index * LANES + lane) as u32;
            snagged |= u32::from(is_snagged(blocks, faces, response, points, particle)) << lane;
        }
        let block = &mut blocks[index];
        for (lane, time) in block.snagged.iter_mut().enumerate() {
            *time =
                if snagged >> lane & 1 == 1 { *time + seconds } else { (*time - seconds).max(0.0) };
            if *time >= WAIT {
                (*time, block.released) = (RELEASE, block.released | 1 << lane);
            } else if *time == 0.0 {
                block.released &= !(1 << lane);
            }
        }
    }
}

fn is_snagged(
    blocks: &[Block],
    faces: &Faces,
    response: &Response,
    points: &[Point],
    particle: u32,
) -> bool {
    let Some((normal, _)) = touch(blocks, particle, 2.0 * response.thickness) else { return false };
    // Nothing hangs on the underside of a limb.
    if normal.dot(response.down) > UNDERSIDE {
        return false;
    }
    let others = faces.fan(particle).iter().flat_map(|&face| faces.list[face as usize].corners);
    others.filter(|&other| other != particle).any(|other| {
        let way = points[other as usize].position - points[particle as usize].position;
        let is_through =
            |(beyond, is_inside)| is_inside || way.dot(beyond) > STEEP[1] * way.length();
        -way.dot(normal) > STEEP[0] * way.length()
            && touch(blocks, other, 0.5 * response.spacing).is_some_and(is_through)
    })
}

/// The normal of an animated surface that a particle was within `height` of when it searched, and
/// whether it was inside.
fn touch(blocks: &[Block], particle: u32, height: f32) -> Option<(Vec3, bool)> {
    let (block, lane) = (&blocks[particle as usize / LANES], particle as usize % LANES);
    let (plane, is_inside) = (&block.planes[0], block.embedded >> lane & 1 == 1);
    let is_near = block.used[0] >> lane & 1 == 1 && plane.heights[lane] < height;
    ((is_near || is_inside) && block.rigid >> lane & 1 == 0)
        .then(|| (plane.normals.get(lane), is_inside))
}
