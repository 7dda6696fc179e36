services:
  gamehall:
    build: .
    restart: unless-stopped
    ports:
      - "4000:4000" # netcat, telnet and ssh
      # Browsers. Once Caddy has a port, this one keeps to the host.
      - "${GAMEHALL_WEB_PORT:+127.0.0.1:}4001:4001"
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
    networks: [hall]

  # HTTPS in front of the web port. See docs/encryption.md.
  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    ports:
      - "${GAMEHALL_WEB_PORT:-443}:${GAMEHALL_WEB_PORT:-443}"
    networks:
      hall:
        # For trusted_proxies. It is outside ip_range, so no other container is given it.
        ipv4_address: 10.240.40.10
    environment:
      GAMEHALL_PUBLIC_URL: ${GAMEHALL_PUBLIC_URL:-}
    volumes:
      - caddy:/data
      - ./config:/etc/caddy:ro

networks:
  hall:
    ipam:
      config:
        - subnet: 10.240.40.0/24
          ip_range: 10.240.40.128/25
          gateway: 10.240.40.1

volumes:
  data:
  backups:
  caddy:
