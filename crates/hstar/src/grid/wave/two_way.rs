//! A* from both ends, with the mean of the two estimates as its potential, so that the two halves agree.
//!
//! Ikeda and others (1994), "A fast algorithm for finding better routes by AI search techniques".

use super::guide::{self, Guide, OpenGround};
use super::{Course, MOST_IMPROVED, Tariff, Wave};
use crate::grid::heuristic::GoalSet;
use crate::grid::{Grid, Outcome, Path, Point, Show};
use crate::routing::{Meter, NoPath};

/// The working memory of a query.
#[derive(Default)]
pub struct TwoWaySearch {
    /// From the start, and from the goals.
    waves: Option<Box<[Wave; 2]>>,
    findings: Findings,
    is_begun: bool,
    /// Whether the query has given up its landmarks.
    has_started_over: bool,
    /// Of the cells that a batch has improved.
    bounds: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Findings {
    /// The cost of the best path so far, and a slot on it that both waves have reached.
    to_beat: f64,
    meeting: u32,
    /// Of the cells reached from the start, one of least estimate, and that estimate.
    nearest: Option<(u32, f64)>,
    /// How many buckets have been emptied.
    turns: usize,
    /// How often they have been made narrower.
    narrowings: u32,
    /// Each wave's share of the work.
    expanded: [u64; 2],
}

impl TwoWaySearch {
    pub const BYTES_PER_SLOT: usize = 2 * Wave::BYTES_PER_SLOT;

    /// Every goal must be within reach. If it `goes_on`, the query must be that of the last call.
    pub fn answer(
        &mut self,
        grid: &Grid,
        meter: &mut Meter<'_>,
        (start, goal_set): (Point, &GoalSet<'_>),
        goes_on: bool,
        show: Show<'_>,
    ) -> Outcome<Path> {
        let open_ground = OpenGround { grid, start, goal_set };
        self.is_begun &= goes_on;
        self.has_started_over &= goes_on;
        let has_landmarks = grid.is_free(start) && !self.has_started_over;
        let landmarks = has_landmarks.then(|| guide::of_landmarks(&open_ground)).flatten();
        let (guide, heuristic): (&dyn Guide, _) = match &landmarks {
            Some(guide) => (&**guide, "landmarks"),
            None => (&open_ground, goal_set.name()),
        };
        let method = ("wavefront", heuristic);
        if let Err(no_path) = meter.afford(grid.slots.count() * Self::BYTES_PER_SLOT) {
            return meter.answer(method, Err(no_path), || None);
        }
        let waves = self.waves.get_or_insert_default();
        if !self.is_begun {
            // After a long search on a large map, this may take several frames.
            while !waves.iter_mut().all(Wave::clear_some) {
                if let Err(no_path) = meter.check_time() {
                    return meter.answer(method, Err(no_path), || None);
                }
            }
            self.is_begun = true;
            self.findings = begin(grid, waves, start, &goal_set.goals, guide);
            self.bounds.resize(MOST_IMPROVED, [0.0; 2]);
        }
        let Some(found) = search(grid, waves, &mut self.findings, &mut self.bounds, meter, guide).transpose() else {
            self.findings = begin(grid, waves, start, &goal_set.goals, &open_ground);
            self.has_started_over = true;
            return self.answer(grid, meter, (start, goal_set), true, show);
        };
        if let Some(show) = show {
            let reached = waves.iter().flat_map(Wave::reached);
            reached.for_each(|(slot, is_expanded)| show(grid.slots.cell(slot), is_expanded));
        }
        let [forward, backward] = &**waves;
        let from_start = |slot: u32| {
            let mut cells = Vec::from_iter(forward.trail(grid.slots, slot));
            cells.push(start);
            cells.reverse();
            cells
        };
        let path = |meeting: u32| {
            let mut cells = from_start(meeting);
            cells.extend(backward.trail(grid.slots, meeting));
            Path::through(grid, cells).priced()
        };
        let partial = || {
            let (nearest, _) = self.findings.nearest?;
            Some(Path::through(grid, from_start(nearest))).filter(|path| path.step_count() > 0)
        };
        meter.answer(method, found.map(path), partial)
    }
}

/// Gives a slot of a cheapest path; or `None` if paths differ by less than the guide rounds, so that no order helps.
fn search(
    grid: &Grid,
    waves: &mut [Wave; 2],
    findings: &mut Findings,
    bounds: &mut [[f64; 2]],
    meter: &mut Meter<'_>,
    guide: &dyn Guide,
) -> Result<Option<u32>, NoPath> {
    const MOST_NARROWINGS_WITH_SLACK: u32 = 8;
    let slack = guide.slack();
    loop {
        let lower_bound = waves[0].floor() + waves[1].floor() - slack;
        if lower_bound >= findings.to_beat {
            return if findings.to_beat < f64::INFINITY { Ok(Some(findings.meeting)) } else { Err(NoPath::EXHAUSTED) };
        }
        let side = usize::from(findings.expanded[1] < findings.expanded[0]);
        let [forward, backward] = waves;
        let (own, other) = if side == 0 { (forward, &*backward) } else { (backward, &*forward) };
        let before = meter.stats.expanded;
        // While exact estimates hold, batches stay small, so that it dives across open ground and does not flood it.
        let most = if slack > 0.0 { usize::MAX } else { 1 + findings.turns };
        own.advance(grid, meter, most, lower_bound.max(0.0), |slots, keys| {
            guide.bounds(slots, bounds);
            for (&slot, &cost) in slots.iter().zip(&*keys).filter(|&(&slot, _)| other.has_reached(slot)) {
                if cost + other.cost(slot) < findings.to_beat {
                    findings.to_beat = cost + other.cost(slot);
                    findings.meeting = slot;
                }
            }
            let to_beat = findings.to_beat;
            for (key, bounds) in keys.iter_mut().zip(&*bounds) {
                let [ahead, behind] = [bounds[side], bounds[1 - side]];
                *key = if *key + ahead < to_beat { *key + (ahead - behind) / 2.0 } else { f64::INFINITY };
            }
            // A sample of a large batch will do for a partial path.
            for (&slot, &[to_goal, _]) in slots.iter().zip(&*bounds).take(if side == 0 { 8 } else { 0 }) {
                if findings.nearest.is_none_or(|(_, least)| to_goal < least) {
                    findings.nearest = Some((slot, to_goal));
                }
            }
        })?;
        findings.expanded[side] += meter.stats.expanded - before;
        findings.turns += usize::from(own.settle());
        findings.narrowings += u32::from(own.keep_order(|slot, cost| key(side, guide, slot, cost)));
        if slack > 0.0 && findings.narrowings > MOST_NARROWINGS_WITH_SLACK {
            return Ok(None);
        }
    }
}

fn key(side: usize, guide: &dyn Guide, slot: u32, cost: f64) -> f64 {
    let bounds = guide.bounds_of(slot);
    cost + (bounds[side] - bounds[1 - side]) / 2.0
}

fn begin(grid: &Grid, waves: &mut [Wave; 2], start: Point, goals: &[Point], guide: &dyn Guide) -> Findings {
    let slots = grid.slots;
    let first_steps = grid.steps(start).map(|step| (slots.of(start.moved(step, 1)), grid.price(start, step)));
    let starts = if grid.is_free(start) { vec![(slots.of(start), 0.0)] } else { first_steps.collect() };
    let goals = Vec::from_iter(goals.iter().map(|&goal| (slots.of(goal), 0.0)));
    for (side, sources) in [&starts, &goals].into_iter().enumerate() {
        let key = |&(slot, cost): &(u32, f64)| key(side, guide, slot, cost);
        let course = Course {
            tariff: Tariff::new(grid, side == 1, grid.movement().diagonal()),
            floor: sources.iter().map(key).fold(f64::INFINITY, f64::min),
            bucket_width: grid.usual_cost() * guide.bucket_width(),
        };
        waves[side].begin(grid, course);
        sources.iter().for_each(|source| waves[side].add_source(source.0, source.1, key(source)));
        waves[side].settle();
    }
    let at_once = starts.iter().map(|&(slot, cost)| (cost + waves[1].cost(slot), slot));
    let (to_beat, meeting) = at_once.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, 0));
    Findings { to_beat, meeting, nearest: None, turns: 0, narrowings: 0, expanded: [0; 2] }
}
