//! The Jupyter kernel: protocol 5.5 over ZeroMQ.
//!
//! The session has this thread. Another serves the sockets, so that the heartbeat and the control
//! channel answer whatever a cell is doing.
//!
//! It speaks TCP or IPC, listens only where the connection file says, and drops a message whose
//! HMAC-SHA256 signature is wrong. Its history holds this kernel's cells only, and it has no comms,
//! subshells or debugger. It ends when the Jupyter that started it does.

mod execute;
mod history;
pub(super) mod install;
mod iopub;
mod parent;
mod pending;
mod requests;
mod sockets;
mod stream;
mod wire;

use std::path::Path;
use std::rc::Rc;

use serde_json::{Value, json};

use self::history::History;
use self::sockets::{Link, Sockets};
use self::stream::Stream;
use super::console::Console;
use super::relay::Relay;
use super::{Status, files, interrupt};
use crate::notebook::ipynb;
use crate::script::{Host, Session};
use crate::view::{Diagnostic, Lang, text};

struct Kernel {
    console: Rc<Console>,
    host: Rc<dyn Host>,
    session: Session,
    link: Link,
    stream: Rc<Stream>,
    history: History,
}

pub(super) fn run(console: &Rc<Console>, connection_file: &Path) -> Result<Status, Diagnostic> {
    interrupt::never_exit();
    let name = connection_file.display();
    let cannot_start = |why| {
        Diagnostic::new(text!(
            "cannot start the kernel from {name}",
            "{name} からカーネルを起動できません"
        ))
        .hint(why)
    };
    let connection = files::read_file(connection_file).map_err(cannot_start)?;
    let link = Sockets::start(&connection, info(console.lang())).map_err(cannot_start)?;

    parent::end_with_it();

    let stream = Rc::new(Stream::new(link.publisher.clone()));
    let (receiver, notes) = (Rc::clone(&stream), Rc::clone(&stream));
    let host: Rc<dyn Host> =
        Relay::new(console, move |output| receiver.receive(output), move |line| notes.note(line));
    let session = Session::new(Rc::clone(&host), console.options());
    let mut kernel = Kernel {
        console: Rc::clone(console),
        host,
        session,
        link,
        stream,
        history: History::default(),
    };
    while let Ok(request) = kernel.link.requests.recv() {
        kernel.serve(&request, false);
    }
    Ok(Status::Success)
}

/// The content of a `kernel_info_reply`.
fn info(lang: Lang) -> Value {
    json!({
        "status": "ok",
        "protocol_version": wire::VERSION,
        "implementation": ipynb::KERNEL,
        "implementation_version": env!("CARGO_PKG_VERSION"),
        "language_info": ipynb::language_info(),
        "banner": lang.pick("Miyama: try draw((3,5,7)), :play or :help", "Miyama：draw((3,5,7))、:play、:help をためしてみましょう"),
        "help_links": [],
        "debugger": false,
        "supported_features": [],
    })
}
