//! naia over in-memory queues and its simulated clock. Every client is a real client.

mod layout;
mod link;
mod world;

use common::{Args, Grid, Loss, Pipe, Sample, env, timed};
use layout::Layout;
use link::End;
use naia_client::{Client, ClientConfig, JitterBufferType};
use naia_server::{Server, ServerConfig};
use naia_shared::{Instant, Protocol, TestClock};
use std::time::Duration;
use workload::{Actor, Crowd, SEND_HZ};
use world::World;

const SEND_MS: u64 = 1000 / SEND_HZ as u64;
/// Clients whose whole world is compared after every send. All are compared at the end.
const WATCHED: usize = 8;

struct Peer {
    client: Client<usize>,
    world: World,
    end: End,
}

impl Peer {
    fn frame(&mut self) {
        let now = Instant::now();
        self.client.receive_all_packets();
        self.client.take_tick_events(&now);
        self.client.process_all_packets(&mut self.world, &now);
        self.client.take_world_events();
        self.client.send_all_packets(&self.world);
    }

    fn copies<L: Layout>(&self) -> Vec<Actor> {
        self.world.0.iter().flatten().map(|c| c.to_any().downcast_ref::<L>().unwrap().actor()).collect()
    }

    /// Visible actors with no matching copy, plus surplus copies. Matching by value keeps ids off the wire.
    fn errors<L: Layout>(&self, visible: &[u32], actors: &[Actor]) -> usize {
        let mut copies = self.copies::<L>();
        copies.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
        let missing = visible.iter().map(|&i| &actors[i as usize]).filter(|truth| {
            let x = truth.position[0];
            let from = copies.partition_point(|c| c.position[0] < x - 0.01);
            !copies[from..].iter().take_while(|c| c.position[0] <= x + 0.01).any(|c| common::close(c, truth))
        });
        missing.count() + copies.len().saturating_sub(visible.len())
    }
}

fn protocol<L: Layout>() -> Protocol {
    Protocol::builder().tick_interval(Duration::from_millis(SEND_MS)).add_component::<L>().build()
}

fn receive(server: &mut Server<usize>, world: &mut World) {
    let now = Instant::now();
    server.receive_all_packets();
    server.process_all_packets(world, &now);
    server.take_world_events();
    server.take_tick_events(&now);
}

fn run<L: Layout>(args: &Args) {
    let scenario = args.scenario;
    TestClock::init(0);
    let mut config = ServerConfig { require_auth: false, ..Default::default() };
    // naia's own default is 64,000 bytes a second, which holds updates back. Lifted unless asked for.
    config.connection.bandwidth.target_bytes_per_sec = env("CAP").unwrap_or(100_000_000);
    // One acknowledgement covers 33 packets, so by default a client answers every 32.
    let packets_per_frame: usize = env("PACKETS_PER_FRAME").unwrap_or(32);
    let mut server = Server::new(config, protocol::<L>());
    let mut world = World::default();
    let end = End::default();
    server.listen(Box::new(end.clone()) as Box<dyn naia_server::transport::Socket>);
    let mut peers: Vec<Peer> = (0..scenario.clients)
        .map(|i| {
            let config = ClientConfig { jitter_buffer: JitterBufferType::Bypass, ..Default::default() };
            let mut peer =
                Peer { client: Client::new(config, protocol::<L>()), world: World::default(), end: end.for_client(i) };
            peer.client.connect(Box::new(peer.end.clone()) as Box<dyn naia_client::transport::Socket>);
            peer
        })
        .collect();
    for round in 0.. {
        assert!(round < 1000, "the clients did not connect");
        TestClock::advance(SEND_MS);
        receive(&mut server, &mut world);
        server.send_all_packets(&world);
        for packet in end.outbox.lock().unwrap().drain(..) {
            peers[packet.0].end.inbox.lock().unwrap().push_back(packet);
        }
        for peer in &mut peers {
            peer.frame();
            end.inbox.lock().unwrap().append(&mut peer.end.outbox.lock().unwrap());
        }
        if peers.iter().all(|p| p.client.connection_status().is_connected()) {
            break;
        }
    }
    let mut users = server.user_keys();
    users.sort_by_key(|user| server.user_address(user).unwrap().port());

    let mut crowd = Crowd::new(&scenario, common::SEED);
    let room = server.create_room().key();
    for actor in &crowd.actors {
        let entity = server.spawn_entity(&mut world).insert_component(L::create(actor)).id();
        server.room_mut(&room).add_entity(&entity);
    }
    // With a radius the users stay out of the room, so only included actors cost anything.
    if scenario.radius.is_none() {
        users.iter().for_each(|user| _ = server.room_mut(&room).add_user(user));
    }

    let (mut grid, mut loss, mut up) = (Grid::new(&scenario), Loss::new(args.loss), Pipe::default());
    let moving_sends = args.warmup + args.sends;
    // The crowd then stands still on a clean link, and every client must catch up.
    let settling = env("SETTLE").unwrap_or(20);
    let mut samples = vec![];
    for send in 0..moving_sends + settling {
        let mut s = Sample::default();
        TestClock::advance(SEND_MS);
        if send < moving_sends {
            crowd.step()
        } else {
            loss.chance = 0.0
        }
        s.copy_in = timed(|| {
            for (i, actor) in crowd.actors[..scenario.moving].iter().enumerate() {
                world.get_mut::<L>(i).unwrap().copy_in(actor);
            }
        });
        s.grid = timed(|| grid.update(&crowd.actors));
        s.feed = timed(|| {
            for &(client, actor, entered) in &grid.changes {
                let mut scope = server.user_scope_mut(&users[client]);
                if entered {
                    scope.include(&actor)
                } else {
                    scope.exclude(&actor)
                };
            }
        });
        end.inbox.lock().unwrap().extend(std::iter::from_fn(|| up.pop(send)));
        s.receive = timed(|| receive(&mut server, &mut world));
        s.server = s.receive + timed(|| server.send_all_packets(&world));

        s.clients = timed(|| {
            for packet in end.outbox.lock().unwrap().drain(..) {
                s.bytes += packet.1.len();
                s.messages += 1;
                let peer = &mut peers[packet.0];
                if !loss.drops() {
                    peer.end.inbox.lock().unwrap().push_back(packet);
                }
                if peer.end.inbox.lock().unwrap().len() >= packets_per_frame {
                    peer.frame();
                }
            }
            for peer in &mut peers {
                peer.frame();
                for packet in peer.end.outbox.lock().unwrap().drain(..) {
                    s.up_bytes += packet.1.len();
                    if !loss.drops() {
                        up.push(send + 1 + args.ack_delay, packet);
                    }
                }
            }
        });
        s.visible = grid.mean_visible();
        for (peer, visible) in peers.iter().zip(&grid.visible).take(WATCHED) {
            s.checked += visible.len();
            s.stale += peer.errors::<L>(visible, &crowd.actors);
        }
        samples.push(s);
    }
    let errors: usize = peers.iter().zip(&grid.visible).map(|(p, v)| p.errors::<L>(v, &crowd.actors)).sum();
    if errors > 0 {
        let held: usize = grid.visible.iter().map(Vec::len).sum();
        let copies: usize = peers.iter().map(|p| p.world.0.iter().flatten().count()).sum();
        eprintln!("{errors} errors after {settling} still sends; clients hold {copies} copies of {held} visible");
    }
    common::report("naia", "0.25.0", args, &samples, errors == 0);
}

fn main() {
    let args = Args::parse();
    match (args.mode.as_str(), common::ground_bits(&args.scenario)) {
        ("default", _) => run::<layout::Plain>(&args),
        ("tuned", 15) => run::<layout::bits15::Tuned>(&args),
        ("tuned", 18) => run::<layout::bits18::Tuned>(&args),
        ("tuned", 19) => run::<layout::bits19::Tuned>(&args),
        _ => panic!("use default or tuned, and a scenario no larger than royale"),
    }
}
