"""Runs each job on standard input as `afad` in a process of its own, importing only once."""

import gc
import json
import os
import resource  # noqa: F401 (for the jobs)
import sys

import chardet  # noqa: F401
import typer.rich_utils  # noqa: F401

import afad.learning.corrections
import afad.web.server
import lexicon_db.user  # noqa: F401

if __name__ == "__main__":
    from afad.cli import application, main

    application([])
    afad.Diacritizer().analyze("\N{ARABIC LETTER LAM}" * 2)
    gc.freeze()  # or each child would spend most of its time on exiting
    for folder, command, setting in map(json.loads, sys.stdin):
        if not (child := os.fork()):
            os.chdir(folder)
            os.dup2(os.open("stdin", os.O_RDONLY), 0)
            for descriptor, name in enumerate(["stdout", "stderr"], 1):
                os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
            sys.stdin = os.fdopen(0, closefd=False)
            exec(setting)
            sys.argv[1:] = [os.fsdecode(x.encode()) for x in command.split()]
            main()
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
