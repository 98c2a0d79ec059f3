use crate::{device, integer, status};
use zkiln::{Form::*, Group::Bn254G1 as G1, *};

type Point = [[u8; 32]; 2];

fn multiples(device: &Device, logs: &[u64]) -> Result<Vec<Point>> {
    let mut points = vec![Point::default(); logs.len()];
    let out = View::out(&mut points, PlainAffine);
    device.fixed_base_mul(G1, out, G1.generator(), View::new(logs, Plain))?;
    Ok(points)
}

#[test]
fn points_and_sums() -> Result<()> {
    let device = device();
    let mut points = multiples(&device, &[2, 3, 5, 2 * 7 + 3 * 11, 3 * 7 + 5 * 11])?;
    // The double of (1, 2).
    let x = integer("030644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd3");
    let y = integer("15ed738c0e0a7c92e7845f96b2ae9c0a68a6a449e3538fc7ff3ebf7a5a18a2c4");
    assert_eq!(points[0], [x, y]);

    let (bases, scalars) = (View::new(&points, PlainAffine), View::new(&[7u32, 11], Plain));
    let mut sum = Point::default();
    let (a, b) = (bases.slice(0..1), bases.slice(1..2));
    device.point_map(G1, PointOp::Add, View::out_one(&mut sum, PlainAffine), a, b)?;
    assert_eq!(sum, points[2]);
    device.msm(G1, View::out_one(&mut sum, PlainAffine), bases, scalars)?;
    assert_eq!(sum, points[3]);

    let prepared = device.with().check_subgroup().bases_prepare(G1, bases, 0)?;
    let mut msm = |bases| device.msm(G1, View::out_one(&mut sum, PlainAffine), bases, scalars);
    msm(prepared.view(1..3))?;
    assert_eq!(status(msm(prepared.view(4..6))), Status::ErrArgument);
    assert_eq!(sum, points[4]);

    points[1][0][0] ^= 1;
    let out = View::out_one(&mut sum, PlainAffine);
    let error = device.msm(G1, out, View::new(&points, PlainAffine), scalars).unwrap_err();
    assert_eq!((error.status, error.index), (Status::ErrData, 1));
    assert!(error.to_string().ends_with(": point 1 is not on the curve"));
    Ok(())
}

/// With the secret 10, f = 1 + 2x + 3x^2 gives 321, and its quotient by x - 4 gives 44.
#[test]
fn kzg() -> Result<()> {
    let device = device();
    let points = multiples(&device, &[1, 10, 100, 321, 44])?;
    let bases = View::new(&points[..3], PlainAffine);
    let setup = Kzg { group: G1, basis: KzgBasis::Monomial, bases, roots: Roots::Usual };
    let numbers = [1u64, 2, 3, 4].map(|n| [n, 0, 0, 0]);
    let (f, z) = (View::new(&numbers[..3], Plain), View::one(&numbers[3], Plain));
    let (mut found, mut value) = ([Point::default(); 2], [0u64; 4]);
    device.kzg_commit(setup, View::out(&mut found[..1], PlainAffine), f)?;
    let proof = View::out(&mut found[1..], PlainAffine);
    device.kzg_open(setup, proof, View::out_one(&mut value, Plain), f, z)?;
    assert_eq!((&found[..], value), (&points[3..], [57, 0, 0, 0]));
    Ok(())
}
