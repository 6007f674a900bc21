//! The stock page, which this program carries.

/// Compiled from the TypeScript in the repository's `web/`. It needs a `game.js` and its wasm.
pub const PAGE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// With the wasm that runs any Luau game. That is committed, so that installing needs no second target.
pub fn with_luau() -> tickwire_host::Page {
    let wasm: [(&str, &[u8]); 2] = [
        ("game.js", include_bytes!("../stock/game.js")),
        ("game_bg.wasm.gz", include_bytes!("../stock/game_bg.wasm.gz")),
    ];
    [PAGE, &wasm].concat()
}
