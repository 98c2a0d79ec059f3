/* The fields of params/fields.def and extensions.def, as the rest of the library sees them. */
#ifndef ZK_FIELD_FIELD_H
#define ZK_FIELD_FIELD_H

#include "src/runtime/job.h"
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

/* The same for the argument `field` of a call, which is refused if there is none. */
const zk_field *zk_require_field(zk_call *call, zkiln_field id);

/* The bytes of an item of an input: those of the field's elements, or of its base field's. */
uint32_t zk_field_input_bytes(const zk_field *field, zkiln_view view);

/* An operand of a call's elements. An input may be of the base field. */
zk_operand zk_field_operand(zk_call *call, const zk_field *field, const char *name, zkiln_view view,
                            uint32_t access);

/* An input with an element for each of `count` items, or with one that they all share. */
zk_operand zk_field_each_or_all(zk_call *call, const zk_field *field, const char *name,
                                zkiln_view view, uint64_t count);

/* Where a step finds such an input: a shared element has a stride of 0. */
zk_span zk_field_span(const zk_job *job, const zk_step *step, size_t operand);

/* Packed elements in Montgomery form, as scratch holds them. */
zk_span zk_field_scratch(const zk_field *field, zk_memory memory);

/* The items in a step of a job that costs a few products for every element. */
uint64_t zk_field_step(const zk_call *call, const zk_job *job, uint64_t item_bytes);

/* map.c: enqueues any operation but the inversion, on at most 2^31 elements. */
void zk_field_enqueue_map(zk_call *call, const zk_field *field, zkiln_field_op op, zk_span results,
                          zk_span a, zk_span b, uint64_t count);

/* The work-items for inverting `count` elements in batches. Each pays for one true inversion, so
 * there are only as many as keep the device busy. */
uint64_t zk_inverting_items(const zkiln_device *device, uint64_t count);

#endif
