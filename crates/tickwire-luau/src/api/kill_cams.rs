//! Showing a player the last seconds through another's eyes.

use super::server::{player_id, take_player};
use super::step::WORK_A_CHANGE;
use crate::arguments::Arguments;
use crate::call::Call;
use crate::types::TYPE;
use crate::vm::{Datum, Methods, Outcome, Table};
use tickwire_core::scripting::reveal;
use tickwire_core::{KillCam, ServerStep};

pub const SERVER: Methods = &[
    ("show_kill_cam", |call, arguments| {
        call.state.vm.charge(WORK_A_CHANGE)?;
        let step = call.server(arguments)?;
        step.show_kill_cam(take_player(step, arguments)?, kill_cam(call, step, arguments)?);
        Ok(Datum::Nil)
    }),
    ("end_kill_cam", |call, arguments| {
        let step = call.server(arguments)?;
        step.end_kill_cam(take_player(step, arguments)?);
        Ok(Datum::Nil)
    }),
];

fn kill_cam(call: &Call<'_, '_>, step: &ServerStep<'_>, arguments: &mut Arguments) -> Outcome<KillCam> {
    let mut given = arguments.options()?;
    let mut kill_cam = KillCam::through(player_id(step, given.take("through")?)?, given.take("seconds_ago")?);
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
