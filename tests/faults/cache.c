/* The kernel cache when it is cold, warm, damaged, from another driver, unusable, or shared. */
#include "mock.h"
#include "tests/suites/job.h"
#include "tests/suites/suites.h"
#include "tests/suites/system.h"

#ifdef ZK_WITH_OPENCL

#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backends/opencl/cache.h"

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void *path)
{
    nftw(path, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

/* Names a cache that is not there yet, in a folder that is, and gives its path. */
static const char *use_new_cache(void)
{
    char *parent = joined(P_tmpdir, "/zkiln-XXXXXX");

    expect(mkdtemp(parent) != NULL);
    scope_defer(remove_folder, parent);
    set_variable("ZKILN_KERNEL_CACHE", joined(parent, "/kernels"));
    return joined(parent, "/kernels");
}

static const char *only_file_of(const char *folder)
{
    glob_t found;

    expect(glob(joined(folder, "/*"), 0, NULL, &found) == 0);

    const size_t count = found.gl_pathc;
    const char *path = joined(found.gl_pathv[0], "");
    globfree(&found);
    expect_equal(count, 1);
    return path;
}

static struct stat status_of(const char *path)
{
    struct stat status;

    expect(stat(path, &status) == 0);
    return status;
}

/* Runs a job of one module on a new handle, checks it, and tells whether that was compiled. */
static bool compiles(mock_opencl *driver, job_kind kind)
{
    test_device = open_another_handle(0);
    driver->sources_compiled = 0;

    const job j = job_new((int)kind, 3, IN_HOST, IN_HOST);
    expect_job(&j, NULL);
    return driver->sources_compiled > 0;
}

START_TEST(a_module_is_compiled_once_and_kept_in_private)
{
    mock_opencl *driver = use_mock_opencl();
    const char *folder = use_new_cache();

    expect(compiles(driver, TRANSPOSE_JOB));
    expect(!compiles(driver, TRANSPOSE_JOB));
    expect_equal(status_of(folder).st_mode, S_IFDIR | 0700);
    expect_equal(status_of(only_file_of(folder)).st_mode, S_IFREG | 0600);
}
END_TEST

START_TEST(the_key_has_the_source_the_options_the_device_and_the_driver)
{
    static const cl_device_info texts[] = {CL_DEVICE_VENDOR, CL_DEVICE_NAME, CL_DRIVER_VERSION};
    mock_opencl *driver = use_mock_opencl();

    use_new_cache();
    expect(compiles(driver, TRANSPOSE_JOB));
    expect(compiles(driver, BLAKE2S_JOB));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        driver->changed_text = texts[i];
        expect(compiles(driver, TRANSPOSE_JOB));
    }
    *driver = (mock_opencl){.max_group_size = is_gpu_with(0) ? 64 : 4};
    expect(compiles(driver, TRANSPOSE_JOB));
    *driver = (mock_opencl){0};
    expect(!compiles(driver, TRANSPOSE_JOB));
}
END_TEST

static bool flip_bit(const char *path, off_t at)
{
    const int file = open(path, O_RDWR);
    uint8_t byte;
    bool flipped = pread(file, &byte, 1, at) == 1;

    flipped = flipped && pwrite(file, &(uint8_t){byte ^ 4}, 1, at) == 1;
    return close(file) == 0 && flipped;
}

enum { EMPTY, SHORT, HUGE, SEAL, PROGRAM, MISPLACED, LINK, PIPE, OPEN_TO_ALL, FOREIGN, HARM_COUNT };

static bool harm(int kind, const char *path)
{
    const off_t size = status_of(path).st_size;
    const char *elsewhere = joined(path, ".moved");

    switch (kind) {
    case SEAL:
    case PROGRAM:
        return flip_bit(path, kind == SEAL ? 0 : size / 2);
    case MISPLACED: { /* a sound entry, of another key */
        zk_cache_entry other;
        size_t bytes = 0;

        expect(zk_cache_locate(&other, NULL, 0, false));
        zk_cache_write(&other, (const uint8_t *)"abc", 3);
        free(zk_cache_read(&other, &bytes));
        return bytes == 3 && rename(other.path, path) == 0;
    }
    case LINK:
        return rename(path, elsewhere) == 0 && symlink(elsewhere, path) == 0;
    case PIPE:
        return unlink(path) == 0 && mkfifo(path, 0600) == 0;
    case OPEN_TO_ALL:
        return chmod(path, 0666) == 0;
    case FOREIGN: /* only root can give a file away, and to others it would be unreadable */
        return (geteuid() == 0 ? chown(path, 1, 1) : chmod(path, 0)) == 0;
    default:
        return truncate(path, kind == EMPTY ? 0 : kind == SHORT ? size - 1 : (off_t)GIB) == 0;
    }
}

START_TEST(a_bad_entry_is_rebuilt)
{
    mock_opencl *driver = use_mock_opencl();
    const char *folder = use_new_cache();

    expect(compiles(driver, TRANSPOSE_JOB));
    expect(harm(_i, only_file_of(folder)));
    expect(compiles(driver, TRANSPOSE_JOB));
    expect(!compiles(driver, TRANSPOSE_JOB));
}
END_TEST

START_TEST(a_binary_that_the_driver_refuses_is_rebuilt)
{
    mock_opencl *driver = use_mock_opencl();

    use_new_cache();
    expect(compiles(driver, TRANSPOSE_JOB));
    driver->refuses_binaries = true;
    expect(compiles(driver, TRANSPOSE_JOB));
}
END_TEST

START_TEST(a_read_only_cache_is_read_and_one_that_others_may_write_is_not)
{
    mock_opencl *driver = use_mock_opencl();
    const char *folder = use_new_cache();

    expect(mkdir(folder, 0500) == 0);
    expect(compiles(driver, TRANSPOSE_JOB));
    expect(chmod(folder, 0700) == 0);
    compiles(driver, TRANSPOSE_JOB); /* root has written it already */
    expect(chmod(only_file_of(folder), 0400) == 0 && chmod(folder, 0500) == 0);
    expect(!compiles(driver, TRANSPOSE_JOB));
    expect(chmod(folder, 0770) == 0);
    expect(compiles(driver, TRANSPOSE_JOB));
}
END_TEST

START_TEST(a_folder_that_cannot_be_made_is_done_without)
{
    mock_opencl *driver = use_mock_opencl();
    const char *folder = use_new_cache();
    const char *unusable[] = {"", "/dev/null", joined(folder, "/has/no/parent"),
                              memset(scope_alloc(PATH_MAX + 1), '/', PATH_MAX)};

    set_variable("ZKILN_KERNEL_CACHE", unusable[_i]);
    expect(compiles(driver, TRANSPOSE_JOB) && compiles(driver, TRANSPOSE_JOB));
}
END_TEST

START_TEST(the_default_folder_follows_xdg)
{
    const char *home = use_new_cache();
    zk_cache_entry entry;

    set_variable("ZKILN_KERNEL_CACHE", NULL);
    set_variable("HOME", home);
    set_variable("XDG_CACHE_HOME", _i == 0 ? home : _i == 1 ? "relative" : NULL);
    expect(!zk_cache_locate(&entry, NULL, 0, false));
    expect(zk_cache_locate(&entry, NULL, 0, true));
    *strrchr(entry.path, '/') = '\0';
    expect(strcmp(entry.path, joined(home, _i == 0 ? "/zkiln" : "/.cache/zkiln")) == 0);
}
END_TEST

enum { WRITERS = 2, REWRITES = 50, PROGRAM_BYTES = 1 << 16 };

/* Each writer's program is a byte of its own, repeated. Its last is past its limit on files. */
static pid_t start_writer(const zk_cache_entry *entry, int byte)
{
    const uint8_t *program = memset(scope_alloc(PROGRAM_BYTES), byte, PROGRAM_BYTES);
    const pid_t child = fork();

    expect(child >= 0);
    if (child > 0)
        return child;
    for (int i = 0; i < REWRITES; i++)
        zk_cache_write(entry, program, PROGRAM_BYTES);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
    zk_cache_write(entry, program, PROGRAM_BYTES);
    _exit(EXIT_SUCCESS);
}

START_TEST(an_entry_is_always_whole_while_two_processes_rewrite_it)
{
    const char *folder = use_new_cache();
    zk_cache_entry entry;
    pid_t writers[WRITERS];

    expect(zk_cache_locate(&entry, NULL, 0, false));
    zk_cache_write(&entry, scope_alloc(PROGRAM_BYTES), PROGRAM_BYTES);
    for (int i = 0; i < WRITERS; i++)
        writers[i] = start_writer(&entry, i + 1);
    for (int ended = 0, status; ended < WRITERS;) {
        size_t size = 0;
        uint8_t *program = zk_cache_read(&entry, &size);
        const bool whole =
            program && size == PROGRAM_BYTES && memcmp(program, program + 1, size - 1) == 0;

        free(program);
        expect(whole);
        if (waitpid(writers[ended], &status, WNOHANG) != 0) {
            expect(WIFEXITED(status));
            ended++;
        }
    }
    expect(strcmp(only_file_of(folder), entry.path) == 0);
}
END_TEST

#endif

void add_cache_tests(TCase *tests)
{
#ifdef ZK_WITH_OPENCL
    tcase_add_loop_test(tests, the_default_folder_follows_xdg, 0, 3);
    tcase_add_test(tests, an_entry_is_always_whole_while_two_processes_rewrite_it);
    if (!is_on_backend("opencl"))
        return;
    tcase_add_test(tests, a_module_is_compiled_once_and_kept_in_private);
    tcase_add_test(tests, the_key_has_the_source_the_options_the_device_and_the_driver);
    tcase_add_loop_test(tests, a_bad_entry_is_rebuilt, 0, HARM_COUNT);
    tcase_add_test(tests, a_binary_that_the_driver_refuses_is_rebuilt);
    tcase_add_test(tests, a_read_only_cache_is_read_and_one_that_others_may_write_is_not);
    tcase_add_loop_test(tests, a_folder_that_cannot_be_made_is_done_without, 0, 4);
#else
    (void)tests;
#endif
}
