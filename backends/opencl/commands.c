#include "backends/opencl/commands.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct command {
    struct command *next;
    cl_command_queue queue;
    cl_event event;
} command;

struct opencl_commands {
    pthread_mutex_t lock;
    command *newest;
};

bool zk_opencl_commands_open(zk_outcome *outcome, opencl_context *c)
{
    c->commands = zk_allocate(outcome, 1, sizeof *c->commands);
    if (c->commands)
        pthread_mutex_init(&c->commands->lock, NULL);
    return c->commands != NULL;
}

static void forget(const opencl_context *c, command **link)
{
    command *done = *link;
    *link = done->next;
    c->cl.clReleaseEvent(done->event);
    free(done);
}

void zk_opencl_commands_close(opencl_context *c)
{
    if (!c->commands)
        return;
    while (c->commands->newest)
        forget(c, &c->commands->newest);
    pthread_mutex_destroy(&c->commands->lock);
    free(c->commands);
}

bool zk_opencl_submit(zk_outcome *outcome, const opencl_context *c, cl_command_queue queue,
                      cl_event event)
{
    command *pending = malloc(sizeof *pending);
    if (!pending) {
        c->cl.clReleaseEvent(event);
        return zk_fail(outcome, ZKILN_ERR_MEMORY, "the host is out of memory");
    }
    pthread_mutex_lock(&c->commands->lock);
    *pending = (command){c->commands->newest, queue, event};
    c->commands->newest = pending;
    pthread_mutex_unlock(&c->commands->lock);
    return zk_opencl_check(outcome, c->cl.clFlush(queue), "clFlush");
}

/* Those of one queue, the oldest first. */
static command *take_commands(struct opencl_commands *commands, cl_command_queue queue)
{
    command *taken = NULL;
    pthread_mutex_lock(&commands->lock);
    for (command **link = &commands->newest; *link;) {
        command *pending = *link;
        if (pending->queue == queue) {
            *link = pending->next;
            pending->next = taken;
            taken = pending;
        } else {
            link = &pending->next;
        }
    }
    pthread_mutex_unlock(&commands->lock);
    return taken;
}

cl_int zk_opencl_finish(const opencl_context *c, cl_command_queue queue)
{
    command *awaited = take_commands(c->commands, queue);
    cl_int result = c->cl.clFinish(queue);
    for (; awaited; forget(c, &awaited)) {
        cl_int status = CL_COMPLETE;
        if (result == CL_SUCCESS)
            result = c->cl.clGetEventInfo(awaited->event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                          sizeof status, &status, NULL);
        if (status < 0)
            result = status;
    }
    return result;
}
