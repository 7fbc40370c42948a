use std::ffi::OsString;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use clap::Args;
use console::{Key, style};
use hstar::search::Limits;
use hstar::tiles::{Board, BoardEntry, Goal, Metric, Move, Scrambler, Solver, Strategy};
use hstar_lab::domains::tiles::Boards;
use hstar_lab::driver::{Driver, Resources};
use hstar_lab::request::{Algorithm, Method};

use super::watch::WatchedSolver;
use super::{MetricOption, PuzzleOptions, move_word, one_argument};
use crate::input::Input;
use crate::options::ResourceOptions;
use crate::screen::Screen;
use crate::words::counted;
use crate::{Context, Exit};

const THINKING_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Arguments {
    /// The board to solve [default: a random one, of 3x3 unless --size is given]
    board: Vec<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    counting: MetricOption,
    /// The seed of the random board [default: a new one each time]
    #[arg(long, value_name = "N", conflicts_with = "board")]
    seed: Option<u64>,
    /// How many more moves the hill-climbing bot looks ahead
    #[arg(long, value_name = "N", default_value_t = 3)]
    lookahead: usize,
    #[command(flatten)]
    resources: ResourceOptions,
}

struct Game<'a> {
    board: Board,
    goal: Goal,
    end: Board,
    metric: Metric,
    /// Where the blank has gone.
    made: Vec<Move>,
    hints: usize,
    bot: Option<usize>,
    solver: &'a Solver,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (board, goal) = self.start(context)?;
        let solver = WatchedSolver::new(&self.resources.resources(context), 0, context);
        let end = goal.board(board.size())?;
        if !board.can_reach(&end) {
            bail!("by parity, this board cannot reach the goal {goal}");
        }
        let mut game = Game {
            bot: self.bot_moves(&board, &goal, self.resources.resources(context))?,
            board,
            goal,
            end,
            metric: self.counting.metric,
            made: Vec::new(),
            hints: 0,
            solver: &solver.solver,
        };
        let mut screen = Screen::new(&context.output);
        let mut message = String::new();
        let best = game.shortest().map(|moves| game.metric.cost(&moves));
        while game.board != game.end {
            screen.show(&format!(
                "{}\n{message}\n{}",
                game.picture(),
                style("arrows or w a s d slide a tile; u undoes; h hints; q quits").dim()
            ));
            let Some(key) = screen.key() else { return Ok(Exit::Success) };
            message = game.press(&key);
        }
        screen.show(&format!("{}\n{}", game.picture(), game.result(best)));
        Ok(Exit::Success)
    }

    fn start(&self, context: &Context) -> Result<(Board, Goal)> {
        if self.board.is_empty() {
            let (goal, size) = self.puzzle.read_or_square(3)?;
            let seed =
                self.seed.unwrap_or_else(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64));
            let mut scrambler = Scrambler::new(size, &goal, seed)?;
            let end = goal.board(size)?;
            return Ok((
                std::iter::repeat_with(|| scrambler.random()).find(|board| *board != end).unwrap_or(end),
                goal,
            ));
        }
        let input = Input::read_numbers(&one_argument(&self.board)?)?;
        let (file, goal) = self.puzzle.read_boards(&input, &context.output)?;
        match self.puzzle.one_board(&input, &file, &goal, &context.output) {
            Ok(board) => Ok((board, goal)),
            Err(cause) => bail!(input.locate(&cause)),
        }
    }

    fn bot_moves(&self, board: &Board, goal: &Goal, resources: Resources) -> Result<Option<usize>> {
        let mut boards = Boards::new(vec![BoardEntry::new(1, board.clone())], goal.clone(), Solver::new().into());
        let mut driver = Driver { resources, ..Driver::default() };
        driver.request.method = Method { lookahead: Some(self.lookahead), ..Method::of(Algorithm::HillClimb) };
        driver.request.limits.time_limit = Some(THINKING_TIME.as_secs_f64() / 3.0);
        let report = driver.solve_all(&mut boards).map_err(crate::flags::refusal)?.remove(0);
        Ok(report.detail.moves.and_then(|letters| Some(self.counting.metric.cost(&Move::from_letters(&letters)?))))
    }
}

impl Game<'_> {
    fn shortest(&self) -> Option<Vec<Move>> {
        let limits = Limits::none().time(THINKING_TIME);
        let outcome = self.solver.solve_in(self.metric, &self.board, &self.goal, Strategy::Optimal, &limits).ok()?;
        Some(outcome.moves()?.to_vec())
    }

    fn length(&self, moves: &[Move]) -> String {
        counted(self.metric.cost(moves), move_word(self.metric))
    }

    /// Gives what there is to say about it.
    fn press(&mut self, key: &Key) -> String {
        let tile_goes = match key {
            Key::ArrowUp | Key::Char('w') => Move::Up,
            Key::ArrowDown | Key::Char('s') => Move::Down,
            Key::ArrowLeft | Key::Char('a') => Move::Left,
            Key::ArrowRight | Key::Char('d') => Move::Right,
            Key::Char('u') | Key::Backspace => {
                return self
                    .made
                    .pop()
                    .and_then(|last| self.board.apply(last.opposite()).ok())
                    .map_or("there is nothing to undo", |_| "")
                    .to_owned();
            }
            Key::Char('h') => {
                return self.hint().unwrap_or_else(|| "this board is too hard for a quick hint".to_owned());
            }
            _ => return String::new(),
        };
        if self.board.apply(tile_goes.opposite()).is_err() {
            return format!("no tile can slide {}", tile_goes.name());
        }
        self.made.push(tile_goes.opposite());
        String::new()
    }

    fn hint(&mut self) -> Option<String> {
        let moves = self.shortest()?;
        let first = self.metric.split(&moves).next()?;
        let mut board = self.board.clone();
        let tiles = Vec::from_iter(first.iter().filter_map(|&step| Some(board.apply(step).ok()?.to_string())));
        self.hints += 1;
        let way = moves[0].opposite().name();
        Some(format!("slide {} {way}; the shortest way from here is {}", tiles.join(", "), self.length(&moves)))
    }

    /// The board, with the goal beside it.
    fn picture(&self) -> String {
        let width = self.board.size().width();
        let digits = (self.board.size().cells() - 1).to_string().len();
        let text = |tile: u16| format!(" {:>digits$} ", if tile == 0 { "_".to_owned() } else { tile.to_string() });
        let row = |(own, wanted): (&[u16], &[u16])| {
            let tile = |(&tile, &wanted): (&u16, &u16)| match tile {
                0 => style(text(tile)).dim(),
                _ if tile == wanted => style(text(tile)).green().reverse(),
                _ => style(text(tile)).reverse(),
            };
            let tiles = Vec::from_iter(own.iter().zip(wanted).map(|pair| tile(pair).to_string())).join(" ");
            format!(
                "  {tiles}      {}\n\n",
                style(String::from_iter(wanted.iter().map(|&tile| text(tile))).trim_end()).dim()
            )
        };
        let rows = String::from_iter(self.board.tiles().chunks(width).zip(self.end.tiles().chunks(width)).map(row));
        let bot =
            self.bot.map_or("the bot gets lost on this board".to_owned(), |moves| format!("the bot needs {moves}"));
        format!(
            "{}{}\n{rows}{}; {bot}",
            " ".repeat(width * (digits + 3) + 8),
            style("goal").dim(),
            self.length(&self.made)
        )
    }

    fn result(&self, best: Option<usize>) -> String {
        let race = match self.bot.map(|bot| self.metric.cost(&self.made).cmp(&bot)) {
            Some(std::cmp::Ordering::Greater) => "the bot was quicker",
            Some(std::cmp::Ordering::Equal) => "you tied with the bot",
            _ => "you beat the bot",
        };
        let best = best
            .map(|best| format!("; the shortest solution has {}", counted(best, move_word(self.metric))))
            .unwrap_or_default();
        format!("{}, with {}: {race}{best}", style("solved").green().bold(), counted(self.hints, "hint"))
    }
}
