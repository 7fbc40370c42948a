//! Solutions as people read them.

use console::{Term, style};
use hstar::tiles::{Board, BoardEntry, Goal, Move};
use hstar_lab::ReportStatus;
use hstar_lab::domains::tiles::{Boards, Detail, Partial};

use super::{move_word, other_length};
use crate::output::Output;
use crate::summary::{Summary, print_search};
use crate::words::{counted, grouped};

pub type Report = hstar_lab::Report<Detail>;

/// One board gets a few lines; a batch gets a line for each board and a summary.
pub struct Display<'a> {
    output: &'a Output,
    domain: &'a Boards,
    boards: usize,
    shows_steps: bool,
    summary: Summary,
    /// For each usual goal, how many unsolvable boards can reach it.
    reaching: Vec<usize>,
}

impl<'a> Display<'a> {
    pub fn new(output: &'a Output, domain: &'a Boards, boards: usize, shows_steps: bool) -> Self {
        Self { output, domain, boards, shows_steps, summary: Summary::new(), reaching: vec![0; Goal::USUAL.len()] }
    }

    pub fn board(&mut self, entry: &BoardEntry, report: &Report, was_interrupted: bool) {
        self.summary.add(report);
        let never_began = was_interrupted && report.status == ReportStatus::Limit && report.expanded == 0;
        let Some(board) = entry.board().ok().filter(|_| report.status != ReportStatus::Invalid) else { return };
        if self.boards == 1 {
            self.in_full(board, report);
        } else if report.status == ReportStatus::Unsolvable {
            for (count, goal) in self.reaching.iter_mut().zip(Goal::USUAL) {
                *count += usize::from(goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal)));
            }
            let line = style(format!("line {}:", report.line)).dim();
            self.output.line(format_args!("{line} {}, by parity", style("unsolvable").red().bold()));
        } else if !never_began {
            let proved = self.proved_before_limit(report).map(|found| found.written.as_ref().unwrap_or(&found.moves));
            let moves =
                report.detail.written.as_ref().or(report.detail.moves.as_ref()).or(proved).map_or("", String::as_str);
            let text =
                format!("{} {}  {moves}", style(format_args!("line {}:", report.line)).dim(), self.verdict(report));
            self.output.line(text.trim_end());
            self.list(report);
        }
        if let (true, Some(letters)) = (
            self.shows_steps,
            report.detail.moves.as_ref().or(report.detail.partial.as_ref().map(|partial| &partial.moves)),
        ) {
            self.steps(board.clone(), letters);
        }
    }

    fn in_full(&self, board: &Board, report: &Report) {
        let field = |name: &str, value: &str| self.output.field(name, value);
        self.output.line(self.verdict(report));
        if let Some(moves) =
            report.detail.written.as_ref().or(report.detail.moves.as_ref()).filter(|_| report.cost > Some(0.0))
        {
            self.output.line(style(moves).bold());
            let meaning = self.domain.notation.unwrap_or_default().meaning();
            let runs = report.detail.straight_runs.unwrap_or(0);
            let otherwise = other_length(self.domain.metric(), report.steps.unwrap_or(0), runs);
            field("moves", &format!("{meaning}; {otherwise}"));
        }
        let is_short = board.size().cells() <= 36;
        match self.domain.goal.board(board.size()) {
            Ok(goal) if is_short && !matches!(self.domain.goal, Goal::Board(_)) => {
                field("goal", &format!("{}, {goal}", report.detail.goal));
            }
            _ => field("goal", &report.detail.goal),
        }
        if let Some(partial) = &report.detail.partial {
            let moves = counted(partial.cost, self.unit());
            if self.solves(partial) {
                let doubt = if self.proved_before_limit(report).is_some() { "" } else { "not " };
                field("best", &format!("{moves} that solve it, {doubt}proved optimal"));
            } else {
                field(
                    "partial",
                    &format!("{moves} to {}", if is_short { &partial.board } else { "the best board found" }),
                );
            }
            field("", partial.written.as_ref().unwrap_or(&partial.moves));
            field("moves", self.domain.notation.unwrap_or_default().meaning());
        }
        if report.status != ReportStatus::Unsolvable {
            print_search(self.output, report);
        }
        self.list(report);
    }

    fn unit(&self) -> &'static str {
        move_word(self.domain.metric())
    }

    fn solves(&self, partial: &Partial) -> bool {
        partial.board.parse().is_ok_and(|end| self.domain.goal.is_met_by(&end))
    }

    /// A shortest solution that was in hand when a limit stopped the work on the others.
    fn proved_before_limit<'r>(&self, report: &'r Report) -> Option<&'r Partial> {
        let is_shortest = |found: &&Partial| report.lower_bound == Some(found.cost as f64) && self.solves(found);
        report.detail.partial.as_ref().filter(is_shortest)
    }

    fn verdict(&self, report: &Report) -> String {
        let Some(found) = self.proved_before_limit(report) else { return verdict(report, self.unit()) };
        let reason = report.reason.as_deref().unwrap_or_default();
        format!("{}, proved optimal; {reason}", style(counted(found.cost, "move")).yellow().bold())
    }

    fn list(&self, report: &Report) {
        for (moves, number) in report.detail.listed.iter().flatten().zip(1..).filter(|(moves, _)| !moves.is_empty()) {
            self.output.field(&number.to_string(), moves);
        }
    }

    /// Draws the boards side by side, with the tiles that slid picked out.
    fn steps(&self, mut board: Board, letters: &str) {
        const GAP: usize = 4;
        let size = board.size();
        let digits = (board.size().cells() - 1).to_string().len();
        let mut pictures = vec![("start".to_owned(), board.clone(), Vec::new())];
        let steps = Move::from_letters(letters).unwrap_or_default();
        for (steps, number) in self.domain.metric().split(&steps).zip(1..) {
            let symbol = self.domain.notation.unwrap_or_default().write(&board, steps);
            let slid = Vec::from_iter(steps.iter().filter_map(|&step| board.apply(step).ok()));
            pictures.push((
                format!("{number}: {}", symbol.unwrap_or_default().trim_matches(['[', ']'])),
                board.clone(),
                slid,
            ));
        }
        let width = pictures.iter().map(|picture| picture.0.len()).fold(size.width() * (digits + 1) - 1, usize::max);
        // In a pipe there is one board under another, which is easier for a program to read.
        let across =
            Term::stdout().size_checked().map_or(1, |(_, columns)| (usize::from(columns) + GAP) / (width + GAP));
        let line = |parts: Vec<String>| {
            let padded = parts.iter().map(|part| console::pad_str(part, width + GAP, console::Alignment::Left, None));
            self.output.line(padded.collect::<String>().trim_end());
        };
        for pictures in pictures.chunks(across.max(1)) {
            self.output.line("");
            line(pictures.iter().map(|(title, ..)| style(title).dim().to_string()).collect());
            for row in 0..size.height() {
                let draw = |(_, board, slid): &(String, Board, Vec<u16>)| {
                    let cell = |&tile: &u16| match tile {
                        0 => format!("{:>digits$}", "_"),
                        _ if slid.contains(&tile) => style(format!("{tile:>digits$}")).yellow().bold().to_string(),
                        _ => format!("{tile:>digits$}"),
                    };
                    Vec::from_iter(board.tiles()[row * size.width()..][..size.width()].iter().map(cell)).join(" ")
                };
                line(pictures.iter().map(draw).collect());
            }
        }
        if self.boards > 1 {
            self.output.line("");
        }
    }

    pub fn summary(&self) {
        if self.boards == 1 {
            return;
        }
        self.output
            .line(self.summary.line(&counted(self.boards, "board"), &counted(self.summary.cost as u64, self.unit())));
        let meaning = self.domain.notation.unwrap_or_default().meaning();
        self.output.line(style(format_args!("goal {}; moves are {meaning}", self.domain.goal)).dim());
        for (&count, goal) in self.reaching.iter().zip(Goal::USUAL).filter(|(count, _)| **count > 0) {
            self.output.note(format_args!("--goal {goal} would suit {}", counted(count, "unsolvable board")));
        }
    }
}

fn verdict(report: &Report, unit: &str) -> String {
    let reason = report.reason.as_deref().unwrap_or_default();
    let [cost, bound] = [report.cost, report.lower_bound].map(|moves| moves.map(|moves| moves as u64));
    match (report.status, cost, bound) {
        (_, Some(cost), _) => {
            let least = || format!(", not proved optimal (the least is {} or more)", grouped(bound.unwrap_or(0)));
            let proof = if report.optimal { ", proved optimal".to_owned() } else { least() };
            let ties = match report.detail.solutions.as_ref().map(|count| (count.0.to_u128(), &count.0)) {
                None => String::new(),
                Some((Some(1), _)) => "; the only shortest solution".to_owned(),
                Some((_, count)) => format!("; one of {count} shortest solutions"),
            };
            format!("{}{proof}{ties}", style(counted(cost, unit)).green().bold())
        }
        (ReportStatus::Unsolvable, ..) => format!("{}: {reason}", style("unsolvable").red().bold()),
        (.., bound) => {
            let bound = counted(bound.unwrap_or(0), unit);
            format!("{}: {reason}; a solution needs at least {bound}", style("not solved").yellow().bold())
        }
    }
}
