//! What only the whole of libzkiln-snarkvm has: its one device, and its spare buffers. The C suite
//! `snarkvm` compares the results with the model. This is one test, as it sets the environment.

#[path = "support/snarkvm.rs"]
mod library;

use library::*;
use std::{env, ptr::null, thread};
use zkiln::{Field::Bls12_377Fr, Form::*, *};

type Element = [u64; 4];

fn in_montgomery_form(device: &Device, values: &[u64]) -> Vec<Element> {
    let plain: Vec<_> = values.iter().map(|&value| [value, 0, 0, 0]).collect();
    let mut stored = plain.clone();
    let (to, from) = (View::out(&mut stored, Montgomery), View::new(&plain, Plain));
    device.field_map(Bls12_377Fr, FieldOp::Convert, to, from, InPlace).unwrap();
    stored
}

/// Computes (k + x)^3, and then its value at 1.
fn cube(device: &Device, k: u64, log_size: u32) -> Result<()> {
    let factor = in_montgomery_form(device, &[k, 1]);
    let (factors, mut product) = ([factor.as_ptr().cast(); 3], vec![[0; 4]; 1 << log_size]);
    let mut expected = in_montgomery_form(device, &[k.pow(3), 3 * k * k, 3 * k, 1, (k + 1).pow(3)]);
    let at_one = expected.pop();
    expected.resize(product.len(), [0; 4]);

    let (out, lengths) = (product.as_mut_ptr().cast(), [2; 3]);
    unsafe {
        snarkvm_polymul(out, 3, factors.as_ptr(), lengths.as_ptr(), 0, null(), null(), log_size)
    }
    .into_result()?;
    assert!(product == expected);
    unsafe { snarkvm_ntt(product.as_mut_ptr().cast(), log_size, 0, 0, 0) }.into_result()?;
    assert_eq!(product.first().copied(), at_one);
    Ok(())
}

#[test]
fn threads_share_a_device_that_was_missing_at_first() -> Result<()> {
    let device = Device::open("")?;
    env::set_var("ZKILN_DEVICE", "opencl:63");
    let mut sum = [7u8; 144];
    let error =
        unsafe { snarkvm_msm(sum.as_mut_ptr(), null(), 0, null(), 104) }.into_result().unwrap_err();
    assert_eq!((error.status, sum), (Status::ErrNoDevice, [7; 144]), "{error}");

    env::set_var("ZKILN_DEVICE", device.info().spec);
    thread::scope(|threads| {
        for k in 0..8 {
            let device = &device;
            threads.spawn(move || {
                (0..12).for_each(|i| cube(device, k + i, 2 + i as u32 % 3 * 4).unwrap())
            });
        }
    });
    Ok(())
}
