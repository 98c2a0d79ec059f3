/* The descriptor of one scheme, with its hashes as the host runs them. */
#include "instance.h"

#include "merkle/scheme.h"
#include "src/merkle/scheme.h"
#include "src/runtime/per_instance.h"

static zk_digest hash_row(const uint8_t *elements, zk_grid matrix)
{
    zk_digest digest;
    merkle_absorb(&digest, NULL, elements, (zk_absorption){matrix, .rows = 1, .ends = true}, 0);
    return digest;
}

const zk_scheme ZK_INSTANCE_SYMBOL(zk_scheme_) = {
    .info = {INSTANCE_NAME, ELEMENT_ID, CELL_ID, MERKLE_DIGEST_CELLS},
    .instance = ZK_STRING(INSTANCE),
    .block = MERKLE_BLOCK,
    .state_bytes = sponge_WIDTH * sizeof(cell),
    .hash_row = hash_row,
    .compress = merkle_compress,
    .bind = MERKLE_RULES == MERKLE_SP1 ? merkle_bind : NULL,
};
