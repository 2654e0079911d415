# A public site. Point a domain at this machine, then:
#   echo DOMAIN=knock.example.com > .env && docker compose up -d --build
name: knock

services:
  knock:
    build: .
    restart: unless-stopped
    environment:
      KNOCK_PROXIES: "1" # safe only while this service publishes no port of its own
      KNOCK_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name of the site}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to knock:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    depends_on:
      - knock

volumes:
  data:
  certificates:
