/* Cutting a range into parts, and putting what their searches covered together again. */
#include "src/runtime/outcome.h"
#include "zkiln/merge.h"

zkiln_range zkiln_range_share(zkiln_range whole, uint64_t part, uint64_t parts)
{
    if (part >= parts)
        return (zkiln_range){whole.first + whole.count, 0};
    const uint64_t each = whole.count / parts, longer = whole.count % parts;
    return (zkiln_range){whole.first + part * each + zk_smaller(part, longer),
                         each + (part < longer)};
}

int zkiln_range_merge(zkiln_range *rest, zkiln_range part, zkiln_range left)
{
    if (!rest || part.first != rest->first || part.count > rest->count || left.count > part.count)
        return 0;
    rest->first += part.count - left.count;
    rest->count -= part.count - left.count;
    return 1;
}
