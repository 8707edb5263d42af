//! The shell channel: every request gets a reply, between "busy" and "idle".

use serde_json::{Value, json};

use super::wire::Request;
use super::{Kernel, info, sockets};
use crate::notebook::{ipynb, is_command};
use crate::script::Completeness;

impl Kernel {
    /// `is_aborted` is for a request that was waiting when a cell failed.
    pub(super) fn serve(&mut self, request: &Request, is_aborted: bool) {
        self.link.publisher.status(request, "busy");
        let mut content = match request.kind() {
            "execute_request" if is_aborted => {
                json!({"status": "aborted", "execution_count": self.history.count()})
            }
            "execute_request" => self.execute(request),
            "kernel_info_request" => info(self.console.lang()),
            "complete_request" => self.complete(request),
            "inspect_request" => self.inspect(request),
            "is_complete_request" => self.is_complete(request.text("code")),
            "history_request" => self.history.reply(request),
            "comm_info_request" => json!({"status": "ok", "comms": {}}),
            "shutdown_request" => sockets::shut_down(request, &self.link.publisher),
            "comm_open" => {
                self.link.publisher.publish(
                    request,
                    "comm_close",
                    &json!({"comm_id": request.content["comm_id"], "data": {}}),
                );
                Value::Null
            }
            _ => request.unsupported(),
        };
        // These are taken before the reply goes out, or a cell sent in answer to it would be aborted too.
        let has_failed = request.kind() == "execute_request" && content["status"] == "error";
        let stops =
            has_failed && request.flag("stop_on_error", true) && !request.flag("silent", false);
        let waiting: Vec<Request> = if stops { self.waiting_requests() } else { Vec::new() };
        if let Some(kind) = request.reply_kind() {
            self.link.shell.send(request, &kind, &content.take());
        }
        self.link.publisher.status(request, "idle");
        for request in &waiting {
            self.serve(request, true);
        }
    }

    /// "Run all" sends its cells one by one, and a cell can fail before the next has arrived.
    fn waiting_requests(&self) -> Vec<Request> {
        std::iter::from_fn(|| {
            self.link.requests.recv_timeout(std::time::Duration::from_millis(30)).ok()
        })
        .take(10_000)
        .collect()
    }

    fn complete(&self, request: &Request) -> Value {
        let (code, cursor) = (request.text("code"), cursor(request));
        let completion = self.session.complete(code, cursor);
        let [start, end] = [completion.start, cursor].map(|offset| code[..offset].chars().count());
        json!({"status": "ok", "matches": completion.candidates, "cursor_start": start, "cursor_end": end, "metadata": {}})
    }

    fn inspect(&self, request: &Request) -> Value {
        let help = self.session.help_at(request.text("code"), cursor(request));
        json!({"status": "ok", "found": help.is_some(), "data": help.as_ref().map(|view| ipynb::bundle(&view.into())).unwrap_or_default(), "metadata": {}})
    }

    fn is_complete(&self, code: &str) -> Value {
        match self.session.is_complete(code) {
            _ if is_command(code) => json!({"status": "complete"}),
            Completeness::Complete => json!({"status": "complete"}),
            Completeness::Incomplete => json!({"status": "incomplete", "indent": "    "}),
            Completeness::Invalid => json!({"status": "invalid"}),
        }
    }
}

/// The cursor as a byte offset. The protocol counts code points.
fn cursor(request: &Request) -> usize {
    let (code, points) = (request.text("code"), request.content["cursor_pos"].as_u64());
    points
        .and_then(|points| code.char_indices().nth(usize::try_from(points).ok()?))
        .map_or(code.len(), |(offset, _)| offset)
}
