"""Files of records that come by mail, on either desk.

A mail's files are one `taking` matter, whose calls read and store them. Where a file needs a person
first, it opens a matter of `asking`. `reports` notices when a scheduled one stops coming.
"""
