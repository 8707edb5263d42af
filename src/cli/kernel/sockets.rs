//! The five sockets, each served by a task of its own.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use zeromq::{RouterSocket, Socket, SocketRecv, SocketSend, XPubSocket, ZmqMessage};

use super::wire::{Request, Wire};
use crate::cli::interrupt;
use crate::view::{Text, text};

/// How long the last messages get to leave before the process ends.
const LINGER: Duration = Duration::from_millis(100);

/// Signs messages and queues them for one socket. It never waits.
#[derive(Clone)]
pub(super) struct Sender {
    wire: Arc<Wire>,
    queue: UnboundedSender<ZmqMessage>,
}

impl Sender {
    fn new(wire: &Arc<Wire>) -> (Self, UnboundedReceiver<ZmqMessage>) {
        let (queue, receiver) = unbounded_channel();
        (Self { wire: Arc::clone(wire), queue }, receiver)
    }

    /// To the client that sent `parent`.
    pub(super) fn send(&self, parent: &Request, kind: &str, content: &Value) {
        _ = self.queue.send(self.wire.write(&parent.identities, parent, kind, content));
    }

    /// To every subscriber.
    pub(super) fn publish(&self, parent: &Request, kind: &str, content: &Value) {
        _ = self.queue.send(self.wire.write(
            &[Bytes::from(kind.to_owned())],
            parent,
            kind,
            content,
        ));
    }

    pub(super) fn status(&self, parent: &Request, state: &str) {
        self.publish(parent, "status", &json!({"execution_state": state}));
    }
}

/// The session thread's ends of the channels.
pub(super) struct Link {
    pub(super) requests: mpsc::Receiver<Request>,
    pub(super) shell: Sender,
    pub(super) publisher: Sender,
    pub(super) stdin: Sender,
    pub(super) typed: mpsc::Receiver<Request>,
}

pub(super) struct Sockets {
    shell: RouterSocket,
    control: RouterSocket,
    stdin: RouterSocket,
    heartbeat: RouterSocket,
    iopub: XPubSocket,
}

impl Sockets {
    /// Listens where the connection file says, and nowhere else. `info` answers `kernel_info` on control.
    pub(super) fn start(connection: &str, info: Value) -> Result<Link, Text> {
        let connection: Value = serde_json::from_str(connection)
            .map_err(|_| text!("It is not valid JSON.", "JSON として読めません。"))?;
        if let Some(scheme) = connection["signature_scheme"]
            .as_str()
            .filter(|scheme| !["hmac-sha256", ""].contains(scheme))
        {
            return Err(text!(
                "It asks for {scheme} signatures, and only hmac-sha256 is known.",
                "署名の方式が {scheme} です。使えるのは hmac-sha256 だけです。"
            ));
        }
        let wire = Arc::new(Wire::new(connection["key"].as_str().ok_or_else(|| lacks("key"))?));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(Text::same)?;
        let Self { shell, control, stdin, heartbeat, iopub } =
            runtime.block_on(Self::bind(&connection))?;

        let [
            (to_shell, for_shell),
            (to_stdin, for_stdin),
            (to_control, for_control),
            (publisher, for_iopub),
        ] = [(); 4].map(|()| Sender::new(&wire));
        let ((requested, requests), (answered, typed)) = (mpsc::channel(), mpsc::channel());
        let link = Link {
            requests,
            shell: to_shell,
            publisher: publisher.clone(),
            stdin: to_stdin,
            typed,
        };
        publisher.status(&Request::default(), "starting");

        runtime.spawn(route(shell, Arc::clone(&wire), for_shell, move |request| {
            _ = requested.send(request)
        }));
        runtime.spawn(route(stdin, Arc::clone(&wire), for_stdin, move |reply| {
            _ = answered.send(reply)
        }));
        runtime.spawn(route(control, Arc::clone(&wire), for_control, move |request| {
            obey(&request, &to_control, &publisher, &info)
        }));
        runtime.spawn(publish(iopub, wire, for_iopub));
        runtime.spawn(echo(heartbeat));
        std::thread::Builder::new()
            .name("sockets".to_owned())
            .spawn(move || runtime.block_on(watch_parent()))
            .map_err(Text::same)?;
        Ok(link)
    }

    async fn bind(connection: &Value) -> Result<Self, Text> {
        Ok(Self {
            shell: bound(connection, "shell_port").await?,
            control: bound(connection, "control_port").await?,
            stdin: bound(connection, "stdin_port").await?,
            heartbeat: bound(connection, "hb_port").await?,
            iopub: bound(connection, "iopub_port").await?,
        })
    }
}

fn lacks(field: &str) -> Text {
    text!("It has no \"{field}\".", "\"{field}\" がありません。")
}

async fn bound<S: Socket>(connection: &Value, field: &str) -> Result<S, Text> {
    let ip = connection["ip"].as_str().ok_or_else(|| lacks("ip"))?;
    let port = connection[field].as_u64().ok_or_else(|| lacks(field))?;
    let endpoint = match connection["transport"].as_str().unwrap_or("tcp") {
        "ipc" => format!("ipc://{ip}-{port}"),
        transport => format!("{transport}://{ip}:{port}"),
    };
    let mut socket = S::new();
    socket.bind(&endpoint).await.map_err(|error| {
        text!("Cannot listen on {endpoint}: {error}", "{endpoint} で待ち受けできません：{error}")
    })?;
    Ok(socket)
}

/// Passes on each good message, and sends what is queued. A client that has gone is no error.
async fn route(
    socket: RouterSocket,
    wire: Arc<Wire>,
    mut queue: UnboundedReceiver<ZmqMessage>,
    receive: impl Fn(Request),
) {
    let (mut sending, mut receiving) = socket.split();
    tokio::spawn(async move {
        while let Some(message) = queue.recv().await {
            _ = sending.send(message).await;
        }
    });
    loop {
        match receiving.recv().await {
            Ok(message) => wire.read(message).into_iter().for_each(&receive),
            Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}

/// Greets each new subscriber, so that a client knows when it can no longer miss a message.
async fn publish(
    mut socket: XPubSocket,
    wire: Arc<Wire>,
    mut queue: UnboundedReceiver<ZmqMessage>,
) {
    loop {
        let message = tokio::select! {
            Some(message) = queue.recv() => message,
            event = socket.recv() => match event.ok().and_then(|event| event.get(0).cloned()) {
                Some(event) if event.first() == Some(&1) => {
                    let content = json!({"subscription": String::from_utf8_lossy(&event[1..])});
                    wire.write(&[event.slice(1..)], &Request::default(), "iopub_welcome", &content)
                }
                _ => continue,
            },
        };
        _ = socket.send(message).await;
    }
}

async fn echo(mut socket: RouterSocket) {
    while let Ok(ping) = socket.recv().await {
        _ = socket.send(ping).await;
    }
}

fn obey(request: &Request, control: &Sender, publisher: &Sender, info: &Value) {
    let Some(kind) = request.reply_kind() else { return };
    publisher.status(request, "busy");
    let content = match request.kind() {
        "kernel_info_request" => info.clone(),
        "interrupt_request" => {
            interrupt::request();
            json!({"status": "ok"})
        }
        "shutdown_request" => shut_down(request, publisher),
        _ => request.unsupported(),
    };
    control.send(request, &kind, &content);
    publisher.status(request, "idle");
}

/// Ends the process shortly, and gives the content of the reply. Restarting is the client's part.
pub(super) fn shut_down(request: &Request, publisher: &Sender) -> Value {
    let content = json!({"status": "ok", "restart": request.flag("restart", false)});
    publisher.publish(request, "shutdown_reply", &content);
    std::thread::spawn(|| {
        std::thread::sleep(LINGER);
        std::process::exit(0);
    });
    content
}

/// Ends the process if Jupyter started it and has died without shutting it down.
async fn watch_parent() {
    #[cfg(unix)]
    if std::env::var_os("JPY_PARENT_PID").is_some() {
        let parent = std::os::unix::process::parent_id();
        while std::os::unix::process::parent_id() == parent {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        std::process::exit(0);
    }
    std::future::pending().await
}
