//! What an explanation says.

use crate::base::Tick;
use serde::{Serialize, Serializer};
use std::fmt;
use tickwire_wire::NetId;

/// One way in which two worlds differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The entity. In JSON it is text, since JavaScript's numbers are too short for it.
    #[serde(serialize_with = "as_text")]
    pub entity: NetId,
    /// The component or effect, unless the whole entity is on one side only.
    pub component: Option<String>,
    /// The field, such as `position.x`, unless the whole component is on one side only.
    pub field: Option<String>,
    /// Where the whole entity is on one side only: its components there.
    pub components: Vec<String>,
    /// What the client had: a value, `present` or `absent`.
    pub predicted: String,
    /// What the server had, or a second run of the same system.
    pub actual: String,
}

fn as_text<S: Serializer>(id: &NetId, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{id:?}"))
}

/// Why a prediction was wrong. A system is named by its path, or a closure by where it was declared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The player's input had not reached the server in time, so the server guessed it.
    LateInput,
    /// The client stepped another player's entity, or something that it drives, without that player's input for the tick.
    OthersInput,
    /// Code that runs on the server alone changed a predicted entity.
    #[non_exhaustive]
    ServerSystem {
        /// The system or hook.
        system: String,
    },
    /// A client system changed a predicted component.
    #[non_exhaustive]
    ClientSystem {
        /// The system.
        system: String,
    },
    /// A predicted system read something that the client only hears of, and that differed.
    #[non_exhaustive]
    Nearby {
        /// The system.
        system: String,
        /// What it read.
        read: Difference,
        /// Whether the two values differ only by the field's step.
        rounded: bool,
    },
    /// A predicted system's query has a component that only the server has.
    #[non_exhaustive]
    Undeclared {
        /// The system.
        system: String,
        /// The query.
        query: String,
    },
    /// A predicted system gave two results from the same state and input.
    #[non_exhaustive]
    NotDeterministic {
        /// The system.
        system: String,
    },
    /// An error that was within a field's `tolerance` grew past it.
    Tolerance,
    /// An entity that everyone predicts came into the client's interest, or left it.
    Interest,
    /// No other cause has been shown: a client alone cannot tell, or the two sides' systems did different
    /// things with the same state and input.
    Unknown,
}

/// One rollback.
#[doc(alias = "reconciliation", alias = "resimulation", alias = "misprediction")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rollback {
    /// The tick of the difference: where the two sides parted if it is `exact`, or else where the client noticed.
    pub tick: Tick,
    /// The first difference on that tick.
    #[serde(flatten)]
    pub difference: Difference,
    /// Why.
    pub cause: Cause,
    /// Whether the server's side was seen too. If not, the cause is the client's best guess.
    pub exact: bool,
}

/// A predicted system that gave two results from the same state and input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Nondeterminism {
    /// The system.
    pub system: String,
    /// The tick that it ran.
    pub tick: Tick,
    /// The first difference between its two runs.
    #[serde(flatten)]
    pub difference: Difference,
}

impl Difference {
    /// The component and field, as in `Mover.position.x`.
    pub fn path(&self) -> String {
        let parts = [&self.component, &self.field].into_iter().flatten().filter(|part| !part.is_empty());
        parts.map(String::as_str).collect::<Vec<_>>().join(".")
    }

    fn subject(&self) -> String {
        match self.component {
            Some(_) => format!("{} of {:?}", self.path(), self.entity),
            None => format!("{:?} ({})", self.entity, self.components.join(", ")),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.component, self.subject()) {
            (Some(_), it) => {
                write!(f, "{it} was {} on the client and {} on the server", self.predicted, self.actual)
            }
            (None, it) if self.actual == "absent" => {
                write!(f, "the client predicted {it}, which was gone or no longer its to predict")
            }
            (None, it) => {
                write!(f, "the client had not predicted {it}, which was new or newly its to predict")
            }
        }
    }
}

impl Cause {
    /// What to do about it.
    pub fn cure(&self) -> &'static str {
        match self {
            Self::LateInput => {
                "This is the link: loss, jitter or a stall beyond the margin. Bending hides it."
            }
            Self::OthersInput => {
                "No client knows another's input in time. `forward_input` guesses better, and \
                 `Show::Interpolated` does not guess."
            }
            Self::ServerSystem { .. } => {
                "Make the change in a predicted system, or have the server name a later tick for it. \
                 A surprise, such as a hit, has to roll back."
            }
            Self::ClientSystem { .. } => {
                "Declare the component as `claimed`, or write it from a predicted system."
            }
            Self::Nearby { rounded: true, .. } => {
                "Read it with `nearby_rounded`, declare it as predicted, or take the step off the field."
            }
            Self::Nearby { .. } => {
                "A client hears of it late. Predict it too, or keep prediction clear of it."
            }
            Self::NotDeterministic { .. } => {
                "It reads something that is not replicated state or input: a static, a clock, \
                 or an entity that this client does not predict."
            }
            Self::Undeclared { .. } => "Declare that component with `replicate`, `own` or `predict`.",
            Self::Tolerance => "A larger `tolerance` makes it rarer.",
            Self::Interest => "There is nothing to mend.",
            Self::Unknown => {
                "Play the game in the arena, which sees both sides. If it is unknown there too, the two \
                 sides run different code, or a predicted system reads an entity that only the server has."
            }
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LateInput => f.write_str("input reached the server late"),
            Self::OthersInput => f.write_str("another player's input was not known"),
            Self::ServerSystem { system } => write!(f, "`{system}` changed it on the server alone"),
            Self::ClientSystem { system } => write!(f, "`{system}` changed it on the client alone"),
            Self::Nearby { system, read, rounded } => {
                let what =
                    if read.component.is_some() { format!("`{}`", read.path()) } else { "entity".into() };
                let how = if *rounded { "rounded to its step" } else { "as last heard" };
                write!(f, "`{system}` read a nearby {what}, which the client has {how}")
            }
            Self::NotDeterministic { system } => write!(f, "`{system}` is not deterministic"),
            Self::Undeclared { system, query } => {
                write!(f, "`{system}` queries `{query}`, part of which is not replicated")
            }
            Self::Tolerance => f.write_str("an error grew past its tolerance"),
            Self::Interest => f.write_str("a predicted entity entered or left interest"),
            Self::Unknown => f.write_str("the cause is unknown"),
        }
    }
}

impl fmt::Display for Rollback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt = if self.exact { "" } else { "perhaps " };
        write!(f, "tick {}: {}; {doubt}{}", self.tick, self.difference, self.cause)?;
        match &self.cause {
            Cause::Nearby { read, .. } => {
                write!(f, " ({}: {} there, {} on the server)", read.subject(), read.predicted, read.actual)
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Nondeterminism {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { system, tick, difference } = self;
        let Difference { predicted, actual, .. } = difference;
        let subject = difference.subject();
        write!(
            f,
            "`{system}` is not deterministic: on tick {tick}, {subject} came to {predicted} and then to {actual}"
        )
    }
}
