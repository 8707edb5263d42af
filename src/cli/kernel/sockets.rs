//! The five sockets, each served by a task of its own.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use bytes::Bytes;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use zeromq::{RouterSocket, Socket, SocketRecv, SocketSend, ZmqMessage};

use super::iopub;
use super::pending::PendingInterrupt;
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
    pub(super) interrupt: PendingInterrupt,
}

pub(super) struct Sockets {
    shell: RouterSocket,
    control: RouterSocket,
    stdin: RouterSocket,
    heartbeat: RouterSocket,
    iopub: iopub::Listener,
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
        let pending = PendingInterrupt::listening();
        let link = Link {
            requests,
            shell: to_shell,
            publisher: publisher.clone(),
            stdin: to_stdin,
            typed,
            interrupt: pending.clone(),
        };
        publisher.status(&Request::default(), "starting");

        runtime.spawn(route(shell, Arc::clone(&wire), for_shell, move |request| {
            _ = requested.send(request)
        }));
        runtime.spawn(route(stdin, Arc::clone(&wire), for_stdin, move |reply| {
            _ = answered.send(reply)
        }));
        runtime.spawn(route(control, Arc::clone(&wire), for_control, move |request| {
            obey(&request, &to_control, &publisher, &pending, &info)
        }));
        runtime.spawn(iopub.serve(wire, for_iopub));
        runtime.spawn(echo(heartbeat));
        std::thread::Builder::new()
            .name("sockets".to_owned())
            .spawn(move || runtime.block_on(std::future::pending::<()>()))
            .map_err(Text::same)?;
        Ok(link)
    }

    async fn bind(connection: &Value) -> Result<Self, Text> {
        let iopub = endpoint(connection, "iopub_port")?;
        Ok(Self {
            shell: bound(connection, "shell_port").await?,
            control: bound(connection, "control_port").await?,
            stdin: bound(connection, "stdin_port").await?,
            heartbeat: bound(connection, "hb_port").await?,
            iopub: iopub::Listener::bind(&iopub)
                .await
                .map_err(|error| cannot_listen(&iopub, &error))?,
        })
    }
}

fn lacks(field: &str) -> Text {
    text!("It has no \"{field}\".", "\"{field}\" がありません。")
}

fn endpoint(connection: &Value, field: &str) -> Result<String, Text> {
    let ip = connection["ip"].as_str().ok_or_else(|| lacks("ip"))?;
    let port = connection[field].as_u64().ok_or_else(|| lacks(field))?;
    Ok(match connection["transport"].as_str().unwrap_or("tcp") {
        "ipc" => format!("ipc://{ip}-{port}"),
        transport => format!("{transport}://{ip}:{port}"),
    })
}

fn cannot_listen(endpoint: &str, error: &dyn std::error::Error) -> Text {
    text!("Cannot listen on {endpoint}: {error}", "{endpoint} で待ち受けできません：{error}")
}

async fn bound(connection: &Value, field: &str) -> Result<RouterSocket, Text> {
    let (endpoint, mut socket) = (endpoint(connection, field)?, RouterSocket::new());
    socket.bind(&endpoint).await.map_err(|error| cannot_listen(&endpoint, &error))?;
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
            Ok(message) => {
                if let Some(request) = wire.read(message) {
                    receive(request);
                }
            }
            Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}

async fn echo(mut socket: RouterSocket) {
    while let Ok(ping) = socket.recv().await {
        _ = socket.send(ping).await;
    }
}

fn obey(
    request: &Request,
    control: &Sender,
    publisher: &Sender,
    pending: &PendingInterrupt,
    info: &Value,
) {
    let Some(kind) = request.reply_kind() else { return };
    publisher.status(request, "busy");
    let content = match request.kind() {
        "kernel_info_request" => info.clone(),
        "interrupt_request" => {
            pending.set(request);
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
