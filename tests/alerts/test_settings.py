import pytest

from steward.core.errors import BadInput
from steward.runtime.home import Home
from tests.alerts.support import SECRET, add_settings

URL = f"json://127.0.0.1/{SECRET}"


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("tables", "complaint"),
    [
        ({"alerts": {"phone": {"url": [URL]}}}, "alerts.phone.url: write one URL"),
        ({"alerts": {"phone": {"url": SECRET}}}, "alerts.phone.url: write one URL"),
        ({"alerts": {"phone": {"url_env": URL}}}, "and not the URL itself"),
        ({"alerts": {"phone": {}}}, "alerts.phone: set exactly one of url and url_env"),
        ({"alerts": {"url": URL}}, "alerts.url should be a table"),
        ({"alerts": {"phone": {"url": URL, "desks": "hoem"}}}, "toml: alerts.phone.desks.*home?"),
        ({"alerts": {"phone": {"url": URL, "hears": "all"}}}, "'alerts' or 'pages'"),
        ({"monitoring": {"heartbeat_url": [URL]}}, "monitoring.heartbeat_url: write one URL"),
    ],
)
def test_a_wrong_setting_is_named_and_its_url_is_not_repeated(empty_home, tables, complaint):
    add_settings(empty_home.path, **tables)
    with pytest.raises(BadInput, match=complaint) as refusal:
        Home(empty_home.path)
    assert SECRET not in str(refusal.value)
