//! One call of an operation, as each interface makes it.

use std::ptr::{null, null_mut};
use zkiln::{sys, Buffer, Call, Form, Major, Result, View, ViewMut};

/// A row-major matrix.
#[derive(Clone)]
pub struct Operand {
    pub bytes: Vec<u8>,
    pub size: usize,
    pub width: usize,
    pub form: Form,
}

impl Operand {
    pub fn zeros(count: usize, size: usize, form: Form) -> Self {
        Self { bytes: vec![0; count * size], size, width: 1, form }
    }

    /// Seeded integers, with the top four bits clear: below the modulus of any field of their size.
    pub fn random(count: usize, size: usize, form: Form, seed: u64) -> Self {
        let (mut operand, mut state) = (Self::zeros(count, size, form), seed);
        for word in operand.bytes.chunks_exact_mut(4) {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            word.copy_from_slice(&state.to_le_bytes()[4..]);
        }
        operand.bytes.chunks_exact_mut(size).for_each(|item| item[size - 1] &= 15);
        operand
    }

    pub fn columns(self, width: usize) -> Self {
        Self { width, ..self }
    }

    fn shape<'a, Access>(&self, bytes: View<'a, Access>) -> View<'a, Access> {
        bytes.chunks(self.size).matrix(self.width, Major::RowMajor)
    }

    pub fn view(&self) -> View<'_> {
        self.shape(View::new(&self.bytes, self.form))
    }

    /// Other bytes, as an operand like this one.
    pub fn out<'a>(&self, bytes: &'a mut [u8]) -> ViewMut<'a> {
        self.shape(View::out(bytes, self.form))
    }

    pub fn in_buffer<'a>(&self, buffer: &'a Buffer<u8>) -> View<'a> {
        self.shape(buffer.view(self.form))
    }
}

/// The arguments of a call in C. The outputs come first in `m`, and `v` holds their views.
pub struct Raw {
    pub device: *mut sys::zkiln_device,
    pub m: [sys::zkiln_matrix; 5],
    pub v: [sys::zkiln_view; 5],
}

pub const OPTIONS: *const sys::zkiln_options = null();
pub const ERROR: *mut sys::zkiln_error = null_mut();

/// The closure of a case in C. It adds the last two arguments to each call, and ORs the statuses.
macro_rules! c {
    (|$raw:ident| $($function:ident($($argument:expr),*));+) => {
        Box::new(move |$raw: &Raw| unsafe {
            $(sys::$function($($argument,)* OPTIONS, ERROR))|+
        })
    };
}
pub(crate) use c;

pub type InC = Box<dyn Fn(&Raw) -> sys::zkiln_status>;
pub type InRust = Box<dyn Fn(&Call, [ViewMut; 2], [View; 3]) -> Result<()>>;
pub type InSnarkvm = Box<dyn Fn(&mut [u8], &[Operand]) -> Result<()>>;
pub type Outputs = [Vec<u8>; 2];

/// A run of the program. In its arguments, `@0` and `@1` stand for the files.
pub struct Command {
    pub arguments: String,
    pub files: Vec<Vec<u8>>,
    /// What it prints, for the outputs that the other interfaces give.
    pub prints: fn(&Outputs) -> Vec<u8>,
}

pub struct Case {
    /// With what they hold before the call.
    pub outputs: [Operand; 2],
    pub inputs: [Operand; 3],
    pub c: InC,
    pub rust: InRust,
    pub snarkvm: Option<InSnarkvm>,
    pub command: Option<Command>,
    pub takes_buffers: bool,
}

fn padded<const N: usize>(operands: Vec<Operand>) -> [Operand; N] {
    let mut operands = operands.into_iter();
    std::array::from_fn(|_| operands.next().unwrap_or_else(|| Operand::zeros(4, 1, Form::Bytes)))
}

impl Case {
    pub fn new(
        outputs: Vec<Operand>,
        inputs: Vec<Operand>,
        c: InC,
        rust: impl Fn(&Call, [ViewMut; 2], [View; 3]) -> Result<()> + 'static,
    ) -> Self {
        let (outputs, inputs, rust) = (padded(outputs), padded(inputs), Box::new(rust));
        Self { outputs, inputs, c, rust, snarkvm: None, command: None, takes_buffers: true }
    }

    pub fn on_host_only(self) -> Self {
        Self { takes_buffers: false, ..self }
    }

    pub fn snarkvm(self, call: impl Fn(&mut [u8], &[Operand]) -> Result<()> + 'static) -> Self {
        Self { snarkvm: Some(Box::new(call)), ..self }
    }

    pub fn command(
        self,
        arguments: &str,
        files: Vec<Vec<u8>>,
        prints: fn(&Outputs) -> Vec<u8>,
    ) -> Self {
        Self { command: Some(Command { arguments: arguments.into(), files, prints }), ..self }
    }
}

pub fn hex<'a>(bytes: impl ExactSizeIterator<Item = &'a u8>, text: &mut Vec<u8>) {
    let start = text.len() + 2;
    text.extend(*b"0x");
    text.resize(start + 2 * bytes.len(), 0);
    for (digits, byte) in text[start..].chunks_exact_mut(2).zip(bytes) {
        digits.copy_from_slice(&[byte >> 4, byte & 15].map(|d| b"0123456789abcdef"[d as usize]));
    }
}

/// Little-endian integers of `size` bytes, as the program prints them.
pub fn numbers(bytes: &[u8], size: usize, per_line: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len() * 2 + bytes.len() / size * 3);
    for (i, number) in bytes.chunks(size).enumerate() {
        hex(number.iter().rev(), &mut text);
        text.push(if (i + 1) % per_line == 0 { b'\n' } else { b' ' });
    }
    text
}

/// The same in decimal, one to a line.
pub fn decimals(bytes: &[u8], size: usize) -> Vec<u8> {
    let value = |number: &[u8]| number.iter().rev().fold(0, |sum, &byte| sum << 8 | byte as u64);
    bytes.chunks(size).flat_map(|number| format!("{}\n", value(number)).into_bytes()).collect()
}
