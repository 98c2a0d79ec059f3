#include "challenger.h"

enum { ELEMENTS_IN_PACKED_CELL = 8, PACKED_ELEMENT_BITS = 31 };

static const challenger_rules RULES[] = {
    [ZKILN_SP1_DUPLEX_KOALABEAR] = {"sp1-duplex-koalabear", ZKILN_KOALABEAR, SP1_KOALABEAR_16,
                                    false},
    [ZKILN_SP1_MULTIFIELD_KOALABEAR] = {"sp1-multifield-koalabear", ZKILN_KOALABEAR, BN254_3,
                                        false},
    [ZKILN_P3_DUPLEX_KOALABEAR] = {"p3-duplex-koalabear", ZKILN_KOALABEAR, P3_KOALABEAR_16, true},
    [ZKILN_P3_DUPLEX_BABYBEAR] = {"p3-duplex-babybear", ZKILN_BABYBEAR, P3_BABYBEAR_16, true},
    [ZKILN_P3_MULTIFIELD_KOALABEAR] = {"p3-multifield-koalabear", ZKILN_KOALABEAR, BN254_3, true},
    [ZKILN_P3_MULTIFIELD_BABYBEAR] = {"p3-multifield-babybear", ZKILN_BABYBEAR, BN254_3, true},
};

model_challenger challenger_new(zkiln_challenger_preset preset)
{
    const challenger_rules *rules = &RULES[preset];
    const bool duplex = rules->permutation != BN254_3;
    const unsigned multifield_split = rules->plonky3 ? 7 : 4;

    return (model_challenger){
        .rules = rules,
        .field = field_of(rules->field),
        .cell_field = field_of(duplex ? rules->field : ZKILN_BN254_FR),
        .duplex = duplex,
        .width = duplex ? 16 : 3,
        .rate = duplex ? 8 : 2,
        .block = duplex ? 8 : 16,
        .split = duplex ? 1 : multifield_split,
        .digest_cells = duplex ? 8 : 1,
    };
}

/* Plonky3 takes digits in base p, and SP1 64-bit words. In a duplex both give the cell itself. */
static void split_cell(const model_challenger *c, number *elements, number cell)
{
    for (unsigned i = 0; i < c->split; i++) {
        if (c->rules->plonky3) {
            elements[i] = field_reduce(c->field, cell);
            cell = number_div(cell, c->field->modulus);
        } else {
            elements[i] = field_reduce(c->field, number_of(number_low_word(cell)));
            cell = number_shift_right(cell, 64);
        }
    }
}

static void absorb(model_challenger *c, const number *cells, unsigned count, unsigned tag)
{
    for (unsigned i = 0; i < count; i++)
        c->cells[i] = cells[i];
    if (c->rules->plonky3 && count > 0) {
        for (unsigned i = count; i < c->rate; i++)
            c->cells[i] = number_of(0);
        c->cells[c->rate] = field_add(c->cell_field, c->cells[c->rate], number_of(tag));
    }
    poseidon2_permute(c->rules->permutation, c->cells);
    for (unsigned i = 0; i < c->rate; i++)
        split_cell(c, &c->output[i * c->split], c->cells[i]);
    c->output_count = c->rate * c->split;
}

static void flush(model_challenger *c)
{
    const unsigned per_cell = c->duplex ? 1 : ELEMENTS_IN_PACKED_CELL;
    number packed[CHALLENGER_MAX_BLOCK] = {{{0}}};

    for (unsigned i = 0; i < c->input_count; i++) {
        const number term = number_shift_left(c->input[i], PACKED_ELEMENT_BITS * (i % per_cell));

        packed[i / per_cell] = number_add(packed[i / per_cell], term);
    }
    absorb(c, packed, (c->input_count + per_cell - 1) / per_cell, c->input_count);
    c->input_count = 0;
}

void challenger_observe(model_challenger *challenger, number element)
{
    challenger->output_count = 0;
    challenger->input[challenger->input_count++] = field_reduce(challenger->field, element);
    if (challenger->input_count == challenger->block)
        flush(challenger);
}

void challenger_observe_digest(model_challenger *challenger, const number *cells)
{
    for (unsigned i = 0; i < challenger->digest_cells; i++) {
        const number cell = field_reduce(challenger->cell_field, cells[i]);
        number elements[CHALLENGER_MAX_BLOCK];

        if (challenger->rules->plonky3 && !challenger->duplex) {
            if (challenger->input_count > 0)
                flush(challenger);
            absorb(challenger, &cell, 1, 1);
        } else {
            const unsigned count = challenger->split;

            split_cell(challenger, elements, cell);
            for (unsigned j = 0; j < count; j++)
                challenger_observe(challenger, elements[j]);
        }
    }
}

number challenger_sample(model_challenger *challenger)
{
    if (challenger->input_count > 0 || challenger->output_count == 0)
        flush(challenger);
    return challenger->output[--challenger->output_count];
}

uint32_t challenger_sample_bits(model_challenger *challenger, unsigned bits)
{
    return (uint32_t)number_low_word(challenger_sample(challenger)) & ((1U << bits) - 1);
}

bool challenger_check_witness(model_challenger *challenger, unsigned bits, number witness)
{
    if (challenger->rules->plonky3 && bits == 0)
        return true;
    challenger_observe(challenger, witness);
    return challenger_sample_bits(challenger, bits) == 0;
}

bool challenger_find_witness(const model_challenger *challenger, uint64_t *witness, unsigned bits,
                             zkiln_range range)
{
    for (uint64_t candidate = range.first; candidate < range.first + range.count; candidate++) {
        model_challenger copy = *challenger;

        if (challenger_check_witness(&copy, bits, number_of(candidate))) {
            *witness = candidate;
            return true;
        }
    }
    return false;
}

zkiln_challenger_state challenger_export(const model_challenger *challenger)
{
    const zkiln_form form = ZKILN_FORM_MONTGOMERY;
    zkiln_challenger_state state = {.input_count = challenger->input_count,
                                    .output_count = challenger->output_count};

    field_encode(challenger->cell_field, form, state.cells, challenger->cells, challenger->width);
    field_encode(challenger->field, form, state.input, challenger->input, state.input_count);
    field_encode(challenger->field, form, state.output, challenger->output, state.output_count);
    return state;
}
