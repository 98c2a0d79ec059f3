//! Points, MSMs and KZG.

use crate::{case::*, snarkvm::*, Operation};
use std::{mem::zeroed, ptr::null_mut};
use zkiln::{Form::*, *};

const G1: Group = Group::Bls12_377G1;
const BLOB_GROUP: Group = Group::Bls12_381G1;
const BLOB: usize = 4096;

fn scalars(count: usize, seed: u64) -> Operand {
    Operand::random(count, 32, Plain, seed)
}

fn room(group: Group, count: usize, form: Form) -> Operand {
    Operand::zeros(count, group.point_bytes(form), form)
}

fn multiples(device: &Device, group: Group, logs: &Operand, form: Form) -> Operand {
    let points = room(group, logs.bytes.len() / logs.size, form);
    let mut bytes = points.bytes.clone();
    device.fixed_base_mul(group, points.out(&mut bytes), group.generator(), logs.view()).unwrap();
    Operand { bytes, ..points }
}

fn points(device: &Device, count: usize, form: Form) -> Operand {
    multiples(device, G1, &Operand::random(count, 4, Plain, 3), form)
}

fn msm(bases: Operand, count: usize, result: Form) -> Case {
    let c = c!(|r| zkiln_msm(r.device, G1 as u32, r.v[0], r.v[2], r.v[3]));
    Case::new(
        vec![room(G1, 1, result)],
        vec![bases, scalars(count, 1)],
        c,
        |on, [to, _], [bases, scalars, _]| on.msm(G1, to, bases, scalars),
    )
}

/// A batch of blobs, and for a single one the program's files. The setup is made up, but its bases
/// add up to the generator, which the program checks.
fn kzg(device: &Device, n: usize, opens: bool) -> Case {
    let mut logs = Operand::zeros(BLOB, 32, Plain);
    for (i, log) in logs.bytes.chunks_mut(32).enumerate() {
        log[..8].copy_from_slice(&i.to_le_bytes());
    }
    let modulus = Field::Bls12_381Fr.info().modulus;
    let low_word = usize::from_le_bytes(modulus[..8].try_into().unwrap());
    logs.bytes[..32].copy_from_slice(modulus);
    logs.bytes[..8].copy_from_slice(&(low_word + 1 - BLOB * (BLOB - 1) / 2).to_le_bytes());
    let points = multiples(device, BLOB_GROUP, &logs, ZcashC);
    let bases = device.with().in_subgroup().bases_prepare(BLOB_GROUP, points.view(), 0).unwrap();

    let (count, basis, roots) = ((n / BLOB).max(1), KzgBasis::Lagrange, Roots::Eip4844);
    let (values, point) = (scalars(count * BLOB, 1), scalars(1, 2));
    let mut setup = format!("{BLOB} 65\n").into_bytes();
    for point in points.bytes.chunks(48).chain([&[0; 96][..]; 65]) {
        hex(point.iter(), &mut setup);
        setup.push(b'\n');
    }
    let value =
        |i: usize| values.bytes[(i.reverse_bits() >> 52) * 32..][..32].iter().rev().copied();
    let files = vec![setup, (0..BLOB).flat_map(value).collect()];
    let at = String::from_utf8(numbers(&point.bytes, 32, 1)).unwrap();

    let raw = sys::zkiln_kzg {
        device: device.as_raw(),
        group: BLOB_GROUP as u32,
        basis: basis as u32,
        bases: Input::<Blocking>::as_view(&bases.view(0..BLOB)),
        roots: roots as u32,
        ..unsafe { zeroed() }
    };
    let c: InC = match opens {
        true => c!(|r| zkiln_kzg_open(&raw, r.v[0], r.v[1], r.v[2], r.v[3])),
        false => c!(|r| zkiln_kzg_commit(&raw, r.v[0], r.v[2])),
    };
    let outputs =
        vec![room(BLOB_GROUP, count, ZcashC), Operand::zeros(count * opens as usize, 32, Plain)];
    let case = Case::new(outputs, vec![values, point], c, move |on, [to, y], [f, z, _]| {
        let setup = Kzg { group: BLOB_GROUP, basis, bases: bases.view(0..BLOB), roots };
        match opens {
            true => on.kzg_open(setup, to, y, f, z),
            false => on.kzg_commit(setup, to, f),
        }
    });
    if count > 1 {
        return case;
    }
    let action = if opens { format!("prove --at {at}") } else { "commit".into() };
    case.command(&format!("kzg {action} --setup @0 @1"), files, |[point, value]| {
        let mut text = Vec::new();
        hex(point.iter(), &mut text);
        text.push(if value.is_empty() { b'\n' } else { b' ' });
        [text, numbers(value, 32, 1)].concat()
    })
}

pub const OPERATIONS: &[Operation] = &[
    ("point_map", |device, n| {
        let c = c!(|r| zkiln_point_map(
            r.device,
            G1 as u32,
            sys::ZKILN_POINT_ADD,
            r.v[0],
            r.v[2],
            r.v[3]
        ));
        let inputs =
            vec![points(device, n / 4, Affine), multiples(device, G1, &scalars(n / 4, 1), Affine)];
        Case::new(vec![room(G1, n / 4, Affine)], inputs, c, |on, [to, _], [a, b, _]| {
            on.point_map(G1, PointOp::Add, to, a, b)
        })
    }),
    ("fixed_base_mul", |device, n| {
        let c = c!(|r| zkiln_fixed_base_mul(r.device, G1 as u32, r.v[0], r.v[2], r.v[3]));
        let inputs = vec![points(device, 1, Affine), scalars(n / 4, 1)];
        Case::new(vec![room(G1, n / 4, Affine)], inputs, c, |on, [to, _], [base, scalars, _]| {
            on.fixed_base_mul(G1, to, base, scalars)
        })
    }),
    ("msm", |device, n| {
        let case = msm(points(device, n, PlainAffine), n, PlainAffine);
        let files =
            vec![numbers(&case.inputs[0].bytes, 48, 2), numbers(&case.inputs[1].bytes, 32, 1)];
        case.command("msm --curve bls12-377 --points @0 --scalars @1", files, |out| {
            numbers(&out[0], 48, 2)
        })
    }),
    ("msm, in snarkVM's layout", |device, n| {
        msm(points(device, n, Flag01), n, Jacobian).snarkvm(move |to, from| {
            let (points, scalars) = (from[0].bytes.as_ptr(), from[1].bytes.as_ptr());
            unsafe { snarkvm_msm(to.as_mut_ptr(), points, n, scalars, 104) }.into_result()
        })
    }),
    ("bases_prepare, and an msm", |device, n| {
        let c = Box::new(move |r: &Raw| unsafe {
            let mut bases = null_mut();
            let status = sys::zkiln_bases_prepare(
                r.device, &mut bases, G1 as u32, r.v[2], 0, OPTIONS, ERROR,
            );
            let view = sys::zkiln_bases_view(bases, 0, n as u64);
            let status =
                status | sys::zkiln_msm(r.device, G1 as u32, r.v[0], view, r.v[3], OPTIONS, ERROR);
            sys::zkiln_bases_destroy(bases);
            status
        });
        Case::new(
            vec![room(G1, 1, Affine)],
            vec![points(device, n, Affine), scalars(n, 1)],
            c,
            move |on, [to, _], [points, scalars, _]| {
                on.msm(G1, to, on.bases_prepare(G1, points, 0)?.view(0..n), scalars)
            },
        )
    }),
    ("kzg_commit", |device, n| kzg(device, n, false)),
    ("kzg_open", |device, n| kzg(device, n, true)),
];
