# Any image with Node 20.20 or later and npm will do. See docs/deploy.md.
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
RUN npm run build \
 && npm prune --omit=dev --ignore-scripts \
 && rm -r src scripts tsconfig.json

FROM ${BASE} AS sitetrawl
COPY --from=build /app /app
RUN ln -s /app/dist/cli/main.js /usr/local/bin/sitetrawl \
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
