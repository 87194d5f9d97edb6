# Build from the repository's root: docker build -f deploy/Dockerfile -t assay .
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
RUN go build -trimpath -ldflags="-s -w" -o /out/assay ./cmd/assay && mkdir -m 700 /out/home

# DuckDB needs glibc and the C++ library, which this image has.
FROM debian:bookworm-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates && rm -rf /var/lib/apt/lists/*
COPY --from=build /out/assay /usr/local/bin/assay
COPY --from=build --chown=10001:10001 /out/home /var/lib/assay
USER 10001:10001
ENV ASSAY_HOME=/var/lib/assay ASSAY_LISTEN=0.0.0.0:8080 ASSAY_LOG=stderr
VOLUME /var/lib/assay
EXPOSE 8080
ENTRYPOINT ["assay"]
CMD ["serve"]
