"""Finds the resident behind a portal's mail, and their lease."""

from dataclasses import dataclass, replace

from steward.core.desk import Incoming
from steward.core.matters import View
from steward.core.screen import is_among
from steward.desks.property.directory import Tenant
from steward.desks.property.files.people import people_in, share_a_person
from steward.desks.property.intents import SenderRole
from steward.desks.property.property_mail import LONGEST_WORDS, PropertyMail, tenancies_of
from steward.desks.property.reading.acts import Fault, Question, Unfixed
from steward.desks.property.reading.danger_phrases import shows_danger
from steward.desks.property.reading.portal_forms import Form, read_form
from steward.desks.property.reading.units import unit_named
from steward.desks.property.settings import PropertySettings
from steward.language.words import bare


@dataclass(frozen=True, slots=True)
class _Resident:
    lease: Tenant | None
    unit: str
    """The one that the form names, if it is on file."""


def is_from_a_portal(incoming: Incoming, settings: PropertySettings) -> bool:
    sender = incoming.origin.sender
    is_listed = is_among(sender, settings.portals) and sender not in settings.trusted
    return is_listed and incoming.proof.verified


def as_the_residents(incoming: Incoming, letter: PropertyMail) -> PropertyMail:
    """A portal's mail as if its resident had written it. One that is the portal's own is unchanged.

    The portal vouches for who wrote, and the answer goes to the address on their lease.
    """
    form = read_form(incoming.mail)
    if form is None or form.is_news:
        return letter
    settings = letter.settings
    given = (form.email, *incoming.mail.reply_to)
    addresses = [who for who in given if who and settings.may_be_a_resident(who)]
    resident = _resident(form, addresses, letter)
    lease = resident.lease
    address = (lease.email if lease else "") or next(iter(addresses), letter.sender)
    is_matched = bool(lease and lease.email)
    theirs = replace(
        _with_their_words(incoming, letter, form, resident),
        origin=replace(letter.origin, sender=address, subject=form.title),
        role=SenderRole.TENANT if is_matched else SenderRole.STRANGER,
        is_verified=is_matched,
    )
    is_a_request = form.is_labelled or theirs.reading.has(Fault, Unfixed, Question)
    is_somebodys = lease or addresses or form.name or resident.unit or form.place
    return theirs if is_a_request and is_somebodys else letter


def quoted_in(incoming: Incoming, letter: PropertyMail) -> PropertyMail | None:
    """The words that any other program passes on from a resident. Nothing vouches for them."""
    form = read_form(incoming.mail)
    if form is None or form.is_news:
        return None
    resident = _resident(form, [form.email], letter)
    if not (form.has_a_resident or (form.is_labelled and resident.unit)):
        return None
    via = f"Not verified: {letter.sender} passes it on{_as_named(form)}."
    return replace(_with_their_words(incoming, letter, form, resident), via=via)


def _with_their_words(
    incoming: Incoming, letter: PropertyMail, form: Form, resident: _Resident
) -> PropertyMail:
    lease, subject = resident.lease, incoming.mail.subject
    if lease and lease.email:
        via = f"Verified by the portal: the tenant of {lease.unit}."
    elif lease:
        via = f"The portal names the tenant of {lease.unit}, who has no address on file."
    else:
        via = f"It came through the portal{_as_named(form)}, and matches no lease."
    return replace(
        letter,
        signed=lease.name if lease else form.name,
        subject=(subject if shows_danger(subject) else form.title)[:300],
        words=form.message[:LONGEST_WORDS],
        phone=form.phone,
        unit=lease.unit if lease else resident.unit,
        about=(),
        latest=(),
        is_reply=False,
        has_old_subject=False,
        via=via,
        may_enter=form.may_enter,
    )


def _as_named(form: Form) -> str:
    said = ", ".join(filter(None, (form.name, form.email, form.place)))[:200]
    return f" as from {said}" if said else ""


def _resident(form: Form, addresses: list[str], letter: PropertyMail) -> _Resident:
    """By their address or, failing that, by unit and name together. Neither alone will do."""
    view: View = letter.view
    everyone = view.records(Tenant)
    units = sorted({one.unit for one in everyone})
    unit = unit_named(form.place, units) or ""
    if not unit and "unit " not in form.place:
        unit = unit_named(form.opening, units) or ""
    for address in addresses:
        leases = [
            one
            for one in tenancies_of(address, view, letter.today)
            if unit in ("", one.unit)
            if not (form.is_email_below and form.name) or _is_named(one, form)
        ]
        if leases:
            return _Resident(leases[0], unit)
    named = [
        one
        for one in everyone
        if _is_named(one, form) and one.unit == (unit or unit_named(form.place, [one.unit]))
        if not one.email or one in tenancies_of(one.email, view, letter.today)
    ]
    is_one_home = len({one.unit for one in named}) == 1
    return _Resident(max(named, key=lambda one: bool(one.email)) if is_one_home else None, unit)


def _is_named(tenant: Tenant, form: Form) -> bool:
    if form.name:
        return share_a_person(form.name, tenant.name)
    words = set(bare(form.opening).split())
    return any(len(person) > 1 and person <= words for person in people_in(tenant.name))
