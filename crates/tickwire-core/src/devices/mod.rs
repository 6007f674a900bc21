//! A keyboard, a mouse and a touch screen, turned into a game's actions by their bindings, and the picture that
//! goes back. The stock page and the window use these; the engine does not.
#![allow(missing_docs, reason = "none of it is offered to users")]

mod sketching;

use crate::client::Client;
use crate::model::{ActionKind, Actions, Binding};
use glam::{Vec2, vec2};
use std::f32::consts::TAU;

const DIRECTIONS: [([&str; 2], Vec2); 4] = [
    (["KeyW", "ArrowUp"], Vec2::Y),
    (["KeyS", "ArrowDown"], Vec2::NEG_Y),
    (["KeyA", "ArrowLeft"], Vec2::NEG_X),
    (["KeyD", "ArrowRight"], Vec2::X),
];
/// Pixels that a finger drags for full speed.
const THUMB_REACH: f32 = 50.0;
/// Radians that the view turns for a pixel of the mouse's movement, and of a finger's.
const MOUSE_TURN: f32 = 0.0025;
const FINGER_TURN: f32 = 0.006;
/// Just short of straight up.
const MOST_TILT: f32 = 1.55;

/// What a player's hands are doing. The sample page and the window both feed one of these.
#[derive(Default)]
pub struct Devices {
    /// The screen's size and the pointer's place on it, in pixels from the top left.
    pub screen: Vec2,
    pub pointer: Vec2,
    /// How far the view is still to turn.
    turn: Vec2,
    held: Vec<String>,
    /// Each finger, and where it went down and is now.
    fingers: Vec<(u64, Vec2, Vec2)>,
}

/// The button that a finger on the right half presses, unless it turns the view: the click's, or else the first.
fn touched_button(actions: &Actions) -> Option<&'static str> {
    if Devices::looks(actions) {
        return None;
    }
    let buttons = actions.bindings().into_iter().filter(|it| it.1 == ActionKind::Button);
    buttons.min_by_key(|it| it.2 != Binding::Click).map(|it| it.0)
}

impl Devices {
    /// `code` is a browser's name for a key, or `Mouse0` or `Mouse2`.
    pub fn key(&mut self, code: &str, down: bool, actions: &mut Actions) {
        self.held.retain(|other| other != code);
        if down {
            self.held.push(code.into());
        }
        for (name, ..) in actions
            .bindings()
            .into_iter()
            .filter(|it| it.1 == ActionKind::Button && it.2.code() == Some(code))
        {
            actions.set_button(name, down);
        }
    }

    /// Whether the mouse turns the view, and so should be captured.
    pub fn looks(actions: &Actions) -> bool {
        actions.bindings().iter().any(|it| it.2 == Binding::Look)
    }

    /// The captured mouse has moved by so many pixels.
    pub fn move_mouse(&mut self, by: Vec2) {
        self.turn -= by * MOUSE_TURN;
    }

    pub fn release_all(&mut self, actions: &mut Actions) {
        self.fingers.clear();
        for code in &std::mem::take(&mut self.held) {
            self.key(code, false, actions);
        }
    }

    /// A finger on the left half is a stick. One on the right is the pointer, and presses the first button.
    pub fn touch(&mut self, finger: u64, at: Option<Vec2>, actions: &mut Actions) {
        let earlier = self.fingers.extract_if(.., |it| it.0 == finger).next();
        let Some(start) = earlier.map(|it| it.1).or(at) else { return };
        self.fingers.extend(at.map(|at| (finger, start, at)));
        if start.x >= self.screen.x / 2.0 {
            if let Some((earlier, at)) = earlier.zip(at) {
                self.turn -= (at - earlier.2) * FINGER_TURN;
            }
            self.pointer = at.unwrap_or(self.pointer);
            if let Some(button) = touched_button(actions) {
                actions.set_button(button, at.is_some());
            }
        }
    }

    /// Sets the axes and sticks. Call it once a frame.
    pub fn drive(&mut self, client: &mut Client) {
        let sketch = client.sketch.get_or_insert_default();
        let turned = sketch.look + std::mem::take(&mut self.turn);
        let whole_turns = (turned.x / TAU).round();
        let look = vec2(turned.x - whole_turns * TAU, turned.y.clamp(-MOST_TILT, MOST_TILT));
        sketch.look = look;
        let keys =
            DIRECTIONS.iter().filter(|(codes, _)| self.held.iter().any(|held| codes.contains(&&**held)));
        let thumbs = self
            .fingers
            .iter()
            .filter(|it| it.1.x < self.screen.x / 2.0)
            .map(|it| (it.2 - it.1) * vec2(1.0, -1.0) / THUMB_REACH);
        let movement = keys.map(|key| key.1).chain(thumbs).sum::<Vec2>().clamp_length_max(1.0);
        let pointed = sketch.centre
            + (self.pointer - self.screen / 2.0) * vec2(1.0, -1.0) / sketch.scale(self.screen.max(Vec2::ONE));
        let aim = pointed - sketch.origin;
        let actions = client.actions();
        for (name, kind, binding) in actions.bindings() {
            match (kind, binding) {
                (ActionKind::Stick, Binding::Movement) => actions.set_stick(name, movement),
                (ActionKind::Stick, Binding::Pointer) => actions.set_stick(name, aim),
                (ActionKind::Stick, Binding::Look) => actions.set_stick(name, look),
                (ActionKind::Axis, Binding::Movement) => actions.set_axis(name, movement.y),
                (ActionKind::Axis, Binding::Sideways) => actions.set_axis(name, movement.x),
                _ => {}
            }
        }
    }

    /// The actions that a finger works on the left half of the screen, and on the right.
    pub fn touch_help(actions: &Actions) -> [Vec<&'static str>; 2] {
        let mut left = Vec::new();
        let mut right = Vec::new();
        for (name, kind, binding) in actions.bindings() {
            match (kind, binding) {
                (ActionKind::Stick | ActionKind::Axis, Binding::Movement) => left.push(name),
                (ActionKind::Axis, Binding::Sideways) => left.push(name),
                (ActionKind::Stick, Binding::Pointer | Binding::Look) => right.push(name),
                _ => {}
            }
        }
        right.extend(touched_button(actions));
        [left, right]
    }

    /// Each bound action's name, what works it, and its key's code if it has one.
    pub fn help(actions: &Actions) -> Vec<(&'static str, &'static str, Option<&'static str>)> {
        let describe = |(name, _, binding): (_, _, Binding)| {
            let how = match binding {
                Binding::Movement => "WASD or arrows",
                Binding::Sideways => "A and D",
                Binding::Pointer | Binding::Look => "mouse",
                Binding::Click => "click",
                Binding::RightClick => "right click",
                Binding::Key(code) => code.trim_start_matches("Key"),
                Binding::Nothing => return None,
            };
            Some((name, how, binding.code()))
        };
        actions.bindings().into_iter().filter_map(describe).collect()
    }
}
