//! Connections that are not yet players. Nothing of theirs reaches the game but its admission function.

use super::link::Link;
use crate::game::{Answer, Rules};
use crate::protocol::frames::{self, Down, Hello, MAX_TOKEN_BYTES, Up, VERSION};
use crate::{Applicant, Reason};

const LONGEST_FRAME: usize = MAX_TOKEN_BYTES + 128;

enum Stage {
    Version,
    Hello,
    Answer(Hello, Answer),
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
        match &self.stage {
            _ if self.link.transport.is_closed() => Err(Reason::Lost),
            Stage::Answer(hello, answer) if let Some(verdict) = answer.get() => {
                Ok(Some((hello.clone(), verdict.clone().map_err(Reason::Rejected)?)))
            }
            _ if tick > self.deadline => Err(Reason::TimedOut),
            _ => Ok(None),
        }
    }

    fn greet(&mut self, rules: &Rules, mut hello: Hello, players: usize) -> Result<Stage, Reason> {
        if hello.fingerprint != frames::fingerprint(&rules.manifest) {
            self.link.outbox.push(&Down::Manifest(rules.manifest.clone()));
            return Err(Reason::Mismatch("its declarations differ".into()));
        }
        let answer = Answer::default();
        let applicant =
            Applicant { token: std::mem::take(&mut hello.token), players, answer: answer.clone() };
        match &rules.admit {
            _ if hello.resume.is_some() => applicant.accept(""),
            _ if players as u64 >= rules.settings.connection.max_players => return Err(Reason::Full),
            Some(decide) => decide(applicant),
            None => applicant.accept(""),
        }
        Ok(Stage::Answer(hello, answer))
    }
}
