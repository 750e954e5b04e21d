package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5/pgconn"

	"warpath/internal/job"
)

const readOnlyMessage = "the database is read-only for now; try again shortly"

// publicError is a cause that any client may be told: it has no address and no name of the database.
type publicError struct{ error }

// Unavailablef returns an error of the code job.Unavailable that Explain gives word for word.
func Unavailablef(format string, args ...any) error {
	return job.Errorf(job.Unavailable, "%w", publicError{fmt.Errorf(format, args...)})
}

// Explain words an error of the code job.Unavailable for a client, which must not
// learn where the database is.
func (db *DB) Explain(err error) string {
	if public, ok := errors.AsType[publicError](err); ok {
		return public.Error()
	}
	if trouble := db.config.Trouble(); trouble != "" {
		return "the database is unavailable: " + trouble
	}
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch answer.Code {
		case pgerrcode.DiskFull:
			return "the database's disk is full; delete jobs or make room"
		case pgerrcode.ReadOnlySQLTransaction:
			return readOnlyMessage
		case pgerrcode.TooManyConnections:
			return "the database has no connection to spare; try again shortly"
		case pgerrcode.LockNotAvailable:
			return "another connection to the database holds a lock that this needs; try again shortly"
		}
	}
	return "the database is unavailable or busy; try again shortly"
}

// Classify gives the code Unavailable to a database error that may go away by itself.
func Classify(err error) error {
	if job.CodeOf(err) != job.Internal || errors.Is(err, context.Canceled) || !transient(err) {
		return err
	}
	return job.Errorf(job.Unavailable, "the database is unavailable: %w", err)
}

func transient(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return passing(answer.Code)
	}
	_, network := errors.AsType[net.Error](err) // this includes an expired deadline
	return network || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, errSilent)
}

// passing reports whether an SQLSTATE tells of the server's state, and not of a fault in the request.
func passing(code string) bool {
	return pgerrcode.IsConnectionException(code) || pgerrcode.IsInsufficientResources(code) ||
		pgerrcode.IsOperatorIntervention(code) || pgerrcode.IsSystemError(code) ||
		code == pgerrcode.ReadOnlySQLTransaction || code == pgerrcode.IdleInTransactionSessionTimeout ||
		code == pgerrcode.LockNotAvailable
}
