/* Merkle trees that stay on the device, batches of openings, and their verification on the host.
 *
 * A tree commits to a list of matrices. Level 0 is the lowest, and has a leaf for each row of the
 * tallest. The matrices stay the caller's: the tree keeps only digests.
 */
#ifndef ZKILN_MERKLE_H
#define ZKILN_MERKLE_H

#include "poseidon.h"

/** The binary trees over Poseidon2. A leaf is the sponge hash of a row, and a digest has 32 bytes.
 *
 *  The matrices may have mixed heights, as in Plonky3. If the tallest has n rows, every other must
 *  have ceil(n / 2^l) for some level l, where it joins the tree. The rows of matrices of one height
 *  are concatenated, in the order of the list.
 */
typedef enum zkiln_merkle_scheme {
    ZKILN_MERKLE_SP1_KOALABEAR_16 = 1,
    ZKILN_MERKLE_SP1_KOALABEAR_BN254 = 2,
    ZKILN_MERKLE_P3_KOALABEAR_16 = 3,
    ZKILN_MERKLE_P3_BABYBEAR_16 = 4,
    ZKILN_MERKLE_P3_KOALABEAR_24_16 = 5,
    ZKILN_MERKLE_P3_BABYBEAR_24_16 = 6,
    ZKILN_MERKLE_P3_KOALABEAR_BN254 = 7,
    ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12 = 8
} zkiln_merkle_scheme;

typedef struct zkiln_merkle_scheme_info {
    const char *name;       /* such as "sp1-koalabear-16" */
    zkiln_field field;      /* of the matrices */
    zkiln_field cell_field; /* of digests: the same, or ZKILN_BN254_FR */
    uint32_t digest_cells;  /* 8, 4 or 1 */
} zkiln_merkle_scheme_info;

/** Describes a scheme; NULL if there is no such scheme. They count up from 1. */
ZKILN_API const zkiln_merkle_scheme_info *zkiln_merkle_describe(zkiln_merkle_scheme scheme);

/** The most matrices in a tree, and the most elements in one row of each, together. */
enum { ZKILN_MERKLE_MAX_MATRICES = 4096, ZKILN_MERKLE_MAX_WIDTH = 65536 };

enum {
    /* A scheme's rows are digests already, such as the roots of subtrees that were built apart.
     * The matrices then have one height, and `digest_cells` columns of the cell field in all. */
    ZKILN_MERKLE_ROWS_ARE_DIGESTS = 1
};

/** What the prover and the verifier agree on. Set `scheme` or `hasher`; the rest may be zero. */
typedef struct zkiln_merkle_params {
    zkiln_merkle_scheme scheme;
    uint32_t flags;

    /* A Poseidon tree: a node is this hasher's digest of its k children, there are k^d leaves, and
     * a digest is one element. The matrices have one height. They are one column of leaves, or
     * with a `column_hasher`, as wide in all as its message: a leaf is then the hash of a row, as
     * in Filecoin's tree_c. The hashers are of the tree's device and of one field. */
    const zkiln_poseidon *hasher;
    const zkiln_poseidon *column_hasher;

    /* The tree ends this many levels below the root, at a cap, or at level 0 if it is not so deep.
     * As in Plonky3, a cap does not bind a matrix that would join above it. */
    uint32_t cap_height;

    /* The lowest levels, which the tree does not keep and an opening computes again: neptune's
     * rows_to_discard + 1. The leaves must be a multiple of k to this power, and no matrix may join
     * at levels 1 to this one. Without a column hasher, a Poseidon tree keeps its leaves only as
     * a cap. */
    uint32_t discarded_levels;

    /* As in boojum's FRI, a leaf takes 2^log_leaf_rows consecutive rows: their elements in the
     * first column, then in the second, and so on. "Row" and "height" then mean such leaves. */
    uint32_t log_leaf_rows;

    uint32_t reserved[7]; /* must be zero */
} zkiln_merkle_params;

typedef struct zkiln_merkle_sizes {
    uint64_t digest_bytes;
    uint64_t cap_digests;  /* 1 for a root */
    uint64_t path_digests; /* of one opening */
    uint64_t kept_digests; /* of all the levels that zkiln_merkle_read can give */
    uint32_t lowest_level; /* that the tree keeps */
    uint32_t cap_level;
} zkiln_merkle_sizes;

/** Checks the parameters for a tree of `height` leaves, and gives its sizes. Needs no device. */
ZKILN_API zkiln_status zkiln_merkle_measure(zkiln_merkle_sizes *sizes,
                                            const zkiln_merkle_params *params, uint64_t height,
                                            zkiln_error *error);

/** A tree. Once it is complete, any number of threads may read and open it. If a stream is still
 *  building it, use it only on that stream. */
typedef struct zkiln_merkle zkiln_merkle;

/** Builds the tree over `count` matrices. With a stream it only enqueues, and the
 *  tree can be given to the stream's next call at once.
 *
 *  An estimate includes the tree. On failure, and for an estimate, *tree is NULL.
 */
ZKILN_API zkiln_status zkiln_merkle_commit(zkiln_device *device, zkiln_merkle **tree,
                                           const zkiln_merkle_params *params,
                                           const zkiln_matrix *matrices, uint64_t count,
                                           const zkiln_options *options, zkiln_error *error);

/** Makes an empty tree, which is complete once `height` rows were appended. Of the options it
 *  heeds only the estimate. */
ZKILN_API zkiln_status zkiln_merkle_create(zkiln_device *device, zkiln_merkle **tree,
                                           const zkiln_merkle_params *params, uint64_t height,
                                           const zkiln_options *options, zkiln_error *error);

/** Appends any number of rows. The matrices have one height, and the same total width each time.
 *
 *  leaves  NULL, or receives the leaf of each row, whether or not the tree keeps it.
 *
 *  After a refusal, or for lack of memory, the tree is as it was. A call that is cancelled or fails
 *  midway leaves a tree that can only be destroyed.
 */
ZKILN_API zkiln_status zkiln_merkle_append(zkiln_merkle *tree, const zkiln_view *leaves,
                                           const zkiln_matrix *matrices, uint64_t count,
                                           const zkiln_options *options, zkiln_error *error);

/** Gives the root, or the cap. Here and below, an item of a view of digests is a whole digest. */
ZKILN_API zkiln_status zkiln_merkle_cap(const zkiln_merkle *tree, zkiln_view digests,
                                        const zkiln_options *options, zkiln_error *error);

/** Gives the nodes of a kept level, and then of those above it, until the view is full. In a
 *  scheme, a level with an odd number of nodes, other than 1, ends with a zero digest. */
ZKILN_API zkiln_status zkiln_merkle_read(const zkiln_merkle *tree, zkiln_view digests,
                                         uint32_t level, const zkiln_options *options,
                                         zkiln_error *error);

/** A batch of openings, one after another in `rows` and `paths`. */
typedef struct zkiln_merkle_openings {
    /* ZKILN_FORM_PLAIN integers: uint32_t, or with a `size` of 8, uint64_t. */
    zkiln_view indices;
    /* Elements: for leaf i, row floor(i / 2^l) of each matrix, where l is the level it joins at. */
    zkiln_view rows;
    /* Digests: the k - 1 siblings in each level below the cap, in order, the lowest level first. */
    zkiln_view paths;
    /* The leaf is the index shifted right by this many bits, so that one set of sampled indices
     * serves every round of FRI. */
    uint32_t index_shift;
    uint32_t reserved[7]; /* must be zero */
} zkiln_merkle_openings;

/** Fills the rows and paths of a batch.
 *
 *  matrices  What the tree was built from, whole, in any place and layout. They are not compared
 *            with the tree. If one is in host memory the call blocks, and copies only the rows
 *            that it needs.
 *
 *  Returns ZKILN_ERR_DATA, or has the stream's wait return it, for an index past the last leaf.
 */
ZKILN_API zkiln_status zkiln_merkle_open(const zkiln_merkle *tree,
                                         const zkiln_merkle_openings *openings,
                                         const zkiln_matrix *matrices, uint64_t count,
                                         const zkiln_options *options, zkiln_error *error);

/** Releases a tree. Calls that are already enqueued keep its memory until their stream is waited
 *  for. The device then keeps it for the next tree, until zkiln_device_trim. */
ZKILN_API void zkiln_merkle_destroy(zkiln_merkle *tree);

/** Checks a batch against a cap, on the calling thread. All views are in host memory, and hashers
 *  are best made without a device.
 *
 *  shapes  The committed matrices. Only their `height` and `width` are read.
 *
 *  Returns ZKILN_OK if every opening leads to the cap. Otherwise it returns ZKILN_ERR_DATA, and the
 *  error's index is the first that does not. Elements are reduced first, so refuse unreduced ones
 *  when you parse a proof.
 */
ZKILN_API zkiln_status zkiln_merkle_verify(const zkiln_merkle_params *params, zkiln_view cap,
                                           const zkiln_merkle_openings *openings,
                                           const zkiln_matrix *shapes, uint64_t count,
                                           zkiln_error *error);

/** Computes SP1's commitment, compress(root, hash(log_height, width)), in one of its two schemes.
 *  With no stream and both digests in host memory it runs on the calling thread, and `device` may
 *  be NULL. */
ZKILN_API zkiln_status zkiln_merkle_sp1_commitment(zkiln_device *device, zkiln_merkle_scheme scheme,
                                                   zkiln_view commitment, zkiln_view root,
                                                   uint32_t log_height, uint32_t width,
                                                   const zkiln_options *options,
                                                   zkiln_error *error);

#endif
