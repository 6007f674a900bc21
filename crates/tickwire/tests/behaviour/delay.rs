//! How long an input takes to reach another screen, and what it costs to send.

use crate::kit::*;
use tickwire::arena::{Link, Report};

fn at_rates(ticks: u64, sends: u64) -> Game {
    walking().configure(|it| (it.world.tick_rate, it.replication.state_rate) = (ticks, sends))
}

/// Each bot's input changes on every frame, so none can be guessed.
fn restless(arena: Arena, seconds: f64) -> Report {
    let mut playing = arena.bots(8).start().unwrap();
    (0..8).for_each(|bot| playing.set_frame_rate(bot, 144));
    playing.advance(seconds);
    playing.finish()
}

fn fidget(bot: &mut Bot) {
    let direction = bot.random().direction();
    bot.set_input(Pad { direction, fire: false });
}

#[track_caller]
fn assert_within(report: &Report, most_ms: f64) {
    println!("{report}");
    assert!(report.delay.inputs > 1_000 && report.delay.added_ms.p50 <= most_ms, "{report}");
    assert!(report.inputs.late * 1_000 < report.inputs.sent, "{report}");
    assert!(report.interpolation.starved * 200 < report.interpolation.samples, "{report}");
}

#[test]
fn a_steady_link_adds_little() {
    for (ticks, sends, most_ms) in [(60, 20, 105.0), (60, 60, 60.0), (128, 128, 36.0)] {
        for game in [at_rates(ticks, sends), at_rates(ticks, sends).perceived::<Pad>()] {
            assert_within(&restless(Arena::new(game.bot(fidget)).latency_ms(30), 10.0), most_ms);
        }
    }
}

#[test]
fn a_lossy_link_adds_what_it_needs() {
    for seed in 1..=3 {
        let arena = Arena::new(at_rates(60, 20).bot(fidget)).latency_ms(75).jitter_ms(20).loss_ppm(50_000);
        assert_within(&restless(arena.seed(seed), 60.0), 165.0);
    }
}

#[test]
fn the_report_and_the_client_say_what_a_stopwatch_does() {
    let mut playing = start_on(Arena::new(at_rates(60, 20)).latency_ms(30), 2);
    (0..2).for_each(|player| playing.set_frame_rate(player, 144));
    playing.advance(4.0);
    let mover = playing.character(0);
    let mut times = Vec::new();
    for way in [1.0, -1.0].repeat(20) {
        let began = playing.now();
        let next_tick = playing.client(0).tick().unwrap() + 1;
        playing.client(0).set_input(Pad { direction: Vec2::X * way, fire: false });
        while playing.client(1).moment().unwrap().tick() < next_tick {
            playing.advance(0.001);
        }
        times.push((playing.now() - began).as_secs_f64() * 1e3 - 60.0);
        playing.advance(0.2371);
        assert_eq!(playing.shown::<Mover>(1, mover).unwrap().velocity.x, way * 6.0);
    }
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let own = playing.client(0).delay().unwrap();
    let own_ms = (own.tick_wait + own.sending + own.network + own.margin + own.send_wait + own.buffer)
        .as_secs_f64()
        * 1e3;
    let report = playing.finish();
    let delay = &report.delay;
    let parts =
        delay.tick_wait_ms + delay.sending_ms + delay.margin_ms + delay.send_wait_ms + delay.buffer_ms;
    for told in [parts, delay.added_ms.p50, own_ms - 60.0] {
        assert!((told - mean).abs() < 7.0, "{told} against {mean}: {report}");
    }
    assert_eq!((report.inputs.late, report.prediction.rollbacks), (0, 0));
}

/// A transport that counts the datagrams that it sends.
struct Counted(tickwire::MemoryTransport, Log<()>);

impl tickwire::Transport for Counted {
    fn send_datagram(&mut self, datagram: &[u8]) {
        self.1.extend([()]);
        self.0.send_datagram(datagram);
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        self.0.receive_datagram(datagram)
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        self.0.write_stream(bytes)
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        self.0.read_stream(bytes, most);
    }

    fn max_datagram(&self) -> usize {
        self.0.max_datagram()
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[test]
fn a_stick_that_is_held_still_goes_thirty_times_a_second_and_is_never_late() {
    for game in
        [walking(), walking().perceived::<Pad>(), at_rates(120, 20), at_rates(120, 20).perceived::<Pad>()]
    {
        let mut server = Server::new(&game, [0; 32]).unwrap();
        let mut client = Client::new(&game).unwrap();
        let (near, far) = tickwire::MemoryTransport::pair();
        let (datagrams, writer) = Log::pair();
        server.accept(far);
        client.connect(Counted(near, writer), b"");
        client.set_input(RIGHT);
        for frame in 0..144 * 14 {
            let now = std::time::Duration::from_secs(frame) / 144;
            server.update(now);
            client.update(now);
            if frame == 144 * 4 {
                datagrams.take();
            }
        }
        let count = datagrams.take().len();
        assert!(
            (290..=302).contains(&count) && client.stats().inputs_late == 0,
            "{count} {:?}",
            client.stats()
        );
    }
}

#[test]
fn a_change_that_is_lost_while_an_input_stands_counts_as_late() {
    let mut playing = start(walking(), 1);
    playing.advance(3.0);
    playing.client(0).set_input(RIGHT);
    playing.lose(0, Direction::Up, TICK);
    playing.advance(1.0);
    let report = playing.finish();
    assert!(report.inputs.late > 0 && report.prediction.rollbacks == 1, "{report}");
}

#[derive(Wire, Clone, Default)]
struct Aiming {
    #[wire(step = 0.05, range = -1.0..=1.0)]
    walk: Vec2,
    #[wire(step = 0.001, range = -1.0..=1.0)]
    aim: Vec3,
    #[wire(press)]
    fire: bool,
}

#[test]
fn an_aim_that_changes_on_every_tick_takes_2000_bytes_a_second_on_mobile() {
    let game = still().player(|_| (Mover::default(),)).input::<Aiming>().perceived::<Aiming>().bot(|bot| {
        let hand = bot.random().direction() * 0.004;
        let (look, turning) = bot.memory::<(Vec2, Vec2)>();
        *turning = *turning * 0.98 + hand;
        *look += *turning;
        let aim = Quat::from_rotation_y(look.x) * Quat::from_rotation_x(look.y) * Vec3::Z;
        let fire = bot.every(1.0);
        bot.set_input(Aiming { walk: Vec2::Y, aim, fire });
    });
    let report = Arena::new(game).link(Link::preset("mobile").unwrap()).bots(8).run(60.0).unwrap();
    println!("{report}");
    assert!(report.up_bytes_per_client_per_second <= 2_000.0, "{report}");
    assert!(report.inputs.late * 200 < report.inputs.sent, "{report}");
}
