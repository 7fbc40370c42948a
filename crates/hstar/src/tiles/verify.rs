//! Replays written moves.

use super::{Board, Error, Goal, Move, Notation};

/// How a replay ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every move was possible, and the last one reached the goal.
    AtGoal,
    /// Every move was possible, but the board is not at the goal.
    Elsewhere,
    /// The next move would take the blank off the board.
    OffTheBoard,
    /// The next move names this tile, which is not beside the blank.
    NotBesideBlank(u32),
}

/// The moves under one reading.
#[derive(Clone, Debug)]
pub struct Replay {
    notation: Notation,
    moves: Vec<Move>,
    board: Board,
    ending: Ending,
}

impl Replay {
    /// The reading: [`Notation::Blank`], [`Notation::Tile`] or [`Notation::Numbers`].
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// The moves that could be made.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The board after them.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How it ended.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    fn run<T>(
        notation: Notation,
        (board, goal): (&Board, &Goal),
        written: impl Iterator<Item = T>,
        direction: impl Fn(&Board, T) -> Result<Move, Ending>,
    ) -> Self {
        let mut board = board.clone();
        let mut moves = Vec::new();
        let mut written = written;
        let played = written.try_for_each(|written| {
            let direction = direction(&board, written)?;
            board.apply(direction).map(|_| moves.push(direction)).map_err(|_| Ending::OffTheBoard)
        });
        let ending = played.err().unwrap_or(if goal.is_met_by(&board) { Ending::AtGoal } else { Ending::Elsewhere });
        Self { notation, moves, board, ending }
    }
}

/// What [`verify`] found.
#[derive(Clone, Debug)]
pub struct Verdict {
    replays: Vec<Replay>,
}

impl Verdict {
    /// The reading under which the moves solve the board, if there is one.
    pub fn solution(&self) -> Option<&Replay> {
        self.replays.iter().find(|replay| replay.ending == Ending::AtGoal)
    }

    /// Every reading that was tried.
    pub fn replays(&self) -> &[Replay] {
        &self.replays
    }
}

/// Replays `moves`, in any [`Notation`]. Letters may say where the blank goes or where the tile does, so both are
/// tried.
///
/// ```
/// use hstar::tiles::{Goal, Notation, verify};
///
/// let verdict = verify(&"0 2 3/1 5 6/4 7 8".parse()?, &Goal::BlankLast, "U2L2")?;
/// assert_eq!(verdict.solution().map(|replay| replay.notation()), Some(Notation::Tile));
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
pub fn verify(board: &Board, goal: &Goal, moves: &str) -> Result<Verdict, Error> {
    goal.example(board.size())?;
    let ends = (board, goal);
    let replays = match parse(moves)? {
        Written::Runs(runs) => {
            let letters = || runs.iter().flat_map(|&(letter, count)| (0..count).map(move |_| letter));
            vec![
                Replay::run(Notation::Blank, ends, letters(), |_, letter| Ok(letter)),
                Replay::run(Notation::Tile, ends, letters(), |_, letter| Ok(letter.opposite())),
            ]
        }
        Written::Tiles(tiles) => vec![Replay::run(Notation::Numbers, ends, tiles.into_iter(), toward_tile)],
    };
    Ok(Verdict { replays })
}

/// Replays `moves` under the one reading that `notation` names. Letters, runs and words are all taken for directions,
/// since their spelling cannot change what they mean.
///
/// ```
/// use hstar::tiles::{Goal, Notation, verify_as};
///
/// let verdict = verify_as(&"0 2 3/1 5 6/4 7 8".parse()?, &Goal::BlankLast, "UULL", Notation::Blank)?;
/// assert!(verdict.solution().is_none());
/// # Ok::<(), hstar::tiles::Error>(())
/// ```
pub fn verify_as(board: &Board, goal: &Goal, moves: &str, notation: Notation) -> Result<Verdict, Error> {
    let reading = match notation {
        Notation::Blank | Notation::BlankRuns | Notation::BlankWords => Notation::Blank,
        Notation::Tile | Notation::TileRuns | Notation::TileWords => Notation::Tile,
        Notation::Numbers => Notation::Numbers,
    };
    let mut replays = verify(board, goal, moves)?.replays;
    let Some(first_symbol) = moves.chars().position(char::is_alphanumeric) else {
        // No moves at all are the same in every notation.
        return Ok(Verdict { replays: vec![Replay { notation: reading, ..replays.swap_remove(0) }] });
    };
    replays.retain(|replay| replay.notation == reading);
    if replays.is_empty() {
        let found = if reading == Notation::Numbers { "a direction" } else { "a tile's number" };
        let cause = format!("this is {found}, but the notation {} names {}", notation.name(), notation.meaning());
        return Err(Error::NotMoves { position: first_symbol + 1, cause });
    }
    Ok(Verdict { replays })
}

fn toward_tile(board: &Board, tile: u32) -> Result<Move, Ending> {
    let tile_at = |direction| board.size().neighbour(board.blank(), direction).map(|cell| board.tiles()[cell].into());
    Move::ALL.into_iter().find(|&direction| tile_at(direction) == Some(tile)).ok_or(Ending::NotBesideBlank(tile))
}

enum Written {
    Runs(Vec<(Move, u32)>),
    Tiles(Vec<u32>),
}

fn parse(text: &str) -> Result<Written, Error> {
    let mut runs = Vec::new();
    let mut tiles = Vec::new();
    let fault = |rest: &str, cause: String| Error::NotMoves {
        position: text[..text.len() - rest.len()].chars().count() + 1,
        cause,
    };
    let split_number = |rest: &'_ str| -> Result<(Option<u32>, usize), Error> {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = (digits > 0).then(|| rest[..digits].parse()).transpose();
        Ok((number.map_err(|_| fault(rest, "the number is too large".to_owned()))?, digits))
    };
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (number, digits) = split_number(rest)?;
        let length = if let Some((direction, length)) = direction_at(rest).filter(|_| tiles.is_empty()) {
            let (count, digits) = split_number(&rest[length..])?;
            runs.push((direction, count.unwrap_or(1)));
            length + digits
        } else if let Some(tile) = number.filter(|_| runs.is_empty()) {
            tiles.push(tile);
            digits
        } else if first.is_whitespace() || ",;[]()'\"->\u{feff}".contains(first) {
            first.len_utf8()
        } else if number.is_some() || direction_at(rest).is_some() {
            return Err(fault(
                rest,
                "tile numbers and directions are mixed; a count follows its letter: U2".to_owned(),
            ));
        } else {
            return Err(fault(rest, format!("{first:?} is not a move: write U, D, L and R, or the tiles' numbers")));
        };
        rest = &rest[length..];
    }
    Ok(if tiles.is_empty() { Written::Runs(runs) } else { Written::Tiles(tiles) })
}

/// The direction that `text` starts with, as a word or a letter, and its length.
fn direction_at(text: &str) -> Option<(Move, usize)> {
    let starts_with = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    Move::ALL.into_iter().find_map(|direction| {
        [direction.name(), &direction.name()[..1]].into_iter().find(starts_with).map(|word| (direction, word.len()))
    })
}
