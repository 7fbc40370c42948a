//! Maps that change.

use hstar::grid::{Grid, Point, Query, Replanner, read_changing_scenario};
use hstar::search::Limits;
use oorandom::Rand32;

use super::timed;
use crate::data;
use crate::race::median;
use crate::search::grids::Map;

/// The competition's two scenarios, from the open map to the last query.
pub fn scenarios() {
    println!();
    for name in ["dao_arena2", "switch_sc1_Aurora_TheFrozenSea"] {
        let read =
            |name: &str| data::text(&format!("dynamic/{name}")).map(String::into_bytes).ok_or("needs HSTAR_DATA");
        let Ok(bytes) = read(&format!("{name}.scen")) else { return println!("needs HSTAR_DATA") };
        let scenario = read_changing_scenario(&bytes, read).expect("it is a scenario");
        let run = || {
            let mut grid = scenario.grid.clone();
            for round in &scenario.rounds {
                round.apply(&mut grid).expect("the patches are checked");
                for query in round.queries.iter().flatten() {
                    let cost = grid.path(query.start, query.goal).ok().flatten().map_or(-1.0, |path| path.cost());
                    assert!(query.expected.is_some_and(|expected| (cost - expected).abs() < 1e-6));
                }
            }
        };
        println!("{name:<32} {:>8.1} ms", 1e3 * median((0..7).map(|_| timed(run).0).collect()));
    }
}

/// An agent crosses the map. After each step a cell changes: in turns one on its path, seven steps ahead, and any within
/// five cells. One in four gets the least cost, and the others become walls.
pub fn walks() {
    const SIDE: u32 = 512;
    let mut random = Rand32::new(1);
    let patches = Vec::from_iter((0..SIDE * SIDE).map(|_| f64::from(random.rand_range(1..5))));
    let of = |cost: &dyn Fn(Point) -> f64| Grid::from_costs(SIDE, SIDE, cost).expect("the costs are valid");
    let maps = [
        ("noise", of(&|cell| patches[(cell.y * SIDE + cell.x) as usize])),
        ("patches", of(&|cell| patches[(cell.y / 16 * SIDE + cell.x / 16) as usize])),
        ("hills", of(&|cell| 5.5 + 4.5 * (f64::from(cell.x) / 37.0).sin() * (f64::from(cell.y) / 23.0).cos())),
        ("random512-10-0", Map::load("random512-10-0").grid()),
        ("Berlin_0_512", Map::load("Berlin_0_512").grid()),
    ];
    println!("\n{:<16} {:>12} {:>18} {:>18} {:>18}", "µs a step", "new search", "auto", "D* Lite", "mended field");
    for (name, grid) in maps {
        let rounds = Vec::from_iter((0..3).map(|_| walk(grid.clone())));
        let [anew, auto, incremental, field] =
            [0, 1, 2, 3].map(|at| median(rounds.iter().map(|own| own[at]).collect()));
        let beside = |time: f64| format!("{time:.1} ({:.1}x)", anew / time);
        println!("{name:<16} {anew:>12.1} {:>18} {:>18} {field:>18.1}", beside(auto), beside(incremental));
    }
}

/// Each method has a map of its own, and its time includes its edits and its first search.
fn walk(grid: Grid) -> [f64; 4] {
    let free = |cells: &mut dyn Iterator<Item = u32>| {
        cells.map(|at| Point::new(at, at - at / 50)).find(|&cell| grid.is_free(cell))
    };
    let mut here = free(&mut (3..512)).expect("some cell is free");
    let goal = free(&mut (0..500).rev()).expect("some cell is free");
    let mut grids = [(); 4].map(|()| grid.clone());
    let mut planners = [Replanner::new(), Replanner::new()];
    let mut field = grid.field_to([goal], &Limits::none()).expect("the goal is free");
    let mut random = Rand32::new(2);
    let mut seconds = [0.0; 4];
    let mut steps = 0;
    while here != goal {
        let query = Query::new(here, goal);
        let outcomes = [
            timed(|| grids[0].solve(&query, &Limits::none())),
            timed(|| planners[0].solve(&grids[1], &query, &Limits::none())),
            timed(|| planners[1].solve_incrementally(&grids[2], &query, &Limits::none())),
        ];
        seconds[3] += timed(|| field.mend(&grids[3], &Limits::none())).0;
        seconds.iter_mut().zip(&outcomes).for_each(|(sum, outcome)| *sum += outcome.0);
        let paths = outcomes.map(|outcome| outcome.1.expect("the ends are free").into_solution());
        let Some(path) = &paths[0] else { break };
        assert!(paths.iter().all(|own| own.as_ref().is_some_and(|own| (own.cost() - path.cost()).abs() < 1e-7)));
        let ahead = Vec::from_iter(path.cells().take(8));
        here = ahead[1];
        steps += 1;
        let [x, y] = [here.x, here.y].map(|part| (part + random.rand_range(0..11)).saturating_sub(5).min(511));
        let cell = if steps % 2 == 0 { ahead[ahead.len() - 1] } else { Point { x, y } };
        let cost = if steps % 4 == 1 { grid.least_cost() } else { f64::INFINITY };
        for (grid, sum) in grids.iter_mut().zip(&mut seconds).filter(|_| cell != here && cell != goal) {
            *sum += timed(|| grid.set_cost(cell, cost)).0;
        }
    }
    seconds.map(|sum| 1e6 * sum / f64::from(steps))
}
