FROM python:3.14-slim

RUN useradd --create-home --uid 1000 outcrop && install -d -o outcrop /data /cache
COPY . /src
RUN pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --torch-backend cpu /src \
    && rm -r /src

USER outcrop
ENV OUTCROP_DATA=/data OUTCROP_CACHE=/cache
VOLUME /data /cache
ENTRYPOINT ["outcrop"]
