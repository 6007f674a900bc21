//! What `tickwire arena` says of a match, and what it takes to run one.

use std::process::{Command, Stdio};

fn arena(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickwire"));
    command.arg("arena").args(arguments.split(' '));
    command
}

#[test]
fn the_rate_of_sends_follows_a_lower_tick_rate_unless_it_is_set_too() {
    let digest = |settings: &str| {
        let output = arena(&format!("--bots 1 --seconds 2 --json {settings}")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["digest"].clone()
    };
    assert_eq!(
        digest("--set world.tick_rate=10"),
        digest("--set world.tick_rate=10 --set replication.state_rate=10")
    );
    // The game's own rate is 60.
    digest("--game cubes --set world.tick_rate=30");
    let refused = arena("--set world.tick_rate=10 --set replication.state_rate=20").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
}

#[test]
fn the_page_counts_every_shot_and_says_what_each_figure_of_bytes_counts() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let link =
        "--set network.loopback.preset=awful --set arena.outage_ms=400 --set arena.outage_every_ms=1500";
    let mut command = arena(&format!("--game shooter --bots 3 --seconds 8 --json {link} --report"));
    let output = command.arg(file.path()).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let shots = |key: &str| report["shots"][key].as_u64().unwrap();
    assert!(shots("mispredicted") > 0 && shots("total") == shots("fired") + shots("mispredicted"));
    let page = std::fs::read_to_string(file.path()).unwrap();
    let phrases = [
        format!(
            "on {} of {} shots. For {} of them",
            shots("confirmed"),
            shots("total"),
            shots("mispredicted")
        ),
        "After its first two seconds, each client received".into(),
        "with joining and with what the link then lost".into(),
    ];
    assert!(phrases.iter().all(|phrase| page.contains(phrase)), "{page}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_match_takes_one_thread_unless_asked() {
    let most_threads = |arguments: &str| {
        let mut child = arena(arguments).stdout(Stdio::null()).spawn().unwrap();
        let mut most = 0;
        while child.try_wait().unwrap().is_none() {
            most =
                most.max(std::fs::read_dir(format!("/proc/{}/task", child.id())).map_or(0, Iterator::count));
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        most
    };
    assert_eq!(most_threads("--game shooter --bots 16 --seconds 3 --json"), 1);
    assert_eq!(most_threads("--game shooter --bots 16 --seconds 3 --json --set arena.threads=2"), 2);
}
