FROM --platform=$BUILDPLATFORM golang:1.26.8-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Without VERSION, the version is the commit's name.
ARG TARGETOS TARGETARCH VERSION
RUN VERSION=${VERSION:-$(git describe --tags --always || echo unknown)} && \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -buildvcs=false \
    -ldflags="-s -w -X warpath/internal/cli/service.version=$VERSION" -o out/warpath ./cmd/warpath && \
    mkdir -m 1777 out/tmp

# The image holds no shell and no Postgres, so it needs WARPATH_DATABASE_URL.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/out/warpath /warpath
COPY --from=build --chown=65532:65532 /src/out/tmp /tmp
USER 65532:65532
ENV WARPATH_LISTEN=:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["/warpath", "health"]
ENTRYPOINT ["/warpath"]
CMD ["serve"]
