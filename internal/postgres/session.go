package postgres

import (
	"context"
	"maps"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// settings are a session's parameters by name.
type settings map[string]string

// commonSettings are what the code relies on, whatever the server's or the role's defaults are.
var commonSettings = settings{
	"default_transaction_isolation": "read committed", // a writer that waited for a lock must see what it waited for
	"client_encoding":               "UTF8",

	// Large jobs take long, and the callers have their own deadlines.
	"statement_timeout":    "0",
	"transaction_timeout":  "0",
	"idle_session_timeout": "0",

	// The server ends a session whose client has frozen, or has vanished from the network.
	"idle_in_transaction_session_timeout": idleTimeout,
	"tcp_keepalives_idle":                 "30",
	"tcp_keepalives_interval":             "10",
	"tcp_keepalives_count":                "3",
}

// idleTimeout is how long a transaction may wait for its client. A process that
// freezes or is cut off keeps a job locked for no longer.
const idleTimeout = "15s"

// migrationSettings keep the planner's defaults, and wait for a lock as long as it takes.
var migrationSettings = settings{"idle_session_timeout": idleTimeout, "lock_timeout": "0"}

// poolSettings are for the connections of the pools.
var poolSettings = settings{
	"lock_timeout": "25s", // enough to outlast a frozen process

	// Every query has an index that serves it, in the right order. But a job is at its
	// busiest just after it was stored, when the planner's statistics still say that it
	// has no cases, and a plan that was cached then would scan or sort them all.
	"enable_seqscan":    "off",
	"enable_bitmapscan": "off",
	"enable_sort":       "off",
	"jit":               "off",
}

// configure gives a new session the common settings and some more. It skips those
// that the server's version does not have. It also cuts the search path down to its
// first schema, so that no name can lead to another program's table, and sees that
// a commit is on disk before it is reported. Times are read in UTC.
func configure(ctx context.Context, conn *pgx.Conn, more settings) error {
	conn.TypeMap().RegisterType(&pgtype.Type{Name: "timestamptz", OID: pgtype.TimestamptzOID, Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC}})
	all := maps.Clone(commonSettings)
	maps.Copy(all, more)
	_, err := conn.Exec(ctx, `
		SELECT set_config(key, value, false) FROM json_each_text($1) WHERE current_setting(key, true) IS NOT NULL
		UNION ALL SELECT set_config('search_path', quote_ident(current_schema()), false)
		UNION ALL SELECT set_config('synchronous_commit', 'local', false) WHERE current_setting('synchronous_commit') = 'off'`, all)
	return err
}
