/* Runs the tests on communicators of 1, 2, 3 and 5 ranks, as far as mpirun has started them. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ranks.h"

MPI_Comm test_comm;
int test_rank, test_size;
zkiln_device *test_device;
zkiln_error test_error;

void fail_at(const char *file, int line, const char *expected)
{
    fprintf(stderr, "%s:%d: rank %d of %d expected %s; the last error: %s\n", file, line, test_rank,
            test_size, expected, test_error.message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    abort();
}

bool all_were_told(const char *text)
{
    zkiln_error first = test_error;

    MPI_Bcast(&first, sizeof first, MPI_BYTE, 0, test_comm);
    return first.index == test_error.index && strcmp(first.message, test_error.message) == 0 &&
           strstr(first.message, text) != NULL;
}

static void test_agreement(void)
{
    zkiln_error own = {7, "the shard is missing"};

    expect_ok(zkiln_mpi_agree(test_comm, ZKILN_OK, NULL));
    /* An error comes before what lower ranks say. */
    test_error = is_last_rank() ? own : (zkiln_error){0, "stopped"};
    expect_failure(
        ZKILN_ERR_DATA, own.message,
        zkiln_mpi_agree(test_comm, is_last_rank() ? ZKILN_ERR_DATA : ZKILN_CANCELLED, &test_error));
    expect(test_error.index == own.index);
    expect_failure(ZKILN_ERR_ARGUMENT, "MPI_COMM_NULL",
                   zkiln_mpi_agree(MPI_COMM_NULL, ZKILN_OK, &test_error));
}

static void test_devices(void)
{
    static const char *const cards[] = {"cuda:4", "opencl:1", "cuda:0"};
    char chosen[ZKILN_MPI_SPEC_BYTES];
    zkiln_device *device = test_device;

    expect_ok(zkiln_mpi_device_choose(test_comm, chosen, "cuda:4,opencl:1,cuda:0", &test_error));
    expect(strcmp(chosen, cards[test_rank % 3]) == 0);
    expect_failure(ZKILN_ERR_ARGUMENT, "is empty",
                   zkiln_mpi_device_choose(test_comm, chosen, ",", &test_error));
    expect_failure(ZKILN_ERR_NO_DEVICE, "opencl:999",
                   zkiln_mpi_device_open(test_comm, &device, is_last_rank() ? "opencl:999" : NULL,
                                         NULL, &test_error));
    expect(device == NULL);
}

static void run_tests(void)
{
    static void (*const tests[])(void) = {test_agreement,       test_devices, test_sharded_msm,
                                          test_msm_failures,    test_pow,     test_scan,
                                          test_search_failures, test_trees,   test_tree_failures};

    MPI_Comm_rank(test_comm, &test_rank);
    MPI_Comm_size(test_comm, &test_size);
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        random_seed((uint64_t)test_size);
        tests[i]();
        scope_end();
        expect(zkiln_device_memory_used(test_device) == 0);
    }
    if (test_rank == 0)
        printf("%d ranks: %zu tests passed\n", test_size, COUNT_OF(tests));
    MPI_Comm_free(&test_comm);
}

/* A plain barrier would take the cores from the ranks at work. */
static void await_all(void)
{
    MPI_Request barrier;
    int passed = false;

    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    while (MPI_Test(&barrier, &passed, MPI_STATUS_IGNORE) == MPI_SUCCESS && !passed)
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

int main(int argc, char **argv)
{
    static const int sizes[] = {1, 2, 3, 5};
    int threading, rank, size;

    expect(zkiln_mpi_agree(MPI_COMM_WORLD, ZKILN_OK, &test_error) == ZKILN_ERR_ARGUMENT);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    expect_ok(zkiln_mpi_device_open(MPI_COMM_WORLD, &test_device, NULL, NULL, &test_error));
    for (size_t i = 0; i < COUNT_OF(sizes) && sizes[i] <= size; i++) {
        /* In reverse, so that no rank may be mistaken for the world's. */
        MPI_Comm_split(MPI_COMM_WORLD, rank < sizes[i] ? 0 : MPI_UNDEFINED, -rank, &test_comm);
        if (test_comm != MPI_COMM_NULL)
            run_tests();
        await_all();
    }
    zkiln_device_close(test_device);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
