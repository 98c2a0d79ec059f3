#include "wrapper.h"

#include "backends/support.h"
#include "mock.h"

WRAPPER_OF(zk_driver_open);
ORIGINAL_OF(zk_driver_open);

typedef struct stand_in {
    const char *library;
    mock_driver mock;
    bool over_real;
    struct stand_in *older;
} stand_in;

static stand_in *newest;

static void restore(void *older)
{
    newest = older;
}

void use_mock_driver(const char *library, mock_driver mock, bool over_real)
{
    stand_in *added = SCOPE_ARRAY(stand_in, 1);

    *added = (stand_in){library, mock, over_real, newest};
    scope_defer(restore, newest);
    newest = added;
}

bool wrapped_zk_driver_open(zk_outcome *outcome, const char *library, void *functions,
                            const char *const *names, size_t count)
{
    const stand_in *current = newest;

    while (current != NULL && strcmp(library, current->library) != 0)
        current = current->older;
    if (current == NULL)
        return original_zk_driver_open(outcome, library, functions, names, count);
    if (current->mock == NULL)
        return original_zk_driver_open(outcome, "libzkiln-no-such-driver.so", functions, names,
                                       count);
    if (current->over_real && !original_zk_driver_open(outcome, library, functions, names, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        any_function *slot = (any_function *)functions + i, function = NULL;

        if (current->over_real)
            memcpy(&function, slot, sizeof function);
        function = current->mock(names[i], function);
        memcpy(slot, &function, sizeof function);
        if (function == NULL) /* the C library lacks it too */
            return original_zk_driver_open(outcome, "libc.so.6", slot, names + i, 1);
    }
    return true;
}
