/* Transforms of any size whose answers are quick to check.
 *
 * The coefficients repeat with an odd period P. Then f(x) * (1 - x^P) is the polynomial of the
 * first P of them, less x^n times that of the P that would come after the last.
 */
#ifndef CLI_KNOWN_NTT_H
#define CLI_KNOWN_NTT_H

#include "bigint.h"
#include "trial.h"

enum { KNOWN_NTT_PERIOD = 13, KNOWN_NTT_SAMPLES = 24 };

typedef struct known_ntt {
    const zkiln_field_info *field; /* a prime field */
    uint32_t log_size;             /* of the coefficients */
    uint32_t log_blowup;
    uint64_t width;
    zkiln_major major;
    bool reversed;  /* the order of the values */
    uint64_t shift; /* plain */

    bigint period[KNOWN_NTT_PERIOD];
    struct {
        uint64_t item; /* of the matrix of values */
        bigint numerator, denominator;
    } samples[KNOWN_NTT_SAMPLES];
} known_ntt;

/** Fills in the members after the shift. */
bool known_ntt_prepare(trial *t, known_ntt *known);

/** The matrix of coefficients. Both matrices may have either form, so long as it is the same. */
uint8_t *known_ntt_coefficients(trial *t, const known_ntt *known);

/** Checks values from all over a view of packed ones, and then wipes those. */
bool known_ntt_check(trial *t, const known_ntt *known, zkiln_view values);

#endif
