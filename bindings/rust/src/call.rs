use crate::{error::check, sys, Result};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::{any::Any, marker::PhantomData, mem::zeroed, os::raw::c_void, panic, ptr::null_mut};

/// The mode of calls that have finished when they return.
pub struct Blocking;

type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Where and how operations run. A [`Device`](crate::Device) dereferences to one with the default
/// options, [`Call::with`] starts one with others, and [`Stream::scope`](crate::Stream::scope)
/// gives one that enqueues.
pub struct Call<'a, Mode = Blocking> {
    pub(crate) device: *mut sys::zkiln_device,
    pub(crate) options: sys::zkiln_options,
    progress: Option<Progress<'a>>,
    estimate: Option<&'a AtomicU64>,
    mode: PhantomData<Mode>,
}

// Threads may share a device and a token, but not a stream.
unsafe impl Send for Call<'_> {}
unsafe impl Sync for Call<'_> {}

/// The calling thread, as a verifier would use it: for hashes and challengers on slices.
pub fn host() -> Call<'static> {
    Call::new(null_mut(), null_mut())
}

/// A token that stops the calls that watch it, with [`Status::Cancelled`](crate::Status).
#[derive(Debug, Default)]
pub struct Cancel(AtomicU32);

impl Cancel {
    /// Raises it, from any thread.
    pub fn raise(&self) {
        unsafe { sys::zkiln_cancel_raise(self.as_raw()) }
    }

    fn as_raw(&self) -> *mut sys::zkiln_cancel {
        &self.0 as *const AtomicU32 as *mut _
    }
}

/// A panic may not unwind through C, so it waits here for the call's end.
struct Watcher<'a> {
    progress: Progress<'a>,
    panic: Option<Box<dyn Any + Send>>,
}

unsafe extern "C" fn report(watcher: *mut c_void, done: u64, total: u64) {
    let watcher = &mut *watcher.cast::<Watcher>();
    if watcher.panic.is_none() {
        let progress = panic::AssertUnwindSafe(|| (watcher.progress)(done, total));
        watcher.panic = panic::catch_unwind(progress).err();
    }
}

impl<'a, Mode> Call<'a, Mode> {
    pub(crate) fn new(device: *mut sys::zkiln_device, stream: *mut sys::zkiln_stream) -> Self {
        Call {
            device,
            options: sys::zkiln_options { stream, ..unsafe { zeroed() } },
            progress: None,
            estimate: None,
            mode: PhantomData,
        }
    }

    /// A copy to set options on, as in `device.with().in_subgroup().msm(...)`.
    pub fn with(&self) -> Call<'_, Mode> {
        Call { ..*self }
    }

    /// Watches a token between chunks.
    pub fn cancel(mut self, token: &'a Cancel) -> Self {
        self.options.cancel = token.as_raw();
        self
    }

    /// Reports the items done, and their total, after each chunk.
    pub fn progress(mut self, progress: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        self.progress = Some(progress);
        self
    }

    /// Refuses points outside the prime-order subgroup.
    pub fn check_subgroup(mut self) -> Self {
        self.options.flags |= sys::ZKILN_CHECK_SUBGROUP;
        self
    }

    /// Promises that the points are in that subgroup. A false promise may give a wrong result.
    pub fn in_subgroup(mut self) -> Self {
        self.options.flags |= sys::ZKILN_IN_SUBGROUP;
        self
    }

    /// The most items to take in one step.
    pub fn max_chunk(mut self, items: u64) -> Self {
        self.options.max_chunk = items;
        self
    }

    /// The bits in a digit of a scalar, or the stages in a pass of a transform.
    pub fn window(mut self, bits: u32) -> Self {
        self.options.window = bits;
        self
    }

    /// The most device memory that any of the closure's operations would take. They do no work,
    /// and the bases or trees that they give are refused by later ones.
    pub fn estimate<T>(&self, work: impl FnOnce(&Call<Mode>) -> Result<T>) -> Result<u64> {
        let bytes = AtomicU64::new(0);
        work(&Call { estimate: Some(&bytes), ..*self })?;
        Ok(bytes.into_inner())
    }

    /// Gives a C function its last two arguments.
    pub(crate) fn run(
        &self,
        function: impl FnOnce(*const sys::zkiln_options, *mut sys::zkiln_error) -> u32,
    ) -> Result<()> {
        let (mut options, mut bytes) = (self.options, 0);
        let mut watcher = self.progress.map(|progress| Watcher { progress, panic: None });
        if let Some(watcher) = &mut watcher {
            options.progress = Some(report);
            options.progress_context = (watcher as *mut Watcher).cast();
        }
        if self.estimate.is_some() {
            options.estimate = &mut bytes;
        }
        let result = check(|error| function(&options, error));
        if let Some(estimate) = self.estimate {
            estimate.fetch_max(bytes, Relaxed);
        }
        match watcher.and_then(|watcher| watcher.panic) {
            Some(payload) => panic::resume_unwind(payload),
            None => result,
        }
    }
}

/// `call!(self, function(arguments))` runs a C function, whose last two arguments it adds.
macro_rules! call {
    ($call:expr, $function:ident($($argument:expr),*)) => {
        $call.run(|options, error| unsafe { crate::sys::$function($($argument,)* options, error) })
    };
}
pub(crate) use call;
