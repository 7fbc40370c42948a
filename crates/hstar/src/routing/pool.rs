use std::sync::{Mutex, PoisonError};

/// Working memory that searches pass on to one another. Searches that run at once each get their own.
#[derive(Default)]
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Pool<T> {
    #[inline]
    pub fn lend<U>(&self, work: impl FnOnce(&mut T) -> U) -> U {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut memory = idle().pop().unwrap_or_default();
        let result = work(&mut memory);
        idle().push(memory);
        result
    }
}

/// A clone starts empty.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self(Mutex::default())
    }
}
