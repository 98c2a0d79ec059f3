#include <string.h>

#include "../records.h"
#include "../search.h"

enum { CHALLENGER, BITS, FIRST, COUNT };
enum { MAX_BITS = 30 };

typedef struct grind_work {
    zkiln_challenger challenger;
    uint128 bits;
} grind_work;

static const char *challenger_name(uint32_t number)
{
    const zkiln_challenger_info *info = zkiln_challenger_describe((zkiln_challenger_preset)number);

    return info ? info->name : NULL;
}

static zkiln_status find_witness(job *work, zkiln_range *range, void *context)
{
    grind_work *puzzle = context;
    uint32_t witness = 0;

    puzzle->challenger.device = work->device;
    const zkiln_status status =
        zkiln_challenger_grind(&puzzle->challenger, zkiln_host_view(&witness, 1, ZKILN_FORM_PLAIN),
                               (uint32_t)puzzle->bits, range, &work->options, &work->error);
    if (status == ZKILN_OK)
        search_print(work, witness);
    return status;
}

static bool observe_file(job *work, const zkiln_challenger *challenger, const char *path,
                         const zkiln_field_info *field)
{
    records elements = {0};
    bool observed =
        records_read_text(&elements, path, (record_shape){"element", field, .numbers = 1});

    if (observed) {
        const zkiln_view view = zkiln_host_view(elements.data, elements.count, ZKILN_FORM_PLAIN);
        observed =
            job_succeeded(work, zkiln_challenger_observe(challenger, view, NULL, &work->error));
    }
    records_release(&elements);
    return observed;
}

static exit_status run(const arguments *given, job *work)
{
    const option_value *options = given->options;
    const zkiln_challenger_preset preset = (zkiln_challenger_preset)options[CHALLENGER].choice;
    const zkiln_field_info *field = zkiln_field_describe(zkiln_challenger_describe(preset)->field);
    zkiln_challenger_state state = {0};
    grind_work puzzle = {
        .challenger = {.preset = preset, .state = zkiln_host_view(&state, 1, ZKILN_FORM_BYTES)}};
    search plan = {
        .noun = "witness", .step_size = UINT64_MAX, .step = find_witness, .context = &puzzle};

    memcpy(&plan.top, field->modulus, field->bytes);
    if (!option_integer(&options[BITS], MAX_BITS, &puzzle.bits) ||
        !search_choose_range(&plan, &options[FIRST], &options[COUNT]) ||
        !observe_file(work, &puzzle.challenger, given->operand, field) ||
        !job_open(work, given->device))
        return STATUS_ERROR;
    return search_run(&plan, work);
}

const command grind_command = {
    .name = "grind",
    .summary = "find the smallest witness that a challenger accepts",
    .details = "Lets a new challenger observe the field elements of the number file FILE, then "
               "prints the smallest witness after which it samples zero bits.",
    .example = "seq 1 10 | zkiln grind --challenger sp1-duplex-koalabear --bits 16 -",
    .options = {[CHALLENGER] = {"challenger", "NAME", "one of:", .required = true,
                                .choices = challenger_name},
                [BITS] = {"bits", "N", "how many bits must be zero, 0 to 30", .required = true},
                [FIRST] = SEARCH_FIRST_OPTION,
                [COUNT] = SEARCH_COUNT_OPTION},
    .operand_name = "FILE",
    .operand_required = true,
    .run = run,
};
