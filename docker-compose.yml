services:
  gamehall:
    build: .
    restart: unless-stopped
    ports:
      - "4000:4000" # netcat and telnet
      - "4001:4001" # browsers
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

volumes:
  data:
  backups:
