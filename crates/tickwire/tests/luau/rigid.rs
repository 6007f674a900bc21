//! Rigid bodies from Luau. The `playground` sample's own tests have characters, crates and a car.

use crate::kit::*;
use tickwire::d3::rigid::{Joint, JointKind, RigidBody};

const DEPOT: &str = include_str!("../../../../games/src/squad/depot.gltf");
const YARD: &str = "local rigid = tw.d3.rigid; local physics = rigid.physics(vector.create(0, -10, 0)); \
    local ball = physics:define({ motion = 'dynamic', geometry = tw.d3.ball(0.5), mass = 1 }); ";
const STEPPED: &str =
    " game:rigid_bodies(physics); game:predicted_system(function(step) physics:step(step) end); ";

fn on_level(file: &str, text: &str) -> Result<Game, GameError> {
    let lines = format!(
        "{YARD} local level = rigid.gltf('./maps/depot.gltf'); physics:add_level('depot', level) {STEPPED}
        assert(level.markers[1].name == 'blue')
        game:on_start(function(step) step:spawn(rigid.RigidBody.new({{ kind = ball, position = vector.create(0, 6, 0) }})) end)"
    );
    luau::from_modules([("game.luau", &*shared(&lines)), (file, text)])
}

fn only_body(world: &tickwire::hecs::World) -> RigidBody {
    *world.query::<&RigidBody>().iter().next().unwrap()
}

#[test]
fn a_level_goes_to_a_stock_client_with_the_source() {
    let mut playing = Arena::new(on_level("maps/depot.gltf", DEPOT).unwrap()).bots(0).start().unwrap();
    let stock = playing.add_client(Client::new(&luau::or_any_from_server(Game::new("stock"))).unwrap(), b"");
    playing.advance(4.0);
    playing.client(stock).sketch();
    playing.advance(0.1);
    assert!((only_body(playing.client(stock).view()).position.y - 4.5).abs() < 0.02);
    let sketch = playing.client(stock).sketch();
    assert!(
        sketch.camera.is_some() && sketch.models.iter().any(|model| model.mesh.triangles().len() > 2_000)
    );
}

#[test]
fn a_changed_level_cannot_be_reloaded_into_a_running_match() {
    let mut playing = Arena::new(on_level("maps/depot.gltf", DEPOT).unwrap()).start().unwrap();
    assert!(playing.server().reload(&on_level("maps/depot.gltf", DEPOT).unwrap()).is_ok());
    let lowered = DEPOT.replace("[0,-0.5,0]", "[0,-2.5,0]");
    assert!(playing.server().reload(&on_level("maps/depot.gltf", &lowered).unwrap()).is_err());
}

#[test]
fn a_missing_damaged_or_oversized_level_is_named() {
    assert_has(&refusal(on_level("depot.gltf", DEPOT)), &["game.luau:1", "no .glb or .gltf file"]);
    assert_has(&refusal(on_level("maps/depot.gltf", &DEPOT[..900])), &["maps/depot.gltf", "cannot be used"]);
    assert_has(&refusal(on_level("maps/depot.gltf", &" ".repeat(3 << 20))), &["maps/depot.gltf", "2 MiB"]);
}

#[test]
fn mistakes_in_a_definition_are_named() {
    let cases = [
        ("physics:define({ motion = 'floating' })", "not \"floating\""),
        ("physics:define({ motion = 'dynamic', geometry = tw.d3.ball(1) })", "`mass`"),
        ("physics:define({ motion = 'character', hieght = 2 })", "takes no `hieght`"),
        ("physics:define({ motion = 'fixed', geometry = { colour = 1 } })", "one of `shape`"),
        ("rigid.geometry({ points = { vector.zero }, faces = { { 1, 2, 3 } } })", "names point"),
        (
            "physics:define({ motion = 'character', radius = 9 }); game:rigid_bodies(physics)",
            "needs a radius",
        ),
        (
            "game:rigid_bodies(physics); physics:define({ motion = 'character' })",
            "before `game:rigid_bodies`",
        ),
        ("local it = tw.d3.ball(1); for _ = 1, 40 do it = rigid.geometry({ it, it }) end", "work"),
    ];
    for (lines, words) in cases {
        assert_has(&refusal(try_game(&format!("{YARD}{lines}"))), &[words]);
    }
}

#[test]
fn a_joint_has_the_fields_that_rust_reads() {
    let spring = "{ kind = 'Spring', length = 1, stiffness = 20, damping = 3 }";
    let lines = format!(
        "{YARD}{STEPPED} game:on_start(function(step) step:spawn(rigid.RigidBody.new({{ kind = ball }}), \
        rigid.Joint.new({{ kind = {spring}, other_anchor = vector.create(0, 1, 0), limits = {{ -1, 2 }} }})) end)"
    );
    let mut playing = Arena::new(game(&lines)).start().unwrap();
    playing.advance(4.0);
    let joint = *playing.server().world().query::<&Joint>().iter().next().unwrap();
    assert_eq!(joint.kind, JointKind::Spring { length: 1.0, stiffness: 20.0, damping: 3.0 });
    assert_eq!((joint.limits, joint.motor), (Some((-1.0, 2.0)), None));
    assert!((only_body(playing.server().world()).position.y + 0.5).abs() < 0.05);
}

#[test]
fn flat_bodies_fall_on_a_height_field_and_sleep() {
    let lines = "local rigid = tw.d2.rigid; local physics = rigid.physics(vector.create(0, -10, 0))
        physics:add_level('hill', { heights = { 1, 1, 1 }, spacing = 4 })
        local box = physics:define({ motion = 'dynamic', geometry = tw.d2.cuboid(vector.one / 2), mass = 1 })
        game:rigid_bodies(physics)
        game:on_start(function(step) step:spawn(rigid.RigidBody.new({ kind = box, position = vector.create(2, 3, 0), spin = 0.1 })) end)
        game:predicted_system(function(step) physics:step(step) end)
        game:server_system(function(step)
            local touch = physics:scenery(step):ray(vector.create(2, 9, 0), -vector.create(0, 1, 0), 20)
            for entity, body in step:query(rigid.RigidBody) do
                for _, mover in step:query(Mover) do
                    if body.rest == rigid.ASLEEP and touch.entity == entity then mover.x = touch.point.y end
                end
            end
        end)";
    let mut playing = Arena::new(game(lines)).start().unwrap();
    playing.advance(3.0);
    assert!((server_x(&mut playing) - 2.0).abs() < 0.02);
}

#[test]
fn a_hitbox_reads_other_components() {
    let lines = format!(
        "{YARD} local post = physics:define({{ motion = 'character' }}); physics:add_level('floor', \
        {{ shape = tw.d3.cuboid(vector.one * 9), position = vector.create(0, -9, 0) }}); game:perceived(Pad)
        game:predicted_system(function(step)
            for _, character in step:query(rigid.Character) do character.crouch = step.tick > 120 end
        end) {STEPPED}
        local targets = physics:targets({{ rigid.Character }}, function(character)
            return {{ {{ name = 'head', shape = tw.d3.ball(0.25), offset = vector.create(0, if character.crouching then 1 else 1.5, 0) }} }}
        end)
        game:targets(targets)
        game:on_start(function(step) step:spawn(rigid.RigidBody.new({{ kind = post }}), rigid.Character) end)
        game:server_system(function(step)
            for entity, mover in step:query(Mover) do
                local seen = step:rewind(step:owner(entity))
                local hit = seen and targets:rewound(step, seen):ray(vector.create(0, 5, 0), vector.create(0, -1, 0), 9).hit
                if hit and hit.part == 'head' then mover.x = hit.point.y end
            end
        end)"
    );
    let mut playing = Arena::new(game(&lines)).start().unwrap();
    for top in [1.75, 1.25] {
        playing.advance(1.5);
        assert!((server_x(&mut playing) - top).abs() < 0.01, "{}", playing.finish());
    }
}
