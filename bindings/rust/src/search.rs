//! Nonce searches: blake2s.h.

use crate::{call::call, sys, Call, Input, NonceOrder, Output, Result};

/// The candidates `first` to `first + count - 1`. A search that blocks leaves in it the part that
/// it has not covered, so the same range resumes it.
pub type Candidates = sys::zkiln_range;

/// What a header scan looks for.
#[derive(Clone, Copy, Debug)]
pub struct ScanWork {
    /// Its last four bytes are replaced by the counter.
    pub header: [u8; 80],
    /// The largest digest that is a hit, little-endian.
    pub target: [u8; 32],
    /// The counter's byte order.
    pub order: NonceOrder,
}

impl<M> Call<'_, M> {
    /// Finds the smallest `u64` that proves `bits` of work on a seed of 32 bytes, by boojum's rule.
    pub fn pow(
        &self,
        nonce: impl Output<M>,
        seed: impl Input<M>,
        bits: u32,
        range: &mut Candidates,
    ) -> Result<()> {
        call!(self, zkiln_pow(self.device, nonce.as_view(), seed.as_view(), bits, range))
    }

    /// Appends up to `most` hits, in ascending order, whatever the result. If more may follow, that
    /// is [`Status::More`](crate::Status).
    pub fn scan(
        &self,
        hits: &mut Vec<u32>,
        most: usize,
        work: &ScanWork,
        range: &mut Candidates,
    ) -> Result<()> {
        let work = sys::zkiln_scan_work {
            header: work.header,
            target: work.target,
            order: work.order as u32,
            reserved: Default::default(),
        };
        hits.reserve(most);
        let (room, mut count) = (hits.spare_capacity_mut().as_mut_ptr().cast(), 0);
        let result =
            call!(self, zkiln_scan(self.device, room, most as u64, &mut count, &work, range));
        unsafe { hits.set_len(hits.len() + count as usize) };
        result
    }
}
