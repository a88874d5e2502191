"""The budget desk."""

from steward.core.registration import Registration

DESK = Registration(
    __name__,
    settings="settings:BudgetSettings",
    records="app.records:BudgetRecords",
    setup="app.setup:BudgetSetup",
    labels="app.labels:BudgetLabels",
    pages="app.pages:BudgetPages",
    commands={
        "deposit": "app.commands:deposit",
        "edit": "app.commands:edit",
        "backtest": "app.commands:backtest",
    },
    eraser="app.eraser:BudgetEraser",
    demo="app.demo:PLAY",
)
