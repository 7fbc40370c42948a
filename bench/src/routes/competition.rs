//! Beside entries of the Grid-based Path Planning Competition.
//!
//! `HSTAR_GPPC` names a checkout of gppc-dev/algorithm-archive in which those have been built. Without it, hstar runs alone.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use hstar::grid::{AnyAngle, EndsAt, Grid, Query, ReadOptions, Scenario, load_map, read_scenarios};
use hstar::search::Limits;

use super::grids::MAPS;
use super::timed;
use crate::data;
use crate::race::median;

const ROUNDS: usize = 7;

struct Case {
    files: [PathBuf; 2],
    grid: Grid,
    queries: Vec<Scenario>,
}

impl Case {
    fn load(map: &str, scenario: &str) -> Option<Self> {
        let files = [data::path(&format!("grids/{map}.map"))?, data::path(scenario)?];
        let grid = load_map(&files[0], &ReadOptions::new()).expect("it is a map").grid;
        let queries = read_scenarios(data::text(scenario)?.as_bytes(), &grid).expect("it is a scenario");
        Some(Self { files, grid, queries: queries.into_iter().flatten().collect() })
    }

    /// Microseconds for each query, in one pass. `solve` gives the cost.
    fn time(&self, solve: impl Fn(&Scenario) -> f64) -> f64 {
        let (seconds, costs) = timed(|| Vec::from_iter(self.queries.iter().map(solve)));
        let expected = self.queries.iter().filter_map(|query| query.expected);
        assert!(costs.iter().zip(expected).all(|(cost, expected)| (cost - expected).abs() <= 1e-5 * expected));
        1e6 * seconds / costs.len() as f64
    }

    /// Runs an entry with this flag, and gives its folder.
    fn run_entry(&self, entry: &str, flag: &str) -> Option<PathBuf> {
        let folder = PathBuf::from(std::env::var_os("HSTAR_GPPC")?).join(entry);
        let mut command = Command::new(folder.join("run"));
        command.current_dir(&folder).arg(flag).args(&self.files).stdout(Stdio::null()).stderr(Stdio::null());
        assert!(command.status().is_ok_and(|status| status.success()), "{entry} has failed");
        Some(folder)
    }

    /// Microseconds for each query, by the entry's own clock.
    fn time_entry(&self, entry: &str) -> f64 {
        let Some(folder) = self.run_entry(entry, "-run") else { return f64::NAN };
        let results = std::fs::read_to_string(folder.join("result.csv")).expect("it writes its results");
        let time = |line: &str| line.split(',').nth(6)?.parse::<f64>().ok();
        results.lines().filter_map(time).sum::<f64>() / 1e3 / self.queries.len() as f64
    }
}

fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds = [(); ROUNDS].map(|()| round());
    std::array::from_fn(|at| median(rounds.iter().map(|round| round[at]).collect()))
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logs = Vec::from_iter(ratios.filter(|ratio| ratio.is_finite()).map(f64::ln));
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

pub fn any_angle() {
    const ENTRIES: [&str; 3] = ["anyangle/2023/Polyanya_MCDT", "anyangle/2023/RayScan", "anyangle/2023/EPS_MCDT"];
    println!("\n{:<16} Polyanya  RayScan      EPS    hstar prepared   (µs a query)", "");
    let mut ratios = Vec::new();
    for map in MAPS {
        let Some(case) = Case::load(map, &format!("anyangle/{map}.any.scen")) else {
            return println!("needs HSTAR_DATA");
        };
        // EPS cannot prepare random walls in any useful time.
        let entries = &ENTRIES[..if map.starts_with("random") { 2 } else { 3 }];
        entries.iter().for_each(|entry| drop(case.run_entry(entry, "-pre")));
        let own = |grid: &Grid| {
            case.time(|query| {
                let query = Query::new(query.start, query.goal);
                let outcome = grid.solve_any_angle(&query, EndsAt::Corners, AnyAngle::Exact, &Limits::none());
                outcome.ok().and_then(|outcome| outcome.cost()).expect("each has a path")
            })
        };
        let [polyanya, ray_scan, eps, unprepared, prepared, preparing] = medians(|| {
            let peers = [0, 1, 2].map(|at| entries.get(at).map_or(f64::NAN, |entry| case.time_entry(entry)));
            let mut grid = case.grid.clone();
            let (preparing, ()) = timed(|| grid.prepare_any_angle());
            let prepared = own(&grid);
            [peers[0], peers[1], peers[2], own(&case.grid.clone()), prepared, 1e3 * preparing]
        });
        println!(
            "{map:<16} {polyanya:>8.1} {ray_scan:>8.1} {eps:>8.1} {unprepared:>8.1} {prepared:>8.1} after {preparing:.0} ms"
        );
        ratios.push([polyanya.min(ray_scan) / unprepared, polyanya.min(ray_scan) / prepared, eps / prepared]);
    }
    let [unprepared, prepared, eps] = [0, 1, 2].map(|at| geometric_mean(ratios.iter().map(|ratios| ratios[at])));
    println!("of the faster of the first two: {unprepared:.2}x, and prepared {prepared:.2}x; of EPS: {eps:.2}x");
}

/// Both list every cell of each path.
pub fn subgoals() {
    const ENTRY: &str = "classic/2023/2019-SGCH-JPD";
    println!("\n{:<16} SGCH-JPD prepared   (µs a query)", "");
    let mut ratios = Vec::new();
    // The entry had not prepared random walls after seven minutes.
    for map in MAPS.into_iter().filter(|map| !map.starts_with("random")) {
        let Some(case) = Case::load(map, &format!("grids/{map}.map.scen")) else { return println!("needs HSTAR_DATA") };
        let (peer_preparing, _) = timed(|| case.run_entry(ENTRY, "-pre"));
        let [peer, own] = medians(|| {
            let peer = case.time_entry(ENTRY);
            let mut grid = case.grid.clone();
            grid.prepare();
            let own = case.time(|query| {
                let path = grid.path(query.start, query.goal).ok().flatten().expect("each has a path");
                let mut cells = Vec::with_capacity(path.step_count() + 1);
                path.cells().for_each(|cell| cells.push(cell));
                std::hint::black_box(cells);
                path.cost()
            });
            [peer, own]
        });
        println!("{map:<16} {peer:>8.1} {own:>8.1} {:>6.2}x; it prepares in {peer_preparing:.1} s", peer / own);
        ratios.push(peer / own);
    }
    println!("geometric mean: {:.2}x", geometric_mean(ratios.into_iter()));
}
