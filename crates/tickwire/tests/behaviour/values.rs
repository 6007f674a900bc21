//! Values through `#[derive(Wire)]`, a server and a client.

use crate::kit::*;
use crate::tap::Tap;
use proptest::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::f32::consts::{PI, TAU};

#[derive(Wire, Clone, Debug, PartialEq)]
enum Stance {
    Idle,
    Running(#[wire(range = 1..=9)] u8),
    Flying { height: f64, inner: Option<i16> },
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Exact {
    flags: [bool; 3],
    small: (i8, u16),
    middle: (u32, i32),
    large: (u64, i64),
    #[wire(range = -5..=5)]
    ranged: i32,
    float: f32,
    stance: Stance,
    maybe: Option<Vec2>,
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
struct Stepped {
    #[wire(step = 0.01)]
    position: Vec3,
    #[wire(step = 0.3, range = -10.0..=10.0)]
    ranged: f32,
    #[wire(step = 0.001)]
    double: f64,
    #[wire(angle, step = 0.01)]
    angle: f32,
    #[wire(bits = 10)]
    rotation: Quat,
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Rich<T> {
    text: String,
    items: Vec<T>,
    tree: BTreeMap<Symbol, Option<String>>,
    hashed: HashMap<u8, Vec<u16>>,
}

/// What a client has of each value in turn: as a component, coded against the last, and as a message.
fn across<T: Wire + Clone>(values: &[T]) -> Vec<(T, T)> {
    let mut tap = Tap::new(&Game::new("values").replicate::<T>().message::<T>(), 1);
    let (entity, id) = tap.spawn(());
    tap.run(3);
    let mut cross = |value: &T| {
        tap.server.world_mut().insert_one(entity, value.clone()).unwrap();
        tap.server.run(|step| step.send(To::All, value.clone())).unwrap();
        let message =
            (0..3).find_map(|_| (tap.run(1), tap.lines[0].client.messages::<T>().next()).1).unwrap();
        tap.run(5);
        (tap.lines[0].client.last_heard::<T>(id).unwrap().1, message)
    };
    values.iter().map(&mut cross).collect()
}

fn exact() -> impl Strategy<Value = Exact> {
    let stance = prop_oneof![
        Just(Stance::Idle),
        (1..=9u8).prop_map(Stance::Running),
        any::<(f64, Option<i16>)>().prop_map(|(height, inner)| Stance::Flying { height, inner }),
    ];
    let parts =
        (any::<([bool; 3], (i8, u16), (u32, i32), (u64, i64), f32, Option<[f32; 2]>)>(), -5..=5, stance);
    parts.prop_map(|((flags, small, middle, large, float, maybe), ranged, stance)| Exact {
        flags,
        small,
        middle,
        large,
        ranged,
        float,
        stance,
        maybe: maybe.map(Vec2::from),
    })
}

fn stepped() -> impl Strategy<Value = Stepped> {
    let parts = (
        prop::array::uniform3(-5e3f32..5e3),
        -10f32..=10.0,
        -1e6..1e6,
        -50f32..50.0,
        prop::array::uniform4(-1f32..1.0),
    );
    parts.prop_map(|(position, ranged, double, angle, rotation)| Stepped {
        position: position.into(),
        ranged,
        double,
        angle,
        rotation: Quat::from_array(rotation).normalize(),
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn exact_values_arrive_bit_for_bit(values in prop::collection::vec(exact(), 8)) {
        for (sent, (state, message)) in values.iter().zip(across(&values)) {
            prop_assert_eq!((sent, sent), (&state, &message));
        }
    }

    #[test]
    fn stepped_values_arrive_within_half_a_step(values in prop::collection::vec(stepped(), 8)) {
        for (sent, (got, message)) in values.iter().zip(across(&values)) {
            prop_assert_eq!(&got, &message);
            prop_assert!(got.position.abs_diff_eq(sent.position, 0.005 + 3e-4));
            prop_assert!((got.ranged - sent.ranged).abs() <= 0.15 + 1e-6);
            prop_assert!((got.double - sent.double).abs() <= 0.0005 + 1e-9);
            prop_assert!(((got.angle - sent.angle + PI).rem_euclid(TAU) - PI).abs() <= 0.005 + 1e-5);
            let (got, sent) = (got.rotation * got.rotation.dot(sent.rotation).signum(), sent.rotation);
            let mut errors = (got - sent).to_array().map(f32::abs);
            errors[tickwire::glam::Vec4::from(sent).abs().max_position()] = 0.0;
            prop_assert!(errors.iter().all(|error| *error <= 2f32.sqrt() / 1022.0 / 2.0 + 1e-6), "{:?}", errors);
        }
    }

    #[test]
    fn rounding_twice_changes_nothing(value in stepped()) {
        let once = across(&[Stepped { rotation: Quat::IDENTITY, ..value }]).remove(0).0;
        prop_assert_eq!(&across(std::slice::from_ref(&once))[0].0, &once);
    }

    #[test]
    fn collections_arrive_whole(parts in prop::collection::vec((".*", prop::collection::vec(exact(), 0..3), any::<Vec<(u8, Option<String>)>>()), 3)) {
        let values: Vec<_> = parts.into_iter().map(|(text, items, entries)| Rich {
            text,
            items,
            hashed: entries.iter().map(|(key, _)| (*key, vec![7; usize::from(key % 4)])).collect(),
            tree: entries.into_iter().map(|(key, value)| ((key % 8).to_string().as_str().into(), value)).collect(),
        }).collect();
        for (sent, (state, message)) in values.iter().zip(across(&values)) {
            prop_assert_eq!((sent, sent), (&state, &message));
        }
    }
}

#[test]
fn rounding_is_to_nearest_and_not_a_floor() {
    #[derive(Wire, Clone)]
    struct Tenths(#[wire(step = 0.1)] f32);
    let got = across(&[0.7, 0.66, -0.66, 0.64].map(Tenths));
    assert_eq!(got.iter().map(|got| got.0.0).collect::<Vec<_>>(), [0.7, 0.7, -0.7, 0.6]);
}

#[test]
fn nan_infinity_and_out_of_range_have_their_documented_results() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Odd(
        #[wire(step = 1.0)] f32,
        #[wire(step = 0.5, range = 2.0..=4.0)] f32,
        #[wire(angle, step = 0.1)] f32,
        #[wire(range = 3..=7)] u8,
    );
    let sent = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY]
        .map(|odd| Odd(odd, odd, odd, if odd > 0.0 { 200 } else { 0 }));
    let got: Vec<_> = across(&sent).into_iter().map(|got| got.0).collect();
    assert_eq!(
        got,
        [Odd(0.0, 2.0, 0.0, 3), Odd(2_147_483_648.0, 4.0, 0.0, 7), Odd(-2_147_483_648.0, 2.0, 0.0, 3)]
    );
    let broken = Stepped { rotation: Quat::NAN, ..Stepped::default() };
    assert_eq!(across(&[broken])[0].0.rotation, Quat::IDENTITY);
}

#[test]
fn a_skipped_field_never_leaves_the_server() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Half(u8, #[wire(skip)] u8);
    assert_eq!(across(&[Half(1, 2)]), [(Half(1, 0), Half(1, 0))]);
}

#[test]
fn ranged_integers_pack_together() {
    #[derive(Wire, Clone)]
    struct Narrow(#[wire(range = 0..=3)] [u8; 64]);
    #[derive(Wire, Clone)]
    struct Plain([u8; 64]);
    fn bytes<M: Wire>(message: M) -> usize {
        let mut tap = Tap::new(&Game::new("packing").message::<M>(), 1);
        tap.run(30);
        tap.server.run(|step| step.send(To::All, message)).unwrap();
        tap.record(3, Direction::Down).iter().map(|said| said.stream.len()).sum()
    }
    assert_eq!(bytes(Plain([3; 64])) - bytes(Narrow([3; 64])), 48);
}
