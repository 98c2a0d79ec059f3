#include "../command.h"
#include "../records.h"
#include "../team.h"

enum { PRESET, ARITY, COLUMNS };

static uint32_t poseidon_preset_count(void)
{
    uint32_t count = 0;

    while (zkiln_poseidon_describe((zkiln_poseidon_preset)(count + 1)))
        count++;
    return count;
}

/* Poseidon's presets, and then the schemes. */
static const char *preset_name(uint32_t number)
{
    if (number <= poseidon_preset_count())
        return zkiln_poseidon_describe((zkiln_poseidon_preset)number)->name;

    const zkiln_merkle_scheme_info *scheme =
        zkiln_merkle_describe((zkiln_merkle_scheme)(number - poseidon_preset_count()));
    return scheme ? scheme->name : NULL;
}

/* The tree that the options ask for. */
typedef struct request {
    zkiln_merkle_scheme scheme;
    zkiln_poseidon_params poseidon; /* if there is no scheme */
    record_shape row;
    const zkiln_field_info *cell_field;
    uint32_t cells;
} request;

static bool parse_request(request *asked, const arguments *given)
{
    const uint32_t choice = given->options[PRESET].choice;
    const bool poseidon = choice <= poseidon_preset_count();
    const option_value *wanted = &given->options[poseidon ? ARITY : COLUMNS];
    const option_value *other = &given->options[poseidon ? COLUMNS : ARITY];
    uint128 value;

    if (!wanted->text || other->text) {
        report("the preset %s takes --%s, and no --%s", preset_name(choice),
               poseidon ? "arity" : "columns", poseidon ? "columns" : "arity");
        return false;
    }
    if (!option_integer(wanted, UINT32_MAX, &value))
        return false;
    if (poseidon) {
        asked->poseidon = (zkiln_poseidon_params){.preset = (zkiln_poseidon_preset)choice,
                                                  .arity = (uint32_t)value};
        asked->cell_field =
            zkiln_field_describe(zkiln_poseidon_describe(asked->poseidon.preset)->field);
        asked->cells = 1;
        asked->row = (record_shape){"leaf", asked->cell_field, .numbers = 1};
        return true;
    }
    if (value == 0 || value > ZKILN_MERKLE_MAX_WIDTH) {
        report("--columns must be from 1 to %d", ZKILN_MERKLE_MAX_WIDTH);
        return false;
    }
    asked->scheme = (zkiln_merkle_scheme)(choice - poseidon_preset_count());

    const zkiln_merkle_scheme_info *scheme = zkiln_merkle_describe(asked->scheme);
    asked->cell_field = zkiln_field_describe(scheme->cell_field);
    asked->cells = scheme->digest_cells;
    asked->row =
        (record_shape){"row", zkiln_field_describe(scheme->field), .numbers = (uint32_t)value};
    return true;
}

/* Has the library check the tree's shape, which needs no device. */
static bool check_shape(job *work, const request *asked, uint64_t height)
{
    zkiln_poseidon *hasher = NULL;
    zkiln_merkle_sizes sizes;
    zkiln_status status =
        asked->scheme ? ZKILN_OK
                      : zkiln_poseidon_create(NULL, &hasher, &asked->poseidon, &work->error);

    if (status == ZKILN_OK)
        status = zkiln_merkle_measure(
            &sizes, &(zkiln_merkle_params){.scheme = asked->scheme, .hasher = hasher}, height,
            &work->error);
    zkiln_poseidon_destroy(hasher);
    return job_succeeded(work, status);
}

static bool read_rows(records *rows, const char *path, const request *asked)
{
    if (!records_read_text(rows, path, asked->row))
        return false;
    if (rows->count == 0)
        report("%s has no numbers, and a tree needs at least one %s", rows->file.name,
               asked->row.noun);
    return rows->count > 0;
}

static bool print_root(job *work, const request *asked, const records *rows)
{
    const uint64_t width = asked->row.numbers;
    zkiln_matrix matrix = {zkiln_host_view(rows->data, rows->count * width, ZKILN_FORM_PLAIN),
                           rows->count, width, .major = ZKILN_ROW_MAJOR};
    zkiln_poseidon *hasher = NULL;
    uint8_t root[NUMBER_MAX_BYTES];
    const zkiln_status made = asked->scheme ? ZKILN_OK
                                            : zkiln_poseidon_create(work->device, &hasher,
                                                                    &asked->poseidon, &work->error);

    matrix.elements.stride = asked->row.field->bytes;
    const zkiln_merkle_params params = {.scheme = asked->scheme, .hasher = hasher};
    const bool built =
        team_agree(job_succeeded(work, made)) &&
        job_succeeded(work, team_merkle_root(work, zkiln_host_view(root, 1, ZKILN_FORM_PLAIN),
                                             &params, &matrix));
    zkiln_poseidon_destroy(hasher);
    if (built)
        number_print_elements(asked->cell_field, root, 1, asked->cells);
    return built;
}

static exit_status run(const arguments *given, job *work)
{
    request asked = {0};
    records rows = {0};
    const bool done = parse_request(&asked, given) && check_shape(work, &asked, 1) &&
                      read_rows(&rows, given->operand, &asked) &&
                      check_shape(work, &asked, rows.count) && team_open(work, given->device) &&
                      print_root(work, &asked, &rows);

    records_release(&rows);
    return done ? STATUS_SUCCESS : STATUS_ERROR;
}

const command merkle_command = {
    .name = "merkle",
    .summary = "compute the root of a Merkle tree",
    .details =
        "Prints the root of a Poseidon tree whose leaves are the field elements of the number "
        "file FILE, or of a Poseidon2 tree over them as a row-major matrix. A root of several "
        "elements is printed on one line.",
    .example = "seq 0 63 | zkiln merkle --preset neptune --arity 8 -",
    .options = {[PRESET] = {"preset", "P", "one of:", .required = true, .choices = preset_name},
                [ARITY] = {"arity", "N", "the children of a node, for a Poseidon preset"},
                [COLUMNS] = {"columns", "N", "the elements in a row, for any other"}},
    .operand_name = "FILE",
    .operand_required = true,
    .run = run,
};
