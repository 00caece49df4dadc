//! Scratch space that a thread keeps. Most counts are so small that allocating would be half of
//! their cost.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// Anything larger is freed, so that one hard position does not hold memory for good.
const MOST_ITEMS_KEPT: usize = 1 << 18;

pub type Pool<T> = RefCell<Vec<Box<T>>>;

pub trait Scratch: Default + 'static {
    const POOL: &'static LocalKey<Pool<Self>>;

    /// How many items its largest array has room for.
    fn capacity(&self) -> usize;
}

/// A `T` that goes back to its pool when dropped. It starts as its last user left it.
pub struct Pooled<T: Scratch>(Option<Box<T>>);

impl<T: Scratch> Pooled<T> {
    pub fn take() -> Self {
        Self(Some(T::POOL.with_borrow_mut(Vec::pop).unwrap_or_default()))
    }
}

impl<T: Scratch> Deref for Pooled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("only `drop` takes it")
    }
}

impl<T: Scratch> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("only `drop` takes it")
    }
}

impl<T: Scratch> Drop for Pooled<T> {
    fn drop(&mut self) {
        if self.capacity() <= MOST_ITEMS_KEPT {
            // The pool is gone if the thread is ending.
            let _ = T::POOL.try_with(|pool| pool.borrow_mut().extend(self.0.take()));
        }
    }
}
