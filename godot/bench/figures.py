"""Reads what a benchmark in Godot has printed, and prints it for people or for scripts."""

import json
import subprocess
import sys

RESULT_PREFIX = "FIGURES "


def require(result: subprocess.CompletedProcess[str], step: str) -> str:
    if result.returncode != 0 or "SCRIPT ERROR" in result.stdout:
        sys.exit(f"{result.stdout}\nThe benchmark's {step} failed.")
    return result.stdout


def read_figures(output: str) -> dict[str, float]:
    line = next(line for line in output.splitlines() if line.startswith(RESULT_PREFIX))
    figures: dict[str, float] = json.loads(line.removeprefix(RESULT_PREFIX))
    return figures


def print_figures(figures: dict[str, float], as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures))
    else:
        for name, figure in figures.items():
            print(f"{name:<44}{figure:>10.2f}")
