# From the repository's root: docker build -f deploy/Dockerfile -t tickwire .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p tickwire-cli --no-default-features

FROM debian:bookworm-slim
COPY --from=build /source/target/release/tickwire /usr/local/bin/tickwire
USER 65532:65532
WORKDIR /tmp
EXPOSE 4000/udp 4000/tcp
ENTRYPOINT ["tickwire", "serve", "--listen", "0.0.0.0:4000", "--set", "log.format=json"]
