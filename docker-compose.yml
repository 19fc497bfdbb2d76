# Two servers, Redis and a proxy. As it stands, only this machine can reach it, at http://localhost:2567.
# To serve a domain with TLS, set AFFRAY_PUBLIC_URL=https://table.example.org. See docs/cluster.md.

x-logging: &logging
  driver: local

x-environment: &environment
  REDIS_URL: redis://redis:6379
  AFFRAY_PUBLIC_URL: ${AFFRAY_PUBLIC_URL:-http://localhost:2567}
  AFFRAY_TRUST_PROXY: 172.30.67.200
  AFFRAY_CREATE_KEY: ${AFFRAY_CREATE_KEY:-}
  AFFRAY_OPERATOR_KEY: ${AFFRAY_OPERATOR_KEY:-}
  AFFRAY_METRICS_TOKEN: ${AFFRAY_METRICS_TOKEN:-}
  AFFRAY_SOCKETS_PER_ADDRESS: ${AFFRAY_SOCKETS_PER_ADDRESS:-}
  AFFRAY_GAME: ${AFFRAY_GAME:-}
  AFFRAY_LOG: ${AFFRAY_LOG:-}
  # Redis holds everything in memory, so these are well under its maxmemory.
  AFFRAY_STORAGE_MB: ${AFFRAY_STORAGE_MB:-1000}
  AFFRAY_ROOM_STORAGE_MB: ${AFFRAY_ROOM_STORAGE_MB:-200}

x-server: &server
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 20s
  logging: *logging
  networks: [front, back]
  depends_on:
    redis:
      condition: service_healthy

services:
  server-1:
    <<: *server
    environment:
      <<: *environment
      AFFRAY_PUBLIC_ADDRESS: ${AFFRAY_PUBLIC_URL:-http://localhost:2567}/sockets/1

  server-2:
    <<: *server
    environment:
      <<: *environment
      AFFRAY_PUBLIC_ADDRESS: ${AFFRAY_PUBLIC_URL:-http://localhost:2567}/sockets/2

  redis:
    image: redis:7-alpine
    command: >-
      redis-server --appendonly yes --appendfsync always --save ""
      --maxmemory ${REDIS_MAXMEMORY:-2gb} --maxmemory-policy noeviction
    volumes: ["redis:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60
    restart: unless-stopped
    logging: *logging
    networks: [back]

  proxy:
    image: caddy:2-alpine
    environment:
      AFFRAY_PUBLIC_URL: ${AFFRAY_PUBLIC_URL:-http://localhost:2567}
      AFFRAY_SERVER_1: server-1:2567
      AFFRAY_SERVER_2: server-2:2567
    # Caddy listens on 80 and 443 only once AFFRAY_PUBLIC_URL calls for them.
    ports: ["127.0.0.1:2567:2567", "80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped
    logging: *logging
    networks:
      front:
        ipv4_address: 172.30.67.200

networks:
  front:
    ipam:
      config:
        - subnet: 172.30.67.0/24
  back:
    internal: true

volumes:
  redis:
  certificates:
