/* The bounds of one Poseidon2 permutation. With the model of PTX, it takes the form for a GPU with
 * fast doubles. */
#include "dialect.h"
#ifdef ZK_MODEL_OF_PTX
#undef ZK_FAST_FP64
#define ZK_FAST_FP64 1
#endif
#include "instance.h"

#include "bounds.h"
#include "tests/model/poseidon2.h"

enum { CELL_WORDS = sizeof(cell) / sizeof(u32), STATES = 4 * EDGE_COUNT };

#define MODEL field_of(CELL_ID)

/* State i has edge i in every cell, and the later ones mix the edges. */
static cell edge_cell(size_t state)
{
    cell x;
    number_store(&x, sizeof x,
                 edge_below(MODEL, times_modulus(MODEL, CELL_WORDS > 2 ? 2 : 1),
                            state < EDGE_COUNT ? state : random_below(EDGE_COUNT / 2)));
    return x;
}

static poseidon2_preset preset_of_instance(void)
{
    zkiln_poseidon2_preset preset = 1;
    while (strcmp(zkiln_poseidon2_describe(preset)->name, INSTANCE_NAME) != 0)
        preset++;
    return (poseidon2_preset)(preset - 1);
}

START_TEST(states_at_the_edges_are_permuted)
{
    for (size_t state = 0; state < STATES; state++) {
        cell cells[sponge_WIDTH];
        number values[sponge_WIDTH];
        for (size_t i = 0; i < sponge_WIDTH; i++) {
            cells[i] = edge_cell(state);
            values[i] = field_mul(MODEL, number_in(cells[i]), MODEL->radix_inverse);
        }
        sponge_permute(cells);
        poseidon2_permute(preset_of_instance(), values);
        for (size_t i = 0; i < sponge_WIDTH; i++)
            expect_residue(MODEL, number_in(cells[i]), field_mul(MODEL, values[i], MODEL->radix));
    }
}
END_TEST

/* Runs an external layer on a state plus constants, and then each thing that may follow one. */
static void run_layers(cell results[3][sponge_WIDTH], const cell *cells, const cell *constants)
{
    sponge_term s[sponge_WIDTH];

    for (size_t i = 0; i < sponge_WIDTH; i++)
        s[i] = sponge_enter(cells[i], constants[i]);
    sponge_external_layer(s);
    for (size_t i = 0; i < sponge_WIDTH; i++) {
        results[0][i] = sponge_leave(s[i]);
        results[1][i] = sponge_leave(sponge_sbox(
            s[i], sponge_constant_at(sponge_constants + (sponge_WIDTH + i) * CELL_WORDS)));
    }
    sponge_partial_rounds(s, sponge_constants + 9 * sponge_WIDTH * CELL_WORDS);
    for (size_t i = 0; i < sponge_WIDTH; i++)
        results[2][i] = sponge_leave(s[i]);
}

/* No input is known that makes all S-boxes of a round give their largest terms, so those are put in
 * directly. The same residues, reduced beforehand, must give the same results. */
START_TEST(the_largest_terms_fit_every_layer)
{
    for (size_t state = 0; state < STATES; state++) {
        cell cells[sponge_WIDTH], constants[sponge_WIDTH], reduced[sponge_WIDTH];
        cell results[2][3][sponge_WIDTH];
        const cell zeros[sponge_WIDTH] = {0};
        for (size_t i = 0; i < sponge_WIDTH; i++) {
            cells[i] = edge_cell(state);
            constants[i] = CELL_WORDS == 1 ? edge_cell(state) : zeros[i];
            reduced[i] = cell_normalize(cell_add(cells[i], constants[i]));
        }
        run_layers(results[0], cells, constants);
        run_layers(results[1], reduced, zeros);
        for (size_t layer = 0; layer < 3; layer++)
            for (size_t i = 0; i < sponge_WIDTH; i++)
                expect_residue(MODEL, number_in(results[0][layer][i]),
                               number_in(results[1][layer][i]));
    }
}
END_TEST

__attribute__((constructor)) static void add_tests(void)
{
    TCase *tests = bounds_case(BOUNDS_CASE);

    tcase_add_test(tests, states_at_the_edges_are_permuted);
    tcase_add_test(tests, the_largest_terms_fit_every_layer);
}
