//! State on a WebSocket stays fresh, however much the buffers along the way would hold.

use std::net::TcpStream;
use std::time::Duration;
use tickwire_core::{Game, Transport};
use tickwire_net::{ListenOptions, Listener, WebOptions};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const SEND: Duration = Duration::from_millis(20);
const DATAGRAM: usize = 500;
/// What the game would like to put in each send.
const STATE: usize = 20 * DATAGRAM;

struct Pair {
    server: Box<dyn Transport>,
    browser: WebSocket<TcpStream>,
    sends: u32,
}

impl Pair {
    fn open() -> Self {
        let mut options = ListenOptions::default();
        options.web = Some(WebOptions::new(&Game::new("slow")).unwrap());
        // The system chooses a free UDP port, whose TCP twin another test may have.
        let mut listener = (0..10).find_map(|_| Listener::bind("127.0.0.1:0", options.clone()).ok()).unwrap();
        let stream = TcpStream::connect(listener.address()).unwrap();
        stream.set_nodelay(true).unwrap();
        let url = format!("ws://{}/tickwire/socket", listener.address());
        let (browser, _) = tungstenite::client(url, stream).unwrap();
        browser.get_ref().set_nonblocking(true).unwrap();
        let server = (0..3_000).find_map(|_| {
            std::thread::sleep(SEND);
            listener.accept()
        });
        Self { server: server.unwrap(), browser, sends: 0 }
    }

    /// Sends what there is room for, and reads at most so many messages. Gives the age of each datagram, in sends.
    fn exchange(&mut self, most: usize) -> Vec<u32> {
        self.sends += 1;
        let mut datagram = [0; DATAGRAM];
        datagram[..4].copy_from_slice(&self.sends.to_le_bytes());
        for _ in 0..self.server.datagram_room(SEND).min(STATE) / DATAGRAM {
            self.server.send_datagram(&datagram);
        }
        std::thread::sleep(SEND);
        let messages = std::iter::from_fn(|| self.browser.read().ok()).filter(Message::is_binary).take(most);
        let datagrams = messages.map(Message::into_data).filter(|bytes| bytes[0] == 0);
        datagrams.map(|bytes| self.sends - u32::from_le_bytes(*bytes[1..].first_chunk().unwrap())).collect()
    }
}

#[test]
fn a_slow_reader_is_sent_fresh_state_and_all_of_it_once_it_is_quick_again() {
    let mut pair = Pair::open();
    let await_full_rate = |pair: &mut Pair| {
        assert!((0..1_500).any(|_| (0..5).all(|_| pair.exchange(usize::MAX).len() == STATE / DATAGRAM)));
    };
    await_full_rate(&mut pair);
    let ages: Vec<_> = (0..250).flat_map(|_| pair.exchange(1)).collect();
    let last = ages.last().unwrap();
    assert!(ages.len() > 125 && *last < 25, "{} were read, the last {last} sends old", ages.len());
    await_full_rate(&mut pair);
}

#[test]
fn a_long_message_to_a_slow_reader_does_not_hold_up_state() {
    let mut pair = Pair::open();
    let mut written = 0;
    let mut ages = Vec::new();
    for _ in 0..300 {
        written += pair.server.write_stream(&[7; DATAGRAM]);
        written += pair.server.write_stream(&[7; DATAGRAM]);
        ages.extend(pair.exchange(1));
    }
    let last = ages.last().unwrap();
    assert!(ages.len() > 50 && *last < 50, "{} were read, the last {last} sends old", ages.len());
    assert!(written > 50 * DATAGRAM, "{written}");
}
