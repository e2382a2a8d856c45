# From the repository's root:
#   docker build -f deploy/Dockerfile --target cpu -t plainpress .
#   docker build -f deploy/Dockerfile --target cuda -t plainpress:cuda .

FROM python:3.11-slim AS base
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 PLAINPRESS_CACHE_DIR=/opt/plainpress
COPY . /source
RUN pip install --constraint /source/constraints.txt /source \
 && plainpress doctor --fetch \
 && chmod -R a+rX /opt/plainpress \
 && useradd --create-home --uid 10001 plainpress
WORKDIR /home/plainpress
ENV PLAINPRESS_METRICS=0.0.0.0:9100
EXPOSE 9100
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:9100/health')"]
ENTRYPOINT ["plainpress"]
CMD ["worker"]

# The CUDA libraries come as wheels, so the host needs only the driver and the NVIDIA container toolkit.
FROM base AS cuda
RUN pip install --constraint /source/constraints.txt "/source[cuda]"
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility PLAINPRESS_DEVICE=cuda
USER 10001

FROM base AS cpu
USER 10001
