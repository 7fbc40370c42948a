//! Programs written against release 0.1. Nothing here may be changed.

use std::error::Error;
use std::ops::ControlFlow;
use std::time::Duration;

use hstar::game::tictactoe::{Player, Position, TicTacToe};
use hstar::search::*;
use hstar::tiles::{self, Board, Goal, Solver};
use hstar::{graph, grid};

type Checked = Result<(), Box<dyn Error>>;

/// From 0 to 6, in steps of 1 and 3. It has only the methods that were required.
struct Line;

impl Space for Line {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn successors(&self, &at: &u32, out: &mut Successors<'_, u32, u32, u32>) {
        out.extend([1, 3].into_iter().filter(|step| at + step <= 6).map(|step| (step, at + step, 1)));
    }
}

impl Problem for Line {
    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == 6
    }
}

impl Indexed for Line {
    fn index_bound(&self) -> usize {
        7
    }

    fn index_of(&self, &at: &u32) -> usize {
        at as usize
    }
}

impl Reversible for Line {
    fn predecessors(&self, &at: &u32, out: &mut Successors<'_, u32, u32, u32>) {
        [1, 3].into_iter().filter(|&step| step <= at).for_each(|step| out.push(step, at - step, 1));
    }
}

impl KnownGoals for Line {
    fn goals(&self) -> Vec<u32> {
        vec![6]
    }
}

impl InPlace for Line {
    type Undo = u32;

    fn next_action(&self, &at: &u32, _: Option<&u32>, cursor: &mut usize) -> Option<u32> {
        *cursor += 1;
        [1, 3].get(*cursor - 1).copied().filter(|step| at + step <= 6)
    }

    fn apply(&self, at: &mut u32, &step: &u32) -> (u32, u32) {
        *at += step;
        (1, step)
    }

    fn undo(&self, at: &mut u32, step: u32) {
        *at -= step;
    }
}

struct Thirds;

impl Heuristic<u32, u32> for Thirds {
    fn estimate(&self, &at: &u32) -> Option<u32> {
        Some((6 - at).div_ceil(3))
    }
}

struct PauseAtExpansions;

impl Observer<u32, u32, u32> for PauseAtExpansions {
    fn observe(&mut self, event: &Event<'_, u32, u32, u32>) -> ControlFlow<()> {
        if event.kind() == EventKind::Expanded { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn one_call() -> Checked {
    let (steps, moves) = (|&n: &u32| [(n + 1, 1), (n * 2, 1)], |&n: &u32| [n + 1, n * 2]);
    assert_eq!(hstar::astar(1u32, steps, |_| 0, |&n| n == 100)?.map(|path| path.cost()), Some(8));
    assert_eq!(hstar::idastar(1, steps, |_| 0, |&n| n == 4)?.map(|path| path.cost()), Some(2));
    assert_eq!(hstar::dijkstra(1, steps, |&n| n == 4)?.unwrap().states(), [1, 2, 4]);
    assert_eq!(hstar::greedy(1, steps, |&n| n.abs_diff(4), |&n| n == 4)?.unwrap().end(), &4);
    assert_eq!(hstar::bfs(1, moves, |&n| n == 4)?.unwrap().cost(), 2);
    assert_eq!(hstar::dfs(1u32, |&n| [n + 1], |&n| n == 4)?.unwrap().cost(), 3);
    assert_eq!(hstar::distances(0u32, |&n| (n < 3).then_some((n + 1, 0.5)))?[&3], 1.5);
    Ok(())
}

#[test]
fn the_traits_and_the_builder() -> Checked {
    let limits = Limits::none().expansions(99).time(Duration::from_secs(60)).memory(1 << 30).cost(9);
    let (limits, search) = (limits.cancelled_by(CancelToken::new()), || Search::new(Line).heuristic(Thirds));
    let astar = BestFirst::astar().ties(Ties::Fifo).duplicates(Duplicates::Graph).goal_test(GoalTest::Expand);
    for outcome in [
        search().dense().workspace(Workspace::new()).solve(astar.reopen(true).depth_limit(9), &limits)?,
        search().solve(BestFirst::weighted(1.5), &limits)?,
        search().solve(Deepening::idastar(), &limits)?,
        search().solve(Bidirectional::new(), &limits)?,
        search().solve(Beam::new(2), &limits)?,
        search().solve(HillClimb::lookahead(1), &limits)?,
        Search::new(Line).heuristic(Recompute::new(Thirds)).solve(InPlaceIdaStar::new(), &limits)?,
    ] {
        assert_eq!((outcome.status(), outcome.cost()), (Status::Solved, Some(2)));
        assert_eq!(outcome.solution().unwrap().actions(), [3, 3]);
    }
    let claimed = Search::from_fns(0, |&n| [(n + 1, 1.5)], |&n| n == 2).heuristic_fn(|_| 0.0).claim(Claim::Admissible);
    assert_eq!(claimed.solve(BestFirst::astar(), &limits)?.guarantee(), Guarantee::Optimal);

    let mut run: Box<dyn Run<State = u32, Action = u32, Cost = u32> + Send + Sync> =
        Box::new(search().observer(PauseAtExpansions).start(BestFirst::astar())?);
    assert_eq!(run.advance(&limits)?, Status::Paused(Pause::Observer));
    assert_eq!((run.stats().expanded, *run.frontier(1)[0].state()), (1, 3));
    assert_eq!(hstar::audit::audit(&Line, &Thirds, &Limits::none())?.admissible(), Some(true));
    Ok(())
}

#[test]
fn traces_and_comparisons() -> Checked {
    let (mut text, mut comparison) = (Vec::new(), hstar_lab::Comparison::new("a line"));
    let trace = hstar_lab::Trace::new(&mut text, hstar_lab::TraceFormat::Json, u32::to_string);
    trace.title("0 to 6", "ida*").steps(1).entries(1).solve(
        Search::new(Line),
        Deepening::idastar(),
        &Limits::none(),
    )?;
    assert!(String::from_utf8(text)?.contains(r#""cut_after":1,"path":["0","3","6"]"#));
    comparison.run("0 to 6", "bfs", || Search::new(Line).solve(BestFirst::breadth_first(), &Limits::none()))?;
    assert!(
        [comparison.table(), comparison.csv(), comparison.json(), comparison.html()]
            .iter()
            .all(|own| own.contains("bfs"))
    );
    Ok(())
}

#[test]
fn boards() -> Checked {
    let (board, solver): (Board, _) = ("0 2 3/1 5 6/4 7 8".parse()?, Solver::new().threads(1).memory_limit(1 << 28));
    let outcome = solver.solve_with(&board, &Goal::BlankLast, tiles::Strategy::Optimal, &Limits::none())?;
    assert_eq!(tiles::Notation::TileRuns.write(&board, outcome.moves().unwrap())?, "U2L2");
    assert!(outcome.is_optimal() && tiles::verify(&board, &Goal::BlankLast, "DDRR")?.solution().is_some());
    assert_eq!(tiles::read_boards(&hstar::text::decode(b"023156478"), None).only_board()?, board);
    let puzzle = tiles::Puzzle::new(&board, &Goal::BlankLast)?;
    let heuristic = tiles::TileHeuristic::new(tiles::HeuristicKind::LinearConflict, puzzle.goal())?;
    assert_eq!(Search::new(&puzzle).heuristic(&heuristic).solve(BestFirst::astar(), &Limits::none())?.cost(), Some(4));
    assert_eq!(tiles::Scrambler::new("3x3".parse()?, &Goal::Spiral, 1)?.random().to_string(), "1 6 7/8 4 0/2 5 3");
    Ok(())
}

#[test]
fn grids() -> Checked {
    let map = grid::read_map(b"S#G\n...", &grid::ReadOptions::new())?;
    let mut grid = map.grid.with_movement(grid::Movement::Four);
    grid.prepare();
    assert_eq!(grid.path((0, 0), map.goals[0])?.map(|path| (path.cost(), path.cells().count())), Some((4.0, 5)));
    grid.set_wall((1, 1))?;
    let outcome = grid.solve(&grid::Query::to_any((0, 1), [(2, 0)]).nearest(true).adjacent(false), &Limits::none())?;
    assert_eq!((outcome.status(), outcome.partial().unwrap().end()), (Status::Unsolvable, grid::Point::new(0, 0)));
    Ok(())
}

#[test]
fn graphs() -> Checked {
    let mut roads = graph::GraphBuilder::new();
    roads.two_way("a", "b", 2.0)?.one_way("b", "c", 3.5)?;
    let read =
        graph::read_graph(b"from,to,km\na,b,2\nb,c,3.5", &graph::ReadOptions::new().cost("km").undirected(true))?;
    for mut graph in [roads.build(), read.graph] {
        graph.set_coordinates(graph::Surface::Plane, |node| [node.into(), 0.0])?;
        graph.prepare();
        let path = graph.path("a", "c")?.unwrap();
        assert_eq!((path.cost(), Vec::from_iter(graph.names(&path)).concat()), (5.5, "abc".to_owned()));
        assert_eq!(graph.solve(0, graph.node("c")?, &Limits::none())?.into_solution(), Some(path));
    }
    Ok(())
}

#[test]
fn games_and_the_server() -> Checked {
    let position: Position = "XO./.X./...".parse()?;
    assert!(hstar::game::AlphaBeta::new().solve(&TicTacToe::new(), &position).value < 0);
    assert_eq!(Player::Perfect.choose(position), Some(8));
    assert!(hstar_web::Server::bind(0)?.threads(1).memory_limit(1 << 28).address().ip().is_loopback());
    Ok(())
}

#[test]
fn a_checkpoint_resumes_with_its_work() -> Checked {
    let (folder, board) = (tempfile::tempdir()?, "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?);
    std::fs::copy("v0_1/files/checkpoint.txt", folder.path().join("file"))?;
    let checkpoint = tiles::Checkpoint::open(folder.path().join("file"), &board, &Goal::BlankLast)?;
    assert_eq!(checkpoint.stats().expanded, 30_000);
    let outcome = Solver::new().resume(checkpoint, tiles::Strategy::Optimal, &Limits::none());
    assert_eq!(outcome.moves().map(<[_]>::len), Some(52));
    Ok(())
}

#[test]
fn cached_tables_are_used_as_they_are() -> Checked {
    let (folder, stored) = (tempfile::tempdir()?, tiles::TableCache::at("v0_1/files").files()?);
    let copy = |file: &tiles::CachedFile| folder.path().join(file.path().file_name().unwrap());
    assert_eq!(stored.len(), 2);
    stored.iter().try_for_each(|file| file.verify().and(std::fs::copy(file.path(), copy(file))).map(drop))?;
    let solver = Solver::new().cache(tiles::TableCache::at(folder.path())).on_event(|event| {
        assert!(!matches!(event, tiles::Event::TableDamaged { .. }), "{event:?}");
    });
    let board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
    assert_eq!(solver.solve(&board, &Goal::BlankLast, &Limits::none())?.moves().map(<[_]>::len), Some(52));

    // A table of the same name and version must mean the same.
    let fresh = tempfile::tempdir()?;
    let builder = Solver::new().cache(tiles::TableCache::at(fresh.path())).memory_limit(30_000_000);
    let _the_largest_do_not_fit = builder.build_tables(board.size(), &Goal::BlankLast, &Limits::none());
    for file in &stored {
        let built = std::fs::read(fresh.path().join(file.path().file_name().unwrap()))?;
        assert!(built == std::fs::read(file.path())?, "{}", file.name());
    }
    Ok(())
}
