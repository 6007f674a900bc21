//! One match's server, on whichever thread runs it. Whatever goes wrong in it stops here.

use super::finding::Destination;
use crate::base::{ClientId, Reason};
use crate::game::{Game, Script, Scripted, with_setup};
use crate::model::{GameError, MatchSetup};
use crate::protocol::Hello;
use crate::server::{
    BufferedTransport, ClosingConnections, Credentials, Notice, Referral, Routing, Server, ServerStats,
};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

/// Matches tick on these parts of a second, so that a thread that wakes for one finds others due.
const PHASES: u128 = 240;

/// From the router.
pub enum Order {
    Admit(Box<(BufferedTransport, Hello, Option<Referral>)>),
    Release(ClientId, Box<(Credentials, Destination)>),
    RefuseMove(ClientId, Reason),
    Kick(ClientId, String),
    Reload(Box<Game>),
    End(Reason),
}

/// To the router.
pub enum Report {
    Notice(Notice),
    Released(Box<(BufferedTransport, Credentials, Destination)>),
    /// With its last connections, and the orders that it will never read.
    Ended(Reason, ClosingConnections, Receiver<Order>),
}

/// What a match needs next.
pub enum Progress {
    /// An update at this time.
    Due(Duration),
    /// Nothing, until it has orders: nobody is in it.
    Idle,
    /// To be closed.
    Over,
}

/// How one match's game differs from the router's.
#[derive(Clone)]
pub struct Variation {
    pub setup: MatchSetup,
    /// `None` for a server's only match, which is just as its game says.
    pub seed: Option<u64>,
}

impl Variation {
    fn apply(&self, game: Game) -> Game {
        with_setup(game, self.setup.clone()).configure(|settings| {
            if let Some(seed) = self.seed {
                settings.world.seed = seed;
                // The matches share the threads that there are.
                settings.replication.threads = 1;
            }
        })
    }
}

/// A match that a router has made.
pub struct HostedMatch {
    game: Game,
    variation: Variation,
    entropy: [u8; 32],
    server: Option<Box<Server>>,
    orders: Receiver<Order>,
    next_order: Option<Order>,
    reports: Sender<(String, Report)>,
    is_idle: bool,
    ending: Option<Reason>,
    has_panicked: bool,
    span: tracing::Span,
}

fn words_of(panic: &(dyn Any + Send)) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or("a panic")
}

impl HostedMatch {
    pub(super) fn new(
        game: &Game,
        variation: Variation,
        entropy: [u8; 32],
        orders: Receiver<Order>,
        reports: Sender<(String, Report)>,
    ) -> Self {
        let is_one_of_many = variation.seed.is_some();
        Self {
            span: if is_one_of_many {
                tracing::error_span!("match", code = variation.setup.code)
            } else {
                tracing::Span::none()
            },
            game: variation.apply(game.clone()),
            variation,
            entropy,
            server: None,
            orders,
            next_order: None,
            reports,
            is_idle: true,
            ending: None,
            has_panicked: false,
        }
    }

    /// Its code.
    pub fn code(&self) -> &str {
        &self.variation.setup.code
    }

    /// The name of its game.
    pub fn game_name(&self) -> &str {
        self.game.name()
    }

    /// Once it has started, and unless it has panicked.
    pub fn server(&mut self) -> Option<&mut Server> {
        self.server.as_deref_mut().filter(|_| !self.has_panicked)
    }

    /// Whether its code has panicked.
    pub fn has_panicked(&self) -> bool {
        self.has_panicked
    }

    /// Whether that, or an endless script or a mistake at its start, has ended it.
    pub fn has_failed(&self) -> bool {
        self.ending == Some(Reason::MatchFailed)
    }

    /// Whether it needs an update, though it is idle.
    pub fn has_orders(&mut self) -> bool {
        self.next_order = self.next_order.take().or_else(|| self.orders.try_recv().ok());
        self.next_order.is_some()
    }

    /// Makes its server, unless it has. Its first update does so too.
    pub fn start(&mut self) -> Result<(), GameError> {
        if self.server.is_some() || self.ending.is_some() {
            return Ok(());
        }
        let started = self.guard(|hosted| Server::new(&hosted.game, hosted.entropy)).transpose();
        self.server = started.inspect_err(|_| self.ending = Some(Reason::MatchFailed))?.map(Box::new);
        if let Some(server) = &mut self.server {
            server.routing = Some(Routing::default());
        }
        Ok(())
    }

    /// Runs the game's code, and fails the match if that panics.
    fn guard<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let _within = self.span.clone().entered();
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        let failed = |panic: Box<dyn Any + Send>| {
            self.has_panicked = true;
            self.fail(words_of(&*panic));
        };
        outcome.map_err(failed).ok()
    }

    fn fail(&mut self, cause: &str) {
        tracing::error!(game = self.game.name(), cause, "the match failed");
        self.ending = Some(Reason::MatchFailed);
    }

    /// Carries out the router's orders, and runs the ticks that are due.
    pub fn update(&mut self, now: Duration) -> Progress {
        if let Err(error) = self.start() {
            self.guard(|hosted| hosted.fail(&error.to_string()));
        }
        let Some(mut server) = self.server.take_if(|_| self.ending.is_none()) else { return Progress::Over };
        let progress = self.guard(|hosted| hosted.run(&mut server, now));
        self.pass_on_notices(&mut server);
        self.server = Some(server);
        progress.filter(|_| self.ending.is_none()).unwrap_or(Progress::Over)
    }

    fn run(&mut self, server: &mut Server, now: Duration) -> Progress {
        while self.has_orders()
            && let Some(order) = self.next_order.take()
        {
            self.obey(server, order);
            if self.ending.is_some() {
                return Progress::Over;
            }
        }
        let is_one_of_many = self.variation.seed.is_some();
        if is_one_of_many && server.players().len() == 0 && !server.has_connections() {
            self.is_idle = true;
            return Progress::Idle;
        }
        if std::mem::take(&mut self.is_idle) {
            let second = Duration::from_secs(1).as_nanos();
            server
                .restart_clock(Duration::from_nanos_u128(now.as_nanos() * PHASES / second * second / PHASES));
        }
        let due = server.update(now);
        // A server's only match goes on without the function, since its players have nowhere else to go.
        if let Some(cause) = server.script().filter(|_| is_one_of_many).and_then(Script::runaway) {
            self.fail(&cause);
        }
        Progress::Due(due)
    }

    fn obey(&mut self, server: &mut Server, order: Order) {
        match order {
            Order::Admit(arrival) => server.accept_referred(arrival.0, arrival.1, arrival.2),
            Order::Release(player, next) => {
                if let Some(peer) = server.release(player) {
                    self.pass_on_notices(server);
                    self.report(Report::Released((peer, next.0, next.1).into()));
                }
            }
            Order::RefuseMove(player, reason) => server.refuse_move(player, reason),
            Order::Kick(player, reason) => server.kick(player, reason),
            Order::Reload(game) => {
                let game = self.variation.apply(*game);
                if !server.reload_or_say_why(&game) {
                    match Server::new(&game, self.entropy) {
                        Ok(_) => server.notify(Notice::End(Reason::Restarting)),
                        Err(error) => tracing::error!("{error}"),
                    }
                }
            }
            Order::End(reason) => self.ending = Some(reason),
        }
    }

    fn report(&self, report: Report) {
        _ = self.reports.send((self.code().into(), report));
    }

    fn pass_on_notices(&self, server: &mut Server) {
        for notice in server.routing.iter_mut().flat_map(|routing| routing.notices.drain(..)) {
            self.report(Report::Notice(notice));
        }
    }

    /// Tells its players why it is over, and gives its last figures.
    pub fn close(mut self) -> ServerStats {
        let reason = self.ending.clone().unwrap_or(Reason::Closing);
        let mut closing = ClosingConnections::default();
        let mut stats = ServerStats::default();
        if let Some(mut server) = self.server.take() {
            if reason != Reason::MatchFailed {
                self.guard(|_| server.close_for(reason.clone()));
            }
            closing = server.abandon(&reason);
            stats = server.stats();
            // A game's own values may panic as they are dropped, too.
            self.guard(|_| drop(server));
        }
        let ended = Report::Ended(self.ending.unwrap_or(reason), closing, self.orders);
        _ = self.reports.send((self.variation.setup.code, ended));
        stats
    }
}
