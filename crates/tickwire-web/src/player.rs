//! One player in a page.

use crate::{GAMES, picture::Picture, port::Port, status::PlayerStatus};
use glam::vec2;
use std::time::Duration;
use tickwire_core::untyped::{Description, JsonMatches, UntypedClient};
use tickwire_core::{Client, Devices, Game};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Player {
    #[cfg(feature = "server")]
    game: Game,
    pub(crate) client: Client,
    /// A build without the server must not link even the code that drops one.
    #[cfg(feature = "server")]
    practice: Option<tickwire_arena::Practice>,
    devices: Devices,
}

fn seconds(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1e3).unwrap_or_default()
}

#[wasm_bindgen]
impl Player {
    fn of(game: Game) -> Result<Self, JsError> {
        Ok(Self {
            client: Client::new(&game)?,
            #[cfg(feature = "server")]
            game,
            #[cfg(feature = "server")]
            practice: None,
            devices: Devices::default(),
        })
    }

    pub fn of_game(name: &str) -> Result<Self, JsError> {
        let game = GAMES.with_borrow(|games| games.iter().find(|game| game.name() == name).cloned());
        Self::of(game.ok_or_else(|| JsError::new(&format!("this wasm has no game named {name:?}")))?)
    }

    pub fn of_schema(schema: &[u8]) -> Result<Self, JsError> {
        Self::of(Description::game_from_bytes(schema)?)
    }

    pub fn description(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.client.description())?)
    }

    pub fn connect(&mut self, token: &[u8], resumes: bool, request: Option<String>) -> Port {
        let (near, port) = Port::pair();
        if resumes {
            self.client.resume(near)
        } else {
            self.client.join_json(Box::new(near), token, &request.unwrap_or_default())
        }
        port
    }

    pub fn move_to(&mut self, request: &str) {
        self.client.move_to_json(request);
    }

    pub fn whereabouts(&self, of_lobby: bool) -> String {
        self.client.whereabouts_json()[usize::from(of_lobby)].into()
    }

    pub fn disconnect(&mut self) {
        self.client.disconnect();
    }

    pub fn update(&mut self, now_ms: f64) -> Vec<i32> {
        self.client.update(seconds(now_ms));
        self.client.output_lanes()
    }

    pub fn view(&self) -> Vec<i32> {
        self.client.view_lanes()
    }

    pub fn status(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&PlayerStatus::of(&self.client))?)
    }

    pub fn set_input(&mut self, lanes: Vec<i32>) -> bool {
        self.client.set_input_lanes(lanes)
    }

    pub fn command(
        &mut self,
        channel: usize,
        lanes: Vec<i32>,
        timeout_ms: Option<f64>,
    ) -> Result<u32, JsError> {
        Ok(self.client.command_lanes(channel, lanes, timeout_ms.map(seconds))?)
    }

    pub fn set_aids(&mut self, prediction: bool, interpolation: bool, bending: bool) {
        let aids = self.client.aids();
        (aids.prediction, aids.interpolation, aids.bending) = (prediction, interpolation, bending);
    }

    pub fn picture(&mut self, last_heard: bool) -> Picture {
        if last_heard {
            Picture::of(&self.client.sketch_last_heard())
        } else {
            Picture::of(self.client.sketch())
        }
    }

    pub fn triangles(&mut self, mesh: u32) -> Vec<f64> {
        crate::picture::triangles(self.client.sketch(), mesh)
    }

    pub fn looks(&mut self) -> bool {
        Devices::looks(self.client.actions())
    }

    pub fn move_mouse(&mut self, x: f32, y: f32) {
        self.devices.move_mouse(vec2(x, y));
    }

    pub fn controls(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&Devices::help(self.client.actions()))?)
    }

    pub fn touch_controls(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&Devices::touch_help(self.client.actions()))?)
    }

    pub fn key(&mut self, code: &str, down: bool) {
        self.devices.key(code, down, self.client.actions());
    }

    pub fn release_all(&mut self) {
        self.devices.release_all(self.client.actions());
    }

    pub fn point(&mut self, x: f32, y: f32) {
        self.devices.pointer = vec2(x, y);
    }

    pub fn touch(&mut self, finger: u32, x: f32, y: f32, down: bool) {
        self.devices.touch(finger.into(), down.then_some(vec2(x, y)), self.client.actions());
    }

    pub fn steer(&mut self, width: f32, height: f32) {
        self.devices.screen = vec2(width, height);
        self.devices.drive(&mut self.client);
    }
}

#[cfg(feature = "server")]
#[wasm_bindgen]
impl Player {
    /// Starts a server in the page unless there is one, and returns a connection to it.
    pub fn host(&mut self, bots: usize, entropy: &[u8]) -> Result<Port, JsError> {
        let practice = match self.practice.take() {
            Some(practice) => practice,
            None => {
                // Only this page can reach it.
                let game = tickwire_core::inspecting::allow_inspection(self.game.clone(), String::new());
                tickwire_arena::Practice::new(&game, bots, entropy.try_into()?)?
            }
        };
        Ok(Port::new(self.practice.insert(practice).join()))
    }

    pub fn update_server(&mut self, now_ms: f64) {
        if let Some(practice) = &mut self.practice {
            practice.update(seconds(now_ms));
        }
    }
}

#[cfg(not(feature = "server"))]
#[wasm_bindgen]
impl Player {
    pub fn host(&mut self, _bots: usize, _entropy: &[u8]) -> Result<Port, JsError> {
        Err(JsError::new("this wasm has no server; build it with `tickwire web --with-server`"))
    }

    pub fn update_server(&mut self, _now_ms: f64) {}
}
