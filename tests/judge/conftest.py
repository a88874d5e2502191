import pytest

from steward.judge.local import LocalJudge


@pytest.fixture(scope="session")
def judge():
    judge = LocalJudge()
    if judge.caution:
        pytest.skip(judge.caution)
    return judge


@pytest.fixture(scope="session")
def bare_judge():
    return LocalJudge("none")


@pytest.fixture(params=["judge", "bare_judge"])
def either_judge(request):
    return request.getfixturevalue(request.param)
