//! A fault in a script names its module and line, and the match goes on.

use crate::kit::*;

#[test]
fn a_game_that_cannot_load_says_where_and_why() {
    let cases: &[(&str, &[&str])] = &[
        ("\nlocal = 3", &["game.luau:2"]),
        ("\nlocal a = = 2\nlocal b = = 3", &["game.luau:2", "Expected identifier"]),
        ("\n\nerror('no')", &["game.luau:3: no"]),
        ("\ngame:component('A', { x = 3 })", &["game.luau:2", "`x` must be a field"]),
        ("\ngame:component('Mover', {})", &["game.luau:2", "already"]),
        ("\ntw.number({ stpe = 1 })", &["game.luau:2", "`stpe`", "step"]),
        ("\ntw.u8({ default = 300 })", &["game.luau:2", "from 0 to 255"]),
        ("\ngame:component('A', { x = tw.number({ rate = 'v' }) })", &["game.luau:2", "`A.x`: `rate`"]),
        ("\ngame:component('A', { x = tw.bool({ step = 1 }) })", &["game.luau:2", "step"]),
        ("\ngame:predicted_sistem(print)", &["game.luau:2", "predicted_sistem"]),
        ("\ngame.predict(Mover)", &["game.luau:2", "predict"]),
        ("\ngame:interest(Mover, 'x', 5)", &["game.luau:2", "not a vector"]),
        ("\ngame:configure({ world = { tick_rat = 3 } })", &["game.luau:2", "world.tick_rat"]),
        ("\nspeed = 3", &["game.luau:2", "`speed` is a global"]),
        ("\nrequire('./missing')", &["game.luau:2", "missing.luau"]),
        ("\nrequire('../outside')", &["game.luau:2", "outside the game's folder"]),
        ("\nrequire('/etc/passwd')", &["game.luau:2", "a path begins with"]),
        ("\nrequire('./' .. 'a')", &["game.luau:2", "in quotes"]),
        ("\nrequire('./game')", &["game.luau:2", "requires itself"]),
        ("\ngame:bind('run', 'WASD')", &["game.luau:2", "no binding", "Movement"]),
        ("\ngame:bind('run', 'Key')", &["game.luau:2", "no binding"]),
        (
            "\ngame:visible_to(game:component('A', { t = tw.u8() }), { room_in = 't' })",
            &["`A` has none called `t`"],
        ),
        ("do return 5 end", &["must return the game"]),
        ("game:interpolate(game:component('Bag', { items = tw.list(tw.u8()) }))", &["game.luau", "Bag"]),
    ];
    for (lines, parts) in cases {
        assert_has(&refusal(try_game(lines)), parts);
    }
}

#[test]
fn each_side_declares_only_what_is_its_own() {
    let with = |name, line| {
        let module = format!("return function(game)\n{line}\nend");
        refusal(luau::from_modules([("game.luau", &*shared("")), (name, &*module)]))
    };
    assert_has(&with("server.luau", "game:predicted_system(print)"), &["server.luau:2", "both sides"]);
    assert_has(&with("server.luau", "game:present(print)"), &["server.luau:2", "client.luau"]);
    assert_has(&with("client.luau", "game:server_system(print)"), &["client.luau:2", "server.luau"]);
}

#[test]
fn a_fault_in_a_system_names_its_line() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("server", "local t = nil; t.x = 1", &["game.luau:2", "nil"]),
        ("server", "mover.y = 1", &["game.luau:2", "`Mover` has no field `y`"]),
        ("server", "print(mover.y)", &["game.luau:2", "`Mover` has no field `y`"]),
        ("server", "mover.x = 'far'", &["game.luau:1", "`Mover.x` must be a number"]),
        ("server", "mover.x = nil", &["game.luau:1", "`Mover.x` must be a number"]),
        ("server", "step:send('everyone', Mover.new())", &["game.luau:2", "a message goes to"]),
        ("server", "step:send(step:players()[1], Mover.new())", &["game.luau:2", "pass `player.id`"]),
        ("server", "step:send(step:players()[1].character, Mover.new())", &["game.luau:2", "step:owner"]),
        ("server", "step:kick(step:players()[1].character, '')", &["game.luau:2", "step:owner"]),
        ("server", "step:spawn(5)", &["game.luau:2", "expected a value"]),
        ("server", "game:component('Late', {})", &["game.luau:2", "when the game loads"]),
        ("server", "error({})", &["game.luau:2", "table"]),
        ("server", "error('two\\nlines\\27[31m')", &["game.luau:2: two lines [31m"]),
        ("server", "coroutine.yield()", &["game.luau:2", "yield"]),
        ("predicted", "step:spawn(Mover)", &["game.luau:2", "spawn_from"]),
        ("predicted", "step:nearby(Mover)", &["game.luau:2", "game:nearby(Mover)"]),
    ];
    for (kind, line, parts) in cases {
        let lines = format!(
            "game:{kind}_system(function(step) for _, mover in step:query(Mover) do\n{line}\nend end)"
        );
        assert_has(&error_in_play(&lines), parts);
    }
}

#[test]
fn a_predicted_system_cannot_change_what_is_not_predicted() {
    let lines = "local Score = game:component('Score', { points = tw.u8() }); game:replicate(Score); game:player(Score)
        game:predicted_system(function(step) for _, score in step:query(Score) do score.points = 3 end end)";
    assert_has(&error_in_play(lines), &["game.luau:2", "game:predict(Score)"]);
}

#[test]
fn an_error_in_another_module_names_its_callers() {
    let main = shared("local rules = require('./rules/score')\ngame:on_start(function()\nrules.add()\nend)");
    let rules = "return { add = function()\n\n\nerror('full')\nend }";
    let game = luau::from_modules([("game.luau", &*main), ("rules/score.luau", rules)]).unwrap();
    assert_eq!(play(game, 0.1).mistakes, ["rules/score.luau:4: full (from game.luau:3)"]);
}

#[test]
fn the_systems_after_a_failing_one_still_run() {
    let lines = "game:server_system(function() error('broken') end)
        game:server_system(function(step) for _, mover in step:query(Mover) do mover.x += 1 end end)";
    let mut playing = Arena::new(game(lines)).start().unwrap();
    playing.advance(2.0);
    assert!(server_x(&mut playing) > 100.0);
    assert!(playing.finish().script.errors > 100);
}

#[test]
fn an_admission_that_fails_lets_nobody_in() {
    let report = play(game("game:admit(function(applicant) error('down') end)"), 1.0);
    assert!(
        report.script.errors > 0 && report.entities <= 1 && report.per_bot[0].status != "connected",
        "{report:?}"
    );
}

#[test]
fn a_newcomers_slips_are_told_with_their_cure() {
    let cases = [
        ("game:on_join(function(step) step:spawn(Mover:new({ x = 5 })) end)", "with a dot"),
        ("game:server_system(function(step) step:rewind(1) end)", "`game:perceived`"),
        ("game:server_system(function() print(Vector3.new(1, 2, 3)) end)", "`vector.create`"),
        ("game:server_system(function() task.wait(1) end)", "cannot wait"),
        ("game:server_system(function() print(vector.one.Magnitude) end)", "`vector.magnitude(v)`"),
        ("game:present(function(frame) if frame.sketch then frame.sketch:disk() end end)", "disk"),
        (
            "local At = game:component('At', { position = tw.vector2({ step = 0.1 }) }); game:player(At)
            game:server_system(function(step)
                for _, at in step:query(At) do at.position += vector.normalize(vector.zero) end
            end)",
            "`At.position` came to NaN",
        ),
    ];
    for (lines, cure) in cases {
        assert_has(&error_in_play(lines), &[cure]);
    }
}
