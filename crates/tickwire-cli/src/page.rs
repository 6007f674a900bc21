//! The stock page, which this program carries.

/// Compiled from the TypeScript in the repository's `web/`. It needs a `game.js` and its wasm.
pub const PAGE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// One build of the wasm that runs Luau games. Both are committed, so that installing needs no second target.
macro_rules! stock {
    ($build:literal) => {
        [
            ("game.js", include_bytes!(concat!("../stock/", $build, "/game.js")).as_slice()),
            ("game_bg.wasm.gz", include_bytes!(concat!("../stock/", $build, "/game_bg.wasm.gz")).as_slice()),
        ]
    };
}

static FULL: [(&str, &[u8]); 2] = stock!("full");

/// The parts of `@tickwire` that only the full build has.
const ONLY_IN_FULL: [&str; 2] = ["d3", "rigid"];

/// With the smaller wasm, for source that is known and names nothing which that lacks.
pub fn with_luau(source: Option<&[u8]>) -> tickwire_host::Page {
    let is_flat = source.map(String::from_utf8_lossy).is_some_and(|text| {
        !text.split(|letter: char| !letter.is_alphanumeric()).any(|word| ONLY_IN_FULL.contains(&word))
    });
    let [(_, script), (_, wasm)] = FULL;
    // Only the full build has the inspector, so a page that opens that loads it from here.
    let inspecting = [("inspecting/game.js", script), ("inspecting/game_bg.wasm.gz", wasm)];
    [PAGE, &if is_flat { stock!("flat") } else { FULL }, &inspecting].concat()
}
