//! What a server does for browsers, short of running one.

use crate::process::Served;
use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

fn get(server: &Served, path: &str) -> String {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into()
}

#[test]
fn a_served_path_is_percent_decoded_and_stays_within_the_folder() {
    let outer = tempfile::tempdir().unwrap();
    let page = outer.path().join("page");
    fs::create_dir_all(page.join("my sounds")).unwrap();
    for name in ["index.html", "my sounds/é 100%.txt", "a+b", ".hidden", "../secret"] {
        fs::write(page.join(name), format!("this is {name}")).unwrap();
    }
    let server = Served::start(&format!("--web {}", page.display()));
    assert!(get(&server, "/my%20sounds/%C3%A9%20100%25.txt?v=2").contains("this is my sounds/é 100%.txt"));
    assert!(get(&server, "/a+b").contains("this is a+b"));
    let absolute = format!("/%2F{}", outer.path().join("secret").display());
    for path in
        ["/%2e%2e/secret", "/..%2Fsecret", "/%252e%252e/secret", "/%2Ehidden", "/%00", "/%ff", &absolute]
    {
        assert!(get(&server, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_certificate_that_no_browser_would_pin_is_warned_of() {
    let day = 24 * 3_600;
    for (flags, seconds, warns) in
        [("--web", 14 * day, true), ("--web", 13 * day, false), ("", 14 * day, false)]
    {
        let server = Served::start(&format!("{flags} --set network.quic.certificate_seconds={seconds}"));
        let log = server.process.read("log");
        assert_eq!(log.contains("WARN") && log.contains("certificate_seconds"), warns, "{log}");
    }
}

#[test]
fn the_fleet_lets_browsers_in() {
    let fleet = include_str!("../../../../deploy/fleet.yaml");
    let arguments = fleet.lines().filter_map(|line| line.trim().strip_prefix("- "));
    let arguments: Vec<_> = arguments.filter(|it| it.starts_with("--") && !it.contains("metrics")).collect();
    let server = Served::start(&arguments.join(" "));
    assert!(get(&server, "/tickwire/schema").starts_with("HTTP/1.1 200"));
    assert!(fleet.contains("protocol: TCPUDP"));
}
