//! What matches report: who has come and gone, who wants to move, and that they have ended.

use super::Router;
use super::finding::{Asker, Destination};
use super::hosted::{Order, Report};
use super::listing::Membership;
use super::queue::Seeker;
use super::visitors::CLOSING;
use crate::base::{ClientId, Reason};
use crate::model::MatchRequest;
use crate::server::{Notice, Referral};

impl Router {
    pub(super) fn read_report(&mut self, code: &str, report: Report) {
        match report {
            Report::Notice(notice) => self.read_notice(code, notice),
            Report::Released(released) => self.add_mover(released.0, released.1, released.2),
            Report::Ended(reason, closing, orders) => {
                self.closing.adopt(closing, self.closing_time(CLOSING));
                self.stats.failed += u64::from(reason == Reason::MatchFailed);
                for (id, member) in self.listings.remove(code).into_iter().flat_map(|listing| listing.members)
                {
                    self.resumable.remove(&member.resume);
                    self.queue.remove(&Seeker::Member(code.into(), id));
                }
                for order in orders.try_iter() {
                    if let Order::Admit(arrival) = order {
                        self.refuse(arrival.0, reason.clone());
                    }
                }
            }
        }
    }

    fn read_notice(&mut self, code: &str, notice: Notice) {
        let Some(listing) = self.listings.get_mut(code) else { return };
        match notice {
            Notice::Joined(id, resume, Referral { credentials, place, .. }) => {
                // It may have been banned while it was on its way.
                if let Some(reason) = self.access.ban_on(&credentials) {
                    listing.order(Order::Kick(id, reason));
                }
                self.resumable.insert(resume, code.into());
                listing.members.insert(id, Membership { credentials, place, resume });
            }
            Notice::Left(id) => {
                if let Some(member) = listing.members.remove(&id) {
                    self.resumable.remove(&member.resume);
                    self.queue.remove(&Seeker::Member(code.into(), id));
                }
            }
            Notice::Listing { is_locked, metadata } => {
                listing.info.locked = is_locked;
                listing.info.metadata = metadata;
            }
            Notice::End(reason) => listing.end(reason),
            Notice::Request(id, json) => {
                if let Err(reason) = self.move_member(code, id, &json) {
                    self.listings[code].order(Order::RefuseMove(id, reason));
                }
            }
            Notice::Move(players, request) => self.move_together(code, players, &request),
        }
    }

    /// At its own request. It plays on while it queues.
    fn move_member(&mut self, code: &str, id: ClientId, json: &str) -> Result<(), Reason> {
        let listing = &self.listings[code];
        let Some(member) = listing.members.get(&id) else { return Ok(()) };
        let allowed = self.access.authorise(member.credentials.clone(), json, false)?;
        let credentials = allowed.credentials;
        let by_ticket = credentials.is_bound;
        let asker = Asker {
            address: credentials.address,
            game: listing.game,
            is_trusted: by_ticket,
            leaving: Some(code),
        };
        let Some(destination) = self.find(&asker, &allowed.request, 1, by_ticket)?.pop() else {
            return Ok(());
        };
        self.access.use_ticket(allowed.ticket, self.now);
        let seeker = Seeker::Member(code.into(), id);
        self.queue.remove(&seeker);
        match destination {
            Destination::Queue(game, request) => self.enqueue(seeker, credentials, game, &request),
            other => self.listings[code].order(Order::Release(id, (credentials, other).into())),
        }
        Ok(())
    }

    /// At the game's.
    fn move_together(&mut self, code: &str, mut players: Vec<ClientId>, request: &MatchRequest) {
        let listing = &self.listings[code];
        players.sort_unstable();
        players.dedup();
        players.retain(|id| listing.members.contains_key(id));
        if players.is_empty() {
            return;
        }
        let asker = Asker { game: listing.game, leaving: Some(code), ..Asker::OPERATOR };
        let found = self.find(&asker, request, players.len(), false);
        let listing = &self.listings[code];
        match found {
            Ok(destinations) => {
                for (id, destination) in players.into_iter().zip(destinations) {
                    let mut credentials = listing.members[&id].credentials.clone();
                    // In the lobby it would have nowhere to go.
                    credentials.is_bound &= !matches!(destination, Destination::Lobby);
                    listing.order(Order::Release(id, (credentials, destination).into()));
                }
            }
            Err(reason) => {
                for id in players {
                    listing.order(Order::RefuseMove(id, reason.clone()));
                }
            }
        }
    }
}
