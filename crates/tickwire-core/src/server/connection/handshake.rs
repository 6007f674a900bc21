//! Connections that are not yet players. Nothing of theirs reaches the game but its admission function.

use super::buffered_transport::BufferedTransport;
use crate::base::{Reason, Tick};
use crate::game::Rules;
use crate::model::{Answer, Applicant};
use crate::protocol::{ClientFrame, Hello, MAX_TOKEN_BYTES, ServerFrame, VERSION};

const LONGEST_FRAME: usize = MAX_TOKEN_BYTES + 128;

enum HandshakeStage {
    Version,
    Hello,
    /// With the number of admission functions that have been asked.
    Answer(Hello, Answer, usize),
}

pub struct Handshake {
    pub peer: BufferedTransport,
    stage: HandshakeStage,
    deadline: Tick,
}

impl Handshake {
    pub fn new(peer: BufferedTransport, deadline: Tick) -> Self {
        Self { peer, stage: HandshakeStage::Version, deadline }
    }

    /// Carries the handshake on, and gives its hello and identity once the game has accepted it.
    pub fn poll(
        &mut self,
        rules: &Rules,
        tick: Tick,
        players: usize,
    ) -> Result<Option<(Hello, String)>, Reason> {
        self.peer.fill(LONGEST_FRAME * 2);
        while !matches!(self.stage, HandshakeStage::Answer(..)) {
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
                _ => return Err(Reason::Malformed),
            };
        }
        if self.peer.transport.is_closed() {
            return Err(Reason::Lost);
        }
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
        if tick > self.deadline { Err(Reason::TimedOut) } else { Ok(None) }
    }

    fn greet(&mut self, rules: &Rules, hello: Hello, players: usize) -> Result<HandshakeStage, Reason> {
        if hello.fingerprint != rules.fingerprint {
            self.peer.outbox.push(&ServerFrame::Manifest(rules.manifest()));
            return Err(Reason::Mismatch("its declarations differ".into()));
        }
        if hello.resume.is_none() && players as u64 >= rules.settings.connection.max_players {
            return Err(Reason::Full);
        }
        Ok(HandshakeStage::Answer(hello, Answer::new(Ok(String::new()).into()), 0))
    }
}
