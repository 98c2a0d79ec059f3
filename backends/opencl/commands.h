/* The fate of enqueued commands. clFinish succeeds even if one of them was terminated, and only its
 * event says so. So every command has one, which the next wait for its queue looks at. */
#ifndef ZK_OPENCL_COMMANDS_H
#define ZK_OPENCL_COMMANDS_H

#include "backends/opencl/context.h"

bool zk_opencl_commands_open(zk_outcome *outcome, opencl_context *c);
void zk_opencl_commands_close(opencl_context *c);

/* Sends a command that was just enqueued on its way, and takes over its event. */
bool zk_opencl_submit(zk_outcome *outcome, const opencl_context *c, cl_command_queue queue,
                      cl_event event);

/* Waits for a queue, and gives the error of that or of one of its commands, or CL_SUCCESS. */
cl_int zk_opencl_finish(const opencl_context *c, cl_command_queue queue);

#endif
