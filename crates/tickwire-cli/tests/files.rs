//! No slip, restart or power cut loses what a user has stored.

use serde_json::Value;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const ARENA: &str = "arena --game starter --bots 1 --seconds 1";
const SERVE: &str = "serve --listen 127.0.0.1:0 --seconds 0.2";
const SETTINGS: &str = "[world]\nseed = 7\n";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Runs the program here, and gives its output and its log.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tickwire"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("AGONES_SDK_HTTP_PORT");
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {output:?}");
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }
}

#[test]
fn a_restart_keeps_the_earlier_recording_and_says_where() {
    for command in [SERVE, ARENA] {
        let folder = Folder::new();
        folder.run("arena --game pong --bots 2 --seconds 1 --record match.tickwire", 0);
        let crash = folder.read("match.tickwire");
        let (_, log) = folder.run(&format!("{command} --record match.tickwire"), 0);
        assert!(log.contains("match.tickwire.1"), "{log}");
        assert_eq!(folder.read("match.tickwire.1"), crash);
        assert_ne!(folder.read("match.tickwire"), crash);
        folder.run("replay match.tickwire", 0);
        folder.run("replay match.tickwire.1", 0);
    }
}

#[test]
fn ten_earlier_recordings_are_kept_and_nothing_else_is_removed() {
    let folder = Folder::new();
    folder.write("match.1", "the user's notes");
    for _ in 0..13 {
        folder.run(&format!("{ARENA} --record match"), 0);
    }
    let kept: Vec<_> = (2..20).filter(|number| folder.has(&format!("match.{number}"))).collect();
    assert_eq!(kept, (4..=13).collect::<Vec<_>>());
    assert_eq!(folder.read("match.1"), b"the user's notes");
}

#[test]
fn an_output_is_never_written_over_an_input() {
    let folder = Folder::new();
    folder.write("settings.toml", SETTINGS);
    fs::hard_link(folder.0.path().join("settings.toml"), folder.0.path().join("alias")).unwrap();
    for path in ["settings.toml", "./settings.toml", "alias"] {
        for command in [
            format!("{ARENA} --report {path}"),
            format!("{ARENA} --record {path}"),
            format!("{SERVE} --record {path}"),
            format!("{SERVE} --set network.quic.fingerprint_file={path}"),
        ] {
            let (_, error) = folder.run(&format!("{command} --config settings.toml"), 2);
            assert!(error.contains("`--config`") && error.contains(path), "{error}");
            assert_eq!(folder.read("settings.toml"), SETTINGS.as_bytes());
        }
    }
    let identity = rcgen::generate_simple_self_signed(["localhost".to_string()]).unwrap();
    folder.write("chain", identity.cert.pem());
    folder.write("key", identity.signing_key.serialize_pem());
    let files = "--set network.quic.certificate_file=chain --set network.quic.key_file=key";
    assert!(folder.run(&format!("{SERVE} {files} --record key"), 2).1.contains("key_file"));
    assert_eq!(folder.read("key"), identity.signing_key.serialize_pem().as_bytes());
}

#[test]
fn two_outputs_may_not_share_a_file() {
    let folder = Folder::new();
    assert!(folder.run(&format!("{ARENA} --record out --report ./out"), 2).1.contains("`--record`"));
    assert!(folder.run(&format!("{SERVE} --record tickwire.fingerprint"), 2).1.contains("fingerprint_file"));
    assert!(!folder.has("out") && !folder.has("tickwire.fingerprint"));
}

#[test]
fn a_report_replaces_an_earlier_report_and_keeps_any_other_file() {
    let folder = Folder::new();
    folder.write("slip", SETTINGS);
    assert!(folder.run(&format!("{ARENA} --report slip"), 0).1.contains("slip.1"));
    folder.run(&format!("{ARENA} --report slip"), 0);
    assert_eq!(folder.read("slip.1"), SETTINGS.as_bytes());
    assert!(!folder.has("slip.2"));
}

#[cfg(unix)]
#[test]
fn a_link_still_leads_to_the_new_recording_and_a_device_is_left_alone() {
    let folder = Folder::new();
    folder.run(&format!("{ARENA} --record real"), 0);
    let earlier = folder.read("real");
    std::os::unix::fs::symlink("real", folder.0.path().join("link")).unwrap();
    folder.run(&format!("{SERVE} --record link"), 0);
    assert_eq!(folder.read("real.1"), earlier);
    assert!(folder.0.path().join("link").is_symlink() && folder.read("real") != earlier);
    folder.run(&format!("{ARENA} --record /dev/null --report /dev/null"), 0);
}

#[test]
fn a_damaged_recording_says_how_many_ticks_are_good_and_replays_them_when_asked() {
    let folder = Folder::new();
    folder.run("arena --game shooter --bots 2 --seconds 6 --record whole", 0);
    let whole = folder.read("whole");
    let half = &whole[..whole.len() / 2];
    let replay = |arguments: &str| -> Value { serde_json::from_str(&folder.run(arguments, 0).0).unwrap() };
    folder.write("cut", half);
    let cut = replay("replay cut --json");
    assert!(cut["ticks"].as_u64() > Some(60), "{cut}");

    for tail in [0, 0xff] {
        folder.write("damaged", [half, &[tail; 4_096]].concat());
        let (_, error) = folder.run("replay damaged", 1);
        let good = format!("{} ticks", cut["ticks"]);
        assert!(
            error.contains("corrupt") && error.contains(&good) && error.contains("--until-damage"),
            "{error}"
        );
        let outcome = replay("replay damaged --until-damage --json");
        assert_eq!(outcome["ending"], "damaged");
        assert_eq!((&outcome["ticks"], &outcome["world_digest"]), (&cut["ticks"], &cut["world_digest"]));
        assert!(folder.run("replay damaged --until-damage", 0).0.contains(&good));
    }
    assert_eq!(replay("replay whole --until-damage --json")["ending"], "complete");
}
