//! `miyama kernel install`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::wire::VERSION;
use crate::cli::console::Console;
use crate::cli::{Status, files};
use crate::notebook::ipynb::KERNEL;
use crate::view::{Diagnostic, text};

/// `options` are passed to the kernel each time that it starts.
pub(crate) fn run(
    console: &Console,
    prefix: Option<&Path>,
    options: &[String],
) -> Result<Status, Diagnostic> {
    let data = prefix
        .map(|prefix| prefix.join("share").join("jupyter"))
        .or_else(user_folder)
        .ok_or_else(|| {
            Diagnostic::new(text!(
                "cannot find your home folder",
                "ホームフォルダーが見つかりません"
            ))
            .hint(text!(
                "Say where to install with --prefix DIR.",
                "--prefix DIR で場所を指定してください。"
            ))
        })?;
    let file = data.join("kernels").join(KERNEL).join("kernel.json");
    let install = || {
        let program = std::env::current_exe()?.to_string_lossy().into_owned();
        let argv =
            [&[program][..], options, &["kernel", "start", "{connection_file}"].map(String::from)]
                .concat();
        let spec = json!({
            "argv": argv, "display_name": "Miyama", "language": "rhai", "interrupt_mode": "message",
            "kernel_protocol_version": VERSION, "metadata": {"debugger": false},
        });
        std::fs::create_dir_all(file.with_file_name(""))?;
        files::replace(&file, format!("{spec:#}\n"))
    };
    install().map_err(|error| files::cannot_write(&file, &error))?;
    let file = file.display();
    console.line(
        text!(
            "Wrote {file}. In Jupyter, choose the kernel Miyama.",
            "{file} を作りました。Jupyter でカーネル「Miyama」を選んでください。"
        )
        .get(console.lang()),
    );
    Ok(Status::Success)
}

/// What `jupyter --data-dir` prints.
fn user_folder() -> Option<PathBuf> {
    let chosen =
        std::env::var_os("JUPYTER_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| match std::env::consts::OS {
        "macos" => Some(dirs::home_dir()?.join("Library").join("Jupyter")),
        _ => Some(dirs::data_dir()?.join("jupyter")),
    })
}
