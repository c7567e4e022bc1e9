//! Rewrites a state of format 1, from release 1.0, as the lasting part of format 2.

use crate::Result;
use crate::cloth::drive::{Anchor, Blend, Clock, Drag, Pin, Twist};
use crate::cloth::options::Settings;
use crate::cloth::particles::Places;
use crate::record::{List, Reader, Record, Writer, require};
use glam::{DAffine3, Vec3};

const NO_SPRING: f32 = 0.0;

/// The particle, the two ends of its way, and a drag's compliance.
type Move = (u32, ([Vec3; 2], f32));

/// Takes the words after the header, and gives the same for the new format. They are checked when
/// those are read.
pub(super) fn migrate(mut old: Reader) -> Result<Vec<u32>> {
    let (mut words, mut outcome) = (Vec::new(), Ok(()));
    Writer::run(Some(&mut |chunk| words.extend_from_slice(chunk)), |new| {
        outcome = structure(&mut old, new).and_then(|count| motion(&mut old, new, count));
    });
    outcome.map(|()| words)
}

fn list<'a, T: Record>(old: &mut Reader<'a>) -> Result<List<'a, T>> {
    old.list(|_| true)
}

/// Gives the number of particles.
fn structure(old: &mut Reader, new: &mut Writer) -> Result<usize> {
    let [count, winding] = old.value::<[u32; 2]>()?;
    new.value([count, winding]);
    // Vertices, triangles and stitches; there were no back faces.
    new.list(list::<[u32; 7]>(old)?.iter());
    new.list(list::<[u32; 5]>(old)?.iter());
    new.list(list::<[u32; 3]>(old)?.iter());
    new.value(0u32);
    // The options, the particles and the skin.
    new.value(old.value::<[u32; 14]>()?);
    new.list(list::<[u32; 9]>(old)?.iter().map(|particle| (particle, NO_SPRING)));
    new.value(old.value::<[u32; 2]>()?);
    new.list(list::<([u32; 6], [[u32; 8]; 2])>(old)?.iter().map(|(place, [weights, joints])| {
        (place, std::array::from_fn::<_, 8, _>(|at| [joints[at], weights[at]]))
    }));
    // The order of solving five kinds of constraint.
    for _ in 0..5 {
        (0..old.value::<u32>()?).try_for_each(|_| list::<u32>(old).map(drop))?;
    }
    Ok(count as usize)
}

/// Tethers and contacts follow, and are made anew.
fn motion(old: &mut Reader, new: &mut Writer, count: usize) -> Result<()> {
    let ((gust_seed, self_collision), calm): ((u32, bool), f32) = old.value()?;
    new.value(old.value::<[f32; 18]>()?);
    new.value((Settings::default().jump_speed, (gust_seed, self_collision)));
    let (substeps, [seconds, _owed]): (u64, [f64; 2]) = old.value()?;
    let transforms: [DAffine3; 2] = old.value()?;
    let (twist, (waited, has_jumped)): (Twist, (f64, bool)) = old.value()?;
    new.value(Clock { substeps, seconds, lead: 0.0, waited: waited.min(1.0), calm });
    new.value((0u32, Blend::default()));
    new.value(transforms);
    new.value(([twist; 2], [!has_jumped, substeps == 0]));

    // Lists of points were padded to whole blocks, and the solver had the cloth's own origin.
    let [current, previous, seen, to, normals] = [(); 5].map(|()| list::<Vec3>(old));
    let [current, previous, seen, to, normals] = [current?, previous?, seen?, to?, normals?];
    require(current.len() >= count)?;
    new.value(Vec3::ZERO);
    let places = current.iter().zip(previous.iter()).take(count);
    new.list(places.map(|(current, previous)| Places { current, previous, shown: current }));
    new.value([1f32; 2]);
    let anchors = seen.iter().zip(to.iter()).zip(normals.iter()).take(count);
    new.list(anchors.map(|((seen, to), normal)| Anchor { to, seen, end: seen, normal }));
    let _air_normals = list::<[f32; 4]>(old)?;
    new.list(list::<f32>(old)?.iter());
    let pin = |(particle, ([from, to], _)): Move| Pin { to, ..Pin::resting(particle, from) };
    new.list(list::<Move>(old)?.iter().map(pin));
    new.list(list::<Move>(old)?.iter().map(|it| Drag { target: pin(it), compliance: it.1.1 }));
    // No release has this tag.
    new.value([0u32; 4]);
    Ok(())
}
