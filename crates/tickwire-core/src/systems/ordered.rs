//! A query whose order both sides share.

use hecs::{Query, QueryBorrow};
use smallvec::SmallVec;
use std::marker::PhantomData;
use tickwire_wire::NetId;

/// A query that runs in order of `NetId`, which both sides share. Loop over `&mut` it.
// It stays on its step's thread. Saying so also spares rustdoc a `Send` bound that it crashes on.
pub struct Ordered<'a, Q: Query>(
    pub(crate) PhantomData<*const ()>,
    pub(crate) QueryBorrow<'a, (&'static NetId, Q)>,
);

impl<'q, Q: Query> IntoIterator for &'q mut Ordered<'_, Q> {
    type Item = Q::Item<'q>;
    type IntoIter = InOrder<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        let mut items = SmallVec::<[_; 4]>::new();
        for (id, item) in &mut self.1 {
            items.push((*id, item));
        }
        // This sort is compiled once for all queries, which keeps a page small.
        items.sort_by_cached_key(|item| item.0);
        InOrder(items.into_iter())
    }
}

/// The items of an [`Ordered`] query.
pub struct InOrder<T>(smallvec::IntoIter<[(NetId, T); 4]>);

impl<T> Iterator for InOrder<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.next().map(|item| item.1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<Q: Query> Ordered<'_, Q> {
    /// The items, in order.
    pub fn iter(&mut self) -> impl Iterator<Item = Q::Item<'_>> {
        self.into_iter()
    }
}
