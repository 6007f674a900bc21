//! Connections that are not yet players. Nothing of theirs reaches the game but its admission function.

use super::buffered_transport::BufferedTransport;
use super::player_registry::PlayerRegistry;
use crate::base::{Reason, Tick};
use crate::game::{Rules, Script, Side};
use crate::model::{Answer, Applicant};
use crate::protocol::{ClientFrame, Hello, MAX_TOKEN_BYTES, ServerFrame, VERSION};

const LONGEST_FRAME: usize = MAX_TOKEN_BYTES + 128;
/// The further time that a client has to fetch and load a script.
const SCRIPT_SECONDS: u64 = 30;

enum HandshakeStage {
    Version,
    Hello,
    /// With the number of admission functions that have been asked.
    Answer(Hello, Answer, usize),
    /// The client is accepted, with this identity, and has been sent the game's script.
    Script(Hello, String),
}

pub struct Handshake {
    pub peer: BufferedTransport,
    stage: HandshakeStage,
    deadline: Tick,
    has_sent_script: bool,
}

impl Handshake {
    pub fn new(peer: BufferedTransport, deadline: Tick) -> Self {
        Self { peer, stage: HandshakeStage::Version, deadline, has_sent_script: false }
    }

    /// Carries the handshake on, and gives its hello and identity once the game has accepted it.
    pub fn poll(
        &mut self,
        rules: &Rules,
        tick: Tick,
        players: usize,
        registry: &PlayerRegistry,
    ) -> Result<Option<(Hello, String)>, Reason> {
        self.peer.fill(LONGEST_FRAME * 2);
        self.read_frames(rules, players)?;
        if self.peer.transport.is_closed() {
            return Err(Reason::Lost);
        }
        if let Some((hello, identity)) = self.ask_admission(rules, players)? {
            let Some(script) = script_to_send(rules, &hello) else {
                self.check_fingerprint(rules, &hello)?;
                return Ok(Some((hello, identity)));
            };
            // Resuming skips admission, so a made-up token must not fetch the source.
            if hello.resume.is_some_and(|token| registry.holder(&token).is_none()) {
                return Err(Reason::NothingToResume);
            }
            self.peer
                .outbox
                .push(&ServerFrame::Script { from: Tick(0), source: script.source(Side::Client) });
            self.stage = HandshakeStage::Script(hello, identity);
            if !std::mem::replace(&mut self.has_sent_script, true) {
                self.deadline = self.deadline + SCRIPT_SECONDS * rules.settings.world.tick_rate;
            }
        }
        if self.has_sent_script {
            self.peer.flush(usize::MAX);
        }
        if tick > self.deadline { Err(Reason::TimedOut) } else { Ok(None) }
    }

    fn read_frames(&mut self, rules: &Rules, players: usize) -> Result<(), Reason> {
        // A client that has not taken the whole script cannot have loaded it.
        while !matches!(self.stage, HandshakeStage::Answer(..)) && self.peer.outbox.backlog() == 0 {
            let Some(frame) = self.peer.inbox.next(LONGEST_FRAME).map_err(|_| Reason::Malformed)? else {
                break;
            };
            self.stage = match (&self.stage, frame) {
                (HandshakeStage::Version, ClientFrame::Version(VERSION)) => HandshakeStage::Hello,
                (HandshakeStage::Version, ClientFrame::Version(other)) => {
                    return Err(Reason::Mismatch(format!(
                        "it speaks protocol {VERSION}, and the client {other}"
                    )));
                }
                (HandshakeStage::Hello, ClientFrame::Hello(hello)) => self.greet(rules, hello, players)?,
                (HandshakeStage::Script(first, identity), ClientFrame::Hello(hello))
                    if hello.script != first.script =>
                {
                    let accepted = Answer::new(Ok(identity.clone()).into());
                    HandshakeStage::Answer(Hello { resume: first.resume, ..hello }, accepted, usize::MAX)
                }
                _ => return Err(Reason::Malformed),
            };
        }
        Ok(())
    }

    fn ask_admission(&mut self, rules: &Rules, players: usize) -> Result<Option<(Hello, String)>, Reason> {
        while let HandshakeStage::Answer(hello, answer, asked) = &mut self.stage
            && let Some(verdict) = answer.get()
        {
            let identity = verdict.clone().map_err(Reason::Rejected)?;
            let Some(decide) = rules.admit.get(*asked).filter(|_| hello.resume.is_none()) else {
                return Ok(Some((hello.clone(), identity)));
            };
            *asked += 1;
            *answer = Answer::default();
            decide(Applicant { token: hello.token.clone(), players, identity, answer: answer.clone() });
        }
        Ok(None)
    }

    fn greet(&mut self, rules: &Rules, hello: Hello, players: usize) -> Result<HandshakeStage, Reason> {
        if script_to_send(rules, &hello).is_none() {
            self.check_fingerprint(rules, &hello)?;
        }
        if hello.resume.is_none() && players as u64 >= rules.settings.connection.max_players {
            return Err(Reason::Full);
        }
        Ok(HandshakeStage::Answer(hello, Answer::new(Ok(String::new()).into()), 0))
    }

    fn check_fingerprint(&mut self, rules: &Rules, hello: &Hello) -> Result<(), Reason> {
        if hello.fingerprint != rules.fingerprint {
            self.peer.outbox.push(&ServerFrame::Manifest(rules.manifest()));
            return Err(Reason::Mismatch("its declarations differ".into()));
        }
        Ok(())
    }
}

/// The game's script, if this client can run it and does not have it.
fn script_to_send<'a>(rules: &'a Rules, hello: &Hello) -> Option<&'a dyn Script> {
    rules.script().filter(|script| hello.script.is_some_and(|hash| hash != script.source_hash()))
}
