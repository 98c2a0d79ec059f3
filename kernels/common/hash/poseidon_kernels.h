/* The kernels of a Poseidon module. It defines POSEIDON_ROOM, the most elements in a state, and
 * POSEIDON_GROUPS, which share a compute unit. It may fix POSEIDON_WIDTH and POSEIDON_EXPONENT, and
 * set POSEIDON_ROWS. */
#include "instance.h"

#include "hash/poseidon.h"

/* A static assertion, which OpenCL C lacks. */
typedef char
    coefficients_fit[sizeof(fp_coefficient) <= ZK_POSEIDON_COEFFICIENT_BYTES(sizeof(fp)) ? 1 : -1];

ZK_FN ZK_GLOBAL fp_coefficient *coefficients_in(ZK_GLOBAL u8 *table, zk_poseidon_shape shape)
{
    return (ZK_GLOBAL fp_coefficient *)(table + zk_poseidon_addend_bytes(shape, sizeof(fp)));
}

/* Fills a table from `count` elements: its addends, and then the values of its coefficients. */
ZK_KERNEL void poseidon_prepare(ZK_GLOBAL u8 *table, ZK_GLOBAL const fp *elements, u32 count,
                                zk_poseidon_shape shape)
{
    const u32 i = zk_global_id();
    if (i < shape.addend_count)
        ((ZK_GLOBAL fp *)table)[i] = elements[i];
    else if (i < count)
        fp_coefficient_set(coefficients_in(table, shape) + i - shape.addend_count, elements[i]);
}

/* A work-item for each message or state. */
ZK_KERNEL_PACKED(POSEIDON_GROUPS)
void poseidon(ZK_GLOBAL u8 *results, ZK_GLOBAL const u8 *inputs, ZK_GLOBAL u8 *table,
              zk_poseidon_batch given)
{
    zk_poseidon_batch batch = given;
#ifdef POSEIDON_WIDTH
    batch.shape.width = POSEIDON_WIDTH;
#endif
#ifdef POSEIDON_EXPONENT
    batch.shape.exponent = POSEIDON_EXPONENT;
#endif
    ZK_GLOBAL const fp_coefficient *coefficients = coefficients_in(table, batch.shape);
    FP_DECLARE_WARP(warp, coefficients + ZK_POSEIDON_INVERSE_RADIX);
    fp state[POSEIDON_ROOM];
    fp_term terms[POSEIDON_ROOM];
    const poseidon_work work = {
        warp, (ZK_GLOBAL const fp *)table, coefficients, state, terms, POSEIDON_ROOM};
    poseidon_run(results, inputs, work, batch, zk_global_id());
}
