//! What the page's inspector reads. It is too large for every page to have.

use crate::{picture::Picture, player::Player};
use tickwire_core::inspecting::{Inspector, Pose};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Inspection(Inspector);

fn pose(is_predicted: bool) -> Pose {
    if is_predicted { Pose::Predicted } else { Pose::Server }
}

#[wasm_bindgen]
impl Player {
    pub fn inspect(&self) -> Inspection {
        Inspection(Inspector::default())
    }
}

#[wasm_bindgen]
impl Inspection {
    pub fn give_secret(&mut self, secret: &str) {
        self.0.give_secret(secret);
    }

    pub fn observe(&mut self, player: &mut Player) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.observe(&mut player.client))?)
    }

    pub fn view(&self, player: &Player, is_predicted: bool) -> Vec<i32> {
        Inspector::lanes(&player.client, pose(is_predicted))
    }

    pub fn picture(&self, player: &Player, is_predicted: bool) -> Picture {
        Picture::of(&Inspector::sketch(&player.client, pose(is_predicted)))
    }

    pub fn close(self, player: &mut Player) {
        self.0.close(&mut player.client);
    }
}
