//! Ends the process if Jupyter started it and has died without shutting it down.

pub(super) fn end_with_it() {
    if let Ok(parent) = std::env::var("JPY_PARENT_PID") {
        // A kernel that cannot watch its parent still works.
        _ = std::thread::Builder::new().name("parent".to_owned()).spawn(move || {
            if has_ended(&parent) {
                std::process::exit(0);
            }
        });
    }
}

/// Waits for the parent's end.
#[cfg(unix)]
fn has_ended(_: &str) -> bool {
    let parent = std::os::unix::process::parent_id();
    while std::os::unix::process::parent_id() == parent {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
    true
}

/// Waits for the parent's end. On Windows, Jupyter passes an inherited handle in place of an ID.
#[cfg(windows)]
fn has_ended(handle: &str) -> bool {
    use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
    use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};

    let Ok(handle) = handle.parse() else { return false };
    // SAFETY: the call only waits, and fails at once on a number that is not a handle.
    unsafe {
        WaitForSingleObject(std::ptr::without_provenance_mut(handle), INFINITE) == WAIT_OBJECT_0
    }
}
