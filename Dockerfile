FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
# The link lets config/gamehall.toml be found from the working folder, as it is in a checkout.
RUN useradd --no-create-home --uid 10001 gamehall \
    && install -d -o gamehall -m 700 /data /backups \
    && ln -s /config /backups/config
COPY --from=build /source/target/release/gamehall /usr/local/bin/gamehall
USER gamehall
# Where `gamehall backup FILE` writes. It is not /data, which must keep nothing that was erased.
WORKDIR /backups
ENV GAMEHALL_DATA=/data
VOLUME /data
EXPOSE 4000 4001
HEALTHCHECK --interval=30s --timeout=10s CMD ["gamehall", "admin", "status"]
ENTRYPOINT ["gamehall"]
