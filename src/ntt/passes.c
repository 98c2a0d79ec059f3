#include "src/ntt/passes.h"

#include "src/ntt/tables.h"

/* A pass over this many takes milliseconds, so a call may be cancelled before each. */
enum { LONG_PASS_WORDS = 1 << 29 };

/* Work-items go across the lines where those are interleaved in memory, and otherwise along them.
 * Even then they take a few side by side, since each pays for finding every line that it takes. */
static uint32_t lanes_log(const zk_call *call, const zk_passes *p, const zk_schedule *s,
                          uint32_t stages, uint32_t interleaved_log)
{
    enum { FEW_LOG = 2 };
    const uint32_t group_log = zk_ceiling_log(call->device->can.group_size);
    const uint32_t bursts_log = stages - zk_min(stages, ZK_NTT_BURST_LOG(p->field->words));
    const uint64_t wanted =
        zk_larger(zk_larger(interleaved_log, FEW_LOG), group_log - zk_min(bursts_log, group_log));
    return (uint32_t)zk_smaller(wanted, zk_min(s->tile_bits - stages, group_log));
}

static uint32_t interleaved_log(const zk_passes *p, const zk_ntt_pass *pass, zk_columns matrix,
                                bool mirrored)
{
    return zk_interleaved_log(p, matrix) + (mirrored ? pass->done : pass->rest);
}

static zk_ntt_side side_of(const zk_call *call, const zk_passes *p, const zk_schedule *s,
                           const zk_ntt_pass *pass, zk_columns matrix, bool mirrored)
{
    const uint32_t burst_log = ZK_NTT_BURST_LOG(p->field->words);
    return (zk_ntt_side){.grid = zk_grid_of(matrix),
                         .pitch = matrix.row_stride << (mirrored ? pass->done : pass->rest),
                         .repeats = 1U << (burst_log - zk_min(pass->stages, burst_log)),
                         .mirrored = mirrored,
                         .row_mask = UINT32_MAX,
                         .lanes_log = lanes_log(call, p, s, pass->stages,
                                                interleaved_log(p, pass, matrix, mirrored))};
}

/* Whether neighbouring work-items fill sectors whichever bits of the digit their bursts take. */
static bool fills_sectors(const zk_passes *p, const zk_ntt_pass *pass, const zk_ntt_side *side,
                          zk_columns matrix)
{
    return sizeof(uint32_t) << zk_min(interleaved_log(p, pass, matrix, side->mirrored),
                                      side->lanes_log) >=
           ZK_SECTOR_BYTES;
}

static bool is_aligned(const zk_call *call, zk_columns matrix)
{
    const zk_location start = call->device->backend->locate(call->device->context, matrix.memory);
    return (start.offset | matrix.offset | matrix.row_stride | matrix.column_stride) %
               sizeof(uint32_t) ==
           0;
}

/* Makes the pass direct, if it can be: see ntt/direct.h. */
static void make_direct(const zk_call *call, const zk_passes *p, zk_ntt_pass *pass, zk_columns from)
{
    const uint32_t round = ZK_NTT_BURST_LOG(1);
    const uint32_t stages = pass->stages;
    const uint32_t last =
        stages > round && fills_sectors(p, pass, &pass->to, p->to) ? (stages - 1) % round + 1 : 0;
    if (p->field->words > 1 || stages < round || pass->to.scaling != ZK_NTT_UNSCALED ||
        ((stages - last) % round != 0 && stages != pass->tile_bits) ||
        (pass->from.mirrored && !fills_sectors(p, pass, &pass->from, from)) ||
        !is_aligned(call, from) || !is_aligned(call, p->to))
        return;
    pass->from.stages = round;
    pass->to.stages = last;
    pass->from.digit_shift = pass->from.mirrored ? round : 0;
    pass->to.digit_shift = last > 0 && !pass->to.mirrored ? round : 0;
    const bool one_line = stages == pass->tile_bits;
    pass->from.packed = one_line && !pass->from.mirrored && pass->from.pitch == sizeof(uint32_t);
    pass->to.packed = one_line && !pass->to.mirrored && pass->to.pitch == sizeof(uint32_t);
}

/* A burst that is a set has its elements in the order of the tile, and any other in that of memory.
 */
static void find_steps(zk_ntt_side *side, const zk_ntt_pass *pass, uint32_t words, bool read)
{
    const uint32_t burst_log = ZK_NTT_BURST_LOG(words);
    const uint32_t stages = pass->stages;
    for (uint32_t bit = 0; bit < burst_log; bit++) {
        const uint32_t place = side->stages > 0 && side->mirrored ? burst_log - 1 - bit : bit;
        const uint32_t digit =
            side->digit_shift ? 1U << place : 1U << (stages + place) >> burst_log;
        const uint32_t index = zk_reversed_if(side->mirrored, digit, stages)
                               << (pass->tile_bits - stages);
        side->address_steps[bit] = digit * side->pitch;
        side->tile_steps[bit] = ZK_NTT_TILE_OFFSET(words, index);
        side->value_steps[bit] = zk_reversed_if(side->mirrored == read, digit, stages);
    }
}

/* Launches the lines of `count` positions of each column. */
static void launch_pass(zk_call *call, const zk_passes *p, const zk_schedule *s, zk_ntt_pass pass,
                        zk_memory from, uint64_t first, uint64_t count)
{
    const uint64_t lines = count * p->width << p->parts_log;
    const uint64_t tiles = zk_divide_up(lines, UINT64_C(1) << (s->tile_bits - pass.stages));
    pass.lines = (uint32_t)lines;
    pass.first_position = (uint32_t)first;
    pass.inner_count = (uint32_t)(pass.columns_first ? p->width : count);
    zk_module module = zk_general_module(p, s);
    if (pass.from.stages > 0) {
        const zkiln_device_info *device = &call->device->info;
        const bool dense = device->kind == ZKILN_DEVICE_GPU && tiles <= device->compute_units;
        module.source = s->wide ? "ntt_direct_wide" : dense ? "ntt_direct_dense" : "ntt_direct";
    }
    ZK_LAUNCH(call, module, "ntt_pass_early", tiles * call->device->can.group_size,
              ZK_VALUE(p->to.memory), ZK_VALUE(from), ZK_VALUE(p->tables), ZK_VALUE(pass),
              {NULL, ZK_NTT_TILE_OFFSET(p->field->words, 1U << s->tile_bits)});
}

static void enqueue_pass(zk_call *call, const zk_passes *p, const zk_schedule *s,
                         const zk_ntt_tables *tables, uint32_t done, uint32_t stages)
{
    const bool first = done == p->padding_bits;
    const zk_columns from = first ? p->from : p->to;
    const bool from_mirrored = first ? p->from_mirrored : p->to_mirrored;
    zk_ntt_pass pass = {.done = done,
                        .stages = stages,
                        .rest = p->bits - done - stages,
                        .tile_bits = s->tile_bits,
                        .parts_log = p->parts_log,
                        .columns_first = zk_is_row_major(p, p->to),
                        .positions_mirrored = from_mirrored && p->to_mirrored};
    pass.to = side_of(call, p, s, &pass, p->to, p->to_mirrored);
    pass.from = side_of(call, p, s, &pass, from, from_mirrored);

    if (pass.rest == 0 && tables->listed_stages > 0) {
        pass.from.scaling = ZK_NTT_BY_LISTED_TWIST;
        pass.from.powers.scaled = tables->power_count;
    } else if (done > 0) {
        pass.from.scaling = ZK_NTT_BY_TWIST;
        pass.from.powers = tables->powers[0];
        if (pass.rest > 0)
            pass.from.powers.scaled = pass.from.powers.high;
    }
    const bool on_input = p->shifting == ZK_NTT_BY_INPUT_INDEX;
    if (tables->power_count > tables->powers[1].low && (on_input ? first : pass.rest == 0)) {
        zk_ntt_side *side = on_input ? &pass.from : &pass.to;
        side->scaling = p->shifting;
        side->powers = tables->powers[1];
    }

    make_direct(call, p, &pass, from);
    find_steps(&pass.to, &pass, p->field->words, false);
    find_steps(&pass.from, &pass, p->field->words, true);

    /* With padding, the stages that are done have only copied the input to every coset. So each
     * reads the rows of the first, which is overwritten last. */
    const uint64_t positions = UINT64_C(1) << (p->bits - stages);
    const uint64_t of_first_coset = first ? UINT64_C(1) << pass.rest : positions;
    if (first)
        pass.from.row_mask = (uint32_t)((of_first_coset << stages) - 1);
    launch_pass(call, p, s, pass, from.memory, of_first_coset, positions - of_first_coset);
    launch_pass(call, p, s, pass, from.memory, 0, of_first_coset);
}

void zk_enqueue_passes(zk_call *call, const zk_passes *passes)
{
    const zk_schedule s = zk_choose_schedule(call, passes);
    const zk_ntt_tables tables = zk_provide_tables(call, passes, &s);
    const uint64_t words = passes->width * passes->field->words
                           << (passes->parts_log + passes->bits);
    for (uint32_t i = 0, done = passes->padding_bits; i < s.count; done += s.stages[i++]) {
        if (words >= LONG_PASS_WORDS)
            zk_call_checkpoint(call);
        enqueue_pass(call, passes, &s, &tables, done, s.stages[i]);
    }
}
