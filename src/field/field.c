#include "src/field/field.h"

const zk_field *zk_field_of(zkiln_field id)
{
    static const zk_field *const fields[] = {
#define ZK_FIELD(instance, id, ...) [id] = &zk_field_##instance,
#define ZK_QUARTIC ZK_FIELD
#include "params/extensions.def"
#include "params/fields.def"
    };
    return (size_t)id < ZK_COUNT(fields) ? fields[id] : NULL;
}

const zkiln_field_info *zkiln_field_describe(zkiln_field field)
{
    return zk_field_of(field) ? &zk_field_of(field)->info : NULL;
}

const zk_field *zk_require_field(zk_call *call, zkiln_field id)
{
    const zk_field *field = zk_field_of(id);
    if (!field)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT, "field: %d is not a zkiln_field", (int)id);
    return field;
}

uint32_t zk_field_input_bytes(const zk_field *field, zkiln_view view)
{
    const uint32_t base_bytes = field->info.bytes / field->info.degree;
    return view.size == base_bytes ? base_bytes : field->info.bytes;
}

zk_operand zk_field_operand(zk_call *call, const zk_field *field, const char *name, zkiln_view view,
                            uint32_t access)
{
    const uint32_t bytes =
        access == ZK_READ ? zk_field_input_bytes(field, view) : field->info.bytes;
    return zk_operand_of_elements(&call->outcome, call->device, name, view, access, bytes);
}

zk_operand zk_field_each_or_all(zk_call *call, const zk_field *field, const char *name,
                                zkiln_view view, uint64_t count)
{
    zk_operand operand = zk_field_operand(call, field, name, view, ZK_READ);
    if (view.count == 1)
        operand.per_item = 0;
    else if (view.count != count)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "%s: the count is %" PRIu64 ", and must be %" PRIu64 "%s", name, view.count,
                  count, count == 1 ? "" : " or 1");
    return operand;
}

zk_span zk_field_span(const zk_job *job, const zk_step *step, size_t operand)
{
    zk_span span = step->operands[operand];
    if (job->operands[operand].view.count == 1)
        span.layout.stride = 0;
    return span;
}

zk_span zk_field_scratch(const zk_field *field, zk_memory memory)
{
    const uint32_t bytes = field->info.bytes;
    return (zk_span){.memory = memory,
                     .layout = {.stride = bytes, .size = bytes, .montgomery = true}};
}

uint64_t zk_field_step(const zk_call *call, const zk_job *job, uint64_t item_bytes)
{
    const uint64_t bytes = zk_device_step(call->device, zk_job_streams(job) ? 1 << 19 : 1 << 24);
    return zk_larger(zk_smaller(bytes, UINT32_MAX) / zk_larger(item_bytes, 1), 1);
}

uint64_t zk_inverting_items(const zkiln_device *device, uint64_t count)
{
    return zk_smaller(count, 4 * (uint64_t)zk_device_lanes(device));
}
