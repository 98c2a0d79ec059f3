/* The descriptor of one field. */
#include "instance.h"

#include "src/field/field.h"
#include "src/runtime/per_instance.h"

static const uint32_t modulus[] = {FP_MODULUS};

const zk_field ZK_INSTANCE_SYMBOL(zk_field_) = {
    .info = {INSTANCE_NAME, FP_BITS, sizeof(fp), (const uint8_t *)modulus},
    .instance = ZK_STRING(INSTANCE),
};
