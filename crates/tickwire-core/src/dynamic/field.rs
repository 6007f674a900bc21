//! One field of a type, found by name once and then reached by its place.

use super::types::{Type, TypePart};
use crate::model::GameError;
use std::marker::PhantomData;
use std::sync::Arc;
use tickwire_wire::{Data, FieldPlace, FieldType, Wire};

/// A field of one [`Type`], as a `T`. That is the Rust type of its [`FieldKind`](tickwire_wire::FieldKind), such as
/// `f32` or `Vec2`, or for any field at all it is [`Data`].
pub struct Field<T> {
    pub(crate) parent: Type,
    /// Which of the type's parts it is in.
    pub(crate) part: usize,
    pub(crate) placement: FieldPlace,
    pub(crate) form: Arc<FieldType>,
    pub(crate) path: Arc<str>,
    value: PhantomData<fn() -> T>,
}

impl<T> Field<T> {
    /// The type that it is a field of.
    pub fn parent(&self) -> &Type {
        &self.parent
    }
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        let Self { parent, part, placement, form, path, value } = self;
        Self {
            parent: parent.clone(),
            part: *part,
            placement: placement.clone(),
            form: form.clone(),
            path: path.clone(),
            value: *value,
        }
    }
}

impl Type {
    /// The field at a path such as `position` or `wheels.0.radius`, which may lead through structs and arrays. The
    /// empty path is all that is sent of the type. It is refused unless its kind is that of `T`.
    pub fn field<T: Wire>(&self, path: &str) -> Result<Field<T>, GameError> {
        let field = self.find_field(path)?;
        if !field.form.is::<T>() {
            let cure = "ask for the Rust type of its kind, or use `data_field`";
            return Err(GameError::Declaration(format!(
                "`{}.{path}` is not a `{}`; {cure}",
                self.name(),
                T::NAME
            )));
        }
        Ok(field)
    }

    /// The same for a field of any kind, as [`Data`]. This is the way to an option, a list or an enum.
    pub fn data_field(&self, path: &str) -> Result<Field<Data>, GameError> {
        self.find_field(path)
    }

    fn find_field<T>(&self, path: &str) -> Result<Field<T>, GameError> {
        for (part, TypePart { form, schema, .. }) in self.0.parts.iter().enumerate() {
            if let Some((form, placement)) = form.find(schema, path) {
                let form = Arc::new(form.clone());
                return Ok(Field {
                    parent: self.clone(),
                    part,
                    placement,
                    form,
                    path: path.into(),
                    value: PhantomData,
                });
            }
        }
        let cure = "a path leads only through structs and arrays";
        Err(GameError::Declaration(format!("`{}` has no field `{path}`; {cure}", self.name())))
    }
}
