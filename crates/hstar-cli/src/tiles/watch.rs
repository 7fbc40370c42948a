//! Sets up the solver, and turns its events into notices and progress.

use std::sync::{Arc, Mutex, PoisonError};

use hstar::tiles::{Event, Size, Solver};
use hstar_lab::domains::tiles::new_solver;
use hstar_lab::driver::Resources;

use crate::Context;
use crate::progress::{self, Activity};
use crate::words::{counted, grouped, roughly};

/// The program, two threads and their search stacks, and the indices of the tables.
const BYTES_BESIDE_TABLES: u64 = 12 << 20;
/// A thread's search stack, and its copy of the automaton.
const BYTES_FOR_THREAD: u64 = 3 << 20;

/// The latest news from the solver.
#[derive(Clone, Copy, Default)]
pub struct News {
    building: Option<(Size, f64)>,
    /// Of the first board: a lower bound, and the length of the best solution.
    bounds: Option<(u32, Option<u32>)>,
    /// While it is being proved: expansions a second, and the seconds left.
    pace: Option<(f64, f64)>,
    /// While its shortest solutions are counted: their length, and the moves still to follow.
    counting: Option<(u32, u32)>,
    lacked_time: bool,
    lacked_room: bool,
    failed_to_keep: bool,
    pub failed_to_save: bool,
}

impl News {
    pub fn search(&self) -> String {
        if let Some((length, left)) = self.counting {
            return format!("counting the solutions of {}: at move {}", counted(length, "move"), length - left + 1);
        }
        let Some((least, best)) = self.bounds else { return "preparing".to_owned() };
        let length = match best {
            Some(best) => format!("{} found, at least {} needed", counted(best, "move"), grouped(least)),
            None => format!("at least {} needed", counted(least, "move")),
        };
        let Some((rate, seconds)) = self.pace else {
            return format!("{}: {length}", if best.is_some() { "shortening" } else { "searching" });
        };
        let end = if best.is_some() { "left" } else { "to the next bound" };
        format!("proving: {length}; {:.1}M expansions/s, {} {end}", rate / 1e6, roughly(seconds))
    }
}

pub struct WatchedSolver {
    pub solver: Arc<Solver>,
    news: Arc<Mutex<News>>,
    /// What the memory limit leaves for tables and searches.
    pub spare_bytes: u64,
}

impl WatchedSolver {
    /// `input_bytes` is the memory that the problems themselves take.
    pub fn new(resources: &Resources, input_bytes: u64, context: &Context) -> Self {
        let news = Arc::<Mutex<News>>::default();
        let output = context.output.clone();
        let shared = Arc::clone(&news);
        let listen = move |event: &Event| {
            let news = || shared.lock().unwrap_or_else(PoisonError::into_inner);
            match *event {
                Event::Searching { board: 0, lower_bound, best, rate, seconds_left, .. } => {
                    let mut news = news();
                    news.bounds = Some((lower_bound, best));
                    news.pace = rate.zip(seconds_left).or(news.pace);
                }
                Event::Shortening { board: 0, lower_bound, best, .. } => {
                    let mut news = news();
                    news.bounds = Some((lower_bound, best));
                    news.pace = None;
                }
                Event::Counting { board: 0, length, left, .. } => news().counting = Some((length, left)),
                Event::CheckpointNotSaved { path, cause, .. }
                    if !std::mem::replace(&mut news().failed_to_keep, true) =>
                {
                    output.note(format_args!(
                        "cannot save the checkpoint {} ({cause}); it keeps the last progress saved",
                        path.display()
                    ));
                }
                Event::Building { size, done, .. } => news().building = (done < 1.0).then_some((size, done)),
                Event::NoRoom { size, .. } if !std::mem::replace(&mut news().lacked_room, true) => {
                    output.note(format_args!("faster {size} tables do not fit in the memory allowed; doing without"));
                }
                Event::NoTime { size, .. } if !std::mem::replace(&mut news().lacked_time, true) => {
                    output.note(format_args!(
                        "the time limit left no room to build faster tables; build them once with `hstar tiles tables \
                         build --size {size}` and the same --goal"
                    ));
                }
                Event::TableDamaged { path, cause, .. } => {
                    output
                        .note(format_args!("the cached table {} is damaged ({cause}); rebuilding it", path.display()));
                }
                Event::TableNotSaved { folder, cause, .. } => {
                    news().failed_to_save = true;
                    output.note(format_args!(
                        "cannot cache tables in {} ({cause}); working from memory",
                        folder.display()
                    ));
                }
                _ => {}
            }
        };
        let spare_bytes = resources.memory.saturating_sub(BYTES_BESIDE_TABLES + input_bytes);
        // Threads may take a quarter of it.
        let threads = (spare_bytes / 4 / BYTES_FOR_THREAD).clamp(1, resources.threads as u64);
        let spare_bytes = spare_bytes.saturating_sub(threads.saturating_sub(2) * BYTES_FOR_THREAD);
        let solver = new_solver(&Resources { threads: threads as usize, memory: spare_bytes, ..resources.clone() });
        Self { solver: solver.on_event(listen).into(), news, spare_bytes }
    }

    pub fn news(&self) -> News {
        *self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` under a progress display, which shows `activity` whenever no tables are being built.
    pub fn run<T>(
        &self,
        context: &Context,
        activity: impl Fn(&News) -> Activity + Sync,
        work: impl FnOnce(&Solver) -> T,
    ) -> T {
        let current = || match self.news() {
            News { building: Some((size, done)), .. } => {
                Activity { text: format!("building the {size} pattern tables"), done: Some(done) }
            }
            news => activity(&news),
        };
        progress::while_showing(&context.output, current, || context.interrupt.gracefully(|| work(&self.solver)))
    }
}
