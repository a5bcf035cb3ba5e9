#!/bin/sh
# DVC's experiments need a git repository with a commit, a name and an email.
# This supplies what is missing, for this repository only.
set -eu

if [ ! -e .git ]; then
  git init --quiet
  echo "Made this folder a git repository, which DVC needs."
fi
supply() {
  if [ -z "$(git config "$1" || true)" ]; then
    git config --local "$1" "$2"
    echo "Set git's $1 to '$2' for this repository only, as DVC's experiments need one."
  fi
}
supply user.name "claimseek user"
supply user.email "user@claimseek.invalid"
if ! git rev-parse --quiet --verify HEAD >/dev/null; then
  # As ignore rules, the list also binds DVC, which adds files to its experiments by itself.
  mkdir -p "$(git rev-parse --git-path info)"
  cat scripts/own_files.gitignore >>"$(git rev-parse --git-path info/exclude)"
  git read-tree --empty
  git add --all
  git commit --quiet --message "Start from claimseek"
  echo "Made a first commit of claimseek's code, with which DVC compares experiments."
  echo "Git ignores all other files here: see .git/info/exclude."
fi
