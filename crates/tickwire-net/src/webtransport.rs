//! Sets up a browser's WebTransport session on a QUIC connection: HTTP/3's settings, its request, and then a stream.

use crate::WebOptions;
use crate::connection::read_stream;
use crate::web::SCHEMA_PATH;
use bytes::Bytes;
use hyper::StatusCode;
use quinn_proto::{Connection, Dir, StreamId, WriteError};
use std::sync::Arc;
use web_transport_proto::{ConnectError, ConnectRequest, ConnectResponse, Frame, Settings, VarInt};

pub const H3: &[u8] = b"h3";
const LONGEST_REQUEST: usize = 16 << 10;

/// The peer is no WebTransport client, or has given up.
pub struct Failed;

enum Stage {
    Settings,
    Request,
    /// With the stream of the request, whose number is the session's.
    StreamHeader(StreamId),
    /// The page closes the connection, since a browser throws away what is unread when the server does.
    Done,
}

pub struct SessionSetUp {
    options: Arc<WebOptions>,
    stage: Stage,
    /// The stream that is being read, and what has come of it.
    reading: Option<StreamId>,
    read: Vec<u8>,
    /// What streams have yet to take, and whether each then ends.
    unwritten: Vec<(StreamId, Bytes, bool)>,
    /// A page that cannot use HTTP asks for the schema this way.
    wants_schema: bool,
}

impl SessionSetUp {
    pub fn new(options: Arc<WebOptions>) -> Self {
        Self {
            options,
            stage: Stage::Settings,
            reading: None,
            read: Vec::new(),
            unwritten: Vec::new(),
            wants_schema: false,
        }
    }

    pub fn was_for_schema(&self) -> bool {
        self.wants_schema && matches!(self.stage, Stage::Done)
    }

    /// Once the session is open, gives the game's stream and what its datagrams begin with.
    pub fn advance(&mut self, quic: &mut Connection) -> Result<Option<(StreamId, Vec<u8>)>, Failed> {
        // The browser's own settings and tables are of no use here, but unread they would take up its window.
        while let Some(stream) = quic.streams().accept(Dir::Uni) {
            read_stream(quic, stream, &mut Vec::new(), LONGEST_REQUEST);
        }
        if matches!(self.stage, Stage::Settings) {
            self.send_settings(quic)?;
        }
        if matches!(self.stage, Stage::Request) {
            self.answer_request(quic)?;
        }
        let opened = if let Stage::StreamHeader(session) = self.stage {
            self.open_stream(quic, session)?
        } else {
            None
        };
        self.write(quic)?;
        Ok(opened)
    }

    fn send_settings(&mut self, quic: &mut Connection) -> Result<(), Failed> {
        let mut settings = Settings::default();
        let mut bytes = Vec::new();
        settings.enable_webtransport(1);
        settings.encode(&mut bytes);
        self.unwritten.push((quic.streams().open(Dir::Uni).ok_or(Failed)?, bytes.into(), false));
        self.stage = Stage::Request;
        Ok(())
    }

    /// Reads the browser's newest stream, until `length` bytes of it are held. `None` if there is none yet.
    fn read_up_to(&mut self, quic: &mut Connection, length: usize) -> Result<Option<StreamId>, Failed> {
        self.reading = self.reading.or_else(|| quic.streams().accept(Dir::Bi));
        let Some(stream) = self.reading else { return Ok(None) };
        let most = length.saturating_sub(self.read.len());
        if read_stream(quic, stream, &mut self.read, most).0 { Ok(Some(stream)) } else { Err(Failed) }
    }

    fn answer_request(&mut self, quic: &mut Connection) -> Result<(), Failed> {
        let Some(stream) = self.read_up_to(quic, LONGEST_REQUEST)? else { return Ok(()) };
        let request = match ConnectRequest::decode(&mut &self.read[..]) {
            Ok(request) => request,
            Err(ConnectError::UnexpectedEnd) if self.read.len() < LONGEST_REQUEST => return Ok(()),
            Err(_) => return Err(Failed),
        };
        let is_allowed = self.options.allows(&request.headers);
        let mut bytes = Vec::new();
        let status = if is_allowed { StatusCode::OK } else { StatusCode::FORBIDDEN };
        ConnectResponse::new(status).encode(&mut bytes).map_err(|_| Failed)?;
        self.unwritten.push((stream, bytes.into(), !is_allowed));
        self.wants_schema = is_allowed && request.url.path() == SCHEMA_PATH;
        self.stage = if is_allowed { Stage::StreamHeader(stream) } else { Stage::Done };
        self.reading = None;
        self.read = Vec::new();
        Ok(())
    }

    fn open_stream(
        &mut self,
        quic: &mut Connection,
        session: StreamId,
    ) -> Result<Option<(StreamId, Vec<u8>)>, Failed> {
        let number = u64::from(quinn_proto::VarInt::from(session));
        // A byte at a time, since the game's own follow the header at once.
        let (stream, kind, named) = loop {
            let before = self.read.len();
            let stream = self.read_up_to(quic, before + 1)?;
            let Some(stream) = stream.filter(|_| self.read.len() > before) else { return Ok(None) };
            let header = &mut &self.read[..];
            if let Ok(kind) = VarInt::decode(header)
                && let Ok(named) = VarInt::decode(header)
            {
                break (stream, kind, named);
            }
        };
        if kind != Frame::WEBTRANSPORT.0 || named.into_inner() != number {
            return Err(Failed);
        }
        self.stage = Stage::Done;
        if self.wants_schema {
            self.unwritten.push((stream, self.options.schema(), true));
            return Ok(None);
        }
        let mut prefix = Vec::new();
        VarInt::from_u64(number / 4).map_err(|_| Failed)?.encode(&mut prefix);
        Ok(Some((stream, prefix)))
    }

    fn write(&mut self, quic: &mut Connection) -> Result<(), Failed> {
        for (stream, bytes, ends) in &mut self.unwritten {
            let mut stream = quic.send_stream(*stream);
            match stream.write(bytes) {
                Ok(taken) => _ = bytes.split_to(taken),
                Err(WriteError::Blocked) => {}
                Err(_) => return Err(Failed),
            }
            if *ends && bytes.is_empty() {
                _ = stream.finish();
            }
        }
        self.unwritten.retain(|(_, bytes, _)| !bytes.is_empty());
        Ok(())
    }
}
