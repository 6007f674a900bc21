//! A script reads the player's buttons on each frame, as well as on each tick.

use crate::kit::*;

const RULES: &str = "
local Count = game:command('Count', {})
game:button('count')
game:bind('count', 'Numpad7')
game:on_frame(function(client)
    if client:actions():pressed('count') then client:command(Count.new({})) end
end)
game:server_system(function(step)
    for _, mover in step:query(Mover) do mover.x += 100 * #step:commands(Count) end
end)
game:predicted_system(function(step)
    for _, mover, pad in step:query(Mover, Pad) do mover.x += pad.run * step.dt end
end)";

fn start(frames_a_second: u32) -> Match {
    let mut playing = Arena::new(game(RULES)).bots(0).start().unwrap();
    playing.add_player();
    playing.set_frame_rate(0, frames_a_second);
    playing.advance(1.0);
    playing
}

#[test]
fn a_press_is_seen_on_one_frame_at_any_frame_rate() {
    for frames_a_second in [20, 60, 240] {
        let mut playing = start(frames_a_second);
        for is_down in [true, false, true, false] {
            playing.client(0).actions().set_button("count", is_down);
            playing.advance(0.2);
        }
        playing.client(0).actions().tap("count");
        playing.advance(0.5);
        assert_eq!(server_x(&mut playing), 300.0);
    }
}

#[test]
fn reading_a_button_leaves_a_given_input_standing() {
    let mut playing = start(60);
    let pad = luau::declared_type(playing.server(), "Pad").unwrap();
    let input = pad.value().with(&pad.field::<f32>("run").unwrap(), 1.0);
    playing.client(0).set_input(input);
    playing.advance(1.0);
    assert!(server_x(&mut playing) > 0.5);
}
