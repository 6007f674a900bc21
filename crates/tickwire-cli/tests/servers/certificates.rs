//! No client accepts a certificate that it has no reason to.

use crate::process::{Running, Served, eventually};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use std::fs;

#[test]
fn a_wrong_pin_and_no_pin_are_refused() {
    let server = Served::start("");
    let bots =
        |more: &str| Running::start(&format!("bots --bots 1 --connect {} {more}", server.address), &[]);
    let wrong = bots(&format!("--set network.quic.pin={}", "12".repeat(32))).error(1);
    assert!(
        wrong.contains(fs::read_to_string(server.pin_file()).unwrap().trim())
            && wrong.contains("the pin is 1212"),
        "{wrong}"
    );
    assert!(bots("").error(1).contains("pin its fingerprint"));
    assert!(bots("--set network.quic.pin=abc").error(2).contains("64 hexadecimal digits"));
}

#[test]
fn the_platforms_verifier_refuses_a_self_signed_server() {
    let server = Served::start("");
    let mut bots = std::process::Command::new(env!("CARGO_BIN_EXE_tickwire"));
    bots.args(["bots", "--bots=1", "--connect", &server.address]);
    let output = bots.env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("pin its fingerprint"), "{output:?}");
}

#[test]
fn renewal_drops_nobody_and_rewrites_the_fingerprint() {
    let server = Served::start("--set network.quic.certificate_seconds=12 --set metrics.listen=127.0.0.1:0");
    let (first, playing) =
        (fs::read_to_string(server.pin_file()).unwrap(), server.bots("--bots 2 --seconds 100"));
    server.await_metric("tickwire_players 2");
    eventually("a renewal", || fs::read_to_string(server.pin_file()).ok().filter(|pin| *pin != first));
    assert_eq!(server.bots("--bots 1 --seconds 0.5").report()["bots"]["admitted"], 1);
    playing.signal("-INT");
    assert_eq!(playing.report()["per_bot"][0]["status"], "connected");
}

#[test]
fn pem_files_are_checked_against_the_systems_roots_and_the_hosts_name() {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "Test root");
    let (root, key) = (
        CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap(),
        KeyPair::generate().unwrap(),
    );
    let leaf = CertificateParams::new(["localhost".to_string()]).unwrap().signed_by(&key, &root).unwrap();
    let folder = tempfile::TempDir::new().unwrap();
    let [root, leaf, key] =
        [("root", root.pem()), ("leaf", leaf.pem()), ("key", key.serialize_pem())].map(|(name, pem)| {
            fs::write(folder.path().join(name), pem).unwrap();
            folder.path().join(name).display().to_string()
        });
    let files = |chain: &str| {
        format!("--set network.quic.certificate_file={chain} --set network.quic.key_file={key}")
    };
    let server = Served::start(&files(&leaf));
    let bots = |address: &str, roots: &str| {
        Running::start(
            &format!("bots --bots 1 --seconds 0.5 --connect {address}"),
            &[("SSL_CERT_FILE", roots.into())],
        )
    };
    let by_name = server.address.replace("127.0.0.1", "localhost");
    assert_eq!(bots(&by_name, &root).report()["bots"]["admitted"], 1);
    assert!(bots(&by_name, &key).error(1).contains("UnknownIssuer"));
    assert!(bots(&server.address, &root).error(1).contains("not valid for name"));
    for (chain, words) in [(&key, "no PEM certificate"), (&root, "cannot be used")] {
        assert!(
            Running::start(&format!("serve --listen 127.0.0.1:0 {}", files(chain)), &[])
                .error(2)
                .contains(words)
        );
    }
}
