//! The `hstar` command. It is a library only so that the Python package can have it too, and has no API.

#![cfg_attr(not(feature = "routes"), allow(unused, reason = "tiles use only a part of what is shared"))]

mod files;
mod flags;
#[cfg(feature = "routes")]
mod graph;
#[cfg(feature = "routes")]
mod grid;
mod input;
mod interrupt;
mod jobs;
mod options;
mod output;
#[cfg(feature = "plan")]
mod plan;
mod progress;
mod queens;
mod screen;
#[cfg(feature = "serve")]
mod serve;
mod summary;
mod tictactoe;
mod tiles;
mod words;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use interrupt::Interrupt;
use jobs::Run;
use output::Output;

/// Fast heuristic search that explains itself
#[derive(Parser)]
#[command(name = "hstar", version, propagate_version = true, max_term_width = 110)]
#[command(after_help = "Examples:
  hstar serve
  hstar tiles solve \"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"
  hstar grid solve \"S..#..../.#.#.##./.#...#.G\" --show
  hstar graph trace romania --from Arad --to Bucharest
  hstar plan solve blocks
  hstar tiles audit --heuristic pairwise_conflict
  hstar tiles compare --output report.html")]
struct Arguments {
    #[command(subcommand)]
    domain: Domain,
}

#[derive(Subcommand)]
enum Domain {
    /// Sliding-tile puzzles of any size
    #[command(subcommand)]
    Tiles(tiles::Command),
    /// Paths on maps of cells
    #[command(subcommand)]
    #[cfg(feature = "routes")]
    Grid(grid::Command),
    /// Routes in weighted graphs
    #[command(subcommand)]
    #[cfg(feature = "routes")]
    Graph(graph::Command),
    /// Problems that you describe in PDDL; hstar derives the heuristic
    #[command(subcommand)]
    #[cfg(feature = "plan")]
    Plan(plan::Command),
    /// N-queens, by local search
    #[command(subcommand)]
    Queens(queens::Command),
    /// Tic-tac-toe: a heuristic beside perfect play
    #[command(subcommand)]
    Tictactoe(tictactoe::Command),
    /// Mark a class's answers to an exercise, each against the student's own sheet
    #[cfg(feature = "routes")]
    Mark(jobs::Mark),
    /// Show a trace that was saved as JSON in another format, or check an answer against it
    Redraw(jobs::Redraw),
    /// Open a playground in the browser, to watch searches and try your own ideas
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    /// Print a script that makes a shell complete hstar's commands and options
    #[command(after_help = "Examples:
  hstar completions bash > ~/.local/share/bash-completion/completions/hstar
  hstar completions fish > ~/.config/fish/completions/hstar.fish
  hstar completions zsh > ~/.zfunc/_hstar
  hstar completions powershell >> $PROFILE")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The exit status. Of several, the later one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Success = 0,
    /// A problem was not solved, or a check found a fault.
    Negative = 1,
    BadInput = 2,
    Interrupted = 130,
}

/// What every command works with.
struct Context {
    output: Output,
    interrupt: Interrupt,
}

/// Pads a board that starts with its blank written as `-`, so that it is not taken for an option.
fn protect_board(argument: OsString) -> OsString {
    let follows_blank = |c: char| c.is_ascii_digit() || c.is_whitespace() || ",;".contains(c);
    let starts_with_blank =
        |text: &&str| text.starts_with('-') && text.trim_start_matches('-').starts_with(follows_blank);
    argument.to_str().filter(starts_with_blank).map(|text| format!(" {text}").into()).unwrap_or(argument)
}

/// Takes over the process's signals and streams, and returns its exit status. The first word is the program's name.
#[doc(hidden)]
pub fn run(words: Vec<OsString>) -> u8 {
    let has_boards = words.get(1).is_some_and(|domain| domain == "tiles");
    let arguments =
        Arguments::parse_from(words.into_iter().map(|word| if has_boards { protect_board(word) } else { word }));
    let interrupt = Interrupt::install();
    let context = Context { output: Output::new(interrupt.token()), interrupt };
    let result = match arguments.domain {
        Domain::Tiles(command) => command.run(&context),
        #[cfg(feature = "routes")]
        Domain::Grid(command) => command.run(&context),
        #[cfg(feature = "routes")]
        Domain::Graph(command) => command.run(&context),
        #[cfg(feature = "plan")]
        Domain::Plan(command) => command.run(&context),
        Domain::Queens(command) => command.run(&context),
        #[cfg(feature = "routes")]
        Domain::Mark(arguments) => arguments.run(&context),
        Domain::Redraw(arguments) => arguments.run(&context),
        Domain::Tictactoe(command) => command.run(&context),
        #[cfg(feature = "serve")]
        Domain::Serve(arguments) => arguments.run(&context),
        Domain::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "hstar", &mut script);
            context.output.bytes(&script);
            Ok(Exit::Success)
        }
    };
    let exit = match (context.output.finish(), result) {
        (Err(error), _) if error.kind() == std::io::ErrorKind::BrokenPipe => Exit::Success,
        (Err(error), _) => {
            context.output.error(format_args!("cannot write the output: {error}"));
            Exit::BadInput
        }
        (Ok(()), Ok(exit)) => exit,
        (Ok(()), Err(error)) => {
            context.output.error(format_args!("{error:#}"));
            Exit::BadInput
        }
    };
    (if context.interrupt.was_signalled() { Exit::Interrupted } else { exit }) as u8
}
