use crate::{device, elements, status};
use std::panic::{catch_unwind, AssertUnwindSafe};
use zkiln::{Field::Koalabear, Form::*, *};

/// Commits to a transform, and samples a challenge from its root.
macro_rules! challenge {
    ($call:expr, $data:expr, $root:expr, $state:expr, $challenge:expr) => {{
        let scheme = Some(MerkleScheme::Sp1Koalabear16);
        $call.ntt(Koalabear, $data, InPlace, Default::default())?;
        let tree = $call.merkle_commit(MerkleParams { scheme, ..Default::default() }, [$data])?;
        $call.merkle_cap(&tree, $root)?;
        let mut challenger = $call.challenger(ChallengerPreset::Sp1DuplexKoalabear, $state);
        challenger.observe_digest($root)?;
        challenger.sample($challenge)?;
        tree
    }};
}

#[test]
fn a_chain_of_enqueued_calls_equals_blocking_ones() -> Result<()> {
    let (device, mut data) = (device(), elements(6, 1 << 12));
    let mut buffer = Buffer::from_slice(&device, &data)?;
    let (mut root, mut state, mut expected) = ([0u32; 8], ChallengerState::default(), 0u32);
    challenge!(
        device,
        View::out(&mut data, Plain),
        View::out_one(&mut root, Plain),
        View::out_one(&mut state, Bytes),
        View::out_one(&mut expected, Plain)
    );

    let mut digest = Buffer::<[u32; 8]>::new(&device, 1)?;
    let mut state = Buffer::from_slice(&device, &[ChallengerState::default()])?;
    let mut found = Pinned::<u32>::new(&device, 1)?;
    let tree = Stream::new(&device)?.scope(|queue| {
        let (data, root) = (queue.lend(buffer.out(Plain)), queue.lend(digest.out(Plain)));
        let tree = challenge!(queue, data, root, state.out(Bytes), View::out(&mut found, Plain));
        queue.finish(tree)
    })?;
    assert_eq!((found[0], buffer.to_vec(&device)?), (expected, data));

    let mut again = Pinned::<[u32; 8]>::new(&device, 1)?;
    Stream::new(&device)?.scope(|queue| queue.merkle_cap(&tree, View::out(&mut again, Plain)))?;
    assert_eq!(again[0], root);
    Ok(())
}

#[test]
fn a_scope_waits_after_an_error_and_after_a_panic() -> Result<()> {
    let device = device();
    let (mut stream, mut data) = (Stream::new(&device)?, Pinned::<u32>::new(&device, 1 << 22)?);
    let one = Buffer::from_slice(&device, &[1u32])?;
    for round in 1..=2 {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            stream.scope(|queue| {
                let out = View::out(&mut data, Plain);
                queue.field_map(Koalabear, FieldOp::Add, out, InPlace, one.view(Plain))?;
                assert_eq!(round, 1, "as planned");
                queue.bases_prepare(Group::Bn254G1, InPlace, 0)
            })
        }));
        assert_eq!(outcome.map(status).ok(), (round == 1).then_some(Status::ErrArgument));
        assert!(data.iter().rev().all(|&item| item == round));
    }
    Ok(())
}

#[test]
fn the_end_of_a_scope_gives_the_status_of_the_data() -> Result<()> {
    let device = device();
    let (seed, mut nonce) = (Pinned::<[u8; 32]>::new(&device, 1)?, Buffer::<u64>::new(&device, 1)?);
    let outcome = Stream::new(&device)?.scope(|queue| {
        let mut range = Candidates { first: 0, count: 100 };
        queue.pow(nonce.out(Plain), View::new(&seed, Bytes), 64, &mut range).unwrap();
        Ok(())
    });
    assert_eq!(status(outcome), Status::NotFound);
    Ok(())
}
