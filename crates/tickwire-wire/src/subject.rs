//! What a value is about: the entities that it names, and the variants that it holds.

use crate::lanes::{Lanes, join};
use crate::pack::Tags;
use crate::schema::{Kind, Schema};
use crate::types::NetId;

impl Schema {
    /// The first `most` entities that a value names, in the order of its fields.
    pub fn named_entities(&self, exact: &[i32], most: usize) -> Vec<NetId> {
        let mut found = Vec::new();
        if self.can_name_entities() {
            self.find_entities(&mut Lanes(exact), most, &mut found);
        }
        found
    }

    fn can_name_entities(&self) -> bool {
        self.fields.iter().any(|field| match &field.kind {
            Kind::List(item) => item.can_name_entities(),
            kind => matches!(kind, Kind::Id),
        })
    }

    fn find_entities(&self, exact: &mut Lanes<'_>, most: usize, found: &mut Vec<NetId>) {
        for field in &self.fields {
            if let Kind::List(item) = &field.kind {
                for _ in 0..exact.take() {
                    item.find_entities(exact, most, found);
                }
                continue;
            }
            let lanes = field.kind.take(exact);
            if matches!(field.kind, Kind::Id) && join(lanes) != 0 && found.len() < most {
                found.push(NetId::from_bits(join(lanes)));
            }
        }
    }

    /// In how many fields two values differ, or `None` if they are about different things: another variant,
    /// entity or text.
    pub fn differing_fields(&self, a: &[i32], b: &[i32]) -> Option<usize> {
        let mut a = Lanes(a);
        let mut b = Lanes(b);
        let mut tags = Tags::default();
        let mut count = 0;
        for (index, field) in self.fields.iter().enumerate() {
            let lanes = field.kind.take(&mut a);
            let differs = lanes != field.kind.take(&mut b);
            if !tags.holds(field) {
                continue;
            }
            tags.note(index, field, lanes);
            if differs && matches!(field.kind, Kind::Tag(_) | Kind::Id | Kind::Text | Kind::Symbol) {
                return None;
            }
            count += usize::from(differs);
        }
        Some(count)
    }
}
