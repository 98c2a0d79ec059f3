//! Transcripts: challenger.h.

use crate::{call::call, sys, Call, Candidates, ChallengerPreset, Input, Output, Pod, Result};
use std::{marker::PhantomData, mem::zeroed, ptr::null_mut};

/// A challenger's state between two operations. The default is a new challenger.
pub type ChallengerState = sys::zkiln_challenger_state;

unsafe impl Pod for ChallengerState {}

impl Default for ChallengerState {
    fn default() -> Self {
        unsafe { zeroed() }
    }
}

/// A Fiat-Shamir challenger, which borrows its state.
pub struct Challenger<'a, M, State> {
    call: &'a Call<'a, M>,
    raw: sys::zkiln_challenger,
    state: PhantomData<State>,
}

impl<M> Call<'_, M> {
    /// A challenger over one [`ChallengerState`] in `Form::Bytes`, on the host or in a buffer.
    pub fn challenger<State: Output<M>>(
        &self,
        preset: ChallengerPreset,
        state: State,
    ) -> Challenger<'_, M, State> {
        let (device, preset, state) = (self.device, preset as u32, state.as_view());
        let raw = sys::zkiln_challenger { device, preset, state };
        Challenger { call: self, raw, state: PhantomData }
    }
}

impl<M, State> Challenger<'_, M, State> {
    /// Observes elements, in order.
    pub fn observe(&mut self, elements: impl Input<M>) -> Result<()> {
        call!(self.call, zkiln_challenger_observe(&self.raw, elements.as_view()))
    }

    /// Observes elements of the quartic extension.
    pub fn observe_ext(&mut self, elements: impl Input<M>) -> Result<()> {
        call!(self.call, zkiln_challenger_observe_ext(&self.raw, elements.as_view()))
    }

    /// Observes digests of 32 bytes.
    pub fn observe_digest(&mut self, digests: impl Input<M>) -> Result<()> {
        call!(self.call, zkiln_challenger_observe_digest(&self.raw, digests.as_view()))
    }

    /// Samples elements.
    pub fn sample(&mut self, elements: impl Output<M>) -> Result<()> {
        call!(self.call, zkiln_challenger_sample(&self.raw, elements.as_view()))
    }

    /// Samples elements of the quartic extension.
    pub fn sample_ext(&mut self, elements: impl Output<M>) -> Result<()> {
        call!(self.call, zkiln_challenger_sample_ext(&self.raw, elements.as_view()))
    }

    /// Samples plain `u32`s below `2^bits`.
    pub fn sample_bits(&mut self, integers: impl Output<M>, bits: u32) -> Result<()> {
        call!(self.call, zkiln_challenger_sample_bits(&self.raw, integers.as_view(), bits))
    }

    /// Observes a witness, and writes a plain `u32`: 1 if the next `bits` bits are zero, or else 0.
    pub fn check_witness(
        &mut self,
        accepted: impl Output<M>,
        witness: impl Input<M>,
        bits: u32,
    ) -> Result<()> {
        let [accepted, witness] = [accepted.as_view(), witness.as_view()];
        call!(self.call, zkiln_challenger_check_witness(&self.raw, accepted, witness, bits))
    }

    /// Finds the smallest witness that is accepted, in a range or in all the field, and checks it.
    pub fn grind(
        &mut self,
        witness: impl Output<M>,
        bits: u32,
        range: Option<&mut Candidates>,
    ) -> Result<()> {
        let range = range.map_or(null_mut(), |range| range as *mut _);
        call!(self.call, zkiln_challenger_grind(&self.raw, witness.as_view(), bits, range))
    }
}
