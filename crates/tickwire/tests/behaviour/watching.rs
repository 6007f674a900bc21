//! A recording shows any of its moments, to a game that may have changed since.

use crate::kit::*;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::time::Duration;
use tickwire::hecs::World;
use tickwire::replay::{Recorder, Recording, ReplayError, Viewer};
use tickwire::{MemoryTransport, Random};

#[derive(Wire, Clone, Default, Debug, PartialEq)]
struct Bag {
    label: String,
    items: Vec<u32>,
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Spark(u32);

/// Entities come and go, gain and lose a component, and edit a list in every way.
fn churning() -> Game {
    walking().replicate::<A>().replicate::<Bag>().server_system(|step| {
        let random = step.random();
        if random.chance(0.05) {
            step.spawn((at(random.range(-50.0..50.0), 1.0), Bag::default()));
        }
        for (entity, bag) in &mut step.query::<(Entity, &mut Bag)>() {
            match random.range(0..200) {
                0 => step.despawn(entity),
                1..5 => step.insert(entity, (A(random.range(0..9)),)),
                5..9 => step.remove::<A>(entity),
                9..20 => bag.items.insert(random.range(0..=bag.items.len()), random.range(0..3)),
                20..25 => _ = bag.items.pop(),
                25..30 => bag.items.reverse(),
                30..35 => bag.label.push('é'),
                _ => {}
            }
        }
    })
}

type Snapshot = BTreeMap<NetId, (Vec2, Option<u32>, Option<Bag>)>;

fn snapshot(world: &World) -> Snapshot {
    let mut query = world.query::<(&NetId, &Mover, Option<&A>, Option<&Bag>)>();
    let rounded = |position: Vec2| (position.as_dvec2() / 0.01).round().as_vec2();
    query
        .iter()
        .map(|(id, mover, a, bag)| (*id, (rounded(mover.position), a.map(|a| a.0), bag.cloned())))
        .collect()
}

/// A file, and the server's world at each send.
fn recorded(game: Game, seconds: f64) -> (Vec<u8>, BTreeMap<Tick, Snapshot>) {
    let (worlds, writer) = Log::pair();
    let game = game.after_step(move |step| {
        if step.is_send() {
            let mut world = World::new();
            for (id, mover, a, bag) in &mut step.query::<(&NetId, &Mover, Option<&A>, Option<&Bag>)>() {
                let entity = world.spawn((*id, *mover));
                a.inspect(|a| world.insert_one(entity, A(a.0)).unwrap());
                bag.inspect(|bag| world.insert_one(entity, (*bag).clone()).unwrap());
            }
            writer.extend([(step.tick(), snapshot(&world))]);
        }
    });
    let mut playing = Arena::new(game).bots(3).start().unwrap();
    let (file, writer) = Log::pair();
    let recorder = Recorder::start(playing.server(), writer).unwrap();
    playing.advance(seconds);
    recorder.finish(playing.server()).unwrap();
    (file.take(), worlds.take().into_iter().collect())
}

fn watch<'a>(file: &'a [u8], game: &Game) -> Result<Viewer<Cursor<&'a [u8]>>, ReplayError> {
    Recording::open(Cursor::new(file))?.watch(game)
}

#[test]
fn stepping_and_seeking_anywhere_give_the_servers_world() {
    let (file, worlds) = recorded(churning(), 30.0);
    let mut viewer = watch(&file, &churning()).unwrap();
    assert_eq!(viewer.ticks(), *worlds.keys().next().unwrap()..=*worlds.keys().last().unwrap());
    for (tick, world) in &worlds {
        assert_eq!((viewer.tick(), &snapshot(viewer.world())), (*tick, world));
        assert_eq!(viewer.step().unwrap(), tick < viewer.ticks().end());
    }
    let random = Random::new(1, 0);
    for wanted in (0..200).map(|_| random.range(0..1_900)).chain([0, u64::MAX]).map(Tick) {
        viewer.seek(wanted).unwrap();
        let (tick, world) = worlds.range(..=wanted).next_back().or(worlds.first_key_value()).unwrap();
        assert_eq!((viewer.tick(), &snapshot(viewer.world())), (*tick, world));
    }
}

#[test]
fn a_seek_reads_only_a_small_part_of_the_file() {
    let (mut file, worlds) = recorded(churning(), 30.0);
    let length = file.len();
    file[length / 4..length / 2].fill(0);
    let mut viewer = watch(&file, &churning()).unwrap();
    viewer.seek(Tick(1_750)).unwrap();
    assert_eq!(snapshot(viewer.world()), worlds[&viewer.tick()]);
    assert!(matches!(viewer.seek(Tick(800)), Err(ReplayError::Corrupt(_))));
    viewer.seek(Tick(0)).unwrap();

    let mut viewer =
        Recording::open(Cursor::new(&file)).unwrap().stop_at_damage().watch(&churning()).unwrap();
    viewer.seek(Tick(1_750)).unwrap();
    assert!((200..900).contains(&viewer.tick().0) && snapshot(viewer.world()) == worlds[&viewer.tick()]);
}

#[test]
fn a_file_cut_anywhere_shows_up_to_the_cut() {
    let (file, worlds) = recorded(churning(), 12.0);
    let mut last = None;
    for length in (1..file.len()).step_by(397).chain([file.len() - 1]) {
        let mut viewer = match watch(&file[..length], &churning()) {
            Err(ReplayError::NoHeader | ReplayError::NoState) if last.is_none() => continue,
            viewer => viewer.unwrap(),
        };
        viewer.seek(Tick(u64::MAX)).unwrap();
        assert!(last <= Some(viewer.tick()) && viewer.tick() == *viewer.ticks().end());
        assert_eq!(snapshot(viewer.world()), worlds[&viewer.tick()]);
        last = Some(viewer.tick());
    }
    assert_eq!(last.as_ref(), worlds.keys().last());
}

#[test]
fn one_begun_midway_is_watched_and_not_replayed() {
    let mut playing = start(churning(), 2);
    playing.advance(5.0);
    let (file, writer) = Log::pair();
    let replaced = Recorder::start_midway(playing.server(), std::io::sink()).unwrap();
    let recorder = Recorder::start_midway(playing.server(), writer).unwrap();
    replaced.finish(playing.server()).unwrap();
    let began = playing.server().current_tick();
    playing.advance(1.0);
    recorder.finish(playing.server()).unwrap();
    let file = file.take();
    let viewer = watch(&file, &churning()).unwrap();
    assert!(
        viewer.tick() > began && *viewer.ticks().end() > began + 55 && snapshot(viewer.world()).len() > 2
    );
    let replay = Recording::open(&file[..]).unwrap().replay(&churning());
    assert!(matches!(replay, Err(ReplayError::OnlyForWatching)));
}

/// Checksums would stop nearly all of this, so each block is sealed again.
#[test]
fn forged_states_cause_no_panic() {
    let file = recorded(churning(), 6.0).0;
    let mut blocks = Vec::new();
    let mut rest = &file[20..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let block;
        (block, rest) = after[4..].split_at(u32::from_le_bytes(*length) as usize + 4);
        blocks.push(miniz_oxide::inflate::decompress_to_vec(&block[..block.len() - 4]).unwrap());
    }
    let random = Random::new(2, 0);
    let mut refused = 0;
    for _ in 0..400 {
        let mut forged = file[..20].to_vec();
        let mut sum = crc32fast::Hasher::new_with_initial(2);
        let victim = random.range(1..blocks.len() - 1);
        for (place, mut block) in blocks.iter().cloned().enumerate() {
            for _ in 0..2 * usize::from(place == victim) {
                let byte = random.range(0..block.len());
                block[byte] = *random.pick(&[0, 1, 2, b'7', 127, 255]).unwrap();
            }
            let deflated = miniz_oxide::deflate::compress_to_vec(&block, 0);
            for part in [&(deflated.len() as u32).to_le_bytes()[..], &deflated] {
                sum.update(part);
                forged.extend([part, &sum.clone().finalize().to_le_bytes()].concat());
            }
        }
        // With no index, so that it is read through.
        forged.pop();
        let outcome = watch(&forged, &churning()).and_then(|mut viewer| {
            while viewer.step()? {
                viewer.server().tick();
            }
            Ok(())
        });
        refused += u32::from(outcome.is_err());
        let lenient =
            Recording::open(Cursor::new(&forged)).and_then(|it| it.stop_at_damage().watch(&churning()));
        if let Ok(mut viewer) = lenient {
            viewer.seek(Tick(300)).unwrap();
        }
    }
    assert!((40..400).contains(&refused), "{refused}");
}

mod earlier {
    use tickwire::prelude::*;

    #[derive(Wire, Clone)]
    pub enum Mood {
        Calm,
        Angry { at: u8 },
        Bored,
    }

    #[derive(Wire, Clone)]
    pub struct Item {
        pub count: u8,
        pub name: String,
    }

    #[derive(Wire, Clone)]
    pub struct Hero {
        #[wire(step = 0.25)]
        pub position: Vec2,
        pub health: i32,
        pub stamina: u8,
        pub dropped: bool,
        pub moods: [Mood; 2],
        pub items: Vec<Item>,
    }
}

mod later {
    use tickwire::prelude::*;

    #[derive(Wire, Clone, Debug, PartialEq)]
    pub enum Mood {
        Angry { since: u32, at: u8 },
        Calm,
    }

    #[derive(Wire, Clone, Debug, PartialEq)]
    pub struct Item {
        pub name: String,
        pub worn: bool,
        pub count: u64,
    }

    #[derive(Wire, Clone, Debug, PartialEq)]
    pub struct Hero {
        pub items: Vec<Item>,
        pub armour: u8,
        pub health: u8,
        #[wire(step = 0.5, range = 0.0..=3.0)]
        pub stamina: f32,
        pub moods: [Mood; 2],
        #[wire(step = 0.001)]
        pub position: Vec3,
    }

    impl Default for Hero {
        fn default() -> Self {
            let moods = [Mood::Calm, Mood::Calm];
            Self { items: Vec::new(), armour: 7, health: 0, stamina: 0.0, moods, position: Vec3::splat(9.0) }
        }
    }
}

fn of_an_earlier_hero() -> Vec<u8> {
    use earlier::*;
    let game = Game::new("heroes").replicate::<A>().replicate::<Hero>().on_start(|step| {
        let moods = [Mood::Angry { at: 3 }, Mood::Bored];
        let items = vec![Item { count: 2, name: "rope".into() }];
        step.spawn((
            A(1),
            Hero { position: vec2(1.3, -2.0), health: 300, stamina: 4, dropped: true, moods, items },
        ));
    });
    recorded(game, 1.0).0
}

#[test]
fn a_later_game_matches_fields_by_name_and_says_what_differs() {
    use later::*;
    let file = of_an_earlier_hero();
    let viewer = watch(&file, &Game::new("heroes").replicate::<Hero>().replicate::<B>()).unwrap();
    let expected = Hero {
        items: vec![Item { name: "rope".into(), worn: false, count: 2 }],
        armour: 7,
        health: 255,
        stamina: 3.0,
        moods: [Mood::Angry { since: 0, at: 3 }, Mood::Calm],
        position: vec3(1.3, -2.0, 9.0),
    };
    assert_eq!(viewer.world().query::<&Hero>().iter().collect::<Vec<_>>(), [&expected]);
    let differences = viewer.differences().join("\n");
    for part in [
        "`A` is gone",
        "`B` is new",
        "`Hero.armour` is new",
        "`Hero.dropped` is gone",
        "`Bored`",
        "`Hero.health` was integer",
        "items[].worn",
    ] {
        assert!(differences.contains(part), "{differences}");
    }
}

#[test]
fn a_true_conflict_is_named() {
    let file = of_an_earlier_hero();
    macro_rules! refusal {
        ($($fields:tt)*) => {{
            #[derive(Wire, Clone)]
            struct Hero { $($fields)* }
            watch(&file, &Game::new("heroes").replicate::<Hero>()).err().unwrap().to_string()
        }};
    }
    assert!(refusal!(health: String).contains("`Hero.health` was a number, and is now text"));
    assert!(refusal!(health: Vec2).contains("`Hero.health` was a number, and now has fields"));
    assert!(refusal!(position: f32).contains("`Hero.position` had fields, and is now a number"));
    assert!(refusal!(position: Option<Vec2>).contains("`Hero.position` had fields, and is now optional"));
    assert!(matches!(watch(&file, &Game::new("other")), Err(ReplayError::OtherGame(_))));
}

/// Two players far apart, each in its own room with a flag, and each with a secret.
fn two_camps() -> Game {
    let game = Game::new("camps")
        .interpolate::<Mover>()
        .own::<A>()
        .replicate::<B>()
        .effect::<Spark>()
        .message::<Bag>();
    let game =
        game.interest(|mover: &Mover| mover.position, 50.0).admit(|applicant| match applicant.players() {
            0 | 1 => applicant.accept("camper"),
            _ => applicant.reject("no more"),
        });
    game.player(|player| (at(player.seat as f32 * 500.0, 0.0), A(player.seat as u32)))
        .on_join(|step, player| {
            let room = Room(player.seat as u32);
            step.set_rooms(player.id, [room]);
            step.spawn((B(room.0), room));
        })
        .server_system(|step| {
            for (entity, mover, secret, owner) in &mut step.query::<(Entity, &mut Mover, &A, &Owner)>() {
                mover.position.y += step.dt();
                if step.tick() == Tick(100) {
                    step.effect(entity, Spark(secret.0));
                    step.send(
                        To::AllBut(owner.0),
                        Bag { label: "rumour".into(), items: vec![10 + secret.0] },
                    )
                    .unwrap();
                    step.send(owner.0, Bag { label: "psst".into(), items: vec![secret.0] }).unwrap();
                }
            }
        })
}

#[test]
fn a_client_is_shown_everything_or_just_what_one_player_had() {
    let (file, writer) = Log::pair();
    let mut playing = Arena::new(two_camps()).bots(2).start().unwrap();
    let recorder = Recorder::start(playing.server(), writer).unwrap();
    playing.advance(4.0);
    let second = playing.server().players().find(|player| player.seat == 1).unwrap().id;
    recorder.finish(playing.server()).unwrap();
    let file = file.take();
    let mut viewer = watch(&file, &two_camps().admit(|applicant| applicant.reject("nobody"))).unwrap();
    assert!(viewer.marks().map(ToString::to_string).eq(["camper joined", "camper joined", "Bag"]));

    let mut client = Client::new(&two_camps()).unwrap();
    let (near, far) = MemoryTransport::pair();
    viewer.server().accept(far);
    client.connect(near, b"");
    let mut now = Duration::ZERO;
    for through in [None, Some(second), None] {
        let mut sparks = Vec::new();
        let mut whispers = Vec::new();
        let mut heights = Vec::new();
        viewer.seek(Tick(60)).unwrap();
        // At half speed.
        for frame in 0..240 {
            viewer.play_to(60.0 + f64::from(frame) / 2.0, through).unwrap();
            viewer.server().tick();
            now += Duration::from_secs(1) / 60;
            client.update(now);
            sparks.extend(client.effects::<Spark>().map(|effect| effect.value.0));
            whispers.extend(client.messages::<Bag>().flat_map(|bag| bag.items));
            heights.extend(
                client.view().query::<&Mover>().iter().find(|it| it.position.x > 1.0).map(|it| it.position.y),
            );
        }
        sparks.sort();
        whispers.sort();
        let seen = (
            count::<Mover>(&client),
            count::<B>(&client),
            client.mine::<A>().map(|it| it.0),
            sparks,
            whispers,
        );
        let expected = if through.is_some() {
            (1, 1, Some(1), vec![1], vec![1, 10])
        } else {
            (2, 2, None, vec![0, 1], vec![10, 11])
        };
        assert_eq!(seen, expected);
        let last = &heights[heights.len() - 100..];
        assert!(
            last.windows(2).all(|pair| (0.0..0.025).contains(&(pair[1] - pair[0])))
                && last[99] > last[0] + 0.7
        );
    }
}
