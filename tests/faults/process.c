/* What takes a process of its own: its exit, its environment, and being the card's other user. The
 * child is this program again, with the name of a role and a device. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/suites/job.h"
#include "tests/suites/suites.h"

enum { NOT_OPENED = 3, PATIENCE_SECONDS = 30 };

/* What a process that fills the card leaves of it, give or take a piece. */
#define ROOM_LEFT (192 * MIB)
#define PIECE (32 * MIB)

static struct {
    zkiln_device *device;
    zkiln_stream *stream;
    zkiln_buffer *buffer;
    void *pinned;
} handles;

/* As it was at the start: a loader of OpenCL may cut its list of drivers apart where that lies. */
static char **first_environment;

__attribute__((constructor)) static void keep_environment(void)
{
    size_t count = 0;

    while (environ[count] != NULL)
        count++;
    first_environment = calloc(count + 1, sizeof *first_environment);
    for (size_t i = 0; first_environment != NULL && i < count; i++)
        first_environment[i] = strdup(environ[i]);
}

static void release_handles(void)
{
    zkiln_device_close(handles.device);
    zkiln_buffer_destroy(handles.buffer);
    zkiln_pinned_release(handles.device, handles.pinned);
    zkiln_stream_destroy(handles.stream);
}

static bool make_handles(void)
{
    zkiln_device *device = handles.device;
    zkiln_options options = {0};

    if (zkiln_stream_create(device, &handles.stream, NULL, NULL) != ZKILN_OK ||
        zkiln_buffer_create(device, &handles.buffer, 8 * MIB, NULL) != ZKILN_OK ||
        zkiln_pinned_alloc(device, &handles.pinned, MIB, NULL) != ZKILN_OK ||
        zkiln_copy(device, buffer_bytes(handles.buffer, 0, 8 * MIB),
                   host_bytes(scope_alloc(8 * MIB), 8 * MIB), NULL, NULL) != ZKILN_OK)
        return false;
    options.stream = handles.stream;
    return zkiln_copy(device, host_bytes(handles.pinned, MIB), buffer_bytes(handles.buffer, 0, MIB),
                      &options, NULL) == ZKILN_OK;
}

/* Says when it has, and holds on until its input ends. */
static bool fill_card(void)
{
    zkiln_buffer *room, *ballast;
    char end;

    if (zkiln_buffer_create(handles.device, &room, ROOM_LEFT, NULL) != ZKILN_OK)
        return false;
    for (uint64_t bytes = 16 * GIB; bytes >= PIECE;)
        if (zkiln_buffer_create(handles.device, &ballast, bytes, NULL) != ZKILN_OK)
            bytes /= 2;
    zkiln_buffer_destroy(room);
    alarm(0); /* or a slow test would go on with an empty card, and pass */
    return write(STDOUT_FILENO, "!", 1) == 1 && read(STDIN_FILENO, &end, 1) == 0;
}

int run_child_process(char **arguments)
{
    const char *role = arguments[0];

    if (arguments[1] == NULL) {
        fprintf(stderr, "check takes no arguments; CK_RUN_SUITE picks a suite\n");
        return EXIT_FAILURE;
    }
    alarm(PATIENCE_SECONDS); /* a hang becomes a failure */
    if (strcmp(role, "hide-cards") == 0)
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
    /* Before the driver has registered its own, so that this runs after them. */
    if (strcmp(role, "release-at-exit") == 0 && atexit(release_handles) != 0)
        return EXIT_FAILURE;
    if (zkiln_device_open(&handles.device, arguments[1], NULL, NULL) != ZKILN_OK)
        return NOT_OPENED;
    return (strcmp(role, "fill-card") == 0 ? fill_card() : make_handles()) ? EXIT_SUCCESS
                                                                           : EXIT_FAILURE;
}

static pid_t start_child(const char *role, const posix_spawn_file_actions_t *actions)
{
    char *const arguments[] = {"check", (char *)role, (char *)test_device_spec(), NULL};
    pid_t child;

    expect(posix_spawn(&child, "/proc/self/exe", actions, NULL, arguments, first_environment) == 0);
    return child;
}

static int exit_status_of(pid_t child)
{
    int status;

    expect(waitpid(child, &status, 0) == child);
    describe_case("signal %d, or exit status %d", WTERMSIG(status), WEXITSTATUS(status));
    expect(WIFEXITED(status));
    return WEXITSTATUS(status);
}

START_TEST(handles_may_be_released_at_exit_or_never)
{
    const char *role = _i == 0 ? "release-at-exit" : "release-nothing";

    expect(exit_status_of(start_child(role, NULL)) == EXIT_SUCCESS);
}
END_TEST

START_TEST(a_hidden_card_is_not_swapped_for_another_device)
{
    expect(exit_status_of(start_child("hide-cards", NULL)) == NOT_OPENED);
}
END_TEST

typedef struct filler {
    pid_t process;
    int input;
} filler;

static void end_filler(void *argument)
{
    const filler *child = argument;

    close(child->input);
    waitpid(child->process, NULL, 0);
}

static void have_card_filled(void)
{
    filler *child = SCOPE_ARRAY(filler, 1);
    posix_spawn_file_actions_t actions;
    int to_child[2], from_child[2];
    char done;

    expect(pipe2(to_child, O_CLOEXEC) == 0 && pipe2(from_child, O_CLOEXEC) == 0);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
    *child = (filler){start_child("fill-card", &actions), to_child[1]};
    scope_defer(end_filler, child);
    posix_spawn_file_actions_destroy(&actions);
    close(to_child[0]);
    close(from_child[1]);

    const bool filled = read(from_child[0], &done, 1) == 1;
    close(from_child[0]);
    expect(filled);
}

/* The job would take more than is left, if it could. */
START_TEST(a_card_that_another_process_has_filled_still_works)
{
    expect(is_gpu_with(0));

    const job large = job_new(FIELD_JOB, 5 << 20, IN_HOST, IN_HOST);
    const job msm = job_new(MSM_JOB, 3000, IN_HOST, IN_HOST);
    uint64_t estimate;
    zkiln_buffer *buffer;

    expect_job(&msm, NULL);
    expect_ok(job_run(&large, &(zkiln_options){.estimate = &estimate}, &test_error));
    describe_case("an estimate of %" PRIu64, estimate);
    expect(estimate > ROOM_LEFT + PIECE);
    zkiln_device_trim(test_device);
    have_card_filled();
    expect_status(ZKILN_ERR_MEMORY, zkiln_buffer_create(test_device, &buffer, GIB, &test_error));
    expect_job(&large, NULL);
    expect_job(&msm, NULL);
}
END_TEST

void add_process_tests(TCase *tests)
{
    tcase_add_loop_test(tests, handles_may_be_released_at_exit_or_never, 0, 2);
    if (is_on_backend("cuda"))
        tcase_add_test(tests, a_hidden_card_is_not_swapped_for_another_device);
    /* This one would starve any other user of the card, so it has to be asked for. */
    if (getenv("ZKILN_FILL_CARD") != NULL)
        tcase_add_test(tests, a_card_that_another_process_has_filled_still_works);
}
