//! The channel that every client listens to: an XPUB socket, in ZMTP 3.0.
//!
//! The zeromq crate's own writes to one subscriber after another, so that one who stops reading holds
//! up the rest, and its PUB socket does not say when a subscription has arrived.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use serde_json::json;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufWriter};
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::{broadcast, mpsc};
use zeromq::ZmqMessage;

use super::wire::{Request, Wire};

/// A subscriber that is this many messages behind loses the oldest.
const BACKLOG: usize = 1 << 14;
/// A subscriber sends only its handshake and topics.
const LONGEST_FRAME: u64 = 1 << 16;

/// The bits of a frame's first byte.
const MORE: u8 = 1;
const LONG: u8 = 2;
const COMMAND: u8 = 4;

const GREETING_START: &[u8] = b"\xff\0\0\0\0\0\0\0\0\x7f\x03\0NULL";
const GREETING_LENGTH: usize = 64;
const READY: &[u8] = b"\x05READY\x0bSocket-Type\0\0\0\x04XPUB";

pub(super) enum Listener {
    Tcp(tokio::net::TcpListener),
    #[cfg(unix)]
    Ipc(tokio::net::UnixListener),
}

impl Listener {
    pub(super) async fn bind(endpoint: &str) -> io::Result<Self> {
        match endpoint.split_once("://") {
            Some(("tcp", address)) => Ok(Self::Tcp(tokio::net::TcpListener::bind(address).await?)),
            #[cfg(unix)]
            Some(("ipc", path)) => Ok(Self::Ipc(tokio::net::UnixListener::bind(path)?)),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// Sends what is queued to every subscriber, each at its own pace.
    pub(super) async fn serve(self, wire: Arc<Wire>, mut queue: UnboundedReceiver<ZmqMessage>) {
        let published = broadcast::Sender::new(BACKLOG);
        loop {
            tokio::select! {
                Some(message) = queue.recv() => drop(published.send(message)),
                accepted = self.accept(&wire, &published) => if accepted.is_err() {
                    tokio::time::sleep(std::time::Duration::from_millis(10)).await;
                },
            }
        }
    }

    async fn accept(
        &self,
        wire: &Arc<Wire>,
        published: &broadcast::Sender<ZmqMessage>,
    ) -> io::Result<()> {
        match self {
            Self::Tcp(listener) => {
                let (stream, _) = listener.accept().await?;
                stream.set_nodelay(true)?;
                tokio::spawn(subscriber(stream, Arc::clone(wire), published.subscribe()));
            }
            #[cfg(unix)]
            Self::Ipc(listener) => {
                let (stream, _) = listener.accept().await?;
                tokio::spawn(subscriber(stream, Arc::clone(wire), published.subscribe()));
            }
        }
        Ok(())
    }
}

/// Serves one client until it goes.
async fn subscriber(
    stream: impl AsyncRead + AsyncWrite,
    wire: Arc<Wire>,
    published: broadcast::Receiver<ZmqMessage>,
) -> io::Result<()> {
    let (mut reader, writer) = tokio::io::split(stream);
    let mut writer = BufWriter::new(writer);
    let mut greeting = GREETING_START.to_vec();
    greeting.resize(GREETING_LENGTH, 0);
    writer.write_all(&greeting).await?;
    writer.flush().await?;
    reader.read_exact(&mut greeting).await?;
    write_frame(&mut writer, COMMAND, READY).await?;
    writer.flush().await?;

    let (heard, events) = mpsc::channel(1);
    tokio::select! {
        result = listen(reader, heard) => result,
        result = speak(writer, &wire, events, published) => result,
    }
}

/// Passes on each frame that is not a command: 1 and a topic to subscribe, or 0 and a topic to stop.
async fn listen(mut reader: impl AsyncRead + Unpin, heard: mpsc::Sender<Bytes>) -> io::Result<()> {
    loop {
        let flags = reader.read_u8().await?;
        let length = if flags & LONG == 0 {
            reader.read_u8().await?.into()
        } else {
            reader.read_u64().await?
        };
        if length > LONGEST_FRAME {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut body = vec![0; length as usize];
        reader.read_exact(&mut body).await?;
        if flags & COMMAND == 0 {
            heard.send(body.into()).await.map_err(io::Error::other)?;
        }
    }
}

/// Greets each subscription, so that a client knows when it can no longer miss a message.
async fn speak(
    mut writer: impl AsyncWrite + Unpin,
    wire: &Wire,
    mut events: mpsc::Receiver<Bytes>,
    mut published: broadcast::Receiver<ZmqMessage>,
) -> io::Result<()> {
    let mut topics: Vec<Bytes> = Vec::new();
    loop {
        let message = tokio::select! {
            Some(event) = events.recv() => match event.split_first() {
                Some((1, topic)) => {
                    topics.push(event.slice(1..));
                    let content = json!({"subscription": String::from_utf8_lossy(topic)});
                    wire.write(&[event.slice(1..)], &Request::default(), "iopub_welcome", &content)
                }
                Some((0, topic)) => {
                    topics.retain(|other| other != topic);
                    continue;
                }
                _ => continue,
            },
            message = published.recv() => match message {
                Ok(message) => message,
                Err(RecvError::Lagged(_)) => continue,
                Err(RecvError::Closed) => return Ok(()),
            },
        };
        let frames = message.into_vec();
        if topics.iter().any(|topic| frames[0].starts_with(topic)) {
            for (index, frame) in frames.iter().enumerate() {
                write_frame(&mut writer, if index + 1 < frames.len() { MORE } else { 0 }, frame)
                    .await?;
            }
            writer.flush().await?;
        }
    }
}

async fn write_frame(
    writer: &mut (impl AsyncWrite + Unpin),
    flags: u8,
    body: &[u8],
) -> io::Result<()> {
    match u8::try_from(body.len()) {
        Ok(length) => writer.write_all(&[flags, length]).await?,
        Err(_) => {
            writer.write_u8(flags | LONG).await?;
            writer.write_u64(body.len() as u64).await?;
        }
    }
    writer.write_all(body).await
}
