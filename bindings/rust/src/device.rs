use crate::error::{check, refusal};
use crate::{sys, text, Call, DeviceKind, Result};
use std::{ffi::CString, mem::zeroed, ops::Deref, ptr::null_mut, sync::Arc};

/// What a driver says of a device.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// What [`Device::open`] takes, such as `cuda:0`.
    pub spec: String,
    /// As the driver gives it.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// Empty if the driver gives none.
    pub uuid: String,
    /// Whether it is a GPU, and not a CPU.
    pub is_gpu: bool,
    /// All of its memory.
    pub memory_bytes: u64,
}

/// One device of a group, and what it has done there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// The device.
    pub info: DeviceInfo,
    /// The items that it has done of shared calls.
    pub items: u64,
    /// The times that a call went on without it.
    pub failures: u64,
    /// Whether it takes no more work.
    pub is_lost: bool,
}

fn describe(info: &sys::zkiln_device_info) -> DeviceInfo {
    let string = |characters: &[_]| unsafe { text(characters.as_ptr()) }.to_string();
    DeviceInfo {
        spec: string(&info.spec),
        name: string(&info.name),
        driver: string(&info.driver),
        uuid: string(&info.uuid),
        is_gpu: info.kind == DeviceKind::Gpu as u32,
        memory_bytes: info.memory_bytes,
    }
}

fn c_string(text: &str) -> Result<CString> {
    CString::new(text).map_err(|_| refusal("a name must not hold a zero byte"))
}

/// The devices of the backend `cuda` or `opencl`. If it has none, the error says why.
pub fn devices(backend: &str) -> Result<Vec<DeviceInfo>> {
    let backend = c_string(backend)?;
    let list = |infos: &mut [sys::zkiln_device_info]| {
        let (start, capacity, mut count) = (infos.as_mut_ptr(), infos.len() as u32, 0);
        check(|e| unsafe {
            sys::zkiln_device_list(backend.as_ptr(), start, capacity, &mut count, e)
        })
        .map(|()| count as usize)
    };
    let mut infos = vec![unsafe { zeroed() }; list(&mut [])?];
    let count = list(&mut infos)?;
    Ok(infos.iter().take(count).map(describe).collect())
}

struct Handle(Call<'static>);

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { sys::zkiln_device_close(self.0.device) }
    }
}

/// An open device, or a group of them. Its operations are those of [`Call`]. Clones share it.
#[derive(Clone)]
pub struct Device(Arc<Handle>);

impl Device {
    /// Opens `cuda`, `opencl:1`, a UUID, or a group such as `all` or `cuda:0,cuda:1`. The empty
    /// string stands for `ZKILN_DEVICE`, and then for the best device present.
    pub fn open(spec: &str) -> Result<Self> {
        Self::open_within(spec, 0)
    }

    /// The same, with the most device memory that it may hold. 0 means all.
    pub fn open_within(spec: &str, memory_budget: u64) -> Result<Self> {
        let (spec, mut device) = (c_string(spec)?, null_mut());
        let options = sys::zkiln_device_options { memory_budget, ..unsafe { zeroed() } };
        check(|e| unsafe { sys::zkiln_device_open(&mut device, spec.as_ptr(), &options, e) })?;
        Ok(Self(Arc::new(Handle(Call::new(device, null_mut())))))
    }

    /// Describes it.
    pub fn info(&self) -> DeviceInfo {
        describe(unsafe { &*sys::zkiln_device_describe(self.device) })
    }

    /// The devices of a group, in the order of its spec. Any other handle has one.
    pub fn members(&self) -> Vec<Member> {
        let mut all: [sys::zkiln_member; sys::ZKILN_MAX_MEMBERS as usize] = unsafe { zeroed() };
        let count = unsafe {
            sys::zkiln_device_members(self.device, all.as_mut_ptr(), sys::ZKILN_MAX_MEMBERS)
        };
        let member = |&sys::zkiln_member { ref info, items, failures, lost, .. }| Member {
            info: describe(info),
            items,
            failures,
            is_lost: lost != 0,
        };
        all[..count as usize].iter().map(member).collect()
    }

    /// The bytes now in buffers, prepared data and running calls.
    pub fn memory_used(&self) -> u64 {
        unsafe { sys::zkiln_device_memory_used(self.device) }
    }

    /// Returns the scratch memory that it keeps to the driver.
    pub fn trim(&self) {
        unsafe { sys::zkiln_device_trim(self.device) }
    }

    /// The handle, for the raw layer.
    pub fn as_raw(&self) -> *mut sys::zkiln_device {
        self.device
    }
}

impl Deref for Device {
    type Target = Call<'static>;

    fn deref(&self) -> &Call<'static> {
        &self.0 .0
    }
}
