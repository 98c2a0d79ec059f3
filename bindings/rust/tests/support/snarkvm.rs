//! libzkiln-snarkvm, as a program in Rust calls it.

use std::{ffi::CStr, os::raw::c_char};

#[repr(C)]
pub struct Outcome {
    code: i32,
    message: *mut c_char,
}

#[link(name = "zkiln-snarkvm")]
extern "C" {
    pub fn snarkvm_msm(
        result: *mut u8,
        points: *const u8,
        count: usize,
        scalars: *const u8,
        stride: usize,
    ) -> Outcome;
    pub fn snarkvm_ntt(
        elements: *mut u8,
        log_size: u32,
        order: u32,
        direction: u32,
        kind: u32,
    ) -> Outcome;
    pub fn snarkvm_polymul(
        product: *mut u8,
        polynomial_count: usize,
        polynomials: *const *const u8,
        polynomial_lengths: *const usize,
        evaluation_count: usize,
        evaluations: *const *const u8,
        evaluation_lengths: *const usize,
        log_size: u32,
    ) -> Outcome;
}

extern "C" {
    fn free(memory: *mut c_char);
}

impl Outcome {
    pub fn into_result(self) -> zkiln::Result<()> {
        if self.code == 0 {
            return Ok(());
        }
        let message = unsafe { CStr::from_ptr(self.message) }.to_string_lossy().into();
        unsafe { free(self.message) };
        let status = zkiln::Status::from_raw(self.code as u32).unwrap();
        Err(zkiln::Error { status, index: 0, message })
    }
}
