//! One client's share of a send, from its interest to its datagrams.

use super::capture::{Capture, NONE};
use super::client_state::{Destination, SendState};
use super::encode::{EncodedPage, EncoderCache, LearntTable, StateEncoder};
use super::interest::{Grid, InterestUpdater, Viewer, viewpoint_position};
use super::pack::{AuditedFeed, FeedSource, Packer, SlotChooser, audit_datagram};
use crate::base::{Cadence, Tick};
use crate::game::Rules;
use crate::instrumentation::Stopwatch;
use crate::model::Mistakes;
use crate::protocol::{Feed, SendSummary, ServerFrame, StateHeader, size_limit};
use crate::server::simulation::PendingEffect;
use crate::systems::Sight;
use hecs::{Entity, World};
use std::time::Duration;
use tickwire_wire::NetId;

/// A client that acknowledges nothing for this long is stalled or cut off. It gets bare headers until it is back.
const STALLED_MS: u64 = 1_500;

/// The parts of a send that all clients share.
#[derive(Clone, Copy)]
pub struct SendContext<'a> {
    pub rules: &'a Rules,
    pub cadence: Cadence,
    pub world: &'a World,
    pub resources: &'a (World, Entity),
    pub mistakes: &'a Mistakes,
    pub capture: &'a Capture,
    pub grid: &'a Grid,
    /// What was encoded ahead.
    pub pages: &'a [EncodedPage],
    /// The effects since the last send, each with its source's record.
    pub effects: &'a [(u32, PendingEffect)],
    pub newest_table: Option<&'a LearntTable>,
    pub tick: Tick,
    pub paused: bool,
}

/// One thread's working memory, which its clients use in turn.
#[derive(Default)]
pub struct ClientSender {
    pub stopwatch: Stopwatch,
    pub shared_cache: EncoderCache,
    /// Whether it has left anything waiting on a client's stream.
    pub has_backlog: bool,
    private_cache: EncoderCache,
    interest: InterestUpdater,
    chooser: SlotChooser,
    packer: Packer,
}

/// What one attempt at packing speaks of.
#[derive(Clone, Copy)]
struct PackPlan {
    header: StateHeader,
    /// How many slots of each feed, from the first.
    private_slots: usize,
    shared_slots: usize,
    /// Whether only the shared slots that the chooser picked are sent.
    is_chosen: bool,
    most_bytes: usize,
}

impl ClientSender {
    pub fn begin_send(&mut self) {
        self.private_cache.begin_send();
        self.shared_cache.begin_send();
    }

    pub fn send(&mut self, context: &SendContext<'_>, client: &mut Destination<'_>) {
        let SendContext { rules, world, resources, mistakes, capture, grid, tick, .. } = *context;
        let SendState { interest, stream, .. } = client.state;
        interest.centre = viewpoint_position(rules, world, client.player).or(interest.centre);
        let sight = Sight { world, player: client.player, tick, resources, mistakes };
        let viewer = Viewer { rules, sight, capture, grid, centre: interest.centre };
        if let Some(is_capped) = self.interest.update(&viewer, interest) {
            stream.set_capped(is_capped, client.peer);
        }
        self.stopwatch.lap("interest");
        self.chooser.awaited.get_mut().clear();
        self.write_stream(context, &viewer, client);
        self.stopwatch.lap("effects and rich state");
        self.send_state(context, &viewer, client);
        // Straight after the state, so that a transport can put both in one packet.
        self.has_backlog |= client.state.flush(tick, client.peer);
        self.stopwatch.lap("coding and packing");
        self.audit(context, client);
        self.stopwatch.lap("profiling");
    }

    fn write_stream(&self, context: &SendContext<'_>, viewer: &Viewer<'_>, client: &mut Destination<'_>) {
        let SendContext { rules, cadence, capture, grid, tick, .. } = *context;
        let Destination { player, peer, acknowledgements, state, .. } = client;
        if let Some(table) = context.newest_table {
            state.table.offer(table, peer);
        }
        if rules.perceives && acknowledgements.round_trip.start_ping(cadence, tick) {
            peer.outbox.push(&ServerFrame::Ping);
        }
        // Rich values go first, since they are among the state that effects and messages speak of.
        state.stream.write_rich(viewer, &state.interest, peer);

        let send = capture.shared.send;
        let age_of = |entity| {
            let record = capture.record(entity);
            let is_held = capture.entities[record as usize].entity == Some(entity)
                && (viewer.owns(record) || self.interest.holds(grid, record));
            if is_held {
                self.chooser.awaited.borrow_mut().push(record);
            }
            let age = send.since(capture.shared.changed[record as usize]);
            is_held.then_some(age.min(u32::MAX.into()) as u32)
        };
        let messages = &mut state.stream.messages;
        if !messages.waiting.is_empty() {
            messages.post_waiting(rules, peer, &mut state.budget.messages, send, &age_of);
        }
        let is_heard = |(record, effect): &&(u32, PendingEffect)| match *record {
            _ if effect.owner == Some(player.id) => true,
            NONE => effect.origin.is_some_and(|origin| viewer.would_see(origin)),
            record => self.interest.holds(grid, record),
        };
        let effects = context.effects.iter().filter(is_heard).map(|(_, effect)| effect);
        messages.post_effects(rules, tick, effects, peer, &age_of);
    }

    fn send_state(&mut self, context: &SendContext<'_>, viewer: &Viewer<'_>, client: &mut Destination<'_>) {
        let SendContext { rules, cadence, capture, tick, .. } = *context;
        client.state.interest.forget_old_datagrams(rules, &capture.shared);
        client.state.budget.refill();
        self.packer.clear();
        let capacity = state_capacity(cadence, client);
        let bytes = client.state.budget.state.left().min(capacity);
        if client.state.pacing.skips(bytes) {
            client.peer.traffic.sends_over_budget += 1;
            return;
        }

        let plan = plan_send(context, client, bytes);
        if plan.is_chosen {
            self.chooser.hurry_awaited(&context.capture.shared, &mut client.state.interest.shared);
            self.chooser.by_tier(viewer, &client.state.interest.shared, tier_turn(client));
        }
        if self.pack(context, client, plan) {
            client.state.interest.shared.urgency.clear();
            client.state.pacing.note_whole();
        } else {
            client.peer.traffic.sends_over_budget += 1;
            let at_least_one = client.state.budget.state.is_full() || bytes == capacity;
            self.pack_most_urgent(context, viewer, client, plan, at_least_one);
        }

        client.state.pacing.sends += 1;
        client.acknowledgements.sent(tick, self.packer.datagrams().count());
        for datagram in self.packer.datagrams() {
            client.state.budget.state.spend(client.peer.send_datagram(datagram));
        }
        for (feed, span) in self.packer.spans.drain(..) {
            client.state.interest.slots_mut(feed).log.push_back(span);
        }
    }

    /// For a send that does not fit: the private feed, and then what there is room for of the shared one.
    fn pack_most_urgent(
        &mut self,
        context: &SendContext<'_>,
        viewer: &Viewer<'_>,
        client: &mut Destination<'_>,
        mut plan: PackPlan,
        at_least_one: bool,
    ) {
        let bytes = std::mem::replace(&mut plan.most_bytes, usize::MAX);
        if let Some(summary) = &mut plan.header.summary {
            summary.is_partial = true;
        }
        self.pack(context, client, PackPlan { shared_slots: 0, is_chosen: false, ..plan });
        let headers = bytes / size_limit(&client.peer.transport) * 8;
        let private_bytes = self.packer.bytes();
        let left = bytes.saturating_sub(private_bytes + headers);

        self.chooser.hurry_awaited(&context.capture.shared, &mut client.state.interest.shared);
        self.chooser.by_tier(viewer, &client.state.interest.shared, tier_turn(client));
        let SendState { interest, table, .. } = client.state;
        let encoder = StateEncoder {
            history: &context.capture.shared,
            table: &table.table,
            pages: context.pages,
            cache: &mut self.shared_cache,
        };
        self.chooser.by_urgency(viewer, encoder, &mut interest.shared, left, at_least_one);
        let shared_slots = self.chooser.chosen.iter().rposition(|chosen| *chosen).map_or(0, |last| last + 1);
        self.pack(context, client, PackPlan { shared_slots, is_chosen: true, ..plan });
        let shared_bytes = self.packer.bytes().saturating_sub(private_bytes);
        let private_bytes = (plan.private_slots > 0).then_some(private_bytes);
        client.state.pacing.note_crowded(context.cadence, context.tick, private_bytes, shared_bytes);
    }

    /// Returns whether it all fits.
    fn pack(&mut self, context: &SendContext<'_>, client: &Destination<'_>, plan: PackPlan) -> bool {
        let Capture { private, shared, .. } = context.capture;
        let SendState { interest, table, .. } = &*client.state;
        let private = FeedSource {
            feed: Feed::Private,
            encoder: StateEncoder {
                history: private,
                table: &private.format.fixed,
                pages: &[],
                cache: &mut self.private_cache,
            },
            slots: &interest.private.slots[..plan.private_slots],
            settled: &interest.private.settled,
            chosen: None,
        };
        let shared = FeedSource {
            feed: Feed::Shared,
            encoder: StateEncoder {
                history: shared,
                table: &table.table,
                pages: context.pages,
                cache: &mut self.shared_cache,
            },
            slots: &interest.shared.slots[..plan.shared_slots],
            settled: &interest.shared.settled,
            chosen: plan.is_chosen.then_some(&self.chooser.chosen),
        };
        let sequence = client.acknowledgements.next_sequence;
        let size = size_limit(&client.peer.transport);
        self.packer.pack(plan.header, sequence, &mut [private, shared], size, plan.most_bytes)
    }

    /// Says what the datagrams just sent were for, if the server keeps a profile.
    fn audit(&self, context: &SendContext<'_>, client: &mut Destination<'_>) {
        let Some(byte_counts) = &mut client.peer.byte_counts else { return };
        let Capture { private, shared, .. } = context.capture;
        let SendState { interest, table, .. } = &*client.state;
        let feeds = [
            AuditedFeed {
                feed: Feed::Private,
                history: private,
                table: &private.format.fixed,
                slots: &interest.private.slots,
            },
            AuditedFeed {
                feed: Feed::Shared,
                history: shared,
                table: &table.table,
                slots: &interest.shared.slots,
            },
        ];
        for datagram in self.packer.datagrams() {
            audit_datagram(context.rules, &feeds, datagram, byte_counts)
                .expect("the server reads what it wrote");
        }
    }
}

/// The bytes of state that a client's transport has room for.
fn state_capacity(cadence: Cadence, client: &Destination<'_>) -> usize {
    let room = |sends: u32| {
        client.peer.transport.datagram_room(Duration::from_secs(sends.into()) / cadence.state_rate as u32)
    };
    // A transport sends datagrams ahead of its stream, so a busy stream gets half of the capacity.
    if client.state.stream.has_transfers() {
        // State is better a little late behind the pieces than left out.
        room(2) / 2
    } else if client.peer.outbox.backlog() > 1_024 {
        room(1) / 2
    } else {
        room(1)
    }
}

/// Clients take their turns at far entities on different sends, which evens out the server's work.
fn tier_turn(client: &Destination<'_>) -> u64 {
    client.state.pacing.sends + u64::from(client.player.id.0)
}

/// A send of everything that is due, with its header.
fn plan_send(context: &SendContext<'_>, client: &mut Destination<'_>, most_bytes: usize) -> PackPlan {
    let SendContext { rules, cadence, world, tick, paused, .. } = *context;
    let Destination { player, peer, inputs, acknowledgements, state } = client;
    let round_trip = acknowledgements.round_trip.by_acknowledgements.unwrap_or(0.0) as u64;
    let is_stalled = tick > acknowledgements.last_news + cadence.ticks(STALLED_MS) + round_trip;
    let with_private = !is_stalled && state.pacing.has_room_for_private(tick);
    let private_slots = with_private.then_some(state.interest.private.slots.len());
    let was_late_lately = inputs.last_late.is_some_and(|late| late + cadence.tick_rate > tick);
    let summary = SendSummary {
        paused,
        is_partial: is_stalled,
        lag: acknowledgements.worst_lag.take(),
        newest_input: (inputs.newest > Tick(0)).then(|| inputs.newest.0.wrapping_sub(tick.0) as i32),
        late_inputs: was_late_lately.then_some(peer.traffic.inputs_late as u16),
        effect_frames: rules.has_effects.then_some(state.stream.messages.effect_frames),
        private_slots: private_slots.map(|count| count as u32),
    };
    let character = player.character.and_then(|entity| world.get::<&NetId>(entity).ok().map(|id| *id));
    PackPlan {
        header: StateHeader {
            sequence: 0,
            send: context.capture.shared.send.0 as u16,
            table: state.table.name,
            character: state.pacing.character_to_tell(character, acknowledgements),
            summary: Some(summary),
        },
        private_slots: private_slots.unwrap_or(0),
        shared_slots: if is_stalled { 0 } else { state.interest.shared.slots.len() },
        is_chosen: rules.reach.as_ref().is_some_and(|reach| reach.tiers.iter().any(|tier| tier.1 > 1)),
        most_bytes,
    }
}
