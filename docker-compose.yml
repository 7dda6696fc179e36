services:
  gamehall:
    build: .
    restart: unless-stopped
    ports:
      - "4000:4000" # netcat and telnet
      - "${GAMEHALL_WEB_PORT:-4001}:${GAMEHALL_WEB_PORT:-4001}" # browsers; 443 is Caddy's
      # - "4022:4022" # ssh, once the settings file turns it on
    environment:
      GAMEHALL_CONFIG: /config/gamehall.toml
      # What the banner and the projector show. Left empty, these give way to the settings file.
      GAMEHALL_PUBLIC_ADDRESS: ${GAMEHALL_PUBLIC_ADDRESS:-}
      GAMEHALL_PUBLIC_URL: ${GAMEHALL_PUBLIC_URL:-}
      # The container's own address is of no use to anyone.
      GAMEHALL_FALLBACK_ADDRESS: localhost:4000
    volumes:
      - data:/data
      - backups:/backups
      - ./config:/config:ro
    ulimits:
      nofile: 65536

  # HTTPS in front of the web port. See docs/encryption.md.
  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    # In the server's own network, Caddy is 127.0.0.1, an address that nobody else can have.
    network_mode: service:gamehall
    environment:
      GAMEHALL_PUBLIC_URL: ${GAMEHALL_PUBLIC_URL:-}
    volumes:
      - caddy:/data
      - ./config:/etc/caddy:ro

volumes:
  data:
  backups:
  caddy:
