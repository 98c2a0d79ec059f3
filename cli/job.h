/* A command's use of its device: opening it, showing progress, and stopping on Ctrl-C. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include <signal.h>
#include <stdbool.h>

#include <zkiln.h>

#include "progress.h"

/** Starts zeroed. */
typedef struct job {
    zkiln_device *device;
    zkiln_options options; /* pass these to every call */
    zkiln_error error;     /* and this */
    progress bar;
} job;

/** Opens the device. From here on, Ctrl-C or SIGTERM cancels the calls. */
bool job_open(job *work, const char *spec);

/** Applies SIG_BLOCK or SIG_UNBLOCK to those two signals, and returns them. A thread that starts
 *  before job_open must inherit them blocked, or it could take one in the job's place. */
sigset_t job_mask_interrupts(int how);

/** Follows a call: erases the progress bar, and reports any status but ZKILN_OK. */
bool job_succeeded(job *work, zkiln_status status);

/** Whether Ctrl-C was pressed, for loops over calls that are too short to notice it. */
bool job_interrupted(void);

void job_close(job *work);

#endif
