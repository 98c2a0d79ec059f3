use crate::{device, elements, status};
use zkiln::{Form::Plain, Major::RowMajor, *};

type Digest = [u32; 8];

const SCHEME: MerkleScheme = MerkleScheme::Sp1Koalabear16;

#[test]
fn openings_lead_to_the_cap() -> Result<()> {
    let (device, data) = (device(), elements(4, 32 * 3));
    let matrix = View::new(&data, Plain).matrix(3, RowMajor);
    let scheme = Some(SCHEME);
    let params = MerkleParams { scheme, cap_height: 1, discarded_levels: 1, ..Default::default() };
    let sizes = params.measure(32)?;
    assert_eq!((sizes.cap_digests, sizes.path_digests, sizes.lowest_level), (2, 4, 1));

    let tree = device.merkle_commit(params, [matrix])?;
    let (mut cap, mut rows, mut paths) =
        ([Digest::default(); 2], [0u32; 6], [Digest::default(); 8]);
    let indices = View::new(&[10u64, 63], Plain);
    device.merkle_cap(&tree, View::out(&mut cap, Plain))?;
    let (to_rows, to_paths) = (View::out(&mut rows, Plain), View::out(&mut paths, Plain));
    let openings = Openings { indices, index_shift: 1, rows: to_rows, paths: to_paths };
    device.merkle_open(&tree, openings, [matrix])?;
    assert_eq!(rows[..], [&data[15..18], &data[93..]].concat());

    let verify = |rows: &[u32]| {
        let (rows, paths) = (View::new(rows, Plain), View::new(&paths, Plain));
        let openings = Openings { indices, index_shift: 1, rows, paths };
        params.verify(View::new(&cap, Plain), openings, &[(32, 3)])
    };
    verify(&rows)?;
    rows[4] ^= 1;
    assert_eq!(
        verify(&rows).map_err(|error| (error.status, error.index)),
        Err((Status::ErrData, 1))
    );
    Ok(())
}

#[test]
fn appended_rows_and_their_leaves_give_the_same_root() -> Result<()> {
    let (device, data) = (device(), elements(5, 8 * 5));
    let rows = |range| View::new(&data, Plain).slice(range).matrix(5, RowMajor);
    let params = MerkleParams { scheme: Some(SCHEME), ..Default::default() };
    let (mut nodes, mut leaves) = ([Digest::default(); 15], [Digest::default(); 5]);
    let mut tree = device.merkle_create(params, 8)?;
    device.merkle_append(&mut tree, [rows(0..15)])?;
    assert_eq!(
        status(device.merkle_cap(&tree, View::out(&mut nodes[..1], Plain))),
        Status::ErrArgument
    );
    device.merkle_append_with_leaves(&mut tree, View::out(&mut leaves, Plain), [rows(15..40)])?;
    device.merkle_read(&tree, View::out(&mut nodes, Plain), 0)?;
    assert_eq!(nodes[3..8], leaves);

    let (digests, mut root) = (nodes[..8].concat(), Digest::default());
    let over_digests = MerkleParams { rows_are_digests: true, ..params };
    for (params, matrix) in
        [(params, rows(0..40)), (over_digests, View::new(&digests, Plain).matrix(8, RowMajor))]
    {
        device.merkle_cap(
            &device.merkle_commit(params, [matrix])?,
            View::out_one(&mut root, Plain),
        )?;
        assert_eq!(root, nodes[14]);
    }

    // SP1 compresses the root with the hash of the shape.
    let (permutation, mut state, mut commitment) =
        (Poseidon2Preset::Sp1Koalabear16, [0u32; 16], [0u32; 8]);
    (state[0], state[1]) = (3, 5);
    host().poseidon2_permute(permutation, View::out(&mut state, Plain), InPlace)?;
    let mut state = [&root[..], &state[..8]].concat();
    host().poseidon2_permute(permutation, View::out(&mut state, Plain), InPlace)?;
    let out = View::out_one(&mut commitment, Plain);
    host().merkle_sp1_commitment(SCHEME, out, View::one(&root, Plain), 3, 5)?;
    assert_eq!(commitment, state[..8]);
    Ok(())
}

#[test]
fn a_poseidon_tree_outlives_its_hasher_and_device() -> Result<()> {
    let (device, leaves) = (device(), [[1u64, 0, 0, 0], [2, 0, 0, 0]]);
    let hasher = device.poseidon(PoseidonParams::new(PoseidonPreset::Circomlib, 2))?;
    let [mut digest, mut root] = [[0u64; 4]; 2];
    device.poseidon_hash(&hasher, View::out_one(&mut digest, Plain), View::new(&leaves, Plain))?;
    let mut tree =
        device.merkle_create(MerkleParams { hasher: Some(&hasher), ..Default::default() }, 2)?;
    drop((hasher, device));
    host().merkle_append(&mut tree, [View::new(&leaves, Plain)])?;
    host().merkle_cap(&tree, View::out_one(&mut root, Plain))?;
    assert_eq!(root, digest);
    Ok(())
}
