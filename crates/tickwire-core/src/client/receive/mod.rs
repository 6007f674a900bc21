//! First in a frame: the server's bytes become values. The `decoder` reads state datagrams into the `store`, which
//! keeps a `track` of each entity's recent states. `values` reads messages, effects and rich components.

mod character;
mod decoder;
mod recoveries;
mod sends;
mod store;
mod track;
mod values;

pub use character::CharacterChanges;
pub use decoder::DecodeError;
pub use store::{RemoteEntity, StateStore};
pub use track::{Bracket, StoredState};
pub use values::{ReceivedEffect, ReceivedMessage};

use crate::base::SendNumber;
use crate::client::connection::FrameContext;
use crate::game::Rules;
use crate::protocol::{DatagramKind, Reassembler, SendSummary, TUNNELLED, UnreliableFilter, Welcome};
use decoder::{StateDatagram, StateDecoder};
use sends::ReceivedSends;
use tickwire_wire::{BitReader, Symbols};

/// Which feeds a client reads.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Subscription {
    /// All that it is sent.
    #[default]
    Everything,
    /// Just its own entities. It acknowledges the rest unread, so a server does all the same work: for a bot that
    /// is only there as load.
    OwnEntities,
}

/// What a datagram had for the later stages.
pub enum Arrival {
    Nothing,
    Summary(SendNumber, SendSummary),
    Messages(Vec<ReceivedMessage>),
    /// It is whole now, and is for a tunnel.
    Tunnelled,
}

pub struct Receiver {
    pub store: StateStore,
    pub decoder: StateDecoder,
    pub sends: ReceivedSends,
    pub characters: CharacterChanges,
    subscription: Subscription,
    symbols: Symbols,
    /// What has come of a long rich update.
    pieces: Vec<u8>,
    reassembler: Reassembler,
    unreliable: UnreliableFilter,
}

impl Receiver {
    pub fn new(rules: &Rules, welcome: &Welcome, subscription: Subscription) -> Self {
        let store = StateStore::new(rules, welcome.cadence);
        Self {
            decoder: StateDecoder::new(welcome, &store),
            store,
            sends: ReceivedSends::default(),
            characters: CharacterChanges::default(),
            subscription,
            symbols: Symbols::default(),
            pieces: Vec::new(),
            reassembler: Reassembler::default(),
            unreliable: UnreliableFilter::default(),
        }
    }

    pub fn read_datagram(
        &mut self,
        datagram: &mut Vec<u8>,
        context: &FrameContext<'_>,
    ) -> Result<Arrival, DecodeError> {
        if !self.reassembler.join(datagram)? {
            return Ok(Arrival::Nothing);
        }
        let input = &mut BitReader::new(datagram);
        match DatagramKind::read(input)? {
            DatagramKind::State => self.read_state(input),
            DatagramKind::Payloads => {
                let number = input.take(16)? as u16;
                let mut messages = self.read_messages(input, false, context)?;
                let number = self.unreliable.number(number);
                self.unreliable.keep_fresh(number, &mut messages, |message| message.payload.channel);
                Ok(Arrival::Messages(messages))
            }
            DatagramKind::Fragment if datagram[0] == TUNNELLED => Ok(Arrival::Tunnelled),
            DatagramKind::Input | DatagramKind::Fragment => Err(DecodeError::Malformed),
        }
    }

    fn read_state(&mut self, input: &mut BitReader<'_>) -> Result<Arrival, DecodeError> {
        let datagram = self.decoder.read_private(input, &self.store)?;
        if self.subscription == Subscription::Everything {
            self.decoder.read_shared(&datagram, input, &self.store)?;
        }
        self.decoder.commit(&datagram, &mut self.store)?;
        let StateDatagram { header, sequence, send, .. } = datagram;
        self.sends.note(send, sequence, header.summary.as_ref(), self.decoder.acks);
        if let Some(character) = header.character {
            self.characters.note(send, character);
        }
        Ok(header.summary.map_or(Arrival::Nothing, |summary| Arrival::Summary(send, summary)))
    }
}
