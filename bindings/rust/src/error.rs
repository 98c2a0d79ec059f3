use crate::{sys, text, Status};
use std::{fmt, mem::zeroed};

/// Any status but `Ok`, with its details. A search that finds nothing gives [`Status::NotFound`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What happened.
    pub status: Status,
    /// With [`Status::ErrData`], the first bad item.
    pub index: u64,
    /// One line that names the argument or the limit.
    pub message: String,
}

/// What every function that can fail returns.
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let status = unsafe { text(sys::zkiln_status_name(self.status as u32)) };
        write!(out, "{status}: {}", self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) fn refusal(message: &str) -> Error {
    Error { status: Status::ErrArgument, index: 0, message: message.into() }
}

/// Gives a C function room for its details.
pub(crate) fn check(function: impl FnOnce(*mut sys::zkiln_error) -> u32) -> Result<()> {
    let mut details: sys::zkiln_error = unsafe { zeroed() };
    match function(&mut details) {
        sys::ZKILN_OK => Ok(()),
        status => Err(Error {
            status: Status::from_raw(status).unwrap_or(Status::ErrDevice),
            index: details.index,
            message: unsafe { text(details.message.as_ptr()) }.into(),
        }),
    }
}
