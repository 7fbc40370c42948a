use hstar::grid::{Error, Grid, GridHeuristic, HeuristicKind, HexLayout, Movement, Point, Query, StepCost};
use hstar::search::{
    BestFirst, CancelToken, Claim, Heuristic, Limits, Pause, Reversible, Search, Space, Status, Successors,
};
use oorandom::Rand32;

use super::{Model, RULES};
use crate::{is_near, pick};

pub const WALL: f64 = f64::INFINITY;
pub const COSTS: [&[f64]; 6] = [&[1.0], &[1.0], &[1.0], &[0.3], &[1.0, 1.0, 2.0, 9.0], &[0.1, 0.7, 3.3, 1e4]];
/// Over twelve powers of ten, or with zeros.
pub const WILD_COSTS: [&[f64]; 4] = [
    &[1e-6, 1e-4, 0.01, 1.0, 100.0, 1e4, 1e6],
    &[1.0, 1.1, 1.7, 1e12],
    &[1e-6, 3e-6, 1e6],
    &[0.0, 0.0, 1e-9, 0.7, 40.0],
];

/// Noise, boxes and diagonal walls, on a size that is odd, thin, or around a word of bits.
pub fn random_model(seed: u64, costs: &[f64]) -> (Model, Rand32) {
    let mut random = Rand32::new(seed);
    let [width, height] =
        [(); 2].map(|()| pick(&mut random, &[1, 2, 3, 7, 8, 9, 15, 23, 31, 55, 56, 57, 63, 64, 65, 113, 129]));
    let noise = pick(&mut random, &[0, 0, 1, 3, 10, 25, 40]);
    let costs =
        (0..width * height).map(|_| if random.rand_range(0..100) < noise { WALL } else { pick(&mut random, costs) });
    let mut model = Model::new(width, costs.collect(), RULES[seed as usize % 4]);
    for _ in 0..random.rand_range(0..14) {
        let x = random.rand_range(0..width);
        let y = random.rand_range(0..height);
        let slope = pick(&mut random, &[-2, -1, 0, 0, 1]);
        let long = random.rand_range(1..40);
        let thick = random.rand_range(1..9);
        for (dy, dx) in (0..long).flat_map(|dy| (0..thick).map(move |dx| (dy, dx))) {
            let cell = Point::new((x + dx).wrapping_add_signed(slope * dy as i32), y + dy);
            if cell.x < width && cell.y < height {
                model.costs[(cell.y * width + cell.x) as usize] = WALL;
            }
        }
    }
    (model, random)
}

/// Half become hexagons, and half take the mean cost.
pub fn with_any_rule(model: Model, random: &mut Rand32) -> Model {
    use HexLayout::*;
    let hex = Movement::Hex(pick(random, &[OddRows, EvenRows, OddColumns, EvenColumns, Axial]));
    let movement = pick(random, &[model.movement, hex]);
    Model { movement, step_cost: pick(random, &[StepCost::Enter, StepCost::Mean]), ..model }
}

pub fn any_cell(model: &Model, random: &mut Rand32) -> Point {
    model.point(random.rand_range(0..model.costs.len() as u32) as usize)
}

/// Asks each of `grids` for paths from one start to one goal and to several.
pub fn check_queries(model: &Model, grids: &[&Grid], random: &mut Rand32, queries: usize) {
    let start = any_cell(model, random);
    let distances = model.distances(start);
    for _ in 0..queries {
        let goals = Vec::from_iter((0..pick(random, &[1, 1, 1, 1, 2, 5, 20])).map(|_| any_cell(model, random)));
        let free = goals.iter().map(|&goal| model.index(goal)).filter(|&goal| model.costs[goal] != WALL);
        let least = free.map(|goal| distances[goal]).reduce(f64::min);
        for grid in grids {
            let answer = grid.solve(&Query::to_any(start, goals.clone()).leave_wall(true), &Limits::none());
            let Some(least) = least else {
                assert_eq!(answer.unwrap_err(), Error::BlockedGoal(goals[0]));
                continue;
            };
            let answer = answer.unwrap();
            let cost = answer.solution().map_or(WALL, |path| path.cost());
            assert!(is_near(cost, least), "{cost} for {least} from {start} to {goals:?} on {grid:?}");
            match answer.solution() {
                Some(path) => {
                    model.check(path, start);
                    assert!(goals.contains(&path.end()));
                }
                None => assert_eq!((answer.status(), answer.stats().expanded), (Status::Unsolvable, 0)),
            }
        }
    }
}

#[test]
fn every_method_agrees_with_dijkstra() {
    for seed in 0..1200 {
        let (model, mut random) = random_model(seed, COSTS[seed as usize / 4 % 6]);
        let plain = model.grid();
        let mut prepared = model.grid();
        prepared.prepare();
        (0..3).for_each(|_| check_queries(&model, &[&plain, &prepared], &mut random, 12));
    }
}

#[test]
fn cells_may_cost_nothing() {
    for seed in 0..240 {
        let (model, mut random) =
            random_model(seed, [&[0.0][..], &[0.0, 1.0], &[0.0, 0.0, 0.0, 2.5, 9.0]][seed as usize / 4 % 3]);
        let plain = model.grid();
        let mut prepared = model.grid();
        prepared.prepare();
        (0..3).for_each(|_| check_queries(&model, &[&plain, &prepared], &mut random, 12));
    }
}

#[test]
fn hexagons_mean_costs_and_wild_costs_agree_with_dijkstra() {
    for seed in 6000..6600 {
        let costs = if seed % 2 == 0 { WILD_COSTS[seed as usize / 2 % 4] } else { COSTS[seed as usize / 4 % 6] };
        let (model, mut random) = random_model(seed / 2 + seed % 2 * 1000, costs);
        let model = with_any_rule(model, &mut random);
        let plain = model.grid();
        let mut prepared = model.grid();
        prepared.prepare();
        (0..3).for_each(|_| check_queries(&model, &[&plain, &prepared], &mut random, 8));
    }
}

#[test]
fn a_search_in_slices_and_the_plain_jumps_find_the_same_cost() {
    for seed in 7000..7600 {
        let (model, mut random) = random_model(seed, COSTS[seed as usize / 4 % 6]);
        let mut grid = model.grid();
        if seed % 7 < 3 {
            grid.prepare();
        }
        let goals = Vec::from_iter((0..pick(&mut random, &[1, 1, 4])).map(|_| any_cell(&model, &mut random)));
        let query = Query::to_any(any_cell(&model, &mut random), goals).leave_wall(true).nearest(seed % 3 == 0);
        let Ok(whole) = grid.solve(&query, &Limits::none()) else { continue };
        let mut search = grid.search(&query).unwrap();
        let slice = pick(&mut random, &[1, 2, 17]);
        let mut last = search.advance(&Limits::none().memory(0));
        while let Status::Paused(_) = last.status() {
            // Another query meanwhile must not disturb it.
            grid.solve(&query, &Limits::none().expansions(3)).unwrap();
            let before = last.stats().expanded;
            last = search.advance(&Limits::none().expansions(slice));
            assert!(last.stats().expanded <= before + slice);
        }
        let cost = |outcome: &hstar::grid::Outcome<_>| {
            outcome
                .solution()
                .or(outcome.partial())
                .inspect(|path| model.check(path, query.start()))
                .map_or(WALL, |path| path.cost())
        };
        assert!(last.status() == whole.status() && is_near(cost(&last), cost(&whole)), "seed {seed}");
        if grid.has_jump_points() {
            let problem = grid.problem(&query).unwrap();
            let heuristic = GridHeuristic::new(HeuristicKind::natural(model.movement), &problem);
            let plain = Search::new(problem.jumps()).heuristic(heuristic).solve(BestFirst::astar(), &Limits::none());
            let path = plain.unwrap().solution().map(|solution| problem.path(solution));
            path.iter().for_each(|path| model.check(path, query.start()));
            assert!(is_near(path.map_or(WALL, |path| path.cost()), whole.cost().unwrap_or(WALL)), "seed {seed}");
        }
    }
}

#[test]
fn the_labels_of_a_long_search_are_cleared_over_several_frames() {
    let grid = Grid::from_costs(900, 900, |cell| f64::from(1 + (cell.x * 7 + cell.y * cell.y) % 9)).unwrap();
    let near = grid.path((5, 5), (40, 9)).unwrap();
    grid.path((0, 0), (899, 899)).unwrap();
    let mut search = grid.search(&Query::new((5, 5), (40, 9))).unwrap();
    let stopped = search.advance(&Limits::none().time(std::time::Duration::ZERO));
    assert_eq!((stopped.status(), stopped.partial()), (Status::Paused(Pause::Time), None));
    assert_eq!(search.advance(&Limits::none()).into_solution(), near);
}

#[test]
fn answers_stay_right_through_edits() {
    for seed in 2000..2240 {
        let costs = COSTS[seed as usize / 4 % 6];
        let (mut model, mut random) = random_model(seed, costs);
        let mut grid = model.grid();
        for round in 0..16 {
            check_queries(&model, &[&grid], &mut random, 8);
            if round % 8 == 3 {
                grid.prepare();
            }
            // A stroke of cells, which may cut the map in two or join it again.
            let first = model.index(any_cell(&model, &mut random));
            let stride = pick(&mut random, &[1, model.width + 1, model.width - 1, model.width]);
            let ground = pick(&mut random, costs);
            let length = pick(&mut random, &[1, 3, 30, 130]);
            let cost = pick(&mut random, &[WALL, WALL, ground, ground, if seed % 5 == 0 { 0.5 } else { ground }]);
            for index in (first..model.costs.len()).step_by(stride.max(1) as usize).take(length) {
                model.costs[index] = cost;
                grid.set_cost(model.point(index), cost).unwrap();
            }
            let fresh = model.grid();
            assert_eq!((grid.is_weighted(), grid.least_cost()), (fresh.is_weighted(), fresh.least_cost()));
        }
    }
}

#[test]
fn a_small_map_survives_many_edits() {
    for (movement, seed) in
        RULES.into_iter().chain([HexLayout::OddRows, HexLayout::EvenColumns].map(Movement::Hex)).zip(0..)
    {
        let mut model = Model::new(7, vec![1.0; 42], movement);
        let mut random = Rand32::new(seed);
        let mut grid = model.grid();
        for _ in 0..4000 {
            let cell = any_cell(&model, &mut random);
            let cost = pick(&mut random, &[1.0, WALL]);
            model.costs[(cell.y * 7 + cell.x) as usize] = cost;
            grid.set_cost(cell, cost).unwrap();
            check_queries(&model, &[&grid], &mut random, 3);
        }
    }
}

#[test]
fn the_least_cost_is_known_through_edits() {
    let mut costs = [1.0; 60];
    let mut random = Rand32::new(1);
    let mut grid = Grid::new(60, 1).unwrap();
    for edit in 0..20_000 {
        let x = random.rand_range(0..60);
        let level = f64::from(edit / 500 % 7);
        costs[x as usize] = if edit % 9 == 0 { WALL } else { 1.0 + level * f64::from(random.rand_range(1..40)) };
        grid.set_cost((x, 0), costs[x as usize]).unwrap();
        let least = costs.into_iter().fold(WALL, f64::min);
        assert_eq!(
            (grid.least_cost(), grid.is_weighted()),
            (least, costs.iter().any(|&cost| cost != least && cost != WALL))
        );
    }
}

#[test]
fn jumps_that_do_not_fit_the_table_are_scanned() {
    // Where corners may be cut, noise makes most cells jump points, each with several lists.
    for (seed, movement) in (0..4).zip(RULES[2..].iter().copied().cycle()) {
        let mut random = Rand32::new(seed);
        let costs = (0..128 * 128).map(|_| if random.rand_range(0..6) == 0 { WALL } else { 1.0 });
        let model = Model::new(128, costs.collect(), movement);
        let mut grid = model.grid();
        grid.prepare();
        (0..4).for_each(|_| check_queries(&model, &[&grid], &mut random, 40));
    }
}

#[test]
fn nearest_and_adjacent_cells_are_the_best_ones() {
    for seed in 3000..3400 {
        let (model, mut random) = random_model(seed, COSTS[seed as usize / 4 % 6]);
        let grid = model.grid();
        let start = any_cell(&model, &mut random);
        let goal = any_cell(&model, &mut random);
        let distances = model.distances(start);
        let query = Query::new(start, goal);
        if !grid.is_free(start) {
            assert_eq!(grid.solve(&query, &Limits::none()).unwrap_err(), Error::BlockedStart(start));
            continue;
        }
        let gap = |cell: Point| cell.x.abs_diff(goal.x).pow(2) + cell.y.abs_diff(goal.y).pow(2);
        let reached = distances
            .iter()
            .enumerate()
            .filter(|cell| *cell.1 != WALL)
            .map(|(cell, &cost)| (gap(model.point(cell)), cost));
        let nearest = reached.min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();
        let answer = grid.solve(&query.clone().nearest(true), &Limits::none()).unwrap();
        let path = if nearest.0 == 0 { answer.solution() } else { answer.partial() }.unwrap();
        model.check(path, start);
        assert!(gap(path.end()) == nearest.0 && is_near(path.cost(), nearest.1), "seed {seed}");

        let lost = Vec::from_iter(
            (0..40).map(|_| any_cell(&model, &mut random)).filter(|&goal| distances[model.index(goal)] == WALL),
        );
        if !lost.is_empty() {
            let gap = |cell: Point| {
                lost.iter().map(|goal| cell.x.abs_diff(goal.x).pow(2) + cell.y.abs_diff(goal.y).pow(2)).min()
            };
            let least =
                (0..distances.len()).filter(|&cell| distances[cell] != WALL).map(|cell| gap(model.point(cell))).min();
            let answer = grid.solve(&Query::to_any(start, lost.clone()).nearest(true), &Limits::none()).unwrap();
            assert_eq!(Some(gap(answer.partial().unwrap().end())), least, "seed {seed}");
        }
        if !grid.is_free(goal) {
            let least = model.steps(model.index(goal)).iter().map(|beside| distances[beside.0]).fold(WALL, f64::min);
            let answer = grid.solve(&query.adjacent(true), &Limits::none()).unwrap();
            assert!(is_near(answer.solution().map_or(WALL, |path| path.cost()), least), "seed {seed}");
        }
    }
}

#[test]
fn the_plain_form_has_the_same_steps_and_its_heuristics_keep_their_claims() {
    for seed in 4000..4200 {
        let (model, mut random) = random_model(seed, COSTS[seed as usize / 4 % 6]);
        let model = if seed < 4100 { model } else { with_any_rule(model, &mut random) };
        let goals = Vec::from_iter((0..pick(&mut random, &[1, 3, 30])).map(|_| any_cell(&model, &mut random)));
        let grid = model.grid();
        let start = any_cell(&model, &mut random);
        let Ok(problem) = grid.problem(&Query::to_any(start, goals.clone()).leave_wall(true)) else { continue };
        let pairs = HeuristicKind::ALL
            .iter()
            .map(|&kind| [GridHeuristic::new(kind, &problem), GridHeuristic::backward(kind, &problem)]);
        let pairs = Vec::from_iter(pairs.filter(|pair| pair[0].claim() == Claim::Consistent));
        for cell in
            (0..model.costs.len()).map(|index| model.point(index)).filter(|&cell| grid.is_free(cell) || cell == start)
        {
            let mut steps = Vec::new();
            let plain = model.steps(model.index(cell));
            Successors::gather(&mut steps, None, |out| problem.successors(&cell, out));
            assert_eq!(steps.len(), plain.len());
            for &(direction, next, cost) in &steps {
                assert!(plain.iter().any(|step| step.0 == model.index(next) && is_near(step.1, cost)));
                let mut back = Vec::new();
                Successors::gather(&mut back, None, |out| problem.predecessors(&next, out));
                assert!(back.contains(&(direction, cell, cost)));
                for [forward, backward] in &pairs {
                    assert!(forward.value(cell) <= cost + forward.value(next) + 1e-9, "seed {seed}: {forward:?}");
                    assert!(backward.value(next) <= cost + backward.value(cell) + 1e-9, "seed {seed}: {backward:?}");
                }
            }
        }
        assert!(
            goals
                .iter()
                .filter(|&&goal| grid.is_free(goal))
                .all(|&goal| pairs.iter().all(|pair| pair[0].value(goal) == 0.0))
        );
    }
}

#[test]
fn a_limit_leaves_a_true_bound_and_spoils_no_later_query() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    for seed in 5000..5300 {
        let (model, mut random) = random_model(seed, COSTS[seed as usize / 4 % 6]);
        let mut grid = model.grid();
        let query = Query::new(any_cell(&model, &mut random), any_cell(&model, &mut random));
        if seed % 7 < 3 {
            grid.prepare();
        }
        let Some(whole) = grid
            .solve(&query, &Limits::none())
            .ok()
            .filter(|answer| answer.solution().is_some() && answer.stats().expanded > 0)
        else {
            continue;
        };
        let cost = whole.solution().unwrap().cost();
        let none = Limits::none;
        // A part of its last batch may be enough.
        let spare = if whole.algorithm() == "wavefront" { 128 } else { 1 };
        let cases = [
            (none().expansions(whole.stats().expanded.saturating_sub(spare)), Status::Paused(Pause::Expansions)),
            (none().expansions(whole.stats().expanded), Status::Solved),
            (none().memory(0), Status::Paused(Pause::Memory)),
            (none().cancelled_by(cancelled.clone()), Status::Paused(Pause::Cancelled)),
            (none().cost(cost * 0.999 - 1e-9), Status::GaveUp),
            (none().cost(cost), Status::Solved),
        ];
        for (limits, status) in cases {
            let answer = grid.solve(&query, &limits).unwrap();
            assert!(
                answer.status() == status && answer.lower_bound().unwrap() <= cost * (1.0 + 1e-10),
                "seed {seed}: {answer:?}"
            );
            answer.partial().into_iter().for_each(|path| model.check(path, query.start()));
        }
        let again = grid.solve(&query, &none()).unwrap();
        assert_eq!((again.solution(), again.stats()), (whole.solution(), whole.stats()));
    }
}

#[test]
fn one_map_serves_many_threads() {
    let grid = Grid::from_walls(150, 150, |cell| (cell.x * 7 + cell.y * 13) % 11 == 0).unwrap();
    let costs = || Vec::from_iter((0..150).map(|y| grid.path((1, 0), (149, y)).map(|path| path.unwrap().cost())));
    let all = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(costs)).map(|thread| thread.join().unwrap()));
    assert!(all.iter().all(|own| *own == costs()));
}

#[test]
fn bad_sizes_costs_and_points_are_refused_by_name() {
    let mut grid = Grid::new(5, 2).unwrap();
    let cases = [
        (Grid::new(0, 3).map(drop), "0 wide"),
        (Grid::new(1 << 15, 1 << 14).map(drop), "268435456 cells"),
        (Grid::from_costs(2, 2, |cell| 1.0 - f64::from(cell.y)).map(drop), "0,1 costs 0.0"),
        (grid.set_cost((1, 1), f64::NAN), "1,1 costs NaN"),
        (grid.set_cost((1, 1), f64::NEG_INFINITY), "costs -inf"),
        (grid.set_wall((5, 0)), "the cell 5,0 is off the map"),
        (grid.path((0, 0), (0, 4)).map(drop), "did you mean 4,0?"),
        (grid.solve(&Query::to_any((0, 0), Vec::<Point>::new()), &Limits::none()).map(drop), "no goal"),
    ];
    for (result, cause) in cases {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{result:?}");
    }
}
