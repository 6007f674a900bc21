//! What rigid bodies have only in two dimensions.

use crate::arguments::Options;
use crate::instance::State;
use crate::types::ScriptType;
use crate::vm::{Methods, Outcome};
use std::sync::Arc;
use tickwire_physics::d2::rigid::{BodyDef, GeometryError, Part};
use tickwire_wire::FieldKind;

pub const SPIN: FieldKind = FieldKind::F32;
pub const FUNCTIONS: Methods = &[];
pub const GEOMETRY_METHODS: Methods = &[];
pub const PHYSICS_METHODS: Methods = &[];

pub fn components(_: &State) -> Outcome<Vec<Arc<ScriptType>>> {
    Ok(Vec::new())
}

pub fn height_field(heights: &[f32], options: &mut Options) -> Outcome<Result<Part, GeometryError>> {
    Ok(Part::height_field(heights, options.take("spacing")?))
}

pub fn chassis(def: BodyDef, _: &mut Options) -> Outcome<BodyDef> {
    Ok(def)
}
