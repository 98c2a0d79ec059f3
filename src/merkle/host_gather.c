/* The kernel gather_rows for one field, as the host runs it. */
#include "instance.h"

#include "merkle/gather.h"
#include "src/merkle/gather.h"
#include "src/runtime/per_instance.h"

void ZK_INSTANCE_SYMBOL(zk_gather_)(uint8_t *to, const uint8_t *from, const uint8_t *indices,
                                    zk_gather gather)
{
    for (uint32_t row = 0; row < gather.rows; row++)
        for (uint32_t column = 0; column < gather.from.width; column++)
            gather_element(to, from, indices, gather, row, column);
}
