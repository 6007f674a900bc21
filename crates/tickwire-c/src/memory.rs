//! Reading and writing a caller's memory, which need not be aligned.
//!
//! Each function is safe if its pointer is null, or leads to as many bytes as the header asks for.

use crate::error::Outcome;
use crate::error::TickwireResult::{BadArgument, TooSmall};
use std::ffi::{CStr, c_char, c_void};

/// No command or input is nearly this large.
const MOST_VALUE_BYTES: usize = 1 << 24;

fn require<T>(pointer: *const T, name: &str) -> Outcome {
    if pointer.is_null() { Err(BadArgument.because(format_args!("`{name}` is null"))) } else { Ok(()) }
}

/// An empty one is absent too, as an engine's editor leaves a field.
pub unsafe fn optional_text<'a>(optional: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    if optional.is_null() {
        return Ok(None);
    }
    Ok(Some(unsafe { text(optional, name) }?).filter(|text| !text.is_empty()))
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    require(text, name)?;
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|_| BadArgument.because(format_args!("`{name}` is not UTF-8")))
}

pub unsafe fn lanes(value: *const c_void, size: usize) -> Outcome<Vec<i32>> {
    if size == 0 {
        return Ok(Vec::new());
    }
    require(value, "value")?;
    if !size.is_multiple_of(4) || size > MOST_VALUE_BYTES {
        return Err(BadArgument
            .because(format_args!("a value's size is a multiple of 4, up to 16 MiB, and not {size}")));
    }
    let bytes = unsafe { std::slice::from_raw_parts(value.cast::<u8>(), size) };
    Ok(bytes.chunks_exact(4).map(bytemuck::pod_read_unaligned).collect())
}

/// Checks the size with which a struct begins.
unsafe fn check_size<T>(pointer: *const T, name: &str) -> Outcome {
    require(pointer, name)?;
    let size = unsafe { pointer.cast::<u32>().read_unaligned() };
    if size as usize == size_of::<T>() {
        return Ok(());
    }
    let ours = size_of::<T>();
    Err(BadArgument.because(format_args!(
        "the `size` of `{name}` is {size}, and this library's is {ours}: set it, and use no header newer than the library"
    )))
}

/// Any bytes must be a valid `T`.
pub unsafe fn read_struct<T>(pointer: *const T, name: &str) -> Outcome<T> {
    unsafe { check_size(pointer, name).map(|()| pointer.read_unaligned()) }
}

/// Where a result goes. It is checked before any work is done, so that none is lost.
pub struct Output<T>(*mut T);

impl<T> Output<T> {
    pub unsafe fn new(pointer: *mut T, name: &str) -> Outcome<Self> {
        require(pointer, name).map(|()| Self(pointer))
    }

    pub unsafe fn of_struct(pointer: *mut T, name: &str) -> Outcome<Self> {
        unsafe { check_size(pointer, name) }.map(|()| Self(pointer))
    }

    pub fn set(&self, value: T) {
        // SAFETY: whoever made this vouched for the pointer.
        unsafe { self.0.write_unaligned(value) }
    }
}

pub unsafe fn copy(bytes: &[u8], to: *mut c_void, name: &str) -> Outcome {
    if !bytes.is_empty() {
        require(to, name)?;
        unsafe { to.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }
    Ok(())
}

/// Copies all of the bytes or none, and says how many they are if `size` is not null.
pub unsafe fn fill(bytes: &[u8], buffer: *mut c_void, capacity: usize, size: *mut usize) -> Outcome {
    if !size.is_null() {
        unsafe { size.write_unaligned(bytes.len()) };
    }
    if bytes.len() > capacity {
        return Err(
            TooSmall.because(format_args!("it takes {} bytes, and the buffer has {capacity}", bytes.len()))
        );
    }
    unsafe { copy(bytes, buffer, "buffer") }
}
