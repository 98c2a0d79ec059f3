use crate::{device, elements, integer, status};
use zkiln::{Form::*, *};

fn blake2s(device: &Device, message: &[u8]) -> [u8; 32] {
    let (mut digest, message) = ([0; 32], View::new(message, Bytes).chunks(message.len()));
    device.blake2s(View::out_one(&mut digest, Bytes), message).unwrap();
    digest
}

#[test]
fn blake2s_and_its_searches() -> Result<()> {
    let device = device();
    assert_eq!(blake2s(&device, b"abc")[..4], [0x50, 0x8c, 0x5e, 0x8c]); // RFC 7693

    let (seed, mut nonce, mut range) = ([7u8; 32], 0u64, Candidates { first: 3, count: 1 << 20 });
    let works = |n: &u64| blake2s(&device, &[&seed[..], &n.to_le_bytes()].concat())[0] % 32 == 0;
    device.pow(View::out_one(&mut nonce, Plain), View::one(&seed, Bytes), 5, &mut range)?;
    assert_eq!((Some(nonce), range.first), ((3..1 << 20).find(works), nonce + 1));
    let none =
        device.pow(View::out_one(&mut nonce, Plain), View::one(&seed, Bytes), 64, &mut range);
    assert_eq!((status(none), range.count), (Status::NotFound, 0));

    let mut work = ScanWork { header: [1; 80], target: [0xff; 32], order: NonceOrder::Be };
    work.target[31] = 0x3f;
    let is_hit = |n: &u32| blake2s(&device, &[&[1; 76][..], &n.to_be_bytes()].concat())[31] < 0x40;
    let (mut hits, mut range) = (Vec::new(), Candidates { first: 0, count: 50 });
    assert_eq!(status(device.scan(&mut hits, 2, &work, &mut range)), Status::More);
    device.scan(&mut hits, 50, &work, &mut range)?;
    assert_eq!(hits, (0..50).filter(is_hit).collect::<Vec<_>>());
    Ok(())
}

#[test]
fn poseidon() -> Result<()> {
    // circomlib's hash of 1 and 2.
    let known = integer("115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a");
    let (device, params) = (device(), PoseidonParams::new(PoseidonPreset::Circomlib, 2));
    let (mut state, mut digest) = ([[0u8; 32]; 3], [0u8; 32]);
    (state[1][0], state[2][0]) = (1, 2);
    let hasher = device.poseidon(params)?;
    device.poseidon_hash(
        &hasher,
        View::out_one(&mut digest, Plain),
        View::new(&state[1..], Plain),
    )?;
    assert_eq!(digest, known);

    let hasher = host().poseidon(params)?;
    let elsewhere = device.poseidon_permute(&hasher, View::out(&mut state, Plain), InPlace);
    assert_eq!(status(elsewhere), Status::ErrArgument);
    host().poseidon_permute(&hasher, View::out(&mut state, Plain), InPlace)?;
    assert_eq!(state[0], known);
    Ok(())
}

/// With no constants to add and a matrix that swaps, only the S-boxes remain: each lane has the two
/// full rounds, and the message has the partial one too.
#[test]
fn a_custom_poseidon() -> Result<()> {
    let instance = PoseidonInstance::Custom {
        field: Field::Koalabear,
        exponent: 3,
        full_rounds: 2,
        partial_rounds: 1,
        listing: PoseidonListing::Plain,
        constants: View::new(&[0u32, 0, 0, 0, 0, 0, 0, 1, 1, 0], Plain),
    };
    let (domain, mut digest) = (PoseidonDomain::Custom, 0u32);
    for (lane, expected) in [(0, 1 << 27), (1, 3u32.pow(9))] {
        let tag = Some((View::one(&3u32, Plain), lane));
        let hasher =
            host().poseidon(PoseidonParams { instance, arity: 1, domain, length: 0, tag })?;
        host().poseidon_hash(
            &hasher,
            View::out_one(&mut digest, Plain),
            View::one(&2u32, Plain),
        )?;
        assert_eq!(digest, expected);
    }
    Ok(())
}

/// A duplex that has observed eight elements samples its permuted state, from lane 7 down.
#[test]
fn a_challenger_follows_its_permutation() -> Result<()> {
    let (device, observed, mut lanes) = (device(), elements(3, 8), [0u32; 16]);
    lanes[..8].copy_from_slice(&observed);
    device.poseidon2_permute(
        Poseidon2Preset::Sp1Koalabear16,
        View::out(&mut lanes, Plain),
        InPlace,
    )?;

    for item_length in [1, 4, 8] {
        let (mut state, mut sampled) = (ChallengerState::default(), [0u32; 6]);
        let state = View::out_one(&mut state, Bytes);
        let mut challenger = device.challenger(ChallengerPreset::Sp1DuplexKoalabear, state);
        let items = View::new(&observed, Plain).chunks(item_length);
        match item_length {
            1 => challenger.observe(items)?,
            4 => challenger.observe_ext(items)?,
            _ => challenger.observe_digest(items)?,
        }
        challenger.sample(View::out(&mut sampled[..1], Plain))?;
        challenger.sample_ext(View::out(&mut sampled[1..5], Plain).chunks(4))?;
        challenger.sample_bits(View::out(&mut sampled[5..], Plain), 9)?;
        assert_eq!(sampled, [lanes[7], lanes[6], lanes[5], lanes[4], lanes[3], lanes[2] % 512]);
    }
    Ok(())
}

#[test]
fn a_grind_finds_the_first_witness_that_is_accepted() -> Result<()> {
    let (device, preset) = (device(), ChallengerPreset::Sp1DuplexKoalabear);
    let is_accepted = |witness: &u32| {
        let (host, mut state, mut accepted) = (host(), ChallengerState::default(), 0u32);
        host.challenger(preset, View::out_one(&mut state, Bytes))
            .check_witness(View::out_one(&mut accepted, Plain), View::one(witness, Plain), 6)
            .unwrap();
        accepted == 1
    };
    for mut range in [None, Some(Candidates { first: 1000, count: 9000 })] {
        let (mut state, mut witness) = (ChallengerState::default(), 0u32);
        let first = range.map_or(0, |range| range.first as u32);
        let mut challenger = device.challenger(preset, View::out_one(&mut state, Bytes));
        challenger.grind(View::out_one(&mut witness, Plain), 6, range.as_mut())?;
        assert_eq!(Some(witness), (first..10000).find(is_accepted));
    }
    Ok(())
}
