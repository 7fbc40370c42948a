//! What must hold of every reader on any bytes. The first line of a file in `seeds` names its reader.

use std::fmt::Display;

use hstar::game::tictactoe::Position;
use hstar::search::Limits;
use hstar::text::decode;
use hstar::tiles::{self, Board, Checkpoint, Goal, Size, TableCache, Task};
use hstar::{graph, grid, plan};
use hstar_lab::domains::plan::Example;
use hstar_lab::domains::tiles::{Boards, one_board};
use hstar_lab::driver::Domain;
use hstar_lab::request::Method;
use hstar_lab::{SavedTrace, TraceFormat};

/// All that was read in words, or the refusal.
type Reading = Result<String, String>;

/// Tells whether `content` was accepted. It panics if the reader does, if a refusal could garble a terminal, or if the
/// same text is read in another way as Windows saves it.
pub fn check(reader: &str, content: &[u8]) -> bool {
    let reading = read(reader, content);
    assert!(
        reading.as_ref().err().is_none_or(|refusal| !refusal.contains(|c: char| c.is_control() && c != '\n')),
        "{reading:?}"
    );
    let is_text = !["formula", "position", "size", "table", "task"].contains(&reader) && !content.starts_with(b"P");
    let is_plain = |text: &&str| !text.contains(|c: char| c == '\u{feff}' || c.is_control() && !"\n\t".contains(c));
    if let Some(text) = str::from_utf8(content).ok().filter(|text| is_text && is_plain(text)) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let windows = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(read(reader, &windows).ok(), reading.as_ref().ok().cloned(), "{text:?}");
    }
    reading.is_ok()
}

fn said(error: impl Display) -> String {
    error.to_string()
}

fn marks(exercise: &[u8], class: &[u8]) -> Reading {
    hstar_lab::mark(exercise, class).map(|marks| format!("{marks:?}")).map_err(said)
}

fn read(reader: &str, bytes: &[u8]) -> Reading {
    let text = decode(bytes);
    let easy = "0 2 3/1 5 6/4 7 8".parse::<Board>().expect("it is a board");
    let small_graph = || graph::read_graph(b"1,2,5\n2,3,5", &graph::ReadOptions::new()).expect("it is a graph").graph;
    match reader {
        "boards" => boards(&text, None),
        "boards 3x2" => boards(&text, Size::new(3, 2).ok()),
        "moves" => tiles::verify(&easy, &Goal::BlankLast, &text).map(|found| format!("{found:?}")).map_err(said),
        "size" => text.parse::<Size>().map(said).or_else(|_| text.parse::<Goal>().map(said)).map_err(said),
        "position" => text.parse::<Position>().map(said).map_err(said),
        "formula" => formula(&text),
        "task" => sealed(&text).parse::<Task>().map(said).map_err(said),
        "checkpoint" => in_folder("file", sealed(&text).as_bytes(), |file| {
            Checkpoint::open(file, &easy, &Goal::BlankLast).map(|own| said(own.lower_bound())).map_err(said)
        }),
        "table" => in_folder("2x2-moves-1.v1.hstar-table", bytes, |file| {
            let files = TableCache::at(file.parent().expect("it is in a folder")).files().map_err(said)?;
            files[0].verify().map(|()| String::new()).map_err(said)
        }),
        "map" => map(grid::read_map(bytes, &grid::ReadOptions::new()).map_err(said)?),
        "map 1" => map(grid::read_map(bytes, &grid::ReadOptions::new().wall(1.0)).map_err(said)?),
        "map legend" => {
            let legend = "%=wall,P=start,.=goal,~=0,5..9=2".parse().expect("it is a legend");
            map(grid::read_map(bytes, &grid::ReadOptions::new().legend(legend)).map_err(said)?)
        }
        "legend" => {
            let legend = text.parse().map_err(said)?;
            map(grid::read_map(b"P%.\n ~0", &grid::ReadOptions::new().legend(legend)).map_err(said)?)
        }
        // A damaged path must not lead out of the folder.
        "ros" if !text.contains(['/', '\\']) => in_folder("map.yaml", bytes, |file| {
            std::fs::write(file.with_extension("pgm"), "P2 2 1 255 0 254\n").map_err(said)?;
            map(grid::load_map(file, &grid::ReadOptions::new()).map_err(said)?)
        }),
        "scenarios" => {
            let all = grid::read_scenarios(bytes, &grid::Grid::new(4, 3).expect("it is small"));
            Ok(format!("{:?}", all.map_err(said)?))
        }
        "changing" => changing(bytes, b"type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@."),
        "patches" => {
            changing(b"version 2\nheight 3\nwidth 4\ncost 0\npatch a\ncommands\nP 0 1 1 1\nQ 0 0 0 3 2", bytes)
        }
        "graph" => network(graph::read_graph(bytes, &graph::ReadOptions::new()).map_err(said)?),
        "class" => hstar_lab::check::read_class(bytes, "S").map(|all| format!("{all:?}")).map_err(|fault| fault.text),
        "marks" => marks(include_bytes!("../../compat/v0_1_1/files/exercise.json"), bytes),
        "exercise" => marks(bytes, b"Sheet,A* order,A* path,A* cost\n1,S A,S G,9"),
        "trace" => trace(bytes),
        "pddl" => pddl(&text),
        "plan" => {
            let Example { domain, problem, .. } = Example::named("river").expect("it is an example");
            let task = plan::Task::read(domain, problem).expect("it is a task");
            task.verify(&text, &Limits::none()).map(|verdict| format!("{verdict:?}")).map_err(said)
        }
        "queries" => Ok(format!("{:?}", graph::read_queries(bytes).map_err(said)?)),
        "estimates" => Ok(format!("{:?}", graph::read_estimates(bytes, &small_graph()).map_err(said)?)),
        "places" => {
            let mut graph = small_graph();
            graph.set_coordinates(graph::Surface::Globe, |node| [node.into(), 1.0]).map_err(said)?;
            Ok(format!("{:?}", graph::read_sources(bytes, &graph).map_err(said)?.places))
        }
        "changes" => {
            let mut file = graph::GraphFile::from(small_graph());
            let changes = graph::read_changes(bytes, &file).map_err(said)?.costs;
            file.graph.set_costs(changes.clone()).expect("they are checked");
            Ok(format!("{changes:?}"))
        }
        "coordinates" => {
            let mut graph = small_graph();
            graph::read_coordinates(bytes, &mut graph).map_err(said)?;
            assert_eq!(graph.path("1", "3").map_err(said)?.map(|path| path.cost()), Some(10.0));
            Ok(format!("{:?}", [0, 1, 2].map(|node| graph.coordinates(node))))
        }
        _ => Err("there is no such reader".to_owned()),
    }
}

/// A plan that is found must pass the check, which shares nothing with grounding.
fn pddl(text: &str) -> Reading {
    let task = plan::Task::read(text, text).map_err(said)?;
    let limits = Limits::none().memory(20 << 20).expansions(1000);
    let ground = task.ground(&limits).map_err(said)?;
    let outcome = ground.solve(plan::Strategy::Optimal, &limits);
    if let Some(actions) = outcome.plan() {
        let written = Vec::from_iter(actions.iter().map(|&action| ground.action_name(action))).join("\n");
        let verdict = task.verify(&written, &limits).expect("its own plan can be read");
        assert_eq!((verdict.is_valid(), Some(verdict.cost)), (true, outcome.cost()), "{text}");
    }
    Ok(format!("{:?} {:?} {:?}", task.notes(), ground.obstacle(), outcome.cost()))
}

fn trace(bytes: &[u8]) -> Reading {
    let saved = SavedTrace::from_json(bytes).map_err(said)?;
    let mut text = Vec::new();
    for format in [TraceFormat::Table, TraceFormat::Posthoc, TraceFormat::Dot, TraceFormat::Svg] {
        saved.write(&mut text, format).map_err(said)?;
    }
    Ok(format!("{}{:?}", decode(&text), saved.check("a c b")))
}

fn in_folder(name: &str, bytes: &[u8], read: impl FnOnce(&std::path::Path) -> Reading) -> Reading {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    std::fs::write(folder.path().join(name), bytes).expect("it can be written");
    read(&folder.path().join(name))
}

/// With a checksum that fits, so that damage reaches the fields.
fn sealed(text: &str) -> String {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let text = String::from_iter(lines.flat_map(|line| [line, "\n"]));
    format!("{text}crc32 {:08x}\n", crc32fast::hash(text.as_bytes()))
}

fn boards(text: &str, size: Option<Size>) -> Reading {
    let file = tiles::read_boards(text, size);
    for board in file.entries().iter().filter_map(|entry| entry.board().ok()) {
        assert_eq!(board.to_string().parse().as_ref(), Ok(board));
    }
    assert!(file.possible_goals().iter().all(|&at| file.entries()[at].board().is_ok()));
    let _either_is_no_fault = one_board(&file, Some(&Goal::BlankLast));
    let all = file.entries().iter().map(|entry| Ok(format!("{}: {}\n", entry.line(), entry.board().map_err(said)?)));
    Ok(all.collect::<Reading>()? + &format!("{:?}", file.goal().transpose().map_err(said)?))
}

fn formula(text: &str) -> Reading {
    let boards = Boards::new(Vec::new(), Goal::BlankLast, tiles::Solver::new().into());
    let as_score = Method { score: Some(text.to_owned()), ..Method::default() };
    let plan = boards.plan(&Method::default().guided_by(text), false).or(boards.plan(&as_score, false));
    plan.map(|_| String::new()).map_err(|fault| fault.text)
}

fn map(file: grid::MapFile) -> Reading {
    let (width, height) = (file.grid.width(), file.grid.height());
    let _a_wall_is_no_fault = file.grid.path((0, 0), (width - 1, height - 1));
    let costs =
        (0..height.min(99)).flat_map(|y| (0..width.min(99)).map(move |x| (x, y))).map(|cell| file.grid.cost(cell));
    Ok(format!("{width} {:?} {:?} {:?}", Vec::from_iter(costs), file.start, file.goals))
}

fn changing(scenario: &[u8], patches: &[u8]) -> Reading {
    let mut read = grid::read_changing_scenario(scenario, |_| Ok::<_, String>(patches.to_vec())).map_err(said)?;
    read.rounds.iter().for_each(|round| round.apply(&mut read.grid).expect("its patches are checked"));
    Ok(format!("{:?}", read.rounds))
}

fn network(file: graph::GraphFile) -> Reading {
    let graph = &file.graph;
    let last = file.graph.node_count() as u32 - 1;
    let outcome = graph.solve(0, last, &Limits::none()).expect("both are nodes");
    let line = outcome.solution().and_then(|path| file.polyline(path.nodes()));
    let links = graph.links().map(|link| (graph.name(link.from), graph.name(link.to), link.cost, link.is_two_way));
    Ok(format!("{:?} {line:?}", Vec::from_iter(links)))
}
