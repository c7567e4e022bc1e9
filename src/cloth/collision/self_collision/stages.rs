//! When each stage of self collision runs, and with what budget.

use super::cushion::Cushion;
use super::exemptions::Exemptions;
use super::filter::Query;
use super::knots::Knots;
use super::narrow_phase::{NarrowPhase, strays};
use super::pairs::Pairs;
use super::search::PairSearch;
use super::tangles::Crossing;
use super::untangler::Untangler;
use crate::Result;
use crate::cloth::collision::budget::{Budget, Work};
use crate::cloth::collision::faces::Faces;
use crate::cloth::collision::response::{Pushes, Response};
use crate::cloth::points::Point;
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, record};
use crate::zone::Zone;
use glam::{DVec3, Vec3};

/// Work for each particle and substep: in the broad phase, on contacts, and on the cushion.
const RATES: [u32; 3] = [52, 64, 12];
/// The same while colliders are busy too, or the cloth is past saving by exact contacts.
const LEAN_RATES: [u32; 3] = [20, 20, 12];
/// Layers lie no farther apart than this share of an edge, so that the cloth can still fold.
const MAX_SEPARATION: f32 = 0.25;
/// The share of an edge by which a particle may leave its expected path before a new search.
const STRAYING: f32 = 0.15;
/// The share of an edge by which two features may come nearer than expected, and still be listed.
const SEARCH_SLACK: f32 = 0.2;
/// A dear search is made at most once in so many substeps, however lively the cloth.
const SEARCH_INTERVAL: u32 = 5;
/// The most substeps that a search looks ahead.
const MAX_HORIZON: u32 = 20;
/// When the pairs are too many, so many searches look only for crossings, half as often.
const RESPITE: u32 = 4;
/// Cloth with a crossing for so many particles is badly tangled.
const BADLY_TANGLED: usize = 10;
/// Agitations, in easings a substep. Below the first the cushion is off; above the second the
/// cloth is lively, and above the third it thrashes.
const AGITATIONS: [f32; 3] = [0.5, 2.2, 20.0];
/// At an agitation of one, the cushion lets particles approach by so many easings a substep. That
/// falls with the agitation's square.
const CREEP: f32 = 0.5;
/// A particle in contact that moves by less than this share of the easing in a substep stays where
/// it is, as in Macklin and others (2014): in moving cloth, and in resting cloth. A few rounds never
/// quite settle a heap.
const SLEEPING: [f32; 2] = [0.1, 0.6];
/// Easings a substep at which a knot is undone.
const UNDOING: f32 = 8.0;
/// A small cloth, which is more easily crushed whole, gets the room of this many particles.
const LEAST_ROOM: usize = 256;

/// What the latest search assumed, and what came of it.
#[derive(Clone, Copy, Default)]
struct Forecast {
    /// How many substeps it looked ahead; zero when there is no search to go by.
    horizon: u32,
    age: u32,
    /// Whether it found all the pairs, and whether one like it fits into every substep.
    is_whole: bool,
    is_cheap: bool,
    /// What is left of a [`RESPITE`].
    respite: u32,
    /// As of the cushion's latest search, and the substeps until its next.
    agitation: f32,
    cushion_life: u32,
}
record!(Forecast: horizon, age, is_whole, is_cheap, respite, agitation, cushion_life);

#[derive(Clone, Default)]
pub(crate) struct SelfCollision {
    cushion: Cushion,
    search: PairSearch,
    narrow_phase: NarrowPhase,
    untangler: Untangler,
    knots: Knots,
    separation: f32,
    forecast: Forecast,
    /// Where the particles were at the latest search, and how far it expected them to move.
    origins: Vec<Point>,
    motions: Vec<Point>,
    /// The rest holds for one step.
    response: Response,
    substeps: u32,
    shares_step: bool,
    rates: [u32; 3],
    budgets: [Budget; 3],
}

impl SelfCollision {
    pub(crate) fn new(faces: &Faces, stitches: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let (count, room) = (faces.rest.len(), faces.rest.len().max(LEAST_ROOM));
        let [origins, motions] = [(); 2].map(|()| vec![Point::default(); count]);
        let mut search = PairSearch::new(faces, room);
        let at_rest = Query {
            origins: &faces.rest,
            motions: &motions,
            faces,
            scale: 1.0,
            separation: 0.0,
            slack: 0.0,
        };
        search.run(at_rest, &mut Budget::new(RATES[0], count, MAX_HORIZON));
        let crossed = search.found.crossings.as_flattened().as_flattened();
        let untangler = Untangler::new(count, Exemptions::new(faces, stitches, crossed));
        search.found.clear();
        Self {
            cushion: Cushion::new(faces, &search.particle_order()),
            narrow_phase: NarrowPhase::new(count, room),
            search,
            untangler,
            origins,
            motions,
            ..Self::default()
        }
    }

    pub(crate) fn forget(&mut self) {
        (self.forecast, self.knots) = Default::default();
        self.cushion.forget();
        self.search.found.clear();
        self.narrow_phase.forget();
    }

    /// Every particle has moved so.
    pub(crate) fn shift(&mut self, by: Vec3) {
        self.origins.iter_mut().for_each(|point| point.position += by);
        self.narrow_phase.shift(by);
    }

    /// `shares_step` if colliders take much of it.
    pub(crate) fn begin_step(&mut self, response: &Response, substeps: u32, shares_step: bool) {
        let separation = response.thickness.min(MAX_SEPARATION * response.spacing);
        if std::mem::replace(&mut self.separation, separation) != separation {
            self.forecast.horizon = 0;
        }
        let is_lean = shares_step
            || self.forecast.respite > 0
            || self.forecast.agitation > AGITATIONS[2]
            || self.is_badly_tangled();
        (self.response, self.substeps, self.shares_step) = (*response, substeps, shares_step);
        self.rates = if is_lean { LEAN_RATES } else { RATES };
        self.budgets = self.rates.map(|rate| Budget::new(rate, self.origins.len(), substeps));
    }

    fn is_badly_tangled(&self) -> bool {
        self.search.found.crossings.len() > self.origins.len() / BADLY_TANGLED
    }

    /// Runs after the constraints: untangles, brakes, and brings the contacts up to date.
    pub(crate) fn begin_substep(
        &mut self,
        faces: &Faces,
        index: u32,
        (current, previous): (&mut [Point], &mut [Point]),
        pushes: &mut Pushes,
    ) {
        let _zone = Zone::SelfCollision.enter();
        self.budgets.iter_mut().for_each(|budget| budget.begin_substep(index, self.substeps));
        self.forecast.age = self.forecast.age.saturating_add(1);
        let Response { easing, substep, spacing, .. } = self.response;
        let is_lively = self.forecast.agitation > AGITATIONS[1];
        self.knots.pass(substep, self.search.found.crossings.len(), is_lively);
        if self.knots.is_undoing() {
            // Searches then look only for crossings.
            self.forecast.respite = 1;
            self.narrow_phase.forget();
            self.follow(faces, current, previous);
            return;
        }
        if self.untangler.is_busy(&self.search.found) {
            let pace = (self.forecast.age, substep, (2.0 * easing).min(0.5 * self.separation));
            self.untangler.pull(
                &self.search.found.crossings,
                pace,
                (current, previous),
                &mut self.budgets[1],
            );
        }
        self.brake(faces, (current, previous), pushes);
        let has_searched = self.follow(faces, current, previous);
        let found = &self.search.found;
        if has_searched
            || (found.batch_count() > 0 && self.narrow_phase.is_stale(spacing, (current, previous)))
        {
            self.narrow_phase.make_contacts(
                found,
                (spacing, is_lively),
                (current, previous),
                &mut self.budgets[1],
            );
        }
        if has_searched {
            self.narrow_phase.plan_rounds(found, Budget::for_substep(self.rates[1], current.len()));
        }
    }

    /// Particles creep through the cushion only as fast as the exact contacts can follow.
    fn brake(
        &mut self,
        faces: &Faces,
        (current, previous): (&mut [Point], &[Point]),
        pushes: &mut Pushes,
    ) {
        let Self { cushion, forecast, untangler, response, budgets: [.., budget], .. } = self;
        let is_exact = forecast.is_whole && forecast.respite == 0;
        if forecast.cushion_life == 0 {
            forecast.agitation = agitation(current, previous) / response.easing;
            cushion.forget();
            if forecast.agitation > AGITATIONS[0] || !is_exact {
                let ahead = [SEARCH_INTERVAL as f32, response.scale];
                cushion.search(
                    (current, previous),
                    ahead,
                    &|pair| untangler.exempts(faces, pair),
                    budget,
                );
            }
            untangler.age();
            forecast.cushion_life = SEARCH_INTERVAL;
        }
        forecast.cushion_life -= 1;
        let creep = if is_exact { CREEP / (forecast.agitation * forecast.agitation) } else { 0.0 };
        cushion.solve((current, previous), creep * response.easing, pushes, budget);
    }

    /// Searches again if the cloth has left its forecast and it is time, and says whether it did.
    fn follow(&mut self, faces: &Faces, current: &[Point], previous: &[Point]) -> bool {
        let Forecast { horizon, age, is_cheap, respite, .. } = self.forecast;
        let allowance = Budget::for_substep(self.rates[0], current.len());
        let interval = if respite > 0 { 2 * SEARCH_INTERVAL } else { SEARCH_INTERVAL };
        let is_early = horizon > 0 && !is_cheap && age <= interval;
        let needed = allowance * u64::from(if is_cheap { 2 } else { SEARCH_INTERVAL - 1 });
        if is_early || self.budgets[0].left() < needed {
            return false;
        }
        let expected = Some((&self.motions[..], age.min(horizon) as f32 / horizon.max(1) as f32));
        let Response { scale, spacing, .. } = self.response;
        let is_wrong = horizon == 0 || strays(current, &self.origins, expected, STRAYING * spacing);
        let is_due = age > interval && (respite > 0 || self.untangler.is_busy(&self.search.found));
        if !(is_wrong || is_due) {
            return false;
        }
        // Looking farther ahead than forecasts have been holding only lists more pairs.
        let is_lively = is_wrong && age <= interval + 1;
        let horizon = if is_lively && !is_cheap {
            SEARCH_INTERVAL
        } else {
            age.saturating_mul(2).clamp(1, MAX_HORIZON)
        };
        let wanted = f32::from(u8::from(respite == 0));
        self.origins.copy_from_slice(previous);
        for ((motion, now), before) in self.motions.iter_mut().zip(current).zip(previous) {
            motion.position = (now.position - before.position) * (horizon as f32 * wanted);
        }
        let (separation, slack) = (self.separation * wanted, SEARCH_SLACK * spacing * wanted);
        let query = Query {
            origins: &self.origins,
            motions: &self.motions,
            faces,
            scale,
            separation,
            slack,
        };
        let spent = self.budgets[0].spent();
        let is_whole = self.search.run(query, &mut self.budgets[0]);
        self.untangler.review(
            faces,
            &mut self.search.found,
            self.forecast.agitation > AGITATIONS[1],
        );
        let is_cheap =
            self.search.found.batch_count() > 0 && self.budgets[0].spent() - spent <= allowance;
        // Clean cloth that has the step to itself keeps what pairs there was time for.
        let gives_up = !is_whole && (self.shares_step || self.is_badly_tangled());
        let respite = if gives_up { RESPITE } else { respite.saturating_sub(1) };
        self.forecast = Forecast { horizon, age: 1, is_whole, is_cheap, respite, ..self.forecast };
        true
    }

    /// While a knot is being undone, `ease` moves the cloth by a stride, if it can. Gives what
    /// that gave.
    pub(crate) fn undo_knots(&mut self, ease: impl FnOnce(f32) -> Option<Vec3>) -> Option<Vec3> {
        let eased = self.knots.is_undoing().then(|| ease(UNDOING * self.response.easing))?;
        if eased.is_none() {
            self.knots.give_up();
        }
        eased
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.forecast.agitation < AGITATIONS[0]
    }

    /// How often a substep goes over the contacts.
    pub(crate) fn rounds(&self) -> u32 {
        self.narrow_phase.rounds()
    }

    pub(crate) fn solve(&mut self, points: (&mut [Point], &[Point]), pushes: &mut Pushes) {
        let _zone = Zone::SelfCollision.enter();
        self.narrow_phase.solve(&self.response, points, pushes, &mut self.budgets[1]);
    }

    pub(crate) fn end_substep(&mut self, current: &mut [Point], previous: &mut [Point]) {
        // A moving collider must be able to carry the cloth, however slowly.
        let share = if self.shares_step { 0.0 } else { SLEEPING[usize::from(self.is_resting())] };
        self.narrow_phase.calm(share * self.response.easing, current, previous);
    }

    pub(crate) fn visit_contacts(&self, points: &[Point], visit: &mut dyn FnMut(u32, Vec3)) {
        self.narrow_phase.visit_contacts(points, visit);
    }

    pub(crate) fn add_work_to(&self, work: &mut Work) {
        self.budgets.iter().for_each(|budget| budget.add_to(work));
        work.is_over_budget |= self.forecast.respite > 0;
    }

    pub(crate) fn save(&self, writer: &mut Writer) {
        writer.value((self.forecast, (self.separation, self.search.first)));
        writer.value(self.knots);
        writer.slice(&self.origins);
        writer.slice(&self.motions);
        self.search.found.pairs.iter().for_each(|pairs| writer.slice(pairs));
        writer.slice(&self.search.found.crossings);
        self.cushion.save(writer);
        self.narrow_phase.save(writer);
        self.untangler.save(writer);
    }

    pub(crate) fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        (self.forecast, (self.separation, self.search.first)) = reader.value()?;
        self.knots = reader.value()?;
        reader.overwrite(&mut self.origins, |_| true)?;
        reader.overwrite(&mut self.motions, |_| true)?;
        let (count, found) = (self.origins.len(), &mut self.search.found);
        for pairs in &mut found.pairs {
            reader.list(|it: &Pairs| it.is_sound(count))?.refill(pairs);
        }
        let fits = |it: &Crossing| it.as_flattened().iter().all(|&at| (at as usize) < count);
        reader.list(fits)?.refill(&mut found.crossings);
        self.cushion.restore(reader, count)?;
        self.narrow_phase.restore(reader, count)?;
        self.untangler.restore(reader)
    }

    pub(crate) fn estimate_bytes(particles: u64, faces: u64) -> u64 {
        let room = NarrowPhase::BYTES + PairSearch::BYTES + Cushion::BYTES;
        room as u64 * particles.max(LEAST_ROOM as u64) + 64 * particles + 160 * faces
    }

    pub(crate) fn bytes(&self) -> usize {
        self.cushion.bytes()
            + self.search.bytes()
            + self.narrow_phase.bytes()
            + self.untangler.bytes()
            + 2 * heap_bytes(&self.origins)
    }
}

/// The root mean square of the particles' ways in a substep, seen from their mean way.
fn agitation(current: &[Point], previous: &[Point]) -> f32 {
    let ways = current
        .iter()
        .zip(previous)
        .map(|(now, before)| (now.position - before.position).as_dvec3());
    let (sum, squares) = ways.fold((DVec3::ZERO, 0.0), |(sum, squares), way| {
        (sum + way, squares + way.length_squared())
    });
    let count = current.len() as f64;
    (squares / count - (sum / count).length_squared()).max(0.0).sqrt() as f32
}
