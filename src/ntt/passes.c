#include "src/ntt/passes.h"

#include "src/ntt/schedule.h"

/* The high table of a root's powers may be this many bits longer than an even split's. */
enum { MOST_EXTRA_HIGH_BITS = 4 };

/* A pass over this many takes milliseconds, so a call may be cancelled before each. */
enum { LONG_PASS_WORDS = 1 << 29 };

static zk_module module_of(const zk_passes *p, const zk_schedule *s)
{
    return (zk_module){s->wide ? "ntt_wide" : "ntt", p->field->field->instance};
}

uint64_t zk_table_bytes(const zkiln_device *device, const zk_ntt_field *field, uint32_t bits)
{
    /* There are six tables of powers, of which the root's two high ones may be longer. */
    const uint64_t twiddles = UINT64_C(1) << zk_most_tile_bits(device, field);
    const uint64_t powers = (4U + (2U << MOST_EXTRA_HIGH_BITS)) << (bits + 1) / 2;
    return (twiddles * ZK_NTT_TWIDDLE_WORDS(field->words) + powers * field->words) *
           sizeof(uint32_t);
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
static zk_ntt_tables lay_out_tables(const zk_passes *p, const zk_schedule *s)
{
    const zk_element one = zk_element_of(p->field, 1);
    const bool twisted = s->count > 1 || p->padding_bits > 0;
    const bool scaled = !zk_same_element(p->scale, one);
    const bool shifted = !zk_same_element(p->shift, one) || (scaled && !twisted);

    /* A large field looks up every twist. If the low table is no longer than the last pass's lines,
     * the twists before that pass need only the high one, which saves each a product. */
    uint32_t low_bits = p->bits / 2;
    const uint32_t last = s->stages[s->count - 1];
    if (p->field->words > 2 && s->count + (p->padding_bits > 0) > 2 && last < low_bits &&
        low_bits - last <= MOST_EXTRA_HIGH_BITS)
        low_bits = last;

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

static zk_ntt_side side_of(const zk_call *call, const zk_passes *p, const zk_schedule *s,
                           const zk_ntt_pass *pass, zk_columns matrix, bool mirrored, bool read)
{
    const uint32_t words = p->field->words;
    const uint32_t stages = pass->stages;
    const uint32_t below = mirrored ? pass->done : pass->rest;
    zk_ntt_side side = {
        .grid = zk_grid_of(matrix),
        .pitch = matrix.row_stride << below,
        .repeats = 1U << (ZK_NTT_BURST_LOG(words) - zk_min(stages, ZK_NTT_BURST_LOG(words))),
        .mirrored = mirrored,
        .row_mask = UINT32_MAX,
        .lanes_log = lanes_log(call, p, s, stages, zk_interleaved_log(p, matrix) + below)};
    for (uint32_t bit = 0; bit < ZK_NTT_BURST_LOG(words); bit++) {
        const uint32_t digit = 1U << (stages + bit) >> ZK_NTT_BURST_LOG(words);
        const uint32_t index = zk_reversed_if(mirrored, digit, stages) << (s->tile_bits - stages);
        side.address_steps[bit] = digit * side.pitch;
        side.tile_steps[bit] = ZK_NTT_TILE_OFFSET(words, index);
        side.value_steps[bit] = zk_reversed_if(mirrored == read, digit, stages);
    }
    return side;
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
    ZK_LAUNCH(call, module_of(p, s), "ntt_pass", tiles * call->device->can.group_size,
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
    pass.to = side_of(call, p, s, &pass, p->to, p->to_mirrored, false);
    pass.from = side_of(call, p, s, &pass, from, from_mirrored, true);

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
    launch_pass(call, p, s, pass, from.memory, of_first_coset, positions - of_first_coset);
    launch_pass(call, p, s, pass, from.memory, 0, of_first_coset);
}

/* The note holds all that the contents depend on: the kernel's module, and its argument. */
static void provide_tables(zk_call *call, const zk_passes *p, const zk_schedule *s,
                           const zk_ntt_tables *tables)
{
    const struct {
        uint32_t field, wide;
        zk_ntt_tables shape;
    } wanted = {p->field->field->info.base, s->wide, *tables};
    _Static_assert(sizeof wanted <= ZK_NOTE_BYTES, "the note is too short");
    uint8_t *note = zk_call_block(call, p->tables)->note;
    if (memcmp(note, &wanted, sizeof wanted) == 0)
        return;
    ZK_LAUNCH(call, module_of(p, s), "ntt_tables",
              (UINT64_C(1) << tables->line_bits) + tables->power_count, ZK_VALUE(p->tables),
              ZK_VALUE(*tables));
    if (zk_call_ok(call))
        memcpy(note, &wanted, sizeof wanted);
    else
        memset(note, 0, sizeof wanted);
}

void zk_enqueue_passes(zk_call *call, const zk_passes *passes)
{
    const zk_schedule s = zk_choose_schedule(call, passes);
    const zk_ntt_tables tables = lay_out_tables(passes, &s);
    const uint64_t words = passes->width * passes->field->words
                           << (passes->parts_log + passes->bits);
    provide_tables(call, passes, &s, &tables);
    for (uint32_t i = 0, done = passes->padding_bits; i < s.count; done += s.stages[i++]) {
        if (words >= LONG_PASS_WORDS)
            zk_call_checkpoint(call);
        enqueue_pass(call, passes, &s, &tables, done, s.stages[i]);
    }
}
