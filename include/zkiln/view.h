/* Views: where an operand lies, and how its bytes are to be read. */
#ifndef ZKILN_VIEW_H
#define ZKILN_VIEW_H

#include "status.h"

typedef struct zkiln_buffer zkiln_buffer;

/** How one item is stored. There is no default, since a wrong guess would give a wrong answer.
 *
 *  Integers are little-endian unless stated. Montgomery form is v * R mod p, where R is 2 to the
 *  power of the element's size in bits. An element of Fq2 is c0, then c1.
 */
typedef enum zkiln_form {
    ZKILN_FORM_BYTES = 1, /* uninterpreted bytes */
    ZKILN_FORM_PLAIN = 2, /* an integer, or a field element as its value */
    ZKILN_FORM_MONTGOMERY = 3,

    /* Points in memory. The coordinates are in Montgomery form. */
    ZKILN_FORM_AFFINE = 4,      /* x, y; infinity is (0, 0): blst, gnark, halo2curves, snarkjs */
    ZKILN_FORM_FLAG01 = 5,      /* x, y, an infinity byte, 7 of padding: snarkVM, arkworks 0.3 */
    ZKILN_FORM_FLAG00 = 6,      /* the same, but infinity is written (0, 0): arkworks 0.4, 0.5 */
    ZKILN_FORM_PACKED01 = 7,    /* x, y; any x = 0 is infinity, written (0, 1): snarkVM 0.9.4 */
    ZKILN_FORM_JACOBIAN = 8,    /* (X / Z^2, Y / Z^3); written as (x, y, 1) or (0, 1, 0) */
    ZKILN_FORM_HOMOGENEOUS = 9, /* (X / Z, Y / Z); written likewise */
    ZKILN_FORM_XYZZ = 10,       /* (X / ZZ, Y / ZZZ); written as (x, y, 1, 1) or (1, 1, 0, 0) */

    /* Serialized points. The coordinates are plain; _C holds x alone, and _U holds x, y. */
    ZKILN_FORM_PLAIN_AFFINE = 11, /* x, y with no flags; infinity is (0, 0) */
    ZKILN_FORM_ZCASH_C = 12,      /* big-endian, BLS12 curves: ZCash, blst, EIP-4844, gnark */
    ZKILN_FORM_ZCASH_U = 13,
    ZKILN_FORM_GNARK_C = 14, /* big-endian, BN254 only: gnark */
    ZKILN_FORM_GNARK_U = 15,
    ZKILN_FORM_SNARKJS_C = 16, /* big-endian */
    ZKILN_FORM_ARK_C = 17,     /* arkworks and snarkVM */
    ZKILN_FORM_ARK_U = 18,
    ZKILN_FORM_SNARKVM_U = 19 /* snarkVM and its setup files */
} zkiln_form;

typedef enum zkiln_place {
    ZKILN_PLACE_HOST = 0,   /* `data` is an address, with any alignment */
    ZKILN_PLACE_BUFFER = 1, /* `data` is a zkiln_buffer */
    ZKILN_PLACE_BASES = 2   /* made by zkiln_bases_view */
} zkiln_place;

/** `count` items, of which item i starts `offset + i * stride` bytes into `data`.
 *
 *  The operation knows what an item is (a scalar, a point, a digest), and the form gives its size.
 *  Bytes between the items are neither used nor changed. Make a view with one of the functions
 *  below, then set `stride` or `size` if you need them.
 *
 *  An output in host memory may overlap the inputs: it is then written only once nothing can fail.
 *  An output in a buffer may not, unless the operation says so.
 */
typedef struct zkiln_view {
    void *data;
    uint64_t offset;
    uint64_t count;  /* at most 2^48 */
    uint64_t stride; /* 0 when the items follow each other; otherwise at least their size */
    uint64_t size;   /* bytes in an item, where an operation lets you choose; otherwise 0 */
    zkiln_place place;
    zkiln_form form;
    uint64_t reserved[4]; /* must be zero */
} zkiln_view;

/** How the elements of a matrix follow each other. There is no default. */
typedef enum zkiln_major {
    ZKILN_ROW_MAJOR = 1,   /* element (i, j) is item i * width + j: Plonky3 */
    ZKILN_COLUMN_MAJOR = 2 /* element (i, j) is item j * height + i: SP1, boojum */
} zkiln_major;

/** `height` rows of `width` elements. The view holds exactly height * width items. */
typedef struct zkiln_matrix {
    zkiln_view elements;
    uint64_t height;
    uint64_t width;
    zkiln_major major;
    uint32_t reserved[5]; /* must be zero */
} zkiln_matrix;

/* Without this, gcc warns that a view of an output that is not yet initialized reads it. */
#if defined(__GNUC__) && __GNUC__ >= 11
#define ZKILN_DOES_NOT_READ(argument) __attribute__((access(none, argument)))
#else
#define ZKILN_DOES_NOT_READ(argument)
#endif

/** Packed items in host memory. The library writes to them only where the view is an output. */
ZKILN_API zkiln_view zkiln_host_view(const void *data, uint64_t count, zkiln_form form)
    ZKILN_DOES_NOT_READ(1);

/** Packed items in a device buffer, from byte `offset` on. */
ZKILN_API zkiln_view zkiln_buffer_view(zkiln_buffer *buffer, uint64_t offset, uint64_t count,
                                       zkiln_form form);

/** The form's name, such as "mem-flag01"; NULL if there is no such form. They count up from 1. */
ZKILN_API const char *zkiln_form_name(zkiln_form form);

#endif
