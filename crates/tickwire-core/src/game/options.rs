//! The options by which a game's matches differ.

use super::builder::Game;
use super::declarations::Declarations;
use crate::model::{GameError, MOST_ENTRIES, MatchSetup, is_sound_entry};

impl Declarations {
    pub fn check_option(&self, name: &str, value: &str) -> Result<(), String> {
        let Some((_, choices)) = self.options.iter().find(|option| option.0 == name) else {
            let names: Vec<_> = self.options.iter().map(|option| &*option.0).collect();
            return Err(format!("{} has no option {name:?}; it has [{}]", self.name, names.join(", ")));
        };
        if choices.is_empty() && !is_sound_entry(value) {
            Err(format!("the option {name:?} is one line of up to 100 bytes"))
        } else if !choices.is_empty() && !choices.iter().any(|choice| choice == value) {
            Err(format!("the option {name:?} is one of {}", choices.join(", ")))
        } else {
            Ok(())
        }
    }
}

/// Matches.
impl Game {
    /// Declares something that players choose for a match, such as its mode or map, for systems to read with
    /// [`option`](crate::ServerStep::option). The first choice is the default. With none, it is any one line of
    /// up to 100 bytes. A game has up to 16.
    ///
    /// ```
    /// use tickwire::prelude::*;
    ///
    /// let game = Game::new("race").option("track", ["coast", "city"]);
    /// let game = game.on_start(|step| assert_eq!(step.option("track"), "city"));
    /// Server::new(&game.choose_option("track", "city"), [0; 32])?;
    /// # Ok::<(), tickwire::GameError>(())
    /// ```
    pub fn option<'a>(self, name: &str, choices: impl IntoIterator<Item = &'a str>) -> Self {
        let choices: Vec<String> = choices.into_iter().map(Into::into).collect();
        self.try_edit(|game| {
            let problem = if game.options.iter().any(|option| option.0 == name) {
                "is declared twice; keep one"
            } else if game.options.len() == MOST_ENTRIES {
                "is one too many; a game has up to 16"
            } else if name.contains('=')
                || !is_sound_entry(name)
                || !choices.iter().all(|it| is_sound_entry(it))
            {
                "needs a name with no `=`, and choices, that are each one line of up to 100 bytes"
            } else {
                game.setup.options.insert(name.into(), choices.first().cloned().unwrap_or_default());
                game.options.push((name.into(), choices));
                return Ok(());
            };
            Err(GameError::Declaration(format!("the option {name:?} {problem}")))
        })
    }

    /// Changes an option's default, as for a test of one mode in the arena.
    pub fn choose_option(self, name: &str, value: &str) -> Self {
        self.try_edit(|game| {
            game.check_option(name, value).map_err(GameError::Declaration)?;
            game.setup.options.insert(name.into(), value.into());
            Ok(())
        })
    }
}

/// The game as one match has it. An option that `setup` lacks keeps its default.
pub fn with_setup(game: Game, setup: MatchSetup) -> Game {
    game.edit(|game| {
        game.setup.code = setup.code;
        game.setup.options.extend(setup.options);
    })
}
