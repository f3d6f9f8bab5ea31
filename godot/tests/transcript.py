"""Judges what Godot printed. Its exit status says nothing about script errors, so this must.

A test announces each error or warning that it wants with "EXPECT text". Any other is a fault, and
so is one that was announced and had not come by the next "TEST" line.
"""

import re
import sys

SKIPPED = 77
PROBLEM = re.compile(r"(SCRIPT |USER |SHADER )?(ERROR|WARNING): |handle_crash: ")
COLOR = re.compile(r"\x1b\[[0-9;]*m")

# What the engine says of a machine with no graphics card or sound.
HARMLESS = ["Could not set V-Sync mode", "XOpenIM failed", "XCreateIC couldn't create"]


def faults_in(output):
    faults = []
    expected = []
    test = "start"
    has_finished = False
    for line in COLOR.sub("", output).splitlines():
        if line.startswith("TEST ") or line == "FINISHED":
            faults += [f"{test}: no error said {text!r}" for text in expected]
            expected = []
            test = line.removeprefix("TEST ")
            has_finished = line == "FINISHED"
        elif line.startswith("EXPECT "):
            expected.append(line.removeprefix("EXPECT "))
        elif line.startswith("FAIL "):
            faults.append(f"{test}: {line}")
        elif PROBLEM.match(line) and not any(text in line for text in HARMLESS):
            if expected and expected[0] in line:
                expected.pop(0)
            else:
                faults.append(f"{test}: {line}")
    if not has_finished:
        faults.append(f"{test}: it never finished")
    return faults


def require(result, finishes=True):
    """Returns what it printed, or ends this test as failed or skipped."""
    output = result.stdout if finishes else result.stdout + "\nFINISHED"
    faults = faults_in(output)
    if result.returncode != 0:
        faults.append(f"exit status {result.returncode}")
    if faults:
        sys.exit("\n".join([result.stdout, "Faults:", *faults]))
    lines = [line for line in output.splitlines() if line.startswith(("TEST", "SKIP"))]
    print(*lines, sep="\n")
    if any(line.startswith("SKIP") for line in lines):
        sys.exit(SKIPPED)
    return output
