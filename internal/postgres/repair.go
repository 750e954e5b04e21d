package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"warpath/migrations"
)

// repairs gives the statements that Warpath's tables need, whose names are $1.
//
// The first kind takes back what default privileges have granted: hosts such as Supabase
// open every new table to the roles of their web API. Grants to other roles stay. The
// second drops what a failed REINDEX CONCURRENTLY left, which slows every write for good.
const repairs = `
	WITH tables AS (SELECT oid FROM pg_class WHERE relnamespace = ` + inSchema + ` AND relname = ANY ($1))
	SELECT format('REVOKE ALL ON %s FROM %s CASCADE', c.oid::regclass, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
	FROM pg_class c, aclexplode(relacl)
	WHERE (c.oid IN (TABLE tables) OR c.oid IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND refobjid IN (TABLE tables) AND relkind = 'S'))
		AND pg_has_role(relowner, 'USAGE') AND grantee <> relowner AND grantee IN (
			SELECT (aclexplode(defaclacl)).grantee FROM pg_default_acl WHERE defaclrole = relowner AND defaclnamespace IN (0, relnamespace))
	UNION
	SELECT format('DROP INDEX %s', indexrelid::regclass) FROM pg_index
	WHERE indrelid IN (TABLE tables) AND NOT indisvalid AND indexrelid::regclass::text ~ '_cc(new|old)\d*$'
		AND NOT EXISTS (SELECT FROM pg_stat_progress_create_index WHERE datname = current_database())`

// repair runs at each start, since a restore creates the tables anew. If the database
// is read-only or a table is busy, it warns, and the next start tries again.
func (c Config) repair(ctx context.Context, session *pgxpool.Pool) error {
	var names []string
	for _, n := range migrations.Names() {
		names = append(names, n.Name)
	}
	rows, _ := session.Query(ctx, repairs, names)
	statements, err := pgx.CollectRows(rows, pgx.RowTo[string])
	for _, statement := range statements {
		if _, err := session.Exec(ctx, `SET LOCAL lock_timeout = '1s'; `+statement); err != nil {
			c.Log.Warn("a repair of the database failed; the next start tries again", "statement", statement, "error", err)
		}
	}
	return err
}
