/* The descriptor of one field. FP_ID, FP_BITS and FP_MODULUS are those of its prime field. */
#include "instance.h"

#include "src/field/field.h"
#include "src/runtime/per_instance.h"

static const uint32_t modulus[sizeof(fp) / sizeof(uint32_t)] = {FP_MODULUS};

const zk_field ZK_INSTANCE_SYMBOL(zk_field_) = {
    .info = {INSTANCE_NAME, FP_BITS, sizeof(fp), (const uint8_t *)modulus, FP_DEGREE, FP_NONRESIDUE,
             FP_ID},
    .instance = ZK_STRING(INSTANCE),
};
