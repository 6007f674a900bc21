//! The program, as a user runs it.

use serde_json::Value;
use std::process::{Command, Output};

fn tickwire(arguments: &str, settings: Option<&[u8]>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tickwire"));
    let file = tempfile::NamedTempFile::new().unwrap();
    command.args(arguments.split(' '));
    if let Some(settings) = settings {
        std::fs::write(&file, settings).unwrap();
        command.arg("--config").arg(file.path());
    }
    command.output().unwrap()
}

fn json(arguments: &str, settings: Option<&[u8]>) -> Value {
    let output = tickwire(&format!("arena --bots 2 --seconds 3 --json {arguments}"), settings);
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_bare_arena_plays_on_a_bad_link_and_prints_a_report() {
    let output = tickwire("arena", None);
    let (report, link) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(
        output.status.success() && report.contains("converged") && report.contains("rolled back"),
        "{report}"
    );
    assert!(link.contains("% lost") && !link.contains(" 0% lost"), "{link}");
}

#[test]
fn the_json_report_has_every_documented_key() {
    let report = json("--game shooter", None);
    let keys = "digest world_digest converged bytes_per_client_per_second tick_ms/p50 tick_ms/p99 inputs/sent inputs/late \
        prediction/checks prediction/rollbacks interpolation/samples interpolation/starved interpolation/delay_ms \
        effects/delivered effects/cancelled effects/duplicated shadows/spawned shadows/matched shadows/expired messages/sent \
        messages/delivered messages/duplicated shots/fired shots/seen_hits shots/agreed shots/mispredicted claims/made \
        claims/rejected effects/lost shots/total shots/confirmed mistakes per_bot/1/inputs/sent";
    keys.split_whitespace().for_each(|key| assert!(report.pointer(&format!("/{key}")).is_some(), "{key}"));
}

#[test]
fn a_file_as_an_editor_saves_it_means_the_same_as_set_and_set_wins() {
    let by_set = json(
        "--set network.loopback.latency_ms=40 --set network.loopback.seed=9 --set replication.learn=false",
        None,
    );
    let file = "\u{feff}# a comment\r\nreplication.learn = false\r\n[network.loopback]\r\nlatency_ms = 40.0\r\nseed = 1_000";
    assert_eq!(json("--set network.loopback.seed=9", Some(file.as_bytes()))["digest"], by_set["digest"]);
    assert_ne!(json("--game starter", Some(file.as_bytes()))["digest"], by_set["digest"]);
}

#[test]
fn a_preset_stands_for_its_settings_wherever_it_is_written() {
    let by_name = json("--set network.loopback.latency_ms=5 --set network.loopback.preset=wifi", None);
    assert_eq!(
        json("--game starter", Some(b"[network.loopback]\npreset = 'WiFi'\nlatency_ms = 5"))["digest"],
        by_name["digest"]
    );
    assert_ne!(json("--set network.loopback.latency_ms=5", None)["digest"], by_name["digest"]);
}

#[test]
fn a_wrong_setting_or_argument_exits_with_2_and_says_what_is_allowed() {
    for (arguments, settings, words) in [
        ("--set world.tick_rat=30", None, ["`world.tick_rat`", "tick_rate"]),
        ("--set world.tick_rate=fast", None, ["`world.tick_rate`", "from 1 to 240"]),
        ("--set network.loopback.loss_ppm=2000000", None, ["loss_ppm`", "0 to 1000000"]),
        ("--set network.loopback.latency_ms=-5", None, ["latency_ms`", "not -5"]),
        ("--set network.loopback.preset=modem", None, ["preset`", "wifi"]),
        ("--set replication.state_rate=90", None, ["state_rate`", "tick_rate"]),
        ("--set world", None, ["KEY=VALUE", "world"]),
        ("--game chess", None, ["chess", "starter"]),
        ("--seconds nan", None, ["--seconds", "above 0"]),
        ("--config nowhere.toml", None, ["nowhere.toml", "os error"]),
        ("--json", Some(&b"[wrld]\ntick_rate = 30"[..]), ["`wrld.tick_rate`", "world"]),
        ("--json", Some(b"[world]\ntick_rate 30"), ["line 2", "tick_rate 30"]),
        ("--json", Some(b"\xff\xfe[\0"), ["not UTF-8", "save it"]),
    ] {
        let output = tickwire(&format!("arena {arguments}"), settings);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments}: {error}");
        assert!(words.iter().all(|word| error.contains(word)), "{arguments}: {error}");
    }
}

#[test]
fn a_match_that_does_not_converge_exits_with_1() {
    let output = tickwire("arena --json --seconds 1 --set network.loopback.loss_ppm=1000000", None);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["converged"], false);
}

#[test]
fn a_recorded_shooter_match_replays_and_a_bad_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match").display().to_string();
    let hazards = "--set arena.links=wifi,mobile --set arena.stay_ms=2000 --set world.tick_rate=30";
    let played = json(&format!("--game shooter --record {file} {hazards}"), None);
    let replay = |arguments: &str, code: i32| {
        let output = tickwire(&format!("replay {file} {arguments}"), None);
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        (
            serde_json::from_slice(&output.stdout).unwrap_or(Value::Null),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let outcome = replay("--json", 0).0;
    assert!(
        outcome["world_digest"] == played["world_digest"] && outcome["ending"] == "complete",
        "{outcome}"
    );
    assert!(replay("--game pong", 1).1.contains("another game"));
    assert!(replay("--set=world.tick_rate=60", 2).1.contains("was 30 in the recorded match"));

    let mut bytes = std::fs::read(&file).unwrap();
    bytes.truncate(bytes.len() - 100);
    std::fs::write(&file, &bytes).unwrap();
    let (outcome, said) = replay("--json", 0);
    assert!(outcome["ending"] == "cut_short" && said.contains("cut short"), "{outcome}");
    bytes[100] ^= 1;
    std::fs::write(&file, &bytes).unwrap();
    assert!(replay("--json", 1).1.contains("corrupt"));
    std::fs::remove_file(&file).unwrap();
    assert!(replay("--json", 2).1.contains("match"));
}

#[test]
fn the_report_is_one_page_that_fetches_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments =
        "--game shooter --check-determinism --set arena.outage_ms=300 --set arena.outage_every_ms=1000";
    let report = json(&format!("{arguments} --report {}", file.path().display()), None);
    assert!(report["explanation"]["rollbacks"][0]["count"].as_u64() > Some(0), "{report}");
    assert!(
        report["determinism"]["ticks_checked"].as_u64() > Some(200)
            && report["determinism"]["fault"].is_null()
    );
    let page = std::fs::read_to_string(file.path()).unwrap();
    assert!(
        ["input reached the server late", "<svg", "position.x", "resolve_shots"]
            .iter()
            .all(|it| page.contains(it))
    );
    assert!(["<script", "src=", "href=", "url(", "NaN"].iter().all(|it| !page.contains(it)));
}

#[test]
fn types_writes_a_game_in_each_language() {
    for (language, line) in [
        ("c", "#define StarterMover_SHAPE \"{position:{x:f32,y:f32},velocity:{x:f32,y:f32}}\""),
        ("csharp", "public global::System.Numerics.Vector2 Position;"),
        ("luau", "export type Stick = { [\"direction\"]: vector, [\"dash\"]: boolean }"),
        ("typescript", "input: { \"direction\": { \"x\": number; \"y\": number }; \"dash\": boolean };"),
    ] {
        let output = tickwire(&format!("types --game starter --language {language}"), None);
        let source = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success() && source.contains(line), "{source}");
    }
    let lone_vector = tickwire("types --game ../../games/luau/rounds --language c", None).stdout;
    assert!(
        String::from_utf8(lone_vector).unwrap().contains("RoundsCoin_SHAPE \"{position:{x:f32,y:f32}}\"")
    );
    assert_eq!(tickwire("types --game starter --language cobol", None).status.code(), Some(2));
}
