#include "filter.h"

#include <string.h>

#include "../report.h"

bool filter_compile(filter *picker, const char *pattern)
{
    const int code = pattern ? regcomp(&picker->expression, pattern, REG_EXTENDED | REG_ICASE) : 0;
    char reason[128];

    picker->pattern = pattern;
    if (code == 0)
        return true;
    regerror(code, &picker->expression, reason, sizeof reason);
    report("%s is not a regular expression: %s", quote_string(pattern).text, reason);
    return false;
}

bool filter_picks(const filter *picker, const char *name, const char *tag)
{
    regmatch_t match;

    if (!picker->pattern || strcasestr(name, picker->pattern) ||
        regexec(&picker->expression, name, 0, NULL, 0) == 0)
        return true;
    return tag && regexec(&picker->expression, tag, 1, &match, 0) == 0 && match.rm_so == 0 &&
           tag[match.rm_eo] == '\0';
}

void filter_release(filter *picker)
{
    if (picker->pattern)
        regfree(&picker->expression);
}
