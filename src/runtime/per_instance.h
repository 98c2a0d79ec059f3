/* For the files named host_*.c. Each is compiled once for every field, group or challenger, with
 * that one's generated instance.h, so that the host runs the same arithmetic as the kernels. */
#ifndef ZK_RUNTIME_PER_INSTANCE_H
#define ZK_RUNTIME_PER_INSTANCE_H

#define ZK_STRING_EXPANDED(name) #name
#define ZK_STRING(name) ZK_STRING_EXPANDED(name)

/* The one symbol that such a file defines. */
#define ZK_INSTANCE_SYMBOL(prefix) ZK_PASTE(prefix, INSTANCE)

#endif
