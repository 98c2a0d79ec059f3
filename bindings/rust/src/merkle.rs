//! Trees: merkle.h.

use crate::{call::call, error::check, sys, Blocking, Call, Enqueued, Input, MerkleScheme, Output};
use crate::{Poseidon, Result, View};
use std::{marker::PhantomData, mem, ptr};

/// What the prover and the verifier agree on. Set `scheme` or `hasher`.
#[derive(Clone, Copy, Default)]
pub struct MerkleParams<'a> {
    /// A binary tree over Poseidon2.
    pub scheme: Option<MerkleScheme>,
    /// Whether a scheme's rows are digests already.
    pub rows_are_digests: bool,
    /// A Poseidon tree's hasher of nodes.
    pub hasher: Option<&'a Poseidon>,
    /// Its hasher of rows, if they are not leaves already.
    pub column_hasher: Option<&'a Poseidon>,
    /// The tree ends this many levels below the root.
    pub cap_height: u32,
    /// The lowest levels, which an opening computes again.
    pub discarded_levels: u32,
    /// A leaf takes two to this power of rows.
    pub log_leaf_rows: u32,
}

/// The digests in a tree's cap, in a path and in all its levels.
pub type MerkleSizes = sys::zkiln_merkle_sizes;

/// A batch of openings. An item of `paths` is a whole digest.
#[derive(Clone, Copy)]
pub struct Openings<Indices, Data> {
    /// Plain `u32`s or `u64`s.
    pub indices: Indices,
    /// The leaf is the index shifted right by this many bits.
    pub index_shift: u32,
    /// For each opening, its row of each matrix.
    pub rows: Data,
    /// For each opening, its siblings, the lowest first.
    pub paths: Data,
}

fn raw_openings<M>(openings: Openings<impl Input<M>, impl Input<M>>) -> sys::zkiln_merkle_openings {
    sys::zkiln_merkle_openings {
        indices: openings.indices.as_view(),
        rows: openings.rows.as_view(),
        paths: openings.paths.as_view(),
        index_shift: openings.index_shift,
        ..unsafe { mem::zeroed() }
    }
}

fn raw_matrices<M>(matrices: impl IntoIterator<Item = impl Input<M>>) -> Vec<sys::zkiln_matrix> {
    matrices.into_iter().map(|matrix| matrix.as_matrix()).collect()
}

impl MerkleParams<'_> {
    fn to_raw(self) -> sys::zkiln_merkle_params {
        let or_null = |hasher: Option<&Poseidon>| hasher.map_or(ptr::null(), Poseidon::as_raw);
        sys::zkiln_merkle_params {
            scheme: self.scheme.map_or(0, |scheme| scheme as u32),
            flags: self.rows_are_digests as u32 * sys::ZKILN_MERKLE_ROWS_ARE_DIGESTS,
            hasher: or_null(self.hasher),
            column_hasher: or_null(self.column_hasher),
            cap_height: self.cap_height,
            discarded_levels: self.discarded_levels,
            log_leaf_rows: self.log_leaf_rows,
            ..unsafe { mem::zeroed() }
        }
    }

    /// The sizes of a tree of `height` leaves.
    pub fn measure(self, height: u64) -> Result<MerkleSizes> {
        let mut sizes = unsafe { mem::zeroed() };
        check(|e| unsafe { sys::zkiln_merkle_measure(&mut sizes, &self.to_raw(), height, e) })?;
        Ok(sizes)
    }

    /// Checks openings against a cap on the calling thread, given each matrix's height and width.
    /// The error's index is the first opening that fails.
    pub fn verify(
        self,
        cap: View,
        openings: Openings<View, View>,
        shapes: &[(u64, u64)],
    ) -> Result<()> {
        let shape =
            |&(height, width)| sys::zkiln_matrix { height, width, ..unsafe { mem::zeroed() } };
        let shapes: Vec<_> = shapes.iter().map(shape).collect();
        let (params, openings) = (self.to_raw(), raw_openings::<Blocking>(openings));
        let (cap, list, count) = (cap.raw.elements, shapes.as_ptr(), shapes.len() as u64);
        check(|e| unsafe { sys::zkiln_merkle_verify(&params, cap, &openings, list, count, e) })
    }
}

/// A tree on a device. One that a stream is building cannot leave its scope, except through
/// [`Call::finish`]:
/// ```compile_fail,E0277
/// # use zkiln::*;
/// # fn f(stream: &mut Stream, device: &Device, p: MerkleParams, rows: View, root: ViewMut)
/// # -> Result<()> {
/// stream.scope(|queue| device.merkle_cap(&queue.merkle_commit(p, [rows])?, root))
/// # }
/// ```
pub struct Tree<Mode = Blocking>(*mut sys::zkiln_merkle, PhantomData<Mode>);

unsafe impl Send for Tree {}
unsafe impl Sync for Tree {}

impl<Mode> Drop for Tree<Mode> {
    fn drop(&mut self) {
        unsafe { sys::zkiln_merkle_destroy(self.0) }
    }
}

/// A reference to a tree that a call in this mode may read.
///
/// # Safety
/// No other stream may build the tree while such a call runs.
pub unsafe trait TreeRef<Mode> {
    /// The handle, for the raw layer.
    fn as_raw(&self) -> *const sys::zkiln_merkle;
}

unsafe impl<Mode> TreeRef<Mode> for &Tree<Mode> {
    fn as_raw(&self) -> *const sys::zkiln_merkle {
        self.0
    }
}

unsafe impl<'scope> TreeRef<Enqueued<'scope, '_>> for &'scope Tree {
    fn as_raw(&self) -> *const sys::zkiln_merkle {
        self.0
    }
}

impl<'scope, 'env> Call<'_, Enqueued<'scope, 'env>> {
    /// Waits for the stream, after which any call may use the tree.
    pub fn finish(&self, mut tree: Tree<Enqueued<'scope, 'env>>) -> Result<Tree> {
        self.wait()?;
        Ok(Tree(mem::replace(&mut tree.0, ptr::null_mut()), PhantomData))
    }
}

impl<M> Call<'_, M> {
    /// Builds the tree over a list of matrices.
    pub fn merkle_commit(
        &self,
        params: MerkleParams,
        matrices: impl IntoIterator<Item = impl Input<M>>,
    ) -> Result<Tree<M>> {
        let (mut tree, params) = (Tree(ptr::null_mut(), PhantomData), params.to_raw());
        let matrices = raw_matrices(matrices);
        let (list, count) = (matrices.as_ptr(), matrices.len() as u64);
        call!(self, zkiln_merkle_commit(self.device, &mut tree.0, &params, list, count))?;
        Ok(tree)
    }

    /// Makes an empty tree, which is complete once `height` rows were appended.
    pub fn merkle_create(&self, params: MerkleParams, height: u64) -> Result<Tree<M>> {
        let (mut tree, params) = (Tree(ptr::null_mut(), PhantomData), params.to_raw());
        call!(self, zkiln_merkle_create(self.device, &mut tree.0, &params, height))?;
        Ok(tree)
    }

    /// Appends rows.
    pub fn merkle_append(
        &self,
        tree: &mut Tree<M>,
        matrices: impl IntoIterator<Item = impl Input<M>>,
    ) -> Result<()> {
        self.append(tree, ptr::null(), &raw_matrices(matrices))
    }

    /// Appends rows, and gives the leaf of each.
    pub fn merkle_append_with_leaves(
        &self,
        tree: &mut Tree<M>,
        leaves: impl Output<M>,
        matrices: impl IntoIterator<Item = impl Input<M>>,
    ) -> Result<()> {
        self.append(tree, &leaves.as_view(), &raw_matrices(matrices))
    }

    fn append(
        &self,
        tree: &mut Tree<M>,
        leaves: *const sys::zkiln_view,
        list: &[sys::zkiln_matrix],
    ) -> Result<()> {
        call!(self, zkiln_merkle_append(tree.0, leaves, list.as_ptr(), list.len() as u64))
    }

    /// Gives the root, or the cap. An item is a whole digest.
    pub fn merkle_cap(&self, tree: impl TreeRef<M>, digests: impl Output<M>) -> Result<()> {
        call!(self, zkiln_merkle_cap(tree.as_raw(), digests.as_view()))
    }

    /// Gives the nodes of a level, and then of those above it, until the view is full.
    pub fn merkle_read(
        &self,
        tree: impl TreeRef<M>,
        digests: impl Output<M>,
        level: u32,
    ) -> Result<()> {
        call!(self, zkiln_merkle_read(tree.as_raw(), digests.as_view(), level))
    }

    /// Fills the rows and paths of a batch, given the matrices that the tree was built from.
    pub fn merkle_open(
        &self,
        tree: impl TreeRef<M>,
        openings: Openings<impl Input<M>, impl Output<M>>,
        matrices: impl IntoIterator<Item = impl Input<M>>,
    ) -> Result<()> {
        let (openings, list) = (raw_openings(openings), raw_matrices(matrices));
        call!(self, zkiln_merkle_open(tree.as_raw(), &openings, list.as_ptr(), list.len() as u64))
    }

    /// SP1's commitment to a root and its matrix's shape.
    pub fn merkle_sp1_commitment(
        &self,
        scheme: MerkleScheme,
        commitment: impl Output<M>,
        root: impl Input<M>,
        log_height: u32,
        width: u32,
    ) -> Result<()> {
        let (scheme, to, root) = (scheme as u32, commitment.as_view(), root.as_view());
        call!(self, zkiln_merkle_sp1_commitment(self.device, scheme, to, root, log_height, width))
    }
}
