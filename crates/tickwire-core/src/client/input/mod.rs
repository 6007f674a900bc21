//! Second in a frame: the player's input. The `clock` says which ticks are due, the `sampler` makes one input for
//! each, and the `window` of them goes to the server in a datagram that also acknowledges state. `losses` decide how
//! early, and how often.

mod clock;
mod losses;
mod sampler;
mod window;

pub use sampler::InputSampler;

use crate::base::{Cadence, Moment, Tick, expand};
use crate::client::connection::{FrameContext, ServerConnection};
use crate::game::Rules;
use crate::model::AckWindow;
use crate::protocol::{InputHeader, LateArrival, STAMPS_PER_TICK, SendSummary, TickInput, size_limit};
use clock::InputClock;
use losses::LossMonitor;
use window::InputWindow;

/// Stamps count from a whole wrap before time zero, so that an early one is not cut short.
const STAMP_ORIGIN: f64 = 65_536.0;
/// An input that has not changed for this long is idle.
const IDLE_MS: u64 = 2_000;

/// Times are this client's own, in ticks.
pub struct InputSender {
    cadence: Cadence,
    pub clock: InputClock,
    pub window: InputWindow,
    /// The last tick whose input was sampled.
    pub tick: Tick,
    pub losses: LossMonitor,
    /// The mean time from sampling a changed input to sending it.
    pub sending: f64,
    /// The last stamp sent, in full, and when.
    stamp: u64,
    last_sent: Option<f64>,
    /// Ticks sampled since then, and when the first of those that was a change was.
    unsent_ticks: u64,
    unsent_change: Option<f64>,
    last_input: Vec<i32>,
    last_change: f64,
    /// How many more ticks the last datagram spoke for.
    standing: u64,
    /// For each of the screen's late arrivals, the last tick that had been sampled when it was noted.
    late_since: Vec<Tick>,
}

impl InputSender {
    pub fn new(cadence: Cadence) -> Self {
        Self {
            cadence,
            clock: InputClock::new(cadence),
            window: InputWindow::default(),
            tick: Tick(0),
            losses: LossMonitor::default(),
            sending: 0.0,
            stamp: 0,
            last_sent: None,
            unsent_ticks: 0,
            unsent_change: None,
            last_input: Vec::new(),
            last_change: 0.0,
            standing: 0,
            late_since: Vec::new(),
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

    /// Ticks that may go by without a datagram, while the input does not change and nothing is lost.
    fn quiet_ticks(&self, rules: &Rules, now: f64) -> u64 {
        if self.losses.is_lossy(now) {
            0
        } else {
            (self.cadence.tick_rate / rules.settings.input.send_rate).max(1) - 1
        }
    }

    /// Whether a tick has nothing but its input, so that the server can repeat the last in its place. Otherwise a tick
    /// can only wait for a datagram if the clock is further ahead, which an idle player does not feel.
    fn can_stand(rules: &Rules) -> bool {
        !rules.input_perceived && rules.claimed.is_empty()
    }

    fn is_idle(&self, now: f64) -> bool {
        now - self.last_change > self.cadence.ticks(IDLE_MS) as f64
    }

    /// Brings the clock to this frame. Returns the tick that is due, with its fraction, once that is known.
    pub fn advance_clock(&mut self, context: &FrameContext<'_>, acks: AckWindow) -> Option<f64> {
        let now = self.cadence.to_ticks(context.now);
        self.losses.update(self.cadence, now, acks);
        let waits = !Self::can_stand(context.rules) && self.is_idle(now);
        let waiting = if waits { self.quiet_ticks(context.rules, now) } else { 0 };
        self.clock.advance(now, self.cadence.to_ticks(context.elapsed), self.losses.repeats(now), waiting)
    }

    pub fn push(&mut self, input: TickInput, context: &mut FrameContext<'_>) {
        if self.last_input.is_empty() || !input.repeats(context.rules, &self.last_input) {
            self.last_change = self.cadence.to_ticks(context.now);
            self.unsent_change.get_or_insert(self.last_change);
        }
        self.last_input.clone_from(&input.input);
        self.tick = input.tick;
        self.window.entries.push_back(input);
        self.unsent_ticks += 1;
        context.stats.inputs_sent += 1;
    }

    /// Notes that the datagrams between two acknowledgements came after `moment` was drawn, and forgets what the server
    /// has heard of.
    pub fn note_late(
        &mut self,
        all: &mut Vec<LateArrival>,
        moment: Option<Moment>,
        [before, now]: [AckWindow; 2],
    ) {
        let heard = self.late_since.partition_point(|tick| *tick < self.window.acknowledged);
        let forgotten = heard.max(all.len().saturating_sub(64));
        all.drain(..forgotten);
        self.late_since.drain(..forgotten);
        let Some(moment) = moment else { return };
        let is_new =
            |sequence: &u64| now.has(*sequence) == Some(true) && before.has(*sequence) == Some(false);
        let sequences = (now.newest.saturating_sub(64)..=now.newest).filter(is_new);
        all.extend(sequences.map(|sequence| LateArrival { sequence, moment }));
        self.late_since.resize(all.len(), self.tick);
    }

    /// Ends a frame.
    pub fn send_if_due(
        &mut self,
        context: &mut FrameContext<'_>,
        connection: &mut ServerConnection,
        acks: AckWindow,
        is_clock_running: bool,
        has_ticked: bool,
    ) {
        let now = self.cadence.to_ticks(context.now);
        let quiet = self.quiet_ticks(context.rules, now);
        if has_ticked {
            let may_wait =
                quiet.min(if Self::can_stand(context.rules) { self.standing } else { self.clock.slack() });
            // A change is repeated while the clock has the time for that. A command's packet may as well carry the input.
            let is_news = self.unsent_change.is_some()
                || now - self.last_change < self.losses.repeats(now) as f64 + 0.5;
            if is_news || self.unsent_ticks > may_wait || connection.commands.outbox.backlog() > 0 {
                self.send(context, connection, acks);
            }
            return;
        }
        // Ticks have stopped, or have yet to begin.
        let period = if is_clock_running { quiet as f64 + 2.0 } else { 1.0 };
        if self.last_sent.is_none_or(|last| now - last >= period - 0.01) {
            self.send(context, connection, acks);
            connection.commands.end_tick(&mut connection.transport, context.stats);
        }
    }

    /// Sends the inputs and the acknowledgement.
    pub fn send(
        &mut self,
        context: &mut FrameContext<'_>,
        connection: &mut ServerConnection,
        acks: AckWindow,
    ) {
        let now = self.cadence.to_ticks(context.now);
        self.last_sent = Some(now);
        let transport = &mut connection.transport;
        // On a narrow uplink the next datagram will say all this too, and be fresher.
        if transport.datagram_room(self.cadence.to_duration(1.0)) == 0 {
            return;
        }
        self.stamp = (now * STAMPS_PER_TICK as f64 + STAMP_ORIGIN) as u64;
        self.standing = if Self::can_stand(context.rules) { self.quiet_ticks(context.rules, now) } else { 0 };
        if let Some(since) = self.unsent_change.take() {
            self.sending += (now - since - self.sending) / 16.0;
        }
        let late = connection.commands.screen.late.clone();
        let header = InputHeader { stamp: self.stamp as u16, acks, standing: self.standing as u32, late };
        let recent = std::mem::take(&mut self.unsent_ticks).max(1) + self.losses.repeats(now).max(3);
        let datagram = self.window.write(context.rules, &header, recent as usize, size_limit(transport));
        context.stats.bytes_sent += connection.commands.fragmenter.send(datagram, transport) as u64;
    }
}
