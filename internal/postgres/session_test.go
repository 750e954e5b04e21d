package postgres_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
)

func TestSessionsHaveWhatTheCodeReliesOn(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	for _, c := range []struct{ setting, given, want string }{
		{"default_transaction_isolation", "serializable", "read committed"},
		{"statement_timeout", "1min", "0"},
		{"idle_session_timeout", "1min", "0"},
		{"client_encoding", "LATIN1", "UTF8"},
		{"synchronous_commit", "off", "local"},
		{"synchronous_commit", "remote_apply", "remote_apply"},
	} {
		var got string
		require.NoError(t, open(t, url+"&"+c.setting+"="+c.given).Pool().QueryRow(t.Context(), `SHOW `+c.setting).Scan(&got))
		require.Equal(t, c.want, got, c.setting)
	}
}
