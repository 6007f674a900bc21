//! Asks for memory a little before it is needed.
//!
//! A send visits each client once, and a frame each entity, so both would mostly wait for memory.

/// Starts to bring these values into the cache. It changes nothing else.
#[inline(always)]
pub fn prefetch<T: ?Sized>(values: &T) {
    const LINE: usize = 64;
    let start = std::ptr::from_ref(values).cast::<i8>();
    let bytes = size_of_val(values);
    // The processor follows a longer run by itself.
    for line in 0..bytes.min(24 * LINE).div_ceil(LINE) {
        fetch(start.wrapping_add(line * LINE));
    }
}

/// The same for where the next of these values would go.
#[inline(always)]
pub fn prefetch_after<T>(values: &[T]) {
    let end = values.as_ptr_range().end.cast::<i8>();
    for offset in [0, size_of::<T>()] {
        fetch(end.wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch, and docs/benchmarks.md gives its gain")]
#[inline(always)]
fn fetch(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has the instruction, and it cannot fault, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch(_: *const i8) {}
