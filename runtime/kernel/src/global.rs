//! Mutable statics for a program with one thread.

use core::cell::UnsafeCell;

/// Prefer initial values that are all zeros, which take no room in the output.
pub struct Global<T>(UnsafeCell<T>);

// SAFETY: there is only one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Global(UnsafeCell::new(value))
    }

    /// `action` must not use this same static.
    #[inline(always)]
    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: by the rule above, this is the only reference.
        action(unsafe { &mut *self.0.get() })
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        self.with(|place| *place = value);
    }

    #[inline(always)]
    pub fn get(&self) -> T
    where
        T: Copy,
    {
        self.with(|place| *place)
    }

    #[inline(always)]
    pub fn address(&self) -> u32 {
        self.0.get() as u32
    }
}
