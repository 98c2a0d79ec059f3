// tests/header translates this from zkiln.h. Do not edit it.

c_enum! {
    Status = zkiln_status:
    Ok = ZKILN_OK,
    NotFound = ZKILN_NOT_FOUND,
    More = ZKILN_MORE,
    Cancelled = ZKILN_CANCELLED,
    ErrArgument = ZKILN_ERR_ARGUMENT,
    ErrData = ZKILN_ERR_DATA,
    ErrMemory = ZKILN_ERR_MEMORY,
    ErrNoDevice = ZKILN_ERR_NO_DEVICE,
    ErrDevice = ZKILN_ERR_DEVICE,
}

c_enum! {
    DeviceKind = zkiln_device_kind:
    Gpu = ZKILN_DEVICE_GPU,
    Cpu = ZKILN_DEVICE_CPU,
}

c_enum! {
    Form = zkiln_form:
    Bytes = ZKILN_FORM_BYTES,
    Plain = ZKILN_FORM_PLAIN,
    Montgomery = ZKILN_FORM_MONTGOMERY,
    Affine = ZKILN_FORM_AFFINE,
    Flag01 = ZKILN_FORM_FLAG01,
    Flag00 = ZKILN_FORM_FLAG00,
    Packed01 = ZKILN_FORM_PACKED01,
    Jacobian = ZKILN_FORM_JACOBIAN,
    Homogeneous = ZKILN_FORM_HOMOGENEOUS,
    Xyzz = ZKILN_FORM_XYZZ,
    PlainAffine = ZKILN_FORM_PLAIN_AFFINE,
    ZcashC = ZKILN_FORM_ZCASH_C,
    ZcashU = ZKILN_FORM_ZCASH_U,
    GnarkC = ZKILN_FORM_GNARK_C,
    GnarkU = ZKILN_FORM_GNARK_U,
    SnarkjsC = ZKILN_FORM_SNARKJS_C,
    ArkC = ZKILN_FORM_ARK_C,
    ArkU = ZKILN_FORM_ARK_U,
    SnarkvmU = ZKILN_FORM_SNARKVM_U,
}

c_enum! {
    Place = zkiln_place:
    Host = ZKILN_PLACE_HOST,
    Buffer = ZKILN_PLACE_BUFFER,
    Bases = ZKILN_PLACE_BASES,
}

c_enum! {
    Major = zkiln_major:
    RowMajor = ZKILN_ROW_MAJOR,
    ColumnMajor = ZKILN_COLUMN_MAJOR,
}

c_enum! {
    NonceOrder = zkiln_nonce_order:
    Le = ZKILN_NONCE_LE,
    Be = ZKILN_NONCE_BE,
}

c_enum! {
    Field = zkiln_field:
    Bls12_377Fq = ZKILN_BLS12_377_FQ,
    Bls12_377Fr = ZKILN_BLS12_377_FR,
    Bls12_381Fq = ZKILN_BLS12_381_FQ,
    Bls12_381Fr = ZKILN_BLS12_381_FR,
    Bn254Fq = ZKILN_BN254_FQ,
    Bn254Fr = ZKILN_BN254_FR,
    Koalabear = ZKILN_KOALABEAR,
    Babybear = ZKILN_BABYBEAR,
    Goldilocks = ZKILN_GOLDILOCKS,
    KoalabearQuartic = ZKILN_KOALABEAR_QUARTIC,
    BabybearQuartic = ZKILN_BABYBEAR_QUARTIC,
}

c_enum! {
    FieldOp = zkiln_field_op:
    Add = ZKILN_FIELD_ADD,
    Sub = ZKILN_FIELD_SUB,
    Mul = ZKILN_FIELD_MUL,
    Square = ZKILN_FIELD_SQUARE,
    Invert = ZKILN_FIELD_INVERT,
    Convert = ZKILN_FIELD_CONVERT,
}

c_enum! {
    ChallengerPreset = zkiln_challenger_preset:
    Sp1DuplexKoalabear = ZKILN_SP1_DUPLEX_KOALABEAR,
    Sp1MultifieldKoalabear = ZKILN_SP1_MULTIFIELD_KOALABEAR,
    P3DuplexKoalabear = ZKILN_P3_DUPLEX_KOALABEAR,
    P3DuplexBabybear = ZKILN_P3_DUPLEX_BABYBEAR,
    P3MultifieldKoalabear = ZKILN_P3_MULTIFIELD_KOALABEAR,
    P3MultifieldBabybear = ZKILN_P3_MULTIFIELD_BABYBEAR,
}

c_enum! {
    Group = zkiln_group:
    Bls12_377G1 = ZKILN_BLS12_377_G1,
    Bls12_377G2 = ZKILN_BLS12_377_G2,
    Bls12_381G1 = ZKILN_BLS12_381_G1,
    Bls12_381G2 = ZKILN_BLS12_381_G2,
    Bn254G1 = ZKILN_BN254_G1,
    Bn254G2 = ZKILN_BN254_G2,
}

c_enum! {
    PointOp = zkiln_point_op:
    Add = ZKILN_POINT_ADD,
    Double = ZKILN_POINT_DOUBLE,
    Convert = ZKILN_POINT_CONVERT,
}

c_enum! {
    Order = zkiln_order:
    Nn = ZKILN_ORDER_NN,
    Nr = ZKILN_ORDER_NR,
    Rn = ZKILN_ORDER_RN,
    Rr = ZKILN_ORDER_RR,
}

c_enum! {
    Roots = zkiln_roots:
    Usual = ZKILN_ROOTS_USUAL,
    Arkworks = ZKILN_ROOTS_ARKWORKS,
    Boojum = ZKILN_ROOTS_BOOJUM,
    Eip4844 = ZKILN_ROOTS_EIP4844,
    Gnark = ZKILN_ROOTS_GNARK,
    Halo2curves = ZKILN_ROOTS_HALO2CURVES,
    Plonky3 = ZKILN_ROOTS_PLONKY3,
    Snarkjs = ZKILN_ROOTS_SNARKJS,
    Snarkvm = ZKILN_ROOTS_SNARKVM,
    Sppark = ZKILN_ROOTS_SPPARK,
    SpparkCanonical = ZKILN_ROOTS_SPPARK_CANONICAL,
    SpparkPlonky2 = ZKILN_ROOTS_SPPARK_PLONKY2,
}

c_enum! {
    KzgBasis = zkiln_kzg_basis:
    Monomial = ZKILN_KZG_MONOMIAL,
    Lagrange = ZKILN_KZG_LAGRANGE,
    LagrangeReversed = ZKILN_KZG_LAGRANGE_REVERSED,
}

c_enum! {
    PoseidonPreset = zkiln_poseidon_preset:
    Neptune = ZKILN_POSEIDON_NEPTUNE,
    NeptuneStrengthened = ZKILN_POSEIDON_NEPTUNE_STRENGTHENED,
    IcicleBn254 = ZKILN_POSEIDON_ICICLE_BN254,
    IcicleBw6_761 = ZKILN_POSEIDON_ICICLE_BW6_761,
    IcicleGrumpkin = ZKILN_POSEIDON_ICICLE_GRUMPKIN,
    Circomlib = ZKILN_POSEIDON_CIRCOMLIB,
}

c_enum! {
    PoseidonListing = zkiln_poseidon_listing:
    Plain = ZKILN_POSEIDON_PLAIN,
    Optimized = ZKILN_POSEIDON_OPTIMIZED,
}

c_enum! {
    PoseidonDomain = zkiln_poseidon_domain:
    Preset = ZKILN_DOMAIN_PRESET,
    Merkle = ZKILN_DOMAIN_MERKLE,
    ConstantLength = ZKILN_DOMAIN_CONSTANT_LENGTH,
    Custom = ZKILN_DOMAIN_CUSTOM,
}

c_enum! {
    MerkleScheme = zkiln_merkle_scheme:
    Sp1Koalabear16 = ZKILN_MERKLE_SP1_KOALABEAR_16,
    Sp1KoalabearBn254 = ZKILN_MERKLE_SP1_KOALABEAR_BN254,
    P3Koalabear16 = ZKILN_MERKLE_P3_KOALABEAR_16,
    P3Babybear16 = ZKILN_MERKLE_P3_BABYBEAR_16,
    P3Koalabear24_16 = ZKILN_MERKLE_P3_KOALABEAR_24_16,
    P3Babybear24_16 = ZKILN_MERKLE_P3_BABYBEAR_24_16,
    P3KoalabearBn254 = ZKILN_MERKLE_P3_KOALABEAR_BN254,
    BoojumGoldilocks12 = ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12,
}

c_enum! {
    Poseidon2Preset = zkiln_poseidon2_preset:
    Sp1Koalabear16 = ZKILN_POSEIDON2_SP1_KOALABEAR_16,
    P3Koalabear16 = ZKILN_POSEIDON2_P3_KOALABEAR_16,
    P3Koalabear24 = ZKILN_POSEIDON2_P3_KOALABEAR_24,
    P3Babybear16 = ZKILN_POSEIDON2_P3_BABYBEAR_16,
    P3Babybear24 = ZKILN_POSEIDON2_P3_BABYBEAR_24,
    Bn254_3 = ZKILN_POSEIDON2_BN254_3,
    BoojumGoldilocks12 = ZKILN_POSEIDON2_BOOJUM_GOLDILOCKS_12,
}
