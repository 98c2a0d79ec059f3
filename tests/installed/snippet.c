/* Runs the statements of one example of the docs. A call that does not succeed fills `error`. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zkiln.h>

static zkiln_device *device;
static zkiln_error error;

static void run_example(void)
{
#include STATEMENTS
}

int main(void)
{
    if (zkiln_device_open(&device, NULL, NULL, &error) == ZKILN_OK)
        run_example();
    zkiln_device_close(device);
    if (*error.message)
        fprintf(stderr, "%s\n", error.message);
    return *error.message != '\0';
}
