/* The constants of the six groups. */
#include <pthread.h>

#include "curve.h"

typedef struct coordinate_hex {
    const char *c0, *c1;
} coordinate_hex;

typedef struct group_constants {
    coordinate_hex b, x, y; /* of the equation, and of the generator */
} group_constants;

static const struct curve_constants {
    const char *name;
    zkiln_field fq, fr;
    int u_squared;
    group_constants g1, g2;
} CURVES[GROUP_COUNT / 2] = {
    {.name = "bls12-377",
     .fq = ZKILN_BLS12_377_FQ,
     .fr = ZKILN_BLS12_377_FR,
     .u_squared = -5,
     .g1 = {.b = {"1", "0"},
            .x = {"8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb"
                  "188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef",
                  "0"},
            .y = {"1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d9"
                  "6d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6",
                  "0"}},
     .g2 = {.b = {"0", "10222f6db0fd6f343bd03737460c589dc7b4f91cd5fd889"
                       "129207b63c6bf8000dd39e5c1ccccccd1c9ed9999999999a"},
            .x = {"18480be71c785fec89630a2a3841d01c565f071203e5031"
                  "7ea501f557db6b9b71889f52bb53540274e3e48f7c005196",
                  "ea6040e700403170dc5a51b1b140d5532777ee6651cecb"
                  "e7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe"},
            .y = {"690d665d446f7bd960736bcbb2efb4de03ed7274b49a58"
                  "e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf",
                  "f8169fd28355189e549da3151a70aa61ef11ac3d591bf1"
                  "2463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93"}}},
    {.name = "bls12-381",
     .fq = ZKILN_BLS12_381_FQ,
     .fr = ZKILN_BLS12_381_FR,
     .u_squared = -1,
     .g1 = {.b = {"4", "0"},
            .x = {"17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
                  "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
                  "0"},
            .y = {"8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
                  "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
                  "0"}},
     .g2 = {.b = {"4", "4"},
            .x = {"24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                  "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
                  "13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                  "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"},
            .y = {"ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                  "6d429a695160d12c923ac9cc3baca289e193548608b82801",
                  "606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                  "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be"}}},
    {.name = "bn254",
     .fq = ZKILN_BN254_FQ,
     .fr = ZKILN_BN254_FR,
     .u_squared = -1,
     .g1 = {.b = {"3", "0"}, .x = {"1", "0"}, .y = {"2", "0"}},
     .g2 = {.b = {"2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5",
                  "9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2"},
            .x = {"1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
                  "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"},
            .y = {"12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
                  "90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"}}},
};

static model_group groups[GROUP_COUNT];

static coordinate parse_coordinate(coordinate_hex hex)
{
    return (coordinate){number_hex(hex.c0), number_hex(hex.c1)};
}

static void parse_groups(void)
{
    for (unsigned i = 0; i < GROUP_COUNT; i++) {
        const struct curve_constants *curve = &CURVES[i / 2];
        const unsigned degree = 1 + i % 2;
        const group_constants *constants = degree == 1 ? &curve->g1 : &curve->g2;
        const model_field *fq = field_of(curve->fq);

        groups[i] = (model_group){
            .id = (zkiln_group)(i + 1),
            .curve = curve->name,
            .coordinates = {fq, degree, field_from_int(fq, curve->u_squared)},
            .scalars = field_of(curve->fr),
            .b = parse_coordinate(constants->b),
            .generator = {parse_coordinate(constants->x), parse_coordinate(constants->y)},
        };
    }
}

const model_group *group_of(zkiln_group id)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, parse_groups);
    return &groups[id - 1];
}
