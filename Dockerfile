FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/drowning \
    && /opt/drowning/bin/pip install --no-cache-dir --constraint .ci/constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --system --uid 10001 --no-create-home drowning \
    && install --directory --owner drowning /var/lib/drowning
COPY --from=build /opt/drowning /opt/drowning
ENV PATH=/opt/drowning/bin:$PATH \
    DROWNING_DB=/var/lib/drowning/drowning.db \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /var/lib/drowning
VOLUME /var/lib/drowning
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["drowning", "check", "--online"]
ENTRYPOINT ["drowning"]
