//! The browser's front end: `service::page` behind a C ABI.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::allocator::CountingAllocator;
use crate::service::page::{Engine, Page};
use crate::view::Lang;

/// As `web/build` links it.
const STACK_SIZE: usize = 8 << 20;
/// Apple's workers have less of the browser's own stack than this, and every other browser has more.
const USUAL_ROOM: usize = 400 << 10;
/// What the session is told that it has there, which sets how deep values and expressions may nest.
const SMALL_STACK_SIZE: usize = 1536 << 10;
/// Enough of the browser's stack for a few more calls, and to report an error.
const SPARE_ROOM: usize = 56 << 10;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> = Engine::new(&(Rc::new(Browser::new()) as Rc<dyn Page>)).into();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn now() -> f64;
    safe fn interrupted() -> bool;
    /// Whether so many more bytes fit on the browser's own stack, which wasm cannot see.
    safe fn has_room(bytes: usize) -> bool;
    safe fn entropy() -> u32;
    safe fn entering(entry: usize);
    safe fn receive(json: *const u8, length: usize);
}

struct Browser {
    stack_size: usize,
}

impl Browser {
    fn new() -> Self {
        Self { stack_size: if has_room(USUAL_ROOM) { STACK_SIZE } else { SMALL_STACK_SIZE } }
    }
}

impl Page for Browser {
    fn now(&self) -> Duration {
        Duration::try_from_secs_f64(now() / 1000.0).unwrap_or_default()
    }

    fn interrupted(&self) -> bool {
        interrupted()
    }

    fn entropy(&self) -> u32 {
        entropy()
    }

    fn has_stack_to_spare(&self) -> bool {
        // With the usual room, the guard's own limit comes first.
        self.stack_size == STACK_SIZE || has_room(SPARE_ROOM)
    }

    fn stack_size(&self) -> usize {
        self.stack_size
    }

    fn entering(&self, entry: usize) {
        entering(entry);
    }

    fn receive(&self, json: &str) {
        receive(json.as_ptr(), json.len());
    }
}

/// Makes room for a request: a language tag, a line of JSON and any bytes, with a newline between.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Serves the request.
#[unsafe(no_mangle)]
extern "C" fn handle() {
    let inbox = INBOX.take();
    let mut lines = inbox.splitn(3, |&byte| byte == b'\n');
    let [tag, request, bytes] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let lang = Lang::from_tag(&String::from_utf8_lossy(tag)).unwrap_or_default();
    ENGINE.with_borrow_mut(|engine| engine.handle(lang, request, bytes));
}
