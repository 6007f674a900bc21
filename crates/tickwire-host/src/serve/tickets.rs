//! Checks join tickets: JSON Web Tokens that a game's own backend has signed with a secret that it shares with the server.

use crate::config::{Config, read_secret};
use crate::failure::Failure;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, Validation, decode, get_current_timestamp};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;
use tickwire_core::{MatchRequest, Router, Ticket};

/// How far the backend's clock may be from the server's, in seconds.
const LEEWAY: u64 = 5;
/// Each ticket is remembered until it expires, so none may last longer than this many seconds.
const LONGEST_LIFE: u64 = 86_400;

/// The library checks the times. They are numbers here too, so that one of another type is an error and not absent.
#[derive(Deserialize)]
struct Claims {
    sub: String,
    exp: f64,
    #[serde(rename = "nbf")]
    _not_before: Option<f64>,
    jti: Option<String>,
    #[serde(rename = "match")]
    code: Option<String>,
    game: Option<String>,
    #[serde(default)]
    options: BTreeMap<String, String>,
    #[serde(default)]
    spectate: bool,
    skill: Option<i32>,
    party: Option<String>,
    #[serde(default)]
    party_size: u32,
}

impl Claims {
    /// `None` if it says nothing of where its player goes.
    fn request(&self) -> Option<MatchRequest> {
        let mut request = match (&self.code, self.skill) {
            (Some(code), _) => MatchRequest::code(code),
            (None, Some(skill)) => MatchRequest::queue(skill),
            (None, None) => MatchRequest::quick(),
        };
        if let Some(game) = &self.game {
            request = request.game(game);
        }
        for (name, value) in &self.options {
            request = request.option(name, value);
        }
        if let Some(party) = &self.party {
            request = request.party(party, self.party_size);
        }
        if self.spectate {
            request = request.spectate();
        }
        Some(request).filter(|request| *request != MatchRequest::quick())
    }
}

fn verify(text: &str, key: &DecodingKey, validation: &Validation) -> Result<Ticket, String> {
    let text = text.trim();
    let explain = |error: jsonwebtoken::errors::Error| match error.kind() {
        ErrorKind::ExpiredSignature => "the ticket has expired".into(),
        ErrorKind::ImmatureSignature => "the ticket is not valid yet".into(),
        ErrorKind::InvalidSignature => "the ticket's signature is wrong".into(),
        ErrorKind::InvalidAlgorithm => "the ticket must be signed with HS256".into(),
        ErrorKind::InvalidAudience => "the ticket is for another server".into(),
        ErrorKind::MissingRequiredClaim(claim) => format!("the ticket has no `{claim}`"),
        _ => format!("the ticket cannot be read: {error}"),
    };
    let claims = decode::<Claims>(text, key, validation).map_err(explain)?.claims;
    let lasts = (claims.exp.ceil() as u64).saturating_sub(get_current_timestamp());
    if lasts > LONGEST_LIFE {
        return Err("the ticket lasts over a day; is its `exp` in seconds?".into());
    }
    // With no id of its own, it is known by its signature.
    let id = claims.jti.as_deref().or(text.rsplit('.').next()).unwrap_or_default();
    let mut ticket = Ticket::new(id, Duration::from_secs(lasts + 2 * LEEWAY + 2), &claims.sub);
    ticket.request = claims.request();
    Ok(ticket)
}

/// Does nothing unless there is a secret.
pub fn set_up(router: &mut Router, config: &Config) -> Result<(), Failure> {
    let Some(path) = &config.ticket_secret_file else { return Ok(()) };
    let key = DecodingKey::from_secret(read_secret("tickets.secret_file", path)?.as_bytes());
    let mut validation = Validation::new(Algorithm::HS256);
    validation.leeway = LEEWAY;
    validation.validate_nbf = true;
    if let Some(audience) = &config.ticket_audience {
        validation.set_audience(&[audience]);
        validation.required_spec_claims.insert("aud".into());
    }
    router.check_tickets(config.tickets.required, move |text| verify(text, &key, &validation));
    Ok(())
}
