/* Merkle trees, each timed from its matrices to its root on the host. */
#include <string.h>

#include "../number.h"
#include "../trial/seeded.h"
#include "../trial/trees.h"
#include "bench.h"

/* The elements repeat with a prime period, so that rows differ and gigabytes are quick to make. */
enum { PERIOD = 65521, MAX_TREES = 32, DIGEST_BYTES = 32 };

/** Unless it says otherwise, one column-major matrix in a buffer, in Montgomery form. */
typedef struct tree_case {
    tree_kind kind;
    uint32_t width;
    uint32_t extra_matrices; /* of the same width, after the first */
    bool halving;            /* each has half the height of the one before */
    bool row_major, plain, on_host;
    bool folding; /* as in FRI: a tree for every height from there down to 2, on one stream */
    uint64_t memory_budget;
} tree_case;

typedef struct tree_work {
    trial_tree source;
    zkiln_options options;
    size_t tree_count;
    zkiln_merkle *trees[MAX_TREES];
    uint8_t (*roots)[DIGEST_BYTES];
    uint64_t seed;
} tree_work;

static footprint needs(const bench_row *row)
{
    const tree_case *how = row->details;
    const zkiln_merkle_scheme_info *scheme = zkiln_merkle_describe(how->kind.scheme);
    const uint64_t bytes = (uint64_t)how->width * (1 + how->extra_matrices) *
                           (scheme ? zkiln_field_describe(scheme->field)->bytes : DIGEST_BYTES);

    return how->on_host ? (footprint){.device_bytes = DIGEST_BYTES, .host_bytes = bytes}
                        : (footprint){.device_bytes = bytes + UINT64_C(4) * DIGEST_BYTES};
}

/* The matrices of tree `number`, where trees fold. */
static trial_tree source_of(const tree_work *work, size_t number)
{
    trial_tree source = work->source;

    source.matrices[0].height >>= number;
    source.matrices[0].elements.count >>= number;
    return source;
}

static bool run(trial *t, void *context)
{
    tree_work *work = context;
    bool done = true;

    for (size_t i = 0; done && i < work->tree_count; i++) {
        const trial_tree source = source_of(work, i);
        done = trial_ok(t, zkiln_merkle_commit(t->device, &work->trees[i], &source.params,
                                               source.matrices, source.count, &work->options,
                                               &t->error)) &&
               trial_ok(t, zkiln_merkle_cap(work->trees[i],
                                            zkiln_host_view(work->roots[i], 1, ZKILN_FORM_PLAIN),
                                            &work->options, &t->error));
    }
    return done && (!work->options.stream ||
                    trial_ok(t, zkiln_stream_wait(work->options.stream, &t->error)));
}

static void destroy_trees(tree_work *work)
{
    for (size_t i = 0; i < work->tree_count; i++) {
        zkiln_merkle_destroy(work->trees[i]);
        work->trees[i] = NULL;
    }
}

/* The next run's tree may get this one's memory, so the first element changes for it. */
static bool check(trial *t, void *context)
{
    tree_work *work = context;
    const zkiln_view elements = work->source.matrices[0].elements;
    uint8_t element[NUMBER_MAX_BYTES];
    bool right = true;

    for (size_t i = 0; right && i < work->tree_count; i++) {
        const trial_tree source = source_of(work, i);
        right = trial_tree_check(t, &source, work->trees[i], work->roots[i]);
    }
    destroy_trees(work);
    seeded_elements(&work->seed, work->source.field->base, element, 1);
    if (elements.place == ZKILN_PLACE_BUFFER)
        return right && trial_write(t, elements.data, 0, element, work->source.field->bytes);
    memcpy(elements.data, element, work->source.field->bytes);
    return right;
}

static bool make_matrices(trial *t, tree_work *work, const tree_case *how, uint64_t height)
{
    trial_tree *source = &work->source;
    const uint64_t size = source->field->bytes;
    const uint64_t each = height * how->width, count = each * (1 + how->extra_matrices);
    const uint64_t period = count < PERIOD ? count : PERIOD;
    uint8_t *start = trial_memory(t, (how->on_host ? count : period) * size);
    zkiln_view all = zkiln_host_view(start, count * size, ZKILN_FORM_BYTES);

    if (!start)
        return false;
    seeded_elements(&work->seed, source->field->base, start, period);
    if (!how->on_host) {
        all = zkiln_buffer_view(trial_buffer(t, NULL, all.count), 0, all.count, all.form);
        if (!all.data || !trial_write(t, all.data, 0, start, period * size))
            return false;
    }
    for (; source->count <= how->extra_matrices; source->count++, height >>= how->halving) {
        zkiln_matrix *matrix = &source->matrices[source->count];
        *matrix = (zkiln_matrix){all, height, how->width,
                                 .major = how->row_major ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR};
        matrix->elements.offset = source->count * each * size;
        matrix->elements.count = height * how->width;
        matrix->elements.form = how->plain ? ZKILN_FORM_PLAIN : ZKILN_FORM_MONTGOMERY;
    }
    return trial_repeat(t, all, period * size);
}

static bool measure(trial *t, const bench_row *row, uint32_t level, measurement *result)
{
    const tree_case *how = row->details;
    const uint64_t height = UINT64_C(1) << level;
    tree_work work = {.options = t->options, .tree_count = how->folding ? level : 1, .seed = level};

    if ((how->memory_budget && !trial_limit_memory(t, how->memory_budget)) ||
        !trial_tree_begin(t, &work.source, how->kind) || !make_matrices(t, &work, how, height))
        return false;
    work.roots = trial_pinned(t, work.tree_count * DIGEST_BYTES);

    const uint64_t leaves = how->folding ? 2 * height - 2 : height;
    const bool blocks = result->timer != NULL; /* what is enqueued cannot be cancelled */
    const bool timed = work.roots &&
                       (blocks || trial_ok(t, zkiln_stream_create(t->device, &work.options.stream,
                                                                  NULL, &t->error))) &&
                       bench_time(t, &(timed_work){run, check, &work, 1, leaves}, result);
    zkiln_stream_destroy(work.options.stream);
    destroy_trees(&work);
    return timed;
}

static const workload tree_workload = {"leaves", needs, measure};

#define TREE(...)                                                                                  \
    &tree_workload, .details = &(const tree_case)                                                  \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }
#define SCHEME(name) .kind.scheme = ZKILN_MERKLE_##name

const bench_row merkle_rows[] = {
    {"merkle sp1-koalabear-16 2^", 22, 12, " x 64", TREE(SCHEME(SP1_KOALABEAR_16), .width = 64),
     .headline = true},
    {"merkle sp1-koalabear-16 2^", 22, 12, " x 64, row-major",
     TREE(SCHEME(SP1_KOALABEAR_16), .width = 64, .row_major = true)},
    {"merkle sp1-koalabear-16 2^", 22, 12, " x 64, host",
     TREE(SCHEME(SP1_KOALABEAR_16), .width = 64, .on_host = true)},
    {"merkle sp1-koalabear-16 2^", 20, 10, " x 256", TREE(SCHEME(SP1_KOALABEAR_16), .width = 256)},
    {"merkle sp1-koalabear-16 2^", 20, 10, " x 256, row-major",
     TREE(SCHEME(SP1_KOALABEAR_16), .width = 256, .row_major = true)},
    {"merkle sp1-koalabear-16 2^", 10, 6, " x 8", TREE(SCHEME(SP1_KOALABEAR_16), .width = 8)},
    {"merkle sp1-koalabear-bn254 2^", 20, 8, " x 256",
     TREE(SCHEME(SP1_KOALABEAR_BN254), .width = 256)},
    {"merkle p3-koalabear-16 2^", 22, 12, " x 64",
     TREE(SCHEME(P3_KOALABEAR_16), .width = 64, .row_major = true)},
    {"merkle p3-koalabear-16 2^", 22, 12, " x 21, three times",
     TREE(SCHEME(P3_KOALABEAR_16), .width = 21, .extra_matrices = 2, .row_major = true)},
    {"merkle p3-koalabear-16 2^", 21, 11, " x 64, and 5 that halve",
     TREE(SCHEME(P3_KOALABEAR_16), .width = 64, .extra_matrices = 5, .halving = true,
          .row_major = true)},
    {"merkle p3-koalabear-16 2^", 20, 10, " x 8, and each FRI round",
     TREE(SCHEME(P3_KOALABEAR_16), .width = 8, .folding = true, .row_major = true)},
    {"merkle p3-babybear-16 2^", 22, 12, " x 64",
     TREE(SCHEME(P3_BABYBEAR_16), .width = 64, .row_major = true)},
    {"merkle p3-koalabear-24-16 2^", 22, 12, " x 64",
     TREE(SCHEME(P3_KOALABEAR_24_16), .width = 64, .row_major = true)},
    {"merkle p3-babybear-24-16 2^", 22, 12, " x 64",
     TREE(SCHEME(P3_BABYBEAR_24_16), .width = 64, .row_major = true)},
    {"merkle p3-koalabear-bn254 2^", 20, 8, " x 256",
     TREE(SCHEME(P3_KOALABEAR_BN254), .width = 256, .row_major = true)},
    {"merkle boojum-goldilocks-12 2^", 22, 12, " x 64",
     TREE(SCHEME(BOOJUM_GOLDILOCKS_12), .width = 64, .plain = true)},
    {"merkle neptune arity 2, 2^", 22, 11, " leaves", TREE(.kind.arity = 2, .width = 1)},
    {"merkle neptune arity 8, 2^", 27, 12, " host leaves in 1 GiB",
     TREE(.kind.arity = 8, .width = 1, .plain = true, .on_host = true, .memory_budget = 1 << 30)},
    {"merkle neptune arity 8, 2^", 21, 9, " columns of 11 host layers",
     TREE(.kind = {.arity = 8, .layers = 11}, .width = 1, .extra_matrices = 10, .plain = true,
          .on_host = true)},
    {0},
};
