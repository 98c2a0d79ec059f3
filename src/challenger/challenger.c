/* The challenger calls: each runs on the host or as a kernel, by where its operands are. */
#include "src/challenger/preset.h"
#include "src/search/search.h"

enum { STATE, INPUTS, OUTPUTS };
/* An item may take a permutation over BN254, which is 0.08 ms for one work-item of a GPU. */
enum { MAX_BITS = 30, ITEMS_IN_STEP = 128 };

typedef struct {
    zk_search search; /* only a grind uses more of it than the job */
    const zk_challenger_preset *preset;
    uint32_t op;
} challenger_job;

static const zk_challenger_preset *preset_of(zkiln_challenger_preset id)
{
    static const zk_challenger_preset *const presets[] = {
#define ZK_CHALLENGER(instance, id, ...) [id] = &zk_challenger_##instance,
#include "params/challengers.def"
    };
    return (size_t)id < ZK_COUNT(presets) ? presets[id] : NULL;
}

const zkiln_challenger_info *zkiln_challenger_describe(zkiln_challenger_preset preset)
{
    return preset_of(preset) ? &preset_of(preset)->info : NULL;
}

static zk_module module_of(const challenger_job *job)
{
    return (zk_module){"challenger", job->preset->instance};
}

/* Starts a call, and checks the challenger and the bits. */
static void begin(zk_call *call, challenger_job *job, const zkiln_challenger *challenger,
                  uint32_t op, uint32_t bits, const zkiln_options *options)
{
    zk_outcome *outcome = &call->outcome;
    zk_call_begin(call, challenger ? challenger->device : NULL, options);
    *job = (challenger_job){.search = {.bits = bits}, .op = op};
    if (!zk_require(outcome, challenger, "challenger"))
        return;
    job->preset = preset_of(challenger->preset);
    if (!job->preset)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "preset: %d is not a zkiln_challenger_preset",
                  (int)challenger->preset);
    if (bits > MAX_BITS)
        zk_record(outcome, ZKILN_ERR_ARGUMENT, "bits: %" PRIu32 " is above the limit of %d", bits,
                  MAX_BITS);
    zk_operand *state = &job->search.job.operands[STATE];
    *state = zk_operand_in_form(outcome, call->device, "state", challenger->state,
                                ZK_READ | ZK_WRITE, sizeof(zk_challenger), ZKILN_FORM_BYTES);
    state->per_item = 0;
    zk_require_count(outcome, state, 1);
}

static zk_challenger_call describe_on_host(const challenger_job *job, const zk_operand *operands,
                                           uint64_t count)
{
    return (zk_challenger_call){zk_operand_layout(&operands[STATE]),
                                zk_operand_layout(&operands[INPUTS]),
                                zk_operand_layout(&operands[OUTPUTS]),
                                count,
                                job->op,
                                job->search.bits};
}

static zk_challenger_call describe_on_device(const challenger_job *job, const zk_step *step)
{
    const zk_span *spans = step->operands;
    return (zk_challenger_call){
        spans[STATE].layout, spans[INPUTS].layout, spans[OUTPUTS].layout, step->count, job->op,
        job->search.bits};
}

/* With no items, this only checks the state. */
static void run_on_host(zk_call *call, const challenger_job *job, uint64_t count)
{
    const zk_operand *operands = job->search.job.operands;
    if (zk_call_working(call) &&
        !job->preset->run(operands[STATE].view.data, operands[INPUTS].view.data,
                          operands[OUTPUTS].view.data, describe_on_host(job, operands, count)))
        zk_record_fault(&call->outcome, ZK_FAULT_CHALLENGER_STATE);
}

static void plan_transcript(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)call, (void)job, (void)allowance;
    plan->max_chunk = ITEMS_IN_STEP;
}

static void step_transcript(zk_call *call, zk_job *job, const zk_step *step)
{
    const zk_challenger_call described = describe_on_device((const challenger_job *)job, step);
    const zk_span *spans = step->operands;
    ZK_LAUNCH(call, module_of((const challenger_job *)job), "challenger_call", 1,
              ZK_VALUE(spans[STATE].memory), ZK_VALUE(spans[INPUTS].memory),
              ZK_VALUE(spans[OUTPUTS].memory), ZK_VALUE(described),
              ZK_MEMORY(zk_call_faults(call)));
}

static zkiln_status run_transcript(zk_call *call, challenger_job *challenger, uint64_t count,
                                   zkiln_error *error)
{
    zk_job *job = &challenger->search.job;
    job->count = count;
    job->plan = plan_transcript;
    job->step = step_transcript;
    zk_call_place(call, job->operands, false);
    if (zk_runs_on_host(call, job->operands))
        run_on_host(call, challenger, count);
    else
        zk_run(call, job);
    return zk_call_end(call, error);
}

/* Observes or samples items of `words` words. */
static zkiln_status call_on_elements(const zkiln_challenger *challenger, uint32_t op,
                                     zkiln_view elements, uint32_t words,
                                     const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    challenger_job job;
    begin(&call, &job, challenger, op, 0, options);
    const bool sampling = op == ZK_CHALLENGER_SAMPLE || op == ZK_CHALLENGER_SAMPLE_EXT;
    job.search.job.operands[sampling ? OUTPUTS : INPUTS] = zk_operand_of_elements(
        &call.outcome, call.device, op == ZK_CHALLENGER_OBSERVE_DIGEST ? "digests" : "elements",
        elements, sampling ? ZK_WRITE : ZK_READ, words * sizeof(uint32_t));
    return run_transcript(&call, &job, elements.count, error);
}

zkiln_status zkiln_challenger_observe(const zkiln_challenger *challenger, zkiln_view elements,
                                      const zkiln_options *options, zkiln_error *error)
{
    return call_on_elements(challenger, ZK_CHALLENGER_OBSERVE, elements, 1, options, error);
}

zkiln_status zkiln_challenger_observe_ext(const zkiln_challenger *challenger, zkiln_view elements,
                                          const zkiln_options *options, zkiln_error *error)
{
    return call_on_elements(challenger, ZK_CHALLENGER_OBSERVE_EXT, elements, 4, options, error);
}

zkiln_status zkiln_challenger_observe_digest(const zkiln_challenger *challenger, zkiln_view digests,
                                             const zkiln_options *options, zkiln_error *error)
{
    return call_on_elements(challenger, ZK_CHALLENGER_OBSERVE_DIGEST, digests, 8, options, error);
}

zkiln_status zkiln_challenger_sample(const zkiln_challenger *challenger, zkiln_view elements,
                                     const zkiln_options *options, zkiln_error *error)
{
    return call_on_elements(challenger, ZK_CHALLENGER_SAMPLE, elements, 1, options, error);
}

zkiln_status zkiln_challenger_sample_ext(const zkiln_challenger *challenger, zkiln_view elements,
                                         const zkiln_options *options, zkiln_error *error)
{
    return call_on_elements(challenger, ZK_CHALLENGER_SAMPLE_EXT, elements, 4, options, error);
}

static zk_operand integer_outputs(zk_call *call, const char *name, zkiln_view view)
{
    return zk_operand_in_form(&call->outcome, call->device, name, view, ZK_WRITE, sizeof(uint32_t),
                              ZKILN_FORM_PLAIN);
}

static zk_operand witness_operand(zk_call *call, zkiln_view view, uint32_t access)
{
    const zk_operand witness = zk_operand_of_elements(&call->outcome, call->device, "witness", view,
                                                      access, sizeof(uint32_t));
    zk_require_count(&call->outcome, &witness, 1);
    return witness;
}

zkiln_status zkiln_challenger_sample_bits(const zkiln_challenger *challenger, zkiln_view integers,
                                          uint32_t bits, const zkiln_options *options,
                                          zkiln_error *error)
{
    zk_call call;
    challenger_job job;
    begin(&call, &job, challenger, ZK_CHALLENGER_SAMPLE_BITS, bits, options);
    job.search.job.operands[OUTPUTS] = integer_outputs(&call, "integers", integers);
    return run_transcript(&call, &job, integers.count, error);
}

zkiln_status zkiln_challenger_check_witness(const zkiln_challenger *challenger, zkiln_view accepted,
                                            zkiln_view witness, uint32_t bits,
                                            const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    challenger_job job;
    begin(&call, &job, challenger, ZK_CHALLENGER_CHECK_WITNESS, bits, options);
    zk_operand *operands = job.search.job.operands;
    operands[OUTPUTS] = integer_outputs(&call, "accepted", accepted);
    zk_require_count(&call.outcome, &operands[OUTPUTS], 1);
    operands[INPUTS] = witness_operand(&call, witness, ZK_READ);
    return run_transcript(&call, &job, 1, error);
}

static void launch_grind(zk_call *call, const zk_search *search, const zk_step *step, zk_wave wave,
                         uint64_t items, zk_memory report)
{
    const challenger_job *job = (const challenger_job *)search;
    zk_grinder grinder = {0};
    if (search->on_host) {
        zk_challenger state;
        memcpy(&state, zk_operand_host_items(&search->host[STATE], 0, 1).start, sizeof state);
        grinder = job->preset->grinder_of(&state);
    }
    ZK_LAUNCH(call, module_of(job), "grind_search", items,
              ZK_MEMORY(search->on_host ? call->stream->words : zk_call_faults(call)),
              ZK_VALUE(report), ZK_VALUE(wave), ZK_SPAN(step->operands[STATE]), ZK_VALUE(grinder));
}

static bool accept_witness(const zk_search *search, uint64_t witness, bool hand_over)
{
    const challenger_job *job = (const challenger_job *)search;
    zk_operand operands[ZK_MAX_OPERANDS];
    memcpy(operands, search->host, sizeof operands);
    zk_challenger state;
    uint32_t output;
    if (!hand_over) {
        memcpy(&state, zk_operand_host_items(&operands[STATE], 0, 1).start, sizeof state);
        operands[STATE].view.data = &state;
        operands[OUTPUTS].view.data = &output;
        operands[STATE].view.offset = operands[OUTPUTS].view.offset = 0;
    }
    return job->preset->accept(operands[STATE].view.data, operands[OUTPUTS].view.data,
                               describe_on_host(job, operands, 1), (uint32_t)witness);
}

static void conclude_grind(zk_call *call, const zk_search *search, const zk_step *step,
                           uint64_t offset)
{
    const challenger_job *job = (const challenger_job *)search;
    const zk_challenger_call described = describe_on_device(job, step);
    ZK_LAUNCH(call, module_of(job), "grind_conclude", 1, ZK_MEMORY(zk_call_faults(call)),
              ZK_VALUE(search->first), ZK_VALUE(offset), ZK_VALUE(step->operands[STATE].memory),
              ZK_VALUE(step->operands[OUTPUTS].memory), ZK_VALUE(described));
}

zkiln_status zkiln_challenger_grind(const zkiln_challenger *challenger, zkiln_view witness,
                                    uint32_t bits, zkiln_range *range, const zkiln_options *options,
                                    zkiln_error *error)
{
    enum { DUPLEX_STEP = 1 << 19, MULTIFIELD_STEP = 1 << 15 };
    zk_call call;
    challenger_job job;
    begin(&call, &job, challenger, ZK_CHALLENGER_CHECK_WITNESS, bits, options);
    zk_search *search = &job.search;
    search->job.operands[OUTPUTS] = witness_operand(&call, witness, ZK_WRITE);
    if (!job.preset)
        return zk_call_end(&call, error);

    const zkiln_challenger_info *info = &job.preset->info;
    uint32_t modulus;
    memcpy(&modulus, zkiln_field_describe(info->field)->modulus, sizeof modulus);
    zkiln_range everything = {0, modulus};
    range = range ? range : &everything;
    const bool duplex = info->cell_field == info->field;
    search->per_unit = duplex ? DUPLEX_STEP : MULTIFIELD_STEP;
    search->groups_per_unit = ZK_GRIND_GROUPS_PER_UNIT;
    search->slow = !duplex;
    search->launch = launch_grind;
    search->accept = accept_witness;
    search->conclude = conclude_grind;
    if (zk_require_range(&call.outcome, range, modulus - 1) &&
        zk_runs_on_host(&call, search->job.operands))
        run_on_host(&call, &job, 0);
    zk_search_run(&call, search, range);
    return zk_call_end(&call, error);
}
