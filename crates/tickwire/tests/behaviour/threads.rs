//! Threads, and coding in blocks, change no byte.

use crate::kit::*;
use proptest::prelude::*;
use tickwire_wire::{
    BLOCK, Baseline, BitReader, BitWriter, BlockCoder, Codes, Layout, Precision, Rounder, Schema, Tally,
    to_lanes,
};

/// Enough entities and clients for every stage to be shared out, with commands whose order shows.
fn throng() -> Game {
    let game =
        walking().command::<A>().message::<A>().interest(|it: &Mover| it.position, 25.0).on_start(|step| {
            for _ in 0..2_500 {
                let position = step.random().direction() * step.random().range(0.0..60.0);
                step.spawn((
                    Mover {
                        velocity: step.random().direction() * step.random().range(0..3) as f32,
                        ..at(position.x, position.y)
                    },
                    A(0),
                ));
            }
        });
    let game = game.server_system(|step| {
        let order =
            step.commands::<A>().fold(0u32, |order, it| order.wrapping_mul(31).wrapping_add(it.from.0));
        step.send(To::All, A(order)).unwrap();
    });
    game.bot(|bot| {
        let direction = bot.random().direction();
        bot.set_input(Pad { direction, fire: false });
        _ = bot.command(A(0));
    })
}

#[test]
fn a_server_and_an_arena_give_the_same_bytes_on_any_number_of_threads() {
    let digest = |server: u64, arena: usize| {
        let game = throng().configure(|settings| settings.replication.threads = server);
        let report =
            Arena::new(game).bots(40).latency_ms(20).loss_ppm(20_000).threads(arena).run(1.5).unwrap();
        assert!(report.converged, "{report}");
        report.digest
    };
    assert_eq!(digest(1, 1), digest(3, 2));
}

#[derive(Wire, Clone, Debug)]
struct Mixed {
    #[wire(step = 0.1)]
    rate: f32,
    #[wire(step = 0.01, rate = rate, range = -50.0..=70.0)]
    value: f32,
    #[wire(step = 0.5, wrap = -3.0..9.0, rate = rate)]
    turn: f32,
    #[wire(range = 3..=4_000_000_000u32)]
    unsigned: u32,
    #[wire(range = -9..=9)]
    signed: i8,
    #[wire(step = 0.25)]
    wide: f64,
    exact: Option<f32>,
}

fn mixed() -> impl Strategy<Value = Mixed> {
    let float = || prop_oneof![8 => (-40..40i16).prop_map(|it| f32::from(it) / 4.0), 1 => any::<u32>().prop_map(f32::from_bits)];
    let integer = prop_oneof![4 => 0..9u32, 1 => any::<u32>()];
    ([float(), float(), float(), float()], integer, -12..12i8, prop::option::weighted(0.1, float())).prop_map(
        |([rate, value, turn, wide], unsigned, signed, exact)| Mixed {
            rate,
            value: value / 9.0,
            turn,
            unsigned,
            signed,
            wide: wide.into(),
            exact,
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_block_rounds_and_codes_as_each_of_its_rows_does_alone(rows in prop::collection::vec(mixed(), BLOCK * 2), age in 1..9u32) {
        let (schema, exact) = (Schema::of::<Mixed>().unwrap(), rows.iter().flat_map(to_lanes).collect::<Vec<_>>());
        let (mut singly, mut together, half) = (vec![0; exact.len()], vec![0; exact.len()], exact.len() / 2);
        exact.chunks(schema.lanes).zip(singly.chunks_mut(schema.lanes)).for_each(|(exact, rounded)| schema.round(exact, rounded));
        exact.chunks(half).zip(together.chunks_mut(half)).for_each(|(exact, rounded)| Rounder::new(&schema).round(exact, rounded));
        prop_assert_eq!(&singly, &together);

        let (layout, (now, base)) = (Layout::new(&schema, Precision::Rounded, 20), singly.split_at(half));
        // Some lanes of it lie on a line with the other two, so that their trends are learnt.
        let on_line = |(lane, (now, base)): (usize, (&i32, &i32))| if lane % schema.lanes % 2 == 0 { *base } else { base.wrapping_sub((now.wrapping_sub(*base) / age as i32).wrapping_mul(2)) };
        let second: Vec<i32> = now.iter().zip(base).enumerate().map(on_line).collect();
        let baselines = base.chunks(schema.lanes).zip(second.chunks(schema.lanes)).map(|(lanes, second)| Baseline { lanes, second, age });
        let deltas: Vec<_> = now.chunks(schema.lanes).zip(baselines).collect();
        let fixed = Codes::fixed(&layout);
        let mut tally = Tally::new(&layout, &fixed);
        for _ in 0..2 {
            tally.choose_predictors(&layout, &fixed);
            deltas.iter().cycle().take(2_000).for_each(|(now, base)| tally.count(&layout, now, *base));
        }
        let mut table = BitWriter::default();
        tally.learn(&layout, &fixed).unwrap().write(&mut table);
        for codes in [fixed, Codes::read(&layout, &mut BitReader::new(table.as_bytes())).unwrap()] {
            let (mut coder, mut residuals) = (BlockCoder::default(), Vec::new());
            coder.prepare(&layout, &codes, age);
            coder.residuals(now, base, &second, &mut residuals);
            for (word, &(now, base)) in coder.words(&codes, &residuals).zip(&deltas) {
                let (mut bits, mut decoded) = (BitWriter::default(), Vec::new());
                layout.write_delta(&codes, now, base, &mut bits);
                prop_assert!(word.is_none_or(|word| Some(word) == bits.as_word().zip(Some(bits.bits() as u32))));
                layout.read_delta(&codes, &mut BitReader::new(bits.as_bytes()), base, &mut decoded).unwrap();
                prop_assert_eq!(&decoded[..], now);
            }
        }
    }
}
