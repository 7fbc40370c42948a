use anyhow::Result;
use clap::Args;
use console::style;
use hstar::game::tictactoe::{Player, Position, Scoring};
use serde_json::{Value, json};

use super::census::{print_savings, savings};
use super::{PlayerOptions, board, ending, name, side_by_side, spaced};
use crate::Exit;
use crate::output::Output;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  hstar tictactoe best\n  hstar tictactoe best XO./.X./...\n  hstar tictactoe best 4 0 --player difference"
)]
pub struct Arguments {
    /// Rows of X, O and . or the squares played so far, from 0 to 8 row by row [default: the empty board]
    position: Vec<String>,
    #[command(flatten)]
    player: PlayerOptions,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

fn verdict(value: i32) -> &'static str {
    ["loss", "draw", "win"][(value.signum() + 1) as usize]
}

impl Arguments {
    pub fn run(self, output: &Output) -> Result<Exit> {
        let (position, player): (Position, _) = (self.position.join(" ").parse()?, self.player.player()?);
        let players =
            Vec::from_iter(Scoring::ALL.iter().map(|&scoring| Player::MostWins(scoring)).chain([Player::Perfect]));
        let score = |player: Player, square: u8| {
            player.scores(position).into_iter().find(|own| own.0 == square).map(|own| own.1)
        };
        let (choice, groups) = (player.choose(position), position.distinct_moves());
        let outcome = choice.and_then(|square| score(Player::Perfect, square)).map(verdict);
        if self.json {
            let scores = Value::from_iter(
                players
                    .iter()
                    .map(|&player| (name(player), Value::from_iter((0..9).map(|square| score(player, square))))),
            );
            output.json(&json!({
                "position": position.to_string(), "to_move": position.to_move().to_string(), "winner": position.winner().map(|mark| mark.to_string()),
                "player": name(player), "best": choice, "outcome": outcome, "scores": scores, "distinct_moves": groups, "nodes": Value::from_iter(savings(position))
            }));
            return Ok(Exit::Success);
        }
        let numbered = board("squares", position, |square| style(square).dim().to_string());
        let Some((choice, outcome)) = choice.zip(outcome) else {
            output.line(format_args!("{}\n\nthe game is over: {}", side_by_side(&[numbered]), ending(position)));
            return Ok(Exit::Success);
        };
        let shown = |player: Player, square: u8| {
            let score = score(player, square).unwrap_or_default();
            if player == Player::Perfect { verdict(score)[..1].to_uppercase() } else { score.to_string() }
        };
        let boards = [numbered]
            .into_iter()
            .chain(players.iter().map(|&player| board(&name(player), position, |square| shown(player, square))));
        let headline = format!("{} plays square {choice}", position.to_move());
        output.line(format_args!(
            "{}, as the {} player; with best play after it, that is a {outcome}\n",
            style(headline).bold(),
            name(player)
        ));
        output.line(format_args!("{}\n", side_by_side(&Vec::from_iter(boards))));
        output.line(format_args!(
            "moves that differ up to symmetry: {}\n",
            Vec::from_iter(groups.iter().map(|group| format!("{{{}}}", spaced(group)))).join(" ")
        ));
        print_savings(output, position);
        Ok(Exit::Success)
    }
}
