/* zkiln_copy. Its job has no operands for the driver to bring, since the steps are the copies. */
#include "src/runtime/job.h"

enum { TO, FROM };

/* Within a device, a step copies this many times as much as over the bus. */
enum { DEVICE_SPEEDUP = 32 };

typedef struct {
    zk_job job;
    zk_operand ends[ZK_MAX_OPERANDS];
} copy_job;

static zk_operand bytes_operand(zk_call *call, const char *name, zkiln_view view, uint32_t access)
{
    if (view.stride > 1)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT, "%s: a copy takes no stride", name);
    return zk_operand_in_form(&call->outcome, call->device, name, view, access, 1,
                              ZKILN_FORM_BYTES);
}

/* Steps cost a little, so a copy that nobody watches takes one. */
static void plan_copy(const zk_call *call, zk_job *job, zk_plan *plan, uint64_t allowance)
{
    (void)allowance;
    const zk_operand *ends = ((const copy_job *)job)->ends;
    const bool within_device = !zk_on_host(&ends[TO]) && !zk_on_host(&ends[FROM]);
    plan->max_chunk = job->count;
    plan->granule = 4096;
    if (!call->enqueue_only && (call->options.cancel || call->options.progress))
        plan->max_chunk = zk_device_step(call->device, ZK_BUS_BYTES_PER_UNIT) *
                          (within_device ? DEVICE_SPEEDUP : 1);
}

static void step_copy(zk_call *call, zk_job *job, const zk_step *step)
{
    const zk_operand *to = &((const copy_job *)job)->ends[TO];
    const zk_operand *from = &((const copy_job *)job)->ends[FROM];
    const uint64_t first = step->first;
    const uint64_t bytes = step->count;
    if (!zk_on_host(to) && !zk_on_host(from)) {
        zk_call_copy(call, zkiln_buffer_native(to->view.data), to->view.offset + first,
                     zkiln_buffer_native(from->view.data), from->view.offset + first, bytes);
    } else if (!zk_on_host(to)) {
        zk_call_transfer(call, ZK_FROM_HOST, zkiln_buffer_native(to->view.data),
                         to->view.offset + first, zk_operand_host_items(from, first, bytes));
    } else if (!zk_on_host(from)) {
        zk_call_transfer(call, ZK_TO_HOST, zkiln_buffer_native(from->view.data),
                         from->view.offset + first, zk_operand_host_items(to, first, bytes));
    } else {
        zk_repack(ZK_FROM_HOST, zk_operand_host_items(to, first, bytes).start,
                  zk_operand_host_items(from, first, bytes), 0, bytes);
    }
}

zkiln_status zkiln_copy(zkiln_device *device, zkiln_view to, zkiln_view from,
                        const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    (void)zk_require(&call.outcome, device, "device");
    copy_job copy = {.job = {.count = to.count, .plan = plan_copy, .step = step_copy}};
    zk_operand *ends = copy.ends;
    ends[TO] = bytes_operand(&call, "to", to, ZK_WRITE);
    ends[FROM] = bytes_operand(&call, "from", from, ZK_READ);
    zk_require_count(&call.outcome, &ends[FROM], to.count);
    call.must_block = zk_on_host(&ends[TO]) && zk_on_host(&ends[FROM]);
    zk_call_place(&call, ends, false);
    if (zk_call_working(&call) && zk_call_take_stream(&call, ends))
        zk_run(&call, &copy.job);
    return zk_call_end(&call, error);
}
