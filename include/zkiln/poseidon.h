/* The Poseidon hash and permutation. The state has arity + 1 elements. */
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

/** The tag that a hash starts from in element 0 of the state. The digest is element 1. */
typedef enum zkiln_poseidon_domain {
    /* The preset's own: MERKLE, but for circomlib the tag 0, with element 0 as the digest. */
    ZKILN_DOMAIN_PRESET = 0,
    ZKILN_DOMAIN_MERKLE = 1,         /* 2^arity - 1 */
    ZKILN_DOMAIN_CONSTANT_LENGTH = 2 /* length * 2^64, as neptune's ConstantLength */
} zkiln_poseidon_domain;

typedef struct zkiln_poseidon_params {
    zkiln_poseidon_preset preset;
    uint32_t arity;
    zkiln_poseidon_domain domain;
    /* Elements in a message; 0 means the arity. Only CONSTANT_LENGTH takes others, up to 4096. */
    uint32_t length;
    uint64_t reserved[6]; /* must be zero */
} zkiln_poseidon_params;

/** A hasher: one instance of Poseidon, with its constants derived and on the device. */
typedef struct zkiln_poseidon zkiln_poseidon;

/** Creates a hasher. With a NULL device it runs on the calling thread, takes only host views and
 *  ignores options, which suits a verifier. On failure *hasher is NULL. */
ZKILN_API zkiln_status zkiln_poseidon_create(zkiln_device *device, zkiln_poseidon **hasher,
                                             const zkiln_poseidon_params *params,
                                             zkiln_error *error);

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
