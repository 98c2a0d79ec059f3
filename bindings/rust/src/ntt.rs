//! Transforms: ntt.h.

use crate::{call::call, error::check, sys, view::pair};
use crate::{Call, Field, Input, Order, Output, Result, Roots, View, ViewMut};
use std::mem::zeroed;

/// The domain of a transform, and the order of its data.
#[derive(Clone, Copy)]
pub struct NttParams<'a> {
    /// Natural or bit-reversed, for the input and then the output.
    pub order: Order,
    /// Whose roots of unity to use.
    pub roots: Roots,
    /// Instead of `roots`: the forward root, as one element on the host.
    pub root: Option<View<'a>>,
    /// The coset's shift, likewise.
    pub shift: Option<View<'a>>,
}

impl Default for NttParams<'_> {
    fn default() -> Self {
        Order::Nn.into()
    }
}

impl From<Order> for NttParams<'_> {
    fn from(order: Order) -> Self {
        Self { order, roots: Roots::Usual, root: None, shift: None }
    }
}

impl NttParams<'_> {
    fn to_raw(self) -> sys::zkiln_ntt_params {
        let or_none = |view: Option<View>| view.map_or(unsafe { zeroed() }, |v| v.raw.elements);
        sys::zkiln_ntt_params {
            order: self.order as u32,
            roots: self.roots as u32,
            root: or_none(self.root),
            shift: or_none(self.shift),
            ..unsafe { zeroed() }
        }
    }
}

/// Writes a prover's root of order `2^log_order`.
pub fn root_of_unity(field: Field, roots: Roots, log_order: u32, root: ViewMut) -> Result<()> {
    let (field, roots, root) = (field as u32, roots as u32, root.raw.elements);
    check(|error| unsafe { sys::zkiln_root_of_unity(field, roots, log_order, root, error) })
}

impl<M> Call<'_, M> {
    /// Transforms each column, from coefficients to values, perhaps [`InPlace`](crate::InPlace).
    pub fn ntt(
        &self,
        field: Field,
        output: impl Output<M>,
        input: impl Input<M>,
        params: NttParams,
    ) -> Result<()> {
        let ([to, from], params) = (pair(output, input), params.to_raw());
        call!(self, zkiln_ntt(self.device, field as u32, to, from, &params))
    }

    /// The same from values to coefficients.
    pub fn inverse_ntt(
        &self,
        field: Field,
        output: impl Output<M>,
        input: impl Input<M>,
        params: NttParams,
    ) -> Result<()> {
        let ([to, from], params) = (pair(output, input), params.to_raw());
        call!(self, zkiln_inverse_ntt(self.device, field as u32, to, from, &params))
    }

    /// Extends each column to a coset of the output's height.
    pub fn lde(
        &self,
        field: Field,
        output: impl Output<M>,
        input: impl Input<M>,
        params: NttParams,
    ) -> Result<()> {
        let ([to, from], params) = (pair(output, input), params.to_raw());
        call!(self, zkiln_lde(self.device, field as u32, to, from, &params))
    }

    /// Reverses the bits of each row's index. It may work [`InPlace`](crate::InPlace).
    pub fn bit_reverse(
        &self,
        field: Field,
        output: impl Output<M>,
        input: impl Input<M>,
    ) -> Result<()> {
        let [to, from] = pair(output, input);
        call!(self, zkiln_bit_reverse(self.device, field as u32, to, from))
    }

    /// Copies element `(i, j)` to `(j, i)`.
    pub fn transpose(
        &self,
        field: Field,
        output: impl Output<M>,
        input: impl Input<M>,
    ) -> Result<()> {
        let [to, from] = [output.as_matrix(), input.as_matrix()];
        call!(self, zkiln_transpose(self.device, field as u32, to, from))
    }
}
