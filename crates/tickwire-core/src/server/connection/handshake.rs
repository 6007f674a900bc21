//! Connections that are not yet players. Nothing of theirs reaches the game but its admission function.

use super::buffered_transport::BufferedTransport;
use super::player_registry::PlayerRegistry;
use super::referral::Referral;
use crate::base::{Reason, Tick};
use crate::game::{Description, Rules, Script, Side};
use crate::model::{Answer, Applicant, MAX_REQUEST_BYTES, MatchRequest};
use crate::protocol::{ClientFrame, Hello, MAX_TOKEN_BYTES, ServerFrame, VERSION};

const LONGEST_FRAME: usize = MAX_TOKEN_BYTES + MAX_REQUEST_BYTES + 128;
/// The further time that a client has to fetch and load a script.
const SCRIPT_SECONDS: u64 = 30;

enum HandshakeStage {
    Version,
    Hello,
    /// A router has read this.
    Referred(Hello),
    /// With the number of admission functions that have been asked.
    Answer(Hello, Answer, usize),
    /// The client is accepted, with this identity, and has been sent the game's script or description.
    Script(Hello, String),
}

pub struct Handshake {
    pub peer: BufferedTransport,
    /// Unless it resumes, or there is no router.
    pub referral: Option<Referral>,
    stage: HandshakeStage,
    deadline: Tick,
    has_sent_script: bool,
}

impl Handshake {
    pub fn new(peer: BufferedTransport, deadline: Tick) -> Self {
        Self { peer, referral: None, stage: HandshakeStage::Version, deadline, has_sent_script: false }
    }

    pub fn referred(
        peer: BufferedTransport,
        hello: Hello,
        referral: Option<Referral>,
        deadline: Tick,
    ) -> Self {
        Self { referral, stage: HandshakeStage::Referred(hello), ..Self::new(peer, deadline) }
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
            if !needs_game(rules, &hello) {
                self.check_fingerprint(rules, &hello)?;
                return Ok(Some((hello, identity)));
            }
            // Resuming skips admission, so a made-up token must not fetch the source.
            if hello.resume.is_some_and(|resume| registry.holder(&resume.token).is_none()) {
                return Err(Reason::NothingToResume);
            }
            let outbox = &mut self.peer.outbox;
            match script_to_send(rules, &hello) {
                Some(script) => {
                    outbox.push(&ServerFrame::Script { from: Tick(0), source: script.source(Side::Client) })
                }
                None => outbox.push(&ServerFrame::Description(&Description::of(rules).to_bytes())),
            }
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
        if let HandshakeStage::Referred(hello) = &self.stage {
            self.stage = self.greet(rules, hello.clone(), players)?;
        }
        // A client that has not taken the whole script cannot have loaded it.
        while !matches!(self.stage, HandshakeStage::Answer(..)) && self.peer.outbox.backlog() == 0 {
            let Some(frame) = self.peer.inbox.next(LONGEST_FRAME).map_err(|_| Reason::Malformed)? else {
                break;
            };
            self.stage = match (&self.stage, frame) {
                (HandshakeStage::Version, ClientFrame::Version(version)) => {
                    check_version(version)?;
                    HandshakeStage::Hello
                }
                (HandshakeStage::Hello, ClientFrame::Hello(hello)) => {
                    check_request(&hello.request)?;
                    self.greet(rules, hello, players)?
                }
                // It crossed the router's answer to an earlier one.
                (HandshakeStage::Script(..), ClientFrame::Move(_)) => continue,
                (HandshakeStage::Script(first, identity), ClientFrame::Hello(hello))
                    if (hello.script, hello.fingerprint) != (first.script, first.fingerprint) =>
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
            let Some(decide) =
                rules.admit.get(*asked).filter(|_| hello.resume.is_none() && !rules.shows_recording)
            else {
                return Ok(Some((hello.clone(), identity)));
            };
            *asked += 1;
            *answer = Answer::default();
            let address = self.peer.transport.peer_address();
            decide(Applicant {
                token: hello.token.clone(),
                players,
                identity,
                address,
                answer: answer.clone(),
            });
        }
        Ok(None)
    }

    fn greet(&mut self, rules: &Rules, hello: Hello, players: usize) -> Result<HandshakeStage, Reason> {
        if !needs_game(rules, &hello) {
            self.check_fingerprint(rules, &hello)?;
        }
        if hello.resume.is_none() && players as u64 >= rules.settings.connection.max_players {
            return Err(Reason::Full);
        }
        let identity = self.referral.as_ref().map(|it| it.credentials.identity.clone()).unwrap_or_default();
        Ok(HandshakeStage::Answer(hello, Answer::new(Ok(identity).into()), 0))
    }

    fn check_fingerprint(&mut self, rules: &Rules, hello: &Hello) -> Result<(), Reason> {
        if hello.fingerprint != rules.fingerprint {
            self.peer.outbox.push(&ServerFrame::Manifest(rules.manifest()));
            return Err(Reason::Mismatch("its declarations differ".into()));
        }
        Ok(())
    }
}

pub fn check_version(version: u32) -> Result<(), Reason> {
    if version != VERSION {
        return Err(Reason::Mismatch(format!("it speaks protocol {VERSION}, and the client {version}")));
    }
    Ok(())
}

/// A server with no router has only its own match to offer.
fn check_request(json: &str) -> Result<(), Reason> {
    let request = MatchRequest::from_json(json).map_err(Reason::NoMatch)?;
    if !request.is_quick() || request.spectate || request.ticket.is_some() {
        return Err(Reason::NoMatch(
            "this server has one match, and takes only a quick match's request".into(),
        ));
    }
    Ok(())
}

fn needs_game(rules: &Rules, hello: &Hello) -> bool {
    script_to_send(rules, hello).is_some() || hello.follows && hello.fingerprint != rules.fingerprint
}

/// The game's script, if this client can run it and does not have it.
fn script_to_send<'a>(rules: &'a Rules, hello: &Hello) -> Option<&'a dyn Script> {
    rules.script().filter(|script| hello.script.is_some_and(|hash| hash != script.source_hash()))
}
