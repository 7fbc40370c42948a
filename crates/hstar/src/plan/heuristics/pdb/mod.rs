//! Pattern databases under saturated cost partitioning. They grow for as long as they are given time.
//!
//! In a partitioning, each projection in turn takes only the costs that its distances need, and leaves the rest to the
//! next. Their distances then add up. A pattern is chosen if it has a use for what the others leave, and an order of the
//! projections is kept if it raises the estimates of some states.
//!
//! Seipp, Keller and Helmert (2020), "Saturated cost partitioning for optimal classical planning"; Seipp (2019), "Pattern
//! selection for optimal classical planning with saturated cost partitioning".

mod patterns;
mod projection;
mod tables;

use foldhash::HashSet;
use oorandom::Rand32;
use patterns::Patterns;
use projection::{Projection, Projector, index};
use tables::{LANES, Row};
pub use tables::{Position, Tables};

use super::queue::Queue;
use crate::plan::pairs::Pairs;
use crate::plan::space::Machine;
use crate::plan::units::INFINITE;
use crate::search::{Budget, Pause};

const MOST_BYTES: u64 = 1 << 29;
/// Chance adds up to this share to a merit, so that like states get other orders.
const NOISE: f64 = 0.2;

struct Chosen {
    projection: Projection,
    first_row: usize,
    /// With all of the costs.
    distances: Vec<u32>,
    /// By label.
    wanted: Vec<i64>,
    /// Of the costs that it wants, those that others want too.
    contested: f64,
    /// A bit for each lane to which it adds anything.
    lanes: u32,
}

pub struct Partitioner<'a> {
    machine: &'a Machine,
    projector: Projector<'a>,
    patterns: Patterns,
    taken: HashSet<usize>,
    chosen: Vec<Chosen>,
    bytes: u64,
    queue: Queue,
    random: Rand32,
    pub tables: Tables,
}

impl<'a> Partitioner<'a> {
    /// With `pairs`, its tables hold only for the states that are on a plan from the start.
    pub fn new(machine: &'a Machine, pairs: Option<&'a Pairs>) -> Self {
        let mut projector = Projector::new(&machine.model, pairs);
        let mut tables = Tables::default();
        tables.look_only_at(std::iter::empty(), machine.model.sizes.len());
        Self {
            machine,
            patterns: Patterns::new(&mut projector),
            projector,
            taken: HashSet::default(),
            chosen: Vec::new(),
            bytes: 0,
            queue: Queue::default(),
            random: Rand32::new(0),
            tables,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Works for about so many nanoseconds to raise the estimates of the `samples`, of which there must be some.
    pub fn improve(&mut self, work: u64, samples: &[Vec<u32>], budget: &Budget) -> Result<(), Pause> {
        let until = self.projector.work + work / 2;
        while self.choose_patterns(until, budget)? {}
        self.weigh_contests();
        let mut position = Position::default();
        let sums = samples.iter().map(|values| (values, self.tables.sums(values, &mut position)));
        let mut samples = Vec::from_iter(sums.filter(|(_, sums)| sums.estimate().is_some()));
        let each =
            self.chosen.iter().map(|chosen| 2 * chosen.projection.work() + 5 * samples.len() as u64).sum::<u64>();
        let orders = (work / 2 / (each + 100 * samples.len() as u64 + 1)).max(1) as usize;
        for at in 0..orders.min(samples.len()) {
            let tables = self.partition_for(samples[at].0, budget)?;
            self.keep_if_better(&tables, &mut samples);
        }
        self.look_at_useful_tables();
        Ok(())
    }

    fn look_at_useful_tables(&mut self) {
        let used = self.chosen.iter().filter(|chosen| chosen.lanes != 0);
        self.tables.look_only_at(
            used.map(|chosen| (chosen.first_row, &chosen.projection.pattern[..])),
            self.machine.model.sizes.len(),
        );
    }

    /// Goes through the patterns once, until the work is at `until`. Returns whether another pass may choose more.
    fn choose_patterns(&mut self, until: u64, budget: &Budget) -> Result<bool, Pause> {
        let mut costs = self.machine.costs.clone();
        let before = self.chosen.len();
        for number in 0.. {
            if self.projector.work >= until || self.bytes >= MOST_BYTES.min(budget.bytes() / 4) {
                return Ok(false);
            }
            let Some(pattern) = self.patterns.get(number, &mut self.projector) else { break };
            if self.taken.contains(&number) {
                continue;
            }
            budget.check()?;
            let Some(projection) = self.projector.project(pattern) else {
                self.taken.insert(number);
                continue;
            };
            self.projector.work += projection.work() / 2;
            let distances = projection.distances(&costs, &mut self.queue);
            if distances.iter().any(|distance| (1..INFINITE).contains(distance))
                || projection.is_hopeless(&distances, &self.machine.model.init)
            {
                projection.saturate(&distances, &mut costs);
                self.taken.insert(number);
                self.choose(projection);
            }
        }
        Ok(self.chosen.len() > before)
    }

    fn choose(&mut self, projection: Projection) {
        let distances = projection.distances(&self.machine.costs, &mut self.queue);
        let wanted = projection.saturated_costs(&distances);
        let first_row = self.tables.rows.len();
        let row = |&distance: &u32| Row(std::array::from_fn(|lane| u32::from(lane == 0 && distance == INFINITE)));
        self.tables.rows.extend(distances.iter().map(row));
        self.bytes += (projection.bytes() + (2 * size_of::<Row>() + 8) * distances.len() + 8 * wanted.len()) as u64;
        self.projector.work += 2 * projection.work();
        let lanes = u32::from(
            projection.has_dead_end(&distances) || projection.is_hopeless(&distances, &self.machine.model.init),
        );
        self.chosen.push(Chosen { projection, first_row, distances, wanted, contested: 0.0, lanes });
    }

    fn weigh_contests(&mut self) {
        let mut spare = Vec::from_iter(self.machine.costs.iter().map(|&cost| i64::from(cost)));
        for Chosen { projection, wanted, .. } in &self.chosen {
            projection
                .operators
                .pairs()
                .for_each(|(label, operator)| spare[operator as usize] -= wanted[label as usize].max(0));
        }
        for Chosen { projection, wanted, contested, .. } in &mut self.chosen {
            let taken =
                |(label, operator): (u32, u32)| wanted[label as usize].min(-spare[operator as usize]).max(0) as f64;
            *contested = projection.operators.pairs().map(taken).sum();
        }
    }

    /// The table of each projection in a partitioning that suits one state. Those that give it the most for the least
    /// contested costs go first. A first pass takes only what that state needs, and a second shares out the rest.
    fn partition_for(&mut self, values: &[u32], budget: &Budget) -> Result<Vec<Vec<u32>>, Pause> {
        let state = |chosen: &Chosen| index(&chosen.projection.pattern, values) as usize;
        let mut merit = |chosen: &Chosen| {
            f64::from(chosen.distances[state(chosen)]) / chosen.contested.max(1.0)
                * (1.0 + NOISE * f64::from(self.random.rand_float()))
        };
        let mut order = Vec::from_iter(self.chosen.iter().map(&mut merit).zip(0..));
        order.sort_by(|a: &(f64, usize), b| b.0.total_cmp(&a.0));
        let mut costs = self.machine.costs.clone();
        let mut tables = vec![Vec::new(); self.chosen.len()];
        // For the greatest values of all tables together, so that no sum overflows.
        let mut room = INFINITE - 1;
        for is_first_pass in [true, false] {
            for &(_, number) in &order {
                budget.check()?;
                let chosen = &mut self.chosen[number];
                let mut distances = chosen.projection.distances(&costs, &mut self.queue);
                let most = if is_first_pass { distances[state(chosen)].min(room) } else { room };
                let mut greatest = 0;
                for (at, distance) in distances.iter_mut().enumerate() {
                    if *distance != INFINITE {
                        *distance = most.min(*distance);
                        greatest = greatest.max(*distance);
                    } else if chosen.distances[at] != INFINITE {
                        // It needs an operator that another projection has found useless.
                        self.tables.rows[chosen.first_row + at].0[0] = 1;
                        chosen.lanes |= 1;
                    }
                }
                room -= greatest;
                chosen.projection.saturate(&distances, &mut costs);
                if greatest > 0 {
                    tables[number].resize(distances.len(), 0);
                    let pairs = tables[number].iter_mut().zip(distances).filter(|(_, distance)| *distance != INFINITE);
                    pairs.for_each(|(sum, distance)| *sum += distance);
                }
            }
        }
        Ok(tables)
    }

    /// Puts `tables` in the lane where they raise the samples' estimates the most, if there is one.
    fn keep_if_better(&mut self, tables: &[Vec<u32>], samples: &mut [(&Vec<u32>, Row)]) {
        let used = Vec::from_iter(self.chosen.iter().zip(tables).filter(|(_, table)| !table.is_empty()));
        let sum = |values: &[u32]| {
            used.iter().map(|(chosen, table)| table[index(&chosen.projection.pattern, values) as usize]).sum::<u32>()
        };
        let sums = Vec::from_iter(samples.iter().map(|(values, _)| sum(values)));
        let mut gains = [0i64; LANES];
        let mut totals = [0u64; LANES];
        for ((_, Row(lanes)), &sum) in samples.iter().zip(&sums) {
            let mut sorted = *lanes;
            sorted.sort_unstable();
            let [.., second, best] = sorted;
            for (lane, &own) in lanes.iter().enumerate() {
                gains[lane] += i64::from(sum.max(if own == best { second } else { best })) - i64::from(best);
                totals[lane] += u64::from(own);
            }
        }
        let lane = (1..LANES).max_by_key(|&lane| (gains[lane], std::cmp::Reverse(totals[lane])));
        let Some(lane) = lane.filter(|&lane| gains[lane] > 0) else { return };
        samples.iter_mut().zip(sums).for_each(|((_, row), sum)| row.0[lane] = sum);
        for (chosen, table) in self
            .chosen
            .iter_mut()
            .zip(tables)
            .filter(|(chosen, table)| chosen.lanes >> lane & 1 == 1 || !table.is_empty())
        {
            let rows = &mut self.tables.rows[chosen.first_row..][..chosen.distances.len()];
            rows.iter_mut()
                .zip(table.iter().chain(std::iter::repeat(&0)))
                .for_each(|(row, &value)| row.0[lane] = value);
            chosen.lanes = chosen.lanes & !(1 << lane) | u32::from(!table.is_empty()) << lane;
        }
        self.look_at_useful_tables();
    }
}
