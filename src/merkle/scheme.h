/* The schemes of params/merkle.def, as the rest of the library sees them. */
#ifndef ZK_MERKLE_SCHEME_LIST_H
#define ZK_MERKLE_SCHEME_LIST_H

#include "merkle/arguments.h"
#include "zkiln/merkle.h"

typedef struct {
    zkiln_merkle_scheme_info info;
    const char *instance;
    uint32_t block;       /* elements of a row between two permutations */
    uint32_t state_bytes; /* of the sponge */

    /* On the host: the hash of row 0 of a matrix, and merkle_compress. */
    zk_digest (*hash_row)(const uint8_t *elements, zk_grid matrix);
    zk_digest (*compress)(zk_digest left, zk_digest right);
    /* merkle_bind; NULL unless the scheme is one of SP1's. */
    void (*bind)(uint8_t *result, zk_layout result_at, const uint8_t *left, zk_layout left_at,
                 zk_digest right);
} zk_scheme;

#define ZK_MERKLE(instance, ...) extern const zk_scheme zk_scheme_##instance;
#include "params/merkle.def"
#undef ZK_MERKLE

/* NULL if there is no such scheme. */
const zk_scheme *zk_scheme_of(zkiln_merkle_scheme id);

#endif
