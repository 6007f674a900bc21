//! The types that a program has named. Their numbers outlast the game, which a stock client learns only on joining.

use crate::error::TickwireResult::{BadArgument, WrongType};
use crate::error::{NOTHING, Outcome};
use std::collections::HashMap;
use tickwire::Client;
use tickwire_core::untyped::{Role, UntypedClient};
use tickwire_wire::{Schema, Shape};

const MOST_TYPES: usize = 4096;

/// A type as the present game has it.
pub struct GameType {
    pub schema: Schema,
    /// Its place for each use.
    places: Vec<(Role, usize)>,
    /// The name of what answers it, if it is a request.
    pub reply: Option<String>,
}

impl GameType {
    fn find(client: &Client, name: &str, expected: Option<&str>) -> Result<Self, String> {
        let uses: Vec<_> = client.declared().filter(|it| it.schema.name == name).collect();
        let Some(first) = uses.first() else {
            let known: Vec<_> = client.declared().map(|it| &it.schema.name).collect();
            return Err(format!("the game has no type named {name:?}; it has {known:?}"));
        };
        let shape = Shape::of(first.schema).to_string();
        if let Some(expected) = expected.filter(|expected| *expected != shape) {
            return Err(format!(
                "the game's `{name}` is {shape}, and not {expected}; run `tickwire types` again"
            ));
        }
        let alike = uses.iter().filter(|it| Shape::of(it.schema).to_string() == shape);
        Ok(Self {
            schema: first.schema.clone(),
            places: alike.map(|it| (it.role, it.place)).collect(),
            reply: uses.iter().find_map(|it| Some(it.reply?.name.clone())),
        })
    }

    /// The input is a component too, of the entities that it drives.
    pub fn place(&self, role: Role) -> Outcome<usize> {
        let fits = |own: Role| own == role || (own, role) == (Role::Input, Role::Component);
        let found = self.places.iter().find(|place| fits(place.0)).map(|place| place.1);
        found.ok_or_else(|| {
            let role = format!("{role:?}").to_lowercase();
            WrongType.because(format_args!("`{}` is no {role} of the game", self.schema.name))
        })
    }

    pub fn check(&self, lanes: &[i32]) -> Outcome {
        let refuse =
            |problem| WrongType.because(format_args!("that is not a `{}`: {problem}", self.schema.name));
        self.schema.validate(lanes).map_err(refuse)
    }
}

struct NamedType {
    name: String,
    shape: Option<String>,
    /// `None` until there is a game.
    in_game: Option<Result<GameType, String>>,
}

/// Numbers begin at 1, so that a zeroed variable names nothing.
#[derive(Default)]
pub struct NamedTypes {
    types: Vec<NamedType>,
    /// Two games of one server may each have a type of the same name.
    numbers: HashMap<String, Vec<u32>>,
}

impl NamedTypes {
    /// `game` is the client, once that has a game.
    pub fn name(&mut self, name: &str, shape: Option<&str>, game: Option<&Client>) -> Outcome<u32> {
        let in_game = game.map(|client| GameType::find(client, name, shape));
        let in_game = in_game.transpose().map_err(|problem| WrongType.because(problem))?.map(Ok);
        for &number in self.numbers.get(name).into_iter().flatten() {
            let named = &mut self.types[number as usize - 1];
            if named.shape.is_none() {
                named.shape = shape.map(Into::into);
            }
            if shape.map_or(!matches!(named.in_game, Some(Err(_))), |_| named.shape.as_deref() == shape) {
                return Ok(number);
            }
        }
        if self.types.len() == MOST_TYPES {
            return Err(BadArgument.because(format_args!("a client can name at most {MOST_TYPES} types")));
        }
        self.types.push(NamedType { name: name.into(), shape: shape.map(Into::into), in_game });
        let number = self.types.len() as u32;
        self.numbers.entry(name.into()).or_default().push(number);
        Ok(number)
    }

    /// For a game that has just come. A program that only listens for a type would never see an error, so this warns.
    pub fn find_all(&mut self, client: &Client) {
        for named in &mut self.types {
            named.in_game = Some(GameType::find(client, &named.name, named.shape.as_deref()));
        }
        for named in self.types.iter().filter(|named| self.number_of(&named.name).is_none()) {
            if let Some(Err(problem)) = &named.in_game {
                tracing::warn!("{problem}");
            }
        }
    }

    pub fn get(&self, number: u32) -> Outcome<&GameType> {
        let named = self.types.get((number as usize).wrapping_sub(1));
        let named =
            named.ok_or_else(|| WrongType.because(format_args!("{number} is not from `tickwire_type`")))?;
        named.in_game.as_ref().ok_or(NOTHING)?.as_ref().map_err(|problem| WrongType.because(problem))
    }

    /// If it has been named, and is as the program expects.
    pub fn number_of(&self, name: &str) -> Option<u32> {
        self.numbers.get(name)?.iter().copied().find(|number| self.get(*number).is_ok())
    }
}
