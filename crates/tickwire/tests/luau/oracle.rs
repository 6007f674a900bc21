//! The VM, with all that Tickwire rewrites and replaces, does as C++ Luau does.

use crate::kit::*;

#[test]
fn each_case_gives_what_luau_itself_gives() {
    let expected = format!("return [====[{}]====]", include_str!("corpus/expected.txt"));
    let main = shared(
        r#"local ours, expected = require("./cases"):split("\n"), require("./expected"):split("\n")
        assert(#ours == #expected and #ours > 20)
        local differing = {}
        for index, line in ours do
            table.insert(differing, if line == expected[index] then "" else line)
        end
        assert(table.concat(differing) == "", table.concat(differing))"#,
    );
    let cases = include_str!("corpus/cases.luau");
    luau::from_modules([("game.luau", &*main), ("cases.luau", cases), ("expected.luau", &expected)]).unwrap();
}
