/* Merkle trees. An item is a leaf, or an opening. */
#include "builder.h"
#include "tests/suites/tree_problem.h"

enum { WIDTH = 11, LAYERS = 2, OPENED_LEAVES = 32, LOG_HEIGHT = 22 };

static const zkiln_merkle_scheme SCHEME = ZKILN_MERKLE_SP1_KOALABEAR_16;

static void add_digests(builder *b, role as, const tree_problem *p, const number *cells,
                        size_t count)
{
    const model_field *field = p->hashes.cell_field;
    const zkiln_form form = nth_element_form(b->made.operand_count);

    add_items(b, as, form, encode_elements(field, form, cells, count * p->hashes.cells), count,
              p->hashes.cells * field->bytes);
}

static tree_problem *solved(builder *b, tree_problem empty, size_t height, size_t width)
{
    tree_problem *p = SCOPE_ARRAY(tree_problem, 1);

    *p = empty;
    add_matrix(p, height, width);
    solve(p, 0);
    b->made.details = p;
    return p;
}

static void add_rows(builder *b, const tree_problem *p)
{
    add_elements(b, INPUT, p->hashes.row_field, p->values[0].elements, p->leaves * p->width);
}

static void build_commitment(builder *b)
{
    const tree_problem *p = solved(b, scheme_problem(SCHEME), b->made.count, WIDTH);

    add_digests(b, RESULT, p, model_level(p, p->model.depth), 1);
    add_rows(b, p);
}

/* Filecoin's kind of tree, with its leaves as a second output. */
static void build_appending(builder *b)
{
    round_count_up(b);

    const tree_problem *p =
        solved(b, poseidon_problem(ZKILN_POSEIDON_NEPTUNE, 2, LAYERS), b->made.count, LAYERS);
    add_digests(b, RESULT, p, model_level(p, p->model.depth), 1);
    add_rows(b, p);
    add_digests(b, RESULT, p, model_level(p, 0), p->leaves);
}

/* An estimate of the two calls is the tree and what the second takes beside it. */
static zkiln_status create_and_append(const job *j, zkiln_merkle **tree, const zkiln_matrix *matrix,
                                      const zkiln_options *options, zkiln_error *error)
{
    const tree_problem *p = j->details;
    const zkiln_view leaves = view_of(j, 2);
    uint64_t tree_bytes = 0;
    zkiln_status status = zkiln_merkle_create(j->device, tree, &p->params, j->count,
                                              &(zkiln_options){.estimate = &tree_bytes}, error);

    if (status == ZKILN_OK)
        status = zkiln_merkle_create(j->device, tree, &p->params, j->count, NULL, error);
    if (status == ZKILN_OK)
        status = zkiln_merkle_append(*tree, &leaves, matrix, 1, options, error);
    if (status == ZKILN_OK && options != NULL && options->estimate != NULL)
        *options->estimate += tree_bytes;
    return status;
}

static zkiln_status run_building(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const tree_problem *p = j->details;
    const zkiln_matrix matrix = rows_of(j, 1, p->width, ZKILN_ROW_MAJOR);
    zkiln_options storage;
    const zkiln_options *reading = reading_options(j, options, &storage);
    zkiln_merkle *tree;
    zkiln_status status =
        j->kind == APPEND_JOB
            ? create_and_append(j, &tree, &matrix, options, error)
            : zkiln_merkle_commit(j->device, &tree, &p->params, &matrix, 1, options, error);

    if (status == ZKILN_OK && reading != NULL)
        status = zkiln_merkle_cap(tree, view_of(j, 0), reading, error);
    zkiln_merkle_destroy(tree);
    return status;
}

static void build_reading(builder *b)
{
    const size_t count = b->made.count;
    const tree_problem *p = solved(b, scheme_problem(SCHEME), count / 2 + 1, 1);

    b->made.tree = commit_to(p, NULL);
    add_digests(b, RESULT, p, model_level(p, 0), count);
    allow_any_count(b);
}

static zkiln_status run_reading(const job *j, const zkiln_options *options, zkiln_error *error)
{
    return zkiln_merkle_read(j->tree, view_of(j, 0), 0, options, error);
}

/* The paths, the indices, the matrix and the rows. The lowest levels are computed again. */
static void build_openings(builder *b)
{
    const size_t count = b->made.count;
    tree_problem *p = solved(b, scheme_problem(SCHEME), OPENED_LEAVES, WIDTH);
    uint64_t *leaves = SCOPE_ARRAY(uint64_t, count);

    p->params.discarded_levels = 2;
    b->made.tree = commit_to(p, NULL);
    for (size_t i = 0; i < count; i++)
        leaves[i] = random_below(OPENED_LEAVES);

    const tree_openings batch = openings_of(p, leaves, count, IN_HOST, IN_HOST, 0);
    add_digests(b, RESULT, p, batch.known_paths, batch.paths.view.count);
    add_items(b, INPUT, ZKILN_FORM_PLAIN, (const uint8_t *)leaves, count, sizeof *leaves);
    b->made.operands[FIRST_INPUT].view.size = sizeof *leaves;
    add_rows(b, p);
    add_elements(b, RESULT, p->hashes.row_field, batch.known_rows, count * WIDTH);
}

static zkiln_status run_openings(const job *j, const zkiln_options *options, zkiln_error *error)
{
    const zkiln_merkle_openings batch = {view_of(j, 1), view_of(j, 3), .paths = view_of(j, 0)};
    const zkiln_matrix matrix = {view_of(j, 2), OPENED_LEAVES, WIDTH, .major = ZKILN_ROW_MAJOR};

    return zkiln_merkle_open(j->tree, &batch, &matrix, 1, options, error);
}

static void build_sp1_commitment(builder *b)
{
    const tree_problem p = scheme_problem(SCHEME);
    number *pair = random_elements(p.hashes.cell_field, 2 * p.hashes.cells);
    number commitment[MAX_DIGEST_CELLS];

    tree_hash_row(&p.hashes, pair + p.hashes.cells,
                  (number[]){number_of(LOG_HEIGHT), number_of(WIDTH)}, 2);
    tree_hash_children(&p.hashes, commitment, pair);
    keep_on_device(b);
    add_digests(b, RESULT, &p, commitment, 1);
    add_digests(b, INPUT, &p, pair, 1);
}

static zkiln_status run_sp1_commitment(const job *j, const zkiln_options *options,
                                       zkiln_error *error)
{
    return zkiln_merkle_sp1_commitment(j->device, SCHEME, view_of(j, 0), view_of(j, 1), LOG_HEIGHT,
                                       WIDTH, options, error);
}

const job_type tree_jobs[JOB_KIND_COUNT] = {
    [COMMIT_JOB] = {"merkle_commit", build_commitment, run_building, MAKES_HANDLE | NEEDS_ITEMS},
    [APPEND_JOB] = {"merkle_append", build_appending, run_building, MAKES_HANDLE | NEEDS_ITEMS},
    [READ_JOB] = {"merkle_read", build_reading, run_reading, NO_LONG_INPUT},
    [OPEN_JOB] = {"merkle_open", build_openings, run_openings, 0},
    [SP1_COMMITMENT_JOB] = {"merkle_sp1_commitment", build_sp1_commitment, run_sp1_commitment,
                            ONE_STEP | FIXED_MEMORY | NO_LONG_INPUT},
};
