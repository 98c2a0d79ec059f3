//! Vectors, transforms and polynomials.

use crate::{case::*, snarkvm::*, Operation};
use std::ptr::null;
use zkiln::{Form::*, *};

const FR: Field = Field::Bls12_377Fr;
const SMALL: Field = Field::Koalabear;

fn elements(count: usize, seed: u64) -> Operand {
    Operand::random(count, 32, Montgomery, seed)
}

fn results(count: usize) -> Operand {
    Operand::zeros(count, 32, Montgomery)
}

/// The largest power of two that is at most n.
pub fn floor(n: usize) -> usize {
    (n + 1).next_power_of_two() / 2
}

/// Rows of KoalaBear, of an odd width at an odd size.
pub fn matrix(height: usize, n: usize) -> Operand {
    Operand::random(height * (8 - n % 2), 4, Plain, 1).columns(8 - n % 2)
}

fn room(height: usize, width: usize) -> Operand {
    Operand::zeros(height * width, 4, Plain).columns(width)
}

pub const OPERATIONS: &[Operation] = &[
    ("copy", |_, n| {
        let c = c!(|r| zkiln_copy(r.device, r.v[0], r.v[2]));
        let from = Operand { size: 1, ..Operand::random(n, 32, Bytes, 1) };
        Case::new(
            vec![Operand::zeros(32 * n, 1, Bytes)],
            vec![from],
            c,
            |on, [to, _], [from, ..]| on.copy(to, from),
        )
    }),
    ("field_map", |_, n| {
        let c = c!(|r| zkiln_field_map(
            r.device,
            FR as u32,
            sys::ZKILN_FIELD_MUL,
            r.v[0],
            r.v[2],
            r.v[3]
        ));
        Case::new(
            vec![results(n)],
            vec![elements(n, 1), elements(n, 2)],
            c,
            |on, [to, _], [a, b, _]| on.field_map(FR, FieldOp::Mul, to, a, b),
        )
    }),
    ("ntt", |_, n| {
        let c = c!(|r| zkiln_ntt(r.device, FR as u32, r.m[0], r.m[2], null()));
        let from = Operand::random(floor(n), 32, Plain, 1);
        let (to, file) = (Operand::zeros(floor(n), 32, Plain), numbers(&from.bytes, 32, 1));
        Case::new(vec![to], vec![from], c, |on, [to, _], [from, ..]| {
            on.ntt(FR, to, from, Default::default())
        })
        .command("ntt --field bls12-377-fr @0", vec![file], |out| numbers(&out[0], 32, 1))
    }),
    ("inverse_ntt, in place", |_, n| {
        let c = c!(|r| zkiln_inverse_ntt(r.device, FR as u32, r.m[0], r.m[0], null()));
        let log_size = floor(n).trailing_zeros();
        Case::new(vec![elements(floor(n), 1)], vec![], c, |on, [data, _], _| {
            on.inverse_ntt(FR, data, InPlace, Default::default())
        })
        .snarkvm(move |data, _| {
            unsafe { snarkvm_ntt(data.as_mut_ptr(), log_size, 0, 1, 0) }.into_result()
        })
    }),
    ("lde", |_, n| {
        let c = c!(|r| zkiln_lde(r.device, SMALL as u32, r.m[0], r.m[2], null()));
        let from = matrix(floor(n) / 2, n);
        Case::new(vec![room(floor(n), from.width)], vec![from], c, |on, [to, _], [from, ..]| {
            on.lde(SMALL, to, from, Default::default())
        })
    }),
    ("bit_reverse", |_, n| {
        let c = c!(|r| zkiln_bit_reverse(r.device, SMALL as u32, r.m[0], r.m[2]));
        let from = matrix(floor(n), n);
        Case::new(vec![room(floor(n), from.width)], vec![from], c, |on, [to, _], [from, ..]| {
            on.bit_reverse(SMALL, to, from)
        })
    }),
    ("transpose", |_, n| {
        let (c, from) =
            (c!(|r| zkiln_transpose(r.device, SMALL as u32, r.m[0], r.m[2])), matrix(n, n));
        Case::new(vec![room(from.width, n)], vec![from], c, |on, [to, _], [from, ..]| {
            on.transpose(SMALL, to, from)
        })
    }),
    ("polynomial_evaluate", |_, n| {
        let c = c!(|r| zkiln_polynomial_evaluate(r.device, FR as u32, r.v[0], r.m[2], r.v[3]));
        Case::new(
            vec![results(1)],
            vec![elements(n, 1), elements(1, 2)],
            c,
            |on, [to, _], [f, z, _]| on.polynomial_evaluate(FR, to, f, z),
        )
    }),
    ("polynomial_combine", |_, n| {
        let c = c!(|r| zkiln_polynomial_combine(r.device, SMALL as u32, r.v[0], r.m[2], r.v[3]));
        let inputs = vec![matrix(n, n), Operand::random(1, 4, Plain, 2)];
        Case::new(vec![room(n, 1)], inputs, c, |on, [to, _], [f, alpha, _]| {
            on.polynomial_combine(SMALL, to, f, alpha)
        })
    }),
    ("polynomial_divide", |_, n| {
        let c =
            c!(|r| zkiln_polynomial_divide(r.device, FR as u32, r.v[0], r.v[1], r.v[2], r.v[3]));
        Case::new(
            vec![results(n), results(1)],
            vec![elements(n, 1), elements(1, 2)],
            c,
            |on, [q, rest], [f, z, _]| on.polynomial_divide(FR, q, rest, f, z),
        )
    }),
    // snarkVM's product fills a domain, and the others leave its end zero.
    ("polynomial_multiply", |_, n| {
        let (lengths, domain) = ([n / 2, n - n / 2], n.next_power_of_two());
        let c = c!(|r| zkiln_polynomial_multiply(
            r.device,
            FR as u32,
            sys::zkiln_view { count: n as u64 - 1, ..r.v[0] },
            r.v[2],
            r.v[3]
        ));
        let factors = vec![elements(lengths[0], 1), elements(lengths[1], 2)];
        Case::new(vec![results(domain)], factors, c, move |on, [to, _], [a, b, _]| {
            on.polynomial_multiply(FR, to.slice(0..n - 1), a, b)
        })
        .snarkvm(move |to, from| {
            let (to, from) = (to.as_mut_ptr(), [from[0].bytes.as_ptr(), from[1].bytes.as_ptr()]);
            let log_size = domain.trailing_zeros();
            unsafe {
                snarkvm_polymul(to, 2, from.as_ptr(), lengths.as_ptr(), 0, null(), null(), log_size)
            }
            .into_result()
        })
    }),
    ("fri_fold", |_, n| {
        let c = c!(|r| zkiln_fri_fold(r.device, FR as u32, r.v[0], r.v[2], r.v[3]));
        Case::new(
            vec![results(floor(n) / 2)],
            vec![elements(floor(n), 1), elements(1, 2)],
            c,
            |on, [to, _], [f, beta, _]| on.fri_fold(FR, to, f, beta),
        )
    }),
];
