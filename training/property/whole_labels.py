"""Works out the labels of a whole mail from those of its clauses."""

from dataclasses import replace

from steward.desks.property.reading.labels import (
    DANGERS,
    FOR_A_PERSON,
    LABELS,
    URGENT_FAULTS,
)
from training.notation import Line

_KINDS = {
    "maintenance": {"fault", "alert", "unfixed"},
    "matter": {"legal", "outside"},
    "lead": {"seek", "visit"},
    "renewal": {"renew"},
    "balance": {"balance"},
}
COURTESIES = {"chat", "thanks"}


def _all_labels(line: Line) -> set[str]:
    return {*line.mail, *(facet for segment in line.segments for facet in segment.facets)}


def is_an_emergency(line: Line) -> bool:
    return bool({*DANGERS, "emergency"} & _all_labels(line))


def is_grave(line: Line) -> bool:
    return bool({*DANGERS, *URGENT_FAULTS, "urgent", "emergency"} & _all_labels(line))


def labelled(line: Line) -> Line:
    """With the labels of the whole mail that follow from its clauses."""
    named = _all_labels(line)
    alarm = "emergency" if named & {*DANGERS} else "urgent" if named & {*URGENT_FAULTS} else "calm"
    kinds = [one for one in line.mail if one in LABELS.mail["kind"]] or filter(
        None, [kind_of(line)]
    )
    return replace(line, mail=(alarm, *kinds, *_outcomes(line)))


def _outcomes(line: Line) -> tuple[str, ...]:
    acts = {segment.act for segment in line.segments}
    faults = [segment for segment in line.segments if segment.act == "fault"]
    trades = {facet for one in faults for facet in one.facets if facet in LABELS.facets["trade"]}
    return (
        "unfinished" if "unfixed" in acts else "finished" if "fixed" in acts else "unmentioned",
        LABELS.mail["trades"][min(len(trades), 2)],
        "person_needed" if acts & {*FOR_A_PERSON} else "no_person",
        "called_off" if acts & {"cancel", "leave"} else "not_called_off",
    )


def kind_of(line: Line) -> str | None:
    """None for an answer, whose kind is that of its thread."""
    acts = {segment.act for segment in line.segments}
    if line.context in ("team", "vendor"):
        return "staff" if line.context == "team" else "vendor"
    if line.context not in ("stranger", "tenant"):
        return None
    if is_an_emergency(line):
        return "maintenance"
    if kind := next((kind for kind, its in _KINDS.items() if acts & its), None):
        return kind
    if acts <= {*COURTESIES, "paid", "fixed"}:
        return "remark"
    if line.context == "stranger":
        is_a_renter = acts & {"time", "question", "cancel", "cannot"}
        return "vendor" if acts & {"invoice", "price"} else "lead" if is_a_renter else "matter"
    if acts & {"status", "access", "time", "cannot", "detail"}:
        return "maintenance"
    return "resident_question" if acts & {"question", "complaint", "other"} else None
