#include "src/msm/sort.h"

#include "curve/digits.h"
#include "src/msm/plan.h"

_Static_assert(ZK_MAX_WINDOW - 1 <= 2 * ZK_MSM_KEY_BITS, "two passes must do");

/* The bits of a bucket's number that are left to a second pass. */
static uint32_t low_bits(const zk_msm_shape *shape)
{
    return shape->window - 1 <= ZK_MSM_KEY_BITS ? 0 : (shape->window - 1) / 2;
}

/* 0 if there is only one pass. */
static uint32_t bin_count(const zk_msm_shape *shape)
{
    return low_bits(shape) ? zk_msm_bucket_count(*shape) >> low_bits(shape) : 0;
}

static uint64_t counter_bytes(const zk_msm_shape *shape)
{
    return ((uint64_t)ZK_MSM_FIRST_COUNTER + zk_msm_bucket_count(*shape) + bin_count(shape)) *
           sizeof(uint32_t);
}

static uint64_t tile_size(const zkiln_device *device)
{
    return (uint64_t)ZK_MSM_SORT_RUN * device->can.group_size;
}

void zk_msm_plan_sort(const zkiln_device *device, const zk_msm_shape *shape, zk_plan *plan)
{
    const uint64_t rows = zk_msm_rows(shape);
    plan->scratch[ZK_SORT_WORDS].per_item = shape->vectors * sizeof(uint32_t[ZK_SCALAR_WORDS]);
    plan->scratch[ZK_SORT_COUNTERS].fixed = counter_bytes(shape);
    plan->scratch[ZK_SORT_ENTRIES].per_item = rows * sizeof(zk_msm_entry);
    plan->scratch[ZK_SORT_ENTRIES].fixed = zk_msm_padding(shape) * sizeof(zk_msm_entry);
    plan->scratch[ZK_SORT_STARTS].fixed = zk_msm_bucket_count(*shape) * sizeof(uint32_t);
    if (bin_count(shape) == 0)
        return;
    plan->scratch[ZK_SORT_BINNED].per_item = rows * sizeof(zk_msm_entry);
    plan->scratch[ZK_SORT_TILES].fixed = bin_count(shape) * sizeof(zk_msm_tile);
    plan->scratch[ZK_SORT_TILES].per_item =
        zk_divide_up(rows * sizeof(zk_msm_tile), tile_size(device));
}

static void run_pass(zk_call *call, const zk_msm_shape *shape, const zk_memory *scratch,
                     zk_msm_pass pass, uint64_t tiles)
{
    const zk_module module = {"msm_sort", ""};
    const zk_memory counters = scratch[ZK_SORT_COUNTERS];
    const zk_memory source = scratch[pass.second ? ZK_SORT_BINNED : ZK_SORT_WORDS];
    const zk_memory sorted = scratch[pass.shift ? ZK_SORT_BINNED : ZK_SORT_ENTRIES];
    const uint32_t keys = zk_msm_bucket_count(*shape) >> pass.shift;
    const uint64_t items = tiles * call->device->can.group_size;
    ZK_LAUNCH(call, module, "msm_sort_count", items, ZK_VALUE(counters), ZK_VALUE(source),
              ZK_VALUE(scratch[ZK_SORT_TILES]), ZK_VALUE(*shape), ZK_VALUE(pass));
    ZK_LAUNCH(call, module, "msm_sort_place", zk_divide_up(keys, ZK_MSM_PLACE_RUN),
              ZK_VALUE(sorted), ZK_VALUE(counters), ZK_VALUE(scratch[ZK_SORT_STARTS]),
              ZK_VALUE(scratch[ZK_SORT_TILES]), ZK_VALUE(pass), ZK_VALUE(keys),
              ZK_VALUE(shape->levels));
    ZK_LAUNCH(call, module, "msm_sort_scatter", items, ZK_VALUE(sorted), ZK_VALUE(counters),
              ZK_VALUE(source), ZK_VALUE(scratch[ZK_SORT_TILES]), ZK_VALUE(*shape), ZK_VALUE(pass));
}

void zk_msm_sort(zk_call *call, const zk_msm_shape *shape, const zk_memory *scratch)
{
    const uint64_t rows = zk_msm_rows(shape);
    const uint64_t tile = tile_size(call->device);
    const uint32_t low = low_bits(shape);
    zk_call_fill(call, scratch[ZK_SORT_COUNTERS], 0, counter_bytes(shape));
    const zk_msm_pass first = {
        .shift = low, .key_bits = shape->window - 1 - low, .first_counter = ZK_MSM_FIRST_COUNTER};
    run_pass(call, shape, scratch, first, rows * zk_divide_up(shape->count, tile));
    if (low == 0)
        return;

    /* Only the device knows the tiles. A bin has at most one that is not worth a full one. */
    const uint64_t entries = rows * shape->count;
    const zk_msm_pass second = {
        .second = 1, .key_bits = low, .first_counter = ZK_MSM_FIRST_COUNTER + bin_count(shape)};
    run_pass(call, shape, scratch, second, entries / tile + zk_smaller(bin_count(shape), entries));
}
