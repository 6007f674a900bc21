//! Connections that are in no match: those that are new, on their way between two, or waiting in the lobby or the queue.

use super::Router;
use super::finding::{Asker, Destination, no_match};
use super::hosted::Order;
use super::listing::Listing;
use super::queue::Seeker;
use crate::base::{Reason, Transport};
use crate::game::Scripted;
use crate::model::{Lobby, MAX_REQUEST_BYTES};
use crate::protocol::{ClientFrame, Hello, MAX_TOKEN_BYTES, ServerFrame};
use crate::server::{BufferedTransport, Credentials, LONGEST_FRAME, Place, Referral, check_version};
use std::collections::BTreeMap;
use std::time::Duration;

const MOST_VISITORS: usize = 16_384;
const LONGEST_HELLO: usize = MAX_TOKEN_BYTES + MAX_REQUEST_BYTES + 128;
/// How long a visitor may wait in the lobby or the queue without asking for anything.
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// The least time between two requests of one that waits.
const REQUEST_GAP: Duration = Duration::from_millis(100);
const LOBBY_PERIOD: Duration = Duration::from_secs(1);
const MOST_LISTED: usize = 200;
/// The frames of its last match that one update passes over.
const MOST_SKIPPED: usize = 256;
const MOST_UNSENT: usize = 2 << 20;
/// How long a connection that is ending has to carry what waits for it.
pub const CLOSING: Duration = Duration::from_secs(5);

enum Stage {
    Version,
    Hello,
    /// It has been told that it is moving, and is yet to say hello again.
    Moving(Destination),
    Waiting(Hello),
}

struct Visitor {
    peer: BufferedTransport,
    stage: Stage,
    credentials: Credentials,
    deadline: Duration,
    next_request: Duration,
    /// The version of the lobby that it was last sent, and its place in the queue.
    told: Option<(u64, Option<usize>)>,
}

#[derive(Default)]
pub struct Visitors {
    all: BTreeMap<u64, Visitor>,
    last_number: u64,
    /// The list as JSON, and a count of its changes.
    lobby: (String, u64),
    next_lobby: Duration,
}

impl Visitors {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

impl Router {
    fn timeout(&self) -> Duration {
        Duration::from_millis(self.games[0].0.settings().connection.timeout_ms)
    }

    fn keep(&mut self, peer: BufferedTransport, stage: Stage, credentials: Credentials) {
        // Its time starts with the next update, since `now` may be long past.
        let visitor = Visitor {
            peer,
            stage,
            credentials,
            deadline: Duration::MAX,
            next_request: Duration::ZERO,
            told: None,
        };
        self.visitors.last_number += 1;
        self.visitors.all.insert(self.visitors.last_number, visitor);
    }

    pub(super) fn add_visitor(&mut self, transport: Box<dyn Transport>) {
        let peer = BufferedTransport::new(transport, false);
        if self.visitors.len() >= MOST_VISITORS {
            return self.refuse(peer, Reason::Full);
        }
        self.keep(peer, Stage::Version, Credentials::default());
    }

    pub(super) fn add_mover(
        &mut self,
        mut peer: BufferedTransport,
        credentials: Credentials,
        destination: Destination,
    ) {
        peer.outbox.push(&ServerFrame::Moving);
        self.keep(peer, Stage::Moving(destination), credentials);
    }

    pub(super) fn refuse(&mut self, peer: BufferedTransport, reason: Reason) {
        self.stats.refused += 1;
        if self.now >= self.next_warning {
            self.next_warning = self.now + Duration::from_secs(1);
            tracing::warn!(reason = ?reason, "refused a connection; others within a second are counted, not logged");
        }
        self.closing.add(peer, reason, self.closing_time(CLOSING));
    }

    pub(super) fn poll_visitors(&mut self) {
        for (number, mut visitor) in std::mem::take(&mut self.visitors.all) {
            match self.poll_visitor(number, &mut visitor) {
                Ok(None) => {
                    visitor.peer.flush(usize::MAX);
                    self.visitors.all.insert(number, visitor);
                }
                Ok(Some((code, hello, place))) => self.refer(visitor, &code, hello, place),
                Err(reason) => {
                    self.queue.remove(&Seeker::Visitor(number));
                    if matches!(visitor.stage, Stage::Waiting(_)) {
                        self.closing.add(visitor.peer, reason, self.closing_time(CLOSING));
                    } else {
                        self.refuse(visitor.peer, reason);
                    }
                }
            }
        }
    }

    /// Gives its match, once it has one. It has no place there if it is resuming.
    fn poll_visitor(
        &mut self,
        number: u64,
        visitor: &mut Visitor,
    ) -> Result<Option<(String, Hello, Option<Place>)>, Reason> {
        if visitor.deadline == Duration::MAX {
            visitor.deadline = self.now + self.timeout();
        }
        let longest = if matches!(visitor.stage, Stage::Moving(_)) { LONGEST_FRAME } else { LONGEST_HELLO };
        visitor.peer.fill(longest * 2);
        for _ in (0..MOST_SKIPPED).take_while(|_| self.now >= visitor.next_request) {
            let Some(frame) = visitor.peer.inbox.next(longest).map_err(|_| Reason::Malformed)? else { break };
            let (hello, destination) = match (&visitor.stage, frame) {
                (_, ClientFrame::Goodbye) => return Err(Reason::Left),
                (Stage::Version, ClientFrame::Version(version)) => {
                    check_version(version)?;
                    visitor.stage = Stage::Hello;
                    continue;
                }
                (Stage::Hello, ClientFrame::Hello(hello @ Hello { resume: Some(resume), .. })) => {
                    let code = self.resumable.get(&resume.token).ok_or(Reason::NothingToResume)?;
                    return Ok(Some((code.clone(), hello, None)));
                }
                (Stage::Hello, ClientFrame::Hello(hello)) => {
                    let destination = self.greet(visitor, &hello)?;
                    (hello, destination)
                }
                (Stage::Moving(_), ClientFrame::Hello(hello)) => {
                    let Stage::Moving(destination) = std::mem::replace(&mut visitor.stage, Stage::Hello)
                    else {
                        continue;
                    };
                    (hello, destination)
                }
                (Stage::Moving(_), _) => continue,
                (Stage::Waiting(hello), ClientFrame::Move(json)) => {
                    let hello = hello.clone();
                    let json = json.to_string();
                    visitor.next_request = self.now + REQUEST_GAP;
                    match self.seek(visitor, &hello, &json, false) {
                        Ok(destination) => (hello, destination),
                        Err(reason) => {
                            visitor.peer.outbox.push(&ServerFrame::MoveRefused(reason));
                            break;
                        }
                    }
                }
                _ => return Err(Reason::Malformed),
            };
            self.queue.remove(&Seeker::Visitor(number));
            match destination {
                Destination::Match(code, place) => {
                    return Ok(Some((code, Hello { resume: None, ..hello }, Some(place))));
                }
                Destination::Queue(game, request) => {
                    self.enqueue(Seeker::Visitor(number), visitor.credentials.clone(), game, &request);
                }
                Destination::Lobby => {}
            }
            visitor.stage = Stage::Waiting(Hello { resume: None, ..hello });
            visitor.deadline = self.now + LONGEST_WAIT;
            visitor.told = None;
            break;
        }
        self.check_visitor(visitor).map(|()| None)
    }

    fn check_visitor(&self, visitor: &Visitor) -> Result<(), Reason> {
        let is_waiting = matches!(visitor.stage, Stage::Waiting(_));
        if visitor.peer.transport.is_closed() {
            Err(Reason::Lost)
        } else if self.is_closed || self.is_draining && is_waiting {
            Err(Reason::Closing)
        } else if let Some(reason) = self.access.ban_on(&visitor.credentials) {
            Err(Reason::Rejected(reason))
        } else if visitor.peer.outbox.backlog() > MOST_UNSENT && is_waiting {
            Err(Reason::TooSlow)
        } else if self.now <= visitor.deadline {
            Ok(())
        } else if is_waiting {
            no_match("waited for ten minutes")
        } else {
            Err(Reason::TimedOut)
        }
    }

    fn greet(&mut self, visitor: &mut Visitor, hello: &Hello) -> Result<Destination, Reason> {
        if hello.token.len() > MAX_TOKEN_BYTES {
            return Err(Reason::Malformed);
        }
        if !self.is_admitting && !self.is_closed {
            return Err(Reason::Busy);
        }
        visitor.credentials.token.clone_from(&hello.token);
        visitor.credentials.address =
            visitor.peer.transport.peer_address().map(|address| address.ip().to_canonical());
        self.seek(visitor, hello, &hello.request, true)
    }

    fn seek(
        &mut self,
        visitor: &mut Visitor,
        hello: &Hello,
        json: &str,
        is_new: bool,
    ) -> Result<Destination, Reason> {
        let allowed = self.access.authorise(visitor.credentials.clone(), json, is_new)?;
        let by_ticket = allowed.credentials.is_bound;
        let its_own = self.games.iter().position(|(_, fingerprint)| *fingerprint == hello.fingerprint);
        let one_it_can_run =
            || self.games.iter().position(|(game, _)| hello.script.is_some() && game.script().is_some());
        let game = its_own.or_else(one_it_can_run).unwrap_or(0);
        let asker =
            Asker { address: allowed.credentials.address, game, is_trusted: by_ticket, leaving: None };
        let destination = self.find(&asker, &allowed.request, 1, by_ticket)?.pop().ok_or(Reason::Full)?;
        self.access.use_ticket(allowed.ticket, self.now);
        visitor.credentials = allowed.credentials;
        Ok(destination)
    }

    /// Hands a visitor to its match.
    fn refer(&mut self, visitor: Visitor, code: &str, mut hello: Hello, place: Option<Place>) {
        let Visitor { mut peer, credentials, .. } = visitor;
        let Some(listing) = self.listings.get(code) else {
            return self.refuse(peer, Reason::NoMatch("that match has ended".into()));
        };
        if !self.has_one_match() {
            let tag = peer.transport.tag.map_or(0, |tag| tag.wrapping_add(1));
            let info = serde_json::to_string(&listing.info()).unwrap_or_default();
            peer.transport.tag = Some(tag);
            peer.outbox.push(&ServerFrame::Match { tag, info: &info });
            peer.flush(usize::MAX);
        }
        hello.token.clone_from(&credentials.token);
        let referral =
            place.map(|place| Referral { credentials, place, banned: self.access.identities.clone() });
        listing.order(Order::Admit((peer, hello, referral).into()));
    }

    /// For one whose turn in the queue has come.
    pub(super) fn refer_waiting(&mut self, number: u64, code: &str, place: Place) {
        let Some(visitor) = self.visitors.all.remove(&number) else { return };
        if let Stage::Waiting(hello) = &visitor.stage {
            let hello = hello.clone();
            self.refer(visitor, code, hello, Some(place));
        }
    }

    fn lobby(&self) -> Lobby {
        let mut listed: Vec<_> =
            self.listings.values().filter(|it| !it.info.private && !it.is_ending).collect();
        listed
            .sort_by_key(|listing| (!listing.is_open(1, false), std::cmp::Reverse(listing.players.taken())));
        let games = self
            .games
            .iter()
            .map(|(game, _)| (game.name().into(), game.declarations().options.iter().cloned().collect()));
        Lobby {
            games: games.collect(),
            matches: listed.into_iter().take(MOST_LISTED).map(Listing::info).collect(),
            queued: None,
        }
    }

    /// Tells those who wait how things stand, which also keeps their connections alive.
    pub(super) fn send_lobby(&mut self) {
        let is_due = self.now >= self.visitors.next_lobby;
        let is_told = |visitor: &Visitor| {
            let has_room = visitor.peer.outbox.backlog() == 0;
            matches!(visitor.stage, Stage::Waiting(_)) && has_room && (is_due || visitor.told.is_none())
        };
        if !self.visitors.all.values().any(is_told) {
            return;
        }
        let json = serde_json::to_string(&self.lobby()).unwrap_or_default();
        let Visitors { all, lobby, next_lobby, .. } = &mut self.visitors;
        if lobby.0 != json {
            *lobby = (json, lobby.1 + 1);
        }
        if is_due {
            *next_lobby = self.now + LOBBY_PERIOD;
        }
        for (number, visitor) in all.iter_mut().filter(|(_, visitor)| is_told(visitor)) {
            let queued = self.queue.has(&Seeker::Visitor(*number)).then(|| self.queue.len());
            let news = (if queued.is_some() { 0 } else { lobby.1 }, queued);
            let in_queue =
                queued.and_then(|_| serde_json::to_string(&Lobby { queued, ..Lobby::default() }).ok());
            let is_known = visitor.told.replace(news) == Some(news);
            visitor.peer.outbox.push(&ServerFrame::Lobby(if is_known {
                ""
            } else {
                in_queue.as_ref().unwrap_or(&lobby.0)
            }));
        }
    }
}
