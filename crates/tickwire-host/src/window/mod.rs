//! The `play` command: a window that draws a game's sketch.

mod keys;
mod paint;
#[cfg(target_os = "linux")]
mod x11;

use crate::config::Config;
use crate::failure::Failure;
use crate::scripts::Watcher;
use macroquad::prelude::*;
use std::time::{Duration, Instant};
use tickwire_arena::Practice;
use tickwire_core::{Client, Devices, Game, GameError, MatchRequest, Reason, Status, glam};
use tickwire_net::Connector;

/// Where the player's server is.
enum Host {
    Remote { connector: Box<Connector>, address: String, token: String, request: Box<MatchRequest> },
    Local { practice: Box<Practice>, bots: usize, watcher: Option<Watcher> },
}

impl Host {
    /// Runs a local server, and joins again when a match restarts. `notice` is what is wrong with the last save.
    fn update(&mut self, client: &mut Client, now: Duration, notice: &mut Option<String>) {
        match self {
            Self::Remote { connector, address, token, request } => {
                if matches!(client.status(), Status::Idle | Status::Disconnected(Reason::Restarting)) {
                    client.join(connector.connect(address), token.as_bytes(), request);
                }
            }
            Self::Local { practice, bots, watcher } => {
                if let Some(saved) = watcher.as_ref().and_then(Watcher::poll) {
                    *notice = saved
                        .and_then(|game| {
                            reload(practice, client, &game, *bots).map_err(|error| error.to_string())
                        })
                        .err();
                }
                if *client.status() == Status::Idle {
                    client.connect(practice.join(), b"");
                }
                practice.update(now);
            }
        }
    }
}

fn reload(practice: &mut Practice, client: &mut Client, game: &Game, bots: usize) -> Result<(), GameError> {
    if !practice.server().reload_or_say_why(game) {
        *practice = Practice::new(game, bots, tickwire_net::entropy())?;
        *client = Client::new(game)?;
    }
    Ok(())
}

pub fn join(game: &Game, config: &Config, address: String, request: MatchRequest) -> Result<(), Failure> {
    let connector = Box::new(Connector::new(config.trust()?)?.over(config.quic.clone()));
    run(
        game,
        Host::Remote {
            connector,
            address,
            token: config.token.clone().unwrap_or_default(),
            request: request.into(),
        },
    )
}

pub fn practise(game: &Game, bots: usize, watcher: Option<Watcher>) -> Result<(), Failure> {
    run(
        game,
        Host::Local { practice: Practice::new(game, bots, tickwire_net::entropy())?.into(), bots, watcher },
    )
}

fn run(game: &Game, mut host: Host) -> Result<(), Failure> {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        return Err(Failure::Run("there is no display to open a window on: DISPLAY is not set".into()));
    }
    let mut client = Client::new(game)?;
    let window_title = game.name().to_string();
    #[cfg(target_os = "linux")]
    let mut keyboard = x11::Keyboard::connect(&window_title);
    #[cfg(target_os = "linux")]
    let window_title = keyboard.as_ref().map_or(window_title, |keyboard| keyboard.first_title.clone());
    let window = Conf { window_title, window_width: 1_100, window_height: 700, ..Conf::default() };
    macroquad::Window::from_config(window, async move {
        let start = Instant::now();
        let mut devices = Devices::default();
        let mut notice = None;
        prevent_quit();
        simulate_mouse_with_touch(false);
        while !is_quit_requested() && !is_key_pressed(KeyCode::Escape) {
            let changes = &mut keys::changes();
            #[cfg(target_os = "linux")]
            if let Some(keyboard) = &mut keyboard {
                keyboard.correct(changes);
            }
            for (code, down) in changes {
                devices.key(code, *down, client.actions());
            }
            listen(&mut devices, &mut client);
            host.update(&mut client, start.elapsed(), &mut notice);
            client.update(start.elapsed());
            crate::output::log_rollbacks(&mut client);
            paint::paint(client.sketch(), devices.screen);
            caption(&mut client);
            if let Some(notice) = &notice {
                draw_text(notice, 16.0, screen_height() - 54.0, 16.0, RED);
            }
            next_frame().await;
        }
        client.disconnect();
        tickwire_net::flush(Duration::from_secs(1));
    });
    Ok(())
}

fn listen(devices: &mut Devices, client: &mut Client) {
    devices.screen = glam::vec2(screen_width(), screen_height());
    if is_mouse_button_pressed(MouseButton::Left) && Devices::looks(client.actions()) {
        set_cursor_grab(true);
        show_mouse(false);
    } else if mouse_delta_position() != Vec2::ZERO {
        // It is backwards, and in halves of the window.
        devices.move_mouse(glam::Vec2::from(mouse_delta_position().to_array()) * devices.screen / -2.0);
        devices.pointer = mouse_position().into();
    }
    for (button, code) in [(MouseButton::Left, "Mouse0"), (MouseButton::Right, "Mouse2")] {
        if is_mouse_button_pressed(button) {
            devices.key(code, true, client.actions());
        }
        if is_mouse_button_released(button) {
            devices.key(code, false, client.actions());
        }
    }
    for touch in touches() {
        let is_down = !matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled);
        devices.touch(touch.id, is_down.then(|| touch.position.to_array().into()), client.actions());
    }
    devices.drive(client);
}

fn caption(client: &mut Client) {
    let controls: Vec<_> =
        Devices::help(client.actions()).iter().map(|(name, how, _)| format!("{name}: {how}")).collect();
    let state = match (client.status(), client.round_trip()) {
        (Status::Disconnected(reason), _) => reason.to_string(),
        (_, Some(trip)) => {
            format!("round trip {} ms, {} rollbacks", trip.as_millis(), client.stats().rollbacks)
        }
        _ => "connecting".into(),
    };
    let code = client.current_match().map(|joined| format!(", in match {}", joined.code));
    let state = state + &code.unwrap_or_default();
    draw_text(controls.join("   "), 16.0, screen_height() - 34.0, 16.0, LIGHTGRAY);
    draw_text(&state, 16.0, screen_height() - 14.0, 16.0, LIGHTGRAY);
}
