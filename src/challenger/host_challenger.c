/* The descriptor of one challenger, with its code as the host runs it. */
#include "instance.h"

#include "challenger/calls.h"
#include "src/challenger/preset.h"
#include "src/runtime/per_instance.h"

_Static_assert(sizeof(zk_challenger) == sizeof(zkiln_challenger_state), "one layout");

const zk_challenger_preset ZK_INSTANCE_SYMBOL(zk_challenger_) = {
    .info = {INSTANCE_NAME, ELEMENT_ID, CELL_ID, CHALLENGER_DIGEST_CELLS},
    .instance = ZK_STRING(INSTANCE),
    .run = challenger_run,
    .accept = challenger_accept,
    .grinder_of = challenger_grinder_of,
};
