#include "src/ntt/schedule.h"

/* A small field does this many stages in the time that it waits for memory. */
enum { FREE_STAGES = 7 };

/* With fewer groups than this for each compute unit, the last ones leave it partly idle. */
enum { ENOUGH_GROUPS = 12 };

static uint32_t tile_bits(const zkiln_device *device, const zk_ntt_field *field, bool wide)
{
    return zk_ceiling_log(device->can.group_size) + ZK_NTT_TILE_LOG(field->words) + wide;
}

/* Only fields of one word gain more from the saved pass than they lose by the fewer groups. */
static bool has_wide_tiles(const zkiln_device *device, const zk_ntt_field *field)
{
    return field->words == 1 &&
           ZK_NTT_TILE_OFFSET(1, 1U << tile_bits(device, field, true)) <= device->can.local_bytes;
}

uint32_t zk_most_tile_bits(const zkiln_device *device, const zk_ntt_field *field)
{
    return tile_bits(device, field, has_wide_tiles(device, field));
}

uint32_t zk_interleaved_log(const zk_passes *passes, zk_columns matrix)
{
    return passes->parts_log +
           (zk_is_row_major(passes, matrix) ? zk_ceiling_log(passes->width) : 0);
}

/* Whether a pass's digit is the lowest of the rows that it reads and of those that it writes. */
static bool is_lowest(const zk_passes *p, const zk_schedule *s, uint32_t pass)
{
    return (p->to_mirrored ? pass == 0 : pass == s->count - 1) &&
           (s->count == 1 || pass > 0 || p->from_mirrored == p->to_mirrored);
}

/* A tile must keep enough lines side by side to fill a sector, and at least two. */
static uint32_t most_stages(const zk_call *call, const zk_passes *p, const zk_schedule *s,
                            uint32_t pass)
{
    uint32_t lines_log =
        zk_ceiling_log(zk_larger(ZK_SECTOR_BYTES / sizeof(uint32_t) / p->field->words, 2));
    if (is_lowest(p, s, pass))
        lines_log = zk_min(lines_log, zk_interleaved_log(p, p->to));
    return zk_min(s->tile_bits - lines_log,
                  call->options.window ? call->options.window : ZK_NTT_MAX_BITS);
}

/* The pass that should give up a stage: the longest. But contiguous lines lose nothing by being
 * long and few, so among three or more theirs counts as a stage shorter. A small field's bursts
 * even need them long, and there that pass is spared until the others' stages are free. */
static uint32_t pass_to_shorten(const zk_passes *p, const zk_schedule *s)
{
    const bool by_columns = !zk_is_row_major(p, p->to);
    const bool small = p->field->words <= 2;
    uint32_t chosen = 0;
    uint32_t chosen_cost = 0;
    for (uint32_t pass = 0; pass < s->count; pass++) {
        uint32_t cost = s->stages[pass];
        const bool strided = by_columns && !is_lowest(p, s, pass);
        if (strided && small && cost > FREE_STAGES)
            cost += ZK_NTT_MAX_BITS;
        else if (strided && !small && s->count > 2 && cost > 1)
            cost++;
        if (cost > chosen_cost) {
            chosen = pass;
            chosen_cost = cost;
        }
    }
    return chosen;
}

/* Shares the stages out among the passes, and gives whether they all fit. */
static bool share_stages(const zk_call *call, const zk_passes *p, zk_schedule *s)
{
    uint32_t total = 0;
    for (uint32_t pass = 0; pass < s->count; pass++) {
        s->stages[pass] = most_stages(call, p, s, pass);
        total += s->stages[pass];
    }
    for (; total > p->bits - p->padding_bits; total--)
        s->stages[pass_to_shorten(p, s)]--;
    return total == p->bits - p->padding_bits;
}

/* A large field's tile can shrink until each work-item has one butterfly in a stage. */
static void shrink_tile(const zkiln_device *device, const zk_passes *p, zk_schedule *s)
{
    uint64_t least = zk_ceiling_log(device->can.group_size) + 1;
    for (uint32_t pass = 0; pass < s->count; pass++)
        least = zk_larger(least, s->stages[pass]);
    while (s->tile_bits > least && p->width << p->bits >> s->tile_bits <
                                       (uint64_t)ENOUGH_GROUPS * device->info.compute_units)
        s->tile_bits--;
}

/* The fewest passes, with wide tiles only if they save one. They would leave too little of each row
 * of a row-major matrix in one access. */
zk_schedule zk_choose_schedule(const zk_call *call, const zk_passes *passes)
{
    const zkiln_device *device = call->device;
    const bool may_widen =
        has_wide_tiles(device, passes->field) && !zk_is_row_major(passes, passes->to);
    zk_schedule s = {.tile_bits = tile_bits(device, passes->field, false), .count = 1};
    while (!share_stages(call, passes, &s)) {
        s.wide = may_widen && !s.wide;
        s.count += !s.wide;
        s.tile_bits = tile_bits(device, passes->field, s.wide);
    }
    if (passes->field->words > 2)
        shrink_tile(device, passes, &s);
    return s;
}
