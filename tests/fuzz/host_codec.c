#include "instance.h"

#include "curve/codec.h"
#include "src/runtime/per_instance.h"
#include "tests/fuzz/codec.h"

uint32_t ZK_INSTANCE_SYMBOL(convert_)(uint8_t *to, zk_point_layout to_layout, const uint8_t *from,
                                      zk_point_layout from_layout)
{
    xyzz p;
    const u32 fault = point_read(&p, from, from_layout, 0);
    point_write(to, to_layout, 0, point_read_as_affine(p, from_layout));
    return fault;
}
