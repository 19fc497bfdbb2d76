# The full image has the compiler that better-sqlite3 needs when it finds no prebuilt binary.
FROM node:26 AS build
WORKDIR /app
COPY . .
RUN npm ci
RUN npm prune --omit=dev --ignore-scripts && rm -r node_modules/@affray && mkdir /data

FROM node:26-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build --chown=node:node /data /data
RUN chmod +x dist/server/affray.js && ln -s /app/dist/server/affray.js /usr/local/bin/affray
ENV NODE_ENV=production HOST=0.0.0.0 AFFRAY_DATA=/data
USER node
EXPOSE 2567
HEALTHCHECK --interval=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 2567}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["affray", "serve"]
