"""The property desk: a landlord's inbox."""

from steward.core.registration import Registration

DESK = Registration(
    __name__,
    settings="settings:PropertySettings",
    records="app.records:PropertyRecords",
    setup="app.setup:PropertySetup",
    labels="app.labels:PropertyLabels",
    pages="app.pages:PropertyPages",
    commands={"golden teach": "app.commands:teach_home"},
    eraser="app.eraser:PropertyEraser",
    demo="app.demo:PLAY",
)
