//! A Luau game is reloaded at random, while its players' links fail. Its own asserts are among the checks.

use crate::kit::*;
use crate::trouble::{change_link, mend_links, play_seeds, trouble};
use tickwire::Random;

const PLAYERS: usize = 3;
const RULES: &str = "
game:configure({ rewind = { kill_cam_ms = 1000 } })
local Bag = game:component('Bag', { items = tw.list(tw.u16()), sum = tw.u32() })
local Purse = game:component('Purse', { player = tw.u32() })
local Spark = game:component('Spark', { left = tw.u8() })
local Letter = game:message('Letter', { to = tw.u32() })
local Flash = game:effect('Flash', {})
game:predict(Bag, Spark)
game:own(Purse)
game:on_join(function(step, player) step:insert(player.character, Bag.new({}), Purse.new({ player = player.id })) end)

game:predicted_system(function(step)
    for entity, mover, pad, bag in step:query(Mover, Pad, Bag) do
        mover.x += math.sin(pad.run) * SPEED * step.dt
        if math.random() < 0.05 then
            table.insert(bag.items, 1, math.random(1000))
            bag.sum += bag.items[1] - (table.remove(bag.items, 9) or 0)
            step:spawn_from(entity, Spark.new({ left = 20 }))
            step:effect(entity, Flash.new({}))
        end
    end
    for entity, spark in step:query(Spark) do
        spark.left -= 1
        if spark.left == 0 then step:despawn(entity) end
    end
end)

game:server_system(function(step)
    local player = step:random():pick(step:players())
    if not player then return end
    if step:random():chance(0.2) then step:send(player.id, Letter.new({ to = player.id })) end
    if step:random():chance(0.005) then
        step:show_kill_cam(player.id, { through = step:random():pick(step:players()).id, seconds_ago = 0.5 })
    end
end)

game:present(function(frame)
    for _, bag in frame:query(Bag) do
        local sum = 0
        for _, item in bag.items do sum += item end
        assert(sum == bag.sum, 'a collection is not one whole value')
    end
    local memory = frame:memory()
    memory.player = frame.id or memory.player
    for _, letter in frame:messages(Letter) do assert(letter.to == memory.player or not frame.id, 'a stray letter') end
    for _, purse in frame:query(Purse) do assert(purse.player == memory.player, 'a secret is shown') end
end)";

fn rules(speed: u32) -> Game {
    game(&RULES.replace("SPEED", &speed.to_string()))
}

/// Returns the predictions that were checked.
fn play_seed(seed: u64) -> u64 {
    let random = Random::new(seed, 96);
    let mut playing = Arena::new(rules(1)).seed(seed).bots(PLAYERS).start().unwrap();
    (0..PLAYERS).for_each(|player| change_link(&mut playing, player, &random));
    for _ in 0..60 {
        trouble(&mut playing, random.range(0..PLAYERS), &random);
        if random.chance(0.05) {
            playing.server().reload(&rules(random.range(1..4))).unwrap();
        }
        playing.advance(random.range(0.0..0.12));
    }
    mend_links(&mut playing, PLAYERS, &random);
    playing.advance(3.0);
    mend_links(&mut playing, PLAYERS, &random);
    playing.advance(1.0);
    let report = playing.finish();
    assert!(
        report.per_bot.iter().all(|bot| bot.disagreement.is_none() || bot.status != "connected"),
        "{report}"
    );
    assert!(report.mistakes.is_empty() && report.script.errors == 0, "{report}");
    report.prediction.checks
}

#[test]
fn the_guarantees_hold_in_luau() {
    let checks = play_seeds(8, play_seed);
    println!("{} predictions checked", checks.iter().sum::<u64>());
    assert!(checks.len() < 8 || checks.iter().sum::<u64>() > checks.len() as u64 * 50);
}
