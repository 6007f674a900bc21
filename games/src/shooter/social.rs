//! Names, chat and the scoreboard.

use super::state::*;
use tickwire::prelude::*;

const LONGEST_LINE: usize = 200;

pub fn name_of(player: &Player) -> String {
    if player.identity.is_empty() { format!("Player {}", player.seat + 1) } else { player.identity.clone() }
}

pub fn enrol(step: &ServerStep, player: &Player) {
    step.global_mut::<Scoreboard>()
        .0
        .insert(player.id, Standing { name: name_of(player).as_str().into(), kills: 0 });
}

pub fn relay_chat(step: &ServerStep) {
    for said in step.commands::<Say>() {
        let Some(player) = step.player(said.from) else { continue };
        let chat = Chat {
            from: name_of(player).as_str().into(),
            text: said.value.0.chars().take(LONGEST_LINE).collect(),
        };
        step.send(To::All, chat).expect("a line of chat is declared, and short");
    }
}
