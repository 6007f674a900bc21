//! The calls to Agones, against a stand-in for its sidecar.

use crate::process::{Served, eventually};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

/// Notes each call that it takes. It fails the first few, as a sidecar that is still starting does.
fn sidecar(state: &'static str) -> (u16, Arc<Mutex<Vec<String>>>) {
    let (listener, calls) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (port, noted) = (listener.local_addr().unwrap().port(), Arc::clone(&calls));
    std::thread::spawn(move || {
        // An allocation has put this there, and its players are yet to come.
        let mut listed = vec![json!("reserved")];
        let value_in = |body: &str| serde_json::from_str::<Value>(body).unwrap()["value"].clone();
        for (count, mut stream) in listener.incoming().flatten().map(BufReader::new).enumerate() {
            let head: Vec<_> =
                (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = String::new();
            (&mut stream).take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
            noted.lock().unwrap().extend((count >= 2).then(|| head[0].replace("HTTP/1.1", &body)));
            let status = if count < 2 { "503 Starting" } else { "200 OK" };
            match head[0].split(' ').nth(1).and_then(|path| path.strip_prefix("/v1beta1/lists/matches:")) {
                Some("addValue") => listed.push(value_in(&body)),
                Some("removeValue") => listed.retain(|value| *value != value_in(&body)),
                _ => {}
            }
            let answer = json!({ "status": { "state": state }, "values": listed }).to_string();
            _ = write!(
                stream.get_mut(),
                "HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{answer}",
                answer.len()
            );
        }
    });
    (port, calls)
}

#[test]
fn a_match_is_announced_counted_and_shut_down() {
    let (port, calls) = sidecar("Ready");
    let server = Served::start_with(
        "--set serve.stop_when_empty_ms=500",
        &[("AGONES_SDK_HTTP_PORT", port.to_string())],
    );
    let place =
        |call: &str| eventually(call, || calls.lock().unwrap().iter().position(|other| other == call));
    let fingerprint = std::fs::read_to_string(server.pin_file()).unwrap();
    let annotation =
        format!(r#"PUT /metadata/annotation {{"key":"fingerprint","value":"{}"}}"#, fingerprint.trim());
    assert!(place(&annotation) < place("POST /ready {}"));
    let bots = server.bots("--bots 3 --seconds 100");
    place(r#"PATCH /v1beta1/counters/players {"count":"3"}"#);
    bots.signal("-INT");
    assert_eq!(server.process.report()["clients"]["peak"], 3);
    let calls = calls.lock().unwrap();
    let count = |call: &str| calls.iter().filter(|other| *other == call).count();
    assert!(
        count("POST /health {}") >= 2
            && count("POST /ready {}") == 1
            && calls.last().unwrap() == "POST /shutdown {}"
    );
}

#[test]
fn an_allocated_server_that_nobody_joins_shuts_down() {
    let (port, calls) = sidecar("Allocated");
    let server = Served::start_with(
        "--set serve.stop_when_empty_ms=300",
        &[("AGONES_SDK_HTTP_PORT", port.to_string())],
    );
    assert!(server.process.report()["seconds"].as_f64() < Some(60.0));
    assert_eq!(calls.lock().unwrap().last().unwrap(), "POST /shutdown {}");
}

#[test]
fn many_matches_are_counted_and_listed_beside_what_allocations_have_reserved() {
    let (port, calls) = sidecar("Allocated");
    let settings = "--set matches.max=9 --set matches.players=2 --set matches.empty_ms=100";
    let server = Served::start_with(settings, &[("AGONES_SDK_HTTP_PORT", port.to_string())]);
    let count = |start: &str| calls.lock().unwrap().iter().filter(|call| call.starts_with(start)).count();
    let hears = |start: &str, times| eventually(start, || (count(start) == times).then_some(()));
    let bots = server.bots("--bots 3 --seconds 100");
    hears(r#"PUT /metadata/label {"key":"admitting","value":"true"}"#, 1);
    hears(r#"PATCH /v1beta1/counters/matches {"count":"2"}"#, 1);
    hears("POST /v1beta1/lists/matches:addValue", 2);
    bots.signal("-INT");
    hears("POST /v1beta1/lists/matches:removeValue", 2);
    assert!(calls.lock().unwrap().iter().all(|call| !call.contains("reserved")));
}

#[test]
fn an_empty_server_stays_for_a_match_that_an_allocation_has_reserved() {
    let (port, calls) = sidecar("Allocated");
    let settings = "--set matches.max=9 --set serve.stop_when_empty_ms=2500";
    let _server = Served::start_with(settings, &[("AGONES_SDK_HTTP_PORT", port.to_string())]);
    let count = |start: &str| calls.lock().unwrap().iter().filter(|call| call.starts_with(start)).count();
    eventually("six rounds", || (count("POST /health") >= 6 || count("POST /shutdown") > 0).then_some(()));
    assert_eq!(count("POST /shutdown"), 0);
}
