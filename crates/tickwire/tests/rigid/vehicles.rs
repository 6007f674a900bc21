//! Cars: driving, boarding, and changing drivers.

use crate::kit::*;

const BOARD: Pad = Pad { board: true, ..REST };
const REST: Pad = Pad {
    walk: Vec3::ZERO,
    throttle: 0.0,
    steer: 0.0,
    crouch: false,
    jump: false,
    board: false,
    fire: false,
    origin: Vec3::ZERO,
    aim: Vec3::ZERO,
};

fn driving(throttle: f32, steer: f32) -> Pad {
    Pad { throttle, steer, ..REST }
}

fn garage(players: usize, latency_ms: u64) -> (Match, NetId) {
    let (physics, kinds) = yard();
    let mut playing = start_on(Arena::new(game(&physics, kinds)).latency_ms(latency_ms), players);
    let car = playing.spawn((RigidBody::new(kinds.car, vec3(2.0, 1.0, 1.5)), Vehicle::default()));
    playing.advance(3.0);
    (playing, car)
}

#[test]
fn a_car_drives_turns_brakes_reverses_and_parks_with_no_rollback() {
    let (mut playing, car) = garage(1, 75);
    assert!(playing.body(car).is_asleep(), "{:?}", playing.body(car));
    playing.play(0, BOARD, 0.5);
    playing.play(0, driving(1.0, 0.0), 5.0);
    let body = playing.body(car);
    assert!(body.velocity.z < -17.0 && body.velocity.x.abs() < 0.5, "{body:?}");
    playing.play(0, driving(1.0, 1.0), 1.5);
    let body = playing.body(car);
    assert!(body.velocity.x > 8.0 && (body.rotation * Vec3::Y).y > 0.95, "{body:?}");
    playing.play(0, driving(-1.0, 0.0), 4.0);
    let body = playing.body(car);
    assert!(body.velocity.dot(body.rotation * Vec3::Z) > 3.0, "{body:?}");
    playing.play(0, BOARD, 5.0);
    assert!(playing.body(car).is_asleep() && playing.walker(0).1.grounded);
    assert_eq!(playing.rollbacks(0), 0);
    playing.assert_converges();
}

#[test]
fn boarding_and_leaving_show_before_the_server_has_heard() {
    let (mut playing, car) = garage(1, 150);
    let own = playing.character(0);
    playing.play(0, BOARD, 0.06);
    let chassis = playing.shown::<RigidBody>(0, car).unwrap();
    assert_near(
        playing.shown::<RigidBody>(0, own).unwrap().position,
        chassis.position + chassis.rotation * SEATS[0],
        0.01,
    );
    assert_eq!(playing.truth::<Vehicle>(car).unwrap().driver(), None);
    playing.advance(1.0);
    playing.play(0, BOARD, 0.06);
    assert!(playing.shown::<RigidBody>(0, own).unwrap().position.x < chassis.position.x - 1.25);
    assert_eq!(playing.truth::<Vehicle>(car).unwrap().driver(), Some(own));
    playing.advance(1.0);
    assert_eq!(playing.rollbacks(0), 0);
}

#[test]
fn one_who_leaves_is_not_put_through_a_wall() {
    let (mut playing, car) = garage(1, 20);
    let wall = yard().1.wall;
    playing.play(0, BOARD, 0.5);
    playing.spawn((RigidBody::new(wall, vec3(0.9, 2.0, 1.5)),));
    playing.advance(0.5);
    playing.play(0, BOARD, 1.0);
    assert!(playing.walker(0).0.position.x > playing.body(car).position.x + 1.0);
}

#[test]
fn a_seat_goes_to_one_player_and_is_freed_when_that_one_goes() {
    let (mut playing, car) = garage(3, 50);
    playing.put(2, vec3(4.0, 0.0, 1.5));
    (0..3).for_each(|player| playing.client(player).set_input(BOARD));
    playing.advance(1.0);
    let riders = playing.truth::<Vehicle>(car).unwrap().riders().to_vec();
    assert!(riders[0].is_some() && riders[1].is_some() && riders[0] != riders[1] && riders[2].is_none());
    playing.despawn(riders[0].unwrap());
    playing.advance(0.5);
    assert_eq!(playing.truth::<Vehicle>(car).unwrap().riders()[..2], [None, riders[1]]);
    playing.assert_converges();
}

#[test]
fn a_change_of_driver_at_speed_moves_it_backwards_on_no_screen_and_riders_keep_their_seats() {
    for (latency_ms, loss_ppm) in [(20, 0), (120, 0), (75, 50_000)] {
        let (mut playing, car) = garage(3, latency_ms);
        playing.put(2, vec3(6.0, 0.0, -70.0));
        (0..3).for_each(|player| playing.set_link(player, |link| link.loss_ppm = loss_ppm));
        playing.play(0, BOARD, 0.6);
        playing.play(1, BOARD, 0.6);
        let riders = [0, 1].map(|player| playing.character(player));
        playing.client(1).set_input(driving(1.0, 0.0));
        playing.play(0, driving(1.0, 0.0), 2.0);

        let mut paths = [const { Vec::new() }; 3];
        let mut seated = 0;
        let mut watch = |playing: &mut Match, seconds| {
            playing.watch(seconds, |player, client| {
                let chassis = shown::<RigidBody>(client, car).unwrap();
                paths[player].push(chassis.position.z);
                for rider in riders {
                    if let Some(attached) = shown::<Attached>(client, rider).filter(|it| it.parent.is_some())
                    {
                        let seat = chassis.position + chassis.rotation * attached.position;
                        assert_near(shown::<RigidBody>(client, rider).unwrap().position, seat, 0.01);
                        seated += 1;
                    }
                }
            })
        };
        watch(&mut playing, 2.0);
        playing.client(0).set_input(BOARD);
        watch(&mut playing, 0.3);
        let (passenger, chassis) = (riders[1], car);
        let physics = yard().0;
        playing
            .server()
            .run(|step| physics.board(step, step.entity(passenger).unwrap(), step.entity(chassis).unwrap()));
        watch(&mut playing, 6.0);

        assert!(seated > 1_500);
        assert_eq!(playing.truth::<Vehicle>(car).unwrap().driver(), Some(passenger));
        assert!(playing.body(car).velocity.z < -20.0);
        for path in paths {
            assert!(path.windows(2).all(|pair| pair[1] < pair[0]), "{latency_ms} ms: {path:?}");
        }
    }
}

#[test]
fn a_passenger_s_rollbacks_are_put_down_to_the_driver() {
    let (physics, kinds) = yard();
    let mut playing = start_on(Arena::new(game(&physics, kinds)).latency_ms(50).explain(), 2);
    playing.spawn((RigidBody::new(kinds.car, vec3(3.0, 0.7, 1.5)), Vehicle::default()));
    playing.advance(2.0);
    for player in [0, 1] {
        playing.play(player, Pad { board: true, ..Pad::default() }, 0.5);
    }
    for steer in [1.0, -1.0].repeat(10) {
        playing.play(0, Pad { throttle: 1.0, steer, ..Pad::default() }, 0.3);
    }
    let report = playing.finish();
    let commonest = &report.explanation.as_ref().unwrap().rollbacks[0];
    assert!(commonest.count >= 19 && *commonest.cause() == tickwire::explain::Cause::OthersInput, "{report}");
}
