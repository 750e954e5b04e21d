package postgres_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
	"warpath/migrations"
)

// column returns the values that a query gives, on a connection of its own.
func column(t *testing.T, url, sql string) []string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	rows, _ := conn.Query(t.Context(), sql)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return values
}

// everything lists the tables, indexes and their columns, outside the system's schemas.
const everything = `
	SELECT attrelid::regclass || '.' || attname FROM pg_attribute JOIN pg_class ON oid = attrelid
	WHERE relnamespace::regnamespace::text !~ '^(pg_|information_schema)' ORDER BY 1`

// requireRefused sees that a start names the cause, and changes nothing.
func requireRefused(t *testing.T, url, want string) {
	t.Helper()
	before := column(t, url, everything)
	require.ErrorContains(t, tryOpen(t, url), want)
	require.Equal(t, before, column(t, url, everything))
}

const gooseTable = `CREATE TABLE goose_db_version (id serial, version_id bigint, is_applied boolean, tstamp timestamp);`

// migrateTo makes a schema as the release that had it did.
func migrateTo(t *testing.T, url string, files ...string) {
	t.Helper()
	sql := gooseTable
	for _, file := range files {
		text, err := migrations.Files.ReadFile(file)
		require.NoError(t, err)
		sql += string(text)
	}
	pgtest.Exec(t, url, sql+fmt.Sprintf(`INSERT INTO goose_db_version (version_id, is_applied) SELECT generate_series(0, %d), true`, len(files)))
}

func TestEveryNameThatIsSomeoneElsesIsRefused(t *testing.T) {
	t.Parallel()
	whole := pgtest.URL(t)
	storetest.Open(t, whole)
	// The names that Postgres chooses, for keys and their sequences, are left out.
	names := column(t, whole, `
		SELECT relname::text FROM pg_class c WHERE relnamespace = 'public'::regnamespace AND relkind <> 'S'
			AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = c.oid)
		UNION SELECT typname FROM pg_type WHERE typnamespace = 'public'::regnamespace AND typtype = 'e'
		UNION SELECT proname || '()' FROM pg_proc WHERE pronamespace = 'public'::regnamespace`)
	require.Subset(t, names, []string{"jobs", "workers", "cases_by_worst", "river_job", "river_job_state"})

	url := pgtest.URL(t)
	for _, name := range append(names, "river_job_notify()", "river_client") { // which River makes and then drops
		create, drop := `CREATE TABLE `+name+` (mine text)`, `DROP TABLE `+name
		if strings.HasSuffix(name, "()") {
			create, drop = `CREATE FUNCTION `+name+` RETURNS integer RETURN 1`, `DROP FUNCTION `+name
		}
		pgtest.Exec(t, url, create)
		requireRefused(t, url, "already has "+name+", which")
		pgtest.Exec(t, url, drop)
	}
	pgtest.Exec(t, url, `CREATE TYPE history AS ENUM ('mine')`)
	requireRefused(t, url, "already has history, which")
	requireRefused(t, url, "create a schema and add options=-csearch_path%3DSCHEMA to the URL")
}

func TestAnotherProgramsVersionsAreNotTakenForOurs(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	pgtest.Exec(t, url, gooseTable)
	for _, version := range []int64{0, 1, 2, 3, 20260101120000} {
		pgtest.Exec(t, url, fmt.Sprintf(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (%d, true)`, version))
		requireRefused(t, url, "already has goose_db_version, which")
	}
}

func TestAnUpgradeTakesNoNameThatIsInUse(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	migrateTo(t, url, "00001_jobs.sql")
	for _, name := range migrations.Names() {
		if name.Since > 1 {
			pgtest.Exec(t, url, `CREATE TABLE `+name.Name+` (mine text)`)
			requireRefused(t, url, "already has "+name.Name+", which")
			pgtest.Exec(t, url, `DROP TABLE `+name.Name)
		}
	}
	require.NoError(t, tryOpen(t, url))
	pgtest.Exec(t, url, `DROP TABLE history`)
	requireRefused(t, url, "but lacks history")
}

func TestAFirstStartThatFailsCanBeRepeated(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	pgtest.Exec(t, url, `
		CREATE FUNCTION fail() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE EVENT TRIGGER fail ON ddl_command_start WHEN TAG IN ('CREATE INDEX') EXECUTE FUNCTION fail()`)
	require.ErrorContains(t, tryOpen(t, url), "disk_full")
	require.Equal(t, []string{"0"}, column(t, url, `SELECT version_id::text FROM goose_db_version`))
	pgtest.Exec(t, url, `DROP EVENT TRIGGER fail`)
	require.NoError(t, tryOpen(t, url))
}

func TestTablesOfOtherSchemasAreLeftAlone(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	pgtest.Exec(t, url, `CREATE SCHEMA "Our own";`+gooseTable)
	theirs := []string{"workers", "work_clock", "jobs", "records", "river_migration", "river_job"}
	for _, name := range theirs {
		pgtest.Exec(t, url, `CREATE TABLE `+name+` AS SELECT 'kept' AS mine`)
	}
	storetest.Open(t, url+"&search_path=%22Our%20own%22,public")
	for _, name := range theirs {
		require.Equal(t, []string{"kept"}, column(t, url, `SELECT * FROM public.`+name))
	}
	require.Empty(t, column(t, url, `SELECT kind FROM "Our own".river_job`))
}
