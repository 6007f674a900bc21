//! Why some geometry was refused.

/// What is wrong with a mesh, a hull or a level's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GeometryError(pub(crate) String);

pub(crate) fn require(is_met: bool, otherwise: impl FnOnce() -> String) -> Result<(), GeometryError> {
    if is_met { Ok(()) } else { Err(GeometryError(otherwise())) }
}
