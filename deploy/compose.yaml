# A fleet on one machine. docs/deploying.md says how to start it.
name: plainpress

x-keys: &keys
  AWS_ACCESS_KEY_ID: ${AWS_ACCESS_KEY_ID:?choose a key for the S3 server}
  AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY:?choose a secret for the S3 server}

x-plainpress: &plainpress
  image: plainpress
  build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
  init: true
  restart: unless-stopped
  stop_grace_period: 2m
  environment:
    <<: *keys
    AWS_ENDPOINT_URL: http://s3:8333
    AWS_DEFAULT_REGION: us-east-1
    PLAINPRESS_REDIS_URL: redis://:${REDIS_PASSWORD:?choose a password of letters and digits}@redis:6379/0
    PLAINPRESS_LLM: ${PLAINPRESS_LLM:-}
    PLAINPRESS_LLM_API_KEY: ${PLAINPRESS_LLM_API_KEY:-}
    PLAINPRESS_WEBHOOK: ${PLAINPRESS_WEBHOOK:-}
  depends_on:
    redis: {condition: service_healthy}
    s3: {condition: service_started}

services:
  redis:
    image: redis:8
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?}
      - --appendonly
      - "yes"
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s
    ports: ["127.0.0.1:6379:6379"]
    volumes: [redis:/data]
    restart: unless-stopped

  s3:
    image: chrislusf/seaweedfs:4.18
    command: [server, -dir=/data, -s3, -s3.port.iceberg=0, -master.telemetry=false, -master.volumeSizeLimitMB=1024, -volume.max=0]
    environment: *keys
    ports: ["127.0.0.1:8333:8333"]
    volumes: [s3:/data]
    restart: unless-stopped

  worker:
    <<: *plainpress
    command: [worker]

  gpu-worker:
    <<: *plainpress
    profiles: [gpu]
    image: plainpress:cuda
    build: {context: .., dockerfile: deploy/Dockerfile, target: cuda}
    command: [worker, --device, cuda]
    gpus: all

  beat:
    <<: *plainpress
    command: [beat, --config, /etc/plainpress.toml]
    healthcheck: {disable: true}
    volumes: [./plainpress.toml:/etc/plainpress.toml:ro]

volumes:
  redis:
  s3:
