/* The verifier of fri.c. It needs no device. */
#include <string.h>

#include "fri.h"
#include "must.h"

static uint32_t mul(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b % MODULUS);
}

/* a * b + c, where X^4 = 3. */
static quartic mul_add(quartic a, quartic b, quartic c)
{
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < 4; j++)
            c.c[(i + j) % 4] =
                (c.c[(i + j) % 4] + mul(mul(a.c[i], b.c[j]), i + j < 4 ? 1 : 3)) % MODULUS;
    return c;
}

/* The line through (x, pair[0]) and (-x, pair[1]), at beta. In bit-reversed order, x is the product
 * of the roots of order 2^(b + 2), for the bits b of the pair's index. */
static quartic fold(const quartic pair[2], uint32_t index, quartic beta,
                    const uint32_t *inverse_roots)
{
    const uint32_t half = (MODULUS + 1) / 2;
    uint32_t half_over_x = half;
    quartic mean, slope;

    for (uint32_t bit = 0; index >> bit; bit++)
        if (index >> bit & 1)
            half_over_x = mul(half_over_x, inverse_roots[bit + 2]);
    for (size_t i = 0; i < 4; i++) {
        mean.c[i] = mul(pair[0].c[i] + pair[1].c[i], half);
        slope.c[i] = mul(pair[0].c[i] + MODULUS - pair[1].c[i], half_over_x);
    }
    return mul_add(slope, beta, mean);
}

/* Replays the transcript, and tells whether the witness is good. */
static bool draw_challenges(const fri_proof *proof, uint32_t log_rows, quartic *challenges,
                            uint32_t *indices)
{
    zkiln_challenger_state state = {0};
    const zkiln_challenger challenger = {NULL, CHALLENGER,
                                         zkiln_host_view(&state, 1, ZKILN_FORM_BYTES)};
    uint32_t ground = 0;

    for (uint32_t r = 0; r <= log_rows; r++) {
        must(zkiln_challenger_observe_digest(&challenger, plain(proof->trees[r].root, 1), NULL,
                                             &error));
        must(zkiln_challenger_sample_ext(&challenger, plain(&challenges[r], 1), NULL, &error));
    }
    must(zkiln_challenger_observe_ext(&challenger, plain(&proof->constant, 1), NULL, &error));
    must(zkiln_challenger_check_witness(&challenger, plain(&ground, 1), plain(&proof->witness, 1),
                                        GRIND_BITS, NULL, &error));
    must(zkiln_challenger_sample_bits(&challenger, plain(indices, QUERIES), log_rows + 1, NULL,
                                      &error));
    return ground;
}

bool fri_verify(const fri_proof *proof, uint32_t log_rows, uint32_t columns)
{
    quartic challenges[MAX_LOG_ROWS + 1];
    uint32_t indices[QUERIES], inverse_roots[MAX_LOG_ROWS + 2] = {1};
    bool good = draw_challenges(proof, log_rows, challenges, indices);

    for (uint32_t r = 0; good && r <= log_rows; r++) {
        const opened_tree *tree = &proof->trees[r];
        const zkiln_matrix shape = tree_shape(log_rows, columns, r);
        const zkiln_merkle_openings openings = {
            plain(indices, QUERIES), plain(tree->rows, QUERIES * shape.width),
            plain(tree->paths, QUERIES * (log_rows + 1 - r)), .index_shift = r};

        good = zkiln_merkle_verify(TREE_PARAMS, plain(tree->root, 1), &openings, &shape, 1, NULL) ==
               ZKILN_OK;
        for (uint64_t i = 0; i < openings.rows.count; i++)
            good =
                good && tree->rows[i] < MODULUS; /* the library would reduce it, but not `fold` */
    }
    /* w^(2^k - 1) is the product of w, w^2, w^4, ..., which are the roots of the lower orders. */
    for (uint32_t k = 1; k <= log_rows + 1; k++) {
        uint32_t root = 0;
        must(zkiln_root_of_unity(ZKILN_KOALABEAR, ZKILN_ROOTS_PLONKY3, k, plain(&root, 1), &error));
        inverse_roots[k] = mul(inverse_roots[k - 1], root);
    }

    for (size_t q = 0; good && q < QUERIES; q++) {
        quartic value = {{0}}, pair[2];

        for (size_t j = columns; j-- > 0;)
            value =
                mul_add(value, challenges[0], (quartic){{proof->trees[0].rows[q * columns + j]}});
        for (uint32_t r = 1; r <= log_rows; r++) {
            memcpy(pair, (const uint8_t *)proof->trees[r].rows + q * sizeof pair, sizeof pair);
            good = good && memcmp(&pair[indices[q] >> (r - 1) & 1], &value, sizeof value) == 0;
            value = fold(pair, indices[q] >> r, challenges[r], inverse_roots);
        }
        good = good && memcmp(&value, &proof->constant, sizeof value) == 0;
    }
    return good;
}
