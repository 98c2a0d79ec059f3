/* The Poseidon hash and permutation. The state has t = arity + 1 elements. */
#ifndef ZKILN_POSEIDON_H
#define ZKILN_POSEIDON_H

#include "field.h"

typedef enum zkiln_poseidon_preset {
    ZKILN_POSEIDON_NEPTUNE = 1, /* arities 2, 4, 8, 11, 16, 24 and 36 */
    ZKILN_POSEIDON_NEPTUNE_STRENGTHENED = 2,
    ZKILN_POSEIDON_ICICLE_BN254 = 3, /* arities 2, 4, 8 and 11 */
    ZKILN_POSEIDON_ICICLE_BW6_761 = 4,
    ZKILN_POSEIDON_ICICLE_GRUMPKIN = 5,
    ZKILN_POSEIDON_CIRCOMLIB = 6 /* arities 1 to 16 */
} zkiln_poseidon_preset;

typedef struct zkiln_poseidon_info {
    const char *name; /* such as "neptune" */
    zkiln_field field;
} zkiln_poseidon_info;

/** Describes a preset; NULL if there is no such preset. They count up from 1. */
ZKILN_API const zkiln_poseidon_info *zkiln_poseidon_describe(zkiln_poseidon_preset preset);

/** How the constants of F full and R partial rounds are listed. */
typedef enum zkiln_poseidon_listing {
    /* t constants for each round, then the matrix M by rows: (F + R + t) t elements. A round adds
     * its constants, applies the S-boxes, and replaces the state s by M s. */
    ZKILN_POSEIDON_PLAIN = 1,
    /* The table of ICICLE and neptune: F t + R constants; M and the matrix before the sparse ones,
     * each by columns; and 2t - 1 entries for each partial round: (F + 2R + 2t) t elements. */
    ZKILN_POSEIDON_OPTIMIZED = 2
} zkiln_poseidon_listing;

/** An instance of Poseidon, in full. Nothing checks that it is secure. */
typedef struct zkiln_poseidon_instance {
    zkiln_field field;       /* any prime field */
    uint32_t exponent;       /* of the S-box: at least 3, and coprime to p - 1 */
    uint32_t full_rounds;    /* even, from 2 to 64; half of them come before the partial rounds */
    uint32_t partial_rounds; /* at most 1024; their S-box is on element 0 */
    zkiln_poseidon_listing listing;
    zkiln_view constants; /* in host memory */
    uint64_t reserved[4]; /* must be zero */
} zkiln_poseidon_instance;

/** The tag that a hash starts from in element 0 of the state, and the element that is its digest.
 */
typedef enum zkiln_poseidon_domain {
    ZKILN_DOMAIN_PRESET = 0,          /* MERKLE, but for circomlib the tag 0 and element 0 */
    ZKILN_DOMAIN_MERKLE = 1,          /* 2^arity - 1, and element 1 */
    ZKILN_DOMAIN_CONSTANT_LENGTH = 2, /* length * 2^64, and element 1: neptune's ConstantLength */
    ZKILN_DOMAIN_CUSTOM = 3           /* `tag` and `digest_lane` */
} zkiln_poseidon_domain;

typedef struct zkiln_poseidon_params {
    zkiln_poseidon_preset preset; /* 0 with an instance */
    uint32_t arity;               /* with an instance, from 1 to 39 */
    zkiln_poseidon_domain domain; /* with an instance, not PRESET */
    /* Elements in a message; 0 means the arity. CONSTANT_LENGTH and CUSTOM take others, up to 4096.
     * Each block is added to elements 1 and up, and a short last one clears those after it. */
    uint32_t length;
    const zkiln_poseidon_instance *instance; /* the caller's own, in place of a preset */
    zkiln_view tag;                          /* for CUSTOM: one element in host memory */
    uint64_t digest_lane;                    /* for CUSTOM: from 0 to the arity */
    uint64_t reserved[6];                    /* must be zero */
} zkiln_poseidon_params;

/** A hasher: one instance of Poseidon, with its constants derived and on the device. */
typedef struct zkiln_poseidon zkiln_poseidon;

/** Creates a hasher, which keeps no pointer to its parameters. With a NULL device it runs on the
 *  calling thread, takes only host views and ignores options, which suits a verifier.
 *
 *  Any plain constants work. An optimized table is refused unless its last two parts are those that
 *  its M gives. So is a message that would take over 2^21 products. On failure *hasher is NULL.
 */
ZKILN_API zkiln_status zkiln_poseidon_create(zkiln_device *device, zkiln_poseidon **hasher,
                                             const zkiln_poseidon_params *params,
                                             zkiln_error *error);

/** Reads out a hasher's instance, a preset's too. Set `listing` and `constants`; it sets the rest.
 *
 *  If constants.data is NULL, it sets constants.count to the room that they need instead of writing
 *  them. There is no optimized table if M is singular, or is so without its first row and column.
 */
ZKILN_API zkiln_status zkiln_poseidon_export(const zkiln_poseidon *hasher,
                                             zkiln_poseidon_instance *instance, zkiln_error *error);

/** Hashes a batch of messages. `inputs` holds digests.count messages, one after another. */
ZKILN_API zkiln_status zkiln_poseidon_hash(const zkiln_poseidon *hasher, zkiln_view digests,
                                           zkiln_view inputs, const zkiln_options *options,
                                           zkiln_error *error);

/** Permutes a batch of states. Both views hold the same multiple of arity + 1 elements, and may be
 *  the very same items, in a buffer too. */
ZKILN_API zkiln_status zkiln_poseidon_permute(const zkiln_poseidon *hasher, zkiln_view results,
                                              zkiln_view states, const zkiln_options *options,
                                              zkiln_error *error);

ZKILN_API void zkiln_poseidon_destroy(zkiln_poseidon *hasher);

#endif
