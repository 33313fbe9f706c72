# Three servers behind Caddy, on one PostgreSQL. docs/deploy.md says what to put in .env.
services:
  a0p:
    build: .
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      A0P_DATA_DIR: /data
      A0P_SHARED_DATA: 1
      A0P_TRUST_PROXY: 1
      A0P_SECRET: ${A0P_SECRET:?Put the output of openssl rand -hex 32 in .env}
      AUTH_URL: ${AUTH_URL:?Put the address that people will use in .env}
      DATABASE_URL: postgresql://a0p:${POSTGRES_PASSWORD:?Put the output of openssl rand -hex 16 in .env}@postgres/a0p
    volumes:
      - files:/data
    deploy:
      replicas: 3
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 50s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: a0p
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    # Compiling a0p's short queries would cost more than running them.
    command: ["postgres", "-c", "jit=off"]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "a0p"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      AUTH_URL: ${AUTH_URL}
    ports:
      - 80:80
      - 443:443
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data
    restart: unless-stopped

configs:
  caddyfile:
    content: |
      {$$AUTH_URL} {
        reverse_proxy {
          dynamic a a0p 3000 {
            refresh 1s
          }
          lb_policy round_robin
          lb_try_duration 10s
        }
      }

volumes:
  certificates:
  files:
  postgres:
