use hstar::grid::{
    Error, Field, Grid, GridHeuristic, HeuristicKind, Mended, Point, Query, Replanner, read_changing_scenario,
};
use hstar::search::{BestFirst, Limits, Pause, Search, Status};
use oorandom::Rand32;

use super::Model;
use super::any_angle::{check_exact_queries, random_plane};
use super::fields::{check_costs, free_cells, least, plain_fields, seeded};
use super::tuned::{COSTS, WALL, WILD_COSTS, any_cell, check_queries, random_model, with_any_rule};
use crate::{as_saved, is_near, pick};

/// Lays a patch of walls and `costs` on both, which has `near` in it or close by.
fn patch(model: &mut Model, grid: &mut Grid, random: &mut Rand32, costs: &[f64], near: Point) {
    let [x, y] = [near.x, near.y].map(|part| part.saturating_sub(random.rand_range(0..4)));
    let width = pick(random, &[1, 1, 1, 2, 5, 17, 70]).min(grid.width() - x);
    let height = pick(random, &[1, 1, 1, 2, 5, 12]).min(grid.height() - y);
    let walls = pick(random, &[0, 0, 2, 5, 10]);
    let any = |_| Some(pick(random, costs)).filter(|&cost| cost > 0.0 && random.rand_range(0..10) >= walls);
    let costs = Vec::from_iter((0..width * height).map(any).map(|cost| cost.unwrap_or(WALL)));
    for (&cost, at) in costs.iter().zip(0..) {
        model.costs[((y + at / width) * model.width + x + at % width) as usize] = cost;
    }
    grid.patch((x, y), width, &costs).unwrap();
}

fn patch_anywhere(model: &mut Model, grid: &mut Grid, random: &mut Rand32, costs: &[f64]) {
    for _ in 0..pick(random, &[1, 1, 2, 6]) {
        let near = any_cell(model, random);
        patch(model, grid, random, costs, near);
    }
}

/// A map, and the costs that its edits have: as a rule its own, and now and then others.
fn changing_model(seed: u64) -> (Model, Rand32, &'static [f64]) {
    let costs = if seed % 5 == 4 { WILD_COSTS[seed as usize / 5 % 4] } else { COSTS[seed as usize / 4 % 6] };
    let (model, mut random) = random_model(seed, costs);
    let model = if seed.is_multiple_of(3) { with_any_rule(model, &mut random) } else { model };
    (model, random, if seed.is_multiple_of(7) { &[0.05, 1.0, 1.0, 4.0] } else { costs })
}

#[test]
fn patches_keep_answers_right_and_tables_in_use() {
    let mut guided = 0;
    for seed in 0..500 {
        let (mut model, mut random, costs) = changing_model(seed);
        let mut grid = model.grid();
        [|_: &mut Grid| (), Grid::prepare, Grid::prepare_live][seed as usize / 4 % 3](&mut grid);
        for round in 0..10 {
            // A clone shares the tables, and must not see them change.
            let before = (round % 4 == 1).then(|| (model.clone(), grid.clone()));
            patch_anywhere(&mut model, &mut grid, &mut random, costs);
            check_queries(&model, &[&grid], &mut random, 6);
            before.iter().for_each(|(model, grid)| check_queries(model, &[grid], &mut random, 3));
        }
        let query = Query::new(any_cell(&model, &mut random), any_cell(&model, &mut random));
        guided +=
            usize::from(grid.solve(&query, &Limits::none()).is_ok_and(|own| own.heuristic() == Some("landmarks")));
    }
    assert!(guided > 100, "{guided}");
}

#[test]
fn jump_search_after_patches_does_just_what_it_does_on_a_new_map() {
    for seed in 0..300 {
        let (mut model, mut random) = random_model(seed, &[1.0]);
        let mut grid = model.grid();
        for _ in 0..5 {
            // The later of these take their jumps from the earlier.
            for _ in 0..8 {
                let query = Query::new(any_cell(&model, &mut random), any_cell(&model, &mut random));
                let answer =
                    |grid: &Grid| grid.solve(&query, &Limits::none()).map(|own| (*own.stats(), own.into_solution()));
                assert_eq!(answer(&grid), answer(&model.grid()), "seed {seed}");
            }
            patch_anywhere(&mut model, &mut grid, &mut random, &[1.0]);
        }
    }
}

#[test]
fn mended_tables_still_save_most_of_the_work() {
    let is_wall = |cell: Point| {
        cell.x % 20 == 10 && (cell.y + cell.x * 9) % 200 > 5 || (cell.x * 7 + cell.y * cell.y).is_multiple_of(23)
    };
    let rough = |cell: Point| f64::from(2 + (cell.x * cell.y) % 4);
    let even = Grid::from_walls(200, 200, is_wall).unwrap();
    let weighted = Grid::from_costs(200, 200, |cell| if is_wall(cell) { WALL } else { rough(cell) }).unwrap();
    for mut plain in [even, weighted] {
        let mut prepared = plain.clone();
        prepared.prepare();
        let ground = plain.least_cost();
        for grid in [&mut plain, &mut prepared] {
            grid.patch((90, 100), 1, &[ground; 3]).unwrap();
            grid.patch((40, 40), 2, &[WALL; 4]).unwrap();
        }
        let [plain, prepared] =
            [plain, prepared].map(|grid| grid.solve(&Query::new((1, 1), (198, 150)), &Limits::none()).unwrap());
        assert!(is_near(plain.cost().unwrap(), prepared.cost().unwrap()));
        assert!(3 * prepared.stats().expanded < plain.stats().expanded, "{:?} {:?}", prepared.stats(), plain.stats());
    }
}

#[test]
fn the_landmarks_heuristic_stays_admissible() {
    for seed in 0..150 {
        let (mut model, mut random, costs) = changing_model(seed);
        let mut grid = model.grid();
        grid.prepare_landmarks();
        for _ in 0..6 {
            patch_anywhere(&mut model, &mut grid, &mut random, costs);
            let [start, goal] = [(); 2].map(|()| any_cell(&model, &mut random));
            let Ok(problem) = grid.problem(&Query::new(start, goal)) else { continue };
            let landmarks = GridHeuristic::new(HeuristicKind::Landmarks, &problem);
            let distances = least(&plain_fields(&model, &[goal], true));
            assert!(
                distances.iter().enumerate().all(|(at, cost)| landmarks.value(model.point(at)) <= cost * (1.0 + 1e-10))
            );
            let found = Search::new(&problem).heuristic(landmarks).solve(BestFirst::astar(), &Limits::none()).unwrap();
            assert!(is_near(found.cost().unwrap_or(WALL), distances[model.index(start)]), "seed {seed}");
        }
    }
}

#[test]
fn the_visibility_graph_is_mended() {
    for seed in 0..250 {
        let (mut model, mut random) = random_plane(seed, &[1.0]);
        let mut grid = model.grid();
        grid.prepare_any_angle();
        for _ in 0..5 {
            patch_anywhere(&mut model, &mut grid, &mut random, &[1.0]);
            check_exact_queries(&model, &[&grid], &mut random);
        }
    }
}

#[test]
fn an_agent_that_replans_always_has_a_cheapest_path() {
    let mut repaired = [0; 2];
    for seed in 0..400 {
        let (mut model, mut random, costs) = changing_model(seed);
        let mut grid = model.grid();
        let mut goals = free_cells(&model, &mut random);
        let mut here = any_cell(&model, &mut random);
        let mut planners = [Replanner::new(), Replanner::new()];
        for step in 0..30 {
            let query = Query::to_any(here, goals.clone()).leave_wall(true).nearest(seed % 4 == 0);
            let anew = grid.solve(&query, &Limits::none());
            if step % 3 == 1 {
                let stopped = planners[1].solve_incrementally(&grid, &query, &Limits::none().expansions(5));
                let bound = stopped.ok().and_then(|own| own.lower_bound()).unwrap_or(0.0);
                assert!(bound <= anew.iter().find_map(|own| own.cost()).unwrap_or(WALL) * (1.0 + 1e-10), "seed {seed}");
            }
            let [auto, incremental] = &mut planners;
            let answers = [
                auto.solve(&grid, &query, &Limits::none()),
                incremental.solve_incrementally(&grid, &query, &Limits::none()),
            ];
            for (answer, repaired) in answers.into_iter().zip(&mut repaired) {
                assert_eq!(answer.as_ref().err(), anew.as_ref().err());
                let (Ok(answer), Ok(anew)) = (answer, &anew) else { continue };
                let [path, expected] = [&answer, anew].map(|own| own.solution().or(own.partial()));
                path.iter().for_each(|path| model.check(path, here));
                let [cost, least] = [path, expected].map(|path| path.map_or(WALL, |path| path.cost()));
                assert!(answer.status() == anew.status() && is_near(cost, least), "seed {seed}: {cost} for {least}");
                *repaired += usize::from(answer.algorithm() == "dstar-lite");
            }
            let ahead = anew.iter().find_map(|own| own.solution()).map(|path| Vec::from_iter(path.cells().take(6)));
            let ahead =
                ahead.filter(|cells| cells.len() == 6).unwrap_or_else(|| vec![any_cell(&model, &mut random); 6]);
            here = ahead[1];
            patch(&mut model, &mut grid, &mut random, costs, ahead[5]);
            match random.rand_range(0..40) {
                0 => goals = free_cells(&model, &mut random),
                1 => grid = model.grid(),
                2..10 => patch_anywhere(&mut model, &mut grid, &mut random, costs),
                _ => {}
            }
        }
    }
    assert!(repaired[0] > 500 && repaired[1] > 4000, "{repaired:?}");
}

#[test]
fn a_walk_takes_a_fraction_of_the_work_of_new_searches() {
    // The second leaves no room for a field.
    for (limits, share) in [(Limits::none(), 10), (Limits::none().expansions(60_000), 3)] {
        let mut random = Rand32::new(1);
        let mut grid = Grid::from_costs(160, 160, |_| random.rand_range(1..5).into()).unwrap();
        let mut planner = Replanner::new();
        let mut here = Point::new(0, 0);
        let mut expanded = [0; 2];
        for _ in 0..120 {
            let query = Query::new(here, (159, 159));
            let answers = [planner.solve(&grid, &query, &limits), grid.solve(&query, &limits)].map(Result::unwrap);
            expanded = [0, 1].map(|at| expanded[at] + answers[at].stats().expanded);
            let cells = Vec::from_iter(answers[0].solution().unwrap().cells());
            here = cells[1];
            grid.set_cost(cells[4], 9.0).unwrap();
        }
        assert!(share * expanded[0] < expanded[1], "{expanded:?}");
        let starved = Replanner::new().solve_incrementally(&grid, &Query::new(here, (0, 0)), &limits.memory(99));
        assert_eq!(starved.unwrap().status(), Status::Paused(Pause::Memory));
    }
}

#[test]
fn a_mended_field_is_that_of_the_new_map() {
    let mut in_place = 0;
    for seed in 0..400 {
        let (mut model, mut random) = seeded(seed);
        let costs = Vec::from_iter(model.costs.iter().copied().take(40).chain([1.0]));
        let mut grid = model.grid();
        let [sources, goals] = [(); 2].map(|()| free_cells(&model, &mut random));
        let scale = pick(&mut random, &[1.0, 0.05]);
        let make = |grid: &Grid| {
            let mut field = match seed % 8 {
                0 => grid.corridor(sources.clone(), goals.clone(), 0.2, &Limits::none()),
                1 => grid.field(sources.clone(), &Limits::none().cost(9.1)),
                2..5 => grid.field(sources.clone(), &Limits::none()),
                _ => grid.field_to(sources.clone(), &Limits::none()),
            }?;
            field.scale(scale);
            Ok::<Field, Error>(field)
        };
        let Ok(mut field) = make(&grid) else { continue };
        for _ in 0..8 {
            patch_anywhere(&mut model, &mut grid, &mut random, &costs);
            let before = field.costs().into_owned();
            match (field.mend(&grid, &Limits::none()), make(&model.grid())) {
                (Ok(mended), Ok(expected)) => {
                    let changed = if let Mended::Cells(cells) = mended { Some(cells) } else { None };
                    check_costs(&field, &expected.costs());
                    in_place += usize::from(changed.is_some());
                    let differs = |&at: &usize| changed.is_some() && field.costs()[at] != before[at];
                    let mut different = (0..before.len()).take(if seed % 8 < 2 { 0 } else { 999 }).filter(differs);
                    assert!(different.all(|at| changed.as_ref().unwrap().contains(&model.point(at))));
                }
                (mended, expected) => {
                    assert_eq!((mended.err(), &field.costs()[..]), (expected.err(), &before[..]));
                    continue;
                }
            }
            for (cell, _) in field.cells().step_by(1 + field.reached() / 5).filter(|_| scale == 1.0) {
                let path = field.path(cell).unwrap();
                model.check(&path, path.start());
            }
        }
    }
    assert!(in_place > 700, "{in_place}");
}

#[test]
fn a_bad_patch_changes_nothing() {
    let mut grid = Grid::new(5, 4).unwrap();
    let cases = [
        (grid.patch((4, 0), 2, &[WALL; 2]), "2x1 cells at 4,0 reaches past the edge"),
        (grid.patch((0, 3), 1, &[WALL; 2]), "1x2 cells at 0,3 reaches past the edge"),
        (grid.patch((0, 0), 2, &[WALL; 3]), "2 wide and has 3 costs"),
        (grid.patch((0, 0), 0, &[]), "0 wide"),
        (grid.patch((9, 0), 1, &[WALL]), "off the map"),
        (grid.patch((1, 1), 2, &[WALL, WALL, WALL, 0.0]), "the cell 2,2 costs 0.0"),
    ];
    for (result, cause) in cases {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(cause)), "{result:?}");
    }
    assert_eq!(Model::of(&grid).costs, [1.0; 20]);
}

const SCENARIO: &str = "version 2\nheight 2\nwidth 3\ncost 2 other octile\npatch my walls.patch\ncommands\n\
    Q 0 0 0 2 0 9 2\nP 1 0 1 0\nQ 1 0 0 2 0 9 4\nQ 1 0 0\nP 2 1 0 1\nQ 2 0 0 2 0 9 -1\n";
const PATCHES: &str =
    "type patch\npatches 2\npatch 0\nheight 1\nwidth 1\nmap\n@\npatch 1\nheight 1\nwidth 3\nmap\n.@.\n";

#[test]
fn a_changing_scenario_is_read_however_it_is_saved() {
    for (scenario, patches) in as_saved(SCENARIO).into_iter().zip(as_saved(PATCHES)) {
        let open = |name: &str| if name == "my walls.patch" { Ok(patches) } else { Err("there is no such file") };
        let mut read = read_changing_scenario(&scenario, open).unwrap();
        let mut answers = Vec::new();
        for round in &read.rounds {
            round.apply(&mut read.grid).unwrap();
            let answer = |query: &hstar::grid::Scenario| {
                (read.grid.path(query.start, query.goal).unwrap().map(|path| path.cost()), query.expected.unwrap())
            };
            answers.extend(round.queries.iter().map(|query| query.as_ref().ok().map(answer)));
        }
        assert_eq!(answers, [Some((Some(2.0), 2.0)), Some((Some(4.0), 4.0)), None, Some((None, -1.0))]);
    }
}

#[test]
fn what_would_put_later_queries_on_a_wrong_map_is_refused_with_its_line() {
    let cases = [
        ("P 2 1 0 1", "P 2 2 0 1", "line 11: there is no patch 2"),
        ("P 2 1 0 1", "P 2 1 1 1", "line 11: a patch of 3x1 cells at 1,1 reaches past"),
        ("P 2 1 0 1", "P 2 1 0", "line 11: \"P 2 1 0\" is not P, a bucket"),
        ("P 2 1 0 1", "R 2 1 0 1", "line 11: \"R 2 1 0 1\" is not a command"),
        ("height 2\n", "", "line 5: the header must give the height"),
        ("height 2", "height 999999999", "line 6: a grid must have"),
        ("cost 2", "cost 1", "line 4: \"cost 1 other octile\" is none of"),
        ("version 2", "version 1", "its queries need a map"),
        ("patches 2", "patches 3", "line 5: my walls.patch: line 2: it says that there are \"3\" patches"),
        ("patch 1\n", "patch 7\n", "line 8: this should be \"patch 1\""),
        (".@.\n", ".@\n", "line 12: the header says that the width is 3"),
        (".@.\n", "", "line 8: the header says that the height is 1"),
    ];
    for (old, new, cause) in cases {
        let [scenario, patches] = [SCENARIO, PATCHES].map(|text| text.replace(old, new).into_bytes());
        let refusal = read_changing_scenario(&scenario, |_| Ok::<_, String>(patches)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
