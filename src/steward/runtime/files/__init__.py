"""Records by mail.

`hearing` finds a mail's files, or its answer about one, and `deciding` turns that into actions.
`loading` reads and stores a file, and `questions` words what it leaves open.
"""
