//! A game's named buttons and axes, between a player's devices and its `sample` function.

use glam::Vec2;

/// Taps that can wait for a tick of their own.
const MOST_WAITING_TAPS: u8 = 16;

/// What an action holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ActionKind {
    Button,
    Axis,
    Stick,
}

/// What works an action in the sample page and in the window.
///
/// By default the first stick or axis is `Movement`, the next stick is `Pointer`, and the buttons are
/// Space, `Click`, `RightClick`, E and Q in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binding {
    /// WASD, the arrows, or a finger dragged on the left half. An axis takes its up and down.
    Movement,
    /// The left and right of `Movement`, for an axis.
    Sideways,
    /// From the [`Sketch`](crate::Sketch)'s origin to the mouse, or to a finger on the right half.
    Pointer,
    /// The main mouse button, or a finger on the right half.
    Click,
    /// The other mouse button.
    RightClick,
    /// A key, by a browser's code for it: `"Space"`, `"KeyE"`, `"Digit1"`, `"ShiftLeft"`.
    Key(&'static str),
    /// Nothing.
    Nothing,
    /// For a stick: how far the mouse, or a finger dragged on the right half, has turned the view to the left and
    /// tilted it up, in radians. It is the [`Sketch`](crate::Sketch)'s `look`.
    Look,
}

impl Binding {
    pub(crate) fn code(self) -> Option<&'static str> {
        match self {
            Self::Click => Some("Mouse0"),
            Self::RightClick => Some("Mouse2"),
            Self::Key(code) => Some(code),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
struct Action {
    binding: Option<Binding>,
    name: &'static str,
    kind: ActionKind,
    value: Vec2,
    down: bool,
    taps: u8,
    /// Whether it has gone down since the last frame ended.
    is_fresh: bool,
}

/// The state of a game's actions. A renderer or a bot sets them at any rate, and the game's `sample`
/// function reads them once a tick.
///
/// Every method panics if the game has declared no such action, naming those that it has.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire, Default)]
/// struct Pad(#[wire(press)] bool);
///
/// let game = Game::new("jumps").input::<Pad>().button("jump").sample(|actions| Pad(actions.pressed("jump")));
/// let mut client = Client::new(&game)?;
/// client.actions().tap("jump");
/// assert!(client.actions().pressed("jump"));
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    pub(crate) fn declare(&mut self, name: &'static str, kind: ActionKind) -> bool {
        let is_new = self.0.iter().all(|action| action.name != name);
        self.0.push(Action {
            binding: None,
            name,
            kind,
            value: Vec2::ZERO,
            down: false,
            taps: 0,
            is_fresh: false,
        });
        is_new
    }

    pub(crate) fn bind(&mut self, name: &str, binding: Binding) -> Result<(), String> {
        let Some(action) = self.0.iter_mut().find(|action| action.name == name) else {
            return Err(format!("it binds {name:?}; declare that action first"));
        };
        if action.binding.replace(binding).is_some_and(|earlier| earlier != binding) {
            return Err(format!("it binds {name:?} twice; keep one"));
        }
        Ok(())
    }

    /// Takes the actions of new rules. Those that it had already stay as they are held.
    pub(crate) fn redeclare(&mut self, declared: &Self) {
        for earlier in std::mem::replace(self, declared.clone()).0 {
            if let Some(action) =
                self.0.iter_mut().find(|it| it.name == earlier.name && it.kind == earlier.kind)
            {
                *action = Action { binding: action.binding, ..earlier };
            }
        }
    }

    pub(crate) fn forget_taps(&mut self) {
        for action in &mut self.0 {
            action.taps = 0;
        }
    }

    /// Each action that has no binding of its own takes the first of its kind's that is free.
    pub(crate) fn bindings(&self) -> Vec<(&'static str, ActionKind, Binding)> {
        use Binding::*;
        let mut taken: Vec<_> = self.0.iter().filter_map(|action| action.binding).collect();
        let choose = |action: &Action| {
            let usual: &[_] = match action.kind {
                ActionKind::Stick => &[Movement, Pointer],
                ActionKind::Axis => &[Movement, Sideways],
                ActionKind::Button => &[Key("Space"), Click, RightClick, Key("KeyE"), Key("KeyQ")],
            };
            let binding =
                action.binding.or(usual.iter().copied().find(|it| !taken.contains(it))).unwrap_or(Nothing);
            taken.push(binding);
            (action.name, action.kind, binding)
        };
        self.0.iter().map(choose).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each tick takes one tap of each button, so two taps within a tick are two presses.
    pub(crate) fn end_tick(&mut self) {
        for action in &mut self.0 {
            action.taps = action.taps.saturating_sub(1);
        }
    }

    pub(crate) fn end_frame(&mut self) {
        for action in &mut self.0 {
            action.is_fresh = false;
        }
    }

    #[track_caller]
    fn find(&self, name: &str, kind: ActionKind) -> usize {
        let Some(index) = self.0.iter().position(|action| action.name == name && action.kind == kind) else {
            let known: Vec<_> = self.0.iter().map(|action| (action.kind, action.name)).collect();
            panic!("the game declares no {kind:?} named {name:?}; it has {known:?}");
        };
        index
    }

    /// Says whether a button is down. Going down is a press, however soon it comes up again.
    #[track_caller]
    pub fn set_button(&mut self, name: &str, down: bool) {
        let index = self.find(name, ActionKind::Button);
        let action = &mut self.0[index];
        action.taps = (action.taps + u8::from(down && !action.down)).min(MOST_WAITING_TAPS);
        action.is_fresh |= down && !action.down;
        action.down = down;
    }

    /// Presses a button and lets it go.
    #[track_caller]
    pub fn tap(&mut self, name: &str) {
        for down in [false, true, false] {
            self.set_button(name, down);
        }
    }

    /// Sets an axis.
    #[track_caller]
    pub fn set_axis(&mut self, name: &str, value: f32) {
        let index = self.find(name, ActionKind::Axis);
        self.0[index].value.x = value;
    }

    /// Sets both axes of a stick.
    #[track_caller]
    pub fn set_stick(&mut self, name: &str, value: Vec2) {
        let index = self.find(name, ActionKind::Stick);
        self.0[index].value = value;
    }

    /// True on one tick for each time that the button went down.
    #[track_caller]
    pub fn pressed(&self, name: &str) -> bool {
        self.0[self.find(name, ActionKind::Button)].taps > 0
    }

    /// Whether the button is down, or was since the last tick.
    #[track_caller]
    pub fn held(&self, name: &str) -> bool {
        self.0[self.find(name, ActionKind::Button)].down || self.pressed(name)
    }

    /// An axis's value.
    #[track_caller]
    pub fn axis(&self, name: &str) -> f32 {
        self.0[self.find(name, ActionKind::Axis)].value.x
    }

    /// A stick's value.
    #[track_caller]
    pub fn stick(&self, name: &str) -> Vec2 {
        self.0[self.find(name, ActionKind::Stick)].value
    }
}

/// The names of the actions of one kind.
pub fn action_names(actions: &Actions, kind: ActionKind) -> impl Iterator<Item = &'static str> {
    actions.0.iter().filter(move |action| action.kind == kind).map(|action| action.name)
}

/// True on one frame for each time that a button went down, even once a tick has taken the press.
pub fn was_pressed_this_frame(actions: &Actions, name: &str) -> bool {
    actions.0[actions.find(name, ActionKind::Button)].is_fresh
}
