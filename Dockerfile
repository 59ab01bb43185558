# Any image with npm and a Node version that package.json allows will do. See docs/deploy.md.
ARG BASE=node:22-bookworm-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
# The prepare script needs the sources, which come later so that this layer stays cached.
RUN npm ci --ignore-scripts
COPY tsconfig.json LICENSE ./
COPY scripts/build.mjs scripts/
COPY src src
COPY config config
# The optional packages (SFTP, the queue, the browser's driver) become ordinary ones, so that pruning keeps them.
RUN npm run build \
 && node -e "const { devDependencies, peerDependencies, peerDependenciesMeta, ...rest } = require('./package.json'); \
      Object.assign(rest.dependencies, peerDependencies); fs.writeFileSync('package.json', JSON.stringify(rest))" \
 && npm prune --ignore-scripts \
 && rm -r src scripts tsconfig.json

FROM ${BASE} AS runtime
COPY --from=build /app /app
RUN ln -s /app/dist/bin/main.js /usr/local/bin/sitetrawl \
 && mkdir /state /out \
 && chown 1000:1000 /state /out
# These two move the defaults only. SITETRAWL_STATE and SITETRAWL_OUT would overrule a config file.
ENV XDG_STATE_HOME=/state
WORKDIR /out
VOLUME ["/state", "/out"]
# A number, so that Kubernetes can tell that it is not root.
USER 1000:1000
# No shell stands in between, so SIGTERM reaches the crawl.
ENTRYPOINT ["sitetrawl"]
CMD ["--help"]

# For --render. Build it with --target chromium.
FROM runtime AS chromium
USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends chromium chromium-sandbox fonts-liberation tini \
 && rm -r /var/lib/apt/lists/*
USER 1000:1000
ENV HOME=/tmp
# Node as the first process would never reap a crashed browser's children.
ENTRYPOINT ["tini", "--", "sitetrawl"]

# Last, so that it is the default.
FROM runtime AS sitetrawl
