//! A Luau game of rigid bodies, whose rules are reloaded as it plays.

use crate::rig::{Rig, live_bytes};
use crate::{HOUR, come_and_go};
use tickwire::d3::rigid::RigidBody;
use tickwire::{Game, Random, luau};

const RULES: &str = "
local tw = require('@tickwire')
local rigid = tw.d3.rigid
local game = tw.game('yard')
game:configure({ rewind = { kill_cam_ms = 1000 } })
local Pad = game:input('Pad', { turn = tw.number({ step = 0.01, angle = true }), throw = tw.press() })
local Fuse = game:component('Fuse', { left = tw.u8() })
local Diary = game:component('Diary', { lines = tw.list(tw.string()) })
local Thud = game:effect('Thud', {})
local Answer = game:reply('Answer', { text = tw.string() })
local Ask = game:request('Ask', { text = tw.string() }, Answer)

local physics = rigid.physics(vector.create(0, -10, 0))
physics:add_level('floor', { shape = tw.d3.cuboid(vector.one * 50), position = vector.create(0, -50, 0) })
local walker = physics:define({ motion = 'character' })
local crate = physics:define({ motion = 'dynamic', geometry = tw.d3.cuboid(vector.one * 0.3), mass = 2 })
game:rigid_bodies(physics)
game:predict(Fuse)
game:replicate(Diary)
game:player(function(player)
    return { rigid.RigidBody.new({ kind = walker, position = vector.create(player.seat * 2, 0, 0) }), rigid.Character, Diary }
end)

game:predicted_system(function(step)
    for entity, body, character, pad in step:query(rigid.RigidBody, rigid.Character, Pad) do
        local way = vector.create(math.cos(pad.turn), 0, math.sin(pad.turn))
        character.walk = way * SPEED - body.position * vector.create(0.5, 0, 0.5)
        if pad.throw then
            local thrown = { kind = crate, position = body.position + way + vector.create(0, 1, 0), velocity = way * 3 }
            step:spawn_from(entity, rigid.RigidBody.new(thrown), Fuse.new({ left = math.random(30, 60) }))
            step:effect(entity, Thud.new({}))
        end
    end
    for entity, fuse in step:query(Fuse) do
        fuse.left -= 1
        if fuse.left == 0 then step:despawn(entity) end
    end
    physics:step(step)
end)

game:server_system(function(step)
    for _, ask in step:commands(Ask) do
        step:reply(ask, Answer.new({ text = ask.value.text }))
        for _, diary in step:query(Diary) do
            table.insert(diary.lines, 1, ask.value.text .. step.tick)
            diary.lines[9] = nil
        end
    end
    if step.tick % 3600 == 600 then
        for _, player in step:players() do step:show_kill_cam(player.id, { through = 1, seconds_ago = 0.5 }) end
    end
end)

game:on_frame(function(client)
    local memory = client:memory()
    memory.frames = (memory.frames or 0) + 1
    client:set_input(Pad.new({ turn = memory.frames // 100 % 6, throw = memory.frames % 120 == 0 }))
    if memory.frames % 125 == 0 then client:request(Ask.new({ text = tostring(memory.frames) }), 1) end
end)
return game";

fn rules(speed: u64) -> Game {
    luau::from_modules([("game.luau", &*RULES.replace("SPEED", &speed.to_string()))]).unwrap()
}

/// A VM's heap rises and falls with its collector, so it is judged by its peak.
fn peak_of_an_hour(rig: &mut Rig, random: &Random) -> usize {
    let mut peak = 0;
    let mut most_bodies = 0;
    for second in 0..HOUR / 60 {
        if second % 1_200 == 0 {
            rig.server.reload(&rules(random.range(2..5))).unwrap();
        }
        come_and_go(rig, random);
        peak = peak.max(live_bytes());
        most_bodies = most_bodies.max(rig.client(0).view().query::<&RigidBody>().iter().count());
    }
    assert!(most_bodies > rig.server.players().len(), "no crate was thrown");
    assert_eq!([rig.server.mistakes(), rig.client(0).mistakes()].concat(), [""; 0]);
    peak
}

#[test]
#[ignore = "plays for minutes"]
fn a_day_of_luau_and_rigid_bodies_leaves_the_peak_level() {
    let mut rig = Rig::new(&rules(1), 4, 0.03);
    let random = Random::new(1, 0);
    rig.play = |_, _| {};
    rig.connect(0);
    let peaks: Vec<_> = (0..24)
        .map(|_| peak_of_an_hour(&mut rig, &random))
        .inspect(|peak| println!("the server and four clients peaked at {peak} bytes"))
        .collect();
    let [early, late] = [&peaks[..4], &peaks[20..]].map(|hours| *hours.iter().max().unwrap());
    assert!(late * 100 <= early * 105, "the peak grew from {early} bytes to {late}");
}
