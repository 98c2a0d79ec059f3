/* What Poseidon needs from each field on the host. Arrays of its elements are passed as `void *`.
 *
 * The *plain constants* of an instance are as ZKILN_POSEIDON_PLAIN lists them, in Montgomery form.
 */
#ifndef ZK_HASH_POSEIDON_FIELD_H
#define ZK_HASH_POSEIDON_FIELD_H

#include "hash/poseidon_shape.h"
#include "src/field/field.h"
#include "src/runtime/view.h"
#include "zkiln/poseidon.h"

/* How a family of presets draws its constants. */
typedef enum {
    FAMILY_NEPTUNE,  /* M[i][j] = 1 / (i + j + t) */
    FAMILY_CIRCOMLIB /* M[i][j] = 1 / (x[i] + y[j]), from draws that follow the round constants */
} zk_poseidon_family;

/* An integer of any size that the domains need, or else the caller's element. */
typedef struct {
    uint32_t words[3];
    zk_operand given;
} zk_poseidon_tag;

typedef struct {
    const zk_field *field;
    /* Two ways to get the plain constants: a preset's, and the caller's. */
    void (*draw)(void *plain, zk_poseidon_shape shape, zk_poseidon_family family,
                 uint32_t draw_bits);
    bool (*read)(zk_outcome *outcome, void *plain, zk_poseidon_shape shape,
                 zkiln_poseidon_listing listing, const zk_operand *constants);
    bool (*write)(zk_outcome *outcome, const void *plain, zk_poseidon_shape shape,
                  zkiln_poseidon_listing listing, const zk_operand *constants);
    /* Completes the shape, and gives the addends and then the values of the coefficients, for the
     * caller to free; NULL on failure. */
    void *(*derive)(zk_outcome *outcome, zk_poseidon_shape *shape, const void *plain,
                    const zk_poseidon_tag *tag);
    /* The kernel, on the host, with what `derive` gave. */
    void (*run)(uint8_t *results, const uint8_t *inputs, const void *table,
                zk_poseidon_batch batch);
} zk_poseidon_field;

static inline uint32_t zk_poseidon_rounds(zk_poseidon_shape shape)
{
    return 2 * shape.half_rounds + shape.partial_rounds;
}

static inline uint32_t zk_poseidon_listing_count(zk_poseidon_shape shape,
                                                 zkiln_poseidon_listing listing)
{
    const uint32_t more = listing == ZKILN_POSEIDON_PLAIN ? 0 : shape.partial_rounds + shape.width;
    return (zk_poseidon_rounds(shape) + shape.width + more) * shape.width;
}

static inline uint32_t zk_poseidon_coefficient_count(zk_poseidon_shape shape)
{
    return zk_poseidon_matrix_start(shape.width,
                                    shape.recurrent ? ZK_POSEIDON_MATRICES : ZK_POSEIDON_MDS + 1);
}

#endif
