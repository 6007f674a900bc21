//! A script cannot hurt its host.

use crate::kit::*;

fn in_a_system(line: &str) -> String {
    error_in_play(&format!(
        "local is_done = false; game:server_system(function(step) if not is_done then is_done = true\n{line}\nend end)"
    ))
}

#[test]
fn there_are_no_files_clocks_or_bytecode() {
    let missing = "os, io, debug, load, loadstring, dofile, getfenv, setfenv, collectgarbage, gcinfo, newproxy, string.dump";
    game(&format!("assert(next({{ {missing} }}) == nil)"));
    for line in [
        "math.floor = print",
        "string.rep = nil",
        "getmetatable('').__index = {}",
        "rawset(_G, 'a', 1)",
        "tw.game = 1",
    ] {
        assert_has(&refusal(try_game(line)), &["game.luau:1", "readonly"]);
    }
    assert_has(&refusal(luau::from_modules([("game.luau", "\u{6}\u{3}\u{0}")])), &["game.luau:1"]);
}

/// The call stack moves as it grows, and the VM's own `pcall` then writes to where it was.
#[test]
fn a_protected_call_may_grow_the_call_stack() {
    let deep = "local function deep(n) return if n == 0 then 0 else 1 + deep(n - 1) end";
    let calls = [
        "pcall(deep, 5000)",
        "xpcall(deep, error, 5000)",
        "coroutine.wrap(pcall)(deep, 5000)",
        "coroutine.wrap(xpcall)(deep, error, 5000)",
        "coroutine.wrap(xpcall)(function() error(deep(5000) - 1, 0) end, function(n) return n + 1 end)",
    ];
    for call in calls {
        assert_has(&in_a_system(&format!("{deep} error(`depth {{select(2, {call})}}`)")), &["depth 5000"]);
    }
}

#[test]
fn endless_work_is_stopped() {
    let endless = [
        "while true do end",
        "repeat pcall(function() while true do end end) until false",
        "local function again() pcall(again) pcall(again) end again()",
        "coroutine.wrap(function() while true do end end)()",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "xpcall(error, function() while true do end end) while true do end",
        "string.find(string.rep('a', 300), string.rep('a*', 12) .. 'b')",
        "string.find(string.rep('a', 1e7), string.rep('a', 1e6) .. 'b', 1, true)",
        "table.move({}, 1, 2e9, 1, {})",
        "while true do step:spawn(Mover) step:query(Mover) end",
    ];
    for line in endless {
        assert_has(&in_a_system(line), &["game.luau:2", "too much work"]);
    }
    assert_has(&refusal(try_game("\nwhile true do end")), &["game.luau:2", "too much work"]);
}

#[test]
fn a_system_that_never_ends_sits_out_and_the_rest_go_on() {
    let lines = "game:server_system(function() while true do end end)
        game:server_system(function(step) for _, mover in step:query(Mover) do mover.x += 1 end end)";
    let mut playing = Arena::new(game(lines)).start().unwrap();
    playing.advance(5.0);
    assert!(server_x(&mut playing) > 280.0);
    assert!((2..8).contains(&playing.finish().script.errors));
}

#[test]
fn memory_has_a_limit() {
    let greedy = [
        "string.rep('x', 2 ^ 29)",
        "local all = {} while true do table.insert(all, buffer.create(2 ^ 22)) end",
        "local text = 'x' while true do text ..= text end",
        "table.create(5e7, 0)",
    ];
    for line in greedy {
        assert_has(&in_a_system(line), &["game.luau:", "128 MiB"]);
    }
}

#[test]
fn nesting_has_a_limit() {
    let deep = [
        "local function down() return 1 + down() end down()",
        "local function down() string.gsub('a', 'a', down) end down()",
        "local function down() table.sort({ 1, 2, 3 }, down) end down()",
        "local function down() coroutine.wrap(down)() end down()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) print(t.x)",
    ];
    for line in deep {
        assert_has(&in_a_system(line), &["game.luau:2", "overflow"]);
    }
    assert_has(&in_a_system("local t = {} t.x = t Mover.new(t)"), &["game.luau:2", "deep"]);

    let repeated = |open: &str, middle: &str, close: &str| {
        format!("{}{middle}{}", open.repeat(20_000), close.repeat(20_000))
    };
    let sources = [
        format!("local a = {}", repeated("(", "1", ")")),
        format!("local a = {}", repeated("{", "", "}")),
        format!("local a = {}", repeated("-", " 1", "").replace("--", "- - ")),
        format!("local a = {}", repeated("a + ", "1", "")),
        format!("local a = {}", repeated("a .. ", "1", "")),
        format!("local a = a{}", repeated(".b", "", "")),
        format!("a{}", repeated("()", "", "")),
        format!("type T = {}", repeated("{", "number", "}")),
        format!("type T = number{}", repeated(" | T", "", "")),
        format!("if a then {} end", repeated("elseif a then ", "", "")),
        repeated("do ", "", "end "),
        repeated("local function f() ", "", "end "),
    ];
    for source in sources {
        assert_has(&refusal(try_game(&source)), &["game.luau:1"]);
    }
    let fields = "local field = tw.u8() for _ = 1, 99 do field = tw.list(field) end";
    assert_has(&refusal(try_game(fields)), &["game.luau:1", "32 deep"]);
    let wide = "local field = tw.u8() for _ = 1, 30 do field = tw.array(field, 1000) end";
    assert_has(&refusal(try_game(wide)), &["game.luau:1", "65,536 fields"]);
}

#[test]
fn source_has_a_limit() {
    let padding = |bytes| format!("--{}\nreturn 1", "x".repeat(bytes));
    assert_has(&refusal(try_game(&padding(1 << 20))), &["game.luau is over 1 MiB"]);
    let main = shared("require('./a') require('./b') require('./c')");
    let large = padding(800_000);
    let modules = [("game.luau", &*main), ("a.luau", &large), ("b.luau", &large), ("c.luau", &large)];
    assert_has(&refusal(luau::from_modules(modules)), &["over 2 MiB"]);
}

#[test]
fn a_query_makes_no_garbage_for_each_entity() {
    let growth = |entities: usize| {
        let lines = format!(
            "game:on_start(function(step) for _ = 1, {entities} do step:spawn(Mover) end end)
            game:server_system(function(step) for _, mover in step:query(Mover) do mover.x += 1 end end)"
        );
        let mut server = Server::new(&game(&lines), [0; 32]).unwrap();
        let mut sizes = Vec::new();
        for _ in 0..40 {
            server.tick();
            sizes.push(luau::used_memory(&server).unwrap());
        }
        sizes[5..].windows(2).map(|pair| pair[1].saturating_sub(pair[0])).max().unwrap()
    };
    assert!(growth(5_000) <= growth(5) + 1_000);
}
