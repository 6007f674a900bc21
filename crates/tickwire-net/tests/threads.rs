//! A listener on several threads, whose clients change address.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};
use tickwire::net::{self, Connector, ListenOptions, Listener, Trust};
use tickwire::prelude::*;

/// Stands between a client and its server as a home router does.
struct Nat {
    inside: UdpSocket,
    outside: UdpSocket,
    client: Option<SocketAddr>,
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Nat {
    fn carry(&mut self, server: SocketAddr) {
        let mut packet = [0; 2_048];
        while let Ok((length, from)) = self.inside.recv_from(&mut packet) {
            self.client = Some(from);
            self.outside.send_to(&packet[..length], server).unwrap();
        }
        while let (Ok(length), Some(client)) = (self.outside.recv(&mut packet), self.client) {
            self.inside.send_to(&packet[..length], client).unwrap();
        }
    }
}

#[derive(Wire)]
struct Ping;

#[test]
fn a_client_whose_address_changes_keeps_its_connection_and_admission_sees_where_it_came_from() {
    let game = Game::new("roaming").command::<Ping>().admit(|applicant| {
        let identity = applicant.address().unwrap().to_string();
        applicant.accept(identity);
    });
    let mut options = ListenOptions::default();
    options.threads = 4;
    let mut listener = Listener::bind("127.0.0.1:0", options.clone()).unwrap();
    assert!(Listener::bind(&listener.address().to_string(), options).is_err(), "the port is taken");
    let mut server = Server::new(&game, net::entropy()).unwrap();
    let mut client = Client::new(&game).unwrap();
    let mut nat = Nat { inside: socket(), outside: socket(), client: None };
    let first_address = nat.outside.local_addr().unwrap().to_string();
    let connector = Connector::new(Trust::Pin(listener.fingerprint())).unwrap();
    client.connect(connector.connect(&nat.inside.local_addr().unwrap().to_string()), b"");

    // Each new address has three chances in four of reaching another thread.
    let start = Instant::now();
    let mut sent = 0;
    let mut next_change = Duration::ZERO;
    while server.stats().traffic.commands_received < 12 {
        assert!(start.elapsed().as_secs() < 60, "{sent} were sent: {:?}", client.status());
        if client.id().is_some()
            && server.stats().traffic.commands_received == sent
            && start.elapsed() > next_change
        {
            nat.outside = socket();
            client.command(Ping).unwrap();
            sent += 1;
            next_change = start.elapsed() + Duration::from_millis(100);
        }
        nat.carry(listener.address());
        listener.feed(&mut server);
        server.update(start.elapsed());
        client.update(start.elapsed());
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(server.players().next().unwrap().identity, first_address);
}
