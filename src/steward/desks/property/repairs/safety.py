"""What somebody in danger is told at once. It is fixed text, chosen by the kind of danger."""

from collections.abc import Iterator, Sequence

from steward.core.translations import Language, translatable
from steward.desks.property.conditions import Condition
from steward.desks.property.reading.acts import Sign
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, bullets, heading

_LEAVE = translatable(
    "Gas, fire, smoke, sparks or a carbon monoxide alarm: leave the building at once, "
    "call {number} from outside, and do not go back in."
)
_FIRE = translatable(
    "If there is fire or smoke, leave the building at once by the stairs, and close doors behind "
    "you. Call {number} from outside, and do not go back in."
)
_ADVICE = {
    Condition.GAS: translatable(
        "If you smell gas, leave the building at once. Touch no switch and light no flame. Once "
        "outside, call {number} and the gas utility, and do not go back in."
    ),
    Condition.FIRE: _FIRE,
    Condition.SMOKE: _FIRE,
    Condition.CARBON_MONOXIDE: translatable(
        "Carbon monoxide has no smell, and can kill. Get everyone into fresh air now, and call "
        "{number} from outside. Never heat a home with an oven, a stove or a grill."
    ),
    Condition.SPARKING: translatable(
        "Keep away from the wiring, and from any water near it. Switch off its breaker only if you "
        "can do so safely. At any smoke or flame, leave the building and call {number}."
    ),
    Condition.INJURY: translatable(
        "If somebody is hurt, ill or not answering, {number} can send help and can get in. Do not "
        "move an injured person unless they are in danger where they are."
    ),
}
_INTRUDER = translatable(
    "Do not open the door to them or confront them. Get to a locked room or another safe place, "
    "and call {number}."
)
_KEEP_CLEAR = translatable(
    "Keep everyone away from the danger, and do not try to put it right yourself."
)


def safety_text(
    signs: Sequence[Sign], settings: PropertySettings, language: Language
) -> tuple[Block, ...]:
    say, number, phone = language.say, settings.emergency_number, settings.emergency_phone
    advice = [say(line, number=number) for line in dict.fromkeys(_advice(signs))]
    if phone:
        advice.append(say("When you are safe, call our emergency phone: {phone}.", phone=phone))
    first = say(
        "If anyone is hurt or in danger, call {number} now. Do not wait for mail from us.",
        number=number,
    )
    return heading(first), bullets(*advice)


def _advice(signs: Sequence[Sign]) -> Iterator[str]:
    for sign in signs:
        if sign.is_an_intruder:
            yield _INTRUDER
        elif sign.condition in _ADVICE:
            yield _ADVICE[sign.condition]
        else:
            yield from (_KEEP_CLEAR, _LEAVE)
