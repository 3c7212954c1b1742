FROM python:3.13-slim-trixie

# pg_dump, for `dominoes backup`. It must be no older than the server in compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements/constraints.txt "/source[cluster]" \
    && rm -rf /source \
    && useradd --system dominoes \
    && install -d -o dominoes /data

USER dominoes
ENV DOMINOES_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["dominoes", "serve", "--host", "0.0.0.0"]
