//! A client's connection, from its hello to its end: the transport, the timeout, and the `commands` that go up the
//! stream. It also defines what every later stage reports in: a frame's `events`, and the `stats`.

mod commands;
mod events;
mod stats;

pub use commands::{CommandSink, CommandWriter};
pub use events::{Event, FrameOutput, RequestError, RequestId, Status};
pub use stats::ClientStats;

use crate::base::{Reason, Transport};
use crate::game::{Rules, Script};
use crate::model::MAX_MESSAGE_BYTES;
use crate::protocol::{
    ClientFrame, Hello, Inbox, Resumption, ServerFrame, TaggedTransport, VERSION, Welcome,
    manifest_difference,
};
use std::time::Duration;

const LONGEST_FRAME: usize = MAX_MESSAGE_BYTES + (128 << 10);

/// What every stage of one frame is handed.
pub struct FrameContext<'a> {
    pub rules: &'a Rules,
    pub output: &'a mut FrameOutput,
    pub stats: &'a mut ClientStats,
    pub now: Duration,
    pub elapsed: Duration,
}

pub struct ServerConnection {
    pub transport: TaggedTransport,
    pub commands: CommandWriter,
    pub stream: ServerStream,
    last_heard: Option<Duration>,
}

/// The frames that the server has sent.
#[derive(Default)]
pub struct ServerStream(Inbox);

impl ServerStream {
    /// The next whole frame. One that ends the connection is an error.
    pub fn next(&mut self, rules: &Rules) -> Result<Option<ServerFrame<'_>>, Reason> {
        match self.0.next(LONGEST_FRAME).map_err(|_| Reason::Malformed)? {
            Some(ServerFrame::Goodbye(reason)) => Err(reason),
            Some(ServerFrame::Manifest(theirs)) => Err(Reason::Mismatch(manifest_difference(
                ("the server", &theirs),
                ("the client", &rules.manifest()),
            ))),
            Some(ServerFrame::Welcome(welcome)) if !is_sound(&welcome) => Err(Reason::Malformed),
            frame => Ok(frame),
        }
    }
}

fn is_sound(welcome: &Welcome) -> bool {
    let Welcome { cadence, tick, sequence, mapped, depth, .. } = *welcome;
    cadence.is_valid()
        && tick.0.max(sequence) < 1 << 44
        && mapped <= 1_000_000
        && (2..=2_048).contains(&depth)
}

impl ServerConnection {
    pub fn new(
        rules: &Rules,
        transport: Box<dyn Transport>,
        token: &[u8],
        resume: Option<Resumption>,
        request: &str,
    ) -> Self {
        let mut connection = Self::silent(transport);
        connection.commands.outbox.push(&ClientFrame::Version(VERSION));
        connection.greet(rules, token, resume, request);
        connection
    }

    /// One that says no hello.
    pub fn silent(transport: Box<dyn Transport>) -> Self {
        Self {
            transport: TaggedTransport::new(transport),
            commands: CommandWriter::default(),
            stream: ServerStream::default(),
            last_heard: None,
        }
    }

    pub fn greet(&mut self, rules: &Rules, token: &[u8], resume: Option<Resumption>, request: &str) {
        self.commands.outbox.push(&ClientFrame::Hello(Hello {
            fingerprint: rules.fingerprint,
            token: token.to_vec(),
            resume,
            extrapolation_ms: rules.settings.interpolation.extrapolation_ms as u16,
            bending_ms: rules.settings.bending.others_ms as u16,
            script: rules.scripting.as_ref().map(|_| rules.script().map_or(0, Script::source_hash)),
            follows: rules.follows,
            request: request.into(),
        }));
    }

    /// Forgets all that belonged to a match, and greets the router.
    pub fn leave_match(&mut self, context: &mut FrameContext<'_>) {
        self.commands.fail_requests(Duration::MAX, RequestError::Disconnected, context.output);
        self.commands.outbox = std::mem::take(&mut self.commands).outbox;
        self.greet(context.rules, &[], None, "");
    }

    /// Hands the transport what waits for the stream.
    pub fn flush(&mut self, stats: &mut ClientStats) {
        stats.bytes_sent += self.commands.outbox.flush(&mut *self.transport, usize::MAX) as u64;
    }

    /// Takes a frame's worth of the stream, and returns whether there was any.
    pub fn fill(&mut self, stats: &mut ClientStats) -> bool {
        let arrived = self.stream.0.fill(&mut *self.transport, LONGEST_FRAME + 8);
        stats.bytes_received += arrived as u64;
        arrived > 0
    }

    /// Why the transport has closed, if it has. Ask only once all that it carried has been read.
    pub fn check_open(&self) -> Result<(), Reason> {
        if self.transport.is_closed() {
            return Err(self.transport.failure().map_or(Reason::Lost, Reason::Unreachable));
        }
        Ok(())
    }

    pub fn check_timeout(
        &mut self,
        context: &FrameContext<'_>,
        has_heard: bool,
        is_admitted: bool,
    ) -> Result<(), Reason> {
        if has_heard || self.transport.is_opening() {
            self.last_heard = None;
        }
        let silence = context.now.saturating_sub(*self.last_heard.get_or_insert(context.now));
        // Before admission the server's own timeout has a second to arrive, since it names the cause.
        let timeout_ms = context.rules.settings.connection.timeout_ms + if is_admitted { 0 } else { 1_000 };
        if silence > Duration::from_millis(timeout_ms) {
            return Err(Reason::TimedOut);
        }
        Ok(())
    }

    /// Sends what is waiting, says why it ends if that is the client's choice, and closes the transport.
    pub fn close(mut self, reason: &Reason, context: &mut FrameContext<'_>) {
        self.commands.fail_requests(Duration::MAX, RequestError::Disconnected, context.output);
        if *reason == Reason::Left {
            self.commands.end_tick(&mut self.transport, context.stats);
            self.commands.outbox.push(&ClientFrame::Goodbye);
            self.commands.outbox.flush(&mut *self.transport, usize::MAX);
        }
        self.transport.close();
    }
}
