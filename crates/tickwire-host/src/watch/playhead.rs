//! Where a watched recording is, and what the page may ask of that.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::io::{Read, Seek};
use tickwire_core::{ClientId, Tick};
use tickwire_replay::{ReplayError, Viewer};

const SPEEDS: (f64, f64) = (1.0 / 16.0, 16.0);

/// As `web/page/watch.ts` sends it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Play(bool),
    Speed(f64),
    Seek(f64),
    /// Forwards, or back, by one state.
    Step(bool),
    Follow(Option<u32>),
}

#[derive(Serialize)]
pub struct Playhead {
    tick: f64,
    playing: bool,
    speed: f64,
    /// The player whose interest is shown.
    followed: Option<u32>,
    /// Why it last stopped short.
    problem: Option<String>,
}

impl Playhead {
    pub fn at(tick: Tick) -> Self {
        Self { tick: tick.0 as f64, playing: true, speed: 1.0, followed: None, problem: None }
    }

    fn seek(&mut self, viewer: &mut Viewer<impl Read + Seek>, tick: u64) -> Result<(), ReplayError> {
        self.problem = None;
        viewer.seek(Tick(tick))?;
        self.tick = viewer.tick().0 as f64;
        Ok(())
    }

    fn obey(&mut self, viewer: &mut Viewer<impl Read + Seek>, order: Order) -> Result<(), ReplayError> {
        match order {
            Order::Play(playing) => {
                self.playing = playing;
                if playing && viewer.next_tick().is_none() {
                    self.seek(viewer, 0)?;
                }
            }
            Order::Speed(speed) => self.speed = speed.clamp(SPEEDS.0, SPEEDS.1),
            Order::Seek(tick) => self.seek(viewer, tick as u64)?,
            Order::Step(is_forwards) => {
                self.playing = false;
                if is_forwards {
                    self.tick = viewer.next_tick().unwrap_or(viewer.tick()).0 as f64;
                } else {
                    self.seek(viewer, (self.tick.ceil() - 1.0) as u64)?;
                }
            }
            Order::Follow(player) => self.followed = player,
        }
        Ok(())
    }

    /// One tick of real time.
    pub fn run(&mut self, viewer: &mut Viewer<impl Read + Seek>, mut orders: impl Iterator<Item = Order>) {
        let through = |playhead: &Self| playhead.followed.map(ClientId);
        let outcome = orders.try_for_each(|order| {
            self.obey(viewer, order).and_then(|()| viewer.play_to(self.tick, through(self)))
        });
        let outcome = outcome.and_then(|()| {
            if self.playing {
                self.tick += self.speed;
            }
            viewer.play_to(self.tick, through(self))
        });
        if let Err(error) = outcome {
            self.problem = Some(error.to_string());
        }
        if viewer.next_tick().is_none() {
            self.playing = false;
            self.tick = viewer.tick().0 as f64;
        }
    }

    pub fn status(&self, viewer: &Viewer<impl Read + Seek>) -> Value {
        let mut status = json!(self);
        status["players"] =
            viewer.players().iter().map(|it| json!({ "id": it.id.0, "identity": it.identity })).collect();
        status
    }
}
