//! The admin API.

use crate::process::{Running, SECRET, Served, eventually};

#[test]
fn it_needs_a_good_secret_to_start_and_to_call() {
    assert!(!Served::start("").process.read("log").contains("admin"));
    let start =
        |setting: &str| Running::start(&format!("serve --listen 127.0.0.1:0 --set {setting}"), &[]).error(2);
    assert!(start("admin.listen=127.0.0.1:0").contains("needs `admin.secret_file`"));
    assert!(start("admin.secret_file=/dev/null").contains("at least 32 characters"));
    let server = Served::with_admin("");
    for secret in ["", &SECRET[1..], &format!("{SECRET}s")] {
        assert_eq!(server.call_as(secret, "POST /drain", "").0, 401);
    }
    assert_eq!(server.call("GET /matches", "")["matches"][0]["game"], "starter");
}

#[test]
fn it_creates_lists_kicks_bans_ends_and_drains() {
    let server = Served::with_admin("--set matches.max=2 --set matches.empty_ms=60000");
    assert_eq!(server.call("POST /matches", r#"{ "code": "final", "private": true }"#)["code"], "FINAL");
    let status = |request, body| server.call_as(SECRET, request, body).0;
    assert_eq!(
        [r#"{ "code": "final" }"#, r#"{ "mod": 1 }"#, "{"].map(|body| status("POST /matches", body)),
        [400; 3]
    );
    let joined = || {
        let bots = server.bots("--bots 1 --seconds 100 --match final");
        let member =
            eventually("a member", || server.call("GET /matches/final", "")["members"].get(0).cloned());
        (bots, member)
    };

    let (bots, member) = joined();
    assert_eq!(member["address"], "127.0.0.1");
    server.call(&format!("DELETE /matches/final/players/{}", member["id"]), r#"{ "reason": "be nice" }"#);
    assert!(bots.error(1).contains("kicked: be nice"));

    let (bots, _) = joined();
    server.call("POST /bans", r#"{ "address": "127.0.0.1", "reason": "cheating" }"#);
    assert!(bots.error(1).contains("kicked: banned: cheating"));
    assert!(server.bots("--bots 1").error(1).contains("not admitted: banned: cheating"));
    server.call("DELETE /bans", r#"{ "address": "127.0.0.1" }"#);

    let (bots, _) = joined();
    server.call("POST /drain", "");
    assert_eq!(
        (status("POST /matches", ""), status("DELETE /matches/other", ""), status("GET /", "")),
        (503, 404, 404)
    );
    server.call("DELETE /matches/final", r#"{ "reason": "rain" }"#);
    assert_eq!(bots.report()["per_bot"][0]["status"], "the match has ended: rain");
    assert_eq!(server.process.report()["matches"]["started"], 1);
}
