//! Programs written against release 0.1.1. Nothing here may be changed.

use std::error::Error;
use std::fs::read;

use hstar::grid::{self, AnyAngle, EndsAt, Grid, HexLayout, Inflation, Movement, Query, Replanner, StepCost};
use hstar::local::{self, LocalSearch, Stop};
use hstar::search::{BestFirst, Limits, Search, Status};
use hstar::tiles::{self, Goal, Metric, Move, Solver, Strategy};
use hstar::{graph, plan};
use hstar_lab::{DocumentFormat, Drawing, Exercise, ImageFormat, Pages, Property, SavedTrace, TraceFormat};

type Checked = Result<(), Box<dyn Error>>;

#[test]
fn a_space_of_ones_own() -> Checked {
    let none = Limits::none();
    let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 1u32), ((x, y + 1), 1)];
    let all = Search::from_fns((0, 0), steps, |&at| at == (2, 2)).all_optimal(&none)?;
    assert_eq!((all.status(), all.cost(), all.is_optimal(), all.paths().count()), (Status::Solved, Some(4), true, 6));
    assert_eq!(all.count().map(ToString::to_string).as_deref(), Some("6"));

    let parabola = local::from_fns(|random| random.below(99) as i32, |&x| [x - 1, x + 1], |&x| f64::from(x * (42 - x)));
    let found = LocalSearch::steepest().maximize().seed(1).sideways(2).restarts(1).solve(&parabola, &none)?;
    assert_eq!((*found.best(), found.value(), found.stop()), (21, 441.0, Stop::LocalOptimum));
    let annealing = LocalSearch::annealing().temperature(2.0).final_temperature(0.1);
    for method in
        [annealing, LocalSearch::tabu(3), LocalSearch::beam(2), LocalSearch::stochastic(), LocalSearch::first_choice()]
    {
        assert!(method.maximize().steps(500).solve_from(&parabola, 0, &none)?.value() > 400.0);
    }
    assert_eq!(hstar::queens::Queens::new(50)?.min_conflicts(0, &none).best().attacking_pairs(), 0);
    Ok(())
}

#[test]
fn tiles() -> Checked {
    let (solver, board, none) = (Solver::new(), "023156478".parse()?, Limits::none());
    let multi = solver.solve_in(Metric::Multi, &board, &Goal::BlankLast, Strategy::Optimal, &none)?;
    assert_eq!(multi.moves().map(|moves| Metric::Multi.cost(moves)), Some(2));
    assert_eq!(solver.solve(&board, &"1 2 3/? ? ?/? ? ?".parse()?, &none)?.moves().map(<[_]>::len), Some(1));
    let all = solver.solve_with(&"867254301".parse()?, &Goal::BlankLast, Strategy::AllOptimal, &none)?;
    assert_eq!(all.solutions().map(|solutions| solutions.iter().count()), Some(40));
    let moves = Move::from_letters("RLDDRR").ok_or("no moves")?;
    assert_eq!(tiles::appraise(&board, &moves)?.is_optimal(), Some(false));
    assert_eq!(tiles::appraise_in(Metric::Multi, &board, &Goal::BlankLast, &moves)?.lower_bound(), 2);
    Ok(())
}

#[test]
fn a_multi_tile_table_of_the_same_name_means_the_same() -> Checked {
    let stored = tiles::TableCache::at("v0_1_1/files").files()?;
    let [table] = &stored[..] else { panic!("{stored:?}") };
    table.verify()?;
    let fresh = tempfile::tempdir()?;
    let solver = Solver::new().cache(tiles::TableCache::at(fresh.path()));
    solver.build_tables_in(Metric::Multi, "3x4".parse()?, &Goal::BlankLast, &Limits::none())?;
    assert!(read(fresh.path().join(table.path().file_name().ok_or("no name")?))? == read(table.path())?);
    Ok(())
}

#[test]
fn grids() -> Checked {
    let none = Limits::none();
    let options = grid::ReadOptions::new().legend("~=5".parse()?).memory_limit(1 << 30);
    let mut map = grid::read_map(b"S~G\n...", &options)?.grid.with_movement(Movement::Four);
    let mut field = map.field([(0, 0)], &none)?;
    assert_eq!((field.cost((2, 0)), field.reached(), field.nearest_source((2, 0))), (Some(4.0), 6, Some(0)));
    assert_eq!(map.field_to([(2, 0)], &none)?.path((0, 0)).map(|path| path.cost()), Some(4.0));
    assert_eq!(map.corridor([(0, 0)], [(2, 0)], 0.1, &none)?.reached(), 5);
    let (mut planner, query) = (Replanner::new(), Query::new((0, 0), (2, 0)));
    map.prepare_live();
    map.patch((0, 1), 2, &[1.0, f64::INFINITY])?;
    field.mend(&map, &none)?;
    assert_eq!(planner.solve(&map, &query, &none)?.solution().map(|path| path.cost()), field.cost((2, 0)));
    assert_eq!(planner.solve_incrementally(&map, &query, &none)?.solution().map(|path| path.cost()), Some(6.0));
    assert_eq!(map.search(&query)?.advance(&none).status(), Status::Solved);
    assert_eq!((map.clearances()?[1], map.inflated(Inflation::new(1.0).falloff(2.0, 1.0))?.cost((1, 0))), (1.0, None));
    assert_eq!(map.with_step_cost(StepCost::Mean).path((0, 0), (1, 0))?.map(|path| path.cost()), Some(3.0));

    let mut open = Grid::from_walls(4, 5, |_| false)?;
    open.prepare_any_angle();
    assert_eq!(open.any_angle_path((0, 0), (3, 4))?.map(|line| (line.cost(), line.points().len())), Some((5.0, 2)));
    assert_eq!(open.solve_any_angle(&query, EndsAt::Corners, AnyAngle::Theta, &none)?.status(), Status::Solved);
    assert!(open.has_line_of_sight((0, 0), (3, 4)));
    assert_eq!(
        open.with_movement(Movement::Hex(HexLayout::Axial)).path((0, 2), (2, 0))?.map(|path| path.cost()),
        Some(2.0)
    );
    let raster = grid::load_map("v0_1_1/files/raster.asc", &grid::ReadOptions::new())?;
    assert_eq!(raster.world.and_then(|world| world.cell([125.0, 215.0])), Some(grid::Point::new(2, 0)));
    Ok(())
}

#[test]
fn saved_graphs_open_whole_and_prepared() -> Checked {
    let none = Limits::none();
    for (name, is_live) in [("fixed", false), ("live", true)] {
        let mut file = graph::load_graph(format!("v0_1_1/files/{name}.hstar"), &graph::ReadOptions::new())?;
        assert_eq!((file.edge_id(3), file.cost_column.as_deref()), (Some("r4"), Some("km")));
        let roads = &mut file.graph;
        assert_eq!((roads.is_prepared(), roads.is_prepared_live()), (true, is_live));
        let [a, b, c, d] = [0, 1, 2, 3];
        assert_eq!((roads.node("d")?, roads.nearest([12.42, 41.9])?.node), (d, c));
        assert_eq!(roads.matrix(&[a, d], &[a, d], &none)?.costs(), [0.0, 6.5, 9.0, 0.0]);
        assert_eq!(roads.field([a], &none)?.costs(), [0.0, 2.0, 5.0, 6.5]);
        assert_eq!(roads.field_to([a, d], &none)?.nearest_source(c), Some(1));
        assert_eq!(roads.routes(a, d, 2, &none)?.paths()[1].nodes(), [a, b, d]);
        assert_eq!(roads.all_optimal(a, &[d], &none)?.paths().count(), 1);
        roads.set_cost(b, c, f64::INFINITY)?;
        roads.set_costs([(0, 1.0)])?;
        assert_eq!(roads.solve_via(a, &[b], d, &none)?.solution().map(|route| route.cost()), Some(8.0));
        assert!(
            graph::read_graph(&file.to_bytes(), &graph::ReadOptions::new().memory_limit(1 << 30))?.graph.is_prepared()
        );
    }
    Ok(())
}

#[test]
fn planning() -> Checked {
    let (text, none) = (std::fs::read_to_string("v0_1_1/files/lamps.pddl")?, Limits::none());
    let task = plan::Task::read(&text, &text)?;
    let ground = task.ground(&none).map_err(|pause| pause.to_string())?;
    let found = ground.solve(plan::Strategy::Optimal, &none);
    let steps = Vec::from_iter(found.plan().ok_or("no plan")?.iter().map(|&action| ground.action_name(action)));
    assert_eq!((found.cost(), found.is_optimal(), steps[0].as_str()), (Some(2.0), true, "(light a b)"));
    assert!(task.verify(&steps.join("\n"), &none)?.is_valid());
    let hmax =
        plan::PlanHeuristic::new(plan::HeuristicKind::HMax, &ground, &none).map_err(|pause| pause.to_string())?;
    assert_eq!(Search::new(&ground).heuristic(&hmax).solve(BestFirst::astar(), &none)?.cost(), Some(2.0));
    Ok(())
}

#[test]
fn the_classroom() -> Checked {
    let trace = SavedTrace::from_json(read("v0_1_1/files/trace.json")?)?;
    assert_eq!((trace.check("a b c")?.correct, trace.check("a c")?.step), (true, Some(2)));
    trace.write(std::io::sink(), TraceFormat::Markdown)?;
    let marks = hstar_lab::mark(&read("v0_1_1/files/exercise.json")?, &read("v0_1_1/files/class.csv")?)?;
    assert_eq!(Vec::from_iter(marks.iter().map(|mark| mark.verdict.correct)), [true, true, true, false, false, true]);
    let exercise =
        Exercise::builder().with(Property::NoTies).algorithms(&["astar"]).seed(1).size(6).count(2).graphs()?;
    assert_eq!((exercise.sheets()[1].number, exercise.sheets()[1].keys[0].algorithm()), (2, "astar"));
    assert!(exercise.write(Pages::Both, DocumentFormat::Html).contains("<svg") && exercise.to_json().starts_with('{'));
    assert!(Drawing::of_moves(&"023156478".parse()?, &[Move::Down])?.write(ImageFormat::Png).starts_with(b"\x89PNG"));
    Ok(())
}
