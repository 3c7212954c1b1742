FROM python:3.13-slim-trixie

# pg_dump, for `dominoes backup`. It must be no older than the server in compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN AUTOBAHN_USE_NVX=0 pip install --no-cache-dir --constraint /source/requirements/constraints.txt "/source[cluster]" \
    && rm -rf /source \
    && useradd --system dominoes \
    && install -d -o dominoes /data

USER dominoes
ENV DOMINOES_DATA_DIR=/data
VOLUME /data
# Nobody can reach the container's own address, so links use the one that each visitor browses.
ENV DOMINOES_LAN_URL=none
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.environ.get('PORT') or 8000}/healthz\")"]
CMD ["dominoes", "serve", "--host", "0.0.0.0"]
