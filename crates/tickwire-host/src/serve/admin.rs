//! The operator's API: JSON over HTTP, behind a secret.

use super::lock;
use crate::config::{Config, read_secret};
use crate::failure::Failure;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use subtle::ConstantTimeEq;
use tickwire_core::setting_keys::refusal;
use tickwire_core::{Ban, ClientId, Reason, Router};
use tickwire_net::http::{self, Call};

const USUAL_ADDRESS: &str = "127.0.0.1:4001";
const ROUTES: &str = "there are GET and POST /matches, GET and DELETE /matches/CODE, DELETE /matches/CODE/players/ID, \
                      POST and DELETE /bans, and POST /drain";
const LONGEST_TEXT: usize = 1_024;

/// A status, and the words of an error.
type Refusal = (u16, String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Why {
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Banning {
    identity: Option<String>,
    address: Option<IpAddr>,
    reason: Option<String>,
}

impl Banning {
    fn ban(&self) -> Result<Ban, Refusal> {
        if [&self.identity, &self.reason].into_iter().flatten().any(|text| text.len() > LONGEST_TEXT) {
            return Err((400, "an identity or a reason is at most 1 KiB".into()));
        }
        match (&self.identity, self.address) {
            (Some(identity), None) if !identity.is_empty() => Ok(Ban::Identity(identity.clone())),
            (None, Some(address)) => Ok(Ban::Address(address)),
            _ => Err((400, "give an `identity` or an `address`".into())),
        }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(if body.is_empty() { b"{}" } else { body })
        .map_err(|error| (400, error.to_string()))
}

fn reason_in(body: &[u8]) -> Result<String, Refusal> {
    Ok(parse::<Why>(body)?.reason.unwrap_or_else(|| "by an operator".into()))
}

fn done(was_there: bool, missing: &str) -> Result<Value, Refusal> {
    if was_there { Ok(json!({})) } else { Err((404, format!("there is no such {missing}"))) }
}

fn answer(router: &mut Router, call: &Call<'_>) -> Result<Value, Refusal> {
    let parts: Vec<_> = call.path.split('/').filter(|part| !part.is_empty()).collect();
    match (call.method, &parts[..]) {
        ("GET", ["matches"]) => Ok(json!({ "matches": router.matches() })),
        ("POST", ["matches"]) => match router.create(&parse(call.body)?) {
            Ok(created) => Ok(json!(created)),
            Err(reason @ Reason::NoMatch(_)) => Err((400, reason.to_string())),
            Err(reason) => Err((503, reason.to_string())),
        },
        ("GET", ["matches", code]) => {
            let found = router.matches().into_iter().find(|info| info.code.eq_ignore_ascii_case(code));
            let mut info = json!(found.ok_or((404, "there is no such match".into()))?);
            info["members"] = json!(router.members(code));
            Ok(info)
        }
        ("DELETE", ["matches", code]) => done(router.end(code, reason_in(call.body)?), "match"),
        ("DELETE", ["matches", code, "players", id]) => {
            let reason = reason_in(call.body)?;
            done(id.parse().is_ok_and(|id| router.kick(code, ClientId(id), reason)), "player")
        }
        ("POST", ["bans"]) => {
            let banning: Banning = parse(call.body)?;
            let is_taken = router.ban(banning.ban()?, banning.reason.as_deref().unwrap_or("by an operator"));
            if is_taken { Ok(json!({})) } else { Err((503, "there are 100,000 such bans already".into())) }
        }
        ("DELETE", ["bans"]) => done(router.unban(&parse::<Banning>(call.body)?.ban()?), "ban"),
        ("POST", ["drain"]) => {
            router.drain();
            Ok(json!({}))
        }
        _ => Err((404, ROUTES.into())),
    }
}

/// Does nothing unless there is a secret.
pub fn start(router: &Arc<Mutex<Router>>, config: &Config) -> Result<(), Failure> {
    let Some(path) = &config.admin_secret_file else {
        let needs_secret = |_| Err(refusal("admin.listen", "needs `admin.secret_file`").into());
        return config.admin_listen.as_ref().map_or(Ok(()), needs_secret);
    };
    let expected = format!("Bearer {}", read_secret("admin.secret_file", path)?);
    let router = Arc::clone(router);
    let address = config.admin_listen.as_deref().unwrap_or(USUAL_ADDRESS);
    let address = http::serve(address, "application/json", move |call| {
        if !bool::from(call.authorization.ct_eq(expected.as_bytes())) {
            return (401, json!({ "error": "give the header `Authorization: Bearer SECRET`" }).to_string());
        }
        let outcome = answer(&mut lock(&router), &call);
        let (status, body) =
            outcome.map_or_else(|(status, error)| (status, json!({ "error": error })), |body| (200, body));
        if call.method != "GET" {
            tracing::info!(method = call.method, path = ?call.path, status, "an operator's call");
        }
        (status, body.to_string())
    })?;
    tracing::info!(%address, "serving the admin API");
    Ok(())
}
