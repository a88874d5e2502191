"""Files of records that come by mail, on either desk.

`importing` has the matter that reads and stores a mail's files. If a file needs a person's answer
first, `questions` asks for it. `scheduled_reports` notices when a regular report stops coming.
"""
