//! Vectors and polynomials: field.h and polynomial.h.

use crate::{call::call, sys, text, view::pair, Call, Field, FieldOp, Input, Output, Result};

/// What a field is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Such as `koalabear`.
    pub name: &'static str,
    /// The prime, little-endian, in as many bytes as an element has.
    pub modulus: &'static [u8],
    /// The elements of the prime field in an element.
    pub degree: u32,
}

impl Field {
    /// Describes it.
    pub fn info(self) -> FieldInfo {
        let info = unsafe { sys::zkiln_field_describe(self as u32).as_ref() };
        let info = info.expect("the library is older than the crate");
        FieldInfo {
            name: unsafe { text(info.name) },
            modulus: unsafe { std::slice::from_raw_parts(info.modulus, info.bytes as usize) },
            degree: info.degree,
        }
    }
}

impl<M> Call<'_, M> {
    /// `results[i] = a[i] op b[i]`. Either input may be one item, or [`InPlace`](crate::InPlace).
    pub fn field_map(
        &self,
        field: Field,
        op: FieldOp,
        results: impl Output<M>,
        a: impl Input<M>,
        b: impl Input<M>,
    ) -> Result<()> {
        let out = results.as_matrix();
        let [a, b] = [a.or_in_place(out).elements, b.or_in_place(out).elements];
        call!(self, zkiln_field_map(self.device, field as u32, op as u32, out.elements, a, b))
    }

    /// Evaluates each column at its own point, or all at one.
    pub fn polynomial_evaluate(
        &self,
        field: Field,
        values: impl Output<M>,
        polynomials: impl Input<M>,
        points: impl Input<M>,
    ) -> Result<()> {
        let (values, matrix, points) =
            (values.as_view(), polynomials.as_matrix(), points.as_view());
        call!(self, zkiln_polynomial_evaluate(self.device, field as u32, values, matrix, points))
    }

    /// The sum of `alpha^j` times column `j`.
    pub fn polynomial_combine(
        &self,
        field: Field,
        results: impl Output<M>,
        polynomials: impl Input<M>,
        alpha: impl Input<M>,
    ) -> Result<()> {
        let (results, matrix, alpha) =
            (results.as_view(), polynomials.as_matrix(), alpha.as_view());
        call!(self, zkiln_polynomial_combine(self.device, field as u32, results, matrix, alpha))
    }

    /// Divides each polynomial by `x - z`. They may be [`InPlace`](crate::InPlace).
    pub fn polynomial_divide(
        &self,
        field: Field,
        quotients: impl Output<M>,
        remainders: impl Output<M>,
        polynomials: impl Input<M>,
        points: impl Input<M>,
    ) -> Result<()> {
        let [q, f] = pair(quotients, polynomials).map(|operand| operand.elements);
        let [r, z] = [remainders.as_view(), points.as_view()];
        call!(self, zkiln_polynomial_divide(self.device, field as u32, q, r, f, z))
    }

    /// Multiplies two polynomials.
    pub fn polynomial_multiply(
        &self,
        field: Field,
        product: impl Output<M>,
        a: impl Input<M>,
        b: impl Input<M>,
    ) -> Result<()> {
        let [product, a, b] = [product.as_view(), a.as_view(), b.as_view()];
        call!(self, zkiln_polynomial_multiply(self.device, field as u32, product, a, b))
    }

    /// One round of FRI, on values in bit-reversed order.
    pub fn fri_fold(
        &self,
        field: Field,
        folded: impl Output<M>,
        values: impl Input<M>,
        beta: impl Input<M>,
    ) -> Result<()> {
        let [folded, values, beta] = [folded.as_view(), values.as_view(), beta.as_view()];
        call!(self, zkiln_fri_fold(self.device, field as u32, folded, values, beta))
    }
}
