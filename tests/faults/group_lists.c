/* The lists of devices that open a group. */
#include <stdio.h>

#include "group_rig.h"
#include "mock.h"
#include "tests/suites/suites.h"

static zkiln_status try_to_open(const char *first, const char *rest)
{
    char spec[256];
    zkiln_device *device;

    snprintf(spec, sizeof spec, "%s%s", first, rest);

    const zkiln_status status = zkiln_device_open(&device, spec, NULL, &test_error);
    expect((device != NULL) == (status == ZKILN_OK));
    zkiln_device_close(device);
    return status;
}

START_TEST(a_list_is_opened_whole_or_not_at_all)
{
    const char *spec = test_device_spec();

    expect_refusal(try_to_open(spec, ","));
    expect_refusal(try_to_open(",", spec));
    expect_refusal(try_to_open(spec, ",vulkan"));
    expect_status(ZKILN_ERR_NO_DEVICE, try_to_open(spec, ",opencl:999"));
    expect_equal(zkiln_device_members(NULL, NULL, 0), 0);
    expect_equal(zkiln_device_members(test_device, NULL, 0), 1);
    expect(strcmp(member_state(0).info.spec, zkiln_device_describe(test_device)->spec) == 0);
}
END_TEST

/* On a machine with an NVIDIA card, both backends show it. */
START_TEST(all_is_every_gpu_once)
{
    zkiln_device *all;
    zkiln_member members[ZKILN_MAX_MEMBERS];
    const zkiln_status status = zkiln_device_open(&all, "All", NULL, NULL);
    const uint32_t count = zkiln_device_members(all, members, ZKILN_MAX_MEMBERS);

    zkiln_device_close(all);
    expect(status == ZKILN_OK || (status == ZKILN_ERR_NO_DEVICE && !is_gpu_with(0)));
    for (uint32_t i = 0; i < count; i++) {
        expect_equal(members[i].info.kind, ZKILN_DEVICE_GPU);
        for (uint32_t j = 0; j < i; j++)
            expect(!*members[i].info.uuid ||
                   strcmp(members[i].info.uuid, members[j].info.uuid) != 0);
    }
}
END_TEST

#ifdef ZK_WITH_CUDA
START_TEST(all_takes_like_cards_of_one_backend_up_to_the_limit)
{
    mock_cuda *driver = use_mock_cuda();

    use_mock_driver("libOpenCL.so.1", NULL, false); /* it would add the real cards */
    driver->count = 2;
    driver->uuids[1] = 0x22;
    expect_ok(zkiln_device_open(&test_device, "all,cuda:0", NULL, &test_error));
    scope_own_device(test_device);
    expect_equal(zkiln_device_members(test_device, NULL, 0), 3);
    expect(strcmp(member_state(1).info.spec, "cuda:1") == 0);
    expect_ok(try_to_open("all,all,all,all,all,all,all,all", ""));
    expect_refusal(try_to_open("all,all,all,all,all,all,all,all", ",cuda"));
}
END_TEST
#endif

void add_group_list_tests(TCase *tests)
{
    tcase_add_test(tests, a_list_is_opened_whole_or_not_at_all);
    tcase_add_test(tests, all_is_every_gpu_once);
#ifdef ZK_WITH_CUDA
    tcase_add_test(tests, all_takes_like_cards_of_one_backend_up_to_the_limit);
#endif
}
