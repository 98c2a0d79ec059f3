/* zkiln_copy, which needs no scratch and so no job. */
#include "src/runtime/call.h"

enum { TO, FROM };

static zk_operand bytes_operand(zk_call *call, const char *name, zkiln_view view, uint32_t access)
{
    if (view.stride > 1)
        zk_record(&call->outcome, ZKILN_ERR_ARGUMENT, "%s: a copy takes no stride", name);
    return zk_operand_in_form(&call->outcome, call->device, name, view, access, 1,
                              ZKILN_FORM_BYTES);
}

static void copy(zk_call *call, const zk_operand *to, const zk_operand *from)
{
    const uint64_t bytes = to->view.count;
    if (!zk_on_host(to) && !zk_on_host(from)) {
        zk_call_copy(call, zkiln_buffer_native(to->view.data), to->view.offset,
                     zkiln_buffer_native(from->view.data), from->view.offset, bytes);
    } else if (!zk_on_host(to)) {
        zk_call_transfer(call, ZK_FROM_HOST, zkiln_buffer_native(to->view.data), to->view.offset,
                         zk_operand_host_items(from, 0, bytes));
    } else if (!zk_on_host(from)) {
        zk_call_transfer(call, ZK_TO_HOST, zkiln_buffer_native(from->view.data), from->view.offset,
                         zk_operand_host_items(to, 0, bytes));
    } else {
        zk_repack(ZK_FROM_HOST, zk_operand_host_items(to, 0, bytes).start,
                  zk_operand_host_items(from, 0, bytes), 0, bytes);
    }
}

zkiln_status zkiln_copy(zkiln_device *device, zkiln_view to, zkiln_view from,
                        const zkiln_options *options, zkiln_error *error)
{
    zk_call call;
    zk_call_begin(&call, device, options);
    (void)zk_require(&call.outcome, device, "device");
    zk_operand operands[ZK_MAX_OPERANDS] = {0};
    operands[TO] = bytes_operand(&call, "to", to, ZK_WRITE);
    operands[FROM] = bytes_operand(&call, "from", from, ZK_READ);
    zk_require_count(&call.outcome, &operands[FROM], to.count);
    call.must_block = zk_on_host(&operands[TO]) && zk_on_host(&operands[FROM]);
    zk_call_place(&call, operands, false);
    if (zk_call_working(&call) && zk_call_take_stream(&call, operands))
        copy(&call, &operands[TO], &operands[FROM]);
    return zk_call_end(&call, error);
}
