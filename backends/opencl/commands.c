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
    cl_int failure;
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
    if (!event)
        return true;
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

/* Two threads may wait for one queue. Whichever sees a failure leaves it for the other to find. */
cl_int zk_opencl_finish(const opencl_context *c, cl_command_queue queue)
{
    const cl_int result = c->cl.clFinish(queue);
    struct opencl_commands *commands = c->commands;
    pthread_mutex_lock(&commands->lock);
    for (command **link = &commands->newest; *link;) {
        cl_int status = CL_QUEUED;
        if ((*link)->queue == queue &&
            c->cl.clGetEventInfo((*link)->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                 &status, NULL) != CL_SUCCESS)
            status = CL_INVALID_EVENT;
        if (status < CL_COMPLETE)
            commands->failure = status;
        if (status <= CL_COMPLETE)
            forget(c, link);
        else
            link = &(*link)->next;
    }
    const cl_int failure = commands->failure;
    pthread_mutex_unlock(&commands->lock);
    return result != CL_SUCCESS ? result : failure;
}
