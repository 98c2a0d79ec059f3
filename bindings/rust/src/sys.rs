// tests/header translates this from zkiln.h. Do not edit it.

use std::os::raw::{c_char, c_int, c_void};

pub type zkiln_status = u32;
pub const ZKILN_OK: zkiln_status = 0;
pub const ZKILN_NOT_FOUND: zkiln_status = 1;
pub const ZKILN_MORE: zkiln_status = 2;
pub const ZKILN_CANCELLED: zkiln_status = 3;
pub const ZKILN_ERR_ARGUMENT: zkiln_status = 4;
pub const ZKILN_ERR_DATA: zkiln_status = 5;
pub const ZKILN_ERR_MEMORY: zkiln_status = 6;
pub const ZKILN_ERR_NO_DEVICE: zkiln_status = 7;
pub const ZKILN_ERR_DEVICE: zkiln_status = 8;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_error {
    pub index: u64,
    pub message: [c_char; 504],
}

#[repr(C)]
pub struct zkiln_device([u8; 0]);

#[repr(C)]
pub struct zkiln_stream([u8; 0]);

pub type zkiln_device_kind = u32;
pub const ZKILN_DEVICE_GPU: zkiln_device_kind = 1;
pub const ZKILN_DEVICE_CPU: zkiln_device_kind = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_device_info {
    pub spec: [c_char; 32],
    pub name: [c_char; 128],
    pub driver: [c_char; 128],
    pub uuid: [c_char; 40],
    pub kind: zkiln_device_kind,
    pub compute_units: u32,
    pub memory_bytes: u64,
    pub max_buffer_bytes: u64,
    pub reserved: [u64; 4],
}

pub type zkiln_failure_handler = Option<unsafe extern "C" fn(context: *mut c_void, member: u32, status: zkiln_status, error: *const zkiln_error)>;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_device_options {
    pub memory_budget: u64,
    pub on_failure: zkiln_failure_handler,
    pub failure_context: *mut c_void,
    pub reserved: [u64; 5],
}

pub const ZKILN_MAX_MEMBERS: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_member {
    pub info: zkiln_device_info,
    pub items: u64,
    pub failures: u64,
    pub memory_used: u64,
    pub lost: u32,
    pub reserved: [u32; 7],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_cancel {
    pub raised: u32,
}

pub type zkiln_progress = Option<unsafe extern "C" fn(context: *mut c_void, done: u64, total: u64)>;

pub const ZKILN_CHECK_SUBGROUP: u32 = 1;
pub const ZKILN_IN_SUBGROUP: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_options {
    pub stream: *mut zkiln_stream,
    pub cancel: *const zkiln_cancel,
    pub progress: zkiln_progress,
    pub progress_context: *mut c_void,
    pub estimate: *mut u64,
    pub max_chunk: u64,
    pub window: u32,
    pub flags: u32,
    pub reserved: [u64; 5],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_range {
    pub first: u64,
    pub count: u64,
}

#[repr(C)]
pub struct zkiln_buffer([u8; 0]);

pub type zkiln_form = u32;
pub const ZKILN_FORM_BYTES: zkiln_form = 1;
pub const ZKILN_FORM_PLAIN: zkiln_form = 2;
pub const ZKILN_FORM_MONTGOMERY: zkiln_form = 3;
pub const ZKILN_FORM_AFFINE: zkiln_form = 4;
pub const ZKILN_FORM_FLAG01: zkiln_form = 5;
pub const ZKILN_FORM_FLAG00: zkiln_form = 6;
pub const ZKILN_FORM_PACKED01: zkiln_form = 7;
pub const ZKILN_FORM_JACOBIAN: zkiln_form = 8;
pub const ZKILN_FORM_HOMOGENEOUS: zkiln_form = 9;
pub const ZKILN_FORM_XYZZ: zkiln_form = 10;
pub const ZKILN_FORM_PLAIN_AFFINE: zkiln_form = 11;
pub const ZKILN_FORM_ZCASH_C: zkiln_form = 12;
pub const ZKILN_FORM_ZCASH_U: zkiln_form = 13;
pub const ZKILN_FORM_GNARK_C: zkiln_form = 14;
pub const ZKILN_FORM_GNARK_U: zkiln_form = 15;
pub const ZKILN_FORM_SNARKJS_C: zkiln_form = 16;
pub const ZKILN_FORM_ARK_C: zkiln_form = 17;
pub const ZKILN_FORM_ARK_U: zkiln_form = 18;
pub const ZKILN_FORM_SNARKVM_U: zkiln_form = 19;

pub type zkiln_place = u32;
pub const ZKILN_PLACE_HOST: zkiln_place = 0;
pub const ZKILN_PLACE_BUFFER: zkiln_place = 1;
pub const ZKILN_PLACE_BASES: zkiln_place = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_view {
    pub data: *mut c_void,
    pub offset: u64,
    pub count: u64,
    pub stride: u64,
    pub size: u64,
    pub place: zkiln_place,
    pub form: zkiln_form,
    pub reserved: [u64; 4],
}

pub type zkiln_major = u32;
pub const ZKILN_ROW_MAJOR: zkiln_major = 1;
pub const ZKILN_COLUMN_MAJOR: zkiln_major = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_matrix {
    pub elements: zkiln_view,
    pub height: u64,
    pub width: u64,
    pub major: zkiln_major,
    pub reserved: [u32; 5],
}

pub type zkiln_nonce_order = u32;
pub const ZKILN_NONCE_LE: zkiln_nonce_order = 1;
pub const ZKILN_NONCE_BE: zkiln_nonce_order = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_scan_work {
    pub header: [u8; 80],
    pub target: [u8; 32],
    pub order: zkiln_nonce_order,
    pub reserved: [u32; 3],
}

pub type zkiln_field = u32;
pub const ZKILN_BLS12_377_FQ: zkiln_field = 1;
pub const ZKILN_BLS12_377_FR: zkiln_field = 2;
pub const ZKILN_BLS12_381_FQ: zkiln_field = 3;
pub const ZKILN_BLS12_381_FR: zkiln_field = 4;
pub const ZKILN_BN254_FQ: zkiln_field = 5;
pub const ZKILN_BN254_FR: zkiln_field = 6;
pub const ZKILN_KOALABEAR: zkiln_field = 7;
pub const ZKILN_BABYBEAR: zkiln_field = 8;
pub const ZKILN_GOLDILOCKS: zkiln_field = 9;
pub const ZKILN_KOALABEAR_QUARTIC: zkiln_field = 10;
pub const ZKILN_BABYBEAR_QUARTIC: zkiln_field = 11;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_field_info {
    pub name: *const c_char,
    pub bits: u32,
    pub bytes: u32,
    pub modulus: *const u8,
    pub degree: u32,
    pub nonresidue: u32,
    pub base: zkiln_field,
}

pub type zkiln_field_op = u32;
pub const ZKILN_FIELD_ADD: zkiln_field_op = 1;
pub const ZKILN_FIELD_SUB: zkiln_field_op = 2;
pub const ZKILN_FIELD_MUL: zkiln_field_op = 3;
pub const ZKILN_FIELD_SQUARE: zkiln_field_op = 4;
pub const ZKILN_FIELD_INVERT: zkiln_field_op = 5;
pub const ZKILN_FIELD_CONVERT: zkiln_field_op = 6;

pub type zkiln_challenger_preset = u32;
pub const ZKILN_SP1_DUPLEX_KOALABEAR: zkiln_challenger_preset = 1;
pub const ZKILN_SP1_MULTIFIELD_KOALABEAR: zkiln_challenger_preset = 2;
pub const ZKILN_P3_DUPLEX_KOALABEAR: zkiln_challenger_preset = 3;
pub const ZKILN_P3_DUPLEX_BABYBEAR: zkiln_challenger_preset = 4;
pub const ZKILN_P3_MULTIFIELD_KOALABEAR: zkiln_challenger_preset = 5;
pub const ZKILN_P3_MULTIFIELD_BABYBEAR: zkiln_challenger_preset = 6;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_challenger_info {
    pub name: *const c_char,
    pub field: zkiln_field,
    pub cell_field: zkiln_field,
    pub digest_cells: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_challenger_state {
    pub cells: [u32; 24],
    pub input: [u32; 16],
    pub output: [u32; 16],
    pub input_count: u32,
    pub output_count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_challenger {
    pub device: *mut zkiln_device,
    pub preset: zkiln_challenger_preset,
    pub state: zkiln_view,
}

pub type zkiln_group = u32;
pub const ZKILN_BLS12_377_G1: zkiln_group = 1;
pub const ZKILN_BLS12_377_G2: zkiln_group = 2;
pub const ZKILN_BLS12_381_G1: zkiln_group = 3;
pub const ZKILN_BLS12_381_G2: zkiln_group = 4;
pub const ZKILN_BN254_G1: zkiln_group = 5;
pub const ZKILN_BN254_G2: zkiln_group = 6;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_group_info {
    pub curve: *const c_char,
    pub degree: u32,
    pub base_field: zkiln_field,
    pub scalar_field: zkiln_field,
    pub generator: *const u8,
}

pub const ZKILN_MAX_POINT_BYTES: u32 = 384;

pub type zkiln_point_op = u32;
pub const ZKILN_POINT_ADD: zkiln_point_op = 1;
pub const ZKILN_POINT_DOUBLE: zkiln_point_op = 2;
pub const ZKILN_POINT_CONVERT: zkiln_point_op = 3;

#[repr(C)]
pub struct zkiln_bases([u8; 0]);

pub type zkiln_order = u32;
pub const ZKILN_ORDER_NN: zkiln_order = 0;
pub const ZKILN_ORDER_NR: zkiln_order = 1;
pub const ZKILN_ORDER_RN: zkiln_order = 2;
pub const ZKILN_ORDER_RR: zkiln_order = 3;

pub type zkiln_roots = u32;
pub const ZKILN_ROOTS_USUAL: zkiln_roots = 0;
pub const ZKILN_ROOTS_ARKWORKS: zkiln_roots = 1;
pub const ZKILN_ROOTS_BOOJUM: zkiln_roots = 2;
pub const ZKILN_ROOTS_EIP4844: zkiln_roots = 3;
pub const ZKILN_ROOTS_GNARK: zkiln_roots = 4;
pub const ZKILN_ROOTS_HALO2CURVES: zkiln_roots = 5;
pub const ZKILN_ROOTS_PLONKY3: zkiln_roots = 6;
pub const ZKILN_ROOTS_SNARKJS: zkiln_roots = 7;
pub const ZKILN_ROOTS_SNARKVM: zkiln_roots = 8;
pub const ZKILN_ROOTS_SPPARK: zkiln_roots = 9;
pub const ZKILN_ROOTS_SPPARK_CANONICAL: zkiln_roots = 10;
pub const ZKILN_ROOTS_SPPARK_PLONKY2: zkiln_roots = 11;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_ntt_params {
    pub order: zkiln_order,
    pub roots: zkiln_roots,
    pub root: zkiln_view,
    pub shift: zkiln_view,
    pub reserved: [u64; 4],
}

pub type zkiln_kzg_basis = u32;
pub const ZKILN_KZG_MONOMIAL: zkiln_kzg_basis = 1;
pub const ZKILN_KZG_LAGRANGE: zkiln_kzg_basis = 2;
pub const ZKILN_KZG_LAGRANGE_REVERSED: zkiln_kzg_basis = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_kzg {
    pub device: *mut zkiln_device,
    pub group: zkiln_group,
    pub basis: zkiln_kzg_basis,
    pub bases: zkiln_view,
    pub roots: zkiln_roots,
    pub reserved: [u32; 7],
}

pub type zkiln_poseidon_preset = u32;
pub const ZKILN_POSEIDON_NEPTUNE: zkiln_poseidon_preset = 1;
pub const ZKILN_POSEIDON_NEPTUNE_STRENGTHENED: zkiln_poseidon_preset = 2;
pub const ZKILN_POSEIDON_ICICLE_BN254: zkiln_poseidon_preset = 3;
pub const ZKILN_POSEIDON_ICICLE_BW6_761: zkiln_poseidon_preset = 4;
pub const ZKILN_POSEIDON_ICICLE_GRUMPKIN: zkiln_poseidon_preset = 5;
pub const ZKILN_POSEIDON_CIRCOMLIB: zkiln_poseidon_preset = 6;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_poseidon_info {
    pub name: *const c_char,
    pub field: zkiln_field,
}

pub type zkiln_poseidon_listing = u32;
pub const ZKILN_POSEIDON_PLAIN: zkiln_poseidon_listing = 1;
pub const ZKILN_POSEIDON_OPTIMIZED: zkiln_poseidon_listing = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_poseidon_instance {
    pub field: zkiln_field,
    pub exponent: u32,
    pub full_rounds: u32,
    pub partial_rounds: u32,
    pub listing: zkiln_poseidon_listing,
    pub constants: zkiln_view,
    pub reserved: [u64; 4],
}

pub type zkiln_poseidon_domain = u32;
pub const ZKILN_DOMAIN_PRESET: zkiln_poseidon_domain = 0;
pub const ZKILN_DOMAIN_MERKLE: zkiln_poseidon_domain = 1;
pub const ZKILN_DOMAIN_CONSTANT_LENGTH: zkiln_poseidon_domain = 2;
pub const ZKILN_DOMAIN_CUSTOM: zkiln_poseidon_domain = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_poseidon_params {
    pub preset: zkiln_poseidon_preset,
    pub arity: u32,
    pub domain: zkiln_poseidon_domain,
    pub length: u32,
    pub instance: *const zkiln_poseidon_instance,
    pub tag: zkiln_view,
    pub digest_lane: u64,
    pub reserved: [u64; 6],
}

#[repr(C)]
pub struct zkiln_poseidon([u8; 0]);

pub type zkiln_merkle_scheme = u32;
pub const ZKILN_MERKLE_SP1_KOALABEAR_16: zkiln_merkle_scheme = 1;
pub const ZKILN_MERKLE_SP1_KOALABEAR_BN254: zkiln_merkle_scheme = 2;
pub const ZKILN_MERKLE_P3_KOALABEAR_16: zkiln_merkle_scheme = 3;
pub const ZKILN_MERKLE_P3_BABYBEAR_16: zkiln_merkle_scheme = 4;
pub const ZKILN_MERKLE_P3_KOALABEAR_24_16: zkiln_merkle_scheme = 5;
pub const ZKILN_MERKLE_P3_BABYBEAR_24_16: zkiln_merkle_scheme = 6;
pub const ZKILN_MERKLE_P3_KOALABEAR_BN254: zkiln_merkle_scheme = 7;
pub const ZKILN_MERKLE_BOOJUM_GOLDILOCKS_12: zkiln_merkle_scheme = 8;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_merkle_scheme_info {
    pub name: *const c_char,
    pub field: zkiln_field,
    pub cell_field: zkiln_field,
    pub digest_cells: u32,
}

pub const ZKILN_MERKLE_MAX_MATRICES: u32 = 4096;
pub const ZKILN_MERKLE_MAX_WIDTH: u32 = 65536;

pub const ZKILN_MERKLE_ROWS_ARE_DIGESTS: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_merkle_params {
    pub scheme: zkiln_merkle_scheme,
    pub flags: u32,
    pub hasher: *const zkiln_poseidon,
    pub column_hasher: *const zkiln_poseidon,
    pub cap_height: u32,
    pub discarded_levels: u32,
    pub log_leaf_rows: u32,
    pub reserved: [u32; 7],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_merkle_sizes {
    pub digest_bytes: u64,
    pub cap_digests: u64,
    pub path_digests: u64,
    pub kept_digests: u64,
    pub lowest_level: u32,
    pub cap_level: u32,
}

#[repr(C)]
pub struct zkiln_merkle([u8; 0]);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_merkle_openings {
    pub indices: zkiln_view,
    pub rows: zkiln_view,
    pub paths: zkiln_view,
    pub index_shift: u32,
    pub reserved: [u32; 7],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_merkle_split {
    pub leaves: u64,
    pub subtrees: u64,
    pub subtree_leaves: u64,
    pub level: u32,
    pub log_leaf_rows: u32,
}

pub type zkiln_poseidon2_preset = u32;
pub const ZKILN_POSEIDON2_SP1_KOALABEAR_16: zkiln_poseidon2_preset = 1;
pub const ZKILN_POSEIDON2_P3_KOALABEAR_16: zkiln_poseidon2_preset = 2;
pub const ZKILN_POSEIDON2_P3_KOALABEAR_24: zkiln_poseidon2_preset = 3;
pub const ZKILN_POSEIDON2_P3_BABYBEAR_16: zkiln_poseidon2_preset = 4;
pub const ZKILN_POSEIDON2_P3_BABYBEAR_24: zkiln_poseidon2_preset = 5;
pub const ZKILN_POSEIDON2_BN254_3: zkiln_poseidon2_preset = 6;
pub const ZKILN_POSEIDON2_BOOJUM_GOLDILOCKS_12: zkiln_poseidon2_preset = 7;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct zkiln_poseidon2_info {
    pub name: *const c_char,
    pub field: zkiln_field,
    pub width: u32,
}

extern "C" {
    pub fn zkiln_status_name(status: zkiln_status) -> *const c_char;
    pub fn zkiln_version() -> *const c_char;
    pub fn zkiln_backend_name(index: u32) -> *const c_char;
    pub fn zkiln_device_list(backend: *const c_char, infos: *mut zkiln_device_info, capacity: u32, count: *mut u32, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_device_open(device: *mut *mut zkiln_device, spec: *const c_char, options: *const zkiln_device_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_device_close(device: *mut zkiln_device);
    pub fn zkiln_device_describe(device: *const zkiln_device) -> *const zkiln_device_info;
    pub fn zkiln_device_members(device: *mut zkiln_device, states: *mut zkiln_member, capacity: u32) -> u32;
    pub fn zkiln_device_memory_used(device: *mut zkiln_device) -> u64;
    pub fn zkiln_device_trim(device: *mut zkiln_device);
    pub fn zkiln_stream_create(device: *mut zkiln_device, stream: *mut *mut zkiln_stream, native: *mut c_void, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_stream_wait(stream: *mut zkiln_stream, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_stream_destroy(stream: *mut zkiln_stream);
    pub fn zkiln_stream_native(stream: *const zkiln_stream) -> *mut c_void;
    pub fn zkiln_cancel_raise(cancel: *mut zkiln_cancel);
    pub fn zkiln_host_view(data: *const c_void, count: u64, form: zkiln_form) -> zkiln_view;
    pub fn zkiln_buffer_view(buffer: *mut zkiln_buffer, offset: u64, count: u64, form: zkiln_form) -> zkiln_view;
    pub fn zkiln_form_name(form: zkiln_form) -> *const c_char;
    pub fn zkiln_blake2s(device: *mut zkiln_device, digests: zkiln_view, messages: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_pow(device: *mut zkiln_device, nonce: zkiln_view, seed: zkiln_view, bits: u32, range: *mut zkiln_range, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_scan(device: *mut zkiln_device, hits: *mut u32, capacity: u64, hit_count: *mut u64, work: *const zkiln_scan_work, range: *mut zkiln_range, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_field_describe(field: zkiln_field) -> *const zkiln_field_info;
    pub fn zkiln_field_map(device: *mut zkiln_device, field: zkiln_field, op: zkiln_field_op, results: zkiln_view, a: zkiln_view, b: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_describe(preset: zkiln_challenger_preset) -> *const zkiln_challenger_info;
    pub fn zkiln_challenger_observe(challenger: *const zkiln_challenger, elements: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_observe_ext(challenger: *const zkiln_challenger, elements: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_observe_digest(challenger: *const zkiln_challenger, digests: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_sample(challenger: *const zkiln_challenger, elements: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_sample_ext(challenger: *const zkiln_challenger, elements: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_sample_bits(challenger: *const zkiln_challenger, integers: zkiln_view, bits: u32, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_check_witness(challenger: *const zkiln_challenger, accepted: zkiln_view, witness: zkiln_view, bits: u32, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_challenger_grind(challenger: *const zkiln_challenger, witness: zkiln_view, bits: u32, range: *mut zkiln_range, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_group_describe(group: zkiln_group) -> *const zkiln_group_info;
    pub fn zkiln_point_bytes(group: zkiln_group, form: zkiln_form) -> u32;
    pub fn zkiln_point_map(device: *mut zkiln_device, group: zkiln_group, op: zkiln_point_op, results: zkiln_view, a: zkiln_view, b: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_fixed_base_mul(device: *mut zkiln_device, group: zkiln_group, results: zkiln_view, base: zkiln_view, scalars: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_msm(device: *mut zkiln_device, group: zkiln_group, results: zkiln_view, bases: zkiln_view, scalars: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_bases_prepare(device: *mut zkiln_device, bases: *mut *mut zkiln_bases, group: zkiln_group, points: zkiln_view, table_bytes: u64, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_bases_view(bases: *mut zkiln_bases, first: u64, count: u64) -> zkiln_view;
    pub fn zkiln_bases_destroy(bases: *mut zkiln_bases);
    pub fn zkiln_roots_name(roots: zkiln_roots) -> *const c_char;
    pub fn zkiln_root_of_unity(field: zkiln_field, roots: zkiln_roots, log_order: u32, root: zkiln_view, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_ntt(device: *mut zkiln_device, field: zkiln_field, output: zkiln_matrix, input: zkiln_matrix, params: *const zkiln_ntt_params, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_inverse_ntt(device: *mut zkiln_device, field: zkiln_field, output: zkiln_matrix, input: zkiln_matrix, params: *const zkiln_ntt_params, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_lde(device: *mut zkiln_device, field: zkiln_field, output: zkiln_matrix, input: zkiln_matrix, params: *const zkiln_ntt_params, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_bit_reverse(device: *mut zkiln_device, field: zkiln_field, output: zkiln_matrix, input: zkiln_matrix, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_transpose(device: *mut zkiln_device, field: zkiln_field, output: zkiln_matrix, input: zkiln_matrix, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_kzg_commit(setup: *const zkiln_kzg, commitments: zkiln_view, polynomials: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_kzg_open(setup: *const zkiln_kzg, proofs: zkiln_view, values: zkiln_view, polynomials: zkiln_view, points: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_buffer_create(device: *mut zkiln_device, buffer: *mut *mut zkiln_buffer, bytes: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_buffer_borrow(device: *mut zkiln_device, buffer: *mut *mut zkiln_buffer, native: usize, bytes: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_buffer_native(buffer: *const zkiln_buffer) -> usize;
    pub fn zkiln_buffer_destroy(buffer: *mut zkiln_buffer);
    pub fn zkiln_pinned_alloc(device: *mut zkiln_device, memory: *mut *mut c_void, bytes: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_pinned_register(device: *mut zkiln_device, memory: *mut c_void, bytes: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_pinned_release(device: *mut zkiln_device, memory: *mut c_void);
    pub fn zkiln_copy(device: *mut zkiln_device, to: zkiln_view, from: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_poseidon_describe(preset: zkiln_poseidon_preset) -> *const zkiln_poseidon_info;
    pub fn zkiln_poseidon_create(device: *mut zkiln_device, hasher: *mut *mut zkiln_poseidon, params: *const zkiln_poseidon_params, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_poseidon_export(hasher: *const zkiln_poseidon, instance: *mut zkiln_poseidon_instance, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_poseidon_hash(hasher: *const zkiln_poseidon, digests: zkiln_view, inputs: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_poseidon_permute(hasher: *const zkiln_poseidon, results: zkiln_view, states: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_poseidon_destroy(hasher: *mut zkiln_poseidon);
    pub fn zkiln_merkle_describe(scheme: zkiln_merkle_scheme) -> *const zkiln_merkle_scheme_info;
    pub fn zkiln_merkle_measure(sizes: *mut zkiln_merkle_sizes, params: *const zkiln_merkle_params, height: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_commit(device: *mut zkiln_device, tree: *mut *mut zkiln_merkle, params: *const zkiln_merkle_params, matrices: *const zkiln_matrix, count: u64, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_create(device: *mut zkiln_device, tree: *mut *mut zkiln_merkle, params: *const zkiln_merkle_params, height: u64, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_append(tree: *mut zkiln_merkle, leaves: *const zkiln_view, matrices: *const zkiln_matrix, count: u64, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_cap(tree: *const zkiln_merkle, digests: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_read(tree: *const zkiln_merkle, digests: zkiln_view, level: u32, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_open(tree: *const zkiln_merkle, openings: *const zkiln_merkle_openings, matrices: *const zkiln_matrix, count: u64, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_destroy(tree: *mut zkiln_merkle);
    pub fn zkiln_merkle_verify(params: *const zkiln_merkle_params, cap: zkiln_view, openings: *const zkiln_merkle_openings, shapes: *const zkiln_matrix, count: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_sp1_commitment(device: *mut zkiln_device, scheme: zkiln_merkle_scheme, commitment: zkiln_view, root: zkiln_view, log_height: u32, width: u32, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_range_share(whole: zkiln_range, part: u64, parts: u64) -> zkiln_range;
    pub fn zkiln_range_merge(rest: *mut zkiln_range, part: zkiln_range, left: zkiln_range) -> c_int;
    pub fn zkiln_point_sum(group: zkiln_group, sums: zkiln_view, points: zkiln_view, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_divide(split: *mut zkiln_merkle_split, params: *const zkiln_merkle_params, shapes: *const zkiln_matrix, count: u64, parts: u64, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_merkle_split_rows(split: *const zkiln_merkle_split, height: u64, subtrees: zkiln_range) -> zkiln_range;
    pub fn zkiln_merkle_join(params: *const zkiln_merkle_params, split: *const zkiln_merkle_split, cap: zkiln_view, openings: *const zkiln_merkle_openings, roots: zkiln_view, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_polynomial_evaluate(device: *mut zkiln_device, field: zkiln_field, values: zkiln_view, polynomials: zkiln_matrix, points: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_polynomial_combine(device: *mut zkiln_device, field: zkiln_field, results: zkiln_view, polynomials: zkiln_matrix, alpha: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_polynomial_divide(device: *mut zkiln_device, field: zkiln_field, quotients: zkiln_view, remainders: zkiln_view, polynomials: zkiln_view, points: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_polynomial_multiply(device: *mut zkiln_device, field: zkiln_field, product: zkiln_view, a: zkiln_view, b: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_fri_fold(device: *mut zkiln_device, field: zkiln_field, folded: zkiln_view, values: zkiln_view, beta: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
    pub fn zkiln_poseidon2_describe(preset: zkiln_poseidon2_preset) -> *const zkiln_poseidon2_info;
    pub fn zkiln_poseidon2_permute(device: *mut zkiln_device, preset: zkiln_poseidon2_preset, results: zkiln_view, states: zkiln_view, options: *const zkiln_options, error: *mut zkiln_error) -> zkiln_status;
}
