//! Streams. An enqueued call uses its operands after it has returned, so they are borrowed for a
//! whole scope, which waits for the stream at its end. A guard could be leaked; a scope cannot.

use crate::{error::check, sys, Call, Device, Input, Output, Result, View, ViewMut};
use std::{marker::PhantomData, panic, ptr::null_mut};

/// A queue whose calls run in order.
pub struct Stream {
    raw: *mut sys::zkiln_stream,
    device: Device,
}

// It serves one thread at a time, which `&mut self` sees to.
unsafe impl Send for Stream {}
unsafe impl Sync for Stream {}

/// The mode of the calls in one scope. `'scope` is invariant, so it tells scopes apart.
pub struct Enqueued<'scope, 'env: 'scope>(PhantomData<*mut (&'scope (), &'env ())>);

/// The access of a view that one scope's calls, and no others, may read and write.
#[derive(Clone, Copy)]
pub struct Lent<'scope>(PhantomData<*mut &'scope ()>);

impl Stream {
    /// A new queue.
    pub fn new(device: &Device) -> Result<Self> {
        let (device, mut raw) = (device.clone(), null_mut());
        check(|e| unsafe { sys::zkiln_stream_create(device.device, &mut raw, null_mut(), e) })?;
        Ok(Self { raw, device })
    }

    /// Runs the closure, and then waits for what it enqueued, even after an error or a panic. A
    /// status that depends on the data comes from that wait.
    ///
    /// A call only enqueues if its operands are all in buffers or pinned memory. An operand cannot
    /// be touched before the scope's end:
    /// ```compile_fail,E0502
    /// # use zkiln::*;
    /// # fn f(stream: &mut Stream, from: View, mut to: Pinned<u8>) -> Result<u8> {
    /// stream.scope(|queue| {
    ///     queue.copy(View::out(&mut to, Form::Bytes), from)?;
    ///     Ok(to[0])
    /// })
    /// # }
    /// ```
    /// Nor can it be dropped:
    /// ```compile_fail,E0597
    /// # use zkiln::*;
    /// # fn f(stream: &mut Stream, device: &Device, to: ViewMut) -> Result<()> {
    /// stream.scope(|queue| {
    ///     let from = Pinned::<u8>::new(device, 1)?;
    ///     queue.copy(to, View::new(&from, Form::Bytes))
    /// })
    /// # }
    /// ```
    pub fn scope<'env, T>(
        &mut self,
        work: impl for<'scope> FnOnce(&'scope Call<'scope, Enqueued<'scope, 'env>>) -> Result<T>,
    ) -> Result<T> {
        let queue = Call::new(self.device.device, self.raw);
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| work(&queue)));
        let waited = queue.wait();
        let value = outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
        waited.map(|()| value)
    }

    /// The handle, for the raw layer.
    pub fn as_raw(&self) -> *mut sys::zkiln_stream {
        self.raw
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        unsafe { sys::zkiln_stream_destroy(self.raw) }
    }
}

impl<'scope, 'env> Call<'_, Enqueued<'scope, 'env>> {
    /// Makes a view `Copy`, so that it can be one call's output and the next one's input. No call
    /// outside the scope takes it, as that would race with the stream:
    /// ```compile_fail,E0277
    /// # use zkiln::*;
    /// # fn f(stream: &mut Stream, device: &Device, to: ViewMut, from: View) -> Result<()> {
    /// stream.scope(|queue| device.copy(queue.lend(to), from))
    /// # }
    /// ```
    /// Nor does another stream's:
    /// ```compile_fail,E0521
    /// # use zkiln::*;
    /// # fn f(a: &mut Stream, b: &mut Stream, to: ViewMut, from: View) -> Result<()> {
    /// a.scope(|queue| b.scope(|other| other.copy(queue.lend(to), from)))
    /// # }
    /// ```
    pub fn lend(&self, view: ViewMut<'scope>) -> View<'scope, Lent<'scope>> {
        unsafe { View::of_raw(view.raw) }
    }

    /// Waits for all that was enqueued so far.
    pub fn wait(&self) -> Result<()> {
        check(|error| unsafe { sys::zkiln_stream_wait(self.options.stream, error) })
    }
}

unsafe impl<'scope> Input<Enqueued<'scope, '_>> for View<'scope> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        self.raw
    }
}

unsafe impl<'scope> Input<Enqueued<'scope, '_>> for ViewMut<'scope> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        self.raw
    }
}

unsafe impl<'scope> Input<Enqueued<'scope, '_>> for View<'scope, Lent<'scope>> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        self.raw
    }
}

unsafe impl<'scope> Output<Enqueued<'scope, '_>> for ViewMut<'scope> {}
unsafe impl<'scope> Output<Enqueued<'scope, '_>> for View<'scope, Lent<'scope>> {}
