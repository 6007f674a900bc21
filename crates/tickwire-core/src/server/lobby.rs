//! Connections that are not yet players. Nothing of theirs reaches the game but its admission function.

use super::link::Link;
use crate::game::{Answer, Rules};
use crate::protocol::frames::{Down, Hello, MAX_TOKEN_BYTES, Up, VERSION};
use crate::{Applicant, Reason};

const LONGEST_FRAME: usize = MAX_TOKEN_BYTES + 128;

enum Stage {
    Version,
    Hello,
    /// With the number of admission functions that have been asked.
    Answer(Hello, Answer, usize),
}

pub struct Guest {
    pub link: Link,
    stage: Stage,
    deadline: u64,
}

impl Guest {
    pub fn new(link: Link, deadline: u64) -> Self {
        Self { link, stage: Stage::Version, deadline }
    }

    /// Carries the handshake on, and gives its hello and identity once the game has accepted it.
    pub fn poll(
        &mut self,
        rules: &Rules,
        tick: u64,
        players: usize,
    ) -> Result<Option<(Hello, String)>, Reason> {
        self.link.fill(LONGEST_FRAME * 2);
        while !matches!(self.stage, Stage::Answer(..)) {
            let Some(frame) = self.link.inbox.next(LONGEST_FRAME).map_err(|_| Reason::Malformed)? else {
                break;
            };
            self.stage = match (&self.stage, frame) {
                (Stage::Version, Up::Version(VERSION)) => Stage::Hello,
                (Stage::Version, Up::Version(other)) => {
                    return Err(Reason::Mismatch(format!(
                        "it speaks protocol {VERSION}, and the client {other}"
                    )));
                }
                (Stage::Hello, Up::Hello(hello)) => self.greet(rules, hello, players)?,
                _ => return Err(Reason::Malformed),
            };
        }
        if self.link.transport.is_closed() {
            return Err(Reason::Lost);
        }
        while let Stage::Answer(hello, answer, asked) = &mut self.stage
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

    fn greet(&mut self, rules: &Rules, hello: Hello, players: usize) -> Result<Stage, Reason> {
        if hello.fingerprint != rules.fingerprint {
            self.link.outbox.push(&Down::Manifest(rules.manifest()));
            return Err(Reason::Mismatch("its declarations differ".into()));
        }
        if hello.resume.is_none() && players as u64 >= rules.settings.connection.max_players {
            return Err(Reason::Full);
        }
        Ok(Stage::Answer(hello, Answer::new(Ok(String::new()).into()), 0))
    }
}
