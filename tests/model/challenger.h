/* The challengers of SP1 and Plonky3. All values are plain. */
#ifndef TESTS_MODEL_CHALLENGER_H
#define TESTS_MODEL_CHALLENGER_H

#include "poseidon2.h"

enum { CHALLENGER_PRESET_COUNT = 6, CHALLENGER_MAX_BLOCK = 16 };

typedef struct challenger_rules {
    const char *name;
    zkiln_field field;
    poseidon2_preset permutation;
    bool plonky3;
} challenger_rules;

typedef struct model_challenger {
    const challenger_rules *rules;
    const model_field *field, *cell_field;
    bool duplex;
    unsigned width; /* cells in the sponge */
    unsigned rate;  /* of those, the cells that are absorbed into and squeezed */
    unsigned block; /* elements that fill the input */
    unsigned split; /* elements that one cell gives */
    unsigned digest_cells;

    number cells[POSEIDON2_MAX_WIDTH];
    number input[CHALLENGER_MAX_BLOCK], output[CHALLENGER_MAX_BLOCK];
    unsigned input_count, output_count;
} model_challenger;

model_challenger challenger_new(zkiln_challenger_preset preset);

void challenger_observe(model_challenger *challenger, number element);
void challenger_observe_digest(model_challenger *challenger, const number *cells);
number challenger_sample(model_challenger *challenger);
uint32_t challenger_sample_bits(model_challenger *challenger, unsigned bits);
bool challenger_check_witness(model_challenger *challenger, unsigned bits, number witness);

/* Finds the smallest witness of a range, and leaves the challenger as it is. */
bool challenger_find_witness(const model_challenger *challenger, uint64_t *witness, unsigned bits,
                             zkiln_range range);

/* The state as the API holds it, with zero in the unused entries. */
zkiln_challenger_state challenger_export(const model_challenger *challenger);

#endif
