"""The commands and their options. Each loads what it needs when it runs, so `--help` is quick.

docs/commands.md is written from their docstrings, in Markdown.
"""
