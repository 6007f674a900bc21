//! Prints what C++ Luau makes of a module. `oracle/run` compares that with what Tickwire's tests expect.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = std::io::read_to_string(std::io::stdin())?;
    print!("{}", mlua::Lua::new().load(source).eval::<String>()?);
    Ok(())
}
