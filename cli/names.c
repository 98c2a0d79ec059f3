#include "names.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "report.h"

void names_append(joined_names *joined, const char *prefix, const char *name)
{
    const size_t length = strlen(joined->text);

    snprintf(joined->text + length, sizeof joined->text - length, "%s%s%s", length ? ", " : "",
             prefix, name);
}

joined_names names_join(name_list *names)
{
    joined_names joined = {""};

    for (uint32_t number = 1; names(number); number++)
        names_append(&joined, "", names(number));
    return joined;
}

uint32_t names_choose(name_list *names, const char *what, const char *text)
{
    for (uint32_t number = 1; names(number); number++)
        if (strcasecmp(names(number), text) == 0)
            return number;
    report("unknown %s %s; choose from: %s", what, quote_string(text).text, names_join(names).text);
    return 0;
}
