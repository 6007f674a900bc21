//! Second in a frame: the player's input. The `clock` says which ticks are due, the `sampler` makes one input for
//! each, and the `window` of them goes to the server in a datagram that also acknowledges state.

mod clock;
mod sampler;
mod window;

pub use sampler::InputSampler;

use crate::base::{Cadence, Tick, expand};
use crate::client::connection::{ClientStats, FrameContext, ServerConnection};
use crate::game::Rules;
use crate::model::AckWindow;
use crate::protocol::{STAMPS_PER_TICK, SendSummary, TickInput, size_limit};
use clock::InputClock;
use window::InputWindow;

/// Stamps count from a whole wrap before time zero, so that an early one is not cut short.
const STAMP_ORIGIN: f64 = 65_536.0;
/// How long after a loss the link counts as lossy.
const LOSS_MEMORY_MS: u64 = 10_000;

/// Times are this client's own, in ticks.
pub struct InputSender {
    cadence: Cadence,
    pub clock: InputClock,
    pub window: InputWindow,
    /// The last tick whose input was sampled.
    pub tick: Tick,
    /// The last stamp sent, in full, and when.
    stamp: u64,
    last_sent: Option<f64>,
    /// Ticks sampled since then.
    unsent_ticks: u64,
    /// When state datagrams were last seen to be missing.
    last_loss: f64,
}

impl InputSender {
    pub fn new(cadence: Cadence) -> Self {
        Self {
            cadence,
            clock: InputClock::new(cadence),
            window: InputWindow::default(),
            tick: Tick(0),
            stamp: 0,
            last_sent: None,
            unsent_ticks: 0,
            last_loss: f64::MIN,
        }
    }

    /// Takes what the send on `tick` says of the input: how early it comes, and how much of it has arrived.
    pub fn read_summary(&mut self, tick: Tick, summary: &SendSummary) {
        if let Some(lag) = summary.lag {
            // The lag is modulo 2^16. The stamp that it implies is one of ours, and so near the last.
            let stamp = expand(((tick.0 * STAMPS_PER_TICK) as u16).wrapping_sub(lag), self.stamp);
            self.clock.observe(tick.0 as f64 - (stamp as f64 - STAMP_ORIGIN) / STAMPS_PER_TICK as f64);
        }
        if let Some(ahead) = summary.newest_input {
            self.window.acknowledged =
                self.window.acknowledged.max(Tick(tick.0.saturating_add_signed(ahead.into())));
        }
    }

    /// Ticks from one datagram to the next on a clean link.
    fn spacing(&self, rules: &Rules) -> u64 {
        (self.cadence.tick_rate / rules.settings.input.send_rate).max(1)
    }

    /// Brings the clock to this frame. Returns the tick that is due, with its fraction, once that is known.
    pub fn advance_clock(&mut self, context: &FrameContext<'_>, acks: AckWindow) -> Option<f64> {
        let now = self.cadence.to_ticks(context.now);
        let missing = acks.missing.count_ones();
        if missing > 0 {
            self.last_loss = now;
        }
        let margin = self.spacing(context.rules).max(if missing > 1 { 2 } else { 1 });
        self.clock.advance(now, self.cadence.to_ticks(context.elapsed), margin as f64)
    }

    pub fn push(&mut self, input: TickInput, stats: &mut ClientStats) {
        self.tick = input.tick;
        self.window.entries.push_back(input);
        self.unsent_ticks += 1;
        stats.inputs_sent += 1;
    }

    /// Ends a frame. `waited` is how long ago its first tick was due, if it had any.
    pub fn send_if_due(
        &mut self,
        context: &mut FrameContext<'_>,
        connection: &mut ServerConnection,
        acks: AckWindow,
        is_clock_running: bool,
        waited: Option<f64>,
    ) {
        let now = self.cadence.to_ticks(context.now);
        // A clean link batches inputs. A lossy one spends the same ticks on repeating each.
        let is_lossy = now - self.last_loss < self.cadence.ticks(LOSS_MEMORY_MS) as f64;
        let period = if is_lossy { 1 } else { self.spacing(context.rules) };
        if let Some(waited) = waited {
            // A command's packet may as well carry the input.
            if self.unsent_ticks >= period || connection.commands.outbox.backlog() > 0 {
                self.send(context, connection, acks, waited);
            }
            return;
        }
        let period = if is_clock_running { period as f64 } else { 1.0 };
        if self.last_sent.is_none_or(|last| now - last >= period - 0.01) {
            // Before the clock starts, the stamp allows for the wait that an input would have for a frame.
            let waited = if is_clock_running { 0.0 } else { self.cadence.to_ticks(context.elapsed) };
            self.send(context, connection, acks, waited);
            connection.commands.end_tick(&mut *connection.transport, context.stats);
        }
    }

    /// Sends the inputs and the acknowledgement, stamped as if `waited` ticks ago.
    pub fn send(
        &mut self,
        context: &mut FrameContext<'_>,
        connection: &mut ServerConnection,
        acks: AckWindow,
        waited: f64,
    ) {
        let now = self.cadence.to_ticks(context.now);
        let waited = waited.min(context.rules.settings.prediction.steps_per_frame as f64);
        self.stamp = ((now - waited) * STAMPS_PER_TICK as f64 + STAMP_ORIGIN) as u64;
        self.last_sent = Some(now);
        self.unsent_ticks = 0;
        let transport = &mut *connection.transport;
        // On a narrow uplink the next datagram will say all this too, and be fresher.
        if transport.datagram_room(self.cadence.to_duration(1.0)) == 0 {
            return;
        }
        let datagram = self.window.write(context.rules, self.stamp as u16, acks, size_limit(transport));
        context.stats.bytes_sent += connection.commands.fragmenter.send(datagram, transport) as u64;
    }
}
