use crate::{device, elements, P};
use zkiln::{Field::Koalabear, Form::Plain, *};

fn mul(a: u32, b: u32) -> u32 {
    (a as u64 * b as u64 % P) as u32
}

fn power(x: u32, exponent: usize) -> u32 {
    (0..exponent).fold(1, |product, _| mul(product, x))
}

fn at(coefficients: &[u32], x: u32) -> u32 {
    coefficients.iter().rev().fold(0, |sum, c| (mul(sum, x) + c) % P as u32)
}

/// The values on `shift` times the subgroup of order `2^bits`, whose usual root comes from 3.
fn values(coefficients: &[u32], bits: u32, shift: u32) -> Vec<u32> {
    let root = (bits..24).fold(power(3, 127), |root, _| mul(root, root));
    (0..1 << bits).map(|i| at(coefficients, mul(shift, power(root, i)))).collect()
}

fn reversed(items: &[u32]) -> Vec<u32> {
    (0..items.len()).map(|i| items[i.reverse_bits() >> (items.len() - 1).leading_zeros()]).collect()
}

#[test]
fn transforms() -> Result<()> {
    let (device, f) = (device(), elements(1, 16));
    let shift = Some(View::one(&5u32, Plain));
    let mut data = f.clone();
    let params = NttParams { shift, ..Order::Nr.into() };
    device.ntt(Koalabear, View::out(&mut data, Plain), InPlace, params)?;
    assert_eq!(data, reversed(&values(&f, 4, 5)));
    device.bit_reverse(Koalabear, View::out(&mut data, Plain), InPlace)?;
    let params = NttParams { shift, ..Default::default() };
    device.inverse_ntt(Koalabear, View::out(&mut data, Plain), InPlace, params)?;
    assert_eq!(data, f);

    let (small, mut large) = (values(&f, 4, 1), [0u32; 64]);
    device.lde(Koalabear, View::out(&mut large, Plain), View::new(&small, Plain), params)?;
    assert_eq!(large[..], values(&f, 6, 5));

    let mut root = 0u32;
    root_of_unity(Koalabear, Roots::Plonky3, 4, View::out_one(&mut root, Plain))?;
    let cube = power(root, 3);
    let params = NttParams { root: Some(View::one(&cube, Plain)), ..Default::default() };
    device.ntt(Koalabear, View::out(&mut data, Plain), InPlace, params)?;
    assert_eq!(data[1], small[3]);
    Ok(())
}

#[test]
fn matrices() -> Result<()> {
    let (device, items) = (device(), [1u32, 2, 3, 4, 5, 6]);
    let rows = View::new(&items, Plain).matrix(3, Major::RowMajor);
    let (ten, mut out) = (View::one(&10u32, Plain), [0u32; 6]);
    device.transpose(Koalabear, View::out(&mut out, Plain).matrix(2, Major::RowMajor), rows)?;
    assert_eq!(out, [1, 4, 2, 5, 3, 6]);
    device.polynomial_evaluate(Koalabear, View::out(&mut out, Plain).slice(0..3), rows, ten)?;
    device.polynomial_combine(Koalabear, View::out(&mut out, Plain).slice(3..5), rows, ten)?;
    assert_eq!(out, [41, 52, 63, 321, 654, 6]);
    device.field_map(Koalabear, FieldOp::Sub, View::out(&mut out, Plain), InPlace, rows)?;
    assert_eq!(out, [40, 50, 60, 317, 649, 0]);
    Ok(())
}

#[test]
fn polynomials() -> Result<()> {
    let (device, f, mut product, mut rest) = (device(), elements(2, 7), [0u32; 8], 1u32);
    let (factor, z) = ([P as u32 - 9, 1], View::one(&9u32, Plain));
    let [a, b] = [View::new(&f, Plain), View::new(&factor, Plain)];
    device.polynomial_multiply(Koalabear, View::out(&mut product, Plain), a, b)?;

    let (all, mut folded) = (reversed(&values(&product, 3, 1)), [0u32; 4]);
    device.fri_fold(Koalabear, View::out(&mut folded, Plain), View::new(&all, Plain), z)?;
    let halved: Vec<_> = product.chunks(2).map(|pair| at(pair, 9)).collect();
    assert_eq!(folded[..], reversed(&values(&halved, 2, 1)));

    let [quotient, remainder] = [View::out(&mut product, Plain), View::out_one(&mut rest, Plain)];
    device.polynomial_divide(Koalabear, quotient, remainder, InPlace, z)?;
    assert_eq!((&product[..7], rest), (&f[..], 0));
    assert_eq!(Koalabear.info().modulus, (P as u32).to_le_bytes());
    Ok(())
}
