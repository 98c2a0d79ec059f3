/* The fields of params/fields.def and extensions.def, as the rest of the library sees them. */
#ifndef ZK_FIELD_FIELD_H
#define ZK_FIELD_FIELD_H

#include "zkiln/field.h"

typedef struct {
    zkiln_field_info info;
    const char *instance;
} zk_field;

#define ZK_FIELD(instance, ...) extern const zk_field zk_field_##instance;
#define ZK_QUARTIC ZK_FIELD
#include "params/extensions.def"
#include "params/fields.def"
#undef ZK_QUARTIC
#undef ZK_FIELD

/* NULL if there is no such field. */
const zk_field *zk_field_of(zkiln_field id);

/* The zkiln_field of each instance, for the lists of presets that name one. */
enum {
#define ZK_FIELD(instance, id, ...) zk_field_id_##instance = (id),
#include "params/fields.def"
#undef ZK_FIELD
};

/* The work-items for inverting `count` elements in batches. Each pays for one true inversion, so
 * there are only as many as keep the device busy. */
uint64_t zk_inverting_items(const zkiln_device *device, uint64_t count);

#endif
