//! Hashes: poseidon.h, poseidon2.h and blake2s.h.

use crate::error::{check, refusal};
use crate::{call::call, sys, view::pair, Call, Field, Input, Output, Poseidon2Preset};
use crate::{PoseidonDomain, PoseidonListing, PoseidonPreset, Result, View};
use std::{mem::zeroed, ptr::null_mut};

/// The constants of a Poseidon hasher.
#[derive(Clone, Copy)]
pub enum PoseidonInstance<'a> {
    /// Those that the library derives.
    Preset(PoseidonPreset),
    /// The caller's own. Nothing checks that they are secure.
    Custom {
        /// Any prime field.
        field: Field,
        /// Of the S-box.
        exponent: u32,
        /// Half of them come before the partial rounds.
        full_rounds: u32,
        /// Their S-box is on element 0.
        partial_rounds: u32,
        /// How the constants are listed.
        listing: PoseidonListing,
        /// On the host.
        constants: View<'a>,
    },
}

/// What a Poseidon hasher computes.
#[derive(Clone, Copy)]
pub struct PoseidonParams<'a> {
    /// Its constants.
    pub instance: PoseidonInstance<'a>,
    /// One less than the elements of its state.
    pub arity: u32,
    /// How it tags a message.
    pub domain: PoseidonDomain,
    /// The elements of a message; 0 means the arity.
    pub length: u32,
    /// For a custom domain: the tag, and the lane of the digest.
    pub tag: Option<(View<'a>, u64)>,
}

impl PoseidonParams<'_> {
    /// A preset, with its own convention.
    pub fn new(preset: PoseidonPreset, arity: u32) -> Self {
        let (instance, domain) = (PoseidonInstance::Preset(preset), PoseidonDomain::Preset);
        Self { instance, arity, domain, length: 0, tag: None }
    }
}

/// A Poseidon hasher, which serves the device that made it.
pub struct Poseidon {
    raw: *mut sys::zkiln_poseidon,
    device: *mut sys::zkiln_device,
}

unsafe impl Send for Poseidon {}
unsafe impl Sync for Poseidon {}

impl Poseidon {
    /// The handle, for the raw layer.
    pub fn as_raw(&self) -> *const sys::zkiln_poseidon {
        self.raw
    }
}

impl Drop for Poseidon {
    fn drop(&mut self) {
        unsafe { sys::zkiln_poseidon_destroy(self.raw) }
    }
}

impl<M> Call<'_, M> {
    /// Makes a hasher.
    pub fn poseidon(&self, params: PoseidonParams) -> Result<Poseidon> {
        let mut raw: sys::zkiln_poseidon_params = unsafe { zeroed() };
        let custom;
        (raw.arity, raw.domain, raw.length) = (params.arity, params.domain as u32, params.length);
        if let Some((tag, lane)) = params.tag {
            (raw.tag, raw.digest_lane) = (tag.raw.elements, lane);
        }
        match params.instance {
            PoseidonInstance::Preset(preset) => raw.preset = preset as u32,
            PoseidonInstance::Custom {
                field,
                exponent,
                full_rounds,
                partial_rounds,
                listing,
                constants,
            } => {
                custom = sys::zkiln_poseidon_instance {
                    field: field as u32,
                    exponent,
                    full_rounds,
                    partial_rounds,
                    listing: listing as u32,
                    constants: constants.raw.elements,
                    ..unsafe { zeroed() }
                };
                raw.instance = &custom;
            }
        }
        let (device, mut hasher) = (self.device, null_mut());
        check(|e| unsafe { sys::zkiln_poseidon_create(device, &mut hasher, &raw, e) })?;
        Ok(Poseidon { raw: hasher, device })
    }

    /// Hashes one message for each digest.
    pub fn poseidon_hash(
        &self,
        hasher: &Poseidon,
        digests: impl Output<M>,
        inputs: impl Input<M>,
    ) -> Result<()> {
        let hasher = self.own(hasher)?;
        call!(self, zkiln_poseidon_hash(hasher, digests.as_view(), inputs.as_view()))
    }

    /// Permutes whole states. They may be [`InPlace`](crate::InPlace).
    pub fn poseidon_permute(
        &self,
        hasher: &Poseidon,
        results: impl Output<M>,
        states: impl Input<M>,
    ) -> Result<()> {
        let (hasher, [to, from]) = (self.own(hasher)?, pair(results, states));
        call!(self, zkiln_poseidon_permute(hasher, to.elements, from.elements))
    }

    /// The same with Poseidon2.
    pub fn poseidon2_permute(
        &self,
        preset: Poseidon2Preset,
        results: impl Output<M>,
        states: impl Input<M>,
    ) -> Result<()> {
        let [to, from] = pair(results, states).map(|operand| operand.elements);
        call!(self, zkiln_poseidon2_permute(self.device, preset as u32, to, from))
    }

    /// Hashes each item of `messages`, to 32 bytes.
    pub fn blake2s(&self, digests: impl Output<M>, messages: impl Input<M>) -> Result<()> {
        call!(self, zkiln_blake2s(self.device, digests.as_view(), messages.as_view()))
    }

    /// The host's hasher would ignore a stream, and so run out of its order.
    fn own(&self, hasher: &Poseidon) -> Result<*const sys::zkiln_poseidon> {
        match hasher.device == self.device {
            true => Ok(hasher.raw),
            false => Err(refusal("hasher: is not of the call's device")),
        }
    }
}
