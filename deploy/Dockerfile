# From the repository's root:
#   docker build -f deploy/Dockerfile --target cpu -t plainpress .
#   docker build -f deploy/Dockerfile --target cuda -t plainpress:cuda .

FROM python:3.11-slim AS system
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 PLAINPRESS_CACHE_DIR=/opt/plainpress

# The libraries get a layer of their own, which is built again only when their list changes.
FROM system AS libraries
COPY pyproject.toml /
RUN python -c "import tomllib; print(*tomllib.load(open('/pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" \
    > /requirements.txt

FROM system AS base
COPY --from=libraries /requirements.txt /source/
COPY constraints.txt /source/
# ONNX Runtime's CUDA provider would be a fifth of the CPU image.
RUN pip install --constraint /source/constraints.txt --requirement /source/requirements.txt \
 && rm -f /usr/local/lib/python3*/site-packages/onnxruntime/capi/libonnxruntime_providers_cuda.so
COPY . /source
# The user owns the cache, because `review`, `publish` and a language model's answers write there.
RUN pip install --no-deps /source \
 && rm -rf /source/build /source/*.egg-info \
 && plainpress doctor --fetch \
 && chmod -R a+rX /opt/plainpress \
 && useradd --create-home --uid 10001 plainpress \
 && chown plainpress: /opt/plainpress
WORKDIR /home/plainpress
ENV PLAINPRESS_METRICS=0.0.0.0:9100
EXPOSE 9100
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:9100/health')"]
ENTRYPOINT ["plainpress"]
CMD ["worker"]

# The CUDA libraries come as wheels, so the host needs only a driver (580 or later) and the NVIDIA container toolkit.
FROM base AS cuda
RUN pip install --constraint /source/constraints.txt --force-reinstall --no-deps onnxruntime-gpu \
 && pip install --constraint /source/constraints.txt "/source[cuda]"
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility PLAINPRESS_DEVICE=cuda
USER 10001

FROM base AS cpu
USER 10001
