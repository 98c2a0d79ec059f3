/* The suites. Each function adds the tests of the file that it is named after. */
#ifndef TESTS_SUITES_SUITES_H
#define TESTS_SUITES_SUITES_H

#include "harness.h"

void add_model_tests(TCase *tests);
void add_device_tests(TCase *tests);
void add_memory_tests(TCase *tests);
void add_field_tests(TCase *tests);
void add_point_tests(TCase *tests);
void add_form_tests(TCase *tests);
void add_fixed_base_tests(TCase *tests);
void add_msm_tests(TCase *tests);
void add_prepared_tests(TCase *tests);
void add_large_msm_tests(TCase *tests);
void add_ntt_tests(TCase *tests);
void add_lde_tests(TCase *tests);
void add_reorder_tests(TCase *tests);
void add_polynomial_tests(TCase *tests);
void add_kzg_tests(TCase *tests);
void add_poseidon_tests(TCase *tests);
void add_custom_poseidon_tests(TCase *tests);
void add_poseidon2_tests(TCase *tests);
void add_poseidon_tree_tests(TCase *tests);
void add_matrix_tree_tests(TCase *tests);
void add_merge_tests(TCase *tests);
void add_blake2s_tests(TCase *tests);
void add_pow_tests(TCase *tests);
void add_scan_tests(TCase *tests);
void add_challenger_tests(TCase *tests);
void add_grind_tests(TCase *tests);
void add_view_tests(TCase *tests);
void add_option_tests(TCase *tests);
void add_budget_tests(TCase *tests);
void add_stream_tests(TCase *tests);
void add_thread_tests(TCase *tests);
void add_snarkvm_tests(TCase *tests);
void add_group_tests(TCase *tests);
void add_group_answer_tests(TCase *tests);
void add_group_list_tests(TCase *tests);
void add_footprint_tests(TCase *tests);
void add_fault_tests(TCase *tests);
void add_driver_tests(TCase *tests);
void add_cache_tests(TCase *tests);
void add_sample_tests(TCase *tests);
void add_process_tests(TCase *tests);
void add_load_tests(TCase *tests);

/* The main function of the processes that the suite "process" starts. */
int run_child_process(char **arguments);

/* Runs a test once for each value of an enum that counts up from 1, which it finds in `_i`. */
#define add_test_for_each_id(tests, test, count) tcase_add_loop_test(tests, test, 1, (count) + 1)

#endif
