//! The browser's front end: requests from the page in JSON, over a C ABI.
//!
//! The page runs one instance itself, for whatever runs no code, and one in each worker.
//! `web/src/engine/protocol.ts` describes the same requests from the other side.

mod assist;
mod browser;
mod contest;
mod documents;
mod duel;
mod outputs;
mod workbench;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use self::documents::{Format, Piece};
use self::workbench::Workbench;
use crate::allocator::CountingAllocator;
use crate::notebook::Shown;
use crate::script::Failure;
use crate::script::lab::{self, MatchResult};
use crate::view::{Lang, html};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static WORKBENCH: RefCell<Workbench> = RefCell::new(Workbench::new());
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Lessons {},
    Lesson {
        path: String,
    },
    /// The file's bytes follow the request.
    Read {
        name: String,
    },
    Write {
        format: Format,
        name: String,
        cells: Vec<Piece>,
        outputs: Vec<Option<Vec<Shown>>>,
    },
    Markdown {
        text: String,
    },
    Tokens {
        code: String,
    },
    Complete {
        code: String,
        cursor: usize,
    },
    Help {
        name: String,
    },
    HelpAt {
        code: String,
        cursor: usize,
    },
    Signature {
        code: String,
    },
    Seed {
        seed: u64,
    },
    Run {
        code: String,
        files: browser::Files,
    },
    Check {
        name: String,
        cells: Vec<Piece>,
        files: browser::Files,
    },
    Judge {
        path: String,
        cells: Vec<Piece>,
        files: browser::Files,
    },
    Duel {
        setup: duel::Setup,
        lines: Vec<String>,
    },
    /// The file's bytes follow the request.
    Entry {
        name: String,
    },
    Names {
        names: Vec<String>,
    },
    Contest(contest::Setup),
    Match {
        pair: [usize; 2],
    },
    Replay {
        pair: [usize; 2],
    },
    Standings {
        results: Vec<MatchResult>,
    },
}

/// Makes room for a request: a language tag, a line of JSON and any bytes, with a newline between.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Serves the request. The last message that it sends has `value` or `failure`.
#[unsafe(no_mangle)]
extern "C" fn handle() {
    let inbox = INBOX.take();
    let mut lines = inbox.splitn(3, |&byte| byte == b'\n');
    let [tag, request, bytes] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let lang = Lang::from_tag(&String::from_utf8_lossy(tag)).unwrap_or_default();
    let result = serde_json::from_slice(request)
        .map_err(|error| browser::bad_request(error).into())
        .and_then(|request| {
            WORKBENCH.with_borrow_mut(|workbench| {
                workbench.begin(lang);
                let result = serve(workbench, request, bytes, lang);
                workbench.browser.flush();
                result
            })
        });
    browser::send(&match result {
        Ok(value) => json!({ "value": value }),
        Err(failure) => json!({ "failure": outputs::error(&failure.into_error(lang)) }),
    });
}

fn serve(
    workbench: &mut Workbench,
    request: Request,
    bytes: &[u8],
    lang: Lang,
) -> Result<Value, Failure> {
    let session = &workbench.session;
    Ok(match request {
        Request::Lessons {} => documents::lessons(),
        Request::Lesson { path } => documents::lesson(&path),
        Request::Read { name } => documents::read(&name, bytes)?,
        Request::Write { format, name, cells, outputs } => {
            documents::write(format, &name, cells, &outputs, lang).into()
        }
        Request::Markdown { text } => html::from_markdown(&text).into(),
        Request::Tokens { code } => assist::tokens(&code),
        Request::Complete { code, cursor } => assist::complete(session, &code, cursor),
        Request::Help { name } => session.help(&name).map(|view| view.to_html()).into(),
        Request::HelpAt { code, cursor } => assist::help_at(session, &code, cursor),
        Request::Signature { code } => session.signature_hint(&code).into(),
        Request::Seed { seed } => workbench.reset(Some(seed)),
        Request::Run { code, files } => workbench.with(files).run(&code)?,
        Request::Check { name, cells, files } => workbench.with(files).check(&name, cells)?,
        Request::Judge { path, cells, files } => workbench.with(files).judge(&path, cells)?,
        Request::Duel { setup, lines } => duel::hear(workbench, setup, &lines)?,
        Request::Entry { name } => contest::entry(&name, bytes),
        Request::Names { names } => lab::numbered(names).into(),
        Request::Contest(setup) => contest::open(workbench, setup)?,
        Request::Match { pair } => workbench.hall()?.play(pair)?,
        Request::Replay { pair } => workbench.hall()?.replay(pair, lang)?,
        Request::Standings { results } => workbench.hall()?.standings(results, lang),
    })
}
