use hstar::grid::{AnyAngle, Corners, EndsAt, Error, Grid, HexLayout, Movement, PlanePoint, Point, Polyline, Query};
use hstar::search::{BestFirst, EventKind, Limits, Pause, Search, Status};
use oorandom::Rand32;

use super::Model;
use super::tuned::{WALL, any_cell};
use crate::{is_near, pick};

/// In halves of a cell.
type Spot = [i64; 2];

fn spot(point: PlanePoint) -> Spot {
    point.xy().map(|part| (2.0 * part) as i64)
}

fn length(a: Spot, b: Spot) -> f64 {
    ((a[0] - b[0]) as f64).hypot((a[1] - b[1]) as f64) / 2.0
}

/// The plane with nothing clever in it: each line is held against each cell near it.
pub struct Plane<'a>(pub &'a Model);

impl Plane<'_> {
    fn cost(&self, x: i64, y: i64) -> f64 {
        let is_on_map = (0..self.0.width.into()).contains(&x) && y >= 0;
        is_on_map
            .then(|| self.0.costs.get((y * i64::from(self.0.width) + x) as usize))
            .flatten()
            .map_or(WALL, |&cost| cost)
    }

    /// Upper left, upper right, lower left, lower right.
    fn walls_at(&self, [x, y]: Spot) -> [bool; 4] {
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(dx, dy)| self.cost(x / 2 + dx, y / 2 + dy) == WALL)
    }

    /// Infinite if the line is blocked.
    fn price(&self, a: Spot, b: Spot) -> f64 {
        let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
        // At each of these parts of the way, it may cross from one cell to another. Between two, it is in one.
        let parts = 2 * dx.abs().max(1) * dy.abs().max(1);
        let crossings = |from: i64, by: i64| {
            (1..by.abs()).filter(move |step| (from + step) % 2 == 0).map(move |step| step * parts / by.abs())
        };
        let mut marks = Vec::from_iter(crossings(a[0], dx).chain(crossings(a[1], dy)).chain([0, parts]));
        marks.sort_unstable();
        marks.dedup();
        let at = |part: i64| [a[0] * parts + dx * part, a[1] * parts + dy * part];
        for &mark in &marks {
            let corner = at(mark).map(|own| own / parts);
            let is_corner = at(mark).iter().all(|own| own % (2 * parts) == 0);
            let leaves_by_own_cell = |other: Spot| other[0] >= corner[0] && other[1] >= corner[1];
            let is_allowed = match self.walls_at(corner) {
                [false, true, true, false] => {
                    mark == 0 && leaves_by_own_cell(b) || mark == parts && leaves_by_own_cell(a)
                }
                walls => walls != [true, false, false, true],
            };
            if is_corner && !is_allowed {
                return WALL;
            }
        }
        let stretch = |marks: &[i64]| {
            let [x, y] = at((marks[0] + marks[1]) / 2).map(|own| [own - 1, own].map(|own| own.div_euclid(2 * parts)));
            let cells = x.into_iter().flat_map(|x| y.map(|y| self.cost(x, y)));
            cells.fold(WALL, f64::min) * (marks[1] - marks[0]) as f64 / parts as f64
        };
        let mean: f64 = marks.windows(2).map(stretch).sum();
        if mean == WALL { WALL } else { mean * length(a, b) }
    }

    /// To each goal, by Dijkstra's algorithm over all convex corners that see one another.
    pub fn distances(&self, start: PlanePoint, goals: &[PlanePoint]) -> Vec<f64> {
        let height = self.0.costs.len() as i64 / i64::from(self.0.width);
        let corners = (0..=height).flat_map(|y| (0..=self.0.width.into()).map(move |x: i64| [2 * x, 2 * y]));
        let mut spots = vec![spot(start)];
        spots.extend(corners.filter(|&corner| self.walls_at(corner).iter().filter(|&&is_wall| is_wall).count() == 1));
        let arcs = |from: usize| {
            let priced = spots.iter().map(|&to| self.price(spots[from], to)).enumerate();
            priced.filter(|arc| arc.1 < WALL).collect()
        };
        let distances = crate::dijkstra(spots.len(), 0, arcs);
        let to_goal = |&goal: &PlanePoint| {
            let through = spots.iter().zip(&distances).map(|(&last, cost)| cost + self.price(last, spot(goal)));
            through.fold(WALL, f64::min)
        };
        goals.iter().map(to_goal).collect()
    }

    /// Checks each line of `path`, its cost, and that it turns at each point.
    #[track_caller]
    pub fn check(&self, path: &Polyline, start: PlanePoint) {
        let spots = Vec::from_iter(path.points().iter().copied().map(spot));
        let cost = spots.windows(2).map(|line| self.price(line[0], line[1])).sum();
        assert!(path.points()[0] == start && is_near(path.cost(), cost), "{path:?} costs {cost}");
        for turn in spots.windows(3) {
            let [before, after] = [0, 1].map(|at| [turn[at + 1][0] - turn[at][0], turn[at + 1][1] - turn[at][1]]);
            assert_ne!(before[0] * after[1], before[1] * after[0], "{path:?}");
        }
    }
}

/// Noise, or a lattice, stairs or rooms with flaws: those have corners in line, gaps of one cell, and walls that touch.
pub fn random_plane(seed: u64, costs: &[f64]) -> (Model, Rand32) {
    let mut random = Rand32::new(seed);
    let (width, height) =
        pick(&mut random, &[(1, 1), (1, 9), (6, 2), (7, 7), (12, 12), (20, 16), (16, 24), (125, 4), (4, 118), (57, 6)]);
    let noise = pick(&mut random, &[0, 1, 3, 8, 20, 35]);
    let period = random.rand_range(2..6);
    let pattern = random.rand_range(0..7);
    let cost = |at: u32| {
        let [x, y] = [at % width, at / width];
        let is_wall = match pattern {
            0 => x % period == 1 && y % period == 1,
            1 => (x + y) % (2 * period) == 0 && x % 7 != 3,
            2 => (x % (period + 1) == 0) != (y % (period + 1) == 0) && (x + 2 * y) % 5 != 0,
            3 => (x / period + y / period).is_multiple_of(4),
            _ => false,
        };
        if is_wall != (random.rand_range(0..100) < noise) { WALL } else { pick(&mut random, costs) }
    };
    let costs = (0..width * height).map(cost).collect();
    (
        Model::new(
            width,
            costs,
            [Movement::default(), Movement::Four, Movement::Eight(Corners::One)][seed as usize % 3],
        ),
        random,
    )
}

fn free_cells(model: &Model, random: &mut Rand32, count: usize) -> Vec<Point> {
    (0..count).map(|_| any_cell(model, random)).filter(|&cell| model.costs[model.index(cell)] != WALL).collect()
}

/// From one start to each of some goals, and to the nearest of a few and of all.
pub fn check_exact_queries(model: &Model, grids: &[&Grid], random: &mut Rand32) {
    let [start, goals @ ..] = &free_cells(model, random, 24)[..] else { return };
    let ends_at = pick(random, &[EndsAt::Centres, EndsAt::Corners]);
    let points = Vec::from_iter(goals.iter().map(|&goal| ends_at.point(goal)));
    let distances = Plane(model).distances(ends_at.point(*start), &points);
    let sets = (0..goals.len()).map(|at| at..at + 1).chain([0..goals.len().min(3), 0..goals.len()]);
    for set in sets.filter(|set| !set.is_empty()) {
        let least = distances[set.clone()].iter().copied().fold(WALL, f64::min);
        let query = Query::to_any(*start, goals[set.clone()].to_vec());
        for grid in grids {
            let outcome = grid.solve_any_angle(&query, ends_at, AnyAngle::Exact, &Limits::none()).unwrap();
            assert!(is_near(outcome.cost().unwrap_or(WALL), least), "{least} for {query:?}: {outcome:?} on {model:?}");
            match outcome.solution() {
                Some(path) => {
                    Plane(model).check(path, ends_at.point(*start));
                    assert!(points[set.clone()].contains(path.points().last().unwrap()));
                }
                None => assert_eq!(outcome.status(), Status::Unsolvable),
            }
        }
    }
}

#[test]
fn lines_of_sight_agree_with_a_test_of_each_cell() {
    let mut clear = 0;
    for seed in 0..400 {
        let (model, mut random) = random_plane(seed, &[1.0]);
        let grid = model.grid();
        for _ in 0..300 {
            let [from, to] = [(); 2].map(|()| {
                let Point { x, y } = any_cell(&model, &mut random);
                pick(
                    &mut random,
                    &[PlanePoint::centre((x, y)), PlanePoint::corner((x, y)), PlanePoint::corner((x + 1, y + 1))],
                )
            });
            let expected = Plane(&model).price(spot(from), spot(to)) < WALL;
            assert_eq!(grid.has_line_of_sight(from, to), expected, "seed {seed}: {from} to {to}");
            clear += usize::from(expected);
        }
        assert!(!grid.has_line_of_sight((0, 0), (u32::MAX, 0)));
        assert!(!grid.has_line_of_sight(PlanePoint::corner((0, grid.height() + 1)), (0, 0)));
    }
    assert!((20_000..100_000).contains(&clear), "{clear}");
}

#[test]
fn exact_paths_agree_with_a_plain_visibility_graph() {
    for seed in 0..700 {
        let (model, mut random) = random_plane(seed, [&[1.0], &[0.3]][seed as usize / 3 % 2]);
        let plain = model.grid();
        let mut prepared = model.grid();
        prepared.prepare_any_angle();
        (0..2).for_each(|_| check_exact_queries(&model, &[&plain, &prepared], &mut random));
    }
}

#[test]
fn the_plain_form_is_exact_and_the_other_methods_give_true_paths() {
    for seed in 1000..1600 {
        let costs = [&[1.0][..], &[2.0], &[1.0, 1.0, 3.0, 9.0], &[0.0, 1.0, 1e6]][seed as usize / 3 % 4];
        let (model, mut random) = random_plane(seed, costs);
        let grid = model.grid();
        let ends_at = pick(&mut random, &[EndsAt::Centres, EndsAt::Corners]);
        let [start, goals @ ..] = &free_cells(&model, &mut random, 2 + seed as usize % 2)[..] else { continue };
        let query = Query::to_any(*start, goals.to_vec());
        let Ok(steps) = grid.solve(&query, &Limits::none()) else { continue };
        let solve = |method| grid.solve_any_angle(&query, ends_at, method, &Limits::none());
        let exact = solve(AnyAngle::Exact).map(|outcome| outcome.cost().unwrap_or(WALL));
        assert_eq!(exact.clone().err(), grid.is_weighted().then_some(Error::AnyAngleCosts));
        for method in [AnyAngle::Theta, AnyAngle::Smooth] {
            let outcome = solve(method).unwrap();
            assert_eq!(outcome.status(), steps.status(), "seed {seed}");
            let Some(path) = outcome.solution() else { continue };
            let least = exact.clone().unwrap_or(path.cost());
            assert!(outcome.lower_bound().unwrap() <= least + 1e-9 && least <= path.cost() + 1e-9, "seed {seed}");
            assert!(path.points()[0] == ends_at.point(*start) && goals.contains(&path.points().last().unwrap().cell()));
            let spots = Vec::from_iter(path.points().iter().copied().map(spot));
            let cost = spots.windows(2).map(|line| Plane(&model).price(line[0], line[1])).sum();
            assert!(is_near(path.cost(), cost), "seed {seed}: {path:?} costs {cost}");
            if ends_at == EndsAt::Centres && method == AnyAngle::Smooth && !grid.is_weighted() {
                assert!(cost <= steps.cost().unwrap() + 1e-9, "seed {seed}");
            }
        }
        if let Ok(least) = exact {
            let problem = grid.visibility_problem(&query, ends_at).unwrap();
            let outcome = Search::new(&problem).solve(BestFirst::uniform_cost(), &Limits::none()).unwrap();
            let path = outcome.solution().map(|solution| problem.path(solution));
            path.iter().for_each(|path| Plane(&model).check(path, ends_at.point(*start)));
            assert!(is_near(path.map_or(WALL, |path| path.cost()), least), "seed {seed}");
        }
    }
}

#[test]
fn theta_and_smoothing_go_straight_across_open_ground_and_round_dear_ground() {
    let open = Grid::new(300, 200).unwrap();
    let swamp = Grid::from_costs(21, 21, |cell| if cell.x == 10 && cell.y > 2 { 1000.0 } else { 1.0 }).unwrap();
    for method in [AnyAngle::Theta, AnyAngle::Smooth] {
        let solve =
            |grid: &Grid, query| grid.solve_any_angle(&query, EndsAt::Centres, method, &Limits::none()).unwrap();
        let line = solve(&open, Query::new((3, 190), (280, 11))).into_solution().unwrap();
        assert_eq!(line.points(), [(3, 190), (280, 11)].map(PlanePoint::centre));
        let least = 2.0 * 9.5f64.hypot(17.5) + 1.0;
        let detour = solve(&swamp, Query::new((0, 20), (20, 20))).into_solution().unwrap();
        assert!((least - 1e-9..1.05 * least).contains(&detour.cost()), "{method:?}: {detour:?}");
    }
}

#[test]
fn limits_stand_ins_and_what_is_shown() {
    let mut grid = Grid::from_walls(40, 40, |cell| cell.x % 8 == 4 && (cell.y + cell.x) % 16 > 2).unwrap();
    let query = Query::new((0, 20), (39, 20));
    let none = Limits::none;
    for is_prepared in [false, true] {
        if is_prepared {
            grid.prepare_any_angle();
        }
        let solve = |limits: &Limits| grid.solve_any_angle(&query, EndsAt::Centres, AnyAngle::Exact, limits).unwrap();
        let cost = solve(&none()).cost().unwrap();
        assert_eq!(solve(&none()).heuristic(), Some(if is_prepared { "landmarks" } else { "euclidean" }));
        for (limits, status) in [
            (none().expansions(3), Status::Paused(Pause::Expansions)),
            (none().memory(0), Status::Paused(Pause::Memory)),
            (none().cost(cost - 0.01), Status::GaveUp),
            (none().cost(cost), Status::Solved),
        ] {
            let outcome = solve(&limits);
            assert!(outcome.status() == status && outcome.lower_bound().unwrap() <= cost + 1e-9, "{outcome:?}");
        }
    }
    for method in [AnyAngle::Exact, AnyAngle::Theta, AnyAngle::Smooth] {
        let mut expanded = 0;
        let outcome = grid.solve_any_angle_showing(&query, EndsAt::Corners, method, &none(), |[from, to], kind| {
            assert!(grid.has_line_of_sight(from, to));
            expanded += u64::from(kind == EventKind::Expanded);
        });
        assert!(expanded >= outcome.unwrap().stats().expanded && expanded > 0);
        let too_cheap = grid.solve_any_angle(&query, EndsAt::Centres, method, &none().cost(40.0)).unwrap();
        assert_eq!((too_cheap.status(), too_cheap.solution()), (Status::GaveUp, None));
        let beside =
            grid.solve_any_angle(&Query::new((0, 20), (4, 20)).nearest(true), EndsAt::Centres, method, &none());
        assert_eq!(beside.unwrap().partial().map(Polyline::cost), Some(3.0));
    }
}

#[test]
fn rules_that_do_not_fit_the_plane_and_a_start_in_a_wall_are_refused() {
    let grid = Grid::from_walls(3, 3, |cell| cell.x + cell.y == 0).unwrap();
    for movement in [Movement::Eight(Corners::Always), Movement::Hex(HexLayout::Axial)] {
        assert_eq!(grid.clone().with_movement(movement).any_angle_path((1, 1), (2, 2)), Err(Error::AnyAngleMovement));
    }
    let query = Query::new((0, 0), (2, 2)).leave_wall(true);
    let refusal = grid.solve_any_angle(&query, EndsAt::Centres, AnyAngle::Smooth, &Limits::none()).unwrap_err();
    assert_eq!(refusal, Error::BlockedStart(Point::new(0, 0)));
}

#[test]
fn a_visibility_graph_that_has_no_room_is_left_out() {
    let mut random = Rand32::new(0);
    let mut grid = Grid::from_walls(1300, 1300, |cell| cell.x % 899 > 0 && random.rand_range(0..130) == 0).unwrap();
    let unprepared = grid.any_angle_path((0, 0), (899, 99));
    assert!(!grid.has_outgrown_preparation());
    grid.prepare_any_angle();
    assert!(grid.has_outgrown_preparation() && grid.any_angle_path((0, 0), (899, 99)) == unprepared);
}
