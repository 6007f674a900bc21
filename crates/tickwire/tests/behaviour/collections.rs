//! Collections change by element, and can be predicted.

use crate::kit::*;
use std::collections::BTreeMap;
use tickwire::{Random, Tracked};

#[derive(Wire, Clone, Debug, Default, PartialEq)]
struct Item {
    kind: u16,
    count: u8,
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
struct Stores {
    slots: Vec<Item>,
    voxels: Tracked<Vec<u8>>,
    prices: BTreeMap<u32, u16>,
    shelves: Vec<(Option<Symbol>, Vec<String>)>,
    diary: String,
}

fn stores(random: &Random, slots: usize, voxels: usize) -> Stores {
    Stores {
        slots: (0..slots)
            .map(|_| Item { kind: random.range(0..=u16::MAX), count: random.range(0..9) })
            .collect(),
        voxels: (0..voxels).map(|index| (index / 700 % 3) as u8).collect::<Vec<_>>().into(),
        prices: (0..slots as u32).map(|key| (key * 10, random.range(0..999))).collect(),
        shelves: vec![(None, vec!["jam".repeat(9); 8]); slots / 10],
        diary: "é".repeat(slots),
    }
}

#[test]
fn an_edit_costs_about_what_changed_and_a_first_transfer_is_compressed() {
    let mut playing = start(still().replicate::<Stores>(), 1);
    let id = playing.spawn((stores(&Random::new(1, 0), 1_000, 1 << 20),));
    playing.advance(2.0);
    assert!(playing.server().stats().traffic.stream_bytes_sent < 40_000);
    type Edit = fn(&mut Stores);
    let edits: [(Edit, u64); 8] = [
        (|it| it.slots[150].count += 1, 24),
        (|it| it.voxels[777_777] = 9, 32),
        (|it| it.slots.insert(0, Item::default()), 32),
        (|it| it.slots.rotate_left(1), 32),
        (|it| _ = it.slots.drain(100..400), 24),
        (|it| it.prices.extend([(15, 1), (9_015, 2)]), 40),
        (|it| it.shelves[50].1[3].push('!'), 32),
        (|it| it.diary.replace_range(500..502, "è"), 24),
    ];
    for (number, (edit, most)) in edits.into_iter().enumerate() {
        let before = playing.server().stats().traffic.stream_bytes_sent;
        playing.edit(id, edit);
        playing.advance(0.5);
        let bytes = playing.server().stats().traffic.stream_bytes_sent - before;
        assert!(bytes < most, "edit {number} took {bytes} bytes");
        assert!(playing.shown::<Stores>(0, id) == playing.truth(id), "edit {number}");
    }
}

fn edit_list<T: Clone>(list: &mut Vec<T>, random: &Random, mut item: impl FnMut() -> T) {
    let at = random.range(0..=list.len());
    let span = || *random.pick(&[0, 1, 1, 1, 3, 90]).unwrap();
    let end = list.len().min(at + span());
    let count = span();
    list.splice(at..end, (0..count).map(|_| item()));
}

fn edit_at_random(it: &mut Stores, random: &Random) {
    let word = || ["", "ü", "tin", "日本"][random.range(0..4)].to_string();
    match random.range(0..7) {
        0 => edit_list(&mut it.slots, random, || Item { kind: random.range(0..3), count: 1 }),
        1 => edit_list(&mut it.voxels, random, || random.range(0..2)),
        2 => _ = it.prices.insert(random.range(0..3_000), random.range(0..9)),
        3 => it.prices.retain(|_, _| random.chance(0.97)),
        4 => edit_list(&mut it.shelves, random, || (Some(word().as_str().into()), vec![word()])),
        5 => it
            .shelves
            .iter_mut()
            .filter(|_| random.chance(0.1))
            .for_each(|it| edit_list(&mut it.1, random, word)),
        _ => {
            let mut letters: Vec<_> = it.diary.chars().collect();
            edit_list(&mut letters, random, || ['a', 'è', 'é', '日'][random.range(0..4)]);
            it.diary = letters.into_iter().collect();
        }
    }
}

#[test]
fn under_random_edits_on_bad_links_a_client_only_ever_has_a_value_that_the_server_had() {
    for seed in 0..8 {
        let random = Random::new(seed, 0);
        let mut playing = bad_link(still().replicate::<Stores>()).seed(seed).bots(0).start().unwrap();
        let first = stores(&random, [0, 20, 3_000][seed as usize % 3], [0, 50, 20_000][seed as usize % 3]);
        let id = playing.spawn((first.clone(), A(0)));
        let mut history = vec![first];
        let mut reached = Vec::new();
        for round in 0..150 {
            if round == 0 || random.chance(0.02) {
                playing.add_player();
                reached.push(0);
            }
            playing.edit(id, |it| (0..random.range(1..4)).for_each(|_| edit_at_random(it, &random)));
            history.push(playing.truth(id).unwrap());
            playing.advance(random.range(0.0..0.1));
            for (player, reached) in reached.iter_mut().enumerate() {
                let Some(shown) = playing.shown::<Stores>(player, id) else { continue };
                *reached += history[*reached..]
                    .iter()
                    .position(|it| *it == shown)
                    .expect("the server never had that");
            }
        }
        assert!(reached[0] > 100, "seed {seed}");
        playing.assert_converges();
    }
}

#[derive(Wire, Clone, Debug, Default, PartialEq)]
struct Bag {
    #[wire(step = 0.1)]
    weight: f32,
    items: Vec<u32>,
}

fn gathering() -> Game {
    walking().player(|_| (Bag::default(),)).predict::<Bag>().predicted_system(|step| {
        for (bag, _) in step.query::<(&mut Bag, &Pad)>().iter().filter(|it| it.1.fire) {
            bag.items.insert(0, step.tick().0 as u32);
            bag.items.truncate(20);
            bag.weight += 0.32;
        }
    })
}

#[test]
fn a_predicted_collection_changes_at_once_and_is_rolled_back_only_when_the_server_differs() {
    for game in [gathering(), gathering().own::<Bag>()] {
        let mut playing = start(game, 1);
        let id = playing.character(0);
        playing.advance(2.0);
        for count in 1..=5 {
            playing.client(0).set_input(FIRE);
            playing.advance(2.0 * TICK);
            assert_eq!(playing.shown::<Bag>(0, id).unwrap().items.len(), count);
            assert_eq!(playing.truth::<Bag>(id).unwrap().items.len(), count - 1);
            playing.client(0).set_input(Pad::default());
            playing.advance(0.3);
        }
        assert_eq!(playing.client(0).stats().rollbacks, 0);

        playing.edit(id, |bag: &mut Bag| bag.items.clear());
        playing.client(0).set_input(FIRE);
        playing.advance(0.5);
        assert_eq!(playing.shown::<Bag>(0, id).unwrap().items, playing.truth::<Bag>(id).unwrap().items);
        assert_eq!(playing.client(0).stats().rollbacks, 1);
        playing.assert_converges();
    }
}

#[test]
fn a_slow_stream_causes_no_rollback_of_a_predicted_collection() {
    let game = gathering().bot(|bot| {
        let fire = bot.every(0.2);
        bot.set_input(Pad { direction: Vec2::X, fire });
    });
    let mut playing = Arena::new(game).bots(2).latency_ms(40).start().unwrap();
    playing.advance(2.0);
    for _ in 0..20 {
        playing.lose(0, Direction::Down, 0.1);
        playing.advance(0.4);
    }
    let report = playing.finish();
    assert!(report.converged && report.prediction.checks > 200, "{report}");
    assert!(report.prediction.rollbacks <= report.inputs.late, "{report}");
}

#[test]
fn a_predicted_collection_past_its_limit_is_counted_and_stops_nothing_else() {
    let mut playing = start(gathering(), 1);
    let id = playing.character(0);
    playing.edit(id, |bag: &mut Bag| bag.items = vec![7; 9_000]);
    playing.client(0).set_input(RIGHT);
    playing.advance(3.0);
    assert_eq!(playing.server().stats().oversized, 1);
    assert!(playing.shown::<Mover>(0, id).unwrap().position.x > 17.0);
    playing.edit(id, |bag: &mut Bag| bag.items.truncate(8_000));
    playing.assert_converges();
}

#[test]
fn the_cause_of_a_collections_rollback_names_its_field() {
    fn tax(step: &ServerStep) {
        step.query::<&mut Bag>().iter().filter(|_| step.tick().0 == 90).for_each(|bag| bag.items.push(1));
    }
    let report = Arena::new(gathering().server_system(tax)).bots(1).explain().run(2.5).unwrap();
    let text = format!("{:?}", report.explanation);
    assert!(["tax", "items", "1 items"].iter().all(|word| text.contains(word)), "{text}");
}
