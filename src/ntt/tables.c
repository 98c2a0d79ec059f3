#include "src/ntt/tables.h"

/* The high table of a root's powers may be this many bits longer than an even split's. */
enum { MOST_EXTRA_HIGH_BITS = 4 };

/* The twists are listed in at most this many bytes, and this share of the memory at hand. */
enum { MOST_LISTED_BYTES = 1 << 25, LISTED_SHARE = 16 };

/* A large field's last twist takes a product to look up, unless all of them are listed. That table
 * is as large as a column. */
static uint64_t listed_twist_bytes(const zk_ntt_field *field, uint32_t bits)
{
    const uint64_t bytes = field->words * sizeof(uint32_t) << bits;
    return field->words > 2 && bytes <= MOST_LISTED_BYTES ? bytes : 0;
}

uint64_t zk_table_bytes(const zkiln_device *device, const zk_ntt_field *field, uint32_t bits,
                        uint64_t allowance)
{
    /* There are six tables of powers, of which the root's two high ones may be longer. */
    const uint64_t twiddles = ZK_NTT_TWIDDLES(field->words, zk_most_tile_bits(device, field));
    const uint64_t powers = (4U + (2U << MOST_EXTRA_HIGH_BITS)) << (bits + 1) / 2;
    const uint64_t listed = listed_twist_bytes(field, bits);
    return (twiddles * ZK_NTT_TWIDDLE_WORDS(field->words) + powers * field->words) *
               sizeof(uint32_t) +
           (listed <= allowance / LISTED_SHARE ? listed : 0);
}

/* Appends the tables of a base's powers, unless `needed` is false. */
static void add_powers(zk_ntt_tables *tables, const zk_passes *p, uint32_t which, bool needed,
                       uint32_t low_bits, bool scaled)
{
    const uint32_t low = tables->power_count;
    const uint32_t high = low + ((uint32_t)needed << low_bits);
    const uint32_t highs = (uint32_t)needed << (p->bits - low_bits);
    tables->powers[which] = (zk_ntt_powers){low, high, high + (scaled ? highs : 0), low_bits};
    tables->power_count = tables->powers[which].scaled + highs;
    tables->bases[which][0] = which == 0 ? p->root : p->shift;
}

/* The scale costs nothing in the powers of the shift, or else in the last twist. */
static zk_ntt_tables lay_out_tables(const zk_call *call, const zk_passes *p, const zk_schedule *s)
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
    if (twisted && listed_twist_bytes(p->field, p->bits) > 0 &&
        zk_call_block(call, p->tables)->bytes >=
            zk_table_bytes(call->device, p->field, p->bits, UINT64_MAX))
        tables.listed_stages = last;
    return tables;
}

/* The note holds all that the contents depend on. The powers that the kernel starts from follow
 * from that, and take the host some microseconds. */
static void build_unless_kept(zk_call *call, const zk_passes *p, const zk_schedule *s,
                              zk_ntt_tables tables)
{
    const struct {
        uint32_t field, bits, wide;
        zk_ntt_tables shape;
    } wanted = {p->field->field->info.base, p->bits, s->wide, tables};
    _Static_assert(sizeof wanted <= ZK_NOTE_BYTES, "the note is too short");
    uint8_t *note = zk_call_block(call, p->tables)->note;
    if (memcmp(note, &wanted, sizeof wanted) == 0)
        return;

    for (size_t i = 0; i < 2; i++)
        tables.bases[i][1] =
            zk_square_repeatedly(p->field, tables.bases[i][0], tables.powers[i].low_bits);
    tables.line_root = zk_square_repeatedly(p->field, p->root, p->bits - tables.line_bits);
    ZK_LAUNCH(call, zk_general_module(p, s), "ntt_tables",
              (UINT64_C(1) << tables.line_bits) + tables.power_count, ZK_VALUE(p->tables),
              ZK_VALUE(tables));
    if (tables.listed_stages > 0)
        ZK_LAUNCH(call, zk_general_module(p, s), "ntt_twists", UINT64_C(1) << p->bits,
                  ZK_VALUE(p->tables), ZK_VALUE(tables), ZK_U32(UINT64_C(1) << p->bits));
    if (zk_call_ok(call))
        memcpy(note, &wanted, sizeof wanted);
    else
        memset(note, 0, sizeof wanted);
}

zk_ntt_tables zk_provide_tables(zk_call *call, const zk_passes *passes, const zk_schedule *schedule)
{
    const zk_ntt_tables tables = lay_out_tables(call, passes, schedule);
    build_unless_kept(call, passes, schedule, tables);
    return tables;
}
