"""Drives libFuzzer campaigns; see docs/fuzzing.md."""
