//! `play`, in a real window on a virtual X server.

#![cfg(all(target_os = "linux", feature = "window"))]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tickwire::prelude::*;

/// Each key's name in a browser, and its number in X.
const KEYS: [(&str, u8); 14] = [
    ("KeyW", 25),
    ("KeyQ", 24),
    ("KeyM", 58),
    ("Digit1", 10),
    ("Quote", 48),
    ("Backquote", 49),
    ("BracketLeft", 34),
    ("Slash", 61),
    ("IntlBackslash", 94),
    ("Numpad4", 83),
    ("NumpadEnter", 104),
    ("MetaLeft", 133),
    ("ArrowUp", 111),
    ("Space", 65),
];
const IN_WINDOW: &str = "TICKWIRE_TEST_WINDOW";
const TEST: &str = "keys_are_known_by_their_place_on_any_layout";

#[derive(Wire, Default)]
struct Pad(bool);

/// Plays a game that prints each press.
fn play() {
    let mut game = Game::new("keys").input::<Pad>();
    for (code, _) in KEYS {
        game = game.button(code).bind(code, Binding::Key(code));
    }
    let ready = std::sync::Once::new();
    let game = game.sample(move |actions| {
        ready.call_once(|| println!("\nsaid ready"));
        for (code, _) in KEYS.iter().filter(|(code, _)| actions.pressed(code)) {
            println!("said {code}");
        }
        Pad(false)
    });
    let arguments = tickwire_host::command_line().get_matches_from(["keys", "play", "--bots=0"]);
    tickwire_host::run_one_of(vec![game], &arguments);
}

/// A program and the lines that it prints. Dropping it kills it.
struct Program(Child, Receiver<String>);

impl Program {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, receiver) = channel();
        std::thread::spawn(move || lines.into_iter().try_for_each(|line| sender.send(line)));
        Self(child, receiver)
    }

    #[track_caller]
    fn next_after(&self, prefix: &str) -> String {
        loop {
            let line = self.1.recv_timeout(Duration::from_secs(30)).expect("it says something");
            if let Some(rest) = line.strip_prefix(prefix) {
                return rest.into();
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and Mesa"]
fn keys_are_known_by_their_place_on_any_layout() {
    if std::env::var_os(IN_WINDOW).is_some() {
        return play();
    }
    let screen =
        Program::start(Command::new("Xvfb").args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]));
    let display = format!(":{}", screen.next_after(""));
    let run = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        assert!(
            Command::new(words[0]).args(&words[1..]).env("DISPLAY", &display).status().unwrap().success()
        );
    };
    // The first key makes the server adopt the virtual keyboard, whose layout is then the one that is set.
    run("xdotool mousemove 300 300 key 50");
    for layout in ["us", "fr", "ru"] {
        run(&format!("setxkbmap {layout}"));
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([TEST, "--ignored", "--nocapture"]).env(IN_WINDOW, "1").env("DISPLAY", &display);
        let window = Program::start(&mut command);
        assert_eq!(window.next_after("said "), "ready");
        // Held for long enough to repeat, which is still one press.
        run("xdotool keydown 25 sleep 1.5 keyup 25");
        assert_eq!(window.next_after("said "), "KeyW", "on {layout}");
        for (code, number) in &KEYS[1..] {
            run(&format!("xdotool key {number}"));
            assert_eq!(window.next_after("said "), *code, "on {layout}");
        }
    }
}
