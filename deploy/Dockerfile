# From the repository's root: docker build --file deploy/Dockerfile --target cpu --tag macaronic:0.1.0-cpu .
# The targets are cpu, cuda and minio.

FROM mambaorg/micromamba:2 AS micromamba

FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts

# `doctor` builds the native runtime into the cache, so that a container needs no compiler and no network.
FROM build AS cpu-runtime
COPY --from=micromamba /bin/micromamba /usr/local/bin/
RUN XDG_CACHE_HOME=/opt/cache node dist/macaronic.js doctor

FROM build AS minio-server
COPY --from=micromamba /bin/micromamba /usr/local/bin/
RUN micromamba create --yes --prefix /opt/minio --channel conda-forge minio-server=2025.01.20

# MinIO no longer publishes images of its own.
FROM debian:bookworm-slim AS minio
COPY --from=minio-server /opt/minio/bin/minio /usr/local/bin/
RUN install --directory --owner=1000 --group=1000 /data
ENV HOME=/tmp MINIO_UPDATE=off MINIO_BROWSER=off
USER 1000:1000
ENTRYPOINT ["minio", "server", "/data"]

# TensorFlow 2.18 was built for CUDA 12.5 and cuDNN 9.
FROM nvidia/cuda:12.5.1-cudnn-runtime-ubuntu22.04 AS cuda-base
COPY --from=build /usr/local/bin/node /usr/local/bin/
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
ENV XDG_CACHE_HOME=/opt/cache MACARONIC_HOME=/tmp/macaronic \
    MACARONIC_LIBTENSORFLOW=https://storage.googleapis.com/tensorflow/versions/2.18.0/libtensorflow-gpu-linux-x86_64.tar.gz

FROM cuda-base AS cuda-runtime
COPY --from=build /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln --symbolic ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && apt-get update && apt-get install --yes --no-install-recommends g++ \
    && node /app/dist/macaronic.js doctor

FROM cuda-base AS cuda
COPY --from=cuda-runtime /opt/cache /opt/cache
USER 1000:1000
ENTRYPOINT ["node", "/app/dist/macaronic.js"]

FROM node:22-bookworm-slim AS cpu
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=cpu-runtime /opt/cache /opt/cache
ENV XDG_CACHE_HOME=/opt/cache MACARONIC_HOME=/tmp/macaronic
USER 1000:1000
ENTRYPOINT ["node", "/app/dist/macaronic.js"]
