use hstar::grid::{Error, Field, Grid, Inflation, Movement, Point};
use hstar::search::{Limits, Pause, Status};
use oorandom::Rand32;

use super::Model;
use super::tuned::{COSTS, WALL, WILD_COSTS, any_cell, random_model, with_any_rule};
use crate::{is_near, pick};

pub fn free_cells(model: &Model, random: &mut Rand32) -> Vec<Point> {
    let cells = (0..pick(random, &[1, 1, 2, 9])).map(|_| any_cell(model, random));
    cells.filter(|&cell| model.costs[model.index(cell)] != WALL).collect()
}

/// For each source, the cost of each cell.
pub fn plain_fields(model: &Model, sources: &[Point], is_toward: bool) -> Vec<Vec<f64>> {
    let steps_into = |cell: usize| {
        let back =
            |before: usize| model.steps(before).into_iter().find(|step| step.0 == cell).map(|step| (before, step.1));
        model.steps(cell).into_iter().filter_map(|step| back(step.0)).collect()
    };
    let toward = |goal: Point| crate::dijkstra(model.costs.len(), model.index(goal), steps_into);
    sources.iter().map(|&source| if is_toward { toward(source) } else { model.distances(source) }).collect()
}

pub fn least(fields: &[Vec<f64>]) -> Vec<f64> {
    (0..fields[0].len()).map(|cell| fields.iter().map(|field| field[cell]).fold(WALL, f64::min)).collect()
}

#[track_caller]
pub fn check_costs(field: &Field, expected: &[f64]) {
    assert!(field.costs().iter().zip(expected).all(|(&a, &b)| is_near(a, b)), "{field:?}");
    let finite = || expected.iter().copied().filter(|cost| cost.is_finite());
    assert_eq!((field.reached(), field.cells().count()), (finite().count(), finite().count()));
    assert!(is_near(field.max_cost(), finite().fold(0.0, f64::max)));
}

pub fn seeded(seed: u64) -> (Model, Rand32) {
    let costs = if seed.is_multiple_of(3) { WILD_COSTS[seed as usize / 3 % 4] } else { COSTS[seed as usize / 4 % 6] };
    let (model, mut random) = random_model(seed, costs);
    (with_any_rule(model, &mut random), random)
}

#[test]
fn fields_agree_with_dijkstra_and_their_paths_are_cheapest() {
    for seed in 0..400 {
        let (model, mut random) = seeded(seed);
        let grid = model.grid();
        for is_toward in [false, true] {
            let sources = free_cells(&model, &mut random);
            if sources.is_empty() {
                continue;
            }
            let each = plain_fields(&model, &sources, is_toward);
            let whole = least(&each);
            let some_cost = whole[model.index(any_cell(&model, &mut random))];
            for most in [WALL, some_cost.min(1e99) * 1.000_001, 2.5 * grid.least_cost(), 0.0] {
                let limits = if most == WALL { Limits::none() } else { Limits::none().cost(most) };
                let field = if is_toward {
                    grid.field_to(sources.clone(), &limits)
                } else {
                    grid.field(sources.clone(), &limits)
                };
                let field = field.unwrap();
                check_costs(&field, &Vec::from_iter(whole.iter().map(|&cost| if cost <= most { cost } else { WALL })));
                let nearest = field.nearest_sources();
                assert_eq!(nearest.iter().filter(|&&source| source >= 0).count(), field.reached());
                for (cell, cost) in field.cells().step_by(1 + field.reached() / 12) {
                    let source = field.nearest_source(cell).unwrap();
                    assert!(
                        is_near(each[source][model.index(cell)], cost) && nearest[model.index(cell)] == source as i32
                    );
                    let path = field.path(cell).unwrap();
                    let ends = if is_toward { (cell, sources[source]) } else { (sources[source], cell) };
                    model.check(&path, ends.0);
                    assert_eq!((path.end(), path.cost()), (ends.1, cost));
                    let mut cells = Vec::from_iter(path.cells());
                    if !is_toward {
                        cells.reverse();
                    }
                    let step = cells.get(1).map(|next| (next.x as i32 - cell.x as i32, next.y as i32 - cell.y as i32));
                    assert_eq!(field.direction(cell).map(|step| step.offset()), step);
                }
            }
        }
    }
}

#[test]
fn a_corridor_has_the_cells_of_the_near_best_paths() {
    for seed in 1000..1200 {
        let (model, mut random) = seeded(seed);
        let [sources, goals] = [(); 2].map(|()| free_cells(&model, &mut random));
        if sources.is_empty() || goals.is_empty() {
            continue;
        }
        let before = least(&plain_fields(&model, &sources, false));
        let after = least(&plain_fields(&model, &goals, true));
        let through = Vec::from_iter(before.iter().zip(&after).map(|(a, b)| a + b));
        let slack = pick(&mut random, &[0.0, 0.013, 0.31]);
        let most = through.iter().copied().fold(WALL, f64::min) * (1.0 + slack) * (1.0 + 1e-12);
        let corridor = model.grid().corridor(sources.clone(), goals.clone(), slack, &Limits::none()).unwrap();
        for (at, (&cost, &expected)) in corridor.costs().iter().zip(&through).enumerate() {
            let is_on_edge = (expected / most - 1.0).abs() < 1e-13;
            assert!(is_on_edge || is_near(cost, if expected <= most { expected } else { WALL }), "seed {seed}: {at}");
        }
        for (cell, _) in corridor.cells().step_by(1 + corridor.reached() / 5) {
            let path = corridor.path(cell).unwrap();
            model.check(&path, path.start());
            assert_eq!(sources[corridor.nearest_sources()[model.index(cell)] as usize], path.start());
            assert!(
                sources.contains(&path.start()) && goals.contains(&path.end()) && path.cells().any(|own| own == cell)
            );
        }
    }
}

#[test]
fn a_stopped_field_has_only_proved_costs() {
    let mut random = Rand32::new(7);
    let costs = Vec::from_iter((0..90 * 90).map(|_| 0.01 + f64::from(random.rand_float())));
    let model = Model::new(90, costs, Movement::default());
    let exact = model.distances(Point::new(40, 40));
    for expansions in [0, 1, 50, 3000] {
        let field = model.grid().field([(40, 40)], &Limits::none().expansions(expansions)).unwrap();
        assert_eq!(field.status(), Status::Paused(Pause::Expansions));
        assert!(field.reached() as u64 > expansions / 4 && field.reached() < exact.len());
        assert!(field.cells().all(|(cell, cost)| is_near(cost, exact[model.index(cell)])));
    }
}

#[test]
fn costs_keep_every_digit_however_many_there_are() {
    let single = |at: u32| f64::from(1.0 + at as f32 / 1024.0);
    for cost in [single, |at| 1.0 + f64::from(at) / 1e5] {
        let model = Model::new(300, (0..300 * 300).map(cost).collect(), Movement::default());
        let mut grid = model.grid();
        assert_eq!(Model::of(&grid).costs, model.costs);
        check_costs(&grid.field([(7, 7)], &Limits::none()).unwrap(), &model.distances(Point::new(7, 7)));
        grid.set_cost((3, 0), 0.1).unwrap();
        assert_eq!([grid.cost((3, 0)), grid.cost((4, 0))], [Some(0.1), Some(cost(4))]);
    }
}

#[test]
fn clearances_are_exact_and_close_the_cells_within_a_radius() {
    for seed in 0..150 {
        let (model, mut random) = random_model(seed, &[1.0, 3.0]);
        let cells = || (0..model.costs.len()).map(|index| model.point(index));
        let walls = Vec::from_iter(cells().filter(|&cell| model.costs[model.index(cell)] == WALL));
        let gap = |a: Point, b: &Point| f64::from(a.x.abs_diff(b.x).pow(2) + a.y.abs_diff(b.y).pow(2)).sqrt();
        let expected =
            Vec::from_iter(cells().map(|cell| walls.iter().map(|wall| gap(cell, wall)).fold(WALL, f64::min)));
        assert_eq!(model.grid().clearances().unwrap(), expected, "seed {seed}");
        let radius = pick(&mut random, &[0.0, 1.0, 1.5, 0.3 / 0.1]);
        let inflated = model.grid().inflated(Inflation::new(radius).falloff(5.0, 0.5)).unwrap();
        assert_eq!(inflated.movement(), model.movement);
        for ((cost, plain), distance) in Model::of(&inflated).costs.into_iter().zip(&model.costs).zip(expected) {
            let surcharge = if distance <= 5.0 { 4.032 * (0.5 * (radius - distance)).exp() } else { 0.0 };
            assert!(is_near(cost, if distance <= radius + 1e-9 { WALL } else { plain * (1.0 + surcharge) }));
        }
    }
}

#[test]
fn a_field_names_what_is_wrong() {
    let grid = Grid::from_walls(1000, 1000, |cell| cell.x == 5).unwrap();
    let none = &Limits::none();
    assert_eq!(grid.field([(0, 0), (5, 1)], none).unwrap_err(), Error::BlockedStart(Point::new(5, 1)));
    assert_eq!(grid.field(Vec::<Point>::new(), none).unwrap_err(), Error::NoSource);
    assert!(grid.field_to([(0, 1000)], none).unwrap_err().to_string().contains("the goal 0,1000 is off the map"));
    assert!(grid.field([(0, 0)], &Limits::none().memory(1 << 20)).unwrap_err().to_string().contains("needs 10 MB"));
    assert_eq!(grid.inflated(Inflation::new(f64::NAN)).unwrap_err(), Error::Inflation);
}
