//! What the page's inspector learns of a client, and asks of its server.
#![allow(missing_docs, reason = "none of it is offered to users")]

use super::shots::ShotLog;
use crate::client::{Client, Event, OtherView, world_lanes};
use crate::drawing::Sketch;
use crate::instrumentation::{Evidence, InspectorReport, InspectorRequest, Rollback, ShotReport, StageCopy};
use crate::protocol::ClientFrame;
use hecs::Entity;
use serde::Serialize;
use std::collections::{BTreeSet, VecDeque};
use tickwire_wire::NetId;

/// Rollbacks that may wait for the server's trace. Any more get the client's own guess.
const MOST_WAITING: usize = 16;
/// These keep a request within a frame of the stream.
const MOST_ENTITIES: usize = 256;
const LONGEST_SECRET: usize = 1_024;

/// Whether the server tells its side.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(tag = "kind", content = "reason", rename_all = "camelCase")]
pub enum ServerSide {
    #[default]
    Off,
    Asked,
    On,
    Refused(String),
}

/// Where entities are, other than on screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pose {
    /// By the server's last word.
    Server,
    /// On the last tick that was predicted, with no blending or bending.
    Predicted,
}

/// What one frame has shown.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    pub server: ServerSide,
    /// Of the last 64 state datagrams, the share that has not come.
    pub loss: f64,
    #[serde(serialize_with = "in_words")]
    pub rollbacks: Vec<Rollback>,
    pub shots: Vec<ShotReport>,
    /// The running totals, when the server has just sent them.
    pub bits: Option<Vec<(String, u64)>>,
}

/// Each as its tick, its difference, its cause, and whether that is certain.
fn in_words<S: serde::Serializer>(rollbacks: &[Rollback], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(
        rollbacks.iter().map(|it| (it.tick.0, it.difference.to_string(), it.cause.to_string(), it.exact)),
    )
}

#[derive(Default)]
pub struct Inspector {
    secret: Option<String>,
    server: ServerSide,
    /// In the order that their traces were asked for.
    waiting: VecDeque<Evidence>,
}

fn ask(client: &mut Client, request: &InspectorRequest) -> bool {
    let bytes = postcard::to_allocvec(request).unwrap_or_default();
    let connection = client.connection.as_mut().filter(|_| client.session.is_some());
    connection
        .is_some_and(|connection| connection.commands.answer_server(&ClientFrame::Inspect(&bytes)).is_ok())
}

fn trace_request(evidence: &Evidence) -> Option<InspectorRequest> {
    let samples = evidence.stages.iter().map(|stage| &*stage.after).chain([&evidence.actual]);
    let entities: BTreeSet<_> = samples.flat_map(|sample| sample.cells()).map(|cell| cell.0).collect();
    let after = evidence.stages.first()?.at.0.back(1);
    let is_short = entities.len() <= MOST_ENTITIES;
    is_short.then(|| InspectorRequest::Trace {
        after,
        until: evidence.tick,
        entities: entities.into_iter().collect(),
    })
}

impl Inspector {
    /// It is given to this server, and again on each later connection.
    pub fn give_secret(&mut self, secret: &str) {
        if self.server != ServerSide::On {
            self.secret = Some(secret[..secret.floor_char_boundary(LONGEST_SECRET)].into());
            self.server = ServerSide::Off;
        }
    }

    /// Call it after each of the client's updates.
    pub fn observe(&mut self, client: &mut Client) -> Findings {
        let mut findings = Findings::default();
        client.start_explaining();
        if client
            .events()
            .iter()
            .any(|event| matches!(event, Event::Connected(_) | Event::Moving | Event::Disconnected(_)))
        {
            self.server = ServerSide::Off;
            self.waiting.clear();
        }
        if self.server == ServerSide::Off
            && let Some(secret) = &self.secret
            && ask(client, &InspectorRequest::Begin(secret.clone()))
        {
            self.server = ServerSide::Asked;
        }
        findings.shots.extend(client.take_shots().iter().map(|note| ShotReport::of(note, false)));
        for bytes in std::mem::take(&mut client.output.inspection) {
            if let Ok(report) = postcard::from_bytes(&bytes) {
                self.read(client, report, &mut findings);
            }
        }
        for evidence in
            client.rollback_log.as_mut().map(|log| std::mem::take(&mut log.evidence)).unwrap_or_default()
        {
            let can_ask = self.server == ServerSide::On && self.waiting.len() < MOST_WAITING;
            if can_ask && trace_request(&evidence).is_some_and(|request| ask(client, &request)) {
                self.waiting.push_back(evidence);
            } else {
                findings.rollbacks.extend(evidence.guess(&client.rules));
            }
        }
        let missing = client.session.as_ref().map_or(0, |session| session.receiver.decoder.acks.missing);
        Findings { server: self.server.clone(), loss: f64::from(missing.count_ones()) / 64.0, ..findings }
    }

    fn read(&mut self, client: &Client, report: InspectorReport, findings: &mut Findings) {
        let rules = &*client.rules;
        match report {
            InspectorReport::Accepted => self.server = ServerSide::On,
            InspectorReport::Refused(reason) => self.server = ServerSide::Refused(reason),
            InspectorReport::Bits(bits) => findings.bits = Some(bits),
            InspectorReport::Shot(shot) => findings.shots.push(shot),
            InspectorReport::Trace(copies) => {
                let Some(evidence) = self.waiting.pop_front() else { return };
                let stages = StageCopy::restore(rules, copies).unwrap_or_default();
                let exact = evidence.diagnose(rules, &stages.iter().collect::<Vec<_>>());
                findings.rollbacks.extend(exact.or_else(|| evidence.guess(rules)));
            }
        }
    }

    /// Ends what it costs the client and the server.
    pub fn close(self, client: &mut Client) {
        ask(client, &InspectorRequest::End);
        client.rollback_log = None;
        client.shots = None;
    }

    /// As `view_lanes`. A predicted pose has only the entities that are predicted.
    pub fn lanes(client: &Client, pose: Pose) -> Vec<i32> {
        match (pose, &client.shown().session) {
            (Pose::Predicted, Some(session)) => world_lanes(&client.rules, &session.predictor.scene.world),
            _ => world_lanes(&client.rules, &client.last_heard_view().world),
        }
    }

    /// In a predicted pose, what is not predicted is as the server last had it.
    pub fn sketch(client: &Client, pose: Pose) -> Sketch {
        let mut view = client.last_heard_view();
        if let Some(session) = client.shown().session.as_ref().filter(|_| pose == Pose::Predicted) {
            let OtherView { world, entities } = &mut view;
            let predicted = &session.predictor.scene.world;
            let mut lanes = Vec::new();
            for (source, id) in &mut predicted.query::<(Entity, &NetId)>() {
                let entity = *entities.entry(*id).or_insert_with(|| world.spawn((*id,)));
                for component in &client.rules.components {
                    lanes.clear();
                    if component.read(predicted, source, &mut lanes) {
                        component.write(world, entity, &lanes);
                    }
                }
            }
        }
        client.sketch_of(view)
    }
}
