"""The kernel under real Jupyter clients. MIYAMA names the program to test."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import jupyter_kernel_test
import nbformat
import pexpect
import zmq
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

FOLDER = tempfile.TemporaryDirectory()
ROOT = Path(FOLDER.name)


def miyama(*arguments):
    subprocess.run([os.environ["MIYAMA"], *arguments], check=True, capture_output=True)


def setUpModule():
    os.environ["JUPYTER_PATH"] = str(ROOT / "share" / "jupyter")
    os.environ["JUPYTER_RUNTIME_DIR"] = str(ROOT / "runtime")
    miyama("kernel", "install", "--prefix", ROOT, "--lang", "en")


def tearDownModule():
    FOLDER.cleanup()


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "miyama"
    language_name = "rhai"
    file_extension = ".rhai"
    code_hello_world = 'print("hello, world")'
    completion_samples = ({"text": "xor_s", "matches": {"xor_sum"}},)
    complete_code_samples = ("1", "fn f() { 1 }", ":vars")
    incomplete_code_samples = ("fn f() {", "(1,")
    invalid_code_samples = ("1 2",)
    code_generate_error = "1 / 0"
    code_execute_result = (
        {"code": "xor_sum(4, 3, 6)", "result": "1"},
        {"code": "children_move(1, 5, 9)", "result": "(1,5,4)"},
    )
    code_display_data = (
        {"code": "show(draw((1,2)))", "mime": "image/svg+xml"},
        {"code": "show(table([[1]]))", "mime": "text/html"},
    )
    code_history_pattern = "xor_s*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "xor_sum"


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "miyama"
    support_iopub_welcome = True


class Programs(unittest.TestCase):
    def test_jupyter_run_runs_a_script(self):
        script = ROOT / "run.rhai"
        script.write_text("print(xor_sum(4, 3, 6))")
        command = [sys.executable, "-m", "jupyter", "run", "--kernel", "miyama", script]
        printed = subprocess.check_output(command, text=True, timeout=60)
        self.assertEqual(printed.strip(), "1")

    def test_exit_and_quit_leave_the_console(self):
        for word in ("exit", "quit"):
            with self.subTest(word):
                arguments = [
                    "-m",
                    "jupyter_console",
                    "--kernel",
                    "miyama",
                    "--simple-prompt",
                ]
                console = pexpect.spawn(sys.executable, arguments, timeout=60)
                self.addCleanup(console.close)
                console.expect_exact("In [1]")
                console.sendline(word)
                console.expect(pexpect.EOF)


class AwkwardClients(unittest.TestCase):
    def setUp(self):
        self.manager, self.client = start_new_kernel(kernel_name="miyama")
        self.addCleanup(self.manager.shutdown_kernel, now=True)
        self.addCleanup(self.client.stop_channels)

    def reply(self, code):
        return self.client.execute(code, reply=True, timeout=30)["content"]

    def test_an_interrupt_straight_after_a_cell_stops_it(self):
        for _ in range(20):
            self.client.execute("loop {}")
            self.manager.interrupt_kernel()
            reply = self.client.get_shell_msg(timeout=30)["content"]
            self.assertEqual(reply["ename"], "Interrupted")

    def test_a_signal_straight_after_a_cell_stops_it(self):
        for _ in range(20):
            self.client.execute("loop {}")
            self.manager.signal_kernel(signal.SIGINT)
            reply = self.client.get_shell_msg(timeout=30)["content"]
            self.assertEqual(reply["ename"], "Interrupted")

    def test_a_signal_with_nothing_to_stop_spares_the_next_cell(self):
        self.manager.signal_kernel(signal.SIGINT)
        # A signal has no reply to wait for.
        time.sleep(1)
        self.assertEqual(self.reply("1")["status"], "ok")

    def test_an_interrupt_with_nothing_to_stop_spares_the_next_cell(self):
        for _ in range(20):
            self.manager.interrupt_kernel()
            self.assertEqual(self.reply("1")["status"], "ok")

    def test_half_a_surrogate_pair_is_an_error(self):
        self.client.session.pack = lambda part: json.dumps(part, default=str).encode()
        self.assertIn("broken character", self.reply('"\ud83d"')["evalue"])

    def test_a_client_that_stops_reading_holds_up_nobody(self):
        deaf = zmq.Context.instance().socket(zmq.SUB)
        self.addCleanup(deaf.close, linger=0)
        deaf.rcvhwm, deaf.rcvbuf = 1, 1024
        deaf.subscribe(b"")
        deaf.connect(f"tcp://{self.manager.ip}:{self.manager.iopub_port}")
        deaf.recv_multipart()
        outputs = []
        for _ in range(30):
            code = 'let s = "x"; for i in 0..20 { s += s; } print(s)'
            self.client.execute_interactive(
                code, output_hook=outputs.append, timeout=30
            )
        self.assertEqual(sum(o["msg_type"] == "stream" for o in outputs), 30)


class Notebooks(unittest.TestCase):
    def test_every_report_notebook_runs(self):
        miyama("init", ROOT / "lessons", "--notebooks")
        paths = sorted((ROOT / "lessons" / "report").glob("*.ipynb"))
        self.assertGreaterEqual(len(paths), 12)
        for path in paths:
            with self.subTest(path.name):
                notebook = nbformat.read(path, as_version=4)
                nbformat.validate(notebook)
                NotebookClient(notebook, timeout=120).execute()
                for cell in notebook.cells:
                    is_check = cell.metadata.get("jupyter", {}).get("source_hidden")
                    if cell.cell_type == "code" and cell.source and not is_check:
                        self.assertTrue(cell.outputs, cell.source)
                # What Jupyter saves, Miyama runs.
                nbformat.write(notebook, path)
                miyama("run", path)

    def test_an_export_with_outputs_is_valid(self):
        script, exported = ROOT / "a.rhai", ROOT / "a.ipynb"
        script.write_text(
            "print(1); show(draw(2)); 3\n// %% [raw]\n// r\n// %%\n1 / 0\n"
        )
        miyama("export", script, "-o", exported)
        notebook = nbformat.read(exported, as_version=4)
        nbformat.validate(notebook)
        kinds = [o.output_type for c in notebook.cells for o in c.get("outputs", [])]
        self.assertEqual(kinds, ["stream", "display_data", "execute_result", "error"])
