//! A kind of body, from a table of its properties.

use super::super::super::only;
use super::super::engine::rigid::BodyDef;
use super::geometry::geometry;
use crate::arguments::Options;
use crate::call::Call;
use crate::vm::Outcome;

type Setter = fn(BodyDef, f32) -> BodyDef;

const AMOUNTS: [(&str, Setter); 5] = [
    ("friction", BodyDef::friction),
    ("bounce", BodyDef::bounce),
    ("gravity", BodyDef::gravity),
    ("top_speed", BodyDef::top_speed),
    ("crouch_height", BodyDef::crouches_to),
];

fn number(options: &mut Options, name: &'static str, default: f32) -> Outcome<f32> {
    Ok(options.take::<Option<_>>(name)?.unwrap_or(default))
}

fn bits(options: &mut Options, name: &'static str, default: u16) -> Outcome<u16> {
    let given = options.take::<Option<u32>>(name)?.unwrap_or(default.into());
    given.try_into().map_err(|_| format!("`{name}` has 16 bits, so it is at most 65535"))
}

fn character(options: &mut Options) -> Outcome<BodyDef> {
    let height = number(options, "height", 1.8)?;
    let def = BodyDef::character(number(options, "radius", 0.35)?, height);
    let def = def.climbs(
        number(options, "step_height", height / 5.0)?,
        number(options, "max_slope", 46_f32.to_radians())?,
    );
    Ok(def.pushes(number(options, "strength", 800.0)?, number(options, "mass", 80.0)?))
}

pub fn definition(call: &Call<'_, '_>, mut options: Options) -> Outcome<BodyDef> {
    let motion: String = options.take("motion")?;
    let mut form = || Ok::<_, String>(geometry(call, options.take("geometry")?)?.geometry);
    let mut def = match &*motion {
        "dynamic" => BodyDef::dynamic(form()?, options.take("mass")?),
        "kinematic" => BodyDef::kinematic(form()?),
        "fixed" => BodyDef::fixed(form()?),
        "sensor" => BodyDef::sensor(form()?),
        "character" => character(&mut options)?,
        _ => {
            return Err(format!(
                "a `motion` is dynamic, kinematic, fixed, sensor or character, not {motion:?}"
            ));
        }
    };
    for (name, set) in AMOUNTS {
        if let Some(amount) = options.take(name)? {
            def = set(def, amount);
        }
    }
    def = def.damping(number(&mut options, "damping", 0.0)?, number(&mut options, "spin_damping", 0.1)?);
    def = def.layers(bits(&mut options, "groups", 1)?, bits(&mut options, "meets", u16::MAX)?);
    if let Some(centre) = options.take("centre_of_mass")? {
        def = def.centre_of_mass(centre);
    }
    if options.take::<Option<bool>>("upright")? == Some(true) {
        def = def.upright();
    }
    if options.take::<Option<bool>>("hidden")? == Some(true) {
        def = def.hidden();
    }
    def = only::chassis(def, &mut options)?;
    options.finish().map(|()| def)
}
