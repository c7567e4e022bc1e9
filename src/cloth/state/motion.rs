//! The part of a state that steps change.

use super::words::{Reader, Writer, are_coordinates, are_finite, bits, require, vector};
use crate::Result;
use crate::cloth::batches::Batch;
use crate::cloth::geodesics::Way;
use crate::cloth::options::is_amount;
use crate::cloth::pins::{Drag, Move};
use crate::cloth::points::{Doubled, Point};
use crate::cloth::space::{Space, is_rigid};
use crate::cloth::step::Clock;
use crate::cloth::{Cloth, Settings};
use crate::geometry::Transform;
use crate::geometry::wide::LANES;
use glam::{DMat3, DVec3, Vec3};
use std::array::from_fn;
use std::cmp::Reverse;

/// Across the whole world in half of the shortest substep is slower than this.
const MAX_VELOCITY: f64 = 1e21;
/// Far above what merging cloths of that velocity gives, and far below an overflow.
const MAX_PARTICLE_SPEED: f32 = 1e30;

impl Cloth {
    pub(super) fn write_motion(&self, writer: &mut Writer) {
        let (mut settings, clock) = (self.options.settings, &self.clock);
        writer.words(&[settings.gust_seed, settings.self_collision.into(), clock.calm.to_bits()]);
        writer.floats(settings.floats());
        writer.wide([clock.substeps, clock.seconds.to_bits(), clock.owed.to_bits()]);
        write_space(&self.space, writer);
        let skin = self.skin.as_ref().map(|skin| [&skin.from[..], &skin.to, &skin.normals]);
        for points in
            [&self.current[..], &self.previous].into_iter().chain(skin.unwrap_or_default())
        {
            writer.list(points, |point| bits(point.position));
        }
        writer.list(&self.air_normals, |normal| {
            normal.position.extend(normal.inverse_mass).to_array().map(f32::to_bits)
        });
        writer.list(&self.surface.stitches, |stitch| [stitch.length.to_bits()]);
        writer.list(&self.moves, |way| move_words(way, 0.0));
        writer.list(&self.drags, |drag| move_words(&drag.target, drag.compliance));

        let (tethers, sweep) = (&self.tethers, &self.tethers.sweep);
        writer.words(&[tethers.pins_changed, tethers.just_edited, tethers.is_stale].map(u32::from));
        writer.list(&tethers.blocks, |block| {
            let (anchors, lengths) = (block.particles.as_flattened(), block.values.as_flattened());
            from_fn::<_, 40, _>(|at| {
                if at < 16 { anchors[at].particle() } else { lengths[at - 16].to_bits() }
            })
        });
        let ways = if sweep.is_running() { sweep.ways.as_flattened() } else { &[] };
        writer
            .list(ways, |way| [way.group, way.anchor, way.distance.to_bits(), way.is_final.into()]);
        writer.list(sweep.front.as_slice(), |entry| [entry.0 as u32, (entry.0 >> 32) as u32]);
    }

    /// Takes on the motion and the contacts after it, or changes nothing.
    pub(super) fn read_motion(&mut self, mut reader: Reader) -> Result<()> {
        let (count, padded) = (self.particles.len() as u32, self.current.len());
        let [gust_seed, self_collision, calm] = reader.words()?;
        let mut settings =
            Settings { gust_seed, self_collision: self_collision != 0, ..Settings::default() };
        reader.floats(settings.floats())?;
        settings.check()?;
        let [substeps, seconds, owed] = reader.wide()?;
        let [seconds, owed] = [seconds, owed].map(f64::from_bits);
        let clock = Clock { substeps, seconds, owed, calm: f32::from_bits(calm) };
        require(substeps < 1 << 63 && seconds.is_finite() && owed.abs() < 1.0)?;
        let space = read_space(&mut reader)?;
        // Earlier places may lie outside the world, as long as the velocities from them are finite.
        let reach = MAX_PARTICLE_SPEED / settings.substep_rate;
        let is_past = |it: &[u32; 3]| vector(it).abs().cmple(Vec3::splat(reach)).all();
        let mut places = [&[][..]; 5];
        for (index, list) in places.iter_mut().enumerate() {
            *list = reader
                .list::<3>(|it| if index == 1 { is_past(it) } else { are_coordinates(it) })?;
            require(list.len() == if index < 2 || self.skin.is_some() { padded } else { 0 })?;
        }
        let air_normals = reader.list::<4>(|it| are_finite(it))?;
        require(air_normals.is_empty() || air_normals.len() == padded)?;
        let lengths = reader.list(|&[length]| is_amount(f32::from_bits(length)))?;
        require(lengths.len() == self.surface.stitches.len())?;
        let is_move = |it: &[u32; 8]| it[0] < count && are_coordinates(&it[1..7]);
        let (moves, drags) = (reader.list(is_move)?, reader.list(is_move)?);
        let flags = reader.words()?.map(|flag| flag != 0);
        let blocks = reader.list::<40>(|it| it[..16].iter().all(|&anchor| anchor < count))?;
        let ways = reader.list::<4>(|it| it[1] < count)?;
        let front = reader.list::<2>(|it| (it[0] as usize) < ways.len() / 2 * 2)?;
        require(blocks.len() * LANES <= padded && ways.len() <= 2 * count as usize)?;
        self.collision.restore(&self.surface, padded, reader.0, &self.room)?;

        (self.options.settings, self.clock, self.space) = (settings, clock, space);
        let skin = self.skin.iter_mut().flat_map(|it| [&mut it.from, &mut it.to, &mut it.normals]);
        for (points, list) in
            [&mut self.current, &mut self.previous].into_iter().chain(skin).zip(places)
        {
            points.iter_mut().zip(list).for_each(|(point, words)| point.position = vector(words));
        }
        refill(&mut self.air_normals, air_normals, |it| Point {
            position: vector(it),
            inverse_mass: f32::from_bits(it[3]),
        });
        for (number, &[length]) in lengths.iter().enumerate() {
            self.surface.stitches[number].length = f32::from_bits(length);
            self.refresh_stitch(number as u32);
        }
        let way =
            |it: &[u32; 8]| Move { particle: it[0], from: vector(&it[1..]), to: vector(&it[4..]) };
        refill(&mut self.moves, moves, way);
        refill(&mut self.drags, drags, |it| Drag {
            target: way(it),
            compliance: f32::from_bits(it[7]),
        });

        let tethers = &mut self.tethers;
        [tethers.pins_changed, tethers.just_edited, tethers.is_stale] = flags;
        refill(&mut tethers.blocks, blocks, |it| {
            let rows = it.as_chunks().0;
            Batch {
                particles: [0, 1].map(|at| rows[at].map(Doubled::new)),
                values: [2, 3, 4].map(|at| rows[at].map(f32::from_bits)),
            }
        });
        refill(&mut tethers.sweep.ways, ways.as_chunks::<2>().0, |both| {
            both.map(|[group, anchor, distance, is_final]| Way {
                group,
                anchor,
                distance: f32::from_bits(distance),
                is_final: is_final != 0,
            })
        });
        tethers.sweep.front.clear();
        for &[low, high] in front {
            tethers.sweep.front.push(Reverse(u64::from(low) | u64::from(high) << 32));
        }
        Ok(())
    }
}

fn refill<T, W>(vector: &mut Vec<T>, list: &[W], item: impl Fn(&W) -> T) {
    vector.clear();
    vector.extend(list.iter().map(item));
}

fn move_words(way: &Move, compliance: f32) -> [u32; 8] {
    let ([a, b, c], [x, y, z]) = (bits(way.from), bits(way.to));
    [way.particle, a, b, c, x, y, z, compliance.to_bits()]
}

fn write_space(space: &Space, writer: &mut Writer) {
    for transform in [space.from, space.to] {
        writer.wide(transform.linear().to_cols_array().map(f64::to_bits));
        writer.wide(transform.translation().to_array().map(f64::to_bits));
    }
    let motion = space.velocity.to_array().into_iter().chain(space.spin.to_array());
    writer.wide(motion.chain([space.elapsed]).map(f64::to_bits));
    writer.words(&[space.has_jumped.into()]);
}

fn read_space(reader: &mut Reader) -> Result<Space> {
    let mut transform = || {
        let [linear @ .., x, y, z] = reader.wide::<12>()?.map(f64::from_bits);
        Transform::new(DMat3::from_cols_array(&linear), DVec3::new(x, y, z))
    };
    let (from, to) = (transform()?, transform()?);
    let numbers = reader.wide::<7>()?.map(f64::from_bits);
    require(is_rigid(from.linear()) && is_rigid(to.linear()) && numbers[6].is_finite())?;
    require(numbers[..6].iter().all(|number| number.abs() <= MAX_VELOCITY))?;
    let [velocity, spin] = [0, 3].map(|first| DVec3::from_slice(&numbers[first..]));
    Ok(Space { from, to, elapsed: numbers[6], velocity, spin, has_jumped: reader.words()? != [0] })
}
