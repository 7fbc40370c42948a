//! `tiles`. Boards come as text.

use hstar::message::Notes;
use hstar::tiles::{Board, BoardEntry, Error, Goal, Metric, Notation, Scrambler, Size, read_boards};
use hstar_lab::domains::tiles::{Boards, Detail, explain, one_board, solver, verify};
use hstar_lab::request::{Fault, Kind, Named};
use hstar_wasm::options::{CamelCase, Options, Refusal};
use hstar_wasm::replies::{self, Answer, reply};
use serde::Deserialize;

hstar_wasm::module!(|json, _| replies::answer(json, answer));

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Solve(String, Options),
    /// A board and its moves.
    Verify(String, String, Options),
    /// A size, and the seed unless the options have one.
    Scramble(String, u64, Options),
}

fn answer(call: Call) -> Answer {
    let explained = |error: Error| explain(&error);
    match call {
        Call::Solve(text, mut options) => {
            let (board, goal, notes) = read(&text, &mut options)?;
            let mut driver = options.driver()?;
            let mut boards = Boards {
                optimal: options.switch("optimal")?,
                solution_options: options.table()?,
                default_time: Some(Boards::USUAL_TIME),
                ..Boards::new(vec![BoardEntry::new(1, board)], goal, solver(&driver.resources))
            };
            options.finish()?;
            let mut report = driver.solve_all(&mut boards)?.remove(0);
            report.notes.extend(notes);
            let Detail { moves, straight_runs, partial, board, goal, solutions, listed, .. } =
                std::mem::take(&mut report.detail);
            let own = (moves, straight_runs, partial.map(|own| own.moves), board, goal, solutions, listed);
            replies::result(&mut report, own, Vec::new())
        }
        Call::Verify(text, moves, mut options) => {
            let (board, goal, _) = read(&text, &mut options)?;
            let name =
                options.text("notation", Kind::Choice(|| Notation::ALL.iter().map(|own| own.name()).collect()))?;
            let metric = options.text("metric", Kind::Choice(Metric::names))?;
            options.finish()?;
            let metric = metric.and_then(|name| Metric::named(&name).ok()).unwrap_or_default();
            let notation = Notation::ALL.iter().copied().find(|own| name.as_deref() == Some(own.name()));
            reply(verify(&board, &goal, &moves, notation, metric, &CamelCase).map_err(explained)?)
        }
        Call::Scramble(size, seed, mut options) => {
            let size = read_size(&size)?;
            let goal = read_goal(&mut options, Some(size))?.unwrap_or_default();
            let moves = options.count("moves")?;
            let mut scrambler =
                Scrambler::new(size, &goal, options.count("seed")?.unwrap_or(seed)).map_err(explained)?;
            let driver = options.limited_driver()?;
            options.finish()?;
            let board = match moves {
                Some(moves) => scrambler.at_distance(moves as usize, &solver(&driver.resources), &driver.limits()),
                None => Ok(scrambler.random()),
            };
            reply(board.map_err(explained)?.to_string())
        }
    }
}

fn read_size(text: &str) -> Result<Size, Fault> {
    text.parse().map_err(|error| Fault::about("size", format!("cannot be read: {error}")))
}

fn read_goal(options: &mut Options, size: Option<Size>) -> Result<Option<Goal>, Refusal> {
    let goal = options.text("goal", Kind::Text)?.map(|text| Goal::parse(&text, size)).transpose();
    Ok(goal.map_err(|error| Fault::about("goal", format!("cannot be read: {error}")))?)
}

fn read(text: &str, options: &mut Options) -> Result<(Board, Goal, Notes), Refusal> {
    let file = read_boards(text, options.text("size", Kind::Text)?.as_deref().map(read_size).transpose()?);
    let given = read_goal(options, file.entries().first().and_then(|entry| entry.board().ok()).map(Board::size))?;
    let (board, notes) = one_board(&file, given.as_ref())?;
    let stated = || file.goal().transpose().map(|goal| goal.cloned().unwrap_or_default());
    Ok((board, given.map_or_else(stated, Ok).map_err(Fault::new)?, notes))
}
