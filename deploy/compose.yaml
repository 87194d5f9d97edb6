# Two servers and a worker on one Postgres and one bucket, behind a proxy that provides TLS.
# docs/deployment.md says what goes in .env.
name: assay

x-assay: &assay
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  init: true
  stop_grace_period: 35s
  depends_on:
    postgres: {condition: service_healthy}
    bucket: {condition: service_healthy}
  # Any other setting, such as ASSAY_MODEL, goes here too.
  environment:
    ASSAY_PUBLIC_URL: https://${ASSAY_HOST:-localhost}
    ASSAY_TRUSTED_PROXIES: 172.29.80.2
    ASSAY_NO_JOBS: "true"
    ASSAY_SECRET_KEY: ${ASSAY_SECRET_KEY:?see docs/deployment.md}
    ASSAY_DATABASE_URL: postgres://assay:${POSTGRES_PASSWORD:?see docs/deployment.md}@postgres/assay?sslmode=disable
    ASSAY_BUCKET_URL: s3://assay?endpoint=http://bucket:8333
    AWS_ACCESS_KEY_ID: assay
    AWS_SECRET_ACCESS_KEY: ${BUCKET_SECRET:?see docs/deployment.md}

services:
  server-1: *assay
  server-2: *assay
  worker:
    <<: *assay
    command: worker

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      ASSAY_HOST: ${ASSAY_HOST:-localhost}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    networks:
      default: {ipv4_address: 172.29.80.2}

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    environment:
      POSTGRES_USER: assay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    command: postgres -c max_connections=120
    volumes: [postgres:/var/lib/postgresql]
    healthcheck: {test: pg_isready -h 127.0.0.1 -U assay, interval: 2s, retries: 30}

  bucket:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only the S3 port asks for credentials, so the others stay on loopback. The first write makes the bucket.
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=0
      -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: assay
      AWS_SECRET_ACCESS_KEY: ${BUCKET_SECRET}
    volumes: [bucket:/data]
    healthcheck: {test: wget -q -O /dev/null http://127.0.0.1:8333/healthz, interval: 2s, retries: 60}

networks:
  default:
    ipam:
      config: [{subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25}]

volumes: {certificates: {}, postgres: {}, bucket: {}}
