//! Times each operation through each interface on `ZKILN_DEVICE`, and prints a section of
//! docs/interfaces.md. It panics if any result differs from that of a call with another plan.
//!
//! Usage: interfaces PROGRAM [OPERATION]..., where PROGRAM is the path of `zkiln`.

mod case;
mod curves;
mod fields;
mod hashes;
#[path = "../../tests/support/snarkvm.rs"]
mod snarkvm;

use case::{Case, Command, Outputs, Raw};
use std::{env, ffi::OsString, fs, process, time::Instant};
use zkiln::{Blocking, Buffer, Call, Device, Form, Input, View};

/// A name, and the case for a size.
type Operation = (&'static str, fn(&Device, usize) -> Case);

/// The time of each interface that an operation has.
type Times = [Option<f64>; 6];
type Row = (Operation, [Times; 3]);

/// Small, odd and large.
const GPU_SIZES: [usize; 3] = [1 << 10, 100_003, 1 << 20];
const CPU_SIZES: [usize; 3] = [1 << 10, 10_007, 1 << 14];

/// The wrappers are compared at the large size, so that gets more runs.
const LARGE_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Interface {
    DeviceData,
    HostData,
    Rust,
    Snarkvm,
    Program,
    /// The time that a pipe takes to carry the program's files and output.
    Pipe,
}
use Interface::*;

/// `zkiln`, and the environment as it was at the start: once a device is open, OpenCL's loader may
/// have cut its list of drivers short there.
struct Launcher<'a> {
    path: &'a str,
    environment: Vec<(OsString, OsString)>,
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e3, result)
}

fn run_rust(call: &Call, case: &Case, [first, second]: &mut Outputs) -> f64 {
    let outputs = [case.outputs[0].out(first), case.outputs[1].out(second)];
    let inputs = [0, 1, 2].map(|i| case.inputs[i].view());
    milliseconds(|| (case.rust)(call, outputs, inputs).unwrap()).0
}

/// The outputs of a call in several chunks, with another window.
fn reference(device: &Device, case: &Case) -> Outputs {
    let mut outputs = [0, 1].map(|i| case.outputs[i].bytes.clone());
    let chunk = (case.inputs[0].bytes.len() / 128).max(1 << 14) as u64 + 1;
    run_rust(&device.with().max_chunk(chunk).window(9), case, &mut outputs);
    outputs
}

fn run_c(device: &Device, case: &Case, m: [zkiln::sys::zkiln_matrix; 5]) -> f64 {
    let raw = Raw { device: device.as_raw(), m, v: m.map(|matrix| matrix.elements) };
    milliseconds(|| assert_eq!((case.c)(&raw), zkiln::sys::ZKILN_OK)).0
}

fn raw(view: impl Input<Blocking>) -> zkiln::sys::zkiln_matrix {
    view.as_matrix()
}

/// Each run starts from what the outputs held at first, and leaves its results in them.
fn run(
    interface: Interface,
    device: &Device,
    case: &Case,
    buffers: &mut [Buffer<u8>],
    outputs: &mut Outputs,
) -> f64 {
    for (bytes, operand) in outputs.iter_mut().zip(&case.outputs) {
        bytes.copy_from_slice(&operand.bytes);
    }
    match (interface, &case.snarkvm) {
        (DeviceData, _) => {
            for (buffer, bytes) in buffers.iter_mut().zip(&*outputs) {
                device.copy(buffer.out(Form::Bytes), View::new(bytes, Form::Bytes)).unwrap();
            }
            let operand = |i| case.outputs.iter().chain(&case.inputs).nth(i).unwrap();
            let time = run_c(
                device,
                case,
                std::array::from_fn(|i| raw(operand(i).in_buffer(&buffers[i]))),
            );
            for (buffer, bytes) in buffers.iter().zip(outputs) {
                device.copy(View::out(bytes, Form::Bytes), buffer.view(Form::Bytes)).unwrap();
            }
            time
        }
        (HostData, _) => run_c(
            device,
            case,
            std::array::from_fn(|i| match i {
                0 | 1 => raw(case.outputs[i].out(&mut outputs[i])),
                _ => raw(case.inputs[i - 2].view()),
            }),
        ),
        (Snarkvm, Some(call)) => milliseconds(|| call(&mut outputs[0], &case.inputs).unwrap()).0,
        _ => run_rust(device, case, outputs),
    }
}

/// One run of the whole process, from files to a file, and one of a pipe that carries them all.
fn run_program(program: &Launcher, command: &Command, expected: &Outputs) -> [Option<f64>; 2] {
    let folder = env::temp_dir().join(format!("zkiln-interfaces-{}", process::id()));
    fs::create_dir(&folder).unwrap();
    for (i, bytes) in command.files.iter().enumerate() {
        fs::write(folder.join(format!("@{i}")), bytes).unwrap();
    }
    let mut child = process::Command::new(fs::canonicalize(program.path).unwrap());
    child.envs(program.environment.iter().cloned());
    child.args(command.arguments.split_whitespace()).current_dir(&folder);
    child.stdout(fs::File::create(folder.join("output")).unwrap());
    let (time, status) = milliseconds(|| child.status().unwrap());
    let mut pipe = process::Command::new("sh");
    pipe.args(["-c", "cat @* | cat >/dev/null; cat output | cat >copy"]).current_dir(&folder);
    let has_text = command.files.iter().any(|file| file.len() > 1);
    let piping = has_text.then(|| milliseconds(|| assert!(pipe.status().unwrap().success())).0);
    let printed = fs::read(folder.join("output")).unwrap();
    fs::remove_dir_all(folder).unwrap();
    assert!(status.success() && printed == (command.prints)(expected), "{}", command.arguments);
    [Some(time), piping]
}

/// The best time of each interface that the case has. They take turns, to share any drift: two,
/// and more until `least_seconds` have passed. A turn is two runs, as the first may pay for a
/// switch: snarkVM has its own OpenCL context.
fn time_case(program: &Launcher, device: &Device, case: &Case, least_seconds: f64) -> Times {
    let expected = reference(device, case);
    let (mut outputs, mut times) = (expected.clone(), [None; 6]);
    let operands = case.outputs.iter().chain(&case.inputs);
    let mut buffers: Vec<_> =
        operands.map(|o| Buffer::from_slice(device, &o.bytes).unwrap()).collect();
    let present = [
        (DeviceData, case.takes_buffers),
        (HostData, true),
        (Rust, true),
        (Snarkvm, case.snarkvm.is_some()),
    ];
    let turns = present.iter().filter(|entry| entry.1).flat_map(|entry| [entry.0; 2]);
    let start = Instant::now();
    let rounds = (0..).take_while(|&i| i < 2 || start.elapsed().as_secs_f64() < least_seconds);
    for interface in rounds.flat_map(|_| turns.clone()) {
        let time = run(interface, device, case, &mut buffers, &mut outputs);
        assert!(outputs == expected, "interface {} gave another result", interface as usize);
        let best = &mut times[interface as usize];
        *best = Some(time.min(best.unwrap_or(time)));
    }
    if let Some(command) = &case.command {
        times[Program as usize..].copy_from_slice(&run_program(program, command, &expected));
    }
    times
}

/// What a new handle takes to open, and then to make a small case and run it, in a process whose
/// driver has started.
fn time_start((_, make): &Operation) -> [f64; 2] {
    let (opening, device) = milliseconds(|| Device::open("").unwrap());
    let first_call = || {
        let case = make(&device, GPU_SIZES[0]);
        run_rust(&device, &case, &mut [0, 1].map(|i| case.outputs[i].bytes.clone()))
    };
    [opening, milliseconds(first_call).0]
}

fn figure(time: f64) -> String {
    format!("{time:.*}", (2.0 - time.log10().floor()).clamp(0.0, 3.0) as usize)
}

fn print_wrappers(rows: &[Row]) {
    println!("\n| Over C with host data, at the large size | Least | Median | Most |");
    println!("| --- | ---: | ---: | ---: |");
    for (name, wrapper) in [("Rust", Rust), ("snarkVM", Snarkvm)] {
        let ratio =
            |(_, [.., large]): &Row| Some(large[wrapper as usize]? / large[HostData as usize]?);
        let mut ratios: Vec<_> = rows.iter().filter_map(ratio).collect();
        ratios.sort_by(f64::total_cmp);
        if let [least, .., most] = ratios[..] {
            println!("| {name} | {least:.2} | {:.2} | {most:.2} |", ratios[ratios.len() / 2]);
        }
    }
}

/// A command's time for its text is what the large size adds, less what it adds to the call in C.
fn print_text(rows: &[Row]) {
    println!("\n| Text at the large size | The command's time for it | A pipe's |");
    println!("| --- | ---: | ---: |");
    for ((name, _), [small, _, large]) in rows {
        let added = |i: Interface| Some(large[i as usize]? - small[i as usize]?);
        if let [Some(command), Some(call), Some(pipe)] = [Program, HostData, Pipe].map(added) {
            println!("| {name} | {:.0} | {pipe:.0} |", command - call);
        }
    }
}

fn print_starts(rows: &[Row]) {
    println!("\n| Start-up | Opening a handle | Its first call |\n| --- | ---: | ---: |");
    for (operation, _) in rows.iter().filter(|(_, [.., large])| large[Program as usize].is_some()) {
        println!("| {} | {} |", operation.0, time_start(operation).map(figure).join(" | "));
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (path, names) = arguments.split_first().expect("usage: interfaces PROGRAM [OPERATION]...");
    let program = &Launcher { path, environment: env::vars_os().collect() };
    let device = Device::open("").unwrap();
    let info = device.info();
    let sizes = if info.is_gpu { GPU_SIZES } else { CPU_SIZES };
    let mut operations = [fields::OPERATIONS, curves::OPERATIONS, hashes::OPERATIONS].concat();
    operations.retain(|(name, _)| names.is_empty() || names.iter().any(|n| name.starts_with(n)));

    println!("\n## {}, on {}\n", info.name, info.driver);
    println!("Milliseconds for n = {} / {} / {}.\n", sizes[0], sizes[1], sizes[2]);
    println!("| Operation | C, device data | C, host data | Rust | snarkVM | Command line |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let mut rows = Vec::new();
    for (name, make) in operations {
        let seconds = |n| if n == sizes[2] { LARGE_SECONDS } else { 0.0 };
        let times = sizes.map(|n| time_case(program, &device, &make(&device, n), seconds(n)));
        let figures = |i: usize| times.iter().filter_map(move |time| time[i]).map(figure);
        let cells = [0, 1, 2, 3, 4].map(|i| figures(i).collect::<Vec<_>>().join(" / "));
        println!("| {name} | {} |", cells.join(" | "));
        rows.push(((name, make), times));
    }
    print_wrappers(&rows);
    print_starts(&rows);
    if info.is_gpu {
        print_text(&rows);
    }
}
