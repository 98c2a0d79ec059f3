#include "src/ntt/passes.h"

/* Memory is read in sectors of this size. */
enum { SECTOR_BYTES = 32 };

/* The high table of a root's powers may be this many bits longer than an even split's. */
enum { MOST_EXTRA_HIGH_BITS = 4 };

typedef struct {
    uint32_t count;
    uint32_t stages[ZK_NTT_MAX_BITS];
} schedule;

static uint32_t element_bytes(const zk_ntt_field *field)
{
    return field->field->info.bytes;
}

static uint32_t tile_bits(const zkiln_device *device, const zk_ntt_field *field)
{
    return zk_ceiling_log(device->can.group_size * ZK_NTT_TILE_WORDS_PER_ITEM * sizeof(uint32_t) /
                          element_bytes(field));
}

static bool is_row_major(const zk_passes *p, zk_columns matrix)
{
    return p->width > 1 && matrix.column_stride < matrix.row_stride;
}

/* The log of the lines that are interleaved in memory, if the digit is the row's lowest. */
static uint32_t interleaved_log(const zk_passes *p, zk_columns matrix)
{
    return p->parts_log + (is_row_major(p, matrix) ? zk_ceiling_log(p->width) : 0);
}

/* The most stages that leave a tile enough lines to touch memory in runs of `run_bytes`. */
static uint32_t most_stages(const zk_call *call, const zk_passes *p, uint32_t pass, uint32_t count,
                            uint32_t run_bytes)
{
    const bool lowest_in_to = p->to_mirrored ? pass == 0 : pass == count - 1;
    const bool lowest_in_both =
        lowest_in_to && (count == 1 || pass > 0 || p->from_mirrored == p->to_mirrored);
    uint32_t lines_log = zk_ceiling_log(run_bytes / element_bytes(p->field));
    if (lowest_in_both)
        lines_log = zk_min(lines_log, interleaved_log(p, p->to));
    const uint32_t stages = tile_bits(call->device, p->field) - lines_log;
    return call->options.window ? zk_min(stages, call->options.window) : stages;
}

/* Shares the stages out as evenly as the passes' limits allow, and gives whether all fit. */
static bool try_schedule(const zk_call *call, const zk_passes *p, schedule *s, uint32_t count,
                         uint32_t run_bytes)
{
    uint32_t left = p->bits - p->padding_bits;
    *s = (schedule){.count = count};
    for (uint32_t pass = count; pass-- > 0;)
        s->stages[pass] = most_stages(call, p, pass, count, run_bytes);
    uint32_t total = 0;
    for (uint32_t pass = 0; pass < count; pass++)
        total += s->stages[pass];
    for (; total > left; total--) {
        uint32_t *longest = s->stages;
        for (uint32_t pass = 1; pass < count; pass++)
            longest = s->stages[pass] > *longest ? &s->stages[pass] : longest;
        --*longest;
    }
    return total == left;
}

/* The fewest passes. Half a sector at a time is slower than a whole one, but beats another pass. */
static schedule choose_schedule(const zk_call *call, const zk_passes *p)
{
    schedule s;
    for (uint32_t count = 1;; count++)
        if (try_schedule(call, p, &s, count, SECTOR_BYTES) ||
            try_schedule(call, p, &s, count, SECTOR_BYTES / 2))
            return s;
}

bool zk_is_one_pass(const zk_call *call, const zk_passes *passes)
{
    return choose_schedule(call, passes).count == 1;
}

static uint64_t twiddle_bytes(const zk_ntt_field *field)
{
    return ZK_NTT_TWIDDLE_WORDS(element_bytes(field) / sizeof(uint32_t)) * sizeof(uint32_t);
}

uint64_t zk_ntt_table_bytes(const zkiln_device *device, zkiln_field field, uint32_t log_height)
{
    /* There are at most five tables of powers, of which two may be longer. */
    const zk_ntt_field *arithmetic = zk_ntt_field_of(field);
    const uint64_t powers = (3 + (2 << MOST_EXTRA_HIGH_BITS) + 1) << (log_height + 1) / 2;
    return (twiddle_bytes(arithmetic) << tile_bits(device, arithmetic)) +
           powers * element_bytes(arithmetic);
}

/* Appends the tables of a base's powers, unless `needed` is false. */
static void add_powers(zk_ntt_tables *tables, const zk_passes *p, uint32_t which, bool needed,
                       uint32_t low_bits, bool scaled)
{
    const zk_element base = which == 0 ? p->root : p->shift;
    const uint32_t low = tables->power_count;
    const uint32_t high = low + (needed << low_bits);
    const uint32_t highs = needed << (p->bits - low_bits);
    tables->powers[which] = (zk_ntt_powers){low, high, high + (scaled ? highs : 0), low_bits};
    tables->power_count = tables->powers[which].scaled + highs;
    tables->bases[which][0] = base;
    tables->bases[which][1] = needed ? zk_square_repeatedly(p->field, base, low_bits) : base;
}

/* The scale costs nothing in the powers of the shift, or else in the last twist. */
static zk_ntt_tables lay_out_tables(const zk_passes *p, const schedule *s)
{
    const zk_element one = zk_element_of(p->field, 1);
    const bool twisted = s->count > 1 || p->padding_bits > 0;
    const bool scaled = !zk_same_element(p->scale, one);
    const bool shifted = !zk_same_element(p->shift, one) || (scaled && !twisted);

    /* A large field looks up every twist. If the low table is as long as the last pass's lines,
     * the twists before that pass need only the high one, which saves each a product. */
    uint32_t low_bits = p->bits / 2;
    if (ZK_NTT_BURST_LOG(element_bytes(p->field) / sizeof(uint32_t)) == 0 &&
        s->count + (p->padding_bits > 0) > 2)
        low_bits -=
            zk_min(low_bits - zk_min(low_bits, s->stages[s->count - 1]), MOST_EXTRA_HIGH_BITS);

    zk_ntt_tables tables = {.scale = p->scale};
    add_powers(&tables, p, 0, twisted, low_bits, scaled && !shifted);
    add_powers(&tables, p, 1, shifted, p->bits / 2, scaled);
    for (uint32_t pass = 0; pass < s->count; pass++)
        tables.line_bits = (uint32_t)zk_larger(tables.line_bits, s->stages[pass]);
    tables.line_root = zk_square_repeatedly(p->field, p->root, p->bits - tables.line_bits);
    return tables;
}

/* Work-items go across the lines where those are interleaved in memory, and otherwise along them.
 * Even then they take a few side by side, since each pays for finding every line that it takes. */
static zk_ntt_side side_of(const zk_call *call, const zk_passes *p, const zk_ntt_pass *pass,
                           zk_columns matrix, bool mirrored)
{
    const uint32_t group_log = zk_ceiling_log(call->device->can.group_size);
    const uint32_t burst_log = ZK_NTT_BURST_LOG(element_bytes(p->field) / sizeof(uint32_t));
    const uint32_t along_log = zk_min(pass->stages - zk_min(pass->stages, burst_log), group_log);
    uint32_t lanes_log = zk_min(tile_bits(call->device, p->field) - pass->stages, group_log);
    if ((mirrored ? pass->done : pass->rest) == 0)
        lanes_log = zk_min(lanes_log, (uint32_t)zk_larger(zk_larger(interleaved_log(p, matrix), 2),
                                                          group_log - along_log));
    return (zk_ntt_side){zk_grid_of(matrix), mirrored, UINT32_MAX, .lanes_log = lanes_log};
}

/* Launches the lines of `count` positions of each column. */
static void launch_pass(zk_call *call, const zk_passes *p, zk_ntt_pass pass, zk_memory from,
                        uint64_t first, uint64_t count)
{
    const uint64_t lines = count * p->width << p->parts_log;
    const uint64_t tiles =
        zk_divide_up(lines, UINT64_C(1) << (tile_bits(call->device, p->field) - pass.stages));
    pass.lines = (uint32_t)lines;
    pass.first_position = (uint32_t)first;
    pass.inner_count = (uint32_t)(pass.columns_first ? p->width : count);
    ZK_LAUNCH(call, ((zk_module){"ntt", p->field->field->instance}), "ntt_pass",
              tiles * call->device->can.group_size, ZK_VALUE(p->to.memory), ZK_VALUE(from),
              ZK_VALUE(p->tables), ZK_VALUE(pass));
}

static void enqueue_pass(zk_call *call, const zk_passes *p, const zk_ntt_tables *tables,
                         uint32_t done, uint32_t stages)
{
    const bool first = done == p->padding_bits;
    const zk_columns from = first ? p->from : p->to;
    const bool from_mirrored = first ? p->from_mirrored : p->to_mirrored;
    zk_ntt_pass pass = {.done = done,
                        .stages = stages,
                        .rest = p->bits - done - stages,
                        .parts_log = p->parts_log,
                        .columns_first = is_row_major(p, p->to),
                        .positions_mirrored = from_mirrored && p->to_mirrored};
    pass.to = side_of(call, p, &pass, p->to, p->to_mirrored);
    pass.from = side_of(call, p, &pass, from, from_mirrored);

    if (done > 0) {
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

    /* With padding, the stages that are done have only copied the input to every coset. So each
     * reads the rows of the first, which is overwritten last. */
    const uint64_t positions = UINT64_C(1) << (p->bits - stages);
    const uint64_t of_first_coset = first ? UINT64_C(1) << pass.rest : positions;
    if (first)
        pass.from.row_mask = (uint32_t)((of_first_coset << stages) - 1);
    launch_pass(call, p, pass, from.memory, of_first_coset, positions - of_first_coset);
    launch_pass(call, p, pass, from.memory, 0, of_first_coset);
}

void zk_enqueue_passes(zk_call *call, const zk_passes *passes)
{
    const schedule s = choose_schedule(call, passes);
    const zk_ntt_tables tables = lay_out_tables(passes, &s);
    ZK_LAUNCH(call, ((zk_module){"ntt", passes->field->field->instance}), "ntt_tables",
              (UINT64_C(1) << tables.line_bits) + tables.power_count, ZK_VALUE(passes->tables),
              ZK_VALUE(tables));
    for (uint32_t i = 0, done = passes->padding_bits; i < s.count; done += s.stages[i++])
        enqueue_pass(call, passes, &tables, done, s.stages[i]);
}
