//! Works out a report's figures from what clients and a server counted.
#![allow(missing_docs, reason = "none of it is offered to users")]

use crate::report::*;
use hdrhistogram::Histogram;
use tickwire_core::auditing::Deliveries;
use tickwire_core::{Client, ClientStats, Status, Traffic};
use tickwire_wire::NetId;

/// Durations, for their percentiles.
pub struct Timings(Histogram<u64>);

impl Default for Timings {
    fn default() -> Self {
        Self(Histogram::new(2).expect("two significant figures are allowed"))
    }
}

impl Timings {
    pub fn record(&mut self, time: std::time::Duration) {
        _ = self.0.record(time.as_nanos() as u64);
    }

    pub fn percentiles(&self) -> Percentiles {
        let [p50, p99] = [0.5, 0.99].map(|quantile| self.0.value_at_quantile(quantile) as f64 / 1e6);
        Percentiles { p50, p99 }
    }
}

/// What one client has done after the first two seconds of each connection, which is what its rates come from.
#[derive(Clone, Copy, Default)]
pub struct SteadyRates {
    /// When it was admitted, and its last frame with the bytes down and up by then.
    connection: Option<(f64, f64, u64, u64)>,
    seconds: f64,
    bytes: (u64, u64),
    delay_ms: (f64, u64),
}

impl SteadyRates {
    pub fn is_steady(&self) -> bool {
        self.connection.is_some_and(|(admitted, now, ..)| now - admitted >= 2.0)
    }

    /// Notes a frame.
    pub fn note(&mut self, now: f64, client: &Client, delay_ms: Option<f64>) {
        let ClientStats { bytes_received, bytes_sent, .. } = client.stats();
        let last = self.connection.filter(|_| client.id().is_some());
        self.connection =
            client.id().map(|_| (last.map_or(now, |last| last.0), now, bytes_received, bytes_sent));
        if let Some((_, before, down, up)) = last.filter(|last| last.1 - last.0 >= 2.0) {
            self.seconds += now - before;
            self.bytes = (self.bytes.0 + bytes_received - down, self.bytes.1 + bytes_sent - up);
            self.delay_ms =
                (self.delay_ms.0 + delay_ms.unwrap_or(0.0), self.delay_ms.1 + u64::from(delay_ms.is_some()));
        }
    }
}

/// From one client's counts and the server's: as play stopped, and once all in flight had landed.
pub fn figures_of(
    played: (&ClientStats, &Traffic),
    landed: (&ClientStats, &Traffic),
    rates: &SteadyRates,
    shots: Shots,
    deliveries: Deliveries,
) -> Figures {
    let ((client, server), rate) = (landed, |bytes: u64| bytes as f64 / rates.seconds.max(1e-9));
    let ways =
        [(server.messages_sent, client.messages_received), (client.commands_sent, server.commands_received)];
    Figures {
        bytes_per_client_per_second: rate(rates.bytes.0),
        up_bytes_per_client_per_second: rate(rates.bytes.1),
        inputs: Inputs { sent: played.0.inputs_sent, late: played.1.inputs_late },
        prediction: Prediction {
            checks: played.0.checks,
            rollbacks: played.0.rollbacks,
            handovers: played.0.handovers,
        },
        interpolation: Interpolation {
            samples: played.0.samples,
            starved: played.0.starved,
            delay_ms: rates.delay_ms.0 / rates.delay_ms.1.max(1) as f64,
        },
        effects: Effects {
            delivered: deliveries.effects_predicted,
            cancelled: deliveries.effects_cancelled,
            duplicated: deliveries.effects_duplicated,
            lost: deliveries.effects_lost,
        },
        shadows: Shadows {
            spawned: deliveries.shadows_spawned,
            matched: deliveries.shadows_matched,
            expired: deliveries.shadows_expired,
        },
        messages: Messages {
            sent: ways.iter().map(|way| way.0).sum(),
            delivered: ways.iter().map(|way| way.1).sum(),
            duplicated: deliveries.messages_duplicated,
        },
        shots,
        claims: Claims { made: server.claims_made, rejected: server.claims_rejected },
    }
}

/// Counts summed, and rates averaged over the bots that played long enough to have any.
pub fn total_of(bots: &[BotReport]) -> Figures {
    let mut total = Figures::default();
    let measured =
        bots.iter().filter(|bot| bot.figures.up_bytes_per_client_per_second > 0.0).count().max(1) as f64;
    macro_rules! add {
            ($bot:ident: $($group:ident { $($field:ident)+ })+) => { $($(total.$group.$field += $bot.$group.$field;)+)+ };
        }
    for BotReport { figures: bot, .. } in bots {
        total.bytes_per_client_per_second += bot.bytes_per_client_per_second / measured;
        total.up_bytes_per_client_per_second += bot.up_bytes_per_client_per_second / measured;
        total.interpolation.delay_ms += bot.interpolation.delay_ms / measured;
        add!(bot: inputs { sent late } prediction { checks rollbacks handovers } interpolation { samples starved }
                effects { delivered cancelled duplicated lost } shadows { spawned matched expired }
                messages { sent delivered duplicated } shots { total confirmed fired seen_hits agreed mispredicted } claims { made rejected });
    }
    total
}

pub fn bot_report(bot: usize, client: &Client, disagreement: Option<String>, figures: Figures) -> BotReport {
    let status = match client.status() {
        Status::Connected => "connected".into(),
        Status::Disconnected(reason) => reason.to_string(),
        _ => "not yet admitted".into(),
    };
    BotReport { bot, status, entities: client.view().query::<&NetId>().iter().count(), disagreement, figures }
}
