/* The tests of libzkiln-mpi. Every rank runs each test with the same random values, works out the
 * answer of one device for itself, and compares. */
#ifndef TESTS_MPI_RANKS_H
#define TESTS_MPI_RANKS_H

#include <stdbool.h>
#include <string.h>
#include <zkiln-mpi.h>

#include "tests/support/random.h"
#include "tests/support/scope.h"

extern MPI_Comm test_comm;
extern int test_rank, test_size;
extern zkiln_device *test_device;
extern zkiln_error test_error;

static inline bool is_last_rank(void)
{
    return test_rank == test_size - 1;
}

/* A failure ends the whole job. */
_Noreturn void fail_at(const char *file, int line, const char *expected);
#define expect(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
#define expect_ok(call) expect((call) == ZKILN_OK)

/* The call must fail with this status, and with one error on all ranks that holds `text`. */
#define expect_failure(status, text, call) expect((call) == (status) && all_were_told(text))
bool all_were_told(const char *text);

/* faults.c. Makes the last rank's n-th allocation or call of the device fail, counted from 1, and
 * repeats the work for each n until it gets through. Every failure must reach all ranks. */
void expect_every_fault_to_spread(zkiln_status (*work)(void *context), void *context);

/* While this is set, an MSM reads nothing. The last rank's then blames its base 3. */
extern bool msm_is_pretended;

void test_sharded_msm(void);
void test_msm_failures(void);
void test_pow(void);
void test_scan(void);
void test_search_failures(void);
void test_trees(void);
void test_tree_failures(void);

#endif
