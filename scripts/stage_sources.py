"""`make deps`: write into `dvc.yaml` the source files that each stage imports."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from stages._shell import run

_SOURCE_ROOTS = (Path("src"), Path())
_DATA = re.compile(r'Path\(__file__\)\.with_name\("([\w.]+)"\)')
_STAGE = re.compile(r"(python -m (stages\.\w+)\n(?:.*\n)*?    deps:\n)((?:      - .*\n)*)")


def imported_sources(module: str) -> list[str]:
    """The project's files that running a module can import.

    A package whose modules are chosen by name counts as a whole, and is given as its folder.
    """
    files: set[Path] = set()
    folders: set[Path] = set()
    unread = [Path("stages/__init__.py"), *_files_of(module)]
    while unread:
        if (file := unread.pop()) in files:
            continue
        files.add(file)
        for node in ast.walk(ast.parse(file.read_bytes())):
            unread += [path for name in _imported_names(node) for path in _files_of(name)]
            if folder := _package_imported_by_name(node):
                folders.add(folder)
                unread += folder.glob("*.py")
    paths = folders | {file for file in files if file.parent not in folders}
    paths |= {data for file in files for data in _data_beside(file)}
    return sorted((path.as_posix() for path in paths), key=lambda p: (p.startswith("src/"), p))


def is_source(dependency: str) -> bool:
    """Whether a stage's dependency is code."""
    return dependency.startswith(("src/", "stages/"))


def _files_of(module: str) -> Iterator[Path]:
    """A package's `__init__.py` is left out: a test holds that it imports nothing of ours."""
    paths = (root.joinpath(*module.split(".")).with_suffix(".py") for root in _SOURCE_ROOTS)
    return (path for path in paths if path.is_file())


def _data_beside(file: Path) -> list[Path]:
    """What a module reads from the package, which is as much a part of it as its code."""
    return [file.with_name(name) for name in _DATA.findall(file.read_text("utf-8"))]


def _imported_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return []


def _package_imported_by_name(node: ast.AST) -> Path | None:
    match node:
        case ast.Call(ast.Name("import_module"), [ast.JoinedStr([ast.Constant(str(package)), _])]):
            return Path("src", *package.split("."))
    return None


def main(pipeline: Path = Path("dvc.yaml")) -> None:
    """Replace the source files among each stage's `deps`, and leave all else as it is."""

    def with_sources(stage: re.Match[str]) -> str:
        declared = [line.removeprefix("      - ") for line in stage[3].splitlines()]
        data = [dependency for dependency in declared if not is_source(dependency)]
        return stage[1] + "".join(f"      - {path}\n" for path in data + imported_sources(stage[2]))

    pipeline.write_bytes(_STAGE.sub(with_sources, pipeline.read_text("utf-8")).encode())


if __name__ == "__main__":
    run(main)
