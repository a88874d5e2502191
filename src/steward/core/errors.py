"""The ways things go wrong, by what should happen next."""


class BadInput(Exception):
    """A wrong call, setting or file. The message is one line naming the place and the cure."""


class TryLater(Exception):
    """An outside service did nothing, for a reason that may pass or that a person can mend."""


class InDoubt(TryLater):
    """An outside service may or may not have done what was asked."""


class Refused(Exception):
    """An outside service did nothing, and asking again will not change that."""
