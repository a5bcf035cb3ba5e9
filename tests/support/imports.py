"""The parts of the library that a stage's code can reach."""

import ast
from pathlib import Path

LIBRARY = Path("src/claimseek")
DECIDE_NO_RESULT = {"config", "blocks.py", "console.py", "errors.py", "process.py", "progress.py"}
WEIGHTS = {
    "evidence/cover/greedy.py": ["cover.json"],
    "evidence/retraction_kinds.py": ["retractions.npz"],
    "verdicts/reader.py": ["calibrations", "heads"],
}


def parts_imported(module):
    """Folders; but of a part whose settings alone are read, only that file."""
    files = {f.relative_to(LIBRARY) for f in _imported(module) if f.is_relative_to(LIBRARY)}
    used = {file.parts[0] for file in files if file.name != "settings.py"}
    parts = {f.parts[0] if f.parts[0] in used else f.as_posix() for f in files}
    parts |= {f"weights/{name}" for f in files for name in WEIGHTS.get(f.as_posix(), ())}
    return sorted(f"{LIBRARY}/{p}" for p in parts if p.partition("/")[0] not in DECIDE_NO_RESULT)


def _imported(module):
    files, unread = set(), _files_of(module)
    while unread:
        if (file := unread.pop()) not in files:
            files.add(file)
            for node in ast.walk(ast.parse(file.read_bytes())):
                unread += _named_by(node)
    return files


def _named_by(node):
    match node:
        case ast.ImportFrom(module, names):
            return _files_of(module, *(f"{module}.{alias.name}" for alias in names))
        case ast.Call(ast.Name("import_module"), [ast.JoinedStr([ast.Constant(package), _])]):
            return list(Path("src", *package.split(".")).glob("*.py"))
    return []


def _files_of(*modules):
    paths = (Path(root, m.replace(".", "/") + ".py") for root in ("src", "") for m in modules)
    return [path for path in paths if path.is_file()]
