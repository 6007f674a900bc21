//! Predicted collections, audiences, rates and reaches, as a script declares them.

use crate::kit::*;
use tickwire::dynamic;

#[test]
fn a_script_has_a_predicted_list_and_chooses_who_sees_what() {
    let game = game(
        "local Bag = game:component('Bag', { items = tw.list(tw.u32()) })
        local Plan = game:component('Plan', { team = tw.u32() })
        local Tell = game:component('Tell', {})
        local Hint = game:component('Hint', {})
        local Clock = game:component('Clock', { ticks = tw.u32() })
        local At = game:component('At', { position = tw.vector2() })
        game:player(Bag, Plan.new({ team = 1 }), Tell, Hint, Clock, At)
        game:predict(Bag)
        game:visible_to(Plan, { room_in = 'team' })
        game:visible_to(Tell, 'all_but_owner')
        game:visible_to(Hint, function(sight) return sight.player.id == 2 end)
        game:send_every(Clock, 5)
        game:replicate(At)
        game:interest(At, 'position', 100)
        game:on_start(function(step)
            step:spawn(At.new({ position = vector.create(20, 0) }), tw.InterestRadius.new({ radius = 10 }))
            step:spawn(At.new({ position = vector.create(20, 0) }))
        end)
        game:on_join(function(step, player) step:set_rooms(player.id, { player.id }) end)
        game:predicted_system(function(step)
            for _, bag in step:query(Bag) do
                table.insert(bag.items, 1, step.tick)
                bag.items[9] = nil
            end
        end)",
    );
    let mut playing = Arena::new(game).bots(0).latency_ms(30).start().unwrap();
    for _ in 0..2 {
        playing.add_player();
        playing.advance(1.0);
    }
    let held = [0, 1].map(|player| {
        let client = &*playing.client(player);
        ["Plan", "Tell", "Hint", "Clock", "At"]
            .map(|name| dynamic::query(client.view(), &[&luau::declared_type(client, name).unwrap()]).len())
    });
    assert_eq!(held, [[2, 1, 0, 2, 3], [0, 1, 2, 2, 3]]);
    let report = playing.finish();
    assert!(report.converged && report.script.errors == 0, "{report}");
    assert!(report.prediction.checks > 40 && report.prediction.rollbacks == 0, "{report}");
}
