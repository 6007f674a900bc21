#[test]
fn the_header_is_what_cbindgen_makes() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap();
    if std::env::var_os("TICKWIRE_SAVE_HEADER").is_some() {
        bindings.write_to_file("include/tickwire.h");
    }
    let mut fresh = Vec::new();
    bindings.write(&mut fresh);
    let stored = std::fs::read_to_string("include/tickwire.h").unwrap();
    assert!(
        stored.lines().eq(String::from_utf8(fresh).unwrap().lines()),
        "run this with TICKWIRE_SAVE_HEADER=1"
    );
}
