use hstar::game::tictactoe::Player;
use hstar_lab::Named;
use hstar_lab::tictactoe::Analysis;
use serde::Deserialize;

use super::{Fault, Job};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    position: String,
    player: Option<String>,
}

pub fn analyse(_: &Job, Question { position, player }: Question) -> Result<Analysis, Fault> {
    let player = player.as_deref().map_or(Ok(Player::Perfect), Player::named).map_err(Fault::at("player"))?;
    Ok(Analysis::new(position.parse().map_err(Fault::at("position"))?, player))
}
