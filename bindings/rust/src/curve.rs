//! Points: curve.h, msm.h and kzg.h.

use crate::{call::call, sys, view::column, Blocking, Call, Enqueued, Form, Group, Input};
use crate::{KzgBasis, Output, PointOp, Result, Roots, View};
use std::{marker::PhantomData, mem::zeroed, ops::Range, ptr::null_mut, slice};

impl Group {
    /// The bytes of one point; 0 if the group has no such form.
    pub fn point_bytes(self, form: Form) -> usize {
        unsafe { sys::zkiln_point_bytes(self as u32, form as u32) as usize }
    }

    /// The generator of arkworks and gnark.
    pub fn generator(self) -> View<'static> {
        let info = unsafe { sys::zkiln_group_describe(self as u32).as_ref() };
        let start = info.expect("the library is older than the crate").generator;
        let bytes = unsafe { slice::from_raw_parts(start, self.point_bytes(Form::PlainAffine)) };
        View::new(bytes, Form::PlainAffine).chunks(bytes.len())
    }
}

/// Bases that were checked and converted once, and stay on the device.
pub struct Bases(*mut sys::zkiln_bases);

unsafe impl Send for Bases {}
unsafe impl Sync for Bases {}

/// Some prepared bases, as an input of an MSM.
#[derive(Clone, Copy)]
pub struct BasesView<'a>(sys::zkiln_view, PhantomData<&'a Bases>);

unsafe impl Send for BasesView<'_> {}
unsafe impl Sync for BasesView<'_> {}

impl Bases {
    /// An MSM refuses a range that passes their end.
    pub fn view(&self, range: Range<usize>) -> BasesView<'_> {
        let view = unsafe { sys::zkiln_bases_view(self.0, range.start as u64, range.len() as u64) };
        BasesView(view, PhantomData)
    }
}

impl Drop for Bases {
    fn drop(&mut self) {
        unsafe { sys::zkiln_bases_destroy(self.0) }
    }
}

unsafe impl Input<Blocking> for BasesView<'_> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        column(self.0)
    }
}

unsafe impl<'scope> Input<Enqueued<'scope, '_>> for BasesView<'scope> {
    fn as_matrix(&self) -> sys::zkiln_matrix {
        column(self.0)
    }
}

/// A KZG setup.
#[derive(Clone, Copy)]
pub struct Kzg<Points> {
    /// The group of the bases.
    pub group: Group,
    /// What an element of a polynomial is.
    pub basis: KzgBasis,
    /// As an MSM takes them, and best prepared.
    pub bases: Points,
    /// Whose roots a Lagrange basis was made with.
    pub roots: Roots,
}

impl<M> Call<'_, M> {
    /// `results[i] = a[i] op b[i]`. Either input may be [`InPlace`](crate::InPlace) on the host.
    pub fn point_map(
        &self,
        group: Group,
        op: PointOp,
        results: impl Output<M>,
        a: impl Input<M>,
        b: impl Input<M>,
    ) -> Result<()> {
        let out = results.as_matrix();
        let [a, b] = [a.or_in_place(out).elements, b.or_in_place(out).elements];
        call!(self, zkiln_point_map(self.device, group as u32, op as u32, out.elements, a, b))
    }

    /// `results[i] = scalars[i] * base`.
    pub fn fixed_base_mul(
        &self,
        group: Group,
        results: impl Output<M>,
        base: impl Input<M>,
        scalars: impl Input<M>,
    ) -> Result<()> {
        let [results, base, scalars] = [results.as_view(), base.as_view(), scalars.as_view()];
        call!(self, zkiln_fixed_base_mul(self.device, group as u32, results, base, scalars))
    }

    /// The sum of `scalars[i] * bases[i]`, for one vector of scalars for each result. Plain scalars
    /// may have any size up to 32 bytes.
    pub fn msm(
        &self,
        group: Group,
        results: impl Output<M>,
        bases: impl Input<M>,
        scalars: impl Input<M>,
    ) -> Result<()> {
        let [results, bases, scalars] = [results.as_view(), bases.as_view(), scalars.as_view()];
        call!(self, zkiln_msm(self.device, group as u32, results, bases, scalars))
    }

    /// Prepares bases for many MSMs, with up to `table_bytes` for precomputed multiples.
    pub fn bases_prepare(
        &self,
        group: Group,
        points: impl Input<M>,
        table_bytes: u64,
    ) -> Result<Bases> {
        let (mut bases, points) = (Bases(null_mut()), points.as_view());
        call!(
            self,
            zkiln_bases_prepare(self.device, &mut bases.0, group as u32, points, table_bytes)
        )?;
        Ok(bases)
    }

    /// Commits to one polynomial for each commitment.
    pub fn kzg_commit(
        &self,
        setup: Kzg<impl Input<M>>,
        commitments: impl Output<M>,
        polynomials: impl Input<M>,
    ) -> Result<()> {
        let (setup, f) = (self.kzg(setup), polynomials.as_view());
        call!(self, zkiln_kzg_commit(&setup, commitments.as_view(), f))
    }

    /// Opens each polynomial at its own point, or all at one.
    pub fn kzg_open(
        &self,
        setup: Kzg<impl Input<M>>,
        proofs: impl Output<M>,
        values: impl Output<M>,
        polynomials: impl Input<M>,
        points: impl Input<M>,
    ) -> Result<()> {
        let (setup, f, z) = (self.kzg(setup), polynomials.as_view(), points.as_view());
        call!(self, zkiln_kzg_open(&setup, proofs.as_view(), values.as_view(), f, z))
    }

    fn kzg(&self, setup: Kzg<impl Input<M>>) -> sys::zkiln_kzg {
        sys::zkiln_kzg {
            device: self.device,
            group: setup.group as u32,
            basis: setup.basis as u32,
            bases: setup.bases.as_view(),
            roots: setup.roots as u32,
            ..unsafe { zeroed() }
        }
    }
}
