//! Gets the pattern databases and the automaton of a heuristic: from memory, from the cache, or by building them.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use super::disk_cache::DiskCache;
use super::{Event, Settings};
use crate::parallel;
use crate::search::{Budget, Pause};
use crate::tiles::pdb::{BuildOptions, Bytes, Pattern, PatternDatabase, Placements, order};
use crate::tiles::tuned::{Automaton, Design, Heuristic};
use crate::tiles::{Size, multi};

/// Prices are in expansions: as many as the search would do in the same time. They need only be roughly right.
pub const EXPANSIONS_PER_SECOND: f64 = 40e6;

/// What is cheaper than this to make is not worth a file.
const LEAST_PRICE_TO_CACHE: f64 = 0.003 * EXPANSIONS_PER_SECOND;

/// The name and the estimated costs of a pattern database or an automaton.
struct Part {
    name: String,
    price_to_build: f64,
    price_to_load: f64,
    /// The memory to build it, apart from what [`Placements`] counts.
    bytes_to_build: u64,
}

impl Part {
    fn table(pattern: &Pattern) -> Self {
        let cells = pattern.size.cells();
        let tiles = pattern.tiles();
        let sets: f64 = (0..tiles).map(|tile| (cells - tile) as f64 / (tile + 1) as f64).product();
        let placements = sets * (2.7 * (tiles * tiles) as f64 / 64.0 + 0.5);
        let states = placements * order::factorial(tiles) as f64;
        Self {
            name: format!("{}-tiles-{:x}-blank-{:x}", pattern.size, pattern.cells, pattern.region),
            price_to_build: 60.0 * placements + 0.08 * states,
            // Where there are many placements, many tables share them.
            price_to_load: 2.0 * placements.min(60_000.0) + 0.0006 * states,
            bytes_to_build: 0,
        }
    }

    fn multi(pattern: &multi::Pattern) -> Self {
        let bytes = pattern.bytes() as f64;
        Self {
            name: pattern.name(),
            price_to_build: 10_000.0 + 130.0 * pattern.set_count() as f64 + 1.3 * bytes,
            price_to_load: 10_000.0 + 0.005 * bytes,
            bytes_to_build: 0,
        }
    }

    fn automaton(size: Size, depth: usize) -> Self {
        let branching: f64 = [1.6, 1.85, 2.05, 2.2][size.width().min(size.height()).min(5) - 2];
        let paths = 3.0 * size.cells() as f64 * branching.powi(depth as i32);
        Self {
            name: format!("{size}-moves-{depth}"),
            price_to_build: 4.0 * paths,
            price_to_load: 0.01 * paths,
            bytes_to_build: (64.0 * paths) as u64,
        }
    }

    /// Threads synchronise at each depth, which costs a small table more than it saves.
    fn threads_to_build(&self, settings: &Settings) -> usize {
        if self.price_to_build > 0.02 * EXPANSIONS_PER_SECOND { settings.threads() } else { 1 }
    }

    fn is_worth_caching(&self) -> bool {
        self.price_to_build >= LEAST_PRICE_TO_CACHE
    }
}

/// Holds weak references to the databases that selectors own, so that goals which need the same one share it.
#[derive(Default)]
pub struct PdbStore {
    disk: DiskCache,
    tables: HashMap<Pattern, Weak<PatternDatabase>>,
    multi_tables: HashMap<multi::Pattern, Weak<multi::Table>>,
}

impl PdbStore {
    /// The price of getting what `design` lacks.
    pub fn price(&self, design: &Design, settings: &Settings) -> f64 {
        let lacking = design.patterns().into_iter().filter(|pattern| self.table(pattern).is_none());
        let parts = lacking.map(|pattern| Part::table(&pattern));
        let parts = parts.chain([Part::automaton(design.size, design.automaton_depth)]);
        parts.map(|part| self.price_of(&part, settings)).sum()
    }

    fn price_of(&self, part: &Part, settings: &Settings) -> f64 {
        if self.disk.has(&part.name, settings) { part.price_to_load } else { part.price_to_build }
    }

    pub fn price_of_multi(&self, design: &multi::Design, settings: &Settings) -> f64 {
        let lacking = design.patterns().into_iter().filter(|pattern| self.multi_table(pattern).is_none());
        lacking.map(|pattern| self.price_of(&Part::multi(&pattern), settings)).sum()
    }

    fn multi_table(&self, pattern: &multi::Pattern) -> Option<Arc<multi::Table>> {
        self.multi_tables.get(pattern)?.upgrade()
    }

    /// Each of these takes a second at most, so processes that share a cache do not divide the building.
    pub fn assemble_multi(
        &mut self,
        design: &multi::Design,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<multi::Views, Pause> {
        let patterns = design.patterns();
        let at_hand = |pattern: &multi::Pattern| Some((*pattern, self.multi_table(pattern)?));
        let mut tables = HashMap::<_, _>::from_iter(patterns.iter().filter_map(at_hand));
        let lacking = Vec::from_iter(patterns.into_iter().filter(|pattern| !tables.contains_key(pattern)));
        let to_build = lacking.iter().filter(|pattern| !self.disk.has(&pattern.name(), settings));
        let scaffolding = to_build.map(|pattern| pattern.bytes_to_build() - pattern.bytes() as u64).max().unwrap_or(0);
        let bytes: usize = lacking.iter().map(multi::Pattern::bytes).sum();
        if self.held_bytes() + bytes as u64 + scaffolding > settings.bytes_allowed(budget) {
            return Err(Pause::Memory);
        }
        for (finished, pattern) in lacking.iter().enumerate() {
            let tell = |done: f64| settings.tell(&Event::Building { size: pattern.size, done });
            let progress = |done: f64| tell((finished as f64 + done) / lacking.len() as f64);
            let part = Part::multi(pattern);
            let bits = match self.disk.load(&part.name, settings)? {
                Some(bits) => bits,
                None => {
                    let threads = part.threads_to_build(settings);
                    let built = pattern.build(BuildOptions { isa: settings.isa, threads, budget, progress: &progress });
                    tell(1.0);
                    built.inspect(|bits| self.save(&part, (**bits).as_ref(), settings))?
                }
            };
            let table = Arc::new(multi::Table::new(pattern, bits));
            self.multi_tables.insert(*pattern, Arc::downgrade(&table));
            tables.insert(*pattern, table);
        }
        Ok(design.views(|pattern| Arc::clone(&tables[pattern])))
    }

    fn table(&self, pattern: &Pattern) -> Option<Arc<PatternDatabase>> {
        self.tables.get(pattern)?.upgrade()
    }

    /// Fails with [`Pause::Time`], before building anything, where a build would hardly end within the budget.
    pub fn assemble(&mut self, design: &Design, settings: &Settings, budget: &Budget) -> Result<Heuristic, Pause> {
        let at_hand = |pattern: Pattern| Some((pattern, self.table(&pattern)?));
        let mut tables = HashMap::<_, _>::from_iter(design.patterns().into_iter().filter_map(at_hand));
        let mut to_build = Vec::new();
        let lacking = design.patterns().into_iter().filter(|pattern| !tables.contains_key(pattern)).collect();
        let lacking = with_placements(lacking, settings);
        self.check_memory(&lacking, |placements| placements.table_bytes(), settings, budget)?;

        for (pattern, placements) in lacking {
            budget.check()?;
            match self.disk.load(&Part::table(&pattern).name, settings)? {
                Some(bytes) => {
                    drop(tables.insert(pattern, self.keep(PatternDatabase::new(pattern, placements, bytes))))
                }
                None => to_build.push((pattern, placements)),
            }
        }
        let automaton_part = Part::automaton(design.size, design.automaton_depth);
        let automaton = self.disk.load(&automaton_part.name, settings)?;
        if !fits_in_time(self.price(design, settings), settings, budget) {
            return Err(Pause::Time);
        }
        // Both take the most memory while they are built, so the automaton goes before the tables are there.
        let room = settings.bytes_for_tables(design.size, budget);
        let automaton = match automaton {
            Some(bytes) => Automaton::from_bytes((*bytes).as_ref()),
            None if self.held_bytes() + automaton_part.bytes_to_build > room => return Err(Pause::Memory),
            None => {
                let automaton = Automaton::generate(design.size, design.automaton_depth, budget)?;
                self.save(&automaton_part, &automaton.to_bytes(), settings);
                automaton
            }
        };
        // The largest goes first, while the least else is in memory.
        to_build.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.tiles()));
        tables.extend(self.build(design.size, to_build, settings, budget)?);

        Ok(Heuristic::new(design, automaton, |pattern| Arc::clone(&tables[pattern])))
    }

    fn build(
        &mut self,
        size: Size,
        wanted: Vec<(Pattern, Arc<Placements>)>,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Vec<(Pattern, Arc<PatternDatabase>)>, Pause> {
        let total: f64 = wanted.iter().map(|(pattern, _)| Part::table(pattern).price_to_build).sum();
        let mut wanted = VecDeque::from(wanted);
        let mut built = Vec::new();
        let mut finished = 0.0;
        let mut get_all = || {
            while let Some((pattern, placements)) = wanted.pop_front() {
                let part = Part::table(&pattern);
                let progress = |done: f64| {
                    settings.tell(&Event::Building { size, done: (finished + done * part.price_to_build) / total })
                };
                match self.build_one((pattern, Arc::clone(&placements)), settings, budget, &progress)? {
                    Some(bytes) => {
                        finished += part.price_to_build;
                        built.push((pattern, self.keep(PatternDatabase::new(pattern, placements, bytes))));
                    }
                    None => {
                        budget.check()?;
                        std::thread::sleep(Duration::from_millis(10));
                        wanted.push_back((pattern, placements));
                    }
                }
            }
            Ok(())
        };
        let ended = get_all();
        if total > 0.0 {
            settings.tell(&Event::Building { size, done: 1.0 });
        }
        ended.map(|()| built)
    }

    /// `None` while another process builds it, so that processes which share a cache divide the building.
    fn build_one(
        &mut self,
        wanted: (Pattern, Arc<Placements>),
        settings: &Settings,
        budget: &Budget,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Option<Bytes>, Pause> {
        let part = Part::table(&wanted.0);
        let claim = part.is_worth_caching().then(|| self.disk.claim(&part.name, settings));
        if matches!(claim, Some(None)) {
            return Ok(None);
        } else if let Some(bytes) = self.disk.load(&part.name, settings)? {
            return Ok(Some(bytes));
        }
        self.check_memory(std::slice::from_ref(&wanted), Placements::bytes_to_build, settings, budget)?;
        let threads = part.threads_to_build(settings);
        let bytes = PatternDatabase::build_bytes(
            &wanted.0,
            &wanted.1,
            BuildOptions { isa: settings.isa, threads, budget, progress },
        )?;
        self.save(&part, (*bytes).as_ref(), settings);
        Ok(Some(bytes))
    }

    fn check_memory(
        &self,
        wanted: &[(Pattern, Arc<Placements>)],
        bytes: impl Fn(&Placements) -> u64,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<(), Pause> {
        let Some((pattern, placements)) = wanted.first() else { return Ok(()) };
        let needed: u64 = wanted.iter().map(|(_, placements)| bytes(placements)).sum();
        let total = self.held_bytes() + needed + placements.own_bytes(settings.threads());
        if total <= settings.bytes_for_tables(pattern.size, budget) { Ok(()) } else { Err(Pause::Memory) }
    }

    pub fn held_bytes(&self) -> u64 {
        let multi = self.multi_tables.values().filter_map(Weak::upgrade).map(|table| table.bits().len() as u64);
        self.tables.values().filter_map(Weak::upgrade).map(|table| table.bytes()).chain(multi).sum()
    }

    fn keep(&mut self, table: PatternDatabase) -> Arc<PatternDatabase> {
        let table = Arc::new(table);
        self.tables.insert(*table.pattern(), Arc::downgrade(&table));
        table
    }

    fn save(&mut self, part: &Part, bytes: &[u8], settings: &Settings) {
        if part.is_worth_caching() {
            self.disk.save(&part.name, bytes, settings);
        }
    }
}

/// Patterns of one design share their placements if they have as many tiles.
fn with_placements(patterns: Vec<Pattern>, settings: &Settings) -> Vec<(Pattern, Arc<Placements>)> {
    let by_tiles = [const { OnceLock::new() }; order::MAX_TILES + 1];
    let placements = |pattern: &Pattern| {
        Arc::clone(by_tiles[pattern.tiles()].get_or_init(|| Arc::new(Placements::new(pattern.size, pattern.tiles()))))
    };
    let threads = if patterns.iter().all(|pattern| pattern.tiles() >= 7) { settings.threads() } else { 1 };
    parallel::for_each(threads, patterns.iter(), |pattern| drop(placements(pattern)));
    patterns.iter().map(|pattern| (*pattern, placements(pattern))).collect()
}

/// Whether paying `price` would leave most of the time for the search.
pub fn fits_in_time(price: f64, settings: &Settings, budget: &Budget) -> bool {
    // More threads than this soon wait for memory.
    let seconds = price / EXPANSIONS_PER_SECOND / settings.threads().min(4) as f64;
    budget.time_left().is_none_or(|left| 2.0 * seconds <= left.as_secs_f64())
}
