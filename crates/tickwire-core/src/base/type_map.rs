//! State that a closure keeps from one call to the next.

use std::any::Any;

/// One value of each type.
#[derive(Default)]
pub struct TypeMap(Vec<Box<dyn Any + Send>>);

impl TypeMap {
    /// The one of this type, which starts as its default.
    pub fn get<T: Default + Send + 'static>(&mut self) -> &mut T {
        if !self.0.iter().any(|memory| memory.is::<T>()) {
            self.0.push(Box::new(T::default()));
        }
        self.0.iter_mut().find_map(|memory| memory.downcast_mut()).expect("it was just added")
    }
}
