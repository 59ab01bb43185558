# Stays up and runs each site of sitetrawl.yaml on its schedule. From the root of a clone:
#   docker compose -f config/compose.yaml up --build --detach
services:
  sitetrawl:
    build: ..
    command: [schedule, --config, /etc/sitetrawl/sitetrawl.yaml]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    # Pass on each variable that the config file reads.
    # environment:
    #   - STAGING_AUTH
    volumes:
      # In this file, give each site its own folder under /out, as in `out: /out/example.com`.
      - ./sitetrawl.yaml:/etc/sitetrawl/sitetrawl.yaml:ro
      - state:/state
      # Share this volume with the web server, or name a folder that user 1000 may write to.
      - sitemaps:/out

volumes:
  state:
  sitemaps:
