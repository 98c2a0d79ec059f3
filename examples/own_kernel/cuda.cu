/* The launch through CUDA's runtime, which works in the primary context, as zkiln does. */
#include <stdio.h>
#include <stdlib.h>

#include "launch.h"
#include "sumcheck.h"

const char backend[] = "cuda";

static void check(cudaError_t result)
{
    if (result != cudaSuccess) {
        fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(result));
        exit(2);
    }
}

void launch_sumcheck(zkiln_stream *stream, zkiln_buffer *transcript, zkiln_buffer *values,
                     zkiln_buffer *sums, uint32_t rounds)
{
    zk_challenger *state = (zk_challenger *)zkiln_buffer_native(transcript);
    cudaPointerAttributes place;
    check(cudaPointerGetAttributes(&place, state));
    check(cudaSetDevice(place.device));

    sumcheck<<<1, 1, 0, (cudaStream_t)zkiln_stream_native(stream)>>>(
        state, (element *)zkiln_buffer_native(values), (element *)zkiln_buffer_native(sums),
        rounds);
    check(cudaGetLastError());
}
