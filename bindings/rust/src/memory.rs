use crate::{call::call, error::check, sys};
use crate::{Call, Device, Form, Input, Output, Pod, Result, View, ViewMut};
use std::ops::{Deref, DerefMut};
use std::{marker::PhantomData, mem::size_of, ptr::null_mut, slice};

/// Saturates, so that the library refuses what would overflow.
fn bytes_of<T>(count: usize) -> u64 {
    count.saturating_mul(size_of::<T>()) as u64
}

/// Items in device memory.
pub struct Buffer<T> {
    raw: *mut sys::zkiln_buffer,
    count: usize,
    items: PhantomData<T>,
}

unsafe impl<T: Pod> Send for Buffer<T> {}
unsafe impl<T: Pod> Sync for Buffer<T> {}

impl<T: Pod> Buffer<T> {
    /// Room for `count` items, whose values are unspecified.
    pub fn new(device: &Device, count: usize) -> Result<Self> {
        let (mut raw, bytes, items) = (null_mut(), bytes_of::<T>(count), PhantomData);
        check(|e| unsafe { sys::zkiln_buffer_create(device.device, &mut raw, bytes, e) })?;
        Ok(Self { raw, count, items })
    }

    /// A copy of the items.
    pub fn from_slice(device: &Device, items: &[T]) -> Result<Self> {
        let mut buffer = Self::new(device, items.len())?;
        device.copy(buffer.out(Form::Bytes), View::new(items, Form::Bytes))?;
        Ok(buffer)
    }

    /// Copies the items from the buffer's device.
    pub fn to_vec(&self, device: &Device) -> Result<Vec<T>> {
        let mut items = vec![unsafe { std::mem::zeroed() }; self.count];
        device.copy(View::out(&mut items, Form::Bytes), self.view(Form::Bytes))?;
        Ok(items)
    }

    /// The items, as an input.
    pub fn view(&self, form: Form) -> View<'_> {
        unsafe { self.items(form) }
    }

    /// The items, as an output.
    pub fn out(&mut self, form: Form) -> ViewMut<'_> {
        unsafe { self.items(form) }
    }

    /// The handle, for the raw layer.
    pub fn as_raw(&self) -> *mut sys::zkiln_buffer {
        self.raw
    }

    unsafe fn items<Access>(&self, form: Form) -> View<'_, Access> {
        View::of_items::<T>(sys::zkiln_buffer_view(self.raw, 0, self.count as u64, form as u32))
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        unsafe { sys::zkiln_buffer_destroy(self.raw) }
    }
}

/// A slice in pinned host memory, which the device copies at full speed and in stream order.
pub struct Pinned<T> {
    device: Device,
    start: *mut T,
    count: usize,
}

unsafe impl<T: Pod> Send for Pinned<T> {}
unsafe impl<T: Pod> Sync for Pinned<T> {}

impl<T: Pod> Pinned<T> {
    /// One or more items of zeros.
    pub fn new(device: &Device, count: usize) -> Result<Self> {
        let (mut memory, bytes) = (null_mut(), bytes_of::<T>(count));
        check(|e| unsafe { sys::zkiln_pinned_alloc(device.device, &mut memory, bytes, e) })?;
        let (device, start) = (device.clone(), memory.cast::<T>());
        unsafe { start.write_bytes(0, count) };
        Ok(Self { device, start, count })
    }
}

impl<T> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        unsafe { slice::from_raw_parts(self.start, self.count) }
    }
}

impl<T> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        unsafe { slice::from_raw_parts_mut(self.start, self.count) }
    }
}

impl<T> Drop for Pinned<T> {
    fn drop(&mut self) {
        unsafe { sys::zkiln_pinned_release(self.device.device, self.start.cast()) }
    }
}

impl<M> Call<'_, M> {
    /// Copies the bytes of one view to another of as many. It converts no form.
    pub fn copy(&self, to: impl Output<M>, from: impl Input<M>) -> Result<()> {
        let [to, from] = [to.as_view(), from.as_view()].map(|items| sys::zkiln_view {
            count: items.count * items.size,
            size: 1,
            form: sys::ZKILN_FORM_BYTES,
            ..items
        });
        call!(self, zkiln_copy(self.device, to, from))
    }
}
