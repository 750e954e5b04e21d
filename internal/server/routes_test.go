package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyAPathIsTakenAsAPrefix(t *testing.T) {
	t.Parallel()
	for prefix, want := range map[string]string{
		"": "/v1", "/": "/v1", "/war": "/war/v1", "/tools/war-path/": "/tools/war-path/v1",
		"//example.com": "/v1", `/\example.com`: "/v1", "https://example.com": "/v1", "/a?b": "/v1",
	} {
		r := &http.Request{Header: http.Header{"X-Forwarded-Prefix": {prefix}}}
		require.Equal(t, want, publicPath(r, "/v1"), prefix)
	}
}
