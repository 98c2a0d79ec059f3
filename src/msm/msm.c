/* Multi-scalar multiplication by Pippenger's bucket method.
 *
 * A call is one or more passes, each a job over the scalars of some of the vectors. A step sorts
 * the digits of its chunk by bucket, and adds their bases to the buckets, which last for the whole
 * pass. The finish folds the buckets into bit sums, and those into the results.
 */
#include "curve/digits.h"
#include "src/msm/shared.h"
#include "src/msm/sort.h"

#include <stdlib.h>

enum { RESULTS, BASES, SCALARS };
enum { SUMS = ZK_SORT_SCRATCH, BIT_SUMS, IMPORTED, EVEN_PAIRS, ODD_PAIRS };
/* Edwards form has no pairs. */
enum { CHECKED = EVEN_PAIRS };

/* Host data goes in at least this many chunks, so that few copies are not hidden by a step. */
enum { CHUNKS_OF_BASES = 8, CHUNKS_OF_SCALARS = 4, MIN_STREAMED_CHUNK = 1 << 18 };

typedef struct {
    zk_job job;
    zk_msm_problem problem;
    zk_operand results, scalars; /* of the whole call */
    uint64_t length;             /* of a vector, of which the job may take a part */
    const zkiln_bases *prepared; /* NULL unless the bases are */
    uint64_t first_prepared;
    bool fold; /* the bases are in the subgroup, so that scalars may be reduced */
    bool finish_on_host;
    uint32_t max_accumulators;
    zk_msm_shape shape;
} msm_job;

static zk_module buckets_module(const msm_job *msm)
{
    return (zk_module){msm->problem.method->module, msm->problem.group->instance};
}

static uint64_t sum_bytes(const msm_job *msm)
{
    return 4 * (uint64_t)msm->problem.group->coordinate_bytes;
}

/* What this pass takes of an operand that has `per_vector` items for each vector. */
static zk_operand share_of_pass(const msm_job *msm, zk_operand whole, uint64_t per_vector)
{
    const uint64_t done = msm->results.view.count - msm->problem.vectors;
    whole.view.offset += done * per_vector * whole.view.stride;
    whole.view.count = msm->shape.vectors * per_vector;
    return whole;
}

static void plan_pass(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    msm_job *msm = (msm_job *)job;
    const zk_group *group = msm->problem.group;
    const zk_msm_shape *shape = &msm->shape;
    msm->shape = zk_msm_choose_shape(call, &msm->problem, allowance);
    job->operands[RESULTS] =
        msm->finish_on_host ? (zk_operand){0} : share_of_pass(msm, msm->results, 1);
    job->operands[SCALARS] = share_of_pass(msm, msm->scalars, msm->length);
    job->operands[SCALARS].rows = job->progress.weight = shape->vectors;

    plan->max_chunk = zk_msm_step_size(call, &msm->problem, shape);
    if (!msm->prepared) {
        const uint64_t cost = zk_point_read_cost(call, job->operands[BASES].view.form);
        plan->max_chunk = zk_smaller(plan->max_chunk, zk_group_step(call, group, cost));
        plan->scratch[CHECKED].per_item = zk_msm_import_bytes(group, msm->problem.method);
        plan->scratch[IMPORTED].per_item =
            shape->tables * zk_msm_base_bytes(group, msm->problem.method);
    }
    if (msm->problem.max_step) {
        plan->max_chunk = zk_smaller(plan->max_chunk, msm->problem.max_step);
        /* A quarter of a step still lasts as long as the copy of the next one's scalars. */
        if (!zk_on_host(&job->operands[BASES]))
            plan->short_start = zk_larger(plan->max_chunk / 4, MIN_STREAMED_CHUNK);
    }

    const uint64_t rows = zk_msm_rows(shape);
    const uint64_t buckets = zk_msm_bucket_count(*shape);
    const uint64_t most_entries = rows * zk_smaller(job->count, plan->max_chunk);
    /* At most an eighth of the memory goes to spare points. */
    msm->max_accumulators = zk_msm_accumulators(
        call->device, zk_smaller(most_entries, zk_divide_up(allowance, 8 * sum_bytes(msm))));
    plan->scratch[SUMS].fixed = (buckets + msm->max_accumulators) * sum_bytes(msm);
    plan->scratch[BIT_SUMS].fixed =
        (uint64_t)shape->vectors * shape->sets * shape->window * sum_bytes(msm);
    for (uint32_t level = 0; level < zk_smaller(shape->levels, 2); level++) {
        const uint64_t bytes = 2 * group->coordinate_bytes >> (level + 1); /* for an entry */
        plan->scratch[EVEN_PAIRS + level].fixed = zk_msm_padding(shape) * bytes;
        plan->scratch[EVEN_PAIRS + level].per_item = rows * bytes;
    }
    zk_msm_plan_sort(call->device, shape, plan);
}

/* Adds the bases of the sorted entries to their buckets. */
static void add_entries(zk_call *call, const msm_job *msm, const zk_step *step, zk_memory bases)
{
    const zk_group *group = msm->problem.group;
    const zk_msm_shape *shape = &msm->shape;
    const zk_memory *scratch = step->scratch;
    uint64_t entries = zk_msm_rows(shape) * step->count;
    const uint64_t stretches = zk_msm_stretches(call, group, entries);
    for (uint32_t level = 0; level < shape->levels; level++) {
        const zk_memory pairs = scratch[EVEN_PAIRS + level % 2];
        entries = zk_divide_up(entries, 2);
        if (stretches > 1)
            zk_call_checkpoint(call);
        ZK_LAUNCH(call, ((zk_module){"msm_pairs", group->instance}), "msm_add_pairs",
                  zk_msm_inverters(call->device, group, entries), ZK_VALUE(pairs), ZK_VALUE(bases),
                  ZK_VALUE(scratch[ZK_SORT_ENTRIES]), ZK_VALUE(scratch[ZK_SORT_COUNTERS]),
                  ZK_VALUE(level));
        bases = pairs;
    }

    const uint32_t buckets = zk_msm_bucket_count(*shape);
    const uint64_t size = call->device->can.group_size;
    const uint64_t items = /* whole groups */
        zk_smaller(zk_msm_accumulators(call->device, entries), msm->max_accumulators);
    const uint64_t per_launch = size * zk_divide_up(items, size * stretches);
    for (uint64_t first = 0; first < items; first += per_launch) {
        if (stretches > 1)
            zk_call_checkpoint(call);
        ZK_LAUNCH(call, buckets_module(msm), "msm_accumulate",
                  zk_smaller(per_launch, items - first), ZK_VALUE(scratch[SUMS]), ZK_VALUE(bases),
                  ZK_VALUE(scratch[ZK_SORT_ENTRIES]), ZK_VALUE(scratch[ZK_SORT_STARTS]),
                  ZK_VALUE(scratch[ZK_SORT_COUNTERS]), ZK_VALUE(buckets), ZK_VALUE(shape->levels),
                  ZK_U32(step->first == 0), ZK_U32(first), ZK_U32(items));
    }
    /* A bucket has at most a piece for each work-item, and for each of its entries. */
    for (uint64_t span = 1; span < zk_smaller(items, step->count * shape->tables);
         span *= ZK_MSM_MERGE_FAN)
        ZK_LAUNCH(call, buckets_module(msm), "msm_merge", items, ZK_VALUE(scratch[SUMS]),
                  ZK_VALUE(scratch[ZK_SORT_ENTRIES]), ZK_VALUE(scratch[ZK_SORT_STARTS]),
                  ZK_VALUE(scratch[ZK_SORT_COUNTERS]), ZK_VALUE(buckets), ZK_VALUE(shape->levels),
                  ZK_U32(span));
}

static void step_pass(zk_call *call, zk_job *job, const zk_step *step)
{
    const msm_job *msm = (const msm_job *)job;
    const zk_group *group = msm->problem.group;
    const zk_memory *scratch = step->scratch;
    zk_msm_shape shape = msm->shape;
    shape.count = (uint32_t)step->count;

    zk_memory bases = scratch[IMPORTED];
    if (msm->prepared) {
        bases = msm->prepared->buffer->memory;
        shape.first_base = (uint32_t)(msm->first_prepared + job->first + step->first);
        shape.table_pitch = (uint32_t)msm->prepared->count;
    } else {
        const zk_span points = step->operands[BASES];
        zk_msm_import(call, group, msm->problem.method,
                      (zk_msm_destination){bases, 0, scratch[CHECKED]}, points.memory,
                      zk_point_layout_of(call, job->operands[BASES].view.form, points.layout),
                      step->count);
        shape.table_pitch = shape.count;
    }
    const uint32_t recoding = msm->problem.method == &zk_msm_split ? ZK_SCALARS_SPLIT
                              : msm->fold                          ? ZK_SCALARS_FOLDED
                                                                   : ZK_SCALARS_AS_GIVEN;
    zk_scalars_import(call, group, scratch[ZK_SORT_WORDS], step->operands[SCALARS], shape.vectors,
                      step->count, recoding);
    zk_msm_sort(call, &shape, scratch);
    if (step->first == 0)
        ZK_LAUNCH(call, buckets_module(msm), "msm_clear", zk_msm_bucket_count(shape),
                  ZK_VALUE(scratch[SUMS]), ZK_VALUE(scratch[ZK_SORT_STARTS]), ZK_VALUE(shape));

    add_entries(call, msm, step, bases);
}

/* The serial end of each vector. Results that belong in a buffer go there from a copy. */
static void finish_on_host(zk_call *call, const msm_job *msm, const void *bit_sums)
{
    const zk_operand results = share_of_pass(msm, msm->results, 1);
    const zkiln_view view = results.view;
    zk_point_layout results_at = zk_point_layout_of(call, view.form, zk_operand_layout(&results));
    if (zk_on_host(&results)) {
        msm->problem.group->finish_msm(view.data, results_at, bit_sums, msm->shape);
        return;
    }
    uint8_t *copy = zk_allocate(&call->outcome, view.count, view.size);
    if (!copy)
        return;
    results_at.items.offset = 0;
    results_at.items.stride = view.size;
    msm->problem.group->finish_msm(copy, results_at, bit_sums, msm->shape);
    for (uint64_t i = 0; i < view.count; i++)
        zk_call_transfer(call, ZK_FROM_HOST, zk_whole_span(&results).memory,
                         view.offset + i * view.stride,
                         (zk_host_items){copy + i * view.size, view.size, 1, view.size, 1, 0});
    zk_call_wait(call);
    free(copy);
}

static void finish_pass(zk_call *call, zk_job *job, const zk_step *step)
{
    const msm_job *msm = (const msm_job *)job;
    const zk_msm_shape *shape = &msm->shape;
    const uint64_t sets = (uint64_t)shape->vectors * shape->sets;
    if (job->count == 0)
        zk_call_fill(call, step->scratch[SUMS], 0, zk_msm_bucket_count(*shape) * sum_bytes(msm));
    for (uint32_t bit = shape->window - 1; bit-- > 0;) {
        const uint64_t additions = sets * (shape->window - 1 - bit) << bit;
        ZK_LAUNCH(call, buckets_module(msm), "msm_fold", additions, ZK_VALUE(step->scratch[SUMS]),
                  ZK_VALUE(*shape), ZK_VALUE(bit));
    }

    const uint64_t bytes = sets * shape->window * sum_bytes(msm);
    const zk_memory scratch = step->scratch[BIT_SUMS];
    const zk_memory bit_sums =
        msm->finish_on_host ? zk_call_open_report(call, scratch, bytes) : scratch;
    ZK_LAUNCH(call, buckets_module(msm), "msm_collect", sets * shape->window, ZK_VALUE(bit_sums),
              ZK_VALUE(step->scratch[SUMS]), ZK_VALUE(*shape));

    if (msm->finish_on_host) {
        const void *report = zk_call_read_report(call, scratch, bytes);
        if (report)
            finish_on_host(call, msm, report);
        return;
    }
    const zk_span results = step->operands[RESULTS];
    const zk_point_layout results_at =
        zk_point_layout_of(call, msm->results.view.form, results.layout);
    ZK_LAUNCH(call, buckets_module(msm), "msm_finish_sets", sets, ZK_VALUE(bit_sums),
              ZK_VALUE(*shape));
    ZK_LAUNCH(call, buckets_module(msm), "msm_finish_vectors", shape->vectors,
              ZK_VALUE(results.memory), ZK_VALUE(results_at), ZK_VALUE(bit_sums), ZK_VALUE(*shape));
}

/* Checks a view of prepared bases, and returns their buffer as the operand. */
static zk_operand take_prepared(zk_call *call, msm_job *msm, zkiln_view view)
{
    zk_outcome *outcome = &call->outcome;
    const zkiln_bases *bases = zk_bases_on_device(call, view.data);
    if (!bases)
        return (zk_operand){0};
    zk_require_zeros(outcome, view.reserved, sizeof view.reserved, "bases");
    if (view.stride != 0 || view.size != 0 || view.form != ZKILN_FORM_AFFINE)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "bases: prepared ones take no stride, size or form");
    if (bases->group != msm->problem.group)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "bases: they were prepared for another group");
    if (view.offset > bases->count || view.count > bases->count - view.offset)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "bases: %" PRIu64 " from index %" PRIu64 " on, of %" PRIu64 " that were prepared",
                  view.count, view.offset, bases->count);
    if (call->options.flags & ~bases->flags & ZKILN_CHECK_SUBGROUP)
        zk_record(outcome, ZKILN_ERR_ARGUMENT,
                  "bases: the subgroup of prepared ones is checked when they are prepared");
    msm->prepared = bases;
    msm->problem.method = bases->method;
    msm->first_prepared = view.offset;
    msm->fold = msm->fold || zk_in_subgroup(bases->flags);
    msm->problem.table_bits = bases->table_bits;
    return zk_operand_of_buffer(outcome, call->device, "bases", bases->buffer);
}

static void take_operands(zk_call *call, msm_job *msm, zkiln_view results, zkiln_view bases,
                          zkiln_view scalars, const zkiln_range *terms)
{
    const zk_group *group = msm->problem.group;
    zk_operand *operands = msm->job.operands;
    msm->fold = group->is_whole_curve || zk_in_subgroup(call->options.flags);
    operands[RESULTS] = zk_operand_of_points(call, group, "results", results, ZK_WRITE);
    operands[RESULTS].per_item = 0;
    operands[BASES] = bases.place == ZKILN_PLACE_BASES
                          ? take_prepared(call, msm, bases)
                          : zk_operand_of_points(call, group, "bases", bases, ZK_READ);
    operands[SCALARS] = zk_operand_of_scalars(call, scalars);

    const uint64_t count = results.count ? scalars.count / results.count : 0;
    if (count * results.count != scalars.count)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "scalars: %" PRIu64 " do not make %" PRIu64 " vectors of equal length, one for "
                  "each of the results",
                  scalars.count, results.count);
    if (bases.count < count)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT,
                  "bases: %" PRIu64 " points for %" PRIu64 " scalars", bases.count, count);
    if (!msm->prepared)
        operands[BASES].view.count = count;

    zk_call_place(call, operands, false);
    zk_call_defer(call, &operands[RESULTS]);
    msm->results = operands[RESULTS];
    msm->scalars = operands[SCALARS];
    msm->finish_on_host =
        !call->enqueue_only &&
        (results.count <= ZK_MSM_MAX_HOST_FINISHES ||
         (zk_on_host(&msm->results) && call->device->info.kind == ZKILN_DEVICE_CPU));
    msm->length = count;
    msm->job.first = terms ? terms->first : 0;
    msm->job.count = msm->problem.count = terms ? terms->count : count;
    msm->job.progress.total = results.count * msm->job.count;
    msm->problem.vectors = results.count;
    msm->problem.bits = zk_scalar_bits(group, &msm->scalars, msm->fold);
    if (zk_job_streams(&msm->job) && call->device->info.kind == ZKILN_DEVICE_GPU)
        msm->problem.max_step = zk_larger(
            msm->job.count / (zk_on_host(&operands[BASES]) ? CHUNKS_OF_BASES : CHUNKS_OF_SCALARS),
            MIN_STREAMED_CHUNK);
    if (!msm->prepared && msm->fold && zk_call_ok(call))
        msm->problem = zk_msm_choose_method(call, msm->problem);
}

void zk_msm(zk_call *call, zkiln_group group, zkiln_view results, zkiln_view bases,
            zkiln_view scalars, const zkiln_range *terms)
{
    msm_job msm = {
        .job = {.plan = plan_pass, .step = step_pass, .finish = finish_pass},
        .problem = {.group = zk_group_of(&call->outcome, group), .method = &zk_msm_xyzz}};
    if (msm.problem.group && zk_require(&call->outcome, call->device, "device"))
        take_operands(call, &msm, results, bases, scalars, terms);

    while (msm.problem.vectors > 0 && zk_call_ok(call)) {
        zk_run(call, &msm.job);
        /* The first pass is the largest, so it alone makes an estimate. */
        msm.problem.vectors -= call->options.estimate ? msm.problem.vectors : msm.shape.vectors;
        msm.job.progress.before += msm.shape.vectors * msm.job.count;
    }
}

zkiln_status zkiln_msm(zkiln_device *device, zkiln_group group, zkiln_view results,
                       zkiln_view bases, zkiln_view scalars, const zkiln_options *options,
                       zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    if (!zk_msm_share(&call, group, results, bases, scalars))
        zk_msm(&call, group, results, bases, scalars, NULL);
    return zk_call_end(&call, error);
}
