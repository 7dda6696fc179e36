services:
  gamehall:
    build: .
    restart: unless-stopped
    ports:
      - "4000:4000" # netcat and telnet
      - "4001:4001" # browsers
    environment:
      GAMEHALL_CONFIG: /config/gamehall.toml
      # What the banner and the projector show. The container's own address is of no use to anyone.
      GAMEHALL_PUBLIC_ADDRESS: ${GAMEHALL_PUBLIC_ADDRESS:-localhost:4000}
      GAMEHALL_PUBLIC_URL: ${GAMEHALL_PUBLIC_URL:-}
    volumes:
      - data:/data
      - ./config:/config:ro
    ulimits:
      nofile: 65536

volumes:
  data:
