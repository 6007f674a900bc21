//! The calls to Agones, against a stand-in for its sidecar.

use crate::process::{Served, eventually};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

/// Notes each call that it takes. It fails the first few, as a sidecar that is still starting does.
fn sidecar(state: &'static str) -> (u16, Arc<Mutex<Vec<String>>>) {
    let (listener, calls) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (port, noted) = (listener.local_addr().unwrap().port(), Arc::clone(&calls));
    std::thread::spawn(move || {
        for (count, mut stream) in listener.incoming().flatten().map(BufReader::new).enumerate() {
            let head: Vec<_> =
                (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            let mut body = String::new();
            (&mut stream).take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
            noted.lock().unwrap().extend((count >= 2).then(|| head[0].replace("HTTP/1.1", &body)));
            let status = if count < 2 { "503 Starting" } else { "200 OK" };
            let answer = format!(r#"{{"status":{{"state":"{state}"}}}}"#);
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
