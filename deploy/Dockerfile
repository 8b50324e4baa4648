# From the top of the checkout:
#   docker build -f deploy/Dockerfile --build-arg VERSION=v0.1.0 -t pontoon:v0.1.0 .
FROM golang:1.26.8 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X github.com/pontoon-dev/pontoon/internal/cli.release=${VERSION}" -o /pontoon ./cmd/pontoon

# The mappings pin the providers, and each download is checked against its registry's checksum.
ARG SERVICES=all
RUN XDG_CACHE_HOME=/cache /pontoon fetch --services "${SERVICES}" && chmod -R a+rX /cache/pontoon/plugins

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /cache/pontoon/plugins /plugins
COPY --from=build /src/LICENSE /LICENSE
COPY --from=build /pontoon /pontoon
USER 65532:65532
ENTRYPOINT ["/pontoon"]
