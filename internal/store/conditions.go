package store

import (
	"context"
	"fmt"
	"strings"

	"warpath/internal/job"
	"warpath/internal/postgres"

	"github.com/jackc/pgx/v5"
)

// conditions is a WHERE clause that is being put together, with the query's arguments.
type conditions struct {
	terms []string
	args  []any
}

// add appends a term, in which %s stands for each argument's placeholder.
func (c *conditions) add(term string, args ...any) {
	placeholders := make([]any, len(args))
	for i, arg := range args {
		placeholders[i] = c.arg(arg)
	}
	c.terms = append(c.terms, fmt.Sprintf(term, placeholders...))
}

// arg appends an argument, and returns its placeholder.
func (c *conditions) arg(value any) string {
	c.args = append(c.args, value)
	return fmt.Sprint("$", len(c.args))
}

func (c *conditions) String() string { return strings.Join(c.terms, " AND ") }

// equal asks for the rows that have a value in a column, unless it is empty.
func (c *conditions) equal(column, value string) {
	if value != "" {
		c.add(column+` = %s`, value)
	}
}

// nameHolds asks for the rows whose name holds a text, in any letter case.
//
// ILIKE and lower follow the database's locale, and the embedded one's knows only
// ASCII. So each row stores its folded name.
func (c *conditions) nameHolds(text string) {
	if text != "" {
		c.add(`folded_name LIKE %s`, "%"+quoteLike.Replace(job.FoldName(text))+"%")
	}
}

var quoteLike = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// count returns the number of a table's rows that meet the conditions.
func (c *conditions) count(ctx context.Context, s *Store, table string) (int, error) {
	counts, err := postgres.Read(ctx, s.DB, pgx.RowTo[int], `SELECT count(*) FROM `+table+` WHERE `+c.String(), c.args...)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}
