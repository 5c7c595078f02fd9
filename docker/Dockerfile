# docker build -f docker/Dockerfile .
FROM node:22.21.1-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
# npm 10 runs `prepare` when it packs, whatever it is told, and by then the build tools are gone.
RUN npm run build \
 && npm pkg delete scripts.prepare \
 && npm prune --omit=dev --ignore-scripts \
 && npm pack \
 && tar -xzf dramatis-*.tgz \
 && mv node_modules package/

FROM node:22.21.1-bookworm-slim
# What WebGPU needs to reach an NVIDIA card, in a container that is given one. Only `graphics` mounts its Vulkan driver.
RUN apt-get update \
 && apt-get install -y --no-install-recommends libvulkan1 libegl1 libxext6 \
 && rm -rf /var/lib/apt/lists
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility,graphics
COPY --from=build /source/package /opt/dramatis
RUN ln -s /opt/dramatis/dist/runtime/cli/main.js /usr/local/bin/dramatis \
 && install -d -o node -g node /data
# The image's `node` user, by number so that an orchestrator can tell that it is not root.
USER 1000:1000
ENV DRAMATIS_DATA=/data/dramatis XDG_CACHE_HOME=/data/cache DRAMATIS_HEALTH_PORT=8471
WORKDIR /data
VOLUME /data
EXPOSE 8470
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.DRAMATIS_HEALTH_PORT}/readyz`).then((response) => process.exit(response.ok ? 0 : 1))"]
ENTRYPOINT ["dramatis"]
CMD ["run"]
