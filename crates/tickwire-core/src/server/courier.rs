//! One client's share of a send, from its interest to its datagrams.

use super::audit::{Subject, audit};
use super::budget::Chooser;
use super::capture::Capture;
use super::code::{Codebook, Coder, Page};
use super::grid::Grid;
use super::history::NONE;
use super::interest::{Interest, Watcher};
use super::origin::Sounding;
use super::pack::{Packer, Source};
use super::profile::Stopwatch;
use super::recipient::Loading;
use super::session::Session;
use super::tables::Offer;
use crate::cadence::Cadence;
use crate::game::Rules;
use crate::protocol::datagram::size_limit;
use crate::protocol::entity::Feed;
use crate::protocol::frames::Down;
use crate::protocol::state::{Header, Summary};
use crate::{Player, Sight, Tick, Viewpoint};
use glam::Vec3;
use hecs::World;
use tickwire_wire::NetId;

/// With less than this to spend, a send would be all header.
const LEAST_BYTES: usize = 24;

/// What a send is the same in for every client.
#[derive(Clone, Copy)]
pub struct Dispatch<'a> {
    pub rules: &'a Rules,
    pub cadence: Cadence,
    pub world: &'a World,
    pub resources: &'a (World, hecs::Entity),
    pub mistakes: &'a crate::game::Mistakes,
    pub capture: &'a Capture,
    pub grid: &'a Grid,
    pub pages: &'a [Page],
    /// The effects since the last send, each with its source's record.
    pub effects: &'a [(u32, Sounding)],
    pub offer: Option<&'a Offer>,
    pub tick: u64,
    pub paused: bool,
}

/// One thread's working memory, which its clients use in turn.
#[derive(Default)]
pub struct Courier {
    pub watch: Stopwatch,
    pub shared_coder: Coder,
    /// Whether it has left anything waiting on a client's stream.
    pub has_backlog: bool,
    private_coder: Coder,
    interest: Interest,
    chooser: Chooser,
    packer: Packer,
}

fn centre(rules: &Rules, world: &World, player: &Player) -> Option<Vec3> {
    let entity = match player.viewpoint {
        Viewpoint::Point(point) => return point.is_finite().then_some(point),
        Viewpoint::Entity(entity) => entity,
        Viewpoint::Character => player.character?,
    };
    rules.locate(world, entity).filter(|centre| centre.is_finite())
}

/// Writes the rich values that are due, and says so once a new client has everything.
fn send_rich(Watcher { rules, capture, .. }: &Watcher<'_>, tick: u64, session: &mut Session) {
    let (Session { link, recipient, mail, .. }, send) = (session, capture.shared.send);
    let feeds = [(&capture.private, &recipient.private), (&capture.shared, &recipient.shared)];
    recipient.rich.sync((rules, &capture.rich), feeds, (send, tick), (link, &mut mail.symbols));
    recipient.loading = match recipient.loading {
        Loading::NotBegun => Loading::Since(send),
        Loading::Since(first)
            if recipient.rich.introduced >= first && !feeds.iter().any(|feed| feed.1.awaits(first)) =>
        {
            link.outbox.push(&Down::Ready(tick));
            Loading::Done
        }
        unchanged => unchanged,
    };
}

impl Courier {
    pub fn begin_send(&mut self) {
        self.private_coder.begin_send();
        self.shared_coder.begin_send();
    }

    pub fn serve(&mut self, send: &Dispatch<'_>, player: &Player, session: &mut Session) {
        let (Dispatch { rules, world, capture, grid, tick, .. }, recipient) = (*send, &mut session.recipient);
        recipient.centre = centre(rules, world, player).or(recipient.centre);
        let sight =
            Sight { world, player, tick: Tick(tick), resources: send.resources, mistakes: send.mistakes };
        let watcher = Watcher { rules, sight, capture, grid, centre: recipient.centre };
        self.update_interest(&watcher, session);
        self.watch.lap("interest");
        let is_heard = |(record, Sounding { owner, origin, .. }): &&(u32, Sounding)| match *record {
            _ if *owner == Some(player.id) => true,
            NONE => origin.is_some_and(|origin| origin.would_interest(&watcher)),
            record => self.interest.holds(grid, record),
        };
        if let Some(offer) = send.offer {
            session.recipient.offer(offer, &mut session.link);
        }
        if rules.perceives && session.recipient.round_trip.start_ping(send.cadence, tick) {
            session.link.outbox.push(&Down::Ping);
        }
        // Rich values go first, since they are among the state that effects and messages speak of.
        send_rich(&watcher, tick, session);
        let age_of = |entity| {
            let record = capture.record(entity);
            let entry = &capture.shared.records[record as usize];
            let is_held = capture.subjects[record as usize].entity == Some(entity)
                && (watcher.owns(record) || self.interest.holds(grid, record));
            is_held.then(|| (capture.shared.send - entry.changed).min(u32::MAX.into()) as u32)
        };
        let Session { link, mail, recipient, .. } = session;
        if !mail.waiting.is_empty() {
            mail.post_waiting(rules, link, &mut recipient.budget.messages, capture.shared.send, &age_of);
        }
        mail.post_effects(
            rules,
            tick,
            send.effects.iter().filter(is_heard).map(|heard| &heard.1),
            link,
            &age_of,
        );
        self.watch.lap("effects and rich state");
        self.send_state(&watcher, send, session);
        // Straight after the state, so that a transport can put both in one packet.
        self.has_backlog |= session.flush();
        self.watch.lap("coding and packing");
        self.audit(&watcher, session);
        self.watch.lap("profiling");
    }

    fn update_interest(
        &mut self,
        watcher: &Watcher<'_>,
        Session { link, recipient, mail, .. }: &mut Session,
    ) {
        let Watcher { rules, capture, grid, .. } = watcher;
        let sees_all = rules.reach.is_none() && rules.filter.is_none() && !capture.has_rooms;
        if !sees_all
            || rules.has_effects
            || !mail.waiting.is_empty()
            || recipient.complete_at != Some(capture.shared.census)
        {
            self.interest.update_shared(watcher, &mut recipient.shared);
            let (turnover, holds_all) =
                (&self.interest.turnover, recipient.shared.held == grid.everywhere.len());
            recipient.complete_at = (sees_all && holds_all).then_some(capture.shared.census);
            link.traffic.sends_capped += u64::from(turnover.capped);
            if std::mem::replace(&mut recipient.capped, turnover.capped) != turnover.capped {
                link.outbox.push(&Down::Capped(turnover.capped));
            }
            if rules.perceives {
                recipient.stays.note(&capture.shared, turnover);
            }
        }
        self.interest.update_private(watcher, &recipient.shared, &mut recipient.private);
    }

    /// Says what the datagrams just sent were for, if the server keeps a profile.
    fn audit(
        &self,
        Watcher { rules, capture, .. }: &Watcher<'_>,
        Session { link, recipient, .. }: &mut Session,
    ) {
        let Some(tab) = &mut link.tab else { return };
        let (private, shared) = (&capture.private, &capture.shared);
        let subjects = [
            Subject {
                feed: Feed::Private,
                history: private,
                table: &private.format.fixed,
                slots: &recipient.private.slots,
            },
            Subject {
                feed: Feed::Shared,
                history: shared,
                table: &recipient.table.0,
                slots: &recipient.shared.slots,
            },
        ];
        for datagram in self.packer.datagrams() {
            audit(rules, &subjects, datagram, tab).expect("the server reads what it wrote");
        }
    }

    fn send_state(&mut self, watcher: &Watcher<'_>, send: &Dispatch<'_>, session: &mut Session) {
        let Dispatch { cadence, paused, pages, .. } = *send;
        let (Watcher { rules, capture, .. }, Session { link, recipient, intake, mail }) = (watcher, session);
        let (send, tick) = (capture.shared.send, cadence.tick_of(capture.shared.send));
        // An acknowledgement may take five seconds; the rewind needs its history's worth.
        let oldest = send.saturating_sub(5 * cadence.state_rate).min(capture.shared.oldest());
        recipient.private.forget(oldest, send);
        recipient.shared.forget(oldest, if rules.perceives { capture.shared.oldest() } else { send });

        recipient.budget.refill();
        self.packer.clear();
        // A transport sends datagrams ahead of its stream, so a stream that has a backlog is left half.
        let room =
            link.transport.datagram_room(std::time::Duration::from_secs(1) / cadence.state_rate as u32)
                >> u32::from(link.outbox.backlog() > 1_024);
        let bytes = recipient.budget.state.left().min(room);
        if bytes < LEAST_BYTES {
            link.traffic.sends_over_budget += 1;
            return;
        }
        // A client that has stopped acknowledging is stalled or cut off. It gets bare headers until it is back.
        let patience = cadence.ticks(1_500) + recipient.round_trip.by_acknowledgements.unwrap_or(0.0) as u64;
        let is_away = tick > recipient.acknowledged_at + patience;
        let with_private = !is_away && !std::mem::take(&mut recipient.crowded_out);
        let summary = Summary {
            paused,
            is_partial: is_away,
            lag: recipient.lag.take(),
            newest_input: Some(intake.inputs.newest)
                .filter(|newest| *newest > 0)
                .map(|newest| newest.wrapping_sub(tick) as i32),
            late_inputs: intake
                .inputs
                .last_late
                .filter(|late| late + cadence.tick_rate > tick)
                .map(|_| link.traffic.inputs_late as u16),
            effect_frames: rules.has_effects.then_some(mail.effect_frames),
            private_slots: with_private.then_some(recipient.private.slots.len() as u32),
        };
        let Sight { world, player, .. } = watcher.sight;
        let character = player.character.and_then(|entity| world.get::<&NetId>(entity).ok().map(|id| *id));
        let character = recipient.character_to_tell(character);
        let mut header = Header {
            sequence: 0,
            send: send as u16,
            table: recipient.table.1,
            character,
            summary: Some(summary),
        };
        let (size, sequence, table) = (size_limit(&*link.transport), recipient.sequence, &recipient.table.0);
        let private = if with_private { &recipient.private.slots[..] } else { &[] };
        let Self { chooser, private_coder, shared_coder, packer, .. } = self;
        let mut pack =
            |packer: &mut Packer, shared_coder: &mut Coder, slots: &[_], chosen: Option<&[bool]>, most| {
                let (history, table_of_private) = (&capture.private, &capture.private.format.fixed);
                let book = Codebook { history, table: table_of_private, ready: &[], coder: private_coder };
                let private = Source { feed: Feed::Private, book, slots: private, chosen: None };
                let book = Codebook { history: &capture.shared, table, ready: pages, coder: shared_coder };
                let mut sources = [private, Source { feed: Feed::Shared, book, slots, chosen }];
                // Only a send that has to choose is packed with no limit.
                header.summary = Some(Summary { is_partial: is_away || most == usize::MAX, ..summary });
                packer.pack(header, sequence, &mut sources, size, most)
            };

        // Clients take their turns on different sends, which evens out the server's work.
        let turn = recipient.turns + u64::from(watcher.sight.player.id.0);
        let is_tiered = rules.reach.as_ref().is_some_and(|reach| reach.tiers.iter().any(|tier| tier.1 > 1));
        if is_tiered {
            chooser.by_tier(watcher, &recipient.shared, turn);
        }
        let shared = if is_away { &[] } else { &recipient.shared.slots[..] };
        if pack(packer, shared_coder, shared, is_tiered.then_some(&chooser.chosen), bytes) {
            recipient.shared.urgency.clear();
        } else {
            link.traffic.sends_over_budget += 1;
            pack(packer, shared_coder, &[], None, usize::MAX);
            let left = bytes.saturating_sub(packer.bytes() + bytes / size * 8);
            chooser.by_tier(watcher, &recipient.shared, turn);
            let insist = recipient.budget.state.is_full() || bytes == room;
            let book = Codebook { history: &capture.shared, table, ready: pages, coder: shared_coder };
            chooser.by_urgency(watcher, book, &mut recipient.shared, left, insist);
            recipient.crowded_out = !private.is_empty() && !chooser.chosen.contains(&true);
            let count = chooser.chosen.iter().rposition(|chosen| *chosen).map_or(0, |last| last + 1);
            pack(packer, shared_coder, &recipient.shared.slots[..count], Some(&chooser.chosen), usize::MAX);
        }

        recipient.depart(tick);
        for datagram in packer.datagrams() {
            recipient.budget.state.spend(link.send_datagram(datagram));
            recipient.sequence += 1;
        }
        for (feed, span) in packer.spans.drain(..) {
            if feed == Feed::Private { &mut recipient.private } else { &mut recipient.shared }
                .log
                .push_back(span);
        }
    }
}
