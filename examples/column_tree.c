/* Filecoin's tree_c. A leaf is the Poseidon hash of one label from each of 11 layers, and the tree
 * is 8-ary. The layers are fed in pieces, and the device keeps only the upper levels. Then a few
 * columns are opened, and verified on the host. */
#include "must.h"

enum { LAYERS = 11, ARITY = 8, DEPTH = 4, NODES = 4096, PIECE = 1000, QUERIES = 3 };

typedef uint64_t label[4]; /* an element of BLS12-381's Fr, little-endian */

static label layers[LAYERS][NODES];

/* Each layer is a matrix of one column. */
static void view_layers(zkiln_matrix views[LAYERS], uint64_t first, uint64_t count)
{
    for (size_t i = 0; i < LAYERS; i++)
        views[i] =
            (zkiln_matrix){plain(layers[i][first], count), count, 1, .major = ZKILN_ROW_MAJOR};
}

/* With no device, the hashers run on the host. */
static zkiln_merkle_params make_params(zkiln_device *device, zkiln_poseidon *hashers[2])
{
    for (size_t i = 0; i < 2; i++) {
        const zkiln_poseidon_params params = {.preset = ZKILN_POSEIDON_NEPTUNE,
                                              .arity = i == 0 ? ARITY : LAYERS};
        must(zkiln_poseidon_create(device, &hashers[i], &params, &error));
    }
    return (zkiln_merkle_params){
        .hasher = hashers[0], .column_hasher = hashers[1], .discarded_levels = 2};
}

int main(void)
{
    const uint32_t indices[QUERIES] = {0, 1234, NODES - 1};
    label root, columns[QUERIES * LAYERS], paths[QUERIES * DEPTH * (ARITY - 1)];
    const zkiln_merkle_openings openings = {plain(indices, QUERIES),
                                            plain(columns, QUERIES * LAYERS),
                                            .paths = plain(paths, sizeof paths / sizeof(label))};
    zkiln_matrix views[LAYERS];
    zkiln_poseidon *hashers[4];
    zkiln_device *device;
    zkiln_merkle *tree;

    for (size_t i = 0; i < LAYERS; i++)
        for (size_t node = 0; node < NODES; node++)
            layers[i][node][0] = node * LAYERS + i;
    must(zkiln_device_open(&device, NULL, NULL, &error));

    const zkiln_merkle_params prover = make_params(device, hashers);
    must(zkiln_merkle_create(device, &tree, &prover, NODES, NULL, &error));
    for (uint64_t first = 0; first < NODES; first += PIECE) {
        view_layers(views, first, first + PIECE < NODES ? PIECE : NODES - first);
        must(zkiln_merkle_append(tree, NULL, views, LAYERS, NULL, &error));
    }
    view_layers(views, 0, NODES);
    must(zkiln_merkle_cap(tree, plain(root, 1), NULL, &error));
    must(zkiln_merkle_open(tree, &openings, views, LAYERS, NULL, &error));

    const zkiln_merkle_params verifier = make_params(NULL, hashers + 2);
    must(zkiln_merkle_verify(&verifier, plain(root, 1), &openings, views, LAYERS, &error));
    columns[LAYERS][0] ^= 1;
    const int fooled = zkiln_merkle_verify(&verifier, plain(root, 1), &openings, views, LAYERS,
                                           NULL) != ZKILN_ERR_DATA;
    printf("the openings are accepted, and a changed label is %s\n",
           fooled ? "ACCEPTED" : "rejected");

    zkiln_merkle_destroy(tree);
    for (size_t i = 0; i < 4; i++)
        zkiln_poseidon_destroy(hashers[i]);
    zkiln_device_close(device);
    return fooled;
}
