//! The Jupyter protocol, spoken over local sockets in a temporary folder.

use std::process::Child;
use std::time::Duration;

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use zeromq::{
    DealerSocket, ReqSocket, Socket, SocketOptions, SocketRecv, SocketSend, SubSocket, ZmqMessage,
};

use crate::support::{Desk, program};

const KEY: &str = "secret";

struct Client {
    process: Child,
    shell: DealerSocket,
    control: DealerSocket,
    stdin: DealerSocket,
    iopub: SubSocket,
    heartbeat: ReqSocket,
    _desk: Desk,
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn signed(key: &str, kind: &str, content: &str) -> ZmqMessage {
    let parts = [
        json!({"msg_id": "id", "msg_type": kind}).to_string(),
        "{}".into(),
        "{}".into(),
        content.into(),
    ];
    let mac =
        Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap().chain_update(parts.concat());
    let signature = mac.finalize().into_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    let frames = ["<IDS|MSG>".to_owned(), signature].into_iter().chain(parts).map(Bytes::from);
    frames.collect::<Vec<_>>().try_into().unwrap()
}

async fn send(socket: &mut DealerSocket, kind: &str, content: Value) {
    socket.send(signed(KEY, kind, &content.to_string())).await.unwrap();
}

/// The next message's type and content.
async fn receive(socket: &mut impl SocketRecv) -> (String, Value) {
    let frames = tokio::time::timeout(Duration::from_secs(60), socket.recv())
        .await
        .unwrap()
        .unwrap()
        .into_vec();
    let part = |from_end: usize| {
        serde_json::from_slice::<Value>(&frames[frames.len() - from_end]).unwrap()
    };
    (part(4)["msg_type"].as_str().unwrap().to_owned(), part(1))
}

impl Client {
    async fn start() -> Self {
        let desk = Desk::new();
        let base = desk.0.path().join("k").display().to_string();
        let connection = json!({
            "transport": "ipc", "ip": base, "key": KEY, "signature_scheme": "hmac-sha256",
            "shell_port": 1, "control_port": 2, "stdin_port": 3, "hb_port": 4, "iopub_port": 5,
        });
        desk.write("c.json", connection.to_string());
        let process = program(desk.0.path()).args(["kernel", "start", "c.json"]).spawn().unwrap();
        let dealer = || {
            let mut options = SocketOptions::default();
            options.peer_identity(b"client".to_vec().try_into().unwrap());
            DealerSocket::with_options(options)
        };
        let (iopub, heartbeat) = (SubSocket::new(), ReqSocket::new());
        let mut client = Self {
            process,
            shell: dealer(),
            control: dealer(),
            stdin: dealer(),
            iopub,
            heartbeat,
            _desk: desk,
        };
        while !std::path::Path::new(&format!("{base}-5")).exists() {
            assert!(client.process.try_wait().unwrap().is_none());
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let at = |port| format!("ipc://{base}-{port}");
        client.shell.connect(&at(1)).await.unwrap();
        client.control.connect(&at(2)).await.unwrap();
        client.stdin.connect(&at(3)).await.unwrap();
        client.heartbeat.connect(&at(4)).await.unwrap();
        client.iopub.connect(&at(5)).await.unwrap();
        client.iopub.subscribe("").await.unwrap();
        while receive(&mut client.iopub).await.0 != "iopub_welcome" {}
        client
    }

    /// What is published up to the next "idle", less the statuses.
    async fn published(&mut self) -> Vec<(String, Value)> {
        let mut messages = Vec::new();
        loop {
            match receive(&mut self.iopub).await {
                (_, content) if content["execution_state"] == "idle" => return messages,
                (kind, _) if kind == "status" => {}
                message => messages.push(message),
            }
        }
    }

    async fn ask(&mut self, kind: &str, content: Value) -> (Value, Vec<(String, Value)>) {
        send(&mut self.shell, kind, content).await;
        let (reply_kind, reply) = receive(&mut self.shell).await;
        assert_eq!(reply_kind, kind.replace("request", "reply"));
        (reply, self.published().await)
    }
}

fn kinds(messages: &[(String, Value)]) -> Vec<&str> {
    messages.iter().map(|(kind, _)| &**kind).collect()
}

#[tokio::test]
async fn a_cell_streams_displays_and_is_counted() {
    let mut client = Client::start().await;
    let code = "let a = 2; print(a); show(draw(a)); table([[a]])";
    let (reply, out) = client
        .ask(
            "execute_request",
            json!({"code": code, "user_expressions": {"x": "a + 1", "y": "zz"}}),
        )
        .await;
    assert_eq!(kinds(&out), ["execute_input", "stream", "display_data", "execute_result"]);
    assert!(
        out[2].1["data"]["image/svg+xml"].is_string() && out[3].1["data"]["text/html"].is_string()
    );
    assert_eq!(reply["user_expressions"]["x"]["data"]["text/plain"], "3");
    assert_eq!(reply["user_expressions"]["y"]["status"], "error");

    let (reply, out) =
        client.ask("execute_request", json!({"code": "print(a); a", "silent": true})).await;
    assert!(out.is_empty() && reply["execution_count"] == 1);
    let (reply, _) =
        client.ask("execute_request", json!({"code": "a", "store_history": false})).await;
    assert_eq!(reply["execution_count"], 1);
    let (reply, _) = client.ask("history_request", json!({"hist_access_type": "tail"})).await;
    assert_eq!(reply["history"], json!([[1, 1, code]]));
    let (reply, _) = client
        .ask("complete_request", json!({"code": "\"🗻\" + xor_s + 1", "cursor_pos": 11}))
        .await;
    assert_eq!([&reply["matches"], &reply["cursor_start"]], [&json!(["xor_sum"]), &json!(6)]);
}

#[tokio::test]
async fn bad_messages_are_dropped_and_every_request_is_answered() {
    let mut client = Client::start().await;
    client
        .shell
        .send(signed("wrong", "execute_request", r#"{"code": "let forged = 1"}"#))
        .await
        .unwrap();
    client.shell.send("garbage".into()).await.unwrap();
    client.shell.send("<IDS|MSG>".into()).await.unwrap();
    assert_eq!(client.ask("execute_request", json!({"code": "forged"})).await.0["status"], "error");
    for kind in ["execute", "complete", "inspect", "history", "comm_info", "kernel_info"] {
        assert_eq!(
            client.ask(&format!("{kind}_request"), json!([7])).await.0["status"],
            "ok",
            "{kind}"
        );
    }
    assert_eq!(client.ask("new_request", json!({})).await.0["status"], "error");
}

#[tokio::test]
async fn an_interrupt_stops_endless_printing_and_aborts_what_was_waiting() {
    let mut client = Client::start().await;
    for code in ["let kept = 7; loop { print(1); for i in 0..1000 {} }", "kept = 0"] {
        send(&mut client.shell, "execute_request", json!({"code": code})).await;
    }
    while receive(&mut client.iopub).await.0 != "stream" {}
    client.heartbeat.send("ping".into()).await.unwrap();
    assert_eq!(String::try_from(client.heartbeat.recv().await.unwrap()).unwrap(), "ping");
    send(&mut client.control, "interrupt_request", json!({})).await;
    assert_eq!(receive(&mut client.control).await.0, "interrupt_reply");
    assert_eq!(receive(&mut client.shell).await.1["ename"], "Interrupted");
    assert_eq!(receive(&mut client.shell).await.1["status"], "aborted");
    send(&mut client.shell, "execute_request", json!({"code": "assert_eq(kept, 7)"})).await;
    assert_eq!(receive(&mut client.shell).await.1["status"], "ok");
}

#[tokio::test]
async fn a_game_asks_for_moves_and_shutdown_ends_a_busy_kernel() {
    let mut client = Client::start().await;
    send(&mut client.shell, "execute_request", json!({"code": ":play 0,3"})).await;
    assert_eq!(receive(&mut client.stdin).await.0, "input_request");
    send(&mut client.stdin, "input_reply", json!({"value": "B 3"})).await;
    assert_eq!(receive(&mut client.shell).await.1["status"], "ok");
    assert!(format!("{:?}", client.published().await).contains("You win!"));
    let (reply, _) =
        client.ask("execute_request", json!({"code": ":play", "allow_stdin": false})).await;
    assert_eq!(reply["status"], "error");

    send(&mut client.shell, "execute_request", json!({"code": "loop {}"})).await;
    send(&mut client.control, "shutdown_request", json!({"restart": true})).await;
    assert_eq!(receive(&mut client.control).await.1["restart"], true);
    assert!(client.process.wait().unwrap().success());
}
