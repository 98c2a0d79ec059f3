/* Fiat-Shamir challengers over Poseidon2, as SP1 and Plonky3 define them.
 *
 * A challenger observes and samples elements of a small field. Its state is the caller's, in host
 * memory or in a buffer. A call with no stream, whose state and operands are all in host memory,
 * runs on the calling thread. Any other runs as a kernel, and so does the search of a grind.
 * After a cancelled call other than a grind, a state in a buffer is unspecified.
 */
#ifndef ZKILN_CHALLENGER_H
#define ZKILN_CHALLENGER_H

#include "field.h"

typedef enum zkiln_challenger_preset {
    ZKILN_SP1_DUPLEX_KOALABEAR = 1,
    ZKILN_SP1_MULTIFIELD_KOALABEAR = 2,
    ZKILN_P3_DUPLEX_KOALABEAR = 3,
    ZKILN_P3_DUPLEX_BABYBEAR = 4,
    ZKILN_P3_MULTIFIELD_KOALABEAR = 5,
    ZKILN_P3_MULTIFIELD_BABYBEAR = 6
} zkiln_challenger_preset;

typedef struct zkiln_challenger_info {
    const char *name;       /* such as "sp1-duplex-koalabear" */
    zkiln_field field;      /* of what is observed and sampled */
    zkiln_field cell_field; /* of the sponge and of digests: the same, or ZKILN_BN254_FR */
    uint32_t digest_cells;  /* 8 in a duplex, 1 in a multi-field */
} zkiln_challenger_info;

/** Describes a preset; NULL if there is no such preset. They count up from 1. */
ZKILN_API const zkiln_challenger_info *zkiln_challenger_describe(zkiln_challenger_preset preset);

/** The state between two operations. All zero is a new challenger.
 *
 *  Elements and cells are reduced and in Montgomery form, as SP1 and Plonky3 hold them. Entries
 *  past the counts are ignored. A state that breaks these rules gives ZKILN_ERR_DATA.
 */
typedef struct zkiln_challenger_state {
    uint32_t cells[24];    /* the sponge: 16 elements, or 3 cells of 8 words */
    uint32_t input[16];    /* observed, and not yet absorbed */
    uint32_t output[16];   /* squeezed, and not yet sampled; the last is sampled first */
    uint32_t input_count;  /* below 8 in a duplex, and below 16 in a multi-field */
    uint32_t output_count; /* at most 8, or 14 in Plonky3's multi-field */
} zkiln_challenger_state;

typedef struct zkiln_challenger {
    zkiln_device *device; /* may be NULL for calls that run on the calling thread */
    zkiln_challenger_preset preset;
    zkiln_view state; /* one zkiln_challenger_state, in ZKILN_FORM_BYTES */
} zkiln_challenger;

/** Observes elements, in order. */
ZKILN_API zkiln_status zkiln_challenger_observe(const zkiln_challenger *challenger,
                                                zkiln_view elements, const zkiln_options *options,
                                                zkiln_error *error);

/** Observes elements of the quartic extension. An item is four coefficients, the constant first. */
ZKILN_API zkiln_status zkiln_challenger_observe_ext(const zkiln_challenger *challenger,
                                                    zkiln_view elements,
                                                    const zkiln_options *options,
                                                    zkiln_error *error);

/** Observes digests. An item is `digest_cells` cells, which is 32 bytes in every preset. */
ZKILN_API zkiln_status zkiln_challenger_observe_digest(const zkiln_challenger *challenger,
                                                       zkiln_view digests,
                                                       const zkiln_options *options,
                                                       zkiln_error *error);

/** Samples as many elements as the view holds. */
ZKILN_API zkiln_status zkiln_challenger_sample(const zkiln_challenger *challenger,
                                               zkiln_view elements, const zkiln_options *options,
                                               zkiln_error *error);

/** Samples elements of the quartic extension, laid out as for observing them. */
ZKILN_API zkiln_status zkiln_challenger_sample_ext(const zkiln_challenger *challenger,
                                                   zkiln_view elements,
                                                   const zkiln_options *options,
                                                   zkiln_error *error);

/** Samples integers below 2^bits, for 0 to 30 bits. Each is a uint32_t in ZKILN_FORM_PLAIN, and
 *  uses up one element. */
ZKILN_API zkiln_status zkiln_challenger_sample_bits(const zkiln_challenger *challenger,
                                                    zkiln_view integers, uint32_t bits,
                                                    const zkiln_options *options,
                                                    zkiln_error *error);

/** Observes a witness, samples `bits` bits, and tells whether they are all zero.
 *
 *  accepted  One uint32_t in ZKILN_FORM_PLAIN, which receives 1 or 0.
 *  witness   One element.
 *
 *  The state advances whatever the answer. At 0 bits, Plonky3's presets accept and change nothing.
 */
ZKILN_API zkiln_status zkiln_challenger_check_witness(const zkiln_challenger *challenger,
                                                      zkiln_view accepted, zkiln_view witness,
                                                      uint32_t bits, const zkiln_options *options,
                                                      zkiln_error *error);

/** Finds the smallest witness that the check above accepts, and runs that check on the state.
 *
 *  witness  Receives one element.
 *  range    The plain values to try, below the modulus; NULL for all of them.
 *
 *  Returns ZKILN_NOT_FOUND when there is none, which can happen near 30 bits. Unless a witness is
 *  found, it and the state stay as they were.
 */
ZKILN_API zkiln_status zkiln_challenger_grind(const zkiln_challenger *challenger,
                                              zkiln_view witness, uint32_t bits, zkiln_range *range,
                                              const zkiln_options *options, zkiln_error *error);

#endif
