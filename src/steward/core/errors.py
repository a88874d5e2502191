"""The kinds of error, which differ in what the caller should do next."""


class BadInput(Exception):
    """A call, setting or file is wrong. The one-line message says where, and how to fix it."""


class TryLater(Exception):
    """An outside service did nothing, for a reason that may pass or that a person can mend."""


class InDoubt(TryLater):
    """An outside service may or may not have done what was asked."""


class Refused(Exception):
    """An outside service did nothing, and asking again will not change that."""
