# From the repository's root: docker build -f deploy/Dockerfile -t steward .
# This image has not been built or run by the project. docs/install.md says what has been tried.

FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY src src
# The lock pins versions. As constraints, it leaves out what only the tests need.
RUN python -m venv /opt/steward \
    && /opt/steward/bin/pip install --no-cache-dir -c requirements.lock ".[actual,llm,oauth]"

FROM python:3.11-slim
RUN useradd --uid 1000 --home-dir /var/lib/steward steward \
    && install -d -o steward -m 700 /var/lib/steward
COPY --from=build /opt/steward /opt/steward
ENV PATH=/opt/steward/bin:$PATH STEWARD_HOME=/var/lib/steward
USER steward
WORKDIR /var/lib/steward
VOLUME /var/lib/steward
HEALTHCHECK --start-period=2m CMD ["python", "-c", \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8738/health', timeout=10)"]
ENTRYPOINT ["steward"]
CMD ["run"]
