//! GPU kernels for zero-knowledge provers: the Rust interface of libzkiln.
//!
//! Open a [`Device`], wrap slices or [`Buffer`]s in [`View`]s, and use the operations of [`Call`].
//! Each is named after its C function, whose header gives the mathematics and the limits. The
//! library checks every argument, the size of the items included, so this crate adds lifetimes.
#![deny(missing_docs)]

/// An enum whose variants are constants of the raw layer.
macro_rules! c_enum {
    ($name:ident = $raw:ident: $($variant:ident = $constant:ident,)*) => {
        #[doc = concat!("`", stringify!($raw), "` of the C header.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($constant), "`")] $variant = crate::sys::$constant,)*
        }

        impl $name {
            /// The variant with this value in C.
            pub fn from_raw(raw: u32) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|&variant| variant as u32 == raw)
            }
        }
    };
}

/// The C header, item for item.
#[allow(missing_docs, non_camel_case_types)]
#[rustfmt::skip]
pub mod sys;
#[rustfmt::skip]
mod enums;

mod call;
mod challenger;
mod curve;
mod device;
mod error;
mod field;
mod hash;
mod memory;
mod merkle;
mod ntt;
mod search;
mod stream;
mod view;

pub use {
    call::*, challenger::*, curve::*, device::*, enums::*, error::*, field::*, hash::*, memory::*,
    merkle::*, ntt::*, search::*, stream::*, view::*,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

/// The library's version, as `MAJOR.MINOR.PATCH`.
pub fn version() -> &'static str {
    unsafe { text(sys::zkiln_version()) }
}

/// A terminated string of the library's.
unsafe fn text<'a>(start: *const std::os::raw::c_char) -> &'a str {
    let text = std::ffi::CStr::from_ptr(start).to_bytes();
    // A message that was cut short may end within a character.
    std::str::from_utf8(text)
        .unwrap_or_else(|fault| std::str::from_utf8_unchecked(&text[..fault.valid_up_to()]))
}
