/* A Poseidon hasher, as the files that make and run it see it. */
#ifndef ZK_HASH_POSEIDON_HASHER_H
#define ZK_HASH_POSEIDON_HASHER_H

#include "src/hash/poseidon.h"
#include "src/hash/poseidon_field.h"

/* What the caller's parameters ask for. */
typedef struct {
    zkiln_field field;
    const zk_poseidon_field *arithmetic;
    zk_poseidon_shape shape;
    zk_poseidon_tag tag;
    /* A preset's constants are drawn, and the caller's are read. */
    zk_poseidon_family family;
    uint32_t draw_bits;
    zkiln_poseidon_listing listing;
    zk_operand constants;
} zk_poseidon_recipe;

struct zkiln_poseidon {
    atomic_uint references;
    zkiln_field field;
    const zk_poseidon_field *arithmetic;
    zk_module module;
    zk_poseidon_shape shape;
    void *plain_constants;
    /* The kernel's tables are in one of these two, and `device` is NULL with the first. */
    void *host_table;
    zkiln_buffer *device_tables[ZKILN_MAX_MEMBERS]; /* by position; a member may lack its own */
    zkiln_device *device;
};

/* poseidon_params.c: checks the parameters. */
bool zk_poseidon_recipe_of(zk_outcome *outcome, zk_poseidon_recipe *recipe,
                           const zkiln_poseidon_params *params);

/* Checks an instance's listing, and that its constants have the count that this takes. An output
 * with no memory is no operand. */
zk_operand zk_poseidon_constants_of(zk_outcome *outcome, const zkiln_poseidon_instance *instance,
                                    zk_poseidon_shape shape, uint32_t access, uint32_t bytes);

/* poseidon_hasher.c: the field products in one hash, or in one permutation if the length is 0. */
uint64_t zk_poseidon_products(zk_poseidon_shape shape);

#endif
