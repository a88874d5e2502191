"""Says who gets mail because of an action, by what has become of that mail."""

from collections.abc import Mapping, Sequence

from steward.core import stored
from steward.core.settings import Mode
from steward.core.wording import listed
from steward.mail.compose import Outgoing
from steward.store.outbox import Effect, EffectKind, EffectStatus


def of_mail(
    caused: Sequence[Effect],
    names: Mapping[str, tuple[str, str]],
    pending: str = "Mail to {} is waiting to leave.",
) -> str:
    told: dict[str, dict[str, None]] = {}
    for effect in (one for one in caused if one.kind == EffectKind.MAIL):
        for who in stored.load(effect.payload, [Outgoing]).to:
            told.setdefault(_fate(effect) or pending, {})[names.get(who, (who, ""))[0]] = None
    return " ".join(fate.format(listed(list(people))) for fate, people in told.items())


def _fate(effect: Effect) -> str | None:
    if effect.mode == Mode.SHADOW:
        return "In shadow nothing is sent. Mail would have gone to {}."
    if effect.status == EffectStatus.DONE:
        return "Mail has gone to {}."
    return None if effect.status == EffectStatus.PENDING else "Mail may not have reached {}."
