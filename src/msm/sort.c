#include "src/msm/sort.h"

#include "curve/digits.h"
#include "src/msm/plan.h"

/* A tile writes a run for each key. With more than QUICK_KEY_BITS, the runs are so short that a
 * further pass is quicker. */
enum { QUICK_KEY_BITS = 9, FEW_KEY_BITS = 7 };

_Static_assert(ZK_MAX_WINDOW - 1 <= 2 * QUICK_KEY_BITS + FEW_KEY_BITS, "three passes must do");

typedef struct {
    uint32_t count;
    zk_msm_pass pass[ZK_MSM_MAX_PASSES];
    uint64_t counters;
    uint64_t bins; /* that all passes make together */
} passes;

static uint64_t tile_size(const zkiln_device *device)
{
    return (uint64_t)ZK_MSM_SORT_RUN * device->can.group_size;
}

static uint32_t key_count(const zk_msm_shape *shape, const zk_msm_pass *pass)
{
    return zk_msm_bucket_count(*shape) >> pass->shift;
}

/* The last of three passes is quickest if a bin just fills a tile, which then writes a single run.
 */
static uint32_t third_key_bits(const zkiln_device *device, const zk_msm_shape *shape)
{
    const uint64_t entries = (uint64_t)shape->count * shape->tables; /* of a set */
    uint32_t bits = QUICK_KEY_BITS;
    while (bits > FEW_KEY_BITS && entries << bits > tile_size(device)
                                                        << (zk_msm_set_bits(*shape, 0) - 1))
        bits--;
    return bits;
}

/* All but their lists of tiles. */
static passes passes_for(const zk_msm_shape *shape, uint32_t third_bits)
{
    const uint32_t bits = shape->window - 1;
    passes p = {.count = bits <= ZK_MSM_KEY_BITS      ? 1
                         : bits <= 2 * QUICK_KEY_BITS ? 2
                                                      : 3,
                .counters = ZK_MSM_FIRST_COUNTER};
    uint32_t shift = 0;
    for (uint32_t i = p.count; i-- > 0;) {
        const uint32_t share = (uint32_t)zk_divide_up(bits - shift, i + 1);
        p.pass[i] = (zk_msm_pass){.is_first = i == 0,
                                  .later = p.count - 1 - i,
                                  .shift = shift,
                                  .key_bits = i == 2 ? third_bits : share,
                                  .first_counter = (uint32_t)p.counters};
        p.counters += key_count(shape, &p.pass[i]);
        p.bins += shift ? key_count(shape, &p.pass[i]) : 0;
        shift += p.pass[i].key_bits;
    }
    return p;
}

void zk_msm_plan_sort(const zkiln_device *device, const zk_msm_shape *shape, zk_plan *plan)
{
    const passes p = passes_for(shape, FEW_KEY_BITS); /* which makes the most bins */
    const uint64_t rows = zk_msm_rows(shape);
    plan->scratch[ZK_SORT_WORDS].per_item = shape->vectors * sizeof(uint32_t[ZK_SCALAR_WORDS]);
    plan->scratch[ZK_SORT_COUNTERS].fixed = p.counters * sizeof(uint32_t);
    plan->scratch[ZK_SORT_ENTRIES].per_item = rows * sizeof(zk_msm_entry);
    plan->scratch[ZK_SORT_ENTRIES].fixed = zk_msm_padding(shape) * sizeof(zk_msm_entry);
    plan->scratch[ZK_SORT_STARTS].fixed = zk_msm_bucket_count(*shape) * sizeof(uint32_t);
    if (p.count == 1)
        return;
    plan->scratch[ZK_SORT_BINNED].per_item = rows * sizeof(zk_msm_entry);
    plan->scratch[ZK_SORT_TILES].fixed = p.bins * sizeof(zk_msm_tile);
    plan->scratch[ZK_SORT_TILES].per_item =
        zk_divide_up((p.count - 1) * rows * sizeof(zk_msm_tile), tile_size(device));
}

/* The passes write to two arrays in turn, and the last to the entries. */
static zk_memory written_by(const zk_memory *scratch, uint32_t later)
{
    return scratch[later % 2 ? ZK_SORT_BINNED : ZK_SORT_ENTRIES];
}

static void run_pass(zk_call *call, const zk_msm_shape *shape, const zk_memory *scratch,
                     zk_msm_pass pass, uint64_t tiles)
{
    const zk_module module = {"msm_sort", ""};
    const zk_memory counters = scratch[ZK_SORT_COUNTERS];
    const zk_memory source =
        pass.is_first ? scratch[ZK_SORT_WORDS] : written_by(scratch, pass.later + 1);
    const zk_memory sorted = written_by(scratch, pass.later);
    const uint32_t keys = key_count(shape, &pass);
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
    const passes p = passes_for(shape, third_key_bits(call->device, shape));
    const uint64_t entries = zk_msm_rows(shape) * shape->count;
    const uint64_t tile = tile_size(call->device);
    zk_call_fill(call, scratch[ZK_SORT_COUNTERS], 0, p.counters * sizeof(uint32_t));

    uint64_t tiles = zk_msm_rows(shape) * zk_divide_up(shape->count, tile);
    uint32_t first_tile = 0;
    for (uint32_t i = 0; i < p.count; i++) {
        zk_msm_pass pass = p.pass[i];
        pass.first_tile = first_tile;
        pass.first_next_tile = first_tile += pass.is_first ? 0 : (uint32_t)tiles;
        run_pass(call, shape, scratch, pass, tiles);
        /* Only the device knows the tiles. A bin has at most one that is not worth a full one. */
        tiles = entries / tile + zk_smaller(key_count(shape, &pass), entries);
    }
}
