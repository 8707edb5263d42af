"""The kernel under real Jupyter clients. MIYAMA names the program to test."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import jupyter_kernel_test
import nbformat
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
                code = [cell for cell in notebook.cells if cell.cell_type == "code"]
                self.assertTrue(all(cell.outputs for cell in code))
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
