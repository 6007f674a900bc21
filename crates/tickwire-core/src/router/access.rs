//! Who may join: tickets, and bans.

use super::Router;
use super::address_limit::subscriber;
use super::hosted::Order;
use crate::base::Reason;
use crate::model::MatchRequest;
use crate::server::{BannedIdentities, Credentials};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::net::IpAddr;
use std::sync::PoisonError;
use std::time::Duration;

const MOST_BANS: usize = 100_000;
const MOST_USED_TICKETS: usize = 1_000_000;

/// What a game's own backend has said of a player, once its signature is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ticket {
    /// No two tickets have the same, and each lets one player in.
    pub id: String,
    /// How much longer it is good for, and so must be remembered.
    pub lasts: Duration,
    /// Who the player is.
    pub identity: String,
    /// Where it goes, or `None` if it may choose. A match with a code that there is not yet is started, in private.
    pub request: Option<MatchRequest>,
}

impl Ticket {
    /// One that leaves the player to choose its match.
    pub fn new(id: impl Into<String>, lasts: Duration, identity: impl Into<String>) -> Self {
        Self { id: id.into(), lasts, identity: identity.into(), request: None }
    }
}

/// Whom to keep out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ban {
    /// Whoever a ticket or the game's admission gives this identity.
    Identity(String),
    /// Whoever connects from this address, or from its IPv6 /64.
    Address(IpAddr),
}

type Verifier = Box<dyn FnMut(&str) -> Result<Ticket, String> + Send>;

#[derive(Default)]
pub struct Access {
    verifier: Option<Verifier>,
    requires_ticket: bool,
    used: HashSet<String>,
    used_until: BTreeSet<(Duration, String)>,
    pub identities: BannedIdentities,
    addresses: HashMap<IpAddr, String>,
}

/// A request, as its ticket leaves it.
pub struct Authorised {
    pub credentials: Credentials,
    pub request: MatchRequest,
    pub ticket: Option<Ticket>,
}

fn rejected<T>(words: &str) -> Result<T, Reason> {
    Err(Reason::Rejected(words.into()))
}

impl Access {
    pub fn ban_on(&self, credentials: &Credentials) -> Option<String> {
        let by_address =
            credentials.address.and_then(|address| self.addresses.get(&subscriber(address)).cloned());
        by_address.or_else(|| self.identities.reason(&credentials.identity))
    }

    pub fn authorise(
        &mut self,
        mut credentials: Credentials,
        json: &str,
        is_new: bool,
    ) -> Result<Authorised, Reason> {
        let mut request = MatchRequest::from_json(json).map_err(Reason::NoMatch)?;
        let ticket = match (request.ticket.take(), &mut self.verifier) {
            (None, _) if is_new && self.requires_ticket => return rejected("this server needs a ticket"),
            (None, _) if credentials.is_bound => {
                return rejected("a ticket chose this match, and only another can change it");
            }
            (None, _) => None,
            (Some(_), None) => return rejected("this server takes no tickets"),
            (Some(text), Some(verify)) => Some(verify(&text).map_err(Reason::Rejected)?),
        };
        if let Some(ticket) = &ticket {
            if self.used.contains(&ticket.id) {
                return rejected("the ticket has been used");
            }
            if self.used.len() >= MOST_USED_TICKETS {
                return Err(Reason::Busy);
            }
            credentials.identity.clone_from(&ticket.identity);
            credentials.is_bound = ticket.request.is_some();
            request = ticket.request.clone().unwrap_or(request);
        }
        match self.ban_on(&credentials) {
            Some(reason) => Err(Reason::Rejected(reason)),
            None => Ok(Authorised { credentials, request, ticket }),
        }
    }

    /// Only once it has got its player somewhere, so that a full server does not waste it.
    pub fn use_ticket(&mut self, ticket: Option<Ticket>, now: Duration) {
        if let Some(Ticket { id, lasts, .. }) = ticket {
            self.used.insert(id.clone());
            self.used_until.insert((now.saturating_add(lasts), id));
        }
    }

    pub fn forget_old(&mut self, now: Duration) {
        while self.used_until.first().is_some_and(|(until, _)| *until < now)
            && let Some((_, id)) = self.used_until.pop_first()
        {
            self.used.remove(&id);
        }
    }
}

/// Who may join.
impl Router {
    /// Has `verify` turn each ticket that a player presents into what it says, or into the reason for refusing it.
    /// The router sees that each is used once. With `are_required`, nobody joins without one.
    pub fn check_tickets(
        &mut self,
        are_required: bool,
        verify: impl FnMut(&str) -> Result<Ticket, String> + Send + 'static,
    ) {
        self.access.verifier = Some(Box::new(verify));
        self.access.requires_ticket = are_required;
    }

    /// Removes whoever it names, and keeps them out while the router lasts. Returns false, having done nothing, for an
    /// empty identity, or if there are 100,000 bans of its kind.
    pub fn ban(&mut self, ban: Ban, reason: &str) -> bool {
        let reason = format!("banned: {reason}");
        let mut identities = self.access.identities.0.write().unwrap_or_else(PoisonError::into_inner);
        let addresses = &mut self.access.addresses;
        match ban {
            Ban::Identity(identity) if !identity.is_empty() && identities.len() < MOST_BANS => {
                identities.insert(identity, reason)
            }
            Ban::Address(address) if addresses.len() < MOST_BANS => {
                addresses.insert(subscriber(address), reason)
            }
            _ => return false,
        };
        drop(identities);
        for listing in self.listings.values() {
            for (id, member) in &listing.members {
                if let Some(reason) = self.access.ban_on(&member.credentials) {
                    listing.order(Order::Kick(*id, reason));
                }
            }
        }
        true
    }

    /// Returns whether there was such a ban.
    pub fn unban(&mut self, ban: &Ban) -> bool {
        let mut identities = self.access.identities.0.write().unwrap_or_else(PoisonError::into_inner);
        match ban {
            Ban::Identity(identity) => identities.remove(identity).is_some(),
            Ban::Address(address) => self.access.addresses.remove(&subscriber(*address)).is_some(),
        }
    }
}
