/* The fields that have transforms, and the host's arithmetic on their roots and shifts. */
#ifndef ZK_NTT_DOMAIN_H
#define ZK_NTT_DOMAIN_H

#include "src/field/field.h"
#include "src/ntt/ntt.h"

/* Elements are reduced, so that equal ones have the same bytes. */
typedef struct {
    const zk_field *field;
    uint32_t words;
    zk_element (*load)(const void *stored, bool montgomery);
    void (*store)(void *stored, zk_element a, bool montgomery);
    zk_element (*mul)(zk_element a, zk_element b);
    zk_element (*invert)(zk_element a);
} zk_ntt_field;

#define ZK_ROOT(instance, ...) extern const zk_ntt_field zk_ntt_field_##instance;
#include "params/roots.def"
#undef ZK_ROOT

/* That of the field, or of the prime field under it; NULL if it has no transforms. */
const zk_ntt_field *zk_ntt_field_of(zkiln_field field);

zk_element zk_element_of(const zk_ntt_field *field, uint64_t integer);

/* a^(2^count) */
zk_element zk_square_repeatedly(const zk_ntt_field *field, zk_element a, uint32_t count);

static inline bool zk_same_element(zk_element a, zk_element b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Checks the caller's parameters, and sets the order, root and shift of a transform from them. */
bool zk_read_domain(zk_outcome *outcome, zk_ntt *ntt, const zkiln_ntt_params *params);

#endif
