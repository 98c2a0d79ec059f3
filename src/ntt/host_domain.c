/* The host's arithmetic in one field that has transforms. */
#include "instance.h"

#include "src/ntt/domain.h"
#include "src/runtime/per_instance.h"

_Static_assert(sizeof(fp) <= sizeof(zk_element), "the field is too large for transforms");

static fp unpack(const void *bytes)
{
    fp a;
    memcpy(&a, bytes, sizeof a);
    return a;
}

static zk_element pack(fp a)
{
    zk_element packed = {0};
    a = fp_normalize(a);
    memcpy(&packed, &a, sizeof a);
    return packed;
}

static zk_element load(const void *stored, bool montgomery)
{
    return pack(fp_from_stored(unpack(stored), montgomery));
}

static void store(void *stored, zk_element a, bool montgomery)
{
    const fp value = fp_to_stored(unpack(&a), montgomery);
    memcpy(stored, &value, sizeof value);
}

static zk_element mul(zk_element a, zk_element b)
{
    return pack(fp_mul(unpack(&a), unpack(&b)));
}

static zk_element invert(zk_element a)
{
    return pack(fp_inverse(unpack(&a)));
}

const zk_ntt_field ZK_INSTANCE_SYMBOL(zk_ntt_field_) = {
    &ZK_INSTANCE_SYMBOL(zk_field_), sizeof(fp) / sizeof(uint32_t), load, store, mul, invert};
