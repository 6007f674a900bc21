//! Strings, collections and symbols.

use crate::kit::*;
use tickwire::{MAX_MESSAGE_BYTES, SendError};

#[derive(Wire, Clone, Debug, PartialEq)]
struct Note {
    text: String,
    edits: u32,
}

fn note(bytes: usize, edits: u32) -> Note {
    // Neither compression nor an edit of the last one makes it any shorter.
    let random = tickwire::Random::new(bytes as u64, 0);
    Note { text: (0..bytes).map(|_| random.range('!'..='~')).collect(), edits }
}

fn stream_bytes(playing: &mut Match, change: impl FnOnce(&mut Match)) -> u64 {
    let before = playing.server().stats().traffic.stream_bytes_sent;
    change(playing);
    playing.advance(1.0);
    playing.server().stats().traffic.stream_bytes_sent - before
}

#[test]
fn only_the_fields_that_changed_are_sent() {
    let mut playing = start(still().replicate::<Note>(), 1);
    let id = playing.spawn((A(0),));
    assert!(stream_bytes(&mut playing, |playing| playing.insert(id, (note(5_000, 0),))) > 5_000);
    assert_eq!(stream_bytes(&mut playing, |playing| playing.insert(id, (note(5_000, 0), A(1)))), 0);
    assert!(stream_bytes(&mut playing, |playing| playing.insert(id, (note(5_000, 1),))) < 30);
    assert_eq!(playing.shown(0, id), Some(note(5_000, 1)));
}

#[test]
fn a_value_of_any_size_arrives_whole_or_is_refused_and_what_follows_it_arrives() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Block([u8; 600]);
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Loose(Note);
    let game =
        still().replicate::<Note>().replicate::<Block>().message::<Note>().unreliable_message::<Loose>();
    let mut playing = start_on(
        Arena::new(game.command::<Note>().unreliable_command::<Loose>()).latency_ms(50).loss_ppm(20_000),
        1,
    );
    let id = playing.spawn((Block([7; 600]),));
    for bytes in [600, 73_000, 1_000_000] {
        playing.insert(id, (note(bytes, 0),));
        let is_small = |result: Result<(), SendError>| assert_eq!(result.is_ok(), bytes == 600, "{result:?}");
        is_small(playing.server().run(|step| step.send(To::All, Loose(note(bytes, 0)))));
        is_small(playing.client(0).command(note(bytes, 0)));
        is_small(playing.client(0).command(Loose(note(bytes, 0))));
        [note(bytes, 1), note(1, 2)]
            .into_iter()
            .for_each(|it| playing.server().run(|step| step.send(To::All, it)).unwrap());
        assert!(
            playing.gather(0, 15.0, |client| client.messages::<Note>().collect::<Vec<_>>())
                == [note(bytes, 1), note(1, 2)]
        );
        assert!(playing.shown(0, id) == Some(note(bytes, 0)));
    }
    assert_eq!(playing.shown(0, id), Some(Block([7; 600])));
    let huge = note(MAX_MESSAGE_BYTES + 1, 0);
    playing.insert(id, (huge.clone(), A(1)));
    assert!(matches!(playing.server().run(|step| step.send(To::All, huge)), Err(SendError::TooLarge { .. })));
    playing.advance(0.5);
    assert_eq!((playing.server().stats().oversized, playing.shown(0, id)), (1, Some(A(1))));
}

#[test]
fn a_large_value_that_never_rests_is_superseded_rather_than_queued() {
    let game =
        still().replicate::<Note>().configure(|settings| settings.replication.bytes_per_second = 50_000);
    let game = game.server_system(|step| {
        step.query::<&mut Note>()
            .iter()
            .for_each(|it| *it = note(20_000 + step.tick().0 as usize % 7, step.tick().0 as u32));
    });
    let mut playing = start(game, 1);
    let ids = [0; 3].map(|_| playing.spawn((note(0, 0),)));
    playing.advance(20.0);
    let now = playing.server().current_tick().0 as u32;
    assert!(ids.iter().all(|id| now - playing.shown::<Note>(0, *id).unwrap().edits < 180));
    playing.assert_converges();
}

#[test]
fn a_symbols_text_crosses_once() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Item(Symbol);
    let (mut playing, item) = (
        start(still().replicate::<Item>().message::<Item>(), 1),
        Item("sword of ".repeat(12).as_str().into()),
    );
    let mut id = NetId::default();
    assert!(stream_bytes(&mut playing, |playing| id = playing.spawn((item.clone(),))) > 100);
    assert!(stream_bytes(&mut playing, |playing| id = playing.spawn((item.clone(),))) < 20);
    assert!(
        stream_bytes(&mut playing, |playing| playing
            .server()
            .run(|step| step.send(To::All, item.clone()))
            .unwrap())
            < 8
    );
    assert_eq!(playing.shown(0, id), Some(item));
}

#[test]
fn the_world_is_ready_though_rich_values_never_rest() {
    let game =
        still().replicate::<Note>().configure(|settings| settings.replication.bytes_per_second = 50_000);
    let restless = |step: &ServerStep| {
        step.query::<&mut Note>().iter().for_each(|it| *it = note(5_000 + step.tick().0 as usize % 7, 0))
    };
    let mut playing = start(game.server_system(restless), 0);
    (0..3).for_each(|_| _ = playing.spawn((note(0, 0),)));
    playing.add_player();
    assert_eq!(
        playing.gather(0, 5.0, |client| client
            .events()
            .contains(&Event::WorldReady)
            .then(|| count::<Note>(client))),
        [3]
    );
}

#[test]
fn large_replies_effects_and_own_components_arrive_and_a_refused_command_blocks_no_other() {
    #[derive(Wire, Clone, Debug, PartialEq)]
    struct Loose(Note);
    let game = still().own::<Note>().effect::<Note>().request::<A, Note>().command::<Note>();
    let (log, writer) = Log::pair();
    let game = game.unreliable_command::<Loose>().server_system(move |step| {
        let said = step.commands::<Note>().map(|it| it.value);
        writer.extend(said.chain(step.commands::<Loose>().map(|it| it.value.0)));
        for ask in step.commands::<A>() {
            let large = note(ask.value.0 as usize, 0);
            let entity = step.spawn((Owner(ask.from), large.clone()));
            step.reply(&ask, large.clone()).unwrap();
            [large, note(1, 0)].into_iter().for_each(|effect| step.effect(entity, effect));
        }
    });
    for bytes in [600, 73_000, 1_000_000] {
        let mut playing = start(game.clone(), 1);
        let client = playing.client(0);
        let accepted = [client.command(note(bytes, 0)), client.command(Loose(note(bytes, 0)))];
        client.command(note(1, 0)).and(client.command(Loose(note(1, 0)))).unwrap();
        client.request(A(bytes as u32), std::time::Duration::from_secs(60)).unwrap();
        let mut lengths = playing.gather(0, 20.0, |client| {
            let replies = client.replies::<Note>().map(|reply| reply.1.unwrap());
            replies
                .chain(client.effects::<Note>().map(|it| it.value))
                .map(|it| it.text.len())
                .collect::<Vec<_>>()
        });
        lengths.extend(playing.client(0).view().query::<&Note>().iter().map(|it| it.text.len()));
        assert_eq!(lengths, [bytes, bytes, 1, bytes]);
        assert_eq!(log.take().len(), 2 + accepted.iter().flatten().count());
    }
}
