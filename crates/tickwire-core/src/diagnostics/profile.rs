//! Where a server's bytes and time went.

use crate::game::Rules;
use crate::instrumentation::{ByteCounts, BytePart, FRAMING, Stopwatch};
use crate::model::ChannelKind;
use crate::protocol::Feed;
use crate::server::Server;
use crate::systems::SystemName;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

/// Where a server's bytes and time have gone since [`start_profile`](crate::Server::start_profile).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// The bits sent to all clients, the largest share first. They add up to `Traffic::bytes_sent`.
    pub down: Vec<Share>,
    /// The bits received. They add up to `Traffic::bytes_received`.
    pub up: Vec<Share>,
    /// The time that ticks took, in the order of a tick.
    pub times: Vec<Timing>,
}

/// The bits that one field, type or kind of overhead took.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// What it is.
    pub kind: ShareKind,
    /// The type, or the kind of overhead.
    pub name: String,
    /// A component's field. Without one, the bits say which of its fields changed.
    pub field: Option<String>,
    /// How many.
    pub bits: u64,
}

/// What some bits carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShareKind {
    /// A component as everyone gets it.
    Component,
    /// A component as its owner gets it, or exactly for a client that predicts it.
    Private,
    /// A message or a reply.
    Message,
    /// An effect.
    Effect,
    /// A command.
    Command,
    /// Input, with its claims and acknowledgements.
    Input,
    /// Tickwire's own.
    Overhead,
}

/// The time that one system, or one of Tickwire's stages, took.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// Its name.
    pub name: String,
    /// Whether it is one of the game's systems or hooks.
    pub is_system: bool,
    /// Over all ticks.
    pub seconds: f64,
}

fn shares(rules: &Rules, parts: &FxHashMap<BytePart, u64>, unattributed: i64) -> Vec<Share> {
    let mut rows = BTreeMap::<_, u64>::new();
    for (part, bits) in parts.iter().chain([(&FRAMING, &(unattributed.max(0) as u64))]) {
        let (kind, field) = match *part {
            BytePart::Field(feed, component, field) => {
                let schema = &rules.components[component].schema;
                let kind = if feed == Feed::Shared { ShareKind::Component } else { ShareKind::Private };
                (kind, field.map(|field| &schema.fields[field].path))
            }
            BytePart::Channel(channel) => {
                let kind = match rules.channels[channel].kind {
                    ChannelKind::Message | ChannelKind::Reply => ShareKind::Message,
                    ChannelKind::Command => ShareKind::Command,
                    ChannelKind::Effect => ShareKind::Effect,
                };
                (kind, None)
            }
            BytePart::Input => (ShareKind::Input, None),
            BytePart::Overhead(_) => (ShareKind::Overhead, None),
        };
        *rows.entry((kind, part.name(rules), field)).or_default() += bits;
    }
    let share = |((kind, name, field), bits): ((_, &str, Option<&String>), _)| Share {
        kind,
        name: name.into(),
        field: field.cloned(),
        bits,
    };
    let mut shares: Vec<_> = rows.into_iter().filter(|row| row.1 > 0).map(share).collect();
    shares.sort_by_key(|share| Reverse(share.bits));
    shares
}

impl Profile {
    fn of(rules: &Rules, byte_counts: &ByteCounts, stopwatch: &Stopwatch) -> Self {
        let timing = |(name, is_system, time): &(SystemName, bool, Duration)| Timing {
            name: name.to_string(),
            is_system: *is_system,
            seconds: time.as_secs_f64(),
        };
        Self {
            down: shares(rules, &byte_counts.down, byte_counts.unattributed.0),
            up: shares(rules, &byte_counts.up, byte_counts.unattributed.1),
            times: stopwatch.laps.iter().map(timing).collect(),
        }
    }
}

/// The profile.
impl Server {
    /// Starts to count where bytes and time go. `clock` gives the time since any fixed start. Counting
    /// bytes takes about as long as every client takes to read them.
    pub fn start_profile(&mut self, clock: impl Fn() -> Duration + Send + 'static) {
        self.simulation.stopwatch.clock = Some(Box::new(clock));
        self.start_counting_bytes();
    }

    /// Where bytes and time have gone since [`start_profile`](Self::start_profile). Before that it is empty.
    pub fn profile(&self) -> Profile {
        Profile::of(&self.rules, &self.byte_counts(), &self.simulation.stopwatch)
    }
}
