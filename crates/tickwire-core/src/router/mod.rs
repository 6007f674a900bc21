//! Many matches behind one door. Each is a `Server`, and the [`Router`] only decides which one a connection goes to.
//!
//! A new connection is one of the `visitors` until `finding` has a place for it, perhaps after a wait in the `queue`.
//! The router knows each match by a `listing`, and speaks to the `hosted` match by channels, so that this can run on
//! any thread. `access` has tickets and bans, and `address_limit` what one address may do.

mod access;
mod address_limit;
mod finding;
mod hosted;
mod listing;
mod members;
mod queue;
mod visitors;

pub use access::{Ban, Ticket};
pub use hosted::{HostedMatch, Progress};
pub use listing::Member;

use crate::base::{ClientId, Reason, Tick, Transport};
use crate::game::Game;
use crate::model::{GameError, MatchInfo, MatchRequest};
use crate::protocol::ResumeToken;
use crate::server::{ClosingConnections, Server};
use access::Access;
use address_limit::AddressLimit;
use finding::Asker;
use hosted::{Order, Report};
use listing::Listing;
use queue::Queue;
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use std::collections::{BTreeMap, HashMap};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use visitors::Visitors;

/// With its match's code.
type MatchReport = (String, Report);

/// How often a router with no match running wants an update.
const PERIOD: Duration = Duration::from_micros(16_667);
/// How often it goes through all matches and all who wait.
const CHORES: Duration = Duration::from_millis(250);
/// How long a match that was made for players yet to come waits for the first.
const RESERVED: Duration = Duration::from_secs(60);

/// What a router has done since it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct RouterStats {
    /// The most matches at once.
    pub peak: u64,
    /// Matches started.
    pub started: u64,
    /// Those that a panic or an endless script ended.
    pub failed: u64,
    /// Connections that it turned away before they reached a match.
    pub refused: u64,
}

/// Runs many matches, of one game or several, and finds each new connection its own. Use it as you would a [`Server`].
///
/// ```
/// use std::time::Duration;
/// use tickwire::matches::{MatchRequest, Router};
/// use tickwire::{MemoryTransport, prelude::*};
///
/// let game = Game::new("duel").configure(|settings| settings.matches.max = 100);
/// let mut router = Router::new([game.clone()], [0; 32])?;
/// let mut client = Client::new(&game)?;
/// let (near, far) = MemoryTransport::pair();
/// router.accept(far);
/// client.join(near, b"", &MatchRequest::private());
/// for frame in 0..10 {
///     let now = Duration::from_secs(frame) / 60;
///     client.update(now);
///     router.update(now);
/// }
/// assert_eq!(client.current_match().unwrap().code, router.matches()[0].code);
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[doc(alias = "matchmaker", alias = "rooms")]
pub struct Router {
    /// Each with its fingerprint.
    games: Vec<(Game, u64)>,
    listings: BTreeMap<String, Listing>,
    /// The matches that [`update`](Self::update) runs, each with when it is next due.
    hosted: Vec<(HostedMatch, Duration)>,
    reports: (Sender<MatchReport>, Receiver<MatchReport>),
    visitors: Visitors,
    queue: Queue,
    /// The match that each player would resume in.
    resumable: HashMap<ResumeToken, String>,
    closing: ClosingConnections,
    access: Access,
    creations: AddressLimit,
    guesses: AddressLimit,
    secrets: ChaCha20Rng,
    is_admitting: bool,
    is_draining: bool,
    is_closed: bool,
    stats: RouterStats,
    now: Duration,
    next_chores: Duration,
    next_warning: Duration,
}

impl Router {
    /// Codes, seeds and each match's own secrets come from `entropy`, as for [`Server::new`]. The first game is the
    /// one for a client that names none, and its `matches` settings set the limits.
    pub fn new(games: impl IntoIterator<Item = Game>, entropy: [u8; 32]) -> Result<Self, GameError> {
        let with_fingerprint = |game: Game| game.rules().map(|rules| (game.clone(), rules.fingerprint));
        let games = games.into_iter().map(with_fingerprint).collect::<Result<Vec<_>, _>>()?;
        let refuse = |problem: &str| Err(GameError::Declaration(problem.into()));
        let Some((first, _)) = games.first() else { return refuse("a router needs a game") };
        let settings = first.settings().matches.clone();
        if games.len() > 1 && settings.max == 1 {
            return refuse("several games need `matches.max` above 1");
        }
        if (1..games.len()).any(|at| games[..at].iter().any(|other| other.0.name() == games[at].0.name())) {
            return refuse("two of the games have one name");
        }
        let mut router = Self {
            games,
            listings: BTreeMap::new(),
            hosted: Vec::new(),
            reports: channel(),
            visitors: Visitors::default(),
            queue: Queue::default(),
            resumable: HashMap::new(),
            closing: ClosingConnections::default(),
            access: Access::default(),
            creations: AddressLimit::new(settings.creations_per_minute),
            guesses: AddressLimit::new(settings.guesses_per_minute),
            secrets: ChaCha20Rng::from_seed(entropy),
            is_admitting: true,
            is_draining: false,
            is_closed: false,
            stats: RouterStats::default(),
            now: Duration::ZERO,
            next_chores: Duration::ZERO,
            next_warning: Duration::ZERO,
        };
        router.keep_one_match();
        Ok(router)
    }

    /// Takes a new connection.
    pub fn accept(&mut self, transport: impl Transport) {
        self.add_visitor(Box::new(transport));
    }

    /// Routes what has arrived, and runs each match's ticks that are due by `now`. Returns when to call it again.
    pub fn update(&mut self, now: Duration) -> Duration {
        self.route(now);
        let mut next = now + PERIOD;
        for (mut hosted, mut due) in std::mem::take(&mut self.hosted) {
            if due <= now || due == Duration::MAX && hosted.has_orders() {
                due = match hosted.update(now) {
                    Progress::Due(due) => due,
                    Progress::Idle => Duration::MAX,
                    Progress::Over => {
                        hosted.close();
                        continue;
                    }
                };
            }
            next = next.min(due);
            self.hosted.push((hosted, due));
        }
        next
    }

    fn route(&mut self, now: Duration) {
        self.now = self.now.max(now);
        while let Ok((code, report)) = self.reports.1.try_recv() {
            self.read_report(&code, report);
        }
        self.keep_one_match();
        self.poll_visitors();
        if self.now >= self.next_chores {
            self.next_chores = self.now + CHORES;
            self.end_empty_matches();
            self.match_queue();
            self.send_lobby();
            self.access.forget_old(self.now);
            self.creations.forget_old(self.now);
            self.guesses.forget_old(self.now);
        }
        self.closing.flush(self.closing_time(Duration::ZERO));
    }

    /// Connections that are closing count in ticks, which here are milliseconds.
    fn closing_time(&self, later: Duration) -> Tick {
        Tick((self.now + later).as_millis() as u64)
    }

    fn has_one_match(&self) -> bool {
        self.games[0].0.settings().matches.max == 1
    }

    /// Every match that has not been told to end, private ones too.
    pub fn matches(&self) -> Vec<MatchInfo> {
        self.listings.values().filter(|listing| !listing.is_ending).map(Listing::info).collect()
    }

    /// Those who play in a match or watch it.
    pub fn members(&self, code: &str) -> Vec<Member> {
        self.listing(code).map(Listing::members).unwrap_or_default()
    }

    /// A match's server, once its first update has started it.
    pub fn server(&mut self, code: &str) -> Option<&mut Server> {
        self.hosted.iter_mut().find(|(hosted, _)| hosted.code().eq_ignore_ascii_case(code))?.0.server()
    }

    /// Starts a match with the request's game, options and privacy, and its code if it has one. That waits a minute
    /// for its first player.
    pub fn create(&mut self, request: &MatchRequest) -> Result<MatchInfo, Reason> {
        let code = self.create_for(&Asker::OPERATOR, request)?;
        let listing = self.listings.get_mut(&code).ok_or(Reason::Closing)?;
        listing.kept_until = self.now + RESERVED;
        Ok(listing.info())
    }

    /// Ends a match, whose players receive these words. Returns whether there was one.
    pub fn end(&mut self, code: &str, words: impl Into<String>) -> bool {
        let listing = self.listings.get_mut(&code.to_ascii_uppercase()).filter(|listing| !listing.is_ending);
        listing.map(|listing| listing.end(Reason::MatchEnded(words.into()))).is_some()
    }

    /// Removes a player from a match, and from the server. Returns whether it was there.
    pub fn kick(&mut self, code: &str, player: ClientId, reason: impl Into<String>) -> bool {
        let listing = self.listing(code).filter(|listing| listing.members.contains_key(&player));
        listing.map(|listing| listing.order(Order::Kick(player, reason.into()))).is_some()
    }

    /// Whether new players may join. Those who are here may still resume and move.
    pub fn set_admitting(&mut self, is_admitting: bool) {
        self.is_admitting = is_admitting;
    }

    /// Starts no more matches, and lets the others end. Only a code or a ticket still leads to one.
    pub fn drain(&mut self) {
        self.is_draining = true;
        self.empty_queue();
    }

    /// Ends every match, and tells everyone that the server is closing.
    pub fn close(&mut self) {
        self.is_closed = true;
        self.drain();
        for listing in self.listings.values_mut() {
            listing.end(Reason::Closing);
        }
    }

    /// Whether it has been drained or closed, and its last match and connection have gone.
    pub fn is_finished(&self) -> bool {
        self.is_draining && self.listings.is_empty() && self.visitors.is_empty() && self.closing.is_empty()
    }

    /// What it has done so far.
    pub fn stats(&self) -> RouterStats {
        self.stats
    }

    fn listing(&self, code: &str) -> Option<&Listing> {
        self.listings.get(&code.to_ascii_uppercase())
    }

    fn end_empty_matches(&mut self) {
        let stays = self.has_one_match() && !self.is_draining;
        for listing in self.listings.values_mut().filter(|_| !stays) {
            if !listing.is_empty() {
                let empty_ms = self.games[listing.game].0.settings().matches.empty_ms;
                listing.kept_until = self.now + Duration::from_millis(empty_ms);
            } else if self.now >= listing.kept_until {
                listing.end(Reason::MatchEnded("nobody was in it".into()));
            }
        }
    }
}

/// For a program that runs the matches on threads of its own.
pub trait Hosting {
    /// Does all of an update but run the matches, and gives those that are new.
    fn route_only(&mut self, now: Duration) -> Vec<HostedMatch>;

    /// Has one of its games run new rules, in the matches that there are too.
    fn reload(&mut self, place: usize, game: Game) -> Result<(), GameError>;

    /// Those who are in the lobby or the queue, or are yet to say what they want.
    fn visitors(&self) -> usize;

    /// Whether it has been told to drain.
    fn is_draining(&self) -> bool;
}

impl Hosting for Router {
    fn route_only(&mut self, now: Duration) -> Vec<HostedMatch> {
        self.route(now);
        self.hosted.drain(..).map(|(hosted, _)| hosted).collect()
    }

    fn reload(&mut self, place: usize, game: Game) -> Result<(), GameError> {
        let fingerprint = game.rules()?.fingerprint;
        for listing in self.listings.values().filter(|listing| listing.game == place) {
            listing.order(Order::Reload(game.clone().into()));
        }
        self.games[place] = (game, fingerprint);
        Ok(())
    }

    fn visitors(&self) -> usize {
        self.visitors.len()
    }

    fn is_draining(&self) -> bool {
        self.is_draining
    }
}
