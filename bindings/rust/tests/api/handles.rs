use crate::{device, elements, status};
use std::{panic, sync::Mutex, thread};
use zkiln::{Field::Koalabear, Form::*, *};

fn square(call: &Call, data: &mut [u32]) -> Result<()> {
    call.field_map(Koalabear, FieldOp::Square, View::out(data, Plain), InPlace, InPlace)
}

#[test]
fn devices_are_listed_and_never_swapped() {
    let info = device().info();
    let backend = info.spec.split(':').next().unwrap();
    assert!(devices(backend).unwrap().iter().any(|listed| listed.name == info.name));
    assert_eq!(status(Device::open(&format!("{backend}:63"))), Status::ErrNoDevice);
    assert_eq!(status(Device::open("cu\0da")), Status::ErrArgument);
}

#[test]
fn memory_is_counted_limited_and_released() -> Result<()> {
    let device = Device::open_within("", 1 << 24)?;
    let buffer = Buffer::<u64>::new(&device, 1 << 20)?;
    assert_eq!(device.memory_used(), 1 << 23);
    for count in [1 << 21, usize::MAX / 8 + 2] {
        assert_eq!(status(Buffer::<u64>::new(&device, count)), Status::ErrMemory);
    }
    assert_eq!(status(Pinned::<u64>::new(&device, usize::MAX / 8 + 2)), Status::ErrMemory);
    drop(buffer);
    device.trim();
    assert_eq!(device.memory_used(), 0);
    Ok(())
}

/// Each of these would pass the end of its slice, if the library took the count alone.
#[test]
fn items_of_another_size_are_refused() -> Result<()> {
    let (device, group, mut bytes) = (device(), Group::Bn254G1, [0u8; 16]);
    let (small, one, mut point) = (View::one(&1u8, Plain), View::one(&1u32, Plain), [0u64; 8]);
    let (preset, permutation) =
        (ChallengerPreset::Sp1DuplexKoalabear, Poseidon2Preset::Sp1Koalabear16);
    let params = MerkleParams { scheme: Some(MerkleScheme::Sp1Koalabear16), ..Default::default() };
    let tree = device.merkle_commit(params, [one])?;
    let shifted = NttParams { shift: Some(small), ..Default::default() };
    let outcomes = [
        device.ntt(Koalabear, View::out(&mut bytes, Plain), InPlace, Default::default()),
        device.ntt(Koalabear, View::out_one(&mut 0u32, Plain), one, shifted),
        device.field_map(Koalabear, FieldOp::Add, View::out_one(&mut 0u32, Plain), one, small),
        device.msm(group, View::out_one(&mut bytes, Affine), group.generator(), one),
        device.msm(group, View::out_one(&mut point, Affine), View::one(&0u8, Affine), one),
        device.msm(
            group,
            View::out_one(&mut point, Affine),
            group.generator(),
            View::one(&0u8, Montgomery),
        ),
        device.poseidon2_permute(permutation, View::out(&mut bytes, Plain), InPlace),
        device.blake2s(View::out_one(&mut bytes, Bytes), View::one(&0u8, Bytes)),
        device.challenger(preset, View::out_one(&mut bytes, Bytes)).observe(one),
        device.merkle_commit(params, [small]).map(drop),
        device.merkle_cap(&tree, View::out_one(&mut bytes, Plain)),
        root_of_unity(Koalabear, Roots::Usual, 1, View::out_one(&mut 0u8, Plain)),
    ];
    for outcome in outcomes {
        let message = outcome.unwrap_err().message;
        assert!(message.contains("the size is"), "{message}");
    }
    assert!(panic::catch_unwind(|| View::new(&[[0u8; 0]], Plain)).is_err());
    assert!(panic::catch_unwind(|| one.slice(1..2)).is_err());
    assert!(panic::catch_unwind(|| one.chunks(2)).is_err());
    Ok(())
}

#[test]
fn long_work_is_watched_and_stopped() {
    let (device, token, reports) = (device(), Cancel::default(), Mutex::new(Vec::new()));
    let watch = |done, total| {
        reports.lock().unwrap().push((done, total));
        token.raise();
    };
    let (call, mut data) = (device.with().max_chunk(1024).progress(&watch), [2; 4096]);
    square(&call, &mut data).unwrap();
    assert_eq!(reports.lock().unwrap()[..], [1, 2, 3, 4].map(|n| (n * 1024, 4096)));
    assert_eq!((status(square(&call.cancel(&token), &mut data)), data[0]), (Status::Cancelled, 4));

    let fail = |_, _| panic::panic_any(7);
    let call = panic::AssertUnwindSafe(|| square(&device.with().progress(&fail), &mut data));
    assert_eq!(panic::catch_unwind(call).unwrap_err().downcast_ref(), Some(&7));
}

#[test]
fn an_estimate_does_no_work() -> Result<()> {
    let (device, mut data, group) = (device(), [2; 4096], Group::Bn254G1);
    assert!(device.estimate(|call| square(call, &mut data))? >= 4 * 4096);
    assert_eq!(data[0], 2);

    let (one, mut out) = (View::one(&1u32, Plain), [0u64; 8]);
    let params = MerkleParams { scheme: Some(MerkleScheme::Sp1Koalabear16), ..Default::default() };
    device.estimate(|call| {
        let (bases, mut tree) =
            (call.bases_prepare(group, group.generator(), 0)?, call.merkle_commit(params, [one])?);
        let outcomes = [
            device.msm(group, View::out_one(&mut out, Affine), bases.view(0..1), one),
            device.merkle_cap(&tree, View::out_one(&mut [0u32; 8], Plain)),
            device.merkle_append(&mut tree, [one]),
        ];
        assert_eq!(outcomes.map(status), [Status::ErrArgument; 3]);
        Ok(())
    })?;
    Ok(())
}

#[test]
fn threads_share_a_device_and_a_buffer() -> Result<()> {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Device, Stream, Buffer<u8>, Pinned<u8>, Bases, Poseidon, Tree, Cancel, Error)>();

    let (device, data) = (device(), elements(7, 5000));
    let buffer = Buffer::from_slice(&device, &data)?;
    thread::scope(|threads| {
        for factor in 0..8u32 {
            let (device, data, a) = (&device, &data, buffer.view(Plain));
            threads.spawn(move || {
                let (mut found, b) = (vec![0u32; data.len()], View::one(&factor, Plain));
                device
                    .field_map(Koalabear, FieldOp::Mul, View::out(&mut found, Plain), a, b)
                    .unwrap();
                let expected = data.iter().map(|&x| (x as u64 * factor as u64 % crate::P) as u32);
                assert!(expected.eq(found));
            });
        }
    });
    Ok(())
}

#[test]
fn a_group_shares_a_batch() -> Result<()> {
    let (single, states) = (device(), elements(8, 16 * 5000));
    let group = Device::open(&[single.info().spec, single.info().spec].join(","))?;
    let permuted = |call: &Call| {
        let (preset, mut results) = (Poseidon2Preset::Sp1Koalabear16, vec![0u32; states.len()]);
        call.poseidon2_permute(preset, View::out(&mut results, Plain), View::new(&states, Plain))
            .map(|()| results)
    };
    assert_eq!(permuted(&group.with().max_chunk(100))?, permuted(&host())?);

    let members = group.members();
    assert_eq!((members.len(), members[0].items + members[1].items), (2, 5000));
    assert_eq!(
        (&members[1].info, members[1].failures, members[1].is_lost),
        (&single.info(), 0, false)
    );
    Ok(())
}
