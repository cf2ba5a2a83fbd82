# Set the four secrets below in the environment, then: docker compose --file deploy/compose.yaml up --scale switcher=3
name: macaronic

x-service: &service
  build: { context: .., dockerfile: deploy/Dockerfile, target: cpu }
  platform: linux/amd64
  restart: unless-stopped
  # Longer than MACARONIC_DRAIN_SECONDS, in which a job finishes or saves a checkpoint.
  stop_grace_period: 75s
  depends_on: [nats, minio]
  environment:
    MACARONIC_TOKEN: ${MACARONIC_TOKEN:?}
    MACARONIC_NATS_URL: nats://nats:4222
    MACARONIC_NATS_TOKEN: ${MACARONIC_NATS_TOKEN:?}
    MACARONIC_S3_URL: http://minio:9000
    MACARONIC_S3_ACCESS_KEY: ${MACARONIC_S3_ACCESS_KEY:?}
    MACARONIC_S3_SECRET_KEY: ${MACARONIC_S3_SECRET_KEY:?}
  healthcheck:
    test: [CMD, node, --eval, "fetch('http://127.0.0.1:9464/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]

services:
  nats:
    image: nats:2.10-alpine
    command: [--config, /etc/nats/macaronic.conf]
    restart: unless-stopped
    # NATS parses a variable's value, so the quotes are part of it.
    environment: { NATS_TOKEN: '"${MACARONIC_NATS_TOKEN:?}"' }
    volumes: [./helm/macaronic/nats.conf:/etc/nats/macaronic.conf:ro, nats:/data]
  minio:
    build: { context: .., dockerfile: deploy/Dockerfile, target: minio }
    platform: linux/amd64
    restart: unless-stopped
    environment:
      MINIO_ROOT_USER: ${MACARONIC_S3_ACCESS_KEY:?}
      MINIO_ROOT_PASSWORD: ${MACARONIC_S3_SECRET_KEY:?}
    volumes: [minio:/data]
  coordinator:
    <<: *service
    command: [service, coordinator, --host, 0.0.0.0]
    ports: ['127.0.0.1:7700:7700']
  tokenizer:
    <<: *service
    command: [service, tokenizer, --host, 0.0.0.0]
  embedder:
    <<: *service
    command: [service, embedder, --host, 0.0.0.0]
  mapper:
    <<: *service
    command: [service, mapper, --host, 0.0.0.0]
  aligner:
    <<: *service
    command: [service, aligner, --host, 0.0.0.0]
  switcher:
    <<: *service
    command: [service, switcher, --host, 0.0.0.0]
  trainer:
    <<: *service
    command: [service, trainer, --host, 0.0.0.0]
  translator:
    <<: *service
    command: [service, translator, --host, 0.0.0.0]
  evaluator:
    <<: *service
    command: [service, evaluator, --host, 0.0.0.0]

volumes:
  nats:
  minio:
