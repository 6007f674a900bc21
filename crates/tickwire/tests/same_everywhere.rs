//! One scripted game gives the same messages, events and final state embedded, in the arena, hosted by a
//! player, and from a dedicated server. This program is that server too, when it is asked to `serve`.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use tickwire::Embedded;
use tickwire::net::{Connector, ListenOptions, Listener, Trust};
use tickwire::prelude::*;

const ROUNDS: u32 = 6;

#[derive(Wire, Clone, Debug)]
struct Token(u32, #[wire(step = 0.1)] f32);

#[derive(Wire, Clone, Debug)]
struct Label(String);

#[derive(Wire, Clone, Debug, Default)]
struct Presses(u32);

#[derive(Wire, Default)]
struct Button(#[wire(press)] bool);

/// As a command it asks for a round, and as a message it says that the round was played.
#[derive(Wire, Debug)]
struct Round(u32);

fn game() -> Game {
    let game = Game::new("script")
        .player(|_| (Presses(0),))
        .input::<Button>()
        .predict::<Presses>()
        .replicate::<Token>();
    let game = game.replicate::<Label>().command::<Round>().message::<Round>().predicted_system(|step| {
        step.query::<(&mut Presses, &Button)>()
            .iter()
            .for_each(|(presses, button)| presses.0 += u32::from(button.0));
    });
    game.server_system(|step| {
        for Round(round) in step.commands::<Round>().map(|command| command.value) {
            let first = step.query::<(Entity, &Token)>().iter().min_by_key(|it| it.1.0).map(|it| it.0);
            match (round % 4, first) {
                (2, Some(first)) => step.insert(first, (Label(format!("round {round}")),)),
                (3, Some(first)) => step.despawn(first),
                _ => _ = step.spawn((Token(round, step.random().range(0.0..100.0)),)),
            }
            step.send(To::All, Round(round)).unwrap();
        }
    })
}

/// Asks for each round once it has seen all of the one before, so that timing decides nothing.
#[derive(Default)]
struct Script {
    asked: u32,
    messages: Vec<String>,
    events: Vec<String>,
    frames_since: u32,
}

impl Script {
    /// Returns everything that it saw, once it is over.
    fn frame(&mut self, client: &mut Client) -> Option<String> {
        self.messages.extend(client.messages::<Round>().map(|message| format!("{message:?}")));
        self.events.extend(client.events().iter().map(|event| match event {
            Event::Spawned(..) => "Spawned".into(),
            Event::Despawned(..) => "Despawned".into(),
            Event::Added(_, name) => format!("Added {name}"),
            other => format!("{other:?}"),
        }));
        let asked = self.asked as usize;
        if self.messages.len() == asked
            && self.events.len() >= asked + 3
            && client.tick().is_some()
            && self.asked < ROUNDS
        {
            client.command(Round(self.asked)).unwrap();
            client.set_input(Button(true));
            (self.asked, self.frames_since) = (self.asked + 1, 0);
        }
        self.frames_since += 1;
        let mut state = client.view().query::<(Option<&Token>, Option<&Label>, Option<&Presses>)>();
        let mut state: Vec<_> = state.iter().map(|entity| format!("{entity:?}")).collect();
        state.sort();
        assert!(self.frames_since < 1_200, "stuck after {:?} {:?}", self.messages, self.events);
        (self.asked == ROUNDS && self.frames_since >= 90)
            .then(|| format!("{:?}\n{:?}\n{state:?}", self.messages, self.events))
    }
}

/// `beside` runs whatever else belongs in the player's frame.
fn over_quic(address: &str, pin: &str, mut beside: impl FnMut(Duration)) -> String {
    let (mut client, mut script, start) = (Client::new(&game()).unwrap(), Script::default(), Instant::now());
    client.connect(Connector::new(Trust::Pin(pin.parse().unwrap())).unwrap().connect(address), b"");
    loop {
        beside(start.elapsed());
        client.update(start.elapsed());
        match script.frame(&mut client) {
            Some(seen) => return seen,
            None => std::thread::sleep(Duration::from_millis(16)),
        }
    }
}

fn embedded() -> String {
    let (mut local, mut script) = (Embedded::new(&game(), [1; 32]).unwrap(), Script::default());
    let frame = |frame| {
        local.update(Duration::from_secs(frame) / 60);
        script.frame(&mut local.client)
    };
    (0..).find_map(frame).unwrap()
}

fn arena() -> String {
    let (mut playing, mut script, mut seen) =
        (Arena::new(game()).latency_ms(40).loss_ppm(50_000).start().unwrap(), Script::default(), None);
    playing.watch(10.0, |_, client| seen = seen.take().or_else(|| script.frame(client)));
    seen.unwrap()
}

fn hosted() -> String {
    let mut server = Server::new(&game(), tickwire::net::entropy()).unwrap();
    let mut listener = Listener::bind("127.0.0.1:0", ListenOptions::default()).unwrap();
    over_quic(&listener.address().to_string(), &listener.fingerprint().to_string(), |now| {
        listener.feed(&mut server);
        server.update(now);
    })
}

fn dedicated() -> String {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["serve", "--listen", "127.0.0.1:0", "--seconds", "60"])
        .current_dir(env!("CARGO_TARGET_TMPDIR"));
    let mut server = command.env_remove("AGONES_SDK_HTTP_PORT").stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(server.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut field = |name: &str| {
        log.find_map(|line| Some(line.split_once(name)?.1.split(' ').next()?.to_string())).unwrap()
    };
    let (pin, address) = (field("fingerprint="), field("address="));
    let seen = over_quic(&address, &pin, drop);
    server.kill().and_then(|()| server.wait()).unwrap();
    seen
}

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("serve") => return tickwire::run(game()),
        Some("--list") => return ExitCode::SUCCESS,
        _ => {}
    }
    let expected = embedded();
    assert!(
        expected.contains("Presses(6)") && expected.contains("Added Label") && expected.contains("Round(5)"),
        "{expected}"
    );
    assert_eq!([arena(), hosted(), dedicated()], [&*expected; 3]);
    println!("the scripted game is the same embedded, in the arena, hosted and dedicated");
    ExitCode::SUCCESS
}
