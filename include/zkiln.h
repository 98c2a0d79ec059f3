/* zkiln: GPU kernels for zero-knowledge provers.
 *
 * These rules hold for every function:
 *
 * - There is no init call and no global state. The library never prints, aborts or exits.
 * - A function that can fail returns a zkiln_status. Its last argument receives the details, and
 *   may be NULL. A failed call never changes its inputs; its outputs are then unspecified, unless
 *   the function says more. An operand that it works on in place in a buffer counts as an output.
 * - Data is passed as a zkiln_view of host or device memory, outputs before inputs.
 * - `options` may be NULL for the defaults. Calls block unless they are given a stream.
 * - Any number of threads may share a device, a buffer, prepared bases or a hasher. A stream
 *   serves one thread at a time. Handles may be released in any order, and releasing NULL does
 *   nothing.
 * - Results are the same on every device. The running time depends on the data.
 */
#ifndef ZKILN_H
#define ZKILN_H

#include "zkiln/blake2s.h"
#include "zkiln/challenger.h"
#include "zkiln/curve.h"
#include "zkiln/device.h"
#include "zkiln/field.h"
#include "zkiln/kzg.h"
#include "zkiln/memory.h"
#include "zkiln/merge.h"
#include "zkiln/merkle.h"
#include "zkiln/msm.h"
#include "zkiln/ntt.h"
#include "zkiln/options.h"
#include "zkiln/polynomial.h"
#include "zkiln/poseidon.h"
#include "zkiln/poseidon2.h"
#include "zkiln/status.h"
#include "zkiln/view.h"

#endif
