FROM python:3.15-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --only-binary :all: -r /source/requirements.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system --uid 8642 knock \
    && install -d -o knock -m 700 /data

USER knock
WORKDIR /data
VOLUME /data
ENV KNOCK_DB=/data/knock.db
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["knock"]
CMD ["serve"]
