/* FRI over KoalaBear, all enqueued on one stream, with one wait at the end. The transcript, the
 * challenges and the proof stay on the device until then.
 *
 * Usage: fri [LOG_ROWS [COLUMNS]]
 */
#include "fri.h"

#include <stddef.h>
#include <time.h>

#include "must.h"

static const zkiln_field BASE = ZKILN_KOALABEAR, EXTENSION = ZKILN_KOALABEAR_QUARTIC;
static const zkiln_form MONTGOMERY = ZKILN_FORM_MONTGOMERY;

/* The small things, as they lie in one buffer. A copy of zeros starts the challenger. */
typedef struct {
    zkiln_challenger_state state;
    quartic challenge;
    uint32_t indices[QUERIES];
    fri_proof proof;
} transcript;

typedef struct {
    zkiln_device *device;
    zkiln_options options;
    uint32_t log_rows, columns;
    zkiln_buffer *trace, *extended, *layers, *small;
    transcript *pinned;
} prover;

#define SMALL(p, member, count)                                                                    \
    zkiln_buffer_view((p)->small, offsetof(transcript, member), count, ZKILN_FORM_PLAIN)

/* The layers of extension elements follow each other, each half as long as the one before. */
static zkiln_view layer(const prover *p, uint32_t folds)
{
    const uint64_t first = UINT64_C(2) << p->log_rows, count = first >> folds;

    return zkiln_buffer_view(p->layers, 2 * (first - count) * sizeof(quartic), count, MONTGOMERY);
}

static zkiln_matrix committed(const prover *p, uint32_t r)
{
    zkiln_matrix matrix = tree_shape(p->log_rows, p->columns, r);

    matrix.elements = r == 0 ? zkiln_buffer_view(p->extended, 0, 0, MONTGOMERY) : layer(p, r - 1);
    matrix.elements.count = matrix.height * matrix.width;
    return matrix;
}

static void enqueue_proof(const prover *p)
{
    const zkiln_options *options = &p->options;
    const uint64_t rows = UINT64_C(1) << p->log_rows;
    const uint32_t shift = 3;
    const zkiln_challenger challenger = {p->device, CHALLENGER,
                                         zkiln_buffer_view(p->small, 0, 1, ZKILN_FORM_BYTES)};
    const zkiln_matrix trace = {zkiln_buffer_view(p->trace, 0, rows * p->columns, MONTGOMERY), rows,
                                p->columns, .major = ZKILN_ROW_MAJOR};
    const zkiln_view challenge = SMALL(p, challenge, 1), constant = SMALL(p, proof.constant, 1);
    zkiln_view last = layer(p, p->log_rows);
    zkiln_merkle *trees[MAX_LOG_ROWS + 1];

    must(zkiln_lde(p->device, BASE, committed(p, 0), trace,
                   &(zkiln_ntt_params){ZKILN_ORDER_NR, .shift = plain(&shift, 1)}, options,
                   &error));
    for (uint32_t r = 0; r <= p->log_rows; r++) {
        const zkiln_view root = SMALL(p, proof.trees[r].root, 1);
        zkiln_matrix matrix = committed(p, r);

        must(zkiln_merkle_commit(p->device, &trees[r], TREE_PARAMS, &matrix, 1, options, &error));
        must(zkiln_merkle_cap(trees[r], root, options, &error));
        must(zkiln_challenger_observe_digest(&challenger, root, options, &error));
        must(zkiln_challenger_sample_ext(&challenger, challenge, options, &error));
        matrix.elements.size = sizeof(uint32_t); /* base field elements, to an extension's call */
        must(r == 0 ? zkiln_polynomial_combine(p->device, EXTENSION, layer(p, 0), matrix, challenge,
                                               options, &error)
                    : zkiln_fri_fold(p->device, EXTENSION, layer(p, r), layer(p, r - 1), challenge,
                                     options, &error));
    }
    last.count = 1;
    must(zkiln_field_map(p->device, EXTENSION, ZKILN_FIELD_CONVERT, constant, last, last, options,
                         &error));
    must(zkiln_challenger_observe_ext(&challenger, constant, options, &error));
    must(zkiln_challenger_grind(&challenger, SMALL(p, proof.witness, 1), GRIND_BITS, NULL, options,
                                &error));
    must(zkiln_challenger_sample_bits(&challenger, SMALL(p, indices, QUERIES), p->log_rows + 1,
                                      options, &error));

    for (uint32_t r = 0; r <= p->log_rows; r++) {
        const zkiln_matrix matrix = committed(p, r);
        const zkiln_merkle_openings openings = {
            SMALL(p, indices, QUERIES), SMALL(p, proof.trees[r].rows, QUERIES * matrix.width),
            SMALL(p, proof.trees[r].paths, QUERIES * (p->log_rows + 1 - r)), .index_shift = r};

        must(zkiln_merkle_open(trees[r], &openings, &matrix, 1, options, &error));
        zkiln_merkle_destroy(trees[r]); /* the stream keeps it as long as it has to */
    }
}

/* Returns the milliseconds that it took. */
static double prove(const prover *p)
{
    const zkiln_view on_host = zkiln_host_view(p->pinned, sizeof(transcript), ZKILN_FORM_BYTES);
    const zkiln_view on_device = zkiln_buffer_view(p->small, 0, on_host.count, ZKILN_FORM_BYTES);
    struct timespec start, end;

    *p->pinned = (transcript){0};
    timespec_get(&start, TIME_UTC);
    must(zkiln_copy(p->device, on_device, on_host, &p->options, &error));
    enqueue_proof(p);
    must(zkiln_copy(p->device, on_host, on_device, &p->options, &error));
    must(zkiln_stream_wait(p->options.stream, &error));
    timespec_get(&end, TIME_UTC);
    return (double)(end.tv_sec - start.tv_sec) * 1e3 + (double)(end.tv_nsec - start.tv_nsec) / 1e6;
}

/* A real prover's trace would come from its own kernels. */
static void upload_trace(const prover *p, uint64_t count)
{
    uint32_t *words;

    must(zkiln_pinned_alloc(p->device, (void **)&words, count * sizeof *words, &error));
    for (uint64_t i = 0; i < count; i++)
        words[i] = (uint32_t)(i * i * i % MODULUS);
    must(zkiln_field_map(p->device, BASE, ZKILN_FIELD_CONVERT,
                         zkiln_buffer_view(p->trace, 0, count, MONTGOMERY), plain(words, count),
                         plain(words, count), NULL, &error));
    zkiln_pinned_release(p->device, words);
}

static uint32_t argument(const char *text, uint32_t most)
{
    char *end;
    const unsigned long value = strtoul(text, &end, 10);

    if (*end != '\0' || value < 1 || value > most) {
        fprintf(stderr, "usage: fri [LOG_ROWS (1 to %d) [COLUMNS (1 to %d)]]\n", MAX_LOG_ROWS,
                MAX_COLUMNS);
        exit(2);
    }
    return (uint32_t)value;
}

int main(int argc, char **argv)
{
    prover p = {.log_rows = argument(argc > 1 ? argv[1] : "10", MAX_LOG_ROWS),
                .columns = argument(argc > 2 ? argv[2] : "20", MAX_COLUMNS)};
    const uint64_t elements = (uint64_t)p.columns << p.log_rows;

    must(zkiln_device_open(&p.device, NULL, NULL, &error));
    must(zkiln_stream_create(p.device, &p.options.stream, NULL, &error));
    must(zkiln_buffer_create(p.device, &p.trace, elements * sizeof(uint32_t), &error));
    must(zkiln_buffer_create(p.device, &p.extended, 2 * elements * sizeof(uint32_t), &error));
    must(zkiln_buffer_create(p.device, &p.layers, 4 * sizeof(quartic) << p.log_rows, &error));
    must(zkiln_buffer_create(p.device, &p.small, sizeof(transcript), &error));
    must(zkiln_pinned_alloc(p.device, (void **)&p.pinned, sizeof(transcript), &error));
    upload_trace(&p, elements);
    prove(&p); /* the first proof also loads the kernels and allocates the trees */
    printf("proved 2^%u rows of %u columns in %.2f ms\n", p.log_rows, p.columns, prove(&p));

    fri_proof *proof = &p.pinned->proof;
    uint32_t *const targets[] = {&proof->constant.c[3], &proof->trees[0].rows[1],
                                 &proof->trees[p.log_rows].paths[0][0], &proof->trees[1].root[7]};
    const bool accepted = fri_verify(proof, p.log_rows, p.columns);
    bool fooled = false;
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        *targets[i] ^= 1;
        fooled |= fri_verify(proof, p.log_rows, p.columns);
        *targets[i] ^= 1;
    }
    printf("the proof is %s, and tampered ones are %s\n", accepted ? "accepted" : "REJECTED",
           fooled ? "ACCEPTED" : "rejected");

    zkiln_pinned_release(p.device, p.pinned);
    zkiln_buffer_destroy(p.small);
    zkiln_buffer_destroy(p.layers);
    zkiln_buffer_destroy(p.extended);
    zkiln_buffer_destroy(p.trace);
    zkiln_stream_destroy(p.options.stream);
    zkiln_device_close(p.device);
    return !accepted || fooled;
}
