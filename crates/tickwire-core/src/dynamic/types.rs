//! Making types from descriptions.

use super::columns::{ColumnType, MOST_COLUMNS, column_type};
use super::value::Value;
use crate::model::{GameError, intern};
use siphasher::sip::SipHasher13;
use std::any::TypeId;
use std::fmt;
use std::sync::Arc;
use tickwire_wire::{FieldType, Schema, TypeKey};

/// Makes the types of one game. Each component takes one of 128 columns, so a game's must all come from one `Types`.
///
/// ```
/// use tickwire::dynamic::{FieldKind, FieldType, Types};
///
/// let mut types = Types::new();
/// let health = types.component("Health", FieldType::fields([("points", FieldType::new(FieldKind::U8))]))?;
/// let points = health.field::<u8>("points")?;
/// assert_eq!(health.value().with(&points, 90).get(&points), 90);
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Debug, Default)]
pub struct Types {
    columns_taken: usize,
}

/// The fields that are sent, or those that are skipped.
pub(crate) struct TypePart {
    pub form: FieldType,
    pub schema: Schema,
    pub default: Vec<i32>,
}

pub(crate) struct TypeInfo {
    pub key: TypeKey,
    /// `None` unless it is a component.
    pub column: Option<&'static ColumnType>,
    /// The sent part, then the skipped.
    pub parts: [TypePart; 2],
}

/// A type that was declared at run time. It is a handle, cheap to clone into systems. Two that were made from the same
/// description, in the same order, are equal and stand for each other.
#[derive(Clone)]
pub struct Type(pub(crate) Arc<TypeInfo>);

impl Types {
    /// With no types yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A type that entities can have: a component, the input, or world-wide state. It can be sent, too.
    #[inline]
    pub fn component(&mut self, name: &str, form: FieldType) -> Result<Type, GameError> {
        let cure = || {
            format!(
                "`{name}` is one more than the {MOST_COLUMNS} components that can be declared at run time"
            )
        };
        let column = column_type(self.columns_taken).ok_or_else(|| GameError::Declaration(cure()))?;
        let made = Type::new(name, form, Some(column))?;
        self.columns_taken += 1;
        Ok(made)
    }

    /// A type that is only sent: a message, a command, a reply or an effect. There may be any number.
    pub fn message(&self, name: &str, form: FieldType) -> Result<Type, GameError> {
        Type::new(name, form, None)
    }
}

impl TypePart {
    fn new(name: &str, form: FieldType) -> Result<Self, GameError> {
        let schema = form.schema(name)?;
        let mut default = Vec::new();
        let written = form.write_data(None, &mut default);
        written.map_err(|error| GameError::Declaration(format!("the default of {}", error.within(name))))?;
        Ok(Self { form, schema, default })
    }
}

impl Type {
    fn new(name: &str, form: FieldType, column: Option<&'static ColumnType>) -> Result<Self, GameError> {
        let [sent, skipped] = form.split_skipped();
        let parts = [TypePart::new(name, sent)?, TypePart::new(name, skipped)?];
        let outlines = postcard::to_stdvec(&parts.each_ref().map(|part| part.schema.outline()));
        let key = TypeKey {
            storage: column.map_or(TypeId::of::<Value>(), |column| column.type_id),
            hash: SipHasher13::new().hash(&outlines.expect("an outline holds nothing that postcard refuses")),
            name: intern(name),
        };
        Ok(Self(Arc::new(TypeInfo { key, column, parts })))
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.0.key.name
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
