// Package remote holds what takes several requests to a running service: finding the
// job that a user means, following it, downloading it, comparing two, and pruning.
// It reaches the service through the api client alone, and prints nothing.
package remote

import (
	"errors"
	"iter"

	"warpath/api"
)

// HasStatus reports whether the service refused a request with that status.
func HasStatus(err error, status int) bool {
	problem, refused := errors.AsType[*api.Problem](err)
	return refused && problem.Status == status
}

// Take collects the first n items of a list, or all for an n of 0.
func Take[T any](list iter.Seq2[T, error], n int) ([]T, error) {
	items := []T{}
	for item, err := range list {
		if err != nil {
			return nil, err
		}
		if items = append(items, item); len(items) == n {
			break
		}
	}
	return items, nil
}

// Value returns a field of a reply, or its zero value for null.
func Value[T any](field *T) (value T) {
	if field != nil {
		value = *field
	}
	return value
}
