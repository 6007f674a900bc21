//! Join tickets, as a backend's own library would sign them.

use crate::process::{SECRET, Served, eventually};
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde_json::{Value, json};

fn sign_with(algorithm: Algorithm, secret: &str, changes: Value) -> String {
    let mut claims =
        json!({ "sub": "ann", "aud": "eu-1", "exp": get_current_timestamp() + 120, "match": "final" });
    claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    claims.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    jsonwebtoken::encode(&Header::new(algorithm), &claims, &EncodingKey::from_secret(secret.as_bytes()))
        .unwrap()
}

fn sign(changes: Value) -> String {
    sign_with(Algorithm::HS256, SECRET, changes)
}

#[test]
fn a_good_ticket_names_a_player_and_its_match_and_each_bad_one_is_told_why() {
    let server = Served::with_admin(
        "--set matches.max=5 --set tickets.secret_file=SECRET --set tickets.audience=eu-1",
    );
    let good = sign(json!({ "jti": "1" }));
    let _bots = server
        .bots(&format!("--bots 2 --seconds 100 --ticket {good} --ticket {}", sign(json!({ "sub": "bo" }))));
    server.await_metric("tickwire_players 2");
    let has_both = |members: &String| members.contains(r#""ann""#) && members.contains(r#""bo""#);
    eventually("both", || {
        Some(server.call("GET /matches/final", "")["members"].to_string()).filter(has_both)
    });

    let now = get_current_timestamp();
    let unsigned = format!("eyJhbGciOiJub25lIn0.{}.", good.split('.').nth(1).unwrap());
    let bad = [
        (good, "has been used"),
        (sign(json!({ "jti": "1", "sub": "cy" })), "has been used"),
        (sign(json!({ "exp": now - 60 })), "has expired"),
        (sign(json!({ "exp": now * 1_000 })), "lasts over a day"),
        (sign(json!({ "exp": null })), "missing field `exp`"),
        (sign(json!({ "nbf": now + 60 })), "not valid yet"),
        (sign(json!({ "nbf": "later" })), "cannot be read"),
        (sign(json!({ "aud": "us-1" })), "for another server"),
        (sign(json!({ "aud": null })), "has no `aud`"),
        (sign_with(Algorithm::HS256, "another secret", json!({})), "signature is wrong"),
        (sign_with(Algorithm::HS512, SECRET, json!({})), "HS256"),
        (unsigned, "cannot be read"),
    ];
    for (ticket, reason) in bad {
        let error = server.bots(&format!("--bots 1 --ticket {ticket}")).error(1);
        assert!(error.contains(reason), "{reason}: {error}");
    }
    assert!(server.bots("--bots 1 --match final").error(1).contains("needs a ticket"));
}
