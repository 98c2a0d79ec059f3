/* Drivers that the tests make up. They stand in for the real ones until the end of the scope, for
 * the devices that are listed or opened meanwhile. */
#ifndef TESTS_FAULTS_MOCK_H
#define TESTS_FAULTS_MOCK_H

#include "config.h"
#include "tests/suites/harness.h"

typedef void (*any_function)(void);

/* Gives a driver's function by its name, or NULL if the driver lacks it. */
typedef any_function (*mock_driver)(const char *name, any_function real);

/* With NULL, the library is not there at all. `real` is NULL unless the mock is `over_real`. */
void use_mock_driver(const char *library, mock_driver mock, bool over_real);

#ifdef ZK_WITH_CUDA
/* A CUDA driver whose cards do no work. Card i has a UUID of bytes that are all uuids[i]. */
typedef struct mock_cuda {
    int version, architecture;
    int compiled_for; /* the architecture of its kernels */
    int count;
    uint8_t uuids[2];
    const char *missing;   /* a function that the driver is too old to have */
    uint64_t mapped_bytes; /* of any address range that the caller has reserved */
    int load_result, launch_result, memory_result; /* CUresults */

    int context_depth, modules_loaded, early_launches; /* what it has seen */
} mock_cuda;

/* One card of the build's oldest architecture, with the toolkit's driver, to be changed at will. */
mock_cuda *use_mock_cuda(void);
#endif

#ifdef ZK_WITH_OPENCL
/* The real OpenCL driver, except for what is set here. */
typedef struct mock_opencl {
    bool no_platforms, no_devices, no_compiler, too_old;
    uint64_t max_group_size, local_bytes;
    bool says_it_is_a_gpu;
    bool allocation_fails_at_first_use; /* of a buffer */
    bool commands_are_terminated;       /* which only their events tell, except on NVIDIA */
    uint32_t changed_text;              /* a property whose first letter is then another */
    bool refuses_binaries;
    const char *extensions;   /* in place of the device's */
    uint64_t memory_flags;    /* of every buffer */
    size_t kernel_group_size; /* the most that any kernel can be launched with */

    /* What it has seen. */
    uint64_t sources_compiled;
    bool is_nvidia;
} mock_opencl;

mock_opencl *use_mock_opencl(void);
#endif

#endif
