#include "ranks.h"

enum { MAX_MATRICES = 2, QUERIES = 7, DIGEST_BYTES = 32, GAP = 4 };

typedef struct problem {
    zkiln_merkle_params params;
    uint64_t count;
    zkiln_matrix whole[MAX_MATRICES], own[MAX_MATRICES];
    size_t element_bytes;
    uint64_t indices[QUERIES];
    zkiln_view cap;
    zkiln_merkle_openings openings;
    zkiln_options options;
    zkiln_mpi_merkle *tree;
} problem;

static problem scheme_problem(void)
{
    return (problem){.params.scheme = ZKILN_MERKLE_P3_KOALABEAR_16, .element_bytes = 4};
}

static void add_matrix(problem *p, uint64_t height, uint64_t width)
{
    uint8_t *elements = scope_alloc(height * width * p->element_bytes);

    random_fill(elements, height * width * p->element_bytes);
    p->whole[p->count++] =
        (zkiln_matrix){zkiln_host_view(elements, height * width, ZKILN_FORM_PLAIN), height, width,
                       .major = ZKILN_ROW_MAJOR};
}

/* Every other rank holds its rows by columns. */
static void take_own_rows(problem *p)
{
    const size_t size = p->element_bytes;
    const bool by_columns = (test_rank + test_size) % 2;
    zkiln_range rows[MAX_MATRICES];

    expect_ok(zkiln_mpi_merkle_rows(test_comm, rows, &p->params, p->whole, p->count, &test_error));
    for (size_t m = 0; m < p->count; m++) {
        const uint64_t height = rows[m].count, width = p->whole[m].width;
        const uint8_t *from = (uint8_t *)p->whole[m].elements.data + rows[m].first * width * size;
        uint8_t *to = scope_alloc(height * width * size);

        for (size_t i = 0; i < height * width; i++)
            memcpy(to + (by_columns ? i % width * height + i / width : i) * size, from + i * size,
                   size);
        p->own[m] =
            (zkiln_matrix){zkiln_host_view(to, height * width, ZKILN_FORM_PLAIN), height, width,
                           .major = by_columns ? ZKILN_COLUMN_MAJOR : ZKILN_ROW_MAJOR};
    }
}

static zkiln_view room_for(uint64_t count, size_t size, zkiln_form form)
{
    zkiln_view view = zkiln_host_view(scope_alloc(count * (size + GAP)), count, form);

    view.stride = size + GAP;
    return view;
}

static bool same_bytes(zkiln_view a, zkiln_view b)
{
    return memcmp(a.data, b.data, a.count * a.stride) == 0;
}

static void make_room(problem *p)
{
    const uint32_t log_rows = p->params.log_leaf_rows;
    const uint64_t width = (p->whole[0].width + p->whole[1].width) << log_rows;
    zkiln_merkle_sizes sizes;

    expect_ok(
        zkiln_merkle_measure(&sizes, &p->params, p->whole[0].height >> log_rows, &test_error));
    p->cap = room_for(sizes.cap_digests, DIGEST_BYTES, ZKILN_FORM_PLAIN);
    p->openings = (zkiln_merkle_openings){
        zkiln_host_view(p->indices, QUERIES, ZKILN_FORM_PLAIN),
        room_for(QUERIES * width, p->element_bytes, ZKILN_FORM_MONTGOMERY),
        room_for(QUERIES * sizes.path_digests, DIGEST_BYTES, ZKILN_FORM_PLAIN), .index_shift = 33};
    p->openings.indices.size = sizeof *p->indices;
}

static zkiln_status commit(void *context)
{
    problem *p = context;

    zkiln_mpi_merkle_destroy(p->tree);
    return zkiln_mpi_merkle_commit(test_comm, test_device, &p->tree, p->cap, &p->params, p->whole,
                                   p->own, p->count, &p->options, &test_error);
}

static zkiln_status open_leaves(void *context)
{
    const problem *p = context;

    return zkiln_mpi_merkle_open(test_comm, p->tree, &p->openings, p->own, p->count, &p->options,
                                 &test_error);
}

/* The first matrix is the tallest. */
static void set_up(problem *p)
{
    const uint64_t leaves = p->whole[0].height >> p->params.log_leaf_rows;

    for (size_t i = 0; i < QUERIES; i++)
        p->indices[i] = (i % 4 ? random_below(leaves) : leaves - 1) << 33;
    take_own_rows(p);
    make_room(p);
}

static void expect_as_on_one_device(const problem *p)
{
    problem alone = *p;
    zkiln_merkle *tree;

    make_room(&alone);
    expect_ok(
        zkiln_merkle_commit(test_device, &tree, &p->params, p->whole, p->count, NULL, &test_error));
    expect_ok(zkiln_merkle_cap(tree, alone.cap, NULL, &test_error));
    expect_ok(zkiln_merkle_open(tree, &alone.openings, p->whole, p->count, NULL, &test_error));
    zkiln_merkle_destroy(tree);
    expect(same_bytes(p->cap, alone.cap) && same_bytes(p->openings.rows, alone.openings.rows) &&
           same_bytes(p->openings.paths, alone.openings.paths));
    expect_ok(
        zkiln_merkle_verify(&p->params, p->cap, &p->openings, p->whole, p->count, &test_error));
}

static void expect_tree(problem p)
{
    set_up(&p);
    expect_ok(commit(&p));
    expect_ok(open_leaves(&p));
    zkiln_mpi_merkle_destroy(p.tree);
    expect_as_on_one_device(&p);
}

static problem poseidon_problem(zkiln_poseidon_domain domain, uint64_t leaves)
{
    const zkiln_poseidon_params params = {ZKILN_POSEIDON_NEPTUNE, 8, .domain = domain};
    zkiln_poseidon *hasher;

    expect_ok(zkiln_poseidon_create(test_device, &hasher, &params, &test_error));
    scope_own_hasher(hasher);

    problem p = {.params.hasher = hasher, .element_bytes = 32};
    add_matrix(&p, leaves, 1);
    return p;
}

static void expect_rows_past_32_bits(void)
{
    const zkiln_matrix shape = {.height = (UINT64_C(1) << 40) - 5, .width = 1};
    const zkiln_merkle_params params = scheme_problem().params;
    zkiln_range rows;
    uint64_t end;

    expect_ok(zkiln_mpi_merkle_rows(test_comm, &rows, &params, &shape, 1, &test_error));
    MPI_Scan(&rows.count, &end, 1, MPI_UINT64_T, MPI_SUM, test_comm);
    expect(rows.first + rows.count == end && (end == shape.height) == is_last_rank());
}

void test_trees(void)
{
    static const uint64_t heights[] = {1, 2, 3, 64, 131};
    problem mixed = scheme_problem(), capped = mixed;

    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        problem p = scheme_problem();

        add_matrix(&p, heights[i], 5);
        expect_tree(p);
    }
    add_matrix(&mixed, 100, 3);
    add_matrix(&mixed, 25, 9);
    expect_tree(mixed);

    capped.params.cap_height = capped.params.log_leaf_rows = 1;
    capped.params.discarded_levels = 2;
    add_matrix(&capped, 256, 3);
    expect_tree(capped);

    expect_tree(poseidon_problem(ZKILN_DOMAIN_PRESET, 1));
    expect_tree(poseidon_problem(ZKILN_DOMAIN_PRESET, 512));
    expect_rows_past_32_bits();
}

static void expect_bad_openings_refused(problem *p)
{
    const zkiln_merkle_openings good = p->openings;

    p->openings.rows.count -= is_last_rank();
    expect_failure(ZKILN_ERR_ARGUMENT, "rows", open_leaves(p));
    p->openings = good;
    p->openings.indices.count = UINT64_C(1) << 31;
    expect_failure(ZKILN_ERR_ARGUMENT, "the limit is 2^31 - 1", open_leaves(p));
    p->openings = good;
    p->indices[0] = (uint64_t)is_last_rank() << 33;
    if (test_size > 1)
        expect_failure(ZKILN_ERR_ARGUMENT, "the ranks differ", open_leaves(p));
    p->indices[2] = UINT64_MAX;
    expect_failure(ZKILN_ERR_DATA, "item 2 is past the last leaf", open_leaves(p));
}

/* With one leaf, only rank 0 has any work. */
static void expect_idle_rank_to_cancel(void)
{
    problem p = scheme_problem();
    zkiln_cancel cancel = {0};

    add_matrix(&p, 1, 2);
    set_up(&p);
    p.options.cancel = &cancel;
    expect_ok(commit(&p));
    if (is_last_rank())
        zkiln_cancel_raise(&cancel);
    expect_failure(ZKILN_CANCELLED, "cancelled", open_leaves(&p));
    expect_failure(ZKILN_CANCELLED, "cancelled", commit(&p));
}

void test_tree_failures(void)
{
    problem p = scheme_problem();
    problem unlike =
        poseidon_problem(is_last_rank() ? ZKILN_DOMAIN_CONSTANT_LENGTH : ZKILN_DOMAIN_MERKLE, 8);

    add_matrix(&p, 15, 2);
    set_up(&p);
    expect_every_fault_to_spread(commit, &p);
    expect_every_fault_to_spread(open_leaves, &p);
    expect_as_on_one_device(&p);
    expect_bad_openings_refused(&p);

    p.own[0].height += is_last_rank();
    expect_failure(ZKILN_ERR_ARGUMENT, "this rank must hold", commit(&p));
    expect(p.tree == NULL);
    expect_idle_rank_to_cancel();

    set_up(&unlike);
    if (test_size > 1)
        expect_failure(ZKILN_ERR_ARGUMENT, "the ranks differ", commit(&unlike));
}
