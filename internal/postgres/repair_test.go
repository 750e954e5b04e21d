package postgres_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
)

func TestTablesAreClosedToRolesThatGetEveryNewOne(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	web, reporter := pgtest.Database(t, url)+"_web", pgtest.Database(t, url)+"_reporter"
	owner := pgtest.Database(t, url) + "_owner" // as on such a host, it is no superuser
	pgtest.Exec(t, url, `CREATE ROLE `+owner+` LOGIN; GRANT CREATE ON SCHEMA public TO `+owner+`;
		CREATE ROLE `+web+`; CREATE ROLE `+reporter)
	url += "&user=" + owner
	pgtest.Exec(t, url, `
		ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO `+web+`;
		ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON SEQUENCES TO `+web+`;
		ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC;
		CREATE TABLE mine ()`)
	openTo := func(role string) []string {
		return column(t, url, `SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind <> 'i'
			AND has_table_privilege('`+role+`', oid, 'SELECT, INSERT, UPDATE, DELETE') ORDER BY 1`)
	}
	storetest.Open(t, url)
	require.Equal(t, []string{"mine"}, openTo(web))

	pgtest.Exec(t, url, `GRANT SELECT ON jobs TO `+reporter)
	storetest.Open(t, url)
	require.Equal(t, []string{"jobs", "mine"}, openTo(reporter), "a grant that was meant stays")
}

func TestAnIndexThatAFailedReindexLeftIsDropped(t *testing.T) {
	t.Parallel()
	url, ctx := pgtest.URL(t), t.Context()
	db := storetest.Open(t, url)
	pgtest.Exec(t, url, `CREATE TABLE mine (id integer PRIMARY KEY)`)
	snapshot, err := db.Pool().BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead})
	require.NoError(t, err)
	defer snapshot.Rollback(ctx) //nolint:errcheck // for when the test fails early
	_, err = snapshot.Exec(ctx, `SELECT FROM jobs`)
	require.NoError(t, err)
	impatient, err := pgx.Connect(ctx, url+"&lock_timeout=200")
	require.NoError(t, err)
	defer impatient.Close(ctx)
	for _, index := range []string{"river_job_args_index", "mine_pkey"} {
		_, err = impatient.Exec(ctx, `REINDEX INDEX CONCURRENTLY `+index)
		require.ErrorContains(t, err, "lock timeout")
	}
	require.NoError(t, snapshot.Rollback(ctx))

	const invalid = `SELECT indexrelid::regclass::text FROM pg_index WHERE NOT indisvalid`
	require.Len(t, column(t, url, invalid), 2)
	require.NoError(t, tryOpen(t, url+"&default_transaction_read_only=on"), "a repair that fails does not stop a start")
	require.NoError(t, tryOpen(t, url))
	require.Equal(t, []string{"mine_pkey_ccnew"}, column(t, url, invalid))
}
