//! Operands. A view always tells the library the size of its items, and the library refuses any
//! size but the operation's. That is what keeps it within a slice.

use crate::{sys, Blocking, Form, Major};
use std::{marker::PhantomData, mem, ops::Range};

/// Plain data, which the library may read and overwrite as bytes.
///
/// # Safety
/// Any bytes must be a value of the type. It may have no padding, and an alignment of at most 16.
pub unsafe trait Pod: Copy + Send + Sync + 'static {}
unsafe impl Pod for u8 {}
unsafe impl Pod for u16 {}
unsafe impl Pod for u32 {}
unsafe impl Pod for u64 {}
unsafe impl Pod for u128 {}
unsafe impl<T: Pod, const N: usize> Pod for [T; N] {}

/// The access of a view that is an input.
#[derive(Clone, Copy)]
pub struct Read;
/// The access of a view that is an output.
pub struct Write;

/// Items in a slice or a [`Buffer`](crate::Buffer), with their form. As a matrix, it is one column
/// until [`View::matrix`] says otherwise.
#[derive(Clone, Copy)]
pub struct View<'a, Access = Read> {
    pub(crate) raw: sys::zkiln_matrix,
    borrow: PhantomData<(&'a (), Access)>,
}

/// A view that an operation may write.
pub type ViewMut<'a> = View<'a, Write>;

// These are `&[T]` and `&mut [T]`, for a T that threads may share.
unsafe impl Send for View<'_> {}
unsafe impl Sync for View<'_> {}
unsafe impl Send for ViewMut<'_> {}
unsafe impl Sync for ViewMut<'_> {}

impl<'a> View<'a> {
    /// One item for each element of the slice.
    pub fn new<T: Pod>(items: &'a [T], form: Form) -> Self {
        unsafe { Self::of_foreign(items, form) }
    }

    /// A single item.
    pub fn one<T: Pod>(item: &'a T, form: Form) -> Self {
        Self::new(std::slice::from_ref(item), form)
    }

    /// The same as `new`, for another crate's type, such as a prover's points.
    ///
    /// # Safety
    /// The type must be laid out as the form says, and have no interior mutability.
    pub unsafe fn of_foreign<T: Sync>(items: &'a [T], form: Form) -> Self {
        let (start, count) = (items.as_ptr().cast(), items.len() as u64);
        Self::of_items::<T>(sys::zkiln_host_view(start, count, form as u32))
    }
}

impl<'a> ViewMut<'a> {
    /// One item for each element of the slice.
    pub fn out<T: Pod>(items: &'a mut [T], form: Form) -> Self {
        unsafe { Self::out_foreign(items, form) }
    }

    /// A single item.
    pub fn out_one<T: Pod>(item: &'a mut T, form: Form) -> Self {
        Self::out(std::slice::from_mut(item), form)
    }

    /// The same as `out`, for another crate's type.
    ///
    /// # Safety
    /// The type must be laid out as the form says. A failed call may leave any bytes in the items.
    pub unsafe fn out_foreign<T: Send>(items: &'a mut [T], form: Form) -> Self {
        let (start, count) = (items.as_mut_ptr().cast(), items.len() as u64);
        Self::of_items::<T>(sys::zkiln_host_view(start, count, form as u32))
    }
}

pub(crate) fn column(elements: sys::zkiln_view) -> sys::zkiln_matrix {
    sys::zkiln_matrix {
        elements,
        height: elements.count,
        width: 1,
        major: sys::ZKILN_COLUMN_MAJOR,
        reserved: Default::default(),
    }
}

impl<Access> View<'_, Access> {
    pub(crate) unsafe fn of_raw(raw: sys::zkiln_matrix) -> Self {
        let borrow = PhantomData;
        Self { raw, borrow }
    }

    pub(crate) unsafe fn of_items<T>(mut elements: sys::zkiln_view) -> Self {
        elements.size = mem::size_of::<T>() as u64;
        assert!(elements.size > 0, "an item must have a size");
        Self::of_raw(column(elements))
    }

    /// Some of the items, as a column. Panics if the range passes the end.
    pub fn slice(self, range: Range<usize>) -> Self {
        let (mut items, start, end) = (self.raw.elements, range.start as u64, range.end as u64);
        assert!(start <= end && end <= items.count, "{range:?} is not within {}", items.count);
        items.offset += start * items.size;
        items.count = end - start;
        unsafe { Self::of_raw(column(items)) }
    }

    /// Joins every `length` items into one, such as bytes into messages or words into digests.
    /// Panics unless that leaves none over.
    pub fn chunks(self, length: usize) -> Self {
        let (mut items, length) = (self.raw.elements, length as u64);
        assert_eq!(items.count.checked_rem(length), Some(0), "items are left over");
        items.count /= length;
        items.size = items.size.saturating_mul(length);
        unsafe { Self::of_raw(column(items)) }
    }

    /// The items as a matrix. An operation refuses it unless they fill whole rows.
    pub fn matrix(mut self, width: usize, major: Major) -> Self {
        self.raw.width = width as u64;
        self.raw.height = self.raw.elements.count.checked_div(width as u64).unwrap_or(0);
        self.raw.major = major as u32;
        self
    }
}

/// What a call in this mode may read.
///
/// # Safety
/// The items must stay valid, and free of others' writes, for as long as such a call may run.
pub unsafe trait Input<Mode> {
    /// The operand for the raw layer.
    fn as_matrix(&self) -> sys::zkiln_matrix;

    /// The same without its shape.
    fn as_view(&self) -> sys::zkiln_view {
        self.as_matrix().elements
    }

    /// The operand, in a call that may work in place in this output.
    fn or_in_place(&self, _output: sys::zkiln_matrix) -> sys::zkiln_matrix {
        self.as_matrix()
    }
}

/// What a call in this mode may write.
///
/// # Safety
/// Nothing else may use the items for as long as such a call may run.
pub unsafe trait Output<Mode>: Input<Mode> {}

unsafe impl Input<Blocking> for View<'_> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        self.raw
    }
}

unsafe impl Input<Blocking> for ViewMut<'_> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        self.raw
    }
}

unsafe impl Output<Blocking> for ViewMut<'_> {}

/// Stands for an input that is the output itself, in the operations that allow that. It also
/// stands for an input that the operation ignores. Elsewhere it is refused, as a view with no form.
#[derive(Clone, Copy)]
pub struct InPlace;

unsafe impl<Mode> Input<Mode> for InPlace {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        unsafe { mem::zeroed() }
    }

    fn or_in_place(&self, output: sys::zkiln_matrix) -> sys::zkiln_matrix {
        output
    }
}

/// The output and the input of a call that may work in place.
pub(crate) fn pair<M>(output: impl Output<M>, input: impl Input<M>) -> [sys::zkiln_matrix; 2] {
    [output.as_matrix(), input.or_in_place(output.as_matrix())]
}
