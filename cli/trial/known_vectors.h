/* Operations on device vectors of any length, whose results are known cheaply because the inputs
 * repeat a few seeded elements. */
#ifndef CLI_KNOWN_VECTORS_H
#define CLI_KNOWN_VECTORS_H

#include "tower.h"
#include "trial.h"

/** What is done with the vectors a and b, of one length, and the element z. */
typedef enum vector_op {
    VECTOR_ADD,
    VECTOR_MUL,
    VECTOR_SCALE, /* a * z */
    VECTOR_CONVERT,
    VECTOR_INVERT,
    VECTOR_EVALUATE,
    VECTOR_DIVIDE,
    VECTOR_COMBINE_COLUMN_MAJOR, /* a is a matrix over the base field, of COMBINED_COLUMNS */
    VECTOR_COMBINE_ROW_MAJOR,
    VECTOR_FOLD,
    VECTOR_PRODUCT,
    VECTOR_OP_COUNT
} vector_op;

enum { VECTOR_PERIOD = 13, VECTOR_SAMPLES = 5, COMBINED_COLUMNS = 64 };

typedef struct vector_case {
    vector_op op;
    zkiln_field field;
    zkiln_form form; /* of all operands, but for the results of a conversion */
} vector_case;

typedef struct known_vectors {
    vector_case what;
    const zkiln_field_info *field;
    tower_element a_period[VECTOR_PERIOD], b_period[VECTOR_PERIOD], z_value;
    zkiln_view a, b, z, results, remainder;
    uint64_t moved_bytes; /* of the inputs and the results */
    uint8_t wanted[VECTOR_SAMPLES][NUMBER_MAX_BYTES];
} known_vectors;

/** Makes the operands. A vector has 2^level elements, and a matrix as many rows. */
bool known_vectors_make(trial *t, known_vectors *known, vector_case what, uint32_t level);

/* These two take a known_vectors. The check compares results from end to end, and wipes them. */
bool known_vectors_run(trial *t, void *context);
bool known_vectors_check(trial *t, void *context);

#endif
