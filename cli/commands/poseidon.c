#include <stdlib.h>

#include "../command.h"
#include "../records.h"
#include "../results.h"

enum { PRESET, ARITY, DOMAIN };

static const char *preset_name(uint32_t number)
{
    const zkiln_poseidon_info *info = zkiln_poseidon_describe((zkiln_poseidon_preset)number);

    return info ? info->name : NULL;
}

static const char *domain_name(uint32_t number)
{
    static const char *const names[] = {
        [ZKILN_DOMAIN_MERKLE] = "merkle", [ZKILN_DOMAIN_CONSTANT_LENGTH] = "constant-length"};

    return NAME_IN(names, number);
}

/* Only the library knows a preset's arities, and a host hasher asks it without a device. */
static bool check_params(job *work, const zkiln_poseidon_params *params)
{
    zkiln_poseidon *hasher = NULL;
    const zkiln_status status = zkiln_poseidon_create(NULL, &hasher, params, &work->error);

    zkiln_poseidon_destroy(hasher);
    return job_succeeded(work, status);
}

static bool print_digests(job *work, const zkiln_poseidon_params *params,
                          const zkiln_field_info *field, const records *blocks)
{
    zkiln_poseidon *hasher = NULL;
    uint8_t *digests = calloc(blocks->count + 1, field->bytes); /* never a request for 0 bytes */

    if (!digests) {
        report("out of memory for the digests");
        return false;
    }
    zkiln_status status = zkiln_poseidon_create(work->device, &hasher, params, &work->error);
    if (status == ZKILN_OK)
        status = zkiln_poseidon_hash(
            hasher, zkiln_host_view(digests, blocks->count, ZKILN_FORM_PLAIN),
            zkiln_host_view(blocks->data, blocks->count * params->arity, ZKILN_FORM_PLAIN),
            &work->options, &work->error);
    zkiln_poseidon_destroy(hasher);

    const bool printed =
        job_succeeded(work, status) && results_print(field, digests, blocks->count, 1);
    free(digests);
    return printed;
}

static exit_status run(const arguments *given, job *work)
{
    uint128 arity;

    if (!option_integer(&given->options[ARITY], UINT32_MAX, &arity))
        return STATUS_ERROR;

    const zkiln_poseidon_params params = {
        .preset = (zkiln_poseidon_preset)given->options[PRESET].choice,
        .arity = (uint32_t)arity,
        .domain = (zkiln_poseidon_domain)given->options[DOMAIN].choice};
    const zkiln_field_info *field =
        zkiln_field_describe(zkiln_poseidon_describe(params.preset)->field);
    records blocks = {0};
    const bool done = check_params(work, &params) &&
                      records_read_text(&blocks, given->operand,
                                        (record_shape){"block", field, .numbers = params.arity}) &&
                      job_open(work, given->device) && print_digests(work, &params, field, &blocks);

    records_release(&blocks);
    return done ? STATUS_SUCCESS : STATUS_ERROR;
}

const command poseidon_command = {
    .name = "poseidon",
    .summary = "hash blocks of field elements with Poseidon",
    .details = "Prints a digest for every N field elements of the number file FILE.",
    .example = "seq 0 15 | zkiln poseidon --preset neptune --arity 8 -",
    .options = {[PRESET] = {"preset", "P", "one of:", .required = true, .choices = preset_name},
                [ARITY] = {"arity", "N", "the elements in a block", .required = true},
                [DOMAIN] = {"domain", "D",
                            "in place of the preset's own convention:", .choices = domain_name}},
    .operand_name = "FILE",
    .operand_required = true,
    .run = run,
};
