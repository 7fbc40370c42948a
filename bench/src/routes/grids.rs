use hstar::grid::{Corners, Grid, Movement, Point};
use oorandom::Rand32;

use super::{ratio, timed};
use crate::race::median;
use crate::search::grids::{Cell, Map};

pub const MAPS: [&str; 5] = ["brc202d", "Aftershock", "Berlin_0_512", "random512-10-0", "maze512-8-0"];

fn cost(grid: &Grid, &(from, to): &(Cell, Cell)) -> Option<f64> {
    let point = |(x, y): Cell| Point::new(x as u32, y as u32);
    grid.path(point(from), point(to)).ok()?.map(|path| path.cost())
}

/// Seconds for each query, and the costs.
fn solve_all(grid: &Grid, queries: &[(Cell, Cell)]) -> (f64, Vec<Option<f64>>) {
    let (seconds, costs) = timed(|| Vec::from_iter(queries.iter().map(|query| cost(grid, query))));
    (seconds / queries.len() as f64, costs)
}

/// Each round, hstar answers the whole file on a grid that has had no query, and `pathfinding` a different share of it.
pub fn scenarios() {
    const ROUNDS: usize = 15;
    println!(
        "\n{:<16} {:>12} {:>21} {:>21} {:>10}",
        "for each query", "pathfinding", "unprepared", "prepared", "preparing"
    );
    let mut logs = [0.0; 2];
    for name in MAPS {
        let map = Map::load(name);
        let mut times = [const { Vec::new() }; 4];
        for round in 0..ROUNDS {
            let share = || map.queries.iter().enumerate().skip(round).step_by(ROUNDS);
            let (seconds, peer) = timed(|| Vec::from_iter(share().map(|(_, query)| map.with_pathfinding(query))));
            let (unprepared, costs) = solve_all(&map.grid(), &map.queries);
            let mut grid = map.grid();
            let (preparing, ()) = timed(|| grid.prepare());
            let (prepared, same_costs) = solve_all(&grid, &map.queries);
            assert_eq!(costs, same_costs);
            for ((at, (from, _)), peer) in
                share().zip(&peer).filter(|((_, query), _)| grid.is_free((query.0.0 as u32, query.0.1 as u32)))
            {
                let own = costs[at].unwrap_or(0.0);
                let peer = f64::from(peer.unwrap_or(0)) / 1e4;
                assert!((own - peer).abs() <= 1e-5 * own, "pathfinding disagrees from {from:?}");
            }
            times
                .iter_mut()
                .zip([seconds / peer.len() as f64, unprepared, prepared, preparing])
                .for_each(|(times, time)| times.push(time));
        }
        let ratios = [1, 2].map(|own| ratio(&times[0], &times[own]));
        let [peer, unprepared, prepared, preparing] = times.map(|times| 1e6 * median(times));
        println!(
            "{name:<16} {peer:>9.0} µs {unprepared:>9.1} µs {:>7.1}x {prepared:>9.1} µs {:>7.1}x {:>7.0} ms",
            ratios[0],
            ratios[1],
            preparing / 1e3
        );
        logs = [0, 1].map(|own| logs[own] + ratios[own].ln() / MAPS.len() as f64);
    }
    println!("{:<29} {:>20.1}x {:>20.1}x", "geometric mean", logs[0].exp(), logs[1].exp());
}

/// The other movement rules, and cell costs, on one map.
pub fn rules() {
    let map = Map::load("Berlin_0_512");
    let mut random = Rand32::new(1);
    let plain = map.grid();
    let queries = Vec::from_iter(map.queries.iter().copied().step_by(10));
    let patches = Vec::from_iter((0..64 * 64).map(|_| f64::from(random.rand_range(1..5))));
    let cost =
        |cell: Point| plain.cost(cell).map_or(f64::INFINITY, |_| patches[(cell.y / 16 * 64 + cell.x / 16) as usize]);
    let weighted = Grid::from_costs(plain.width(), plain.height(), cost).expect("the costs are valid");
    let rules = [Movement::Four, Movement::default(), Movement::Eight(Corners::One), Movement::Eight(Corners::Always)];
    println!("\n{:<52} {:>12} {:>12} {:>10}", "for each query", "unprepared", "prepared", "preparing");
    for (name, mut grid) in rules
        .map(|rule| (rule.to_string(), plain.clone().with_movement(rule)))
        .into_iter()
        .chain([("costs of 1 to 4, in patches".to_owned(), weighted)])
    {
        let time = |grid: &Grid| 1e6 * median(Vec::from_iter((0..7).map(|_| solve_all(grid, &queries).0)));
        let unprepared = time(&grid);
        let (preparing, ()) = timed(|| grid.prepare());
        println!("{name:<52} {unprepared:>9.1} µs {:>9.1} µs {:>7.0} ms", time(&grid), 1e3 * preparing);
    }
}

/// Walls put up and taken down at random, after a query has made all that edits must mend.
pub fn edits() {
    const EDITS: usize = 100_000;
    println!();
    for name in MAPS {
        let map = Map::load(name);
        let mut random = Rand32::new(1);
        let mut grid = map.grid();
        solve_all(&grid, &map.queries[..20]);
        let cells = std::iter::repeat_with(|| {
            Point::new(random.rand_range(0..grid.width()), random.rand_range(0..grid.height()))
        });
        let cells = Vec::from_iter(cells.filter(|&cell| grid.is_free(cell)).take(EDITS / 2));
        let (seconds, done) =
            timed(|| cells.iter().try_for_each(|&cell| grid.set_wall(cell).and_then(|()| grid.set_cost(cell, 1.0))));
        done.expect("the cells are on the map");
        println!("{name:<16} {:>6.2} µs an edit", 1e6 * seconds / EDITS as f64);
    }
}
