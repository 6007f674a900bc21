//! How a server system asks for a kill-cam.

use super::server_step::ServerStep;
use crate::base::ClientId;
use tickwire_wire::{TypeKey, Wire};

/// The last seconds of a match as one player saw them, to show to another while the match goes on.
///
/// ```
/// use tickwire::{KillCam, prelude::*};
///
/// #[derive(Wire, Clone)]
/// struct Ammo(u8);
///
/// fn show_killer(step: &ServerStep, victim: ClientId, killer: ClientId) {
///     step.show_kill_cam(victim, KillCam::through(killer, 3.0).revealing::<Ammo>());
/// }
///
/// Game::new("duel").replicate::<Ammo>().own::<Ammo>().configure(|it| it.rewind.kill_cam_ms = 3_000).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "death cam", alias = "instant replay", alias = "play of the game")]
#[derive(Clone, Debug)]
#[must_use]
pub struct KillCam {
    pub(crate) followed: ClientId,
    pub(crate) seconds_ago: f64,
    pub(crate) lasting: Option<f64>,
    pub(crate) revealed: Vec<TypeKey>,
    pub(crate) reveals_entities: bool,
}

impl KillCam {
    /// From so many seconds ago, until half a second after now. It begins no earlier than `rewind.kill_cam_ms` allows.
    pub fn through(followed: ClientId, seconds_ago: f64) -> Self {
        Self { followed, seconds_ago, lasting: None, revealed: Vec::new(), reveals_entities: false }
    }

    /// Ends after this many seconds instead.
    pub fn lasting(self, seconds: f64) -> Self {
        Self { lasting: Some(seconds), ..self }
    }

    /// Shows an `own` component, one with an audience, or the input, wherever the followed player had it.
    pub fn revealing<C: Wire>(self) -> Self {
        self.revealing_key(TypeKey::of::<C>())
    }

    pub(crate) fn revealing_key(mut self, key: TypeKey) -> Self {
        if !self.revealed.contains(&key) {
            self.revealed.push(key);
        }
        self
    }

    /// Shows every entity that the followed player had, even those that rooms and `visible_if` kept from the viewer.
    pub fn revealing_entities(self) -> Self {
        Self { reveals_entities: true, ..self }
    }
}

/// Kill-cams.
impl ServerStep<'_> {
    /// Shows one to `viewer`, in place of any that it has. Its input, commands and messages go on as ever.
    pub fn show_kill_cam(&self, viewer: ClientId, kill_cam: KillCam) {
        let is_declared = |key: &&TypeKey| self.context.components.iter().any(|it| it.key == **key);
        if self.settings.rewind.kill_cam_ms == 0 {
            self.fault("shows a kill-cam; set `rewind.kill_cam_ms` to how far back one may begin".into());
        } else if let Some(key) = kill_cam.revealed.iter().find(|key| !is_declared(key)) {
            self.fault(format!("reveals `{}` in a kill-cam; declare it with `replicate`", key.name));
        } else if self.player(viewer).is_some() {
            self.authority.control.borrow_mut().kill_cams.insert(viewer, Some(kill_cam));
        }
    }

    /// Returns a player to live play early.
    pub fn end_kill_cam(&self, viewer: ClientId) {
        if self.settings.rewind.kill_cam_ms > 0 && self.player(viewer).is_some() {
            self.authority.control.borrow_mut().kill_cams.insert(viewer, None);
        }
    }
}
