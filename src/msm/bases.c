#include "src/msm/shared.h"

#include <stdlib.h>

/* An entry of the sort has 31 bits for the index of a base, in whichever table. */
#define MAX_POINTS ((UINT64_C(1) << 31) - 1)

enum { POINTS };
enum { SUMS, PREFIXES, SHIFTED, CHECKED };

typedef struct {
    zk_job job;
    zkiln_bases bases;
} prepare_job;

void zk_msm_import(zk_call *call, const zk_group *group, const zk_msm_method *method,
                   zk_msm_destination to, zk_memory points, zk_point_layout points_at,
                   uint64_t count)
{
    const bool edwards = method == &zk_msm_edwards;
    const bool affine = points_at.format.coordinates == 2 && !points_at.format.check_subgroup;
    ZK_LAUNCH(call, zk_points_module(group), affine ? "points_import_affine" : "points_import",
              count, ZK_MEMORY(edwards ? to.scratch : to.bases), ZK_U32(edwards ? 0 : to.first),
              ZK_U32(method == &zk_msm_split), ZK_VALUE(points), ZK_VALUE(points_at), ZK_U32(count),
              ZK_MEMORY(zk_call_faults(call)));
    if (edwards)
        ZK_LAUNCH(call, ((zk_module){method->module, group->instance}), "edwards_import",
                  zk_msm_inverters(call->device, group, count), ZK_VALUE(to.bases),
                  ZK_U32(to.first), ZK_VALUE(to.scratch), ZK_U32(count));
}

static void plan_tables(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const zkiln_bases *bases = &((const prepare_job *)job)->bases;
    const uint64_t table_cost = (uint64_t)bases->table_bits * ZK_DOUBLE_COST + ZK_EXPORT_COST;
    plan->max_chunk =
        zk_group_step(call, bases->group,
                      zk_point_read_cost(call, job->operands[POINTS].view.form) +
                          bases->method->import_cost + (bases->tables - 1) * table_cost);
    plan->scratch[CHECKED].per_item = zk_msm_import_bytes(bases->group, bases->method);
    if (bases->tables > 1) {
        plan->scratch[SUMS].per_item = 4 * bases->group->coordinate_bytes;
        plan->scratch[PREFIXES].per_item = bases->group->coordinate_bytes;
        plan->scratch[SHIFTED].per_item = 2 * bases->group->coordinate_bytes;
    }
}

static void step_tables(zk_call *call, zk_job *job, const zk_step *step)
{
    const zkiln_bases *bases = &((const prepare_job *)job)->bases;
    const zk_group *group = bases->group;
    const zk_memory *scratch = step->scratch;
    zk_memory points = step->operands[POINTS].memory;
    zk_point_layout points_at =
        zk_point_layout_of(call, job->operands[POINTS].view.form, step->operands[POINTS].layout);
    for (uint64_t table = 0; table < bases->tables; table++) {
        if (table > 0) {
            zk_points_shift(call, group, scratch[SUMS], points, points_at, bases->table_bits,
                            step->count);
            points = scratch[SHIFTED];
            points_at = zk_affine_layout(group);
            zk_points_export(call, group, points, points_at, scratch[SUMS], scratch[PREFIXES],
                             step->count);
        }
        const zk_msm_destination to = {bases->buffer->memory, table * bases->count + step->first,
                                       scratch[CHECKED]};
        zk_msm_import(call, group, bases->method, to, points, points_at, step->count);
        points_at.format.check_subgroup = false;
    }
}

/* Chooses the tables, and returns their bytes. They take at most three quarters of the memory that
 * is left, so that there is room to use them. */
static uint64_t choose_tables(const zk_call *call, zkiln_bases *bases, uint64_t table_bytes)
{
    const zk_group *group = bases->group;
    const uint64_t bytes = bases->count * zk_msm_base_bytes(group, bases->method);
    table_bytes = zk_smaller(table_bytes, zk_smaller(zk_pool_available(call->device) / 4 * 3,
                                                     call->device->info.max_buffer_bytes));
    const uint64_t max_tables =
        bytes ? zk_smaller(table_bytes / bytes, MAX_POINTS / bases->count) : 1;
    const zk_msm_problem problem = {
        .group = group,
        .method = bases->method,
        .count = bases->count,
        .vectors = 1,
        .bits = group->is_whole_curve || zk_in_subgroup(bases->flags) ? group->scalar_bits : 257};
    bases->table_bits = zk_msm_choose_table_bits(call, problem, max_tables);
    bases->tables = (uint32_t)zk_divide_up(problem.bits, bases->table_bits);
    return bases->tables * bytes;
}

zkiln_bases *zk_bases_prepare(zk_call *call, const zk_group *group, zkiln_view points,
                              uint64_t table_bytes)
{
    prepare_job prepared = {
        .job = {.count = points.count, .plan = plan_tables, .step = step_tables},
        .bases = {.group = group,
                  .method = zk_in_subgroup(call->options.flags) && group->has_edwards
                                ? &zk_msm_edwards
                                : &zk_msm_xyzz,
                  .count = points.count,
                  .flags = call->options.flags}};
    prepared.job.operands[POINTS] = zk_operand_of_points(call, group, "points", points, ZK_READ);
    if (points.count > MAX_POINTS)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "points: the count is %" PRIu64 ", and the limit is 2^31 - 1", points.count);
    if (!zk_call_ok(call))
        return NULL;
    call->must_block = true;

    const uint64_t bytes = choose_tables(call, &prepared.bases, table_bytes);
    if (call->options.estimate) {
        zk_run(call, &prepared.job);
        *call->options.estimate += bytes;
        return NULL;
    }
    zkiln_bases *bases = zk_allocate(&call->outcome, 1, sizeof *bases);
    if (!bases)
        return NULL;
    prepared.bases.buffer = zk_buffer_create(&call->outcome, call->device, bytes);
    zk_run(call, &prepared.job);
    *bases = prepared.bases;
    if (zk_call_ok(call))
        return bases;
    zkiln_bases_destroy(bases);
    return NULL;
}

zkiln_status zkiln_bases_prepare(zkiln_device *device, zkiln_bases **bases, zkiln_group group,
                                 zkiln_view points, uint64_t table_bytes,
                                 const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    const zk_group *found = zk_group_of(&call.outcome, group);
    const bool shared = zk_call_shares(&call, NULL, 0) && points.place == ZKILN_PLACE_HOST;
    if (zk_require(&call.outcome, bases, "bases"))
        *bases = found && zk_require(&call.outcome, device, "device")
                     ? (shared ? zk_bases_replicate : zk_bases_prepare)(&call, found, points,
                                                                        table_bytes)
                     : NULL;
    return zk_call_end(&call, error);
}

zkiln_view zkiln_bases_view(zkiln_bases *bases, uint64_t first, uint64_t count)
{
    return (zkiln_view){.data = bases,
                        .offset = first,
                        .count = count,
                        .place = ZKILN_PLACE_BASES,
                        .form = ZKILN_FORM_AFFINE};
}

void zkiln_bases_destroy(zkiln_bases *bases)
{
    if (!bases)
        return;
    for (size_t i = 0; i < ZK_COUNT(bases->copies); i++) {
        if (bases->copies[i])
            zkiln_buffer_destroy(bases->copies[i]->buffer);
        free(bases->copies[i]);
    }
    zkiln_buffer_destroy(bases->buffer);
    zkiln_device_close(bases->owner);
    free(bases);
}
