//! The safe layer, on `ZKILN_DEVICE`. The C tests cover the mathematics; these see that each
//! argument arrives where it should, and that the lifetimes hold.

mod curves;
mod fields;
mod handles;
mod hashes;
mod streams;
mod trees;

use zkiln::{Device, Result, Status};

/// KoalaBear's modulus.
const P: u64 = 0x7f00_0001;

fn device() -> Device {
    Device::open("").unwrap()
}

fn status<T>(result: Result<T>) -> Status {
    result.map_or_else(|error| error.status, |_| Status::Ok)
}

/// Elements of KoalaBear, from a seed.
fn elements(seed: u64, count: usize) -> Vec<u32> {
    let next = |x: &u64| Some((x * 48271 + 11) % P);
    std::iter::successors(Some(seed), next).skip(2).take(count).map(|x| x as u32).collect()
}

/// The little-endian bytes of 64 hex digits.
fn integer(hex: &str) -> [u8; 32] {
    std::array::from_fn(|i| u8::from_str_radix(&hex[62 - 2 * i..][..2], 16).unwrap())
}
