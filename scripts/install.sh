#!/bin/sh
# Creates .venv and installs the pinned packages, in the builds that suit this machine.
# An argument names one more extra.
set -eu

if [ ! -x .venv/bin/python ]; then
  for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
    if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
      "$python" -m venv .venv
      break
    fi
  done
fi
if [ ! -x .venv/bin/python ]; then
  echo "error: the pinned packages need Python 3.11 to 3.14; PYTHON=... can name one" >&2
  exit 2
fi

pip() { .venv/bin/python -m pip --disable-pip-version-check "$@"; }

build=cpu
if nvidia-smi -L 2>/dev/null | grep -q GPU; then
  build=gpu
fi

# On Linux, torch's default build brings several gigabytes of CUDA libraries.
if [ "$build" = cpu ] && [ "$(uname)" = Linux ]; then
  torch="$(grep '^torch==' constraints.txt)+cpu"
  pip install --quiet --no-deps "$torch" 2>/dev/null ||
    pip install --no-deps --retries 1 --index-url https://download.pytorch.org/whl/cpu "$torch" ||
    echo "The CPU build of torch could not be had: installing the default build." >&2
fi

# The two builds of FAISS share their files, so removing one breaks the other.
if pip show --quiet faiss-gpu 2>/dev/null; then
  pip uninstall --yes faiss-cpu faiss-gpu
fi

pip install --constraint constraints.txt --editable ".[pipeline,browser,ocr,ray,serve,dev${1:+,$1}]"

if [ "$build" = gpu ] && [ "$(uname -sm)" = "Linux x86_64" ]; then # faiss-gpu has no other build.
  pip uninstall --yes faiss-cpu
  pip install --constraint constraints.txt faiss-gpu
fi
