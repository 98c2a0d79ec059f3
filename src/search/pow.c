/* Proof of work over BLAKE2s. */
#include "hash/blake2s.h"
#include "src/search/search.h"
#include "zkiln/blake2s.h"

enum { NONCE, SEED };

static const zk_module module = {"blake2s", ""};

static blake2s_words host_seed(const zk_search *search)
{
    blake2s_words seed = {0};
    if (search->on_host)
        memcpy(&seed, zk_operand_host_items(&search->host[SEED], 0, 1).start, sizeof seed);
    return seed;
}

static void launch_pow(zk_call *call, const zk_search *search, const zk_step *step, zk_wave wave,
                       uint64_t items, zk_memory report)
{
    const blake2s_words seed = host_seed(search);
    ZK_LAUNCH(call, module, "pow_search", items, ZK_VALUE(call->stream->words), ZK_VALUE(report),
              ZK_VALUE(wave), ZK_SPAN(step->operands[SEED]), ZK_VALUE(seed), ZK_U32(1));
}

static bool accept_nonce(const zk_search *search, uint64_t nonce, bool hand_over)
{
    const bool passes = pow_accepts(host_seed(search), nonce, search->bits);
    if (passes && hand_over)
        memcpy(zk_operand_host_items(&search->host[NONCE], 0, 1).start, &nonce, sizeof nonce);
    return passes;
}

static void conclude_pow(zk_call *call, const zk_search *search, const zk_step *step,
                         uint64_t offset)
{
    ZK_LAUNCH(call, module, "pow_conclude", 1, ZK_MEMORY(zk_call_faults(call)),
              ZK_VALUE(search->first), ZK_VALUE(offset), ZK_SPAN(step->operands[NONCE]));
}

zkiln_status zkiln_pow(zkiln_device *device, zkiln_view nonce, zkiln_view seed, uint32_t bits,
                       zkiln_range *range, const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    zk_outcome *outcome = &call.outcome;
    zk_search search = {.bits = bits,
                        .per_unit = ZK_BLAKE2S_STEP,
                        .groups_per_unit = ZK_BLAKE2S_GROUPS_PER_UNIT,
                        .launch = launch_pow,
                        .accept = accept_nonce,
                        .conclude = conclude_pow};
    zk_operand *operands = search.job.operands;
    operands[NONCE] = zk_operand_in_form(outcome, device, "nonce", nonce, ZK_WRITE,
                                         sizeof(uint64_t), ZKILN_FORM_PLAIN);
    operands[SEED] = zk_operand_in_form(outcome, device, "seed", seed, ZK_READ,
                                        sizeof(blake2s_words), ZKILN_FORM_BYTES);
    zk_require_count(outcome, &operands[NONCE], 1);
    zk_require_count(outcome, &operands[SEED], 1);
    if (bits > 64)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "bits: %" PRIu32 " is above the limit of 64", bits);
    if (zk_require_range(outcome, range, UINT64_MAX))
        zk_search_run(&call, &search, range);
    return zk_call_end(&call, error);
}
