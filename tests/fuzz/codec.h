/* The kernels' codec of points in each group, as host C. */
#ifndef TESTS_FUZZ_CODEC_H
#define TESTS_FUZZ_CODEC_H

#include "curve/format.h"

/* Reads a point and writes it in another form. Returns the reader's fault. */
typedef uint32_t point_converter(uint8_t *to, zk_point_layout to_layout, const uint8_t *from,
                                 zk_point_layout from_layout);

#define ZK_GROUP(instance, ...) point_converter convert_##instance;
#include "params/groups.def"
#undef ZK_GROUP

#endif
