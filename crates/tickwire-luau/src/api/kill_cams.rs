//! Showing a player the last seconds through another's eyes.

use super::step::WORK_A_CHANGE;
use crate::arguments::Arguments;
use crate::call::Call;
use crate::types::TYPE;
use crate::vm::{Datum, Methods, Outcome, Table};
use tickwire_core::KillCam;
use tickwire_core::scripting::reveal;

pub const SERVER: Methods = &[
    ("show_kill_cam", |call, arguments| {
        call.state.vm.charge(WORK_A_CHANGE)?;
        call.server(arguments)?.show_kill_cam(arguments.take()?, kill_cam(call, arguments)?);
        Ok(Datum::Nil)
    }),
    ("end_kill_cam", |call, arguments| {
        call.server(arguments)?.end_kill_cam(arguments.take()?);
        Ok(Datum::Nil)
    }),
];

fn kill_cam(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<KillCam> {
    let mut given = arguments.options()?;
    let mut kill_cam = KillCam::through(given.take("through")?, given.take("seconds_ago")?);
    if let Some(seconds) = given.take("lasting")? {
        kill_cam = kill_cam.lasting(seconds);
    }
    for item in given.take::<Option<Table>>("revealing")?.unwrap_or_default().items {
        let component =
            call.state.type_at(TYPE.id_of(&item).ok_or("`revealing` is a list of components")?)?;
        kill_cam = reveal(kill_cam, component.replicable()?.key());
    }
    if given.take::<Option<bool>>("revealing_entities")? == Some(true) {
        kill_cam = kill_cam.revealing_entities();
    }
    given.finish().map(|()| kill_cam)
}
