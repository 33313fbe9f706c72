FROM node:22-bookworm-slim

# bubblewrap is the sandbox, and git and curl are what commands in it expect. tini passes SIGTERM on, and reaps.
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates curl git procps tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /app /data

USER node
WORKDIR /app
COPY --chown=node:node package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit && npm cache clean --force
COPY --chown=node:node . .
RUN node cli/bin.js build

ENV HOST=0.0.0.0 PORT=3000 A0P_DATA_DIR=/data A0P_LOG_FORMAT=json
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=60s CMD ["curl", "-fsS", "http://127.0.0.1:3000/api/health"]
ENTRYPOINT ["tini", "--", "node", "cli/bin.js"]
CMD ["start"]
