/* Runs the suites on every device, or on ZKILN_DEVICE. CK_RUN_SUITE picks one suite by its name
 * below, and CK_VERBOSITY=verbose lists every test. */
#include <stdio.h>
#include <stdlib.h>

#include "suites.h"
#include "tests/support/devices.h"

static const struct {
    const char *name;
    void (*add_tests)(TCase *);
} SUITES[] = {
    {"model", add_model_tests},
    {"device", add_device_tests},
    {"memory", add_memory_tests},
    {"field", add_field_tests},
    {"point", add_point_tests},
    {"form", add_form_tests},
    {"fixed_base", add_fixed_base_tests},
    {"msm", add_msm_tests},
    {"prepared", add_prepared_tests},
    {"large_msm", add_large_msm_tests},
    {"ntt", add_ntt_tests},
    {"lde", add_lde_tests},
    {"reorder", add_reorder_tests},
    {"polynomial", add_polynomial_tests},
    {"kzg", add_kzg_tests},
    {"poseidon", add_poseidon_tests},
    {"custom_poseidon", add_custom_poseidon_tests},
    {"poseidon2", add_poseidon2_tests},
    {"poseidon_tree", add_poseidon_tree_tests},
    {"matrix_tree", add_matrix_tree_tests},
    {"merge", add_merge_tests},
    {"blake2s", add_blake2s_tests},
    {"pow", add_pow_tests},
    {"scan", add_scan_tests},
    {"challenger", add_challenger_tests},
    {"grind", add_grind_tests},
    {"view", add_view_tests},
    {"option", add_option_tests},
    {"budget", add_budget_tests},
    {"stream", add_stream_tests},
    {"thread", add_thread_tests},
    {"snarkvm", add_snarkvm_tests},
    {"group", add_group_tests},
    {"group_answer", add_group_answer_tests},
    {"group_list", add_group_list_tests},
    {"driver", add_driver_tests},
    {"cache", add_cache_tests},
    {"sample", add_sample_tests},
    {"footprint", add_footprint_tests},
    {"fault", add_fault_tests},
    {"process", add_process_tests},
    {"load", add_load_tests},
};

/* The last few wait for the device so often that they crawl on a card that others use. They have
 * the tag "alone", for CK_INCLUDE_TAGS and CK_EXCLUDE_TAGS. */
enum { ALONE = 4 };

static bool passes_on(const char *spec)
{
    SRunner *runner = srunner_create(NULL);

    printf("Device %s\n", spec);
    harness_choose_device(spec);
    for (size_t i = 0; i < COUNT_OF(SUITES); i++) {
        Suite *suite = suite_create(SUITES[i].name);
        TCase *tests = tcase_create(SUITES[i].name);

        tcase_set_timeout(tests, 0); /* a cold kernel cache takes longer than Check's default */
        tcase_add_checked_fixture(tests, harness_setup, harness_teardown);
        tcase_set_tags(tests, i + ALONE >= COUNT_OF(SUITES) ? "alone" : "");
        SUITES[i].add_tests(tests);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
    }
    srunner_run_all(runner, CK_ENV);
    harness_close_device();

    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return run_child_process(argv + 1);

    /* PoCL would make the whole process skip a division by zero, which elsewhere is a crash. */
    setenv("POCL_SIGFPE_HANDLER", "0", false);
    /* Drivers do not survive a fork, and listing the devices loads them. */
    setenv("CK_FORK", "no", requested_device() == NULL);

    const device_specs devices = devices_to_test();
    bool passed = devices.count > 0;

    for (size_t i = 0; i < devices.count; i++)
        passed &= passes_on(devices.specs[i]);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
