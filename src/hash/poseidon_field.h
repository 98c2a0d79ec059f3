/* What Poseidon needs from each of its fields on the host. */
#ifndef ZK_HASH_POSEIDON_FIELD_H
#define ZK_HASH_POSEIDON_FIELD_H

#include "hash/poseidon_shape.h"
#include "src/field/field.h"
#include "src/runtime/outcome.h"

/* How a family of presets draws its constants. */
typedef enum {
    FAMILY_NEPTUNE,  /* M[i][j] = 1 / (i + j + t) */
    FAMILY_CIRCOMLIB /* M[i][j] = 1 / (x[i] + y[j]), from draws that follow the round constants */
} zk_poseidon_family;

/* All that a table of constants depends on. */
typedef struct {
    zk_poseidon_shape shape;
    zk_poseidon_family family;
    uint32_t draw_bits;
    uint64_t tag[2]; /* the low half first */
    bool scaled;     /* which layout of hash/poseidon_shape.h */
} zk_poseidon_recipe;

typedef struct {
    const zk_field *field;
    /* The table, for the caller to free; NULL on failure. */
    void *(*derive)(zk_outcome *outcome, const zk_poseidon_recipe *recipe, uint64_t *bytes);
    /* The kernel poseidon_wide, on the host. */
    void (*run)(uint8_t *results, const uint8_t *inputs, const void *table,
                zk_poseidon_batch batch);
} zk_poseidon_field;

#endif
