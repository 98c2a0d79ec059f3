/* Records of Merkle trees. Matrices take turns in being row-major and column-major. */
#include <stdlib.h>
#include <string.h>

#include "replay.h"
#include "tests/model/poseidon.h"

enum { MAX_MATRICES = 16, DIGEST_BYTES = 32, MAX_ELEMENTS = 1 << 24 };

struct tree_script {
    zkiln_merkle_params params;
    const model_field *row_field, *cell_field;
    zkiln_matrix matrices[MAX_MATRICES];
    size_t count;
    zkiln_merkle *tree; /* of the last `cap` record */
};

static zkiln_view plain(const void *items, uint64_t count)
{
    return zkiln_host_view(items, count, ZKILN_FORM_PLAIN);
}

static zkiln_matrix by_rows(const void *elements, uint64_t height, uint64_t width)
{
    return (zkiln_matrix){plain(elements, height * width), height, width, .major = ZKILN_ROW_MAJOR};
}

static void release_tree(void *tree)
{
    zkiln_merkle_destroy(tree);
}

/* Requires that one matrix has the root that comes next in the record. */
static void require_root(replay *run, record *r, const zkiln_merkle_params *params,
                         zkiln_matrix matrix, size_t cells, unsigned cell_bytes)
{
    uint8_t root[NUMBER_BYTES];
    zkiln_merkle *tree;

    require_ok(r, zkiln_merkle_commit(run->device, &tree, params, &matrix, 1, NULL, &r->error));
    scope_defer(release_tree, tree);
    require_ok(r, zkiln_merkle_cap(tree, plain(root, 1), NULL, &r->error));
    require_bytes(r, "root", root, read_items(r, cells, cell_bytes), cells * cell_bytes);
}

void replay_ktree(replay *run, record *r)
{
    const char *names[POSEIDON_PRESET_COUNT];
    zkiln_poseidon_params instance = {0};
    zkiln_poseidon *hasher;

    for (size_t i = 0; i < COUNT_OF(names); i++)
        names[i] = poseidon_preset_of((zkiln_poseidon_preset)(i + 1))->name;
    instance.preset = (zkiln_poseidon_preset)(read_choice(r, names, COUNT_OF(names)) + 1);
    instance.arity = read_count(r) - 1;
    require_ok(r, zkiln_poseidon_create(run->device, &hasher, &instance, &r->error));
    scope_own_hasher(hasher);

    const unsigned bytes = field_of(poseidon_preset_of(instance.preset)->field)->bytes;
    const size_t count = read_count(r);
    require_root(run, r, &(zkiln_merkle_params){.hasher = hasher},
                 by_rows(read_items(r, count, bytes), count, 1), 1, bytes);
}

void replay_end_trees(replay *run)
{
    if (run->trees == NULL)
        return;
    for (size_t i = 0; i < run->trees->count; i++)
        free(run->trees->matrices[i].elements.data);
    zkiln_merkle_destroy(run->trees->tree);
    free(run->trees);
    run->trees = NULL;
}

void replay_tree(replay *run, record *r)
{
    const char *name = read_word(r);
    zkiln_merkle_scheme id = 1;

    replay_end_trees(run);
    while (zkiln_merkle_describe(id) != NULL && strcmp(name, zkiln_merkle_describe(id)->name) != 0)
        id++;
    if (zkiln_merkle_describe(id) == NULL)
        record_fail(r, "unknown scheme \"%s\"", name);
    run->trees = malloc(sizeof *run->trees);
    if (run->trees == NULL)
        record_fail(r, "out of memory");
    *run->trees =
        (struct tree_script){.params.scheme = id,
                             .row_field = field_of(zkiln_merkle_describe(id)->field),
                             .cell_field = field_of(zkiln_merkle_describe(id)->cell_field)};
}

static struct tree_script *script_of(replay *run, record *r)
{
    if (run->trees == NULL)
        record_fail(r, "no `tree` record came before");
    return run->trees;
}

static zkiln_view read_row(record *r, const struct tree_script *trees)
{
    const size_t count = read_count(r);

    return plain(read_items(r, count, trees->row_field->bytes), count);
}

static zkiln_view read_digests(record *r, const struct tree_script *trees, size_t count)
{
    const unsigned bytes = trees->cell_field->bytes;

    return plain(read_items(r, count * DIGEST_BYTES / bytes, bytes), count);
}

void replay_hash(replay *run, record *r)
{
    const struct tree_script *trees = script_of(run, r);
    const zkiln_merkle_params params = {.scheme = trees->params.scheme};
    const zkiln_view row = read_row(r, trees);
    const unsigned bytes = trees->cell_field->bytes;

    require_root(run, r, &params, by_rows(row.data, 1, row.count), DIGEST_BYTES / bytes, bytes);
}

void replay_matrix(replay *run, record *r)
{
    struct tree_script *trees = script_of(run, r);
    const model_field *field = trees->row_field;
    const uint64_t height = read_count(r);
    const uint64_t width = read_count(r);
    const number step = number_of(0x9e3779b1);
    number value = field_reduce(field, read_number(r, 8 * field->bytes));

    if (trees->count == MAX_MATRICES || height * width > MAX_ELEMENTS)
        record_fail(r, "too many matrices or elements");

    uint8_t *elements = calloc(height * width + 1, field->bytes);
    if (elements == NULL)
        record_fail(r, "out of memory");

    zkiln_matrix *matrix = &trees->matrices[trees->count++];
    *matrix = by_rows(NULL, height, width);
    matrix->elements.data = elements;
    matrix->major = r->line_number % 2 ? ZKILN_ROW_MAJOR : ZKILN_COLUMN_MAJOR;
    for (uint64_t i = 0; i < height * width; i++, value = field_add(field, value, step)) {
        const uint64_t item = matrix->major == ZKILN_ROW_MAJOR ? i : i % width * height + i / width;
        number_store(elements + item * field->bytes, field->bytes, value);
    }
}

static zkiln_view cap_of(record *r, const struct tree_script *trees)
{
    zkiln_merkle_sizes sizes;
    uint64_t height = 0;

    for (size_t i = 0; i < trees->count; i++)
        height = trees->matrices[i].height > height ? trees->matrices[i].height : height;
    require_ok(r, zkiln_merkle_measure(&sizes, &trees->params, height, &r->error));

    const zkiln_view cap = plain(scope_alloc(sizes.cap_digests * DIGEST_BYTES), sizes.cap_digests);
    require_ok(r, zkiln_merkle_cap(trees->tree, cap, NULL, &r->error));
    return cap;
}

void replay_cap(replay *run, record *r)
{
    struct tree_script *trees = script_of(run, r);

    trees->params.cap_height = read_count(r);
    zkiln_merkle_destroy(trees->tree);
    require_ok(r, zkiln_merkle_commit(run->device, &trees->tree, &trees->params, trees->matrices,
                                      trees->count, NULL, &r->error));

    const zkiln_view cap = cap_of(r, trees);
    if (read_count(r) != cap.count)
        record_fail(r, "the cap has %zu digests", (size_t)cap.count);
    require_bytes(r, "cap", cap.data, read_digests(r, trees, cap.count).data,
                  cap.count * DIGEST_BYTES);
}

static zkiln_merkle_openings read_opening(record *r, const struct tree_script *trees)
{
    uint64_t *index = SCOPE_ARRAY(uint64_t, 1);
    zkiln_merkle_openings opening = {.indices = plain(index, 1)};

    opening.indices.size = sizeof *index;
    *index = read_decimal(r, UINT64_MAX);
    opening.rows = read_row(r, trees);
    opening.paths = read_digests(r, trees, read_count(r));
    return opening;
}

void replay_open(replay *run, record *r)
{
    const struct tree_script *trees = script_of(run, r);
    const zkiln_merkle_openings known = read_opening(r, trees);
    const size_t row_bytes = known.rows.count * trees->row_field->bytes;
    const size_t path_bytes = known.paths.count * DIGEST_BYTES;
    zkiln_merkle_openings got = known;

    got.rows.data = scope_alloc(row_bytes);
    got.paths.data = scope_alloc(path_bytes);
    require_ok(
        r, zkiln_merkle_open(trees->tree, &got, trees->matrices, trees->count, NULL, &r->error));
    require_bytes(r, "rows", got.rows.data, known.rows.data, row_bytes);
    require_bytes(r, "path", got.paths.data, known.paths.data, path_bytes);
    require_ok(r, zkiln_merkle_verify(&trees->params, cap_of(r, trees), &known, trees->matrices,
                                      trees->count, &r->error));
}

void replay_path(replay *run, record *r)
{
    const struct tree_script *trees = script_of(run, r);
    const zkiln_merkle_params params = {.scheme = trees->params.scheme};
    const zkiln_merkle_openings opening = read_opening(r, trees);

    if (opening.paths.count >= 64)
        record_fail(r, "the path is too long");

    const zkiln_matrix shape = {.height = UINT64_C(1) << opening.paths.count,
                                .width = opening.rows.count};
    require_ok(
        r, zkiln_merkle_verify(&params, read_digests(r, trees, 1), &opening, &shape, 1, &r->error));
}

/* Runs on the calling thread, and then on a stream, which makes it a kernel. */
void replay_sp1_commit(replay *run, record *r)
{
    const struct tree_script *trees = script_of(run, r);
    const zkiln_view root = read_digests(r, trees, 1);
    const uint32_t log_height = read_count(r);
    const uint32_t width = read_count(r);
    const zkiln_view known = read_digests(r, trees, 1);
    zkiln_options options[2] = {0};

    require_ok(r, zkiln_stream_create(run->device, &options[1].stream, NULL, &r->error));
    scope_own_stream(options[1].stream);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        uint8_t commitment[DIGEST_BYTES] = {0};

        require_ok(r, zkiln_merkle_sp1_commitment(run->device, trees->params.scheme,
                                                  plain(commitment, 1), root, log_height, width,
                                                  &options[i], &r->error));
        require_bytes(r, "commitment", commitment, known.data, DIGEST_BYTES);
    }
}
