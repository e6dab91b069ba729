# Put POSTGRES_PASSWORD (letters and digits) and any settings of Cairn in .env, then: docker compose up --build
services:
  cairn:
    build: .
    restart: unless-stopped
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      DATABASE_URL: postgresql://cairn:${POSTGRES_PASSWORD:?}@database/cairn
    volumes:
      - cairn:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cairn
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U cairn
      interval: 2s
      retries: 30

volumes:
  cairn:
  database:
