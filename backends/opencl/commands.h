/* The start and the fate of enqueued commands. A driver may hold one back until its queue is
 * flushed, and clFinish may succeed although it was terminated. So each is flushed, and has an
 * event for the next wait to look at. NVIDIA's driver does neither, and there that would add half
 * to a launch. */
#ifndef ZK_OPENCL_COMMANDS_H
#define ZK_OPENCL_COMMANDS_H

#include "backends/opencl/context.h"

bool zk_opencl_commands_open(zk_outcome *outcome, opencl_context *c);
void zk_opencl_commands_close(opencl_context *c);

/* The last argument of a function that enqueues: `event`, or NULL if the command needs none. */
static inline cl_event *zk_opencl_event(const opencl_context *c, cl_event *event)
{
    *event = NULL;
    return c->ptx_arch ? NULL : event;
}

/* Sends a command that was just enqueued on its way, and takes over its event, if it has one. */
bool zk_opencl_submit(zk_outcome *outcome, const opencl_context *c, cl_command_queue queue,
                      cl_event event);

/* Waits for a queue. Gives the error of that, or of any command that was ever found terminated. */
cl_int zk_opencl_finish(const opencl_context *c, cl_command_queue queue);

#endif
