"""A lending library's desk. It tells a member on which shelf a book stands."""

from steward.core.registration import Registration

DESK = Registration(
    __name__,
    settings="settings:LibrarySettings",
    records="app.records:LibraryRecords",
    setup="app.setup:LibrarySetup",
    labels="app.labels:LibraryLabels",
    pages="app.pages:LibraryPages",
)
