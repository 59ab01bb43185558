# Stays up and runs each site of sitetrawl.yaml on its schedule. From the root of a clone:
#   docker compose -f config/compose.yaml up --build --detach
services:
  sitetrawl:
    build: ..
    command: [schedule, --config, /out/sitetrawl.yaml]
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    # Pass on each variable that the config file reads.
    # environment:
    #   - SITE_PASSWORD
    volumes:
      # Paths in this file are relative to it, so `out: public` is /out/public.
      - ./sitetrawl.yaml:/out/sitetrawl.yaml:ro
      - state:/state
      # Share this volume with the web server, or name a folder that user 1000 may write to.
      - sitemaps:/out

volumes:
  state:
  sitemaps:
