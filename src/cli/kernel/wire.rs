//! Messages as frames, with their signatures.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Instant, SystemTime};

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use zeromq::ZmqMessage;

pub(super) const VERSION: &str = "5.5";
const DELIMITER: &[u8] = b"<IDS|MSG>";

/// A message from a client. Any field of its content may be missing.
#[derive(Clone, Default)]
pub(super) struct Request {
    pub(super) identities: Vec<Bytes>,
    pub(super) header: Value,
    pub(super) content: Value,
    /// Whether the content is not text and JSON, as when it holds half of a surrogate pair.
    pub(super) is_unreadable: bool,
    pub(super) arrived: Option<Instant>,
}

impl Request {
    pub(super) fn kind(&self) -> &str {
        self.header["msg_type"].as_str().unwrap_or_default()
    }

    /// The type of its reply, if it is a request.
    pub(super) fn reply_kind(&self) -> Option<String> {
        self.kind().strip_suffix("_request").map(|name| format!("{name}_reply"))
    }

    pub(super) fn text(&self, field: &str) -> &str {
        self.content[field].as_str().unwrap_or_default()
    }

    pub(super) fn flag(&self, field: &str, default: bool) -> bool {
        self.content[field].as_bool().unwrap_or(default)
    }

    /// When its client says that it was sent.
    pub(super) fn date(&self) -> Option<SystemTime> {
        humantime::parse_rfc3339_weak(self.header["date"].as_str()?).ok()
    }

    /// The content of the reply to a request that we do not know.
    pub(super) fn unsupported(&self) -> Value {
        json!({"status": "error", "ename": "UnsupportedRequest", "evalue": self.kind(), "traceback": []})
    }
}

pub(super) struct Wire {
    /// An empty key means that nothing is signed.
    key: Option<Hmac<Sha256>>,
    session: String,
    sent: AtomicU64,
}

impl Wire {
    pub(super) fn new(key: &str) -> Self {
        Self {
            key: Hmac::new_from_slice(key.as_bytes()).ok().filter(|_| !key.is_empty()),
            session: format!("{:016x}", RandomState::new().hash_one(std::process::id())),
            sent: AtomicU64::new(0),
        }
    }

    fn mac(&self, parts: &[Bytes]) -> Option<Hmac<Sha256>> {
        self.key.clone().map(|mac| parts.iter().fold(mac, |mac, part| mac.chain_update(part)))
    }

    /// `None` for a message that is malformed or wrongly signed.
    pub(super) fn read(&self, message: ZmqMessage) -> Option<Request> {
        let frames = message.into_vec();
        let (identities, rest) =
            frames.split_at(frames.iter().position(|frame| frame == DELIMITER)?);
        let (signature, parts) = (rest.get(1)?, rest.get(2..6)?);
        if let Some(mac) = self.mac(parts) {
            let byte = |pair: &[u8]| u8::from_str_radix(std::str::from_utf8(pair).ok()?, 16).ok();
            mac.verify_slice(&signature.chunks(2).map(byte).collect::<Option<Vec<u8>>>()?).ok()?;
        }
        let header = serde_json::from_slice(&parts[0]).ok().filter(Value::is_object)?;
        let content = serde_json::from_slice(&parts[3]);
        Some(Request {
            identities: identities.to_vec(),
            header,
            is_unreadable: content.is_err(),
            content: content.unwrap_or_default(),
            arrived: Some(Instant::now()),
        })
    }

    /// A message to `route`, which is a client's identities or a topic.
    pub(super) fn write(
        &self,
        route: &[Bytes],
        parent: &Request,
        kind: &str,
        content: &Value,
    ) -> ZmqMessage {
        let header = json!({
            "msg_id": format!("{}_{}", self.session, self.sent.fetch_add(1, Ordering::Relaxed)),
            "session": self.session,
            "username": "miyama",
            "date": humantime::format_rfc3339_micros(SystemTime::now()).to_string(),
            "msg_type": kind,
            "version": VERSION,
        });
        let parent =
            if parent.header.is_object() { parent.header.to_string() } else { "{}".to_owned() };
        let parts =
            [header.to_string(), parent, "{}".to_owned(), content.to_string()].map(Bytes::from);
        let digest = self.mac(&parts).map(|mac| mac.finalize().into_bytes());
        let signature: String =
            digest.into_iter().flatten().map(|byte| format!("{byte:02x}")).collect();
        let frames = [route, &[Bytes::from_static(DELIMITER), signature.into()], &parts].concat();
        ZmqMessage::try_from(frames).expect("there are frames")
    }
}
