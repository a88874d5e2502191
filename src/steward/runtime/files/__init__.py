"""Imports records that come by mail.

`incoming` finds a mail's files, or its answer about one, and `deciding` turns that into actions.
`loading` reads and stores a file, and `questions` words what is ambiguous in it.
"""
