//! Types that are declared at run time do all that derived ones do, in the same bytes.

use crate::kit::*;
use std::{collections::BTreeMap, time::Duration};
use tickwire::d2::{Hitbox, Level, PhysicsDeclarations, Shape, Targets};
use tickwire::dynamic::{
    self, Data, DynamicDeclarations, DynamicEntity, FieldKind, FieldType, Type, Types, Use, Value,
};
use tickwire::explain::Cause;
use tickwire::hecs::EntityBuilder;

fn of(kind: FieldKind) -> FieldType {
    kind.into()
}

fn named<T: Clone>(fields: &[(&str, T)]) -> Vec<(String, T)> {
    fields.iter().map(|(name, field)| (name.to_string(), field.clone())).collect()
}

fn number() -> FieldType {
    FieldType::fields([("0", of(FieldKind::U32))])
}

/// The kit's `Mover`.
fn mover(types: &mut Types) -> Type {
    let position = of(FieldKind::Vec2).step(0.01).rate("velocity");
    let fields =
        [("position", position), ("velocity", of(FieldKind::Vec2).step(0.1)), ("cut", of(FieldKind::Cut))];
    types.component("Mover", FieldType::fields(fields)).unwrap()
}

/// The kit's `Pad`.
fn pad(types: &mut Types) -> Type {
    let direction = of(FieldKind::Vec2).step(0.01).range(-1.0..=1.0);
    types
        .component(
            "Pad",
            FieldType::fields([("direction", direction), ("fire", of(FieldKind::Bool).press())]),
        )
        .unwrap()
}

/// A match whose one client is of another build.
fn join(server: Game, client: &Game) -> Match {
    let mut playing = Arena::new(server).latency_ms(50).bots(0).start().unwrap();
    playing.add_client(Client::new(client).unwrap(), b"");
    playing.advance(1.0);
    assert!(playing.client(0).id().is_some(), "{:?}", playing.client(0).status());
    playing
}

fn shown_value(client: &Client, id: NetId, component: &Type) -> Option<Value> {
    DynamicEntity::new(client.view(), client.entity(id)?)?.value(component)
}

#[derive(Wire, Clone, Debug, PartialEq)]
enum Mood {
    Calm,
    Hurt { by: Option<NetId>, words: String },
    Dizzy(#[wire(angle, step = 0.125)] f32),
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Everything {
    #[wire(bits = 12, snap = 1.0)]
    turn: Quat,
    #[wire(wrap = 0.0..8.0, step = 0.5, atomic)]
    wheels: [f32; 2],
    mood: Mood,
    #[wire(range = -5..=5)]
    stock: BTreeMap<Symbol, i16>,
    #[wire(step = 0.25, tolerance = 0.5, bend = 0.2)]
    places: Vec<Option<Vec3>>,
    name: String,
    last: (u64, f64, i8),
    #[wire(skip)]
    scratch: u8,
}

fn everything() -> Type {
    use FieldKind::*;
    let hurt = named(&[("by", of(Option(of(NetId).into()))), ("words", of(String))]);
    let moods =
        named(&[("Calm", vec![]), ("Hurt", hurt), ("Dizzy", named(&[("0", of(F32).angle().step(0.125))]))]);
    let entry = FieldType::fields([("key", of(Symbol)), ("value", of(I16).range(-5.0..=5.0))]);
    let fields = [
        ("turn", of(Quat).bits(12).snap(1.0)),
        ("wheels", of(Array(of(F32).into(), 2)).wrap(0.0..8.0).step(0.5).atomic()),
        ("mood", of(Enum(moods))),
        ("stock", of(List(entry.into()))),
        ("places", of(List(of(Option(of(Vec3).into())).into())).step(0.25).tolerance(0.5).bend(0.2)),
        ("name", of(String)),
        ("last", FieldType::fields([("0", of(U64)), ("1", of(F64)), ("2", of(I8))])),
        ("scratch", of(U8).skip()),
    ];
    Types::new().component("Everything", FieldType::fields(fields)).unwrap()
}

#[test]
fn every_kind_and_attribute_crosses_as_its_derived_twin_does() {
    let twin = Everything {
        turn: Quat::IDENTITY,
        wheels: [0.0, 1.5],
        mood: Mood::Hurt { by: Some(NetId::from_bits(7)), words: "ouch".into() },
        stock: [("ore".into(), -3)].into(),
        places: vec![None, Some(Vec3::splat(0.75))],
        name: "a name of several lanes".into(),
        last: (u64::MAX, 0.1, -8),
        scratch: 0,
    };
    let declared = everything();
    let by = Data::Option(Some(Data::NetId(NetId::from_bits(7)).into()));
    let entry = Data::Struct(named(&[("key", Data::Text("ore".into())), ("value", Data::Integer(-3))]));
    let data = [
        ("mood", Data::Variant("Hurt".into(), named(&[("by", by), ("words", Data::Text("ouch".into()))]))),
        ("stock", Data::List(vec![entry])),
        (
            "places",
            Data::List(vec![Data::Option(None), Data::Option(Some(Data::Vec3(Vec3::splat(0.75)).into()))]),
        ),
    ];
    // The last fields are written first, so that the collections before them then move them.
    let mut value = declared.value().with(&declared.field("last.0").unwrap(), u64::MAX);
    value.set(&declared.field("last.1").unwrap(), 0.1f64);
    value.set(&declared.field("last.2").unwrap(), -8i8);
    value.set(&declared.field("name").unwrap(), twin.name.clone());
    value.set(&declared.field("wheels.1").unwrap(), 1.5f32);
    for (path, data) in &data {
        value.set_data(&declared.data_field(path).unwrap(), data).unwrap();
    }
    let derived_game = Game::new("all").replicate::<Everything>();
    let declared_game = Game::new("all").declare(&declared, [Use::Replicate]);

    let mut playing = join(declared_game.clone(), &derived_game);
    let scratched = value.clone().with(&declared.field("scratch").unwrap(), 9u8);
    let id = playing.spawn(scratched.add_to(&mut EntityBuilder::new()).build());
    playing.advance(0.5);
    assert_eq!(playing.shown(0, id), Some(twin.clone()));

    let mut playing = join(derived_game, &declared_game);
    let id = playing.spawn((twin,));
    playing.advance(0.5);
    let received = shown_value(playing.client(0), id, &declared).unwrap();
    assert_eq!(received, value);
    for (path, data) in data {
        assert_eq!(received.get_data(&declared.data_field(path).unwrap()), data);
    }
}

#[test]
fn a_description_that_cannot_work_is_refused_with_its_cure() {
    use FieldKind::*;
    let deep = (0..40).fold(of(Bool), |inner, _| of(Option(inner.into())));
    let hundred = Data::List(vec![Data::Struct(vec![]); 100]);
    let vast = (0..5)
        .fold(of(U8), |inner, _| of(List(FieldType::fields([("a", inner)]).into())).default(hundred.clone()));
    let variants = (0..1_000).map(|index| (format!("V{index}"), vec![])).collect();
    let twice = Data::Struct(named(&[("0", Data::Integer(1)), ("0", Data::Bool(true))]));
    let cases = [
        (vast, "over 4,194,304 numbers"),
        (of(Array(of(Enum(variants)).into(), 1_000)), "65,536"),
        (of(Array(of(Vec4).into(), 20_000)), "65,536"),
        (of(F32).default(Data::Float(1e39)), "a `f32`"),
        (of(List(number().into())).default(Data::List(vec![twice])), "given twice"),
        (number().default(Data::Struct(vec![])), "each of its fields"),
        (of(F32).wrap(0.0..360.0).angle(), "keep one"),
        (of(Quat).step(0.001).bits(9), "keep one"),
        (of(U8).step(0.5), "for floats"),
        (of(F32).bits(9), "`bits` is for a `Quat`"),
        (of(F32).step(0.0), "above zero"),
        (of(Bool).range(0.0..=1.0), "`range` is for numbers"),
        (of(U8).range(0.0..=300.0), "its type can hold"),
        (of(U8).angle(), "`wrap` and `angle`"),
        (of(F32).angle().range(0.0..=1.0), "keep one"),
        (of(Option(of(Bool).into())).press(), "`press` is for a `bool`"),
        (of(F32).rate("missing"), "`rate` is for"),
        (of(Vec2).rate("other"), "of that kind"),
        (of(U8).default(Data::Integer(256)), "a `u8`"),
        (of(Enum(vec![])), "needs a variant"),
        (FieldType::fields([("a", of(U8)), ("a", of(U8))]), "name of its own"),
        (FieldType::fields([("a", of(U8).skip())]), "own fields can be skipped"),
        (of(Array(of(Array(of(U8).into(), usize::MAX)).into(), usize::MAX)), "65,536"),
        (deep, "32 deep"),
    ];
    for (field, cure) in cases {
        let form = FieldType::fields([("wrong", field), ("other", of(F32))]);
        let error = Types::new().message("Thing", form).unwrap_err().to_string();
        assert!(error.contains(cure) && error.contains("`Thing"), "{error}");
    }
}

#[test]
fn a_wrong_field_use_or_value_is_refused_by_name() {
    let declared = everything();
    let errors = [
        (declared.field::<f32>("turn").err().unwrap().to_string(), "`Everything.turn` is not a `f32`"),
        (declared.data_field("wheels.2").err().unwrap().to_string(), "no field `wheels.2`"),
        (
            still().declare(&declared, [Use::Interpolate]).check().unwrap_err().to_string(),
            "component of its own",
        ),
        (still().replicate::<Value>().check().unwrap_err().to_string(), "with `declare`"),
    ];
    for (error, words) in errors {
        assert!(error.contains(words), "{error}");
    }
    let refusal =
        |other: Type| still().declare(&declared, [Use::Own]).declare(&other, [Use::Own]).check().unwrap_err();
    assert!(
        refusal(Types::new().message("Other", number()).unwrap()).to_string().contains("`Types::component`")
    );
    assert!(
        refusal(Types::new().component("Other", number()).unwrap()).to_string().contains("another `Types`")
    );

    let mut value = declared.value();
    let wrong = Data::List(vec![Data::Option(None), Data::Float(1.0)]);
    let error = value.set_data(&declared.data_field("places").unwrap(), &wrong).unwrap_err();
    assert!(error.to_string().starts_with("`Everything.places.1`: it holds an option"), "{error}");
    assert_eq!(value, declared.value());
}

#[test]
fn every_column_holds_its_own_component_and_one_more_is_refused() {
    let mut types = Types::new();
    let all: Vec<_> =
        (0..128).map(|index| types.component(&format!("C{index}"), number()).unwrap()).collect();
    assert!(types.component("Extra", number()).unwrap_err().to_string().contains("128"));
    let values = (0u32..).zip(&all).map(|(index, it)| it.value().with(&it.field("0").unwrap(), index));
    let values: Vec<_> = values.collect();
    let mut builder = EntityBuilder::new();
    values.iter().for_each(|value| _ = value.clone().add_to(&mut builder));
    let game = all[..124].iter().fold(Game::new("many"), |game, it| game.declare(it, [Use::Replicate]));
    let mut playing = start(game, 1);
    let id = playing.spawn(builder.build());
    playing.advance(0.5);
    let shown: Vec<_> = all.iter().filter_map(|it| shown_value(playing.client(0), id, it)).collect();
    assert_eq!(shown, values[..124]);
}

#[test]
fn commands_requests_messages_and_effects_meet_their_derived_twins() {
    let [a, b] = ["A", "B"].map(|name| Types::new().message(name, number()).unwrap());
    let (a_number, b_number) = (a.field::<u32>("0").unwrap(), b.field::<u32>("0").unwrap());
    let derived = Game::new("talk").request::<A, B>().rate_limit::<A>(1.0).unreliable_command::<B>();
    let derived = derived.message::<A>().unreliable_message::<B>().effect::<A>().confirmed_effect::<B>();
    let derived = derived.player(|_| ()).server_system(|step| {
        for request in step.commands::<A>() {
            step.reply(&request, B(request.value.0 + 1)).unwrap();
            step.send(request.from, A(7)).unwrap();
            step.effect(step.player(request.from).unwrap().character.unwrap(), B(8));
        }
    });
    let declared = Game::new("talk").declare(&a, [Use::Request(b.clone()), Use::RateLimit(1.0)]);
    let declared = declared.declare(&b, [Use::UnreliableCommand]).declare(&a, [Use::Message]);
    let declared = declared.declare(&b, [Use::UnreliableMessage]).declare(&a, [Use::Effect]);
    let declared = declared.declare(&b, [Use::ConfirmedEffect]).player_with(|_, _| ()).server_system({
        let (a, b, a_number, b_number) = (a.clone(), b.clone(), a_number.clone(), b_number.clone());
        move |step| {
            for request in a.commands(step) {
                step.reply(&request, b.value().with(&b_number, request.value.get(&a_number) + 1)).unwrap();
                step.send(request.from, a.value().with(&a_number, 7)).unwrap();
                step.effect(
                    step.player(request.from).unwrap().character.unwrap(),
                    b.value().with(&b_number, 8),
                );
            }
        }
    });
    for server in [derived, declared.clone()] {
        let mut playing = join(server, &declared);
        for _ in 0..2 {
            playing.client(0).request(a.value().with(&a_number, 5), Duration::from_secs(1)).unwrap();
        }
        let mut heard = playing.gather(0, 1.0, |client| {
            let replies = b.replies(client).into_iter().map(|it| it.1.map_or(0, |it| it.get(&b_number)));
            let messages = a.messages(&*client).into_iter().map(|it| it.get(&a_number));
            let effects = b.effects(&*client).into_iter().map(|it| it.value.get(&b_number));
            replies.chain(messages).chain(effects).collect::<Vec<_>>()
        });
        heard.sort();
        assert_eq!(heard, [0, 6, 7, 8]);
    }
}

#[test]
fn shadows_effects_nearby_and_globals_are_predicted_and_a_server_systems_change_is_explained() {
    let mut types = Types::new();
    let (mover, pad) = (mover(&mut types), pad(&mut types));
    let [speed, wall, stun] = ["Speed", "Wall", "Stun"].map(|name| types.component(name, number()).unwrap());
    let bang = types.message("Bang", number()).unwrap();
    let position = mover.field::<Vec2>("position").unwrap();
    let (fire, speed_number) = (pad.field::<bool>("fire").unwrap(), speed.field::<u32>("0").unwrap());
    let game =
        Game::new("test").declare(&mover, [Use::Predict, Use::Interpolate]).declare(&pad, [Use::Input]);
    let game = game.declare(&speed, [Use::Global(speed.value().with(&speed_number, 2))]);
    let game =
        game.declare(&wall, [Use::Nearby]).declare(&stun, [Use::Predict]).declare(&bang, [Use::Effect]);
    let (at_rest, a_wall, stunned) = (mover.value(), wall.value(), stun.value());
    let game = game.player_with(move |_, it| _ = stunned.clone().add_to(at_rest.clone().add_to(it)));
    let game =
        game.on_start(move |step| _ = step.spawn(a_wall.clone().add_to(&mut EntityBuilder::new()).build()));
    let game = game.predicted_system({
        let (mover, pad, stun, bang, position, fire) =
            (mover.clone(), pad.clone(), stun.clone(), bang.clone(), position.clone(), fire.clone());
        move |step| {
            let speed = speed.global(step).map_or(0, |it| it.get(&speed_number))
                + wall.nearby_rounded(step).len() as u32;
            for player in dynamic::query(step, &[&mover, &pad]).into_iter().filter(|it| it.get(&fire)) {
                player.set(&position, player.get(&position) + Vec2::X * speed as f32);
                step.spawn_from(player.entity(), mover.value().add_to(&mut EntityBuilder::new()).build());
                step.effect(player.entity(), bang.value());
                stun.remove(step, player.entity());
            }
        }
    });
    let mut playing = start_on(Arena::new(game).latency_ms(50).explain(), 1);
    let id = playing.character(0);
    playing.client(0).set_input(pad.value().with(&fire, true));
    let frames = playing.gather(0, 0.5, |client| {
        let movers = dynamic::query(client.view(), &[&mover]).len();
        [(bang.effects(&*client).len(), movers, shown_value(client, id, &stun).is_some())]
    });
    assert!(frames[0] == (1, 2, false) && frames[1..].iter().all(|it| *it == (0, 2, false)), "{frames:?}");
    assert_eq!(shown_value(playing.client(0), id, &mover).unwrap().get(&position), Vec2::X * 3.0);
    assert_eq!(playing.client(0).stats().rollbacks, 0);

    playing
        .server()
        .run(|step| DynamicEntity::new(step, step.entity(id).unwrap()).unwrap().set(&position, Vec2::Y));
    playing.advance(0.5);
    let report = playing.finish();
    let rollback = report.explanation.as_ref().unwrap().rollbacks[0].first();
    assert!(report.converged && report.shadows.matched == 1, "{report}");
    assert!(
        matches!(rollback.cause, Cause::ServerSystem { .. })
            && rollback.difference.path() == "Mover.position.x"
    );
}

#[test]
fn a_client_system_claims_and_the_server_rewinds_to_what_it_saw() {
    let mut types = Types::new();
    let (mover, hand) =
        (mover(&mut types), FieldType::fields([("0", of(FieldKind::F32)), ("1", of(FieldKind::Cut))]));
    let hand = types.component("Hand", hand).unwrap();
    let look = types.message("Look", number()).unwrap();
    let (position, reach) = (mover.field::<Vec2>("position").unwrap(), hand.field::<f32>("0").unwrap());
    let ((on_client, log_client), (on_server, log_server)) = (Log::pair(), Log::pair());
    let game = Game::new("test").declare(&mover, [Use::Interpolate]).declare(&hand, [Use::Claimed]);
    let (open, duck) = (hand.value(), mover.value());
    let game = game
        .declare(&look, [Use::Command, Use::Perceived])
        .player_with(move |_, it| _ = open.clone().add_to(it));
    let game =
        game.on_start(move |step| _ = step.spawn(duck.clone().add_to(&mut EntityBuilder::new()).build()));
    let game = game.client_system({
        let (mover, hand, look, reach) = (mover.clone(), hand.clone(), look.clone(), reach.clone());
        move |step| {
            dynamic::query(step, &[&hand]).iter().for_each(|it| it.set(&reach, it.get(&reach).max(1.0)));
            if step.tick().0 % 10 == 0 && step.tick().0 < 100 {
                step.command(look.value()).unwrap();
                log_client.extend(mover.all_seen(step.seen()));
            }
        }
    });
    let game = game.server_system({
        let hand = hand.clone();
        move |step| {
            dynamic::query(step, &[&mover]).iter().for_each(|it| it.set(&position, it.get(&position) + 0.37));
            for claim in hand.claims(step) {
                DynamicEntity::new(step, claim.entity).unwrap().set_value(claim.value);
            }
            for command in look.commands(step) {
                log_server.extend(mover.all_seen(&step.rewind_command(&command).unwrap()));
            }
        }
    });
    let mut playing = start(game, 1);
    let on_the_server =
        |playing: &mut Match| dynamic::query(playing.server().world(), &[&hand])[0].get(&reach);
    assert_eq!(on_the_server(&mut playing), 1.0);
    assert!(hand.claim(playing.client(0), |value| value.set(&reach, 2.0)));
    playing.advance(1.5);
    assert_eq!(on_the_server(&mut playing), 2.0);
    let seen = on_client.take();
    assert!(seen.len() > 5 && seen[0] != seen[1]);
    assert_eq!(on_server.take(), seen);
}

#[test]
fn rewound_casts_hit_each_declared_type_of_target_where_the_shooter_saw_it() {
    let mut types = Types::new();
    let mut game = Game::new("test").player(|_| ()).input::<Pad>().perceived::<Pad>();
    let (hits, log_hits) = Log::pair();
    for (name, row) in [("Duck", 10.0), ("Goose", 20.0)] {
        let bird = types.component(name, FieldType::fields([("x", of(FieldKind::F32).step(0.01))])).unwrap();
        let x = bird.field::<f32>("x").unwrap();
        let targets = {
            let x = x.clone();
            let hitbox =
                move |it: &Value| Hitbox::at(vec2(it.get(&x), row)).part(name, Shape::Ball(0.3), Vec2::ZERO);
            Targets::of_type(&bird, hitbox, Level::default())
        };
        let first = bird.value();
        let log_hits = log_hits.clone();
        game = game.targets(&targets);
        game = game
            .on_start(move |step| _ = step.spawn(first.clone().add_to(&mut EntityBuilder::new()).build()));
        game = game.server_system(move |step| {
            let flying = dynamic::query(step, &[&bird])[0];
            flying.set(&x, flying.get(&x) + 0.1);
            for (owner, _) in step.query::<(&Owner, &Pad)>().iter().filter(|it| it.1.fire) {
                let seen = step.rewind(owner.0).unwrap();
                let as_seen = bird.all_seen(&seen)[0].1.get(&x);
                let hit_at = |x| targets.rewound(step, &seen).ray(vec2(x, 0.0), Vec2::Y, 99.0).outcome.ok();
                log_hits.extend([as_seen, flying.get(&x)].map(|x| hit_at(x).map(|hit| hit.part)));
            }
        });
    }
    let mut playing = start(game, 1);
    playing.client(0).set_input(FIRE);
    playing.advance(1.0);
    assert_eq!(hits.take(), [Some("Duck"), None, Some("Goose"), None]);
}

#[test]
fn a_missing_component_and_an_unpredicted_write_are_mistakes_that_the_match_survives() {
    let mut types = Types::new();
    let [held, missing] = ["Held", "Missing"].map(|name| types.component(name, number()).unwrap());
    let (number, absent, value) =
        (held.field::<u32>("0").unwrap(), missing.field("0").unwrap(), held.value());
    let game = Game::new("test")
        .declare(&held, [Use::Replicate])
        .player_with(move |_, it| _ = value.clone().add_to(it));
    let game = game.predicted_system(move |step| {
        dynamic::query(step, &[&held]).iter().for_each(|it| it.set(&number, it.get(&absent)));
    });
    let mistakes = Arena::new(game).run(1.0).unwrap().mistakes;
    assert!(
        mistakes.len() == 2 && mistakes[0].contains("`Missing`") && mistakes[1].contains("`Held`"),
        "{mistakes:?}"
    );
}

#[test]
fn a_bare_value_is_a_mistake_and_a_type_from_elsewhere_removes_nothing() {
    let held = Types::new().component("Held", number()).unwrap();
    let foreign = Types::new().component("Foreign", number()).unwrap();
    let mut playing = start(Game::new("test").declare(&held, [Use::Replicate]), 0);
    playing.spawn(held.value().add_to(&mut EntityBuilder::new()).build());
    let server = playing.server();
    server.run(|step| foreign.remove(step, dynamic::query(step, &[&held])[0].entity()));
    assert!(server.mistakes().is_empty());
    server.run(|step| _ = step.spawn((held.value(),)));
    server.run(|step| assert_eq!(dynamic::query(step, &[&held]).len(), 1));
    assert!(server.mistakes()[0].contains("`add_to`"), "{:?}", server.mistakes());
}
