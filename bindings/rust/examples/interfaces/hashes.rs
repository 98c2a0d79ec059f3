//! Hashes, trees, challengers and searches.

use crate::{case::*, fields::*, Operation};
use std::{mem::size_of, mem::zeroed, ptr::null, ptr::null_mut};
use zkiln::{Form::*, *};

const SCHEME: MerkleScheme = MerkleScheme::Sp1Koalabear16;
const CHALLENGER: ChallengerPreset = ChallengerPreset::Sp1DuplexKoalabear;

fn words(count: usize, form: Form) -> Operand {
    Operand::zeros(count, 32, form)
}

fn poseidon(device: &Device, inputs: usize, outputs: usize) -> Case {
    let hasher = device.poseidon(PoseidonParams::new(PoseidonPreset::Neptune, 2)).unwrap();
    let (raw, permutes) = (hasher.as_raw(), inputs == outputs);
    let c: InC = match permutes {
        true => c!(|r| zkiln_poseidon_permute(raw, r.v[0], r.v[2])),
        false => c!(|r| zkiln_poseidon_hash(raw, r.v[0], r.v[2])),
    };
    Case::new(
        vec![words(outputs, Plain)],
        vec![Operand::random(inputs, 32, Plain, 1)],
        c,
        move |on, [to, _], [from, ..]| match permutes {
            true => on.poseidon_permute(&hasher, to, from),
            false => on.poseidon_hash(&hasher, to, from),
        },
    )
}

fn params() -> (MerkleParams<'static>, sys::zkiln_merkle_params) {
    let raw = sys::zkiln_merkle_params { scheme: SCHEME as u32, ..unsafe { zeroed() } };
    (MerkleParams { scheme: Some(SCHEME), ..Default::default() }, raw)
}

/// The outputs are the rows and the paths of n / 256 leaves.
fn openings(device: &Device, n: usize) -> Case {
    let (rows, count) = (matrix(n, n), n / 256);
    let tree = device.merkle_commit(params().0, [rows.view()]).unwrap();
    let bytes = (0..count as u32).flat_map(|i| (i * 251).to_le_bytes()).collect();
    let indices = Operand { bytes, ..Operand::zeros(0, 4, Plain) };
    let depth = params().0.measure(n as u64).unwrap().path_digests as usize;
    let outputs = vec![Operand::zeros(count * rows.width, 4, Plain), words(count * depth, Plain)];
    let raw = TreeRef::<Blocking>::as_raw(&&tree);
    let batch = |r: &Raw| sys::zkiln_merkle_openings {
        indices: r.v[3],
        rows: r.v[0],
        paths: r.v[1],
        ..unsafe { zeroed() }
    };
    let c = c!(|r| zkiln_merkle_open(raw, &batch(r), &r.m[2], 1));
    Case::new(outputs, vec![rows, indices], c, move |on, [rows, paths], [matrix, indices, _]| {
        on.merkle_open(&tree, Openings { indices, index_shift: 0, rows, paths }, [matrix])
    })
}

fn state() -> Operand {
    Operand::zeros(1, size_of::<ChallengerState>(), Bytes)
}

fn challenger(r: &Raw) -> sys::zkiln_challenger {
    sys::zkiln_challenger { device: r.device, preset: CHALLENGER as u32, state: r.v[1] }
}

pub const OPERATIONS: &[Operation] = &[
    ("poseidon_hash", |device, n| {
        let case = poseidon(device, n / 2 * 2, n / 2);
        let file = numbers(&case.inputs[0].bytes, 32, 2);
        case.command("poseidon --preset neptune --arity 2 @0", vec![file], |out| {
            numbers(&out[0], 32, 1)
        })
    }),
    ("poseidon_permute", |device, n| poseidon(device, n / 3 * 3, n / 3 * 3)),
    ("poseidon2_permute", |_, n| {
        let (preset, count) = (Poseidon2Preset::Sp1Koalabear16, n / 2 * 16);
        let c = c!(|r| zkiln_poseidon2_permute(r.device, preset as u32, r.v[0], r.v[2]));
        Case::new(
            vec![Operand::zeros(count, 4, Plain)],
            vec![Operand::random(count, 4, Plain, 1)],
            c,
            move |on, [to, _], [from, ..]| on.poseidon2_permute(preset, to, from),
        )
    }),
    ("blake2s", |_, n| {
        let (c, messages) =
            (c!(|r| zkiln_blake2s(r.device, r.v[0], r.v[2])), Operand::random(n / 2, 64, Bytes, 1));
        Case::new(vec![words(n / 2, Bytes)], vec![messages], c, |on, [to, _], [from, ..]| {
            on.blake2s(to, from)
        })
    }),
    ("merkle_commit, cap", |_, n| {
        let c = Box::new(|r: &Raw| unsafe {
            let mut tree = null_mut();
            let status = sys::zkiln_merkle_commit(
                r.device,
                &mut tree,
                &params().1,
                &r.m[2],
                1,
                OPTIONS,
                ERROR,
            ) | sys::zkiln_merkle_cap(tree, r.v[0], OPTIONS, ERROR);
            sys::zkiln_merkle_destroy(tree);
            status
        });
        let rows = matrix(n, n);
        let arguments = format!("merkle --preset sp1-koalabear-16 --columns {} @0", rows.width);
        let file = numbers(&rows.bytes, 4, rows.width);
        Case::new(vec![words(1, Plain)], vec![rows], c, |on, [root, _], [rows, ..]| {
            on.merkle_cap(&on.merkle_commit(params().0, [rows])?, root)
        })
        .command(&arguments, vec![file], |out| numbers(&out[0], 4, 8))
    }),
    ("merkle_create, append, read", |_, n| {
        let c = Box::new(move |r: &Raw| unsafe {
            let mut tree = null_mut();
            let status = sys::zkiln_merkle_create(
                r.device,
                &mut tree,
                &params().1,
                n as u64,
                OPTIONS,
                ERROR,
            ) | sys::zkiln_merkle_append(tree, null(), &r.m[2], 1, OPTIONS, ERROR)
                | sys::zkiln_merkle_read(tree, r.v[0], 1, OPTIONS, ERROR);
            sys::zkiln_merkle_destroy(tree);
            status
        });
        Case::new(
            vec![words(n / 2, Plain)],
            vec![matrix(n, n)],
            c,
            move |on, [nodes, _], [rows, ..]| {
                let mut tree = on.merkle_create(params().0, n as u64)?;
                on.merkle_append(&mut tree, [rows])?;
                on.merkle_read(&tree, nodes, 1)
            },
        )
    }),
    ("merkle_open", openings),
    ("merkle_verify", |device, n| {
        let opened = openings(device, n.min(1 << 16));
        let ([rows, paths], [matrix, indices, _]) =
            (crate::reference(device, &opened), opened.inputs);
        let (mut root, width) = ([0u8; 32], matrix.width as u64);
        let tree = device.merkle_commit(params().0, [matrix.view()]).unwrap();
        device.merkle_cap(&tree, View::out_one(&mut root, Plain)).unwrap();
        let shape =
            sys::zkiln_matrix { height: n.min(1 << 16) as u64, width, ..unsafe { zeroed() } };
        let c = Box::new(move |r: &Raw| unsafe {
            let batch = sys::zkiln_merkle_openings {
                indices: r.v[2],
                rows: r.v[3],
                paths: r.v[4],
                ..zeroed()
            };
            let cap = sys::zkiln_host_view(root.as_ptr().cast(), 1, Plain as u32);
            sys::zkiln_merkle_verify(&params().1, cap, &batch, &shape, 1, ERROR)
        });
        let [to_rows, to_paths] = opened.outputs;
        let inputs =
            vec![indices, Operand { bytes: rows, ..to_rows }, Operand { bytes: paths, ..to_paths }];
        Case::new(vec![], inputs, c, move |_, _, [indices, rows, paths]| {
            let batch = Openings { indices, index_shift: 0, rows, paths };
            params().0.verify(View::one(&root, Plain), batch, &[(shape.height, width)])
        })
        .on_host_only()
    }),
    ("challenger_observe, sample", |_, n| {
        let c = c!(|r| zkiln_challenger_observe(&challenger(r), r.v[2]);
            zkiln_challenger_sample(&challenger(r), r.v[0]));
        Case::new(
            vec![Operand::zeros(n / 256, 4, Plain), state()],
            vec![Operand::random(n / 256, 4, Plain, 1)],
            c,
            |on, [to, state], [from, ..]| {
                let mut challenger = on.challenger(CHALLENGER, state);
                challenger.observe(from).and_then(|()| challenger.sample(to))
            },
        )
    }),
    ("challenger_grind", |_, n| {
        let bits = floor(n).trailing_zeros() + 2;
        let c = c!(|r| zkiln_challenger_grind(&challenger(r), r.v[0], bits, null_mut()));
        let arguments = format!("grind --challenger sp1-duplex-koalabear --bits {bits} @0");
        Case::new(
            vec![Operand::zeros(1, 4, Plain), state()],
            vec![],
            c,
            move |on, [witness, state], _| {
                on.challenger(CHALLENGER, state).grind(witness, bits, None)
            },
        )
        .command(&arguments, vec![b"\n".to_vec()], |out| decimals(&out[0], 4))
    }),
    ("pow", |_, n| {
        let (bits, all) =
            (floor(n).trailing_zeros() + 6, || Candidates { first: 0, count: u64::MAX });
        let c = c!(|r| zkiln_pow(r.device, r.v[0], r.v[2], bits, &mut all()));
        let arguments = format!("pow --bits {bits} --seed {}", "00".repeat(32));
        Case::new(
            vec![Operand::zeros(1, 8, Plain)],
            vec![words(1, Bytes)],
            c,
            move |on, [nonce, _], [seed, ..]| on.pow(nonce, seed, bits, &mut all()),
        )
        .command(&arguments, vec![], |out| decimals(&out[0], 8))
    }),
    // One counter in 4096 is a hit. The room that is left holds zeros, and 0 is no hit.
    ("scan", |_, n| {
        let (most, range) = (n / 32 + 32, move || Candidates { first: 0, count: 64 * n as u64 });
        let mut work = ScanWork { header: [0; 80], target: [0; 32], order: NonceOrder::Le };
        work.target[30] = 0x10;
        let raw = sys::zkiln_scan_work {
            header: work.header,
            target: work.target,
            order: work.order as u32,
            reserved: [0; 3],
        };
        let c = c!(|r| zkiln_scan(
            r.device,
            r.v[0].data.cast(),
            most as u64,
            &mut 0,
            &raw,
            &mut range()
        ));
        let arguments =
            format!("scan --count {} --target 0x1{:061} --header {:0160}", 64 * n, 0, 0);
        Case::new(vec![Operand::zeros(most, 4, Plain)], vec![], c, move |on, [to, _], _| {
            let mut hits = Vec::new();
            on.scan(&mut hits, most, &work, &mut range())?;
            on.copy(to.slice(0..hits.len()), View::new(&hits, Bytes))
        })
        .on_host_only()
        .command(&arguments, vec![], |[hits, _]| {
            decimals(&hits[..4 * hits.chunks(4).take_while(|hit| hit != &[0; 4]).count()], 4)
        })
    }),
];
