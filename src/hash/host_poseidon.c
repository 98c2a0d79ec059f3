/* Poseidon in one field: its constants in every form, and hashing on the host. */
#include "instance.h"

#include "hash/poseidon.h"
#include "src/hash/grain.h"
#include "src/hash/poseidon_optimized.h"
#include "src/hash/poseidon_recurrence.h"
#include "src/runtime/per_instance.h"

#include <stdlib.h>

static fp integer(u32 value)
{
    const fp plain = {{value}};
    return fp_from_plain(plain);
}

static void draw(void *plain, zk_poseidon_shape shape, zk_poseidon_family family, u32 draw_bits)
{
    const u32 t = shape.width;
    const bool neptune = family == FAMILY_NEPTUNE;
    const fp modulus = fp_modulus();
    zk_grain grain;
    zk_grain_start(&grain, neptune, draw_bits, t, shape.partial_rounds);
    fp *out = plain;
    fp drawn;
    for (u32 i = 0; i < zk_poseidon_rounds(shape) * t; i++) {
        zk_grain_draw_below(&grain, drawn.word, modulus.word, FP_WORDS);
        *out++ = fp_from_plain(drawn);
    }

    fp x_then_y[2 * ZK_POSEIDON_MAX_WIDTH];
    for (u32 i = 0; i < 2 * t; i++) {
        zk_grain_draw(&grain, drawn.word, FP_WORDS);
        x_then_y[i] = neptune ? integer(i) : fp_from_plain(drawn);
    }
    for (u32 i = 0; i < t; i++)
        for (u32 j = 0; j < t; j++)
            *out++ = fp_inverse(fp_add(x_then_y[i], x_then_y[t + j]));
}

static fp element_of(const zk_operand *operand, u64 index)
{
    return fp_load(operand->view.data, zk_operand_layout(operand), index, 0);
}

/* Room to convert an optimized table. */
typedef struct {
    matrix spare[2];
    fp table[];
} conversion;

static conversion *new_conversion(zk_outcome *outcome, const zk_operand *constants)
{
    return zk_allocate(outcome, 1, sizeof(conversion) + constants->view.count * sizeof(fp));
}

static bool refuse_singular(zk_outcome *outcome, const char *which)
{
    return zk_refuse(outcome, "constants: there is no optimized form, since %s is singular", which);
}

static bool optimize_matrices_of(zk_outcome *outcome, conversion *c, const fp *plain,
                                 zk_poseidon_shape shape)
{
    return optimize_matrices(c->table + optimized_matrices_start(shape),
                             plain + zk_poseidon_rounds(shape) * shape.width, shape, c->spare) ||
           refuse_singular(outcome, "M less its first row and column");
}

static bool read_constants(zk_outcome *outcome, void *plain, zk_poseidon_shape shape,
                           zkiln_poseidon_listing listing, const zk_operand *constants)
{
    conversion *c = listing == ZKILN_POSEIDON_PLAIN ? NULL : new_conversion(outcome, constants);
    fp *listed = c ? c->table : plain;
    for (u32 i = 0; zk_ok(outcome) && i < constants->view.count; i++)
        listed[i] = element_of(constants, i);
    if (!c)
        return zk_ok(outcome);

    unoptimize(plain, listed, shape, c->spare);
    optimize_matrices_of(outcome, c, plain, shape);
    for (u32 i = 0; zk_ok(outcome) && i < constants->view.count; i++)
        if (!fp_equal(listed[i], element_of(constants, i)))
            zk_record(outcome, ZKILN_ERR_ARGUMENT,
                      "constants: element %" PRIu32 " does not follow from the table's M", i);
    free(c);
    return zk_ok(outcome);
}

static bool write_constants(zk_outcome *outcome, const void *plain, zk_poseidon_shape shape,
                            zkiln_poseidon_listing listing, const zk_operand *constants)
{
    conversion *c = listing == ZKILN_POSEIDON_PLAIN ? NULL : new_conversion(outcome, constants);
    const fp *listed = c ? c->table : plain;
    if (c &&
        (optimize_constants(c->table, plain, shape, c->spare) || refuse_singular(outcome, "M")))
        optimize_matrices_of(outcome, c, plain, shape);
    for (u32 i = 0; zk_ok(outcome) && i < constants->view.count; i++)
        fp_store(constants->view.data, zk_operand_layout(constants), i, listed[i]);
    free(c);
    return zk_ok(outcome);
}

static fp value_of_tag(const zk_poseidon_tag *tag, fp word_radix)
{
    if (tag->given.name)
        return element_of(&tag->given, 0);
    fp value = fp_zero();
    for (size_t i = ZK_COUNT(tag->words); i-- > 0;)
        value = fp_add(fp_mul(value, word_radix), integer(tag->words[i]));
    return value;
}

/* The round constants in the order that the kernel adds them. Those of the last layer stay 0. */
static void write_addends(fp *out, const recurrence *r, const fp *plain, zk_poseidon_shape shape)
{
    const u32 t = shape.width;
    const u32 rounds = zk_poseidon_rounds(shape);
    const u32 before = (shape.recurrent ? shape.half_rounds : rounds) * t;
    memcpy(out, plain, before * sizeof(fp));
    if (!shape.recurrent)
        return;
    write_recurrence_addends(out + before, r, plain + rounds * t, plain + before, shape);
    memcpy(out + before + 2 * t + shape.partial_rounds - 1,
           plain + before + (shape.partial_rounds + 1) * t, (before - t) * sizeof(fp));
}

static void *derive(zk_outcome *outcome, zk_poseidon_shape *shape, const void *plain,
                    const zk_poseidon_tag *tag)
{
    const u32 t = shape->width;
    const fp *mds = (const fp *)plain + zk_poseidon_rounds(*shape) * t;
    const fp word_radix = fp_sqr(integer(1 << 16));
    recurrence *r = zk_allocate(outcome, 1, sizeof *r);
    if (!r)
        return NULL;
    shape->recurrent = shape->partial_rounds > 0 && find_recurrence(r, mds, t, word_radix);
    const u32 steps = shape->recurrent ? shape->partial_rounds - 1 : 0;
    shape->addend_count = 1 + (1 + zk_poseidon_rounds(*shape) - steps) * t + steps;

    const u32 count = shape->addend_count + zk_poseidon_coefficient_count(*shape);
    fp *table = zk_allocate(outcome, count, sizeof *table);
    if (table) {
        table[0] = value_of_tag(tag, word_radix);
        write_addends(table + 1, r, plain, *shape);
        for (u32 i = 1 + t; i < shape->addend_count; i++)
            table[i] = fp_mul(table[i], word_radix);

        fp *coefficients = table + shape->addend_count;
        coefficients[ZK_POSEIDON_INVERSE_RADIX].word[0] = 1;
        memcpy(coefficients + zk_poseidon_matrix_start(t, ZK_POSEIDON_MDS), mds,
               t * t * sizeof(fp));
        if (shape->recurrent)
            write_recurrence(coefficients, r, mds, *shape);
        for (u32 i = 0; i < count; i++)
            table[i] = fp_normalize(table[i]);
    }
    free(r);
    return table;
}

static void run(uint8_t *results, const uint8_t *inputs, const void *table, zk_poseidon_batch batch)
{
    vector state, terms;
    const poseidon_work work = {.addends = table,
                                .coefficients = (const fp *)table + batch.shape.addend_count,
                                .state = state,
                                .terms = terms};
    for (uint64_t i = 0; i < batch.count; i++)
        poseidon_run(results, inputs, work, batch, i);
}

const zk_poseidon_field ZK_INSTANCE_SYMBOL(zk_poseidon_) = {
    &ZK_INSTANCE_SYMBOL(zk_field_), draw, read_constants, write_constants, derive, run};
